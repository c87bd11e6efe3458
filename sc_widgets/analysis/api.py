"""What scripts and notebooks call."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

from sc_widgets.analysis.budget import without_collecting
from sc_widgets.analysis.forecasting import forecasts
from sc_widgets.analysis.memo import Memo
from sc_widgets.analysis.result import Odds
from sc_widgets.analysis.settings import Order, PolicyName, Settings
from sc_widgets.analysis.weighing import Advice, weigh
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.game import Game
from sc_widgets.core.rules import OVER
from sc_widgets.core.state import State
from sc_widgets.core.turns import BEGUN
from sc_widgets.library import ChallengeSource, PartySource, load_rules


def odds(
    challenge: ChallengeSource | Game,
    party: PartySource | None = None,
    policy: PolicyName = "teamwork",
    order: Order = "rolled",
    seed: int | str = 0,
    **limits: Any,
) -> Odds:
    """The chances of a challenge from its start, or of a game from where it stands.

    They are exact where that is quick, and otherwise simulated from `seed`. `limits` are:

    - `method`: "auto", "exact" (raises `SkillChallengeError` if too large) or "simulated";
    - `margin` (0.01) and `seconds` (60): a simulation stops at whichever comes first;
    - `cycles` (300): a game that lasts longer than this from now is "unresolved". A contest's
      own fixed length comes on top.
    """
    settings = Settings.of(policy=policy, order=order, seed=seed, **limits)
    with without_collecting():
        (final,) = _counted(*_position(challenge, party), settings, running=False)
    return final


def estimates(
    challenge: ChallengeSource | Game, party: PartySource | None = None, **settings: Any
) -> Iterator[Odds]:
    """As `odds`, but a rough answer comes at once, then better ones until one is `final`."""
    return _counted(*_position(challenge, party), Settings.of(**settings), running=True)


def advice(game: Game, seed: int | str = 0) -> Advice:
    """Each legal move in a game under way, with the party's chance of winning after it."""
    if not isinstance(game, Game):
        raise SkillChallengeError("Advice is for a game in play. Make one with 'new_game'.")
    if game.outcome:
        raise SkillChallengeError(OVER)
    if not game.state[BEGUN]:
        raise SkillChallengeError("The challenge has not begun. Start it first.")
    with closing(Memo(game.rules)) as memo:
        return weigh(memo, game.state, Settings(seed=seed))


def _counted(memo: Memo, state: State, settings: Settings, running: bool) -> Iterator[Odds]:
    with closing(memo):
        yield from forecasts(memo, state, settings, running)


def _position(source: ChallengeSource | Game, party: PartySource | None) -> tuple[Memo, State]:
    if not isinstance(source, Game):
        rules = load_rules(source, party)
        return Memo(rules), rules.start()
    if party is not None:
        raise SkillChallengeError("A game has its own party. Leave 'party' out.")
    return Memo(source.rules), source.state
