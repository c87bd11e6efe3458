"""A game as the players see it."""

import ipywidgets

from sc_widgets.core.game import Game
from sc_widgets.table.guest import Guest
from sc_widgets.widgets.boards import Boards, Scoreboard
from sc_widgets.widgets.chart_panels import RaceChart, SwayChart
from sc_widgets.widgets.desk import Desk
from sc_widgets.widgets.log_panel import LogPanel
from sc_widgets.widgets.npc_card import NpcCard
from sc_widgets.widgets.panel import box, styled
from sc_widgets.widgets.player_turn import PlayerTurn
from sc_widgets.widgets.reference import PlayerReference
from sc_widgets.widgets.scene import Scene
from sc_widgets.widgets.stat_block import StatBlock
from sc_widgets.widgets.track import Track


class PlayerTable(ipywidgets.Box):  # type: ignore[misc]
    """`PlayerTable(game)` is the watchers' view, and `PlayerTable(game, "Ash")` one player's.

    It holds only what the party knows, and takes no action unless it has a `guest`'s seat.
    """

    def __init__(self, game: Game, who: str = "", guest: Guest | None = None) -> None:
        self.desk = desk = Desk(game, "players")
        self.turn = PlayerTurn(desk, who, guest)
        self.log_panel = LogPanel(desk)
        self.scene = Scene(desk)
        self.scoreboard = Scoreboard(desk)
        self.track = Track(desk)
        self.npc = NpcCard(desk)
        self.boards = Boards(desk)
        self.stat_block = StatBlock(desk, open=False)
        self.reference = PlayerReference(desk)
        self.sway = SwayChart(desk)
        self.race = RaceChart(desk)
        self._results = box()
        self.seat(who)
        columns = box(box(self.turn, self.log_panel), self._results, classes="sc-columns")
        super().__init__([self.scene, columns, self.stat_block, self.reference])
        styled(self, "sc-stack sc-table")

    def seat(self, who: str) -> None:
        """Lay the page out for a character or, with none, for watchers."""
        self.turn.who, self.npc.chooser = who, not who
        self.turn.draw()
        self.npc.draw()
        # Nobody scrolls a TV, so there the race comes ahead of the NPC's card.
        middle = (self.npc, self.race) if who else (self.race, self.npc)
        self._results.children = (self.scoreboard, self.track, self.sway, *middle, self.boards)
