from pathlib import Path

import pytest

import sc_widgets as sc
from tests.scenes import WALL

CSV = (Path(__file__).parents[1] / "fixtures" / "party.csv").read_bytes()


def use(editor, content):
    editor.upload("party.csv", content)
    editor.tap("Use as the party")


@pytest.fixture
def home(tmp_path):
    return sc.Dashboard(sc.Store(tmp_path))


def test_a_party_is_typed_in_edited_and_observed():
    editor, heard = sc.PartyEditor(), []
    editor.observe(lambda change: heard.append(change.new), "value")
    editor.tap("Add a character")
    editor.tap("Save", name="Ash", skills="Climb seven")
    assert "'Climb seven' is not a skill with its bonus" in editor.error
    editor.tap("Save", name="Ash", level="5", dex="14", skills="Climb +7 (4 ranks)")
    editor.tap("Edit Ash")
    editor.tap("Save", level="6")
    ash = editor.value.characters[0]
    assert (ash.level, ash.modifier("dex"), ash.skills["Climb"].ranks) == (6, 2, 4)
    assert len(heard) == 2


def test_saving_a_character_unchanged_loses_nothing():
    editor = sc.PartyEditor("pathfinder-7")
    before = editor.value
    editor.tap("Edit Briar")
    editor.tap("Save")
    assert (editor.error, editor.value) == ("", before)


def test_a_malformed_upload_changes_nothing():
    editor = sc.PartyEditor()
    use(editor, CSV)
    editor.upload("other.csv", b"Name,Climb\nAsh,high")
    assert "Ash's Climb is 'high'" in editor.text
    assert editor.value.names == ["Zoë", "Tobin", "Marit"]


def test_house_rules_are_saved_with_the_challenge(home):
    home.picker.tap("Details of Missing Wizard")
    home.picker.tap("Play", round_the_clock=True)
    assert home.store.open(home.table.game.id).view().race.deadline == 21


def test_an_uploaded_challenge_is_shown_before_it_is_played():
    picker = sc.ChallengePicker()
    picker.upload("wall.yaml", sc.to_yaml(sc.load_challenge(WALL)).encode())
    assert "The guard is asleep." in picker.text
    picker.tap("Choose")
    assert picker.value.name == "The wall"


def test_the_party_and_the_game_are_there_next_time(home, tmp_path):
    use(home.party, CSV)
    home.picker.tap("Play Babysitting")
    home.table.turn.tap("Roll initiative")
    later = sc.Dashboard(sc.Store(tmp_path))
    assert later.party.value == home.party.value
    later.saved.tap("Resume Babysitting")
    assert later.table.game.log() == home.table.game.log()


def test_a_second_group_with_the_same_file_name_does_not_replace_the_first(home):
    use(home.party, CSV)
    use(home.party, CSV.replace(b"halfling", b"gnome"))
    use(home.party, b"Name,Climb\nStranger,1")
    assert sorted(party.name for party in home.store.parties()) == ["party", "party 2"]
    home.party.tap("Rename")
    home.party.tap("Save", name="Tuesday")
    home.parties.tap("party")
    assert home.party.value.characters[1].ancestry == "gnome"
    assert sorted(party.name for party in home.store.parties()) == ["Tuesday", "party"]


def test_deleting_a_game_takes_two_taps(home):
    home.picker.tap("Play Babysitting")
    home.top_bar.tap("Home")
    home.saved.tap("Delete Babysitting")
    assert len(home.store.games()) == 1
    home.saved.tap("Delete for good")
    assert home.store.games() == []


@pytest.mark.rule("GEN-35")
def test_challenges_run_side_by_side_come_back_together(home, tmp_path):
    home.picker.tap("Play A Meal Fit for a Dragon")
    home.top_bar.tap("Run another alongside")
    home.picker.tap("Play Race to the Tomb")
    later = sc.Dashboard(sc.Store(tmp_path))
    later.saved.tap("Resume Race to the Tomb")
    assert "Side by side · combined CR 7" in later.table.bar.text
    later.table.bar.tap("A Meal Fit for a Dragon")
    assert later.page.title == "A Meal Fit for a Dragon"
