"""The working copy of a state that one action changes, with the dice and the agenda."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Generic, TypeVar, TypeVarTuple, cast

from sc_widgets.core.checks import Check
from sc_widgets.core.dice import Dice, passes
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.state import Key, Slot, State, slot_of

R_co = TypeVar("R_co", covariant=True)
T = TypeVar("T")
H = TypeVar("H", bound=Hashable)
F = TypeVar("F", bound=Callable[..., None])
Q = TypeVar("Q", bound=Callable[..., Hashable])
Args = TypeVarTuple("Args")

#: What is still to happen, next first: `(task name, *arguments)` or `("?" + choice, ...)`.
AGENDA = Slot[tuple[tuple[Any, ...], ...]]("agenda", ())
#: Empty until the challenge is over; then `won`, `lost`, `draw` or a rule set's own word.
OUTCOME = Slot("outcome", "")

_TASKS: dict[str, Callable[..., None]] = {}
_NAMES: dict[Callable[..., None], str] = {}


def task(name: str) -> Callable[[F], F]:
    """Let `Play.then` queue a function. `name` and the arguments are stored in saved games."""

    def register(function: F) -> F:
        # The same module may name it again, as a notebook does when a cell is run twice.
        if _TASKS.get(name, function).__module__ != function.__module__:
            raise SkillChallengeError(f"A different task is named '{name}'. Choose another name.")
        _TASKS[name] = function
        _NAMES[function] = name
        return function

    return register


def recalled(question: Q) -> Q:
    """Make every call of `question(s, *args)` go through `Play.recall`. No keywords are taken."""

    @wraps(question)
    def ask(s: "Play[Any]", *args: Any) -> Any:
        return s.recall(question, *args)

    return cast(Q, ask)


class Play(Generic[R_co]):
    """What a rule works on. The state that it was made from is never changed.

    Keep each task small, and prefer `add` to `+=` and `at_least` to `>=`: the odds run a task
    once for each combination of values that it reads.
    """

    def __init__(self, rules: R_co, state: State, dice: Dice | None = None) -> None:
        self.rules = rules
        self.dice = dice or Dice()
        self.say = self.dice.say
        self._values = dict(state.items())
        self._queued: list[tuple[Any, ...]] = []

    def __getitem__(self, key: Key[T]) -> T:
        value: T = self._values.get(key, slot_of(key).default)
        return value

    def __setitem__(self, key: Key[T], value: T) -> None:
        if value == slot_of(key).default:
            self._values.pop(key, None)
        else:
            self._values[key] = value

    def add(self, key: Key[int], amount: int) -> None:
        """Change a number without looking at it."""
        self[key] = self[key] + amount

    def at_least(self, key: Key[int], bound: int) -> bool:
        """Compare a number without looking at it.

        The exact odds follow a number that is only added to and compared as one histogram.
        """
        return self[key] >= bound

    def wipe(self, *slots: Slot[Any]) -> None:
        """Reset these slots for every index."""
        self._values = {k: v for k, v in self._values.items() if slot_of(k) not in slots}

    def forget(self, key: Key[Any]) -> None:
        """Say that only the GM could make this slot matter again before it is wiped.

        Play keeps it. The odds reset it, so that positions which differ only in it can merge.
        """

    def recall(self, question: Callable[[Any, *Args], H], *args: *Args) -> H:
        """Call `question`, which may only read slots. It takes and returns hashable things.

        The odds then tell positions apart by its answer, and not by all that it read. Use it
        where many values come down to a few answers.
        """
        return question(self, *args)

    def passes(self, check: Check) -> bool:
        return self.dice.resolve(passes, check)

    def then(self, function: Callable[[Any, *Args], None], *args: *Args) -> None:
        """Queue a `task`. Tasks run in the order queued, ahead of those queued by earlier steps."""
        self._queued.append((_NAMES[function], *args))

    def wait_for(self, choice: str, *args: str | int) -> None:
        """Queue a choice. The agenda stops there until an action calls `chosen`."""
        self._queued.append(("?" + choice, *args))

    @property
    def waiting(self) -> tuple[Any, ...]:
        """The choice that holds up the agenda, as `(choice, *arguments)`, or `()`."""
        agenda = self[AGENDA]
        if agenda and agenda[0][0].startswith("?"):
            return (agenda[0][0][1:], *agenda[0][1:])
        return ()

    def chosen(self) -> None:
        self[AGENDA] = self[AGENDA][1:]

    def flush(self) -> None:
        """End a step: put what it queued on the agenda."""
        if self[OUTCOME]:
            self[AGENDA] = ()
        elif self._queued:
            self[AGENDA] = (*self._queued, *self[AGENDA])
        self._queued = []

    def run_task(self) -> bool:
        """Run the next task, or return False if somebody must choose first."""
        agenda = self[AGENDA]
        if not agenda or agenda[0][0].startswith("?"):
            return False
        self[AGENDA] = agenda[1:]
        name, *args = agenda[0]
        _TASKS[name](self, *args)
        self.flush()
        return True

    def state(self) -> State:
        return State(self._values)
