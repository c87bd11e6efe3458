"""The GM's side of a shared table."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import ipywidgets

from sc_widgets.core.game import Game
from sc_widgets.core.gm import ShowProgress
from sc_widgets.core.rules import PROGRESS_SHOWN
from sc_widgets.table.seats import Seats
from sc_widgets.table.store import Store
from sc_widgets.widgets.desk import Desk, GamePanel
from sc_widgets.widgets.follower import Follower
from sc_widgets.widgets.panel import Tap, box, show, styled
from sc_widgets.widgets.player_table import PlayerTable
from sc_widgets.widgets.secrets_panel import SecretsPanel
from sc_widgets.widgets.share_panel import SharePanel

if TYPE_CHECKING:
    from sc_widgets.widgets.play_table import PlayTable

_PROGRESS = "progress shown"


class _PreviewBar(GamePanel):
    template = "preview_bar.html"

    def __init__(self, desk: Desk, choose: Callable[[str | None], None]) -> None:
        self._choose = choose
        #: A character, empty for the watch screen, or None for no preview.
        self.who: str | None = None
        super().__init__(desk)

    def context(self) -> dict[str, Any]:
        return {"names": self.game.rules.party.names, "who": self.who}

    def do_preview(self, tap: Tap) -> None:
        self.who = None if self.who == tap.arg else tap.arg
        self._choose(self.who)


class Host(ipywidgets.Box):  # type: ignore[misc]
    """Puts a table's game in front of the players, and shows their links, seats and secrets."""

    def __init__(self, store: Store) -> None:
        self.seats = Seats(store)
        self.share = SharePanel(self.seats)
        self.secrets: SecretsPanel | None = None
        self.preview: PlayerTable | None = None
        self._table: PlayTable | None = None
        self._game: Game | None = None
        self._open = False
        super().__init__([self.share])
        styled(self, "sc-stack sc-host sc-hidden")
        self.follower = Follower(store, self.catch_up)

    def serve(self, table: "PlayTable") -> None:
        """From now on the players see whichever game is on `table`."""
        self._table = table
        table.requests.store = table.odds.store = self.seats.store
        table.desk.follow(self._changed)
        self._changed()

    def _changed(self) -> None:
        assert self._table
        game, store = self._table.game, self.seats.store
        if game is not self._game:
            self._game = game
            if not store.has(game.id):
                store.keep(game)
            # A GM who hides progress must not have to race the players to hide it in each scene.
            wanted = store.setting(_PROGRESS, "numbers")
            untouched = all(step.action["kind"] != ShowProgress.kind for step in game.history.steps)
            if wanted != "numbers" and untouched and not (game.rules.open_score or game.pending):
                game.act(ShowProgress.parse({"shown": wanted}))
            self.seats.game = game.id
            self.reveal(self._open)
        elif game.history.steps[-1].action["kind"] == ShowProgress.kind:
            store.set(_PROGRESS, game.state[PROGRESS_SHOWN])

    def catch_up(self) -> None:
        if self._table:
            self._table.game.refresh()
            self._table.requests.catch_up()
        if self._open:
            self.share.draw()

    @property
    def is_open(self) -> bool:
        return self._open

    def reveal(self, wanted: bool = True) -> None:
        """Open or close the panels. While closed they follow nothing, so taps stay quick."""
        self._open = wanted
        show(self, wanted)
        if wanted:
            self.share.draw()
        if wanted and self._game and self.secrets is None:
            desk = Desk(self._game)
            self.secrets, self.preview_bar = SecretsPanel(desk), _PreviewBar(desk, self._preview)
            columns = box(self.share, self.secrets, classes="sc-columns")
            self.children: tuple[ipywidgets.Widget, ...] = (columns, self.preview_bar)
        if self.secrets:
            self.secrets.desk.follow_game(self._game if wanted else None)
            self._preview(self.preview_bar.who if wanted else None)

    def _preview(self, who: str | None) -> None:
        self.children = self.children[:2]
        if who is None or self._game is None:
            if self.preview:
                self.preview.desk.follow_game(None)
            return
        self.preview = self.preview or PlayerTable(self._game).add_class("sc-preview")
        self.preview.desk.follow_game(self._game)
        self.preview.seat(who)
        self.children = (*self.children, self.preview)
