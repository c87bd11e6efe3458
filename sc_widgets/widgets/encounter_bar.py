"""Switch between the challenges of one encounter."""

from typing import Any

from sc_widgets.table.encounter import Encounter
from sc_widgets.widgets.desk import Desk, GamePanel
from sc_widgets.widgets.panel import Tap


class EncounterBar(GamePanel):
    """It shows nothing for a single challenge."""

    template = "encounter.html"

    def __init__(self, desk: Desk, encounter: Encounter | None = None) -> None:
        self.encounter = encounter
        super().__init__(desk)

    def context(self) -> dict[str, Any]:
        encounter = self.encounter if self.desk.viewer == "gm" else None
        return {"encounter": encounter, "current": self.game, "due": encounter and encounter.due}

    def do_game(self, tap: Tap) -> None:
        if self.encounter:
            self.desk.game = self.encounter.games[int(tap.arg)]

    def do_next(self, tap: Tap) -> None:
        if self.encounter:
            self.desk.game = self.encounter.start_next()
