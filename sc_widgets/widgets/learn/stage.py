"""What `learn/stage.html` shows of a scripted game."""

from typing import Any

from sc_widgets.core.game import Game
from sc_widgets.core.rules import Viewer
from sc_widgets.widgets.track import track_context


def stage(game: Game, viewer: Viewer = "gm") -> dict[str, Any]:
    view = game.view(viewer)
    return {"view": view._replace(boards=()), "gm": viewer == "gm", **track_context(view)}
