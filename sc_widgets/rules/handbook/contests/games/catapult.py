"""Catapult: guess where the other side's siege engines stand, and wreck them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sc_widgets.core.actions import Action, Offer
from sc_widgets.core.checks import Check
from sc_widgets.core.dice import Dice, percent
from sc_widgets.core.events import Lens
from sc_widgets.core.exact import distribution
from sc_widgets.core.expression import Pool
from sc_widgets.core.play import Play, task
from sc_widgets.core.rules import Policy
from sc_widgets.core.schema import Json, Name
from sc_widgets.core.state import Slot
from sc_widgets.rules.handbook.contests import moves, reactions, rolls, scoring
from sc_widgets.rules.handbook.contests.base import SHARED_ACTIONS, Contest
from sc_widgets.rules.handbook.contests.reactions import Opening
from sc_widgets.rules.handbook.contests.schema import (
    Completion,
    ContestChallenge,
    ScoringSkills,
    Several,
    dcs,
)

AIMING = "aim"
HITS = Slot("catapult hits", 0)


class Kind(NamedTuple):
    engines: tuple[str, ...]
    hits: int
    #: The highest d% result that strikes it.
    up_to: int


KINDS = (
    Kind(("heavy catapult",), 6, 20),
    Kind(("light catapult 1", "light catapult 2"), 4, 50),
    Kind(("ballista 1", "ballista 2"), 3, 75),
    Kind(("cannon 1", "cannon 2"), 2, 98),
)
ENGINES = {engine: kind.hits for kind in KINDS for engine in kind.engines}


class CatapultChallenge(ContestChallenge):
    nature = ("deterministic strategy", "imperfect")
    sizes = range(1, 2)
    most_teams = 2

    scoring_skills: ScoringSkills = dcs(0, "Intelligence")
    completion: Completion = "casualties"
    points: Several = len(ENGINES)


def _standing(s: Play[Any], who: str, engines: Iterable[str] = ENGINES) -> list[str]:
    """Which of these engines `who` can still hit."""
    foe = 1 - s.rules.team_of[who]
    return [engine for engine in engines if s[HITS, foe, engine] < ENGINES[engine]]


def _finds_one(dice: Dice, check: Check) -> bool:
    chance = max(0, min(100, 5 * dice.check(check).total))
    return dice.resolve(percent, chance, "to hit", "CAT-01", check.roller_fact)


def _kind_hit(dice: Dice) -> int:
    """A place in `KINDS`, or the one after them for the contestant's choice."""
    face = dice.throw(Pool(1, 100), "which engine is hit")
    dice.say("CAT-01", f"Which engine: d100 {face}")
    return sum(face > kind.up_to for kind in KINDS)


class Guess(moves.SkillMove):
    kind = "guess"
    rule = "CAT-01"

    def check(self, s: Play["Catapult"]) -> Check:
        skill, _ = self.chosen(s)
        return rolls.scoring_check(s, self.actor, skill, None, "CAT-01", "", self.modifier)

    def play(self, s: Play["Catapult"], opening: Opening) -> None:
        if s.dice.resolve(_finds_one, rolls.spent(s, self.check(s))):
            s.then(_locate, self.actor)
        else:
            s.say("CAT-01", f"{self.actor} hits nothing.", who=self.actor)


@task("catapult locate")
def _locate(s: Play["Catapult"], who: str) -> None:
    place = s.dice.resolve(_kind_hit)
    twins = _standing(s, who, KINDS[place].engines) if place < len(KINDS) else []
    if not twins:
        s.then(_free_choice, who)
    elif len(twins) == 1:
        s.then(_hit, who, twins[0])
    else:
        s.then(_hit, who, twins[s.dice.throw(Pool(1, 2), "which of the two") - 1])


@task("catapult free choice")
def _free_choice(s: Play["Catapult"], who: str) -> None:
    if any(_standing(s, who, [engine]) for engine in ENGINES):
        reactions.ask(s, AIMING, [who])
    else:
        # The GM has given back points, so there can be points left with no engine to show for them.
        scoring.score(s, s.rules.team_of[who], 1, "CAT-02", who)


@task("catapult hit")
def _hit(s: Play["Catapult"], who: str, engine: str) -> None:
    team = s.rules.team_of[who]
    s.add((HITS, 1 - team, engine), 1)
    hits, most = s[HITS, 1 - team, engine], ENGINES[engine]
    wrecked = " It is wrecked." if hits == most else ""
    s.say("CAT-02", f"{who} hits {engine}: {hits} of {most}.{wrecked}", kind="effect", who=who)
    if wrecked:
        scoring.score(s, team, 1, "CAT-02", who)


class Aim(moves.ContestMove):
    kind = "aim"
    rule = "CAT-02"
    occasions = (AIMING,)

    engine: Name

    def objection(self, s: Play["Catapult"]) -> str:
        s.rules.require_among(self.engine, _standing(s, self.actor), "standing engine")
        return ""

    def play(self, s: Play["Catapult"], opening: Opening) -> None:
        s.then(_hit, self.actor, self.engine)


class Catapult(Contest[CatapultChallenge]):
    actions = (Guess, Aim, *SHARED_ACTIONS)
    board = "catapult"
    unit = "hits left"
    has_dcs = has_reactions = False
    game_slots = (HITS,)
    scoring_event = "A team loses 1 point for each of its siege engines that is wrecked."

    def plays(self, s: Play[Any], opening: Opening) -> Iterable[Offer]:
        who = opening.who[0]
        if opening.choice != AIMING:
            guess = Guess(actor=who)
            odds = dict(distribution(_finds_one, guess.check(s))).get(True, 0)
            yield from guess.each_skill(s, "Call a square", f"{odds:.0%} to hit")
            return
        for engine in _standing(s, who):
            hits = f"{s[HITS, 1 - self.team_of[who], engine]} of {ENGINES[engine]} hits"
            yield Offer(Aim(actor=who, engine=engine), engine.capitalize(), detail=hits)

    def pick_move(self, s: Play[Any], opening: Opening, policy: Policy) -> Action:
        who = opening.who[0]
        if opening.choice != AIMING:
            return Guess(actor=who)
        return Aim(actor=who, engine=next(e for e in ENGINES if _standing(s, who, [e])))

    def standing(self, s: Play[Any]) -> dict[str, int]:
        return {str(n): sum(most - s[HITS, n, e] for e, most in ENGINES.items()) for n in (0, 1)}

    def question(self, s: Play[Any], opening: Opening) -> str:
        if opening.choice == AIMING:
            return f"{opening.who[0]} chooses which engine is hit"
        return super().question(s, opening)

    def scoreboard(self, s: Play[Any], lens: Lens) -> Json:
        fleets = [
            [
                (engine.rstrip(" 12"), s[HITS, team, engine], most)
                for engine, most in ENGINES.items()
            ]
            for team in (0, 1)
        ]
        return {"fleets": fleets}
