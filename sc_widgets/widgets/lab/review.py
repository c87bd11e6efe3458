"""The review of the draft, kept up to date."""

from concurrent.futures import Future
from threading import Timer
from typing import Any

from sc_widgets.design.listed import stand_ins_in_words
from sc_widgets.design.pool import shared_pool
from sc_widgets.design.reviewing import Finding, findings
from sc_widgets.design.variants import Measure, Variants
from sc_widgets.files import file_name, to_csv
from sc_widgets.widgets.lab.workbench import LabPanel
from sc_widgets.widgets.panel import Tap, on_this_thread

#: Seconds without a change before a review starts, which leaves the cores to a moving slider.
_PAUSE = 0.5
_MOST_SHARES = 8

Result = tuple[list[Finding], Measure]


class Review(LabPanel):
    """`Review("race-to-the-tomb", party)`: the rules' design guidance, and who does the work."""

    template = "lab/review.html"

    def set_up(self) -> None:
        self._timer: Timer | None = None
        self._future: Future[Result] | None = None
        self._result: Result | None = None
        self._asked_for: object = None
        self._done_for: object = None
        self._deliver: Any = None
        self._draft = self.bench.draft
        self.when_shown(self.start)

    def start(self) -> None:
        self._deliver = self._deliver or on_this_thread(self._arrived)
        self.changed()

    def wait(self) -> list[Finding]:
        """The findings for the draft as it stands, once they are in."""
        self.start()
        if self._timer:
            self._timer.join()
        if self._future:
            self._arrived((self._asked_for, self._future))
        return self._result[0] if self._result else []

    def changed(self) -> None:
        if self.bench.draft is not self._draft:
            self._draft, self._result = self.bench.draft, None
        rules = self.bench.draft.rules
        if self._deliver and rules and rules is not self._asked_for:
            self._asked_for = rules
            if self._timer:
                self._timer.cancel()
            if self._future:
                self._future.cancel()
            self._timer = Timer(_PAUSE if self._timer else 0, self._submit, [rules])
            self._timer.daemon = True
            self._timer.start()
        super().changed()

    def _submit(self, rules: Any) -> None:
        self._future = shared_pool().submit_first(findings, Variants(rules).source)
        self._future.add_done_callback(lambda future: self._deliver((rules, future)))

    def _arrived(self, answer: tuple[object, Future[Result]]) -> None:
        rules, future = answer
        if rules is self._asked_for and not future.cancelled():
            failure = future.exception()
            self.error = f"The review failed: {failure}" if failure else ""
            self._result, self._done_for = None if failure else future.result(), rules
            self.draw()

    def context(self) -> dict[str, Any]:
        draft = self.bench.draft
        found, measure = self._result or ([], Measure())
        if words := stand_ins_in_words(draft.stand_ins, draft.rules):
            found = [*found, Finding("Another game's skills", "note", words)]
        shares = [] if draft.problems else list(measure.shares)
        if len(shares) > _MOST_SHARES:
            shares = sorted(shares, key=lambda pair: -pair[1])[:_MOST_SHARES]
        return {
            "findings": [Finding("Cannot be played", "error", p) for p in draft.problems.values()]
            or found,
            "current": bool(draft.problems) or self._done_for is draft.rules,
            "shares": shares,
            "all_shown": len(shares) == len(measure.shares),
        }

    def do_csv(self, tap: Tap) -> None:
        name = file_name(f"{self.bench.challenge.name} review", ".csv")
        self.download(name, to_csv([Finding._fields, *self.context()["findings"]]))
