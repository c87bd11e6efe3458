"""Reading and writing challenges and parties."""

from pathlib import Path, PurePath

from sc_widgets.core.characters import Party
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.rules import Challenge
from sc_widgets.files.party_table import party_from_table
from sc_widgets.files.text import MAX_BYTES, decode, read_yaml
from sc_widgets.files.writing import dump_challenge, file_name, to_csv, to_yaml
from sc_widgets.rules import parse_challenge

__all__ = [
    "MAX_BYTES",
    "dump_challenge",
    "file_name",
    "read_bytes",
    "read_challenge",
    "read_party",
    "to_csv",
    "to_yaml",
]

YAML_SUFFIXES = (".yaml", ".yml", ".json")
TABLE_SUFFIXES = (".csv", ".tsv", ".txt")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SkillChallengeError(f"{path} cannot be read: {error.strerror}.") from None


def read_challenge(content: bytes, filename: str) -> Challenge:
    return parse_challenge(read_yaml(decode(content, filename), filename), filename)


def read_party(content: bytes, filename: str) -> Party:
    """A party from a spreadsheet or YAML. One that gives no name takes the file's."""
    path = PurePath(filename)
    suffix = path.suffix.lower()
    if suffix not in YAML_SUFFIXES + TABLE_SUFFIXES:
        raise SkillChallengeError(f"{filename}: save the party as CSV or YAML, and try again.")
    text = decode(content, filename)
    data = (
        read_yaml(text, filename) if suffix in YAML_SUFFIXES else party_from_table(text, filename)
    )
    party = Party.parse(data, filename)
    return (
        party
        if "name" in party.model_fields_set
        else party.revised(name=path.stem[:100].strip() or None)
    )
