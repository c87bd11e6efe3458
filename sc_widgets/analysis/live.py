"""Odds for a game in play, worked out in another process so that no tap waits for them."""

import json
import logging
import subprocess
from collections.abc import Callable
from threading import Condition, Thread
from typing import Any, NamedTuple

from sc_widgets.analysis import processes
from sc_widgets.core.rules import Rules
from sc_widgets.core.state import State, frozen


class Forecast(NamedTuple):
    """The odds at `position`, under `policy`. If `error` is set, the figures mean nothing."""

    position: str
    win: float = 0.0
    margin: float = 0.0
    method: str = ""
    policy: str = ""
    final: bool = True
    #: By lane key: `(cycle, low, median, high)` from the current cycle on.
    bands: dict[str, tuple[tuple[int, int, int, int], ...]] = {}
    assumptions: tuple[str, ...] = ()
    #: `(offer label, npc, win, margin)`, best first. Only a final forecast has it.
    advice: tuple[tuple[str, str, float, float], ...] = ()
    #: How the party plays on after the action advised.
    advice_policy: str = ""
    error: str = ""
    #: The mean length of the games that end.
    cycles: float | None = None


class _Request(NamedTuple):
    number: int
    position: str
    rules: Rules[Any]
    state: State
    advice: bool


class Forecaster:
    """Calls `deliver` from a thread of its own: with estimates, and then the final forecast.

    A request supersedes all earlier ones. One can still cross with a delivery, so compare the
    forecast's `position` before showing it. The worker starts with the first request.
    """

    def __init__(self, deliver: Callable[[Forecast], None]) -> None:
        self._deliver = deliver
        self._changed = Condition()
        self._latest: _Request | None = None
        self._closed = False
        self._worker: subprocess.Popen[str] | None = None
        self._sender = Thread(target=self._send_requests, name="forecast sender", daemon=True)
        self._sender.start()

    @property
    def pid(self) -> int | None:
        """The worker's process id, while there is one."""
        return self._worker.pid if self._worker else None

    def request(self, position: str, rules: Rules[Any], state: State, advice: bool = False) -> None:
        with self._changed:
            number = self._latest.number + 1 if self._latest else 1
            self._latest = _Request(number, position, rules, state, advice)
            self._changed.notify()

    def close(self) -> None:
        """Stop the worker. Nothing more is delivered."""
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._sender.join()

    def _next_request(self, sent: _Request | None) -> _Request | None:
        with self._changed:
            self._changed.wait_for(lambda: self._closed or self._latest is not sent)
            return None if self._closed else self._latest

    def _send_requests(self) -> None:
        request = known = None
        while request := self._next_request(request):
            try:
                if self._worker is None or self._worker.poll() is not None:
                    self._stop()
                    self._worker, known = self._start(), None
                assert self._worker.stdin
                print(_message(request, known), file=self._worker.stdin, flush=True)
                known = request.rules
            except OSError as error:
                self._fail(f"The odds could not be started: {error}")
        self._stop()

    def _start(self) -> "subprocess.Popen[str]":
        worker = processes.start("sc_widgets.analysis.worker", text=True)
        Thread(target=self._read, args=(worker,), name="forecast reader", daemon=True).start()
        return worker

    def _stop(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            processes.stop(worker)

    def _read(self, worker: "subprocess.Popen[str]") -> None:
        assert worker.stdout
        with worker.stdout as lines:
            for line in lines:
                if line.endswith("\n"):
                    number, data = json.loads(line)
                    data["bands"] = {lane: frozen(band) for lane, band in data["bands"].items()}
                    self._pass_on(number, Forecast(**{k: frozen(v) for k, v in data.items()}))
        worker.wait()
        if worker is self._worker:
            self._fail("The odds stopped unexpectedly. They start again with the next move.")

    def _fail(self, message: str) -> None:
        if latest := self._latest:
            self._pass_on(latest.number, Forecast(latest.position, error=message))

    def _pass_on(self, number: int, forecast: Forecast) -> None:
        if self._closed or self._latest is None or number != self._latest.number:
            return
        try:
            self._deliver(forecast)
        except Exception:
            logging.getLogger(__name__).exception("A forecast could not be shown.")


def _message(request: _Request, known: Rules[Any] | None) -> str:
    """One line of JSON. The rules are left out if they are the ones that the worker has."""
    number, position, rules, state, advice = request
    message = {"number": number, "position": position, "state": state.to_data(), "advice": advice}
    if rules is not known:
        message["rules"] = [rules.challenge.to_data(), rules.party.to_data()]
    return json.dumps(message)
