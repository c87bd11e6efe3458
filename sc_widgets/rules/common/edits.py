"""Changing a challenge's keys in mid-game."""

from collections.abc import Iterable
from typing import Any, ClassVar, Self

from sc_widgets.core.actions import Blank, Edit, Group, Offer
from sc_widgets.core.events import GM_ONLY
from sc_widgets.core.play import Play
from sc_widgets.core.rules import Rules
from sc_widgets.core.schema import Json, Name, Text


class Revise(Edit):
    """A form whose blanks are keys of the challenge, filled in with their present values."""

    label: ClassVar[str]
    group: ClassVar[Group] = "gm"
    blanks: ClassVar[tuple[Blank, ...]]

    @classmethod
    def as_it_stands(cls, rules: Any) -> Self:
        return cls.parse({blank.name: getattr(rules.challenge, blank.name) for blank in cls.blanks})

    @classmethod
    def offers(cls, s: Play[Any]) -> Iterable[Offer]:
        yield Offer(cls.as_it_stands(s.rules), cls.label, cls.group, blanks=cls.blanks)

    def typed(self) -> Json:
        return {blank.name: getattr(self, blank.name) for blank in self.blanks}

    def changes(self, challenge: Any) -> Json:
        """The challenge's keys that change, with their new values."""
        return self.typed()

    def rewrite(self, rules: Rules[Any]) -> Rules[Any]:
        return rules.revised(rules.challenge.revised(**self.changes(rules.challenge)))

    def perform(self, s: Play[Any]) -> None:
        values = self.typed()
        shown = [(blank.label, values[blank.name]) for blank in self.blanks]
        summary = "; ".join(f"{label}: {value}" for label, value in shown if value != "")
        s.say("", f"The GM edits the challenge. {summary}", kind="gm", fact=GM_ONLY)


class Describe(Revise):
    kind = "describe"
    rule = "GM-06"
    label = "Name, goal and stakes"
    blanks = (
        Blank("name", "Name"),
        Blank("goal", "Goal", "prose"),
        Blank("benefit", "On a success", "prose"),
        Blank("penalty", "On a failure", "prose"),
    )

    name: Name
    goal: Text = ""
    benefit: Text = ""
    penalty: Text = ""
