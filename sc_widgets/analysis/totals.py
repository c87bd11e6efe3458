"""Running totals: numbers that the rules only add to and compare, such as progress.

Positions that differ in nothing else take each step together, as one histogram.
"""

from collections.abc import Iterable
from math import prod
from typing import TYPE_CHECKING, TypeAlias

from sc_widgets.analysis.budget import OverBudgetError
from sc_widgets.analysis.memo import Memo
from sc_widgets.analysis.passage import Spread
from sc_widgets.analysis.trees import Tree

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

#: An axis for each total, counting up from its value in the heap's position. They sum to 1.
Shares: TypeAlias = "NDArray[np.float64]"
#: The position with the lowest totals, the chance of the whole heap, and its shares unless it
#: is a single position.
Heap: TypeAlias = "tuple[int, float, Shares | None]"

#: The work of handling a heap: so much, and 1 more for so many shares.
HEAP_COST, SHARES_PER_UNIT = 3, 300
#: The work of listing a position, which the race chart's bands must look at in turn.
LISTING_COST = 2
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

    def merged(self, pile: list[Heap]) -> Heap:
        """One heap, from some that differ only in their totals."""
        if len(pile) == 1:
            return pile[0]
        position, _, first = pile[0]
        total = sum([heap[1] for heap in pile])
        if not self.mask or all(heap[0] == position and heap[2] is first for heap in pile):
            return position, total, first
        import numpy as np

        point = np.ones((1,) * len(self._fields))
        blocks = [point if shares is None else shares for _, _, shares in pile]
        position &= ~self.mask
        shape, places = [], []
        for axis, field in enumerate(self._fields):
            lows = [field.decode(heap[0]) for heap in pile]
            low = min(lows)
            spans = [
                slice(at - low, at - low + block.shape[axis])
                for at, block in zip(lows, blocks, strict=True)
            ]
            position += field.encode(low)
            shape.append(max([span.stop for span in spans]))
            places.append(spans)
        if prod(shape) > MAX_SHARES:
            raise OverBudgetError
        self._budget.spend(len(pile) * (HEAP_COST + prod(shape) // SHARES_PER_UNIT))
        merged = np.zeros(shape)
        for heap, block, place in zip(pile, blocks, zip(*places, strict=True), strict=True):
            merged[place] += block * (heap[1] / (total or 1))
        return position, total, merged

    def split(
        self, position: int, weight: float, shares: "Shares | None", tree: Tree
    ) -> list[Heap]:
        """The heap on each side of a bound that `tree` compares it with, if one cuts through it."""
        if shares is None:
            return []
        for comparison in tree.comparisons:
            axis = self._axes.get(comparison.key)
            if axis is None:
                continue
            field = self._fields[axis]
            cut = comparison.bound - field.decode(position)
            if 0 < cut < shares.shape[axis]:
                self._budget.spend(2 * HEAP_COST + shares.size // SHARES_PER_UNIT)
                before = (slice(None),) * axis
                above = position & ~field.mask | field.encode(comparison.bound)
                sides = (position, shares[*before, :cut]), (above, shares[*before, cut:])
                sums = [float(part.sum()) for _, part in sides]
                return [
                    (start, weight * share, part / share)
                    for (start, part), share in zip(sides, sums, strict=True)
                    if share
                ]
        return []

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
            self._budget.spend(LISTING_COST * shares.size)
            positions = [position & ~self.mask]
            for field, size in zip(self._fields, shares.shape, strict=True):
                low = field.decode(position)
                values = [field.encode(value) for value in range(low, low + size)]
                positions = [each + value for each in positions for value in values]
            chances = zip(positions, (weight * shares).ravel().tolist(), strict=True)
            spread |= {each: chance for each, chance in chances if chance}
        return spread
