"""How quickly the dashboard starts and answers, in real Chromium.

python -m tests.benchmarks.dashboard [--taps 60] [SCENE ...]
"""

import argparse
import statistics
import tempfile
import time

import psutil

import sc_widgets as sc
from sc_widgets.core.dice import RandomDice
from tests.browser.driver import NEXT_TAP, Server, act, button, chromium, open_page

LONG_RACE = {
    "name": "A very long road",
    "rules": "chase",
    "cr": 5,
    "primary_skills": ["Climb", "Survival", "Acrobatics"],
    "completion": {"squares": 5000},
    "opposition": 2,
    "obstacles": [
        {"name": "Mud", "squares": "1+", "bypass_skills": ["Survival"], "effect": ["slow"]}
    ],
}
CROWD = [
    {"name": f"Hero {n}", "level": 9, "skills": {"Diplomacy": 10 + n % 9, "Perception": 14}}
    for n in range(40)
]
#: Each scene's challenge, its party, and the actions played before timing starts.
SCENES = {
    "chase": ("apprehend-the-traitors", None, 1),
    "wedding": ("would-be-wedding", None, 1),
    "general": ("staying-the-course", None, 1),
    "wedding, 40 guests": ("would-be-wedding", CROWD, 1),
    "2,000th action": (LONG_RACE, None, 2000),
    "tally": ({"name": "Tally", "rules": "tally", "successes": 50, "failures": 50}, None, 1),
    "duel": ("law-and-order-in-the-court", None, 1),
    "badminton": ("badminton", None, 1),
    "baseball": ("baseball", None, 1),
}

# Milliseconds from the click to the frame after the controls and the log have both changed,
# and to the frame after the last chart shows the tap. A forecast comes later, and is not counted.
TIME_A_TAP = """async (selector) => {
  const tokens = () => ['.sc-turn', '.sc-log'].map(s => document.querySelector(s).dataset.token);
  const painted = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
  const before = tokens();
  let charts = 0;
  const forecast = plot => plot.data.some(trace => trace.name === 'forecast' && trace.x.length);
  const note = plot => forecast(plot) || painted().then(() => (charts = performance.now() - start));
  const plots = [...document.querySelectorAll('.js-plotly-plot')];
  plots.forEach(plot => plot.on('plotly_afterplot', () => note(plot)));
  const start = performance.now();
  const changed = new Promise(done => {
    const watch = new MutationObserver(() => {
      if (tokens().every((token, place) => token !== before[place])) { watch.disconnect(); done(); }
    });
    watch.observe(document.body, {childList: true, subtree: true});
  });
  document.querySelector(selector).click();
  await changed;
  await painted();
  const page = performance.now() - start;
  await new Promise(done => setTimeout(done, 600));
  plots.forEach(plot => plot.removeAllListeners('plotly_afterplot'));
  return [page, Math.max(page, charts)];
}"""


def report(label, figure, target, unit):
    verdict = "ok" if figure <= target else "MISS"
    print(f"{label:<58}{figure:>8.1f} {unit:<3} target {target:<5} {verdict}", flush=True)


def start_up(browser):
    seconds = []
    for _ in range(3):
        with tempfile.TemporaryDirectory() as data:
            begun = time.perf_counter()
            with Server(data) as server:
                page = open_page(browser, server.link)
                button(page, "Play Babysitting").wait_for()
                seconds.append(time.perf_counter() - begun)
                page.context.close()
    report("command to usable page, empty cache (median of 3)", statistics.median(seconds), 8, "s")


def taps(browser, name, number):
    challenge, party, actions = SCENES[name]
    with tempfile.TemporaryDirectory() as data, Server(data) as server:
        game = sc.Store(data).new_game(challenge, party)
        game.dice, game.attended = RandomDice(1), False
        for _ in range(actions):
            game.play_on()
        page = open_page(browser, f"{server.link}&game={game.id}")
        page.wait_for_selector(".js-plotly-plot .main-svg")
        page.wait_for_timeout(1500)
        times = []
        while len(times) < number:
            if page.locator(".sc-ending").count():
                for _ in range(10):
                    if button(page, "Undo").is_enabled():
                        act(page, "Undo")
            times.append(page.evaluate(TIME_A_TAP, NEXT_TAP))
        for what, column in (("controls and log", 0), ("charts too", 1)):
            cuts = statistics.quantiles([pair[column] for pair in times], n=20)
            report(f"{name}: tap to {what}, p95 (p50 {cuts[9]:.0f})", cuts[18], 150, "ms")
        (kernel,) = server.kernels()
        report(f"{name}: the GM's kernel, RSS", kernel.memory_info().rss / 1e6, 250, "MB")
        page.context.close()


def baseball():
    seconds = []
    for seed in range(5):
        with tempfile.TemporaryDirectory() as data:
            game = sc.Store(data).new_game("baseball")
            game.dice, game.attended = RandomDice(seed), False
            table = sc.PlayTable(game)
            game.play_on()
            begun = time.perf_counter()
            table.turn.tap(
                next(o.label for o in game.offers() if getattr(o.action, "until", "") == "end")
            )
            seconds.append(time.perf_counter() - begun)
            assert game.outcome
    report("a baseball game auto-played, saved and drawn (worst of 5)", max(seconds), 2, "s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", help=f"any of: {'; '.join(SCENES)}")
    parser.add_argument("--taps", type=int, default=60)
    options = parser.parse_args()
    print(f"{psutil.cpu_count()} cores, shared by the browser, the server and the kernel")
    with chromium() as browser:
        if not options.scenes:
            start_up(browser)
            baseball()
        for name in options.scenes or SCENES:
            taps(browser, name, options.taps)


if __name__ == "__main__":
    main()
