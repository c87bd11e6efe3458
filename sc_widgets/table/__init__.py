"""The table: starting games, saving them, and serving the dashboard."""

import sys

from sc_widgets.core.dice import Dice, RandomDice
from sc_widgets.core.game import Game
from sc_widgets.library import ChallengeSource, PartySource, load_rules

#: Set in the dashboard's kernels to the address of plotly's script.
BUNDLE_VARIABLE = "SC_WIDGETS_PLOTLY"


def skip_iri_grammar() -> None:
    """Call this before importing Voilà or plotly's widget.

    Both import jsonschema, which spends two seconds on a grammar for IRIs that neither uses.
    """
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def new_game(
    challenge: ChallengeSource,
    party: PartySource | None = None,
    *,
    seed: int | None = None,
    dice: Dice | None = None,
    attended: bool = True,
) -> Game:
    """A game held in memory. Leave `party` out for a library party that suits the challenge.

    A `seed` makes the app's rolls repeatable. With `attended=False`, questions for the GM take
    their default answers.
    """
    return Game(load_rules(challenge, party), dice or RandomDice(seed), attended)
