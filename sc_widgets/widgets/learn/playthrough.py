"""A guided playthrough."""

from collections.abc import Sequence
from typing import Any

from sc_widgets.core.rules import Viewer
from sc_widgets.course.guide import Beat, Guide
from sc_widgets.course.script import Move
from sc_widgets.library import ChallengeSource, PartySource
from sc_widgets.widgets.learn.stage import stage
from sc_widgets.widgets.panel import Tap
from sc_widgets.widgets.rule_help import Explaining, step_rules


class Playthrough(Explaining):
    """The learner makes each beat's choice, reads what followed and why, and may take it back."""

    template = "learn/playthrough.html"

    def __init__(
        self,
        challenge: ChallengeSource,
        party: PartySource,
        *beats: Beat,
        opening: Sequence[Move] = (),
        viewer: Viewer = "gm",
    ) -> None:
        super().__init__()
        self.guide = Guide(challenge, party, beats, opening)
        self._viewer = viewer
        self._go((), 0)
        self.draw()

    def _go(self, path: tuple[int, ...], beat: int) -> None:
        self._position = self.guide.after(path)
        self._path, self._beat, self.help = path, beat, None

    @property
    def _token(self) -> str:
        return f"{self._beat} {self._path}"

    def context(self) -> dict[str, Any]:
        game, steps, refusal = self._position
        beat = self.guide.beats[self._beat]
        if self._viewer == "gm":
            lines = [line for line in game.log() if line.step in steps]
        else:
            lines = game.log(self._viewer)
        return stage(game, self._viewer) | {
            "token": self._token,
            "number": self._beat + 1,
            "total": len(self.guide.beats),
            "beat": beat,
            "choice": beat.choices[self._path[-1]] if len(self._path) > self._beat else None,
            "goes_on": self.guide.goes_on(self._path),
            "lines": lines,
            "refusal": refusal,
            "help": self.help,
        }

    def handle(self, name: str, tap: Tap) -> None:
        # The second half of a double tap would land on the next beat.
        if tap.token in (None, self._token):
            super().handle(name, tap)

    def do_choose(self, tap: Tap) -> None:
        self._go((*self._path[: self._beat], int(tap.arg)), self._beat)

    def do_on(self, tap: Tap) -> None:
        if self.guide.goes_on(self._path):
            self._beat, self.help = len(self._path), None

    def do_back(self, tap: Tap) -> None:
        self._go(self._path[: self._beat], self._beat)

    def do_restart(self, tap: Tap) -> None:
        self._go((), 0)

    def do_why(self, tap: Tap) -> None:
        self.explain(step_rules(self._position.game, *self._position.steps))

    def rehearse(self) -> None:
        """Make every run of choices, and assert that each shows what its text relies on."""
        with self.hold_sync():
            for path in self.guide.paths():
                *before, place = path
                self._go(tuple(before), max(0, len(before) - 1))
                self.draw()
                if before:
                    self.tap("Go on")
                choice = self.guide.beats[len(before)].choices[place]
                self.tap(choice.label)
                assert not self.error, f"{choice.label}: {self.error}"
                assert choice.detour or not self._position.refusal, self._position.refusal
                # The lesson's own words must not vouch for themselves.
                result = self.text.partition("What happens")[2].replace(choice.why, "")
                for words in choice.shows:
                    assert words in result, f"{choice.label}: no '{words}' in: {result}"
            self.tap("Start over")
