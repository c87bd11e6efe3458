"""A ready party for any level, worked out from the heroes in `heroes.yaml`."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from sc_widgets.core.characters import SAVES, Party
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.schema import Json
from sc_widgets.core.skills import FIFTH_EDITION, FOURTH_EDITION, PATHFINDER, SkillList
from sc_widgets.files.text import read_yaml
from sc_widgets.rules.handbook import tables

GAMES = {"pathfinder": PATHFINDER, "4e": FOURTH_EDITION, "5e": FIFTH_EDITION}
MAX_LEVEL = 30


@cache
def _heroes() -> Any:
    path = Path(__file__).with_name("heroes.yaml")
    return read_yaml(path.read_text(encoding="utf-8"), path.name)


def _modifier(hero: Json, ability: str) -> int:
    return int(hero["abilities"][ability] - 10) // 2


def _pathfinder(hero: Json, level: int) -> Json:
    """Bonuses follow the Handbook's DCs, which assume the gear and feats of each level."""
    average = tables.skill_dc(level, "average")
    skills = {}
    for needs, ranks, key in ((7, level, "expert"), (11, (level + 1) // 2, "trained")):
        for skill in hero["pathfinder"][key]:
            skills[skill] = {"bonus": average - needs, "ranks": ranks, "class_skill": True}
    saves = {
        save: (2 + level // 2 if save in hero["good_saves"] else level // 3)
        + level // 4
        + _modifier(hero, ability)
        for save, ability in SAVES.items()
    }
    return {
        "skills": skills,
        "saves": saves,
        "ac": 14 + level + _modifier(hero, "dex"),
        "cmd": 10 + level * 3 // 4 + _modifier(hero, "str") + _modifier(hero, "dex"),
        "attack": level + 3,
        "ranged_attack": level * 3 // 4 + level // 4 + _modifier(hero, "dex"),
        "cmb": level * 3 // 4 + _modifier(hero, "str"),
        "features": hero["pathfinder"].get("features"),
        "hit_points": (hero["hit_die"] // 2 + 1 + _modifier(hero, "con")) * level + 4,
    }


def _fourth(hero: Json, level: int) -> Json:
    trained = 5 + level // 2 + level // 7
    ability = FOURTH_EDITION.ability
    return {
        "skills": {s: trained + _modifier(hero, ability(s)) for s in hero["4e"]},
        "surges": 2 + hero["hit_die"] // 2 + 1 + _modifier(hero, "con"),
        "action_points": 1,
        "hit_points": 12 + hero["abilities"]["con"] + (hero["hit_die"] // 2 + 1) * (level - 1),
    }


def _fifth(hero: Json, level: int) -> Json:
    proficiency = 2 + (min(level, 20) - 1) // 4
    ability = FIFTH_EDITION.ability
    return {
        "skills": {s: proficiency + _modifier(hero, ability(s)) for s in hero["5e"]},
        "hit_points": (hero["hit_die"] // 2 + 1 + _modifier(hero, "con")) * level + 4,
    }


def sample_party(game: SkillList, level: int) -> Party:
    """Four heroes, or the five that 4th edition's challenges are balanced for."""
    if not 1 <= level <= MAX_LEVEL:
        raise SkillChallengeError(f"Library parties are of level 1 to {MAX_LEVEL}, not {level}.")
    return _party(next(key for key, each in GAMES.items() if each is game), level)


@lru_cache(maxsize=32)
def _party(game: str, level: int) -> Party:
    build = {"pathfinder": _pathfinder, "4e": _fourth, "5e": _fifth}[game]
    characters = [
        {key: hero[key] for key in ("name", "ancestry", "abilities", "languages")}
        | {"level": level}
        | build(hero, level)
        for hero in _heroes()
        if game in hero
    ]
    return Party.parse({"name": f"Sample party (level {level})", "characters": characters})
