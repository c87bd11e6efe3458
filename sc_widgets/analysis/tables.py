"""The tables in which odds are displayed."""

from collections.abc import Iterator, Mapping
from math import ceil
from typing import TYPE_CHECKING

from sc_widgets.analysis.figures import ANYONE, Band, Figures, quantiles
from sc_widgets.analysis.report import Table, percent
from sc_widgets.core.characters import SWAY_LEVELS

if TYPE_CHECKING:
    from sc_widgets.analysis.result import Odds

#: A table of cycles has at most about this many rows, and leaves out those this unlikely.
MAX_ROWS, RARE = 10, 0.0005


def tables(
    odds: "Odds", figures: Figures, lanes: Mapping[str, tuple[Band, ...]], period: str
) -> Iterator[Table]:
    yield _chances("Outcomes", "Outcome", odds.outcomes)
    if any(row.tier not in ("", row.outcome) for row in figures.tiers):
        tiers = {f"{end}, {tier}" if tier else end: p for end, tier, p in figures.tiers}
        yield _chances("Result tiers", "Tier", tiers)
    if odds.expected_cycles:
        low, _, high = quantiles(figures.length)
        title = f"{period.capitalize()}s: {odds.expected_cycles:.1f} on average"
        title += f", mostly {low} to {high}" if low < high else ""
        yield _chances(title, "Ends in", _grouped(figures.length))
    if lanes:
        yield _course(lanes, period)
    rows = [
        (name, f"{earned:.1f}", percent(share), f"{damage:.1f}")
        for name, earned, share, damage in figures.characters
    ]
    shares = tuple(row.share for row in figures.characters)
    shown = 4 if odds.expected_damage else 3
    columns = ("Character", "Earns", "Share", "Damage")[:shown]
    yield Table("Who does the work", columns, [row[:shown] for row in rows], shares)
    if figures.demerits:
        rows_of_demerits = [(pool, f"{mean:.2f}") for pool, mean in figures.demerits.items()]
        yield Table("Demerits", ("Who", "Expected"), rows_of_demerits)
    if figures.sway:
        highest = [(row.npc, *map(percent, row[2:])) for row in figures.sway if row.who == ANYONE]
        yield Table("The party's highest sway", ("NPC", *SWAY_LEVELS), highest)


def _chances(title: str, column: str, chances: Mapping[str, float]) -> Table:
    rows = [(name, percent(chance)) for name, chance in chances.items()]
    return Table(title, (column, "Chance"), rows, tuple(chances.values()))


def _grouped(length: Mapping[int, float]) -> dict[str, float]:
    """Cycles in runs of equal length. The last run takes in the long tail."""
    likely = [cycle for cycle, chance in length.items() if chance >= RARE] or list(length)
    first, last = min(length), max(likely)
    size = ceil((last - first + 1) / MAX_ROWS)
    groups = {}
    for start in range(first, last + 1, size):
        end = start + size - 1 if start + size <= last else max(length)
        label = str(start) if start == end else f"{start}-{end}"
        groups[label] = sum(chance for cycle, chance in length.items() if start <= cycle <= end)
    return groups


def _course(lanes: Mapping[str, tuple[Band, ...]], period: str) -> Table:
    cells = {
        lane: {c: f"{median} ({low} to {high})" for c, low, median, high in bands}
        for lane, bands in lanes.items()
    }
    cycles = sorted({cycle for own in cells.values() for cycle in own})
    cycles = [cycle for cycle in cycles if cycle] or cycles
    shown = cycles[:: -ceil(len(cycles) / MAX_ROWS)][::-1]
    rows = [(str(cycle), *(own.get(cycle, "") for own in cells.values())) for cycle in shown]
    return Table("Completion: median (80% of games)", (period.capitalize(), *lanes), rows)
