"""The tally: so many successes before so many failures."""

from sc_widgets.core.characters import Party
from sc_widgets.core.rules import RuleSet
from sc_widgets.core.skills import FIFTH_EDITION
from sc_widgets.rules.tally.rules import Tally
from sc_widgets.rules.tally.schema import DIFFICULTIES, STAND_IN, TallyChallenge

TALLY = RuleSet(TallyChallenge, Tally, FIFTH_EDITION)

__all__ = ["DIFFICULTIES", "TALLY", "quick_start"]


def quick_start(successes: int, failures: int) -> tuple[TallyChallenge, Party]:
    """A bare tally and a stand-in party. A game of these opens already begun."""
    keys = {"name": "Quick tally", "rules": "tally", "successes": successes, "failures": failures}
    return TallyChallenge.parse(keys), Party(characters=(STAND_IN,))
