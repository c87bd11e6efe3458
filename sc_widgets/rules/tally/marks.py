"""The two tallies, and everything else that a tally game keeps track of."""

from typing import TYPE_CHECKING, TypeAlias

from sc_widgets.core.duration import counted
from sc_widgets.core.events import PROGRESS, secret
from sc_widgets.core.play import Play
from sc_widgets.core.rules import EARNED
from sc_widgets.core.state import Slot

if TYPE_CHECKING:
    from sc_widgets.rules.tally.rules import Tally

Scene: TypeAlias = "Play[Tally]"

SUCCESSES = Slot("tally successes", 0)
FAILURES = Slot("tally failures", 0)
#: Kept only for a skill with a cap, and only where repeats are barred.
SKILL_SUCCESSES = Slot("skill successes", 0)
LAST_SKILL = Slot("last skill", "")
#: How the support check for the next roll went: `made`, `missed`, or nothing if none was tried.
SUPPORT = Slot("support", "")
#: The advantage or disadvantage that the GM has given the next roll.
EDGE = Slot("next roll", "")
#: Whether a creature has already counted for being forced out.
COUNTED = Slot("creature counted", False)
#: `(name, is a foe, is here)` for each creature that has come or gone.
CREATURES = Slot[tuple[tuple[str, bool, bool], ...]]("creatures", (), record=True)
MISSES = Slot("misses", 0, record=True)


def mark(s: Scene, success: bool, who: str = "") -> None:
    """Add one to a tally, and finish the log's last line with the new count."""
    slot = SUCCESSES if success else FAILURES
    s.add(slot, 1)
    if who:
        s.add((EARNED if success else MISSES, who), 1)
    if s.dice.narrating:
        count = counted(s[slot], "success" if success else "failure")
        s.dice.amend(secret(PROGRESS, f" ({count} so far)"), earned=int(success))
