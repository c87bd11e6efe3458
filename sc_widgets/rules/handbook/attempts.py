"""The check that earns completion, gains an advantage, bypasses an obstacle or wins sway."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from sc_widgets.core.characters import Character
from sc_widgets.core.checks import Check, Modifier, term
from sc_widgets.core.dice import Dice, passes
from sc_widgets.core.duration import counted
from sc_widgets.core.events import PROGRESS, Secret
from sc_widgets.core.expression import Pool
from sc_widgets.core.schema import plain
from sc_widgets.core.skills import PATHFINDER, covers
from sc_widgets.rules.handbook import lasting
from sc_widgets.rules.handbook.schema.elements import Language, SkillBonus
from sc_widgets.rules.handbook.schema.skills import USUAL_ROLL, Dc, Skills
from sc_widgets.rules.handbook.slots import AID, AIDED, DC_SHIFT, PRIMARIES, QUOTA, TRIED
from sc_widgets.rules.handbook.tables import Method
from sc_widgets.rules.handbook.trial import Trial

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.base import Scene

#: The secret that covers bonuses and penalties which come from the scene.
MODIFIERS = "modifiers"
_SECONDARY_DIE = {12: 8, 8: 4, 4: 3}
_RULES: dict[Method, str] = {"progress": "GEN-07", "successes": "GEN-08", "squares": "MOV-06"}


class Stakes(NamedTuple):
    """All that a check's result depends on, besides the check."""

    method: Method
    die: int = 0
    ability: int = 0
    #: Whether the die rests on assumed ranks.
    assumed: bool = False
    criticals: bool = True
    fumbles: bool = False
    #: The miss that brings backlash; 0 for none.
    backlash: int = 0
    #: The most squares that may still be gained; 0 for no limit.
    cap: int = 0


class Result(NamedTuple):
    """`earned` is 0 exactly when the check failed."""

    earned: int
    backlash: bool = False
    fumbled: bool = False


def expand(character: Character, skills: Skills) -> Skills:
    """`skills`, with an entry such as `Perform (any)` replaced by the character's own of it."""
    found: Skills = {}
    for listed, dc in skills.items():
        own = [skill for skill in character.skills if covers(listed, skill)]
        for skill in own if own and listed not in own else [listed]:
            found.setdefault(skill, skills.get(skill, dc))
    return found


def primary_skills(s: "Scene", who: str, trial: Trial) -> Skills:
    """The skills that `who` may use as primary ones, with those that effects have unlocked."""
    unlocked = [
        old
        for old in lasting.held(s, who, "skill")
        if old.on == trial.purpose and old.npc in ("", trial.name)
    ]
    listed = s.rules.own_skills(who, trial)
    if not unlocked:
        return listed
    added = {old.name: Dc(dc=old.value) for old in unlocked}
    return added if any(old.skill == lasting.ONLY for old in unlocked) else listed | added


def primary_dc(s: "Scene", who: str, trial: Trial, skill: str) -> Dc | None:
    skills = primary_skills(s, who, trial)
    if skill in skills:
        return skills[skill]
    listed = trial.listed(skill)
    replaced = not skills.keys() >= s.rules.own_skills(who, trial).keys()
    return trial.skills[listed] if listed and not replaced else None


def _skill_bonus(trial: Trial, skill: str) -> SkillBonus | None:
    bonuses = trial.elements.skill_bonus.items()
    return next((bonus for listed, bonus in bonuses if covers(listed, skill)), None)


def situational(character: Character, *situations: str) -> Iterator[Modifier]:
    return (Modifier(character.bonuses.get(name, 0), f"for {name}") for name in situations)


def plain_check(
    s: "Scene", who: str, skill: str, dc: int | None, modifier: int = 0, **details: Any
) -> Check:
    """A check that earns nothing, so that only conditions and general bonuses apply."""
    check = s.rules.check(who, skill, dc, modifier, **details)
    return check.plus(*lasting.modifiers(s, who, skill, "all"))


def best_check(s: "Scene", who: str, skills: Skills, **details: Any) -> Check | None:
    """A plain check with whichever of `skills` gives `who` the best chance, if any is usable."""
    character, cr = s.rules.cast[who], s.rules.cr
    checks = (
        plain_check(s, who, skill, dc.value(cr), **details)
        if dc.opposed is None
        else plain_check(s, who, skill, dc.opposed, opposed=True, **details)
        for skill, dc in expand(character, skills).items()
        if character.can_try(skill, PATHFINDER)
    )
    return max(checks, key=edge, default=None)


def edge(check: Check) -> int:
    """How a check's modifier stands against its DC, counting an opposing roll as a 10."""
    return check.bonus + check.extra - (check.dc or 0) - USUAL_ROLL * check.opposed


def build(s: "Scene", who: str, trial: Trial, skill: str, dc: Dc, modifier: int = 0) -> Check:
    """The check for `skill` against `trial`, with every modifier that the rules give it."""
    opposed = trial.is_opposed(trial.listed(skill), dc)
    number = dc.value(trial.cr) - USUAL_ROLL * opposed + s[DC_SHIFT, trial.purpose, ""]
    if trial.name:
        number += s[DC_SHIFT, trial.purpose, trial.name]
    rule = "MOV-10" if trial.purpose == "bypass" else _RULES[trial.method]
    check = s.rules.check(
        who, skill, number, rule=rule, naturals=True, opposed=opposed, dc_fact=trial.fact("dc")
    )
    bonus = _skill_bonus(trial, skill) if trial.listed(skill) else None
    situations = trial.elements.situations
    if trial.qualities.trap_like:
        situations += ("traps",)
    return check.plus(
        Modifier(s[AID, who], "aid"),
        Modifier(bonus.bonus if bonus else 0, "skill bonus", MODIFIERS),
        *situational(s.rules.cast[who], *situations),
        *lasting.modifiers(s, who, skill, trial.purpose, trial.name),
        Modifier(modifier, "modifier"),
    )


def understands(s: "Scene", who: str, language: Language) -> bool:
    name = plain(language.name)
    known = s.rules.cast[who].languages
    if name in known or f"{name} ({language.mode})" in known:
        return True
    magic = lasting.held(s, who, "language")
    return any(old.skill in ("", name) and old.on in ("", language.mode) for old in magic)


def untrained(s: "Scene", who: str, skill: str, trial: Trial | None = None) -> str:
    bonus = _skill_bonus(trial, skill) if trial else None
    if s.rules.cast[who].can_try(skill, PATHFINDER) or (bonus and bonus.untrained):
        return ""
    return f"{who} is not trained in {skill}."


def skill_objection(s: "Scene", who: str, trial: Trial, skill: str) -> str:
    """Why `who` cannot use this skill against `trial`, or nothing."""
    if trial.secondary is None and primary_dc(s, who, trial, skill) is None:
        return f"Only the listed skills work here, and {skill} is not one."
    for language in trial.elements.languages:
        concerned = not language.skills or any(covers(each, skill) for each in language.skills)
        if concerned and not understands(s, who, language):
            return f"{who} does not know {language.name}."
    return untrained(s, who, skill, trial)


def skills_wanted(s: "Scene", pool: str, trial: Trial) -> tuple[str, ...]:
    """Once only quotas stand between a pool and its goal, the skills that they call for."""
    if not trial.quotas or s.rules.earned(s, pool, trial) < trial.needed:
        return ()
    return tuple(k for k, least in trial.quotas.items() if s[QUOTA, pool, trial.name, k] < least)


def roller_objection(s: "Scene", who: str, trial: Trial) -> str:
    """Why `who` cannot roll against `trial` this cycle, whatever the skill, or nothing."""
    if s[AIDED, who]:
        return f"{who} has aided this cycle."
    limit = trial.qualities.limited_completion
    if limit and limit.participants:
        primaries = s[PRIMARIES, s.rules.sides[who], trial.name]
        if who not in primaries and len(primaries) >= limit.participants:
            return f"Only {' and '.join(primaries)} may roll this cycle."
    return lasting.prevented(s, who, "acting", "completion")


def progress_die(character: Character, skill: str, secondary: bool = False) -> tuple[int, bool]:
    """The die that a success earns, and whether it rests on assumed ranks."""
    ranks, class_skill, assumed = character.training(skill, PATHFINDER)
    focus = character.has_focus(skill)
    die = 12 if focus else _die(ranks, class_skill)
    return _SECONDARY_DIE[die] if secondary else die, assumed and not focus


def _die(ranks: int, class_skill: bool) -> int:
    if ranks >= 10 or (ranks >= 5 and class_skill):
        return 12
    return 8 if ranks >= 5 or class_skill else 4


def die_for_level(level: int) -> int:
    """The progress die for an ability, with its level standing in for ranks."""
    return _die(level, class_skill=False)


def stakes_for(s: "Scene", who: str, trial: Trial, skill: str, secondary: bool = False) -> Stakes:
    backlash = trial.elements.backlash
    stakes = Stakes(
        trial.method,
        criticals=trial.purpose == "completion" and trial.method != "squares",
        fumbles=bool(trial.qualities.critical_fumble),
        backlash=backlash.margin if backlash else 0,
    )
    if trial.method != "progress":
        return stakes
    character = s.rules.cast[who]
    die, assumed = progress_die(character, skill, secondary)
    ability = character.modifier(PATHFINDER.ability(skill))
    return stakes._replace(die=die, ability=ability, assumed=assumed)


def roll(s: "Scene", who: str, trial: Trial, check: Check, stakes: Stakes) -> Result:
    """Make the check, using up any aid and taking a place among the primary participants."""
    s[AID, who] = 0
    s[TRIED, who] = True
    if trial.qualities.limited_completion:
        key = PRIMARIES, s.rules.sides[who], trial.name
        s[key] = tuple(sorted({*s[key], who}))
    return s.dice.resolve(_resolve, check, stakes)


def _resolve(dice: Dice, check: Check, stakes: Stakes) -> Result:
    fives, critical, failure = dice.resolve(_grade, check, stakes)
    if failure:
        return failure
    if stakes.method == "progress":
        return Result(_progress(dice, check, stakes, fives, 1 + critical))
    if stakes.method == "successes":
        dice.amend(f": {counted(1 + critical, 'success')}", earned=1 + critical)
        return Result(1 + critical)
    squares = min(1 + fives, stakes.cap) if stakes.cap else 1 + fives
    dice.amend(f": {counted(squares, 'bonus square')}", earned=squares)
    return Result(squares)


def _grade(dice: Dice, check: Check, stakes: Stakes) -> tuple[int, bool, Result | None]:
    """The full fives over the DC, whether it is a critical, and the result if it is a failure."""
    rolled = dice.check(check)
    again = check._replace(dc=rolled.dc, opposed=False, purpose="to confirm")
    if rolled.passed:
        critical = False
        if rolled.face == 20 and stakes.criticals:
            dice.amend(": a natural 20")
            critical = dice.resolve(passes, again._replace(rule="GEN-09"))
            dice.amend(", a critical" if critical else ", an ordinary success")
        return (0 if stakes.method == "successes" else rolled.fives), critical, None
    dice.amend(": a natural 1 fails" if rolled.face == 1 else ": failure", earned=0)
    fumbled = False
    if rolled.face == 1 and stakes.fumbles:
        fumbled = not dice.resolve(passes, again._replace(rule="GEN-26"))
        dice.amend(", a critical fumble" if fumbled else ", no fumble")
    return 0, False, Result(0, 0 < stakes.backlash <= rolled.missed_by, fumbled)


def _progress(dice: Dice, check: Check, stakes: Stakes, fives: int, times: int) -> int:
    pool = Pool(times, stakes.die)
    thrown = dice.throw(pool, "progress", check.who)
    earned = max(1, thrown + times * (stakes.ability + fives))
    if dice.narrating:
        added = "".join(f" {term(times * value)}" for value in (stakes.ability, fives) if value)
        assumed = " (ranks assumed)" if stakes.assumed else ""
        working = f"{pool} {thrown}{added} = {earned} progress{assumed}"
        dice.amend(": ", Secret((check.roller_fact, PROGRESS), working, "success"), earned=earned)
    return earned
