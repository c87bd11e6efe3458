"""Challenges that are not in the library, and play-outs that owe nothing to the odds."""

from concurrent.futures import Executor, Future
from math import comb

from sc_widgets.core.dice import RandomDice
from sc_widgets.core.play import OUTCOME, Play
from sc_widgets.core.turns import CYCLE

#: Each passes a DC 15 check on an 11.
EVEN = [{"name": name, "skills": {"Athletics": 4}} for name in ("Ann", "Bo")]
GATE = {
    "name": "The gate",
    "rules": "tally",
    "skills": ["Athletics"],
    "successes": 3,
    "failures": 3,
}
CLIMBERS = [
    {"name": "Ann", "level": 3, "skills": {"Climb": 9}},
    {"name": "Bo", "level": 3, "skills": {"Climb": 9, "Swim": 4}},
]
CLIFF = {
    "name": "The cliff",
    "rules": "general",
    "cr": 3,
    "primary_skills": {"Climb": "average"},
    "completion": {"successes": 6},
    "failures_allowed": 4,
}


def race(p, successes, failures):
    """The chance of so many successes before so many failures."""
    return sum(comb(successes - 1 + k, k) * p**successes * (1 - p) ** k for k in range(failures))


def play_outs(rules, games, seed=0):
    """The share won and the mean length, rolling every die through the rules that run play."""
    dice = RandomDice(seed)
    dice.narrating = False
    won = cycles = 0
    for _ in range(games):
        state = rules.start()
        while not state[OUTCOME] and state[CYCLE] <= 300:
            state, _ = rules.apply(state, rules.unattended(Play(rules, state), "teamwork"), dice)
        won += state[OUTCOME] in rules.wins
        cycles += state[CYCLE]
    return won / games, cycles / games


class Inline(Executor):
    """Runs each task as it is submitted."""

    def submit(self, function, /, *args):
        future = Future()
        future.set_result(function(*args))
        return future
