"""Moving in squares, and obstacles."""

import pytest

import sc_widgets as sc
from tests.helpers import do, log_text
from tests.rules.handbook.scenes import (
    BAD_MISS,
    MISS,
    PASS,
    PIT,
    act,
    adjust,
    bypass,
    check,
    course,
    damage,
    earned,
    end_cycle,
    hero,
    heroes,
    meters,
    play,
    refusal,
    roll,
    rows,
    seat,
    turn,
    warnings,
)

HURT = [{"damage": 1}]
WALL = PIT | {"name": "Wall", "type": "obstruction"}
MUD = PIT | {"name": "Mud", "type": "hazard", "effect": ["slow"]}


@pytest.mark.rule("MOV-01")
@pytest.mark.parametrize(("speed", "squares"), [(30, 3), (25, 2), (60, 6), (5, 1)])
def test_an_advance_is_a_half_cycle_for_a_tenth_of_the_speed_once_a_cycle(speed, squares):
    game = course([hero(speed=speed)])
    do(game, "Advance")
    assert (earned(game), seat(game).actions_left) == (squares, 1)
    assert "has moved" in game.offer("Advance").refusal


@pytest.mark.rule("MOV-01")
def test_speed_is_changed_before_it_is_divided():
    game = course([hero(speed=50)])
    act(game, "impose", who="Ash", name="slowed")
    do(game, "Hustle")
    assert earned(game) == 25 // 5


@pytest.mark.rule("MOV-01")
def test_retreating_stops_at_the_start():
    game = course()
    adjust(game, "completion|Party", 5)
    for square in (2, 0):
        do(game, "Retreat")
        assert earned(game) == square
        end_cycle(game)
    assert "at the start" in game.offer("Retreat").refusal


@pytest.mark.rule("MOV-01")
def test_reaching_the_last_square_wins_once_its_obstacle_is_resolved():
    game = course(squares=2)
    do(game, "Advance")
    assert (game.outcome, earned(game)) == ("won", 2)
    game = course(squares=2, obstacles=[WALL])
    do(game, "Advance")
    bypass(game, MISS)
    assert not game.outcome
    bypass(game, PASS)
    assert game.outcome == "won"


@pytest.mark.rule("MOV-02")
@pytest.mark.parametrize(("con", "free"), [(14, 3), (10, 1), (6, 0)])
def test_hustling_is_free_for_one_plus_con_cycles_and_then_dc_10_rising(con, free):
    game, bonus = course([hero(abilities={"con": con})]), (con - 10) // 2
    for _ in range(free):
        do(game, "Hustle")
        end_cycle(game)  # The free cycles need not be consecutive.
    do(game, "Hustle", 10 - bonus)
    do(game, "Hustle", 11 - bonus)
    assert earned(game) == 6 * (free + 2)
    do(game, "Hustle", 11 - bonus)
    assert earned(game) == 6 * (free + 2) + 3
    assert "winded" in game.offer("Hustle").refusal


@pytest.mark.rule("MOV-02")
def test_a_bonus_on_running_helps_the_constitution_check():
    game = course([hero(abilities={"con": 8}, bonuses={"running": 4})])
    assert check(game, "hustle") == (3, 10)


@pytest.mark.rule("MOV-02")
@pytest.mark.parametrize(
    ("pace", "features", "taken"), [("Hustle", [], 1), ("Hustle", ["Run"], 0), ("Advance", [], 0)]
)
def test_hustling_loses_dexterity_to_ac_without_the_run_feat(pace, features, taken):
    trap = PIT | {"effect": [{"attack": "a blade", "to_hit": 0, "hit": HURT}]}
    game = course([hero(ac=15, abilities={"dex": 16}, features=features)], obstacles=[trap])
    do(game, pace)
    bypass(game, MISS, 12)
    assert damage(game) == taken


@pytest.mark.rule("MOV-03")
@pytest.mark.parametrize(
    ("pace", "face", "squares", "cycle"),
    [("Advance", 16, 5, 1), ("Advance", 7, 2, 2), ("Advance", 6, 0, 2), ("Hustle", 15, 5, 2)],
)
def test_a_rider_checks_each_move_at_the_mounts_speed(pace, face, squares, cycle):
    game = course()
    act(game, "travel", mode="mount", speed=50)
    do(game, pace, face)
    assert (earned(game), turn(game)[0]) == (squares, cycle)


@pytest.mark.rule("MOV-03", "MOV-04")
def test_only_a_vehicles_driver_checks_and_changing_its_speed_is_a_half_cycle():
    game = course(heroes(2))
    cart = {"mode": "vehicle", "skill": "Climb", "difficulty": "difficult"}
    act(game, "travel", speed=40, **cart)
    act(game, "travel", speed=80, **cart)
    assert seat(game).actions_left == 1
    do(game, "Advance", 16)
    assert (earned(game), "against DC 26" in log_text(game)) == (8, True)


@pytest.mark.rule("MOV-04")
def test_the_gm_says_whether_flight_covers_the_group_and_keeps_the_dc_within_bounds():
    for everyone, squares in ((False, 3), (True, 6)):
        game = course(heroes(2))
        act(game, "travel", mode="flying", speed=60, everyone=everyone)
        do(game, "Advance")
        assert earned(game) == squares
    with pytest.raises(sc.SkillChallengeError, match="difficulty"):
        act(game, "travel", difficulty="very difficult")


@pytest.mark.rule("MOV-05")
@pytest.mark.parametrize(
    ("frequency", "feet"),
    [
        ("1 round", 10),
        ("1 minute", 100),
        ("2 minutes", 200),
        ("10 minutes", 1000),
        ("1 hour", 6000),
        ("8 hours", 48000),
    ],
)
def test_a_square_is_ten_feet_for_each_round(frequency, feet):
    game = course(heroes(2), frequency=frequency, qualities=["individual completion"])
    do(game, "Advance")
    assert game.view().subtitle.endswith(f"a square is {feet:,} feet")
    assert game.rules.distance(play(game), "Briar", "Ash") == 3 * feet


@pytest.mark.rule("MOV-06")
@pytest.mark.parametrize(
    ("dc", "face", "squares"),
    [(21, 10, 0), (21, 11, 1), (21, 16, 2), (20, 20, 3), (40, 20, 1), (5, 1, 0)],
)
def test_an_advantage_is_a_square_and_one_for_each_five_with_no_criticals(dc, face, squares):
    game = course(primary_skills={"Climb": dc})
    roll(game, face)
    assert (earned(game), seat(game).actions_left) == (squares, 1)


@pytest.mark.rule("MOV-06", "GEN-21")
def test_the_cap_is_on_each_pools_bonus_squares_in_a_cycle():
    game = course(heroes(2), advantage=3)
    roll(game, 16)
    roll(game, 16)
    assert (earned(game), "No more bonus" in game.offer("Climb").refusal) == (3, True)
    end_cycle(game)
    assert not game.offer("Climb").refusal
    game = course(heroes(2), advantage=1, qualities=["individual completion"])
    for who in ("Ash", "Briar"):
        roll(game, 16)
        do(game, "End turn")
        assert earned(game, who) == 1


@pytest.mark.rule("MOV-06", "GEN-23", "GEN-24", "GEN-25")
def test_a_missed_advantage_counts_against_everything_and_a_missed_bypass_only_as_a_failure():
    game = course(demerits=3, failures_allowed=5, backlash=HURT, obstacles=[PIT])
    roll(game, BAD_MISS)
    do(game, "Advance")
    bypass(game, BAD_MISS)
    assert (meters(game)["Demerits"], meters(game)["Failures"], damage(game)) == (1, 2, 1)


@pytest.mark.rule("MOV-06")
def test_an_obstacle_may_change_the_skills_for_an_advantage():
    game = course(obstacles=[PIT | {"effect": [{"unlock": {"Swim": "easy"}, "only": True}]}])
    do(game, "Advance")
    do(game, "No check")
    assert (check(game, skill="Swim")[1], check(game, skill="Climb")[1]) == (16, 23)


@pytest.mark.rule("MOV-07")
def test_a_group_moves_once_together_at_its_slowest_speed():
    game = course([hero(), hero("Briar", speed=20)])
    do(game, "Advance")
    assert (earned(game), seat(game, "Briar").actions_left) == (2, 1)
    roll(game, PASS)
    roll(game, PASS)
    assert (earned(game), turn(game)) == (4, (2, "Ash"))
    do(game, "End turn")
    assert "acts together" in game.offer("Advance").refusal


@pytest.mark.rule("MOV-07")
def test_a_group_hustles_on_its_lowest_constitution():
    game = course([hero(abilities={"con": 18}), hero("Briar", abilities={"con": 8})])
    do(game, "Hustle", 10)
    assert (earned(game), turn(game)) == (3, (2, "Ash"))


@pytest.mark.rule("MOV-08")
@pytest.mark.parametrize(("face", "square"), [(PASS, 11), (MISS, 10)])
def test_hustling_from_5_meets_the_obstacle_at_10_which_may_cost_the_11th_square(face, square):
    game = course(
        heroes(2),
        obstacles=[PIT | {"squares": 10, "once": True, "effect": [{"condition": "prone"}]}],
    )
    adjust(game, "completion|Party", 5)
    do(game, "Hustle")
    assert (earned(game), game.view().prompt) == (10, "Party must get past Pit")
    bypass(game, face)
    assert earned(game) == square


@pytest.mark.rule("MOV-08")
def test_obstacles_are_met_in_the_order_of_their_squares():
    game = course(obstacles=[PIT, PIT | {"name": "Ditch", "squares": 1}])
    do(game, "Advance")
    for name in ("Ditch", "Pit"):
        assert game.view().prompt.endswith(name)
        bypass(game, PASS)
    assert earned(game) == 3


@pytest.mark.rule("MOV-08")
@pytest.mark.parametrize(
    ("squares", "face", "again"),
    [
        (3, PASS, [False, False]),
        (3, MISS, [True, False]),
        ("2-5", PASS, [True, False]),
        ("2-6", PASS, [True, True]),
        ("2+", PASS, [True, True]),
    ],
)
def test_an_obstacle_recurs_once_a_cycle_within_its_span(squares, face, again):
    game = course(heroes(2), obstacles=[PIT | {"squares": squares}])
    do(game, "Advance")
    bypass(game, face)
    for expected in again:  # On square 3, and then on square 6.
        do(game, "End turn")
        assert not play(game).waiting
        do(game, "End turn")
        assert bool(play(game).waiting) == expected
        if expected:
            bypass(game, face)
        do(game, "Advance")


@pytest.mark.rule("MOV-08")
def test_the_rest_of_a_move_is_lost_when_an_obstacle_throws_the_mover_back():
    game = course(obstacles=[PIT | {"effect": [{"move_to": 0}]}])
    do(game, "Advance")
    bypass(game, MISS)
    assert earned(game) == 0


@pytest.mark.rule("MOV-09")
@pytest.mark.parametrize(("kind", "square"), [("hazard", 3), ("peril", 3), ("obstruction", 2)])
def test_only_an_obstruction_stops_those_who_miss(kind, square):
    game = course(obstacles=[PIT | {"type": kind, "effect": HURT}])
    do(game, "Advance")
    bypass(game, MISS)
    assert (earned(game), damage(game)) == (square, 1)


@pytest.mark.rule("MOV-09")
def test_an_obstruction_bars_every_gain_until_it_is_bypassed():
    game = course(heroes(2), obstacles=[WALL])
    do(game, "Advance")
    bypass(game, MISS)
    assert game.offer("Climb").refusal == "Wall bars the way."
    do(game, "Bypass: Climb", PASS)
    assert turn(game) == (1, "Briar")
    roll(game, PASS)
    assert earned(game) == 3


@pytest.mark.rule("MOV-10")
def test_anyone_may_notice_and_one_member_bypasses_for_free_with_aid():
    game = course(heroes(3), obstacles=[PIT | {"notice": {"Perception": "easy"}, "effect": HURT}])
    do(game, "Advance", 15, 16)
    act(game, "aid", 10, actor="Cole", ally="Briar", skill="Climb")
    assert "has aided" in game.offer("Cole: Climb").refusal
    do(game, "Briar: Climb", 9)
    assert (earned(game), damage(game), seat(game, "Briar").actions_left) == (3, 0, 1)


@pytest.mark.rule("MOV-10")
def test_an_unnoticed_obstacle_strikes_the_flat_footed_and_is_then_known():
    wall = WALL | {
        "notice": {"Perception": "easy"},
        "effect": [{"attack": "a spike", "to_hit": 0, "hit": HURT}],
    }
    game = course([hero(ac=15, abilities={"dex": 16})], obstacles=[wall], failures_allowed=3)
    do(game, "Advance", 15, 12)
    assert (damage(game), meters(game)["Failures"]) == (1, 0)
    end_cycle(game)
    bypass(game, MISS, 12)
    assert damage(game) == 1


@pytest.mark.rule("MOV-10")
def test_a_secondary_skill_bypasses_at_the_obstacles_own_secondary_dc():
    game = course(obstacles=[PIT | {"secondary_skills": "difficult"}])
    do(game, "Advance")
    assert check(game, "bypass", skill="Swim") == (0, 26)
    bypass(game, 20, skill="Swim", ruling="secondary")
    assert "gets past Pit" in log_text(game)


@pytest.mark.rule("MOV-10")
def test_a_miss_befalls_the_whole_group_unless_every_member_rolls():
    game = course(heroes(2), obstacles=[PIT | {"effect": HURT}])
    do(game, "Advance")
    bypass(game, MISS)
    assert (damage(game), damage(game, "Briar")) == (1, 1)
    game = course(
        heroes(2), obstacles=[PIT | {"effect": HURT}], house_rules={"every_member_bypasses": True}
    )
    do(game, "Advance")
    do(game, "Ash: Climb", PASS)
    do(game, "Briar: Climb", MISS)
    assert (damage(game), damage(game, "Briar")) == (0, 1)


@pytest.mark.rule("MOV-11")
def test_an_obstacles_qualities_govern_its_bypass_checks_alone():
    game = course(obstacles=[PIT | {"qualities": ["specific skills", "variable difficulty"]}])
    assert not refusal(game, "attempt", skill="Swim")
    do(game, "Advance")
    assert "Only the listed" in refusal(game, "bypass", skill="Swim")
    bypass(game, 2, 3)
    assert "13 against DC 13" in log_text(game)


@pytest.mark.rule("MOV-11")
def test_an_obstacle_may_count_progress_and_have_its_own_time_limit():
    wall = WALL | {"completion": {"progress": 9}, "time_pressure": 2, "time_out": [{"damage": 7}]}
    game = course(obstacles=[wall])
    do(game, "Advance")
    bypass(game, PASS, 4)
    end_cycle(game)
    bypass(game, PASS, 4)
    assert damage(game) == 0
    end_cycle(game)
    assert damage(game) == 7
    bypass(game, PASS, 1)
    assert not game.offer("Advance").refusal


@pytest.mark.rule("MOV-11")
def test_limited_occurrence_expires_after_that_many_arrivals():
    pit = PIT | {
        "bypass_skills": None,
        "qualities": ["unavoidable", {"limited occurrence": 2}],
        "effect": HURT,
    }
    game = course(heroes(3), qualities=["individual completion"], obstacles=[pit])
    for _ in range(3):
        do(game, "Hustle")
    assert [damage(game, who) for who in ("Ash", "Briar", "Cole")] == [1, 1, 0]


@pytest.mark.rule("MOV-11")
def test_a_group_is_one_arrival_and_a_check_may_soften_an_unavoidable_obstacle():
    effect = [{"check": {"Climb": "average"}, "pass": HURT, "fail": [{"damage": 5}]}]
    pit = PIT | {
        "bypass_skills": None,
        "qualities": ["unavoidable", {"limited occurrence": 1}],
        "effect": effect,
    }
    game = course(heroes(2), obstacles=[pit])
    do(game, "Advance", PASS, MISS)
    assert (damage(game), damage(game, "Briar")) == (1, 5)


def beast(**creature):
    return PIT | {
        "name": "Den",
        "qualities": [{"creature": {"name": "Bear", "tactics": "It bites.", **creature}}],
    }


@pytest.mark.rule("MOV-12")
def test_a_stationary_creature_attacks_each_who_fails_and_stays():
    game = course(heroes(3), qualities=["individual completion"], obstacles=[beast()])
    for face in (MISS, PASS, MISS):
        do(game, "Hustle")
        bypass(game, face)
    assert log_text(game).count("Bear is disturbed. It bites.") == 2
    assert (rows(game)["Creature"], len(game.view().race.lanes)) == ("Bear, CR 4", 3)


@pytest.mark.rule("MOV-12")
def test_a_mobile_creature_leaves_its_square_and_hunts_the_nearest():
    game = course(
        heroes(2), qualities=["individual completion"], obstacles=[beast(mobile=True, contact=HURT)]
    )
    do(game, "Hustle")
    bypass(game, MISS)
    do(game, "Advance")  # The den is empty now.
    do(game, "End turn")
    assert {lane.label: lane.value for lane in game.view().race.lanes} == {
        "Ash": 6,
        "Briar": 3,
        "Bear": 3,
    }
    assert (damage(game), damage(game, "Briar")) == (0, 1)


@pytest.mark.rule("MOV-13")
def test_an_attack_obstacle_has_the_crs_bonuses_and_its_riders():
    hit = [{"damage": "1d6", "weapon": True}, {"condition": "bleeding"}]
    game = course([hero(ac=17)], obstacles=[PIT | {"effect": [{"attack": "a scythe", "hit": hit}]}])
    do(game, "Advance")
    bypass(game, MISS, 10, 4)
    assert (damage(game), "bleeding" in seat(game).tags) == (4 + 2, True)


@pytest.mark.rule("MOV-13")
@pytest.mark.parametrize(
    ("spell_level", "face", "taken"), [(4, 16, 4), (4, 15, 9), (None, 15, 4), (None, 14, 9)]
)
def test_a_spells_save_is_10_plus_its_level_and_half_the_cr_and_any_other_10_plus_cr(
    spell_level, face, taken
):
    effect = [{"damage": "3d6", "save": "Reflex", "spell_level": spell_level}]
    game = course([hero(saves={"reflex": 0})], obstacles=[PIT | {"effect": effect}])
    do(game, "Advance")
    bypass(game, MISS, face, 9)
    assert damage(game) == taken


@pytest.mark.rule("MOV-14")
def test_a_blockade_takes_its_number_of_successes():
    game = course(obstacles=[WALL | {"completion": {"successes": 2}}])
    do(game, "Advance")
    bypass(game, 20)
    assert "not past Wall yet (1 of 2)" in log_text(game)
    bypass(game, PASS)
    assert not game.offer("Advance").refusal
    too_many = WALL | {"completion": {"successes": 4}}
    assert "over 3 successes" in warnings(completion="squares", obstacles=[too_many])


@pytest.mark.rule("MOV-14")
def test_a_blockade_falls_to_damage_beyond_its_hardness():
    game = course(heroes(3), obstacles=[WALL | {"blockade": {"hardness": 5, "hit_points": 10}}])
    do(game, "Advance")
    bypass(game, MISS)
    do(game, "Break through", damage="14")
    do(game, "Break through", damage="5")
    assert game.offer("Climb").refusal
    do(game, "Break through", damage="6")
    assert not game.offer("Climb").refusal


@pytest.mark.rule("MOV-14")
@pytest.mark.parametrize(
    ("squares", "face", "reached"), [("1+", MISS, 3), ("1-1", MISS, 5), ("1+", PASS, 6)]
)
def test_difficult_terrain_halves_speed_within_its_span_after_a_miss(squares, face, reached):
    game = course([hero(speed=60)], obstacles=[MUD | {"squares": squares}])
    do(game, "Advance")
    bypass(game, face)
    assert earned(game) == reached


@pytest.mark.rule("MOV-14")
def test_terrain_spares_bonus_squares_and_a_later_bypass_ends_it():
    game = course(obstacles=[MUD | {"squares": "1+"}])
    do(game, "Advance")
    bypass(game, MISS)
    roll(game, 16)
    assert earned(game) == 2 + 2
    bypass(game, PASS)
    do(game, "Advance")
    assert earned(game) == 7


@pytest.mark.rule("MOV-15")
def test_course_lengths():
    lengths = [course(squares=word).view().race.goal for word in ("short", "long", "very long")]
    assert lengths == [4, 40, 80]
    assert "at least 4 squares" in warnings(completion={"squares": 3})
