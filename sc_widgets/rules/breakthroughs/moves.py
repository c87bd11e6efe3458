"""A turn in a breakthroughs challenge, and the choices that follow it."""

from collections.abc import Iterable
from itertools import combinations
from typing import TYPE_CHECKING, Annotated, Any, Self, TypeAlias

from sc_widgets.core import turns
from sc_widgets.core.actions import Blank, Offer, pick
from sc_widgets.core.checks import Check, Modifier
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.gm import skill_choices
from sc_widgets.core.play import Play
from sc_widgets.core.rules import EARNED
from sc_widgets.core.schema import AnyCase, Json, Number
from sc_widgets.core.skills import SkillName
from sc_widgets.core.state import Slot
from sc_widgets.core.turns import ACTOR, Move
from sc_widgets.rules.breakthroughs.schema import BreakthroughsChallenge, Limit
from sc_widgets.rules.breakthroughs.targets import TIERS, Tier
from sc_widgets.rules.common.choices import Choice, pause
from sc_widgets.rules.common.edits import Revise
from sc_widgets.rules.common.system import off_list

if TYPE_CHECKING:
    from sc_widgets.rules.breakthroughs.rules import Breakthroughs

Scene: TypeAlias = "Play[Breakthroughs]"

BREAKTHROUGHS = Slot("breakthroughs", 0)
SETBACKS = Slot("setbacks", 0)
#: The bonus or penalty that waits for the next check, and whether that check may not be Easy.
HANDED = Slot("handed on", 0)
NO_EASY = Slot("no easy", False)

#: The pauses after an Exceptional success, and before each turn in popcorn order.
SPOILS = "exceptional"
POPCORN = "popcorn"
#: How many of a character's best skills, or pairs, get a button for each tier.
MAIN_SKILLS = 3


def ranked_skills(s: Scene, who: str) -> list[tuple[str, ...]]:
    """Each skill or pair of skills that `who` may use, the best first."""
    rules = s.rules
    bonuses = {k: rules.bonus(who, k) for k in rules.challenge.skills or rules.open_skills(who)}
    options = combinations(bonuses, 2 if rules.challenge.two_skills else 1)
    return sorted(options, key=lambda skills: sum(map(bonuses.__getitem__, skills)), reverse=True)


def worth(challenge: BreakthroughsChallenge, tier: Tier) -> str:
    """What making a tier brings."""
    bonus = f"+{challenge.handed_bonus} to the next player"
    return {
        "easy": bonus,
        "medium": "a breakthrough",
        "hard": f"a breakthrough and {bonus}",
        "exceptional": f"two breakthroughs, or one and {bonus}",
    }[tier]


def _break_through(s: Scene, who: str) -> None:
    s.add(BREAKTHROUGHS, 1)
    s.add((EARNED, who), 1)


class Declare(Move):
    """Name a tier and the skill or skills, then roll."""

    kind = "declare"
    rule = "BRK-01"

    tier: Annotated[Tier, AnyCase]
    skill: SkillName
    second_skill: SkillName | None = None
    modifier: Number = 0

    @classmethod
    def using(cls, who: str, tier: Tier, skills: tuple[str, ...]) -> Self:
        return cls(actor=who, tier=tier, skill=skills[0], second_skill=(*skills, None)[1])

    @classmethod
    def offers(cls, s: Scene) -> Iterable[Offer]:
        who, challenge = s[ACTOR], s.rules.challenge
        if s.waiting or not who:
            return
        ranked, bonus = ranked_skills(s, who), f"+{challenge.handed_bonus} next"
        gains = (bonus, "breakthrough", f"breakthrough, {bonus}", "up to 2 breakthroughs")
        briefly = dict(zip(TIERS, gains, strict=True))
        for skills in ranked[:MAIN_SKILLS]:
            for tier in TIERS:
                label = f"{tier.capitalize()}: {' + '.join(skills)}"
                yield Offer(cls.using(who, tier, skills), label, detail=briefly[tier])
        choices = challenge.skills or skill_choices(s, who)
        blanks = [
            pick("tier", "Tier", [(tier, tier.capitalize()) for tier in TIERS]),
            pick("skill", "Skill", choices, "suggest"),
        ]
        if challenge.two_skills:
            blanks.append(pick("second_skill", "Second skill", choices, "suggest"))
        other = cls.using(who, "medium", ranked[0])
        yield Offer(other, "Another skill", "more", blanks=tuple(blanks))

    def objection(self, s: Scene) -> str:
        challenge = s.rules.challenge
        if self.second_skill == self.skill:
            raise SkillChallengeError("Choose two different skills.")
        if self.tier == "easy" and s[NO_EASY]:
            return "After an Easy check, the next must be Medium or harder."
        if bool(self.second_skill) != challenge.two_skills:
            return f"Checks here use {'two skills' if challenge.two_skills else 'one skill'}."
        second = self.second_skill or self.skill
        return off_list(self.skill, challenge.skills) or off_list(second, challenge.skills)

    def check(self, s: Scene) -> Check:
        rules = s.rules
        check = rules.check(
            self.actor,
            self.skill,
            rules.targets[self.tier] + rules.challenge.must_exceed,
            self.modifier,
            rule="BRK-03" if self.tier == "easy" else "BRK-04",
            purpose=f"({self.tier.capitalize()})",
        )
        if second := self.second_skill:
            bonus = check.bonus + rules.bonus(self.actor, second)
            check = check._replace(name=f"{self.skill} + {second}", bonus=bonus)
        return check.plus(Modifier(s[HANDED], "handed on"))

    def act(self, s: Scene) -> None:
        challenge, passed = s.rules.challenge, s.passes(self.check(s))
        s[NO_EASY] = self.tier == "easy"
        s[HANDED] = challenge.handed_bonus if passed and self.tier in ("easy", "hard") else 0
        if self.tier == "easy":
            if not passed:
                s[HANDED] = -challenge.handed_penalty
            s.dice.amend(f", {s[HANDED]:+} to the next player, who may not go Easy")
        elif not passed:
            s.add(SETBACKS, 1)
            s.dice.amend(", a setback")
        else:
            _break_through(s, self.actor)
            gain = worth(challenge, "hard" if self.tier == "hard" else "medium")
            s.dice.amend(f", {gain}", earned=1)
            if self.tier == "exceptional" and s[BREAKTHROUGHS] < challenge.breakthroughs:
                pause(s, SPOILS, self.actor)


class TakeSpoils(Choice):
    """After an Exceptional success: a second breakthrough, or a bonus for the next player."""

    kind = "take-spoils"
    rule = "BRK-04"
    stage = SPOILS

    hand_on: bool = False

    @classmethod
    def options(cls, s: Scene, choosers: list[str]) -> Iterable[Offer]:
        yield Offer(cls(actor=choosers[0]), "A second breakthrough")
        label = f"Hand on +{s.rules.challenge.handed_bonus}"
        yield Offer(cls(actor=choosers[0], hand_on=True), label, detail="to the next player")

    def act(self, s: Scene) -> None:
        who = self.actor
        if self.hand_on:
            s[HANDED] = s.rules.challenge.handed_bonus
            s.say("BRK-04", f"{who} hands {s[HANDED]:+} to the next player.", who=who)
        else:
            _break_through(s, who)
            s.say("BRK-04", f"{who} takes a second breakthrough.", who=who, earned=1)


class GoNext(Choice):
    kind = "go-next"
    rule = "BRK-02"
    stage = POPCORN

    @classmethod
    def options(cls, s: Scene, choosers: list[str]) -> Iterable[Offer]:
        for who in choosers:
            detail = " + ".join(ranked_skills(s, who)[0])
            yield Offer(cls(actor=who), f"{who} goes next", detail=detail)

    def act(self, s: Scene) -> None:
        s.say("BRK-02", f"{self.actor} goes next.", who=self.actor)
        turns.give_turn(s, self.actor)


class ChangeTargets(Revise):
    kind = "change-targets"
    rule = "GM-06"
    label = "Change the targets or limits"
    blanks = (
        *(Blank(tier, tier.capitalize(), "number") for tier in TIERS),
        Blank("breakthroughs", "Breakthroughs to win", "number"),
        Blank("setbacks", "Setbacks to lose", "number"),
    )

    easy: Number
    medium: Number
    hard: Number
    exceptional: Number
    breakthroughs: Limit
    setbacks: Limit

    @classmethod
    def as_it_stands(cls, rules: Any) -> Self:
        challenge = rules.challenge
        return cls(
            **rules.targets, breakthroughs=challenge.breakthroughs, setbacks=challenge.setbacks
        )

    def changes(self, challenge: BreakthroughsChallenge) -> Json:
        typed = self.typed()
        targets = {tier: typed.pop(tier) for tier in TIERS}
        return {"targets": targets, **typed}

    def perform(self, s: Scene) -> None:
        super().perform(s)
        s.rules.decide(s)
