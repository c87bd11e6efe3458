"""Everything needed to play, on one screen."""

from functools import partial
from subprocess import Popen

import ipywidgets

from sc_widgets.core.game import Game
from sc_widgets.library import ChallengeSource, PartySource
from sc_widgets.table import companion, new_game
from sc_widgets.table.address import EVERY_INTERFACE, Serving
from sc_widgets.table.encounter import Encounter
from sc_widgets.table.store import Store
from sc_widgets.widgets.boards import Boards, Scoreboard
from sc_widgets.widgets.chart_panels import RaceChart, SwayChart
from sc_widgets.widgets.desk import Desk
from sc_widgets.widgets.encounter_bar import EncounterBar
from sc_widgets.widgets.export_panel import ExportPanel
from sc_widgets.widgets.host import Host
from sc_widgets.widgets.log_panel import LogPanel
from sc_widgets.widgets.npc_card import NpcCard
from sc_widgets.widgets.odds_panel import OddsPanel
from sc_widgets.widgets.panel import box, styled
from sc_widgets.widgets.quick_start import QuickDetails
from sc_widgets.widgets.reference import PlayerReference
from sc_widgets.widgets.request_panel import RequestPanel
from sc_widgets.widgets.scene import Scene
from sc_widgets.widgets.stat_block import StatBlock
from sc_widgets.widgets.track import Track
from sc_widgets.widgets.turn_panel import TurnPanel


class PlayTable(ipywidgets.Box):  # type: ignore[misc]
    """`PlayTable("race-to-the-tomb", "party.csv")`.

    `challenge` may also be a `Game`, an `Encounter`, or a list of challenges to play as a chain.
    Leave `party` out for a library party. The parts are attributes: `scene`, `turn`, `race`,
    `sway`, `log_panel`.
    """

    def __init__(
        self,
        challenge: ChallengeSource | Game | Encounter | list[ChallengeSource],
        party: PartySource | None = None,
        *,
        seed: int | None = None,
    ) -> None:
        if not isinstance(challenge, Encounter):
            chain = challenge if isinstance(challenge, list) else [challenge]
            challenge = Encounter(chain, party, start=partial(new_game, seed=seed))
        self.desk = desk = Desk(challenge.due or challenge.games[-1])
        # Panels redraw in the order in which they are made, so the slow charts come last.
        self.turn = TurnPanel(desk)
        self.requests = RequestPanel(self.turn)
        self.details = QuickDetails(desk)
        self.scene = Scene(desk)
        self.log_panel = LogPanel(desk)
        self.npc = NpcCard(desk, chooser=False)
        self.track = Track(desk)
        self.scoreboard = Scoreboard(desk)
        self.boards = Boards(desk)
        self.bar = EncounterBar(desk, challenge)
        self.stat_block = StatBlock(desk, open=False)
        self.reference = PlayerReference(desk)
        self.export = ExportPanel(desk)
        self.odds = OddsPanel(desk)
        self.sway = SwayChart(desk)
        self.race = RaceChart(desk)
        self.odds.on_bands = self.race.forecast
        controls = box(self.requests, self.turn, self.details, self.log_panel)
        results = box(
            self.scoreboard, self.track, self.odds, self.sway, self.npc, self.race, self.boards
        )
        columns = box(controls, results, classes="sc-columns")
        super().__init__(
            [self.bar, self.scene, columns, self.stat_block, self.reference, self.export]
        )
        styled(self, "sc-stack sc-table")
        self._host: Host | None = None
        self._server: Popen[str] | None = None

    @property
    def game(self) -> Game:
        """The game on the table."""
        return self.desk.game

    def play(self, encounter: Encounter, game: Game) -> None:
        """Put another game on the same table."""
        self.bar.encounter = encounter
        self.desk.game = game
        self.bar.draw()

    def share(
        self,
        store: Store | None = None,
        *,
        port: int | None = None,
        host: str = EVERY_INTERFACE,
        address: str = "",
    ) -> Host:
        """Save the game and let players join it, until `unshare` or the end of this kernel.

        Display what it returns for the QR code. The options are those of `sc-widgets --share`.
        """
        store = self._host.seats.store if self._host else store or Store.of(self.game) or Store()
        if Serving.read(store) is None:
            self._server = companion.start(store, host, port, address)
        if self._host is None:
            self._host = Host(store)
            self._host.serve(self)
        self._host.seats.game = self.game.id
        self._host.reveal()
        return self._host

    def unshare(self) -> None:
        """Stop the server that `share` started. The game goes on being saved."""
        if self._server:
            self._server.communicate()
            self._server = None
        if self._host:
            self._host.share.draw()
