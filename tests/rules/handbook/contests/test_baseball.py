"""A1 to A9 bat first. B1 pitches; B2 to B7 stand where a d8 of 2 to 7 sends the ball."""

import pytest

import sc_widgets as sc
from tests.helpers import do, log_text
from tests.rules.handbook.contests.scenes import (
    act,
    acting,
    board,
    contest,
    give,
    labels,
    needs,
    players,
    points,
    prompt,
)

BALL, STRIKE, HIT = (7,), (10, 9), (10, 10)


def baseball(batters=None, fielders=None, **keys):
    return contest(
        game="baseball",
        party=players(*(f"A{n}" for n in range(1, 10)), **batters or {}),
        rivals=players(*(f"B{n}" for n in range(1, 10)), **fielders or {}),
        **keys,
    )


def count(game):
    return tuple(number for _, number, _ in board(game)["count"])


def walk(game):
    do(game, "The whole at-bat", *BALL * 4)


def strike_out(game, batters=1):
    for _ in range(batters):
        do(game, "The whole at-bat", *STRIKE * 3)


@pytest.mark.rule("BASE-02")
def test_a_pitch_under_18_is_a_ball_and_a_swing_under_the_pitch_a_strike():
    game = baseball()
    do(game, "One pitch", 7)
    do(game, "One pitch", 8, 7)
    do(game, "One pitch", 15, 14)
    assert count(game) == (1, 2, 0)
    do(game, "One pitch", *STRIKE)
    assert (count(game), board(game)["batter"]) == ((0, 0, 1), "A2")


@pytest.mark.rule("BASE-01", "BASE-02")
def test_four_balls_walk_everyone_and_a_runner_home_scores():
    game = baseball()
    for _ in range(4):
        walk(game)
    assert (board(game)["runners"], points(game)) == (["A4", "A3", "A2"], (1, 0))


@pytest.mark.rule("BASE-02")
@pytest.mark.parametrize("dice", [(*HIT, 8), (10, 20, 10)], ids=["an 8", "a critical"])
def test_a_home_run_brings_everyone_home(dice):
    game = baseball()
    walk(game)
    walk(game)
    do(game, "One pitch", *dice)
    assert (board(game)["runners"], points(game)) == (["", "", ""], (3, 0))


@pytest.mark.rule("BASE-02", "BASE-03")
@pytest.mark.parametrize(
    ("d8", "zone", "penalty"),
    [
        *((1, "mound", 0), (2, "first base", -2), (3, "third base", -2), (4, "second base", -4)),
        *((5, "right field", -4), (6, "left field", -4), (7, "center field", -6)),
    ],
)
def test_the_d8_picks_the_zone_and_its_penalty_to_catch(d8, zone, penalty):
    game = baseball()
    do(game, "One pitch", *HIT, d8)
    assert board(game)["ball"] == zone
    assert needs(game, f"B{d8} tries the catch") == (10 + penalty, 21)


@pytest.mark.rule("BASE-03")
def test_a_catch_puts_the_batter_out_and_freezes_the_runners():
    game = baseball()
    walk(game)
    do(game, "One pitch", *HIT, 2)
    do(game, "Dogpile", 2, 13)
    assert (board(game)["runners"], count(game)) == (["A1", "", ""], (0, 0, 1))


def loose_ball(game, d8, *dice):
    """The hit drops, and the fielder wins the first wave's initiative."""
    do(game, "One pitch", *HIT, d8)
    do(game, "Let it go", 2, 19, *dice)


@pytest.mark.rule("BASE-03")
def test_first_base_takes_a_reaction_and_two_pushes_and_the_others_one_reaction():
    game = baseball()
    walk(game)
    loose_ball(game, 7)
    do(game, "Let them run", 10, 11)
    assert board(game)["runners"] == ["A2", "A1", ""]


@pytest.mark.rule("BASE-03")
def test_a_batter_who_fails_a_push_is_out_and_the_runners_still_advance():
    game = baseball()
    walk(game)
    loose_ball(game, 7)
    do(game, "Let them run", 10, 10, 3, 19)
    assert (board(game)["runners"], count(game)) == (["", "A1", ""], (0, 0, 1))


@pytest.mark.rule("BASE-03")
def test_no_run_scores_on_the_third_out():
    game = baseball()
    for _ in range(3):
        walk(game)
    strike_out(game, 2)
    loose_ball(game, 7)
    do(game, "Let them run", 9, 3, 19)
    assert (points(game), board(game)["batter"]) == ((0, 0), "B1")


@pytest.mark.rule("BASE-03")
def test_a_house_rule_makes_first_base_one_reaction():
    game = baseball(house_rules={"one_reaction_to_first": True})
    do(game, "One pitch", *HIT, 7)
    do(game, "Let it go")
    assert board(game)["runners"] == ["A1", "", ""]


@pytest.mark.rule("BASE-03")
def test_batters_rejoin_the_order_as_they_go_out_or_come_home():
    game = baseball()
    walk(game)
    strike_out(game)
    order = []
    for _ in range(9):
        order.append(board(game)["batter"])
        do(game, "One pitch", *HIT, 8)
    assert order == ["A3", "A4", "A5", "A6", "A7", "A8", "A9", "A2", "A1"]


def test_the_gm_can_send_up_another_batter_and_nobody_loses_their_place():
    game = baseball()
    act(game, "act-now", who="A3")
    strike_out(game)
    order = [seat.name for seat in game.view().seats]
    assert order == ["B1", "A1", "A2", "A4"]


QUICK = {"features": ["combat reflexes"], "abilities": {"dex": 18}}


@pytest.mark.rule("BASE-04")
@pytest.mark.parametrize(("d8", "attack"), [(2, "Melee attack"), (7, "Ranged attack")])
def test_a_tag_is_an_attack_against_ac(d8, attack):
    game = baseball(fielders=QUICK)
    loose_ball(game, d8)
    do(game, f"B{d8} picks it up", 2, 19)
    assert game.offer("Tag the batter").check.name == attack
    assert needs(game, "Tag the batter") == (10, 20)
    do(game, "Tag the batter", 10)
    assert count(game) == (0, 0, 1)


@pytest.mark.rule("BASE-04")
def test_a_ranged_tag_that_misses_loses_the_ball():
    game = baseball(QUICK, QUICK)
    loose_ball(game, 7)
    do(game, "B7 picks it up", 2, 19)
    do(game, "Tag the batter", 9)
    assert "loose in the first base zone" in log_text(game)
    assert board(game)["runners"][0] == "A1"


@pytest.mark.rule("BASE-04")
def test_a_runner_may_swap_ac_for_acrobatics_at_minus_ten():
    game = baseball(QUICK | {"skills": {"Acrobatics": 20}}, QUICK)
    loose_ball(game, 7)
    do(game, "B7 picks it up", 2, 19)
    do(game, "Tag the batter")
    do(game, "Dodge", 15, 14)
    assert "= 24 against DC 25: failure" in log_text(game)


@pytest.mark.rule("BASE-04", "CON-16")
def test_fielders_move_pick_up_pass_and_catch_by_reactions():
    game = baseball(QUICK, QUICK)
    loose_ball(game, 7)
    assert {"B4 runs to it", "B5 runs to it"} <= set(labels(game))
    assert "B1 runs to it" not in labels(game)
    do(game, "B4 runs to it", 2, 19)
    assert board(game)["fielders"]["center field"] == ["B4", "B7"]
    do(game, "B4 picks it up", 2, 19)
    do(game, "Pass", 8, target="B2")
    assert (acting(game), needs(game, "Catch")) == (["B2"], (10, 18))
    do(game, "Catch", 8)
    assert board(game)["runners"][0] == "A1"
    assert board(game)["fielders"]["second base"] == ["B4"]


@pytest.mark.rule("BASE-04")
def test_the_pitcher_may_fake_out_the_batter_for_one_swing():
    game = baseball()
    do(game, "B1 fakes out", 10, 5)
    do(game, "One pitch", 10, 13)
    assert count(game) == (0, 1, 0)
    do(game, "One pitch", *HIT, 8)
    assert points(game) == (1, 0)


@pytest.mark.rule("BASE-01")
def test_the_fielding_team_chooses_its_zones():
    game = baseball()
    do(game, "Change a position", who="B9", zone="mound")
    assert prompt(game) == "B9 pitches to A1"
    assert board(game)["fielders"]["third base"] == ["B1", "B3"]


@pytest.mark.rule("BASE-01", "CON-04")
def test_three_outs_change_sides_and_nine_innings_end_the_game():
    game = baseball()
    give(game, 1, 1)
    walk(game)
    strike_out(game, 3)
    assert (board(game)["batter"], board(game)["runners"]) == ("B1", ["", "", ""])
    strike_out(game, 3)
    assert (board(game)["batter"], game.view().clock) == ("A5", "Top of inning 2 of 9")
    strike_out(game, 16 * 3 - 1)
    assert not game.outcome
    strike_out(game)
    assert game.outcome == "lost"


@pytest.mark.rule("BASE-01", "CON-07")
def test_a_tie_adds_whole_innings():
    game = baseball(innings=1)
    strike_out(game, 6)
    do(game, "One pitch", *HIT, 8)
    strike_out(game, 5)
    assert not game.outcome
    strike_out(game)
    assert (game.outcome, board(game)["lines"]) == ("won", [(0, [0, 1]), (1, [0, 0])])


def begun(sample):
    game = sc.new_game(sample, seed=1, attended=False)
    game.act("Roll initiative")
    return game


@pytest.mark.parametrize(
    ("sample", "stretch", "clock"),
    [
        ("baseball", "half-inning", "Bottom of inning 1 of 9"),
        ("baseball", "inning", "Top of inning 2 of 9"),
        ("baseball", "game", ""),
        ("badminton", "match", ""),
    ],
)
def test_a_stretch_is_auto_played_and_undone_as_one_step(sample, stretch, clock):
    game = begun(sample)
    before = game.state
    game.act(f"Auto-play to the end of the {stretch}")
    assert game.view().clock == clock
    game.undo()
    assert game.state == before


def test_a_rally_and_a_game_of_a_match_can_be_auto_played():
    game = begun("badminton")
    played = sum(points(game))
    do_rally = "Auto-play to the end of the rally"
    game.act(do_rally)
    # The twins go on serving by themselves until the party has a choice.
    assert played < sum(points(game)) <= played + 3
    game.act("Auto-play to the end of the game")
    assert sum(team["wins"] for team in board(game)["teams"]) == 1


def test_auto_play_stops_at_each_choice_of_a_players_own_character():
    game = begun("baseball")
    for _ in range(25):
        steps = len(game.history.steps)
        game.act("Auto-play to the next decision")
        assert acting(game)[0] in game.rules.party.names
        actors = [step.action.get("actor") for step in game.history.steps[steps + 2 :]]
        assert not set(actors) & set(game.rules.party.names)
