"""What becomes of all the probability in one cycle."""

from collections.abc import Callable
from typing import NamedTuple

from sc_widgets.analysis.trees import Effect

#: The chance of each position.
Spread = dict[int, float]

#: Play is followed until less than this chance is left that it goes on.
NEGLIGIBLE = 1e-13


class Passage(NamedTuple):
    #: The chance that a next cycle begins, and a function that lists where. Few callers need that.
    left: float
    going: Callable[[], Spread]
    #: Where the game ended first.
    ended: Spread
    #: How often each effect with gains is expected to happen.
    taken: dict[Effect, float]
