"""One playing of a challenge: its actions, undo and corrections, each saved as it is made."""

from collections.abc import Callable, Collection, Iterator, Mapping
from numbers import Integral
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self, get_args
from uuid import uuid4

from sc_widgets.core import log
from sc_widgets.core.actions import Action, Offer
from sc_widgets.core.characters import Party
from sc_widgets.core.correction import Correction, replay
from sc_widgets.core.dice import Answer, Ask, Dice, RandomDice, Report, TableDice, UnansweredError
from sc_widgets.core.errors import SkillChallengeError, StaleError, require, unknown, wrong_kind
from sc_widgets.core.events import Event
from sc_widgets.core.gm import AutoPlay
from sc_widgets.core.history import Builder, Entry, History, Journal, Step, take_step
from sc_widgets.core.play import OUTCOME, Play
from sc_widgets.core.rules import BY_HAND, OVER, Policy, Rules, Viewer
from sc_widgets.core.schema import Json
from sc_widgets.core.state import State
from sc_widgets.core.turns import CYCLE
from sc_widgets.core.view import Line, Section, View

if TYPE_CHECKING:
    import pandas as pd

#: Which dice people roll for themselves: none, the characters' d20s, or all of them.
RealDice = Literal["none", "d20", "all"]

#: The opposition stops playing itself after this many actions in a row, in case nobody else can.
MAX_AUTOMATIC = 300
#: A stretch that may never end, such as a maze that nobody can solve, stops after this many.
MAX_HANDED_OVER = 5000

_ROLL_OPEN = "A roll is still open. Enter it or cancel it first."


class Pending(NamedTuple):
    """An action that waits for a person to answer `ask`, with the events that led up to it."""

    id: str
    action: Action
    real: RealDice
    answers: tuple[Answer, ...]
    ask: Ask
    events: tuple[Event, ...]


class Game:
    """A challenge in play. Whatever raises `SkillChallengeError` has changed nothing.

    Pass `decision=game.decision`, as it was when the choice was shown, to have a late or
    repeated tap refused. With `attended=False`, questions for the GM take their defaults.
    """

    def __init__(
        self, rules: Rules[Any] | None, dice: Dice | None = None, attended: bool = True
    ) -> None:
        require(rules, Rules | None, "Start a game with 'new_game'. 'Game' itself takes Rules")
        require(dice, Dice | None, "Give 'dice' such as ScriptedDice([14, 5])")
        self.history = History()
        self.pending: Pending | None = None
        self.dice = dice or RandomDice()
        self.attended = attended
        self._journal: Journal | None = None
        self._build: Builder | None = None
        #: The pending action as it was last read or saved.
        self._held: Json | None = None
        self._listeners: list[Callable[[], None]] = []
        if rules is not None:
            state = rules.start()
            step = Step({"kind": "start"}, (), (), state, rules.standing(Play(rules, state)), rules)
            self.history.add(Entry(uuid4().hex, "start", 0, (step,)))

    def __repr__(self) -> str:
        view = self.view("players")
        now = view.ending.headline if view.ending else view.prompt
        return f"<Game: {' · '.join(filter(None, (view.title, view.clock, now)))}>"

    @classmethod
    def load(cls, journal: Journal, build: Builder) -> Self:
        """The game saved in `journal`. It goes on being saved there."""
        game = cls(None)
        game._journal, game._build = journal, build
        game.refresh()
        return game

    def save_to(self, journal: Journal, build: Builder) -> None:
        """Save the game so far, and from now on every change before it is shown."""
        # What could not be opened again must not pass for saved.
        build(self.rules.challenge.to_data(), self.rules.party.to_data())
        copy = History()
        for number, entry in enumerate(self.history.entries):
            journal.append(number, None, copy.write(entry), summary_of(copy.last_after(entry)))
            copy.add(entry)
        self._held = pending_data(self.pending)
        if self._held:
            journal.hold(len(copy.entries), None, self._held)
        self._journal, self._build = journal, build

    # Reading

    @property
    def id(self) -> str:
        return self.history.entries[0].id

    @property
    def rules(self) -> Rules[Any]:
        return self.history.steps[-1].rules

    @property
    def state(self) -> State:
        return self.history.steps[-1].state

    @property
    def outcome(self) -> str:
        """Empty while play goes on."""
        return self.state[OUTCOME]

    @property
    def decision(self) -> str:
        """Names the choice or the die that the game now waits for."""
        pending = self.pending
        waiting = f"-{pending.id[:8]}-{len(pending.answers)}" if pending else ""
        return f"{self.id[:8]}-{self.history.decision}{waiting}"

    def offers(self, **tweaks: object) -> tuple[Offer, ...]:
        """See `Rules.offers`. These are for the GM: they show chances and secret names."""
        require(tweaks.get("modifier", 0), int, "A modifier is a whole number")
        return self.rules.offers(self.state, **tweaks)

    def offer(self, label: str) -> Offer:
        """The offer with this label."""
        offers = self.offers()
        for offer in offers:
            if offer.label == label:
                return offer
        raise unknown("action", label, [offer.label for offer in offers])

    def view(self, viewer: Viewer = "gm") -> View:
        view = self.rules.view(self.state, viewer)
        return view._replace(race=view.race and log.traced(view.race, self.history.steps))

    def stat_block(self, viewer: Viewer = "gm") -> tuple[Section, ...]:
        return self.rules.stat_block(self.rules.lens(self.state, viewer))

    def log(self, viewer: Viewer = "gm", last: int | None = None) -> list[Line]:
        """The log in order, or its `last` lines, as far as `viewer` may read it now."""
        return log.lines(self.history.steps, viewer, last)

    def to_frame(self, viewer: Viewer = "gm") -> "pd.DataFrame":
        """The log as a table. The GM's also has each check's skill, d20, total, DC and earnings."""
        return log.frame(self.history.steps, viewer)

    def party_after(self) -> Party:
        """The party with what it carries into its next challenge, such as sway."""
        return self.rules.party_after(Play(self.rules, self.state))

    # Playing

    def act(
        self,
        action: Action | Offer | str,
        /,
        *,
        real: RealDice = "none",
        decision: str | None = None,
        id: str | None = None,
        **fields: object,
    ) -> None:
        """Take an action, an offer or the offer with that label, with any `fields` filled in.

        If it needs a real die or a ruling it becomes `pending` until `answer` completes it.
        An `id` that was already applied is ignored, so a message may safely be sent twice.
        """
        require(action, Action | Offer | str, "An action is one of 'offers()', or its label")
        require(id, str | None, "An action's 'id' is text")
        self.refresh()
        if id in self.history.ids or (self.pending and self.pending.id == id):
            return
        self.expect(decision)
        if isinstance(action, str):
            action = self.offer(action)
        if isinstance(action, Offer):
            action = action.action
        if fields:
            action = action.revised(**fields)
        if self.pending:
            raise StaleError(_ROLL_OPEN)
        self._run(id or uuid4().hex, action, real, ())

    def play_on(self, policy: Policy = "simple", decision: str | None = None) -> None:
        """Take the next action by a rule of thumb, for whoever is to act."""
        if policy not in get_args(Policy):
            raise unknown("rule of thumb", policy, get_args(Policy))
        self.refresh()
        if self.outcome:
            raise SkillChallengeError(OVER)
        self.act(self.rules.unattended(Play(self.rules, self.state), policy), decision=decision)

    def answer(
        self,
        value: int | str,
        report: Report = "face",
        natural: int = 0,
        decision: str | None = None,
    ) -> None:
        """Report what `pending` asks for: a face, a total, a verdict (0 or 1) or a ruling."""
        pending = self._open_roll(decision)
        answer = pending.ask.answered(value, report, natural)
        self._run(pending.id, pending.action, pending.real, (*pending.answers, answer))

    def roll_for_me(self, rest: bool = False, decision: str | None = None) -> None:
        """Let the app roll the die that is asked for, or all the `rest` of this action's dice."""
        pending = self._open_roll(decision)
        answers = (*pending.answers, self.dice.answer(pending.ask))
        self._run(pending.id, pending.action, "none" if rest else pending.real, answers)

    def cancel(self, decision: str | None = None) -> None:
        """Drop the pending action and its dice."""
        self._open_roll(decision)
        self._hold(None)

    def undo(self, decision: str | None = None) -> None:
        """Take back the last entry, with any automatic moves that it set off."""
        self._rewind("undo", decision)

    def redo(self, decision: str | None = None) -> None:
        self._rewind("redo", decision)

    def correction(
        self,
        step: int,
        *,
        strike: bool = False,
        fields: Mapping[str, object] | None = None,
        dice: Mapping[int, int | str] | None = None,
        allow: Collection[int] = (),
    ) -> Correction:
        """Preview the game with a past step struck, or with some of its fields or dice changed.

        `step` is a log line's `step`, and `dice` maps a place in that step's answers to its
        new value. Later steps that no longer fit are dropped, except those in `allow`.
        """
        require(step, Integral, "A step is the 'step' number of a line of the log")
        require(fields, Mapping | None, "'fields' is a dictionary, such as {'modifier': 2}")
        require(dice, Mapping | None, "'dice' is a dictionary, such as {0: 14} for the first die")
        require(allow, Collection, "'allow' is a list of step numbers")
        self.refresh()
        steps = self.history.steps
        if not 0 < step < len(steps):
            raise SkillChallengeError(f"There is no step {step}. Choose 1 to {len(steps) - 1}.")
        past = steps[step]
        if strike and past.action["kind"] == "begin":
            raise SkillChallengeError("The start cannot be struck. Correct its dice instead.")
        answers = list(past.answers)
        for place, value in (dice or {}).items():
            if place not in range(len(answers)):
                raise SkillChallengeError(f"That step has no die number {place!r}.")
            answers[place] = answers[place]._replace(value=value)
        action = None if strike else past.rules.read({**past.action, **(fields or {})})
        seed = f"{self.id}-{step}"
        return replay(steps, step, action, answers, allow, self.position, seed)

    def correct(self, correction: Correction) -> None:
        """Accept a previewed correction, as one entry that can be undone."""
        require(correction, Correction, "'correct' takes what 'correction' returns")
        self.refresh()
        if self.pending or correction.decision != self.position:
            raise SkillChallengeError("The game has moved on. Preview the correction again.")
        self._commit(Entry(uuid4().hex, "correction", correction.keep, correction.steps))

    # Following

    def observe(self, listener: Callable[[], None]) -> None:
        """Call `listener` after every change, once it is saved."""
        if not callable(listener):
            raise wrong_kind(listener, "A listener is a function of no arguments")
        self._listeners.append(listener)

    def unobserve(self, listener: Callable[[], None]) -> None:
        if listener in self._listeners:
            self._listeners.remove(listener)

    def refresh(self) -> None:
        """Catch up with whatever another page has saved to this game."""
        if self._journal is None or self._build is None:
            return
        known = len(self.history.entries)
        entries, held = self._journal.read(known)
        for data in entries:
            self.history.add(self.history.read(data, self._build))
        if len(self.history.entries) > known or held != self._held:
            self.pending, self._held = None, held
            if held:
                answers = tuple(Answer(*answer) for answer in held["answers"])
                result = self._try(
                    held["id"], self.rules.read(held["action"]), held["real"], answers
                )
                self.pending = result if isinstance(result, Pending) else None
            self._notify()

    @property
    def journal(self) -> Journal | None:
        """Where it is saved, if anywhere."""
        return self._journal

    @property
    def position(self) -> str:
        """Names the game as it stands. Any entry changes it."""
        return f"{self.id}-{len(self.history.entries)}"

    def _notify(self) -> None:
        for listener in list(self._listeners):
            listener()

    def expect(self, decision: str | None) -> None:
        """Raise if `decision` is not the one that is open."""
        if decision is not None and decision != self.decision:
            raise StaleError(
                "That tap was a double tap, or came after the game had moved on. Nothing changed."
            )

    def _open_roll(self, decision: str | None) -> Pending:
        self.refresh()
        self.expect(decision)
        if self.pending is None:
            raise SkillChallengeError("No roll is being asked for. Choose an action first.")
        return self.pending

    def _rewind(self, kind: Literal["undo", "redo"], decision: str | None) -> None:
        self.refresh()
        self.expect(decision)
        if self.pending:
            raise SkillChallengeError(_ROLL_OPEN)
        if not (self.history.done if kind == "undo" else self.history.undone):
            raise SkillChallengeError(f"There is nothing to {kind}.")
        self._commit(Entry(uuid4().hex, kind))

    def _try(
        self, id: str, action: Action, real: RealDice, answers: tuple[Answer, ...]
    ) -> Entry | Pending:
        if real not in get_args(RealDice):
            raise unknown("kind of real dice", real, get_args(RealDice))

        def asks(ask: Ask, real: RealDice = real) -> bool:
            if ask.pool is None:
                return self.attended
            return real == "all" or (real == "d20" and bool(ask.check) and ask.who in cast)

        cast = self.rules.cast
        dice = TableDice(answers, self.dice, asks)
        try:
            steps = [take_step(self.rules, self.state, action, dice)]
            dice.asks = lambda ask: asks(ask, "none")
            if not action.aside:
                steps += _automatic(steps[0], action, dice)
        except UnansweredError as stop:
            return Pending(id, action, real, tuple(dice.answers), stop.ask, tuple(dice.events))
        kind: Literal["aside", "action"] = "aside" if action.aside else "action"
        return Entry(id, kind, len(self.history.steps), tuple(steps))

    def _run(self, id: str, action: Action, real: RealDice, answers: tuple[Answer, ...]) -> None:
        result = self._try(id, action, real, answers)
        if isinstance(result, Pending):
            self._hold(result)
        else:
            self._commit(result)

    def _hold(self, pending: Pending | None) -> None:
        if self._journal:
            self._journal.hold(len(self.history.entries), self._held, pending_data(pending))
        self.pending, self._held = pending, pending_data(pending)
        self._notify()

    def _commit(self, entry: Entry) -> None:
        history = self.history
        if self._journal:
            number, summary = len(history.entries), summary_of(history.last_after(entry))
            self._journal.append(number, self._held, history.write(entry), summary)
        history.add(entry)
        self.pending = self._held = None
        self._notify()


def _automatic(step: Step, action: Action, dice: Dice) -> Iterator[Step]:
    """The moves that `action` sets off: a stretch handed to the app, then the opposition's."""
    handed = action if isinstance(action, AutoPlay) else None
    mark = handed and handed.mark(Play(step.rules, step.state))
    for _ in range(MAX_HANDED_OVER if handed else MAX_AUTOMATIC):
        rules, s = step.rules, Play(step.rules, step.state)
        if handed and (s[OUTCOME] or handed.mark(s) != mark):
            handed = None
        opposition = rules.sides.get(rules.decider(s)) == "opposition" and not s[BY_HAND]
        if s[OUTCOME] or not (handed or opposition):
            return
        step = take_step(
            rules, step.state, rules.unattended(s, handed.policy if handed else "simple"), dice
        )
        yield step


def pending_data(pending: Pending | None) -> Json | None:
    if pending is None:
        return None
    answers = [list(answer) for answer in pending.answers]
    action = pending.action.record()
    return {"id": pending.id, "action": action, "real": pending.real, "answers": answers}


def summary_of(step: Step) -> Json:
    """What a list of saved games shows, and what the party carries on, without opening one."""
    rules, s = step.rules, Play(step.rules, step.state)
    return {
        "name": rules.challenge.name,
        "rules": rules.challenge.rules,
        "party": rules.party.name,
        "characters": rules.party.names,
        "clock": f"{rules.period} {s[CYCLE]}" if s[CYCLE] else "not begun",
        "outcome": s[OUTCOME] and rules.endings[s[OUTCOME]],
        "sway": rules.party_after(s).sway if s[OUTCOME] else {},
    }
