"""Random play of line-ups and qualities that no sample has."""

import random

import pytest

import sc_widgets as sc
from tests.helpers import play_at_random
from tests.rules.handbook.duel.scenes import challenge, twin

CROWD = {"size": 200, "courtly": True, "early_seeding": True, "biases": {"wit": -2}}
DUELS = {
    "lopsided": challenge(qualities={"team": 3}, supporters=[twin("Ed")], audience=CROWD),
    "three teams": challenge(
        opposition=[twin("Bo", team="Reds"), twin("Bea", team="Reds"), twin("Cy", level=2)],
        supporters=[twin("Ed", team="Cy")],
        opposition_plays="teamwork",
        qualities=["team", "multidirectional", {"specific completion": {"wit": 1}}],
        audience=CROWD,
    ),
    "four-way": challenge(
        opposition=3,
        qualities=["momentum", "multidirectional", {"imbued": "silence"}, {"special": "Fog."}],
    ),
}


@pytest.mark.parametrize("name", DUELS)
@pytest.mark.parametrize("seed", range(3))
def test_random_play_never_gets_stuck_and_the_app_can_take_over(name, seed):
    game = sc.new_game(DUELS[name], seed=seed, attended=False)
    play_at_random(game, random.Random(seed), 50)
    for away in [seat.name for seat in game.view().seats if seat.status == "away"]:
        if not game.outcome:
            game.act("Bring someone back", who=away)
    if not game.outcome:
        game.act("Auto-play to the end")
    assert game.view("players").ending.outcome == game.outcome
