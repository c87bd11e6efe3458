"""The executor that long work runs on unless the caller brings one: a process for each core."""

import os
import pickle
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import cache, partial
from queue import SimpleQueue
from subprocess import Popen
from threading import Condition, Thread
from typing import Any

from sc_widgets.analysis import processes
from sc_widgets.core.errors import SkillChallengeError

#: More than this would outgrow a laptop's memory before its cores.
MAX_WORKERS = 4
IDLE_SECONDS = 120

Task = tuple[Future[Any], Callable[[], Any]]


class Pool(Executor):
    """Unlike the standard pool, it can stop a task that is under way, and needs no main guard."""

    def __init__(self, size: int) -> None:
        self._waiting: deque[Task] = deque()
        self._running: dict[Future[Any], Popen[bytes]] = {}
        self._changed = Condition()
        for _ in range(size):
            Thread(target=self._serve, name="design pool", daemon=True).start()

    def submit(self, function: Callable[..., Any], /, *args: Any, **keywords: Any) -> Future[Any]:
        return self._queue(self._waiting.append, partial(function, *args, **keywords))

    def submit_first(self, function: Callable[..., Any], /, *args: Any) -> Future[Any]:
        """Ahead of all that is waiting."""
        return self._queue(self._waiting.appendleft, partial(function, *args))

    def abandon(self, future: Future[Any]) -> None:
        with self._changed:
            if not future.cancel() and future in self._running:
                self._running.pop(future).kill()

    def _queue(self, put: Callable[[Task], None], call: Callable[[], Any]) -> Future[Any]:
        future: Future[Any] = Future()
        with self._changed:
            put((future, call))
            self._changed.notify()
        return future

    def _serve(self) -> None:
        worker = None
        while True:
            with self._changed:
                if not self._changed.wait_for(lambda: self._waiting, worker and IDLE_SECONDS):
                    worker = _ended(worker)
                    continue
                future, call = self._waiting.popleft()
                if not future.set_running_or_notify_cancel():
                    continue
                try:
                    worker = self._running[future] = worker or processes.start(__name__)
                except OSError as error:
                    future.set_exception(SkillChallengeError(f"No worker would start: {error}"))
                    continue
            failed, result = _ask(worker, call)
            with self._changed:
                if self._running.pop(future, None) is None or failed:
                    worker = _ended(worker)
            (future.set_exception if failed else future.set_result)(result)


def _ask(worker: "Popen[bytes]", call: Callable[[], Any]) -> tuple[bool, Any]:
    assert worker.stdin
    assert worker.stdout
    try:
        worker.stdin.write(pickle.dumps(call))
        worker.stdin.flush()
        answer: tuple[bool, Any] = pickle.load(worker.stdout)
    except (OSError, EOFError, pickle.PickleError):
        return True, SkillChallengeError("A worker stopped unexpectedly. Try again.")
    return answer


def _ended(worker: "Popen[bytes] | None") -> Any:
    if worker and worker.stdout:
        processes.stop(worker)
        worker.stdout.close()


@cache
def shared_pool() -> Pool:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return Pool(min(cores or 1, MAX_WORKERS))


def _work() -> None:
    calls: SimpleQueue[Callable[[], Any]] = SimpleQueue()
    processes.listen(iter(partial(pickle.load, sys.stdin.buffer), None), calls.put)
    while True:
        try:
            answer = False, calls.get()()
        except Exception as error:
            answer = True, error
        sys.stdout.buffer.write(pickle.dumps(answer))
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _work()
