"""Start the real dashboard, and drive it in Chromium."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress

import psutil
from playwright.sync_api import expect, sync_playwright

LAPTOP = {"width": 1280, "height": 800}
PHONE = {"width": 390, "height": 844}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PATIENCE_MS = 60_000

expect.set_options(timeout=PATIENCE_MS)


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        yield browser
        browser.close()


def stop(process):
    """Kill a process that we started with SIGKILL, and its children."""
    with suppress(psutil.NoSuchProcess):
        for each in [psutil.Process(process.pid), *psutil.Process(process.pid).children(True)]:
            with suppress(psutil.NoSuchProcess):
                each.kill()
    process.communicate()


class Server:
    """`sc-widgets` in a process of its own."""

    def __init__(self, data, port=0, command=(sys.executable, "-m", "sc_widgets"), share=False):
        options = ["--no-browser", "--data", str(data)]
        options += [] if port is None else ["--port", str(port)]
        options += ["--share", "--host", "127.0.0.1"] * share
        self.process = subprocess.Popen([*command, *options], stdout=subprocess.PIPE, text=True)
        self.link = re.search(r"http://\S+", self.process.stdout.readline())[0]
        self.address = self.link.partition("/?")[0]

    def kernels(self):
        children = psutil.Process(self.process.pid).children()
        return [child for child in children if child.status() != psutil.STATUS_ZOMBIE]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        stop(self.process)


def open_page(browser, link, viewport=LAPTOP, **options):
    page = browser.new_context(viewport=viewport, **options).new_page()
    page.set_default_timeout(PATIENCE_MS)
    page.goto(link)
    return page


def button(page, label):
    """A visible button, by its name or by the first line of its text."""
    pattern = re.compile(rf"^\s*{re.escape(label).replace('/', '.')}(\s|$)")
    return page.get_by_role("button", name=pattern).first


def token(page):
    return page.locator(".sc-turn").get_attribute("data-token")


def act(page, target):
    """Tap something that moves the game on, and wait until it has."""
    before = token(page)
    (button(page, target) if isinstance(target, str) else target).click()
    expect(page.locator(".sc-turn")).not_to_have_attribute("data-token", before)


#: The first thing that a GM could sensibly tap: a default ruling, or a legal main action.
NEXT_TAP = ".sc-ask .sc-primary, .sc-main .sc-offer:not(.sc-refused):not(:has([aria-hidden]))"


def play_to_the_end(page, most=400):
    for taps in range(most):
        if page.locator(".sc-turn h2").inner_text() == "The challenge is over":
            expect(page.locator(".sc-ending")).to_be_visible()
            return taps
        act(page, page.locator(NEXT_TAP).first)
    raise AssertionError(f"Not over after {most} taps")
