from collections import Counter
from functools import cache
from itertools import product

import pytest

import sc_widgets as sc
from tests.rules.handbook.contests.fairness import SAMPLES, lead
from tests.rules.handbook.contests.scenes import challenge, player, players

#: The long games are cut short here. The benchmark plays them in full, and more often.
SHORTER = {"baseball": {"innings": 2}, "badminton": {"match": 1}, "skip-rope": {"run": 3}}


@pytest.mark.parametrize("sample", SAMPLES)
def test_even_sides_win_equally_often_and_a_stronger_one_more(sample):
    keys = SHORTER.get(sample, {})
    even, error = lead(sample, margin=0.032, **keys)
    assert abs(even) < 4 * error
    ahead, error = lead(sample, edge=3, margin=0.07, **keys)
    assert ahead > 3 * error


def shoes(net):
    """Where a throw lands, as (ringers, leaners, -inches), with its chance."""
    lies = Counter()
    confirms = sum(face == 20 or (face > 1 and face + net >= 14) for face in range(1, 21)) / 20
    lies[1, 0, 0], lies[0, 1, 0] = confirms / 20, (1 - confirms) / 20
    for face in range(1, 20):
        if face > 1 and face + net >= 14:
            lies[0, 1, 0] += 1 / 20
        elif face + net >= 9:
            for d8 in range(1, 9):
                lies[0, 0, -max(0, d8 - 2)] += 1 / 160
        else:
            lies[0, 0, -99] += 1 / 20
    return lies.items()


def horseshoes_by_formula(ours, theirs):
    swings = Counter()
    for (a, p), (b, q) in product(shoes(ours), shoes(theirs)):
        worth = next((n for n, x, y in zip((3, 2, 1), a, b, strict=True) if x != y), 0)
        swings[(worth, 0) if a > b else (0, worth)] += p * q
    level = swings.pop((0, 0))

    @cache
    def win(us, them):
        if max(us, them) >= 21:
            return float(us >= 21)
        return sum(p * win(us + a, them + b) for (a, b), p in swings.items()) / (1 - level)

    return win(0, 0)


@pytest.mark.rule("HORSE-01", "HORSE-02")
def test_horseshoes_matches_odds_worked_out_apart_from_the_rules():
    data = challenge(game="horseshoes", opposition=[player("Bo", ranged_attack=12)], fatigue=False)
    odds = sc.odds(data, [player("Ann", ranged_attack=14)], policy="simple", method="exact")
    expected = horseshoes_by_formula(4, 2)
    assert 0.6 < expected < 0.95
    assert odds.outcomes["won"] == pytest.approx(expected, abs=1e-9)


NO_PIN = 11


def pin_times(cmb, cmd):
    """The chance that a run takes each number of cycles."""

    def beats(bonus, dc):
        return min(19, max(1, 21 + bonus - dc)) / 20

    grab, slip = beats(cmb - 4, 20), beats(9, cmd)
    fumble = (1 - grab) / 20
    free, held, times = 1.0, 0.0, {}
    for cycle in range(1, 11):
        times[cycle] = held * grab * (1 - slip)
        struggling = free * grab + held * (1 - grab - fumble)
        free, held = (
            free * (1 - grab) + held * fumble + struggling * slip,
            struggling * (1 - slip) + held * grab * slip,
        )
    return (times | {NO_PIN: free + held}).items()


def pig_by_formula(ours, theirs):
    """Teams of one each. A tie is played again, until a tie-break with no pin is drawn."""
    runs = [(a, b, p * q) for (a, p), (b, q) in product(pin_times(*ours), pin_times(*theirs))]
    win, tie = sum(p for a, b, p in runs if a < b), sum(p for a, b, p in runs if a == b)
    tied_pins = sum(p for a, b, p in runs if a == b != NO_PIN)
    return win + tie * win / (1 - tied_pins)


@pytest.mark.rule("PIG-01")
def test_pig_wrestling_matches_odds_worked_out_apart_from_the_rules():
    rival = player("Bo", cmb=11, cmd=24)
    data = challenge(game="pig wrestling", opposition=[rival], fatigue=False)
    odds = sc.odds(data, [player("Ann", cmb=15, cmd=19)], policy="simple", method="exact")
    assert odds.outcomes["won"] == pytest.approx(pig_by_formula((15, 19), (11, 24)), abs=1e-9)


def test_a_contest_that_is_bound_to_be_long_is_not_called_unresolved():
    data = challenge(game="skip rope", teams=4)
    odds = sc.odds(data, players("Ann"), policy="simple", method="simulated", seconds=0.2)
    assert "unresolved" not in odds.outcomes
