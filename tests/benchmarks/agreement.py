"""Whether every sample's odds agree with games played through `Game`, and `best` is the best.

python -m tests.benchmarks.agreement [played] [best] [--games 100] [--only ID ...]

Each part takes about three minutes.
"""

import argparse

import sc_widgets as sc
from sc_widgets.library import catalogue
from tests.analysis.played import length_gap, play_out, surprise


def played(options):
    print(
        f"{'Teamwork':30}{'odds':>14}{'played':>8}{'chance':>8}{'length':>8}  (over .001, under 4)"
    )
    for id in options.only:
        odds = sc.odds(id, margin=0.025)
        games = [play_out(id, seed=f"{id} {n}") for n in range(options.games)]
        won = sum(game.outcome in game.rules.wins for game in games) / len(games)
        chance, gap = surprise(odds, games), length_gap(odds, games)
        verdict = "" if chance > 0.001 and gap < 4 else "  MISSED"
        print(f"{id:30}{shown(odds)}{won:8.0%}{chance:8.3f}{gap:8.1f}{verdict}", flush=True)


def best(options):
    policies = ("best", "teamwork", "simple")
    print(f"{'Policies':30}{''.join(f'{name:>14}' for name in policies)}  (best is never below)")
    for id in options.only:
        # Seeds of their own, or a `best` that falls back on another would repeat its games.
        top, *others = (sc.odds(id, policy=name, seed=name, margin=0.04) for name in policies)
        met = all(top.win + top.margin + 1e-9 >= each.win - each.margin for each in others)
        figures = "".join(map(shown, (top, *others)))
        print(f"{id:30}{figures}  {top.policy}{'' if met else '  MISSED'}", flush=True)


def shown(odds):
    return f"{odds.win:9.1%} ±{100 * odds.margin:.1f}"


def main():
    parts = {"played": played, "best": best}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=parts, help=", ".join(parts))
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--only", nargs="+", default=list(catalogue()), metavar="ID")
    options = parser.parse_args()
    for name in options.parts:
        parts[name](options)
        print()


if __name__ == "__main__":
    main()
