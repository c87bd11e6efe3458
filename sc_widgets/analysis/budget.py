"""Limits on the work that one attempt at an answer may take."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf

#: Work is counted, not timed, so that a seed gives the same answer on any machine.
#: A unit is about a microsecond.
SECOND = 1_000_000
_BETWEEN_PAUSES = 5_000


class OverBudgetError(Exception):
    """The attempt needs more work than it was allowed."""


@contextmanager
def without_collecting() -> Iterator[None]:
    """Python's search for garbage would go over the growing trees again and again, in vain."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class Budget:
    """Counts work. `pause` is called every few milliseconds, and may raise to abandon it."""

    def __init__(self, pause: Callable[[], None] = lambda: None) -> None:
        self.spent = 0
        self._pause = pause
        self._next_pause = 0
        self._limit = inf

    def spend(self, units: int) -> None:
        self.spent += units
        if self.spent > self._limit:
            raise OverBudgetError
        if self.spent > self._next_pause:
            self._next_pause = self.spent + _BETWEEN_PAUSES
            self._pause()

    @contextmanager
    def at_most(self, seconds: float) -> Iterator[None]:
        before, self._limit = self._limit, min(self._limit, self.spent + seconds * SECOND)
        try:
            yield
        finally:
            self._limit = before
