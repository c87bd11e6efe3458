"""Catapult, chess and poker."""

import pytest

import sc_widgets as sc
from tests.helpers import do, log_text
from tests.rules.handbook.contests.scenes import (
    act,
    acting,
    board,
    contest,
    labels,
    needs,
    player,
    players,
    points,
    prompt,
)


def hits(game):
    return [taken for _, taken, _ in board(game)["fleets"][1]]


def fire(game, *dice):
    """Ann hits, and Bo then misses."""
    do(game, "Call a square", 20, 100, *dice)
    if acting(game) == ["Bo"]:
        do(game, "Call a square", 1, 6)


@pytest.mark.rule("CAT-01")
@pytest.mark.parametrize(("dice", "taken"), [((9, 55, 1), 1), ((9, 56), 0)])
def test_each_point_of_the_check_is_five_percent_to_hit(dice, taken):
    game = contest(party=players("Ann", abilities={"int": 14}), game="catapult")
    do(game, "Call a square", *dice)
    assert sum(hits(game)) == taken


@pytest.mark.rule("CAT-01")
@pytest.mark.parametrize(
    ("dice", "place"),
    [
        ((20,), 0),
        ((21, 1), 1),
        ((50, 2), 2),
        ((51, 1), 3),
        ((75, 2), 4),
        ((76, 1), 5),
        ((98, 2), 6),
    ],
)
def test_a_second_percentile_roll_picks_the_engine(dice, place):
    game = contest(game="catapult")
    fire(game, *dice)
    assert hits(game).index(1) == place


@pytest.mark.rule("CAT-01")
def test_a_99_or_a_wiped_out_kind_is_a_free_choice():
    game = contest(game="catapult")
    for dice in ((80, 1), (80, 1), (80,), (80,)):
        fire(game, *dice)
    for die in (80, 99):
        fire(game, die)
        assert "Cannon 1" not in labels(game)
        do(game, "Ballista 2")
        do(game, "Call a square", 1, 6)
    assert hits(game) == [0, 0, 0, 0, 2, 2, 2]


@pytest.mark.rule("CAT-02")
@pytest.mark.parametrize(
    ("dice", "needed"), [((1,), 6), ((21, 1), 4), ((51, 1), 3), ((76, 1), 2)], ids=str
)
def test_an_engine_is_wrecked_by_its_last_hit_and_costs_one_of_seven_points(dice, needed):
    game = contest(game="catapult")
    for _ in range(needed):
        assert points(game) == (7, 7)
        fire(game, *dice)
    assert points(game) == (7, 6)


def cycle(game, ann, bo, *dice):
    do(game, "Move", ann)
    do(game, "Move", bo, *dice)


@pytest.mark.rule("CHESS-01")
def test_white_has_plus_one_in_the_first_cycle_and_a_tie_captures_nothing():
    game = contest(5, 6, game="chess", begin="Roll initiative")
    assert (acting(game), needs(game, "Move")) == (["Bo"], (1, None))
    do(game, "Move", 10)
    do(game, "Move", 11)
    assert (points(game), needs(game, "Move")) == ((39, 39), (0, None))


@pytest.mark.rule("CHESS-01", "CHESS-02")
@pytest.mark.parametrize(
    ("die", "piece", "worth"),
    [
        *((50, "pawn", 1), (51, "knight", 3), (65, "knight", 3), (66, "bishop", 3)),
        *((79, "bishop", 3), (80, "rook", 5), (89, "rook", 5), (90, "queen", 9), (99, "queen", 9)),
    ],
)
def test_the_winner_of_a_cycle_captures_by_the_table(die, piece, worth):
    game = contest(game="chess")
    cycle(game, 5, 15, die)
    assert points(game) == (39 - worth, 39)
    assert board(game)["armies"][0]["lost"][piece] == 1


@pytest.mark.rule("CHESS-01")
def test_each_pawn_taken_moves_four_percent_from_pawn_to_king():
    game = contest(game="chess")
    cycle(game, 15, 5, 1)
    cycle(game, 15, 5, 47)
    assert board(game)["armies"][1]["lost"]["knight"] == 1
    assert [army["king_chance"] for army in board(game)["armies"]] == [1, 5]
    cycle(game, 15, 5, 96)
    assert board(game)["armies"][1]["in_check"]


@pytest.mark.rule("CHESS-02")
def test_a_checked_winner_escapes_and_a_second_king_result_mates():
    game = contest(game="chess")
    cycle(game, 15, 5, 100)
    cycle(game, 5, 15)
    assert (points(game), board(game)["armies"][1]["in_check"]) == ((39, 39), False)
    cycle(game, 15, 5, 100)
    cycle(game, 15, 5, 90)
    assert not game.outcome
    cycle(game, 15, 5, 100)
    assert (game.outcome, points(game)) == ("won", (39, 0))


@pytest.mark.rule("CHESS-02")
def test_a_piece_that_is_gone_is_rolled_again_among_the_rest():
    game = contest(game="chess")
    cycle(game, 15, 5, 95)
    cycle(game, 15, 5, 95, 89)
    assert points(game) == (39, 39 - 9 - 5)


def poker(*dice, **keys):
    """Both have Bluff +5. The hidden checks are 15 and 12, unless `dice` say otherwise."""
    sharps = {"party": players("Ann", skills={"Bluff": 5})}
    sharps |= {"rivals": players("Bo", skills={"Bluff": 5})}
    return contest(*dice or (10, 7), game="poker", **sharps | keys)


def play_hand(game, anns, bos, *next_deal):
    """Each rolls one die in each of the five cycles."""
    for bet in range(5):
        do(game, "Play", 2, anns)
        do(game, "Play", 2, bos, *next_deal * (bet == 4))


@pytest.mark.rule("POKER-01")
@pytest.mark.parametrize(("die", "dice"), [(4, (3,)), (5, (3, 3)), (15, (3, 3, 3))])
def test_a_bet_rolls_a_d6_and_another_for_every_ten(die, dice):
    game = poker()
    do(game, "Play", die, *dice)
    assert board(game)["hands"][0]["dice"] == (3,)


@pytest.mark.rule("POKER-01")
def test_the_hidden_check_and_five_kept_dice_take_the_pot():
    game = poker(ante=2, hands=1)
    assert (points(game), board(game)["pot"]) == ((18, 18), 4)
    play_hand(game, 2, 3)
    assert "Bo shows 12 + 15 on the dice = 27" in log_text(game, "players")
    assert (game.outcome, points(game)) == ("lost", (18, 22))


@pytest.mark.rule("POKER-03")
@pytest.mark.parametrize(("after", "outcome"), [((), "won"), (("No", 10, 7), "")])
def test_with_no_limit_the_table_stops_after_ten_hands_unless_the_gm_plays_on(after, outcome):
    game = poker(fatigue=False)
    for _ in range(9):
        play_hand(game, 3, 3, 10, 7)
    play_hand(game, 3, 3, *after)
    # Ann has won Bo's ante ten times, and an eleventh hand costs each another.
    assert (game.outcome, points(game)) == (outcome, (30, 10) if outcome else (29, 9))


@pytest.mark.rule("POKER-01")
def test_tied_hands_split_the_pot():
    game = poker(10, 10)
    play_hand(game, 3, 3, 1, 1)
    assert (points(game), board(game)["pot"]) == ((19, 19), 2)


@pytest.mark.rule("POKER-01")
def test_a_hidden_check_shows_only_its_bonus_to_the_others():
    game = poker()
    hands = board(game, "players")["hands"]
    assert [(hand["bonus"], hand["hole"]) for hand in hands] == [(5, 15), (5, None)]
    assert "12" not in log_text(game, "players")


def test_two_of_the_party_do_not_see_each_others_hands_unless_the_gm_shows_one():
    game = contest(17, 18, 19, party=players("Ann", "Amy"), game="poker", party_teams=2)
    assert [hand["hole"] for hand in board(game, "players")["hands"]] == [None] * 3
    assert "d20" not in log_text(game, "players")
    assert "hidden check 17" in sc.PlayerTable(game, "Ann").turn.text
    assert "17" not in sc.PlayerTable(game, "Amy").turn.text
    do(game, "Reveal a secret", fact="hole|0|Amy")
    assert [hand["hole"] for hand in board(game, "players")["hands"]] == [None, 18, None]


@pytest.mark.rule("POKER-02")
@pytest.mark.parametrize(("die", "kept"), [(9, 2), (8, 6)])
def test_a_raise_costs_half_the_pot_and_picks_the_die_by_equalling_the_check(die, kept):
    game = poker(ante=3)
    do(game, "Play", 9, 6, 2)
    do(game, "Bo raises")
    do(game, "Let it stand", die)
    assert (points(game), board(game)["pot"]) == ((17, 14), 9)
    assert board(game)["hands"][0]["dice"] == (kept,)
    do(game, "Play", 9, 6, 2)
    assert game.offer("Ann raises").detail == "5 points · hidden check 15"
    with pytest.raises(sc.SkillChallengeError, match="5 to 17, not 4"):
        do(game, "Ann raises by more", points=4)


@pytest.mark.rule("POKER-02")
def test_paying_double_cancels_a_raise():
    game = poker(ante=3)
    do(game, "Play", 9, 6, 2)
    do(game, "Bo raises by more", points=4)
    do(game, "Cancel the raise")
    assert (points(game), board(game)["pot"]) == ((9, 13), 18)
    assert board(game)["hands"][0]["dice"] == (6,)


@pytest.mark.rule("POKER-02", "CON-05")
def test_several_raises_go_in_initiative_order_and_grow_dearer():
    game = contest(9, 9, 9, rivals=[player("Bo"), player("Cy")], game="poker", ante=2)
    do(game, "Play", 15, 6, 2)
    do(game, "They all raise", 5, 12)
    assert prompt(game).startswith("Cy raises")
    do(game, "Let it stand", 2)
    assert points(game) == (18, 18 - 5, 18 - 3)


@pytest.mark.rule("POKER-03")
def test_the_table_agrees_the_stakes_and_when_to_stop():
    game = poker(buy_in=10, handicaps={"Ann": 5}, token="1 sp")
    assert (points(game), board(game)["token"]) == ((14, 9), "1 sp")
    play_hand(game, 1, 6, 10, 7)
    act(game, "last-hand")
    play_hand(game, 1, 6)
    assert (game.outcome, points(game)) == ("won", (13, 12))


@pytest.mark.rule("POKER-03")
def test_play_ends_when_only_one_can_pay_the_ante():
    game = poker(buy_in=3, ante=2)
    play_hand(game, 6, 1)
    assert (game.outcome, points(game)) == ("won", (5, 1))
