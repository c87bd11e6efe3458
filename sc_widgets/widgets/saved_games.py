"""The list of saved games."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from sc_widgets.table.store import Store
from sc_widgets.widgets.panel import Panel, Tap

FIRST_FEW = 3


def _when(timestamp: float) -> str:
    moment = datetime.fromtimestamp(timestamp)
    return f"{moment.day} {moment:%b %H:%M}"


class SavedGames(Panel):
    """Resume or delete a game. `on_resume` is given its id."""

    template = "saved.html"

    def __init__(self, store: Store, on_resume: Callable[[str], None]) -> None:
        super().__init__()
        self._store = store
        self._on_resume = on_resume
        self._all = False
        self._doomed = ""
        self.draw()

    def context(self) -> dict[str, Any]:
        games = sorted(self._store.games(), key=lambda saved: bool(saved.summary["outcome"]))
        shown = games if self._all else games[:FIRST_FEW]
        return {
            "games": shown,
            "hidden": len(games) - len(shown),
            "doomed": self._doomed,
            "when": _when,
        }

    def do_resume(self, tap: Tap) -> None:
        self._on_resume(tap.arg)

    def do_all(self, tap: Tap) -> None:
        self._all = True

    def do_doom(self, tap: Tap) -> None:
        self._doomed = tap.arg

    def do_delete(self, tap: Tap) -> None:
        self._store.delete(tap.arg)
