"""The live chance of winning, its course over the game, and advice."""

from collections.abc import Callable
from math import ceil
from typing import Any

from sc_widgets.analysis.live import Forecast, Forecaster
from sc_widgets.charts.race import Bands
from sc_widgets.core.game import Game
from sc_widgets.core.rules import Viewer
from sc_widgets.core.turns import BEGUN
from sc_widgets.table.store import Store
from sc_widgets.widgets.desk import Desk, GamePanel
from sc_widgets.widgets.panel import Tap, on_this_thread

_MOST_POINTS = 100
#: A running estimate with a wider margin rests on a handful of games, and would only mislead.
_ROUGHEST = 0.2


class OddsPanel(GamePanel):
    """`OddsPanel(game)`. Another process does the work, from when the panel is first on a page.

    Players get nothing from it: odds would give away the DCs. Nor does it show for a party that
    is only names, whose odds would be those of rolling at +0.
    """

    template = "odds.html"

    def __init__(self, game: Game | Desk, viewer: Viewer = "gm") -> None:
        #: Where the course of each game is kept, if it should outlive the page.
        self.store: Store | None = None
        #: Called with a position and its forecast bands, for a chart to draw.
        self.on_bands: Callable[[str, Bands], None] | None = None
        self._forecaster: Forecaster | None = None
        self._forecast: Forecast | None = None
        self._requested = self._asked = self._weighed = ""
        self._courses: dict[str, dict[int, float]] = {}
        super().__init__(game, viewer)
        self.when_shown(self.start)

    @property
    def forecast(self) -> Forecast | None:
        """The latest forecast for the game as it stands; never one for an earlier position."""
        forecast = self._forecast
        return forecast if forecast and forecast.position == self.game.position else None

    def start(self) -> None:
        if self._forecaster is None and self.desk.viewer == "gm":
            self._forecaster = Forecaster(on_this_thread(self._arrived))
            self._request()

    def close(self) -> None:
        if self._forecaster:
            self._forecaster.close()
        super().close()

    def changed(self) -> None:
        super().changed()
        if self._requested != self.game.position:
            self._request()

    def _request(self) -> None:
        game = self.game
        self._requested = game.position
        if self._forecaster and not game.outcome and game.rules.party.has_skills:
            advice = self._asked == game.position
            self._forecaster.request(game.position, game.rules, game.state, advice)

    def _course(self) -> dict[int, float]:
        """The chance of winning after each entry, by the entry's number."""
        id = self.game.id
        if id not in self._courses:
            self._courses[id] = self.store.forecasts(id) if self.store else {}
        return self._courses[id]

    def _arrived(self, forecast: Forecast) -> None:
        rough = forecast.margin > _ROUGHEST and not forecast.final
        if rough or forecast.position != self.game.position:
            return
        first, self._forecast = self.forecast is None, forecast
        if not forecast.error:
            entry = self.game.history.standing[-1]
            self._course()[entry] = forecast.win
            if self.store and (first or forecast.final):
                self.store.save_forecast(self.game.id, entry, forecast.win)
        if forecast.final and self._asked == forecast.position:
            self._weighed = forecast.position
        self.draw()
        # Redrawing a chart keeps the browser busy, so the estimates in between are skipped.
        if self.on_bands and (first or forecast.final):
            self.on_bands(forecast.position, forecast.bands)

    def context(self) -> dict[str, Any]:
        game = self.game
        if self.desk.viewer != "gm" or not game.rules.party.has_skills:
            return {"shown": False}
        course = self._course()
        chances = [course[entry] for entry in game.history.standing if entry in course]
        if game.outcome and chances:
            chances.append(game.outcome in game.rules.wins)
        chances = chances[::-1][:: ceil(len(chances) / _MOST_POINTS) or 1][::-1]
        # A first figure is drawn as a level line.
        chances *= 2 if len(chances) == 1 else 1
        step = 100 / max(1, len(chances) - 1)
        return {
            "shown": not game.outcome or bool(chances),
            "position": game.position,
            "forecast": self.forecast,
            "course": [f"{n * step:.1f},{40 - 40 * p:.1f}" for n, p in enumerate(chances)],
            "over": bool(game.outcome),
            "begun": game.state[BEGUN],
            "asked": self._asked == game.position,
            "weighed": self._weighed == game.position,
        }

    def do_advice(self, tap: Tap) -> None:
        position = self.game.position
        self._asked = "" if self._asked == position else position
        if self._asked and self._weighed != position:
            self.start()
            self._request()
