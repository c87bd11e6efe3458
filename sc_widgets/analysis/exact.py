"""Exact odds: push all the probability through the game, merging equal positions."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import inf

from sc_widgets.analysis.figures import standing
from sc_widgets.analysis.findings import Findings
from sc_widgets.analysis.memo import Memo, Programme
from sc_widgets.analysis.packing import STEP
from sc_widgets.analysis.passage import NEGLIGIBLE, Passage, Spread
from sc_widgets.analysis.totals import Heap, Totals, size
from sc_widgets.analysis.tracing import ReadMoreError
from sc_widgets.analysis.trees import BUSY, CHOOSING, NEW_CYCLE, OVER, Effect

#: Arrays are quicker for more heaps than this at once, unless each holds this many positions.
WIDE, DEEP = 200, 30
#: The work of listing a position, which the race chart's bands must look at in turn.
LISTING_COST = 2

#: Heaps that differ only in their running totals, by what they have in common.
Piles = dict[int, list[Heap]]


def push(memo: Memo, programme: Programme, start: int, cycles: int, pace: float = inf) -> Findings:
    """Raises `OverBudgetError` if the game is too large, or a cycle takes over `pace` seconds."""
    while True:
        try:
            return _push(memo, programme, start, cycles, pace)
        except ReadMoreError:
            continue
        finally:
            memo.dropped = 0


def _push(memo: Memo, programme: Programme, start: int, cycles: int, pace: float) -> Findings:
    findings = Findings(memo)
    left, going = 1.0, {start: 1.0}.copy
    walk: _Walk | None = _Walk(memo, programme)
    while start & STEP and len(findings.passages) <= cycles and left > NEGLIGIBLE:
        with memo.budget.at_most(pace):
            passage = walk.cycle(going) if walk else None
            if passage is None:
                from sc_widgets.analysis import arrays

                # Whatever the race chart reads must not be dropped.
                memo.ask(start, standing)
                passage, walk = arrays.cycle(memo, programme, going()), None
        left, going = passage.left, passage.going
        findings.passages.append(passage)
        for position, weight in passage.ended.items():
            findings.endings[position] += weight
        for effect, weight in passage.taken.items():
            findings.taken[effect] += weight
    if left > NEGLIGIBLE:
        findings.endings.update(going())
    return findings


class _RegroupError(Exception):
    """Other fields turn out to be the running totals. The cycle must start again."""


class _Walk:
    """Takes heaps of positions through the game one at a time."""

    def __init__(self, memo: Memo, programme: Programme) -> None:
        self._memo = memo
        self._programme = programme
        self._totals = Totals(memo, 0)
        self._heaps: list[Heap] = []
        #: Compared fields whose values a step has read as well.
        self._read = 0

    def cycle(self, start: Callable[[], Spread]) -> Passage | None:
        """Play out the next cycle, unless its positions grow too many."""
        while True:
            mask = self._memo.compared & ~self._read
            if mask != self._totals.mask or not self._heaps:
                self._totals = Totals(self._memo, mask)
                self._heaps = [(position, weight, None) for position, weight in start().items()]
            with suppress(_RegroupError):
                return self._cycle()

    def _cycle(self) -> Passage | None:
        memo, totals = self._memo, self._totals
        targets: list[Piles] = [defaultdict(list) for _ in range(4)]
        taken: dict[Effect, float] = defaultdict(float)
        layer: Piles = defaultdict(list)
        for heap in self._heaps:
            layer[heap[0] & ~totals.mask].append(heap)
        while layer:
            if memo.compared & ~self._read != totals.mask:
                raise _RegroupError
            if len(layer) > WIDE:
                layer = {key: [totals.merged(pile)] for key, pile in layer.items()}
                if size(pile[0] for pile in layer.values()) < DEEP * len(layer):
                    return None
            self._advance(layer, targets, taken)
            # Positions wait at a choice for the rest to catch up, so that equal ones meet.
            kind = BUSY if targets[BUSY] else CHOOSING
            layer, targets[kind] = targets[kind], defaultdict(list)
            if kind == CHOOSING and sum([h[1] for p in layer.values() for h in p]) < NEGLIGIBLE:
                break
        self._heaps = [totals.merged(pile) for pile in targets[NEW_CYCLE].values()]
        ended = [totals.merged(pile) for pile in targets[OVER].values()]
        memo.budget.spend(LISTING_COST * size(self._heaps + ended))
        left = sum([heap[1] for heap in self._heaps])
        return Passage(left, partial(totals.spread, self._heaps), totals.spread(ended), taken)

    def _advance(self, layer: Piles, targets: list[Piles], taken: dict[Effect, float]) -> None:
        """Take each pile as far as its next roll or choice, and into the target for that."""
        memo, programme, totals = self._memo, self._programme, self._totals
        layout, summed, rest = memo.layout, totals.mask, ~totals.mask
        # Those with most left to do go first, and join any pile that they come to on the way.
        order = sorted(layer, key=lambda key: len(layout.step(key).agenda))
        heaps: list[Heap] = []
        while heaps or order:
            heap = heaps.pop() if heaps else totals.merged(layer.pop(order.pop()))
            position, weight, shares = heap
            work = 1
            while True:
                tree = programme[position & STEP]
                if tree.read & summed:
                    self._read |= tree.read
                    raise _RegroupError
                key, plans = position & tree.mask, tree.plans
                if compared := tree.comparisons:
                    # Totals on the same side of each bound share a plan.
                    bounds, plans = totals.bounded(tree, compared)
                    key &= rest
                    for axis, field, bound in bounds:
                        cut = bound - field.decode(position)
                        if shares is not None and 0 < cut < shares.shape[axis]:
                            heaps += totals.split((position, weight, shares), axis, cut)
                            key = -1
                            break
                        key += key + (cut > 0)
                    if key < 0:
                        break
                if (plan := plans.get(key)) is None:
                    plan = memo.spread(tree, position)
                    if tree.read & summed or tree.comparisons != compared:
                        continue
                    if compared:
                        plans[key] = plan
                work += len(plan)
                effect = plan[0][0]
                if len(plan) == 1 and effect.leaves == BUSY and not effect.clears & summed:
                    position = ((position | effect.clears) + effect.offset) & layout.used
                    if effect.gains:
                        taken[effect] += weight
                    if not (layer and (pile := layer.get(position & rest))):
                        continue
                    pile.append((position, weight, shares))
                    break
                for effect, share in plan:
                    share *= weight
                    after = ((position | effect.clears) + effect.offset) & layout.used
                    kept = shares
                    if shares is not None and effect.clears & summed:
                        kept = totals.without(shares, effect.clears)
                    if effect.gains:
                        taken[effect] += share
                    if effect.leaves == BUSY and len(plan) == 1:
                        heaps.append((after, share, kept))
                    else:
                        targets[effect.leaves][after & rest].append((after, share, kept))
                break
            memo.budget.spend(work * 2 // 3)
