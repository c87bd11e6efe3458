"""Decision trees that stand in for a rule: what it does, by what it reads and rolls."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from sc_widgets.analysis.packing import STEP

if TYPE_CHECKING:
    from sc_widgets.analysis.tracing import Chance, Changes, Trace

#: Where an `Effect` leaves the game: in mid-action, at a choice, in a new cycle, or over.
BUSY, CHOOSING, NEW_CYCLE, OVER = range(4)


class Effect:
    """What one run did: the next position is `(position | clears) + offset`, less carries."""

    __slots__ = ("clears", "gains", "idle", "leaves", "offset", "step")

    def __init__(
        self, clears: int, bits: int, leaves: int, gains: tuple[tuple[Any, float], ...] = ()
    ) -> None:
        self.clears = clears
        self.offset = bits - clears
        self.leaves = leaves
        #: What it adds to record slots.
        self.gains = gains
        self.step = bits & STEP
        #: Whether it does nothing but name the next `step`.
        self.idle = clears == STEP and bits == self.step and not gains and leaves < NEW_CYCLE

    def clear_too(self, mask: int) -> None:
        if not self.clears & mask:
            self.clears |= mask
            self.offset -= mask
            self.idle = False


#: The effects that a step can have at some position, with their chances.
Plan = list[tuple[Effect, float]]


class Node:
    """Branches on the fields under `mask`, on a `chance` or on a `question`, or is a leaf."""

    __slots__ = (
        *("asked", "chance", "children", "known", "mask"),
        *("question", "reads", "rolls", "token", "value"),
    )

    def __init__(
        self, known: int = 0, rolls: tuple[Any, ...] = (), asked: tuple["Tree", ...] = ()
    ) -> None:
        #: The fields read, the outcomes rolled and the questions asked on the way here.
        self.known = known
        self.rolls = rolls
        self.asked = asked
        self.mask = 0
        #: The mask of each field in the order read. The children differ only in the last.
        self.reads: tuple[int, ...] = ()
        self.chance: Chance | None = None
        self.question: Tree | None = None
        self.children: dict[Any, Node] = {}
        #: A leaf's `Effect`, or its answer to a question.
        self.value: Any = None
        #: The answer's number, which is quicker to look up than the answer.
        self.token = 0

    def child(self, key: Any) -> "Node":
        """A node to go under `key`."""
        if self.chance:
            return Node(self.known, (*self.rolls, key), self.asked)
        if self.question:
            return Node(self.known, self.rolls, (*self.asked, self.question))
        return Node(self.known | self.mask, self.rolls, self.asked)

    def extend(self, key: Any) -> "Node":
        child = self.children[key] = self.child(key)
        return child

    def guard(self, mask: int) -> None:
        """Keep what is here for positions with that field at its default."""
        below = Node(self.known | mask, self.rolls, self.asked)
        below.mask, below.reads, below.children = self.mask, self.reads, self.children
        below.chance, below.question, below.value = self.chance, self.question, self.value
        below.token = self.token
        self.mask, self.reads, self.children = mask, (mask,), {0: below}
        self.chance = self.question = self.value = None

    def make_room(self, position: int) -> None:
        """Stop reading at the first field in which `position` differs from the children."""
        sample = next(iter(self.children))
        mask = 0
        for count, field in enumerate(self.reads[:-1], 1):
            mask |= field
            if (position ^ sample) & field:
                rest = Node(self.known | mask, self.rolls, self.asked)
                rest.mask, rest.reads = self.mask ^ mask, self.reads[count:]
                rest.children = {bits & rest.mask: node for bits, node in self.children.items()}
                self.mask, self.reads = mask, self.reads[:count]
                self.children = {sample & mask: rest}
                return


class Tree:
    """All that is known of one rule. `run` plays it, and returns a leaf's value."""

    __slots__ = (
        *("agenda", "changes", "comparisons", "mask", "plans"),
        *("read", "root", "run", "shortcuts", "users"),
    )

    def __init__(
        self,
        run: Callable[["Trace"], Any],
        agenda: tuple[tuple[Any, ...], ...],
        changes: "Changes | None" = None,
    ) -> None:
        self.run = run
        self.agenda = agenda
        self.changes = changes
        self.root: Node | None = None
        #: Every field that any path depends on: those that it `read`, and those that it compared.
        self.mask = self.read = 0
        self.comparisons: frozenset[Comparison] = frozenset()
        #: The trees that ask this one.
        self.users: set[Tree] = set()
        #: By the bits under `mask`: the first roll or leaf, and the whole spread of effects.
        self.shortcuts: dict[int, Node] = {}
        self.plans: dict[int, Plan] = {}

    def depends_on(
        self, mask: int, read: int, comparisons: frozenset["Comparison"] = frozenset()
    ) -> None:
        if mask & ~self.mask:
            self.mask |= mask
            self.shortcuts.clear()
            self.plans.clear()
        elif not read & ~self.read and comparisons <= self.comparisons:
            return
        self.read |= read
        self.comparisons |= comparisons
        for user in self.users:
            user.depends_on(mask, read, comparisons)


class Comparison(Tree):
    """A call of `Play.at_least`. It is answered without a run."""

    __slots__ = ("bound", "key")

    def __init__(self, key: Any, bound: int) -> None:
        super().__init__(lambda s: s.at_least(key, bound), ())
        self.key = key
        self.bound = bound
        self.comparisons = frozenset([self])


#: The leaves of every comparison.
NO, YES = Node(), Node()
NO.value, YES.value, YES.token = False, True, 1
