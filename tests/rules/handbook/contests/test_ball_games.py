"""The shared actions, on a court and on a pitch."""

import pytest

import sc_widgets as sc
from tests.helpers import do, log_text
from tests.rules.handbook.contests.scenes import (
    DARTS,
    act,
    acting,
    board,
    contest,
    doubles,
    give,
    labels,
    needs,
    player,
    players,
    points,
    prompt,
)


def badminton(**keys):
    return contest(game="badminton", **keys)


def football(**keys):
    """Three zones with one player of each side in each. Ann has the ball in the middle."""
    posts = {"Ann": "middle", "Amy": "away", "Abe": "home"}
    posts |= {"Bo": "middle", "Ben": "away", "Bea": "home"}
    teams = {"party": players("Ann", "Amy", "Abe"), "rivals": players("Bo", "Ben", "Bea")}
    return contest(posts=posts, **teams | DARTS | {"type": "invasion"} | keys)


def ball(game):
    return next(zone["name"] for zone in board(game)["zones"] if zone["ball"])


@pytest.mark.rule("CON-08")
@pytest.mark.parametrize(("die", "blocked"), [(12, False), (13, True)])
def test_a_block_must_exceed_the_roll(die, blocked):
    game = contest(block=True, **DARTS)
    do(game, "Shoot", 12)
    do(game, "Bo blocks", die)
    assert points(game) == (0 if blocked else 1, 0)


@pytest.mark.rule("CON-06", "CON-08")
def test_a_block_must_also_meet_its_own_dc():
    game = contest(block={"melee attack": 25}, **DARTS)
    do(game, "Shoot", 6)
    assert needs(game, "Bo blocks") == (10, 25)


@pytest.mark.rule("CON-08")
@pytest.mark.parametrize(("die", "scored"), [(9, 1), (8, 3)])
def test_a_block_that_fails_by_less_than_five_is_partial(die, scored):
    game = contest(block=True, partial_block=2, rings=[{"name": "eye", "points": 3}], **DARTS)
    do(game, "Shoot", 12)
    do(game, "Bo blocks", die)
    assert points(game) == (scored, 0)


@pytest.mark.rule("CON-08")
def test_one_blocks_unless_there_is_a_dogpile_where_the_best_roll_counts():
    game = contest(block=True, **doubles(), **DARTS)
    do(game, "Shoot", 12)
    with pytest.raises(sc.SkillChallengeError, match="no dogpile"):
        act(game, "block", actor="Bo", others=["Ben"])
    do(game, "Bo blocks", 2)
    assert points(game) == (1, 0)

    game = contest(block=True, dogpile=True, **doubles(), **DARTS)
    do(game, "Shoot", 12)
    do(game, "Dogpile", 13, 2)
    assert points(game) == (0, 0)


@pytest.mark.rule("CON-08", "CON-16")
def test_only_those_in_the_zone_can_block_and_a_block_wins_possession():
    game = football()
    do(game, "Pass to Amy", 10)
    assert acting(game) == ["Ben"]
    do(game, "Ben blocks", 11)
    assert (acting(game), ball(game)) == (["Bo"], "away")


@pytest.mark.rule("CON-09")
def test_a_pass_that_fails_narrowly_is_kept_and_one_that_fails_by_five_is_loose():
    game = football(scoring_skills={"ranged attack": 18})
    do(game, "Pass to Amy", 4)
    assert prompt(game) == "Amy has the ball in the middle zone"
    game.undo()
    do(game, "Pass to Amy", 3, 12, 7)
    assert prompt(game) == "Ann can reach the loose ball"


@pytest.mark.rule("CON-10")
def test_a_catch_is_at_the_dc_of_the_pass_and_a_miss_leaves_the_ball_loose():
    game = football(block=False, **{"pass": {"ranged attack": 13}})
    do(game, "Pass to Amy", 19)
    assert needs(game, "Catch") == (10, 13)
    do(game, "Catch", 3)
    assert prompt(game) == "Amy has the ball"
    game.undo()
    do(game, "Catch", 2, 5, 15)
    assert (prompt(game), ball(game)) == ("Ben can reach the loose ball", "away")


@pytest.mark.rule("CON-05", "CON-16")
def test_rivals_for_a_loose_ball_react_in_a_fresh_initiative_order():
    game = football()
    do(game, "Carry", 2, 7, 12)
    assert acting(game) == ["Bo"]
    do(game, "Let it go")
    do(game, "Pick it up")
    assert prompt(game) == "Amy has the ball in the middle zone"
    game.undo()
    game.undo()
    do(game, "Pick it up")
    assert prompt(game) == "Bo has the ball in the middle zone"


@pytest.mark.rule("CON-15")
@pytest.mark.parametrize(("die", "score", "zone"), [(5, (2, 0), "middle"), (4, (0, 0), "away")])
def test_a_strike_from_the_last_zone_scores_and_a_miss_loses_possession(die, score, zone):
    game = football(block=False, strike_points=2)
    assert "Strike" not in labels(game)
    do(game, "Carry", 5)
    do(game, "Strike", die)
    assert (points(game), acting(game), ball(game)) == (score, ["Bo"], zone)


@pytest.mark.rule("CON-14")
def test_a_set_gives_two_to_the_strike_and_a_failed_one_loses_the_rally():
    game = badminton(**doubles())
    do(game, "Serve", 8, 1)
    do(game, "Bo blocks", 9)
    do(game, "Set for Ben", 8)
    assert needs(game, "Strike at Ann") == (12, 18)
    game.undo()
    do(game, "Set for Ben", 7)
    assert points(game) == (1, 0)


@pytest.mark.rule("CON-11")
@pytest.mark.parametrize(("sense_motive", "bonus"), [(14, 6), (15, 10)])
def test_a_fake_out_costs_four_to_those_who_do_not_equal_it(sense_motive, bonus):
    game = badminton(party=players("Ann", skills={"Bluff": 11}, bonuses={"feint": 2}))
    do(game, "Fake out", 2, sense_motive)
    do(game, "Serve", 8)
    assert needs(game, "Bo blocks") == (bonus, 19)


@pytest.mark.rule("CON-11")
def test_a_fake_out_covers_only_the_play_that_was_declared():
    game = football(fake_out=["Bluff"])
    do(game, "Fake out the pass", 19, 2, 2)
    do(game, "Carry", 10)
    assert needs(game, "Bo blocks") == (10, 21)


def rally_to_bos_second_block(**bo):
    game = badminton(rivals=[player("Bo", **bo)])
    do(game, "Serve", 8)
    do(game, "Bo blocks", 9)
    do(game, "Strike", 8)
    do(game, "Ann blocks", 9)
    do(game, "Strike", 8)
    return game


@pytest.mark.rule("CON-05", "CON-12", "BAD-02")
def test_a_block_and_its_return_are_one_reaction_and_a_second_takes_a_push():
    game = rally_to_bos_second_block()
    assert game.offer("Bo blocks").detail == "push first: Con DC 10"
    do(game, "Bo blocks", 10, 9)
    assert prompt(game) == "Bo has the shuttlecock"
    game.undo()
    do(game, "Bo blocks", 9, 1, 20)
    assert points(game) == (1, 0)
    do(game, "Serve", 8)
    assert game.offer("Bo blocks").detail == "a reaction"


@pytest.mark.rule("CON-05")
def test_combat_reflexes_add_the_dexterity_modifier_in_reactions():
    game = rally_to_bos_second_block(features=["Combat Reflexes"], abilities={"dex": 12})
    assert game.offer("Bo blocks").detail == "a reaction"
    assert (
        rally_to_bos_second_block(abilities={"dex": 18}).offer("Bo blocks").detail != "a reaction"
    )


@pytest.mark.rule("BAD-01")
def test_the_server_goes_on_while_scoring_and_then_the_serve_rotates():
    game = badminton(**doubles())
    do(game, "Serve", 8, 2)
    assert acting(game) == ["Ben"]
    do(game, "Ben blocks", 8)
    assert (points(game), prompt(game)) == ((1, 0), "Ann to serve")
    servers = []
    for _ in range(4):
        do(game, "Serve", 7)
        servers += acting(game)
    assert (points(game), servers) == ((3, 2), ["Bo", "Amy", "Ben", "Ann"])


@pytest.mark.rule("BAD-01")
def test_a_fumble_just_loses_the_rally_and_a_foul_gives_a_point():
    game = badminton()
    do(game, "Serve", 1, 2)
    assert "a critical fumble" in log_text(game)
    do(game, "Call a foul", who="Ann")
    assert points(game) == (0, 2)


@pytest.mark.rule("BAD-01")
def test_twenty_one_points_win_a_game_and_three_games_the_match():
    game = badminton()
    for games in (1, 2, 3):
        give(game, 0, 20)
        give(game, 1, 20)
        assert not game.outcome
        do(game, "Serve", 8)
        do(game, "Let it go")
        assert board(game)["teams"][0]["wins"] == games
    assert game.outcome == "won"


@pytest.mark.rule("BAD-02")
def test_in_doubles_a_catch_and_its_strike_are_one_reaction():
    game = badminton(**doubles())
    do(game, "Serve", 8, 1)
    do(game, "Bo blocks", 9)
    do(game, "Pass to Ben", 8)
    do(game, "Catch", 8)
    assert not {"Pass to Bo", "Set for Bo"} & set(labels(game))
    do(game, "Strike at Amy", 8)
    assert acting(game) == ["Amy"]


@pytest.mark.rule("BAD-02")
def test_there_is_no_pass_in_singles():
    game = badminton()
    do(game, "Serve", 8)
    do(game, "Bo blocks", 9)
    assert not [label for label in labels(game) if label.startswith("Pass")]
    assert "Fake out" in labels(game)
