"""The list of saved games, with backups and game files."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.files import limits
from sc_widgets.table import archive
from sc_widgets.table.store import Store
from sc_widgets.widgets.panel import Panel, Tap

FIRST_FEW = 3


def _when(timestamp: float) -> str:
    moment = datetime.fromtimestamp(timestamp)
    return f"{moment.day} {moment:%b %H:%M}"


class SavedGames(Panel):
    """Resume or delete a game. `on_resume` is given its id, and `on_restore` hears of an upload."""

    template = "saved.html"

    def __init__(
        self,
        store: Store,
        on_resume: Callable[[str], None],
        on_restore: Callable[[], None] | None = None,
    ) -> None:
        super().__init__()
        self._store = store
        self._on_resume = on_resume
        self._on_restore = on_restore
        self._news = ""
        self._all = False
        self._doomed = ""
        self.draw()

    def context(self) -> dict[str, Any]:
        games = sorted(self._store.games(), key=lambda saved: bool(saved.summary["outcome"]))
        shown = games if self._all else games[:FIRST_FEW]
        return {
            "games": shown,
            "hidden": len(games) - len(shown),
            "doomed": self._doomed,
            "when": _when,
            "news": self._news,
            "suffixes": f"{archive.GAME_SUFFIX},{archive.BACKUP_SUFFIX}",
        }

    def handle(self, name: str, tap: Tap) -> None:
        self._news = ""
        super().handle(name, tap)

    def do_backup(self, tap: Tap) -> None:
        name = f"sc-widgets-{datetime.now():%Y-%m-%d}{archive.BACKUP_SUFFIX}"
        self.download(name, archive.backup_file(self._store))

    def do_upload(self, tap: Tap) -> None:
        name = tap.fields["filename"]
        if len(tap.content) > limits.MAX_BYTES:
            raise SkillChallengeError(
                f"{name} is too large to upload. Run 'sc-widgets restore' on it in a terminal."
            )
        self._news = archive.restore_file(self._store, tap.content, name).message
        self._all = True
        if self._on_restore:
            self._on_restore()

    def do_resume(self, tap: Tap) -> None:
        self._on_resume(tap.arg)

    def do_all(self, tap: Tap) -> None:
        self._all = True

    def do_doom(self, tap: Tap) -> None:
        self._doomed = tap.arg

    def do_delete(self, tap: Tap) -> None:
        self._store.delete(tap.arg)
