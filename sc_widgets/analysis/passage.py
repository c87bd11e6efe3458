"""What becomes of all the probability in one cycle."""

from typing import NamedTuple

from sc_widgets.analysis.trees import Effect

#: The chance of each position.
Spread = dict[int, float]

#: Play is followed until less than this chance is left that it goes on.
NEGLIGIBLE = 1e-13


class Passage(NamedTuple):
    #: Where the next cycle begins, and where the game ended first.
    going: Spread
    ended: Spread
    #: How often each effect with gains is expected to happen.
    taken: dict[Effect, float]
