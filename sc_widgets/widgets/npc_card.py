"""What the GM needs to speak as an NPC."""

from typing import Any

from sc_widgets.core.game import Game
from sc_widgets.core.rules import Viewer
from sc_widgets.widgets.desk import Desk, NpcPanel


class NpcCard(NpcPanel):
    """`NpcCard(game)`. A tapped bias, strength or weakness applies to the desk's next check."""

    template = "npc.html"
    harmless = ("shown", "npc")

    def __init__(self, game: Game | Desk, viewer: Viewer = "gm", chooser: bool = True) -> None:
        self.chooser = chooser
        super().__init__(game, viewer)

    def context(self) -> dict[str, Any]:
        npcs = {npc.name: npc for npc in self.desk.view.npcs}
        shown = {"npc": npcs.get(self.desk.current_npc), "chooser": self.chooser}
        return super().context() | shown | {"tapped": self.desk.tapped}
