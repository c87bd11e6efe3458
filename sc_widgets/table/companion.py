"""A shared server for a game in a notebook. It stops when the notebook's kernel does."""

import os
import signal
import subprocess
import sys
from threading import Thread

from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.table import skip_iri_grammar
from sc_widgets.table.store import Store

_READY = "ready"


def start(store: Store, host: str, port: int | None, public: str) -> "subprocess.Popen[str]":
    """Returns once the server is listening. Closing its `stdin` stops it."""
    arguments = [str(store.path.parent), host, "" if port is None else str(port), public]
    server = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        # Interrupting a kernel signals its whole process group.
        start_new_session=True,
    )
    assert server.stdout
    if (said := server.stdout.readline().strip()) != _READY:
        server.communicate()
        raise SkillChallengeError(said or "The table's server did not start.")
    return server


def _stop_with_the_notebook() -> None:
    os.read(sys.stdin.fileno(), 1)
    signal.raise_signal(signal.SIGINT)


def _main(folder: str, host: str, port: str, public: str) -> None:
    skip_iri_grammar()
    from sc_widgets.table.server import serve

    # A notebook that was started in the background passes on that SIGINT is ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    Thread(target=_stop_with_the_notebook, daemon=True).start()
    try:
        number = int(port) if port else None
        serve(Store(folder), number, lambda _: print(_READY, flush=True), host, public)
    except SkillChallengeError as error:
        print(error, flush=True)


if __name__ == "__main__":
    _main(*sys.argv[1:])
