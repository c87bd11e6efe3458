import re
from pathlib import Path

import pytest

import sc_widgets as sc
from sc_widgets.files import read_challenge

DOCS = Path(__file__).parents[4] / "docs"
PAGES = ("own-contests.md", "rules/contests.md")
TEXT = "".join((DOCS / page).read_text(encoding="utf-8") for page in PAGES)


@pytest.mark.parametrize("example", re.findall(r"```yaml\n(.*?)```", TEXT, re.DOTALL), ids=len)
def test_each_example_plays_to_an_end(example):
    game = sc.new_game(read_challenge(example.encode(), "example.yaml"), seed=1, attended=False)
    game.play_on()
    game.act(game.rules.read({"kind": "auto-play", "until": "end"}))
    assert game.outcome in ("won", "lost")
    assert any(team["points"] for team in game.view().displays[0].data["teams"])
