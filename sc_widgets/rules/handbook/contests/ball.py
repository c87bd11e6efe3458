"""Games with an object to possess: strike, pass, catch and set."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, TypeAlias, TypeVar

from pydantic import Field

from sc_widgets.core.actions import Offer
from sc_widgets.core.checks import Check, Modifier
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.play import Play
from sc_widgets.core.schema import Name
from sc_widgets.core.view import Row
from sc_widgets.rules.handbook.contests import reactions, rolls
from sc_widgets.rules.handbook.contests.base import Contest
from sc_widgets.rules.handbook.contests.moves import SkillMove
from sc_widgets.rules.handbook.contests.reactions import INITIAL, Opening
from sc_widgets.rules.handbook.contests.rolls import Keep, Result, Words
from sc_widgets.rules.handbook.contests.schema import ContestChallenge, Quality
from sc_widgets.rules.handbook.contests.stat_block import skill_list

#: Openings: a play that is part of the block or catch just made; a strike on a teammate's set;
#: a catch; and a fielder's chance to deal with the ball.
FOLLOW_UP, SPIKE, CATCHING, FIELDING = "follow up", "spike", "catch", "field"
SET_BONUS = 2

Ball: TypeAlias = "Play[BallGame[Any]]"


class BallChallenge(ContestChallenge):
    most_teams = 2

    #: What the object is called.
    ball: Name = "ball"
    block: Quality = True
    pass_: Quality = Field(True, alias="pass")

    def qualities(self) -> dict[str, Quality]:
        """The actions with the object that this contest has."""
        return {"pass": self.pass_, "catch": self.pass_}

    def skills_used(self) -> Iterator[str]:
        yield from super().skills_used()
        for quality in self.qualities().values():
            yield from self.skills_for(quality)


class StrikingChallenge(BallChallenge):
    """A game whose points come from strikes."""

    set_: Quality = Field(True, alias="set")
    #: Left out, a strike and a catch roll a scoring skill and the skill of the pass.
    strike: Quality = True
    catch: Quality = True

    def qualities(self) -> dict[str, Quality]:
        own = self.catch if self.pass_ and not isinstance(self.catch, bool) else self.pass_
        return {"strike": self.strike or True, "pass": self.pass_, "catch": own, "set": self.set_}


B = TypeVar("B", bound=BallChallenge)


class BallGame(Contest[B]):
    pushes_for_bonus = False

    def action_dcs(self, action: str) -> dict[str, int]:
        quality = self.challenge.qualities().get(action, False)
        return self.dcs(self.challenge.skills_for(quality))

    def targets(self, s: Play[Any], who: str, action: str) -> list[str] | None:
        """Whom an action may be aimed at now: None if it is ruled out, empty if it needs nobody."""
        raise NotImplementedError

    def struck(self, s: Play[Any], who: str, target: str, result: Result) -> None:
        """A strike has met its DC."""

    def dropped(self, s: Play[Any], who: str, action: str) -> None:
        """`who` has lost the object by failing `action`."""
        raise NotImplementedError

    def thrown(self, s: Play[Any], who: str, target: str, total: int) -> None:
        """A pass has met its DC."""
        self.invite_catch(s, target)

    def invite_catch(self, s: Play[Any], who: str) -> None:
        if reactions.able(s, [who]):
            reactions.ask(s, CATCHING, [who])
        else:
            self.dropped(s, who, "catch")

    def held_on(self, s: Play[Any], who: str) -> None:
        """A pass has failed, by too little to lose the object."""
        s.say("CON-09", f"{who} keeps the {self.challenge.ball}.", who=who)

    def caught(self, s: Play[Any], who: str) -> None:
        raise NotImplementedError

    def declined(self, s: Play[Any], opening: Opening) -> None:
        if opening.choice in (CATCHING, SPIKE):
            self.dropped(s, opening.who[0], opening.choice)
        super().declined(s, opening)

    def question(self, s: Play[Any], opening: Opening) -> str:
        who, ball = opening.who[0], self.challenge.ball
        prompts = {
            CATCHING: f"The {ball} is passed to {who}",
            SPIKE: f"The {ball} is set for {who}",
            FOLLOW_UP: f"{who} has the {ball}",
        }
        return prompts.get(opening.choice) or super().question(s, opening)

    def particulars(self) -> Iterable[Row]:
        for action in self.challenge.qualities():
            yield Row(action.capitalize(), skill_list(self.action_dcs(action)))


class BallMove(SkillMove):
    """An action with the object. It costs a reaction unless it is, or follows up, another play."""

    action: ClassVar[str]
    words: ClassVar[Words] = ("success", "failure")
    keep: ClassVar[Keep] = ""

    target: str = ""

    def skills(self, s: Ball) -> dict[str, int]:
        return s.rules.action_dcs(self.action)

    def purpose(self, opening: Opening) -> str:
        return f"to {self.action}"

    def objection(self, s: Play[Any]) -> str:
        objection = super().objection(s)
        targets = s.rules.targets(s, self.actor, self.action)
        if targets is None:
            raise SkillChallengeError(f"{self.actor} is in no position to {self.action}.")
        if targets or self.target:
            s.rules.require_among(self.target, targets, "target")
        if reactions.opening(s).choice in (INITIAL, FOLLOW_UP):
            return objection
        return objection or reactions.bar_to_reacting(s, self.actor)

    def check(self, s: Ball) -> Check:
        return self.check_at(s, reactions.opening(s))

    def check_at(self, s: Ball, opening: Opening) -> Check:
        skill, dc = self.chosen(s)
        purpose = self.purpose(opening)
        check = rolls.scoring_check(s, self.actor, skill, dc, self.rule, purpose, self.modifier)
        return check.plus(Modifier(SET_BONUS, "set")) if opening.choice == SPIKE else check

    def play(self, s: Ball, opening: Opening) -> None:
        if opening.choice in (INITIAL, FOLLOW_UP) or reactions.spend(s, self.actor):
            self.follow(s, rolls.attempt(s, self.check_at(s, opening), self.words, self.keep))
        else:
            self.unpaid(s)

    def unpaid(self, s: Ball) -> None:
        """The push for the reaction has failed."""
        s.rules.dropped(s, self.actor, self.action)

    def follow(self, s: Ball, result: Result) -> None:
        raise NotImplementedError


class Strike(BallMove):
    kind = action = "strike"
    occasions: ClassVar[tuple[str, ...]] = (INITIAL, FOLLOW_UP, SPIKE)
    rule = "CON-15"
    words = ("on target", "off target")
    keep = "total"

    def follow(self, s: Ball, result: Result) -> None:
        if result.passed:
            s.rules.struck(s, self.actor, self.target, result)
        else:
            s.rules.dropped(s, self.actor, "strike")


class PassBall(BallMove):
    kind = "pass-ball"
    action = "pass"
    occasions = (INITIAL, FOLLOW_UP, FIELDING)
    rule = "CON-09"
    keep = "total or shortfall"

    def purpose(self, opening: Opening) -> str:
        return f"to pass to {self.target}"

    def unpaid(self, s: Ball) -> None:
        s.rules.held_on(s, self.actor)

    def follow(self, s: Ball, result: Result) -> None:
        if result.passed:
            s.rules.thrown(s, self.actor, self.target, result.value)
        elif result.value >= 5:
            s.rules.dropped(s, self.actor, "pass")
        else:
            s.rules.held_on(s, self.actor)


class Catch(BallMove):
    kind = action = "catch"
    occasions = (CATCHING,)
    rule = "CON-10"
    words = ("caught", "dropped")

    def chosen(self, s: Play[Any]) -> tuple[str, int]:
        """Whatever the skill, the DC is that of the pass."""
        return super().chosen(s)[0], min(s.rules.action_dcs("pass").values())

    def follow(self, s: Ball, result: Result) -> None:
        if result.passed:
            s.rules.caught(s, self.actor)
        else:
            s.rules.dropped(s, self.actor, "catch")


class SetBall(BallMove):
    kind = "set-ball"
    action = "set"
    occasions = (INITIAL, FOLLOW_UP)
    rule = "CON-14"

    def purpose(self, opening: Opening) -> str:
        return f"to set for {self.target}"

    def follow(self, s: Ball, result: Result) -> None:
        if not result.passed:
            s.rules.dropped(s, self.actor, "set")
        elif reactions.able(s, [self.target]):
            reactions.ask(s, SPIKE, [self.target])
        else:
            s.rules.dropped(s, self.target, SPIKE)


def team_plays(s: Ball, who: str) -> Iterator[Offer]:
    """Every pass and set that `who` could make now."""
    for move, label in ((PassBall, "Pass to"), (SetBall, "Set for")):
        if s.rules.action_dcs(move.action):
            for name in s.rules.targets(s, who, move.action) or ():
                yield Offer(move(actor=who, target=name), f"{label} {name}")
