"""Advice: each legal move, with the chance of winning after it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from sc_widgets.analysis.assumptions import assumed_figures, default_rulings
from sc_widgets.analysis.budget import SECOND, OverBudgetError, without_collecting
from sc_widgets.analysis.exact import push
from sc_widgets.analysis.findings import Findings
from sc_widgets.analysis.forecasting import EXACT, PACE, SOLVING
from sc_widgets.analysis.memo import Memo
from sc_widgets.analysis.packing import STEP
from sc_widgets.analysis.policies import TEAMWORK, options
from sc_widgets.analysis.report import Report, Table, percent, plus_or_minus
from sc_widgets.analysis.result import POLICIES, frame
from sc_widgets.analysis.settings import Settings
from sc_widgets.analysis.simulation import Simulation
from sc_widgets.analysis.solver import solve
from sc_widgets.core.actions import Action
from sc_widgets.core.schema import Json
from sc_widgets.core.state import State
from sc_widgets.core.turns import BEGUN

if TYPE_CHECKING:
    import pandas as pd

#: Each move is simulated to this margin, or until they have taken this much work together.
MARGIN, SECONDS = 0.015, 4.0
ROUND = 20


class Tip(NamedTuple):
    label: str
    npc: str
    win: float
    margin: float
    #: Ready for `Game.act`.
    action: Action


class Advice:
    """The legal moves as `tips`, the party's likeliest win first.

    `policy` is how the party plays after the move: "best", or "teamwork" in a large game.
    """

    def __init__(self, tips: Sequence[Tip], policy: str, memo: Memo) -> None:
        self.tips = tuple(sorted(tips, key=lambda tip: -round(tip.win, 10)))
        self.policy = policy
        self.margin = max((tip.margin for tip in tips), default=0.0)
        self.method = "simulated" if self.margin else "exact"
        self.assumptions = (
            f"After the move: {POLICIES[policy]}",
            *assumed_figures(memo.assumed),
            *default_rulings(memo.rulings),
        )
        self._title = memo.rules.challenge.name

    def __iter__(self) -> Iterator[Tip]:
        return iter(self.tips)

    def __len__(self) -> int:
        return len(self.tips)

    def __getitem__(self, place: int) -> Tip:
        return self.tips[place]

    def to_frame(self) -> "pd.DataFrame":
        return frame((tip[:4] for tip in self), Tip._fields[:4])

    def to_data(self) -> Json:
        return {
            "method": self.method,
            "policy": self.policy,
            "assumptions": list(self.assumptions),
            "tips": [{**tip._asdict(), "action": tip.action.record()} for tip in self],
        }

    def _report(self) -> Report:
        rows = [
            (f"{label} ({npc})" if npc else label, percent(win) + plus_or_minus(margin))
            for label, npc, win, margin, _ in self
        ]
        table = Table("Moves", ("Move", "Party wins"), rows, tuple(tip.win for tip in self))
        headline = f"Best for the party: {rows[0][0]}" if rows else "There is no move to make"
        basis = f"{self.method.capitalize()}. Policy after the move: {self.policy}."
        return Report(self._title, headline, basis, [table] if rows else [], self.assumptions)

    def _repr_html_(self) -> str:
        return self._report().html()

    def __repr__(self) -> str:
        return self._report().text()


@without_collecting()
def weigh(memo: Memo, state: State, settings: Settings) -> Advice:
    memo.tidy()
    start = memo.pack(state)
    moves = memo.ask(start, options) if start & STEP and state[BEGUN] else ()
    starts = [memo.layout.with_action(start, move.action) for move in moves]
    try:
        with memo.budget.at_most(SOLVING):
            solution = solve(memo, starts)
        policy, chances = "best", [(solution.value(each), 0.0) for each in starts]
    except OverBudgetError:
        found = _by_teamwork(memo, starts, settings)
        policy, chances = "teamwork", [(each.win(), each.margin()) for each in found]
    tips = [
        Tip(label, npc, win, margin, action)
        for (label, npc, action), (win, margin) in zip(moves, chances, strict=True)
    ]
    return Advice(tips, policy, memo)


def _by_teamwork(memo: Memo, starts: Sequence[int], settings: Settings) -> list[Findings]:
    programme, cycles = memo.programme(TEAMWORK), settings.allowing(memo.rules.scheduled).cycles
    with suppress(OverBudgetError), memo.budget.at_most(EXACT):
        return [push(memo, programme, start, cycles, PACE) for start in starts]
    simulations = [Simulation(memo, programme, start, cycles, settings.seed) for start in starts]
    until = memo.budget.spent + SECONDS * SECOND
    rough = simulations
    while rough and memo.budget.spent < until:
        for simulation in rough:
            simulation.play(ROUND)
        rough = [simulation for simulation in rough if simulation.findings.margin() > MARGIN]
    return [simulation.findings for simulation in simulations]
