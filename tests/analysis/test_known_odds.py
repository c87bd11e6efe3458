"""Odds against figures that were worked out apart from the package."""

import pytest

import sc_widgets as sc
from sc_widgets.analysis import exact
from tests.analysis import oracles
from tests.analysis.oracles import EXPECTED, case

#: The chance of S successes before F failures at 75% and 85% a check, from
#: rpgmechanics.blogspot.com, February 2012.
PUBLISHED = {
    (4, 2): (0.63, 0.84),
    (4, 3): (0.83, 0.95),
    (6, 3): (0.68, 0.89),
    (8, 3): (0.53, 0.82),
    (10, 3): (0.39, 0.74),
}


def listed(challenge, party, **settings):
    return sc.odds(challenge, party, "simple", "listed", **settings)


@pytest.mark.parametrize("name", EXPECTED)
def test_each_case_has_its_known_odds(name):
    expected = EXPECTED[name]
    odds = sc.odds(*case(name), policy=expected["policy"], order=expected["order"])
    assert odds.policy == expected["policy"]
    assert odds.method == "exact" or not expected["must_be_exact"]
    assert odds.margin <= 0.01
    assert odds.outcomes == pytest.approx(expected["outcomes"], abs=odds.margin or 1e-9)


@pytest.mark.parametrize("name", ["general-fumble", "general-progress", "chase-race"])
def test_arrays_give_the_same_odds(name, monkeypatch):
    few = listed(*case(name))
    monkeypatch.setattr(exact, "WIDE", 0)
    monkeypatch.setattr(exact, "DEEP", 10**6)
    many = listed(*case(name))
    assert many.outcomes == pytest.approx(EXPECTED[name]["outcomes"], abs=1e-9)
    assert many.bands == few.bands
    assert list(many.characters.earned) == pytest.approx(list(few.characters.earned))


@pytest.mark.parametrize("name", ["general-fumble", "chase-race", "composite-five"])
def test_a_simulation_comes_near_them(name):
    odds = listed(*case(name), method="simulated", margin=0.02)
    assert (odds.method, odds.margin) == ("simulated", pytest.approx(0.0185, abs=0.0015))
    for outcome, chance in EXPECTED[name]["outcomes"].items():
        assert odds.outcomes[outcome] == pytest.approx(chance, abs=1.5 * odds.margin)


@pytest.mark.parametrize(("limits", "printed"), PUBLISHED.items())
def test_the_published_odds_hold_to_their_printed_digits(limits, printed):
    challenge, _ = case("tally-published", successes=limits[0], failures=limits[1])
    for bonus, chance in zip((9, 11), printed, strict=True):
        party = [{"name": "Ash", "skills": {"Athletics": bonus}}]
        assert round(listed(challenge, party).win, 2) == chance


@pytest.mark.parametrize(("needed", "cycles"), [(1, 1), (9, 1), (70, 5)])
def test_other_sizes_of_progress_agree_with_icepool(needed, cycles):
    changes = {"completion": {"progress": needed}, "time_pressure": f"{cycles} cycles"}
    odds = listed(*case("general-progress", **changes))
    assert odds.outcomes == pytest.approx(oracles.general_progress(needed, cycles), abs=1e-12)


@pytest.mark.parametrize("squares", [4, 5, 11, 47])
def test_other_lengths_of_race_agree_with_icepool(squares):
    odds = listed(*case("chase-race", completion={"squares": squares}))
    assert odds.outcomes == pytest.approx(oracles.chase_race(squares), abs=1e-12)


def test_a_smaller_composite_agrees_with_icepool():
    challenge, party = case("composite-five", rounds=2)
    odds = listed(challenge, party.revised(characters=party.characters[:3]))
    assert odds.outcomes == pytest.approx(oracles.composite_five(2, 3), abs=1e-12)


def test_always_choosing_medium_falls_far_short_of_best_play():
    assert listed(*case("breakthroughs-best")).win == pytest.approx(0.64, abs=0.005)
