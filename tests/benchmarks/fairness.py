"""Whether every contest is fair between identical sides, and favours a stronger one.

python -m tests.benchmarks.fairness [SAMPLE ...]
"""

import sys

from tests.rules.handbook.contests.fairness import SAMPLES, lead


def main():
    print("The party's wins less its losses, in points, with the first move rolled.")
    print("Even sides should be within 3 standard errors of 0, and +2 on every roll beyond that.")
    for sample in sys.argv[1:] or SAMPLES:
        margin = 0.02 if sample == "baseball" else 0.015
        for label, edge, policy in (
            ("even", 0, "simple"),
            ("even", 0, "teamwork"),
            ("+2", 2, "simple"),
        ):
            ahead, error = lead(sample, edge, policy, 0.04 if edge else margin)
            verdict = "ok" if (ahead > 3 * error if edge else abs(ahead) < 3 * error) else "MISS"
            figures = f"{100 * ahead:>+6.1f} ± {100 * error:.1f}"
            print(f"{f'{sample}: {label}, {policy}':<44}{figures}  {verdict}", flush=True)


if __name__ == "__main__":
    main()
