"""A challenge's stat block."""

from typing import Any

from sc_widgets.core.game import Game
from sc_widgets.core.rules import Viewer
from sc_widgets.library import ChallengeSource
from sc_widgets.table import new_game
from sc_widgets.widgets.desk import Desk, GamePanel

_TITLES = {"gm": "Stat block", "players": "What the party knows"}


class StatBlock(GamePanel):
    """`StatBlock("race-to-the-tomb")`, or `StatBlock(game)` to follow edits and discoveries."""

    template = "stat_block.html"

    def __init__(
        self, challenge: ChallengeSource | Game | Desk, viewer: Viewer = "gm", open: bool = True
    ) -> None:
        self._open = open
        self._drawn_for: object = None
        super().__init__(
            challenge if isinstance(challenge, Game | Desk) else new_game(challenge), viewer
        )

    def changed(self) -> None:
        # The GM's block changes only with the challenge itself.
        if self.desk.viewer != "gm" or self._drawn_for is not self.game.rules:
            super().changed()

    def context(self) -> dict[str, Any]:
        self._drawn_for = self.game.rules
        return {
            "title": self.game.rules.challenge.name if self._open else _TITLES[self.desk.viewer],
            "sections": self.game.stat_block(self.desk.viewer),
            "open": self._open,
        }
