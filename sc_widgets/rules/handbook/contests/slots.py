"""The parts of a state that every contest has. A team is named by its place in `Contest.teams`."""

from typing import TYPE_CHECKING, Any, TypeAlias

from sc_widgets.core.play import Play
from sc_widgets.core.state import Slot

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.contests.base import Contest

Bout: TypeAlias = "Play[Contest[Any]]"

#: Every contestant, arranged by the initiative quality.
ORDER = Slot[tuple[str, ...]]("contest order", ())
#: Under possession initiative, each team's own order.
LINEUP = Slot[tuple[str, ...]]("contest lineup", ())
#: The team that has the initiative count, and the place at which each team takes it up again.
POSSESSION = Slot("contest possession", 0)
RESUME = Slot("contest resume", 0)

POINTS = Slot("contest points", 0)
#: Games won in a match.
WINS = Slot("contest wins", 0)
#: Why a team takes no further part: `beaten` in this game, or `forfeited`.
OUT = Slot("contest out", "")
#: Cycles finished in this game, where it has a scoring interval.
PLAYED = Slot("contest played", 0)
PLAYOFF = Slot("contest playoff", False, record=True)
WINNER = Slot("contest winner", "", record=True)

#: Reactions spent, and pushes made, since they were last refreshed.
REACTED = Slot("contest reacted", 0)
PUSHED = Slot("contest pushed", 0)
#: Pushes made in the whole contest, and the nonlethal damage that they have dealt.
PUSHES = Slot("contest pushes", 0)
STRAIN = Slot("contest strain", 0)
#: Points of an ability score lost to damage and fatigue: `SAPPED[who, ability]`.
SAPPED = Slot("contest sapped", 0)
#: 1 when fatigued and 2 when exhausted.
WEARY = Slot("contest weary", 0)
#: Rounds of play towards the next hour, and the hours already checked for.
CLOCK = Slot("contest clock", 0)
HOURS = Slot("contest hours", 0)

#: `(value, label)` for each modifier that waits for a contestant's next scoring check.
PENDING = Slot[tuple[tuple[int, str], ...]]("contest pending", ())
#: The play against which a fake out has fooled a contestant.
FOOLED = Slot("contest fooled", "")
#: How the last block went: `("full", who)`, `("partial", who)` or nothing.
BLOCK = Slot[tuple[str, ...]]("contest block", ())

#: `(kind, name, cycles left)` for each sending-off and each suppressed spell.
TIMERS = Slot[tuple[tuple[str, str, int], ...]]("contest timers", ())
#: How many choices the players' own characters have made.
DECIDED = Slot("contest decided", 0, record=True)
