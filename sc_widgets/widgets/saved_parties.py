"""Keep what a party editor holds, and switch between the parties kept."""

from typing import Any

from sc_widgets.core.characters import Party
from sc_widgets.table.store import Store
from sc_widgets.widgets.panel import Panel, Tap
from sc_widgets.widgets.party_editor import PartyEditor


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
        old, new = change.old, change.new
        if not self._switching:
            saved = self._saved()
            same = bool(old and new and set(old.names) & set(new.names))
            if new and new.name in saved and not set(saved[new.name].names) & set(new.names):
                # Two groups may both come as party.csv, and neither should replace the other.
                names = (f"{new.name[:90]} {number}" for number in range(2, len(saved) + 3))
                self._editor.value = new.revised(name=next(n for n in names if n not in saved))
                return
            if new:
                self._store.save_party(new)
            if (
                old
                and (
                    not new or (same and old.characters == new.characters and old.name != new.name)
                )
                and old == saved.get(old.name)
            ):
                self._store.delete_party(old.name)
        self._store.set("party", new.name if new else "")
        self.draw()

    def do_party(self, tap: Tap) -> None:
        self._switching = True
        try:
            self._editor.value = self._saved().get(tap.arg)
        finally:
            self._switching = False
