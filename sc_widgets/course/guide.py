"""A guided playthrough: the learner chooses, the dice are scripted, and the rules do the rest."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sc_widgets.core.errors import RefusedError
from sc_widgets.core.game import Game
from sc_widgets.course.script import Move, play, scene
from sc_widgets.library import ChallengeSource, PartySource


class Choice(NamedTuple):
    label: str
    moves: Sequence[Move]
    #: Why the result follows, and the words of the log or of a refusal that bear that out.
    why: str
    shows: Sequence[str]
    #: Whether the story stops after it, so that the learner looks and then chooses again.
    detour: bool = False


class Beat(NamedTuple):
    """One decision. It must read true whichever earlier choices led to it."""

    prompt: str
    choices: Sequence[Choice]


class Position(NamedTuple):
    game: Game
    #: The steps of the game that the last choice added, or why the rules refused it.
    steps: range
    refusal: str


class Guide(NamedTuple):
    challenge: ChallengeSource
    party: PartySource
    beats: Sequence[Beat]
    #: What is played before the first beat.
    opening: Sequence[Move] = ()

    def after(self, path: Sequence[int]) -> Position:
        """The game after one choice, by its place, from each of the first beats."""
        game = scene(self.challenge, self.party, *self.opening)
        first, refusal = len(game.history.steps), ""
        for beat, place in zip(self.beats, path, strict=False):
            first = len(game.history.steps)
            try:
                play(game, *beat.choices[place].moves)
            except RefusedError as error:
                refusal = str(error)
        return Position(game, range(first, len(game.history.steps)), refusal)

    def goes_on(self, path: Sequence[int]) -> bool:
        """Whether another beat follows this path."""
        depth = len(path)
        return depth < len(self.beats) and not (
            path and self.beats[depth - 1].choices[path[-1]].detour
        )

    def paths(self, path: tuple[int, ...] = ()) -> Iterator[tuple[int, ...]]:
        """Every run of choices that a learner can make, each before those that continue it."""
        if self.goes_on(path):
            for place in range(len(self.beats[len(path)].choices)):
                yield (*path, place)
                yield from self.paths((*path, place))
