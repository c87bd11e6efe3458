"""Races and pursuits. The opposition is played by hand, after the party."""

import pytest

import sc_widgets as sc
from sc_widgets.rules.handbook import slots
from sc_widgets.rules.handbook.opposition import generate_opposition
from tests.helpers import do, log_text
from tests.rules.handbook.scenes import (
    MISS,
    PASS,
    PIT,
    act,
    adjust,
    block,
    bypass,
    chase,
    check,
    damage,
    earned,
    end_cycle,
    general,
    hero,
    heroes,
    meters,
    refusal,
    roll,
    rows,
    seat,
    turn,
    warnings,
)

TRAP = PIT | {"effect": [{"attack": "a dart", "hit": [{"damage": 3, "save": "Reflex"}]}]}


def pursuit(party=None, dice=(), **keys):
    return chase(party or [hero(skills={"Survival": 10})], dice, **{"type": "pursuit"} | keys)


def next_up(game):
    do(game, "End turn")


@pytest.mark.rule("CHA-01")
def test_rivals_move_and_gain_advantages_by_the_same_rules():
    game = chase(obstacles=[PIT])
    next_up(game)
    do(game, "Advance")
    bypass(game, PASS)
    roll(game, 16)
    assert (earned(game, "Opposition"), meters(game)["Gap"]) == (5, "5 squares behind (50 ft)")


@pytest.mark.rule("CHA-01")
@pytest.mark.parametrize(
    ("frequency", "kind"), [("1 round", "Short"), ("10 minutes", "Short"), ("1 hour", "Long")]
)
def test_the_frequency_makes_a_chase_short_or_long_distance(frequency, kind):
    assert rows(chase(frequency=frequency))["Type"] == f"{kind}-distance race"


@pytest.mark.rule("CHA-01")
def test_a_chase_counts_squares_in_cycles_of_at_most_an_hour():
    assert "1 hour at the longest" in warnings(
        rules="chase", completion="squares", frequency="8 hours"
    )
    with pytest.raises(sc.SkillChallengeError, match="in 'squares'"):
        general(rules="chase")


@pytest.mark.rule("CHA-02")
@pytest.mark.parametrize(("lead", "square"), [(None, 3), (7, 7), (0, 0)])
def test_the_quarry_starts_one_move_ahead_unless_the_gm_sets_a_lead(lead, square):
    game = pursuit(lead=lead)
    assert (earned(game, "Opposition"), game.outcome) == (square, "")


@pytest.mark.rule("CHA-02")
@pytest.mark.parametrize(("quarry", "outcome"), [("party", "won"), ("opposition", "lost")])
def test_the_quarry_wins_at_the_last_square(quarry, outcome):
    game = pursuit(quarry=quarry, squares=6)
    if quarry == "opposition":
        next_up(game)
    do(game, "Advance")
    assert game.outcome == outcome


@pytest.mark.rule("CHA-02")
def test_pursuers_stop_on_the_quarrys_square_and_the_gm_rules_on_capture():
    game = pursuit()
    do(game, "Hustle", "No")
    assert (earned(game), game.outcome) == (3, "")
    act(game, "impose", who="Rival", name="helpless")
    assert game.outcome == "won"


@pytest.mark.rule("CHA-02")
def test_every_quarry_must_be_caught_and_contact_is_capture_by_default():
    game = pursuit(
        opposition=[hero("Rival"), hero("Runner", speed=50)], qualities=["individual completion"]
    )
    do(game, "Advance")
    assert (seat(game, "Rival").tags, game.outcome) == (("captured",), "")
    roll(game, 16)
    assert game.outcome == "won"


@pytest.mark.rule("CHA-02")
def test_a_captured_party_loses():
    game = pursuit(quarry="party")
    next_up(game)
    do(game, "Advance")
    assert game.outcome == "lost"


@pytest.mark.rule("CHA-03")
def test_the_first_group_home_in_initiative_order_wins_the_race():
    game = chase(squares=6)
    do(game, "Hustle")
    assert game.outcome == "won"
    game = chase(squares=6, opposition=[hero("Slow", team="Reds"), hero("Quick", team="Blues")])
    do(game, "Advance")
    next_up(game)
    next_up(game)
    do(game, "Hustle")
    assert (game.outcome, earned(game, "Blues"), earned(game, "Reds")) == ("lost", 6, 0)


@pytest.mark.rule("CHA-04")
@pytest.mark.parametrize(
    ("quarries", "cap", "square"), [(1, 3, 4), (2, 3, 5), (4, 3, 6), (4, "any", 7)]
)
def test_quarries_always_act_in_the_surprise_cycle_with_a_bonus_square_each(quarries, cap, square):
    surprise = [{"surprise start": {"Perception": "easy"}}]
    game = pursuit(heroes(quarries), dice=[15], quarry="party", advantage=cap, qualities=surprise)
    assert (turn(game), earned(game)) == ((0, "Ash"), 0)
    do(game, "Advance")
    assert (turn(game), earned(game)) == ((1, "Ash"), square)


@pytest.mark.rule("CHA-04")
def test_aware_pursuers_act_after_the_quarry_and_get_no_bonus():
    game = pursuit(dice=[16], qualities=[{"surprise start": {"Perception": "easy"}}])
    assert turn(game) == (0, "Rival")
    do(game, "Advance")
    assert turn(game) == (0, "Ash")
    do(game, "Advance")
    assert (earned(game), earned(game, "Opposition")) == (3, 4)


@pytest.mark.rule("CHA-05", "CHA-06")
@pytest.mark.parametrize(
    ("skill", "shift", "numbers"),
    [
        ("Climb", 0, (10, 20)),
        ("Attack", 0, (8, 20)),
        ("Strength", 0, (2, 17)),
        ("Climb", -5, (10, 15)),
        ("Climb", 5, (10, 25)),
    ],
)
def test_a_disadvantage_takes_a_skill_attack_or_ability_check(skill, shift, numbers):
    game = chase([hero(attack=8, abilities={"str": 14})])
    assert check(game, "hurdle", skill=skill, shift=shift) == numbers


@pytest.mark.rule("CHA-05", "CHA-06")
@pytest.mark.parametrize("fields", [{"shift": 6}, {"offset": 2}, {"offset": -1}])
def test_the_dc_moves_by_5_at_most_and_the_hurdle_by_one_square_of_the_course(fields):
    with pytest.raises(sc.SkillChallengeError, match=r"shift|offset|behind the start"):
        act(chase(), "hurdle", skill="Climb", **fields)


def behind_a_hurdle(*dice, **fields):
    """Ash leaves a hurdle on square 2, and the rival hustles up to it."""
    game = chase()
    do(game, "Advance")
    act(game, "hurdle", *dice, skill="Climb", name="Cart", offset=-1, **fields)
    do(game, "Hustle")
    return game


@pytest.mark.rule("CHA-05", "CHA-06")
@pytest.mark.parametrize(
    ("kind", "dice", "square", "taken"),
    [("blockade", (), 2, 0), ("difficult terrain", (), 5, 0), ("peril", (1, 9), 6, 9)],
)
def test_the_roll_is_the_hurdles_dc_and_the_gm_picks_its_effect(kind, dice, square, taken):
    game = behind_a_hurdle(17, type=kind)
    assert check(game, "bypass", skill="Climb") == (10, 27)
    bypass(game, 16, *dice)
    assert (earned(game, "Opposition"), damage(game, "Rival")) == (square, taken)


@pytest.mark.rule("CHA-06")
def test_a_missed_roll_makes_no_hurdle():
    assert earned(behind_a_hurdle(9), "Opposition") == 6


@pytest.mark.rule("CHA-06")
@pytest.mark.parametrize(("offset", "square"), [(0, 3), (1, 1)])
def test_only_a_hurdle_placed_ahead_troubles_its_maker(offset, square):
    game = chase()
    act(game, "hurdle", 10, skill="Climb", offset=offset)
    do(game, "Advance")
    assert earned(game) == square


def beside_a_trap():
    game = chase(opposition=[hero("Rival", ac=17, saves={"reflex": 0})], obstacles=[TRAP])
    act(game, "reveal", fact="Pit|known")
    roll(game, PASS)
    return game


def augment(game, *dice, **fields):
    act(game, "augment", *dice, skill="Climb", obstacle="Pit", **fields)


@pytest.mark.rule("CHA-07")
def test_only_a_known_obstacle_within_a_square_can_be_augmented():
    game = chase(obstacles=[TRAP])
    roll(game, PASS)
    assert "must know of Pit" in refusal(game, "augment", skill="Climb", obstacle="Pit")
    act(game, "reveal", fact="Pit|known")
    assert not refusal(game, "augment", skill="Climb", obstacle="Pit")
    adjust(game, "completion|Party", -1)
    assert "within a square" in refusal(game, "augment", skill="Climb", obstacle="Pit")


@pytest.mark.rule("CHA-07")
@pytest.mark.parametrize(
    ("statistic", "dice", "line"),
    [
        ("bypass DC", (12, 2), "= 22 against DC 23: failure"),
        ("attack", (2, 8, 20), "d20 8 + 7 + 2 augmented = 17"),
        ("save DC", (2, 10, 16), "= 16 against DC 17: failure"),
    ],
)
def test_an_augment_adds_two_against_the_next_comer_and_is_its_makers_bypass(statistic, dice, line):
    game = beside_a_trap()
    augment(game, 10, statistic=statistic)
    do(game, "Hustle")
    bypass(game, *dice)
    assert line in log_text(game)
    assert not game.state[slots.AUGMENT, "Pit", statistic]
    do(game, "Advance")
    assert earned(game) == 4


@pytest.mark.rule("CHA-07")
def test_each_five_adds_a_use_a_statistic_or_one_more_up_to_four():
    game = beside_a_trap()
    plus = "+1 to bypass DC"
    with pytest.raises(sc.SkillChallengeError, match="no answer"):
        augment(game, 15, plus, plus, plus, modifier=10)
    augment(game, 20, plus, plus, "One more use of bypass DC", "Add attack", modifier=10)
    assert "+4 to its next 2 x bypass DC" in log_text(game)
    assert "+2 to its next 1 x attack" in log_text(game)


@pytest.mark.rule("CHA-07")
def test_a_missed_augment_sets_the_obstacle_off():
    game = beside_a_trap()
    augment(game, 9, 20, 1)
    assert damage(game) == 3


@pytest.mark.rule("CHA-07")
def test_an_augment_is_only_one_success_against_a_blockade():
    game = chase(obstacles=[PIT | {"type": "obstruction", "completion": {"successes": 2}}])
    do(game, "Advance")
    bypass(game, MISS)
    augment(game, 10)
    assert "not past Pit yet (1 of 2)" in log_text(game)


def marchers(**sheet):
    rival = hero("Rival", features="immune to nonlethal")
    game = chase([hero(**sheet)], frequency="1 hour", opposition=[rival])
    for _ in range(8):
        end_cycle(game)
    return game


@pytest.mark.rule("CHA-08")
def test_each_hour_past_eight_takes_a_constitution_check_at_12_14_and_up():
    game = marchers()
    end_cycle(game, 12)
    assert (damage(game), seat(game).tags) == (0, ())
    end_cycle(game, 13, 4)
    assert (damage(game), damage(game, "Rival")) == (4, 0)
    assert game.offer("Hustle").refusal == "Ash is fatigued."


@pytest.mark.rule("CHA-08")
def test_ten_minute_cycles_are_checked_once_an_hour():
    game = chase(frequency="10 minutes")
    for _ in range(53):
        end_cycle(game)
    end_cycle(game, 12, 12)
    end_cycle(game)
    assert log_text(game).count("to march on") == 2


def rest(game, cycles):
    for _ in range(cycles):
        do(game, "Rest")
        end_cycle(game)


@pytest.mark.rule("CHA-08", "CHA-09")
def test_eight_hours_of_rest_end_fatigue_and_heal_and_a_day_heals_double():
    game = marchers()
    end_cycle(game, 1, 6)
    adjust(game, "damage|Ash", 14)
    rest(game, 7)
    assert (damage(game), "fatigued" in seat(game).tags) == (20, True)
    rest(game, 1)
    assert (damage(game), "fatigued" in seat(game).tags) == (15, False)
    assert "1 point of damage to each ability, and may prepare spells" in log_text(game)
    rest(game, 16)
    assert damage(game) == 10
    end_cycle(game)  # The day's eight hours start again, so nothing is rolled.


@pytest.mark.rule("CHA-09")
def test_an_hour_of_rest_eases_exhaustion():
    game = chase(frequency="1 hour")
    act(game, "impose", who="Ash", name="exhausted")
    rest(game, 1)
    assert seat(game).tags == ("fatigued",)


@pytest.mark.rule("CHA-09", "MOV-02")
def test_only_an_unbroken_minute_of_rest_restores_hustling():
    game = chase([hero(abilities={"con": 8})])
    do(game, "Hustle", 1)
    end_cycle(game)
    rest(game, 9)
    roll(game, MISS)
    assert "too little" in game.offer("Rest").refusal
    end_cycle(game)
    rest(game, 9)
    assert "winded" in game.offer("Hustle").refusal
    rest(game, 1)
    assert (game.offer("Hustle").refusal, check(game, "hustle")) == ("", (-1, 10))


@pytest.mark.rule("CHA-10")
@pytest.mark.parametrize(
    ("ground", "days", "quarries", "dc"),
    [("very soft", 0, 1, 5), ("soft", 0, 2, 10), ("firm", 2, 3, 16), ("hard", 0, 6, 18)],
)
def test_the_dc_to_track(ground, days, quarries, dc):
    game = pursuit(frequency="1 minute", ground=ground, days_behind=days, opposition=quarries)
    assert check(game, "track") == (10, dc)


@pytest.mark.rule("CHA-10")
def test_pursuers_track_each_cycle_and_a_miss_stops_them():
    game = pursuit(frequency="1 minute", lead=20)
    assert "find the trail" in game.offer("Advance").refusal
    do(game, "Track", 4)
    assert all(game.offer(label).refusal for label in ("Advance", "Climb", "Track"))
    end_cycle(game)
    do(game, "Track", 5)
    do(game, "Advance")
    end_cycle(game)
    assert (earned(game), "find the trail" in game.offer("Advance").refusal) == (3, True)


@pytest.mark.rule("CHA-10")
@pytest.mark.parametrize(("features", "bonus"), [([], 5), (["swift tracker"], 10)])
def test_tracking_swiftly_is_at_minus_five_except_for_a_swift_tracker(features, bonus):
    game = pursuit(
        [hero(skills={"Survival": 10}, features=features)], frequency="1 minute", lead=20
    )
    assert check(game, "track", swift=True)[0] == bonus
    do(game, "Track swiftly", 10)
    assert "swift action" in refusal(game, "ability", action="swift")
    assert seat(game).actions_left == 2


@pytest.mark.rule("CHA-10")
def test_the_best_tracker_rolls_with_aid_on_the_groups_first_turn():
    game = pursuit([hero(), hero("Briar", {"Survival": 10})], frequency="1 minute", lead=20)
    do(game, "Help to track", 10)
    do(game, "Track", 3)
    do(game, "Advance")
    assert "Briar, Survival to track: d20 3 + 10 + 2 aid = 15" in log_text(game)
    assert earned(game) == 3


@pytest.mark.rule("CHA-11")
@pytest.mark.parametrize(("stealth", "dc"), [(19, 21), (3, 15)])
def test_an_obscured_square_stops_pursuers_until_they_beat_it_or_the_ground(stealth, dc):
    game = pursuit(opposition=[hero("Rival"), hero("Scout")])
    next_up(game)
    do(game, "Help to obscure", 10)
    do(game, "Advance")
    do(game, "Obscure the trail", stealth)  # On square 6.
    adjust(game, "completion|Opposition", 20)
    adjust(game, "completion|Party", 4)
    do(game, "Advance")
    assert (earned(game), check(game, "track")) == (6, (10, dc))
    do(game, "Track", dc - 10)
    end_cycle(game)
    do(game, "Advance")
    assert earned(game) == 9


@pytest.mark.rule("CHA-11")
def test_only_a_quarry_obscures():
    assert "Only a quarry" in refusal(pursuit(), "obscure")


@pytest.mark.rule("CHA-12")
@pytest.mark.parametrize(
    ("switch", "lead", "tracks"), [(False, 15, False), (True, 9, False), (True, 10, True)]
)
def test_the_gm_may_ask_for_tracking_at_ten_squares_behind(switch, lead, tracks):
    game = pursuit(track_when_behind=switch, lead=lead)
    assert bool(game.offer("Advance").refusal) == tracks


@pytest.mark.rule("CHA-12")
@pytest.mark.parametrize(("shift", "xp"), [(-1, 1200), (0, 1600), (1, 2400)])
def test_the_rivals_strength_changes_the_xp_alone(shift, xp):
    game = chase(squares=6, cr_shift=shift, opposition=3)
    assert check(game, skill="Climb")[1] == 21
    do(game, "Hustle")
    assert game.view().ending.xp == xp


@pytest.mark.rule("CHA-13")
@pytest.mark.parametrize(("cr", "bonuses"), [(5, [11, 11, 13, 16]), (9, [17, 17, 19, 22])])
def test_generated_rivals_pass_easy_checks_on_a_5_and_others_on_a_10(cr, bonuses):
    skills = {"Climb": "easy", "Swim": "average", "Ride": "challenging", "Fly": "difficult"}
    challenge = sc.load_challenge(
        block(rules="chase", cr=cr, completion="squares", primary_skills=skills)
    )
    (rival,) = generate_opposition(challenge)
    assert [rival.skills[skill].bonus for skill in skills] == bonuses
