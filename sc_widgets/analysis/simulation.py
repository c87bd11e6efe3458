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
        findings, programme, rng = self.findings, self._programme, self._rng
        memo, layout = self._memo, self._memo.layout
        position, steps = self._start, 0
        course, gains = [], []
        while (step := position & STEP) and steps < MAX_STEPS:
            tree = programme[step]
            if (node := tree.shortcuts.get(position & tree.mask)) is None:
                effect = memo.follow(tree, position, rng)
            else:
                effect = node.value or memo.roll(tree, node, position, rng)
            position = ((position | effect.clears) + effect.offset) & layout.used
            steps += 1
            if effect.gains:
                gains += effect.gains
            if effect.leaves == NEW_CYCLE:
                course.append(position)
                if len(course) > self._cycles:
                    break
        else:
            course.append(position)
        findings.games += 1
        findings.endings[position] += 1
        for key, amount in gains:
            findings.gains[key] += amount
        for cycle, position in enumerate(course if findings.games <= CHARTED else ()):
            if cycle == len(findings.course):
                findings.course.append(defaultdict(float))
            findings.course[cycle][position] += 1
        self._memo.budget.spend(steps)
