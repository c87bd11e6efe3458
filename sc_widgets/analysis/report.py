"""Laying a result out, as HTML for a notebook or as text for a terminal."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from jinja2 import Template


class Table(NamedTuple):
    title: str
    columns: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]
    #: For each row, the share of the width that its bar fills.
    bars: tuple[float, ...] = ()


class Report(NamedTuple):
    title: str
    headline: str
    #: How the figures were reached.
    basis: str
    tables: list[Table]
    notes: tuple[str, ...]

    def html(self) -> str:
        return _template().render(self._asdict())

    def text(self) -> str:
        lines = [self.title, self.headline, self.basis]
        for table in self.tables:
            rows = [table.columns, *table.rows]
            widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
            lines += ["", table.title]
            for first, *rest in rows:
                cells = (first.ljust(widths[0]), *map(str.rjust, rest, widths[1:]))
                lines.append("  " + "  ".join(cells))
        if self.notes:
            lines += ["", "Assumptions", *(f"  - {note}" for note in self.notes)]
        return "\n".join(lines)


def percent(chance: float) -> str:
    """To one decimal place, but never rounded to a certainty that it is not."""
    if 1e-9 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-9 else f"{chance:.1%}"


def plus_or_minus(margin: float) -> str:
    return f" ± {margin * 100:.1f}" if margin else ""


@cache
def _template() -> "Template":
    from jinja2 import Environment, PackageLoader

    loader = PackageLoader("sc_widgets.analysis")
    environment = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return environment.get_template("report.html")
