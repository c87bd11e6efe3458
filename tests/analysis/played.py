"""Games played through `Game`, as at the table, to hold the odds against."""

from math import comb, sqrt
from statistics import fmean, pvariance

import sc_widgets as sc
from sc_widgets.core.dice import RandomDice
from sc_widgets.core.turns import CYCLE


def play_out(challenge, party=None, policy="teamwork", seed=0):
    game = sc.new_game(challenge, party, dice=RandomDice(seed), attended=False)
    while not game.outcome:
        game.play_on(policy)
    return game


def surprise(odds, games):
    """How unlikely it is to win as seldom, or as often, as `games` did, if `odds` is right."""
    count, wins = len(games), sum(game.outcome in game.rules.wins for game in games)

    def likelihood(numbers, chance):
        chance = max(0, min(1, chance))
        return sum(comb(count, n) * chance**n * (1 - chance) ** (count - n) for n in numbers)

    seldom = likelihood(range(wins + 1), odds.win - odds.margin)
    return min(seldom, likelihood(range(wins, count + 1), odds.win + odds.margin))


def length_gap(odds, games):
    """By how many standard errors their mean length differs from the one that `odds` gives."""
    cycles, mean = odds.to_data()["cycles"], odds.expected_cycles
    variance = sum(row["chance"] * (row["cycle"] - mean) ** 2 for row in cycles)
    lengths = [game.state[CYCLE] for game in games]
    # A short simulation may have missed a rare length that was played.
    variance = max(variance, pvariance(lengths))
    error = sqrt(variance / len(games) + (variance / odds.games if odds.games else 0))
    gap = abs(fmean(lengths) - mean)
    # Lengths are whole numbers, so one odd game must not count for much where most are alike.
    return gap / max(error, 0.5 / len(games))
