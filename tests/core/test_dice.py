import itertools
import math
from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sc_widgets as sc
from sc_widgets.core.checks import Check, Modifier
from sc_widgets.core.dice import Ask, RandomDice, ScriptedDice
from sc_widgets.core.duration import rounds, spoken
from sc_widgets.core.events import GM
from sc_widgets.core.exact import chance, distribution, rankings
from sc_widgets.core.expression import Pool, expression


def total(dice, text):
    return dice.roll(text, "a test")[0]


@pytest.mark.parametrize(
    ("text", "faces", "value", "working"),
    [
        ("2d8+3", [9], 12, "2d8 9 + 3 = 12"),
        (" 1D20 ", [7], 7, "d20 = 7"),
        ("-1d4", [3], -3, "- d4 3 = -3"),
        ("2d6 x 10", [7], 70, "(2d6 7) x 10 = 70"),
        ("d% \u2212 1", [100], 99, "d100 100 - 1 = 99"),
        ("5", [], 5, "5"),
    ],
)
def test_an_expression_shows_its_working(text, faces, value, working):
    assert ScriptedDice(faces).roll(text, "a test") == (value, working)


@pytest.mark.parametrize(
    "text", ["", "d", "2d", "1d6+", "0d6", "1d0", "101d6", "1d101", "1 2", "1d4+1 x 10", "9" * 500]
)
def test_what_is_not_dice_is_refused(text):
    with pytest.raises(sc.SkillChallengeError):
        expression(text)


@given(
    st.lists(st.tuples(st.integers(1, 3), st.integers(1, 8), st.booleans()), min_size=1, max_size=2)
)
def test_exact_dice_agree_with_icepool(pools):
    text = "".join(f"{'+' if plus else '-'}{n}d{sides}" for n, sides, plus in pools) + "+2"
    die = sum((n @ icepool.d(sides)) * (1 if plus else -1) for n, sides, plus in pools) + 2
    expected = {value: float(die.probability(value)) for value in die.outcomes()}
    assert dict(distribution(total, text)) == pytest.approx(expected, abs=1e-12)


@given(st.text(max_size=30) | st.text("0123456789d+-x()% ", max_size=12))
def test_any_text_is_dice_or_a_clear_error(text):
    try:
        highest = expression(text).highest
    except sc.SkillChallengeError as error:
        message = str(error)
        assert "dice" in message
    else:
        assert total(RandomDice(1), text) <= highest


def test_a_check_explains_its_sum():
    dice = ScriptedDice([14])
    dice.check(Check("Ash", "Climb", 12, 23).plus(Modifier(2, "aid")))
    assert GM.read(*dice.events[0].parts) == "Ash, Climb: d20 14 + 12 + 2 aid = 28 against DC 23"


@pytest.mark.parametrize(
    ("check", "expected"),
    [
        (Check("", "", 5, 15), 11 / 20),
        (Check("", "", 30, 15), 1),
        (Check("", "", 30, 15, naturals=True), 19 / 20),
        (Check("", "", -30, 15, naturals=True), 1 / 20),
        (Check("", "", 3, 3, opposed=True), 210 / 400),
    ],
)
def test_the_chance_of_a_check(check, expected):
    assert chance(check) == pytest.approx(expected)


def test_initiative_orders_match_a_count_of_every_roll():
    modifiers = {"A": 2, "B": 2, "C": 5}
    expected = Counter()
    for faces in itertools.product(range(1, 21), repeat=3):
        score = {n: (face + m, m) for face, (n, m) in zip(faces, modifiers.items(), strict=True)}
        orders = [
            order
            for order in itertools.permutations(modifiers)
            if score[order[0]] >= score[order[1]] >= score[order[2]]
        ]
        for order in orders:
            expected[order] += Fraction(1, 8000 * len(orders))
    found = dict(rankings(tuple(modifiers.items())))
    assert found == pytest.approx({order: float(p) for order, p in expected.items()}, abs=1e-12)
    assert math.isclose(sum(found.values()), 1)


@pytest.mark.parametrize(
    ("pool", "value", "message"),
    [
        (Pool(1, 20), 23, "d20 shows 1 to 20, not 23"),
        (Pool(2, 6), 1, "2 to 12"),
        (Pool(1, 8), 2.5, "whole"),
    ],
)
def test_an_impossible_roll_is_refused(pool, value, message):
    with pytest.raises(sc.SkillChallengeError, match=message):
        Ask("Ash", "a test", pool).answered(value)


def test_spans_of_time():
    assert [rounds(t) for t in ("1 round", "10 Minutes", "1hr", "7 days")] == [1, 100, 600, 100_800]
    assert spoken(800) == "1 hour 20 minutes"
    with pytest.raises(sc.SkillChallengeError, match="not a span of time"):
        rounds("0 rounds")
