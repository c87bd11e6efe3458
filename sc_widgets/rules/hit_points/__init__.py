"""Fredrik Svanberg's challenges with hit points, fought like a monster."""

from sc_widgets.core.rules import RuleSet
from sc_widgets.core.skills import FOURTH_EDITION
from sc_widgets.rules.hit_points.rules import HitPoints
from sc_widgets.rules.hit_points.schema import HitPointsChallenge

HIT_POINTS = RuleSet(HitPointsChallenge, HitPoints, FOURTH_EDITION)

__all__ = ["HIT_POINTS"]
