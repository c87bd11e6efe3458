"""Odd set-ups under the GM's every tool, drawn for both viewers and then left to finish."""

import random

import pytest

import sc_widgets as sc
from sc_widgets.widgets.boards import Scoreboard
from sc_widgets.widgets.desk import Desk
from tests.helpers import play_at_random
from tests.rules.handbook.contests.fairness import SAMPLES
from tests.rules.handbook.contests.scenes import DARTS, challenge, players

MARKUP = "<b>Ann"
SHORT = DARTS | {"cycles": 6}
ROUGH = {"block": True, "dogpile": True, "fake_out": ["Bluff"], "backlash": 1}
VARIANTS = [
    SHORT | ROUGH | {"teams": 3, "initiative": "possession", "partial_block": 1, "match": 2},
    SHORT | {"teams": 4, "completion": "casualties", "points": 4, "critical_fumble": "1d4"},
    SHORT | ROUGH | {"type": "invasion", "zones": list("ABCDE"), "partial_block": True},
    ROUGH | {"type": "net", "scoring_skills": {"Acrobatics": 8}, "points": 5, "team_size": 3},
    SHORT | {"type": "judgment", "teams": 3, "match": 2, "draws": True},
    {"type": "recollection", "topics": ["Perception"], "questions": 4, "teams": 3, "backlash": 1},
    {"game": "trivia", "scaled": True, "topics": ["Appraise"], "match": 2, "party_teams": 2},
    {"game": "baseball", "team_size": 3, "unusual_teams": True, "innings": 2, "match": 2},
    {"game": "badminton", "team_size": 1, "points": 4},
    {"game": "pig wrestling", "teams": 3, "match": 2, "run": 4},
    {"game": "skip rope", "teams": 3, "run": 1, "match": 2},
    {"game": "poker", "teams": 6, "party_teams": 3, "buy_in": 6, "hands": 3, "free_for_all": True},
    {"game": "chess", "match": 2},
    {"game": "catapult", "match": 2},
    {"game": "horseshoes", "cycles": 3},
]


def meddle(game, rng):
    """Use a GM's tool, with its numbers and ticks filled in too."""
    offers = [o for o in game.offers() if o.group == "gm" and o.action.kind != "end-challenge"]
    offer = rng.choice(offers)
    fill = {
        "choice": lambda blank: rng.choice(blank.options)[0],
        "number": lambda blank: rng.randint(0, 3),
        "flag": lambda blank: rng.random() < 0.1,
    }
    fields = {blank.name: fill[blank.kind](blank) for blank in offer.blanks if blank.kind in fill}
    before = game.state
    try:
        game.act(offer.action, **fields)
    except sc.SkillChallengeError:
        assert game.state == before


def survives(source, party, seed):
    game, rng = sc.new_game(source, party, seed=seed, attended=False), random.Random(seed)
    boards = [Scoreboard(Desk(game, viewer)) for viewer in ("gm", "players")]
    for _ in range(10):
        play_at_random(game, rng, 3)
        if not game.outcome:
            meddle(game, rng)
        assert not any(MARKUP in board.html for board in boards)
    if not game.outcome:
        game.act(game.rules.read({"kind": "auto-play", "until": "end"}))
    assert game.outcome
    assert all(board.text for board in boards)


@pytest.mark.parametrize("keys", VARIANTS, ids=lambda keys: keys.get("game") or keys["type"])
def test_an_odd_set_up_survives_the_gm(keys):
    party = players(MARKUP, "Amy", "Abe", "Ada", abilities={"con": 14})
    survives(challenge(opposition_plays="teamwork", **keys), party, 1)


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_sample_survives_the_gm(sample):
    survives(sample, None, 1)
