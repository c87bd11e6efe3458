"""What must hold for every sample of every rule set."""

import math
import random
from itertools import product

import pytest

import sc_widgets as sc
from sc_widgets.core.dice import RandomDice
from sc_widgets.core.play import Play
from sc_widgets.core.player import options
from sc_widgets.core.rules import KNOWN
from sc_widgets.core.turns import Begin
from sc_widgets.files import read_challenge
from sc_widgets.library import catalogue
from sc_widgets.table.store import Store
from tests.helpers import play_at_random, random_action
from tests.hidden import with_other_secrets

pytestmark = pytest.mark.parametrize("sample", catalogue())


def game_of(sample, seed):
    return sc.new_game(sample, seed=seed, attended=False)


@pytest.mark.parametrize("seed", range(3))
def test_random_legal_play_never_crashes_or_gets_stuck(sample, seed):
    game, rng = game_of(sample, seed), random.Random(seed)
    for _ in range(12):
        play_at_random(game, rng, 5)
        for viewer in ("gm", "players"):
            assert game.view(viewer).title == game.rules.challenge.name
            assert game.stat_block(viewer)
    assert len(game.log()) >= len(game.log("players")) > 0


def test_unattended_play_reaches_an_ending_and_then_takes_no_moves(sample):
    game = game_of(sample, 1)
    for _ in range(5000):
        if game.outcome:
            break
        game.play_on()
    assert game.view().ending.outcome == game.outcome in game.rules.endings
    assert all(offer.action.aside for offer in game.offers())
    with pytest.raises(sc.SkillChallengeError, match="is over"):
        game.act(game.rules.read({"kind": "end-cycle"}))


def test_saving_and_reopening_midway_gives_the_same_game(sample, tmp_path):
    game = Store(tmp_path).new_game(sample)
    game.dice, game.attended = RandomDice(2), False
    play_at_random(game, random.Random(2), 15)
    reopened = Store(tmp_path).open(game.id)
    assert reopened.state == game.state
    assert reopened.rules.challenge == game.rules.challenge
    assert reopened.rules.party == game.rules.party
    for viewer in ("gm", "players"):
        assert reopened.view(viewer) == game.view(viewer)
        assert reopened.log(viewer) == game.log(viewer)
    assert reopened.offers() == game.offers()


def test_undo_then_redo_gives_the_same_game(sample):
    game, rng = game_of(sample, 3), random.Random(3)
    positions = {1: (game.state, game.log())}
    for _ in range(15):
        play_at_random(game, rng, 1)
        positions[len(game.history.entries)] = game.state, game.log()
    *earlier, _ = positions.values()
    for position in reversed(earlier):
        game.undo()
        assert (game.state, game.log()) == position
    for position in list(positions.values())[1:]:
        game.redo()
        assert (game.state, game.log()) == position


def test_the_outcomes_of_an_action_sum_to_one_and_include_what_is_rolled(sample):
    game, rng = game_of(sample, 4), random.Random(4)
    game.act(Begin(listed=True))
    for _ in range(12):
        if game.outcome:
            break
        action, _ = random_action(game, rng)
        if action.aside or game.rules.read(action.record()).before_start:
            continue
        outcomes = game.rules.outcomes(game.state, action)
        assert math.isclose(sum(outcomes.values()), 1, abs_tol=1e-12)
        assert min(outcomes.values()) > 0
        rolled, _ = game.rules.apply(game.state, action, RandomDice(rng.random()))
        assert rolled.without_records() in outcomes
        game.act(action)


def test_games_that_differ_only_in_secrets_look_the_same_to_players(sample):
    game = game_of(sample, 5)
    for _ in range(8):
        if not game.outcome:
            game.play_on()
        rules, state = game.rules, game.state
        if game.outcome:
            break
        # Hide again whatever play has disclosed, and then change everything that is hidden.
        s = Play(rules, state)
        s.wipe(KNOWN)
        state = s.state()
        other, other_state = with_other_secrets(rules, state)
        lens = rules.lens(state, "players")
        assert other.view(other_state, "players") == rules.view(state, "players")
        assert other.stat_block(lens) == rules.stat_block(lens)
        npcs = [npc.name for npc in rules.view(state).npcs]
        for who, npc in product(rules.party.names, npcs[:2] or [""]):
            assert options(other, other_state, who, npc) == options(rules, state, who, npc)
        gm = rules.lens(state, "gm")
        assert other.stat_block(gm) != rules.stat_block(gm)


def test_it_goes_to_yaml_and_back_unchanged(sample):
    challenge = sc.load_challenge(sample)
    assert read_challenge(sc.to_yaml(challenge).encode(), "copy.yaml") == challenge
