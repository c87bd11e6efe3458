"""What players have asked for, as prompts for the GM."""

from contextlib import suppress
from typing import Any

from sc_widgets.core.actions import Offer
from sc_widgets.core.errors import SkillChallengeError, StaleError
from sc_widgets.core.gm import ActNow
from sc_widgets.core.play import Play
from sc_widgets.core.player import grant
from sc_widgets.table.requests import Request, requests, save_request
from sc_widgets.table.store import Store
from sc_widgets.widgets.desk import GamePanel
from sc_widgets.widgets.panel import Tap
from sc_widgets.widgets.turn_panel import TurnPanel


class RequestPanel(GamePanel):
    """Approving takes the action as the GM's own tap would, with the modifier and traits set."""

    template = "requests.html"

    def __init__(self, turn: TurnPanel) -> None:
        #: Where players leave their requests, once the table is shared.
        self.store: Store | None = None
        self._turn = turn
        self._seen: set[str] = set()
        super().__init__(turn.desk)
        self.desk.observe(lambda _: self.draw(), ["modifier", "tapped"])

    def _open(self) -> list[Request]:
        found = requests(self.store, self.game).values() if self.store else ()
        return [request for request in found if not request.declined]

    def _offer(self, request: Request) -> Offer | None:
        s = Play(self.game.rules, self.game.state)
        with suppress(SkillChallengeError):
            return grant(s, self._turn.offers, request.who, request.wish)
        return None

    def catch_up(self) -> None:
        """Turn to the NPC whom a player has just addressed, so that her traits are at hand."""
        for request in self._open():
            if request.id not in self._seen and request.wish.npc and self._offer(request):
                self.desk.npc = request.wish.npc
            self._seen.add(request.id)
        self.draw()

    def context(self) -> dict[str, Any]:
        shown = [(request, self._offer(request)) for request in self._open()]
        return {"requests": shown, "token": self._turn.token, "busy": bool(self.game.pending)}

    def _request(self, tap: Tap) -> Request:
        self.game.refresh()
        for request in self._open():
            if request.id == tap.arg:
                return request
        raise StaleError("That request has been dealt with.")

    def do_approve(self, tap: Tap) -> None:
        request = self._request(tap)
        if (offer := self._offer(request)) is None:
            raise SkillChallengeError(f"{request.who} cannot do that just now.")
        self._turn.take_up(offer, request, tap)

    def do_turn(self, tap: Tap) -> None:
        self.game.act(ActNow(who=self._request(tap).who))

    def do_decline(self, tap: Tap) -> None:
        request = self._request(tap)
        if self.store:
            save_request(self.store, self.game, request._replace(declined=True))
