"""The odds against ordinary play, for every sample. tests/benchmarks/agreement.py plays more."""

from collections import defaultdict

import pytest

import sc_widgets as sc
from sc_widgets.analysis.memo import Memo
from sc_widgets.analysis.packing import STEP
from sc_widgets.analysis.policies import RuleOfThumb
from sc_widgets.core.dice import RandomDice
from sc_widgets.core.play import OUTCOME, Play
from sc_widgets.core.rules import EARNED
from sc_widgets.core.turns import Begin
from sc_widgets.library import catalogue, load_rules
from tests.analysis.oracles import case
from tests.analysis.played import length_gap, play_out, surprise
from tests.scenes import PAIR, WALL

RACE = {
    "name": "A short race",
    "rules": "chase",
    "cr": 3,
    "primary_skills": ["Climb"],
    "completion": {"squares": 9},
    "opposition": [{"name": "Rival", "skills": {"Climb": 12}}],
}
#: Small games that between them add to, compare, read and overwrite running totals.
SMALL = {
    "failures": WALL,
    "deadline": WALL | {"failures_allowed": False, "time_pressure": "2 cycles"},
    "fumbles": WALL | {"qualities": ["critical fumble"]},
    "each alone": WALL | {"completion": {"successes": 2}, "qualities": ["individual completion"]},
    "threshold": WALL | {"thresholds": [{"at": 2, "effects": [{"bonus": 4}]}]},
    "race": RACE,
    "pursuit": RACE | {"type": "pursuit", "quarry": "party", "lead": 2},
    "mud": RACE
    | {
        "obstacles": [
            {"name": "Mud", "squares": "4-6", "bypass_skills": ["Climb"], "effect": ["slow"]}
        ]
    },
}


def by_brute_force(rules, policy):
    """Whole states through `Rules.outcomes`, with none of the analysis package."""
    ends, layer = defaultdict(float), rules.outcomes(rules.start(), Begin(listed=True))
    while sum(layer.values()) > 1e-11:
        following = defaultdict(float)
        for state, weight in layer.items():
            action = rules.unattended(Play(rules, state), policy)
            for after, share in rules.outcomes(state, action).items():
                if after[OUTCOME]:
                    ends[after[OUTCOME]] += weight * share
                else:
                    following[after] += weight * share
        layer = following
    return ends


@pytest.mark.parametrize("name", SMALL)
def test_exact_odds_equal_a_count_of_whole_states(name):
    policy = "teamwork" if name == "deadline" else "simple"
    party = PAIR[:1] if name in ("pursuit", "mud", "fumbles") else PAIR
    odds = sc.odds(SMALL[name], party, policy, "listed", method="exact")
    assert 0.01 < odds.win < 0.99
    expected = by_brute_force(load_rules(SMALL[name], party), policy)
    assert odds.outcomes == pytest.approx(dict(expected), abs=1e-9)


def can_lead_to(memo, programme, start, state):
    """Whether the trees give `state` any chance of being the next at which somebody chooses."""
    stack, seen = [start], {start}
    while stack:
        position = stack.pop()
        for effect, _ in memo.spread(programme[position & STEP], position):
            after = ((position | effect.clears) + effect.offset) & memo.layout.used
            if after & STEP and not memo.layout.step(after).is_choice:
                stack += {after} - seen
            seen.add(after)
    return memo.pack(state) in seen


@pytest.mark.parametrize("id", catalogue())
def test_the_trees_follow_a_narrated_game_move_by_move(id):
    rules, dice, policy = load_rules(id), RandomDice(id), RuleOfThumb("teamwork")
    memo = Memo(rules)
    state, _ = rules.apply(rules.start(), Begin(listed=True), dice)
    for _ in range(12):
        action, position = policy(Play(rules, state)), memo.pack(state)
        assert memo.ask(position, policy) == action
        state, _ = rules.apply(state, action, dice)
        assert can_lead_to(memo, memo.programme(policy), position, state), action
        if state[OUTCOME]:
            return


@pytest.mark.parametrize("id", catalogue())
def test_each_samples_odds_agree_with_games_played(id):
    odds = sc.odds(id, method="simulated", margin=0.15)
    games = [play_out(id, seed=seed) for seed in range(8)]
    assert surprise(odds, games) > 0.001
    assert length_gap(odds, games) < 4


@pytest.mark.parametrize("policy", ["simple", "teamwork"])
def test_rolled_initiative_and_each_characters_work_agree_with_many_games(policy):
    odds = sc.odds(WALL, PAIR, policy)
    games = [play_out(WALL, PAIR, policy, seed) for seed in range(200)]
    assert odds.method == "exact"
    assert surprise(odds, games) > 0.005
    assert length_gap(odds, games) < 3
    for who, earned in odds.characters.earned.items():
        played = sum(game.state[EARNED, who] for game in games) / len(games)
        assert played == pytest.approx(earned, abs=0.3)


@pytest.mark.parametrize(
    ("source", "label"),
    [
        (case("breakthroughs-simple"), "best"),
        (("out-of-the-burning-mill",), "best"),
        (("the-masked-ball",), "best"),
        (("a-word-with-the-princess",), "best found"),
    ],
)
def test_best_is_never_below_the_other_policies(source, label):
    best = sc.odds(*source, policy="best", margin=0.02)
    assert best.policy == label
    for policy in ("simple", "teamwork"):
        other = sc.odds(*source, policy=policy, margin=0.02)
        assert best.win + best.margin >= other.win - other.margin - 1e-12
