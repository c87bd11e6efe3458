"""Actions as data, and how they are offered to whoever must choose."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

from sc_widgets.core.checks import Check
from sc_widgets.core.exact import chance
from sc_widgets.core.play import Play
from sc_widgets.core.schema import Json, Model, Text

if TYPE_CHECKING:
    from sc_widgets.core.rules import Rules

#: `main` offers are the big buttons, `more` are one tap further, and `gm` are the GM's tools.
Group = Literal["main", "more", "gm"]


class Blank(NamedTuple):
    """Something to fill in before an action is taken. `name` is the action's field.

    `suggest` is free text with `options` as hints, and `many` takes any number of `options`.
    """

    name: str
    label: str
    kind: Literal["choice", "many", "suggest", "number", "text", "prose", "flag"] = "text"
    #: `(value, label)` pairs.
    options: tuple[tuple[str, str], ...] = ()


def pick(
    name: str,
    label: str,
    options: Iterable[str | tuple[str, str]],
    kind: Literal["choice", "many", "suggest"] = "choice",
) -> Blank:
    return Blank(name, label, kind, tuple((o, o) if isinstance(o, str) else o for o in options))


class Offer(NamedTuple):
    """An action that could be taken now, or the reason in `refusal` why it cannot."""

    action: "Action"
    label: str
    group: Group = "main"
    detail: str = ""
    blanks: tuple[Blank, ...] = ()
    #: The NPC whom it concerns, if any.
    npc: str = ""
    #: The secret that the offer itself would give away to its player, if any.
    fact: str = ""
    #: What its player reads in place of a `detail` that holds a secret.
    told: str | None = None
    #: A `success` or `failure` is coloured as one. A `dial` keeps its one number in view to change.
    look: Literal["", "success", "failure", "dial"] = ""
    #: `Rules.offers` fills in the rest from the action.
    check: Check | None = None
    chance: float | None = None
    refusal: str = ""


class Action(Model):
    """Something that a character or the GM does. Each subclass holds its own rule."""

    #: Its name in saved games.
    kind: ClassVar[str]
    #: The id of its entry in docs/rules, for help in play.
    rule: ClassVar[str] = ""
    #: Whether it leaves the open decision open, as a note does.
    aside: ClassVar[bool] = False
    #: Whether it may be taken before play begins, and after it ends.
    before_start: ClassVar[bool] = False
    after_end: ClassVar[bool] = False
    #: The blanks that a player fills in for themselves. The GM fills in any others.
    own_blanks: ClassVar[tuple[str, ...]] = ("skill", "second_skill", "tier", "ally", "topic")
    #: Whether the GM always has a say before a player's dice are rolled.
    judged: ClassVar[bool] = False

    #: The GM allows it although the rules refuse.
    forced: bool = False
    #: What the player said that they try.
    said: Text = ""

    @classmethod
    def offers(cls, s: Play[Any]) -> Iterable[Offer]:
        """The forms of this action worth showing now, legal or not."""
        return ()

    def refusal(self, s: Play[Any]) -> str:
        """Why the rules forbid this now, or nothing if they allow it.

        Raise `SkillChallengeError` for what even the GM cannot allow, such as an unknown name.
        """
        return ""

    def player(self, s: Play[Any]) -> str:
        """The character whose player may take this, or nothing if only the GM may."""
        return ""

    def plain_refusal(self, s: Play[Any]) -> str:
        """As much of `refusal` as players may know. Override it where a reason is a secret."""
        return self.refusal(s)

    def check(self, s: Play[Any]) -> Check | None:
        """The check that this action turns on, if any, so that its chance can be shown."""
        return None

    def pass_chance(self, s: Play[Any], check: Check) -> float:
        """The chance of passing its `check`."""
        return chance(check)

    def perform(self, s: Play[Any]) -> None:
        raise NotImplementedError

    def record(self) -> Json:
        return {"kind": self.kind, **self.to_data()}


class Edit(Action):
    """An action that changes the challenge or the party in mid-game."""

    before_start = True

    def rewrite(self, rules: Any) -> "Rules[Any]":
        """The rules with the change made. `perform` then runs under those."""
        raise NotImplementedError
