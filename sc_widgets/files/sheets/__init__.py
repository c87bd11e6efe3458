"""Parties from the files that people already keep."""

import re
from collections.abc import Sequence
from pathlib import PurePath
from typing import get_args

from sc_widgets.core.characters import MAX_CHARACTERS, Party
from sc_widgets.core.errors import SkillChallengeError, unknown
from sc_widgets.core.schema import Json
from sc_widgets.files import limits
from sc_widgets.files.reading import Reading
from sc_widgets.files.sheets import foundry, table
from sc_widgets.files.sheets.table import Abilities
from sc_widgets.files.text import decode, parse_yaml, read_json

_PARTY_FILES = (".csv", ".tsv", ".xlsx", ".yaml", ".yml")
SUFFIXES = (*_PARTY_FILES, ".txt", ".md", ".json", ".xml", ".dnd4e")
_ADVICE = {
    ".por": "is a Hero Lab portfolio. In Hero Lab, save its custom output as XML",
    ".pdf": "is a PDF. Copy the stat block from it, and paste that",
    **dict.fromkeys((".xls", ".ods", ".numbers"), "must first be saved as XLSX or CSV"),
}
_YAML = re.compile(r"(?im)^(?:characters:|\s{0,8}- +\{?name:)")


def import_party(
    files: Sequence[tuple[str, bytes]], abilities: Abilities | None = None
) -> Reading[Party]:
    """One party from the names and contents of some files. Pasted text has no suffix.

    `abilities` answers an `AbilityQuestion`. A party that gives no name takes its spreadsheet's.
    """
    if abilities not in (None, *get_args(Abilities)):
        raise unknown("kind of abilities", abilities, get_args(Abilities))
    limits.limit_count(len(files), MAX_CHARACTERS, "files", "The party")
    what = files[0][0] if len(files) == 1 else "All of that together"
    limits.limit_size(sum(len(content) for _, content in files), limits.MAX_BYTES, what)
    notes: list[str] = []
    parties = [_party(content, name, abilities, notes) for name, content in files]
    party = joined(parties)
    path = PurePath(what)
    if path.suffix.lower() in _PARTY_FILES and "name" not in party.model_fields_set:
        party = party.model_copy(update={"name": path.stem[:100].strip() or party.name})
    return Reading(party, tuple(notes))


def parse_party(data: object, source: str = "") -> Party:
    # Under its key, a bare list has its characters named in any error.
    return Party.parse({"characters": data} if isinstance(data, list | tuple) else data, source)


def joined(parties: Sequence[Party], updating: bool = False) -> Party:
    """All their characters, under the first one's name.

    When `updating`, a later sheet takes the place of an earlier one with the same name.
    """
    if len(parties) == 1:
        return parties[0]
    sway: Json = {}
    for party in parties:
        sway |= {npc: sway.get(npc, {}) | levels for npc, levels in party.sway.items()}
    characters = [character for party in parties for character in party.characters]
    if updating:
        characters = list({each.name.lower(): each for each in characters}.values())
    return Party.parse(
        {"name": parties[0].name if parties else None, "characters": characters, "sway": sway}
    )


def _party(content: bytes, source: str, abilities: Abilities | None, notes: list[str]) -> Party:
    suffix = PurePath(source).suffix.lower()
    if suffix and suffix not in SUFFIXES:
        advice = _ADVICE.get(suffix, f"is not of a kind that can be read: {', '.join(SUFFIXES)}")
        raise SkillChallengeError(f"{source} {advice}.")
    if suffix == ".xlsx":
        from sc_widgets.files.sheets.workbook import read_workbook

        rows = read_workbook(content, source, notes)
        return parse_party(table.read_table(rows, source, abilities, notes), source)
    exported = suffix in (".xml", ".dnd4e", ".json")
    text = decode(content, source, limits.MAX_BYTES if exported else limits.MAX_TYPED_BYTES)
    if suffix in (".yaml", ".yml") or (suffix in ("", ".txt") and _YAML.search(text)):
        return parse_yaml(text, source, parse_party)
    return parse_party(_characters(text, suffix, source, abilities, notes), source)


def _characters(
    text: str, suffix: str, source: str, abilities: Abilities | None, notes: list[str]
) -> object:
    from sc_widgets.files.pasted.creatures import has_creatures, read_creatures
    from sc_widgets.files.pasted.paste import Paste
    from sc_widgets.files.sheets.builders import read_xml

    untyped = suffix in ("", ".txt", ".md")
    first = text.lstrip()[:1] if untyped else ""
    if suffix in (".xml", ".dnd4e") or first == "<":
        return read_xml(text, source, notes)
    if suffix == ".json" or first == "{":
        data = read_json(text, source)
        if foundry.is_export(data):
            return [foundry.read_actor(data, source, notes)]
        limits.limit_size(len(text), limits.MAX_TYPED_BYTES, source)
        return data
    if untyped and has_creatures(text):
        paste = Paste(text, source)
        characters = read_creatures(paste)
        notes += paste.notes
        return characters
    return table.read_table(table.best_table(table.split(text, source)), source, abilities, notes)
