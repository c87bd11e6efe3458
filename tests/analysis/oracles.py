"""Three of the cases, worked out apart from the package with icepool's `map`.

Each roll is reduced to its few distinct results before it is mapped, and a state holds only what
can change the outcome, so that these are also fair rivals in the benchmark.
"""

import json
from functools import cache
from pathlib import Path

from icepool import Die, d, d20
from icepool import map as step

import sc_widgets as sc

CASES = Path(__file__).parents[1] / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text())


def case(name, **changes):
    challenge = sc.load_challenge(CASES / f"{name}.challenge.yaml")
    return challenge.revised(**changes), sc.load_party(CASES / f"{name}.party.yaml")


def _passes(face, bonus, dc):
    return face == 20 or (face != 1 and face + bonus >= dc)


def _chances(die, names):
    return {name: float(die.probability(outcome)) for outcome, name in names.items()}


def general_progress(needed=36, cycles=3):
    dc = 32

    def progress(bonus, sides, ability):
        def earned(face):
            if not _passes(face, bonus, dc):
                return 0
            once = d(sides) + ability + max(0, face + bonus - dc) // 5
            confirmed = d20.map(lambda again: _passes(again, bonus, dc))
            return confirmed.if_else(2 @ once, once) if face == 20 else once

        return d20.map(earned)

    checks = [progress(*sheet) for sheet in ((18, 12, 4), (14, 8, 3), (13, 8, 2), (6, 4, 2))]
    total = Die([0])
    for _ in range(cycles):
        for check in checks:
            for _ in range(2):
                total = step(lambda so_far, earned: min(needed, so_far + earned), total, check)
    return _chances(total >= needed, {True: "won", False: "lost"})


def chase_race(squares=30):
    dc, speed, most = 21, 3, 2
    won, lost = (squares, 0), (0, squares)

    def move(bonus):
        def gained(face):
            fives = max(0, face + bonus - dc) // 5
            return speed + (min(most, 1 + fives) if _passes(face, bonus, dc) else 0)

        return d20.map(gained)

    def ash_moves(race, gained):
        if race in (won, lost):
            return race
        return won if race[0] + gained >= squares else (race[0] + gained, race[1])

    def rival_moves(race, gained):
        if race in (won, lost):
            return race
        return lost if race[1] + gained >= squares else (race[0], race[1] + gained)

    ash, rival, race = move(9), move(12), Die([(0, 0)])
    while set(race) - {won, lost}:
        race = step(ash_moves, race, ash, star=False)
        race = step(rival_moves, race, rival, star=False)
    return _chances(race, {won: "won", lost: "lost"})


def composite_five(rounds=3, size=5):
    dc, bonuses, left_by = 18, (13, 11, 10, 9, 7)[:size], (-2, -1, 1, 2)

    @cache
    def roll(modifier):
        def graded(face):
            band = max(0, min(3, (face + modifier - dc + 10) // 5))
            return band + (face == 20) - (face == 1), left_by[band]

        return d20.map(graded)

    def rolls(place, played):
        def rolled(state):
            victory, group, points, carried = state

            def after(result):
                carry = result[1] if played < rounds else 0
                kept = (*carried[:place], carry, *carried[place + 1 :])
                return victory, group, points + result[0], kept

            modifier = bonuses[place] + group + carried[place] - 2 * (played - 1)
            return roll(modifier).map(after, star=False)

        return rolled

    def scored(state):
        victory, group, points, carried = state
        tier = max(0, min(3, points // size))
        return victory + tier, group + left_by[tier], 0, carried

    game = Die([(0, 0, 0, (0,) * size)])
    for played in range(1, rounds + 1):
        for place in range(size):
            game = step(rolls(place, played), game, star=False)
        game = step(scored, game, star=False)
    tiers = game.map(lambda state: min(3, state[0] // rounds), star=False)
    return _chances(tiers, dict(enumerate(("disaster", "disadvantage", "advantage", "miracle"))))
