"""How quickly the design lab answers, and whether its tunings hold. No challenge is the library's.

python -m tests.benchmarks.lab [slider] [tune] [sweep] [dask] [truth]

`truth` plays every tuning out die by die, which takes several minutes, so it runs only if named.
`dask` needs `pip install distributed`.
"""

import argparse
import statistics
import tempfile
import threading
import time
from concurrent.futures import CancelledError, ProcessPoolExecutor
from contextlib import suppress
from importlib.util import find_spec

import psutil

import sc_widgets as sc
from sc_widgets.library import load_rules
from tests.browser.driver import Server, chromium, open_page
from tests.design.scenes import play_outs

FOURTH = ["Athletics", "Stealth", "Arcana", "Diplomacy", "Insight"]
TALK = {"Diplomacy": "average", "Knowledge (history)": "easy", "Bluff": "challenging"}
SCENES = {
    "general": {
        "cr": 7,
        "primary_skills": {"Survival": "average", "Spellcraft": "challenging", "Stealth": "easy"},
        "completion": {"successes": 12},
        "time_pressure": 3,
    },
    "general, by progress": {
        "cr": 4,
        "primary_skills": {"Perception": "average", "Diplomacy": "average", "Climb": "difficult"},
        "completion": {"progress": 40},
        "failures_allowed": 5,
    },
    "hit-points": {"level": 3, "complexity": "drama", "type": "mental", "periods": 5}
    | {"primary_skills": ["Arcana", "Insight"]},
    "tally": {"level": 6, "difficulty": "hard", "dc": 14}
    | {"skills": {"Athletics": 15, "Arcana": None, "Stealth": 13, "Insight": None}},
    "breakthroughs": {"level": 8, "breakthroughs": 6, "skills": FOURTH},
    "composite": {"level": 4, "rounds": 3, "skills": FOURTH},
    "chase": {
        "cr": 4,
        "primary_skills": ["Acrobatics", "Survival"],
        "completion": {"squares": 16},
        "opposition": 2,
        "obstacles": [
            {"name": "Ford", "squares": 7, "bypass_skills": ["Swim"], "effect": ["halt"]}
        ],
    },
    "influence": {
        "cr": 6,
        "phases": [2],
        "opposition": 1,
        "targets": [{"name": "The reeve", "primary_skills": TALK}],
        "objectives": [{"text": "Get the permit.", "npc": "The reeve", "sway": "moderate"}],
    },
    "verbal-duel": {"cr": 3},
    "contest": {"cr": 4, "game": "horseshoes", "points": 7, "team_size": 1},
}
SCENES = {name: {"name": name, "rules": name.split(",")[0]} | keys for name, keys in SCENES.items()}
#: Those that the targets for tuning and sweeping are set for.
QUICK = list(SCENES)[:6]
PLAY_OUTS = 4000

# Milliseconds from moving a slider to the frame that shows odds for its new value.
TIME_A_SLIDE = """async (step) => {
  const verdict = () => document.querySelector('.sc-verdict');
  const slider = document.querySelector('.sc-slider input');
  const before = verdict().dataset.number;
  const start = performance.now();
  const shown = new Promise(done => {
    const watch = new MutationObserver(() => {
      if (verdict().dataset.number !== before && !verdict().matches('.sc-stale')) {
        watch.disconnect();
        requestAnimationFrame(() => setTimeout(done));
      }
    });
    watch.observe(document.body, {attributes: true, childList: true, subtree: true});
  });
  slider.value = Number(slider.value) + step;
  slider.dispatchEvent(new Event('input', {bubbles: true}));
  await shown;
  return performance.now() - start;
}"""


def report(label, figure, target, unit):
    verdict = "" if target is None else f"target {target:<5} {'ok' if figure <= target else 'MISS'}"
    print(f"{label:<84}{figure:>7.1f} {unit:<3} {verdict}", flush=True)


class Memory:
    """The most that a process and its descendants hold at once, in MB."""

    def __init__(self, processes):
        self.peak, self._processes, self._over = 0, processes, threading.Event()

    def __enter__(self):
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def _watch(self):
        while not self._over.wait(0.25):
            with suppress(psutil.Error):
                self.peak = max(
                    self.peak, sum(p.memory_info().rss for p in self._processes()) / 1e6
                )

    def __exit__(self, *_):
        self._over.set()


def family(pid=None):
    process = psutil.Process(pid)
    return [process, *process.children(recursive=True)]


def cpu():
    """Seconds used so far by this process and its workers, which other load does not inflate."""
    return sum(sum(process.cpu_times()[:4]) for process in family())


def slider():
    with tempfile.TemporaryDirectory() as data, Server(data) as server, chromium() as browser:
        store = sc.Store(data)
        for name, scene in SCENES.items():
            store.save_design(name, sc.load_challenge(scene).to_data())
        with Memory(lambda: family(server.process.pid)) as memory:
            page = open_page(browser, server.link + "&lab=library")
            for name in SCENES:
                page.get_by_role("button", name=f"Open {name}", exact=True).click()
                page.wait_for_selector(f".sc-title:has-text('{name}')")
                page.wait_for_selector(".sc-verdict:not(.sc-stale)")
                times = []
                for step in (1, 1, -1, -1, -1, -1, 1, 1, 1):
                    page.wait_for_timeout(200)
                    times.append(page.evaluate(TIME_A_SLIDE, step))
                label = f"Slider to odds in Chromium, {name} (worst {max(times):.0f}), median"
                report(label, statistics.median(times), 200, "ms")
                page.get_by_role("button", name="Library").click()
        report("Memory of the server, its kernel and its workers", memory.peak, 1000, "MB")


def tune():
    for name in SCENES:
        for cycles in (None, 4) if name in QUICK else (None,):
            start, used = time.perf_counter(), cpu()
            ways = sc.tune(SCENES[name], chance=0.7, cycles=cycles)
            found = f"{ways.reached.sum()} of {len(ways)} within reach; {cpu() - used:.1f} s CPU"
            label = f"Tune to 70%{' in 4 cycles' if cycles else ''}, {name} ({found})"
            report(label, time.perf_counter() - start, 5 if name in QUICK else None, "s")


def timed_sweep(scene, **settings):
    """Exact, the time to the whole grid. Simulated, the time to the coarse one."""
    over = dict.fromkeys(("dc", "completion"), 20)
    if scene["rules"] == "composite":
        over = dict.fromkeys(("dc", "party_bonus"), 20)
    start, used = time.perf_counter(), cpu()

    def watch(progress):
        if progress.stage == "Refining":
            raise CancelledError

    try:
        table = sc.sweep(scene, over=over, watch=watch, **settings)
        what = f"{(table.method == 'exact').sum()} of {len(table)} cells exact"
    except CancelledError:
        what = "simulated, coarse grid"
    return f"{what}; {cpu() - used:.1f} s CPU", time.perf_counter() - start


def sweep():
    for name in (*QUICK, "chase"):
        what, seconds = timed_sweep(SCENES[name])
        report(f"Sweep 20 x 20, {name} ({what})", seconds, 10, "s")
    for name in ("general", "breakthroughs"):
        what, seconds = timed_sweep(SCENES[name], method="exact", order="listed")
        report(f"Sweep 20 x 20 in listed order, {name} ({what})", seconds, 10, "s")


def dask():
    if not find_spec("distributed"):
        print("Dask is not installed, so that check is left out: pip install distributed")
        return
    from distributed import Client

    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with Client(**options) as client:
        for name, method in (("tally", "exact"), ("chase", "simulated")):
            sweeps = (
                sc.sweep(
                    SCENES[name], over={"dc": 3, "completion": 2}, method=method, executor=each
                )
                for each in (None, client.get_executor())
            )
            verdict = "ok" if next(sweeps).equals(next(sweeps)) else "MISS"
            print(f"The same frame on a local Dask cluster, {name} ({method}): {verdict}")


def _won(data):
    return play_outs(load_rules(data), PLAY_OUTS, seed="truth")[0]


def truth():
    with ProcessPoolExecutor() as pool:
        for name, scene in SCENES.items():
            ways = sc.tune(scene, chance=0.7)
            played = pool.map(_won, [challenge.to_data() for challenge in ways.challenge])
            gap = max(abs(won - claim) for won, claim in zip(played, ways.win, strict=True))
            label = f"Claim against {PLAY_OUTS:,} play-outs, {name}, worst of {len(ways)}"
            report(label, 100 * gap, 3, "pts")


def main():
    parts = {part.__name__: part for part in (slider, tune, sweep, dask, truth)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    for name in parser.parse_args().parts or list(parts)[:-1]:
        with Memory(family) as memory:
            parts[name]()
        if name in ("tune", "sweep"):
            report("Memory of this process and its workers", memory.peak, 1000, "MB")


if __name__ == "__main__":
    main()
