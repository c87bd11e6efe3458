"""What follows each change to the draft: its odds, its sliders and its stat block."""

from typing import Any

from sc_widgets.analysis.live import Forecast, Forecaster
from sc_widgets.core.events import GM
from sc_widgets.core.schema import Json
from sc_widgets.design.knobs import Knob, knobs_of
from sc_widgets.design.variants import Variants
from sc_widgets.widgets.lab.workbench import LabPanel
from sc_widgets.widgets.panel import Tap, on_this_thread, whole_number

#: A first estimate with a wider margin comes of a game or two, and says nothing yet.
_TELLING = 0.3


class DraftOdds(LabPanel):
    """`DraftOdds(bench)`: the chance of winning, worked out in another process."""

    template = "lab/odds.html"

    def set_up(self) -> None:
        self._forecaster: Forecaster | None = None
        self._forecast: Forecast | None = None
        self._asked_for: object = None
        self._number = 0
        self._draft = self.bench.draft
        self.when_shown(self.start)

    @property
    def forecast(self) -> Forecast | None:
        """Never one for an earlier draft."""
        found = self._forecast
        return found if found and found.position == str(self._number) else None

    def start(self) -> None:
        self._forecaster = self._forecaster or Forecaster(on_this_thread(self._arrived))
        self.changed()

    def close(self) -> None:
        if getattr(self, "_forecaster", None) and self._forecaster:
            self._forecaster.close()
        super().close()

    def changed(self) -> None:
        if self.bench.draft is not self._draft:
            self._draft, self._forecast = self.bench.draft, None
        rules = self.bench.draft.rules
        if self._forecaster and rules and rules is not self._asked_for:
            self._asked_for, self._number = rules, self._number + 1
            self._forecaster.request(str(self._number), rules, rules.start())
        super().changed()

    def _arrived(self, forecast: Forecast) -> None:
        telling = self._forecast or forecast.final or forecast.margin <= _TELLING
        if telling and forecast.position == str(self._number):
            self._forecast = forecast
            self.draw()

    def context(self) -> dict[str, Any]:
        draft = self.bench.draft
        return {
            "forecast": self._forecast,
            "current": bool(self.forecast) and not draft.problems,
            "number": self._number,
            "marked": bool(draft.problems),
            "rules": draft.rules,
        }


class Sliders(LabPanel):
    """`Sliders(bench)`: one for each knob of the challenge."""

    template = "lab/sliders.html"

    def set_up(self) -> None:
        # A drag works from where it began, so that rounding does not pile up on the way.
        self._drag: tuple[str, Variants, Json] | None = None

    def _dragged(self, key: str) -> Variants | None:
        drag = self._drag
        return drag[1] if drag and drag[0] == key and drag[2] is self.bench.draft.data else None

    def context(self) -> dict[str, Any]:
        draft = self.bench.draft
        knobs: dict[str, Knob] = knobs_of(draft.rules) if draft.rules else {}
        for key in knobs:
            if began := self._dragged(key):
                knobs[key] = began.knobs[key]._replace(value=knobs[key].value)
        return {"knobs": knobs.values(), "marked": bool(draft.problems)}

    def _turn(self, key: str, value: int) -> None:
        draft = self.bench.draft
        _ = draft.challenge
        assert draft.rules
        variants = self._dragged(key) or Variants(draft.rules)
        if knob := variants.knobs.get(key):
            data = variants.challenge({key: max(knob.low, min(knob.high, value))}).to_data()
            self._drag = key, variants, data
            self.bench.edit(lambda draft: draft.replace(data, ("slider", key)))

    def do_slide(self, tap: Tap) -> None:
        self._turn(tap.arg, whole_number(tap.fields["value"], "a whole number"))

    def do_step(self, tap: Tap) -> None:
        key, _, step = tap.arg.partition(" ")
        if rules := self.bench.draft.rules:
            self._turn(key, knobs_of(rules)[key].value + int(step))


class DraftStatBlock(LabPanel):
    """`DraftStatBlock(bench)`."""

    template = "stat_block.html"

    def context(self) -> dict[str, Any]:
        draft = self.bench.draft
        return {
            "title": "Stat block" + (", as it last stood" if draft.problems else ""),
            "sections": draft.rules.stat_block(GM) if draft.rules else (),
            "open": True,
        }
