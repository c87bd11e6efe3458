"""What a programmer meets: wrong arguments, and a rule set of their own."""

import pickle

import pytest

import sc_widgets as sc
from sc_widgets.core.gm import COMMON_ACTIONS
from sc_widgets.core.play import task
from sc_widgets.core.rules import DAMAGE, Challenge, Rules
from sc_widgets.core.skills import PATHFINDER
from sc_widgets.core.state import Slot
from tests.helpers import do
from tests.scenes import PAIR, WALL, wall


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda game: game.act(3), "one of 'offers\\(\\)', or its label, not 3"),
        (lambda game: game.act("Climb", id=[1]), "'id' is text"),
        (lambda game: game.offers(modifier="two"), "whole number"),
        (lambda game: game.play_on("teamwrk"), "Did you mean 'teamwork'"),
        (lambda game: game.log(last=-1), "number of lines"),
        (lambda game: game.observe(3), "function"),
        (lambda game: game.correction("2"), "A step is"),
        (lambda game: game.correction(2, dice=[4]), "dictionary"),
        (lambda game: game.correction(2, dice={"0": 4}), "no die number '0'"),
        (lambda game: game.correct(2), "what 'correction' returns"),
        (lambda game: sc.Game(WALL), "new_game"),
        (lambda game: sc.new_game(WALL, dice=[14, 5]), "ScriptedDice"),
        (lambda game: sc.new_game(WALL, seed=[1]), "A seed is"),
        (lambda game: sc.ScriptedDice(14), "list of rolls"),
        (lambda game: sc.new_game(game.rules.party, WALL), "A challenge is .* not this Party"),
        (lambda game: sc.load_party(game.rules.challenge), "A party is"),
        (lambda game: sc.new_game(game.rules.challenge.revised(rules="tally")), "no key"),
        (lambda game: sc.Character(name="Ash", levl=3), "Did you mean 'level'"),
        (lambda game: sc.Party(characters=[]), "at least one character"),
    ],
)
def test_a_wrong_argument_is_explained_and_changes_nothing(call, message):
    game = wall()
    do(game, "Climb", 10)
    before = game.position
    with pytest.raises(sc.SkillChallengeError, match=message):
        call(game)
    assert game.position == before


@pytest.mark.parametrize(
    ("answer", "message"),
    [((4, "totl"), "Did you mean 'total'"), ((None,), "whole"), ((float("inf"),), "whole")],
)
def test_a_wrong_answer_leaves_the_roll_open(answer, message):
    game = wall()
    game.act("Climb", real="d20")
    with pytest.raises(sc.SkillChallengeError, match=message):
        game.answer(*answer)
    assert game.pending.answers == ()


def test_an_offer_can_be_taken_as_it_is():
    game = wall()
    do(game, game.offer("Climb"), 10, modifier=2)
    assert "+ 2 modifier" in game.log()[-1].text


def test_a_game_prints_where_it_stands():
    assert repr(sc.new_game(WALL, PAIR)) == f"<Game: {WALL['name']} · Ready to begin>"


class Idle(Rules):
    title, skills, actions = "Idling", PATHFINDER, COMMON_ACTIONS


def test_a_game_that_could_not_be_reopened_is_not_saved(tmp_path):
    store = sc.Store(tmp_path)
    game = sc.Game(Idle(Challenge(name="Wait", rules="unheard-of"), sc.load_party(PAIR)))
    with pytest.raises(sc.SkillChallengeError, match="no rule set 'unheard-of'"):
        store.keep(game)
    assert store.games() == []


def test_an_added_rule_set_is_saved_and_reopened(tmp_path):
    sc.add_rule_set("Idle hands", Challenge, Idle)
    game = sc.Store(tmp_path).new_game({"name": "Wait", "rules": "idle hands"}, PAIR)
    game.act("Start")
    assert sc.Store(tmp_path).open(game.id).view() == game.view()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("Tally", Challenge, Idle), "built-in"),
        (("mine", Idle, Challenge), "subclass of Challenge"),
        (("mine", Challenge, Rules), "title, skills, actions"),
        (("mine", Challenge, type("Bare", (Idle,), {"actions": ()})), "COMMON_ACTIONS"),
    ],
)
def test_an_unfinished_rule_set_is_told_what_it_lacks(arguments, message):
    with pytest.raises(sc.SkillChallengeError, match=message):
        sc.add_rule_set(*arguments)


def test_a_new_slot_or_task_cannot_take_over_another_rule_sets():
    with pytest.raises(sc.SkillChallengeError, match="slot is named 'cycle'"):
        Slot("cycle", 0, record=True)
    with pytest.raises(sc.SkillChallengeError, match="task is named 'settle'"):
        task("settle")(lambda s: None)
    assert pickle.loads(pickle.dumps(DAMAGE)) == DAMAGE
