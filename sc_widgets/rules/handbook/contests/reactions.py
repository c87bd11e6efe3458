"""Play reactions: the openings for them, what they cost, and the order in which they happen."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVarTuple

from sc_widgets.core.rules import Policy
from sc_widgets.core.turns import AWAY
from sc_widgets.rules.handbook.contests import strain
from sc_widgets.rules.handbook.contests.slots import PUSHED, PUSHES, REACTED, Bout

Args = TypeVarTuple("Args")

#: The opening for a turn's initial play.
INITIAL = ""


class Opening(NamedTuple):
    """A chance to act, which any of `who` may take. `total` and `about` say what it answers."""

    choice: str
    who: tuple[str, ...]
    total: int = 0
    about: str = ""


def ask(s: Bout, choice: str, who: Sequence[str], total: int = 0, about: str = "") -> None:
    """Hold up play until one of `who`, all of one side, takes the opening or declines it."""
    s.wait_for(choice, total, about, *who)


def opening(s: Bout) -> Opening:
    if waiting := s.waiting:
        return Opening(waiting[0], waiting[3:], waiting[1], waiting[2])
    return Opening(INITIAL, s.rules.to_play(s))


def left(s: Bout, who: str) -> int:
    return s.rules.reactions[who] - s[REACTED, who]


def able(s: Bout, names: Iterable[str]) -> list[str]:
    """Those who have a reaction left, or could push for one."""
    return [
        who
        for who in names
        if not s[AWAY, who] and (left(s, who) > 0 or not strain.bar_to_pushing(s, who))
    ]


def willing(s: Bout, names: Iterable[str], policy: Policy) -> list[str]:
    """Those who would react by a rule of thumb: only teamwork pushes for it."""
    pushes = policy == "teamwork"
    return [who for who in names if left(s, who) > 0 or (pushes and strain.worth_pushing(s, who))]


def bar_to_reacting(s: Bout, who: str) -> str:
    return "" if able(s, [who]) else f"{who} has no reactions or pushes left."


def price(s: Bout, who: str) -> str:
    """What a reaction would cost `who`, for an offer's detail."""
    return "a reaction" if left(s, who) > 0 else f"push first: Con DC {10 + s[PUSHES, who]}"


def spend(s: Bout, who: str) -> bool:
    """Use a reaction, pushing for one if none is left. False if that push fails."""
    if left(s, who) > 0:
        s.add((REACTED, who), 1)
        return True
    s.add((PUSHED, who), 1)
    return strain.push(s, who)


def wave(
    s: Bout, names: Sequence[str], reaction: Callable[[Any, str, *Args], None], *args: *Args
) -> None:
    """Queue the task `reaction` for each of `names`, in the order of a fresh initiative roll."""
    if len(names) > 1:
        names = s.dice.rank(tuple(s.rules.initiative_check(who, "CON-05") for who in names))
    for who in names:
        s.then(reaction, who, *args)
