"""The design lab as a page of the dashboard. Nothing of it is loaded until it is opened."""

import json
from typing import TYPE_CHECKING

import ipywidgets

from sc_widgets.widgets.lab import EVENING
from sc_widgets.widgets.panel import Panel, Tap, show, styled

if TYPE_CHECKING:
    from sc_widgets.widgets.dashboard import Dashboard
    from sc_widgets.widgets.lab.design_lab import DesignLab


class _Card(Panel):
    template = "lab/card.html"

    def __init__(self, page: "LabPage") -> None:
        super().__init__()
        self._page = page
        self.draw()

    def do_open(self, tap: Tap) -> None:
        self._page.turn_to(tap.arg)


class LabPage(ipywidgets.Box):  # type: ignore[misc]
    """It sits among the home page's columns, and hides them while it is open."""

    def __init__(self, dashboard: "Dashboard") -> None:
        super().__init__()
        show(styled(self, "sc-stack sc-lab-page"), False)
        self._dashboard = dashboard
        self.card = _Card(self)
        self.lab: DesignLab | None = None

    def turn_to(self, tab: str) -> None:
        from sc_widgets.widgets.lab.design_lab import DesignLab

        dashboard = self._dashboard
        party = dashboard.party.accept()
        if self.lab is None:
            self.lab = DesignLab(
                party=party,
                store=dashboard.store,
                on_play=lambda game: dashboard.resume(game.id),
            )
            self.lab.on_turn = self._turned
            self.children = (self.lab,)
        elif self.lab.bench.party != party:
            self.lab.bench.party = party
        self.lab.turn_to(tab)
        show(self, True)

    def leave(self) -> None:
        if self._dashboard.page.lab:
            self._dashboard.page.lab = ""
            self._dashboard.picker.draw()
            show(self, False)

    def continue_evening(self, game: str) -> bool:
        """Open the evening's plan, if `game` is one of its scenes and another follows."""
        plan = json.loads(self._dashboard.store.setting(EVENING, "{}"))
        played = plan.get("games", [])
        if follows := played[-1:] == [game] and len(played) < len(plan["scenes"]):
            self._dashboard.go_home()
            self.turn_to(EVENING)
        return bool(follows)

    def _turned(self) -> None:
        assert self.lab
        self._dashboard.page.lab = self.lab.tab
        self._dashboard.top_bar.draw()
