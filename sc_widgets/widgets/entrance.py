"""Which page a visitor's link leads to."""

import gc
import logging
import os
import sys
from pathlib import Path

import ipywidgets

from sc_widgets.table import SCRIPT_VARIABLE
from sc_widgets.table.seats import Seats, key_in
from sc_widgets.table.store import Store


def _keep_output_in_the_kernel(store: Store) -> None:
    """Whatever a kernel prints is sent to its browser, and a traceback may quote a secret."""
    sys.stdout = sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115
    log = logging.FileHandler(store.path.with_name("faults.log"), encoding="utf-8", delay=True)
    log.setLevel(logging.ERROR)
    logging.basicConfig(handlers=[log], format="%(asctime)s %(message)s", force=True)


def page_for_visitor() -> ipywidgets.Box:
    """Under `sc-widgets`, the page that the link's key opens. Anywhere else, the GM's."""
    store, key = Store(), key_in(os.environ.get("QUERY_STRING", ""))
    served = SCRIPT_VARIABLE in os.environ
    if served:
        _keep_output_in_the_kernel(store)
    link = Seats(store).find(key)
    # Each kernel imports only its own page.
    if not served or (link and link.role == "gm"):
        from sc_widgets.widgets.dashboard import Dashboard

        page = Dashboard(store)
    elif link and link.role == "learn":
        from sc_widgets.widgets.learn.page import LearnerPage

        page = LearnerPage()
    else:
        from sc_widgets.widgets.guest_page import GuestPage

        page = GuestPage(store, key)
    if served:
        gc.freeze()  # Otherwise a full collection stalls the odd tap for 100 ms.
        gc.enable()
    return page
