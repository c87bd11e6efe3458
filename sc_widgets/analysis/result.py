"""The odds of a challenge, with how they were reached."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from sc_widgets.analysis.assumptions import assumed_figures, default_rulings
from sc_widgets.analysis.figures import (
    Band,
    CharacterRow,
    CycleRow,
    Figures,
    SwayRow,
    TierRow,
)
from sc_widgets.analysis.findings import UNRESOLVED, Findings
from sc_widgets.analysis.memo import Memo
from sc_widgets.analysis.report import Report, percent, plus_or_minus
from sc_widgets.analysis.settings import Settings
from sc_widgets.analysis.tables import tables
from sc_widgets.core.play import Play
from sc_widgets.core.schema import Json
from sc_widgets.core.state import State
from sc_widgets.core.turns import BEGUN, CYCLE

if TYPE_CHECKING:
    import pandas as pd

POLICIES = {
    "simple": "Everyone rolls their best listed skill, knowing every skill and DC. "
    "Nobody aids, and nothing is spent.",
    "teamwork": "The party plays as a sensible table does, on what it has found out.",
    "best": "The party makes the choices likeliest to win, knowing every skill and DC.",
}


def frame(rows: Iterable[Sequence[Any]], columns: Sequence[str]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(list(rows), columns=list(columns))


class Odds:
    """The chances of a challenge. Display it, print it, or take its tables as DataFrames.

    `margin` is half the 95% interval of the outcome where that is widest, and 0 when exact.
    `policy` is "best found" where `best` was asked for and the game is too large to solve.
    """

    def __init__(
        self,
        findings: Findings,
        state: State,
        settings: Settings,
        memo: Memo,
        play: str,
        final: bool,
    ) -> None:
        self._rules = rules = findings.rules
        self._state = state
        self._figures = Figures(findings, state)
        found = findings.outcomes()
        self.outcomes: dict[str, float] = {
            outcome: min(1.0, found.get(outcome, 0.0))
            for outcome in (*rules.endings, UNRESOLVED)
            if outcome in found or outcome not in ("draw", UNRESOLVED)
        }
        #: The chance of any outcome that counts as a win.
        self.win = findings.win()
        self.method = "simulated" if findings.games else "exact"
        self.margin = findings.margin()
        self.games = findings.games
        self.seed = settings.seed
        self.order = settings.order
        self.policy = "best found" if settings.policy == "best" and play else str(settings.policy)
        #: False for an estimate that a better one will follow.
        self.final = final
        self.assumptions = (
            *self._conditions(settings, play),
            *assumed_figures(memo.assumed),
            *default_rulings(memo.rulings),
        )

    def _conditions(self, settings: Settings, play: str) -> Iterable[str]:
        rules = self._rules
        if self.policy == "best found":
            yield f"Too large to solve. The best play found is {play}; better may exist."
        else:
            yield POLICIES[self.policy]
        if "opposition" in rules.sides.values():
            yield f"The opposition plays {rules.opposition_policy}."
        if self._state[BEGUN]:
            yield f"Play goes on from {rules.period} {self._state[CYCLE]}, as it stands."
        elif self.order == "rolled" and rules.initiative(Play(rules, self._state)):
            yield "Initiative is rolled, and known before anyone chooses."
        else:
            yield "Play starts in the order listed."
        if UNRESOLVED in self.outcomes:
            yield f"A game is unresolved if {settings.cycles:,} more {rules.period}s do not end it."
        if self.final and self.margin > settings.margin:
            yield f"The simulation stopped at its limit of {settings.seconds:g} seconds."

    def to_frame(self) -> "pd.DataFrame":
        """The `chance` of each outcome."""
        return frame(self.outcomes.items(), ("outcome", "chance")).set_index("outcome")

    @property
    def tiers(self) -> "pd.DataFrame":
        """The `chance` of each `outcome` and result `tier`."""
        return frame(self._figures.tiers, TierRow._fields)

    @property
    def cycles(self) -> "pd.DataFrame":
        """The `chance` of ending in each `cycle` with each `outcome`."""
        return frame(self._figures.cycles, CycleRow._fields)

    @property
    def bands(self) -> dict[str, tuple[Band, ...]]:
        """By the key of each lane of the race chart, from the current cycle on."""
        return self._figures.bands

    @property
    def completion(self) -> "pd.DataFrame":
        """Each `lane` after each `cycle`: `low`, `median`, `high`. 80% of games lie within."""
        rows = ((lane, *band) for lane, bands in self._lanes().items() for band in bands)
        return frame(rows, ("lane", *Band._fields))

    @property
    def characters(self) -> "pd.DataFrame":
        """By name: completion expected to be `earned`, its `share`, and expected `damage`."""
        return frame(self._figures.characters, CharacterRow._fields).set_index("name")

    @property
    def sway(self) -> "pd.DataFrame":
        """By `npc` and `who`: the chance of each level. `anyone` is the party's highest."""
        return frame(self._figures.sway, SwayRow._fields).set_index(["npc", "who"])

    @property
    def lengths(self) -> dict[int, float]:
        """The chance of ending in each cycle."""
        return self._figures.length

    @property
    def shares(self) -> dict[str, float]:
        """Each character's share of the completion that the party is expected to earn."""
        return {row.name: row.share for row in self._figures.characters}

    @property
    def expected_cycles(self) -> float | None:
        """The mean length of the games that end, or None if none does."""
        length = self._figures.length
        return sum(c * p for c, p in length.items()) / sum(length.values()) if length else None

    @property
    def expected_damage(self) -> float:
        """To the whole party."""
        return sum(row.damage for row in self._figures.characters)

    @property
    def expected_demerits(self) -> dict[str, float]:
        """For the party, or each character who counts alone. Empty if there are no demerits."""
        return self._figures.demerits

    def _lanes(self) -> dict[str, tuple[Band, ...]]:
        race = self._rules.view(self._state).race
        lanes = race.lanes if race else ()
        return {lane.label: self.bands[lane.key] for lane in lanes if lane.key in self.bands}

    def to_data(self) -> Json:
        """Everything, ready for `json.dumps`."""
        figures = self._figures
        plain = (
            *("outcomes", "win", "method", "margin", "games", "seed", "policy", "order"),
            *("expected_cycles", "expected_damage", "expected_demerits"),
        )
        return {
            "challenge": self._rules.challenge.name,
            "party": self._rules.party.name,
            **{name: getattr(self, name) for name in plain},
            "assumptions": list(self.assumptions),
            **{
                name: [row._asdict() for row in getattr(figures, name)]
                for name in ("tiers", "cycles", "characters", "sway")
            },
            "completion": [
                {"lane": lane, **band._asdict()}
                for lane, bands in self._lanes().items()
                for band in bands
            ],
        }

    def _report(self) -> Report:
        how = f"Simulated: {self.games:,} games, seed {self.seed}" if self.games else "Exact"
        return Report(
            f"{self._rules.challenge.name} · {self._rules.party.name}",
            f"{percent(self.win)}{plus_or_minus(self.margin)} to win",
            f"{how}{'' if self.final else ', so far'}. Policy: {self.policy}.",
            list(tables(self, self._figures, self._lanes(), self._rules.period)),
            self.assumptions,
        )

    def _repr_html_(self) -> str:
        return self._report().html()

    def __str__(self) -> str:
        return self._report().text()

    def __repr__(self) -> str:
        outcomes = ", ".join(f"{name} {percent(p)}" for name, p in self.outcomes.items())
        return f"<Odds: {outcomes}; {self.method}{plus_or_minus(self.margin)}; {self.policy}>"
