"""The players' one-page reference, to read or to print."""

from typing import Any

from sc_widgets.core.game import Game
from sc_widgets.core.rules import Viewer
from sc_widgets.widgets.desk import Desk, GamePanel
from sc_widgets.widgets.panel import Panel, Tap


def download_reference(panel: Panel, kind: str) -> None:
    from sc_widgets.reports.rulebook import player_reference

    panel.download(f"{kind}-reference.html", player_reference(kind))


class PlayerReference(GamePanel):
    """`PlayerReference(game)`. It depends only on the kind of challenge, so it holds no secret."""

    template = "reference.html"
    harmless = ("shown", "open", "print")

    def __init__(self, game: Game | Desk, viewer: Viewer = "gm") -> None:
        self._open = False
        self._kind = ""
        super().__init__(game, viewer)

    def changed(self) -> None:
        if self._kind != self.game.rules.challenge.rules:
            super().changed()

    def context(self) -> dict[str, Any]:
        self._kind, entry = self.game.rules.challenge.rules, None
        if self._open:
            from sc_widgets.reports.rulebook import reference

            entry = reference(self._kind)
        return {"open": self._open, "entry": entry, "gm": self.desk.viewer == "gm"}

    def do_open(self, tap: Tap) -> None:
        self._open = not self._open

    def do_print(self, tap: Tap) -> None:
        download_reference(self, self._kind)
