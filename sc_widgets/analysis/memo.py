"""What has been learnt of one challenge's rules, so that each path through them is run once."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any, TypeAlias, cast

from sc_widgets.analysis.assumptions import Notes, watched
from sc_widgets.analysis.budget import Budget
from sc_widgets.analysis.packing import STEP, Field, Layout, NumberField, Step, waiting
from sc_widgets.analysis.tracing import EVERYTHING, Answered, Question, ReadMoreError, Rolled, Trace
from sc_widgets.analysis.trees import (
    BUSY,
    CHOOSING,
    NEW_CYCLE,
    NO,
    OVER,
    YES,
    Comparison,
    Effect,
    Node,
    Plan,
    Tree,
)
from sc_widgets.core.actions import Action
from sc_widgets.core.play import AGENDA, OUTCOME, Play, recalled
from sc_widgets.core.rules import Rules
from sc_widgets.core.state import RECORDS, SLOTS, State, slot_of
from sc_widgets.core.turns import CYCLE

#: Makes every choice in a game. It must be hashable, and may only read slots.
Chooser: TypeAlias = Callable[[Play[Any]], Action]

#: The work that a run of a rule counts for: so much, and so much more for each slot read.
RUN_COST, READ_COST = 35, 3
PLAN_COST = 3
#: The trees are dropped when they take this much. Their size is counted in shortcuts, which take
#: so many bytes each, and 1 more for so many bits of a position.
MAX_BYTES = 300_000_000
SHORTCUT_BYTES, BITS_PER_BYTE = 250, 20
LEAF_SIZE = 8
MAX_SHORTCUTS = 40_000


class Programme(dict[int, Tree]):
    """The tree for each step's number, with the choices made by one chooser."""

    def __init__(self, find: Callable[[int], Tree]) -> None:
        self._find = find

    def __missing__(self, number: int) -> Tree:
        tree = self[number] = self._find(number)
        return tree


class Memo:
    """Grows a `Tree` for each step and question as positions call for it.

    A slot that has never left its default is in no tree. The nodes that relied on that are
    remembered, and get a guard if it ever does.
    """

    def __init__(
        self, rules: Rules[Any], budget: Budget | None = None, layout: Layout | None = None
    ) -> None:
        #: The sheet figures that had to be assumed, and the GM's rulings taken by default.
        self.assumed: Notes = {}
        self.rulings: dict[str, str] = {}
        self.rules = watched(rules, self.assumed)
        self.budget = budget or Budget()
        self.layout = layout or Layout()
        #: The bits that any rule has read.
        self.live = STEP
        #: The bits that a pass under way has left out of its positions, as nothing reads them.
        self.dropped = 0
        #: The bits that any rule has compared.
        self.compared = 0
        self._size = 0
        self._tasks = Programme(self._task_tree)
        self._programmes: dict[Chooser, Programme] = {}
        self._questions: dict[Question, Tree] = {}
        self._comparisons: dict[Any, dict[int, Comparison]] = defaultdict(dict)
        self._tokens: dict[Any, int] = {}
        self._relying: dict[Any, list[tuple[Tree, Node]]] = defaultdict(list)
        self._clearing: dict[Any, list[Effect]] = defaultdict(list)

    def pack(self, state: State) -> int:
        position = 0 if state[OUTCOME] else self.layout.steps.number(Step(state[AGENDA]))
        for key, value in state.items():
            slot = SLOTS[slot_of(key)]
            if slot != AGENDA and slot not in RECORDS:
                named = (slot, *key[1:]) if type(key) is tuple else slot
                position += self._field(named).encode(value)
        return position

    def programme(self, chooser: Chooser) -> Programme:
        def find(number: int) -> Tree:
            step = self.layout.step(number)
            if not step.is_choice:
                return self._tasks[number]
            # What follows an open choice is no part of making it, so they can share a tree.
            choose = recalled(chooser) if step.agenda else chooser
            return Tree(lambda s: self.choice(step, choose(s)), step.agenda)

        return self._programmes.setdefault(chooser, Programme(find))

    def choice(self, step: Step, action: Action) -> Effect:
        return Effect(STEP, self.layout.steps.number(Step(step.agenda, action)), BUSY)

    def ask(self, position: int, function: Callable[..., Any], *args: Any) -> Any:
        """What `function(play, *args)` returns at a position. It may only read slots."""
        agenda = waiting(self.layout.step(position).agenda)
        return self.follow(self.question(Question(function, args, agenda)), position).value

    def question(self, question: Question) -> Tree:
        tree = self._questions.get(question)
        if tree is None:
            function, args, agenda, changes = question
            tree = Tree(lambda s: function(s, *args), agenda, changes)
            self._questions[question] = tree
        return tree

    def comparison(self, key: Any, bound: int) -> Comparison:
        tree = self._comparisons[key].get(bound)
        if tree is None:
            tree = Comparison(key, bound)
            if field := self.layout.fields.get(key):
                self.require(field)
                self._compare(tree, field)
            self._comparisons[key][bound] = tree
        return tree

    def _compare(self, tree: Comparison, field: Field) -> None:
        tree.depends_on(field.mask, 0)
        self.compared |= field.mask
        self.live |= field.mask

    def require(self, field: Field) -> None:
        """Raises `ReadMoreError` if the pass under way has left the field out."""
        if field.mask & self.dropped:
            self.live |= field.mask
            raise ReadMoreError

    def follow(self, question: Tree, position: int) -> Node:
        """The leaf that holds a question's answer at `position`."""
        return question.shortcuts.get(position & question.mask) or self.reach(question, position)

    def reach(self, tree: Tree, position: int, rng: Random | None = None) -> Node:
        """The first roll or leaf that `position` leads to. A new path is run to its leaf."""
        node = tree.root
        if node is None:
            if not isinstance(tree, Comparison):
                return self.grow(tree, None, None, position, rng)[1]
            node = YES if self.layout.read(position, tree.key) >= tree.bound else NO
        while True:
            if node.mask:
                key = position & node.mask
            elif asked := node.question:
                # `follow`, without the call: simulations spend most of their time here.
                leaf = asked.shortcuts.get(position & asked.mask) or self.reach(asked, position)
                key = leaf.token
            else:
                break
            if (child := node.children.get(key)) is None:
                return self.grow(tree, node, key, position, rng)[1]
            node = child
        shortcuts = tree.shortcuts
        if len(shortcuts) == MAX_SHORTCUTS:
            self._size -= MAX_SHORTCUTS
            shortcuts.clear()
        shortcuts[position & tree.mask] = node
        self._size += 1
        return node

    def roll(self, tree: Tree, node: Node, position: int, rng: Random) -> Effect:
        """The effect of a step, from a node part of the way down, with rolls drawn from `rng`."""
        while node.children:
            if chance := node.chance:
                key = chance.draw(rng)
            elif node.question:
                key = self.follow(node.question, position).token
            else:
                key = position & node.mask
            node = node.children.get(key) or self.grow(tree, node, key, position, rng)[1]
        effect: Effect = node.value
        return effect

    def spread(self, tree: Tree, position: int) -> Plan:
        """Every effect that a step can have at `position`, with its chance."""
        if (known := tree.plans.get(position & tree.mask)) is not None:
            return known
        plan: Plan = []
        pending = [(tree.root or self.grow(tree, None, None, position)[0], 1.0)]
        while pending:
            node, weight = pending.pop()
            while node.mask or node.question:
                asked = node.question
                key = self.follow(asked, position).token if asked else position & node.mask
                node = node.children.get(key) or self.grow(tree, node, key, position)[0]
            if node.chance is None:
                plan.append((node.value, weight))
                continue
            children = node.children
            for key, share in node.chance.outcomes():
                while node.children is not children:  # A guard has taken its place.
                    node = node.children[0]
                child = children.get(key) or self.grow(tree, node, key, position)[0]
                pending.append((child, weight * share))
        self.budget.spend(PLAN_COST + len(plan))
        tree.plans[position & tree.mask] = plan
        self._size += 1 + len(plan) // 3
        return plan

    def tidy(self) -> None:
        """Start afresh if the trees have grown too large."""
        if self._size * (SHORTCUT_BYTES + self.layout.size // BITS_PER_BYTE) > MAX_BYTES:
            self.close()

    def close(self) -> None:
        """Free the trees at once. Positions keep their meaning, and trees can grow again."""
        self._size = 0
        compared = (tree for trees in self._comparisons.values() for tree in trees.values())
        for tree in (*self._questions.values(), *compared):
            tree.users.clear()
        for table in (self._questions, self._comparisons, self._relying, self._clearing):
            table.clear()
        self._tokens.clear()
        for programme in (self._tasks, *self._programmes.values()):
            programme.clear()

    # Growing

    def grow(
        self, tree: Tree, parent: Node | None, key: Any, position: int, rng: Random | None = None
    ) -> tuple[Node, Node]:
        """Run the rule where `parent` has no child `key`: the new child, and its leaf."""
        if parent and parent.mask:
            parent.make_room(position)
            key = position & parent.mask
        child = parent.child(key) if parent else Node()
        # Held from now, since the run may put a guard in the parent's place.
        siblings = parent.children if parent else {}
        s = Trace(self, position, tree.agenda, tree.changes, child.rolls, rng)
        value = tree.run(s)
        leaf = self._branch(tree, child, s.seen, position)
        leaf.value = value
        if type(value) is not Effect:
            leaf.token = self._tokens.setdefault(value, len(self._tokens))
        siblings[key] = child
        tree.root = tree.root or child
        self._size += LEAF_SIZE
        self.budget.spend(RUN_COST + READ_COST * s.reads)
        return child, leaf

    def _branch(self, tree: Tree, node: Node, seen: list[Any], position: int) -> Node:
        """Hang from `node` a chain for what a run saw that is new on its route. Returns the end."""
        keys: list[Any] = []
        for item in seen:
            if type(item) is Rolled:
                node = self._read(tree, node, keys, position)
                node.chance = item.chance
                node, keys = node.extend(item.outcome), []
            elif type(item) is not Answered:
                keys.append(item)
            elif item.question not in node.asked:
                node = self._read(tree, node, keys, position)
                asked = node.question = item.question
                asked.users.add(tree)
                tree.depends_on(asked.mask, asked.read, asked.comparisons)
                node, keys = node.extend(item.token), []
        return self._read(tree, node, keys, position)

    def _read(self, tree: Tree, node: Node, keys: list[Any], position: int) -> Node:
        """Make `node` read whichever of `keys` it must, and return the node that follows."""
        if not keys:
            return node
        fields, known = self.layout.fields, node.known
        reads, relied = [], []
        for key in keys:
            if (field := fields.get(key)) is None:
                relied.append(key)
            elif not known & field.mask:
                reads.append(field.mask)
        if reads:
            node.reads = tuple(dict.fromkeys(reads))
            node.mask = sum(node.reads)
            tree.depends_on(node.mask, node.mask)
            self.live |= node.mask
            node = node.extend(position & node.mask)
        place = tree, node
        for key in relied:
            self._relying[key].append(place)
        return node

    def _task_tree(self, number: int) -> Tree:
        agenda, action = self.layout.step(number)
        return Tree(partial(self._take_step, action), agenda)

    def _take_step(self, action: Action | None, s: Trace) -> Effect:
        if action is None:
            s.run_task()
        else:
            self.rules.open(s, action)
        return self._effect(s)

    def _effect(self, s: Trace) -> Effect:
        fields = self.layout.fields
        clears, bits = STEP, 0
        gains = []
        unplaced: list[Any] = []
        for key, value in s.written.items():
            slot = slot_of(key)
            if slot in RECORDS:
                if isinstance(value, int | float):
                    gains.append((key, value))
            elif key in fields or value != slot.default:
                field = self._field(key)
                clears |= field.mask
                bits += field.encode(value)
            else:
                unplaced.append(key)
        for key, amount in s.added.items():
            if amount:
                bits += cast(NumberField, self._field(key)).change(amount)
        for slot in s.wiped:
            clears |= self.layout.mask(slot)
            unplaced.append((slot,))

        leaves = OVER
        if not s[OUTCOME]:
            step = Step(s[AGENDA])
            bits += self.layout.steps.number(step)
            leaves = CHOOSING if step.is_choice else BUSY
            if CYCLE in s.added or CYCLE in s.written:
                leaves = NEW_CYCLE
        effect = Effect(clears, bits, leaves, tuple(gains))
        for key in unplaced:
            self._clearing[key].append(effect)
        return effect

    def _field(self, key: Any) -> Field:
        if field := self.layout.fields.get(key):
            return field
        field = self.layout.add(key)
        slot = slot_of(key)
        for effect in (*self._clearing.pop(key, ()), *self._clearing[slot,]):
            effect.clear_too(field.mask)
        for tree, node in (*self._relying.pop(key, ()), *self._relying[EVERYTHING]):
            node.guard(field.mask)
            tree.depends_on(field.mask, field.mask)
            self.live |= field.mask
        for comparison in self._comparisons[key].values():
            self._compare(comparison, field)
        return field
