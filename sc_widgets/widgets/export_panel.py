"""Download a game's stat block, its recap, or the game itself."""

from collections.abc import Callable
from typing import Any

from sc_widgets import reports
from sc_widgets.core.game import Game
from sc_widgets.core.rules import Viewer
from sc_widgets.files import file_name
from sc_widgets.table import archive
from sc_widgets.widgets.desk import GamePanel
from sc_widgets.widgets.panel import Tap

#: By the end of the file's name: the button's label, and what makes the file.
_REPORTS: dict[str, tuple[str, Callable[[Game, Viewer], str | bytes]]] = {
    "recap.html": ("Recap page", reports.recap_html),
    "recap.md": ("Recap in Markdown", reports.recap_markdown),
    "log.csv": ("Log as CSV", reports.recap_csv),
    "stat-block.html": ("Stat block to print", reports.stat_block_html),
    "stat-block.md": ("Stat block in Markdown", reports.stat_block_markdown),
}


class ExportPanel(GamePanel):
    """`ExportPanel(game)`. With `viewer="players"` it gives only the players' versions."""

    template = "export.html"
    harmless = ("shown", "players")

    def context(self) -> dict[str, Any]:
        labels = {name: label for name, (label, _) in _REPORTS.items()}
        return {"labels": labels, "gm": self.desk.viewer == "gm"}

    def _give(self, report: str, viewer: Viewer) -> None:
        if report in _REPORTS:
            name = file_name(self.game.rules.challenge.name, f"-{viewer}-{report}")
            self.download(name, _REPORTS[report][1](self.game, viewer))

    def do_players(self, tap: Tap) -> None:
        self._give(tap.arg, "players")

    def do_gm(self, tap: Tap) -> None:
        self._give(tap.arg, "gm")

    def do_game(self, tap: Tap) -> None:
        name = file_name(self.game.rules.challenge.name, archive.GAME_SUFFIX)
        self.download(name, archive.game_file(self.game))
