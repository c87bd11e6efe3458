"""Looking for good play by trial, where a game is too large to solve."""

from contextlib import suppress
from typing import Any

from sc_widgets.analysis.budget import OverBudgetError
from sc_widgets.analysis.memo import Chooser, Memo
from sc_widgets.analysis.policies import SIMPLE, TEAMWORK, Habit, options, party_decides
from sc_widgets.analysis.simulation import Simulation
from sc_widgets.core.actions import Action
from sc_widgets.core.play import Play
from sc_widgets.core.turns import Move

#: The work that each stage may take, in seconds.
PILOT, SURVEY, HEAT = 0.4, 0.2, 0.6
FIRST_HEAT_GAMES = 40
PILOT_GAMES = 600


def contenders(memo: Memo, start: int, cycles: int, seed: int | str) -> list[Chooser]:
    """The ways of playing that are worth a full count: any that might be the best."""

    def trial(chooser: Chooser, games: int, seconds: float) -> Simulation:
        # Games apart from the final count's, which a lucky trial would otherwise flatter.
        simulation = Simulation(memo, memo.programme(chooser), start, cycles, f"trial {seed}")
        with suppress(OverBudgetError), memo.budget.at_most(seconds):
            simulation.play(games)
        return simulation

    pilots = {each: trial(each, PILOT_GAMES, PILOT).findings for each in (TEAMWORK, SIMPLE)}
    leader = max(pilots, key=lambda each: pilots[each].win())
    habits: dict[Habit, None] = {}

    def survey(s: Play[Any]) -> Action:
        for label, npc, move in options(s) if party_decides(s) else ():
            if isinstance(move, Move):
                habits[Habit(leader, type(move), label, npc)] = None
        return s.recall(leader)

    trial(survey, FIRST_HEAT_GAMES, SURVEY)
    field, games = list(habits), FIRST_HEAT_GAMES
    while len(field) > 1:
        heats = {habit: trial(habit, games, HEAT / len(field)).findings for habit in field}
        field.sort(key=lambda habit: heats[habit].margin() - heats[habit].win())
        field, games = field[: max(1, len(field) // 3)], games * 3
    bar = pilots[leader]
    found: list[Chooser] = [
        each
        for each, pilot in pilots.items()
        if pilot.win() + pilot.margin() >= bar.win() - bar.margin()
    ]
    return found + [h for h in field if trial(h, PILOT_GAMES, PILOT).findings.win() > bar.win()]
