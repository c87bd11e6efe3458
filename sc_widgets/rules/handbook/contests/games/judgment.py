"""Judgment contests, such as cooking: phases of checks, scored by how well each goes."""

from collections.abc import Iterable, Iterator
from typing import Any, Self

from pydantic import Field, model_validator

from sc_widgets.core.actions import Action, Edit, Offer, pick
from sc_widgets.core.characters import Party
from sc_widgets.core.checks import Check
from sc_widgets.core.dice import Dice
from sc_widgets.core.duration import Duration, counted
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.events import Lens
from sc_widgets.core.exact import distribution
from sc_widgets.core.expression import Amount
from sc_widgets.core.play import Play
from sc_widgets.core.rules import Policy, Rules
from sc_widgets.core.schema import Json, Model, Name, Some
from sc_widgets.core.skills import SkillName
from sc_widgets.core.state import Slot
from sc_widgets.core.turns import BEGUN
from sc_widgets.core.view import Row
from sc_widgets.rules.handbook.contests import moves, reactions, rolls, scoring
from sc_widgets.rules.handbook.contests.base import SHARED_ACTIONS, Contest
from sc_widgets.rules.handbook.contests.reactions import Opening
from sc_widgets.rules.handbook.contests.schema import ContestChallenge, ScoringSkills, Several, dcs
from sc_widgets.rules.handbook.contests.slots import PLAYED, POINTS
from sc_widgets.rules.handbook.contests.stat_block import skill_list

UNFAMILIAR = 10
#: Whether the turn's one scoring reaction has been tried.
FLOURISHED = Slot("judgment flourished", False)
#: Each team's points as each phase ended.
PHASE_SCORE = Slot("judgment phase score", 0, record=True)


class Reaction(Model):
    """A further scoring check that a contestant may make once a cycle."""

    name: Name
    skills: ScoringSkills
    #: Whether a miss is free of backlash.
    safe: bool = False


class Phase(Model):
    name: Name
    cycles: Several = 1
    skills: ScoringSkills
    reaction: Reaction | None = None


class JudgmentChallenge(ContestChallenge):
    nature = ("judgment", "")
    adjustable = ("initiative", "cycles", "backlash", "critical_success", "critical_fumble")
    naming = ("unfamiliar",)

    phases: Some[Phase] = Field((), max_length=20)
    judges: Some[Name] = Field((), max_length=4)
    #: Who works with materials that are new to them, and the skills that this makes harder.
    unfamiliar: Some[Name] = ()
    unfamiliar_skills: Some[SkillName] = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        whole = (bool(self.scoring_skills), bool(self.cycles))
        if any(whole) if self.phases else not all(whole):
            raise SkillChallengeError("Give either 'phases', or 'scoring_skills' and 'cycles'.")
        if self.initiative == "possession":
            raise SkillChallengeError("There is nothing to possess here. Change 'initiative'.")
        return self

    @property
    def programme(self) -> tuple[Phase, ...]:
        cycles = self.cycles or 1
        return self.phases or (Phase(name="Perform", cycles=cycles, skills=self.scoring_skills),)

    @property
    def length(self) -> int:
        return self.cycles or sum(phase.cycles for phase in self.phases)

    def skills_used(self) -> Iterator[str]:
        for phase in self.programme:
            yield from phase.skills
            yield from phase.reaction.skills if phase.reaction else ()


_KITCHEN = dcs(10, "Profession (cook)", "Survival")
_SOCIAL = dcs(20, "Diplomacy", "Knowledge (local)", "Sense Motive")


class CookingChallenge(JudgmentChallenge):
    frequency: Duration = "10 minutes"
    backlash: Amount | None = "4d6"
    phases: Some[Phase] = (
        Phase(
            name="Selection",
            skills=dcs(5, "Perception"),
            reaction=Reaction(name="Read the judges", skills=_SOCIAL, safe=True),
        ),
        Phase(name="Preparation", cycles=2, skills=_KITCHEN),
        Phase(
            name="Cooking",
            cycles=3,
            skills=_KITCHEN,
            reaction=Reaction(name="Spice it up", skills=_KITCHEN),
        ),
        Phase(name="Presentation", skills=_SOCIAL),
    )
    unfamiliar_skills: Some[SkillName] = ("Perception", *_KITCHEN)


class Perform(moves.SkillMove):
    kind = "perform"
    rule = "COOK-01"

    def skills(self, s: Play["Judgment"]) -> dict[str, int]:
        return s.rules.dcs_for(self.actor, s.rules.phase(s).skills)

    def is_safe(self, s: Play["Judgment"]) -> bool:
        return False

    def check(self, s: Play["Judgment"]) -> Check:
        return rolls.scoring_check(s, self.actor, *self.chosen(s), "COOK-01", "", self.modifier)

    def play(self, s: Play["Judgment"], opening: Opening) -> None:
        result = rolls.attempt(s, self.check(s), ("success", "failure"), "fives", self.is_safe(s))
        if result.passed:
            scoring.earn(s, self.actor, 1 + result.value, "COOK-01", result.confirmed)

    def worth(self, s: Play["Judgment"]) -> float:
        """The points that it can be expected to bring, less the backlash."""
        backlash = None if self.is_safe(s) else s.rules.challenge.backlash
        loss = sum(n * p for n, p in distribution(_rolled, backlash or "0"))
        results = distribution(rolls.judge, self.check(s), ("", ""), "fives")
        return float(sum(p * (1 + r.value if r.passed else -loss) for r, p in results))


def _rolled(dice: Dice, amount: str) -> int:
    return dice.roll(amount, "")[0]


class Flourish(Perform):
    """The phase's scoring reaction, taken before the turn's initial play."""

    kind = "flourish"
    rule = "COOK-02"
    closes = False

    def skills(self, s: Play["Judgment"]) -> dict[str, int]:
        reaction = s.rules.phase(s).reaction
        return s.rules.dcs_for(self.actor, reaction.skills) if reaction else {}

    def is_safe(self, s: Play["Judgment"]) -> bool:
        reaction = s.rules.phase(s).reaction
        return bool(reaction and reaction.safe)

    def objection(self, s: Play[Any]) -> str:
        objection = super().objection(s)
        if s[FLOURISHED]:
            return f"{self.actor} has already tried that this cycle."
        return objection or reactions.bar_to_reacting(s, self.actor)

    def check(self, s: Play["Judgment"]) -> Check:
        return super().check(s)._replace(rule="COOK-02", purpose="as a reaction")

    def play(self, s: Play["Judgment"], opening: Opening) -> None:
        s[FLOURISHED] = True
        if reactions.spend(s, self.actor):
            super().play(s, opening)


class SetUnfamiliar(Edit):
    kind = "unfamiliar"
    rule = "COOK-02"

    who: Some[Name] = ()

    @classmethod
    def offers(cls, s: Play["Judgment"]) -> Iterable[Offer]:
        if s.rules.challenge.unfamiliar_skills:
            blanks = (pick("who", "Who has never worked with these", s.rules.team_of, "many"),)
            action = cls(who=s.rules.challenge.unfamiliar)
            yield Offer(action, "Unfamiliar ingredients", "gm", blanks=blanks)

    def rewrite(self, rules: Rules[Any]) -> Rules[Any]:
        return rules.revised(rules.challenge.revised(unfamiliar=self.who))

    def perform(self, s: Play["Judgment"]) -> None:
        s.say("COOK-02", f"On unfamiliar ground: {', '.join(self.who) or 'nobody'}.", kind="gm")


class Judgment(Contest[JudgmentChallenge]):
    actions = (Flourish, Perform, moves.Aid, SetUnfamiliar, *SHARED_ACTIONS)
    board = "judgment"
    turn_slots = (*Contest.turn_slots, FLOURISHED)
    game_slots = (PHASE_SCORE,)
    scoring_event = "A success scores 1 point, and 1 more for every 5 over the DC."

    def __init__(self, challenge: JudgmentChallenge, party: Party) -> None:
        super().__init__(challenge, party)
        self.programme = challenge.programme
        self._timetable = [n for n, phase in enumerate(self.programme) for _ in range(phase.cycles)]

    def phase_number(self, s: Play[Any]) -> int:
        """A tie is played off in the last phase."""
        return self._timetable[min(s[PLAYED], len(self._timetable) - 1)]

    def phase(self, s: Play[Any]) -> Phase:
        return self.programme[self.phase_number(s)]

    def skills_now(self, s: Play[Any]) -> dict[str, int]:
        return self.dcs(self.phase(s).skills)

    def dcs_for(self, who: str, skills: ScoringSkills) -> dict[str, int]:
        harder = self.challenge.unfamiliar_skills if who in self.challenge.unfamiliar else ()
        return {k: dc + UNFAMILIAR * (k in harder) for k, dc in self.dcs(skills).items()}

    def cycle_ended(self, s: Play[Any]) -> None:
        if s.dice.narrating:
            for team in range(len(self.teams)):
                s[PHASE_SCORE, self.phase_number(s), team] = s[POINTS, team]
        super().cycle_ended(s)

    def plays(self, s: Play[Any], opening: Opening) -> Iterable[Offer]:
        who, phase = opening.who[0], self.phase(s)
        if phase.reaction and not s[FLOURISHED]:
            risk = "a safe reaction" if phase.reaction.safe else "a reaction"
            yield from Flourish(actor=who).each_skill(s, phase.reaction.name, risk)
        yield from Perform(actor=who).each_skill(s, phase.name, "ends the turn")
        yield from moves.Aid.for_team(s, who)

    def pick_move(self, s: Play[Any], opening: Opening, policy: Policy) -> Action | None:
        who = opening.who[0]
        flourish, perform = Flourish(actor=who), Perform(actor=who)
        if self.phase(s).reaction and not s[FLOURISHED] and not flourish.objection(s):
            pays = flourish.is_safe(s) or (policy == "teamwork" and flourish.worth(s) > 0)
            if pays and reactions.left(s, who) > 0:
                return flourish
        if policy == "simple" or perform.worth(s) >= 0:
            return perform
        dcs = self.skills_now(s)
        allies = self.teammates(s, who)
        if not allies:
            return None
        best = max(allies, key=lambda ally: self.bonus(ally, self.best(ally, dcs)[0]))
        return moves.Aid(actor=who, ally=best)

    def spans(self, s: Play[Any]) -> dict[str, tuple[str, object]]:
        return {"phase": ("phase", self.phase_number(s))}

    def clock(self, s: Play[Any]) -> str:
        return f"{self.phase(s).name} · {super().clock(s)}"

    def particulars(self) -> Iterable[Row]:
        yield Row("Judges", ", ".join(self.challenge.judges))
        for phase in self.challenge.phases:
            text = f"{counted(phase.cycles, 'cycle')}: {skill_list(self.dcs(phase.skills))}"
            if phase.reaction:
                text += f". {phase.reaction.name}: {skill_list(self.dcs(phase.reaction.skills))}"
            yield Row(phase.name, text)
        yield Row(f"Unfamiliar (DC +{UNFAMILIAR})", ", ".join(self.challenge.unfamiliar))

    def scoreboard(self, s: Play[Any], lens: Lens) -> Json:
        now = self.phase_number(s) if s[BEGUN] else -1
        teams = range(len(self.teams))
        before = [0 for _ in teams]
        phases = []
        for number, phase in enumerate(self.programme):
            after = [s[PHASE_SCORE, number, t] if number < now else s[POINTS, t] for t in teams]
            gains = [a - b if number <= now else None for a, b in zip(after, before, strict=True)]
            phases.append({"name": phase.name, "now": number == now, "points": gains})
            before = after
        return {"phases": phases, "judges": self.challenge.judges}
