"""Each open page has a kernel. This keeps their number down, and a place for the GM."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Any

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

from sc_widgets.table.seats import Link, key_in

#: Open pages for one link, by its role, and for all but the GM together.
MOST_PAGES = {"gm": 6, "watch": 4, "seat": 3, "learn": 3}
MOST_GUESTS = 16
#: Seconds for a page to connect before its place may go to another, and before its kernel stops.
_TO_LOAD = 15
_TO_RETURN = 45


@dataclass(eq=False)
class _Visit:
    link: Link
    kernel: str = ""
    pages: int = 0
    has_connected: bool = False
    since: float = field(default_factory=time.monotonic)

    @property
    def absent_for(self) -> float:
        return 0 if self.pages else time.monotonic() - self.since


class Kernels(AsyncMappingKernelManager):
    """Stopping a kernel loses nothing: its page reloads, and finds the game in the store."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)  # type: ignore[no-untyped-call]
        self._visits: list[_Visit] = []
        self._stopping: set[asyncio.Future[None]] = set()

    @property
    def present(self) -> list[Link]:
        return [visit.link for visit in self._visits if visit.pages]

    def admit(self, link: Link) -> bool:
        """Keep a place for a page that is about to start a kernel, if there is one."""
        own = [visit for visit in self._visits if visit.link == link]
        if not self._room(own, MOST_PAGES[link.role]):
            return False
        guests = [visit for visit in self._visits if visit.link.role != "gm"]
        if link.role != "gm" and not self._room(guests, MOST_GUESTS):
            return False
        self._visits.append(_Visit(link))
        return True

    def _room(self, visits: list[_Visit], most: int) -> bool:
        if len(visits) < most:
            return True
        for visit in visits:
            if visit.absent_for > (0 if visit.has_connected else _TO_LOAD):
                self._end(visit)
                return True
        return False

    def sweep(self, links: list[Link]) -> None:
        """Stop the kernels of pages that have gone, or whose link is no longer among `links`."""
        for visit in list(self._visits):
            if visit.link not in links or visit.absent_for > _TO_RETURN:
                self._end(visit)

    def _end(self, visit: _Visit) -> None:
        self._visits.remove(visit)
        if visit.kernel in self:
            stopping = asyncio.ensure_future(self.shutdown_kernel(visit.kernel))
            self._stopping.add(stopping)
            stopping.add_done_callback(self._stopping.discard)

    async def start_kernel(self, **settings: Any) -> str:  # type: ignore[override]
        key, kernel = key_in(settings["env"]["QUERY_STRING"]), self.new_kernel_id()
        visit = next(v for v in self._visits if v.link.key == key and not v.kernel)
        visit.kernel = kernel
        await super().start_kernel(kernel_id=kernel, **settings)
        if visit not in self._visits:
            await self.shutdown_kernel(kernel)
        return kernel

    async def shutdown_kernel(self, kernel_id: str, *_: Any, **__: Any) -> None:  # type: ignore[override]
        if kernel_id in self:
            self._visits = [visit for visit in self._visits if visit.kernel != kernel_id]
        await super().shutdown_kernel(kernel_id, now=True)  # type: ignore[no-untyped-call]

    def _count(self, kernel: str, change: int) -> None:
        for visit in self._visits:
            if visit.kernel == kernel:
                visit.pages = max(0, visit.pages + change)
                visit.has_connected, visit.since = True, time.monotonic()

    def notify_connect(self, kernel_id: str) -> None:
        super().notify_connect(kernel_id)  # type: ignore[no-untyped-call]
        self._count(kernel_id, 1)

    def notify_disconnect(self, kernel_id: str) -> None:
        super().notify_disconnect(kernel_id)  # type: ignore[no-untyped-call]
        self._count(kernel_id, -1)
