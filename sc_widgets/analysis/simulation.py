"""Simulated odds: play many games through the trees."""

from collections import defaultdict
from random import Random

from sc_widgets.analysis.findings import Findings
from sc_widgets.analysis.memo import Memo, Programme
from sc_widgets.analysis.packing import STEP
from sc_widgets.analysis.trees import NEW_CYCLE

#: The bands of the race chart come from this many games.
CHARTED = 500
#: A game is unresolved after this many steps, however few cycles they took.
MAX_STEPS = 100_000
STEPS_PER_UNIT = 2


class Simulation:
    """Games played so far from one position. The same seed gives the same games."""

    def __init__(
        self, memo: Memo, programme: Programme, start: int, cycles: int, seed: int | str
    ) -> None:
        self.findings = Findings(memo)
        self._memo = memo
        self._programme = programme
        self._start = start
        self._cycles = cycles
        self._rng = Random(seed)

    def play(self, games: int) -> None:
        for _ in range(games):
            self._memo.tidy()
            self._play_one()

    def _play_one(self) -> None:
        findings, programme, rng, memo = self.findings, self._programme, self._rng, self._memo
        layout, position = memo.layout, self._start
        step, steps = position & STEP, 0
        course, taken = [], []
        for steps in range(MAX_STEPS if step else 0):  # noqa: B007
            tree = programme[step]
            node = tree.shortcuts.get(position & tree.mask) or memo.reach(tree, position, rng)
            effect = node.value or memo.roll(tree, node, position, rng)
            step = effect.step
            if effect.idle:
                continue
            position = ((position | effect.clears) + effect.offset) & layout.used
            if effect.gains:
                taken.append(effect)
            if effect.leaves >= NEW_CYCLE:
                course.append(position)
                if not step or len(course) > self._cycles:
                    break
        else:
            course.append(position)
        findings.games += 1
        findings.endings[position] += 1
        for effect in taken:
            findings.taken[effect] += 1
        for cycle, position in enumerate(course if findings.games <= CHARTED else ()):
            if cycle == len(findings.course):
                findings.course.append(defaultdict(float))
            findings.course[cycle][position] += 1
        self._memo.budget.spend(1 + steps // STEPS_PER_UNIT)
