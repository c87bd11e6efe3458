"""Real dice, for the GM's panel and for a player's."""

from typing import Any

from sc_widgets.core.dice import Report
from sc_widgets.core.events import Lens
from sc_widgets.core.game import Pending
from sc_widgets.core.view import Line
from sc_widgets.widgets.desk import NpcPanel
from sc_widgets.widgets.panel import Tap, whole_number

LATEST_LINES = 5


def ask_context(pending: Pending, lens: Lens) -> dict[str, Any]:
    """What `ask.html` shows of a roll that is waited for."""
    events = [event for event in pending.events if lens.sees(event.fact)][-LATEST_LINES:]
    check = pending.ask.check
    return {
        "ask": pending.ask,
        "so_far": [Line(0, 0, e.kind, e.who, "", lens.read(*e.parts)) for e in events],
        "purpose": lens.read(check.purpose) if check else "",
        "dc": check.dc if check and lens.sees(check.dc_fact) else None,
    }


class DicePad(NpcPanel):
    """The taps of `ask.html` that report a die."""

    def report(self, tap: Tap, value: int, report: Report = "face", natural: int = 0) -> None:
        raise NotImplementedError

    def do_face(self, tap: Tap) -> None:
        self.report(tap, whole_number(tap.arg or tap.fields["face"], "what the dice show"))

    def do_total(self, tap: Tap) -> None:
        natural, typed = int(tap.arg), tap.fields["total"]
        if natural and typed == "":
            self.report(tap, natural)
        else:
            self.report(tap, whole_number(typed, "the total"), "total", natural)
