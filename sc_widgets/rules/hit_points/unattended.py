"""Rules of thumb for a hit-points challenge."""

from sc_widgets.core.actions import Action
from sc_widgets.core.exact import chance
from sc_widgets.core.expression import expression
from sc_widgets.core.rules import Policy
from sc_widgets.core.turns import ACTOR
from sc_widgets.rules.hit_points import harm, moves
from sc_widgets.rules.hit_points.harm import Scene

#: A character whose best check is less likely than this aids rather than be worn down.
POOR_CHANCE = 0.35


def mean(amount: str) -> float:
    pools, constant, times = expression(amount)
    return (
        sum(pool.sign * pool.number * (pool.sides + 1) / 2 for pool in pools) + constant
    ) * times


def choose(s: Scene, policy: Policy) -> Action:
    rules, who = s.rules, s[ACTOR]
    if policy == "simple":
        ranked = rules.ranked_skills[who]
        primary = (skill for skill in ranked if skill in rules.challenge.primary_skills)
        return moves.UseSkill(actor=who, skill=next(primary, ranked[0]))
    return s.recall(_with_teamwork, who, s.recall(_in_danger, who))


def _in_danger(s: Scene, who: str) -> bool:
    return harm.health(s, who) <= expression(s.rules.figures.check_failed).highest


def _can_rest(s: Scene, who: str) -> bool:
    return not moves.SpendSurge(actor=who).objection(s)


def _with_teamwork(s: Scene, who: str, in_danger: bool) -> Action:
    rules = s.rules
    if in_danger and s.recall(_can_rest, who):
        return moves.SpendSurge(actor=who)
    extra_check = moves.BuyCheck(actor=who)
    roll = _hardest_hitting(s, who)
    if _chance(s, roll) < POOR_CHANCE and not rules.deadline:
        # The likeliest character never aids, so somebody always rolls.
        lead = max(rules.standing_up(s), key=lambda name: _chance(s, _hardest_hitting(s, name)))
        if _chance(s, roll) < _chance(s, _hardest_hitting(s, lead)) < 1:
            return moves.AidAnother(actor=who, ally=lead)
    elif not in_danger and not extra_check.objection(s):
        return extra_check
    return roll


def _chance(s: Scene, roll: moves.UseSkill) -> float:
    return chance(roll.check(s))


def _hardest_hitting(s: Scene, who: str) -> moves.UseSkill:
    """Of the character's best skill of each fit, the one that deals the most on average."""
    rules, fit = s.rules, s.rules.challenge.fit
    best = {fit(skill): skill for skill in reversed(rules.ranked_skills[who])}
    rolls = [moves.UseSkill(actor=who, skill=skill) for skill in best.values()]
    return max(rolls, key=lambda r: _chance(s, r) * mean(rules.figures.dealt_by(fit(r.skill))))
