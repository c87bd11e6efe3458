"""Running a rule once while noting all that it reads, rolls and writes."""

from bisect import bisect
from collections.abc import Callable, Hashable, Sequence
from itertools import accumulate
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, TypeVarTuple, cast

from sc_widgets.analysis.budget import OverBudgetError
from sc_widgets.analysis.packing import Agenda, waiting
from sc_widgets.core.checks import Check
from sc_widgets.core.dice import Answer, Ask, RandomDice
from sc_widgets.core.exact import ExactDice, Weighted, rankings
from sc_widgets.core.play import AGENDA, Play
from sc_widgets.core.state import RECORDS, Key, Slot, State, slot_of

if TYPE_CHECKING:
    from sc_widgets.analysis.memo import Memo
    from sc_widgets.analysis.trees import Tree

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)
Args = TypeVarTuple("Args")

#: The most characters whose initiative orders are listed; more are only ever rolled.
MAX_LISTED = 6
#: Stands among the slots read for all of them, even those that have no field yet.
EVERYTHING = Slot("everything", None)
_UNREAD: Any = object()


class ReadMoreError(Exception):
    """A rule reads a field that was being left out of positions. The pass must start again."""


class Chance:
    """A roll's outcomes with their weights."""

    __slots__ = ("_bounds", "_outcomes")

    def __init__(self, outcomes: Weighted[Any]) -> None:
        self._outcomes = outcomes
        self._bounds: list[float] = []

    def outcomes(self) -> Weighted[Any]:
        return self._outcomes

    def draw(self, rng: Random) -> Any:
        if not self._bounds:
            self._bounds += accumulate([weight for _, weight in self._outcomes[:-1]])
        return self._outcomes[bisect(self._bounds, rng.random())][0]


class Initiative(Chance):
    """A turn order with too many outcomes to list."""

    def __init__(self, entrants: tuple[Check, ...]) -> None:
        self._entrants = entrants

    def outcomes(self) -> Weighted[Any]:
        raise OverBudgetError

    def draw(self, rng: Random) -> Any:
        dice = RandomDice(rng.getrandbits(64))
        dice.narrating = False
        return dice.rank(self._entrants)


class Rolled(NamedTuple):
    chance: Chance
    outcome: Any


class Changes(NamedTuple):
    """What a run has done so far, in a form that can be part of a key."""

    written: tuple[tuple[Any, Any], ...]
    added: tuple[tuple[Any, int], ...]
    wiped: tuple[Slot[Any], ...]


class Question(NamedTuple):
    """A call of `Play.recall`, with the open choice and whatever had been changed by then."""

    function: Callable[..., Any]
    args: tuple[Any, ...]
    agenda: Agenda
    changes: Changes | None = None


class Answered(NamedTuple):
    question: "Tree"
    token: int


class TraceDice(ExactDice):
    """Repeats the outcomes `given`, then draws with `rng`, or without one takes the first."""

    def __init__(
        self, seen: list[Any], given: Sequence[Any], rng: Random | None, rulings: dict[str, str]
    ) -> None:
        self._seen = seen
        self._given = list(reversed(given))
        self._rng = rng
        self._rulings = rulings

    def fork(self, outcomes: Weighted[T]) -> T:
        if len(outcomes) == 1:
            return outcomes[0][0]
        return cast(T, self._take(Chance(outcomes)))

    def _take(self, chance: Chance) -> Any:
        if self._given:
            # All that came before this roll is already in the tree.
            self._seen.clear()
            return self._given.pop()
        outcome = chance.draw(self._rng) if self._rng else chance.outcomes()[0][0]
        self._seen.append(Rolled(chance, outcome))
        return outcome

    def answer(self, ask: Ask) -> Answer:
        if ask.pool is None:
            self._rulings[ask.label] = ask.default
        return super().answer(ask)

    def rank(self, entrants: tuple[Check, ...]) -> tuple[str, ...]:
        if len(entrants) > MAX_LISTED:
            return cast(tuple[str, ...], self._take(Initiative(entrants)))
        return self.fork(rankings(tuple((c.who, c.bonus + c.extra) for c in entrants)))


def _say_nothing(*parts: Any, **details: Any) -> None:
    pass


class Trace(Play[Any]):
    """A `Play` over a packed position. Record slots start from their defaults."""

    def __init__(
        self,
        memo: "Memo",
        position: int,
        agenda: Agenda,
        changes: Changes | None,
        given: Sequence[Any],
        rng: Random | None,
    ) -> None:
        #: In order: each key read, each roll (`Rolled`) and each question (`Answered`).
        self.seen: list[Any] = []
        self.reads = 0
        self.written: dict[Any, Any] = {}
        self.added: dict[Any, int] = {}
        self.wiped: tuple[Slot[Any], ...] = ()
        self.rules = memo.rules
        self.dice = TraceDice(self.seen, given, rng, memo.rulings)
        self.say = _say_nothing
        self._memo = memo
        self._fields = memo.layout.fields
        self._position = position
        self._values = {AGENDA: agenda}
        if changes:
            self.written, self.added = dict(changes.written), dict(changes.added)
            self.wiped = changes.wiped
            self._values.update(self.written)
        self._queued = []

    def __getitem__(self, key: Key[T]) -> T:
        self.reads += 1
        value: T = self._values.get(key, _UNREAD)
        if value is not _UNREAD:
            return value
        slot: Any = key[0] if type(key) is tuple else key
        found = slot.default
        if slot not in RECORDS and slot not in self.wiped:
            self.seen.append(key)
            if field := self._fields.get(key):
                if self._memo.dropped:
                    self._memo.require(field)
                found = field.decode(self._position)
            if key in self.added:
                found += self.added[key]
        value = self._values[key] = found
        return value

    def __setitem__(self, key: Key[T], value: T) -> None:
        self._values[key] = value
        if key is not AGENDA:
            self.written[key] = value
            self.added.pop(key, None)

    def add(self, key: Key[int], amount: int) -> None:
        slot = slot_of(key)
        if key in self.written or slot in RECORDS or slot in self.wiped:
            self[key] += amount
            return
        self.added[key] = self.added.get(key, 0) + amount
        if key in self._values:
            self._values[key] += amount

    def at_least(self, key: Key[int], bound: int) -> bool:
        slot = slot_of(key)
        if key in self._values or slot in RECORDS or slot in self.wiped:
            return self[key] >= bound
        return bool(self._answer(self._memo.comparison(key, bound - self.added.get(key, 0))))

    def wipe(self, *slots: Slot[Any]) -> None:
        self.wiped += slots
        for table in (self._values, self.written, self.added):
            for key in [key for key in table if slot_of(key) in slots]:
                del table[key]

    def forget(self, key: Key[Any]) -> None:
        self[key] = slot_of(key).default

    def recall(self, question: Callable[[Any, *Args], H], *args: *Args) -> H:
        changes = None
        if self.written or self.added or self.wiped:
            changes = Changes(tuple(self.written.items()), tuple(self.added.items()), self.wiped)
        asked = Question(question, args, waiting(self._values[AGENDA]), changes)
        answer: H = self._answer(self._memo.question(asked))
        return answer

    def _answer(self, question: "Tree") -> Any:
        self.reads += 1
        leaf = self._memo.follow(question, self._position)
        self.seen.append(Answered(question, leaf.token))
        return leaf.value

    def state(self) -> State:
        self.seen.append(EVERYTHING)
        values = {key: self[key] for key in (*self._fields, *self._values, *self.added)}
        return State({k: v for k, v in values.items() if v != slot_of(k).default})
