"""The checks that characters make in a tally challenge."""

from collections.abc import Iterable
from typing import Any

from sc_widgets.core import turns
from sc_widgets.core.actions import Action, Blank, Group, Offer, pick
from sc_widgets.core.checks import Check, Modifier
from sc_widgets.core.dice import Dice
from sc_widgets.core.events import GM_ONLY
from sc_widgets.core.exact import chance
from sc_widgets.core.gm import skill_choices
from sc_widgets.core.play import Play
from sc_widgets.core.rules import Policy
from sc_widgets.core.schema import Number
from sc_widgets.core.skills import SkillName
from sc_widgets.core.turns import ACTOR, Move, Pass
from sc_widgets.rules.common.system import off_list
from sc_widgets.rules.tally.marks import EDGE, LAST_SKILL, SKILL_SUCCESSES, SUPPORT, Scene, mark
from sc_widgets.rules.tally.schema import DCS, SKILLS, Edge

MAIN_SKILLS = 8
#: What the stand-in rolls when the challenge lists no skills.
ANY_SKILL = "Check"
EDGES = [("", "One die"), ("advantage", "Advantage"), ("disadvantage", "Disadvantage")]


def _passes(dice: Dice, check: Check, edge: str) -> bool:
    """A check with advantage or disadvantage. The second die is rolled only if it can matter."""
    roll = dice.check(check._replace(purpose=f"with {edge}") if edge else check)
    # Whoever calls out a total has already picked between the two dice.
    called = dice.narrating and dice.answers[-1].report != "face"
    if edge and not called and roll.passed == (edge == "disadvantage"):
        dice.amend(", on the first die")
        if dice.narrating:
            dice.events[-1] = dice.events[-1]._replace(kind="roll")
        roll = dice.check(check._replace(dc=roll.dc, opposed=False, purpose="(second die)"))
    dice.amend(": success" if roll.passed else ": failure")
    return roll.passed


def capped(s: Scene, skill: str) -> bool:
    cap = s.rules.challenge.cap(skill)
    return cap is not None and s[SKILL_SUCCESSES, skill] >= cap


def listed_skills(s: Scene, who: str) -> list[str]:
    """The skills that count toward the tally, whether or not they are open now."""
    challenge = s.rules.challenge
    if challenge.skills:
        return list(challenge.skills)
    if s.rules.has_stand_in:
        return [ANY_SKILL]
    return [skill for skill in s.rules.open_skills(who) if skill not in challenge.support_skills]


class SkillCheck(Move):
    """A check by anyone at any time, unless the challenge keeps to turns."""

    skill: SkillName
    modifier: Number = 0
    #: The GM's DC for this one check or, with `opposed`, the bonus of whoever opposes it.
    dc: Number | None = None
    opposed: bool = False
    edge: Edge | None = None

    def needs_turn(self) -> bool:
        return False

    def cost(self, s: Scene) -> int:
        return min(1, turns.actions_left(s, self.actor))

    def objection(self, s: Scene) -> str:
        challenge = s.rules.challenge
        if challenge.in_turn and self.actor != s[ACTOR]:
            return f"It is not {self.actor}'s turn."
        if challenge.no_repeats and s[LAST_SKILL, self.actor] == self.skill:
            others = (skill for skill in listed_skills(s, self.actor) if skill != self.skill)
            if not all(capped(s, skill) for skill in others):
                return f"{self.actor} used {self.skill} last time."
        return ""

    def check(self, s: Scene) -> Check:
        challenge = s.rules.challenge
        terms = challenge.terms(self.skill)
        dc = next(
            each for each in (self.dc, terms.opposed, terms.dc, challenge.dc) if each is not None
        )
        opposed = terms.opposed is not None if self.dc is None else self.opposed
        return s.rules.check(
            self.actor, self.skill, dc, self.modifier, rule="TAL-02", opposed=opposed, dc_fact=DCS
        )

    def net_edge(self, s: Scene) -> str:
        """Advantage and disadvantage cancel, however many there are of each."""
        sources = {self.edge, s.rules.challenge.terms(self.skill).roll, s[EDGE]}
        edges = [edge for edge in sources if edge]
        return edges[0] if len(edges) == 1 else ""

    def pass_chance(self, s: Scene, check: Check) -> float:
        one = chance(check)
        return {"advantage": 1 - (1 - one) ** 2, "disadvantage": one**2}.get(self.net_edge(s), one)

    def chance(self, s: Scene) -> float:
        return self.pass_chance(s, self.check(s))

    def passes(self, s: Scene) -> bool:
        passed = s.dice.resolve(_passes, self.check(s), self.net_edge(s))
        s[EDGE] = ""
        if s.rules.challenge.no_repeats:
            s[LAST_SKILL, self.actor] = self.skill
        return passed


class RollForTally(SkillCheck):
    kind = "roll-for-tally"
    rule = "TAL-02"

    @classmethod
    def ranked(cls, s: Scene, who: str) -> list["RollForTally"]:
        """A roll of each listed skill, the likeliest first."""
        rolls = [cls(actor=who, skill=skill) for skill in listed_skills(s, who)]
        return sorted(rolls, key=lambda roll: roll.chance(s), reverse=True) if rolls[1:] else rolls

    @classmethod
    def best(cls, s: Scene, who: str) -> "RollForTally | None":
        return next((roll for roll in cls.ranked(s, who) if not roll.objection(s)), None)

    @classmethod
    def offers(cls, s: Scene) -> Iterable[Offer]:
        if not (who := s[ACTOR]):
            return
        rolls, challenge = cls.ranked(s, who), s.rules.challenge
        for place, roll in enumerate(rolls):
            if roll.skill == ANY_SKILL:
                yield Offer(roll, "Roll against the DC", "more", roll.net_edge(s), fact=SKILLS)
            elif place < MAIN_SKILLS or challenge.skills:
                group: Group = "main" if place < MAIN_SKILLS else "more"
                yield Offer(roll, roll.skill, group, roll.detail(s), fact=SKILLS)
        for other in s.rules.present(s):
            if other != who and (best := cls.best(s, other)):
                yield Offer(best, f"{other} steps in", "more", best.skill, fact=GM_ONLY)
        blanks = (
            pick("actor", "Who", s.rules.present(s)),
            pick("skill", "Skill", [*challenge.skills] or skill_choices(s, who), "suggest"),
            Blank("dc", "DC, or the foe's bonus", "number"),
            Blank("opposed", "A foe rolls against it", "flag"),
            pick("edge", "Roll", EDGES),
        )
        other_check = cls(actor=who, skill=rolls[0].skill, dc=challenge.dc)
        yield Offer(other_check, "Another check", "more", "any skill and DC", blanks)

    def detail(self, s: Scene) -> str:
        cap = s.rules.challenge.cap(self.skill)
        used = s[SKILL_SUCCESSES, self.skill]
        return ", ".join(filter(None, (self.net_edge(s), f"{used} of {cap} used" if used else "")))

    def objection(self, s: Scene) -> str:
        challenge = s.rules.challenge
        if self.skill in challenge.support_skills:
            return f"{self.skill} can only support another check."
        if capped(s, self.skill):
            return f"{self.skill} has given all the successes that it can."
        return off_list(self.skill, list(challenge.skills)) or super().objection(s)

    def check(self, s: Scene) -> Check:
        check, challenge = super().check(s), s.rules.challenge
        if challenge.support_skills and s[SUPPORT] == "made":
            return check.plus(Modifier(challenge.support_bonus, "support"))
        return check

    def act(self, s: Scene) -> None:
        passed = self.passes(s)
        s[SUPPORT] = ""
        mark(s, passed, self.actor)
        if passed and s.rules.challenge.cap(self.skill):
            s.add((SKILL_SUCCESSES, self.skill), 1)


class Support(SkillCheck):
    """A check that risks no failure, and helps the next one that does."""

    kind = "support"
    rule = "TAL-02"

    @classmethod
    def offers(cls, s: Scene) -> Iterable[Offer]:
        challenge = s.rules.challenge
        for skill in challenge.support_skills if s[ACTOR] else ():
            detail = f"{challenge.support_bonus:+} to the next check"
            action = cls(actor=s[ACTOR], skill=skill)
            yield Offer(action, f"Support: {skill}", detail=detail, fact=SKILLS)

    def objection(self, s: Scene) -> str:
        if self.skill not in s.rules.challenge.support_skills:
            return f"{self.skill} is not a support skill here."
        if s[SUPPORT]:
            return "Somebody has already tried to support the next check."
        return super().objection(s)

    def act(self, s: Scene) -> None:
        passed = self.passes(s)
        s[SUPPORT] = "made" if passed else "missed"
        bonus = s.rules.challenge.support_bonus
        s.dice.amend(f", {bonus:+} to the next check" if passed else ", at no cost")


class SitOut(Pass):
    """End a turn in which every skill is closed."""

    @classmethod
    def offers(cls, s: Play[Any]) -> Iterable[Offer]:
        if s[ACTOR] and not RollForTally.best(s, s[ACTOR]):
            yield Offer(cls(actor=s[ACTOR]), "End turn", detail="no skill is open", fact=SKILLS)


def choose(s: Scene, policy: Policy) -> Action:
    """Everyone acts in turn. With teamwork, one whose roll is a poor bet supports a better one."""
    who = s[ACTOR]
    roll = RollForTally.best(s, who)
    if policy == "teamwork" and roll and s.rules.challenge.support_skills:
        supports = [Support(actor=who, skill=skill) for skill in s.rules.challenge.support_skills]
        legal = [support for support in supports if not support.objection(s)]
        others = (RollForTally.ranked(s, each)[0] for each in s.rules.present(s))
        chances = [other.chance(s) for other in others]
        if legal and roll.chance(s) < sum(chances) / len(chances):
            return max(legal, key=lambda support: support.chance(s))
    return roll or SitOut(actor=who)
