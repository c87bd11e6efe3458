"""Baseball's batting order: a queue that runners leave, and rejoin at the bottom.

It is kept as a ring of single names, so that a step reads one place and not the whole order.
The odds would otherwise meet a new order at almost every at-bat.
"""

from collections.abc import Iterator, Sequence

from sc_widgets.core.play import task
from sc_widgets.core.state import Slot
from sc_widgets.rules.handbook.contests.slots import Bout

#: `WAITING[team, place]`, the place of a team's next batter, and its first free place.
WAITING = Slot("dugout waiting", "")
FRONT = Slot("dugout front", 0)
BACK = Slot("dugout back", 0)
SLOTS = (WAITING, FRONT, BACK)


def fill(s: Bout, team: int, names: Sequence[str]) -> None:
    size = len(s.rules.rosters[team])
    for place in range(size):
        s[WAITING, team, place] = names[place] if place < len(names) else ""
    s[FRONT, team], s[BACK, team] = 0, len(names) % size


def due(s: Bout, team: int) -> Iterator[str]:
    """Those who are not on a base, from the batter down."""
    size, front = len(s.rules.rosters[team]), s[FRONT, team]
    return filter(None, (s[WAITING, team, (front + n) % size] for n in range(size)))


@task("dugout leave")
def leave(s: Bout, who: str) -> None:
    team = s.rules.team_of[who]
    front = s[FRONT, team]
    if s[WAITING, team, front] == who:
        s[WAITING, team, front] = ""
        s[FRONT, team] = (front + 1) % len(s.rules.rosters[team])
    else:
        fill(s, team, [name for name in due(s, team) if name != who])


@task("dugout rejoin")
def rejoin(s: Bout, who: str) -> None:
    team = s.rules.team_of[who]
    back = s[BACK, team]
    s[WAITING, team, back] = who
    s[BACK, team] = (back + 1) % len(s.rules.rosters[team])
