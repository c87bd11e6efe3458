"""Rules of thumb for a breakthroughs challenge."""

from functools import lru_cache
from statistics import fmean

from sc_widgets.core import turns
from sc_widgets.core.actions import Action
from sc_widgets.core.exact import chance
from sc_widgets.core.rules import Policy
from sc_widgets.rules.breakthroughs import moves
from sc_widgets.rules.breakthroughs.moves import BREAKTHROUGHS, SETBACKS, Declare, Scene
from sc_widgets.rules.breakthroughs.targets import Tier, success_chance
from sc_widgets.rules.common.choices import stage_of


def choose(s: Scene, policy: Policy) -> Action:
    who, stage = s.rules.decider(s), stage_of(s)
    if stage == moves.SPOILS:
        return moves.TakeSpoils(actor=who)
    if stage == moves.POPCORN:
        return moves.GoNext(actor=_next_up(s) if policy == "teamwork" else who)
    tier: Tier = "medium"
    if policy == "teamwork":
        following = "" if s.rules.challenge.order == "popcorn" else s.recall(_following, who)
        tier = s.recall(_tier, who, following)
    return Declare.using(who, tier, moves.ranked_skills(s, who)[0])


def _best_bonus(s: Scene, who: str) -> int:
    return sum(s.rules.bonus(who, skill) for skill in moves.ranked_skills(s, who)[0])


def _next_up(s: Scene) -> str:
    """The weakest goes while Easy is open, and the strongest follows an Easy check."""
    pick = max if s[moves.NO_EASY] else min
    return pick(s.rules.choosers(s), key=lambda who: _best_bonus(s, who))


@lru_cache(maxsize=10_000)
def _prospect(needed: int, spare: int, each: float) -> float:
    """A rough chance of `needed` passes before `spare` misses, if every check were alike."""
    if needed <= 0 or spare <= 0:
        return float(needed <= 0)
    total, term = 0.0, each**needed
    for misses in range(spare):
        total += term
        term *= (1 - each) * (needed + misses) / (misses + 1)
    return total


def _medium_chance(s: Scene, who: str) -> float:
    rules = s.rules
    return success_chance(_best_bonus(s, who), rules.targets["medium"], rules.challenge.must_exceed)


def _typical_chance(s: Scene) -> float:
    return fmean(_medium_chance(s, who) for who in s.rules.present(s))


def _following(s: Scene, who: str) -> str:
    present = [name for name in turns.order(s) if not s[turns.AWAY, name]]
    return present[(present.index(who) + 1) % len(present)]


def _tier(s: Scene, who: str, following: str) -> Tier:
    """Go Easy if weaker than the next player; otherwise take the tier with the best prospect."""
    challenge, skills = s.rules.challenge, moves.ranked_skills(s, who)[0]
    typical = s.recall(_typical_chance)

    def odds(tier: Tier) -> float:
        return chance(Declare.using(who, tier, skills).check(s))

    next_best = _medium_chance(s, following) if following else typical
    if not s[moves.NO_EASY] and odds("medium") < min(typical, next_best):
        return "easy"
    needed, spare = challenge.breakthroughs - s[BREAKTHROUGHS], challenge.setbacks - s[SETBACKS]

    def prospect(tier: Tier) -> float:
        gain = 2 if tier == "exceptional" else 1
        made, missed = (
            _prospect(needed - gain, spare, typical),
            _prospect(needed, spare - 1, typical),
        )
        return odds(tier) * made + (1 - odds(tier)) * missed

    # Hard is listed first so that it wins a tie with Medium: its bonus is then free.
    tiers: tuple[Tier, ...] = ("hard", "medium", "exceptional")
    return max(tiers, key=prospect)
