"""Invasion contests that a file describes in full, such as football."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from sc_widgets.core.actions import Action, Offer
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.events import Lens
from sc_widgets.core.play import Play, task
from sc_widgets.core.rules import Policy
from sc_widgets.core.schema import Count, Json, Name, Some, require_unique
from sc_widgets.core.turns import ACTOR, BEGUN
from sc_widgets.core.view import Row
from sc_widgets.rules.handbook.contests import ball, moves, order, reactions, scoring, zones
from sc_widgets.rules.handbook.contests.ball import CATCHING, FIELDING, FOLLOW_UP, SPIKE
from sc_widgets.rules.handbook.contests.base import SHARED_ACTIONS
from sc_widgets.rules.handbook.contests.reactions import INITIAL, Opening
from sc_widgets.rules.handbook.contests.rolls import Result
from sc_widgets.rules.handbook.contests.schema import (
    MAX_TEAM_SIZE,
    Initiative,
    Quality,
    ScoringSkills,
    Several,
)
from sc_widgets.rules.handbook.contests.slots import POSSESSION
from sc_widgets.rules.handbook.contests.zones import BALL, HOLDER

#: How many zones forward a pass can go.
PASS_RANGE = 2


class InvasionChallenge(ball.StrikingChallenge, zones.FieldChallenge):  # type: ignore[misc]
    nature = ("invasion", "")
    sizes = range(2, MAX_TEAM_SIZE + 1)
    adjustable = (
        *("points", "cycles", "block", "partial_block", "dogpile", "fake_out"),
        *("backlash", "critical_success", "critical_fumble"),
    )

    initiative: Initiative = "possession"
    scoring_skills: ScoringSkills
    #: From the party's end to the opposition's.
    zones: Annotated[Some[Name], Field(min_length=2, max_length=7)] = ("home", "middle", "away")
    #: How many of a team stand in each zone, from its own end.
    formation: Some[Count] = ()
    carry: Quality = True
    #: The points for a strike that gets through.
    strike_points: Several = 1
    #: Whether a partial block knocks the object loose.
    partial_block: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        self.require_an_end()
        require_unique("zones", list(self.zones))
        fits = len(self.formation) == len(self.zones) and sum(self.formation) == self.team_size
        if self.formation and not fits:
            raise SkillChallengeError(
                "Give 'formation' a number for each zone, and a 'team_size' that they add up to."
            )
        return self

    def qualities(self) -> dict[str, Quality]:
        return super().qualities() | {"carry": self.carry or True}


class Carry(ball.BallMove):
    """Run the object into the next zone, past whoever defends this one."""

    kind = action = "carry"
    rule = "CON-16"
    keep = "total"

    def follow(self, s: Play[Any], result: Result) -> None:
        if result.passed:
            s.rules.challenge_for_it(s, self.actor, "carry", s[BALL], result.value)
        else:
            s.rules.dropped(s, self.actor, "carry")


@task("invasion outcome")
def _outcome(s: Play["Invasion"], play: str, who: str, zone: str, critical: bool) -> None:
    """What comes of a play once the defence has had its chance. `who` strikes, runs or catches."""
    rules, team = s.rules, s[POSSESSION]
    blocked, _ = moves.block_result(s)
    if blocked == "full":
        s[BALL] = zone
        order.turn_over(s)
    elif blocked:
        rules.scramble(s, zone)
    elif play == "pass":
        rules.invite_catch(s, who)
    elif play == "carry":
        s[BALL] = rules.ahead(team)[rules.depth(team, zone) + 1]
        s.say("CON-16", f"{who} reaches the {s[BALL]} zone.", who=who)
    else:
        s.say("CON-15", f"{who} scores.", who=who)
        order.turn_over(s)
        rules.game_began(s)
        scoring.earn(s, who, rules.challenge.strike_points, "CON-15", critical)


@task("invasion chase")
def _chase(s: Play["Invasion"], who: str) -> None:
    if not s[HOLDER]:
        reactions.ask(s, FIELDING, [who])


@task("invasion recovered")
def _recovered(s: Play["Invasion"]) -> None:
    """A loose object that the attackers do not pick up goes to the defenders."""
    if s.rules.team_of.get(s[HOLDER]) != s[POSSESSION]:
        order.turn_over(s)


class Invasion(zones.FieldGame[InvasionChallenge]):
    actions = (
        ball.Strike,
        Carry,
        ball.PassBall,
        ball.SetBall,
        ball.Catch,
        zones.PickUp,
        moves.Block,
        moves.FakeOut,
        zones.ChangePost,
        *SHARED_ACTIONS,
    )
    board = "invasion"
    disguisable = ("strike", "carry", "pass")
    scoring_event = "A strike from the last zone scores, unless it is blocked."

    @property
    def zones(self) -> Sequence[str]:
        return self.challenge.zones

    def ahead(self, team: int) -> Sequence[str]:
        """The zones from a team's own end to the one that it attacks."""
        return self.zones[::-1] if team else self.zones

    def depth(self, team: int, zone: str) -> int:
        return self.ahead(team).index(zone)

    def neighbours(self, zone: str) -> Sequence[str]:
        return [z for z in self.zones if abs(self.depth(0, z) - self.depth(0, zone)) == 1]

    def formation(self, team: int) -> Sequence[str]:
        zones = self.ahead(team)
        if self.challenge.formation:
            counts = zip(zones, self.challenge.formation, strict=True)
            return [zone for zone, number in counts for _ in range(number)][::-1]
        ends_first = (zones[-1], *zones[:-1])
        return [ends_first[place % len(zones)] for place in range(len(self.rosters[team]))]

    def game_began(self, s: Play[Any]) -> None:
        s[BALL] = self.ahead(s[POSSESSION])[(len(self.zones) - 1) // 2]

    def to_go(self, s: Play[Any]) -> int:
        """The zones between the object and the one from which a strike can be made."""
        return len(self.zones) - 1 - self.depth(s[POSSESSION], s[BALL])

    def targets(self, s: Play[Any], who: str, action: str) -> list[str] | None:
        if action in ("catch", "strike", "carry"):
            return [] if action == "catch" or (action == "carry") == bool(self.to_go(s)) else None
        if reactions.opening(s).choice != INITIAL or (action == "set" and self.to_go(s)):
            return None
        team = self.team_of[who]
        depth = self.depth(team, s[BALL])
        in_reach = self.standing_in(s, team, *self.ahead(team)[depth : depth + PASS_RANGE + 1])
        return [name for name in in_reach if name != who] or None

    def watchers(self, s: Play[Any], who: str, play: str) -> list[str]:
        opening, team = reactions.opening(s), self.team_of[who]
        if who not in opening.who or opening.choice not in (INITIAL, FOLLOW_UP, SPIKE):
            return []
        depth, reach = self.depth(team, s[BALL]), PASS_RANGE if play == "pass" else 0
        return self.standing_in(s, 1 - team, *self.ahead(team)[depth : depth + reach + 1])

    def challenge_for_it(
        self, s: Play[Any], who: str, play: str, zone: str, total: int, critical: bool = False
    ) -> None:
        moves.invite_block(s, self.standing_in(s, 1 - self.team_of[who], zone), total, play)
        s.then(_outcome, play, who, zone, critical)

    def struck(self, s: Play[Any], who: str, target: str, result: Result) -> None:
        self.challenge_for_it(s, who, "strike", s[BALL], result.value, result.confirmed)

    def thrown(self, s: Play[Any], who: str, target: str, total: int) -> None:
        self.challenge_for_it(s, target, "pass", self.zone_of(s, target), total)

    def caught(self, s: Play[Any], who: str) -> None:
        self.take_hold(s, who)
        if not self.to_go(s):
            reactions.ask(s, FOLLOW_UP, [who])

    def dropped(self, s: Play[Any], who: str, action: str) -> None:
        if action == "strike":
            order.turn_over(s)
        else:
            self.scramble(s, self.zone_of(s, who) if action == "catch" else s[BALL])

    def scramble(self, s: Play[Any], zone: str) -> None:
        self.come_loose(s, zone)
        there = [*self.standing_in(s, 0, zone), *self.standing_in(s, 1, zone)]
        reactions.wave(s, reactions.able(s, there), _chase)
        s.then(_recovered)

    def plays(self, s: Play[Any], opening: Opening) -> Iterable[Offer]:
        who = opening.who[0]
        price = reactions.price(s, who) if opening.choice not in (INITIAL, FOLLOW_UP) else ""
        if opening.choice == FIELDING:
            yield Offer(zones.PickUp(actor=who), "Pick it up", detail=price)
        elif opening.choice == CATCHING:
            yield Offer(ball.Catch(actor=who), "Catch", detail=price)
        else:
            move = Carry(actor=who) if self.to_go(s) else ball.Strike(actor=who)
            yield Offer(move, move.action.capitalize(), detail=price)
            team_plays = list(ball.team_plays(s, who))
            yield from team_plays
            for play in (move.action, "pass") if team_plays else (move.action,):
                yield from moves.FakeOut(actor=who, before=play).offer(s, f"Fake out the {play}")
        if opening.choice != INITIAL:
            label = "Hold on to it" if opening.choice == FOLLOW_UP else "Let it go"
            yield Offer(moves.Decline(actor=who), label)

    def pick_move(self, s: Play[Any], opening: Opening, policy: Policy) -> Action | None:
        who = opening.who[0]
        if opening.choice not in (INITIAL, FOLLOW_UP) and not reactions.willing(s, [who], policy):
            return None
        if opening.choice in (FIELDING, CATCHING):
            return zones.PickUp(actor=who) if opening.choice == FIELDING else ball.Catch(actor=who)
        move: ball.BallMove = Carry(actor=who) if self.to_go(s) else ball.Strike(actor=who)
        if self.to_go(s) >= PASS_RANGE and self.challenge.pass_:
            team = self.team_of[who]
            far = self.ahead(team)[self.depth(team, s[BALL]) + PASS_RANGE]
            receivers = [name for name in self.standing_in(s, team, far) if name != who]
            if receivers:
                move = ball.PassBall(actor=who, target=self.by_ability(receivers)[0])
        if policy == "teamwork" and self.challenge.fake_out and reactions.left(s, who) > 0:
            fake = moves.FakeOut(actor=who, before=move.action)
            if opening.choice == INITIAL and not fake.objection(s):
                return fake
        return move

    def spans(self, s: Play[Any]) -> dict[str, tuple[str, object]]:
        return {"possession": ("possession", s[POSSESSION])}

    def question(self, s: Play[Any], opening: Opening) -> str:
        who, name = opening.who[0], self.challenge.ball
        if opening.choice == FIELDING:
            return f"{who} can reach the loose {name}"
        if opening.choice == INITIAL:
            return f"{who} has the {name} in the {s[BALL]} zone"
        return super().question(s, opening)

    def particulars(self) -> Iterable[Row]:
        yield Row("Zones", ", ".join(self.zones))
        yield from super().particulars()

    def scoreboard(self, s: Play[Any], lens: Lens) -> Json:
        carrier = "" if reactions.opening(s).choice == FIELDING else s[HOLDER] or s[ACTOR]
        where = self.posts | {carrier: s[BALL]}
        pitch = [
            {
                "name": zone,
                "ball": zone == s[BALL],
                "players": [[n for n in self.present(s, t) if where[n] == zone] for t in (0, 1)],
            }
            for zone in self.zones
        ]
        attacking = s[POSSESSION] if s[BEGUN] else None
        return {
            "zones": pitch,
            "ball": self.challenge.ball,
            "attacking": attacking,
            "carrier": carrier,
        }
