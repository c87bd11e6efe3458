"""What is particular to each of the Handbook's general samples, with the figures that it prints."""

import pytest

import sc_widgets as sc
from tests.helpers import do, log_text
from tests.library.playing import counter, party, sample, tags
from tests.rules.handbook.scenes import (
    act,
    adjust,
    bypass,
    check,
    damage,
    earned,
    end_cycle,
    ending,
    meters,
    play,
    refusal,
    roll,
    start,
    turn,
)


@pytest.mark.parametrize(
    ("id", "xp", "needed", "dcs", "secondary"),
    [
        ("babysitting", 400, 2, [16, 18, 16, 21, 11, 16, 21, 16], 21),
        ("missing-wizard", 600, 6, [13, 13, 20, 20], 23),
        ("powering-the-runestone", 800, 3, [14, 14, 19], None),
        ("crossing-the-bridge", 1200, 10, [15], None),
        ("a-meal-fit-for-a-dragon", 1600, 4, [26, 21], 28),
        ("cracking-the-spellbook", 2400, 18, [18, 18, 18, 23], None),
        ("an-audience-with-the-king", 3200, 5, [24, 24, 26, 24, 19, 26], 29),
        ("living-maze", 4800, 18, [30, 32, 30, 29], None),
        ("staying-the-course", 6400, 6, [32, 32, 29, 32, 34], None),
        ("crushing-ceiling", 9600, 7, [29, 24, 29], 36),
        ("prosecution", 12800, 7, [28, 25, 23, 25, 25, 25], None),
        ("history-lesson", 19200, 32, [32, 32, 32], None),
        ("against-the-avalanche", 25600, 100, [33, 35, 35, 38, 28], None),
        ("apprehend-the-traitors", 1600, 60, [21, 23, 21, 23], 26),
        ("race-to-the-tomb", 1600, 12, [21, 21, 21], 26),
    ],
)
def test_the_printed_figures(id, xp, needed, dcs, secondary):
    rules = sc.new_game(id).rules
    trial = rules.trial
    assert (rules.xp, trial.needed) == (xp, needed)
    assert [dc.value(rules.cr) for dc in trial.skills.values()] == dcs
    assert (trial.secondary and trial.secondary.value(rules.cr)) == secondary


def test_babysitting_takes_any_performance_either_profession_and_three_sitters():
    game = sample("babysitting", 4, "Perform (sing)", "Profession (midwife)", "Profession (baker)")
    skills = ("Perform (sing)", "Profession (midwife)", "Profession (baker)")
    assert [check(game, skill=skill)[1] for skill in skills] == [11, 16, 21]
    for face in (6, 2, 2):
        roll(game, face, skill="Profession (midwife)")
        do(game, "End turn")
    assert "Only Ash and Briar and Cole" in refusal(game, "attempt", skill="Perform (sing)")


def test_babysitting_prices_the_favor_by_demerits():
    game = sample("babysitting", 2, "Acrobatics")
    for face in (6, 5):
        roll(game, face, skill="Acrobatics")
    roll(game, 6, 7, skill="Acrobatics")
    assert "70 gp" in ending(game)["Benefit"]


def test_the_missing_wizard_has_seven_days_one_reader_and_clues_on_the_way():
    game = sample("missing-wizard", 2, "Perception")
    assert game.view().race.deadline == 7
    roll(game, 10, 3, skill="Perception")
    told = log_text(game, "players")
    assert ("tide table" in told, "birth register" in told, "bandit" in told) == (True, True, False)
    do(game, "End turn")
    assert "Only Ash" in refusal(game, "attempt", skill="Perception")
    foreigner = sample("missing-wizard", 1, languages=["Elven"])
    assert "Common" in refusal(foreigner, "attempt", skill="Perception")


def test_the_runestone_hurts_everyone_and_stuns_those_who_fail_a_will_save():
    game = start("powering-the-runestone", party(2, "Use Magic Device"))
    roll(game, 5, skill="Use Magic Device")
    roll(game, 4, 8, 2, 2, 3, skill="Use Magic Device")
    assert (damage(game), damage(game, "Briar")) == (9, 3)
    assert ("stunned" in tags(game), "stunned" in tags(game, "Briar")) == (True, False)


def test_the_runestone_bursts_after_ten_rounds():
    game = sample("powering-the-runestone", 1)
    for _ in range(9):
        end_cycle(game)
    end_cycle(game, 7, 1)
    assert (game.outcome, damage(game)) == ("lost", 10)
    assert "color spray" in log_text(game)


def on_the_bridge(*squares):
    game = sample("crossing-the-bridge", len(squares), "Acrobatics", "Craft (carpentry)")
    for who, square in zip(game.rules.cast, squares, strict=True):
        adjust(game, f"completion|{who}", square)
    return game


def test_a_stumble_damages_the_bridge_and_at_ten_points_it_is_slow_and_harder():
    game = on_the_bridge(0)
    adjust(game, "counter|Bridge damage", 7)
    roll(game, 2, 3, skill="Acrobatics", modifier=-2)
    assert (counter(game, "Bridge damage"), "slowed" in tags(game)) == (10, True)
    do(game, "Advance", 20)
    assert check(game, "bypass", skill="Acrobatics")[1] == 17
    bypass(game, 7, skill="Acrobatics")
    assert earned(game, "Ash") == 1


def test_the_collapse_drops_some_and_leaves_others_climbing_one_way():
    game = on_the_bridge(1, 4, 9, 6)
    adjust(game, "counter|Bridge damage", 20, 10, 10, 10, 9, 30, 50)
    assert [earned(game, who) for who in game.rules.cast] == [2, 8, 8, 0]
    assert (damage(game, "Dara"), damage(game)) == (30, 0)
    assert "near half" in refusal(game, "advance")
    do(game, "End turn", 20)
    assert check(game, "bypass", skill="Climb")[1] == 22 + 2
    assert "not one" in refusal(game, "bypass", skill="Acrobatics")
    bypass(game, 14)
    assert "far half" in refusal(game, "retreat")


def test_the_planks_drop_everyone_on_them():
    game = on_the_bridge(4, 5)
    do(game, "Advance", 1, 10, 9, 28)
    assert [damage(game), damage(game, "Briar")] == [0, 28]


def test_all_must_cross_the_bridge():
    game = on_the_bridge(10, 0)
    assert not game.outcome
    adjust(game, "completion|Briar", 10)
    assert game.outcome == "won"


@pytest.mark.parametrize(
    ("demerits", "words"), [(0, "helpful"), (1, "is friendly"), (2, "500 gp"), (3, "750 gp")]
)
def test_the_dragons_mood_follows_the_demerits(demerits, words):
    game = sample("a-meal-fit-for-a-dragon", 2, "Profession (cook)")
    adjust(game, "demerits|Party", demerits)
    adjust(game, "completion|Party", 3)
    roll(game, 11, skill="Profession (cook)")
    assert words in ending(game)["Benefit" if demerits < 3 else "Penalty"]


@pytest.mark.parametrize("features", [["trapfinding"], []])
def test_the_spellbook_gives_four_on_knowledge_and_opens_to_a_trapfinder_at_15(features):
    skills = ("Knowledge (planes)", "Spellcraft", "Disable Device")
    game = sample("cracking-the-spellbook", 1, *skills, features=features)
    assert [check(game, skill=skill) for skill in skills[:2]] == [(14, 18), (10, 23)]
    adjust(game, "completion|Party", 14)
    assert refusal(game, "attempt", skill="Disable Device")
    adjust(game, "completion|Party", 1)
    assert bool(refusal(game, "attempt", skill="Disable Device")) is not bool(features)
    assert not features or check(game, skill="Disable Device") == (10, 23)


def test_the_audience_is_put_off_by_a_rolled_delay():
    game = sample("an-audience-with-the-king", 1)
    adjust(game, "demerits|Party", 2)
    adjust(game, "completion|Party", 5, 9)
    assert "Hours until the audience: 9" in ending(game)["Benefit"]


def in_the_maze(square, *dice):
    skills = ("Knowledge (geography)", "Survival", "Spellcraft")
    game = sample("living-maze", 1, *skills)
    adjust(game, "completion|Party", square)
    do(game, "Advance", *dice)
    return game


def test_the_maze_stops_the_lost_throws_back_the_clumsy_and_grounds_fliers():
    game = in_the_maze(0, 15)
    bypass(game, 14, skill="Knowledge (geography)")
    assert (earned(game), "no squares" in refusal(game, "attempt", skill="Survival")) == (1, True)
    game = in_the_maze(4)
    assert "Flying" in refusal(game, "travel", mode="flying")
    roll(game, 14, 3, 15, skill="Survival")
    assert earned(game) == 4


def test_the_rift_sends_the_party_back_to_the_start_once():
    game = in_the_maze(8, 1, 5)
    assert earned(game) == 0
    adjust(game, "completion|Party", 8)
    end_cycle(game, 20)
    bypass(game, 20, skill="Knowledge (geography)")
    do(game, "Advance")
    assert earned(game) == 11


def test_the_elemental_hunts_the_party_and_may_drag_it_back():
    game = in_the_maze(14, 1)
    assert earned(game) == 17
    end_cycle(game, "Yes")
    assert earned(game) == 0


def test_the_mazes_exit_takes_two_successes():
    game = in_the_maze(16, 20)
    bypass(game, 15)
    assert not game.outcome
    bypass(game, 15)
    assert game.outcome == "won"


def at_sea(number=1):
    return sample("staying-the-course", number, "Survival", dice=[20] * number)


def test_rain_asks_for_footing_before_each_check():
    game = at_sea(2)
    end_cycle(game)
    roll(game, 5)
    roll(game, 6, 20, 2)
    assert earned(game) == 1


def test_two_slips_wash_a_sailor_overboard_and_a_rope_helps_them_back():
    game = at_sea(2)
    end_cycle(game)
    end_cycle(game, 26, 5)
    assert "prone" in tags(game)
    end_cycle(game, 2, 5, 7)
    assert "overboard" in refusal(game, "attempt", skill="Climb")
    do(game, "End turn", 6)
    do(game, "Throw a knotted rope: Ash", 1, 14)
    assert damage(game) == 14
    do(game, "Climb back aboard", 9)
    assert "overboard" in tags(game)
    do(game, "Climb back aboard", 10)
    assert "overboard" not in tags(game)


def test_lightning_strikes_a_quarter_of_the_time_and_sets_the_ship_alight():
    game = at_sea()
    end_cycle(game)
    end_cycle(game, 25, 2, 35, 6)
    assert (counter(game, "Ship damage"), counter(game, "Fires aboard")) == (35, 1)
    end_cycle(game, 4, 3, 25, 1, 8, 30, 30, 6)
    assert (damage(game), counter(game, "Ship damage")) == (15, 35 + 4 + 15)
    end_cycle(game, 1, 2, 1)
    assert (counter(game, "Ship damage"), meters(game)["Weather"]) == (57, "rain")


def under_the_slab(**sheet):
    return sample("crushing-ceiling", 1, "Perception", dice=[1], **sheet)


def test_a_bad_miss_lowers_the_ceiling_and_an_eye_for_secret_doors_helps():
    game = under_the_slab(bonuses={"secret doors": 2})
    assert check(game, skill="Perception") == (12, 29)
    roll(game, 13, skill="Perception")
    roll(game, 12, skill="Perception")
    assert game.view().race.deadline == 9


def test_the_slab_grapples_then_pins_and_a_late_escape_earns_nothing():
    game = under_the_slab()
    adjust(game, "deadline", -9)
    end_cycle(game, 8, 30, "Yes")
    assert (damage(game), "grappled" in tags(game), turn(game)) == (38, True, (2, "Ash"))
    end_cycle(game, 8, 30)
    assert "pinned" in refusal(game, "attempt", skill="Perception")
    adjust(game, "completion|Party", 7)
    assert (game.outcome, game.view().ending.xp) == ("lost", 0)


def test_the_prosecution_is_opposed_allows_no_help_and_pays_double_for_a_blunder():
    game = sample("prosecution", 2, "Bluff")
    assert "0 assistants" in refusal(game, "aid", ally="Briar", skill="Bluff")
    roll(game, 2, 10, skill="Bluff")
    assert earned(game) == 1
    roll(game, 12, 10, skill="Bluff")
    assert meters(game)["Demerits"] == 2


@pytest.mark.parametrize(("progress", "words"), [(19, "-2 Defense"), (20, "unchanged")])
def test_the_history_lesson_admits_the_untrained_and_punishes_a_poor_week(progress, words):
    game = sample("history-lesson", 1)
    assert not refusal(game, "attempt", skill="Profession (soldier)")
    assert "not trained" in refusal(game, "attempt", skill="Knowledge (history)")
    assert check(game, skill="Knowledge (engineering)") == (4, 32)
    adjust(game, "completion|Party", progress)
    for _ in range(7):
        end_cycle(game)
    assert words in ending(game)["Penalty"]


def on_the_mountain(square, number=1, **sheet):
    skills = ("Survival", "Diplomacy", "Sense Motive")
    game = sample("against-the-avalanche", number, *skills, dice=[1] * number, **sheet)
    adjust(game, "completion|Party", square)
    return game


@pytest.mark.parametrize(("features", "label"), [([], "by hand"), (["shovel"], "with a tool")])
def test_the_avalanche_buries_and_a_shovel_digs_twice_as_fast(features, label):
    game = on_the_mountain(0, 2, features=features)
    do(game, "Advance", 18)
    bypass(game, 17, 5, 4, 11, skill="Survival")
    assert (earned(game), damage(game, "Briar"), "buried" in tags(game, "Briar")) == (1, 11, True)
    cost = game.offer(f"Dig out {label}: Briar").action.cost(play(game))
    assert cost == 2 - len(features)


def test_the_start_is_the_bury_zone():
    game = on_the_mountain(0)
    end_cycle(game, 5, 30)
    assert damage(game) == 15


def test_the_warped_slopes_lengthen_cycles_and_spoil_survival():
    game = on_the_mountain(44)
    do(game, "Advance")
    assert "10 minutes each" in game.view().clock
    assert check(game, skill="Survival") == (0, 28)


def test_guided_snow_raises_the_avalanches_save_to_21():
    game = on_the_mountain(64)
    do(game, "Advance")
    end_cycle(game, 18)
    bypass(game, 2, 10, 9, skill="Survival")
    assert "against DC 21" in log_text(game)
    assert damage(game) == 9


@pytest.mark.parametrize(
    ("modifier", "attitude"), [(5, "indifferent"), (1, "unfriendly"), (0, "hostile")]
)
def test_each_check_moves_the_kamis_attitude(modifier, attitude):
    game = on_the_mountain(98)
    do(game, "Advance", 18)
    bypass(game, 19, skill="Diplomacy", modifier=modifier + 1)
    assert meters(game)["Kami's attitude"] == attitude


def test_a_friendly_kami_stands_aside():
    game = on_the_mountain(98)
    do(game, "Advance", 18)
    bypass(game, 20, skill="Diplomacy")
    assert "bars the way" in refusal(game, "attempt", skill="Survival")
    act(game, "bypass", 20, 18, skill="Diplomacy")
    assert "stands aside" in log_text(game)
