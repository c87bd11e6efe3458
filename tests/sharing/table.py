"""A GM's dashboard and players' pages on one store, as separate kernels would hold them."""

import sc_widgets as sc
from sc_widgets.core.dice import ScriptedDice
from sc_widgets.table.seats import Seats
from sc_widgets.widgets.guest_page import GuestPage
from sc_widgets.widgets.panel import Panel
from tests.scenes import PAIR, WALL


class Table:
    def __init__(self, folder, challenge=WALL, party=PAIR):
        self.folder = folder
        self.gm = sc.Dashboard(sc.Store(folder))
        self.seats = Seats(sc.Store(folder))
        self.pages = []
        self.gm.start(sc.load_challenge(challenge), party and sc.load_party(party))
        self.game.act(self.game.rules.read({"kind": "begin", "listed": True}))

    @property
    def game(self):
        return self.gm.table.game

    def open(self, key):
        self.pages.append(GuestPage(sc.Store(self.folder), key))
        return self.pages[-1]

    def sit(self, name, *dice):
        page = self.open(self.seats.claim(self.seats.key("table"), name, ""))
        if dice:
            page.guest.game.dice = ScriptedDice(dice)
        return page

    def settle(self):
        self.gm.host.follower.poll()
        for page in self.pages:
            page.follower.poll()

    def reveal(self, *facts):
        for fact in facts:
            self.game.act(self.game.rules.read({"kind": "reveal", "fact": fact}))
        self.settle()


def sent(widget):
    """All the state of a widget and of those within it."""
    state = {k: v for k, v in widget.get_state().items() if k not in ("_esm", "_anywidget_id")}
    return " ".join([str(state), *map(sent, getattr(widget, "children", ()))])


def text(widget):
    own = widget.text if isinstance(widget, Panel) else ""
    return " ".join([own, *map(text, getattr(widget, "children", ()))])
