"""Worker processes that run at low priority, and end when the process that started them does."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")


def start(module: str, text: bool = False) -> "subprocess.Popen[Any]":
    # Not multiprocessing, which would import the caller's main script again.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=text,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        # Interrupting a kernel signals its whole process group.
        start_new_session=True,
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
    )


def stop(worker: "subprocess.Popen[Any]") -> None:
    worker.kill()
    worker.wait()
    with suppress(OSError):
        assert worker.stdin
        worker.stdin.close()


def listen(requests: Iterable[T], take: Callable[[T], None], niceness: int = 5) -> None:
    """In a worker. The pipe closes when the parent goes, however it goes, and that ends it."""

    def read() -> None:
        try:
            for request in requests:
                take(request)
        finally:
            os._exit(0)

    if sys.platform != "win32":
        os.nice(niceness)
    # Linux shares the cores out among sessions first, and heeds `nice` only within one.
    with suppress(OSError):
        Path("/proc/self/autogroup").write_text(str(niceness))
    Thread(target=read, daemon=True).start()
