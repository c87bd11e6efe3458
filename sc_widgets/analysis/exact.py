"""Exact odds: push all the probability through the game, merging equal positions."""

from collections import defaultdict
from contextlib import suppress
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
    going: Spread = {start: 1.0}
    walk: _Walk | None = _Walk(memo, programme)
    while start & STEP and len(findings.course) <= cycles and sum(going.values()) > NEGLIGIBLE:
        with memo.budget.at_most(pace):
            passage = walk.cycle(going) if walk else None
            if passage is None:
                from sc_widgets.analysis import arrays

                # Whatever the race chart reads must not be dropped.
                memo.ask(start, standing)
                passage, walk = arrays.cycle(memo, programme, going), None
        going = passage.going
        findings.course.append(going | passage.ended)
        for position, weight in passage.ended.items():
            findings.endings[position] += weight
        for effect, weight in passage.taken.items():
            findings.taken[effect] += weight
    if sum(going.values()) > NEGLIGIBLE:
        findings.endings.update(going)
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

    def cycle(self, start: Spread) -> Passage | None:
        """Play out the next cycle, unless its positions grow too many."""
        while True:
            mask = self._memo.compared & ~self._read
            if mask != self._totals.mask or not self._heaps:
                self._totals = Totals(self._memo, mask)
                self._heaps = [(position, weight, None) for position, weight in start.items()]
            with suppress(_RegroupError):
                return self._cycle()

    def _cycle(self) -> Passage | None:
        memo, totals = self._memo, self._totals
        targets: list[Piles] = [defaultdict(list) for _ in range(4)]
        taken: dict[Effect, float] = defaultdict(float)
        layer = self._heaps.copy()
        while layer:
            if memo.compared & ~self._read != totals.mask:
                raise _RegroupError
            if len(layer) > WIDE and size(layer) < DEEP * len(layer):
                return None
            self._advance(layer, targets, taken)
            # Positions wait at a choice for the rest to catch up, so that equal ones meet.
            kind = BUSY if targets[BUSY] else CHOOSING
            layer = [totals.merged(pile) for pile in targets[kind].values()]
            targets[kind] = defaultdict(list)
            if kind == CHOOSING and sum([heap[1] for heap in layer]) < NEGLIGIBLE:
                break
        self._heaps = [totals.merged(pile) for pile in targets[NEW_CYCLE].values()]
        ended = [totals.merged(pile) for pile in targets[OVER].values()]
        return Passage(totals.spread(self._heaps), totals.spread(ended), taken)

    def _advance(self, layer: list[Heap], targets: list[Piles], taken: dict[Effect, float]) -> None:
        """Take each heap as far as its next roll or choice, and into the target for that."""
        memo, programme, totals = self._memo, self._programme, self._totals
        layout, summed, rest = memo.layout, totals.mask, ~totals.mask
        while layer:
            position, weight, shares = layer.pop()
            work = 1
            while True:
                tree = programme[position & STEP]
                plan = tree.plans.get(position & tree.mask)
                if plan is None and not tree.read & summed:
                    plan = memo.spread(tree, position)
                if plan is None or tree.read & summed:
                    self._read |= tree.read
                    raise _RegroupError
                if tree.comparisons and (parts := totals.split(position, weight, shares, tree)):
                    layer += parts
                    break
                work += len(plan)
                for effect, share in plan:
                    share *= weight
                    after = ((position | effect.clears) + effect.offset) & layout.used
                    kept = shares
                    if shares is not None and effect.clears & summed:
                        kept = totals.without(shares, effect.clears)
                    if effect.gains:
                        taken[effect] += share
                    if effect.leaves != BUSY or len(plan) > 1:
                        targets[effect.leaves][after & rest].append((after, share, kept))
                if effect.leaves != BUSY or len(plan) > 1:
                    break
                position, shares = after, kept
            memo.budget.spend(work * 2 // 3)
