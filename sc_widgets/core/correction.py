"""Change or strike a past step, and replay what followed with the dice already rolled."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sc_widgets.core import turns
from sc_widgets.core.actions import Action
from sc_widgets.core.dice import Answer, Ask, Dice, RandomDice
from sc_widgets.core.errors import RefusedError, SkillChallengeError
from sc_widgets.core.events import GM, GM_ONLY, Event
from sc_widgets.core.gm import ActNow
from sc_widgets.core.history import Step, take_step
from sc_widgets.core.play import OUTCOME, Play
from sc_widgets.core.turns import ACTOR, CYCLE, EndCycle, Move


class Misfit(NamedTuple):
    """A later step that the rules now refuse. It is dropped unless the GM allows it."""

    step: int
    text: str
    reason: str
    can_allow: bool
    allowed: bool


class Correction(NamedTuple):
    """A history that has not been accepted yet. Pass it to `Game.correct`."""

    decision: str
    keep: int
    steps: tuple[Step, ...]
    misfits: tuple[Misfit, ...]
    #: Rolls and rulings that the new course of play needed and the old one never made.
    new_rolls: tuple[str, ...]
    #: Each figure that differs at the end, as `label: before -> after`.
    changes: tuple[str, ...]


def summary(step: Step) -> str:
    """The line of the log that best says what a step was."""
    rolled = (event for event in step.events if event.kind in ("success", "failure"))
    event = next(rolled, step.events[0] if step.events else None)
    return GM.read(*event.parts) if event else str(step.action["kind"]).replace("-", " ")


class _Recorded(Dice):
    """Gives back a step's own answers, and rolls what they do not cover."""

    def __init__(self, recorded: Sequence[Answer], fresh: Dice, loose: bool) -> None:
        super().__init__()
        self._recorded = list(recorded)
        self._fresh = fresh
        self._loose = loose
        self.new: list[str] = []

    def answer(self, ask: Ask) -> Answer:
        fits = [answer for answer in self._recorded if answer.key == ask.key]
        if not fits and self._loose and ask.pool:
            # The corrected step keeps its dice even if its skill or its roller has changed.
            fits = [answer for answer in self._recorded if answer.key.startswith(f"{ask.pool}|")]
        if fits:
            self._recorded.remove(fits[0])
            return ask.answered(fits[0].value, fits[0].report, fits[0].natural)
        answer = self._fresh.answer(ask)
        what = f"{ask.pool} for {ask.label}" if ask.pool else ask.label
        self.new.append(f"{ask.who or 'GM'}, {what}: {answer.value}")
        return answer


class _Replay:
    def __init__(self, last: Step, seed: str) -> None:
        self.last = last
        self.steps: list[Step] = []
        self.new_rolls: list[str] = []
        # Seeded, so that previewing a correction again cannot fish for a better roll.
        self._fresh = RandomDice(seed)

    @property
    def s(self) -> turns.AnyPlay:
        return Play(self.last.rules, self.last.state)

    def take(self, action: Action, answers: Sequence[Answer] = (), loose: bool = False) -> None:
        dice = _Recorded(answers, self._fresh, loose)
        self.last = take_step(self.last.rules, self.last.state, action, dice)
        self.steps.append(self.last)
        self.new_rolls += dice.new

    def fits(self, action: Action) -> bool:
        try:
            return not self.last.rules.refusal(self.s, action)
        except SkillChallengeError:
            return False

    def catch_up(self, action: Action, cycle: int, later: dict[int, Step]) -> None:
        """Bring the table to where `action` was taken: its cycle, and its actor's turn."""
        while not self.s[OUTCOME]:
            s, rules = self.s, self.last.rules
            if s.waiting:
                if self.fits(action):
                    return
                # A choice now comes sooner than it did: bring its answer forward, if there is one.
                for number, step in later.items():
                    answer = step.rules.read(step.action)
                    if isinstance(answer, Move) and self.fits(answer):
                        self.take(answer, later.pop(number).answers)
                        break
                else:
                    self.take(rules.unattended(s))
            elif s[CYCLE] < cycle:
                self.take(EndCycle())
            else:
                if isinstance(action, Move) and not action.answers and action.actor != s[ACTOR]:
                    hand_over = ActNow(who=action.actor)
                    if self.fits(hand_over) and turns.actions_left(s, action.actor):
                        self.take(hand_over)
                        continue
                return


def replay(
    steps: Sequence[Step],
    number: int,
    action: Action | None,
    answers: Sequence[Answer],
    allow: Collection[int],
    decision: str,
    seed: str,
) -> Correction:
    """Put `action` and `answers` in place of step `number`, or strike it if `action` is None."""
    run = _Replay(steps[number - 1], seed)
    if action is not None:
        run.catch_up(action, 0, {})
        run.take(action, answers, loose=True)
    misfits = []
    later = dict(list(enumerate(steps))[number + 1 :])
    while later:
        index = next(iter(later))
        step = later.pop(index)
        again = step.rules.read(step.action)
        if not again.aside:
            run.catch_up(again, steps[index - 1].state[CYCLE], later)
        try:
            run.take(again, step.answers)
        except SkillChallengeError as error:
            can_allow = isinstance(error, RefusedError)
            allowed = can_allow and index in allow
            misfits.append(Misfit(index, summary(step), str(error), can_allow, allowed))
            if allowed:
                run.take(again.revised(forced=True), step.answers)
    verb = "corrects" if action else "strikes"
    told = Event("", (f"The GM {verb}: {summary(steps[number])}",), "gm", fact=GM_ONLY)
    note = {"kind": "note", "text": told.parts[0]}
    marker = run.last._replace(action=note, answers=(), events=(told,))
    return Correction(
        decision,
        number,
        (*run.steps, marker),
        tuple(misfits),
        tuple(run.new_rolls),
        _changes(steps[-1], run.last),
    )


def _figures(step: Step) -> dict[str, object]:
    rules, s = step.rules, Play(step.rules, step.state)
    figures: dict[str, object] = {c.label: c.value for c in rules.counters(s).values()}
    figures[rules.period.capitalize()] = s[CYCLE]
    figures["Now"] = rules.endings[s[OUTCOME]] if s[OUTCOME] else rules.prompt(s)
    return figures


def _changes(old: Step, new: Step) -> tuple[str, ...]:
    before = _figures(old)
    return tuple(
        f"{label}: {before.get(label, 0)} \u2192 {value}"
        for label, value in _figures(new).items()
        if value != before.get(label, 0)
    )
