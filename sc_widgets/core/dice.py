"""The only source of chance and of GM rulings. Rules ask; each kind of dice answers its own way."""

import random
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import groupby
from typing import Any, Literal, NamedTuple, TypeVar, TypeVarTuple, get_args

from sc_widgets.core.checks import Check, Roll, explain, term
from sc_widgets.core.errors import SkillChallengeError, require, unknown
from sc_widgets.core.events import GM_ONLY, Event, Part
from sc_widgets.core.expression import Pool, expression

H = TypeVar("H", bound=Hashable)
Args = TypeVarTuple("Args")
Report = Literal["face", "total", "verdict", "ruling"]


class Ask(NamedTuple):
    """One thing that a rule needs: a d20 `check`, a `pool` of dice, or one of `options`."""

    who: str
    label: str
    pool: Pool | None = None
    check: Check | None = None
    options: tuple[str, ...] = ()
    default: str = ""
    #: The rule that asks for a ruling.
    rule: str = ""

    @property
    def key(self) -> str:
        """What a recorded answer is matched by when actions are replayed."""
        return f"{self.pool or 'ruling'}|{self.who}|{self.label}"

    def answered(self, value: int | str, report: Report = "face", natural: int = 0) -> "Answer":
        """Check what a person reports, and raise `SkillChallengeError` if it cannot be."""
        if report not in get_args(Report):
            raise unknown("kind of report", report, get_args(Report))
        if self.pool is None:
            if value not in self.options:
                raise unknown("answer", value, self.options)
            return Answer(self.key, "ruling", value)
        if isinstance(value, str) or not hasattr(value, "__int__") or value % 1:
            raise SkillChallengeError(f"'{value}' is not a whole number. Type what was rolled.")
        low, high = self.pool.number, self.pool.number * self.pool.sides
        if report == "face":
            if not low <= value <= high:
                raise SkillChallengeError(f"A {self.pool} shows {low} to {high}, not {value}.")
        elif self.check is None or report == "ruling":
            raise SkillChallengeError(f"Give the number that the {self.pool} shows.")
        elif report == "verdict" and self.check.dc is None:
            raise SkillChallengeError("This roll has no DC to pass or fail. Give its number.")
        elif report == "total" and not -100 <= value <= 200:
            raise SkillChallengeError(f"A total of {value} cannot be right. Type -100 to 200.")
        if natural not in (0, 1, 20):
            raise SkillChallengeError("Only a natural 1 or 20 can be marked.")
        return Answer(self.key, report, int(value), natural)


class Answer(NamedTuple):
    """What the dice showed (`face`), a called `total`, the GM's `verdict` (0 or 1) or `ruling`."""

    key: str
    report: Report
    value: int | str
    natural: int = 0


class Dice:
    """Rolls for the rules, and keeps the answers and events of the action under way."""

    #: False when nobody will read the events, so rules may skip costly wording.
    narrating = True

    def __init__(self) -> None:
        self.answers: list[Answer] = []
        self.events: list[Event] = []

    def answer(self, ask: Ask) -> Answer:
        raise NotImplementedError

    def _ask(self, ask: Ask) -> Answer:
        answer = self.answer(ask)
        if self.narrating:
            self.answers.append(answer)
        return answer

    def say(
        self,
        rule: str,
        *parts: Part,
        kind: str = "note",
        who: str = "",
        fact: str = "",
        **data: Any,
    ) -> None:
        """Add a line to the log."""
        if self.narrating:
            self.events.append(Event(rule, parts, kind, who, fact, tuple(data.items())))

    def amend(self, *parts: Part, **data: Any) -> None:
        """Continue the last line of the log."""
        if self.narrating:
            last = self.events[-1]
            self.events[-1] = last._replace(
                parts=last.parts + parts, data=last.data + tuple(data.items())
            )

    def resolve(self, rule: Callable[["Dice", *Args], H], *args: *Args) -> H:
        """Run `rule`, which may depend only on its hashable `args` and returns a small result.

        Exact dice work out its distribution once, so twenty faces become a few outcomes.
        """
        return rule(self, *args)

    def aside(self, rule: Callable[["Dice", *Args], int], *args: *Args) -> int:
        """As `resolve`, for a figure that is only ever added to a `record` slot.

        Exact dice give its mean (a float) and do not branch.
        """
        return rule(self, *args)

    def throw(self, pool: Pool, label: str, who: str = "") -> int:
        """The sum of one pool. `who` is left empty for a roll that the GM makes."""
        return int(self._ask(Ask(who, label, pool)).value)

    def roll(self, text: str, label: str, who: str = "") -> tuple[int, str]:
        """The value of a dice expression and its working, such as `(9, "2d6 6 + 3 = 9")`."""
        pools, constant, times = expression(text)
        thrown = [(pool, self.throw(pool, label, who)) for pool in pools]
        total = (sum(pool.sign * value for pool, value in thrown) + constant) * times
        if not pools or not self.narrating:
            return total, str(total)
        terms = [f"{'-' if pool.sign < 0 else '+'} {pool} {value}" for pool, value in thrown]
        working = " ".join(terms + [term(constant)] * bool(constant)).removeprefix("+ ")
        if times != 1:
            working = f"({working}) x {times}"
        bare = len(pools) == 1 and total == thrown[0][1]
        return total, f"{pools[0]} = {total}" if bare else f"{working} = {total}"

    def check(self, check: Check) -> Roll:
        """Make a check and log its sum. The caller may `amend` the line with what follows."""
        if check.opposed and check.dc is not None:
            face = self.throw(Pool(1, 20), f"the DC for {check.name}")
            self.say(
                check.rule,
                f"The DC is rolled: d20 {face} {term(check.dc)} = {face + check.dc}",
                fact=check.dc_fact,
            )
            check = check._replace(dc=face + check.dc, opposed=False)
        answer = self._ask(Ask(check.who, check.name, Pool(1, 20), check))
        value, dc = int(answer.value), check.dc or 0
        if answer.report == "verdict":
            face, total = 0, dc if value else dc - 1
        elif answer.report == "total":
            face, total = answer.natural, value + check.extra
        else:
            face, total = value, value + check.bonus + check.extra
        passed = face == 20 if check.naturals and face in (1, 20) else total >= dc
        roll = Roll(face, total, dc, passed)
        if self.narrating:
            judged = check.dc is not None
            self.say(
                check.rule,
                *explain(check, roll, answer.report),
                kind=("success" if passed else "failure") if judged else "roll",
                who=check.who,
                fact=check.fact,
                skill=check.name,
                d20=face or None,
                total=None if answer.report == "verdict" else total,
                dc=check.dc,
            )
        return roll

    def ruling(self, rule: str, question: str, options: Sequence[str], default: str) -> str:
        """Ask the GM and log the answer. Unattended play takes `default`."""
        ask = Ask("", question, options=tuple(options), default=default, rule=rule)
        answer = str(self._ask(ask).value)
        self.say(rule, f"{question} {answer}.", kind="gm", fact=GM_ONLY)
        return answer

    def confirm(self, rule: str, question: str, default: bool) -> bool:
        return self.ruling(rule, question, ("Yes", "No"), "Yes" if default else "No") == "Yes"

    def rank(self, entrants: tuple[Check, ...]) -> tuple[str, ...]:
        """Names by open roll, highest first. Ties go to the higher modifier, then to a roll-off."""
        scores = {c.who: (self.check(c).total, c.bonus + c.extra) for c in entrants}
        order: list[str] = []
        for _, run in groupby(
            sorted(entrants, key=lambda c: scores[c.who], reverse=True), key=lambda c: scores[c.who]
        ):
            tied = tuple(Check(c.who, "roll-off", 0, rule=c.rule, fact=c.roller_fact) for c in run)
            order += self.rank(tied) if len(tied) > 1 else [tied[0].who]
        return tuple(order)


def passes(dice: Dice, check: Check) -> bool:
    """A check where only pass or fail matters. Use it with `Dice.resolve`."""
    passed = dice.check(check).passed
    dice.amend(": success" if passed else ": failure")
    return passed


def degree(dice: Dice, check: Check) -> int:
    """0 for a failure; 1 for a success, and 1 more for each full 5 over the DC."""
    roll = dice.check(check)
    dice.amend(": success" if roll.passed else ": failure")
    return roll.passed + roll.fives


def percent(dice: Dice, chance: int, label: str, rule: str, fact: str = "") -> bool:
    """Whether something with a percentage chance happens."""
    face = dice.throw(Pool(1, 100), label)
    verdict = "yes" if face <= chance else "no"
    dice.say(rule, f"{chance}% chance {label}: d100 {face}, {verdict}", fact=fact)
    return face <= chance


class RandomDice(Dice):
    """The app's own rolls: repeatable with a seed, unpredictable without one."""

    def __init__(self, seed: int | str | None = None) -> None:
        super().__init__()
        require(seed, int | float | str | None, "A seed is a number or a word")
        self._random = random.SystemRandom() if seed is None else random.Random(seed)

    def answer(self, ask: Ask) -> Answer:
        if ask.pool is None:
            return Answer(ask.key, "ruling", ask.default)
        faces = (self._random.randint(1, ask.pool.sides) for _ in range(ask.pool.number))
        return Answer(ask.key, "face", sum(faces))


class ScriptedDice(Dice):
    """Dice for lessons and tests: each number is the next pool's sum, each word the next ruling.

    A ruling takes its default when the script's next item is not a word.
    """

    def __init__(self, script: Iterable[int | str] = ()) -> None:
        super().__init__()
        require(script, Iterable, "A script is a list of rolls, such as [14, 5]")
        self.script = deque(script)

    def answer(self, ask: Ask) -> Answer:
        if ask.pool is None and not (self.script and isinstance(self.script[0], str)):
            return Answer(ask.key, "ruling", ask.default)
        if not self.script:
            raise SkillChallengeError(f"The script has no {ask.pool} left for {ask.label}.")
        return ask.answered(self.script.popleft())


class UnansweredError(Exception):
    """Raised through the rules when only a person can answer `ask`."""

    def __init__(self, ask: Ask) -> None:
        super().__init__(ask.label)
        self.ask = ask


class TableDice(Dice):
    """What people report. It repeats the answers `given` so far, then stops to ask for more.

    Whatever `asks` does not claim for a person is answered by `app`.
    """

    def __init__(self, given: Iterable[Answer], app: Dice, asks: Callable[[Ask], bool]) -> None:
        super().__init__()
        self._given = deque(given)
        self._app = app
        self.asks = asks

    def answer(self, ask: Ask) -> Answer:
        if self._given and self._given[0].key == ask.key:
            return self._given.popleft()
        if self.asks(ask):
            raise UnansweredError(ask)
        return self._app.answer(ask)
