"""How a side rates its own checks, from the character sheets and what it has discovered."""

from statistics import fmean
from typing import NamedTuple

from sc_widgets.core.rules import KNOWN
from sc_widgets.rules.handbook import attempts, knowledge, lasting, slots, tables
from sc_widgets.rules.handbook.base import Scene
from sc_widgets.rules.handbook.trial import Trial

FACES = 20
#: A natural 20 always passes, and a natural 1 always fails.
LEAST_CHANCE, MOST_CHANCE = 1 / FACES, 1 - 1 / FACES


def chance_of(needs: int) -> float:
    """The chance that a d20 shows `needs` or more."""
    return max(0, min(FACES, FACES + 1 - needs)) / FACES


class Prospect(NamedTuple):
    """A character's check against a trial, as their side sees it."""

    who: str
    skill: str
    #: The d20 face that should pass, and the mean completion that a pass earns.
    needs: int
    earns: float

    def chance(self, aid: int = 0) -> float:
        return max(LEAST_CHANCE, min(MOST_CHANCE, chance_of(self.needs - aid)))

    @property
    def worth(self) -> tuple[float, int]:
        """The completion to expect; then, between long shots, the nearer miss."""
        return self.chance() * self.earns, -self.needs


def believed_dc(s: Scene, who: str, trial: Trial, skill: str) -> int:
    """A skill's DC if it was revealed, or else what its discovered difficulty suggests.

    An undiscovered one is taken to be average, and no easier than those found before it.
    """
    side, listed = s.rules.sides[who], trial.listed(skill)
    found = [each for each in trial.skills if s[KNOWN, side, trial.fact("skill", each)]]
    if listed in found and s[KNOWN, side, trial.fact("dc")]:
        return trial.skills[listed].value(trial.cr)
    usual = {each: tables.skill_dc(trial.cr, trial.skills[each].word(trial.cr)) for each in found}
    if listed in usual:
        return usual[listed]
    return max([tables.skill_dc(trial.cr, "average"), *usual.values()])


def prospect(s: Scene, who: str, trial: Trial, guessing: bool = False) -> Prospect | None:
    """The best check open to `who`. While `guessing`, only discovered skills are in view."""
    rules, side = s.rules, s.rules.sides[who]
    facts = rules.plans.get(trial) or rules.plans.setdefault(trial, _facts(trial))
    known = tuple(s[KNOWN, side, fact] for fact in facts)
    wanted = attempts.skills_wanted(s, rules.pool(who, trial), trial)
    held = s[slots.LASTING, who]
    rows = (lasting.Lasting(*row) for row in held)
    seen = tuple(_sees(s, who, old.fact) for old in rows if old.kind in ("bonus", "condition"))
    key = who, trial, known, wanted, held, seen
    if key not in rules.plans:
        skills = (
            knowledge.known_skills(s, who, trial)
            if guessing
            else attempts.primary_skills(s, who, trial)
        )
        usable = (
            _rate(s, who, trial, skill, _seen_bonus(s, who, trial, skill) if any(seen) else 0)
            for skill in skills
            if not attempts.skill_objection(s, who, trial, skill)
            and (not wanted or trial.listed(skill) in wanted)
        )
        rules.plans[key] = max(usable, key=lambda each: each.worth, default=None)
    best: Prospect | None = rules.plans[key]
    return best


def _facts(trial: Trial) -> tuple[str, ...]:
    return (trial.fact("dc"), *(trial.fact("skill", skill) for skill in trial.skills))


def _sees(s: Scene, who: str, fact: str) -> bool:
    return not fact or s[KNOWN, s.rules.sides[who], fact]


def _seen_bonus(s: Scene, who: str, trial: Trial, skill: str) -> int:
    """What conditions and effects add to a check, as far as the side has been told."""
    modifiers = lasting.modifiers(s, who, skill, trial.purpose, trial.name)
    return sum(each.value for each in modifiers if _sees(s, who, each.fact))


def _rate(s: Scene, who: str, trial: Trial, skill: str, extra: int) -> Prospect:
    bonus = s.rules.cast[who].bonus(skill, s.rules.skills) + extra
    needs = believed_dc(s, who, trial, skill) - bonus
    if trial.method == "successes":
        return Prospect(who, skill, needs, 1)
    passing = range(min(FACES, max(2, needs)), FACES + 1)
    fives = fmean(max(0, face - needs) // 5 for face in passing)
    stakes = attempts.stakes_for(s, who, trial, skill)
    base = 1 if trial.method == "squares" else (stakes.die + 1) / 2 + stakes.ability
    return Prospect(who, skill, needs, max(1, base + fives))


def failure_costs(s: Scene, who: str, trial: Trial) -> bool:
    """Demerits and failures are counted in the open. A backlash is known once it has struck."""
    rules = s.rules
    if rules.max_failures or (rules.max_demerits and trial.purpose == "completion"):
        return True
    return bool(trial.elements.backlash) and s[KNOWN, rules.sides[who], trial.fact("backlash")]
