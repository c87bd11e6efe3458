"""Turns, initiative, surprise, the clock and the figures that follow from a CR."""

import pytest

from sc_widgets.rules.handbook import tables
from tests.helpers import do
from tests.rules.handbook.scenes import (
    BAD_MISS,
    MISS,
    PASS,
    act,
    check,
    damage,
    end_cycle,
    general,
    hero,
    heroes,
    refusal,
    roll,
    rows,
    seat,
    turn,
    warnings,
)

SURPRISE = [{"surprise start": {"Perception": "easy"}}]
SWIPE = [{"attack": "a blade", "to_hit": 0, "hit": [{"damage": 1}]}]


@pytest.mark.rule("GEN-01")
def test_a_turn_is_two_half_cycles_and_cycles_repeat_in_order():
    game = general(heroes(2))
    turns = []
    for _ in range(5):
        turns.append(turn(game))
        roll(game, MISS)
    assert turns == [(1, "Ash"), (1, "Ash"), (1, "Briar"), (1, "Briar"), (2, "Ash")]
    assert "not Briar's turn" in refusal(game, "attempt", actor="Briar", skill="Climb")


@pytest.mark.rule("GEN-01")
def test_a_cycle_action_needs_the_whole_turn():
    game = general(actions=[{"name": "Pray", "cost": "cycle", "effects": [{"say": "Amen."}]}])
    do(game, "Pray")
    assert turn(game) == (2, "Ash")
    roll(game, MISS)
    assert "too little" in game.offer("Pray").refusal


@pytest.mark.rule("GEN-01")
def test_a_timed_effect_lapses_just_before_the_turn_on_which_it_began():
    game = general(heroes(3), backlash=[{"condition": "dazzled", "cycles": 1, "who": "party"}])
    do(game, "End turn")
    roll(game, BAD_MISS)
    end_cycle(game)
    assert (turn(game), seat(game, "Cole").tags) == ((2, "Ash"), ("dazzled",))
    do(game, "End turn")
    assert (turn(game), seat(game, "Cole").tags) == ((2, "Briar"), ())


@pytest.mark.rule("GEN-02")
@pytest.mark.parametrize(
    ("dice", "order"),
    [
        ((10, 10, 10), ["Cole", "Briar", "Ash"]),  # 10, 13 and 17
        ((15, 10, 1), ["Ash", "Briar", "Cole"]),
        ((13, 10, 6), ["Cole", "Briar", "Ash"]),  # All 13: the higher modifier goes first.
    ],
)
def test_initiative_is_a_dexterity_check_with_the_sheets_modifiers(dice, order):
    party = [hero(), hero("Briar", abilities={"dex": 16}), hero("Cole", initiative=7)]
    game = general(party, begin=False)
    do(game, "Roll initiative", *dice)
    assert [each.name for each in game.view().seats] == order


@pytest.mark.rule("GEN-02")
def test_a_full_tie_is_rolled_off_until_it_breaks():
    game = general(heroes(2), begin=False)
    do(game, "Roll initiative", 9, 9, 4, 4, 2, 3)
    assert turn(game) == (1, "Briar")


@pytest.mark.rule("GEN-02")
def test_a_helpless_character_keeps_their_place():
    game = general(heroes(3))
    act(game, "impose", who="Briar", name="unconscious")
    do(game, "End turn")
    assert turn(game) == (1, "Cole")
    end_cycle(game)
    act(game, "impose", who="Briar", name="unconscious", lift=True)
    do(game, "End turn")
    assert turn(game) == (2, "Briar")


@pytest.mark.rule("GEN-02")
def test_characters_are_flat_footed_until_their_first_turn_without_uncanny_dodge():
    sheet = {"ac": 15, "abilities": {"dex": 16}}
    party = [hero(**sheet), hero("Briar", **sheet), hero("Cole", features="uncanny dodge", **sheet)]
    game = general(party, backlash=[{**SWIPE[0], "who": "party"}])
    roll(game, BAD_MISS, 12, 12, 12)
    assert [damage(game, who) for who in ("Ash", "Briar", "Cole")] == [0, 1, 0]
    end_cycle(game)
    roll(game, BAD_MISS, 14, 14, 14)
    assert damage(game, "Briar") == 1


@pytest.mark.rule("GEN-03")
def test_only_the_aware_get_a_half_cycle_which_costs_no_time():
    game = general(heroes(3), dice=(16, 15, 20), qualities=SURPRISE, time_pressure=1)
    assert (game.view().clock, seat(game, "Briar").tags) == ("Surprise cycle", ("surprised",))
    roll(game, PASS)
    assert turn(game) == (0, "Cole")
    roll(game, PASS)
    assert (turn(game), game.outcome, seat(game, "Briar").tags) == ((1, "Ash"), "", ())


@pytest.mark.rule("GEN-03")
@pytest.mark.parametrize("dice", [(16, 16), (15, 15)])
def test_there_is_no_surprise_cycle_if_all_or_none_are_aware(dice):
    assert turn(general(heroes(2), dice=dice, qualities=SURPRISE)) == (1, "Ash")


@pytest.mark.rule("GEN-02", "GEN-03")
def test_acting_in_the_surprise_cycle_does_not_end_being_flat_footed():
    party = [hero(ac=15, abilities={"dex": 16}), hero("Briar")]
    game = general(party, dice=(16, 1), qualities=SURPRISE, backlash=SWIPE)
    roll(game, BAD_MISS, 12)
    assert damage(game) == 1


@pytest.mark.rule("GEN-04")
def test_the_frequency_drives_the_clock():
    game = general(frequency="10 minutes")
    for _ in range(7):
        end_cycle(game)
    assert game.view().clock == "Cycle 8 · 10 minutes each · 1 hour 10 minutes gone"


@pytest.mark.rule("GEN-04")
def test_any_frequency_is_accepted_with_a_warning_if_it_is_unusual():
    assert "not one of the usual" in warnings(frequency="20 minutes")
    for usual in ("1 round", "1 minute", "10 minutes", "1 hour", "8 hours"):
        assert not warnings(frequency=usual)


@pytest.mark.rule("GEN-04")
def test_a_duration_drains_faster_once_cycles_grow_longer():
    game = general(frequency="1 minute", backlash=[{"frequency": "10 minutes"}])
    act(game, "ability", bonus=2, lasts="20 minutes", action="free")
    roll(game, 2)
    end_cycle(game)
    assert check(game, skill="Climb") == (12, 21)
    end_cycle(game)
    assert check(game, skill="Climb") == (10, 21)


EASY = "11 13 14 15 16 18 19 20 22 24 26 27 28 30 31 33 34 36 38 40 42 44 46 48 50 52 54 56 58 60"


@pytest.mark.rule("GEN-05")
def test_the_whole_dc_table():
    words = ("easy", "average", "challenging", "difficult", "very difficult")
    for cr, easy in enumerate(map(int, EASY.split()), 1):
        row = [easy, easy + 5, easy + 7, easy + 10, easy + 12]
        assert [tables.skill_dc(cr, word) for word in words] == row


@pytest.mark.rule("GEN-05")
def test_a_fractional_cr_uses_the_first_row_and_a_printed_dc_only_warns():
    assert check(general(cr="1/2"), skill="Climb") == (10, 16)
    skills = {"Climb": "average, DC 23"}
    assert check(general(primary_skills=skills), skill="Climb") == (10, 23)
    assert "Climb is DC 23; average is DC 21" in warnings(primary_skills=skills)


@pytest.mark.rule("GEN-06")
@pytest.mark.parametrize(
    ("cr", "progress", "least", "obstacles"),
    [
        ("1/2", 3, 2, 2),
        (1, 3, 2, 2),
        (2, 6, 3, 2),
        (3, 9, 3, 3),
        (7, 21, 5, 4),
        (12, 36, 8, 6),
        (29, 87, 16, 11),
        (30, 90, 17, 12),
    ],
)
def test_the_cr_gives_the_completion(cr, progress, least, obstacles):
    methods = ("progress", "successes", "squares")
    goals = [general(cr=cr, completion=method).view().race.goal for method in methods]
    assert goals == [progress, least, least]
    assert tables.obstacle_count(tables.whole(cr)) == obstacles


@pytest.mark.rule("GEN-22")
def test_the_challenge_is_lost_when_its_last_cycle_ends():
    game = general(time_pressure="2 cycles")
    for _ in range(3):
        roll(game, MISS)
    assert not game.outcome
    roll(game, MISS)
    assert game.outcome == "lost"


@pytest.mark.rule("GEN-22")
def test_the_last_check_of_the_last_cycle_can_still_win():
    game = general(time_pressure=1, completion={"successes": 2})
    roll(game, PASS)
    roll(game, PASS)
    assert game.outcome == "won"


@pytest.mark.rule("GEN-22")
@pytest.mark.parametrize(
    ("limit", "frequency", "all_day", "cycles"),
    [
        ("1 minute", "1 round", False, 10),
        ("25 minutes", "10 minutes", False, 2),
        ("7 days", "8 hours", False, 7),
        ("7 days", "8 hours", True, 21),
    ],
)
def test_clock_time_becomes_cycles(limit, frequency, all_day, cycles):
    switches = {"round_the_clock": all_day}
    game = general(time_pressure=limit, frequency=frequency, house_rules=switches)
    assert game.view().race.deadline == cycles


@pytest.mark.rule("GEN-34")
@pytest.mark.parametrize(
    ("cr", "xp"), [("1/2", 200), (1, 400), (2, 600), (5, 1600), (10, 9600), (13, 25600)]
)
def test_xp_is_paid_only_for_clearing(cr, xp):
    for outcome, paid in (("won", xp), ("lost", 0)):
        game = general(cr=cr)
        act(game, "end-challenge", outcome=outcome)
        assert game.view().ending.xp == paid


@pytest.mark.rule("GEN-34")
def test_the_cr_defaults_to_the_partys_average_level():
    game = general([hero(level=6), hero("Briar", level=8)], cr=None)
    assert (rows(game)["CR"], check(game, skill="Climb")) == ("7", (10, 24))


@pytest.mark.rule("GEN-34")
def test_the_stat_block_is_in_printed_order_without_empty_lines():
    assert list(rows(general())) == [
        "CR",
        "XP",
        "Type",
        "Primary skills",
        "Secondary skills",
        "Frequency",
        "Successes",
    ]
    full = general(
        goal="Up.",
        languages="Common",
        skill_bonus={"Climb": 2},
        time_pressure=4,
        backlash="Ow.",
        demerits=True,
        failures_allowed=True,
        qualities=["trap-like"],
        benefit="Yes.",
        penalty="No.",
        thresholds=[{"at": 2, "text": "Half."}],
    )
    order = (
        "CR, XP, Type, Goal, Primary skills, Secondary skills, Frequency, Skill bonus, Languages, "
    )
    order += "Time pressure, Successes, Backlash, Backlash strength, Demerits, Failures allowed, "
    assert ", ".join(rows(full)) == order + "SQ, Benefit, Penalty, 2 successes"


@pytest.mark.rule("GEN-35")
@pytest.mark.parametrize(
    ("fight", "combined"), [([5], 7), ([5, 5], 8), ([5, 5, 5], 9), ([3], 6), (["1/2"], 5)]
)
def test_a_challenge_inside_combat_has_a_combined_cr(fight, combined):
    game = general(combat=fight)
    assert rows(game)["Encounter"] == f"CR {combined} with the fight"
    assert (check(game, skill="Climb"), rows(game)["XP"]) == ((10, 21), "1,600")


@pytest.mark.rule("GEN-35")
def test_a_movement_challenge_inside_combat_draws_a_warning():
    assert "inside combat" in warnings(combat=[5], completion="squares")
