"""What the lab's widgets share: the draft, the party, and the user's own library."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar
from uuid import uuid4

from sc_widgets.core.characters import Party
from sc_widgets.core.game import Game
from sc_widgets.core.rules import Challenge
from sc_widgets.core.schema import Json
from sc_widgets.design.editing.draft import Draft
from sc_widgets.design.editing.starters import new_data
from sc_widgets.library import ChallengeSource, PartySource, load_challenge, load_party
from sc_widgets.table.store import Store
from sc_widgets.widgets import html
from sc_widgets.widgets.panel import Panel

#: The setting that names the design that was last open.
LAST_OPEN = "design"
USUAL_LEVEL = 5


class Workbench:
    """`Workbench("race-to-the-tomb", "party.csv")`. Without a challenge, the last draft.

    A draft is kept in the store from its first change.
    """

    def __init__(
        self,
        challenge: ChallengeSource | None = None,
        party: PartySource | None = None,
        store: Store | None = None,
    ) -> None:
        if store:
            self.store = store
        #: Called with each game that the lab starts.
        self.on_play: Callable[[Game], None] = lambda game: None
        self._followers: list[Callable[[], None]] = []
        own = self._own = None if party is None else load_party(party)
        self.id = uuid4().hex
        #: The version in the user's library, if there is one.
        self.saved: Json | None = None
        #: Whether there was neither a challenge nor a draft to start from.
        self.blank = False
        if challenge is not None:
            data = load_challenge(challenge).to_data()
        else:
            last = self.store.setting(LAST_OPEN)
            found = next((each for each in self.store.designs() if each.id == last), None)
            self.blank = found is None
            blank = (self.id, new_data("general", own.level if own else USUAL_LEVEL), None)
            self.id, data, self.saved = found or blank
        self.draft = Draft(data, own)

    @cached_property
    def store(self) -> Store:
        return Store()

    @property
    def challenge(self) -> Challenge:
        """Raises `SkillChallengeError` while the draft has a field marked."""
        return self.draft.challenge

    @property
    def party(self) -> Party | None:
        """None for a library party that keeps to the challenge's game and level."""
        return self.draft.party

    @party.setter
    def party(self, party: PartySource | None) -> None:
        self._own = None if party is None else load_party(party)
        self.draft.set_party(self._own)
        self._notify()

    @property
    def players(self) -> Party | None:
        """The party under the challenge's own skill names, if it comes from another game."""
        return self.party and self.draft.rules.party if self.draft.rules else self.party

    def follow(self, callback: Callable[[], None]) -> None:
        self._followers.append(callback)

    def edit(self, change: Callable[[Draft], Any]) -> Any:
        """Change the draft, show it, and keep it."""
        before = self.draft.data
        result = change(self.draft)
        if self.draft.data is not before:
            self._notify()
            self._keep()
        return result

    def draft_of(self, data: Json, lent: Party | None = None) -> Draft:
        """`lent` plays in place of the library's party, for this draft only."""
        return Draft(data, self._own or lent)

    def open(
        self, data: Json, id: str = "", saved: Json | None = None, lent: Party | None = None
    ) -> None:
        """Turn to another design. Without an `id` it is a new one."""
        self.draft = self.draft_of(data, lent)
        self.id, self.saved, self.blank = id or uuid4().hex, saved, False
        self._notify()
        self._keep()

    def save(self) -> None:
        """Put the challenge in the user's library, where the dashboard offers it for play."""
        _ = self.challenge
        self._keep(finished=True)
        self.saved = self.draft.data
        self._notify()

    def play(self) -> None:
        self.on_play(self.store.new_game(self.challenge, self.players))

    def _keep(self, finished: bool = False) -> None:
        self.store.save_design(self.id, self.draft.data, finished)
        if self.store.setting(LAST_OPEN) != self.id:
            self.store.set(LAST_OPEN, self.id)

    def _notify(self) -> None:
        for callback in self._followers:
            callback()


Source = ChallengeSource | Workbench | None


def workbench_for(source: Source, party: PartySource | None = None) -> Workbench:
    return source if isinstance(source, Workbench) else Workbench(source, party)


class LabPanel(Panel):
    """A panel that follows a workbench, except while it is `asleep` behind another tab."""

    _css: ClassVar[str] = html.static("lab.css")

    def __init__(self, challenge: Source = None, party: PartySource | None = None) -> None:
        super().__init__()
        self.patched, self.asleep = True, False
        self.bench = workbench_for(challenge, party)
        self.set_up()
        self.bench.follow(self.changed)
        self.draw()

    def set_up(self) -> None:
        """Called once, before the first drawing."""

    def changed(self) -> None:
        self.error = ""
        self.draw()

    def draw(self) -> None:
        if not self.asleep:
            super().draw()
