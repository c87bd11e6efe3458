"""A party from a spreadsheet, with its characters in rows or in columns."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice, zip_longest
from typing import Any
from unicodedata import normalize

from sc_widgets.core.characters import MAX_CHARACTERS, SAVES
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.schema import Json, plain
from sc_widgets.core.skills import ABILITIES, canonical, is_known
from sc_widgets.files.skill_line import read_list

MAX_CELLS_ACROSS = 1000
_SEPARATORS = ",;\t|"
_BLANK = {"", "-", "n/a", "na", "none", "null", "\u2013", "\u2014"}
_WHOLE = re.compile(r"'?([+\-\u2010-\u2015\u2212]?)\s*(\d{1,6})(?:[.,]0+)?(?:\s*(?:ft|feet)\.?)?")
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


def _meaning(heading: str) -> tuple[str, ...]:
    """Where a column's values go in a character: `("level",)`, `("skills", "Climb", "ranks")`."""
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
    return ("skills", canonical(words[:100]), "bonus") if words else ("",)


def _recognised(cells: list[str]) -> int:
    meanings = (_meaning(cell) for cell in cells if cell)
    return sum(meaning[0] != "skills" or is_known(meaning[1]) for meaning in meanings)


def _has_content(row: list[str]) -> bool:
    return any(character.isalnum() for cell in row for character in cell)


def _layouts(text: str, source: str) -> Iterator[list[list[str]]]:
    """Every way to read the text as a header and its rows."""
    for separator in _SEPARATORS:
        reader = csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        try:
            cleaned = (
                [" ".join(normalize("NFKC", cell).split()) for cell in row] for row in reader
            )
            rows = list(islice(filter(_has_content, cleaned), MAX_CELLS_ACROSS + 1))
        except csv.Error as error:
            raise SkillChallengeError(f"{source}, line {reader.line_num}: {error}.") from None
        if len(rows) > MAX_CELLS_ACROSS or any(len(row) > MAX_CELLS_ACROSS for row in rows):
            raise SkillChallengeError(f"{source} has over {MAX_CELLS_ACROSS} rows or columns.")
        for start, row in enumerate(rows[:20]):
            filled = [cell for cell in row if cell]
            named = any(_meaning(cell) == ("name",) for cell in filled)
            if (
                (named and len(filled) > 1)
                or (not row[0] and filled)
                or plain(row[0]) in ("skill", "skills")
            ):
                table = [row if named else ["Name", *row[1:]], *rows[start + 1 :]]
                yield table
                yield [list(cells) for cells in zip_longest(*table, fillvalue="") if any(cells)]


def party_from_table(text: str, source: str) -> Json:
    layouts = (rows for rows in _layouts(text, source) if ("name",) in map(_meaning, rows[0]))
    table = max(layouts, key=lambda rows: _recognised(rows[0]), default=None)
    if table is None:
        raise SkillChallengeError(
            f"{source} has no 'Name' heading. Give it a row such as: Name, Level, Climb, Stealth."
        )
    header, *rows = table
    meanings = [_meaning(heading) for heading in header]
    for place, meaning in enumerate(meanings):
        if meaning[0] and meaning in meanings[:place]:
            first = header[meanings.index(meaning)]
            raise SkillChallengeError(
                f"{source}: '{first}' and '{header[place]}' are the same. Keep one."
            )
    rows = [row for row in rows if row != header and not _is_remark(row, meanings)]
    if len(rows) > MAX_CHARACTERS:
        raise SkillChallengeError(f"{source} has over {MAX_CHARACTERS} characters.")
    for place, meaning in enumerate(meanings):
        values = [
            row[place] for row in rows if place < len(row) and row[place].lower() not in _BLANK
        ]
        if (
            meaning[0] == "skills"
            and not is_known(meaning[1])
            and not any(map(_WHOLE.fullmatch, values))
        ):
            meanings[place] = (
                ("",) if meaning[2] == "bonus" else meaning
            )  # Prose, not a custom skill.
        if (
            meaning[0] == "abilities"
            and values
            and all(re.fullmatch(r"[+-].*|[0-6]", v) for v in values)
        ):
            raise SkillChallengeError(
                f"{source}: '{header[place]}' looks like modifiers. Give scores, or head it "
                f"'{header[place]} mod'."
            )
    return {"characters": [_character(row, header, meanings, source) for row in rows]}


def _is_remark(row: list[str], meanings: list[tuple[str, ...]]) -> bool:
    """A footnote or a summary line, among rows of characters."""
    filled = [cell for cell in row if cell]
    if plain(filled[0]) in ("total", "totals", "average", "sum"):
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
    for ability, modifier in character.pop("modifiers", {}).items():
        character.setdefault("abilities", {}).setdefault(ability, 10 + 2 * modifier)
    return character


def _value(cell: str, field: str, place: str) -> Any:
    if field == "ancestry":
        return cell
    if field in ("languages", "features"):
        return read_list(cell)
    if field == "class_skill":
        if cell.lower() not in _YES | _NO:
            raise SkillChallengeError(f"{place} is '{cell[:40]}'. Write yes or no.")
        return cell.lower() in _YES
    match = _WHOLE.fullmatch(cell)
    if not match:
        raise SkillChallengeError(f"{place} is '{cell[:40]}'. Write a whole number, such as 7.")
    return int(match[2]) * (1 if match[1] in ("", "+") else -1)
