"""The Voilà server: this computer only, one page, and no kernel without the GM's key."""

import hmac
import logging
import os
import threading
import webbrowser
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop
from tornado.netutil import bind_sockets
from tornado.web import Finish, RequestHandler, StaticFileHandler
from traitlets.config import Config
from voila.app import Voila

from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.table import SCRIPT_VARIABLE, plotly_script
from sc_widgets.table.store import DATA_VARIABLE, Store

HOST = "127.0.0.1"
USUAL_PORT = 8866
_SPARE_PORTS = 20
# Voilà links two stylesheets on a CDN, and a stalled request for them blanks the page.
_POLICY = "style-src 'self' 'unsafe-inline'; frame-ancestors 'self'"
_NO_KEY = "This link has no valid key. Open the link that sc-widgets printed when it started."


def shipped(folder: str) -> Path:
    """`dashboards` or `notebooks`: inside an installed package, or beside it in a clone."""
    package = Path(__file__).parents[1]
    return package / folder if (package / folder).is_dir() else package.parent / folder


class _OwnPython(KernelSpecManager):
    """Ignores installed kernels, since a `python3` there may be another environment's."""

    def _kernel_dirs_default(self) -> list[str]:
        return []


class _Alive(RequestHandler):
    def get(self) -> None:
        self.set_status(204)


class _Server(Voila):  # type: ignore[misc]
    bundle = f"plotly-{version('plotly')}.js"

    def init_settings(self) -> dict[str, Any]:
        return {
            **super().init_settings(),
            "allow_remote_access": False,
            "compress_response": True,
            "websocket_compression_options": {},
            "ws_ping_timeout": 30_000,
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
        return [*own, *super().init_handlers()]

    def listen(self) -> None:
        HTTPServer(self.app).add_sockets(self.sockets)
        self.on_ready()
        self.ioloop = IOLoop.current()
        try:
            self.ioloop.start()
        except KeyboardInterrupt:
            pass
        finally:
            self.stop()


def _gate(key: str) -> Callable[..., None]:
    def gate(request: RequestHandler, notebook: object, cwd: object) -> None:
        if not hmac.compare_digest(request.get_argument("key", "").encode(), key.encode()):
            request.set_status(403)
            raise Finish(_NO_KEY)
        # Reading it sets the cookie without which a closing tab cannot stop its kernel.
        _ = request.xsrf_token

    return gate


def _config(key: str) -> Config:
    config = Config()
    config.Voila.log_level = logging.ERROR
    voila, kernels = config.VoilaConfiguration, config.MappingKernelManager
    voila.prelaunch_hook = _gate(key)
    voila.kernel_spec_manager_class = _OwnPython
    voila.file_allowlist = []
    voila.extension_denylist = ["jupyterlab-plotly"]  # 5 MB that no chart here uses.
    voila.allow_template_override = voila.allow_theme_override = "NO"
    kernels.allow_tracebacks = False
    kernels.transport_encryption = "auto"
    kernels.cull_idle_timeout, kernels.cull_interval = 600, 60
    return config


def _bind(ports: range) -> list[Any]:
    for port in ports:
        try:
            return bind_sockets(port, HOST)
        except OSError as error:
            reason = error.strerror
    raise SkillChallengeError(
        f"Port {ports[0]} cannot be used: {reason}. Choose another with --port."
    )


def serve(store: Store, port: int | None, browser: bool, announce: Callable[[str], None]) -> None:
    """Run the dashboard until it is interrupted. `announce` is given the GM's link."""
    first = int(store.setting("port", str(USUAL_PORT))) if port is None else port
    sockets = _bind(range(first, min(65536, first + (_SPARE_PORTS if port is None else 1))))
    port = sockets[0].getsockname()[1]
    # With the same port and key next time, a page left open finds the server again by itself.
    store.set("port", str(port))
    link = f"http://{HOST}:{port}/?key={store.gm_key()}"

    def ready() -> None:
        announce(link)
        if browser:
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

    os.environ[DATA_VARIABLE] = str(store.path.parent.resolve())
    os.environ[SCRIPT_VARIABLE] = _Server.bundle
    server = _Server.instance(config=_config(store.gm_key()))
    server.sockets, server.on_ready = sockets, ready
    server.initialize([str(shipped("dashboards") / "play.ipynb")])
    server.start()
