"""A real table to practise on. Its games are never saved."""

from typing import TYPE_CHECKING, Any

import ipywidgets

from sc_widgets.core.rules import Challenge
from sc_widgets.library import ChallengeSource, PartySource, load_challenge
from sc_widgets.table import new_game
from sc_widgets.table.encounter import Encounter
from sc_widgets.widgets.panel import Panel, Tap, styled

if TYPE_CHECKING:
    from sc_widgets.widgets.play_table import PlayTable


class _Menu(Panel):
    template = "learn/practice.html"

    def __init__(self, practice: "Practice") -> None:
        super().__init__()
        self._practice = practice
        self.draw()

    def context(self) -> dict[str, Any]:
        return {"names": [challenge.name for challenge, _ in self._practice.scenes]}

    def do_open(self, tap: Tap) -> None:
        self._practice.start(int(tap.arg))


class Practice(ipywidgets.Box):  # type: ignore[misc]
    """`Practice((challenge, party), "living-maze")`: a button for each, which starts it afresh."""

    def __init__(self, *scenes: str | tuple[ChallengeSource, PartySource]) -> None:
        pairs = ((each, None) if isinstance(each, str) else each for each in scenes)
        self.scenes: list[tuple[Challenge, PartySource | None]] = [
            (load_challenge(challenge), party) for challenge, party in pairs
        ]
        self.table: PlayTable | None = None
        self.menu = _Menu(self)
        super().__init__([self.menu])
        styled(self, "sc-stack")

    def start(self, place: int) -> None:
        from sc_widgets.widgets.play_table import PlayTable

        game = new_game(*self.scenes[place])
        if self.table:
            self.table.play(Encounter([game]), game)
        else:
            self.table = PlayTable(game)
            self.children = (self.menu, self.table)
