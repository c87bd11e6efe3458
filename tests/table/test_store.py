import sqlite3
import stat
import sys

import pytest

import sc_widgets as sc
from sc_widgets.core.dice import ScriptedDice
from sc_widgets.core.rules import Rules
from tests.helpers import do
from tests.scenes import PAIR, WALL, meters

BALL = {
    "name": "A ball",
    "rules": "influence",
    "cr": 1,
    "phases": 1,
    "targets": [{"name": "The duchess", "primary_skills": ["Diplomacy"]}],
}


def begun(store, challenge=WALL, party=PAIR, **options):
    game = store.new_game(challenge, party, **options)
    game.act("Start in listed order")
    game.dice = ScriptedDice()
    return game


@pytest.fixture
def store(tmp_path):
    return sc.Store(tmp_path)


def test_an_action_is_saved_before_it_is_shown(store, tmp_path):
    game, seen = begun(store), []
    game.observe(lambda: seen.append(meters(sc.Store(tmp_path).open(game.id))))
    do(game, "Climb", 10)
    assert seen == [(1, 0)]


def test_an_action_that_cannot_be_saved_is_not_taken(store):
    game = begun(store)
    with store.transaction() as db:
        db.execute(
            "CREATE TRIGGER t BEFORE INSERT ON entries BEGIN SELECT RAISE(ABORT, 'disk full'); END"
        )
    with pytest.raises(sc.SkillChallengeError, match="disk full"):
        do(game, "Climb", 10)
    assert meters(game) == meters(store.open(game.id)) == (0, 0)


def test_opening_a_game_runs_no_rule(store, monkeypatch):
    game = begun(store)
    do(game, "Climb", 10)
    monkeypatch.setattr(Rules, "apply", None)
    assert store.open(game.id).log() == game.log()


def test_a_reload_cannot_erase_a_bad_roll(store):
    game = begun(store, WALL | {"qualities": ["critical fumble"]})
    game.act("Climb", real="d20")
    game.answer(1)
    reopened = store.open(game.id)
    assert (reopened.pending.answers[0].value, reopened.decision) == (1, game.decision)
    reopened.answer(19)
    assert meters(reopened) == (0, 1)


def test_undo_redo_edits_and_corrections_survive_reopening(store):
    game = begun(store)
    do(game, "Climb", 4)
    do(game, "Change a DC", skill="Climb", dc=9)
    do(game, "Climb", 4)
    game.correct(game.correction(2, dice={0: 10}))
    game.undo()
    reopened = store.open(game.id)
    assert meters(reopened) == (1, 1)
    reopened.redo()
    assert meters(reopened) == (2, 0)
    assert reopened.offer("Climb").check.dc == 9


def test_two_pages_cannot_both_answer_one_decision(store, tmp_path):
    game = begun(store)
    other = sc.Store(tmp_path).open(game.id)
    shown = other.decision
    do(game, "Climb", 10)
    with pytest.raises(sc.SkillChallengeError, match="moved on"):
        other.act("Climb", decision=shown)
    assert meters(other) == (1, 0)


def test_a_newer_file_is_refused_untouched(store, tmp_path):
    with store.transaction() as db:
        db.execute("PRAGMA user_version = 999")
    store.close()
    before = store.path.read_bytes()
    with pytest.raises(sc.SkillChallengeError, match="newer sc-widgets"):
        sc.Store(tmp_path)
    assert store.path.read_bytes() == before


def test_a_damaged_file_is_explained_and_left_alone(tmp_path):
    (tmp_path / "games.db").write_text("not a database " * 20)
    with pytest.raises(sc.SkillChallengeError, match="cannot be used"):
        sc.Store(tmp_path)
    assert (tmp_path / "games.db").read_text().startswith("not a database")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
def test_only_its_owner_can_read_the_file(store):
    assert stat.S_IMODE(store.path.stat().st_mode) == 0o600


def test_a_deleted_game_leaves_nothing(store):
    store.delete(begun(store).id)
    assert store.games() == []
    assert sqlite3.connect(store.path).execute("SELECT count(*) FROM entries").fetchone() == (0,)


def sway(game):
    return game.view().npcs[0].standings[0].level


def test_sway_carries_to_the_same_partys_next_meeting_with_the_npc(store):
    first = begun(store, BALL)
    do(first, "Adjust a counter", counter="sway|Party|The duchess", by=2)
    assert sway(store.new_game(BALL, PAIR)) == 0
    do(first, "End the challenge", outcome="won")
    assert sway(store.new_game(BALL | {"name": "A hunt"}, [*PAIR, {"name": "Cole"}])) == 2
    assert sway(store.new_game(BALL, [{"name": "Strangers"}])) == 0
    first.undo()
    assert sway(store.new_game(BALL, PAIR)) == 0


@pytest.mark.rule("GEN-35")
def test_a_chain_starts_each_challenge_with_what_the_last_one_left():
    chain = sc.Encounter([BALL, BALL | {"name": "A hunt"}], PAIR)
    with pytest.raises(sc.SkillChallengeError, match="not over yet"):
        chain.start_next()
    first = chain.due
    first.act("Start in listed order")
    first.act("Adjust a counter", counter="sway|Party|The duchess")
    first.act("End the challenge", outcome="won")
    assert sway(chain.start_next()) == 1
    assert (chain.cr, chain.xp) == (3, 400)  # Two of CR 1 are worth 800 XP, which is CR 3.


@pytest.mark.rule("GEN-35")
def test_side_by_side_the_slower_challenge_waits_for_its_minute():
    slow = WALL | {"name": "Slow", "frequency": "1 minute"}
    both = sc.Encounter([WALL, slow], PAIR, "side by side")
    played = []
    for game in both.games:
        game.act("Start in listed order")
    for _ in range(12):
        played.append(both.due.rules.challenge.name)
        both.due.act("End the cycle")
    assert played == ["The wall"] * 10 + ["Slow", "The wall"]
    assert both.cr == 8
