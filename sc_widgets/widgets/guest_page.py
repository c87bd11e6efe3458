"""The page behind a seat's link or the watch link."""

from typing import Any

import ipywidgets

from sc_widgets.table.guest import Guest
from sc_widgets.table.store import Store
from sc_widgets.widgets.follower import Follower
from sc_widgets.widgets.page import Page
from sc_widgets.widgets.panel import Panel, Tap, show, styled
from sc_widgets.widgets.player_table import PlayerTable


class _Bar(Panel):
    template = "guest_bar.html"

    def __init__(self, page: "GuestPage") -> None:
        super().__init__()
        self._page = page
        self._leaving = False

    def context(self) -> dict[str, Any]:
        return {"guest": self._page.guest, "leaving": self._leaving}

    def do_leaving(self, tap: Tap) -> None:
        self._leaving = not self._leaving

    def do_leave(self, tap: Tap) -> None:
        self._page.guest.leave()
        self._page.catch_up()


class GuestPage(ipywidgets.Box):  # type: ignore[misc]
    """It follows the GM from game to game, and goes blank once its link is withdrawn."""

    def __init__(self, store: Store, key: str) -> None:
        self.guest = Guest(store, key)
        self.table: PlayerTable | None = None
        self.page, self.bar = Page(), _Bar(self)
        super().__init__([self.page, self.bar])
        styled(self, "sc-stack sc-dashboard" + " sc-watch" * (not self.guest.who))
        self.follower = Follower(store, self.catch_up)
        self._request: object = None
        self.catch_up()

    def catch_up(self) -> None:
        guest = self.guest
        guest.refresh()
        if guest.game and self.table is None:
            self.table = PlayerTable(guest.game, guest.who, guest)
            self.children = (self.page, self.bar, self.table)
        if self.table:
            show(self.table, guest.game is not None)
            if guest.game:
                self.table.desk.game = guest.game
            if (request := guest.request) != self._request:
                self._request = request
                self.table.turn.draw()
        name = guest.game.rules.challenge.name if guest.game else "Skill challenges"
        self.page.title = " · ".join(filter(None, (guest.who, name)))
        self.bar.draw()
