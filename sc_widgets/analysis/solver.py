"""Exact best play: the chance of winning from every position that the party can reach."""

from collections.abc import Iterator, Sequence
from typing import Any

from sc_widgets.analysis.memo import Memo, Programme
from sc_widgets.analysis.packing import STEP
from sc_widgets.analysis.policies import SIMPLE, TEAMWORK, options, party_decides
from sc_widgets.analysis.tracing import ReadMoreError
from sc_widgets.analysis.trees import Plan, Tree
from sc_widgets.core.actions import Action
from sc_widgets.core.play import OUTCOME, Play

#: The keys of all finished positions.
WON, NOT_WON = -1, -2
#: Values have settled when none moves by more, and a move must gain more to replace another.
SETTLED, BETTER = 1e-14, 1e-11

#: The keys that a move can lead to, with their chances.
Branches = list[tuple[int, float]]


def _candidates(s: Play[Any]) -> tuple[Action, ...]:
    """The moves to weigh. The first is kept on a tie."""
    usual = s.recall(TEAMWORK)
    if not party_decides(s):
        return (usual,)
    others = (option.action for option in options(s))
    return tuple(dict.fromkeys((usual, s.recall(SIMPLE), *others)))


class Solution:
    """Positions are told apart only by the fields that rules read.

    So a clock that only counts drops out, and a game without a deadline is finite, with loops.
    """

    def __init__(self, memo: Memo, starts: Sequence[int]) -> None:
        self._memo = memo
        self._tasks = memo.programme(TEAMWORK)
        self._live = memo.live
        self._moves: dict[int, list[Branches]] = {}
        self._choices: dict[int, tuple[Action, ...]] = {}
        self._order: list[int] = []
        for start in starts:
            self._explore(start)
        self._values = dict.fromkeys(self._moves, 0.0) | {WON: 1.0, NOT_WON: 0.0}
        self._picks = dict.fromkeys(self._moves, 0)
        # Starting from the usual moves, and leaving one only for a gain, keeps the party from
        # dawdling for ever where dawdling costs nothing.
        for improving in (False, True):
            while self._sweep(improving) > SETTLED:
                pass

    def value(self, position: int) -> float:
        return min(1.0, self._values[self._key(position)])

    def programme(self) -> Programme:
        """Best play, for `exact.push`."""
        memo = self._memo
        plans: dict[int, Plan] = {
            key: [(memo.choice(memo.layout.step(key), actions[self._picks[key]]), 1.0)]
            for key, actions in self._choices.items()
        }
        table = Tree(TEAMWORK, ())
        table.mask, table.read, table.plans = self._live, self._live, plans
        return Programme(lambda n: table if memo.layout.step(n).is_choice else self._tasks[n])

    def _key(self, position: int) -> int:
        if position & STEP:
            return position & self._live
        memo = self._memo
        return WON if memo.layout.read(position, OUTCOME) in memo.rules.wins else NOT_WON

    def _explore(self, start: int) -> None:
        """List every position that can follow, each after those that it leads to."""
        stack: list[tuple[int | None, Iterator[int]]] = [(None, iter([start]))]
        while stack:
            for position in stack[-1][1]:
                if position & STEP and (key := position & self._live) not in self._moves:
                    stack.append((key, iter(self._expand(key, position))))
                    break
            else:
                if (done := stack.pop()[0]) is not None:
                    self._order.append(done)

    def _expand(self, key: int, position: int) -> list[int]:
        memo, layout = self._memo, self._memo.layout
        if layout.step(position).is_choice:
            self._choices[key] = memo.ask(position, _candidates)
            following = [layout.with_action(position, action) for action in self._choices[key]]
            self._moves[key] = [[(self._key(each), 1.0)] for each in following]
        else:
            plan = memo.spread(self._tasks[position & STEP], position)
            following = [((position | e.clears) + e.offset) & layout.used for e, _ in plan]
            shares = (share for _, share in plan)
            self._moves[key] = [list(zip(map(self._key, following), shares, strict=True))]
        if memo.live != self._live:
            raise ReadMoreError
        memo.budget.spend(5 + len(following))
        return following

    def _sweep(self, improving: bool) -> float:
        """Work every value out again from those that follow it. Returns the largest change."""
        values, picks = self._values, self._picks
        change = 0.0
        for key in self._order:
            moves = self._moves[key]
            best = sum([values[to] * share for to, share in moves[picks[key]]])
            if improving and len(moves) > 1:
                for number, ((to, _),) in enumerate(moves):
                    if values[to] > best + BETTER:
                        best, picks[key] = values[to], number
            change = max(change, abs(best - values[key]))
            values[key] = best
        self._memo.budget.spend(2 * len(self._order))
        return change


def solve(memo: Memo, starts: Sequence[int]) -> Solution:
    """Raises `OverBudgetError` if the game is too large."""
    while True:
        try:
            return Solution(memo, starts)
        except ReadMoreError:
            continue
