"""True odds, from the same rules that run play. See docs/odds.md."""

from sc_widgets.analysis.api import advice, estimates, odds
from sc_widgets.analysis.result import Odds
from sc_widgets.analysis.weighing import Advice

__all__ = ["Advice", "Odds", "advice", "estimates", "odds"]
