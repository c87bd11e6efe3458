"""The scene: its goal, clock, demerits and failures, and its ending."""

from typing import Any

from sc_widgets.widgets.desk import GamePanel


class Scene(GamePanel):
    """`Scene(game)` shows the title, clock and meters, and the benefit or penalty at the end."""

    template = "scene.html"

    def context(self) -> dict[str, Any]:
        outcome = self.game.outcome
        tone = "success" if outcome in self.game.rules.wins else "failure"
        return super().context() | {"tone": "neutral" if outcome == "draw" else tone}
