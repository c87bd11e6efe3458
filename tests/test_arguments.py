"""A wrong argument is explained, and never a traceback from deep inside."""

import pytest

import sc_widgets as sc
from tests.scenes import PAIR, WALL

MISTAKES = {
    "Give a view": lambda store, game: sc.race_figure(game),
    "game.view": lambda store, game: sc.sway_figure(game),
    "given a folder": lambda store, game: sc.Store(5),
    "game to keep": lambda store, game: store.keep(WALL),
    "saved here already": lambda store, game: store.keep(game),
    "no link 'x'": lambda store, game: store.new_game(WALL, PAIR, game.id, "x"),
    "game to join": lambda store, game: store.new_game(WALL, PAIR, "y"),
    "game's id": lambda store, game: store.open(store.games()[0]),
    "game to save": lambda store, game: sc.save_game(WALL, store.path.with_name("a")),
    "file's path": lambda store, game: sc.load_game(3),
    "shows a game": lambda store, game: sc.TurnPanel("race-to-the-tomb"),
    "challenge or a party": lambda store, game: sc.to_yaml("race-to-the-tomb"),
    "recap is of a game": lambda store, game: sc.recap_html(WALL),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_wrong_argument_is_named_and_changes_nothing(message, tmp_path):
    store = sc.Store(tmp_path)
    game = store.new_game(WALL, PAIR)
    with pytest.raises(sc.SkillChallengeError, match=message):
        MISTAKES[message](store, game)
    assert len(store.games()) == 1
