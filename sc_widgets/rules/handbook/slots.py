"""The parts of a Handbook state. The comment on each gives its index.

A pool is whoever shares completion: a group, or one character under individual completion.
"""

from typing import Any

from sc_widgets.core.state import Slot

Names = Slot[tuple[str, ...]]
Rows = Slot[tuple[tuple[Any, ...], ...]]

COMPLETION = Slot("completion", 0)  # pool
QUOTA = Slot("quota", 0)  # pool, scope, skill
DEMERITS = Slot("demerits", 0)  # pool
FAILURES = Slot("failures", 0)  # pool
REACHED = Slot("reached", 0)  # pool: the highest threshold that has fired
AID = Slot("aid", 0)  # character
CLOCK = Slot("clock", 0)  # cycles added to the time pressure
#: As `CYCLE`, but it stops at 2. Rules that single out the start read this, so that to the odds
#: all later cycles are alike.
EARLY_CYCLE = Slot("early cycle", 0)
OVERTIME = Slot("overtime", False)
FREQUENCY = Slot("frequency", 0)  # in rounds, once an effect has changed it
ELAPSED = Slot("elapsed", 0, record=True)
GAUGE = Slot("gauge", 0)  # counter: how far it is from its start
SCORE = Slot("idle gauge", 0, record=True)  # as GAUGE, for a counter that no rule reads
DC_SHIFT = Slot("dc shift", 0)  # what it applies to, obstacle or NPC
LASTING = Rows("lasting", ())  # character, or "" for the scene
TIMED = Slot("timed", False)  # whether anything in LASTING can lapse
DISCOVERED = Slot("discovered", False)  # character: the free discovery check is used
SWIFT = Slot("swift", -1)  # character: the cycle whose swift action is spent
CASTING = Slot[tuple[Any, ...]]("casting", ())  # character: half-cycles owed, and the ability
USES = Slot("uses", 0, record=True)  # character, ability
SPOILED = Slot("spoiled", False)
EPILOGUE = Rows("epilogue", (), record=True)

# Wiped every cycle.
SURPRISED = Slot("surprised", False)  # character
TRIED = Slot("tried", False)  # character
AIDED = Slot("aided", False)  # character
PRIMARIES = Names("primaries", ())  # side, scope
HELPERS = Names("helpers", ())  # character
STANDARD = Slot("standard", False)  # character: took a standard action in a 1-round cycle
BUSY = Slot("busy", False)  # character: did something that a standard action cannot pair with
SPARE = Slot("spare", False)  # character: the second ability of a long half-cycle is unused
MOVED = Slot("moved", False)  # pool
HUSTLED = Slot("hustled", False)  # pool
HALTED = Slot("halted", False)  # pool
GAINED = Slot("gained", 0)  # pool: bonus squares
FACED = Slot("faced", False)  # pool, obstacle
RESTING = Slot("resting", False)  # character
TRACKED = Slot("tracked", False)  # pool
MET = Slot("met", False)  # pool of quarry: contact has been ruled on
EACH_CYCLE = (SURPRISED, TRIED, AIDED, PRIMARIES, HELPERS, STANDARD, BUSY, SPARE)
EACH_CYCLE_ON_THE_MOVE = (MOVED, HUSTLED, HALTED, GAINED, FACED, RESTING, TRACKED, MET)

# Movement and obstacles.
HUSTLES = Slot("hustles", 0)  # pool
WINDED = Slot("winded", False)  # pool
RESTED = Slot("rested", 0)  # character: rounds of unbroken rest
TRAVEL = Slot[tuple[Any, ...]]("travel", ())  # character: speed, mode, skill, DC
AWARE = Slot("aware", False)  # pool, obstacle
BYPASS = Slot("bypass", 0)  # pool, obstacle: completion earned against it
CLEARED = Slot("cleared", False)  # pool, obstacle
SLOWED = Slot("slowed", False)  # pool, obstacle
ENGAGED = Slot("engaged", False)  # pool, obstacle of limited occurrence
ARRIVALS = Slot("arrivals", 0)  # obstacle
DELAY = Slot("delay", 0)  # pool, obstacle: cycles spent at it
GONE = Slot("gone", False)  # obstacle
HARM = Slot("harm", 0)  # obstacle
HUNTER = Slot("hunter", -1)  # obstacle: its creature's square, once it gives chase

# Chases.
HURDLES = Rows("hurdles", ())
AUGMENT = Slot[tuple[Any, ...]]("augment", ())  # obstacle, statistic: bonus, uses, maker's pool
OBSCURED = Slot("obscured", 0)  # square: the Stealth roll
TRAIL_AID = Slot("trail aid", 0)  # character
EXERTION = Slot("exertion", 0)  # character: rounds since a long rest

# Influence.
PHASE = Slot("phase", 0)
PHASE_CYCLE = Slot("phase cycle", 0)
SWAY = Slot("sway", 0)  # pool, NPC
INFLUENCE = Slot("influence", 0)  # pool, NPC: completion toward the next step
UNDERMINED = Slot("undermined", 0)  # pool, rival pool, NPC
RIVALRY = Slot("rivalry", 0)  # side, NPC: how many -2 penalties it has
PINNED = Slot[tuple[int, ...]]("pinned", ())  # rival pool, NPC: strengths ascribed to them
RECOGNISED = Slot("recognised", False)  # side, NPC
ABSENT = Slot("absent", False)  # character, NPC: she must be located first
FAVORS = Slot("favors", 0)  # character, NPC, favor
BLACKMAILED = Slot("blackmailed", False, record=True)  # character, NPC
OBJECTIVE = Slot("objective", "")  # objective: the GM's "met" or "unmet"
OWNER = Slot("owner", "")  # objective
