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
        #: By the key that a step leaves: the key of the next choice, roll or ending.
        self._stops: dict[int, int] = {WON: WON, NOT_WON: NOT_WON}
        #: By an open choice's step and the identity of its actions: the step of each action.
        self._steps: dict[tuple[int, int], list[int]] = {}
        self._order: list[int] = []
        self._explore([self._key(start) for start in starts])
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

    def _explore(self, starts: list[int]) -> None:
        """List every choice and roll that can follow, each after those that it leads to."""
        stack: list[tuple[int | None, Iterator[int]]] = [(None, iter(starts))]
        while stack:
            for key in stack[-1][1]:
                if key > 0 and key not in self._moves:
                    moves = self._moves[key] = self._expand(key)
                    stack.append((key, iter({to: None for move in moves for to, _ in move})))
                    break
            else:
                if (done := stack.pop()[0]) is not None:
                    self._order.append(done)

    def _expand(self, key: int) -> list[Branches]:
        memo, step = self._memo, key & STEP
        steps = [step]
        if memo.layout.step(key).is_choice:
            actions = self._choices[key] = memo.ask(key, _candidates)
            if (step, id(actions)) not in self._steps:
                chosen = [memo.layout.with_action(step, action) for action in actions]
                self._steps[step, id(actions)] = chosen
            steps = self._steps[step, id(actions)]
        stops = self._stops
        moves = [
            [
                (stops.get(to) or self._stop(to), share)
                for to, share in self._step(key - step + each)
            ]
            for each in steps
        ]
        self._check_reads()
        return moves

    def _step(self, key: int) -> Branches:
        memo = self._memo
        tree = self._tasks[key & STEP]
        if (plan := tree.plans.get(key & tree.mask)) is None:
            plan = memo.spread(tree, key)
            self._check_reads()
        memo.budget.spend(1 + len(plan) // 2)
        return [(self._key((key | each.clears) + each.offset), share) for each, share in plan]

    def _stop(self, key: int) -> int:
        """Pass over the steps that can go only one way."""
        stop = key
        while stop not in self._stops and not self._memo.layout.step(stop).is_choice:
            (following, _), *others = self._step(stop)
            if others:
                break
            stop = following
        stop = self._stops[key] = self._stops.get(stop, stop)
        return stop

    def _check_reads(self) -> None:
        if self._memo.live != self._live:
            raise ReadMoreError

    def _sweep(self, improving: bool) -> float:
        """Work every value out again from those that follow it. Returns the largest change."""
        values, picks = self._values, self._picks
        change, work = 0.0, 0
        for key in self._order:
            moves = self._moves[key]
            best = sum([values[to] * share for to, share in moves[picks[key]]])
            if improving and len(moves) > 1:
                work += len(moves)
                for number, move in enumerate(moves):
                    value = 0.0
                    for to, share in move:
                        value += values[to] * share
                    if value > best + BETTER:
                        best, picks[key] = value, number
            change = max(change, abs(best - values[key]))
            values[key] = best
        self._memo.budget.spend(2 * len(self._order) + work // 2)
        return change


def solve(memo: Memo, starts: Sequence[int]) -> Solution:
    """Raises `OverBudgetError` if the game is too large."""
    while True:
        memo.dropped = ~memo.live
        try:
            return Solution(memo, starts)
        except ReadMoreError:
            continue
        finally:
            memo.dropped = 0
