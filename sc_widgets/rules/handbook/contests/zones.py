"""Games played over zones: who stands where, moving, and picking up a loose object."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias, TypeVar

from sc_widgets.core.actions import Edit, Offer, pick
from sc_widgets.core.characters import Party
from sc_widgets.core.play import Play
from sc_widgets.core.rules import Rules
from sc_widgets.core.schema import Name
from sc_widgets.core.state import Slot
from sc_widgets.core.turns import AWAY
from sc_widgets.rules.handbook.contests import reactions
from sc_widgets.rules.handbook.contests.ball import FIELDING, BallChallenge, BallGame
from sc_widgets.rules.handbook.contests.moves import ContestMove
from sc_widgets.rules.handbook.contests.reactions import Opening

#: The zone that the object is in, and who holds it; nobody while it is loose.
BALL = Slot("contest ball", "")
HOLDER = Slot("contest holder", "")
#: `(who, zone)` for each contestant who has left their post this turn.
MOVED = Slot[tuple[tuple[str, str], ...]]("contest moved", ())

Field: TypeAlias = "Play[FieldGame[Any]]"


class FieldChallenge(BallChallenge):
    naming = ("posts",)

    #: The zone that a contestant stands in, where it is not the usual one.
    posts: dict[Name, Name] = {}


F = TypeVar("F", bound=FieldChallenge)


class FieldGame(BallGame[F]):
    turn_slots = (*BallGame.turn_slots, HOLDER, MOVED)

    def __init__(self, challenge: F, party: Party) -> None:
        super().__init__(challenge, party)
        for zone in challenge.posts.values():
            self.require_among(zone, self.zones, "zone")
        self.posts: dict[str, str] = {}
        for team, roster in enumerate(self.rosters):
            vacant = list(self.formation(team))
            for who in roster:
                if challenge.posts.get(who) in vacant:
                    vacant.remove(challenge.posts[who])
            for who in self.by_ability(roster):
                self.posts[who] = challenge.posts.get(who) or vacant.pop(0)

    def pinned(self) -> F:
        return super().pinned().revised(posts=self.posts)

    @property
    def zones(self) -> Sequence[str]:
        raise NotImplementedError

    def formation(self, team: int) -> Sequence[str]:
        """A zone for each player of a team, for the ablest first."""
        raise NotImplementedError

    def neighbours(self, zone: str) -> Sequence[str]:
        raise NotImplementedError

    def by_ability(self, names: Iterable[str]) -> list[str]:
        return sorted(names, key=lambda who: -self.bonus(who, self.main_skill(who)))

    def zone_of(self, s: Play[Any], who: str) -> str:
        return dict(s[MOVED]).get(who) or self.posts[who]

    def standing_in(self, s: Play[Any], team: int, *zones: str) -> list[str]:
        moved = dict(s[MOVED])
        there = (who for who in self.rosters[team] if moved.get(who, self.posts[who]) in zones)
        return [who for who in there if not s[AWAY, who]]

    def take_hold(self, s: Play[Any], who: str) -> None:
        s[HOLDER], s[BALL] = who, self.zone_of(s, who)

    def come_loose(self, s: Play[Any], zone: str) -> None:
        s[HOLDER], s[BALL] = "", zone
        s.say("CON-16", f"The {self.challenge.ball} is loose in the {zone} zone.")


class PickUp(ContestMove):
    kind = "pick-up"
    rule = "CON-16"
    occasions = (FIELDING,)

    def objection(self, s: Field) -> str:
        if s[HOLDER] or s.rules.zone_of(s, self.actor) != s[BALL]:
            return f"There is no loose {s.rules.challenge.ball} in {self.actor}'s zone."
        return reactions.bar_to_reacting(s, self.actor)

    def play(self, s: Field, opening: Opening) -> None:
        if reactions.spend(s, self.actor):
            s.say("CON-16", f"{self.actor} picks up the {s.rules.challenge.ball}.", who=self.actor)
            s.rules.take_hold(s, self.actor)


class ChangeZone(ContestMove):
    kind = "change-zone"
    rule = "CON-16"
    occasions = (FIELDING,)

    zone: Name

    def objection(self, s: Field) -> str:
        s.rules.require_among(self.zone, s.rules.zones, "zone")
        if self.zone not in s.rules.neighbours(s.rules.zone_of(s, self.actor)):
            return f"The {self.zone} zone is not next to {self.actor}'s."
        return reactions.bar_to_reacting(s, self.actor)

    def play(self, s: Field, opening: Opening) -> None:
        if reactions.spend(s, self.actor):
            s[MOVED] = tuple((dict(s[MOVED]) | {self.actor: self.zone}).items())
            s.say("CON-16", f"{self.actor} runs to the {self.zone} zone.", who=self.actor)
            if s[HOLDER] == self.actor:
                s[BALL] = self.zone


class ChangePost(Edit):
    """Give a contestant another zone. They swap with whoever had it alone."""

    kind = "change-post"
    rule = "CON-16"

    who: Name
    zone: Name

    @classmethod
    def offers(cls, s: Field) -> Iterable[Offer]:
        if not s.waiting:
            posts = s.rules.posts
            names = [(who, f"{who} ({posts[who]})") for who in s.rules.team_of]
            blanks = (pick("who", "Who", names), pick("zone", "Zone", s.rules.zones))
            first = names[0][0]
            yield Offer(cls(who=first, zone=posts[first]), "Change a position", "more", "", blanks)

    def rewrite(self, rules: Any) -> Rules[Any]:
        rules.require_among(self.who, list(rules.team_of), "contestant")
        rules.require_among(self.zone, rules.zones, "zone")
        posts = dict(rules.posts)
        there = [who for who in rules.rosters[rules.team_of[self.who]] if posts[who] == self.zone]
        if len(there) == 1:
            posts[there[0]] = posts[self.who]
        posts[self.who] = self.zone
        revised: Rules[Any] = rules.revised(rules.challenge.revised(posts=posts))
        return revised

    def perform(self, s: Field) -> None:
        s.say("CON-16", f"{self.who} takes the {self.zone} zone.", kind="gm", who=self.who)
