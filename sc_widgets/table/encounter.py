"""Challenges run together: one after another, or side by side."""

from collections.abc import Callable, Iterable
from typing import Literal

from sc_widgets.core.characters import Party
from sc_widgets.core.duration import rounds
from sc_widgets.core.errors import SkillChallengeError, unknown
from sc_widgets.core.game import Game
from sc_widgets.core.rules import Challenge
from sc_widgets.core.turns import CYCLE
from sc_widgets.library import ChallengeSource, PartySource, load_challenge
from sc_widgets.rules.handbook import tables
from sc_widgets.rules.handbook.slots import ELAPSED, FREQUENCY
from sc_widgets.table import new_game

Link = Literal["chain", "side by side"]
LINKS = ("chain", "side by side")


class Encounter:
    """`Encounter(["crushing-ceiling", "living-maze"], party)` plays one and then the other.

    In a chain, each challenge starts with the party as the last one left it.
    """

    def __init__(
        self,
        challenges: Iterable[ChallengeSource | Game],
        party: PartySource | None = None,
        link: Link = "chain",
        start: Callable[[Challenge, PartySource | None], Game] = new_game,
    ) -> None:
        if link not in LINKS:
            raise unknown("link", link, LINKS)
        self.link = link
        self._start = start
        given = list(challenges)
        self.games = [each for each in given if isinstance(each, Game)]
        #: The challenges of a chain that have not started.
        self.queue = [load_challenge(each) for each in given if not isinstance(each, Game)]
        if not given:
            raise SkillChallengeError("An encounter needs at least one challenge.")
        if not self.games:
            self.games.append(start(self.queue.pop(0), party))
        while self.queue and link == "side by side":
            self.games.append(start(self.queue.pop(0), self.party))

    @property
    def party(self) -> Party:
        return self.games[-1].party_after()

    def start_next(self) -> Game:
        """Start the next challenge of a chain."""
        if not self.queue:
            raise SkillChallengeError("There is no next challenge.")
        if not self.games[-1].outcome:
            raise SkillChallengeError(f"{self.games[-1].rules.challenge.name} is not over yet.")
        self.games.append(self._start(self.queue[0], self.party))
        del self.queue[0]
        return self.games[-1]

    @property
    def due(self) -> Game | None:
        """The game to play now: side by side, the one whose current cycle ends soonest."""
        live = [game for game in self.games if not game.outcome]
        if self.link == "chain":
            return next(iter(live), None)
        return min(live, key=_cycle_ends, default=None)

    @property
    def cr(self) -> tables.Rating | None:
        """The combined CR of the challenges that have one, with any fights that they are in."""
        ratings: list[tables.Rating] = []
        for challenge in (*(game.rules.challenge for game in self.games), *self.queue):
            if hasattr(challenge, "cr"):
                own = challenge.cr or min(self.party.level, tables.MAX_CR)
                ratings.append(tables.shifted(own, getattr(challenge, "cr_shift", 0)))
                ratings += getattr(challenge, "combat", ())
        return tables.combined_cr(ratings) if ratings else None

    @property
    def xp(self) -> int:
        """The XP earned so far."""
        endings = (game.rules.view(game.state).ending for game in self.games if game.outcome)
        return sum(ending.xp for ending in endings if ending)


def _cycle_ends(game: Game) -> int:
    """Rounds from the start of the encounter. A rule set with no frequency counts in rounds."""
    state, stated = game.state, getattr(game.rules.challenge, "frequency", "1 round")
    frequency = state[FREQUENCY] or rounds(stated)
    return (state[ELAPSED] or max(0, state[CYCLE] - 1) * frequency) + frequency
