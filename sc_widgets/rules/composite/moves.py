"""What a character can do in a composite challenge."""

from collections.abc import Iterable
from typing import Any, Self

from sc_widgets.core.actions import Blank, Group, Offer, pick
from sc_widgets.core.checks import Check
from sc_widgets.core.duration import counted
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.gm import skill_choices
from sc_widgets.core.schema import Name, Number
from sc_widgets.core.skills import SkillName
from sc_widgets.core.turns import AWAY, Move
from sc_widgets.rules.common.choices import CHOICE, Choice, pause, stage_of
from sc_widgets.rules.common.edits import Revise
from sc_widgets.rules.common.resources import ACTION_POINTS, SURGES
from sc_widgets.rules.common.system import off_list
from sc_widgets.rules.composite import rounds, scoring
from sc_widgets.rules.composite.rounds import EXTRA_ROLL, LAST_CALL, ROLE
from sc_widgets.rules.composite.schema import MODIFIERS, Rounds
from sc_widgets.rules.composite.scoring import AIDING, HEROIC, REROLLS, SECOND_THOUGHTS, USED, Scene

MAIN_SKILLS = 8


def roller(s: Scene) -> str:
    """Whoever is about to roll for points, if anyone is."""
    return s.rules.decider(s) if stage_of(s) in ("", EXTRA_ROLL) else ""


def ranked_skills(s: Scene, who: str) -> list[str]:
    """The skills that `who` could roll now, the likeliest first."""
    rules = s.rules
    skills = rules.challenge.skills or rules.open_skills(who)
    if len(skills) == 1:
        return list(skills)

    def modifier(skill: str) -> int:
        return rules.bonus(who, skill) + sum(
            m.value for m in scoring.skill_modifiers(s, who, skill)
        )

    used = dict(s[USED, who])
    fresh = [skill for skill in skills if skill not in used]
    return sorted(fresh or skills, key=modifier, reverse=True)


class BeforeRolling(Move):
    """A move by whoever is about to roll, on their turn or for an action point."""

    answers = CHOICE

    def cost(self, s: Scene) -> int:
        return 0

    def refusal(self, s: Scene) -> str:
        if s.waiting and self.actor != roller(s):
            raise SkillChallengeError(f"This comes first: {s.rules.prompt(s)}")
        return super().refusal(s)


class RollForPoints(BeforeRolling):
    kind = "roll-for-points"
    rule = "CMP-01"

    skill: SkillName
    modifier: Number = 0
    #: The roll stands as it falls, with no +1, reroll or action point to follow.
    final: bool = False

    @classmethod
    def offers(cls, s: Scene) -> Iterable[Offer]:
        if not (who := roller(s)):
            return
        skills = ranked_skills(s, who)
        for place, skill in enumerate(skills):
            modifiers = scoring.skill_modifiers(s, who, skill)
            detail = ", ".join(f"{m.value:+} {m.label}" for m in modifiers if m.value)
            if place < MAIN_SKILLS:
                yield Offer(cls(actor=who, skill=skill), skill, detail=detail)
            elif s.rules.challenge.skills:
                yield Offer(cls(actor=who, skill=skill), skill, "more", detail)
        blanks = (pick("skill", "Skill", skill_choices(s, who), "suggest"),)
        yield Offer(cls(actor=who, skill=skills[0]), "Another skill", "more", blanks=blanks)

    def cost(self, s: Scene) -> int:
        return 0 if s.waiting else 1

    def objection(self, s: Scene) -> str:
        if s.waiting and self.skill in dict(s[USED, self.actor]):
            return f"An extra roll needs a skill other than {self.skill}."
        return off_list(self.skill, s.rules.challenge.skills)

    def check(self, s: Scene) -> Check:
        return scoring.check_for(s, self.actor, self.skill, self.modifier)

    def act(self, s: Scene) -> None:
        who, used = self.actor, s[USED, self.actor]
        check = scoring.check_to_roll(s, who, self.skill, self.modifier)
        if s.waiting:
            s.chosen()
        s[USED, who] = (*used, (self.skill, scoring.streak(s, who, self.skill) + 1))
        s[HEROIC, who] = s[AIDING, who] = False
        scoring.roll(s, check, min(1, len(used)), self.final)


class HeroicEffort(BeforeRolling):
    kind = "heroic-effort"
    rule = "CMP-08"

    @classmethod
    def offers(cls, s: Scene) -> Iterable[Offer]:
        if who := roller(s):
            group: Group = "main" if SURGES.held(s, who) else "more"
            yield Offer(cls(actor=who), "Heroic effort", group, "a surge for +3 to this roll")

    def objection(self, s: Scene) -> str:
        if s[HEROIC, self.actor]:
            return "A roll can take that +3 only once."
        return SURGES.lacking(s, self.actor)

    def act(self, s: Scene) -> None:
        SURGES.change(s, self.actor, -1)
        s[HEROIC, self.actor] = True
        s.say("CMP-08", f"{self.actor} spends a surge for +3.", who=self.actor)


class GrantReroll(BeforeRolling):
    """An ally who has rolled rerolls at once. One who has not may choose to, after rolling."""

    kind = "grant-reroll"
    rule = "CMP-07"

    ally: Name

    @classmethod
    def offers(cls, s: Scene) -> Iterable[Offer]:
        who = roller(s)
        for ally in s.rules.present(s) if who else ():
            if ally != who:
                made = scoring.rolls(s, ally)
                gift = f"reroll {counted(made[-1].points, 'point')}" if made else "a reroll in hand"
                detail = f"-3 to this roll; {gift}"
                yield Offer(cls(actor=who, ally=ally), f"Aid {ally}", "more", detail)

    def objection(self, s: Scene) -> str:
        s.rules.character(self.ally)
        if self.ally == self.actor:
            raise SkillChallengeError(f"{self.actor} can only aid somebody else.")
        if s[AWAY, self.ally]:
            return f"{self.ally} is away."
        if s[scoring.STANDS, self.ally]:
            return f"{self.ally}'s roll is final."
        if s[AIDING, self.actor]:
            return f"{self.actor} is already aiding with this roll."
        made = scoring.rolls(s, self.ally)
        if made and not scoring.improvable(made[-1].band, made[-1].natural):
            return f"{self.ally}'s roll is already as good as it need be."
        return ""

    def act(self, s: Scene) -> None:
        s[AIDING, self.actor] = True
        s.add((REROLLS, self.ally), 1)
        s.say("CMP-07", f"{self.actor} takes -3 to give {self.ally} a reroll.", who=self.actor)
        made = scoring.rolls(s, self.ally)
        if made and made[-1].natural <= 0:
            s.then(scoring.reroll, self.ally)


class KeepRoll(Choice):
    kind = "keep-roll"
    rule = "CMP-08"
    stage = SECOND_THOUGHTS

    @classmethod
    def options(cls, s: Scene, choosers: list[str]) -> Iterable[Offer]:
        points = counted(scoring.rolls(s, choosers[0])[-1].points, "point")
        yield Offer(cls(actor=choosers[0]), "Keep the roll", detail=points)

    def act(self, s: Scene) -> None:
        s.say("", f"{self.actor} keeps the roll.", who=self.actor)


class RaiseRoll(Choice):
    kind = "raise-roll"
    rule = "CMP-08"
    stage = SECOND_THOUGHTS

    @classmethod
    def options(cls, s: Scene, choosers: list[str]) -> Iterable[Offer]:
        if s.waiting[3]:
            yield Offer(cls(actor=choosers[0]), "Spend a surge", detail="+1, for one more point")

    def objection(self, s: Scene) -> str:
        if not s.waiting[3]:
            raise SkillChallengeError("A +1 would not lift this roll to the next band.")
        return SURGES.lacking(s, self.actor)

    def act(self, s: Scene) -> None:
        SURGES.change(s, self.actor, -1)
        number, scored = scoring.take_back(s, self.actor)
        raised = scored._replace(band=scored.band + 1)
        scoring.count(s, self.actor, number, raised)
        text = f"{self.actor} spends a surge for +1: {counted(raised.points, 'point')}."
        s.say("CMP-08", text, who=self.actor, earned=1)


class Reroll(Choice):
    kind = "take-reroll"
    rule = "CMP-07"
    stage = SECOND_THOUGHTS

    @classmethod
    def options(cls, s: Scene, choosers: list[str]) -> Iterable[Offer]:
        if s[REROLLS, choosers[0]]:
            yield Offer(cls(actor=choosers[0]), "Reroll", detail="the new roll stands")

    def objection(self, s: Scene) -> str:
        if not s[REROLLS, self.actor]:
            raise SkillChallengeError(f"Nobody has given {self.actor} a reroll.")
        return ""

    def act(self, s: Scene) -> None:
        scoring.reroll(s, self.actor)


class BuyRoll(Move):
    """Spend an action point, at any time between one's own roll and the round's scoring."""

    kind = "buy-roll"
    rule = "CMP-06"
    answers = CHOICE

    @classmethod
    def offers(cls, s: Scene) -> Iterable[Offer]:
        stage = stage_of(s)
        for who in s.rules.present(s) if stage in ("", LAST_CALL) else ():
            if len(s[USED, who]) == 1 and (not stage or ACTION_POINTS.held(s, who)):
                group: Group = "main" if stage else "more"
                yield Offer(cls(actor=who), f"Action point: {who}", group, "roll another skill")

    def cost(self, s: Scene) -> int:
        return 0

    def needs_turn(self) -> bool:
        return False

    def objection(self, s: Scene) -> str:
        if stage_of(s) not in ("", LAST_CALL):
            raise SkillChallengeError(f"This comes first: {s.rules.prompt(s)}")
        return rounds.no_extra_roll(s, self.actor)

    def act(self, s: Scene) -> None:
        ACTION_POINTS.change(s, self.actor, -1)
        s.say("CMP-06", f"{self.actor} spends an action point to roll again.", who=self.actor)
        pause(s, EXTRA_ROLL, self.actor)
        if s.waiting:
            s.chosen()
            s.then(rounds.last_call)


class ScoreRound(Choice):
    kind = "score-round"
    rule = "CMP-03"
    stage = LAST_CALL

    @classmethod
    def options(cls, s: Scene, choosers: list[str]) -> Iterable[Offer]:
        yield Offer(cls(actor=choosers[0]), "Score the round", detail="spend no more")

    def act(self, s: Scene) -> None:
        """Scoring is next on the agenda."""


class TakeRole(Choice):
    """Make the round's check for the whole group, on top of one's own roll."""

    kind = "take-role"
    rule = "CMP-11"
    stage = ROLE

    modifier: Number = 0

    @classmethod
    def options(cls, s: Scene, choosers: list[str]) -> Iterable[Offer]:
        if role := s.rules.challenge.role:
            for who in choosers:
                yield Offer(cls(actor=who), f"{role.name}: {who}", detail=role.skill)

    def check(self, s: Scene) -> Check | None:
        if role := s.rules.challenge.role:
            return rounds.side_check(s, self.actor, role, f"as {role.name}", self.modifier)
        return None

    def act(self, s: Scene) -> None:
        role, check = s.rules.challenge.role, self.check(s)
        if role and check:
            s[scoring.ROLE_MODIFIER] = rounds.make_side_check(s, check, role)


class ChangeTerms(Revise):
    kind = "change-composite"
    rule = "GM-06"
    label = "Change the DC or rounds"
    blanks = (
        Blank("dc", "Base DC", "number"),
        Blank("rounds", "Rounds planned", "number"),
    )

    dc: Number
    rounds: Rounds

    @classmethod
    def as_it_stands(cls, rules: Any) -> Self:
        return cls(dc=rules.dc, rounds=rules.challenge.rounds)

    def perform(self, s: Scene) -> None:
        super().perform(s)
        # What was the last round may no longer be, and then its rolls carry over after all.
        for who in s.rules.cast:
            if made := scoring.rolls(s, who):
                s[scoring.CARRY_OVER, who] = MODIFIERS[max(each.band for each in made)]
