"""Whatever is particular to one rule set: scoreboards, objectives, score sheets."""

from typing import Any

from sc_widgets.widgets.desk import GamePanel


class Boards(GamePanel):
    """`Boards(game)` shows the rule set's own tables."""

    template = "boards.html"

    def context(self) -> dict[str, Any]:
        return super().context() | {"view": self.desk.view._replace(displays=())}


class Scoreboard(GamePanel):
    """`Scoreboard(game)` shows the picture of a duel or contest."""

    template = "boards.html"

    def context(self) -> dict[str, Any]:
        return super().context() | {"view": self.desk.view._replace(boards=())}
