"""Taking turns in cycles. A rule set joins in through the hooks of `Rules`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

from sc_widgets.core.actions import Action, Offer
from sc_widgets.core.play import AGENDA, Play, task
from sc_widgets.core.schema import Name
from sc_widgets.core.state import Slot

if TYPE_CHECKING:
    from sc_widgets.core.rules import Rules

AnyPlay: TypeAlias = "Play[Rules[Any]]"

BEGUN = Slot("begun", False)
#: 0 before play and in a surprise cycle.
CYCLE = Slot("cycle", 0)
#: The name at each place in the order; empty past the last.
SEAT = Slot("seat", "")
#: The first place in the order whose turn may not be over.
PLACE = Slot("place", 0)
ACTOR = Slot("actor", "")
AWAY = Slot("away", False)
SPENT = Slot("spent", 0)
TURN_BEGUN = Slot("turn begun", False)
#: Whether anybody has had a choice this cycle. If not, the next one waits for the GM.
STIRRED = Slot("stirred", False)


def order(s: AnyPlay) -> list[str]:
    names: list[str] = []
    while name := s[SEAT, len(names)]:
        names.append(name)
    return names


def seat(s: AnyPlay, names: Iterable[str]) -> None:
    s.wipe(SEAT)
    s[PLACE] = 0
    for place, name in enumerate(names):
        s[SEAT, place] = name


def actions_left(s: AnyPlay, who: str) -> int:
    return 0 if s[AWAY, who] else max(0, s.rules.allowance(s, who) - s[SPENT, who])


def _can_act(s: AnyPlay, who: str) -> bool:
    return actions_left(s, who) > 0


def end_turn(s: AnyPlay, who: str) -> None:
    s[SPENT, who] = max(s[SPENT, who], s.rules.actions_per_cycle)


def give_turn(s: AnyPlay, who: str) -> None:
    s[ACTOR] = who
    if not s[TURN_BEGUN, who]:
        s[TURN_BEGUN, who] = True
        s.rules.turn_began(s, who)


@task("hand turn")
def _hand_turn(s: AnyPlay, who: str) -> None:
    give_turn(s, who)


@task("settle")
def settle(s: AnyPlay) -> None:
    """The last task of every action: see whether it is over, then who acts."""
    if s[BEGUN]:
        s.rules.settle(s)
        s.then(next_turn)


@task("next turn")
def next_turn(s: AnyPlay) -> None:
    actor = s[ACTOR]
    if actor and s.recall(_can_act, actor):
        if not s[STIRRED]:
            s[STIRRED] = True
    else:
        s.then(_pass_turn)


@task("pass turn")
def _pass_turn(s: AnyPlay) -> None:
    place = s[PLACE]
    while who := s[SEAT, place]:
        if not s[AWAY, who] and (not s[TURN_BEGUN, who] or s.recall(_can_act, who)):
            s[PLACE] = place
            s.then(_hand_turn, who)
            s.then(settle)
            return
        place += 1
    s[ACTOR] = ""
    if s[STIRRED]:
        s.then(end_cycle)
        s.then(settle)


@task("end cycle")
def end_cycle(s: AnyPlay) -> None:
    s[ACTOR] = ""
    s.rules.cycle_ended(s)
    s.then(begin_cycle)


@task("begin cycle")
def begin_cycle(s: AnyPlay) -> None:
    s.wipe(SPENT, TURN_BEGUN, STIRRED, PLACE, *s.rules.cycle_slots)
    s.add(CYCLE, 1)
    if s.dice.narrating:
        s.say("", f"{s.rules.period.capitalize()} {s[CYCLE]}", kind="cycle", cycle=s[CYCLE])
    s.rules.cycle_began(s)


class Begin(Action):
    """Put everyone in order and start the first cycle."""

    kind = "begin"
    rule = "GM-01"
    before_start = True

    #: Keep the order listed, party first, and roll no initiative.
    listed: bool = False

    @classmethod
    def offers(cls, s: AnyPlay) -> Iterable[Offer]:
        if s[BEGUN]:
            return
        if s.rules.initiative(s):
            yield Offer(cls(), "Roll initiative", detail="and start the challenge")
            yield Offer(cls(listed=True), "Start in listed order", detail="no initiative roll")
        else:
            yield Offer(cls(listed=True), "Start")

    def perform(self, s: AnyPlay) -> None:
        entrants = () if self.listed else s.rules.initiative(s)
        names = s.dice.rank(entrants) if entrants else tuple(s.rules.cast)
        if entrants:
            s.say(entrants[0].rule, f"The order is {', '.join(names)}.")
        seat(s, names)
        s[BEGUN] = True
        s.rules.began(s)


class Move(Action):
    """An action by a character. It needs their turn, and enough of it left."""

    #: The choice on the agenda that this answers, if any. It may then be taken out of turn.
    answers: ClassVar[str] = ""

    actor: Name

    def cost(self, s: Play[Any]) -> int:
        """How many of the turn's actions it takes."""
        return 1

    def needs_turn(self) -> bool:
        return True

    def objection(self, s: Play[Any]) -> str:
        """The rule set's own reason to refuse, if any."""
        return ""

    def refusal(self, s: Play[Any]) -> str:
        s.rules.character(self.actor)
        return self.turn_refusal(s, self.objection(s))

    def player(self, s: Play[Any]) -> str:
        return self.actor

    def turn_refusal(self, s: Play[Any], objection: str = "") -> str:
        """Why the turn does not allow it, or else `objection`."""
        waiting = s.waiting
        if s[AWAY, self.actor]:
            return f"{self.actor} is away."
        if waiting and waiting[0] != self.answers:
            return f"This comes first: {s.rules.prompt(s)}"
        if not waiting and self.needs_turn() and self.actor != s[ACTOR]:
            return f"It is not {self.actor}'s turn."
        if self.cost(s) > actions_left(s, self.actor):
            return objection or f"{self.actor} has too little of this turn left."
        return objection

    def perform(self, s: Play[Any]) -> None:
        s.add((SPENT, self.actor), self.cost(s))
        self.act(s)

    def act(self, s: Play[Any]) -> None:
        """What follows once the cost is paid."""
        raise NotImplementedError


class Pass(Move):
    """Give up the rest of the turn."""

    kind = "pass"
    rule = "GM-01"

    @classmethod
    def offers(cls, s: AnyPlay) -> Iterable[Offer]:
        if s[ACTOR] and not s.waiting:
            yield Offer(cls(actor=s[ACTOR]), "End turn")

    def cost(self, s: AnyPlay) -> int:
        return 0

    def act(self, s: AnyPlay) -> None:
        s.say("", f"{self.actor} ends the turn.", who=self.actor)
        end_turn(s, self.actor)


class EndCycle(Action):
    """Move on to the next cycle, whoever has yet to act."""

    kind = "end-cycle"
    rule = "GM-04"

    @classmethod
    def offers(cls, s: AnyPlay) -> Iterable[Offer]:
        stalled = s[ACTOR] == "" and not s.waiting
        yield Offer(cls(), f"End the {s.rules.period}", "main" if stalled else "gm")

    def perform(self, s: AnyPlay) -> None:
        s.say("", f"The GM ends the {s.rules.period}.", kind="gm")
        s[AGENDA] = s[AGENDA][-1:]  # Any open choice is dropped; only `settle` stays.
        s.then(end_cycle)
