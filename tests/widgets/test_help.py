import random
import re

import pytest

import sc_widgets as sc
from sc_widgets.core.events import GM
from sc_widgets.library import catalogue
from sc_widgets.reports.rulebook import entries
from sc_widgets.rules import RULE_SETS
from sc_widgets.table import shipped
from sc_widgets.widgets.rule_help import offer_rules, step_rules
from tests.helpers import do, play_at_random, scripted

KING = "an-audience-with-the-king"


@pytest.mark.parametrize("sample", catalogue())
def test_every_offer_and_log_line_leads_to_an_entry(sample):
    game, rng = sc.new_game(sample, seed=1, attended=False), random.Random(1)
    rules = game.rules
    ids = {action.rule for action in rules.actions} | {rules.cycle_rule, rules.ending_rule}
    for _ in range(6):
        for offer in game.offers():
            assert offer_rules(offer, game)
            ids |= set(offer_rules(offer, game))
        play_at_random(game, rng, 3)
    if not game.outcome:
        game.act("End the challenge")
    for number, step in enumerate(game.history.steps[1:], 1):
        cited = step_rules(game, number)
        explained = [line for lines in cited.values() for line in lines]
        assert sorted(explained) == sorted(GM.read(*event.parts) for event in step.events)
        ids |= set(cited)
    assert ids <= set(entries())


def test_every_rule_that_the_code_cites_has_an_entry():
    source = "".join(path.read_text("utf-8") for path in shipped("sc_widgets").rglob("*.py"))
    cited = set(re.findall(r'"([A-Z]+-\d\d)"', source))
    assert len(cited) > 100
    assert cited <= set(entries())


def test_a_log_entry_opens_its_rule_and_ruling():
    game = scripted(KING)
    log = sc.LogPanel(game)
    do(game, "Aid Dara", 15)
    log.tap("The rules behind entry 2")
    assert "Aid GEN-12 Ash," in log.text
    assert "Ruling. The bonus waits for the ally's next" in log.text
    log.tap("Close the rules")
    assert "Ruling." not in log.text


def test_while_the_question_mark_is_on_a_tap_explains_and_does_not_act():
    game = scripted(KING)
    turn, before = sc.TurnPanel(game), game.position
    turn.tap("Explain a button")
    for label, words in {
        "Diplomacy": "A passed check earns one success",
        "Adjust a counter": "adds to or takes from a figure",
        "Undo": "takes back the last entry",
        "Briar": "Tap a character to give them the turn",
    }.items():
        turn.tap(label)
        assert words in turn.text
    assert game.position == before
    turn.tap("Close the rules")
    game.dice.script.append(10)
    turn.tap("Diplomacy")
    assert game.position != before


def test_a_players_move_leaves_the_question_mark_on():
    game = scripted(KING)
    turn = sc.TurnPanel(game)
    turn.tap("Explain a button")
    game.act("Aid Dara", real="d20")
    turn.tap("15")
    assert game.pending
    assert "Dice and modifiers" in turn.text


def test_a_roll_that_is_waited_for_is_explained_at_once():
    game = scripted(KING)
    turn = sc.TurnPanel(game)
    game.act("Aid Dara", real="d20")
    turn.tap("Explain a button")
    assert "Aid GEN-12" in turn.text


def test_an_entry_leads_on_to_those_that_it_links_to():
    turn = sc.TurnPanel(scripted("crossing-the-bridge"))
    turn.tap("Explain a button")
    turn.tap("Hustle")
    turn.tap("See Rest")
    assert "unbroken rest adds up" in turn.text


def test_players_get_their_reference_and_no_rule_ids():
    game = scripted(KING)
    do(game, "Aid Dara", 15)
    table = sc.PlayerTable(game, "Ash")
    table.log_panel._receive(None, {"do": "why", "arg": "2"}, [])
    table.reference.tap("How to play")
    assert "two half-cycle actions" in table.reference.text
    assert not re.search(r"[A-Z]+-\d\d", table.log_panel.html + table.reference.html)
    table.reference.tap("Save a page to print")
    assert table.reference.downloaded[1].decode() == sc.player_reference("general")


@pytest.mark.parametrize("kind", RULE_SETS)
def test_each_kind_has_a_reference(kind):
    assert "<table>" in sc.player_reference(kind)


def test_an_unknown_kind_has_no_reference():
    with pytest.raises(sc.SkillChallengeError, match="Did you mean 'chase'"):
        sc.player_reference("chases")
