"""Horseshoes: everyone throws once, and the best shoes of the cycle score."""

from collections.abc import Iterable
from typing import Any

from sc_widgets.core.actions import Action, Offer
from sc_widgets.core.checks import Check, Modifier
from sc_widgets.core.dice import Dice
from sc_widgets.core.events import Lens
from sc_widgets.core.play import Play, task
from sc_widgets.core.rules import EARNED, Policy
from sc_widgets.core.schema import Json
from sc_widgets.core.state import Slot
from sc_widgets.rules.handbook.contests import moves, rolls, scoring
from sc_widgets.rules.handbook.contests.base import SHARED_ACTIONS, Contest
from sc_widgets.rules.handbook.contests.reactions import Opening
from sc_widgets.rules.handbook.contests.schema import (
    RANGED,
    Consequence,
    ContestChallenge,
    Initiative,
    ScoringSkills,
    Several,
    dcs,
)

#: A shoe is one of these, or its distance from the peg in inches, from 0 to 6.
RINGER, LEANER, WIDE = -2, -1, 99
NEAR_MISS = 5

SHOE = Slot("horseshoes shoe", WIDE)
#: Where each contestant's latest shoe lies, which outlasts the cycle for the board's sake.
LAST_SHOE = Slot("horseshoes last shoe", WIDE + 1, record=True)


class HorseshoesChallenge(ContestChallenge):
    nature = ("target", "unopposed")
    sizes = range(1, 3)
    most_teams = 2
    adjustable = ("points", "cycles")

    initiative: Initiative = "rotational"
    scoring_skills: ScoringSkills = dcs(14, RANGED)
    points: Several = 21
    critical_success: Consequence = True


def _described(shoe: int) -> str:
    words = {RINGER: "a ringer", LEANER: "a leaner", 0: "touching the peg", 1: "1 inch off"}
    return "wide" if shoe >= WIDE else words.get(shoe, f"{shoe} inches off")


def _distance(dice: Dice, who: str) -> int:
    inches, working = dice.roll("1d8-2", "inches from the peg", who)
    dice.say("HORSE-01", f"It lands close: {working}, {_described(max(0, inches))}.", who=who)
    return max(0, inches)


class Throw(moves.SkillMove):
    kind = "throw-shoe"
    rule = "HORSE-01"

    def check(self, s: Play["Horseshoes"]) -> Check:
        skill, dc = self.chosen(s)
        check = rolls.scoring_check(s, self.actor, skill, dc, "HORSE-01", "", self.modifier)
        return check.plus(*s.rules.penalties(self.actor)) if skill == RANGED else check

    def play(self, s: Play["Horseshoes"], opening: Opening) -> None:
        result = rolls.attempt(s, self.check(s), ("on the peg", "off the peg"), "shortfall")
        if result.passed:
            shoe = RINGER if result.confirmed else LEANER
        elif result.value <= NEAR_MISS:
            shoe = s.dice.resolve(_distance, self.actor)
        else:
            shoe = WIDE
        s[SHOE, self.actor] = s[LAST_SHOE, self.actor] = shoe


@task("horseshoes measure")
def _measure(s: Play["Horseshoes"]) -> None:
    shoes = [[s[SHOE, who] for who in roster] for roster in s.rules.rosters]
    tests = (
        (3, "ringers", [own.count(RINGER) for own in shoes]),
        (2, "leaners", [own.count(LEANER) for own in shoes]),
        (1, "distance", [-max(0, min(own)) for own in shoes]),
    )
    s.wipe(SHOE)
    for points, measure, (first, second) in tests:
        if first != second:
            team = int(second > first)
            s.say("HORSE-02", f"The cycle goes to {s.rules.teams[team]} on {measure}.")
            best = s.rules.rosters[team][shoes[team].index(min(shoes[team]))]
            s.add((EARNED, best), points)
            scoring.score(s, team, points, "HORSE-02")
            return
    s.say("HORSE-02", "The shoes lie level: nobody scores.")


class Horseshoes(Contest[HorseshoesChallenge]):
    actions = (Throw, *SHARED_ACTIONS)
    board = "horseshoes"
    has_reactions = False
    game_slots = (SHOE,)
    scoring_event = (
        "Each cycle, more ringers score 3; if level, more leaners 2; then the closest 1."
    )

    def penalties(self, who: str) -> tuple[Modifier, ...]:
        sheet = self.cast[who]
        return (
            Modifier(0 if sheet.has("throw anything") else -4, "improvised"),
            Modifier(-3 if sheet.has("far shot") else -6, "range"),
        )

    def cycle_ended(self, s: Play[Any]) -> None:
        s.then(_measure)
        super().cycle_ended(s)

    def plays(self, s: Play[Any], opening: Opening) -> Iterable[Offer]:
        return Throw(actor=opening.who[0]).each_skill(s, "Throw")

    def pick_move(self, s: Play[Any], opening: Opening, policy: Policy) -> Action:
        return Throw(actor=opening.who[0])

    def scoreboard(self, s: Play[Any], lens: Lens) -> Json:
        shoes = [
            {"who": who, "side": self.sides[who], "lie": lie, "text": _described(lie)}
            for who in self.team_of
            if (lie := s[LAST_SHOE, who]) <= WIDE
        ]
        return {"shoes": shoes}
