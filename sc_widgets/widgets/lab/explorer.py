"""Sweeps, and the other questions that a chart answers."""

from collections.abc import Callable
from functools import partial
from typing import Any

from sc_widgets.core.rules import Challenge
from sc_widgets.design import exploring
from sc_widgets.design.variants import Variants
from sc_widgets.widgets.lab.study import Charted, Study
from sc_widgets.widgets.panel import Tap

#: Each question's button, what it shows, and its function.
QUESTIONS: dict[str, tuple[str, str, Callable[..., Any]]] = {
    "sweep": ("Sweep", "The chance of winning as one knob turns, or two.", exploring.sweep),
    "sensitivity": (
        "What matters most",
        "The chance of winning a step down and a step up on each knob.",
        exploring.sensitivity,
    ),
    "parties": (
        "Other parties",
        "The same challenge for this party at other levels and sizes.",
        exploring.across_parties,
    ),
    "tactics": (
        "Do choices matter?",
        "Simple play against teamwork and the best play. A small gap means that the dice decide.",
        exploring.tactics,
    ),
    "switches": ("House rules", "What each switch does, flipped alone.", exploring.house_rules),
}
_SIZES = ("9", "20")


class _Questions(Study):
    template = "lab/explorer.html"
    defaults = {"question": "sweep", "across": "", "up": "", "size": _SIZES[0]}

    @property
    def subject(self) -> str:
        return str(self.form["question"])

    def _knobs(self) -> dict[str, str]:
        rules = self.bench.draft.rules
        knobs = {k: knob.label for k, knob in Variants(rules).knobs.items()} if rules else {}
        if self.form["across"] not in knobs:
            self.form["across"] = next(iter(knobs), "")
        if self.form["up"] not in knobs or self.form["up"] == self.form["across"]:
            self.form["up"] = ""
        return knobs

    def work(self, challenge: Challenge) -> Callable[..., Any]:
        form, function = self.form, QUESTIONS[self.form["question"]][2]
        if function is not exploring.sweep:
            return function
        self._knobs()
        pair = dict.fromkeys((form["across"], form["up"]), int(form["size"]))
        return partial(function, over=pair if form["up"] else form["across"])

    def context(self) -> dict[str, Any]:
        knobs = list(self._knobs().items())
        table = self.result
        return {
            "study": self,
            "form": self.form,
            "questions": QUESTIONS,
            "across": knobs,
            "up": [("", "Nothing"), *(k for k in knobs if k[0] != self.form["across"])],
            "sizes": [(size, f"{size} by {size}") for size in _SIZES],
            "margin": table["margin"].max() if table is not None and len(table) else None,
        }

    def do_ask(self, tap: Tap) -> None:
        self.cancel()
        self.form["question"], self.result, self._cancelled = tap.arg, None, False
        self._refresh()
        if tap.arg != "sweep":
            self.run()


class Explorer(Charted):
    """`Explorer("race-to-the-tomb", party)`. Its last table is `panel.result`."""

    study = _Questions
