"""Spells, feats and class features: what they cost, and how long they help."""

from collections.abc import Iterable
from math import ceil
from typing import Annotated, Any, Literal

from pydantic import Field

from sc_widgets.core import turns
from sc_widgets.core.actions import Blank, Offer, pick
from sc_widgets.core.characters import Ability
from sc_widgets.core.checks import Check, Modifier
from sc_widgets.core.dice import Dice
from sc_widgets.core.duration import MINUTE, ROUND, Duration, counted, rounds, spoken
from sc_widgets.core.errors import SkillChallengeError, unknown
from sc_widgets.core.events import GM_ONLY
from sc_widgets.core.expression import Pool
from sc_widgets.core.gm import skill_choices
from sc_widgets.core.schema import Count, Name, Number
from sc_widgets.core.skills import ABILITIES, SkillName
from sc_widgets.core.turns import ACTOR, CYCLE, TURN_BEGUN
from sc_widgets.rules.handbook import attempts, lasting, slots
from sc_widgets.rules.handbook.attempts import Stakes
from sc_widgets.rules.handbook.base import Scene
from sc_widgets.rules.handbook.lasting import FOREVER, Lasting
from sc_widgets.rules.handbook.moves import Attempt, HandbookMove, on_turn
from sc_widgets.rules.handbook.schema.elements import Imbued
from sc_widgets.rules.handbook.trial import Trial

Speed = Literal["free", "swift", "immediate", "move", "standard", "full-round"]
SPEEDS = ("standard", "move", "swift", "immediate", "free", "full-round")
MAX_BONUS = 10
#: From this frequency up, a half-cycle holds twice as many actions.
LONG_CYCLE = 10 * MINUTE


def swift_cycle(s: Scene, who: str) -> int:
    """The cycle whose swift action `who` would use: after their turn, it is the next one's."""
    return s[CYCLE] + (s[TURN_BEGUN, who] and s[ACTOR] != who)


def swift_objection(s: Scene, who: str) -> str:
    spent = s[slots.SWIFT, who] >= swift_cycle(s, who)
    return f"{who} has used this turn's swift action." if spent else ""


class AbilityMove(HandbookMove):
    """Something priced in combat actions, which the frequency turns into half-cycles."""

    action: Speed = "standard"
    #: A casting time, in place of `action`.
    takes: Duration | None = None

    def half_cycles(self, s: Scene) -> int:
        frequency = s.rules.frequency(s)
        long_cycles = frequency >= LONG_CYCLE
        if self.takes:
            return ceil(2 * rounds(self.takes) / frequency)
        if self.action == "full-round":
            return 1 if long_cycles else 2
        if self.action in ("move", "standard"):
            return 0 if long_cycles and s[slots.SPARE, self.actor] else 1
        return 0

    def cost(self, s: Scene) -> int:
        needed = self.half_cycles(s)
        return max(1, min(needed, turns.actions_left(s, self.actor))) if self.takes else needed

    def needs_turn(self) -> bool:
        return self.takes is not None or self.action != "immediate"

    def pairs_with_standard(self) -> bool:
        return self.action == "move" and not self.takes

    def objection(self, s: Scene) -> str:
        if self.takes:
            return ""
        if self.action == "immediate" and lasting.flat_footed(s, self.actor):
            return f"{self.actor} is flat-footed."
        if self.action in ("swift", "immediate"):
            return lasting.prevented(s, self.actor, "acting") or swift_objection(s, self.actor)
        if (
            self.action == "standard"
            and s.rules.frequency(s) == ROUND
            and s[slots.BUSY, self.actor]
        ):
            return "In a 1-round cycle, a standard action pairs only with moving."
        return ""

    def perform(self, s: Scene) -> None:
        super().perform(s)
        if self.takes:
            return
        frequency = s.rules.frequency(s)
        if self.action in ("swift", "immediate"):
            s[slots.SWIFT, self.actor] = swift_cycle(s, self.actor)
        elif self.action in ("move", "standard") and frequency >= LONG_CYCLE:
            s[slots.SPARE, self.actor] = not s[slots.SPARE, self.actor]
        elif self.action == "standard" and frequency == ROUND:
            s[slots.STANDARD, self.actor] = True


class UseAbility(AbilityMove):
    """Use an ability, with whatever bonus or language the GM says that it gives."""

    kind = "ability"
    rule = "GEN-15"

    name: Name = "an ability"
    #: Left out, it lasts to the end of the challenge.
    lasts: Duration | None = None
    bonus: Annotated[Number, Field(ge=0, le=100)] = 0
    skill: SkillName | None = None
    language: Literal["", "read only", "spoken only", "any"] = ""
    allies: bool = False

    @classmethod
    def offers(cls, s: Scene) -> Iterable[Offer]:
        if who := on_turn(s):
            languages = [("", "No"), ("read only", "To read"), ("spoken only", "To speak")]
            blanks = (
                pick("actor", "Who (others only as an immediate action)", s.rules.cast),
                Blank("name", "Ability or spell"),
                pick("action", "Action", SPEEDS),
                Blank("takes", "or a casting time (such as 10 minutes)"),
                Blank("lasts", "It lasts (such as 5 minutes; empty for the whole challenge)"),
                Blank("bonus", "Bonus on checks (up to +10 for an outlier)", "number"),
                pick("skill", "with this skill only", skill_choices(s, who), "suggest"),
                pick("language", "It grants languages", [*languages, ("any", "To read and speak")]),
                Blank("allies", "It covers allies too", "flag"),
            )
            yield Offer(cls(actor=who), "Use an ability", "more", blanks=blanks)

    def objection(self, s: Scene) -> str:
        if s[slots.CASTING, self.actor]:
            return f"{self.actor} is in the middle of a long casting."
        if self.bonus > MAX_BONUS:
            return f"An ability gives at most +{MAX_BONUS}."
        return super().objection(s)

    def perform(self, s: Scene) -> None:
        owed = self.half_cycles(s) - self.cost(s)
        s[slots.CASTING, self.actor] = (owed, self.name, tuple(self._grants(s)))
        super().perform(s)

    def _grants(self, s: Scene) -> Iterable[tuple[str, tuple[Any, ...]]]:
        cycles = rounds(self.lasts) // s.rules.frequency(s) if self.lasts else FOREVER
        given = []
        if self.bonus or not self.language:
            given.append(Lasting("bonus", self.name, self.bonus, self.skill or "", "all"))
        if self.language:
            mode = "" if self.language == "any" else self.language
            given.append(Lasting("language", self.name, on=mode))
        for who in (self.actor, *(s.rules.allies(s, self.actor) if self.allies else ())):
            yield from ((who, tuple(new._replace(cycles=cycles))) for new in given if cycles)

    def act(self, s: Scene) -> None:
        s.add((slots.USES, self.actor, self.name), 1)
        s.rules.resume_casting(s, self.actor)
        if not s.dice.narrating:
            return
        uses = f"That is use {s[slots.USES, self.actor, self.name]} of it"
        frequency = s.rules.frequency(s)
        rule, time = "GEN-15", ""
        if self.lasts and rounds(self.lasts) < frequency:
            rule, time = "GEN-04", " It lasts less than a cycle, so it does nothing here."
        elif self.lasts:
            cycles = counted(rounds(self.lasts) // frequency, "cycle")
            time = f" It lasts {cycles}, at {spoken(frequency)} of it each."
        s.say(rule, f"{uses}.{time}", fact=s.rules.guard(self.actor))


class Outlier(Attempt):
    """An ability rolled in place of a primary skill, at that skill's DC."""

    kind = "outlier"
    rule = "GEN-17"

    name: Name = "an ability"
    #: Hit Dice, base attack bonus, caster level or class level.
    level: Annotated[Count, Field(le=40)]
    ability: Ability = "cha"
    aptness: Annotated[Count, Field(le=4)] = 0

    @classmethod
    def offers_for(cls, s: Scene, who: str, trial: Trial, **fields: Any) -> Iterable[Offer]:
        sheet, skills = s.rules.cast[who], attempts.primary_skills(s, who, trial)
        best = max(ABILITIES, key=sheet.modifier)
        blanks = (
            Blank("name", "Ability or spell"),
            pick("skill", "In place of", skills),
            Blank("level", "Caster level, class level, Hit Dice or base attack", "number"),
            pick("ability", "Ability", ABILITIES.items()),
            pick("aptness", "Bonus for being just the thing", map(str, range(5))),
        )
        action = cls(actor=who, skill=next(iter(skills)), level=sheet.level, ability=best, **fields)
        yield Offer(action, "Roll an ability instead", "more", "", blanks, trial.name)

    def skill_objection(self, s: Scene, trial: Trial) -> str:
        if not self.is_primary(s):
            raise SkillChallengeError(f"{self.skill} is not a primary skill. Choose one that is.")
        return ""

    def check(self, s: Scene) -> Check:
        bonus = self.level + s.rules.cast[self.actor].modifier(self.ability)
        check = super().check(s)._replace(name=self.name, bonus=bonus, rule="GEN-17")
        return check.plus(Modifier(self.aptness, "apt"))

    def stakes(self, s: Scene, secondary: bool) -> Stakes:
        ability = s.rules.cast[self.actor].modifier(self.ability)
        stakes = super().stakes(s, secondary)
        return stakes._replace(
            die=attempts.die_for_level(self.level), ability=ability, assumed=False
        )


def _suppression(dice: Dice, check: Check) -> int:
    if not dice.check(check).passed:
        dice.amend(": failure")
        return 0
    cycles = dice.throw(Pool(1, 4), "cycles of suppression")
    dice.amend(f": suppressed for {counted(cycles, 'cycle')}")
    return cycles


class Dispel(AbilityMove):
    """Suppress an imbued spell for 1d4 cycles, with a caster level check against 11 + its own."""

    kind = "dispel"
    rule = "GEN-27"

    spell: Name
    caster_level: Count

    @classmethod
    def offers(cls, s: Scene) -> Iterable[Offer]:
        who = on_turn(s)
        spells = list(_imbued(s))
        if who and spells:
            blanks = (
                pick("spell", "Spell", spells),
                Blank("caster_level", "Caster level", "number"),
            )
            action = cls(actor=who, spell=spells[0], caster_level=s.rules.cast[who].level)
            yield Offer(action, "Dispel", "more", blanks=blanks, fact=GM_ONLY)

    def check(self, s: Scene) -> Check:
        spells = _imbued(s)
        if self.spell not in spells:
            raise unknown("imbued spell", self.spell, spells)
        dc = 11 + spells[self.spell].caster_level
        check = s.rules.check(self.actor, "dispel", dc, rule="GEN-27", dc_fact=GM_ONLY)
        return check._replace(bonus=self.caster_level)

    def act(self, s: Scene) -> None:
        if cycles := s.dice.resolve(_suppression, self.check(s)):
            lasting.grant(s, "", Lasting("suppressed", self.spell, cycles=cycles, fact=GM_ONLY))


def _imbued(s: Scene) -> dict[str, Imbued]:
    holders = (s.rules.challenge, *s.rules.nearby_trials(s, s[ACTOR]))
    return {each.spell: each for holder in holders for each in holder.qualities.imbued or ()}
