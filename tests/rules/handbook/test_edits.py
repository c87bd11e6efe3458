"""The GM's changes in mid-game, away characters and latecomers."""

import pytest

import sc_widgets as sc
from sc_widgets.core.dice import RandomDice
from tests.helpers import do, log_text
from tests.rules.handbook.scenes import (
    MISS,
    PASS,
    PIT,
    act,
    chase,
    check,
    course,
    earned,
    general,
    hero,
    heroes,
    roll,
    scene,
    seat,
    turn,
)

WALL = PIT | {"name": "Wall", "type": "obstruction"}


def plays_to_an_end(game):
    game.dice = RandomDice(1)
    for _ in range(500):
        assert any(offer.group == "main" and not offer.refusal for offer in game.offers())
        game.play_on("teamwork")
        if game.outcome:
            return True
    return False


def test_a_changed_dc_applies_at_once_and_generated_rivals_do_not_rise_with_it():
    game = chase(opposition=1)
    act(game, "change-dc", skill="Climb", dc=30)
    assert check(game, actor="Rival", skill="Climb") == (11, 30)
    game.undo()
    assert check(game, skill="Climb") == (10, 21)


def test_generated_rivals_learn_the_skills_for_a_new_obstacle():
    game = chase(opposition=1)
    do(game, "Add an obstacle", name="River", bypass_skills="Swim difficult")
    assert game.rules.cast["Rival"].skills["Swim"].bonus == 16


def test_an_obstruction_dropped_on_the_party_can_be_bypassed_in_the_players_sight():
    game = course()
    do(game, "Advance")
    do(game, "Add an obstacle", name="Gate", squares="3", type="obstruction")
    do(game, "Bypass: Climb", PASS)
    assert "Party gets past Gate." in log_text(game, "players")


@pytest.mark.parametrize(
    "fields", [{"squares": "40"}, {"bypass_skills": "Swim 5"}, {"type": "hazard", "effect": "halt"}]
)
def test_an_obstacle_may_be_edited_while_it_is_being_faced(fields):
    game = course(squares=6, obstacles=[WALL])
    do(game, "Advance")
    do(game, "Edit Wall", **fields)
    assert plays_to_an_end(game)


def test_a_bad_edit_changes_nothing():
    game = course(obstacles=[WALL])
    before = game.rules
    with pytest.raises(sc.SkillChallengeError, match=r"Wall > squares: 'far' is not a span"):
        do(game, "Edit Wall", squares="far")
    assert game.rules is before


def test_lowering_the_goal_or_the_limits_takes_effect_at_once():
    for fields, outcome in (({"needed": 1}, "won"), ({"failures_allowed": 1}, "lost")):
        game = general(failures_allowed=5)
        roll(game, PASS)
        roll(game, MISS)
        do(game, "Change the goal or limits", **fields)
        assert game.outcome == outcome


def test_a_group_moves_on_without_a_member_who_is_away():
    game = course([hero(), hero("Briar", speed=10)])
    act(game, "away", who="Briar")
    do(game, "Hustle")
    assert (earned(game), turn(game)) == (6, (2, "Ash"))


def test_an_obstacle_met_between_turns_can_be_left_although_everyone_is_away():
    game = course(
        squares=9, obstacles=[PIT], triggers=[{"when": "cycle end", "effects": [{"move": 2}]}]
    )
    do(game, "End turn")
    act(game, "away", who="Ash")
    do(game, "No check")
    act(game, "away", who="Ash", away=False)
    assert plays_to_an_end(game)


def test_a_finisher_who_is_away_is_not_waited_for():
    game = course(heroes(2), squares=3, qualities={"individual_completion": "all"})
    do(game, "Advance")
    act(game, "away", who="Briar")
    assert game.outcome == "won"


def test_a_latecomer_does_not_move_a_cr_that_came_from_the_partys_level():
    game = general(cr=None)
    act(game, "join", character=hero("Zed", level=19))
    assert check(game, actor="Zed", skill="Climb") == (10, 21)


def test_a_latecomer_who_moves_alone_starts_beside_the_rearmost_ally():
    game = chase(type="pursuit", quarry="party", lead=9, qualities=["individual completion"])
    act(game, "join", character=hero("Zed"))
    assert (earned(game, "Zed"), seat(game, "Zed").tags) == (9, ())


def test_objectives_go_to_those_present_and_stay_with_them():
    objectives = [{"text": text, "npc": "Ann"} for text in "ABC"]
    game = scene(heroes(3), begin=False, objectives=objectives, qualities=["individual completion"])
    act(game, "away", who="Briar")
    act(game, "begin", 1, 1, listed=True)
    act(game, "away", who="Briar", away=False)
    act(game, "join", character=hero("Zed"))
    assert [row[0] for row in game.view().boards[0].rows] == ["Ash", "Cole", "Ash"]


def test_a_new_npc_is_not_a_new_objective():
    theirs = {"text": "Spoil it.", "npc": "Ann", "side": "opposition"}
    game = scene(opposition=1, objectives=[theirs])
    do(game, "Add an NPC", name="Bob")
    assert [row[1] for row in game.view("players").boards[0].rows] == ["Win over Ann."]
    assert plays_to_an_end(game)
