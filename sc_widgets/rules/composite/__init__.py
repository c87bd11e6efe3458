"""Iron Sky's Composite Skill Challenge System: graded rolls, summed round by round."""

from sc_widgets.core.rules import RuleSet
from sc_widgets.core.skills import FOURTH_EDITION
from sc_widgets.rules.composite.rules import Composite
from sc_widgets.rules.composite.schema import CompositeChallenge, base_dc

COMPOSITE = RuleSet(CompositeChallenge, Composite, FOURTH_EDITION)

__all__ = ["COMPOSITE", "base_dc"]
