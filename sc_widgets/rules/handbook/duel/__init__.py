"""The Skill Challenge Handbook's verbal duels."""

from sc_widgets.core.rules import RuleSet
from sc_widgets.rules.handbook.duel.rules import Duel
from sc_widgets.rules.handbook.duel.schema import DuelChallenge

VERBAL_DUEL = RuleSet(DuelChallenge, Duel)
