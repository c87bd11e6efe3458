"""Breakthroughs and setbacks: each player declares how hard a check to try."""

from sc_widgets.core.rules import RuleSet
from sc_widgets.core.skills import FOURTH_EDITION
from sc_widgets.rules.breakthroughs.rules import Breakthroughs
from sc_widgets.rules.breakthroughs.schema import BreakthroughsChallenge
from sc_widgets.rules.breakthroughs.targets import calculate_targets, success_chance

BREAKTHROUGHS = RuleSet(BreakthroughsChallenge, Breakthroughs, FOURTH_EDITION)

__all__ = ["BREAKTHROUGHS", "calculate_targets", "success_chance"]
