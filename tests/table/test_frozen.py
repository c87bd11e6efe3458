"""Games saved by every release still open. Never regenerate these files: add a migration."""

import gzip
import json

import pytest

import sc_widgets as sc
from sc_widgets.core.dice import RandomDice
from sc_widgets.core.state import SLOTS, slot_of
from sc_widgets.rules import RULE_SETS
from sc_widgets.table.store import FORMAT_VERSION
from tests.table.freeze import FOLDER, as_shown

FILES = sorted(FOLDER.glob("*.db.gz"))


def test_every_kind_is_frozen_in_todays_format():
    assert {f"{kind}.v{FORMAT_VERSION}.db.gz" for kind in RULE_SETS} <= {p.name for p in FILES}


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_frozen_game_opens_as_it_was_and_can_be_finished(path, tmp_path):
    (tmp_path / "games.db").write_bytes(gzip.decompress(path.read_bytes()))
    store = sc.Store(tmp_path)
    game = store.open(store.games()[0].id)
    assert as_shown(game) == json.loads(path.with_suffix("").with_suffix(".json").read_text())
    for step in game.history.steps[1:]:
        assert {slot_of(key) for key, _ in step.state.items()} <= SLOTS.keys()
        assert step.rules.read(step.action)

    game.dice, game.attended = RandomDice(1), False
    game.roll_for_me(rest=True)
    if not game.outcome:
        game.act(game.rules.read({"kind": "auto-play", "until": "end"}))
    assert game.outcome in game.rules.endings
    while game.history.done:
        game.undo()
    assert game.log() == []
