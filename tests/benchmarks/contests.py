"""How quickly duels and contests answer a tap, play themselves, and give their odds.

python -m tests.benchmarks.contests [taps] [baseball] [odds]
"""

import argparse
import time

from sc_widgets.analysis.api import estimates
from sc_widgets.library import catalogue
from tests.benchmarks import dashboard
from tests.browser.driver import chromium

SAMPLES = [id for id, sample in catalogue().items() if sample.rules in ("contest", "verbal-duel")]
LONG = ("baseball", "badminton")
MARGIN = 0.02


def taps():
    with chromium() as browser:
        for scene in ("duel", "badminton", "baseball"):
            dashboard.taps(browser, scene, 40)


def odds():
    for sample in SAMPLES:
        begun = time.perf_counter()
        found = next(o for o in estimates(sample, seconds=600) if o.margin <= MARGIN)
        label = f"{sample}: odds to ±2 points ({found.outcomes.get('won', 0):.0%} won)"
        dashboard.report(label, time.perf_counter() - begun, 60 if sample in LONG else 10, "s")


def main():
    parts = {"taps": taps, "baseball": dashboard.baseball, "odds": odds}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(parts)}")
    for name in parser.parse_args().parts or parts:
        parts[name]()


if __name__ == "__main__":
    main()
