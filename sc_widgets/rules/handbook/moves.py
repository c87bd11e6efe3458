"""The actions that every Handbook challenge has: attempt, decipher and its own specials."""

from collections.abc import Iterable
from typing import Any, ClassVar, Literal

from sc_widgets.core.actions import Blank, Offer, pick
from sc_widgets.core.checks import Check
from sc_widgets.core.dice import Dice
from sc_widgets.core.duration import counted
from sc_widgets.core.errors import unknown
from sc_widgets.core.expression import Pool
from sc_widgets.core.gm import skill_choices
from sc_widgets.core.play import Play
from sc_widgets.core.rules import EARNED
from sc_widgets.core.schema import Name, Number, plain
from sc_widgets.core.skills import SkillName
from sc_widgets.core.turns import ACTOR, Move
from sc_widgets.rules.handbook import attempts, effects, lasting, slots
from sc_widgets.rules.handbook.attempts import Result, Stakes
from sc_widgets.rules.handbook.base import Scene, special_fact
from sc_widgets.rules.handbook.cause import Cause, holds
from sc_widgets.rules.handbook.lasting import Lasting
from sc_widgets.rules.handbook.schema.challenge import SpecialAction
from sc_widgets.rules.handbook.schema.skills import Dc
from sc_widgets.rules.handbook.trial import Trial

_BAD_MISS = -1
Ruling = Literal["", "secondary", "primary", "no use"]
RULINGS = [
    ("secondary", "A secondary skill"),
    ("primary", "Apt enough to earn as a primary skill"),
    ("no use", "No use here"),
]


def on_turn(s: Play[Any]) -> str:
    """The character to make offers for, unless a choice is open."""
    return "" if s.waiting else s[ACTOR]


class HandbookMove(Move):
    #: Whether it may share a 1-round cycle with a standard action.
    is_movement: ClassVar[bool] = False

    def pairs_with_standard(self) -> bool:
        return self.is_movement

    def turn_refusal(self, s: Play[Any], objection: str = "") -> str:
        if reason := super().turn_refusal(s, objection):
            return reason
        if s[slots.STANDARD, self.actor] and self.cost(s) and not self.pairs_with_standard():
            return "A standard action leaves time only to move."
        return ""

    def perform(self, s: Play[Any]) -> None:
        if self.cost(s) and not self.pairs_with_standard():
            s[slots.BUSY, self.actor] = True
        super().perform(s)


class SkillMove(HandbookMove):
    """A check against a trial. A skill that is not listed needs the GM's `ruling`."""

    skill: SkillName
    modifier: Number = 0
    ruling: Ruling = ""
    #: The GM's own DC, in place of the listed or secondary one.
    dc: Number | None = None

    def trial(self, s: Play[Any]) -> Trial:
        raise NotImplementedError

    def is_primary(self, s: Scene) -> bool:
        return attempts.primary_dc(s, self.actor, self.trial(s), self.skill) is not None

    def objection(self, s: Play[Any]) -> str:
        trial = self.trial(s)
        return attempts.roller_objection(s, self.actor, trial) or self.skill_objection(s, trial)

    def plain_refusal(self, s: Play[Any]) -> str:
        return self.turn_refusal(s, f"{self.actor} has aided." * s[slots.AIDED, self.actor])

    def skill_fact(self, s: Play[Any]) -> str:
        """The secret that this skill is a listed one. A skill that an effect unlocks is known."""
        trial = self.trial(s)
        listed = trial.listed(self.skill)
        return trial.fact("skill", listed) if listed else ""

    def skill_objection(self, s: Play[Any], trial: Trial) -> str:
        return attempts.skill_objection(s, self.actor, trial, self.skill)

    def check(self, s: Play[Any]) -> Check:
        trial = self.trial(s)
        dc = attempts.primary_dc(s, self.actor, trial, self.skill) or trial.secondary
        if self.dc is not None or dc is None:
            dc = trial.fallback if self.dc is None else Dc(dc=self.dc)
        return attempts.build(s, self.actor, trial, self.skill, dc, self.modifier)

    def stakes(self, s: Scene, secondary: bool) -> Stakes:
        return attempts.stakes_for(s, self.actor, self.trial(s), self.skill, secondary)

    def rule_on_skill(self, s: Play[Any]) -> str:
        """`primary`, `secondary` or `no use`."""
        if self.is_primary(s):
            return "primary"
        if self.ruling:
            return self.ruling
        labels = {label: value for value, label in RULINGS}
        question = f"How does {self.skill} serve {self.actor} here?"
        return labels[s.dice.ruling("GEN-10", question, list(labels), RULINGS[0][1])]

    def roll(self, s: Scene) -> Result | None:
        """Make the check, unless the skill is ruled useless or a trigger spoils the attempt."""
        ruling, trial = self.rule_on_skill(s), self.trial(s)
        if ruling == "no use":
            s.say("GEN-10", f"{self.actor} tries {self.skill}, to no effect.", who=self.actor)
            return None
        if trial.purpose == "completion" and self.spoiled(s):
            return None
        stakes = self.stakes(s, ruling == "secondary")
        result = attempts.roll(s, self.actor, trial, self.check(s), stakes)
        if trial.quotas and (listed := trial.listed(self.skill) or "") in trial.quotas:
            self.count_quota(s, listed, result.earned)
        return result

    def count_quota(self, s: Play[Any], skill: str, earned: int) -> None:
        s.add((slots.QUOTA, self.earner(s), self.trial(s).name, skill), earned)

    def earner(self, s: Play[Any]) -> str:
        scene: Scene = s
        return scene.rules.pool(self.actor, self.trial(s))

    def spoiled(self, s: Scene) -> bool:
        triggers = [t for t in s.rules.challenge.triggers if t.when == "before check"]
        s[slots.SPOILED] = False
        for trigger in triggers:
            effects.run(s, trigger.effects, Cause((self.actor,), trigger.name, "GEN-33"))
        spoiled = s[slots.SPOILED]
        s[slots.SPOILED] = False
        return spoiled


def other_skill_blanks(s: Scene, who: str) -> tuple[Blank, ...]:
    return (
        pick("skill", "Skill", skill_choices(s, who), "suggest"),
        pick("ruling", "If it is not listed, it is", RULINGS),
        Blank("dc", "DC (leave empty for the usual one)", "number"),
    )


class Attempt(SkillMove):
    """A half-cycle's check to earn progress or a success, or to gain an advantage."""

    kind = "attempt"
    rule = "GEN-10"

    @classmethod
    def offers(cls, s: Play[Any]) -> Iterable[Offer]:
        if who := on_turn(s):
            yield from cls.offers_for(s, who, s.rules.trial_for(None))

    @classmethod
    def offers_for(cls, s: Scene, who: str, trial: Trial, **fields: Any) -> Iterable[Offer]:
        skills = attempts.primary_skills(s, who, trial)
        for skill in skills:
            action = cls(actor=who, skill=skill, **fields)
            yield Offer(action, skill, npc=trial.name, fact=action.skill_fact(s))
        other = cls(actor=who, skill=next(iter(skills)), ruling="secondary", **fields)
        yield Offer(other, "Another skill", "more", "", cls.blanks(s, who), trial.name)

    @classmethod
    def blanks(cls, s: Play[Any], who: str) -> tuple[Blank, ...]:
        return other_skill_blanks(s, who)

    def trial(self, s: Play[Any]) -> Trial:
        scene: Scene = s
        return scene.rules.trial_for(None)

    def objection(self, s: Play[Any]) -> str:
        rules, trial = s.rules, self.trial(s)
        one_try = rules.challenge.house_rules.one_try_per_cycle and trial.method == "successes"
        if one_try and s[slots.TRIED, self.actor]:
            return "The house rule allows one try a cycle."
        return rules.cannot_earn(s, self.actor, trial) or super().objection(s)

    def plain_refusal(self, s: Play[Any]) -> str:
        return super().plain_refusal(s) or s.rules.cannot_earn(s, self.actor, self.trial(s))

    def stakes(self, s: Scene, secondary: bool) -> Stakes:
        return super().stakes(s, secondary)._replace(cap=s.rules.advantage_left(s, self.actor) or 0)

    def act(self, s: Play[Any]) -> None:
        if not s.rules.gets_going(s, self.actor):
            return
        result = self.roll(s)
        if result and result.earned:
            s.add((EARNED, self.actor), result.earned)
            self.succeed(s, result.earned)
        elif result:
            self.fail(s, result)

    def succeed(self, s: Play[Any], earned: int) -> None:
        s.rules.earn(s, self.earner(s), self.trial(s), earned)

    def fail(self, s: Play[Any], result: Result) -> None:
        s.rules.missed(s, self.actor, self.trial(s), result)


def _decipher(dice: Dice, check: Check) -> int:
    """The cycles of understanding won, or `_BAD_MISS` for a miss by 5 or more."""
    rolled = dice.check(check)
    if not rolled.passed:
        dice.amend(": failure")
        return _BAD_MISS if rolled.missed_by >= 5 else 0
    cycles = dice.throw(Pool(1, 4), "cycles of understanding", check.who) + rolled.fives
    dice.amend(f": understood for {counted(cycles, 'cycle')}")
    return cycles


class Decipher(HandbookMove):
    """Puzzle out a language with Linguistics, for a few cycles."""

    kind = "decipher"
    rule = "GEN-19"
    answers = "bypass"

    language: Name
    modifier: Number = 0

    @classmethod
    def offers(cls, s: Scene) -> Iterable[Offer]:
        waiting, trial = s.waiting, s.rules.open_trials(s)[0]
        languages = trial.elements.languages if trial.qualities.decipherable else ()
        for who in s.rules.members(s, waiting[1] if waiting else s[ACTOR]):
            for language in languages:
                if not attempts.understands(s, who, language):
                    verb = f"{who}: decipher" if waiting else "Decipher"
                    action = cls(actor=who, language=language.name)
                    fact = trial.fact("quality", "decipherable")
                    yield Offer(action, f"{verb} {language.name}", fact=fact)

    def objection(self, s: Scene) -> str:
        trial = s.rules.open_trials(s)[0]
        names = [language.name for language in trial.elements.languages]
        if self.language not in names:
            raise unknown("language here called", self.language, names)
        if not trial.qualities.decipherable:
            return "The language here cannot be deciphered."
        return attempts.untrained(s, self.actor, "Linguistics")

    def check(self, s: Scene) -> Check:
        trial = s.rules.open_trials(s)[0]
        dc = (trial.secondary or trial.fallback).value(trial.cr)
        details = {"rule": "GEN-19", "purpose": "to decipher", "dc_fact": trial.fact("dc")}
        return attempts.plain_check(s, self.actor, "Linguistics", dc, self.modifier, **details)

    def act(self, s: Scene) -> None:
        cycles = s.dice.resolve(_decipher, self.check(s))
        if cycles > 0:
            known = Lasting("language", self.language, skill=plain(self.language), cycles=cycles)
            lasting.grant(s, self.actor, known)
        elif cycles == _BAD_MISS:
            s.rules.failure(s, s.rules.pool(self.actor))


class Special(HandbookMove):
    """One of the actions that the challenge's own file defines."""

    kind = "special"
    rule = "GEN-33"

    name: Name
    ally: Name | None = None

    @classmethod
    def offers(cls, s: Scene) -> Iterable[Offer]:
        if who := on_turn(s):
            for action, special in cls.available(s, who):
                label = f"{special.name}: {action.ally}" if action.ally else special.name
                yield Offer(action, label, detail=special.text, fact=special_fact(special.name))

    @classmethod
    def available(cls, s: Scene, who: str) -> Iterable[tuple["Special", SpecialAction]]:
        for special in s.rules.challenge.actions:
            if holds(s, special.when, who):
                for ally in s.rules.allies(s, who) if special.ally else [None]:
                    if ally is None or holds(s, special.ally, ally):
                        yield cls(actor=who, name=special.name, ally=ally), special

    def special(self, s: Scene) -> SpecialAction:
        specials: dict[str, SpecialAction] = {a.name: a for a in s.rules.challenge.actions}
        if self.name not in specials:
            raise unknown("special action", self.name, specials)
        return specials[self.name]

    def cost(self, s: Scene) -> int:
        return ("free", "half cycle", "cycle").index(self.special(s).cost)

    def objection(self, s: Scene) -> str:
        special = self.special(s)
        if self.ally:
            s.rules.character(self.ally)
        if not holds(s, special.when, self.actor):
            return f"{self.actor} is in no position to do that."
        if special.ally and not (self.ally and holds(s, special.ally, self.ally)):
            return "Name an ally who needs it."
        return ""

    def act(self, s: Scene) -> None:
        for_ally = f" ({self.ally})" if self.ally else ""
        s.say("GEN-33", f"{self.actor}: {self.name}{for_ally}.", who=self.actor)
        cause = Cause((self.actor,), self.name, "GEN-33", ally=self.ally or "")
        effects.run(s, self.special(s).effects, cause)
