"""Characters from the XML of Hero Lab (Pathfinder) and of the 4th edition Character Builder."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from sc_widgets.core.characters import MAX_CHARACTERS, SAVES
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.schema import Json
from sc_widgets.core.skills import ABILITIES, FOURTH_EDITION, canonical
from sc_widgets.files import limits
from sc_widgets.files.sheets.features import feature_names

FEET_PER_SQUARE = 5
_HERO_LAB_FIGURES = {
    "level": ("classes", "level"),
    "speed": ("movement/speed", "value"),
    "initiative": ("initiative", "total"),
    "hit_points": ("health", "hitpoints"),
    "ac": ("armorclass", "ac"),
    "cmd": ("maneuvers", "cmd"),
    "cmb": ("maneuvers", "cmb"),
    "attack": ("attack", "meleeattack"),
    "ranged_attack": ("attack", "rangedattack"),
}
_BUILDER_FIGURES = {
    "level": "level",
    "initiative": "initiative",
    "hit_points": "hit points",
    "ac": "ac",
    "surges": "healing surges",
    "action_points": "_baseactionpoints",
}


def read_xml(text: str, source: str, notes: list[str]) -> list[Json]:
    limits.limit_count(text.count("<"), limits.MAX_NODES, "tags", source)
    try:
        root = fromstring(text.lstrip())
    except ParseError as error:
        raise SkillChallengeError(f"{source} is not valid XML: {error}.") from None
    except DefusedXmlException:
        raise SkillChallengeError(f"{source} defines XML entities, which are not read.") from None
    if (sheet := root.find("CharacterSheet")) is not None and root.tag == "D20Character":
        return [_builder(sheet, source, notes)]
    if characters := root.findall("public/character"):
        limits.limit_count(len(characters), MAX_CHARACTERS, "characters", source)
        return [_hero_lab(character, source, notes) for character in characters]
    maker = "Fantasy Grounds" if root.tag == "root" else f"a <{root.tag[:40]}>"
    raise SkillChallengeError(
        f"{source} is {maker} file, which cannot be read. Use Hero Lab's XML output, "
        "a .dnd4e file, or a spreadsheet."
    )


def _number(text: str | None) -> int | None:
    """The first number of `+12/+7`, or None for a dash."""
    match = re.match(r"\s*([+-]?\d{1,6})(?!\d)", text or "")
    return int(match[1]) if match else None


def _figure(element: Element, path: str, attribute: str) -> int | None:
    found = element.find(path)
    return None if found is None else _number(found.get(attribute))


def _names(element: Element, path: str) -> list[str]:
    return [name for each in element.iterfind(path) if (name := each.get("name", "").strip())]


def _hero_lab(character: Element, source: str, notes: list[str]) -> Json:
    name = character.get("name", "").strip()
    scores = {
        each.get("name", "").lower(): _figure(each, "attrvalue", "modified")
        for each in character.iterfind("attributes/attribute")
    }
    if "strength" not in scores or character.find("maneuvers") is None:
        raise SkillChallengeError(
            f"{source} is from Hero Lab, but not for Pathfinder 1st edition, the one game of its "
            "that can be read. Use a spreadsheet."
        )
    skills = {}
    for skill in character.iterfind("skills/skill"):
        # A skill that cannot be used is left out, which makes it untrained.
        if skill.get("usable", "").lower() != "no":
            skills[canonical(skill.get("name", "")[:100])] = {
                "bonus": _number(skill.get("value")),
                "ranks": _number(skill.get("ranks")),
                "class_skill": skill.get("classskill", "").lower() == "yes",
            }
    saves = {
        each.get("name", "").lower().removesuffix(" save"): _number(each.get("save"))
        for each in character.iterfind("saves/save")
    }
    specials = _names(character, "*/special")
    if situational := list(_situational(character, specials)):
        notes.append(
            f"{name}: not in the totals, as they apply only at times: {'; '.join(situational)}."
        )
    if companions := _names(character, "minions/character"):
        notes.append(f"{name}: companions are left out: {', '.join(companions)}.")
    sheet: Json = {key: _figure(character, *place) for key, place in _HERO_LAB_FIGURES.items()}
    health = character.find("health")
    dice = "" if health is None else health.get("hitdice", "")
    sheet["level"] = sheet["level"] or sum(map(int, re.findall(r"\b(\d{1,2})d\d", dice))) or None
    return sheet | {
        "name": name,
        "ancestry": next(iter(_names(character, "race")), "").lower(),
        "abilities": {k: v for k, full in ABILITIES.items() if (v := scores.get(full.lower()))},
        "skills": skills,
        "saves": {save: saves[save] for save in SAVES if saves.get(save) is not None},
        "languages": _names(character, "languages/language") or None,
        "features": feature_names([*_names(character, "feats/feat"), *specials]),
    }


def _situational(character: Element, specials: list[str]) -> Iterator[str]:
    for holder in (*character.iterfind("skills/skill"), *character.iterfind("saves/*")):
        for modifiers in holder.iterfind("situationalmodifiers"):
            if text := modifiers.get("text"):
                yield f"{holder.get('name', 'saves')} ({text[:200]})"
    yield from (name[:100] for name in specials if re.search(r"\+\d", name))


def _builder(sheet: Element, source: str, notes: list[str]) -> Json:
    name = sheet.findtext("Details/name", "").strip()
    stats: dict[str, int | None] = {}
    conditional = []
    for stat in sheet.iterfind("StatBlock/Stat"):
        aliases = [*_names(stat, "."), *_names(stat, "alias")]
        stats |= dict.fromkeys(map(str.lower, aliases), _number(stat.get("value")))
        skill = aliases[0].removesuffix(" Misc") if aliases else ""
        for part in stat.iterfind("statadd") if skill in FOURTH_EDITION.abilities else ():
            if when := part.get("conditional"):
                conditional.append(f"{skill} {_number(part.get('value')) or 0:+} {when[:200]}")
    skills = {skill: stats.get(skill.lower()) for skill in FOURTH_EDITION.abilities}
    if None in skills.values():
        raise SkillChallengeError(
            f"{source} lacks its skill totals. Open it in the Character Builder, and save it again."
        )
    if conditional:
        notes.append(
            f"{name}: not in the totals, as they apply only at times: {'; '.join(conditional)}."
        )

    def tally(kind: str) -> list[str]:
        return _names(sheet, f"RulesElementTally/RulesElement[@type='{kind}']")

    speed = stats.get("speed")
    return {key: stats.get(stat) for key, stat in _BUILDER_FIGURES.items()} | {
        "name": name or source.rpartition(".")[0],
        "ancestry": next(iter(tally("Race")), "").lower(),
        "abilities": {k: v for k, full in ABILITIES.items() if (v := stats.get(full.lower()))},
        "skills": skills,
        "speed": speed and speed * FEET_PER_SQUARE,
        "languages": tally("Language") or None,
        "features": feature_names(tally("Feat")),
    }
