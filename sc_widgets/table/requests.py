"""What players have asked the GM for: one request for each character at a time."""

import json
from typing import NamedTuple

from sc_widgets.core.game import Game, RealDice
from sc_widgets.core.player import Wish
from sc_widgets.table.store import Store


class Request(NamedTuple):
    #: Also the id of the action that grants it, so that it is granted once.
    id: str
    who: str
    wish: Wish
    real: RealDice
    #: The number of entries that the game had when it was made.
    entries: int
    declined: bool = False


def _settled(request: Request, game: Game) -> bool:
    """Worked out from the game, so that no crash can part an action from its request."""
    history, pending = game.history, game.pending
    if request.id in history.ids or (pending and pending.id == request.id):
        return True
    if game.outcome or (request.wish.label and history.decision >= request.entries):
        return True
    actions = [step.action for entry in history.entries[request.entries :] for step in entry.steps]
    actions += [pending.action.record()] if pending else []
    return any(action.get("actor") == request.who for action in actions)


def requests(store: Store, game: Game) -> dict[str, Request]:
    """Those that the game has not yet overtaken, oldest first."""
    found = {}
    for (text,) in store.rows(
        "SELECT request FROM requests WHERE game = ? ORDER BY rowid", game.id
    ):
        id, who, wish, *rest = json.loads(text)
        if not _settled(request := Request(id, who, Wish(*wish), *rest), game):
            found[who] = request
    return found


def save_request(store: Store, game: Game, request: Request) -> None:
    with store.transaction() as db:
        row = (game.id, request.who, json.dumps(request))
        db.execute("REPLACE INTO requests VALUES (?, ?, ?)", row)
