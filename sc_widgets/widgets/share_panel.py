"""The table's links and seats, for the GM."""

from functools import lru_cache
from typing import Any

import segno

from sc_widgets.table.address import Serving
from sc_widgets.table.seats import Seats
from sc_widgets.widgets.panel import Panel, Tap


@lru_cache(maxsize=4)
def _code(link: str) -> str:
    return segno.make(link, error="m").svg_data_uri(light="#fff", omitsize=True)


class SharePanel(Panel):
    template = "share.html"

    def __init__(self, seats: Seats) -> None:
        super().__init__()
        self._seats = seats
        self._address = ""
        self._replacing = False

    def _chosen(self, serving: Serving | None) -> str:
        """Empty while the table is not shared, which leaves a link that works on this computer."""
        addresses = serving.addresses() if serving else [""]
        return self._address if self._address in addresses else addresses[0]

    @property
    def table_link(self) -> str:
        address = self._chosen(Serving.read(self._seats.store))
        return f"{address}/join?key={self._seats.key('table')}"

    @property
    def watch_link(self) -> str:
        return f"{self._chosen(Serving.read(self._seats.store))}/?key={self._seats.key('watch')}"

    @property
    def learn_link(self) -> str:
        return f"{self._chosen(Serving.read(self._seats.store))}/?key={self._seats.key('learn')}"

    def context(self) -> dict[str, Any]:
        seats, serving = self._seats, Serving.read(self._seats.store)
        taken, link = seats.taken, self.table_link
        return {
            "serving": serving,
            "address": self._chosen(serving),
            "link": link,
            "code": serving and _code(link),
            "watch": self.watch_link,
            "learn": self.learn_link,
            "characters": {name: name in taken for name in (*seats.characters, *taken)},
            "approval": seats.approval,
            "replacing": self._replacing,
        }

    def do_address(self, tap: Tap) -> None:
        self._address = tap.arg

    def do_free(self, tap: Tap) -> None:
        self._seats.free(tap.arg)

    def do_approval(self, tap: Tap) -> None:
        self._seats.approval = bool(tap.arg)

    def do_replacing(self, tap: Tap) -> None:
        self._replacing = not self._replacing

    def do_replace(self, tap: Tap) -> None:
        if self._replacing:
            self._seats.replace_links()
        self._replacing = False
