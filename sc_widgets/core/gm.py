"""The GM's last word: actions that every rule set has."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import Field

from sc_widgets.core import turns
from sc_widgets.core.actions import Action, Blank, Edit, Offer, pick
from sc_widgets.core.characters import Character
from sc_widgets.core.checks import Check
from sc_widgets.core.dice import Dice
from sc_widgets.core.errors import SkillChallengeError, unknown
from sc_widgets.core.events import GM_ONLY, secret
from sc_widgets.core.expression import Amount
from sc_widgets.core.rules import BY_HAND, KNOWN, PROGRESS_SHOWN, Counter, Policy, Rules
from sc_widgets.core.schema import Count, Name, Number, Text
from sc_widgets.core.skills import ABILITIES, FAMILIES, SkillName
from sc_widgets.core.turns import ACTOR, AWAY, BEGUN, CYCLE, SPENT, AnyPlay, Begin, EndCycle, Move


def skill_choices(s: AnyPlay, who: str) -> list[str]:
    """The character's own skills, then the rest of the game's, then the ability checks."""
    listed = (skill for skill in s.rules.skills.abilities if skill not in FAMILIES)
    return list(dict.fromkeys([*sorted(s.rules.cast[who].skills), *listed, *ABILITIES.values()]))


def _counter(s: AnyPlay, key: str) -> Counter:
    counters = s.rules.counters(s)
    if key not in counters:
        raise unknown("counter", key, counters)
    return counters[key]


def _counter_options(s: AnyPlay) -> list[tuple[str, str]]:
    return [(key, f"{c.label} (now {c.value})") for key, c in s.rules.counters(s).items()]


def _change_by(dice: Dice, amount: str, label: str) -> int:
    change, working = dice.roll(amount, label)
    shown = f"{change:+}" if working == str(change) else working
    dice.say("", f"The GM changes {label}: {shown}.", kind="gm", fact=GM_ONLY)
    return change


def _change(s: AnyPlay, key: str, amount: str) -> None:
    counter = _counter(s, key)
    counter.change(s.dice.resolve(_change_by, amount, counter.label))


class ActNow(Action):
    """Hand the turn to any character. One who has already acted gets one more action."""

    kind = "act-now"
    rule = "GM-04"

    who: Name

    def refusal(self, s: AnyPlay) -> str:
        s.rules.character(self.who)
        if s.waiting:
            raise SkillChallengeError(f"This comes first: {s.rules.prompt(s)}")
        if s[AWAY, self.who]:
            raise SkillChallengeError(f"{self.who} is away. Bring them back first.")
        if not s.rules.allowance(s, self.who):
            return f"{self.who} cannot act this {s.rules.period}."
        return ""

    def perform(self, s: AnyPlay) -> None:
        s.say("", f"The GM gives the turn to {self.who}.", kind="gm", who=self.who)
        if not turns.actions_left(s, self.who):
            s[SPENT, self.who] = s.rules.allowance(s, self.who) - 1
        turns.give_turn(s, self.who)


class SomethingElse(Move):
    """Whatever a player thinks of: any check against any DC, or no roll, with any effect."""

    kind = "something-else"
    rule = "GM-03"

    what: Text = ""
    skill: SkillName | None = None
    dc: Number = 15
    modifier: Number = 0
    actions: Annotated[Count, Field(le=10)] = 1
    #: The counters changed by a success and by a failure, and by how much.
    success: str = ""
    success_by: Amount = "1"
    failure: str = ""
    failure_by: Amount = "1"

    @classmethod
    def offers(cls, s: AnyPlay) -> Iterable[Offer]:
        if not s[ACTOR] or s.waiting:
            return
        counters = [("", "Nothing: just narrate it"), *_counter_options(s)]
        costs = [("0", "Nothing"), ("1", "One action"), ("2", "Two actions")]
        blanks = (
            Blank("what", "What they try"),
            pick("skill", "Check (leave empty for no roll)", skill_choices(s, s[ACTOR]), "suggest"),
            Blank("dc", "DC", "number"),
            pick("actions", "It costs", costs[: s.rules.actions_per_cycle + 1]),
            pick("success", "A success changes", counters),
            Blank("success_by", "by (such as 1, -2 or 1d6)"),
            pick("failure", "A failure changes", counters),
            Blank("failure_by", "by"),
        )
        yield Offer(cls(actor=s[ACTOR]), "Something else", "more", blanks=blanks)

    def cost(self, s: AnyPlay) -> int:
        return self.actions

    def objection(self, s: AnyPlay) -> str:
        for key in filter(None, (self.success, self.failure)):
            _counter(s, key)
        return ""

    def check(self, s: AnyPlay) -> Check | None:
        if self.skill is None:
            return None
        return s.rules.check(self.actor, self.skill, self.dc, self.modifier, dc_fact=GM_ONLY)

    def act(self, s: AnyPlay) -> None:
        s.say("", f"{self.actor}: {self.what or 'something else.'}", who=self.actor)
        check = self.check(s)
        if check is None or s.passes(check):
            if self.success:
                _change(s, self.success, self.success_by)
        elif self.failure:
            _change(s, self.failure, self.failure_by)


class Adjust(Action):
    kind = "adjust"
    rule = "GM-05"

    counter: str
    by: Amount = "1"

    @classmethod
    def offers(cls, s: AnyPlay) -> Iterable[Offer]:
        if options := _counter_options(s):
            blanks = (pick("counter", "Counter", options), Blank("by", "by (such as 1, -2 or 1d6)"))
            yield Offer(cls(counter=options[0][0]), "Adjust a counter", "gm", blanks=blanks)

    def perform(self, s: AnyPlay) -> None:
        _change(s, self.counter, self.by)


class Note(Action):
    kind = "note"
    rule = "GM-07"
    aside = before_start = after_end = True

    text: Text = ""
    public: bool = False

    @classmethod
    def offers(cls, s: AnyPlay) -> Iterable[Offer]:
        blanks = (Blank("text", "Note", "prose"), Blank("public", "Players may read it", "flag"))
        yield Offer(cls(), "Add a note", "gm", blanks=blanks)

    def perform(self, s: AnyPlay) -> None:
        if not self.text:
            raise SkillChallengeError("The note is empty. Type something first.")
        s.say("", self.text, kind="story", fact="" if self.public else GM_ONLY)


class Reveal(Action):
    """Show a secret to the players, or hide it again."""

    kind = "reveal"
    rule = "GM-08"
    aside = before_start = after_end = True

    fact: str
    hide: bool = False

    @classmethod
    def offers(cls, s: AnyPlay) -> Iterable[Offer]:
        facts = s.rules.facts(s)
        for hide, label in ((False, "Reveal a secret"), (True, "Hide a secret")):
            if options := [(f, name) for f, name in facts.items() if s[KNOWN, "party", f] == hide]:
                blanks = (pick("fact", "Secret", options),)
                yield Offer(cls(fact=options[0][0], hide=hide), label, "gm", blanks=blanks)

    def perform(self, s: AnyPlay) -> None:
        facts = s.rules.facts(s)
        if self.fact not in facts:
            raise unknown("secret", self.fact, facts)
        s[KNOWN, "party", self.fact] = not self.hide
        verb = "hides" if self.hide else "reveals"
        s.say("", f"The GM {verb}: {facts[self.fact]}.", kind="gm", fact=GM_ONLY)


class ShowProgress(Action):
    """Show the players how far they have got as numbers, as a vague bar, or not at all."""

    kind = "show-progress"
    rule = "GM-08"
    aside = before_start = after_end = True

    shown: Literal["numbers", "vague", "hidden"]

    def perform(self, s: AnyPlay) -> None:
        if s.rules.open_score:
            raise SkillChallengeError("The score is part of this game, and cannot be hidden.")
        s[PROGRESS_SHOWN] = self.shown
        s.say("", f"Progress, for the players: {self.shown}.", kind="gm", fact=GM_ONLY)


class SetAway(Action):
    """Mark a character away, or back. Turns and group moves go on without them."""

    kind = "away"
    rule = "GM-09"
    before_start = True

    who: Name
    away: bool = True

    @classmethod
    def offers(cls, s: AnyPlay) -> Iterable[Offer]:
        for away, label in ((True, "Mark someone away"), (False, "Bring someone back")):
            if names := [name for name in s.rules.cast if s[AWAY, name] != away]:
                blanks = (pick("who", "Character", names),)
                yield Offer(cls(who=names[0], away=away), label, "gm", blanks=blanks)

    def perform(self, s: AnyPlay) -> None:
        s.rules.character(self.who)
        s[AWAY, self.who] = self.away
        s[turns.PLACE] = 0
        s.say("", f"{self.who} is {'away' if self.away else 'back'}.", kind="gm", who=self.who)


class Join(Edit):
    """Bring in a latecomer, who takes the last place in the order."""

    kind = "join"
    rule = "GM-09"

    character: Character

    def rewrite(self, rules: Rules[Any]) -> Rules[Any]:
        characters = [*rules.party.characters, self.character]
        return rules.revised(party=rules.party.revised(characters=characters))

    def perform(self, s: AnyPlay) -> None:
        name = self.character.name
        if s[BEGUN]:
            turns.seat(s, [*turns.order(s), name])
        s.rules.joined(s, name)
        s.say("", f"{name} joins the challenge.", kind="gm", who=name)


class PlayOpposition(Action):
    """Take over the opposition, or let it play itself."""

    kind = "play-opposition"
    rule = "GM-10"
    before_start = True

    by_hand: bool

    @classmethod
    def offers(cls, s: AnyPlay) -> Iterable[Offer]:
        if "opposition" in s.rules.sides.values():
            label = (
                "Let the opposition play itself" if s[BY_HAND] else "Play the opposition by hand"
            )
            yield Offer(cls(by_hand=not s[BY_HAND]), label, "gm")

    def perform(self, s: AnyPlay) -> None:
        s[BY_HAND] = self.by_hand
        text = "The GM plays the opposition." if self.by_hand else "The opposition plays itself."
        s.say("", text, kind="gm", fact=GM_ONLY)


class AutoPlay(Action):
    """Hand a stretch of play to the app. The game then takes the actions, as one entry."""

    kind = "auto-play"
    rule = "GM-10"

    until: str = "turn"
    policy: Policy = "teamwork"

    @classmethod
    def offers(cls, s: AnyPlay) -> Iterable[Offer]:
        for key, stretch in s.rules.stretches(s).items():
            yield Offer(cls(until=key), stretch.label, stretch.group)

    def mark(self, s: AnyPlay) -> object:
        """What stays the same for as long as the stretch lasts."""
        stretch = s.rules.stretches(s).get(self.until)
        return stretch.mark if stretch else s[CYCLE], stretch is None

    def perform(self, s: AnyPlay) -> None:
        stretches = s.rules.stretches(s)
        if self.until not in stretches:
            raise unknown("stretch of play called", self.until, stretches)
        s.say("", f"{stretches[self.until].label}.", kind="gm", fact=GM_ONLY)


class EndChallenge(Action):
    """Call the result, or let the party give up."""

    kind = "end-challenge"
    rule = "GM-02"

    outcome: str
    reason: Text = ""

    @classmethod
    def offers(cls, s: AnyPlay) -> Iterable[Offer]:
        blanks = (pick("outcome", "Result", s.rules.endings.items()), Blank("reason", "Why"))
        yield Offer(cls(outcome=next(iter(s.rules.endings))), "End the challenge", "gm", "", blanks)

    def perform(self, s: AnyPlay) -> None:
        if self.outcome not in s.rules.endings:
            raise unknown("result", self.outcome, s.rules.endings)
        s.say("", "The GM calls the end.", secret(GM_ONLY, f" {self.reason}".rstrip()), kind="gm")
        s.rules.finish(s, self.outcome)


#: Every rule set lists these after its own actions.
COMMON_ACTIONS: tuple[type[Action], ...] = (
    Begin,
    SomethingElse,
    ActNow,
    EndCycle,
    Adjust,
    Note,
    Reveal,
    ShowProgress,
    SetAway,
    Join,
    PlayOpposition,
    AutoPlay,
    EndChallenge,
)
