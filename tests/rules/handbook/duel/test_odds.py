"""Unattended play, against odds that are worked out without the rules' code."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache

import pytest

from sc_widgets.core.dice import RandomDice
from sc_widgets.core.play import OUTCOME, Play
from sc_widgets.core.turns import Begin
from sc_widgets.library import load_rules
from tests.helpers import do
from tests.rules.handbook.duel.scenes import act, challenge, duel, say, twin

BONUS, NEEDED, TURNS = (7, 5), 3, 4
D20 = range(1, 21)


def more(pair, who, amount):
    return tuple(value + amount * (place == who) for place, value in enumerate(pair))


def mean(results):
    return tuple(Fraction(sum(column), 20) for column in zip(*results, strict=True))


@cache
def by_hand(turn, dc, ante, scores, wins, edges, rerolling=False):
    """The chances of a win and a loss under `simple`, with one plain tactic a side."""
    if turn == TURNS:
        return 0, 0
    me, foe = turn % 2, 1 - turn % 2
    bonus = BONUS[me] - 2 * wins[me]

    def pay(amount):
        if scores[foe] + amount >= NEEDED:
            return (1, 0) if foe == 0 else (0, 1)
        return by_hand(
            turn, None, 0, more(scores, foe, amount), more(wins, foe, 1), more(edges, foe, 1)
        )

    def stands(die):
        return by_hand(turn + 1, die + bonus, ante + 1, scores, wins, edges)

    if dc is None:
        return mean(map(stands, D20))
    long_shot = 19 + bonus < dc
    if long_shot and not rerolling and scores[foe] + ante < NEEDED:
        return pay(ante)
    if edges[me] and (not long_shot or scores[foe] + ante + 1 >= NEEDED):
        miss = by_hand(turn, dc, ante, scores, wins, more(edges, me, -1), True)
    else:
        miss = pay(ante + 1)
    return mean(
        stands(die) if die == 20 or (die > 1 and die + bonus >= dc) else miss for die in D20
    )


def exactly(rules):
    ended = Counter()
    layer = rules.outcomes(rules.start(), Begin(listed=True))
    while layer:
        following = defaultdict(float)
        for state, weight in layer.items():
            if state[OUTCOME]:
                ended[state[OUTCOME]] += weight
                continue
            for after, share in rules.outcomes(state, rules.unattended(Play(rules, state))).items():
                following[after] += weight * share
        layer = following
    return ended


@pytest.mark.rule("DUEL-03", "DUEL-04", "DUEL-05", "DUEL-06")
def test_a_two_cycle_duel_matches_odds_worked_out_by_hand():
    ann = {"name": "Ann", "level": NEEDED, "skills": {"Diplomacy": {"bonus": 7, "ranks": 7}}}
    bo = {"name": "Bo", "successes": NEEDED, "skills": {"Knowledge (local)": 5}}
    bo["tactics"] = {"credibility challenge": "Knowledge (local)"}
    ended = exactly(load_rules(challenge(opposition=[bo], time_pressure=TURNS // 2), [ann]))
    won, lost = by_hand(0, None, 0, (0, 0), (0, 0), (0, 0))
    assert min(won, lost, 1 - won - lost) > 0.1
    assert ended == pytest.approx({"won": won, "lost": lost, "draw": 1 - won - lost}, abs=1e-12)


def speaker(name, bonus=5):
    skills = ("Bluff", "Diplomacy", "Intimidate", "Knowledge (arcana)")
    return {
        "name": name,
        "level": 4,
        "skills": {s: {"bonus": bonus, "ranks": bonus} for s in skills},
    }


def share_won(data, party, policy="simple", games=300):
    rules, dice, won = load_rules(data, party), RandomDice(1), 0
    dice.narrating = False
    for _ in range(games):
        state = rules.start()
        while not state[OUTCOME]:
            state, _ = rules.apply(state, rules.unattended(Play(rules, state), policy), dice)
        won += state[OUTCOME] == "won"
    return won / games


@pytest.mark.parametrize(
    ("qualities", "party", "rivals", "fair"),
    [([], 1, 1, 1 / 2), (["team"], 2, 2, 1 / 2), (["momentum", "multidirectional"], 1, 2, 1 / 3)],
)
def test_even_sides_win_equally_often_and_a_stronger_one_more(qualities, party, rivals, fair):
    data = challenge(opposition=[speaker(f"R{n}") for n in range(rivals)], qualities=qualities)
    # Three standard errors of 300 games.
    assert share_won(data, [speaker(f"P{n}") for n in range(party)]) == pytest.approx(
        fair, abs=0.087
    )
    assert share_won(data, [speaker(f"P{n}", 10) for n in range(party)], games=80) > fair + 0.17


def test_under_teamwork_good_allies_tip_an_even_duel():
    data = challenge(opposition=[speaker("Bo")], audience="small", cr=3, duelists="Ann")
    party = [speaker("Ann"), speaker("Cy", 10), speaker("Di", 10)]
    assert share_won(data, party, "teamwork", games=100) > 0.65


def next_action(game, policy="simple"):
    return game.rules.unattended(Play(game.rules, game.state), policy)


def test_the_opposition_yields_a_hopeless_exchange_unless_that_loses_the_duel():
    for level, kind in ((10, "yield"), (1, "tactic")):
        game = duel(rivals=[twin("Bo", level=level)])
        say(game, "Logic", 20, modifier=2)
        assert next_action(game).kind == kind


@pytest.mark.parametrize(("die", "tactic"), [(20, "presence"), (1, "logic")])
def test_the_opposition_plays_to_a_bias_only_once_it_has_read_it(die, tactic):
    game = duel(1, die, audience={"size": "small", "biases": {"presence": 5}})
    say(game, "Spurious argument", 2)
    assert next_action(game).tactic == tactic


def test_the_opposition_answers_and_spends_its_own_edges_within_the_partys_tap():
    game = duel()
    act(game, "give-edge", who="Bo")
    do(game, "Let the opposition play itself")
    do(game, "Rhetoric", 12, 3, 14)
    assert game.view().prompt == "Ann must answer Bo's emotional appeal"
