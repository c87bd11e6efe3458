"""The same party at another level or size, or with a bonus to every check."""

from functools import partial
from itertools import cycle, islice
from typing import Any

from sc_widgets.core.characters import Party
from sc_widgets.core.rules import Rules
from sc_widgets.core.schema import Json
from sc_widgets.core.skills import SkillList
from sc_widgets.design.knobs import Knob
from sc_widgets.library.parties import MAX_LEVEL, sample_party

MAX_SIZE = 10
_RISING = ("ac", "cmd", "attack", "ranged_attack", "cmb")


def _usual_bonus(game: SkillList, level: int) -> int:
    hero = sample_party(game, min(level, MAX_LEVEL)).characters[0]
    return max(skill.bonus for skill in hero.skills.values())


def _relevel(party: Party, game: SkillList, data: Json, level: int) -> None:
    """Each sheet gains what the library's heroes gain between the two levels."""
    for sheet in data["characters"]:
        old = sheet.get("level", 1)
        new = sheet["level"] = max(1, min(MAX_LEVEL, old + level - party.level))
        for skill in sheet.get("skills", {}).values():
            skill["bonus"] += _usual_bonus(game, new) - _usual_bonus(game, old)
            if skill.get("ranks"):
                skill["ranks"] = max(1, round(skill["ranks"] * new / old))
        sheet.update({key: sheet[key] + new - old for key in _RISING if key in sheet})
        sheet["saves"] = {k: v + (new - old) // 2 for k, v in sheet.get("saves", {}).items()}
        if sheet.get("hit_points"):
            sheet["hit_points"] = max(1, round(sheet["hit_points"] * (new + 2) / (old + 2)))


def _resize(data: Json, size: int) -> None:
    """A smaller party loses its last members, and a larger one repeats its first."""
    own = data["characters"]
    extra = islice(enumerate(cycle(own)), len(own), size)
    copies = [sheet | {"name": f"{sheet['name'][:90]} ({place + 1})"} for place, sheet in extra]
    data["characters"] = own[:size] + copies


def _bless(data: Json, bonus: int) -> None:
    boon = {"label": "party bonus", "bonus": bonus}
    data["characters"] = [s | {"boons": [*s.get("boons", ()), boon]} for s in data["characters"]]


def party_knobs(rules: Rules[Any]) -> dict[str, Knob]:
    party, size = rules.party, len(rules.party.characters)
    level = partial(_relevel, party, rules.skills)
    knobs = (
        Knob("party_level", "party", "Party level", party.level, 1, MAX_LEVEL, -1, level),
        Knob("party_size", "party", "Party size", size, 1, max(size + 2, MAX_SIZE), -1, _resize),
        Knob("party_bonus", "party", "Bonus to the party's skills", 0, -10, 10, -1, _bless),
    )
    return {knob.key: knob for knob in knobs}
