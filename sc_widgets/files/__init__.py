"""Reading and writing challenges and parties."""

import re
from os import PathLike
from os.path import expanduser
from pathlib import Path, PurePath

from sc_widgets.core.characters import Party
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.rules import Challenge
from sc_widgets.files.limits import MAX_BYTES
from sc_widgets.files.reading import Reading
from sc_widgets.files.sheets import import_party
from sc_widgets.files.text import decode, parse_yaml
from sc_widgets.files.writing import file_name, to_csv, to_yaml
from sc_widgets.rules import parse_challenge

__all__ = [
    "MAX_BYTES",
    "PASTED",
    "file_name",
    "import_challenge",
    "import_party",
    "read_bytes",
    "read_challenge",
    "read_party",
    "to_csv",
    "to_yaml",
    "user_path",
]

#: The name that pasted text goes by.
PASTED = "The pasted text"
_NAMES_RULES = re.compile(r"""(?im)(?:^|[{,])[ \t]{0,8}["']?rules["']? ?:""")


def user_path(path: str | PathLike[str]) -> Path:
    """With `~` as the home folder. Unlike `Path.expanduser`, it lets `~draft.csv` be a name."""
    return Path(expanduser(path))  # noqa: PTH111


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise SkillChallengeError(f"{path!s:.200} cannot be read: {cause}.") from None


def import_challenge(content: bytes, filename: str) -> Reading[Challenge]:
    """A challenge from YAML or JSON, or from a stat block as a book prints it."""
    suffix = PurePath(filename).suffix.lower()
    if suffix in (".pdf", ".docx"):
        raise SkillChallengeError(f"Copy the stat block from {filename}, and paste it.")
    text = decode(content, filename)
    if suffix in (".yaml", ".yml", ".json") or _NAMES_RULES.search(text):
        return Reading(parse_yaml(text, filename, parse_challenge))
    from sc_widgets.files.pasted.challenges import read_block

    return read_block(text, filename)


def read_challenge(content: bytes, filename: str) -> Challenge:
    return import_challenge(content, filename).aloud()


def read_party(content: bytes, filename: str) -> Party:
    return import_party([(filename, content)]).aloud()
