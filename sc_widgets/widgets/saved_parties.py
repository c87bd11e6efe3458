"""Keep what a party editor holds, and switch between the parties kept."""

from itertools import count
from typing import Any

from sc_widgets.core.characters import Party
from sc_widgets.table.store import Store
from sc_widgets.widgets.panel import Panel, Tap
from sc_widgets.widgets.party_editor import PartyEditor


def _same_people(one: Party, other: Party) -> bool:
    """Whether they share a character, by name or, if one was just renamed, by everything else."""
    sheets = [character.model_copy(update={"name": ""}) for character in one.characters]
    return any(
        character.name in one.names or character.model_copy(update={"name": ""}) in sheets
        for character in other.characters
    )


class SavedParties(Panel):
    template = "parties.html"

    def __init__(self, store: Store, editor: PartyEditor) -> None:
        super().__init__()
        self._store = store
        self._editor = editor
        self._switching = False
        editor.value = self._saved().get(store.setting("party"))
        editor.observe(self._keep, "value")
        self.draw()

    def _saved(self) -> dict[str, Party]:
        return {party.name: party for party in self._store.parties()}

    def context(self) -> dict[str, Any]:
        party = self._editor.value
        return {"names": sorted(self._saved()), "current": party.name if party else ""}

    def _keep(self, change: Any) -> None:
        if not self._switching:
            self._save(change.old, change.new)
        party = self._editor.value
        self._store.set("party", party.name if party else "")
        self.draw()

    def _save(self, old: Party | None, new: Party | None) -> None:
        saved = self._saved()
        if new and not _same_people(saved.get(new.name, new), new):
            # Two groups may both come as party.csv, and neither should replace the other.
            names = (f"{new.name[:90]} {number}" for number in count(2))
            new = new.revised(name=next(name for name in names if name not in saved))
            self._show(new)
        if new:
            self._store.save_party(new)
        renamed = old and new and old.characters == new.characters and old.name != new.name
        if old and (renamed or not new):
            self._store.delete_party(old.name)

    def _show(self, party: Party | None) -> None:
        """Put a party in the editor without treating it as an edit."""
        self._switching = True
        try:
            self._editor.value = party
        finally:
            self._switching = False

    def do_party(self, tap: Tap) -> None:
        self._show(self._saved().get(tap.arg))
