"""A party from a spreadsheet, with its characters in rows or in columns."""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from io import StringIO
from itertools import zip_longest
from typing import Any, Literal

from sc_widgets.core.characters import MAX_CHARACTERS, SAVES
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.schema import Json, plain
from sc_widgets.core.skills import ABILITIES, canonical, is_known
from sc_widgets.files import limits
from sc_widgets.files.pasted.paste import clean
from sc_widgets.files.skill_line import read_list, read_skills

Abilities = Literal["scores", "modifiers"]
Rows = list[list[str]]

_SEPARATORS = ",;\t|"
_BLANK = {"", "-", "n/a", "na", "none", "null", "\u2013", "\u2014"}
_WHOLE = re.compile(r"'?([+\-\u2010-\u2015\u2212]?)\s*(\d{1,6})(?:[.,]0+)?(?:\s*(?:ft|feet)\.?)?")
_SCORE_AND_MODIFIER = re.compile(r"(\d{1,3}) ?[(/] ?[+\-\u2010-\u2015\u2212]?\d{1,2}\)?")
#: No modifier is expected above this, and few scores at or below the other.
_TOP_MODIFIER, _LOW_SCORE = 10, 6
_NOT_NAMES = {"total", "totals", "average", "sum", "ability", "key ability", "stat"}
_YES = {"yes", "y", "true", "x", "1", "\u2713"}
_NO = {"no", "n", "false", "0"}

_FIELDS = {
    "name": ("name", "character", "character name", "pc", "pc name", "hero"),
    "level": ("level", "lvl", "lv", "character level"),
    "ancestry": ("ancestry", "race", "species"),
    "speed": ("speed", "spd", "base speed"),
    "initiative": ("initiative", "init"),
    "hit_points": ("hit points", "hitpoints", "hp", "max hp"),
    "ac": ("ac", "armor class", "armour class"),
    "cmd": ("cmd",),
    "attack": ("attack", "attack bonus"),
    "ranged_attack": ("ranged attack", "ranged"),
    "cmb": ("cmb",),
    "surges": ("surges", "healing surges"),
    "action_points": ("action points", "ap"),
    "languages": ("languages", "language"),
    "features": ("features", "feats"),
    "team": ("team",),
    "skill line": ("skills",),
    "": ("player", "player name", "class", "alignment", "notes", "note", "xp", "gold", "age", "id"),
}
_HEADINGS: dict[str, tuple[str, ...]] = {
    **{word: (field,) for field, words in _FIELDS.items() for word in words},
    **{
        word.lower(): ("abilities", short)
        for short, name in ABILITIES.items()
        for word in (short, name)
    },
    **{
        f"{word}{end}": ("saves", save)
        for save in SAVES
        for word in (save, save[:3], save[:4])
        for end in ("", " save")
    },
}


class AbilityQuestion(SkillChallengeError):
    """A table does not show whether its abilities are scores or modifiers."""

    def __init__(self, source: str, heading: str, values: list[int]) -> None:
        listed = ", ".join(map(str, values[:6]))
        self.question = f"{source}: does '{heading}' ({listed}) hold scores or modifiers?"
        super().__init__(
            f"{self.question} Head it '{heading} score' or '{heading} mod', or load it with "
            "abilities='scores' or abilities='modifiers'."
        )


@lru_cache(maxsize=4096)
def _meaning(heading: str) -> tuple[str, ...]:
    """Where a column's values go in a character: `("level",)`, `("skills", "Climb", "ranks")`."""
    heading = heading[:100]
    words = plain(re.sub(r"[.:*]", " ", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)))
    for spelling in (words, plain(heading)):
        if known := _HEADINGS.get(spelling.removesuffix(" score")):
            return known
    if match := re.fullmatch(r"(.+?) \(?(ranks?|class skill|bonus|mod|modifier|total)\)?", words):
        name, part = match[1], match[2]
        if _HEADINGS.get(name, ("",))[0] == "abilities":
            return ("modifiers", _HEADINGS[name][1])
        if part not in ("rank", "ranks", "class skill") and name in _HEADINGS:
            return _HEADINGS[name]
        key = {"rank": "ranks", "ranks": "ranks", "class skill": "class_skill"}.get(part, "bonus")
        return "skills", canonical(name), key
    return ("skills", canonical(words), "bonus") if words else ("",)


def _recognised(cells: list[str]) -> int:
    meanings = (_meaning(cell) for cell in cells if cell)
    return sum(meaning[0] != "skills" or is_known(meaning[1]) for meaning in meanings)


def tidy(rows: Iterable[Iterable[object]], source: str) -> Rows:
    """The rows that hold anything, as text."""
    kept: Rows = []
    cells = 0
    for row in rows:
        texts = ["" if cell is None else str(cell) for cell in row]
        while texts and not texts[-1].strip():
            texts.pop()
        if re.search(r"[^\W_]", "".join(texts)):
            cells += len(texts)
            limits.limit_count(
                max(len(kept), len(texts)), limits.MAX_ACROSS, "rows or columns", source
            )
            limits.limit_count(cells, limits.MAX_CELLS, "cells", source)
            kept.append([clean(text) for text in texts])
    margin = min((next(n for n, cell in enumerate(row) if cell) for row in kept), default=0)
    return [row[margin:] for row in kept]


def split(text: str, source: str) -> Iterator[Rows]:
    """The text as cells, once for each separator that it might use."""
    for separator in [each for each in _SEPARATORS if each in text] or ",":
        reader = csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        try:
            yield tidy(reader, source)
        except csv.Error as error:
            raise SkillChallengeError(f"{source}, line {reader.line_num}: {error}.") from None


def _layouts(rows: Rows) -> Iterator[Rows]:
    """Every way to read the cells as a header and its rows."""
    for start, row in enumerate(rows[:20]):
        named = any(_meaning(cell) == ("name",) for cell in row)
        if named or not row[0] or plain(row[0]) in ("skill", "skills"):
            table = [row if named else ["Name", *row[1:]], *rows[start + 1 :]]
            yield table
            # Turned on its side, a table is as wide as its names, plus one to catch a stray cell.
            columns = zip_longest(*(cells[: len(row) + 1] for cells in table), fillvalue="")
            yield [list(cells) for cells in columns if any(cells)]


def best_table(readings: Iterable[Rows]) -> Rows | None:
    """The layout whose header has the most that a character sheet would."""
    layouts = (table for rows in readings for table in _layouts(rows))
    named = (table for table in layouts if ("name",) in map(_meaning, table[0]))
    return max(named, key=lambda table: _recognised(table[0]), default=None)


def read_table(
    table: Rows | None, source: str, abilities: Abilities | None, notes: list[str]
) -> list[Json]:
    if table is None:
        raise SkillChallengeError(
            f"{source} has no 'Name' heading. Give it a row such as: Name, Level, Climb, Stealth."
        )
    header, *rows = table
    meanings = [_meaning(heading) for heading in header]
    headings: dict[tuple[str, ...], str] = {}
    for heading, meaning in zip(header, meanings, strict=True):
        if meaning[0] and meaning in headings:
            raise SkillChallengeError(
                f"{source}: '{headings[meaning]}' and '{heading}' are the same. Keep one."
            )
        headings[meaning] = heading
    remarks = [row for row in rows if _is_remark(row, meanings)]
    notes += [
        f"{source}: '{' '.join(filter(None, row))[:60]}' is not a character." for row in remarks
    ]
    rows = [row for row in rows if row != header and not _is_remark(row, meanings)]
    limits.limit_count(len(rows), MAX_CHARACTERS, "characters", source)
    columns = [
        [row[place] for row in rows if place < len(row) and row[place].lower() not in _BLANK]
        for place in range(len(header))
    ]
    for place, (meaning, values) in enumerate(zip(meanings, columns, strict=True)):
        custom = meaning[0] == "skills" and meaning[2] == "bonus" and not is_known(meaning[1])
        if values and (not header[place] or (custom and not any(map(_WHOLE.fullmatch, values)))):
            meanings[place] = ("",)
            notes.append(
                f"{source}: '{header[place] or values[0]:.40}' is not a skill, and is left out."
            )
    for place in _modifier_columns(header, meanings, columns, source, abilities):
        meanings[place] = ("modifiers", meanings[place][1])
        notes.append(f"{source}: '{header[place]}' is read as modifiers.")
    characters = [_character(row, header, meanings, source) for row in rows]
    if ("level",) in meanings:
        lacking = (each["name"] for each in characters if "level" not in each)
        notes += [f"{source}: {name} has no level, and counts as level 1." for name in lacking]
    return characters


def _modifier_columns(
    header: list[str],
    meanings: list[tuple[str, ...]],
    columns: Rows,
    source: str,
    answer: Abilities | None,
) -> Iterator[int]:
    """Which of the columns headed with a bare ability hold modifiers."""
    kinds: dict[int, Abilities | None] = {}
    values = {}
    for place, cells in enumerate(columns):
        numbers = [number for cell in cells if (number := _whole(cell)) is not None]
        if meanings[place][0] == "abilities" and numbers:
            values[place] = numbers
            kinds[place] = None
            if "score" in header[place].lower() or max(numbers) > _TOP_MODIFIER:
                kinds[place] = "scores"
            elif min(numbers) <= 0 or any("+" in cell for cell in cells):
                kinds[place] = "modifiers"
    clear = set(filter(None, kinds.values()))
    for place, kind in kinds.items():
        # A doubtful column follows the others, if they agree and its own numbers suit them.
        suits = clear == {"scores" if max(values[place]) > _LOW_SCORE else "modifiers"}
        kind = kind or answer or (min(clear) if suits else None)
        if kind is None:
            raise AbilityQuestion(source, header[place], values[place])
        if kind == "modifiers":
            yield place


def _is_remark(row: list[str], meanings: list[tuple[str, ...]]) -> bool:
    """A footnote, a summary or each skill's ability, among rows of characters."""
    filled = [cell for cell in row if cell]
    if plain(filled[0]) in _NOT_NAMES:
        return True
    return len(filled) == 1 and len(meanings) > 2 and bool(re.search(r"^#|:|\.$|\d{4}", filled[0]))


def _character(
    row: list[str], header: list[str], meanings: list[tuple[str, ...]], source: str
) -> Json:
    name = next((cell for cell, m in zip(row, meanings, strict=False) if m == ("name",)), "")
    if not name:
        raise SkillChallengeError(f"{source}: the row '{', '.join(row)[:60]}' has no name.")
    if any(row[len(header) :]):
        raise SkillChallengeError(f"{source}: {name} has more cells than there are headings.")
    character: Json = {"name": name}
    for cell, heading, meaning in zip(row, header, meanings, strict=False):
        if meaning[0] not in ("", "name") and cell.lower() not in _BLANK:
            holder = character
            for key in meaning[:-1]:
                holder = holder.setdefault(key, {})
            holder[meaning[-1]] = _value(cell, meaning[-1], f"{source}: {name}'s {heading}")
    if typed := character.pop("skill line", None):
        character["skills"] = typed | character.get("skills", {})
    for ability, modifier in character.pop("modifiers", {}).items():
        character.setdefault("abilities", {}).setdefault(ability, 10 + 2 * modifier)
    return character


def _value(cell: str, field: str, place: str) -> Any:
    if field in ("ancestry", "team"):
        return cell
    if field == "skill line":
        try:
            return read_skills(cell)
        except SkillChallengeError as error:
            raise SkillChallengeError(f"{place}: {error}") from None
    if field in ("languages", "features"):
        return read_list(cell)
    if field == "class_skill":
        if cell.lower() not in _YES | _NO:
            raise SkillChallengeError(f"{place} is '{cell[:40]}'. Write yes or no.")
        return cell.lower() in _YES
    both = field in ABILITIES and _SCORE_AND_MODIFIER.fullmatch(cell)
    number = int(both[1]) if both else _whole(cell)
    if number is None:
        raise SkillChallengeError(f"{place} is '{cell[:40]}'. Write a whole number, such as 7.")
    return number


def _whole(cell: str) -> int | None:
    if re.fullmatch(r"-?\d(\.\d{1,15})?[Ee]\+0\d", cell):  # A cell in scientific format.
        cell = str(float(cell))
    match = _WHOLE.fullmatch(cell)
    return int(match[2]) * (1 if match[1] in ("", "+") else -1) if match else None


def template() -> list[list[object]]:
    """A spreadsheet to fill in, with one character as an example."""
    skills = {
        "Climb": 9,
        "Diplomacy": 4,
        "Knowledge (arcana)": None,
        "Perception": 8,
        "Stealth": 12,
    }
    scores = zip(ABILITIES, (14, 18, 12, 10, 13, 8), strict=True)
    example: dict[str, object] = {
        "Name": "Ash",
        "Level": 5,
        "Ancestry": "elf",
        "Speed": 30,
        "HP": 38,
        "AC": 18,
        **{f"{short.capitalize()} score": score for short, score in scores},
        "Fortitude": 2,
        "Reflex": 8,
        "Will": 2,
        "Languages": "Common, Elven",
        "Feats": "Run",
        **skills,
        "Stealth ranks": 5,
        "Stealth class skill": "yes",
    }
    return [list(example), list(example.values())]
