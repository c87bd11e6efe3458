import pytest

import sc_widgets as sc
from sc_widgets.core.errors import RefusedError
from tests.helpers import do
from tests.rules.handbook.duel.scenes import (
    act,
    board,
    duel,
    edges,
    extra,
    labels,
    prompt,
    say,
    scores,
    twin,
)


@pytest.mark.rule("DUEL-04")
def test_each_good_roll_raises_the_ante_and_becomes_the_dc():
    game = duel()
    say(game, "Rhetoric", 1)
    assert (board(game)["dc"], board(game)["ante"]) == (11, 1)
    assert game.offer("Flattery").chance == pytest.approx(0.95)
    say(game, "Flattery", 8)
    assert (board(game)["dc"], board(game)["ante"]) == (18, 2)
    say(game, "Rhetoric", 8)
    assert (board(game)["dc"], board(game)["ante"]) == (18, 3)


@pytest.mark.rule("DUEL-04")
def test_a_miss_pays_the_raised_ante_and_the_loser_opens_in_the_same_turn():
    game = duel()
    say(game, "Rhetoric", 10)
    say(game, "Flattery", 9)
    assert scores(game) == (2, 0)
    assert (edges(game, "Ann"), edges(game, "Bo")) == ({"for any tactic": 1}, {})
    assert prompt(game) == "Bo opens against Ann"
    assert game.view().clock.startswith("Cycle 1")


@pytest.mark.rule("DUEL-04")
def test_yielding_pays_the_ante_as_it_stands_and_says_so_first():
    game = duel()
    say(game, "Rhetoric", 10)
    detail = game.offer("Yield the exchange").detail
    assert detail == "Ann gains 1 success and 1 edge (a miss costs 2)"
    do(game, "Yield the exchange")
    assert scores(game) == (1, 0)
    assert edges(game, "Ann") == {"for any tactic": 1}
    assert prompt(game) == "Bo opens against Ann"


@pytest.mark.rule("DUEL-04")
def test_naturals_decide_a_counter_and_earn_nothing_more():
    game = duel()
    say(game, "Logic", 20)
    say(game, "Rhetoric", 20)
    assert (board(game)["dc"], board(game)["ante"], scores(game)) == (30, 2, (0, 0))
    game = duel()
    say(game, "Rhetoric", 1)
    say(game, "Flattery", 1)
    assert scores(game) == (2, 0)


@pytest.mark.rule("DUEL-04")
def test_conceding_loses_the_duel():
    game = duel(penalty="Exile.")
    do(game, "Concede the duel")
    assert (game.outcome, game.view().ending.xp) == ("lost", 0)
    assert game.view().ending.rows[0] == ("Penalty", "Exile.")


@pytest.mark.rule("DUEL-03")
def test_reaching_the_successes_needed_wins():
    game = duel(rivals=[twin("Bo", level=2)])
    say(game, "Rhetoric", 10)
    say(game, "Flattery", 2)
    assert (game.outcome, game.view().ending.xp) == ("won", 1600)


@pytest.mark.rule("DUEL-03")
def test_time_running_out_is_a_draw_with_neither_stake():
    game = duel(time_pressure="1 cycle", benefit="Gold.", penalty="Exile.")
    say(game, "Rhetoric", 10)
    say(game, "Flattery", 12)
    ending = game.view().ending
    assert (ending.outcome, ending.xp) == ("draw", 0)
    assert [row.label for row in ending.rows] == ["Result", "It took"]


@pytest.mark.rule("DUEL-05")
def test_edges_buy_rerolls_one_after_another_and_the_last_stands():
    game = duel()
    act(game, "give-edge", who="Ann", number=2)
    do(game, "Rhetoric", 9)
    assert labels(game) == ["Reroll", "Keep the roll"]
    do(game, "Reroll", 7)
    do(game, "Reroll", 2)
    assert board(game)["dc"] == 12
    assert edges(game, "Ann") == {}
    assert len(board(game)["exchange"]) == 1


@pytest.mark.rule("DUEL-05")
def test_a_reroll_can_save_a_counter_and_spends_the_narrowest_edge():
    game = duel()
    act(game, "give-edge", who="Bo")
    act(game, "give-edge", who="Bo", tactic="flattery")
    say(game, "Rhetoric", 15)
    do(game, "Flattery", 3)
    assert (prompt(game), board(game)["ante"]) == ("Bo missed. Spend an edge?", 2)
    assert game.offer("Reroll").chance == pytest.approx(0.3)
    do(game, "Reroll", 16)
    assert (board(game)["dc"], edges(game, "Bo")) == (26, {"for any tactic": 1})


@pytest.mark.rule("DUEL-05")
def test_a_tied_edge_serves_no_other_tactic():
    game = duel()
    act(game, "give-edge", who="Ann", tactic="logic")
    do(game, "Rhetoric", 2)
    assert prompt(game) == "Bo must answer Ann's rhetoric"


@pytest.mark.rule("DUEL-05")
@pytest.mark.parametrize("always", [False, True])
def test_a_good_roll_stands_unasked_unless_the_file_says_otherwise(always):
    game = duel(always_offer_edges=always)
    act(game, "give-edge", who="Ann")
    do(game, "Rhetoric", 11)
    assert ("Reroll" in labels(game)) == always


def test_nothing_else_is_said_while_a_reroll_is_open():
    game = duel()
    act(game, "give-edge", who="Ann")
    do(game, "Rhetoric", 2)
    with pytest.raises(sc.SkillChallengeError, match="This comes first"):
        act(game, "tactic", actor="Ann", tactic="logic", forced=True)


@pytest.mark.rule("DUEL-06")
def test_each_win_costs_its_tactic_another_two():
    game = duel()
    for wins in range(3):
        assert (extra(game, "Rhetoric"), extra(game, "Presence")) == (-2 * wins, 0)
        say(game, "Rhetoric", 20)
        do(game, "Yield the exchange")
        say(game, "Flattery", 2)


@pytest.mark.rule("DUEL-06")
def test_repetition_follows_a_versatile_skill_to_its_other_tactics():
    ann = twin("Ann", features=["versatile performance (oratory)"])
    both = dict.fromkeys(("rhetoric", "flattery"), "Perform (oratory)")
    game = duel(party=[ann], assignments={"Ann": both})
    say(game, "Rhetoric", 20)
    do(game, "Yield the exchange")
    say(game, "Allegory", 2)
    assert extra(game, "Flattery") == -2


@pytest.mark.rule("DUEL-28")
def test_roleplaying_earns_up_to_two():
    game = duel()
    with pytest.raises(RefusedError, match=r"at most \+2"):
        do(game, "Rhetoric", modifier=3)
    say(game, "Rhetoric", 5, modifier=2)
    assert board(game)["dc"] == 17


@pytest.mark.rule("DUEL-28")
def test_features_give_general_and_tied_edges():
    game = duel(party=[twin("Ann", bonuses={"duel edges": 1, "wit edges": 2})])
    assert edges(game, "Ann") == {"for any tactic": 1, "for wit": 2}


@pytest.mark.rule("DUEL-28")
def test_the_gm_rules_on_a_duel_that_outlasts_eight_hours():
    game = duel(frequency="8 hours")
    say(game, "Rhetoric", 5)
    say(game, "Flattery", 12, "The party's duelists take -2")
    assert extra(game, "Rhetoric") == -2
    game = duel(frequency="8 hours")
    say(game, "Rhetoric", 5)
    say(game, "Flattery", 12, "The party loses")
    assert game.outcome == "lost"


def test_the_gm_can_change_the_dc_the_ante_and_the_score():
    game = duel()
    say(game, "Rhetoric", 5)
    for counter in ("dc", "ante", "score|party"):
        act(game, "adjust", counter=counter, by="3")
    assert (board(game)["dc"], board(game)["ante"], scores(game)) == (18, 4, (3, 0))
    act(game, "adjust", counter="resolve|opposition", by="-7")
    assert game.outcome == "won"


def test_onlookers_in_a_row_can_be_skipped_in_one_tap():
    game = duel(allies=[{"name": "Cy"}, {"name": "Di"}])
    do(game, "On with the duel")
    assert prompt(game) == "Ann opens against Bo"
