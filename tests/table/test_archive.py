import io
import json
import random
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

import sc_widgets as sc
from sc_widgets.cli import app
from sc_widgets.library import catalogue
from sc_widgets.table import archive
from sc_widgets.table.seats import Seats
from tests.helpers import play_at_random
from tests.scenes import PAIR, WALL

ONE_OF_EACH_KIND = sorted({sample.rules: sample.id for sample in catalogue().values()}.values())


@pytest.fixture
def here(tmp_path):
    return sc.Store(tmp_path / "here")


@pytest.fixture
def there(tmp_path):
    return sc.Store(tmp_path / "there")


def note(game, text):
    game.act(game.rules.read({"kind": "note", "text": text}))


def bring(store, game):
    return archive.restore_file(store, archive.game_file(game), "g.scgame")


def parts(content):
    with zipfile.ZipFile(io.BytesIO(content)) as packed:
        return {name: packed.read(name).decode() for name in packed.namelist()}


def packed(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return content.getvalue()


@settings(max_examples=20)
@given(st.sampled_from(ONE_OF_EACH_KIND), st.integers(0, 999), st.integers(1, 15))
def test_any_game_goes_to_a_file_and_back_with_its_undo_history(
    tmp_path_factory, id, seed, actions
):
    game = sc.new_game(id, seed=seed, attended=False)
    play_at_random(game, random.Random(seed), actions)
    path = tmp_path_factory.mktemp("games") / "g.scgame"
    if game.history.done:
        game.undo()
    sc.save_game(game, path)
    copy = sc.load_game(path)
    assert (copy.id, copy.state, copy.log()) == (game.id, game.state, game.log())
    if game.history.undone:
        game.redo()
        copy.redo()
    assert copy.view("players") == game.view("players")


def test_another_install_goes_on_from_an_open_roll(here, there):
    game = here.new_game(WALL, PAIR)
    game.act("Start in listed order")
    game.act("Climb", real="d20")
    (id,), message = bring(there, game)
    copy = there.open(id)
    assert (message, copy.pending.action) == ("Added 1 game.", game.pending.action)
    copy.answer(19)
    assert "d20 19" in str(there.open(id).log())
    assert there.games()[0].summary["name"] == "The wall"


def test_a_later_file_extends_a_game_and_an_earlier_or_other_one_never_replaces_it(here, there):
    game = here.new_game(WALL, PAIR)
    early = archive.game_file(game)
    bring(there, game)
    note(game, "one")
    assert bring(there, game).games == [game.id]
    assert "already" in archive.restore_file(there, early, "g").message
    note(there.open(game.id), "theirs")
    note(game, "ours")
    (copy,), _ = bring(there, game)
    assert bring(there, game) == ([copy], "All of that is here already.")
    last = [there.open(id).log()[-1].text for id in (game.id, copy)]
    assert ["theirs" in last[0], "ours" in last[1], len(there.games())] == [True, True, 2]


def test_a_backup_brings_everything_but_the_keys(here, there, tmp_path):
    first = here.new_game(WALL, PAIR)
    second = here.new_game("babysitting", PAIR, first.id, "side by side")
    here.save_forecast(first.id, 0, 0.25)
    here.save_party(sc.load_party(PAIR))
    here.save_design("d1", WALL, finished=True)
    here.set("theme", "dark")
    seats = Seats(here)
    seats.game = first.id
    seats.claim(seats.key("table"), "Ash", "a phone")
    seats.key("gm")
    there.save_party(sc.load_party([{"name": "Stranger"}]))

    def run(command, store):
        words = [command, str(tmp_path / "all.scbackup"), "--data", str(store.path.parent)]
        return CliRunner().invoke(app, words).output

    assert "Wrote" in run("backup", here)
    assert "already exists" in run("backup", here)
    assert run("restore", there) == "Added 2 games, 1 party, 1 challenge.\n"
    assert run("restore", there) == "All of that is here already.\n"
    assert there.encounter(second.id) == here.encounter(second.id)
    assert (there.forecasts(first.id), there.designs()) == ({0: 0.25}, here.designs())
    assert {party.name for party in there.parties()} == {"The party", "The party 2"}
    assert there.setting("theme") == "dark"
    taken = [(tmp_path / "all.scbackup").read_bytes(), archive.game_file(first)]
    text = str([*map(parts, taken), sc.recap_html(first), sc.recap_csv(first)])
    keys = [key for (key,) in here.rows("SELECT key FROM links")]
    assert keys
    assert not any(key in text for key in keys)


@pytest.mark.parametrize(
    ("part", "change", "message"),
    [
        ("contents.json", lambda text: text.replace('"version": 1', '"version": 99'), "newer"),
        ("contents.json", lambda text: "[]", "damaged"),
        ("games/2.json", lambda text: text[:-9], "damaged"),
        ("games/2.json", lambda text: json.dumps(json.loads(text) | {"entries": []}), "damaged"),
        ("games/2.json", lambda text: text.replace('"general"', '"generl"'), "no rule set"),
        ("games/2.json", lambda text: " " * 50_000_001, "over 50 MB"),
    ],
)
def test_a_damaged_backup_adds_nothing(here, there, part, change, message):
    for _ in range(2):
        here.new_game(WALL, PAIR)
    whole = parts(archive.backup_file(here))
    with pytest.raises(sc.SkillChallengeError, match=message):
        archive.restore_file(there, packed(whole | {part: change(whole[part])}), "b")
    assert there.games() == []


def test_other_files_are_refused_by_name(here, tmp_path):
    (tmp_path / "party.csv").write_text("Name,Climb")
    sc.back_up(tmp_path / "b", here)
    for name, message in [("party.csv", "not a game file"), ("b", "sc.restore"), ("x", "No such")]:
        with pytest.raises(sc.SkillChallengeError, match=message):
            sc.load_game(tmp_path / name)


def test_a_data_folder_given_ahead_of_the_command_is_the_one_backed_up(tmp_path, monkeypatch):
    monkeypatch.setenv("SC_WIDGETS_DATA", str(tmp_path / "usual"))
    sc.Store(tmp_path / "other").new_game(WALL, PAIR)
    backup = tmp_path / "all.scbackup"
    CliRunner().invoke(app, ["--data", str(tmp_path / "other"), "backup", str(backup)])
    assert sc.restore(backup, sc.Store(tmp_path / "new")).message == "Added 1 game."
