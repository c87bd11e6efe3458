"""Running totals: numbers that the rules only add to and compare, such as progress.

Positions that differ in nothing else take each step together, as one histogram.
"""

from collections.abc import Iterable
from math import prod
from operator import add
from typing import TYPE_CHECKING, TypeAlias

from sc_widgets.analysis.budget import OverBudgetError
from sc_widgets.analysis.memo import Memo
from sc_widgets.analysis.packing import Field
from sc_widgets.analysis.passage import Spread
from sc_widgets.analysis.trees import Comparison, Plan, Tree

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

#: An axis for each total, counting up from its value in the heap's position. They sum to 1.
Shares: TypeAlias = "NDArray[np.float64]"
#: The position with the lowest totals, the chance of the whole heap, and its shares unless it
#: is a single position.
Heap: TypeAlias = "tuple[int, float, Shares | None]"
#: The totals that a step compares: each one's axis and field, and a bound.
Bounds: TypeAlias = list[tuple[int, Field, int]]

#: The work of handling a heap: so much, and 1 more for so many shares.
HEAP_COST, SHARES_PER_UNIT = 3, 300
MAX_SHARES = 2_000_000


def size(heaps: Iterable[Heap]) -> int:
    return sum([1 if shares is None else shares.size for _, _, shares in heaps])


class Totals:
    """The fields under `mask`, and what can be done with heaps over them."""

    def __init__(self, memo: Memo, mask: int) -> None:
        self.mask = mask
        self._budget = memo.budget
        fields = {key: field for key, field in memo.layout.fields.items() if field.mask & mask}
        self._fields = list(fields.values())
        self._axes = {key: axis for axis, key in enumerate(fields)}
        self._bounded: dict[tuple[Tree, frozenset[Comparison]], tuple[Bounds, dict[int, Plan]]] = {}

    def bounded(
        self, tree: Tree, compared: frozenset[Comparison]
    ) -> tuple[Bounds, dict[int, Plan]]:
        """The bounds that a step compares these totals with, and a place to keep its plans."""
        if (found := self._bounded.get((tree, compared))) is None:
            pairs = sorted((self._axes[c.key], c.bound) for c in compared if c.key in self._axes)
            bounds = [(axis, self._fields[axis], bound) for axis, bound in pairs]
            found = self._bounded[tree, compared] = bounds, {}
        return found

    def merged(self, pile: list[Heap]) -> Heap:
        """One heap, from some that differ only in their totals."""
        if len(pile) == 1:
            return pile[0]
        positions, weights, blocks = zip(*pile, strict=True)
        position, total, first = positions[0], sum(weights), blocks[0]
        if positions.count(position) == len(pile) and all(each is first for each in blocks):
            return position, total, first
        import numpy as np

        point = (1,) * len(self._fields)
        sizes = zip(*[point if block is None else block.shape for block in blocks], strict=True)
        position &= ~self.mask
        shape, places = [], []
        for field, lengths in zip(self._fields, sizes, strict=True):
            lows = list(map(field.decode, positions))
            low = min(lows)
            starts = [at - low for at in lows]
            stops = list(map(add, starts, lengths))
            position += field.encode(low)
            shape.append(max(stops))
            places.append(map(slice, starts, stops))
        if (cells := prod(shape)) > MAX_SHARES:
            raise OverBudgetError
        self._budget.spend(len(pile) * (HEAP_COST + cells // SHARES_PER_UNIT))
        merged = np.zeros(shape)
        for weight, block, place in zip(weights, blocks, zip(*places, strict=True), strict=True):
            share, part = weight / (total or 1), merged[place]
            part += share if block is None else block * share
        return position, total, merged

    def split(self, heap: "tuple[int, float, Shares]", axis: int, cut: int) -> list[Heap]:
        """The heap before a place on one axis, and from there on."""
        position, weight, shares = heap
        self._budget.spend(2 * HEAP_COST + shares.size // SHARES_PER_UNIT)
        before, field = (slice(None),) * axis, self._fields[axis]
        above = position & ~field.mask | field.encode(field.decode(position) + cut)
        parts = (position, shares[*before, :cut]), (above, shares[*before, cut:])
        return [
            (start, weight * share, part / share)
            for start, part in parts
            if (share := float(part.sum()))
        ]

    def without(self, shares: Shares, clears: int) -> Shares:
        """The shares once the totals under `clears` have been overwritten."""
        axes = tuple(axis for axis, field in enumerate(self._fields) if field.mask & clears)
        kept: Shares = shares.sum(axes, keepdims=True)
        return kept

    def spread(self, heaps: Iterable[Heap]) -> Spread:
        """The chance of each position in heaps that share none."""
        spread: Spread = {}
        for position, weight, shares in heaps:
            if shares is None:
                spread[position] = weight
                continue
            positions = [position & ~self.mask]
            for field, size in zip(self._fields, shares.shape, strict=True):
                low = field.decode(position)
                values = [field.encode(value) for value in range(low, low + size)]
                positions = [each + value for each in positions for value in values]
            chances = zip(positions, (weight * shares).ravel().tolist(), strict=True)
            spread |= {each: chance for each, chance in chances if chance}
        return spread
