"""Skip rope: a check a cycle through four events, with tricks to multiply the score."""

from collections.abc import Iterable
from typing import Any, Literal

from pydantic import Field

from sc_widgets.core.actions import Action, Edit, Offer, pick
from sc_widgets.core.checks import Check
from sc_widgets.core.dice import Dice
from sc_widgets.core.duration import counted
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.events import Lens
from sc_widgets.core.expression import Amount
from sc_widgets.core.play import OUTCOME, Play
from sc_widgets.core.rules import Policy, Rules
from sc_widgets.core.schema import Json, Model, Name, Some
from sc_widgets.core.state import Slot
from sc_widgets.core.turns import AWAY, BEGUN
from sc_widgets.core.view import Row
from sc_widgets.rules.handbook.contests import moves, order, reactions, rolls, scoring
from sc_widgets.rules.handbook.contests.base import SHARED_ACTIONS
from sc_widgets.rules.handbook.contests.reactions import Opening
from sc_widgets.rules.handbook.contests.relay import LAP, QUEUE, RUNNERS, Relay, RelayChallenge
from sc_widgets.rules.handbook.contests.schema import Consequence, Initiative, ScoringSkills, dcs
from sc_widgets.rules.handbook.contests.slots import PUSHED, REACTED

Physical = Literal["Strength", "Dexterity", "Constitution"]
PHYSICAL: tuple[Physical, ...] = ("Strength", "Dexterity", "Constitution")

EVENT = Slot("rope event", 0)
#: What a trick will multiply the next check's points by; 1 after one that failed.
TRICK = Slot("rope trick", 0)
#: Tricks tried in this event: `TRIED[who, ability]`.
TRIED = Slot("rope tried", 0)


class Event(Model):
    name: Name
    doubles: bool = False


class SkipRopeChallenge(RelayChallenge):
    nature = ("momentum", "")
    sizes = range(4, 5)
    adjustable = ("backlash", "critical_success", "critical_fumble")
    naming = ("pair",)

    initiative: Initiative = "possession"
    scoring_skills: ScoringSkills = dcs(10, "Acrobatics")
    backlash: Amount | None = "1"
    critical_success: Consequence = "1d6"
    critical_fumble: Consequence = "1d6"
    events: Some[Event] = Field(
        (
            Event(name="Singles speed"),
            Event(name="Doubles speed", doubles=True),
            Event(name="Singles freestyle"),
            Event(name="Doubles freestyle", doubles=True),
        ),
        min_length=1,
        max_length=20,
    )
    #: Who is picked first for the doubles. After them, a team sends its best.
    pair: Some[Name] = ()


def _trick(dice: Dice, check: Check) -> int:
    """The multiplier that a trick wins, or the penalty that it brings."""
    roll = dice.check(check)
    if roll.passed:
        times = max(2, roll.total // 5)
        dice.amend(f": the next check scores x{times}")
        return times
    penalty = -20 if roll.face == 1 else -10
    dice.amend(f": the next check takes {penalty}")
    return penalty


class Trick(moves.ContestMove):
    kind = "trick"
    rule = "ROPE-02"
    closes = False

    ability: Physical = "Dexterity"

    def objection(self, s: Play["SkipRope"]) -> str:
        if s[TRICK, self.actor]:
            return f"{self.actor} has already tried a trick for this check."
        return reactions.bar_to_reacting(s, self.actor)

    def check(self, s: Play["SkipRope"]) -> Check:
        who, dc = self.actor, 10 + s[TRIED, self.actor, self.ability]
        return rolls.plain_check(s, who, self.ability, dc, "ROPE-02", "for a trick", self.modifier)

    def play(self, s: Play["SkipRope"], opening: Opening) -> None:
        s[TRICK, self.actor] = 1
        if not reactions.spend(s, self.actor):
            return
        result = s.dice.resolve(_trick, self.check(s))
        s.add((TRIED, self.actor, self.ability), 1)
        if result > 0:
            s[TRICK, self.actor] = result
        else:
            rolls.promise(s, self.actor, result, "failed trick")


class Skip(moves.SkillMove):
    kind = "skip"
    rule = "ROPE-01"

    def check(self, s: Play["SkipRope"]) -> Check:
        return rolls.scoring_check(s, self.actor, *self.chosen(s), "ROPE-01", "", self.modifier)

    def play(self, s: Play["SkipRope"], opening: Opening) -> None:
        times = max(1, s[TRICK, self.actor])
        s[TRICK, self.actor] = 0
        result = rolls.attempt(s, self.check(s), ("success", "failure"), "fives")
        if result.passed:
            scoring.earn(s, self.actor, 1 + result.value, "ROPE-01", result.confirmed, times)


class ChoosePair(Edit):
    kind = "choose-pair"
    rule = "ROPE-01"

    who: Some[Name] = ()

    @classmethod
    def offers(cls, s: Play["SkipRope"]) -> Iterable[Offer]:
        blanks = (pick("who", "Two from a team", s.rules.team_of, "many"),)
        yield Offer(cls(who=s.rules.challenge.pair), "Choose the doubles pair", "more", "", blanks)

    def rewrite(self, rules: Any) -> Rules[Any]:
        if any(len(set(self.who) & set(roster)) > 2 for roster in rules.rosters):
            raise SkillChallengeError("A pair is two players. Choose no more from one team.")
        revised: Rules[Any] = rules.revised(rules.challenge.revised(pair=self.who))
        return revised

    def perform(self, s: Play["SkipRope"]) -> None:
        names = ", ".join(self.who) or "each team's best"
        s.say("ROPE-01", f"Picked for the next doubles event: {names}.", kind="gm")


class SkipRope(Relay[SkipRopeChallenge]):
    actions = (Skip, Trick, ChoosePair, *SHARED_ACTIONS)
    board = "skip-rope"
    ordered_as = "standard"
    # A contestant has one run in an event, so what lasts an event lasts a run.
    turn_slots = (PUSHED,)
    run_slots = (REACTED, TRIED, TRICK)
    game_slots = (*Relay.game_slots, EVENT)
    scoring_event = "A success scores 1 point, and 1 more for every 5 over the DC."

    def event(self, s: Play[Any]) -> Event:
        """A tie is played off in the last event."""
        events = self.challenge.events
        return events[min(s[EVENT], len(events) - 1)]

    def pair(self, s: Play[Any], team: int) -> tuple[str, ...]:
        def claim(who: str) -> tuple[bool, bool, int]:
            skill = self.bonus(who, self.main_skill(who))
            return not s[AWAY, who], who in self.challenge.pair, skill

        return tuple(sorted(self.rosters[team], key=claim, reverse=True)[:2])

    def game_began(self, s: Play[Any]) -> None:
        event = self.event(s)
        s.say("ROPE-01", f"The event: {event.name}.")
        if event.doubles:
            teams = (team for team in order.team_order(s) if team in scoring.contenders(s))
            self.begin_heat(s, [self.pair(s, team) for team in teams])
        else:
            self.begin_heat(s, [(who,) for who in order.in_play(s)])

    def heat_ended(self, s: Play[Any]) -> None:
        s.add(EVENT, 1)
        if s[EVENT] >= len(self.challenge.events):
            scoring.close(s)
        # A new game of a match has begun its first event already.
        if s[EVENT] and not s[OUTCOME]:
            self.game_began(s)

    def plays(self, s: Play[Any], opening: Opening) -> Iterable[Offer]:
        who = opening.who[0]
        times = s[TRICK, who]
        yield from Skip(actor=who).each_skill(s, "Skip", f"scores x{times}" if times > 1 else "")
        for ability in PHYSICAL if not times else ():
            trick = Trick(actor=who, ability=ability)
            yield Offer(trick, f"{ability[:3]} trick", detail=reactions.price(s, who))

    def pick_move(self, s: Play[Any], opening: Opening, policy: Policy) -> Action:
        who = opening.who[0]
        if policy == "teamwork" and not s[TRICK, who] and reactions.left(s, who) > 0:
            ability = max(PHYSICAL, key=lambda name: self.bonus(who, name) - s[TRIED, who, name])
            return Trick(actor=who, ability=ability)
        return Skip(actor=who)

    def spans(self, s: Play[Any]) -> dict[str, tuple[str, object]]:
        return super().spans(s) | {"event": ("event", s[EVENT])}

    def cycles_in_a_game(self) -> int:
        runs = (
            len(self.teams if event.doubles else self.team_of) for event in self.challenge.events
        )
        return self.challenge.run * sum(runs)

    def clock(self, s: Play[Any]) -> str:
        return f"{self.event(s).name} · cycle {s[LAP] + 1} of {self.challenge.run}"

    def particulars(self) -> Iterable[Row]:
        names = ", ".join(event.name for event in self.challenge.events)
        yield Row("Events", f"{names}; {counted(self.challenge.run, 'cycle')} a run")

    def scoreboard(self, s: Play[Any], lens: Lens) -> Json:
        return {
            "events": [event.name for event in self.challenge.events],
            "event": min(s[EVENT], len(self.challenge.events) - 1) if s[BEGUN] else -1,
            "runners": [(who, self.sides[who], s[TRICK, who]) for who in s[RUNNERS]],
            "queue": [" and ".join(run) for run in s[QUEUE]],
            "lap": s[LAP] + 1,
            "laps": self.challenge.run,
        }
