"""Dice that give every outcome with its weight, by running a rule once along each path."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from math import factorial
from typing import Any, TypeVar, TypeVarTuple, cast

from sc_widgets.core.checks import Check
from sc_widgets.core.dice import Answer, Ask, Dice, passes
from sc_widgets.core.errors import SkillChallengeError

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)
Args = TypeVarTuple("Args")
Weighted = tuple[tuple[T, float], ...]

MAX_RANKED = 8


class ExactDice(Dice):
    """Follows `path`, then takes the first branch of each further fork and notes its width."""

    narrating = False

    def __init__(self, path: Sequence[int] = ()) -> None:
        super().__init__()
        self.path = list(path)
        self.widths: list[int] = []
        self.weight = 1.0

    def fork(self, outcomes: Weighted[T]) -> T:
        depth = len(self.widths)
        if depth == len(self.path):
            self.path.append(0)
        self.widths.append(len(outcomes))
        value, weight = outcomes[self.path[depth]]
        self.weight *= weight
        return value

    def answer(self, ask: Ask) -> Answer:
        if ask.pool is None:
            return Answer("", "ruling", ask.default)
        return Answer("", "face", self.fork(sums(ask.pool.number, ask.pool.sides)))

    def resolve(self, rule: Callable[[Dice, *Args], H], *args: *Args) -> H:
        return cast(H, self.fork(distribution(rule, *args)))

    def aside(self, rule: Callable[[Dice, *Args], int], *args: *Args) -> int:
        return cast(int, sum(value * weight for value, weight in distribution(rule, *args)))

    def rank(self, entrants: tuple[Check, ...]) -> tuple[str, ...]:
        return self.fork(rankings(tuple((c.who, c.bonus + c.extra) for c in entrants)))


def branches(run: Callable[[Dice], T]) -> Iterator[tuple[T, float]]:
    """Every result of `run` with its chance; equal results are not merged."""
    path: list[int] = []
    while True:
        dice = ExactDice(path)
        yield run(dice), dice.weight
        path = dice.path
        while path and path[-1] + 1 == dice.widths[len(path) - 1]:
            path.pop()
        if not path:
            return
        path[-1] += 1


@lru_cache(maxsize=20_000)
def distribution(rule: Callable[..., Any], *args: Any) -> Weighted[Any]:
    """The distinct results of `rule(dice, *args)`, each with its chance."""
    merged: dict[Any, float] = defaultdict(float)
    for result, weight in branches(lambda dice: rule(dice, *args)):
        merged[result] += weight
    return tuple(merged.items())


def chance(check: Check) -> float:
    """The chance that a check passes."""
    numbers = Check("", "", check.bonus + check.extra, check.dc)
    numbers = numbers._replace(naturals=check.naturals, opposed=check.opposed)
    return sum(weight for passed, weight in distribution(passes, numbers) if passed)


@lru_cache(maxsize=256)
def sums(number: int, sides: int) -> Weighted[int]:
    ways = [1]
    for _ in range(number):
        ways = [sum(ways[max(0, i - sides + 1) : i + 1]) for i in range(len(ways) + sides - 1)]
    return tuple((number + i, count / sides**number) for i, count in enumerate(ways))


@lru_cache(maxsize=64)
def rankings(entrants: tuple[tuple[str, int], ...]) -> Weighted[tuple[str, ...]]:
    """The chance of each order that `Dice.rank` can give to `(name, modifier)` entrants.

    Roll-offs can go on for ever, so they cannot be walked: each order of a tie is equally likely.
    """
    if len(entrants) > MAX_RANKED:
        raise SkillChallengeError(
            f"{len(entrants)} characters have {factorial(len(entrants)):,} initiative orders: "
            f"too many to list. Up to {MAX_RANKED} can be."
        )
    found = []

    def extend(order: tuple[str, ...], last: dict[tuple[int, int, int], float]) -> None:
        # `last` weighs the lowest score so far: its total, its modifier, and how many share it.
        if len(order) == len(entrants):
            found.append((order, sum(last.values())))
        for name, modifier in entrants:
            if name not in order and (scores := _scores_below(last, modifier)):
                extend((*order, name), scores)

    extend((), {(10**6, 0, 1): 1.0})
    return tuple(found)


def _scores_below(
    last: dict[tuple[int, int, int], float], modifier: int
) -> dict[tuple[int, int, int], float]:
    scores = {}
    higher = 0.0
    pending = sorted(last)
    for total in range(modifier + 20, modifier, -1):
        while pending and pending[-1][:2] > (total, modifier):
            higher += last[pending.pop()]
        if higher:
            scores[total, modifier, 1] = higher / 20
        for score in reversed(pending):
            if score[:2] != (total, modifier):
                break
            scores[total, modifier, score[2] + 1] = last[score] / 20 / (score[2] + 1)
    return scores
