"""Where players can reach a shared table."""

import json
import socket
from contextlib import suppress
from ipaddress import IPv4Address
from typing import NamedTuple, Self
from urllib.parse import urlsplit

import psutil

from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.table.store import Store

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vethernet", "tun", "utun", "bridge")


def local_hosts() -> list[str]:
    """This computer's addresses, the likeliest to be the table's Wi-Fi first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), not ip.is_private, -ip.packed[0], str(ip))
        for name, addresses in psutil.net_if_addrs().items()
        for ip in (IPv4Address(a.address) for a in addresses if a.family == socket.AF_INET)
        if name in up and not (ip.is_loopback or ip.is_link_local)
    ]
    return [host for *_, host in sorted(found)]


def public_address(text: str) -> str:
    """The address of a proxy or tunnel, with no path, as links will begin."""
    with suppress(ValueError):
        parts = urlsplit(text)
        bare = parts.path in ("", "/") and not (parts.query or parts.fragment)
        if parts.scheme in ("http", "https") and parts.hostname and bare:
            return f"{parts.scheme}://{parts.netloc}"
    raise SkillChallengeError(f"'{text}' is not an address like https://table.example.org.")


class Serving(NamedTuple):
    """What a shared server tells the GM's pages about itself, through the store."""

    pid: int
    started: float
    host: str
    port: int
    public: str
    #: The characters whose players have a page open, and how many pages are watching.
    present: list[str]
    watchers: int

    @classmethod
    def read(cls, store: Store) -> Self | None:
        """The shared server that is running on this store, if there is one."""
        with suppress(psutil.Error):
            if text := store.setting("serving"):
                found = cls(*json.loads(text))
                server = psutil.Process(found.pid)
                # A process id can be used again, and the clock that dates it can drift.
                if abs(server.create_time() - found.started) < 60:
                    return found if server.status() != psutil.STATUS_ZOMBIE else None
        return None

    def write(self, store: Store) -> None:
        store.set("serving", json.dumps(self))

    def addresses(self) -> list[str]:
        if self.public:
            return [self.public]
        hosts = local_hosts() if self.host == EVERY_INTERFACE else [self.host]
        return [f"http://{host}:{self.port}" for host in hosts or [LOOPBACK]]
