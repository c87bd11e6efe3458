"""The race chart and the sway chart, following a game."""

from typing import TYPE_CHECKING, Any, ClassVar

import ipywidgets

from sc_widgets.charts.race import Bands, race_chart
from sc_widgets.charts.sway import sway_chart
from sc_widgets.charts.theme import Chart
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.game import Game
from sc_widgets.core.rules import Viewer
from sc_widgets.widgets.desk import Desk, desk_for
from sc_widgets.widgets.panel import Panel, show, styled
from sc_widgets.widgets.plot import Plot

if TYPE_CHECKING:
    import plotly.graph_objects as go


class _Heading(Panel):
    template = "heading.html"

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title
        self.draw()

    def context(self) -> dict[str, Any]:
        return {"title": self._title}


class ChartPanel(ipywidgets.Box):  # type: ignore[misc]
    """A titled chart. It is hidden while the game has nothing for it to draw."""

    title: ClassVar[str]

    def __init__(self, game: Game | Desk, viewer: Viewer = "gm") -> None:
        self.plot = Plot()
        super().__init__([_Heading(self.title), self.plot])
        styled(self, "sc-stack sc-card sc-chart")
        self.desk = desk_for(game, viewer)
        self.desk.follow(self.redraw)
        self.redraw()

    def chart(self) -> Chart | None:
        raise NotImplementedError

    @property
    def figure(self) -> "go.Figure":
        """The chart as it is now, to restyle or save."""
        import plotly.graph_objects as go

        if not self.plot.chart:
            raise SkillChallengeError(f"{self.desk.view.title} has no such chart.")
        return go.Figure(self.plot.chart)

    def redraw(self) -> None:
        self.plot.chart = self.chart() or {}
        show(self, bool(self.plot.chart))


class RaceChart(ChartPanel):
    """`RaceChart(game)`: completion by cycle, with the goal, thresholds, obstacles and deadline."""

    title = "The race"
    _bands: tuple[str, Bands] = ("", {})

    def forecast(self, position: str, bands: Bands) -> None:
        """Draw a forecast, for as long as the game stays at `position`."""
        self._bands = position, bands
        self.redraw()

    def chart(self) -> Chart | None:
        position, bands = self._bands
        race = self.desk.view.race
        return race and race_chart(race, bands if position == self.desk.game.position else None)


class SwayChart(ChartPanel):
    """`SwayChart(game)`: each side's sway with each NPC, and its progress toward the next level."""

    title = "Sway"

    def chart(self) -> Chart | None:
        npcs = self.desk.view.npcs
        return sway_chart(npcs) if npcs else None
