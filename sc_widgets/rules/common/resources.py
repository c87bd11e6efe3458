"""Healing surges and action points. They can be spent only if the sheet says how many there are."""

from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple

from sc_widgets.core.actions import Blank, Edit, Offer, pick
from sc_widgets.core.characters import Party
from sc_widgets.core.duration import counted
from sc_widgets.core.play import Play
from sc_widgets.core.rules import Counter, Rules
from sc_widgets.core.schema import Count, Name
from sc_widgets.core.state import Slot

SET_RESOURCES = "Set surges and action points"
#: Gains less losses where the sheet gives no count, for the player to mark off by hand.
UNCOUNTED = Slot("uncounted resource", 0, record=True)


class Resource(NamedTuple):
    """`gained` holds each character's gains less their losses; `key` is the sheet's field."""

    noun: str
    key: str
    gained: Slot[int]

    def on_sheet(self, rules: Rules[Any], who: str) -> int | None:
        stated: int | None = getattr(rules.cast[who], self.key)
        return stated

    def held(self, s: Play[Any], who: str) -> int:
        stated = self.on_sheet(s.rules, who)
        return 0 if stated is None else stated + s[self.gained, who]

    def has(self, s: Play[Any], who: str, number: int = 1) -> bool:
        stated = self.on_sheet(s.rules, who)
        return stated is not None and s.at_least((self.gained, who), number - stated)

    def change(self, s: Play[Any], who: str, amount: int) -> int:
        """Gain some, or lose as many as there are to lose. Returns the change made."""
        if self.on_sheet(s.rules, who) is None:
            s.add((UNCOUNTED, self.key, who), amount)
            return amount
        if amount < 0 and not self.has(s, who, -amount):
            amount = -self.held(s, who)
        s.add((self.gained, who), amount)
        return amount

    def lacking(self, s: Play[Any], who: str) -> str:
        """Why `who` cannot spend one, if they cannot."""
        if self.on_sheet(s.rules, who) is None:
            return f"{who}'s sheet gives no {self.noun}s. Use '{SET_RESOURCES}'."
        return "" if self.has(s, who) else f"{who} has no {self.noun} left."

    def tags(self, s: Play[Any], who: str) -> Iterable[str]:
        if self.on_sheet(s.rules, who) is not None:
            yield counted(self.held(s, who), self.noun)
        elif gained := s[UNCOUNTED, self.key, who]:
            yield f"{self.noun}s {gained:+}"

    def counters(self, s: Play[Any]) -> dict[str, Counter]:
        def change(who: str, amount: int) -> None:
            self.change(s, who, amount)

        return {
            f"{self.key}|{who}": Counter(
                f"{who}'s {self.noun}s", self.held(s, who), partial(change, who)
            )
            for who in s.rules.cast
            if self.on_sheet(s.rules, who) is not None
        }


SURGES = Resource("surge", "surges", Slot("surges gained", 0))
ACTION_POINTS = Resource("action point", "action_points", Slot("action points gained", 0))
RESOURCES = (SURGES, ACTION_POINTS)


def party_with_what_is_left(s: Play[Any]) -> Party:
    party: Party = s.rules.party
    characters = []
    for character in party.characters:
        stated = [r for r in RESOURCES if r.on_sheet(s.rules, character.name) is not None]
        characters.append(character.revised(**{r.key: r.held(s, character.name) for r in stated}))
    return party.revised(characters=characters)


class SetResources(Edit):
    """Say how many surges and action points a character has in hand now."""

    kind = "set-resources"
    rule = "GM-06"

    who: Name
    surges: Count = 0
    action_points: Count = 0

    @classmethod
    def offers(cls, s: Play[Any]) -> Iterable[Offer]:
        who = s.rules.decider(s) or next(iter(s.rules.cast))
        action = cls(who=who, surges=SURGES.held(s, who), action_points=ACTION_POINTS.held(s, who))
        blanks = (
            pick("who", "Character", s.rules.cast),
            Blank("surges", "Healing surges in hand", "number"),
            Blank("action_points", "Action points in hand", "number"),
        )
        yield Offer(action, SET_RESOURCES, "gm", blanks=blanks)

    def rewrite(self, rules: Rules[Any]) -> Rules[Any]:
        sheet = rules.character(self.who).revised(
            surges=self.surges, action_points=self.action_points
        )
        characters = [sheet if each.name == self.who else each for each in rules.party.characters]
        return rules.revised(party=rules.party.revised(characters=characters))

    def perform(self, s: Play[Any]) -> None:
        for resource in RESOURCES:
            s[resource.gained, self.who] = 0
        held = " and ".join(counted(r.held(s, self.who), r.noun) for r in RESOURCES)
        s.say("", f"{self.who} has {held}.", kind="gm", who=self.who)
