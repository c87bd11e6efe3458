"""The base of every contestant's action, and the actions that any kind of contest may have."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, Literal

from sc_widgets.core.actions import Group, Offer
from sc_widgets.core.checks import Check, Modifier
from sc_widgets.core.dice import Dice
from sc_widgets.core.errors import SkillChallengeError, unknown
from sc_widgets.core.events import RIVALS
from sc_widgets.core.play import Play, task
from sc_widgets.core.schema import Name, Number, Some
from sc_widgets.core.skills import SkillName
from sc_widgets.core.turns import ACTOR, AWAY, SPENT, Move
from sc_widgets.rules.handbook.contests import reactions, rolls, strain
from sc_widgets.rules.handbook.contests.reactions import INITIAL, Opening
from sc_widgets.rules.handbook.contests.slots import (
    BLOCK,
    FOOLED,
    PENDING,
    PUSHED,
    REACTED,
    Bout,
)

BLOCKING = "block"
AID_DC = 10
_PUSH = "push"


class ContestMove(Move):
    """An initial play or a reaction. Each game says in `Contest.options` when it is offered."""

    #: The openings that it answers. If there are none, it may be taken at any of them.
    occasions: ClassVar[tuple[str, ...]] = (INITIAL,)
    #: Whether it uses up the opening, as a serve does and a fake out does not.
    closes: ClassVar[bool] = True

    modifier: Number = 0

    @classmethod
    def offers(cls, s: Bout) -> Iterable[Offer]:
        opening = reactions.opening(s)
        options = s.rules.options(s, opening) if opening.who else ()
        return [offer for offer in options if type(offer.action) is cls]

    def player(self, s: Bout) -> str:
        """A play that several make together is the GM's to call."""
        return "" if getattr(self, "others", ()) else self.actor

    def turn_refusal(self, s: Bout, objection: str = "") -> str:
        """Openings, and not turns, say when a move can be made."""
        return objection

    def refusal(self, s: Bout) -> str:
        s.rules.require_playing(s, self.actor)
        opening = reactions.opening(s)
        if self.occasions and opening.choice not in self.occasions:
            raise SkillChallengeError(f"That cannot be done now. {s.rules.prompt(s)}.")
        if self.occasions and self.actor not in opening.who:
            raise SkillChallengeError(f"It is not {self.actor}'s play. {s.rules.prompt(s)}.")
        return self.objection(s)

    def perform(self, s: Bout) -> None:
        opening = reactions.opening(s)
        if self.closes and opening.choice:
            s.chosen()
        elif self.closes:
            s.add((SPENT, s[ACTOR]), 1)
        self.play(s, opening)

    def play(self, s: Play[Any], opening: Opening) -> None:
        raise NotImplementedError


class SkillMove(ContestMove):
    """A move that rolls one of several skills: the actor's best, unless `skill` is given."""

    skill: SkillName | None = None

    def skills(self, s: Play[Any]) -> dict[str, int]:
        """The skills that the rules list for it, with their DCs."""
        listed: dict[str, int] = s.rules.scoring_dcs
        return listed

    def chosen(self, s: Bout) -> tuple[str, int]:
        """The skill and its DC. One that the GM allows takes the highest DC listed."""
        listed = self.skills(s)
        if self.skill is None:
            return s.rules.best(self.actor, listed)
        return self.skill, listed.get(self.skill, max(listed.values()))

    def objection(self, s: Bout) -> str:
        if not self.skills(s):
            raise SkillChallengeError(f"This contest has no '{self.kind}' just now.")
        skill, _ = self.chosen(s)
        if skill not in self.skills(s):
            return f"{skill} is not listed for this. Use {' or '.join(self.skills(s))}."
        return (
            "" if s.rules.can_try(self.actor, skill) else f"{self.actor} has no ranks in {skill}."
        )

    def each_skill(self, s: Bout, label: str, detail: str = "") -> Iterator[Offer]:
        """This move with the actor's best skill and, one tap further, with each of the others."""
        best, _ = self.chosen(s)
        others = [skill for skill in self.skills(s) if skill != best]
        yield Offer(self, label, detail=" · ".join(filter(None, (best if others else "", detail))))
        for skill in others:
            yield Offer(self.revised(skill=skill), f"{label}: {skill}", "more", detail)


class Decline(ContestMove):
    """Give up the initial play, or let an opening for a reaction go by."""

    kind = "decline"
    rule = "CON-05"
    occasions = ()

    def objection(self, s: Bout) -> str:
        if self.actor not in reactions.opening(s).who:
            raise SkillChallengeError(f"It is not {self.actor}'s play. {s.rules.prompt(s)}.")
        return ""

    def play(self, s: Bout, opening: Opening) -> None:
        if opening.choice == INITIAL:
            s.say("CON-05", f"{self.actor} makes no play.", who=self.actor)
        s.rules.declined(s, opening)


class PushSelf(ContestMove):
    kind = "push-self"
    rule = "CON-12"
    occasions = ()
    closes = False

    benefit: Literal["bonus", "reaction"] = "bonus"

    @classmethod
    def offers(cls, s: Bout) -> Iterable[Offer]:
        names = reactions.opening(s).who
        for who in names:
            yield Offer(
                cls(actor=who), f"{who}: push for +1d6", "more", "on the next scoring check"
            )
        if names and s.rules.has_reactions:
            action = cls(actor=names[0], benefit="reaction")
            yield Offer(action, f"{names[0]}: push for a reaction", "more")

    def objection(self, s: Bout) -> str:
        if self.benefit == "bonus" and is_boosted(s, self.actor):
            return f"{self.actor} already has that bonus, and it does not stack."
        return strain.bar_to_pushing(s, self.actor)

    def check(self, s: Bout) -> Check:
        return strain.push_check(s, self.actor, self.modifier)

    def play(self, s: Bout, opening: Opening) -> None:
        s.add((PUSHED, self.actor), 1)
        if not strain.push(s, self.actor, self.modifier):
            return
        if self.benefit == "bonus":
            rolls.promise(s, self.actor, s.dice.resolve(_boost, self.actor), _PUSH)
        else:
            s.add((REACTED, self.actor), -1)
            s.say("CON-12", f"{self.actor} gains a reaction.", kind="effect", who=self.actor)


def is_boosted(s: Bout, who: str) -> bool:
    return any(label == _PUSH for _, label in s[PENDING, who])


def _boost(dice: Dice, who: str) -> int:
    bonus, working = dice.roll("1d6", "the push", who)
    text = f"{who} gains a bonus on the next scoring check: {working}."
    dice.say("CON-12", text, kind="effect", who=who)
    return bonus


def aid_check(s: Bout, who: str, ally: str, skill: str, modifier: int = 0) -> Check:
    return rolls.plain_check(s, who, skill, AID_DC, "GEN-12", f"to aid {ally}", modifier)


@task("contest aid")
def aid(s: Bout, who: str, ally: str, skill: str, modifier: int = 0) -> None:
    if s.passes(aid_check(s, who, ally, skill, modifier)):
        rolls.promise(s, ally, 2, "aid")


class Aid(SkillMove):
    """Help a teammate's next scoring check, in place of the turn's initial play."""

    kind = "aid-teammate"
    rule = "GEN-12"

    ally: Name

    @classmethod
    def for_team(cls, s: Bout, who: str) -> Iterator[Offer]:
        for ally in s.rules.teammates(s, who):
            yield Offer(cls(actor=who, ally=ally), f"Aid {ally}", "more", "in place of a play")

    def skills(self, s: Bout) -> dict[str, int]:
        return dict.fromkeys(s.rules.skills_now(s), AID_DC)

    def objection(self, s: Bout) -> str:
        s.rules.require_among(self.ally, s.rules.teammates(s, self.actor), "teammate")
        return super().objection(s)

    def check(self, s: Bout) -> Check:
        return aid_check(s, self.actor, self.ally, self.chosen(s)[0], self.modifier)

    def play(self, s: Bout, opening: Opening) -> None:
        aid(s, self.actor, self.ally, self.chosen(s)[0], self.modifier)


class FakeOut(SkillMove):
    """Disguise the play named in `before` from those who could react to it."""

    kind = "fake-out"
    rule = "CON-11"
    occasions = ()
    closes = False

    before: Name = "strike"

    def offer(self, s: Bout, label: str, group: Group = "more") -> Iterator[Offer]:
        if s.rules.challenge.fake_out:
            yield Offer(self, label, group, reactions.price(s, self.actor))

    def skills(self, s: Bout) -> dict[str, int]:
        return dict.fromkeys(s.rules.challenge.fake_out, 0)

    def objection(self, s: Bout) -> str:
        if self.before not in s.rules.disguisable:
            raise unknown("play to disguise called", self.before, s.rules.disguisable)
        objection = super().objection(s) or reactions.bar_to_reacting(s, self.actor)
        if not s.rules.watchers(s, self.actor, self.before):
            return f"{self.actor} has nobody to fool just now."
        return objection

    def check(self, s: Bout) -> Check:
        skill, _ = self.chosen(s)
        check = rolls.plain_check(
            s, self.actor, skill, None, "CON-11", "to fake out", self.modifier
        )
        feint = s.rules.cast[self.actor].bonuses.get("feint", 0) if skill == "Bluff" else 0
        return check.plus(Modifier(feint, "feint"))

    def play(self, s: Bout, opening: Opening) -> None:
        if reactions.spend(s, self.actor):
            total = s.dice.resolve(rolls.total, self.check(s))
            for who in s.rules.watchers(s, self.actor, self.before):
                s.then(_see_through, who, total, self.before)


@task("contest see through")
def _see_through(s: Bout, who: str, total: int, play: str) -> None:
    check = rolls.plain_check(s, who, "Sense Motive", total, "CON-11", "")
    check = check._replace(naturals=False, dc_fact="" if check.roller_fact else RIVALS)
    if not s.dice.resolve(rolls.judge, check, ("not fooled", f"fooled about the {play}")).passed:
        s[FOOLED, who] = play


def invite_block(s: Bout, in_range: Sequence[str], total: int, play: str) -> None:
    """Let those in range try to block. A task queued next reads `block_result`."""
    s[BLOCK] = ()
    if s.rules.challenge.block and (blockers := reactions.able(s, in_range)):
        reactions.ask(s, BLOCKING, blockers, total, play)


def block_result(s: Bout) -> tuple[str, str]:
    """`full` or `partial` and the blocker, or two empty strings."""
    how, who = s[BLOCK] or ("", "")
    s[BLOCK] = ()
    return how, who


def _block_check(s: Bout, who: str, total: int, play: str, modifier: int) -> Check:
    rules = s.rules
    skill, dc = rules.best(who, rules.dcs(rules.challenge.skills_for(rules.challenge.block)))
    purpose = f"to block the {play}"
    check = rolls.scoring_check(s, who, skill, max(dc, total + 1), "CON-08", purpose, modifier)
    return rolls.opposing(s, check, play).plus(*rules.block_penalties(s))


class Block(ContestMove):
    kind = "block"
    rule = "CON-08"
    occasions = (BLOCKING,)

    #: Those who pile in as well.
    others: Some[Name] = ()

    @classmethod
    def for_opening(cls, s: Bout, opening: Opening, verb: str = "blocks") -> Iterator[Offer]:
        first, *rest = opening.who
        if rest and s.rules.challenge.dogpile:
            yield Offer(
                cls(actor=first, others=tuple(rest)), "Dogpile", detail="the best roll counts"
            )
        for who in opening.who:
            yield Offer(cls(actor=who), f"{who} {verb}", detail=reactions.price(s, who))
        yield Offer(Decline(actor=first), "Let it go")

    def objection(self, s: Bout) -> str:
        in_range = [who for who in reactions.opening(s).who if who != self.actor]
        for who in self.others:
            s.rules.require_among(who, in_range, "other blocker in range")
        if self.others and not s.rules.challenge.dogpile:
            return "Only one may block, as this contest has no dogpile."
        return reactions.bar_to_reacting(s, self.actor)

    def check(self, s: Bout) -> Check:
        opening = reactions.opening(s)
        return _block_check(s, self.actor, opening.total, opening.about, self.modifier)

    def play(self, s: Bout, opening: Opening) -> None:
        for who in dict.fromkeys((self.actor, *self.others)):
            s.then(_block, who, opening.total, opening.about, self.modifier)


@task("contest block")
def _block(s: Bout, who: str, total: int, play: str, modifier: int) -> None:
    if s[AWAY, who] or not reactions.spend(s, who):
        return
    partial = bool(s.rules.challenge.partial_block)
    check = _block_check(s, who, total, play, modifier)
    result = rolls.attempt(s, check, ("blocked", "missed"), "shortfall" if partial else "")
    s[FOOLED, who] = ""
    if result.passed and s[BLOCK][:1] != ("full",):
        s[BLOCK] = ("full", who)
    elif partial and not result.passed and result.value < 5 and not s[BLOCK]:
        s[BLOCK] = ("partial", who)
        s.say("CON-08", f"{who} gets a touch on it: a partial block.", who=who)
