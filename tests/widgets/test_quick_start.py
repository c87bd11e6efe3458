import pytest

import sc_widgets as sc
from sc_widgets.rules.tally import quick_start

SAVED = {"name": "Tuesdays", "characters": [{"name": "ASH", "skills": {"Athletics": 5}}]}
SAVED["characters"].append({"name": "Cole", "skills": {"Stealth": 3}})


@pytest.fixture
def table(tmp_path):
    store = sc.Store(tmp_path)
    store.save_party(sc.load_party(SAVED))
    return sc.PlayTable(store.new_game(*quick_start(3, 2)))


def tally(table):
    return [meter.value for meter in table.game.view().meters]


def test_it_opens_on_the_two_calls_and_the_dc(table):
    assert "Success Failure DC Set the DC" in table.turn.text
    table.turn.tap("DC up")
    assert tally(table) == [0, 0, 16]
    table.turn.tap("Set the DC", value=" 12 ")
    table.turn.tap("DC down")
    table.turn.tap("Failure")
    assert tally(table) == [0, 1, 11]


@pytest.mark.parametrize("typed", ["", "hard", "12.5", "99999999"])
def test_a_dc_that_cannot_be_changes_nothing(table, typed):
    table.turn.tap("Set the DC", value=typed)
    assert table.turn.error
    assert tally(table) == [0, 0, 15]


def test_names_skills_stakes_and_then_a_saved_party_are_added_in_mid_play(table):
    table.turn.tap("Success")
    table.details.tap("Add", names="Ash, Briar", skills="athletics 12, Stealth", benefit="Gold.")
    assert "Ash's turn" in table.turn.text
    assert "Athletics +0 vs DC 12" in table.turn.text
    assert table.odds.text == ""
    table.details.tap("Add", party="Tuesdays", names="cole, Dara")
    assert [seat.name for seat in table.game.view().seats] == ["Ash", "Briar", "Cole", "Dara"]
    assert "Athletics +5 vs DC 12" in table.turn.text
    assert "to win" in table.odds.text
    assert table.details.text == ""
    table.turn.tap("Success")
    table.turn.tap("Success")
    assert "Gold." in table.scene.text


def test_one_undo_takes_the_additions_back(table):
    table.details.tap("Add", party="Tuesdays", name="The Ford")
    table.turn.tap("Undo")
    assert (table.game.view().title, table.game.view().seats) == ("Quick tally", ())


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "Nothing is typed"),
        ({"names": "Ash, ash"}, "Two characters"),
        ({"names": "Ash", "party": "Gone"}, "Gone"),
        ({"names": "Ash", "name": "x" * 101}, "100 characters"),
    ],
)
def test_a_mistake_adds_nothing(table, fields, message):
    before = table.game.position
    table.details.tap("Add", **fields)
    assert message in table.details.error
    assert table.game.position == before
