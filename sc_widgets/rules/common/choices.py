"""Choices that hold up play, such as one made after seeing a roll."""

from collections.abc import Iterable
from typing import Any, ClassVar

from sc_widgets.core.actions import Action, Offer
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.play import Play
from sc_widgets.core.turns import Move

CHOICE = "party choice"


def pause(s: Play[Any], stage: str, who: str = "", *details: int) -> None:
    """Queue a choice for `who`, or for anyone."""
    s.wait_for(CHOICE, stage, who, *details)


def stage_of(s: Play[Any]) -> str:
    """What the open choice is about, if there is one."""
    waiting = s.waiting
    return waiting[1] if waiting else ""


class Choice(Move):
    """An answer to the pause called `stage`. It costs none of the turn."""

    answers = CHOICE
    stage: ClassVar[str]

    @classmethod
    def offers(cls, s: Play[Any]) -> Iterable[Offer]:
        if stage_of(s) == cls.stage and (choosers := s.rules.choosers(s)):
            yield from cls.options(s, choosers)

    @classmethod
    def options(cls, s: Play[Any], choosers: list[str]) -> Iterable[Offer]:
        raise NotImplementedError

    def cost(self, s: Play[Any]) -> int:
        return 0

    def refusal(self, s: Play[Any]) -> str:
        if stage_of(s) != self.stage or self.actor not in s.rules.choosers(s):
            raise SkillChallengeError(f"{self.actor} has no such choice to make now.")
        return super().refusal(s)

    def perform(self, s: Play[Any]) -> None:
        s.chosen()
        self.act(s)


class CarryOn(Action):
    """Drop a choice when whoever should make it has gone away."""

    kind = "carry-on"
    rule = "GM-09"

    @classmethod
    def offers(cls, s: Play[Any]) -> Iterable[Offer]:
        if s.waiting and not s.rules.choosers(s):
            yield Offer(cls(), "Carry on", detail="nobody is here to choose")

    def perform(self, s: Play[Any]) -> None:
        if not s.waiting:
            raise SkillChallengeError("No choice is open, so there is nothing to skip.")
        s.chosen()
        s.say("", "Play carries on without the choice.", kind="gm")
