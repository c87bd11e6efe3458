"""Freeze a half-played game of each kind that has none yet in today's format.

python -m tests.table.freeze
"""

import gzip
import json
import tempfile
from pathlib import Path

import sc_widgets as sc
from sc_widgets.core.dice import RandomDice
from sc_widgets.core.play import Play
from sc_widgets.table.store import FORMAT_VERSION

FOLDER = Path(__file__).parents[1] / "fixtures" / "saved"
SAMPLES = {
    "general": "staying-the-course",
    "chase": "race-to-the-tomb",
    "influence": "would-be-wedding",
    "verbal-duel": "law-and-order-in-the-court",
    "contest": "baseball",
    "hit-points": "a-buyer-in-need",
    "tally": "rooftop-pursuit",
    "breakthroughs": "the-missing-cacique",
    "composite": "over-the-white-pass",
}


def as_shown(game):
    return {
        "log": [line.text for line in game.log()],
        "players' log": [line.text for line in game.log("players")],
        "meters": [[meter.label, meter.value] for meter in game.view().meters],
        "prompt": game.view().prompt,
        "asking": game.pending and game.pending.ask.key,
    }


def half_play(game):
    """Every kind of entry, and then an action that waits for a real die."""
    game.dice, game.attended = RandomDice(1), False
    for _ in range(4):
        game.play_on()
    game.undo()
    game.redo()
    game.act("Add a note", text="A typo")
    game.correct(game.correction(len(game.history.steps) - 1, fields={"text": "For the GM"}))
    while not game.pending:
        action = game.rules.unattended(Play(game.rules, game.state))
        game.act(action, real="all")


def main():
    FOLDER.mkdir(exist_ok=True)
    for kind, sample in SAMPLES.items():
        path = FOLDER / f"{kind}.v{FORMAT_VERSION}.db.gz"
        if not path.exists():
            with tempfile.TemporaryDirectory() as folder:
                store = sc.Store(folder)
                half_play(game := store.new_game(sample))
                store.close()
                path.write_bytes(gzip.compress(store.path.read_bytes(), mtime=0))
            shown = json.dumps(as_shown(game), indent=1)
            path.with_suffix("").with_suffix(".json").write_text(shown + "\n")


if __name__ == "__main__":
    main()
