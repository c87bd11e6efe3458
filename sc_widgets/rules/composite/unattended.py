"""Rules of thumb for a composite challenge."""

from sc_widgets.core.actions import Action
from sc_widgets.core.rules import Policy
from sc_widgets.core.turns import AWAY
from sc_widgets.rules.common.choices import stage_of
from sc_widgets.rules.common.resources import SURGES
from sc_widgets.rules.composite import moves, rounds, scoring
from sc_widgets.rules.composite.schema import PASSING_BAND, grade
from sc_widgets.rules.composite.scoring import AIDING, HEROIC, POINTS, REROLLS, Scene

#: Surges that a sensible character saves for the next fight: from a sure point, and from a gamble.
KEPT_FROM_RAISING = 2
KEPT_FROM_HEROICS = 5
#: The face that a roll needs when its chance is even, and when it is fair.
EVEN_CHANCE = 11
FAIR_CHANCE = 14


def choose(s: Scene, policy: Policy) -> Action:
    who, stage, teamwork = s.rules.decider(s), stage_of(s), policy == "teamwork"
    if stage == rounds.ROLE:
        role = s.rules.challenge.role
        best = max(s.rules.choosers(s), key=lambda c: s.rules.bonus(c, role.skill) if role else 0)
        return moves.TakeRole(actor=best)
    if stage == scoring.SECOND_THOUGHTS:
        return _second_thoughts(s, who) if teamwork else moves.KeepRoll(actor=who)
    if stage == rounds.LAST_CALL:
        return _last_call(s, who) if teamwork else moves.ScoreRound(actor=who)
    if teamwork:
        return _turn(s, who)
    return moves.RollForPoints(actor=who, skill=s.recall(_best_skill, who), final=True)


def _best_skill(s: Scene, who: str, among: tuple[str, ...] = ()) -> str:
    ranked = moves.ranked_skills(s, who)
    return next((skill for skill in ranked if skill in among), ranked[0])


def _has_even_chance(s: Scene, who: str, skill: str) -> bool:
    check = scoring.check_for(s, who, skill)
    return s.rules.dc - check.bonus - check.extra <= EVEN_CHANCE


def _worth_aiding(s: Scene, ally: str) -> bool:
    """A -3 costs about half a point, so it pays only to redo a fair roll that scored nothing."""
    made = scoring.rolls(s, ally)
    if s[AWAY, ally] or s[scoring.STANDS, ally] or not made or made[-1].points > 0:
        return False
    return s.rules.dc - s.rules.bonus(ally, made[-1].skill) - made[-1].modifier <= FAIR_CHANCE


def _turn(s: Scene, who: str) -> Action:
    for ally in s.rules.cast if not s[AIDING, who] else ():
        if ally != who and s.recall(_worth_aiding, ally):
            return moves.GrantReroll(actor=who, ally=ally)
    if not s[HEROIC, who] and SURGES.has(s, who, KEPT_FROM_HEROICS + 1):
        return moves.HeroicEffort(actor=who)
    map_maker = s.rules.challenge.map_maker
    if map_maker and not s[scoring.MAPPED]:
        skill = s.recall(_best_skill, who, map_maker.skills)
        if s.recall(_has_even_chance, who, skill):
            return moves.RollForPoints(actor=who, skill=skill)
    return moves.RollForPoints(actor=who, skill=s.recall(_best_skill, who))


def _fell_short(s: Scene, who: str) -> bool:
    return scoring.rolls(s, who)[-1].points < PASSING_BAND


def _second_thoughts(s: Scene, who: str) -> Action:
    if s.waiting[3] and SURGES.has(s, who, KEPT_FROM_RAISING + 1):
        return moves.RaiseRoll(actor=who)
    if s[REROLLS, who] and s.recall(_fell_short, who):
        return moves.Reroll(actor=who)
    return moves.KeepRoll(actor=who)


def _spare_bonus(s: Scene, who: str) -> int | None:
    """The bonus of the extra roll that `who` could buy, if any."""
    if s[AWAY, who] or rounds.no_extra_roll(s, who):
        return None
    return s.rules.bonus(who, _best_skill(s, who))


def _shortfall(s: Scene) -> int:
    """The points that the round lacks for its next tier, or 0 at the top."""
    size, points = s.recall(rounds.taking_part), s[POINTS]
    return max(0, min(3, grade(points, size) + 1) * size - points)


def _keenest(s: Scene) -> tuple[str, int]:
    """Who has the best extra roll to buy, and how many could buy one."""
    bonuses = {who: s.recall(_spare_bonus, who) for who in s.rules.cast}
    able = {who: bonus for who, bonus in bonuses.items() if bonus is not None}
    return max(able, key=able.__getitem__, default=""), len(able)


def _last_call(s: Scene, who: str) -> Action:
    """Spend an action point if 2 points would lift the round: in the last, 2 from each."""
    keenest, able = s.recall(_keenest)
    spare = able if s.rules.in_last_round(s) else min(1, able)
    if 0 < s.recall(_shortfall) <= PASSING_BAND * spare:
        return moves.BuyRoll(actor=keenest)
    return moves.ScoreRound(actor=who)
