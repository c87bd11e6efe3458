import signal

import sc_widgets as sc
from sc_widgets.table import companion


def test_a_notebooks_server_stops_even_where_interrupts_are_ignored(tmp_path):
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        server = companion.start(sc.Store(tmp_path), "127.0.0.1", 0, "")
    finally:
        signal.signal(signal.SIGINT, before)
    try:
        server.communicate(timeout=60)
    finally:
        server.kill()
    assert server.returncode == 0
