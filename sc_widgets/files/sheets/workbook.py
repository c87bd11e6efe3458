"""The cells of an XLSX workbook."""

import warnings
from io import BytesIO
from itertools import islice

from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.files import limits
from sc_widgets.files.sheets.table import Rows, best_table, tidy

MAX_SHEETS = 50
#: Sheets often carry formatting far below their last figure.
MAX_ROW = 20_000


def _sheets(content: bytes, source: str, formulas: bool) -> dict[str, Rows]:
    from openpyxl import load_workbook

    book = load_workbook(BytesIO(content), read_only=True, data_only=not formulas, keep_links=False)
    limits.limit_count(len(book.worksheets), MAX_SHEETS, "sheets", source)
    found = {}
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()
            rows = sheet.iter_rows(values_only=True)
            found[sheet.title] = tidy(islice(rows, MAX_ROW), source)
            limits.limit_count(MAX_ROW + (next(rows, None) is not None), MAX_ROW, "rows", source)
    return found


def _filled(rows: Rows) -> int:
    return sum(bool(cell) for row in rows for cell in row)


def read_workbook(content: bytes, source: str, notes: list[str]) -> Rows | None:
    """The table on the sheet that looks most like a party."""
    with limits.open_zip(content, source, "an XLSX workbook") as archive:
        parts = [part for part in archive.infolist() if "/media/" not in part.filename]
        size = sum(part.file_size for part in parts)
        limits.limit_size(size, limits.MAX_UNPACKED, f"{source}, unpacked,")
    try:
        with warnings.catch_warnings(action="ignore"):  # They concern styles and drawings.
            sheets = _sheets(content, source, formulas=True)
            has_formulas = any(c[:1] == "=" for rows in sheets.values() for r in rows for c in r)
            values = _sheets(content, source, formulas=False) if has_formulas else sheets
    except SkillChallengeError:
        raise
    except Exception:
        # openpyxl has no error of its own for a damaged file, and lets out a dozen kinds.
        raise SkillChallengeError(f"{source} is not an XLSX workbook, or it is damaged.") from None
    tables = {title: table for title, rows in values.items() if (table := best_table([rows]))}
    if not tables:
        return None
    title = max(tables, key=lambda title: len(tables[title][0]))
    if others := [other for other, rows in values.items() if rows and other != title]:
        notes.append(f"{source}: the sheet '{title}' was read, and not {', '.join(others)}.")
    if blank := _filled(sheets[title]) - _filled(values[title]):
        notes.append(
            f"{source}: {blank} of its formulas have no saved value, and are read as empty. "
            "If they should have one, open the workbook and save it again."
        )
    return tables[title]
