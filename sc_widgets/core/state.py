"""A position in play: an immutable set of named slots.

Rules read and write single slots. That lets saving, the GM's counters and the odds work on any
rule set without knowing its shape: what a step never reads cannot change what it does.
"""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, Generic, Self, TypeAlias, TypeVar

from sc_widgets.core.errors import SkillChallengeError

T = TypeVar("T")

#: The names of the slots declared with `record=True`.
RECORDS: set[str] = set()
#: Every slot by its name, which is all that a saved state keeps of it.
SLOTS: dict[str, "Slot[Any]"] = {}


class Slot(str, Generic[T]):
    """One named part of a state, such as `AID`, read as `s[AID, "Ash"]`.

    Its name is stored in saved games. Values are numbers, strings and tuples of them.
    A `record` slot only keeps score for display: no rule's outcome may depend on it.
    """

    default: T

    def __new__(cls, name: str, default: T, *, record: bool = False) -> Self:
        if name in SLOTS and (SLOTS[name].default, name in RECORDS) != (default, record):
            raise SkillChallengeError(f"A different slot is named '{name}'. Choose another name.")
        slot = super().__new__(cls, name)
        slot.default = default
        SLOTS[name] = slot
        if record:
            RECORDS.add(name)
        return slot

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Slot, record=self in RECORDS), (str(self), self.default)


Key: TypeAlias = Slot[T] | tuple[Slot[T], *tuple[str | int, ...]]


def slot_of(key: Any) -> Any:
    return key[0] if type(key) is tuple else key


def frozen(value: Any) -> Any:
    """JSON's lists as tuples, all the way down."""
    return tuple(map(frozen, value)) if isinstance(value, list) else value


class State:
    """The slots that differ from their defaults. Equal positions are equal and hash alike."""

    __slots__ = ("_values",)

    def __init__(self, values: Mapping[Any, Any] | None = None) -> None:
        self._values = dict(values or {})

    def __getitem__(self, key: Key[T]) -> T:
        value: T = self._values.get(key, slot_of(key).default)
        return value

    def items(self) -> Iterator[tuple[Any, Any]]:
        return iter(self._values.items())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self._values == other._values

    def __hash__(self) -> int:
        return hash(frozenset(self._values.items()))

    def __repr__(self) -> str:
        return f"State({self._values!r})"

    def without_records(self) -> "State":
        """Only what can still change the outcome."""
        return State({k: v for k, v in self._values.items() if slot_of(k) not in RECORDS})

    def to_data(self) -> list[Any]:
        return list(self._values.items())

    @classmethod
    def from_data(cls, data: list[Any], shared: dict[Any, Any] | None = None) -> "State":
        """The states of a long game repeat their keys, and keep one copy of each in `shared`."""
        one = ({} if shared is None else shared).setdefault
        pairs = ((tuple(key) if type(key) is list else key, frozen(value)) for key, value in data)
        return cls({one(key, key): one(v, v) if type(v) is str else v for key, v in pairs})
