"""Games in which contestants go one at a time, each for a run of several cycles."""

from collections.abc import Sequence
from typing import Any, ClassVar, TypeVar

from sc_widgets.core.duration import rounds
from sc_widgets.core.play import Play, task
from sc_widgets.core.state import Slot
from sc_widgets.core.turns import AWAY
from sc_widgets.rules.handbook.contests import strain
from sc_widgets.rules.handbook.contests.base import Contest
from sc_widgets.rules.handbook.contests.schema import ContestChallenge, Several
from sc_widgets.rules.handbook.contests.slots import OUT, POSSESSION

#: Those whose run it is, and the runs still to come in this heat.
RUNNERS = Slot[tuple[str, ...]]("relay runners", ())
QUEUE = Slot[tuple[tuple[str, ...], ...]]("relay queue", ())
#: Cycles finished in this run.
LAP = Slot("relay lap", 0)


class RelayChallenge(ContestChallenge):
    #: The cycles in each run.
    run: Several = 10


R = TypeVar("R", bound=RelayChallenge)


class Relay(Contest[R]):
    keeps_place = False
    game_slots: ClassVar[tuple[Slot[Any], ...]] = (RUNNERS, QUEUE, LAP)
    #: Slots that are wiped as each run ends.
    run_slots: ClassVar[tuple[Slot[Any], ...]] = ()

    def begin_heat(self, s: Play[Any], runs: Sequence[tuple[str, ...]]) -> None:
        s[QUEUE] = tuple(runs)
        s.then(_next_run)

    def heat_ended(self, s: Play[Any]) -> None:
        """Every run has been made: begin another heat, or decide the game."""
        raise NotImplementedError

    def cut_off(self, s: Play[Any]) -> bool:
        """Whether the run is over before its time."""
        return False

    def seating(self, s: Play[Any]) -> Sequence[str]:
        return s[RUNNERS]

    def cycle_ended(self, s: Play[Any]) -> None:
        s.then(_lap)
        super().cycle_ended(s)

    def tire(self, s: Play[Any]) -> None:
        """Those who wait are resting, so a run is counted only for its runners, as it ends."""

    def spans(self, s: Play[Any]) -> dict[str, tuple[str, object]]:
        return {"run": ("run", (s[RUNNERS], s[QUEUE]))}


def _withdrawn(s: Play[Relay[Any]], runners: tuple[str, ...]) -> bool:
    return all((s[AWAY, who], s[OUT, s.rules.team_of[who]]) != (False, "") for who in runners)


@task("relay lap")
def _lap(s: Play[Relay[Any]]) -> None:
    s.add(LAP, 1)
    challenge = s.rules.challenge
    if s[LAP] < challenge.run and not (s.rules.cut_off(s) or _withdrawn(s, s[RUNNERS])):
        return
    for who in s[RUNNERS] if challenge.fatigue else ():
        s.then(strain.exert, s[LAP] * rounds(challenge.frequency), who)
    s.wipe(LAP, RUNNERS, *s.rules.run_slots)
    s.then(_next_run)


@task("relay next run")
def _next_run(s: Play[Relay[Any]]) -> None:
    queue = s[QUEUE]
    if not queue:
        s.rules.heat_ended(s)
        return
    # The last run is kept even if nobody can make it, so that play then waits for the GM.
    while len(queue) > 1 and _withdrawn(s, queue[0]):
        queue = queue[1:]
    s[RUNNERS], s[QUEUE] = queue[0], queue[1:]
    if s.rules.challenge.initiative == "possession":
        s[POSSESSION] = s.rules.team_of[queue[0][0]]
    s.say("", f"Next up: {' and '.join(queue[0])}.")
