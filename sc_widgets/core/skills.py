"""Each game's skill list, and one spelling for each skill."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import AfterValidator

from sc_widgets.core.schema import Name, plain

ABILITIES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
_ABILITY_OF_CHECK = {name: short for short, name in ABILITIES.items()}


class SkillList(NamedTuple):
    """A game's skills, each with its ability, and those that cannot be tried untrained."""

    game: str
    abilities: Mapping[str, str]
    trained_only: frozenset[str] = frozenset()
    #: Whether half the character's level is added to untrained and ability checks.
    half_level: bool = False

    def ability(self, skill: str) -> str:
        """The ability behind a skill or an ability check; empty for a custom skill."""
        return self.abilities.get(family(skill)) or _ABILITY_OF_CHECK.get(skill, "")


def _by_skill(**skills: str) -> dict[str, str]:
    pairs = (
        (s, ability.rstrip("_")) for ability, names in skills.items() for s in names.split(", ")
    )
    return dict(sorted(pairs))


PATHFINDER = SkillList(
    "Pathfinder 1e",
    _by_skill(
        str_="Climb, Swim",
        dex="Acrobatics, Disable Device, Escape Artist, Fly, Ride, Sleight of Hand, Stealth",
        int_="Appraise, Craft, Knowledge, Linguistics, Spellcraft",
        wis="Heal, Perception, Profession, Sense Motive, Survival",
        cha="Bluff, Diplomacy, Disguise, Handle Animal, Intimidate, Perform, Use Magic Device",
    ),
    frozenset(
        {"Disable Device", "Handle Animal", "Knowledge", "Linguistics", "Profession"}
        | {"Sleight of Hand", "Spellcraft", "Use Magic Device"}
    ),
)
FOURTH_EDITION = SkillList(
    "D&D 4e",
    _by_skill(
        str_="Athletics",
        con="Endurance",
        dex="Acrobatics, Stealth, Thievery",
        int_="Arcana, History, Religion",
        wis="Dungeoneering, Heal, Insight, Nature, Perception",
        cha="Bluff, Diplomacy, Intimidate, Streetwise",
    ),
    half_level=True,
)
FIFTH_EDITION = SkillList(
    "D&D 5e",
    _by_skill(
        str_="Athletics",
        dex="Acrobatics, Sleight of Hand, Stealth",
        int_="Arcana, History, Investigation, Nature, Religion",
        wis="Animal Handling, Insight, Medicine, Perception, Survival",
        cha="Deception, Intimidation, Performance, Persuasion",
    ),
)
SKILL_LISTS = (PATHFINDER, FOURTH_EDITION, FIFTH_EDITION)
_KNOWLEDGE_FIELDS = (
    "arcana dungeoneering engineering geography history local nature nobility planes religion"
)
KNOWLEDGE = tuple(f"Knowledge ({field})" for field in _KNOWLEDGE_FIELDS.split())
#: Skills that are always taken with a speciality, as in `Craft (carpentry)`.
FAMILIES = ("Craft", "Knowledge", "Perform", "Profession")

_SPELLINGS = {plain(name): name for skills in SKILL_LISTS for name in skills.abilities}
_SPELLINGS |= {plain(name): name for name in ABILITIES.values()}
_SHORT = {"know": "Knowledge", "kn": "Knowledge", "prof": "Profession", "umd": "Use Magic Device"}
_FIELDS = {plain(name[11:-1]): name[11:-1] for name in KNOWLEDGE}


@lru_cache(maxsize=4096)
def family(skill: str) -> str:
    """`Knowledge` for `Knowledge (arcana)`; any other skill is its own family."""
    return skill.partition(" (")[0]


def is_known(skill: str) -> bool:
    """Whether a canonical name is on some game's list."""
    return plain(family(skill)) in _SPELLINGS


def _spelt(word: str, spellings: Mapping[str, str]) -> str | None:
    if word in spellings or len(word) < 6:
        return spellings.get(word)
    # Only a slip of the finger is mended, so that a custom skill keeps its name.
    near = [known for known in spellings if known[0] == word[0] and abs(len(known) - len(word)) < 2]
    return next((spellings[match] for match in get_close_matches(word, near, 1, 0.85)), None)


@lru_cache(maxsize=4096)
def canonical(name: str) -> str:
    """The rulebook's spelling: `know. (Arcana)` and `Knowledge: arcana` are one skill."""
    words = plain(re.sub(r"[():.\[\]\u2013\u2014]", " ", name))
    if known := _SPELLINGS.get(words) or _SHORT.get(words):
        return known
    head, _, rest = words.partition(" ")
    group = _SHORT.get(head) or _spelt(head, _SPELLINGS)
    if rest and group in FAMILIES:
        field = _spelt(rest, _FIELDS) if group == "Knowledge" else None
        return f"{group} ({field or rest})"
    return _spelt(words, _SPELLINGS) or " ".join(name.split()).capitalize()


@lru_cache(maxsize=16_384)
def covers(listed: str, skill: str) -> bool:
    """Whether an entry such as `Perform (any)` or `Profession (cook or midwife)` takes `skill`."""
    if listed == skill:
        return True
    group = family(listed)
    if group != family(skill) or group not in FAMILIES:
        return False
    fields = re.split(r",? or |, ", listed[len(group) + 2 : -1])
    return fields in ([""], ["any"], ["all"]) or skill[len(group) + 2 : -1] in fields


SkillName = Annotated[Name, AfterValidator(canonical)]
