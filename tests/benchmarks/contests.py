"""How quickly duels and contests give their odds. The dashboard's benchmark times their taps.

python -m tests.benchmarks.contests
"""

import time

from sc_widgets.analysis.api import estimates
from sc_widgets.library import catalogue
from tests.benchmarks import dashboard

SAMPLES = [id for id, sample in catalogue().items() if sample.rules in ("contest", "verbal-duel")]
LONG = ("baseball", "badminton")
MARGIN = 0.02


def main():
    for sample in SAMPLES:
        begun = time.perf_counter()
        found = next(o for o in estimates(sample, seconds=600) if o.margin <= MARGIN)
        label = f"{sample}: odds to ±2 points ({found.outcomes.get('won', 0):.0%} won)"
        dashboard.report(label, time.perf_counter() - begun, 60 if sample in LONG else 10, "s")


if __name__ == "__main__":
    main()
