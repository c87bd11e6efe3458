"""Characters from Pathfinder and 5th edition stat blocks."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import pairwise

from sc_widgets.core.characters import MAX_CHARACTERS, SAVES
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.schema import Json
from sc_widgets.core.skills import ABILITIES, FAMILIES, KNOWLEDGE, canonical, family, is_known
from sc_widgets.files import limits
from sc_widgets.files.pasted.paste import Fields, Paste, Piece, label, shortened
from sc_widgets.files.sheets.features import feature_names
from sc_widgets.files.skill_line import read_list

SIGNED = r"[+-] ?\d{1,3}\b"
ALIGNMENT = r"(?:[LNC][GE]|[LC]?N)\b"
_SIZE = r"(?:Fine|Diminutive|Tiny|Small|Medium|Large|Huge|Gargantuan|Colossal)\b"
_ENOUGH_TO_TELL = 20_000
_ANCESTRIES = "half-elf half-orc halfling human elf dwarf gnome orc hobgoblin goblin kobold"
#: The line that each creature has once: Pathfinder's initiative, or 5th edition's size and type.
_ANCHOR = re.compile(
    rf"\bInit:?\s{SIGNED}(?=\s?(?:[;,(]|Senses))"
    rf"|^{_SIZE}[^.\n]{{3,100}}\n(?:[^.\n]{{1,40}}\n)?(?:Armou?r\sClass|AC):?\s\d",
    re.MULTILINE | re.IGNORECASE,
)
_SKILLS = (
    r"(?:(?:^|(?<=[;.)\d]\s))(?i:Skills):?\s(?=[A-Z]|[a-z ]{1,30}[+-]\d)"
    r"|\bSkills:?\s(?=[A-Z][^.;+]{1,60}[+-]\d))"
)
#: The lines that may stand between a Pathfinder creature's name and its initiative.
_HEADER = re.compile(
    rf"XP\b|CR\b|Source\b|{ALIGNMENT}|(?:Fem|M)ale\b|[a-z(]|.* \d+(?: ?\(.*\))?$|.*\)$"
)
_OTHER_LABELS = (
    "Senses, Gear, Combat Gear, Other Gear, Traits, Tools, Environment, Challenge, Resistances, "
    "Immunities, Vulnerabilities, Damage Resistances, Damage Immunities, Damage Vulnerabilities, "
    "Condition Immunities, Proficiency Bonus, Immune, Resist, Weaknesses, Spell-Like Abilities"
)
_HEADINGS = "Offense|Defense|Tactics|Statistics|Ecology|Special Abilities|Actions|Traits"
_LABELS = {
    "skills": _SKILLS,
    "racial": label("Racial Modifiers", "Racial Modifier", then="[+-]"),
    "feats": label("Feats"),
    "languages": label("Languages", "Language", then=r"\S"),
    "features": label("SQ", "Defensive Abilities", "Special Attacks", then=r"\w"),
    "saves": label("Saving Throws", then="[A-Z]"),
    "other": rf"(?:^|(?<=;\s))(?:{_OTHER_LABELS.replace(', ', '|')}|CR|DR|SR|Speed)\b"
    rf"|^(?i:{_HEADINGS})$|^\w+ Spells (?:Known|Prepared)|^Str:?\s\d",
}
_FIGURES = {
    "initiative": rf"\bInit(?:iative)?:? ({SIGNED})",
    "ac": r"\b(?:AC|Armou?r Class):? (\d{1,3})\b",
    "hit_points": r"\b(?:hp|Hit Points):? (\d{1,4})\b",
    "speed": r"\b(?:Speed|Spd):? (\d{1,3}) ?(?:ft|feet)",
    "cmb": rf"\bCMB:? ({SIGNED})",
    "cmd": r"\bCMD:? (\d{1,3})\b",
    "attack": rf"\bMelee\b[^.;]{{0,80}}?(?<=[a-z:)] )(?<!Melee )({SIGNED})",
    "ranged_attack": rf"\bRanged\b[^.;]{{0,80}}?(?<=[a-z:)] )(?<!Ranged )({SIGNED})",
}
_SKILL = (
    r"(?<![\w.])([a-z][a-z.']{0,30}(?: [a-z][a-z.']{0,30}){0,3}) ?(?:\(([^()]{1,200})\))? ?"
    rf"({SIGNED})(?: ?\(([^()]{{1,300}})\))?"
)


def signed(text: str) -> int:
    return int(text.replace(" ", ""))


def has_creatures(text: str) -> bool:
    """Whether text is a stat block, or at least its Skills line, and not a table."""
    top = Paste(text[:_ENOUGH_TO_TELL] + "\n.", "").text
    if _ANCHOR.search(top):
        return True
    skills = rf"{_SKILLS}[^+;]{{1,250}}?{SIGNED}"
    return text.count("\t") < 2 and bool(re.search(skills, top, re.MULTILINE))


def read_creatures(paste: Paste) -> list[Json]:
    if paste.whole.find(rf"\bStr {SIGNED}, Dex {SIGNED}, Con {SIGNED}, Int {SIGNED}, Wis"):
        raise SkillChallengeError(
            f"{paste.source} is for Pathfinder 2e or Starfinder, which give no ability scores. "
            "Paste its Skills line alone, or use a spreadsheet."
        )
    starts = _starts(paste.text)
    limits.limit_count(len(starts), MAX_CHARACTERS, "stat blocks", paste.source)
    blocks = (paste.whole.part(start, end) for start, end in pairwise([*starts, len(paste.text)]))
    return [_creature(block, number) for number, block in enumerate(blocks, 1)]


def _starts(text: str) -> list[int]:
    """Where each creature's name is."""
    starts: list[int] = []
    floor = 0
    anchors = list(_ANCHOR.finditer(text))
    for anchor in anchors or re.finditer(_SKILLS, text, re.MULTILINE):
        start = text.rfind("\n", 0, anchor.start()) + 1
        above = text[min(floor, start) : start].splitlines(keepends=True)[-8:][::-1]
        if anchor[0].lower().startswith("init"):
            titled = (n for n, line in enumerate(above, 1) if re.search(r"\w CR \d", line))
            named = (n for n, line in enumerate(above, 1) if not _HEADER.match(line))
            back = next(titled, 0) or next(named, len(above))
        else:
            # Among bare Skills lines, one with a bonus is the end of the last creature's.
            back = int(
                bool(above) and (bool(anchors) or not re.search(rf"{SIGNED}|[,)]$", above[0]))
            )
        starts.append(start - sum(map(len, above[:back])))
        floor = anchor.end()
    return sorted(set(starts)) or [0]


def read_skill_bonuses(piece: Piece, who: str) -> dict[str, int]:
    """Take every skill and its bonus from a Skills line."""
    skills: dict[str, int] = {}
    for match in piece.take_all(_SKILL):
        entry, bonus = piece.group(match), signed(match[3])
        if match[4]:
            entry.note(f"{who}: {match[1]} is {bonus:+}. '{match[4]}' is not applied.")
        for skill in _skills_named(entry, who, match[1].removeprefix("and "), match[2]):
            if skills.setdefault(skill, bonus) != bonus:
                entry.note(f"{who} has {skill} twice. The first, {skills[skill]:+}, is used.")
    return skills


def _skills_named(entry: Piece, who: str, name: str, fields: str | None) -> Iterator[str]:
    """`Knowledge (geography, local)` is two skills."""
    group = canonical(name)
    if not is_known(group):
        entry.note(f"{who}: '{name}' is read as a custom skill.")
    if not fields or group not in FAMILIES:
        yield canonical(f"{name} ({fields})"[:100]) if fields else group
        return
    for field in filter(str.strip, re.split(r",| and ", fields)):
        skill = canonical(f"{group} ({field})"[:100])
        if re.search(r"\b(any|choose|one|two)\b", field):
            entry.note(f"{who}: {skill} is a choice. Edit it to name the one that is meant.")
        elif family(skill) == "Knowledge" and skill not in (*KNOWLEDGE, "Knowledge (all)"):
            near = get_close_matches(skill, KNOWLEDGE, 1, 0.93)
            entry.note(f"{who}: {skill} is read as {near[0] if near else 'a custom skill'}.")
            skill = near[0] if near else skill
        yield skill


def _abilities(block: Piece) -> dict[str, int]:
    """Each beside its name, or all six in a row under their names. A dash is no score."""
    beside = r"\W{1,3}(\d{1,3}\b|(?<=[-\u2013\u2014]))[^a-z]{0,30}?(?:mod save )?"
    row = block.find(r"\b" + "".join(short + beside for short in ABILITIES)) or block.find(
        r"\bwis cha " + r"(\d{1,2}) ?\([+-]? ?\d{1,2}\) ?" * 6
    )
    scores = dict(zip(ABILITIES, row.groups(), strict=True)) if row else {}
    return {short: int(score) for short, score in scores.items() if score and int(score)}


def _creature(block: Piece, number: int) -> Json:
    fields = Fields(block, _LABELS)
    top = fields[""].lines.partition("\n")[0]
    name = re.split(r"\bCR \d|\bXP \d|\bInit\b", top)[0].strip(" (-:")[:100]
    name = (name.title() if name.isupper() else name) or f"Creature {number}"
    sheet: Json = {"name": name, "abilities": _abilities(block)}
    sheet |= {key: signed(m[1]) for key, pattern in _FIGURES.items() if (m := block.find(pattern))}
    dice = block.find(r"\b(?:hp|Hit Points):? \d+ (?:each )?\(([^()]{1,100})\)")
    hit_dice = sum(map(int, re.findall(r"\b(\d{1,2})d\d", dice[1]))) if dice else 0
    sheet["level"] = min(hit_dice, 40) or None
    sheet["skills"] = read_skill_bonuses(fields["skills"], name)
    saves = {
        save: block.find(rf"\b(?:{save}|{save[:4]}|{save[:3]}):? ({SIGNED})") for save in SAVES
    }
    saves |= {
        k: m for k, own in SAVES.items() if (m := fields["saves"].find(rf"\b{own}\w* ({SIGNED})"))
    }
    sheet["saves"] = {save: signed(match[1]) for save, match in saves.items() if match}
    header = block.lines[len(top) : len(top) + 200].partition("Init")[0].lower()
    sheet["ancestry"] = next(
        (a for a in _ANCESTRIES.split() if re.search(rf"\b{a}\b", header)), None
    )
    listed = (each.text for each in fields.pieces if each.label in ("feats", "features"))
    features = [
        re.sub(r"(?<=[a-z)])B$", "", item) for text in listed for item in read_list(text[:5000])
    ]
    if re.search(rf"{_SIZE.lower()} (undead|construct)", header):
        features.append("immune to nonlethal")
    sheet["features"] = feature_names(features)
    if "languages" in fields:
        # The list ends with the first line that no comma continues.
        spoken = re.split(r";|(?<!,)\n(?!,)", fields["languages"].lines)[0].replace("\n", " ")
        languages = [each[:100] for each in read_list(spoken[:2000]) if re.search(r"\w", each)]
        sheet["languages"] = [each for each in languages if each.lower() != "none"]
    _note_the_rest(block, fields, sheet)
    return sheet


def _note_the_rest(block: Piece, fields: Fields, sheet: Json) -> None:
    name = sheet["name"]
    for piece in fields.pieces:
        if piece.label == "skills" and piece:
            piece.note(f"{name}: '{shortened(piece.text)}' is not read as a skill.")
    if racial := fields["racial"]:
        racial.note(f"{name}: taken to be in the totals already: {shortened(racial.text, 200)}.")
    for match in block.take_all(r"\b(?:dis)?advantage on [^.]{0,80}?checks[^.]{0,120}"):
        block.group(match).note(f"{name}: '{match[0]}' is not applied.")
    lacking = [key for key in ("level", "abilities", "skills") if not sheet[key]]
    if lacking:
        block.note(f"{name}: no {' or '.join(lacking)} found, so the usual defaults apply.")
