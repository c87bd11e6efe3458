"""The base of the panels that run long work: progress, cancelling, and the result as CSV."""

import logging
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor
from functools import partial
from threading import Thread
from time import monotonic
from typing import TYPE_CHECKING, Any, ClassVar

import ipywidgets

from sc_widgets.charts.design import design_chart
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.rules import Challenge
from sc_widgets.design.bench import Progress
from sc_widgets.files import file_name, to_csv
from sc_widgets.library import PartySource
from sc_widgets.widgets.lab.workbench import LabPanel, Source
from sc_widgets.widgets.panel import Tap, box, on_this_thread, show, styled, whole_number
from sc_widgets.widgets.plot import Plot

if TYPE_CHECKING:
    import pandas as pd

#: Seconds between redraws of the progress, and of a chart that is filling in.
_TICK, _REPLOT = 0.2, 0.8
_log = logging.getLogger("sc_widgets")


class Study(LabPanel):
    """`run()` starts it on a thread that only waits for the workers, and `wait()` waits for it."""

    #: Its form's fields with their first values.
    defaults: ClassVar[dict[str, Any]] = {}

    def __init__(
        self,
        challenge: Source = None,
        party: PartySource | None = None,
        executor: Executor | None = None,
    ) -> None:
        self.executor = executor
        self.form = dict(self.defaults)
        #: The last table, which is partial while the work runs or if it was cancelled.
        self.result: pd.DataFrame | None = None
        self.progress = Progress("Starting", 0, 0)
        self.on_result: Callable[[], None] = lambda: None
        self._job: object = None
        self._thread: Thread | None = None
        self._basis: list[object] = []
        self._cancelled, self._failure = False, ""
        self._shown: object = None
        super().__init__(challenge, party)

    def work(self, challenge: Challenge) -> Callable[..., "pd.DataFrame"]:
        """The function to run, with the form's values. It is given the challenge and party."""
        raise NotImplementedError

    @property
    def running(self) -> bool:
        return self._job is not None

    @property
    def has_result(self) -> bool:
        return self.result is not None

    def _now(self) -> object:
        return self.bench.draft.data, self.bench.party

    @property
    def is_stale(self) -> bool:
        return self._now() not in self._basis

    @property
    def remark(self) -> str:
        if self.has_result and self.is_stale:
            return "The challenge or the party has changed since."
        return "Cancelled." if self._cancelled else ""

    def goal(self) -> dict[str, Any]:
        chance = whole_number(str(self.form["chance"]).strip(" %"), "a percentage, such as 70")
        if not 0 < chance < 100:
            raise SkillChallengeError("Aim for a chance from 1 to 99.")
        typed = str(self.form["cycles"]).strip()
        cycles = whole_number(typed, "a length, or nothing") if typed else None
        return {"chance": chance / 100, "cycles": cycles}

    def run(self) -> None:
        challenge = self.bench.challenge
        work = partial(self.work(challenge), challenge, self.bench.players, executor=self.executor)
        self._job, self._basis = object(), [self._now()]
        self.result, self._cancelled, self._failure = None, False, ""
        self.progress = Progress("Starting", 0, 0)
        arguments = (work, self._job, on_this_thread(lambda _: self._refresh()))
        self._thread = Thread(target=self._follow, args=arguments, name="design study", daemon=True)
        self._refresh()
        self._thread.start()

    def cancel(self) -> None:
        self._job, self._cancelled = None, self.running

    def wait(self) -> "pd.DataFrame | None":
        if self._thread:
            self._thread.join()
        self._refresh()
        return self.result

    def _follow(
        self, work: Callable[..., "pd.DataFrame"], job: object, refresh: Callable[[None], None]
    ) -> None:
        ticked = plotted = monotonic()

        def watch(progress: Progress) -> None:
            nonlocal ticked, plotted
            if self._job is not job:
                raise CancelledError
            self.progress = progress
            if progress.so_far and monotonic() > plotted + _REPLOT:
                self.result, plotted = progress.so_far(), monotonic()
            if monotonic() > ticked + _TICK:
                ticked = monotonic()
                refresh(None)

        result, failure = None, ""
        try:
            result = work(watch=watch)
        except CancelledError:
            failure = "The executor cancelled the work."
        except SkillChallengeError as error:
            failure = str(error)
        except Exception:
            _log.exception("%s failed", type(self).__name__)
            failure = "That failed through a fault in sc-widgets. The draft is safe."
        if self._job is job:
            self.result, self._failure, self._job = result, failure, None
            refresh(None)

    def _refresh(self) -> None:
        self.error = self._failure
        self.draw()
        if self.result is not self._shown:
            self._shown = self.result
            self.on_result()

    def context(self) -> dict[str, Any]:
        rules = self.bench.draft.rules
        return {
            "study": self,
            "form": self.form,
            "period": rules.period if rules else "cycle",
            "rows": [] if self.result is None or self.running else self.result.to_dict("records"),
        }

    def do_set(self, tap: Tap) -> None:
        self.form[tap.arg] = tap.fields["value"]

    def do_run(self, tap: Tap) -> None:
        self.run()

    def do_cancel(self, tap: Tap) -> None:
        self.cancel()

    def do_csv(self, tap: Tap) -> None:
        if self.result is not None:
            table = self.result.drop(columns=["challenge", "party"], errors="ignore")
            rows = table.astype(object).where(table.notna(), None).to_numpy().tolist()
            name = f"{self.bench.draft.data.get('name', '')} {self.subject}"
            self.download(file_name(name, ".csv"), to_csv([list(table.columns), *rows]))

    @property
    def subject(self) -> str:
        """A word or two for the name of its file."""
        raise NotImplementedError


class Charted(ipywidgets.Box):  # type: ignore[misc]
    """A study's `panel` with its `plot` beneath."""

    study: ClassVar[type[Study]]

    def __init__(
        self,
        challenge: Source = None,
        party: PartySource | None = None,
        executor: Executor | None = None,
    ) -> None:
        self.panel = self.study(challenge, party, executor)
        self.plot = Plot()
        self.panel.on_result = self._replot
        self._frame = box(self.plot)
        super().__init__([self.panel, self._frame])
        styled(self, "sc-stack sc-card")
        self._replot()

    def _replot(self) -> None:
        table = self.panel.result
        self.plot.chart = design_chart(table) if table is not None and len(table) else {}
        show(self._frame, bool(self.plot.chart))
