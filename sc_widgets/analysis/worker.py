"""The process behind `live.Forecaster`: JSON requests in, JSON forecasts out, a line each."""

import json
import sys
import traceback
from collections.abc import Iterator
from queue import SimpleQueue

from sc_widgets.analysis import processes
from sc_widgets.analysis.budget import Budget
from sc_widgets.analysis.forecasting import forecasts
from sc_widgets.analysis.live import Forecast
from sc_widgets.analysis.memo import Memo
from sc_widgets.analysis.settings import Settings
from sc_widgets.analysis.weighing import weigh
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.schema import Json
from sc_widgets.core.state import State
from sc_widgets.rules import stored_rules

#: A laptop at the table should not spend a minute on a position that nobody is waiting on.
SETTINGS = Settings(seconds=20)


class StaleError(Exception):
    """A newer request is waiting."""


class Worker:
    def __init__(self) -> None:
        self.requests: SimpleQueue[Json] = SimpleQueue()
        self._source: list[Json] = []
        self._memo: Memo | None = None
        self._last: tuple[State, Forecast] | None = None

    def serve(self) -> None:
        while True:
            request = self.requests.get()
            if request.get("rules", self._source) != self._source:
                if self._memo:
                    self._memo.close()
                self._source, self._memo, self._last = request["rules"], None, None
            for forecast in self._answers(request):
                print(json.dumps([request["number"], forecast._asdict()]), flush=True)

    def _give_way(self) -> None:
        if not self.requests.empty():
            raise StaleError

    def _answers(self, request: Json) -> Iterator[Forecast]:
        try:
            self._give_way()
            yield from self._forecasts(request)
        except StaleError:
            return
        except SkillChallengeError as error:
            yield Forecast(request["position"], error=str(error))
        except Exception as error:
            traceback.print_exc()
            self._memo = None
            yield Forecast(request["position"], error=f"The odds failed: {error!r}")

    def _forecasts(self, request: Json) -> Iterator[Forecast]:
        memo = self._memo = self._memo or Memo(stored_rules(*self._source), Budget(self._give_way))
        position, state = request["position"], State.from_data(request["state"])
        if self._last is None or self._last[0] != state:
            for odds in forecasts(memo, state, SETTINGS, running=True):
                how = (odds.margin, odds.method, odds.policy, odds.final)
                forecast = Forecast(position, odds.win, *how, dict(odds.bands), odds.assumptions)
                forecast = forecast._replace(cycles=odds.expected_cycles)
                if not odds.final:
                    yield forecast
            self._last = state, forecast
        forecast = self._last[1]._replace(position=position)
        if request["advice"]:
            yield forecast._replace(final=False)
            advice = weigh(memo, state, SETTINGS)
            tips = tuple(tip[:4] for tip in advice)
            forecast = forecast._replace(advice=tips, advice_policy=advice.policy)
        yield forecast


def main() -> None:
    worker = Worker()
    # Nobody waits for these odds, so they give way to every page.
    processes.listen(map(json.loads, sys.stdin), worker.requests.put, niceness=19)
    worker.serve()


if __name__ == "__main__":
    main()
