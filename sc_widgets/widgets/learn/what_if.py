"""One idea, with its numbers on sliders."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sc_widgets.core.errors import unknown
from sc_widgets.core.game import Game
from sc_widgets.widgets.learn.stage import stage
from sc_widgets.widgets.panel import Panel, Tap


class Control(NamedTuple):
    label: str
    values: Sequence[int | str]
    first: int | str


def slider(label: str, low: int, high: int, first: int, step: int = 1) -> Control:
    return Control(label, range(low, high + 1, step), first)


def options(label: str, *values: str) -> Control:
    return Control(label, values, values[0])


class WhatIf(Panel):
    """`WhatIf(play, slider("d20", 1, 20, 10))` calls `play` with the controls' values.

    It shows the `last` lines of the game that comes back, and where that game stands.
    """

    template = "learn/what_if.html"

    def __init__(
        self,
        play: Callable[..., Game],
        *controls: Control,
        last: int = 8,
    ) -> None:
        super().__init__()
        self.patched = True
        self.controls = {control.label: control for control in controls}
        self._play, self._last = play, last
        self._set({control.label: control.first for control in controls})
        self.draw()

    def _set(self, values: dict[str, int | str]) -> None:
        self.game, self._values = self._play(*values.values()), values

    def context(self) -> dict[str, Any]:
        lines = [line for line in self.game.log() if line.kind != "cycle"]
        return stage(self.game) | {
            "controls": [(self.controls[label], value) for label, value in self._values.items()],
            "lines": lines[-self._last :],
        }

    def _change(self, label: str, typed: object) -> None:
        values = {str(value): value for value in self.controls[label].values}
        if str(typed) not in values:
            raise unknown(label, typed, values)
        self._set(self._values | {label: values[str(typed)]})

    def do_slide(self, tap: Tap) -> None:
        self._change(tap.arg, tap.fields["value"])

    def do_pick(self, tap: Tap) -> None:
        self._change(*tap.arg.split("|", 1))

    def at(self, *values: int | str) -> str:
        """What the panel says once its controls are moved to `values`. They are then put back."""
        game, before = self.game, self._values
        with self.hold_sync():
            for label, value in zip(self.controls, values, strict=True):
                if isinstance(value, int):
                    self.fill(label, value)
                else:
                    self.tap(value)
                assert not self.error, self.error
            text, self.game, self._values = self.text, game, before
            self.draw()
        return text
