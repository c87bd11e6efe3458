"""Nothing that was shown as saved is lost, whenever a process is killed."""

import multiprocessing
import random
import time
from contextlib import suppress

import pytest

import sc_widgets as sc
from tests.scenes import PAIR, WALL

pytestmark = pytest.mark.skipif(
    "fork" not in multiprocessing.get_all_start_methods(), reason="100 fresh starts are too slow"
)


def write(folder, id, acknowledge):
    game = sc.Store(folder).open(id)
    while True:
        with suppress(sc.SkillChallengeError):
            game.undo() if game.outcome else game.play_on()
            acknowledge.send(game.history.entries[-1].id)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_hundred_kills_of_competing_writers_lose_no_acknowledged_action(tmp_path):
    rng, fork = random.Random(0), multiprocessing.get_context("fork")
    for _ in range(10):
        # SQLite connections must not be open across a fork.
        store = sc.Store(tmp_path)
        id, acknowledged = store.new_game(WALL, PAIR).id, set()
        store.close()
        for _ in range(5):
            pipes = [fork.Pipe(duplex=False) for _ in range(2)]
            writers = [fork.Process(target=write, args=(tmp_path, id, end)) for _, end in pipes]
            for writer in writers:
                writer.start()
            assert multiprocessing.connection.wait([heard for heard, _ in pipes], 60)
            for writer in writers:
                time.sleep(rng.uniform(0, 0.015))
                writer.kill()
                writer.join()
            for heard, _ in pipes:
                while heard.poll():
                    acknowledged.add(heard.recv())
        store = sc.Store(tmp_path)
        assert acknowledged <= store.open(id).history.ids
        assert store.rows("PRAGMA integrity_check") == [("ok",)]
        store.close()
