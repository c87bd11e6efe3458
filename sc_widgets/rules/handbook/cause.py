"""What sets effects off, and the tests that decide whom they befall."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from sc_widgets.core.characters import SWAY_LEVELS
from sc_widgets.core.schema import plain
from sc_widgets.core.state import Key
from sc_widgets.core.turns import CYCLE
from sc_widgets.rules.handbook import lasting, slots
from sc_widgets.rules.handbook.lasting import FOREVER
from sc_widgets.rules.handbook.schema.effects import Test
from sc_widgets.rules.handbook.schema.skills import Span, span
from sc_widgets.rules.handbook.trial import Trial

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.base import Scene


#: A value for `Cause.lasts`.
THE_PHASE = 0


class Cause(NamedTuple):
    """What set some effects off, and whom they befall."""

    who: tuple[str, ...]
    name: str
    rule: str
    trial: Trial | None = None
    ally: str = ""
    unaware: bool = False
    #: The secret that hides all of it, such as an obstacle that the party has not met.
    fact: str = ""
    #: How long bonuses and conditions last by default: cycles, `FOREVER`, or `THE_PHASE`.
    lasts: int = FOREVER
    depth: int = 0

    @property
    def place(self) -> str:
        return self.trial.name if self.trial else ""

    @property
    def obstacle(self) -> str:
        return self.place if self.trial and self.trial.purpose == "bypass" else ""


def gauge(s: "Scene", name: str) -> int:
    """The value of one of the file's own counters."""
    start: int = s.rules.challenge.counters[name].start
    return start + s[s.rules.gauge_slot(name), name]


def holds(s: "Scene", test: Test | None, who: str) -> bool:
    return test is None or all(_clauses(s, test, who))


def _within(s: "Scene", key: Key[int], values: Span) -> bool:
    return s.at_least(key, values.start) and not s.at_least(key, values.end + 1)


def _clauses(s: "Scene", test: Test, who: str) -> Iterator[bool]:
    """Whether each key that is given holds. A slot is read only if those before it did."""
    rules = s.rules
    if test.side:
        yield test.side == rules.sides[who]
    if test.feature:
        yield any(rules.cast[who].has(feature) for feature in test.feature)
    if test.condition:
        yield any(plain(old.name) in test.condition for old in lasting.held(s, who))
    if test.completion:
        yield _within(s, (slots.COMPLETION, rules.pool(who)), span(test.completion))
    if test.cycle:
        yield _within(s, CYCLE, span(test.cycle))
    for name, values in test.counters.items():
        yield span(values).covers(gauge(s, name))
    for npc, least in test.sway.items():
        yield rules.sway(s, who, npc) >= SWAY_LEVELS.index(least)
    if test.overtime is not None:
        yield test.overtime == s[slots.OVERTIME]
    if test.imbued:
        yield all(old.name != test.imbued for old in lasting.held(s, "", "suppressed"))
    if test.everyone:
        yield all(holds(s, test.everyone, name) for name in rules.members(s, rules.groups[who]))
    if test.unless:
        yield not holds(s, test.unless, who)
