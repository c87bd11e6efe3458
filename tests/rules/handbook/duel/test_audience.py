import pytest

import sc_widgets as sc
from sc_widgets.core.errors import RefusedError
from tests.helpers import do, log_text
from tests.rules.handbook.duel.scenes import act, board, duel, edges, extra, labels, say, twin

CROWD = {"size": "small", "biases": {"rhetoric": "positive", "flattery": "negative", "presence": 5}}


def with_allies(**audience):
    """Cy, then Di, then Ann. Both sides have read the crowd, and seeding is DC 15."""
    return duel(10, 10, allies=[twin("Cy"), twin("Di")], audience={"size": "small"} | audience)


def seed(game, who, tactic, *dice, **fields):
    act(game, "seed", *dice, actor=who, duelist="Ann", tactic=tactic, **fields)


@pytest.mark.rule("DUEL-07")
def test_biases_apply_whether_or_not_they_are_known():
    game = duel(1, 1, audience=CROWD)
    assert [extra(game, t) for t in ("Rhetoric", "Flattery", "Presence")] == [2, -2, 5]


@pytest.mark.rule("DUEL-01", "DUEL-07")
@pytest.mark.parametrize(("die", "known"), [(9, False), (10, True)])
def test_reading_the_audience_is_dc_15_plus_cr_and_shows_every_bias(die, known):
    game = duel(die, 20, audience=CROWD)
    expected = {"rhetoric": 2, "flattery": -2, "presence": 5} if known else None
    assert board(game, "players")["biases"] == expected
    assert ("presence" in log_text(game, "players")) == known


@pytest.mark.rule("DUEL-07")
@pytest.mark.parametrize(("die", "known"), [(14, False), (15, True)])
def test_there_is_one_free_retry_at_minus_five(die, known):
    game = duel(9, 9, audience=CROWD)
    do(game, "Read the audience", die)
    assert board(game)["read"] == known
    assert "Rhetoric" in labels(game)
    with pytest.raises(RefusedError):
        act(game, "read-audience", actor="Ann")


@pytest.mark.rule("DUEL-07")
def test_a_try_before_the_start_is_the_first_try():
    game = duel(audience=CROWD, begin=False)
    do(game, "Ann reads the audience", 9)
    do(game, "Start in listed order", 9)
    assert extra(game, "Read the audience") == -5


@pytest.mark.rule("DUEL-07", "DUEL-08")
def test_nothing_is_read_or_seeded_without_an_audience():
    game = duel(allies=[twin("Cy")])
    assert labels(game) == ["Aid Ann", "End turn"]
    with pytest.raises(sc.SkillChallengeError, match="no audience"):
        seed(game, "Cy", "wit")


def test_players_cannot_work_out_an_unread_bias_from_a_total():
    seen = set()
    for bias in (-2, 0, 2):
        game = duel(1, 1, audience={"size": "small", "biases": {"rhetoric": bias}})
        act(game, "give-edge", who="Ann")
        do(game, "Rhetoric", 7)
        undecided = repr(game.view("players"))
        do(game, "Keep the roll")
        say(game, "Flattery", 19)
        seen.add((undecided, repr(game.view("players")), log_text(game, "players")))
    assert len(seen) == 1


@pytest.mark.rule("DUEL-07", "DUEL-08")
@pytest.mark.parametrize(
    ("size", "dc"), [(2, 15), (25, 15), (26, 17), (100, 17), (101, 18), (300, 18), (301, 19)]
)
def test_seeding_is_dc_10_plus_cr_plus_the_crowd(size, dc):
    seeds = [o for o in with_allies(size=size).offers() if o.label.startswith("Seed for")]
    assert {offer.check.dc for offer in seeds} == {dc}


@pytest.mark.rule("DUEL-08")
def test_seeding_needs_the_biases():
    game = duel(1, 1, 1, allies=[twin("Cy")], audience="small")
    with pytest.raises(RefusedError, match="discovered first"):
        seed(game, "Cy", "wit")


@pytest.mark.rule("DUEL-08")
def test_a_bias_is_seeded_once_for_half_a_turn_and_gives_only_an_edge():
    game = with_allies()
    seed(game, "Cy", "flattery", 5)
    with pytest.raises(RefusedError, match="already been seeded"):
        seed(game, "Cy", "flattery")
    seed(game, "Cy", "flattery", 5, negative=True)
    assert edges(game, "Ann") == {"for flattery": 1, "against flattery": 1}
    do(game, "End turn")
    assert extra(game, "Flattery") == 0


@pytest.mark.rule("DUEL-05", "DUEL-08")
@pytest.mark.parametrize(("used", "reroll"), [("Rhetoric", True), ("Flattery", False)])
def test_a_negative_seed_serves_only_against_that_tactic(used, reroll):
    game = with_allies()
    seed(game, "Cy", "rhetoric", 5, negative=True)
    do(game, "On with the duel")
    do(game, "Rhetoric", 2)
    say(game, used, 15)
    do(game, "On with the duel")
    do(game, "Presence", 2)
    assert ("Reroll" in labels(game)) == reroll


@pytest.mark.rule("DUEL-08")
def test_a_miss_bars_the_seeder_and_a_miss_by_five_the_bias():
    game = with_allies(seeding_dc=20)
    seed(game, "Cy", "wit", 6)
    with pytest.raises(RefusedError, match="stopped listening to Cy"):
        seed(game, "Cy", "logic")
    do(game, "End turn")
    seed(game, "Di", "wit", 10)

    game = with_allies(seeding_dc=20)
    seed(game, "Cy", "wit", 5)
    do(game, "End turn")
    with pytest.raises(RefusedError, match="closed that bias"):
        seed(game, "Di", "wit")
    seed(game, "Di", "wit", 10, negative=True)
    assert edges(game, "Ann") == {"against wit": 1}


@pytest.mark.rule("DUEL-08")
def test_the_oppositions_supporters_seed_out_of_the_players_sight():
    game = duel(10, 10, audience="small", supporters=[twin("Ed")])
    say(game, "Rhetoric", 2)
    say(game, "Flattery", 12)
    act(game, "seed", 5, actor="Ed", duelist="Bo", tactic="wit")
    assert (edges(game, "Bo"), edges(game, "Bo", "players")) == ({"for wit": 1}, {})
    assert "wit" not in log_text(game, "players")


@pytest.mark.rule("DUEL-11")
def test_a_court_favors_credibility_challenges_and_seeds_them_double():
    game = with_allies(courtly=True)
    seed(game, "Cy", "credibility challenge", 5)
    seed(game, "Cy", "credibility challenge", 5, negative=True)
    assert edges(game, "Ann") == {
        "for credibility challenge": 2,
        "against credibility challenge": 1,
    }
    do(game, "End turn")
    assert extra(game, "Credibility challenge") == 2


@pytest.mark.rule("DUEL-28")
def test_early_seeding_needs_the_gms_leave():
    game = duel(allies=[twin("Cy")], audience="small", begin=False)
    do(game, "Cy reads the audience", 10)
    with pytest.raises(RefusedError, match="GM's leave"):
        seed(game, "Cy", "wit")
    seed(game, "Cy", "wit", 5, forced=True)
    do(game, "Start in listed order", 1)
    assert edges(game, "Ann") == {"for wit": 1}
    assert game.view().seats[0].actions_left == 2


def test_the_gm_can_change_a_bias_and_a_dc_in_mid_game():
    game = with_allies()
    do(game, "Change a bias", tactic="rhetoric", bias=-4)
    do(game, "Change a DC", dc=25)
    assert next(o.check.dc for o in game.offers() if o.label.startswith("Seed for")) == 25
    do(game, "On with the duel")
    assert extra(game, "Rhetoric") == -4
