"""What reaches a player's widgets. The browser tests check the same markers on the wire."""

import pytest

import sc_widgets as sc
from sc_widgets.core.dice import RandomDice, ScriptedDice
from sc_widgets.rules import RULE_SETS
from tests.hidden.planted import NEVER, PLANTED, found, play_in_secret
from tests.scenes import WALL
from tests.sharing.table import Table, sent, text

PROGRESS = WALL | {"completion": {"progress": 40}}


def test_every_kind_has_markers():
    assert PLANTED.keys() == RULE_SETS.keys()


@pytest.mark.parametrize("kind", PLANTED)
def test_each_secret_reaches_a_player_only_with_its_own_reveal(tmp_path, kind):
    challenge, markers = PLANTED[kind]
    table = Table(tmp_path, challenge, None)
    table.game.dice, table.game.attended = RandomDice(1), False
    page = table.sit(table.game.rules.party.names[0])
    play_in_secret(table.game)
    table.settle()
    hidden = {marker for listed in markers.values() for marker in listed}
    assert all(found(marker, sent(table.gm.table)) for marker in markers[NEVER])
    for fact in (fact for fact in markers if fact != NEVER):
        assert [marker for marker in hidden if found(marker, sent(page))] == []
        table.reveal(fact)
        assert [marker for marker in markers[fact] if not found(marker, sent(page))] == []
        hidden -= {*markers[fact]}
    assert [marker for marker in hidden if found(marker, sent(page))] == []


def test_the_gm_reveals_and_hides_a_secret_and_previews_a_players_page(tmp_path):
    table = Table(tmp_path)
    page, host = table.sit("Ash"), table.gm.host
    table.gm.top_bar.tap("Players")
    host.preview_bar.tap("Ash's page")
    for shown in (True, False):
        host.secrets.tap("The completion needed")
        table.settle()
        assert ("0 of 5" in text(page)) is shown
        assert text(host.preview) == text(page.table)
    host.preview.turn.tap("Climb")
    assert "preview" in host.preview.turn.error


def test_progress_shows_as_numbers_a_vague_bar_or_not_at_all(tmp_path):
    table = Table(tmp_path, PROGRESS)
    page = table.sit("Ash")
    table.gm.top_bar.tap("Players")
    table.game.dice = ScriptedDice([10, 7])
    table.game.act("Climb")
    table.game.act("Adjust a counter", by="16")
    table.settle()
    assert "Party completion 23" in page.table.scene.text
    for mode, words in (("A vague bar", "Party completion Well along"), ("Not at all", "")):
        table.gm.host.secrets.tap(mode)
        table.settle()
        assert not found(23, text(page))
        assert "= 7" not in text(page)
        assert page.table.race.plot.chart == {}
        assert words in page.table.scene.text
        assert ("Party completion" in page.table.scene.text) is bool(words)
    table.gm.start(sc.load_challenge(PROGRESS), table.game.rules.party)
    table.settle()
    assert "Party completion" not in page.table.scene.text


def test_a_note_or_an_undone_entry_changes_nothing_on_a_players_page(tmp_path):
    table = Table(tmp_path)
    page = table.sit("Briar")
    before = sent(page)
    table.game.act("Add a note", text="The guard wakes")
    table.settle()
    assert sent(page) == before
    words = text(page)
    table.game.act("Climb")
    table.game.undo()
    table.settle()
    assert text(page) == words
