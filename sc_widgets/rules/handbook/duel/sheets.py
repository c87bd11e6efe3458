"""What a character sheet is worth in a duel, and which skill goes to which tactic."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from sc_widgets.core.characters import Character
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.skills import KNOWLEDGE, PATHFINDER, covers
from sc_widgets.rules.handbook.duel.schema import DuelChallenge, Duelist
from sc_widgets.rules.handbook.duel.tactics import PREFERRED, TACTICS

#: The skills that each kind of versatile performance stands in for.
VERSATILE = {
    "act": ("Bluff", "Disguise"),
    "comedy": ("Bluff", "Intimidate"),
    "dance": ("Acrobatics", "Fly"),
    "keyboard": ("Diplomacy", "Intimidate"),
    "oratory": ("Diplomacy", "Sense Motive"),
    "percussion": ("Handle Animal", "Intimidate"),
    "sing": ("Bluff", "Sense Motive"),
    "string": ("Bluff", "Diplomacy"),
    "wind": ("Diplomacy", "Handle Animal"),
}
BONUS_PER_EDGE = 3


class DuelSkill(NamedTuple):
    """A skill as a duel counts it."""

    name: str
    bonus: int
    edges: int = 0
    #: Whether its ranks were read off the sheet's bonus.
    assumed: bool = False


def duel_skill(sheet: Character, skill: str) -> DuelSkill | None:
    """Ranks, class skill and Charisma, with the rest as edges. None for a skill without ranks."""
    entry = sheet.skill(skill)
    if entry is None:
        return None
    if isinstance(sheet, Duelist) and entry.ranks is None:
        return DuelSkill(skill, entry.bonus)
    ranks, class_skill, assumed = sheet.training(skill, PATHFINDER)
    if not ranks:
        return None
    training = ranks + 3 * class_skill
    other = entry.bonus - training - sheet.modifier(PATHFINDER.ability(skill))
    bonus = training + sheet.modifier("cha") + min(0, other)
    return DuelSkill(skill, bonus, max(0, other) // BONUS_PER_EDGE, assumed)


def best_skill(sheet: Character, skills: Sequence[str]) -> str:
    """The one of `skills` with the highest ordinary bonus, among those that can be tried."""
    own = [skill for skill in sheet.skills if any(covers(each, skill) for each in skills)]
    usable = (skill for skill in (*own, *skills) if sheet.can_try(skill, PATHFINDER))
    return max(usable, key=lambda skill: sheet.bonus(skill, PATHFINDER))


def associated(challenge: DuelChallenge, tactic: str) -> tuple[str, ...]:
    own = challenge.logic_skills if tactic == "logic" else TACTICS[tactic].skills
    return (*own, *challenge.extra_skills.get(tactic, ()))


def _spelt_out(sheet: Character, challenge: DuelChallenge) -> list[str]:
    """The sheet's skills, with an entry such as `Knowledge (all)` as those that it covers."""
    named = [*KNOWLEDGE, *(skill for t in TACTICS for skill in associated(challenge, t))]
    single = [skill for skill in named if not skill.endswith(("(any)", "(all)"))]
    found = []
    for entry in sheet.skills:
        found += [skill for skill in single if covers(entry, skill)] or [entry]
    return list(dict.fromkeys(found))


class Repertoire:
    """One character's ranked skills, and the tactics that each may serve in one duel."""

    def __init__(self, sheet: Character, challenge: DuelChallenge) -> None:
        self.sheet = sheet
        self._challenge = challenge
        ranked = filter(None, (duel_skill(sheet, name) for name in _spelt_out(sheet, challenge)))
        best_first = sorted(ranked, key=lambda skill: (-skill.bonus, -skill.edges))
        self.skills = {skill.name: skill for skill in best_first}

    def _roles(self, skill: str) -> tuple[str, ...]:
        """The skills that `skill` counts as. It may serve one tactic as each."""
        for kind, others in VERSATILE.items():
            versatile = self.sheet.has(f"versatile performance ({kind})")
            if versatile and skill.startswith(f"Perform ({kind}"):
                return (skill, *others)
        return (skill,)

    def _fits(self, role: str, tactic: str) -> bool:
        return any(covers(listed, role) for listed in associated(self._challenge, tactic))

    def choices(self, tactic: str) -> list[DuelSkill]:
        """The skills that could be assigned to `tactic`, best first."""
        return [
            skill
            for skill in self.skills.values()
            if any(self._fits(role, tactic) for role in self._roles(skill.name))
        ]

    def assign(self, assignment: Mapping[str, str]) -> dict[str, DuelSkill]:
        """Each tactic's skill, or an error that says what is wrong with the assignment."""
        who = self.sheet.name
        for tactic, skill in assignment.items():
            if skill not in self.skills:
                raise SkillChallengeError(f"{who} has no ranks in {skill}. Choose another skill.")
            if self.skills[skill] not in self.choices(tactic):
                listed = ", ".join(associated(self._challenge, tactic)) or "no skill"
                raise SkillChallengeError(
                    f"{who} cannot use {skill} for {tactic}, which takes {listed}. "
                    "Choose one of those, or allow the skill for that tactic."
                )
            tactics = [each for each in assignment if assignment[each] == skill]
            castings = permutations(self._roles(skill), len(tactics))
            if not any(all(map(self._fits, roles, tactics)) for roles in castings):
                raise SkillChallengeError(
                    f"{who}'s {skill} is given to {' and '.join(tactics)}, which is more than "
                    "it can serve. Take it off one of them."
                )
        return {t: self.skills[assignment[t]] for t in TACTICS if t in assignment}

    def suggestion(self) -> dict[str, str]:
        """As many of the best skills as can be placed, with required tactics filled first."""
        qualities = self._challenge.qualities
        required = list(qualities.specific_completion)
        rest = [t for t in PREFERRED if t not in (*required, *qualities.specific_tactics)]
        placed: dict[str, tuple[str, str]] = {}
        for tactics in (required, required + rest):
            for use in self._uses():
                if use not in placed.values():
                    self._place(use, tactics, placed, set())
        return {tactic: skill for tactic, (skill, _) in placed.items()}

    def _uses(self) -> Iterable[tuple[str, str]]:
        return ((skill, role) for skill in self.skills for role in self._roles(skill))

    def _place(
        self,
        use: tuple[str, str],
        tactics: Sequence[str],
        placed: dict[str, tuple[str, str]],
        tried: set[str],
    ) -> bool:
        """Find `use` a free tactic, or one whose holder can move to another."""
        fitting = [tactic for tactic in tactics if self._fits(use[1], tactic)]
        for tactic in sorted(fitting, key=lambda tactic: tactic in placed):
            if tactic in tried:
                continue
            tried.add(tactic)
            if tactic not in placed or self._place(placed[tactic], tactics, placed, tried):
                placed[tactic] = use
                return True
        return False
