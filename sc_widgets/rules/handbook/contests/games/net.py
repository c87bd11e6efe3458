"""Net and wall contests, such as badminton: rallies, each worth a point."""

from collections.abc import Iterable, Iterator
from typing import Any, Self

from pydantic import model_validator

from sc_widgets.core import turns
from sc_widgets.core.actions import Action, Offer
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.events import Lens
from sc_widgets.core.expression import Pool
from sc_widgets.core.play import Play, task
from sc_widgets.core.rules import Policy
from sc_widgets.core.schema import Json, Name, Number, Some
from sc_widgets.core.skills import SkillName
from sc_widgets.core.state import Slot
from sc_widgets.core.turns import ACTOR
from sc_widgets.rules.handbook.contests import ball, moves, reactions, scoring
from sc_widgets.rules.handbook.contests.ball import CATCHING, FOLLOW_UP, SPIKE, BallGame
from sc_widgets.rules.handbook.contests.base import SHARED_ACTIONS
from sc_widgets.rules.handbook.contests.reactions import INITIAL, Opening
from sc_widgets.rules.handbook.contests.rolls import Result
from sc_widgets.rules.handbook.contests.schema import (
    RANGED,
    Consequence,
    Initiative,
    ScoringSkills,
    Several,
    dcs,
)

RALLIES = Slot("net rallies", 0, record=True)
#: Marks a follow-up that must be a strike, as it comes after a pass.
_AFTER_CATCH = "catch"


class NetChallenge(ball.StrikingChallenge):
    nature = ("net", "")
    sizes = range(1, 7)
    adjustable = (
        *("initiative", "points", "block", "dogpile", "fake_out"),
        *("backlash", "critical_success", "critical_fumble"),
    )

    initiative: Initiative = "rotational"
    scoring_skills: ScoringSkills
    points: Several

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.initiative == "possession":
            raise SkillChallengeError("The serve goes by the order. Change 'initiative'.")
        return self


class BadmintonChallenge(NetChallenge):
    sizes = range(1, 3)

    ball: Name = "shuttlecock"
    scoring_skills: ScoringSkills = dcs(18, RANGED)
    points: Several = 21
    match: Several = 3
    foul: Number = 1
    fake_out: Some[SkillName] = ("Acrobatics", "Bluff", "Sleight of Hand", RANGED)
    critical_fumble: Consequence = True


class Serve(ball.Strike):
    kind = "serve"
    occasions = (INITIAL,)
    rule = "BAD-01"

    def purpose(self, opening: Opening) -> str:
        return "to serve"


class Return(ball.Strike):
    occasions = (FOLLOW_UP, SPIKE)


@task("net fly")
def _fly(s: Play["Net"], who: str, target: str, total: int, critical: bool) -> None:
    rules = s.rules
    receivers = rules.present(s, 1 - rules.team_of[who])
    if not target and len(receivers) > 1:
        face = s.dice.throw(Pool(1, len(receivers)), "the zone")
        target = receivers[face - 1]
        s.say("BAD-01", f"It flies to {target}'s zone: d{len(receivers)} {face}.")
    in_range = [target] if target and not rules.challenge.dogpile else receivers
    moves.invite_block(s, in_range, total, "strike")
    s.then(_land, who, critical)


@task("net land")
def _land(s: Play["Net"], who: str, critical: bool) -> None:
    blocked, blocker = moves.block_result(s)
    if blocked:
        reactions.ask(s, FOLLOW_UP, [blocker])
    else:
        s.say("BAD-01", f"The {s.rules.challenge.ball} lands in.")
        scoring.earn(s, who, 1, "BAD-01", critical)
        s.then(_end_rally, s.rules.team_of[who])


@task("net end rally")
def _end_rally(s: Play["Net"], winner: int) -> None:
    s.add(RALLIES, 1)
    server = s[ACTOR]
    if s.rules.team_of[server] == winner:
        s[turns.SPENT, server] = 0
        s.wipe(*s.rules.turn_slots)


class Net(BallGame[NetChallenge]):
    actions = (
        Serve,
        Return,
        ball.PassBall,
        ball.SetBall,
        ball.Catch,
        moves.Block,
        moves.FakeOut,
        *SHARED_ACTIONS,
    )
    board = "net"
    scoring_event = "A rally scores 1 point, when a shot lands unreturned or the other side errs."

    def targets(self, s: Play[Any], who: str, action: str) -> list[str] | None:
        opening = reactions.opening(s)
        if action == "catch" or (action == "strike" and opening.choice == INITIAL):
            return []
        if action == "strike":
            return self.present(s, 1 - self.team_of[who])
        if opening.choice != FOLLOW_UP or opening.about == _AFTER_CATCH:
            return None
        return self.teammates(s, who) or ([who] if action == "set" else None)

    def watchers(self, s: Play[Any], who: str, play: str) -> list[str]:
        opening = reactions.opening(s)
        about_to_strike = who in opening.who and opening.choice in (INITIAL, FOLLOW_UP, SPIKE)
        return super().watchers(s, who, play) if about_to_strike else []

    def struck(self, s: Play[Any], who: str, target: str, result: Result) -> None:
        s.then(_fly, who, target, result.value, result.confirmed)

    def dropped(self, s: Play[Any], who: str, action: str) -> None:
        winner = 1 - self.team_of[who]
        s.say("BAD-01", f"{who} loses the rally.", who=who)
        scoring.score(s, winner, 1, "BAD-01")
        s.then(_end_rally, winner)

    def held_on(self, s: Play[Any], who: str) -> None:
        self.dropped(s, who, "pass")

    def caught(self, s: Play[Any], who: str) -> None:
        reactions.ask(s, FOLLOW_UP, [who], about=_AFTER_CATCH)

    def declined(self, s: Play[Any], opening: Opening) -> None:
        if opening.choice == FOLLOW_UP:
            self.dropped(s, opening.who[0], "strike")
        super().declined(s, opening)

    def _returns(self, s: Play[Any], who: str, detail: str) -> Iterator[Offer]:
        receivers = self.targets(s, who, "strike") or [""]
        for name in receivers:
            label = f"Strike at {name}" if len(receivers) > 1 else "Strike"
            yield Offer(Return(actor=who, target=name), label, detail=detail)

    def plays(self, s: Play[Any], opening: Opening) -> Iterable[Offer]:
        who = opening.who[0]
        if opening.choice == INITIAL:
            yield Offer(Serve(actor=who), "Serve")
        elif opening.choice == CATCHING:
            yield Offer(ball.Catch(actor=who), "Catch", detail=reactions.price(s, who))
        else:
            yield from self._returns(s, who, reactions.price(s, who) * (opening.choice == SPIKE))
        yield from ball.team_plays(s, who)
        if opening.choice != CATCHING:
            yield from moves.FakeOut(actor=who).offer(s, "Fake out")
        if opening.choice in (CATCHING, SPIKE):
            yield Offer(moves.Decline(actor=who), "Let it go")

    def pick_move(self, s: Play[Any], opening: Opening, policy: Policy) -> Action | None:
        who = opening.who[0]
        if opening.choice == INITIAL:
            return Serve(actor=who)
        if opening.choice != FOLLOW_UP and not reactions.willing(s, [who], policy):
            return None
        if opening.choice == CATCHING:
            return ball.Catch(actor=who)

        def threat(name: str) -> tuple[bool, int]:
            return reactions.left(s, name) > 0, self.bonus(name, self.main_skill(name))

        receivers = self.present(s, 1 - self.team_of[who])
        return Return(actor=who, target=min(receivers, key=threat, default=""))

    def spans(self, s: Play[Any]) -> dict[str, tuple[str, object]]:
        return {"rally": ("rally", s[RALLIES])}

    def question(self, s: Play[Any], opening: Opening) -> str:
        if opening.choice == INITIAL:
            return f"{opening.who[0]} to serve"
        return super().question(s, opening)

    def clock(self, s: Play[Any]) -> str:
        return f"Rally {s[RALLIES] + 1}"

    def scoreboard(self, s: Play[Any], lens: Lens) -> Json:
        opening = reactions.opening(s)
        return {
            "ball": self.challenge.ball,
            "server": s[ACTOR],
            "on": opening.who[0] if opening.who else "",
            "to_beat": opening.total,
        }
