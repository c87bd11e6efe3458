"""How quickly odds are worked out: beside icepool, for every sample, and at ten times the size.

python -m tests.benchmarks.odds [icepool] [samples] [large] [--policy simple] [--clock cpu]
"""

import argparse
import gc
import resource
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import sc_widgets as sc
from sc_widgets.analysis import estimates
from sc_widgets.core import exact
from sc_widgets.library import catalogue, party_for

CLOCKS = {"wall": time.perf_counter, "cpu": time.process_time}
LARGE = {
    "living-maze": {"completion": {"squares": 180}},
    "history-lesson": {"completion": {"progress": 320}, "time_pressure": "70 days"},
    "apprehend-the-traitors": {"completion": {"squares": 600}},
    "would-be-wedding": None,
    "the-war-chariot": {"hit_points": 5600, "periods": 240, "limit": None},
    "rooftop-pursuit": {"successes": 50, "failures": 30, "max_successes": None},
    "the-masked-ball": {"breakthroughs": 60, "setbacks": 30},
    "three-rounds-five-heroes": {"rounds": 30},
}


def verdict(met):
    return "" if met else "  MISSED"


def least_time(work, clock):
    """The best of a few runs in milliseconds, with no cache kept between them, and the result."""
    times = []
    while len(times) < 15 and (len(times) < 2 or sum(times) < 1):
        for cached in (exact.distribution, exact.sums, exact.rankings):
            cached.cache_clear()
        gc.collect()
        start = clock()
        result = work()
        times.append(clock() - start)
    return 1000 * min(times), result


def beside_icepool(options):
    from tests.analysis import oracles

    def ours(name, size=None, **changes):
        challenge, party = oracles.case(name, **changes)
        party = party.revised(characters=party.characters[:size])
        return lambda: sc.odds(challenge, party, "simple", "listed", method="exact").outcomes

    def progress(needed, cycles):
        changes = {"completion": {"progress": needed}, "time_pressure": f"{cycles} cycles"}
        theirs = partial(oracles.general_progress, needed, cycles)
        return (
            f"general-progress, {needed} in {cycles}",
            ours("general-progress", **changes),
            theirs,
        )

    def race(squares):
        own = ours("chase-race", completion={"squares": squares})
        return f"chase-race, {squares} squares", own, partial(oracles.chase_race, squares)

    def composite(rounds, size):
        own = ours("composite-five", size, rounds=rounds)
        theirs = partial(oracles.composite_five, rounds, size)
        return f"composite-five, {rounds} rounds of {size}", own, theirs

    problems = (
        *(progress(36, 3), progress(72, 6), progress(144, 12)),
        *(race(30), race(60), race(120)),
        *(composite(3, 5), composite(3, 3), composite(4, 4)),
    )
    clock, ratios = CLOCKS[options.clock], []
    print(f"{'Exact odds':32}{'ours ms':>9}{'icepool ms':>12}{'times':>7}  (target: 2)")
    for name, own, theirs in problems:
        (quick, found), (slow, expected) = least_time(own, clock), least_time(theirs, clock)
        assert all(abs(found[end] - chance) < 1e-9 for end, chance in expected.items()), name
        ratios.append(slow / quick)
        print(f"{name:32}{quick:9.1f}{slow:12.1f}{ratios[-1]:7.1f}{verdict(ratios[-1] >= 2)}")
    mean = statistics.geometric_mean(ratios)
    print(f"{'Geometric mean':53}{mean:7.1f}  (target: 5){verdict(mean >= 5)}")
    for name in ("tally-published", "tally-party"):
        taken = least_time(ours(name), clock)[0]
        print(f"{name:32}{taken:9.1f}  (target: 5 ms){verdict(taken < 5)}")


def measure(challenge, party, policy, clock, seconds):
    """In a new process, so that nothing is warm: seconds to the first and last figures, and MB."""
    challenge, party = sc.load_challenge(challenge), sc.load_party(party)
    start, times = CLOCKS[clock](), []
    for odds in estimates(challenge, party, policy=policy, seconds=seconds):  # noqa: B007
        times.append(CLOCKS[clock]() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return times[0], times[-1], megabytes, odds.margin, odds.games


def report(name, challenge, party, options, seconds, judged=True):
    data = challenge.to_data(), party.to_data()
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        job = pool.submit(measure, *data, options.policy, options.clock, seconds)
        first, last, megabytes, margin, games = job.result()
    how = f"±{100 * margin:.1f}, {games:,} games" if games else "exact"
    met = megabytes < 500 and (not judged or (first <= 0.2 and last <= 3 and margin <= 0.01))
    print(f"{name:40}{1000 * first:9.0f}{last:9.2f}{megabytes:6.0f}  {how}{verdict(met)}")
    return met


def every_sample(options):
    print(f"{'Samples':40}{'first ms':>9}{'final s':>9}{'MB':>6}  (targets: 200, 3, 500, ±1)")
    challenges = {id: sc.load_challenge(id) for id in catalogue()}
    met = [
        report(id, each, party_for(each), options, options.seconds)
        for id, each in challenges.items()
    ]
    print(f"{sum(met)} of {len(met)} samples meet every target")


def ten_times(options):
    print(f"{'Ten times the size':40}{'first ms':>9}{'final s':>9}{'MB':>6}  (an answer in 500 MB)")
    for id, changes in LARGE.items():
        challenge = sc.load_challenge(id)
        party = party_for(challenge)
        copies = [c.revised(name=f"{c.name} {n}") for n in range(10) for c in party.characters]
        report(f"{id}, party", challenge, party.revised(characters=copies), options, 2, False)
        if changes:
            report(f"{id}, completion", challenge.revised(**changes), party, options, 2, False)


def main():
    parts = {"icepool": beside_icepool, "samples": every_sample, "large": ten_times}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=parts, help=", ".join(parts))
    parser.add_argument("--policy", default="teamwork")
    parser.add_argument("--clock", choices=CLOCKS, default="wall")
    parser.add_argument("--seconds", type=float, default=5, help="after which a sample stops")
    options = parser.parse_args()
    for name in options.parts:
        parts[name](options)
        print()


if __name__ == "__main__":
    main()
