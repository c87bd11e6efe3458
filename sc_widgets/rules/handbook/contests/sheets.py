"""What a contestant adds to a roll, and the sheets of generated players."""

from collections.abc import Iterable

from sc_widgets.core.characters import Character, Figure, Skill
from sc_widgets.core.skills import ABILITIES, PATHFINDER
from sc_widgets.rules.handbook import tables
from sc_widgets.rules.handbook.contests.schema import GRAPPLE, MELEE, RANGED

_ATTACKS = {RANGED: "dex", MELEE: "str", GRAPPLE: "str"}


def ability(skill: str) -> str:
    """The ability behind a skill, an ability check or an attack; empty for a custom skill."""
    return _ATTACKS.get(skill) or PATHFINDER.ability(skill)


def figure(sheet: Character, skill: str) -> Figure:
    """The bonus for a roll. An attack that the sheet lacks is level + ability modifier."""
    if skill in _ATTACKS and skill not in sheet.skills:
        stated = {RANGED: sheet.ranged_attack, MELEE: sheet.attack, GRAPPLE: sheet.cmb}[skill]
        if stated is None:
            return Figure(sheet.level + sheet.modifier(_ATTACKS[skill]), True)
        return Figure(stated, False)
    if skill.endswith(" (any)"):
        group = skill.removesuffix("any)")
        own = [entry.bonus for name, entry in sheet.skills.items() if name.startswith(group)]
        return Figure(max([*own, sheet.bonus(skill, PATHFINDER)]), False)
    return Figure(sheet.bonus(skill, PATHFINDER), False)


def generated(name: str, level: int, skills: Iterable[str]) -> Character:
    """An all-rounder who passes an average check of their own level on a 10."""
    level = min(level, tables.MAX_CR)
    modifier = 1 + level // 5
    trained = Skill(bonus=tables.rival_bonus(level, "average"), ranks=level)
    listed = (s for s in skills if s not in _ATTACKS and s not in ABILITIES.values())
    return Character(
        name=name,
        level=level,
        abilities=dict.fromkeys(ABILITIES, 10 + 2 * modifier),
        skills=dict.fromkeys(listed, trained),
        attack=level + 2,
        ranged_attack=level + 2,
        cmb=level + 1,
        ac=13 + level,
        cmd=12 + level,
        saves=dict.fromkeys(("fortitude", "will"), level // 2 + modifier),
        hit_points=4 + 7 * level,
    )
