"""The user's own copy of the notebooks."""

from hashlib import sha256
from pathlib import Path

from sc_widgets.core.errors import StorageError

#: Lists the digest of every notebook as it was handed over, one to a line.
_RECORD = ".as-shipped"


def _digest(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()


def refresh(source: Path, folder: Path) -> list[str]:
    """Copy over each notebook that is missing, or is exactly as it was once shipped.

    Returns the names of those that the user has changed, and that now have a newer version.
    """
    record, outdated = folder / _RECORD, []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        record.touch()
        given = set(record.read_text("ascii", "replace").split())
        for original in sorted(source.glob("*.ipynb")):
            copy, latest = folder / original.name, _digest(original)
            own = _digest(copy) if copy.exists() else ""
            if own and own != latest and own not in given:
                outdated += [copy.name] * (latest not in given)
                continue
            if latest not in given:
                with record.open("a", encoding="ascii") as lines:
                    lines.write(f"{latest}\n")
            if own != latest:
                # Half a notebook would later pass for the user's own work.
                partial = copy.with_name(f".{copy.name}.part")
                partial.write_bytes(original.read_bytes())
                partial.replace(copy)
    except OSError as error:
        raise StorageError(error.filename or folder, error.strerror or "unreadable") from None
    return outdated
