"""The Voilà server: one page, no kernel without a link, and this computer only unless shared."""

import logging
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from typing import Any
from uuid import uuid4

import psutil
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop, PeriodicCallback
from tornado.netutil import bind_sockets
from tornado.web import RequestHandler, StaticFileHandler
from traitlets.config import Config
from voila.app import Voila

from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.table import SCRIPT_VARIABLE, plotly_script, shipped
from sc_widgets.table.address import EVERY_INTERFACE, LOOPBACK, Serving, public_address
from sc_widgets.table.door import Join, gate
from sc_widgets.table.kernels import Kernels
from sc_widgets.table.seats import Seats
from sc_widgets.table.store import DATA_VARIABLE, Store

USUAL_PORT = 8866
_SPARE_PORTS = 20
# Voilà links two stylesheets on a CDN, and a stalled request for them blanks the page.
_POLICY = "style-src 'self' 'unsafe-inline'; frame-ancestors 'self'"
# ipykernel loads its debugger if it can, which costs each page 20 MB and a third of a second.
# The page turns the garbage collector on again, once it has loaded.
_LAUNCH = """import gc, sys
gc.disable()
sys.modules["debugpy"] = None
from ipykernel.kernelapp import launch_new_instance
launch_new_instance()"""


class _OwnPython(KernelSpecManager):
    """Ignores installed kernels, since a `python3` there may be another environment's."""

    def _kernel_dirs_default(self) -> list[str]:
        return []

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        options = ["-f", "{connection_file}", "--HistoryManager.enabled=False"]
        spec.argv = [sys.executable, "-P", "-c", _LAUNCH, *options]
        return spec


class _Alive(RequestHandler):
    #: Tells this run of the server from the next.
    run = uuid4().hex

    def get(self) -> None:
        self.write(self.run)


class _Server(Voila):  # type: ignore[misc]
    bundle = f"plotly-{version('plotly')}.js"
    seats: Seats
    #: None unless the table is shared.
    serving: Serving | None = None

    def init_settings(self) -> dict[str, Any]:
        return {
            **super().init_settings(),
            "allow_remote_access": self.serving is not None,
            "compress_response": True,
            "websocket_compression_options": {},
            # The timeout runs from the last pong, so it must outlast the wait for the next ping.
            "ws_ping_interval": 5_000,
            "ws_ping_timeout": 20_000,
            "headers": {"Content-Security-Policy": _POLICY, "Referrer-Policy": "no-referrer"},
            # The usual request log would print the key.
            "log_function": lambda handler: None,
        }

    def init_handlers(self) -> list[Any]:
        script = plotly_script()

        class Bundle(StaticFileHandler):
            async def get(self, path: str, include_body: bool = True) -> None:
                await super().get(script.name, include_body)

        own = [(f"/({self.bundle})", Bundle, {"path": script.parent}), ("/alive", _Alive)]
        return [*own, ("/join", Join, {"seats": self.seats}), *super().init_handlers()]

    def _tend(self) -> None:
        kernels: Kernels = self.kernel_manager
        # A full disk is reported where an action fails to save; the server must carry on.
        with suppress(SkillChallengeError):
            kernels.sweep(self.seats.links())
            if self.serving:
                present = sorted({link.character for link in kernels.present} - {""})
                watchers = sum(link.role == "watch" for link in kernels.present)
                self.serving._replace(present=present, watchers=watchers).write(self.seats.store)

    def listen(self) -> None:
        HTTPServer(self.app).add_sockets(self.sockets)
        self._tend()
        self.on_ready()
        self.ioloop = IOLoop.current()
        self.ioloop.add_callback(PeriodicCallback(self._tend, 1000).start)
        try:
            self.ioloop.start()
        except KeyboardInterrupt:
            pass
        finally:
            self.stop()


def _config(seats: Seats) -> Config:
    config = Config()
    config.Voila.log_level = logging.CRITICAL
    voila, kernels = config.VoilaConfiguration, config.MappingKernelManager
    voila.prelaunch_hook = gate(seats)
    voila.kernel_spec_manager_class = _OwnPython
    voila.multi_kernel_manager_class = Kernels
    voila.file_allowlist = []
    voila.extension_denylist = ["jupyterlab-plotly", "jupyterlab_pygments"]  # 5 MB, never used.
    voila.allow_template_override = voila.allow_theme_override = "NO"
    kernels.allow_tracebacks = False
    kernels.transport_encryption = "auto"
    return config


def _bind(host: str, ports: range) -> list[Any]:
    for port in ports:
        try:
            return bind_sockets(port, host, socket.AF_INET)
        except OSError as error:
            reason = error.strerror
    raise SkillChallengeError(
        f"Port {ports[0]} of {host} cannot be used: {reason}. Choose another with --port."
    )


def serve(
    store: Store, port: int | None, ready: Callable[[str], None], host: str = "", public: str = ""
) -> None:
    """Run the dashboard until it is interrupted. `ready` is given the GM's link.

    With a `host` to listen on, the table is shared. `public` is a proxy's or tunnel's address.
    """
    public = public and public_address(public)
    first = int(store.setting("port", str(USUAL_PORT))) if port is None else port
    ports = range(first, min(65536, first + (_SPARE_PORTS if port is None else 1)))
    sockets = _bind(host or LOOPBACK, ports)
    port = sockets[0].getsockname()[1]
    # With the same port and keys next time, a page left open finds the server again by itself.
    store.set("port", str(port))
    seats, process = Seats(store), psutil.Process()
    own = LOOPBACK if host in ("", EVERY_INTERFACE) else host
    link = f"http://{own}:{port}/?key={seats.key('gm')}"

    logging.getLogger("tornado.general").setLevel(logging.ERROR)  # Its warnings quote keys.
    os.environ[DATA_VARIABLE] = str(store.path.parent.resolve())
    os.environ[SCRIPT_VARIABLE] = _Server.bundle
    server = _Server.instance(config=_config(seats))
    server.sockets, server.seats, server.on_ready = sockets, seats, lambda: ready(link)
    if host:
        server.serving = Serving(process.pid, process.create_time(), host, port, public, [], 0)
    server.initialize([str(shipped("dashboards") / "play.ipynb")])
    server.start()
