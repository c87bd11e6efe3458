"""A tally from two numbers."""

from collections.abc import Callable
from typing import Any

from sc_widgets.core.actions import Blank
from sc_widgets.core.characters import Party
from sc_widgets.core.rules import Challenge
from sc_widgets.rules.tally import quick_start
from sc_widgets.widgets.panel import Panel, Tap, whole_number


class QuickStart(Panel):
    """`QuickStart(on_start)` calls `on_start(challenge, party)` with a tally and its stand-in."""

    template = "quick_start.html"

    def __init__(self, on_start: Callable[[Challenge, Party], object]) -> None:
        super().__init__()
        self._on_start = on_start
        self.draw()

    def context(self) -> dict[str, Any]:
        successes = Blank("successes", "Successes", "number")
        return {"blanks": [(successes, 5), (Blank("failures", "before failures", "number"), 3)]}

    def do_start(self, tap: Tap) -> None:
        successes = whole_number(tap.fields["successes"], "the successes needed")
        failures = whole_number(tap.fields["failures"], "the failures that lose")
        self._on_start(*quick_start(successes, failures))
