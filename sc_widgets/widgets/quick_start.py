"""A tally from two numbers, and the rest of it in mid-play."""

from collections.abc import Callable
from typing import Any

from sc_widgets.core.actions import Blank, pick
from sc_widgets.core.characters import Party
from sc_widgets.core.errors import unknown
from sc_widgets.core.game import Game
from sc_widgets.core.rules import Challenge
from sc_widgets.files.skill_line import read_list
from sc_widgets.rules.tally import quick_start
from sc_widgets.rules.tally.calls import FillIn
from sc_widgets.table.store import Store
from sc_widgets.widgets.desk import Desk, GamePanel
from sc_widgets.widgets.forms import new_key
from sc_widgets.widgets.panel import Panel, Tap, whole_number


class QuickStart(Panel):
    """`QuickStart(on_start)` calls `on_start(challenge, party)` with a tally and its stand-in."""

    template = "quick_start.html"

    def __init__(self, on_start: Callable[[Challenge, Party], object]) -> None:
        super().__init__()
        self._on_start = on_start
        self.draw()

    def context(self) -> dict[str, Any]:
        successes = Blank("successes", "Successes", "number")
        return {"blanks": [(successes, 5), (Blank("failures", "before failures", "number"), 3)]}

    def do_start(self, tap: Tap) -> None:
        successes = whole_number(tap.fields["successes"], "the successes needed")
        failures = whole_number(tap.fields["failures"], "the failures that lose")
        self._on_start(*quick_start(successes, failures))


class QuickDetails(GamePanel):
    """`QuickDetails(game)` offers to fill a tally in, for as long as its party has no skills."""

    template = "quick_details.html"

    def __init__(self, game: Game | Desk) -> None:
        self._key = new_key()
        super().__init__(game)

    def _parties(self) -> dict[str, Party]:
        store = Store.of(self.game)
        return {party.name: party for party in store.parties()} if store else {}

    def context(self) -> dict[str, Any]:
        game = self.game
        if FillIn not in game.rules.actions or game.rules.party.has_skills or game.outcome:
            return {"blanks": ()}
        parties = sorted(self._parties())
        blanks = (
            Blank("names", "Who is playing, such as: Ash, Briar, Cole"),
            *([pick("party", "Or a saved party", [("", "None"), *parties])] if parties else []),
            Blank("skills", "Skills that count, such as: Athletics 15, Stealth"),
            Blank("name", "The challenge's name"),
            Blank("benefit", "On a success"),
            Blank("penalty", "On a failure"),
        )
        return {"blanks": blanks, "key": f"{game.id} {self._key}"}

    def do_add(self, tap: Tap) -> None:
        fields = dict(tap.fields)
        chosen, parties = fields.pop("party", ""), self._parties()
        if chosen and chosen not in parties:
            raise unknown("saved party", chosen, parties)
        sheets = parties[chosen].characters if chosen else ()
        taken = {sheet.name.lower() for sheet in (*sheets, *self.game.rules.party.characters)}
        names = [name for name in read_list(fields.pop("names")) if name.lower() not in taken]
        characters = [*sheets, *({"name": name} for name in names)]
        self.game.act(FillIn.parse(fields | {"characters": characters}))
        self._key = new_key()
