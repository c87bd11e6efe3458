"""How much a file may hold. Each is far above real use; docs/export.md lists them for users."""

from io import BytesIO
from typing import IO
from zipfile import BadZipFile, ZipFile

from sc_widgets.core.errors import SkillChallengeError

#: All the files of one upload. A notebook's websocket carries no more than 10 MiB.
MAX_BYTES = 8_000_000
#: YAML and CSV, which people type.
MAX_TYPED_BYTES = 500_000
MAX_PASTED = 100_000
MAX_DEPTH = 40
#: In YAML, counted with every alias written out.
MAX_VALUES = 30_000
#: JSON values or XML tags, in a file that another program wrote.
MAX_NODES = 400_000
#: A table's rows or columns, and its cells in all.
MAX_ACROSS = 1000
MAX_CELLS = 20_000
MAX_UNPACKED = 4_000_000
MAX_PARTS = 10_000


def size_in_words(size: int) -> str:
    return f"{size // 10**6:,} MB" if size >= 10**6 else f"{size // 1000} kB"


def limit_size(size: int, most: int, what: str) -> None:
    if size > most:
        raise SkillChallengeError(f"{what} is over {size_in_words(most)}, which is too large.")


def limit_count(number: int, most: int, what: str, source: str) -> None:
    if number > most:
        raise SkillChallengeError(f"{source} has over {most:,} {what}, which is too many.")


def open_zip(content: bytes | IO[bytes], source: str, kind: str) -> ZipFile:
    """A member never unpacks to more than its stated `file_size`, so callers can trust that."""
    try:
        archive = ZipFile(BytesIO(content) if isinstance(content, bytes) else content)
    except (BadZipFile, OSError, ValueError, NotImplementedError):
        raise SkillChallengeError(f"{source} is not {kind}, or it is damaged.") from None
    limit_count(len(archive.infolist()), MAX_PARTS, "parts", source)
    return archive
