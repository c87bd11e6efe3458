"""What changes during a duel, and the names of its secrets."""

from typing import TYPE_CHECKING, Any, TypeAlias

from sc_widgets.core.play import Play
from sc_widgets.core.state import Slot

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.duel.rules import Duel

Debate: TypeAlias = "Play[Duel]"

BIASES, GOAL, DEADLINE, STAKES = "biases", "goal", "deadline", "stakes"

#: The side that must speak next, and the side that it faces (empty until one is picked).
FLOOR = Slot("duel floor", "")
FOE = Slot("duel foe", "")
#: The side that the next opener may not pick.
SPARED = Slot("duel spared", "")
#: Whoever has an extra turn to keep the sides alternating, and whose turn at that comes next.
STAND_IN = Slot("duel stand-in", "")
ROTA = Slot("duel rota", 0)

#: The argument that stands. There is no speaker between exchanges.
SPEAKER = Slot("duel speaker", "")
TACTIC = Slot("duel tactic", "")
DC = Slot("duel dc", 0)
ANTE = Slot("duel ante", 0)
#: Whether it pays extra: an allegory that opened, or mockery of a disliked tactic.
PRIMED = Slot("duel primed", False)

#: By side: the successes scored against it, which is also the momentum that it has lost.
LOST = Slot("duel lost", 0)
OUT = Slot("duel out", False)
#: By tactic: the party's good checks towards a quota.
QUOTA = Slot("duel quota", 0)
#: The GM's changes to what beats a side, and to the cycles allowed.
RESOLVE_SHIFT = Slot("duel resolve shift", 0)
DEADLINE_SHIFT = Slot("duel deadline shift", 0)

#: By duelist.
EDGES = Slot[tuple[str, ...]]("duel edges", ())
AID = Slot("duel aid", 0)
TEAM_WINS = Slot("duel team wins", 0)
FELL_FLAT = Slot("duel fell flat", False)
PENALTY = Slot("duel penalty", 0)
#: By duelist and skill: the exchanges won with it.
REPEATS = Slot("duel repeats", 0)

#: Who has tried to read the audience: before the duel, or since it began.
STUDIED = Slot("duel studied", False)
#: Who has failed to seed; the biases seeded for a duelist; those closed to a side.
SHUNNED = Slot("duel shunned", False)
SEEDED = Slot[tuple[str, ...]]("duel seeded", ())
SOURED = Slot[tuple[str, ...]]("duel soured", ())
#: Under limited completion: who has seeded for a side, and aided a duelist, this cycle.
SEEDERS = Slot[tuple[str, ...]]("duel seeders", ())
HELPERS = Slot[tuple[str, ...]]("duel helpers", ())
#: By spell: the cycles for which it stays suppressed.
SUPPRESSED = Slot("duel suppressed", 0)

#: For the board: `(who, tactic, total, passed)` for each check of this exchange.
TRAIL = Slot[tuple[tuple[Any, ...], ...]]("duel trail", (), record=True)
EXCHANGES = Slot("duel exchanges", 0, record=True)
LAST_WIN = Slot("duel last win", "", record=True)
