import pytest

import sc_widgets as sc
from sc_widgets.widgets.panel import Tap
from tests.files import samples


@pytest.fixture
def home(tmp_path):
    return sc.Dashboard(sc.Store(tmp_path))


def test_files_are_previewed_before_they_are_used_or_added():
    editor = sc.PartyEditor("pathfinder-3")
    before = editor.value
    dwarf = ("b.xml", samples.text("hero-lab.xml").encode())
    editor.upload("ilse.json", samples.foundry(), dwarf)
    assert editor.value == before
    assert all(words in editor.text for words in ("Ilse", "Climb +9 (6 ranks)", "Pebble"))
    editor.tap("Cancel")
    for _ in range(2):
        editor.upload(*dwarf)
        editor.tap(f"Add to {before.name}")
    assert editor.value.names == [*before.names, "Brannock"]


def test_pasted_abilities_that_could_be_either_are_asked_about(home):
    home.party.tap("Paste")
    home.party.tap("Read it", text="Name\tDex\tClimb\nAsh\t4\t6")
    assert "does 'Dex' (4) hold scores or modifiers?" in home.party.text
    home.picker.tap("Play Babysitting")
    assert ("First say" in home.picker.error, home.table) == (True, None)
    home.party.tap("Modifiers")
    home.picker.tap("Play Babysitting")
    assert home.table.game.rules.cast["Ash"].modifier("dex") == 4


def test_the_template_and_the_party_download_and_upload_again():
    editor = sc.PartyEditor()
    for button in ("Get a template", "Download the party"):
        editor.tap(button)
        editor.upload(*editor.downloaded)
        editor.tap("Use as the party")
        assert editor.value.characters[0].skills["Stealth"].bonus == 12


def test_the_gm_confirms_a_mapping_before_another_games_party_plays(home):
    home.party.value = sc.load_party([{"name": "Ilse", "skills": {"Deception": 7, "Insight": 3}}])
    home.picker.tap("Play An Audience with the King")
    assert (home.table, "Pathfinder" in home.mapper.text) == (None, True)
    home.mapper.tap("Play with these", Disguise="")
    skills = home.table.game.rules.cast["Ilse"].skills
    assert {name: skill.bonus for name, skill in skills.items()} == {"Bluff": 7, "Sense Motive": 3}
    assert (home.mapper.text, "Deception" in home.party.text) == ("", True)


def test_a_pasted_chase_gets_pasted_opposition_and_is_kept_and_played(home):
    picker = home.picker
    picker.tap("Paste a stat block")
    picker.tap("Read it", text="nothing useful")
    assert "not a challenge that can be read" in picker.text
    picker.tap("Read it", text=samples.text("chase.txt"))
    assert "Line 8: Knowledge (local) is DC 23" in picker.text
    picker.tap("Paste the opposition")
    picker.tap("Read it", text=samples.text("pathfinder.txt"))
    picker.tap("Keep in my library")
    picker.tap("Download as YAML")
    picker.tap("Play")
    rules = home.table.game.rules
    assert rules.sides["Wren Tallow"] == "opposition"
    assert sc.load_challenge(picker.downloaded[1].decode()) == rules.challenge
    assert "your own" in picker.text


def test_a_game_leaves_as_a_file_and_opens_elsewhere(home, tmp_path):
    home.picker.tap("Play Babysitting")
    home.table.turn.tap("Roll initiative")
    home.table.export.tap("Game file")
    elsewhere = sc.Dashboard(sc.Store(tmp_path / "elsewhere"))
    elsewhere.saved.upload(*home.table.export.downloaded)
    elsewhere.saved.tap("Resume Babysitting")
    assert elsewhere.table.game.log() == home.table.game.log()
    home.saved.tap("Back up everything")
    elsewhere.saved.upload(*home.saved.downloaded)
    assert "here already" in elsewhere.saved.text


def test_a_players_panel_gives_only_the_players_versions():
    panel = sc.ExportPanel(sc.new_game("race-to-the-tomb"), viewer="players")
    for do in ("gm", "game"):
        panel.handle(do, Tap("stat-block.md", {}, None))
    assert panel.downloaded == ("", b"")
    panel.tap("Stat block in Markdown for the players")
    name, content = panel.downloaded
    assert (name, b"DC" in content) == ("race-to-the-tomb-players-stat-block.md", False)
