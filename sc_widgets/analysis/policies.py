"""The ways of choosing that the odds can follow, and the moves that `best` may choose among."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from sc_widgets.core.actions import Action
from sc_widgets.core.play import Play
from sc_widgets.core.rules import Policy
from sc_widgets.core.turns import BEGUN, Move


class Option(NamedTuple):
    """A legal move, under the label of its button."""

    label: str
    npc: str
    action: Action


def party_decides(s: Play[Any]) -> bool:
    return s[BEGUN] and s.rules.sides.get(s.rules.decider(s)) == "party"


def options(s: Play[Any]) -> tuple[Option, ...]:
    """The deciding side's legal moves that need nothing filled in."""
    kinds = (kind for kind in s.rules.actions if issubclass(kind, Move))
    return tuple(option for kind in kinds for option in s.recall(_options_of, kind))


def _options_of(s: Play[Any], kind: type[Move]) -> tuple[Option, ...]:
    sides = s.rules.sides
    side = sides.get(s.rules.decider(s))
    return tuple(
        Option(offer.label, offer.npc, move)
        for offer in kind.offers(s)
        if isinstance(move := offer.action, Move)
        and not offer.blanks
        and offer.group != "gm"
        and sides[move.actor] == side
        and not move.refusal(s)
    )


@dataclass(frozen=True)
class RuleOfThumb:
    policy: Policy

    def __call__(self, s: Play[Any]) -> Action:
        action: Action = s.rules.unattended(s, self.policy)
        return action

    def __str__(self) -> str:
        return self.policy


@dataclass(frozen=True)
class Habit:
    """A rule of thumb, except that the party takes one move whenever it is legal."""

    otherwise: RuleOfThumb
    kind: type[Move]
    label: str
    npc: str

    def __call__(self, s: Play[Any]) -> Action:
        for option in s.recall(_options_of, self.kind) if party_decides(s) else ():
            if (option.label, option.npc) == (self.label, self.npc):
                return option.action
        return s.recall(self.otherwise)

    def __str__(self) -> str:
        move = f"'{self.label}'" + (f" ({self.npc})" if self.npc else "")
        return f"{self.otherwise}, but with {move} whenever it is legal"


SIMPLE, TEAMWORK = RuleOfThumb("simple"), RuleOfThumb("teamwork")
