"""The same scene under each of the five systems."""

from collections.abc import Callable
from functools import partial
from typing import Any

from sc_widgets.core.rules import Challenge
from sc_widgets.design.comparing import compare_systems
from sc_widgets.widgets.lab.study import Charted, Study
from sc_widgets.widgets.panel import Tap


class _Systems(Study):
    template = "lab/comparison.html"
    defaults = {"chance": 70, "cycles": ""}
    subject = "systems"

    def work(self, challenge: Challenge) -> Callable[..., Any]:
        return partial(compare_systems, **self.goal())

    def do_use(self, tap: Tap) -> None:
        if self.result is not None:
            row = self.result.iloc[int(tap.arg)]
            if self.bench.party is None:
                # Another game's sample party would not have the skills that it was tuned for.
                self.bench.party = row["party"]
            self.bench.open(row["challenge"].to_data())


class SystemComparison(Charted):
    """`SystemComparison("missing-wizard", party)`. Its last table is `panel.result`."""

    study = _Systems
