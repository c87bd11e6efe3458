"""A game's log: append-only entries, and the history of steps that they add up to."""

from collections.abc import Callable, Iterable, Sequence
from sys import intern
from typing import Any, Literal, NamedTuple, Protocol

from sc_widgets.core.actions import Action, Edit
from sc_widgets.core.dice import Answer, Dice
from sc_widgets.core.events import Event, Secret
from sc_widgets.core.play import Play
from sc_widgets.core.rules import Rules
from sc_widgets.core.schema import Json
from sc_widgets.core.state import State, frozen

#: Builds rules from a stored challenge and party.
Builder = Callable[[Json, Json], Rules[Any]]


class Step(NamedTuple):
    """One action and all that came of it, so that reading a game never runs a rule."""

    action: Json
    answers: tuple[Answer, ...]
    events: tuple[Event, ...]
    state: State
    standing: dict[str, int]
    rules: Rules[Any]


def take_step(rules: Rules[Any], state: State, action: Action, dice: Dice) -> Step:
    """Apply `action`, under new rules if it edits the challenge or the party."""
    if isinstance(action, Edit):
        rules.refusal(Play(rules, state), action)
        rules = action.rewrite(rules)
    first = len(dice.answers)
    state, events = rules.apply(state, action, dice)
    standing = rules.standing(Play(rules, state))
    return Step(action.record(), tuple(dice.answers[first:]), events, state, standing, rules)


class Entry(NamedTuple):
    """One thing that the GM did. Its `steps` replace the history after the first `keep`."""

    id: str
    kind: Literal["start", "action", "aside", "correction", "undo", "redo"]
    keep: int = 0
    steps: tuple[Step, ...] = ()


class Journal(Protocol):
    """Where a game is saved. Each call is durable when it returns.

    A writer says what it last saw: `number` entries, and the pending action `held`. If another
    writer has changed either, the call raises `StaleError`.
    """

    def read(self, start: int) -> tuple[Iterable[Json], Json | None]:
        """The entries from number `start` on, and the action that waits for dice, if any."""

    def append(self, number: int, held: Json | None, entry: Json, summary: Json) -> None:
        """Add entry `number`, and clear what was pending."""

    def hold(self, number: int, held: Json | None, pending: Json | None) -> None:
        """Keep the unfinished action that will become entry `number`."""


class _Change(NamedTuple):
    entry: int
    keep: int
    removed: Sequence[Step]
    added: Sequence[Step]


class History:
    """The steps that stand after every undo, redo and correction so far."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.steps: list[Step] = []
        self.ids: set[str] = set()
        #: The number of the last entry that closed a decision.
        self.decision = 0
        self.done: list[_Change] = []
        self.undone: list[_Change] = []
        self._shared: dict[Any, Any] = {}

    def add(self, entry: Entry) -> None:
        if entry.kind == "undo":
            change = self.done.pop()
            self.undone.append(change)
            self.steps[change.keep :] = change.removed
        else:
            if entry.kind == "redo":
                change = self.undone.pop()
            else:
                change = _Change(
                    len(self.entries), entry.keep, self.steps[entry.keep :], entry.steps
                )
                self.undone.clear()
            if entry.kind != "start":
                self.done.append(change)
            self.steps[change.keep :] = change.added
        if entry.kind != "aside":
            self.decision = len(self.entries)
        self.entries.append(entry)
        self.ids.add(entry.id)

    @property
    def standing(self) -> list[int]:
        """The numbers of the entries that have not been undone."""
        return [0, *(change.entry for change in self.done)]

    def last_after(self, entry: Entry) -> Step:
        """The step that will be the last once `entry` is added."""
        if entry.kind == "undo":
            change = self.done[-1]
            return change.removed[-1] if change.removed else self.steps[change.keep - 1]
        return (self.undone[-1].added if entry.kind == "redo" else entry.steps)[-1]

    def _rules_before(self, keep: int) -> Rules[Any] | None:
        return self.steps[keep - 1].rules if keep else None

    def write(self, entry: Entry) -> Json:
        """The next entry as JSON data. The challenge and party are stored when they change."""
        rules = self._rules_before(entry.keep)
        steps = []
        for step in entry.steps:
            data = {
                "action": step.action,
                "answers": step.answers,
                "events": step.events,
                "state": step.state.to_data(),
                "standing": step.standing,
            }
            if step.rules is not rules:
                rules = step.rules
                data |= {"challenge": rules.challenge.to_data(), "party": rules.party.to_data()}
            steps.append(data)
        return {"id": entry.id, "kind": entry.kind, "keep": entry.keep, "steps": steps}

    def read(self, data: Json, build: Builder) -> Entry:
        """The next entry, from what `write` gave."""
        rules = self._rules_before(data["keep"])
        steps = []
        for step in data["steps"]:
            if rules is None or "challenge" in step:
                rules = build(step["challenge"], step["party"])
            answers = tuple(Answer(*answer) for answer in step["answers"])
            events = tuple(_event(*event) for event in step["events"])
            state = State.from_data(step["state"], self._shared)
            action, standing = _interned(step["action"]), _interned(step["standing"])
            steps.append(Step(action, answers, events, state, standing, rules))
        return Entry(data["id"], data["kind"], data["keep"], tuple(steps))


def _interned(data: Json) -> Json:
    return {intern(key): value for key, value in data.items()}


def _event(rule: str, parts: list[Any], kind: str, who: str, fact: str, data: list[Any]) -> Event:
    read = tuple(intern(p) if isinstance(p, str) else Secret(*frozen(p)) for p in parts)
    figures = tuple((intern(name), frozen(value)) for name, value in data)
    return Event(intern(rule), read, intern(kind), intern(who), intern(fact), figures)
