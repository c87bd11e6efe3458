"""The table: starting games, saving them, and serving the dashboard."""

import sys
from importlib.resources import files
from pathlib import Path

from sc_widgets.core.dice import Dice, RandomDice
from sc_widgets.core.game import Game
from sc_widgets.library import ChallengeSource, PartySource, load_rules

#: Set in the dashboard's kernels to the address of plotly's script.
SCRIPT_VARIABLE = "SC_WIDGETS_PLOTLY"


def shipped(folder: str) -> Path:
    """`dashboards`, `notebooks` or `docs/rules`: in an installed package, or beside a clone's."""
    package = Path(__file__).parents[1]
    return package / folder if (package / folder).is_dir() else package.parent / folder


def plotly_script() -> Path:
    return Path(str(files("plotly") / "package_data" / "plotly.min.js"))


def skip_iri_grammar() -> None:
    """Call this before importing Voilà.

    It imports jsonschema, which spends two seconds on a grammar for IRIs that nothing here uses.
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
