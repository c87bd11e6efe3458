import re
from pathlib import Path

import pytest

import sc_widgets as sc
from sc_widgets.files import read_challenge
from sc_widgets.rules.handbook.schema.effects import VERBS

PAGE = (Path(__file__).parents[2] / "docs" / "challenge-files.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("example", re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL), ids=len)
def test_each_example_plays_to_an_end(example):
    game = sc.new_game(read_challenge(example.encode(), "example.yaml"), seed=1, attended=False)
    for _ in range(400):
        if not game.outcome:
            game.play_on()
    assert game.outcome in ("won", "lost")


def test_every_effect_is_documented_with_its_options():
    effects = PAGE.partition("## Effects")[2]
    for verb, model in VERBS.items():
        row = re.search(rf"^\| `{verb.replace(' ', '_')}[:`].*", effects, re.MULTILINE)[0]
        keys = {field.alias or name for name, field in model.model_fields.items()} - {"who", "if"}
        assert [key for key in keys if f"`{key}" not in row] == []
