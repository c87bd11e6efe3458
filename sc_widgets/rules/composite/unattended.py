"""Rules of thumb for a composite challenge."""

from sc_widgets.core.actions import Action
from sc_widgets.core.rules import Policy
from sc_widgets.rules.common.choices import stage_of
from sc_widgets.rules.common.resources import SURGES
from sc_widgets.rules.composite import moves, rounds, scoring
from sc_widgets.rules.composite.schema import PASSING_BAND, grade
from sc_widgets.rules.composite.scoring import AIDING, HEROIC, POINTS, REROLLS, Scene

#: Surges that a sensible character saves for the next fight: from a sure point, and from a gamble.
KEPT_FROM_RAISING = 2
KEPT_FROM_HEROICS = 5
#: The face that a roll needs when its chance is even.
EVEN_CHANCE = 11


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
    skills = moves.ranked_skills(s, who)
    return _turn(s, who, skills) if teamwork else moves.RollForPoints(actor=who, skill=skills[0])


def _needs(s: Scene, who: str, skill: str) -> int:
    """The face that reaches the base DC."""
    check = scoring.check_for(s, who, skill)
    return s.rules.dc - check.bonus - check.extra


def _turn(s: Scene, who: str, skills: list[str]) -> Action:
    rules, skill = s.rules, skills[0]
    if rules.challenge.map_maker and not s[scoring.MAPPED]:
        mapping = [each for each in skills if each in rules.challenge.map_maker.skills]
        if mapping and _needs(s, who, mapping[0]) <= EVEN_CHANCE:
            skill = mapping[0]
    if not s[AIDING, who]:
        # A -3 costs about half a point, so it pays only for a roll that scored nothing.
        for ally in rules.present(s):
            made = scoring.rolls(s, ally) if ally != who else []
            if made and made[-1].points <= 0:
                needs = rules.dc - rules.bonus(ally, made[-1].skill) - made[-1].modifier
                if needs <= EVEN_CHANCE + scoring.HEROIC_BONUS:
                    return moves.GrantReroll(actor=who, ally=ally)
    if not s[HEROIC, who] and SURGES.held(s, who) > KEPT_FROM_HEROICS:
        return moves.HeroicEffort(actor=who)
    return moves.RollForPoints(actor=who, skill=skill)


def _second_thoughts(s: Scene, who: str) -> Action:
    if s.waiting[3] and SURGES.held(s, who) > KEPT_FROM_RAISING:
        return moves.RaiseRoll(actor=who)
    if s[REROLLS, who] and scoring.rolls(s, who)[-1].points < PASSING_BAND:
        return moves.Reroll(actor=who)
    return moves.KeepRoll(actor=who)


def _last_call(s: Scene, who: str) -> Action:
    """Spend an action point if 2 more points each, from those who can, would lift the round."""
    able = [each for each in s.rules.present(s) if not rounds.no_extra_roll(s, each)]
    spare = len(able) if s.rules.in_last_round(s) else min(1, len(able))
    size, points = rounds.taking_part(s), s[POINTS]
    if grade(points + PASSING_BAND * spare, size) > grade(points, size):
        best = min(able, key=lambda each: _needs(s, each, moves.ranked_skills(s, each)[0]))
        return moves.BuyRoll(actor=best)
    return moves.ScoreRound(actor=who)
