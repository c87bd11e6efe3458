"""Exact odds: push all the probability through the game, merging equal positions."""

from collections import defaultdict

from sc_widgets.analysis.figures import standing
from sc_widgets.analysis.findings import Findings
from sc_widgets.analysis.memo import Memo, Programme
from sc_widgets.analysis.packing import STEP
from sc_widgets.analysis.passage import NEGLIGIBLE, Passage, Spread
from sc_widgets.analysis.tracing import ReadMoreError
from sc_widgets.analysis.trees import BUSY, CHOOSING, NEW_CYCLE, OVER, Effect

#: With more positions than this at one moment, arrays are quicker than dictionaries.
WIDE = 300


def push(memo: Memo, programme: Programme, start: int, cycles: int) -> Findings:
    """Raises `OverBudgetError` if the game is too large."""
    while True:
        try:
            return _push(memo, programme, start, cycles)
        except ReadMoreError:
            continue
        finally:
            memo.dropped = 0


def _push(memo: Memo, programme: Programme, start: int, cycles: int) -> Findings:
    findings = Findings(memo)
    going: Spread = {start: 1.0}
    wide = False
    while start & STEP and len(findings.course) <= cycles and sum(going.values()) > NEGLIGIBLE:
        passage = None if wide else _cycle(memo, programme, going)
        if passage is None:
            from sc_widgets.analysis import arrays

            # Whatever the race chart reads must not be dropped.
            memo.ask(start, standing)
            passage, wide = arrays.cycle(memo, programme, going), True
        going = passage.going
        findings.course.append(going | passage.ended)
        for position, weight in passage.ended.items():
            findings.endings[position] += weight
        for effect, weight in passage.taken.items():
            findings.taken[effect] += weight
    if sum(going.values()) > NEGLIGIBLE:
        findings.endings.update(going)
    return findings


def _cycle(memo: Memo, programme: Programme, layer: Spread) -> Passage | None:
    """Play out the cycle, unless its positions grow too many."""
    layout = memo.layout
    targets: list[Spread] = [defaultdict(float) for _ in range(4)]
    taken: dict[Effect, float] = defaultdict(float)
    while layer:
        if len(layer) > WIDE:
            return None
        branches = 0
        for position, weight in layer.items():
            tree = programme[position & STEP]
            plan = tree.plans.get(position & tree.mask) or memo.spread(tree, position)
            used = layout.used
            branches += len(plan)
            for effect, share in plan:
                share *= weight
                following = ((position | effect.clears) + effect.offset) & used
                targets[effect.leaves][following] += share
                if effect.gains:
                    taken[effect] += share
        memo.budget.spend(3 + (len(layer) + branches) // 3)
        # Positions wait at a choice for the rest to catch up, so that equal ones meet.
        kind = BUSY if targets[BUSY] else CHOOSING
        layer, targets[kind] = targets[kind], defaultdict(float)
        if kind == CHOOSING and sum(layer.values()) < NEGLIGIBLE:
            break
    return Passage(targets[NEW_CYCLE], targets[OVER], taken)
