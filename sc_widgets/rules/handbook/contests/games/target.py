"""Target contests that a file describes in full, such as archery or curling."""

from collections.abc import Iterable
from typing import Any, Self

from pydantic import model_validator

from sc_widgets.core.actions import Action, Offer
from sc_widgets.core.checks import Check
from sc_widgets.core.duration import counted
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.events import Lens
from sc_widgets.core.play import Play, task
from sc_widgets.core.rules import Policy
from sc_widgets.core.schema import Count, Json, Model, Name, Some
from sc_widgets.core.state import Slot
from sc_widgets.core.view import Row
from sc_widgets.rules.handbook.contests import moves, order, reactions, rolls, scoring
from sc_widgets.rules.handbook.contests.base import SHARED_ACTIONS, Contest
from sc_widgets.rules.handbook.contests.reactions import Opening
from sc_widgets.rules.handbook.contests.schema import (
    GAME_DEPENDENT,
    ContestChallenge,
    ScoringSkills,
    Several,
)

#: The ring of each contestant's latest shot, from 1 for the outermost; 0 for a miss.
LAST_SHOT = Slot("target last shot", -1, record=True)


class Ring(Model):
    name: Name
    #: How far a shot must beat the DC.
    over: Count = 0
    points: Several


class TargetChallenge(ContestChallenge):
    nature = ("target", "unopposed")
    adjustable = GAME_DEPENDENT

    scoring_skills: ScoringSkills
    #: What the button for a play says.
    verb: Name = "Shoot"
    #: From the outside in.
    rings: Some[Ring] = (Ring(name="target", points=1),)

    @model_validator(mode="after")
    def _check(self) -> Self:
        self.require_an_end()
        margins = [ring.over for ring in self.rings]
        if margins[:1] != [0] or margins != sorted(set(margins)):
            raise SkillChallengeError(
                "List the rings from the outside in: the first has no 'over', and each later "
                "one has a higher 'over' than the last."
            )
        if self.subtype and (self.subtype == "opposed") != bool(self.block):
            raise SkillChallengeError("A target contest is opposed if it has 'block', or else not.")
        return self

    @property
    def variety(self) -> str:
        return "opposed" if self.block else "unopposed"


class Shoot(moves.SkillMove):
    kind = "shoot"
    rule = "CON-06"

    def check(self, s: Play["Target"]) -> Check:
        return rolls.scoring_check(s, self.actor, *self.chosen(s), "CON-06", "", self.modifier)

    def play(self, s: Play["Target"], opening: Opening) -> None:
        check = self.check(s)
        result = rolls.attempt(s, check, ("a hit", "a miss"), "total")
        if not result.passed:
            s.then(_land, self.actor, 0, False)
            return
        margin = max(0, result.value - (check.dc or 0))
        ring = sum(margin >= ring.over for ring in s.rules.challenge.rings)
        if s.rules.challenge.block:
            moves.invite_block(s, s.rules.watchers(s, self.actor, "shot"), result.value, "shot")
        s.then(_land, self.actor, ring, result.confirmed)


@task("target land")
def _land(s: Play["Target"], who: str, number: int, critical: bool) -> None:
    challenge = s.rules.challenge
    blocked, _ = moves.block_result(s)
    if not number or blocked == "full":
        s[LAST_SHOT, who] = 0
        if challenge.initiative == "possession":
            order.turn_over(s)
        return
    s[LAST_SHOT, who] = number
    ring = challenge.rings[number - 1]
    points = max(0, ring.points - (challenge.partial_block or 0)) if blocked else ring.points
    s.say("CON-07", f"{who} hits the {ring.name}: {counted(points, 'point')}.", who=who)
    scoring.earn(s, who, points, "CON-07", critical)


class Target(Contest[TargetChallenge]):
    actions = (Shoot, moves.Block, moves.FakeOut, moves.Aid, *SHARED_ACTIONS)
    board = "target"
    scoring_event = (
        "A shot that meets the DC, and is not blocked, scores for the ring that it hits."
    )
    disguisable = ("shot",)

    def watchers(self, s: Play[Any], who: str, play: str) -> list[str]:
        others = super().watchers(s, who, play) if self.challenge.block else []
        return [name for name in others if self.sides[name] != self.sides[who]]

    def plays(self, s: Play[Any], opening: Opening) -> Iterable[Offer]:
        who = opening.who[0]
        yield from Shoot(actor=who).each_skill(s, self.challenge.verb)
        yield from moves.FakeOut(actor=who, before="shot").offer(s, "Fake out")
        yield from moves.Aid.for_team(s, who)

    def pick_move(self, s: Play[Any], opening: Opening, policy: Policy) -> Action:
        who = opening.who[0]
        fakes = policy == "teamwork" and self.challenge.fake_out and reactions.left(s, who) > 0
        if fakes and not (fake := moves.FakeOut(actor=who, before="shot")).objection(s):
            return fake
        return Shoot(actor=who)

    def particulars(self) -> Iterable[Row]:
        rings = (f"{r.name} (DC + {r.over}): {r.points}" for r in self.challenge.rings)
        yield Row("Rings", "; ".join(rings))

    def scoreboard(self, s: Play[Any], lens: Lens) -> Json:
        shots = [
            {"who": who, "side": self.sides[who], "ring": s[LAST_SHOT, who]}
            for who in self.team_of
            if s[LAST_SHOT, who] >= 0
        ]
        return {"rings": [(r.name, r.points) for r in self.challenge.rings], "shots": shots}
