"""A position as one integer, so that positions are quick to change, compare and merge.

A slot gets a field of bits when it first leaves its default, which is stored as zero. The lowest
bits name the `Step` that comes next.
"""

from collections import defaultdict
from collections.abc import Hashable
from typing import Any, Generic, NamedTuple, TypeVar

from sc_widgets.core.actions import Action
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.state import Slot, slot_of

H = TypeVar("H", bound=Hashable)
Agenda = tuple[tuple[Any, ...], ...]

WIDTH = 20
#: No field crosses a multiple of this, so that NumPy can work on each word of it alone.
WORD = 64
#: The bits of a position that hold the number of its step. They are 0 once the game is over.
STEP = (1 << WIDTH) - 1


def waiting(agenda: Agenda) -> Agenda:
    """Only the choice that holds the agenda up, if any."""
    return agenda[:1] if agenda and agenda[0][0].startswith("?") else ()


class Step(NamedTuple):
    """What comes next: the `action` chosen, or else the agenda's first task, or else a choice."""

    agenda: Agenda
    action: Action | None = None

    @property
    def is_choice(self) -> bool:
        return self.action is None and bool(not self.agenda or waiting(self.agenda))


class Numbering(Generic[H]):
    """Gives each distinct value the next number."""

    def __init__(self, first: H) -> None:
        self.values = [first]
        self._numbers = {first: 0}

    def number(self, value: H) -> int:
        number = self._numbers.setdefault(value, len(self.values))
        if number == len(self.values):
            self.values.append(value)
        return number


class Field:
    """Where a slot that holds words or tuples is kept, by the number of its value."""

    width = WIDTH
    #: Bits left free above it, for the carry of an addition.
    spare = 0

    def __init__(self, default: Any, shift: int) -> None:
        self.default = default
        self.shift = shift
        self.ones = (1 << self.width) - 1
        self.mask = self.ones << shift
        self._numbering = Numbering(default)

    def encode(self, value: Any) -> int:
        return self._numbering.number(value) << self.shift

    def decode(self, position: int) -> Any:
        return self._numbering.values[position >> self.shift & self.ones]


class FlagField(Field):
    width = 1

    def encode(self, value: Any) -> int:
        return self.mask if bool(value) != self.default else 0

    def decode(self, position: int) -> Any:
        return bool(position & self.mask) != self.default


class NumberField(Field):
    """The distance from the default in two's complement, so that adding needs no reading."""

    spare = 1
    _HALF = 1 << WIDTH - 1

    def encode(self, value: Any) -> int:
        return self.change(value - self.default)

    def change(self, amount: int) -> int:
        if abs(amount) >= self._HALF:
            raise SkillChallengeError(
                f"A figure reaches {amount:,}, and the odds count up to {self._HALF - 1:,}. "
                "Scale the challenge down."
            )
        return (amount & self.ones) << self.shift

    def decode(self, position: int) -> Any:
        return ((position >> self.shift & self.ones) ^ self._HALF) - self._HALF + self.default


class Layout:
    """The fields given out so far."""

    def __init__(self) -> None:
        self.fields: dict[Any, Field] = {}
        self.steps: Numbering[Step] = Numbering(Step((("over",),)))
        #: Every bit that is in a field. Masking with it drops the carries.
        self.used = STEP
        self.size = WIDTH
        self._slot_masks: dict[str, int] = defaultdict(int)

    def add(self, key: Any) -> Field:
        default = slot_of(key).default
        kind = {bool: FlagField, int: NumberField}.get(type(default), Field)
        if self.size % WORD + kind.width + kind.spare > WORD:
            self.size += -self.size % WORD
        field = self.fields[key] = kind(default, self.size)
        self.size += field.width + field.spare
        self.used |= field.mask
        self._slot_masks[slot_of(key)] |= field.mask
        return field

    def mask(self, *slots: Slot[Any]) -> int:
        """The bits of these slots, for every index."""
        return sum(self._slot_masks[slot] for slot in slots)

    def step(self, position: int) -> Step:
        return self.steps.values[position & STEP]

    def with_action(self, position: int, action: Action) -> int:
        """The position once `action` is chosen, and before it is taken."""
        step = self.step(position)._replace(action=action)
        return position - (position & STEP) + self.steps.number(step)

    def read(self, position: int, key: Any) -> Any:
        field = self.fields.get(key)
        return field.decode(position) if field else slot_of(key).default
