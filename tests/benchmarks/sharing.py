"""A shared table in real Chromium: speed, weight, memory, and recovery from faults.

python -m tests.benchmarks.sharing [--kills 5] [--reloads 50] [PART ...]
"""

import argparse
import random
import statistics
import tempfile
import time
from contextlib import contextmanager

from playwright.sync_api import expect

import sc_widgets as sc
from sc_widgets.core.dice import RandomDice
from sc_widgets.table.seats import Seats
from tests.benchmarks.dashboard import LONG_RACE, report
from tests.browser.driver import NEXT_TAP, PHONE, Server, button, chromium, open_page

EIGHT = [{"name": f"Hero {n}", "level": 5, "skills": {"Climb": 8 + n}} for n in range(8)]
CHART = ".js-plotly-plot .main-svg"

# Notes when the turn panel and the log have both been redrawn, after the next frame.
WATCH = """() => {
  const parts = () => ['.sc-turn', '.sc-log'].map(s => document.querySelector(s));
  const before = parts();
  window.shownAt = new Promise(done => {
    const watch = new MutationObserver(() => {
      if (parts().some((part, place) => part === before[place])) return;
      watch.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(Date.now())));
    });
    watch.observe(document.body, {childList: true, subtree: true});
  });
}"""
# Checked at every frame, where waiting for a selector would check twice a second.
SHOWN = "selector => document.querySelector(selector)?.checkVisibility()"
TAP = "selector => { document.querySelector(selector).click(); return Date.now(); }"
KEEP_TAPPING = """selector => {
  clearInterval(window.tapping);
  window.tapping = setInterval(() => document.querySelector(selector)?.click(), 40);
}"""


@contextmanager
def table(actions=1):
    with tempfile.TemporaryDirectory() as data, Server(data, share=True) as server:
        store = sc.Store(data)
        game, seats = store.new_game(LONG_RACE, EIGHT), Seats(store)
        game.dice, game.attended, seats.game = RandomDice(1), False, game.id
        for _ in range(actions):
            game.play_on()
        yield server, game, seats


def seat_link(server, seats, name):
    return f"{server.address}/?key={seats.claim(seats.key('table'), name, 'benchmark')}"


def sit(browser, server, seats, name):
    page = open_page(browser, seat_link(server, seats, name), PHONE)
    page.wait_for_selector(CHART)
    return page


def eight_players(browser, options):
    with table() as (server, game, seats):
        gm = open_page(browser, f"{server.link}&game={game.id}")
        pages = [sit(browser, server, seats, hero["name"]) for hero in EIGHT]
        gm.wait_for_timeout(3000)
        times = []
        for _ in range(60):
            for page in pages:
                page.evaluate(WATCH)
            tapped = gm.evaluate(TAP, NEXT_TAP)
            gm.wait_for_timeout(1200)
            times.append(max(page.evaluate("window.shownAt") for page in pages) - tapped)
        cuts = statistics.quantiles(times, n=20)
        report(f"an action reaches all 8 players, p95 (p50 {cuts[9]:.0f})", cuts[18], 250, "ms")
        for page in (gm, *pages):
            page.context.close()


def first_visit(browser, options):
    figures = []
    with table() as (server, _, seats):
        for hero in EIGHT[:3]:
            page, sizes = open_page(browser, "about:blank", PHONE), []
            network = page.context.new_cdp_session(page)
            network.send("Network.enable")
            speed = {"downloadThroughput": 2_500_000, "uploadThroughput": 2_500_000}
            network.send(
                "Network.emulateNetworkConditions", {"offline": False, "latency": 5} | speed
            )
            add = sizes.append
            network.on("Network.loadingFinished", lambda e, add=add: add(e["encodedDataLength"]))
            # Frames are counted before compression, so the true weight is a little less.
            network.on(
                "Network.webSocketFrameReceived",
                lambda e, add=add: add(len(e["response"]["payloadData"])),
            )
            page.goto(f"{server.address}/join?key={seats.key('table')}")
            begun = time.perf_counter()
            button(page, hero["name"]).click()
            page.wait_for_function(SHOWN, arg=".sc-turn")
            controls = time.perf_counter() - begun
            page.wait_for_function(SHOWN, arg=CHART)
            figures.append((sum(sizes) / 1e6, controls, time.perf_counter() - begun))
            page.context.close()
    weight, controls, charts = map(statistics.median, zip(*figures, strict=True))
    report("first visit at 20 Mbit/s (median of 3): weight", weight, 4, "MB")
    report("first visit: controls", controls, 3, "s")
    report("first visit: charts", charts, 5, "s")


def kernel(browser, options):
    def measure(label, process):
        page.wait_for_timeout(3000)
        before = sum(process.cpu_times()[:2])
        page.wait_for_timeout(20_000)
        share = (sum(process.cpu_times()[:2]) - before) / 20
        report(f"a player's kernel {label}: RSS", process.memory_info().rss / 1e6, 120, "MB")
        report(f"a player's kernel {label}: idle CPU", 100 * share, 1, "%")

    with table() as (server, game, seats):
        page = sit(browser, server, seats, "Hero 0")
        (first,), sockets = server.kernels(), []
        page.on("websocket", lambda socket: sockets.append(socket))
        measure("at the start", first)
        for _ in range(2000):
            game.play_on()
        measure("after 2,000 actions", first)
        report("times that its page had to reconnect", len(sockets), 0, "")
        sit(browser, server, seats, "Hero 1").context.close()
        (late,) = {*server.kernels()} - {first}
        report("a kernel that joins at that point: RSS", late.memory_info().rss / 1e6, 120, "MB")
        page.context.close()


def reloads(browser, options):
    with table() as (server, _, seats):
        page = sit(browser, server, seats, "Hero 0")
        for _ in range(options.reloads):
            page.reload()
            page.wait_for_selector(".sc-turn")
        page.wait_for_timeout(2000)
        report(f"extra kernels after {options.reloads} reloads", len(server.kernels()) - 1, 0, "")
        page.context.close()


def kills(browser, options):
    """The server and its kernels are killed while the GM taps and a player follows."""
    rng, lost, waits = random.Random(0), 0, []
    with tempfile.TemporaryDirectory() as data:
        store = sc.Store(data)
        server, game = Server(data, share=True), store.new_game(LONG_RACE, EIGHT)
        gm = open_page(browser, f"{server.link}&game={game.id}")
        gm.wait_for_selector(".sc-turn")
        pages = [gm, sit(browser, server, Seats(store), "Hero 0")]
        for _ in range(options.kills):
            with server:
                gm.evaluate(KEEP_TAPPING, NEXT_TAP)
                gm.wait_for_timeout(rng.uniform(50, 600))
            gm.evaluate("clearInterval(window.tapping)")
            shown = int(gm.locator(".sc-turn").get_attribute("data-token").rpartition("/")[2])
            game.refresh()
            lost += max(0, shown - len(game.history.entries))
            for page in pages:
                page.evaluate("document.body.classList.add('before')")
            server = Server(data, port=None, share=True)
            back = time.perf_counter()
            for page in pages:
                expect(page.locator("body:not(.before) .sc-turn")).to_be_visible()
            waits.append(time.perf_counter() - back)
        with server:
            actions = len(game.history.entries)
            report(f"actions lost in {options.kills} kills ({actions} taken)", lost, 0, "")
            report("open pages recover after the server's return, worst", max(waits), 10, "s")
        for page in pages:
            page.context.close()


PARTS = {part.__name__: part for part in (eight_players, first_visit, kernel, reloads, kills)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--kills", type=int, default=5)
    parser.add_argument("--reloads", type=int, default=50)
    options = parser.parse_args()
    with chromium() as browser:
        for name in options.parts or PARTS:
            PARTS[name](browser, options)


if __name__ == "__main__":
    main()
