"""Running many measurements on an executor, with progress and a way to stop."""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Executor, Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any, NamedTuple

from sc_widgets.analysis.settings import Settings
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.design.pool import Pool, shared_pool
from sc_widgets.design.variants import Job, Measure, measure

if TYPE_CHECKING:
    import pandas as pd

#: A line of enquiry: it yields each job that it wants, and is sent the measure.
Enquiry = Generator[Job, Measure, Any]
_PULSE = 0.1


class Progress(NamedTuple):
    stage: str
    done: int
    #: 0 where a search cannot know.
    total: int
    #: Gives the results so far, where there is anything to show.
    so_far: Callable[[], "pd.DataFrame"] | None = None


#: Called several times a second. Whatever it raises stops the work, and reaches the caller.
Watch = Callable[[Progress], None]


class Bench:
    """Each job is measured once, however many enquiries ask for it."""

    def __init__(self, executor: Executor | None, watch: Watch | None, **settings: Any) -> None:
        Settings.of(**settings)
        if executor is not None and not isinstance(executor, Executor):
            raise SkillChallengeError(
                "'executor' is a concurrent.futures.Executor. With Dask, use client.get_executor()."
            )
        self.settings = settings
        self.measures: dict[Job, Measure] = {}
        self.so_far: Callable[[], pd.DataFrame] | None = None
        self._executor = executor or shared_pool()
        self._watch = watch or (lambda progress: None)

    def measure(self, stage: str, jobs: Sequence[Job]) -> list[Measure]:
        self.run(stage, map(asking, jobs), len(set(jobs) - self.measures.keys()))
        return [self.measures[job] for job in jobs]

    def run(self, stage: str, enquiries: Iterable[Enquiry], total: int = 0) -> None:
        askers: dict[Job, list[Enquiry]] = defaultdict(list)
        futures: dict[Future[Measure], Job] = {}
        finished: SimpleQueue[Future[Measure]] = SimpleQueue()

        def advance(enquiry: Enquiry, answer: Any) -> None:
            with suppress(StopIteration):
                job = enquiry.send(answer)
                while job in self.measures:
                    job = enquiry.send(self.measures[job])
                if job not in askers:
                    future = self._executor.submit(measure, job)
                    futures[future] = job
                    future.add_done_callback(finished.put)
                askers[job].append(enquiry)

        before = len(self.measures) if total else 0
        try:
            for enquiry in enquiries:
                advance(enquiry, None)
            while futures:
                self._watch(Progress(stage, len(self.measures) - before, total, self.so_far))
                with suppress(Empty):
                    future = finished.get(timeout=_PULSE)
                    job = futures.pop(future)
                    self.measures[job] = future.result()
                    for enquiry in askers.pop(job):
                        advance(enquiry, self.measures[job])
        finally:
            for future in futures:
                future.cancel()
            for future in futures if isinstance(pool := self._executor, Pool) else ():
                pool.abandon(future)  # type: ignore[attr-defined]


def asking(job: Job) -> Enquiry:
    yield job


def playable(found: Measure) -> Measure:
    if found.error:
        raise SkillChallengeError(found.error)
    return found
