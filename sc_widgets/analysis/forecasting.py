"""From a position to its odds: exactly if that is quick enough, and otherwise by simulation."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from math import ceil, inf
from time import monotonic

from sc_widgets.analysis.budget import OverBudgetError, without_collecting
from sc_widgets.analysis.exact import push
from sc_widgets.analysis.findings import Findings
from sc_widgets.analysis.memo import Chooser, Memo
from sc_widgets.analysis.packing import STEP
from sc_widgets.analysis.policies import TEAMWORK, RuleOfThumb
from sc_widgets.analysis.result import Odds
from sc_widgets.analysis.search import contenders
from sc_widgets.analysis.settings import Settings
from sc_widgets.analysis.simulation import Simulation
from sc_widgets.analysis.solver import solve
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.state import State
from sc_widgets.core.turns import BEGUN, Begin

#: The work, in seconds, that an attempt at exact odds or at exact best play may take.
EXACT, SOLVING = 0.6, 2.0
#: A game with a single cycle that takes this much is given up at once: more would follow.
PACE = 0.2
#: Seconds until a running estimate is first given, and between later ones.
FIRST, THEN = 0.06, 0.5
#: The margin is looked at after each batch of this many games, or of a tenth of all it could need.
BATCH = 250


def forecasts(memo: Memo, state: State, settings: Settings, running: bool) -> Iterator[Odds]:
    """The final odds, after some estimates if `running`."""
    following = _forecasts(memo, state, settings, running)
    while True:
        with without_collecting():
            odds = next(following)
        yield odds
        if odds.final:
            return


def _forecasts(memo: Memo, state: State, settings: Settings, running: bool) -> Iterator[Odds]:
    memo.tidy()
    settings = settings.allowing(memo.rules.scheduled)
    start = memo.pack(state)
    if start & STEP and not state[BEGUN]:
        start = memo.layout.with_action(start, Begin(listed=settings.order == "listed"))
    count = _Count(memo, start, settings)

    def worded(findings: Findings, play: object, final: bool = False) -> Odds:
        return Odds(findings, state, settings, memo, str(play), final)

    usual = TEAMWORK if settings.policy == "best" else RuleOfThumb(settings.policy)
    if running and start & STEP and settings.method != "exact":
        yield worded(count.glimpse(usual), usual)
    if settings.policy == "best" and (solved := count.solved()):
        yield worded(solved, "", final=True)
        return
    choosers: list[Chooser] = [usual]
    if settings.policy == "best":
        choosers = contenders(memo, start, settings.cycles, settings.seed)
    results: list[tuple[Findings, Chooser]] = []
    for chooser in choosers:
        for findings, done in count.under(chooser, settings.seconds / len(choosers)):
            if done:
                results.append((findings, chooser))
            elif running and not results:
                yield worded(findings.snapshot(), chooser)
    yield worded(*max(results, key=lambda result: result[0].win()), final=True)


class _Count:
    def __init__(self, memo: Memo, start: int, settings: Settings) -> None:
        self._memo = memo
        self._start = start
        self._settings = settings
        self._batch = min(BATCH, ceil(settings.margin**-2 / 10))
        self._simulations: dict[Chooser, Simulation] = {}

    def _simulation(self, chooser: Chooser) -> Simulation:
        memo, settings = self._memo, self._settings
        fresh = Simulation(
            memo, memo.programme(chooser), self._start, settings.cycles, settings.seed
        )
        return self._simulations.setdefault(chooser, fresh)

    def glimpse(self, chooser: Chooser) -> Findings:
        simulation, until = self._simulation(chooser), monotonic() + FIRST
        simulation.play(1)
        while monotonic() < until and simulation.findings.games < self._batch - 1:
            simulation.play(1)
        return simulation.findings.snapshot()

    def _exactly(self, seconds: float, work: Callable[[], Findings]) -> Findings | None:
        method = self._settings.method
        if method == "simulated":
            return None
        allowed = self._settings.seconds if method == "exact" else seconds
        with suppress(OverBudgetError), self._memo.budget.at_most(allowed):
            return work()
        if method == "exact":
            raise SkillChallengeError(
                "This game is too large to work out exactly. Leave 'method' out to simulate it, "
                "or try order='listed'."
            )
        return None

    def solved(self) -> Findings | None:
        memo, start, cycles = self._memo, self._start, self._settings.cycles
        return self._exactly(
            SOLVING, lambda: push(memo, solve(memo, [start]).programme(), start, cycles)
        )

    def under(self, chooser: Chooser, seconds: float) -> Iterator[tuple[Findings, bool]]:
        """The findings so far, now and then, and whether they are the last."""
        memo, settings = self._memo, self._settings
        deadline, report = monotonic() + seconds, monotonic() + THEN
        pace = inf if settings.method == "exact" else PACE
        exact = partial(push, memo, memo.programme(chooser), self._start, settings.cycles, pace)
        if found := self._exactly(EXACT, exact):
            yield found, True
            return
        simulation = self._simulation(chooser)
        findings = simulation.findings
        while True:
            simulation.play(1)
            now = monotonic()
            if now > deadline or (
                not findings.games % self._batch and findings.margin() <= settings.margin
            ):
                yield findings, True
                return
            if now > report:
                yield findings, False
                report = monotonic() + THEN
