"""Every benchmark's figures beside their targets, and then a list of the misses.

python -m tests.benchmarks [NAME ...]
"""

import subprocess
import sys

NAMES = ("dashboard", "sharing", "odds", "contests", "lab", "files")


def main():
    misses = []
    for name in sys.argv[1:] or NAMES:
        print(f"\n== {name}", flush=True)
        # A process of its own, so that no cache or memory carries over.
        command = [sys.executable, "-u", "-m", f"{__package__}.{name}"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as run:
            for line in run.stdout:
                print(line, end="", flush=True)
                misses += [f"{name}: {line}"] * ("MISS" in line)
        misses += [f"{name}: did not finish\n"] * bool(run.returncode)
    print(f"\n== {len(misses)} missed\n{''.join(misses)}", end="")


if __name__ == "__main__":
    main()
