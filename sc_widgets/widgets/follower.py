"""Notice what other pages save."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from sc_widgets.core.errors import StorageError
from sc_widgets.table.store import Store

POLL_SECONDS = 0.05
_log = logging.getLogger("sc_widgets")


class Follower:
    """Calls `changed` on the kernel's own loop. Outside a kernel, call `poll` yourself."""

    def __init__(self, store: Store, changed: Callable[[], None]) -> None:
        self._store, self._changed = store, changed
        self._version = -1
        with suppress(RuntimeError):
            asyncio.get_running_loop().call_later(POLL_SECONDS, self._tick)

    def poll(self) -> None:
        # A store that cannot be read now is tried again at the next poll.
        with suppress(StorageError):
            if (version := self._store.version) != self._version:
                seen, self._version = self._version, version
                try:
                    self._changed()
                except StorageError:
                    self._version = seen

    def _tick(self) -> None:
        asyncio.get_running_loop().call_later(POLL_SECONDS, self._tick)
        try:
            self.poll()
        except Exception:
            _log.exception("A change could not be shown")
