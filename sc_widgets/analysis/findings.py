"""What a pass through a game turns up, before it is put into words and tables."""

from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from math import sqrt
from typing import Any, Self

from sc_widgets.analysis.memo import Memo
from sc_widgets.analysis.passage import Passage
from sc_widgets.analysis.trees import Effect
from sc_widgets.core.play import OUTCOME
from sc_widgets.core.state import Key

UNRESOLVED = "unresolved"
_Z = 1.959964


def margin(share: float, games: int) -> float:
    """Half the width of Wilson's 95% interval, which stays honest near 0 and 1."""
    return _Z * sqrt(share * (1 - share) * games + _Z**2 / 4) / (games + _Z**2)


class Findings:
    """Weights are chances when `games` is 0, and otherwise counts of games."""

    def __init__(self, memo: Memo) -> None:
        self.rules = memo.rules
        self.layout = memo.layout
        self.games = 0
        #: Where play stopped, whether it was over or not.
        self.endings: dict[int, float] = defaultdict(float)
        #: Where each cycle from now left the game, for as long as it lasted.
        self.course: list[dict[int, float]] = []
        #: The same for an exact pass, not yet listed.
        self.passages: list[Passage] = []
        #: How often each effect that adds to a record slot happened.
        self.taken: dict[Effect, float] = defaultdict(float)

    def snapshot(self) -> Self:
        """A copy that further games leave as it is."""
        frozen = copy(self)
        frozen.endings, frozen.taken = dict(self.endings), dict(self.taken)
        frozen.course = [dict(cycle) for cycle in self.course]
        return frozen

    def by_cycle(self) -> Iterator[dict[int, float]]:
        yield from self.course
        yield from (passage.going() | passage.ended for passage in self.passages)

    def gains(self) -> dict[Any, float]:
        """What a game adds to each record slot, on average."""
        gains: dict[Any, float] = defaultdict(float)
        for effect, weight in self.taken.items():
            for key, amount in effect.gains:
                gains[key] += weight * amount / (self.games or 1)
        return gains

    def chances(self, *keys: Any) -> dict[tuple[Any, ...], float]:
        """The chance of each combination of values that these slots end with."""
        layout = self.layout
        mask = sum(layout.fields[key].mask for key in keys if key in layout.fields)
        weights: dict[int, float] = defaultdict(float)
        for position, weight in self.endings.items():
            weights[position & mask] += weight
        return {
            tuple(layout.read(bits, key) for key in keys): weight / (self.games or 1)
            for bits, weight in weights.items()
        }

    def mean(self, key: Key[int]) -> float:
        return float(sum(value * share for (value,), share in self.chances(key).items()))

    def outcomes(self) -> dict[str, float]:
        return {outcome or UNRESOLVED: share for (outcome,), share in self.chances(OUTCOME).items()}

    def win(self) -> float:
        outcomes = self.outcomes()
        return min(1.0, sum(outcomes.get(outcome, 0.0) for outcome in self.rules.wins))

    def margin(self) -> float:
        """The widest margin of any outcome, or of winning."""
        if not self.games:
            return 0.0 if self.endings else 1.0
        return max(margin(share, self.games) for share in (self.win(), *self.outcomes().values()))
