"""What the widgets of one table share: the game, who is looking, and the next check's settings."""

from collections.abc import Callable
from typing import Any, ClassVar, get_args

import traitlets

from sc_widgets.core.errors import require
from sc_widgets.core.game import Game, RealDice
from sc_widgets.core.rules import Viewer
from sc_widgets.core.turns import ACTOR
from sc_widgets.core.view import View
from sc_widgets.widgets.panel import Panel, Tap


class Desk(traitlets.HasTraits):
    """Give several widgets one desk and they work together. Set `game` to change them all."""

    game = traitlets.Instance(Game)
    #: Which dice people roll for themselves.
    real: Any = traitlets.Enum(get_args(RealDice), "none")
    #: Added to the next check, and then forgotten.
    modifier = traitlets.Int(0)
    #: The NPC being spoken to, and which of her traits the next check touches.
    npc = traitlets.Unicode()
    tapped: tuple[str, ...] = traitlets.Tuple()  # type: ignore[assignment]

    def __init__(self, game: Game, viewer: Viewer = "gm") -> None:
        require(game, Game, "This widget shows a game, as new_game makes")
        self.viewer = viewer
        self._followers: list[Callable[[], None]] = []
        self._followed: Game | None = None
        self._view: View | None = None
        self._actor = ""
        self._last_npc: dict[str, str] = {}
        super().__init__(game=game)

    @property
    def view(self) -> View:
        """The viewer's view, worked out once for each change."""
        if self._view is None:
            self._view = self.game.view(self.viewer)
        return self._view

    @property
    def current_npc(self) -> str:
        names = [npc.name for npc in self.view.npcs]
        return self.npc if self.npc in names else next(iter(names), "")

    def follow(self, callback: Callable[[], None]) -> None:
        """Call `callback` after every change to the game, and when another takes its place."""
        self._followers.append(callback)

    @traitlets.observe("game")
    def _switch(self, change: Any) -> None:
        self.follow_game(change.new)

    def follow_game(self, game: Game | None) -> None:
        """Catch up with `game` and follow it. With None, stand still until given one again."""
        if game is self._followed:
            return
        if self._followed:
            self._followed.unobserve(self._changed)
        self._followed = game
        if game:
            game.observe(self._changed)
            self._view = None
            self.game, self.modifier = game, 0
            self._changed()

    def _changed(self) -> None:
        self._view = None
        actor = self.game.state[ACTOR]
        if actor != self._actor:
            # Each character goes back to the NPC whom they were last speaking to.
            self._last_npc[self._actor], self._actor = self.npc, actor
            self.npc, self.tapped = self._last_npc.get(actor, self.npc), ()
        for callback in self._followers:
            callback()


def desk_for(game: Game | Desk, viewer: Viewer = "gm") -> Desk:
    return game if isinstance(game, Desk) else Desk(game, viewer)


class GamePanel(Panel):
    """A panel that follows a game."""

    #: The taps that only change what is shown.
    harmless: ClassVar[tuple[str, ...]] = ("shown",)

    def __init__(self, game: Game | Desk, viewer: Viewer = "gm") -> None:
        super().__init__()
        self.desk = desk_for(game, viewer)
        self.desk.follow(self.changed)
        self.draw()

    @property
    def game(self) -> Game:
        return self.desk.game

    def changed(self) -> None:
        self.error = ""
        self.draw()

    def context(self) -> dict[str, Any]:
        return {"view": self.desk.view, "gm": self.desk.viewer == "gm"}

    def handle(self, name: str, tap: Tap) -> None:
        # Hiding a button protects nothing, so a players' panel takes no taps that could act.
        if self.desk.viewer == "gm" or name in self.harmless:
            super().handle(name, tap)


class NpcPanel(GamePanel):
    """A panel on which an NPC can be chosen, and her traits tapped."""

    def __init__(self, game: Game | Desk, viewer: Viewer = "gm") -> None:
        super().__init__(game, viewer)
        self.desk.observe(lambda _: self.draw(), ["npc", "tapped"])

    def do_npc(self, tap: Tap) -> None:
        self.desk.npc, self.desk.tapped = tap.arg, ()

    def do_trait(self, tap: Tap) -> None:
        self.desk.tapped = tuple(sorted({*self.desk.tapped} ^ {tap.arg}))
