"""Exact odds: push all the probability through the game, merging equal positions."""

from collections import defaultdict

from sc_widgets.analysis.budget import OverBudgetError
from sc_widgets.analysis.findings import Findings
from sc_widgets.analysis.memo import Memo, Programme
from sc_widgets.analysis.packing import STEP
from sc_widgets.analysis.trees import BUSY, CHOOSING, NEW_CYCLE, OVER, Effect

Spread = dict[int, float]

#: Play is followed until less than this chance is left that it goes on.
NEGLIGIBLE = 1e-13
#: With more positions than this at one moment, simulating is quicker.
MAX_WIDTH = 20_000


def advance(
    memo: Memo,
    programme: Programme,
    layer: Spread,
    targets: tuple[Spread, ...],
    taken: dict[Effect, float],
) -> None:
    """Take one step from each position, into the target for where that leaves the game."""
    layout = memo.layout
    branches = 0
    for position, weight in layer.items():
        tree = programme[position & STEP]
        plan = tree.plans.get(position & tree.mask) or memo.spread(tree, position)
        used = layout.used
        branches += len(plan)
        for effect, share in plan:
            share *= weight
            targets[effect.leaves][((position | effect.clears) + effect.offset) & used] += share
            if effect.gains:
                taken[effect] += share
    memo.budget.spend(len(layer) // 2 + branches // 3 + 5)
    if any(len(targets[kind]) > MAX_WIDTH for kind in (BUSY, CHOOSING, NEW_CYCLE)):
        raise OverBudgetError


def push(memo: Memo, programme: Programme, start: int, cycles: int) -> Findings:
    """Raises `OverBudgetError` if the game is too large."""
    findings = Findings(memo)
    taken: dict[Effect, float] = defaultdict(float)
    going: Spread = {start: 1.0}
    while start & STEP and len(findings.course) <= cycles and sum(going.values()) > NEGLIGIBLE:
        going, ended = _cycle(memo, programme, going, taken)
        findings.course.append(going | ended)
        for position, weight in ended.items():
            findings.endings[position] += weight
    if sum(going.values()) > NEGLIGIBLE:
        findings.endings.update(going)
    for effect, weight in taken.items():
        for key, amount in effect.gains:
            findings.gains[key] += weight * amount
    return findings


def _cycle(
    memo: Memo, programme: Programme, layer: Spread, taken: dict[Effect, float]
) -> tuple[Spread, Spread]:
    """The positions in which the next cycle begins, and those in which the game ended first."""
    targets: list[Spread] = [defaultdict(float) for _ in range(4)]
    while layer:
        advance(memo, programme, layer, tuple(targets), taken)
        # Positions wait at a choice for the rest to catch up, so that equal ones meet.
        kind = BUSY if targets[BUSY] else CHOOSING
        layer, targets[kind] = targets[kind], defaultdict(float)
        if kind == CHOOSING and sum(layer.values()) < NEGLIGIBLE / 1000:
            break
    return dict(targets[NEW_CYCLE]), dict(targets[OVER])
