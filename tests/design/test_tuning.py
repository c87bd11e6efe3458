import pytest

import sc_widgets as sc
from sc_widgets.design.editing.starters import KINDS, new_data
from sc_widgets.design.knobs import knobs_of
from sc_widgets.design.variants import Variants, measure
from sc_widgets.library import catalogue, load_rules
from tests.design.scenes import CLIFF, CLIMBERS, EVEN, GATE, Inline, play_outs, race


def tune(*args, **options):
    return sc.tune(*args, **options, executor=Inline())


def test_each_way_has_the_odds_that_it_claims_by_the_closed_form():
    ways = tune(GATE, EVEN, 0.7, policy="simple")
    assert len(ways) >= 2
    assert ways.reached[0]
    assert ways.changes.is_unique
    for way in ways.itertuples():
        true = race((25 - way.challenge.dc) / 20, *way.challenge.limits)
        assert way.win == pytest.approx(true)
        assert abs(true - 0.7) <= (0.03 if way.reached else 0.05)


def test_a_length_is_met_too():
    ways = tune(GATE, EVEN, 0.7, cycles=6).query("reached")
    assert len(ways)
    assert ((ways.cycles - 6).abs() <= 0.9).all()


def test_ways_hold_up_in_independent_play_outs():
    ways = tune(CLIFF, CLIMBERS, 0.6, cycles=3)
    assert ways.reached[0]
    for way in ways.head(2).itertuples():
        won, cycles = play_outs(load_rules(way.challenge, CLIMBERS), 1200)
        assert won == pytest.approx(way.win, abs=0.03)
        assert cycles == pytest.approx(way.cycles, rel=0.05)


def test_simulated_ways_are_counted_again_more_finely():
    ways = tune(GATE, EVEN, 0.7, policy="simple", method="simulated")
    assert (ways.margin <= 0.015).all()
    for way in ways.itertuples():
        assert way.win == pytest.approx(
            race((25 - way.challenge.dc) / 20, *way.challenge.limits), abs=0.03
        )


def test_a_lone_count_is_played_in_halves_that_make_the_full_margin():
    # Passing on a 9, 3 successes before 3 failures are 68.3%.
    (way,) = tune(GATE, EVEN, 0.7, knobs="dcs", policy="simple", method="simulated").itertuples()
    assert way.challenge.dc == 13
    assert 0.014 < way.margin <= 0.015
    assert way.win == pytest.approx(race(0.6, 3, 3), abs=0.02)


def test_a_point_far_from_the_aim_gets_only_a_glance():
    job = Variants(load_rules(GATE, EVEN)).job({}, method="simulated", margin=0.03)
    assert measure(job._replace(wanted=(0.8, 0.9))).margin > 0.06
    assert measure(job._replace(wanted=(0.45, 0.55))).margin <= 0.03


@pytest.mark.parametrize(
    ("chance", "dc", "rounds"),
    # For the first, one round at DC 18 looks near on a rough count, and is not.
    [(0.63, 15, 2), (0.56, 11, 6)],
)
def test_the_rounds_and_the_dc_of_a_composite_challenge_move_together(chance, dc, rounds):
    party = [EVEN[0] | {"name": name} for name in ("Ann", "Bo", "Cy", "Di")]
    vault = {"name": "The vault", "rules": "composite", "rounds": 3, "skills": ["Athletics"]}
    way = tune(vault, party, chance, policy="simple").iloc[0]
    assert (way.reached, way.challenge.dc, way.challenge.rounds) == (True, dc, rounds)


def test_a_far_longer_scene_is_offered_only_if_nothing_else_may_change():
    # At 4 in 5, 3 successes come before 3 failures 94% of the time, in about 2 rounds.
    gate = GATE | {"dc": 9}
    assert tune(gate, EVEN, 0.3, policy="simple").cycles.max() < 6
    assert tune(gate, EVEN, 0.3, knobs="completion", policy="simple").reached[0]


def test_locked_knobs_stay_and_the_nearest_is_given_when_no_way_exists():
    # At even odds, 3 successes before 4 or 5 failures are 65.6% and 77.3%.
    (way,) = tune(GATE, EVEN, 0.7, knobs="failures", policy="simple").itertuples()
    assert (way.reached, way.changes) == (False, "Failures 3 \u2192 4")
    assert way.win == pytest.approx(42 / 64)
    assert way.challenge == sc.load_challenge(GATE | {"failures": 4})


def test_a_deadline_that_games_do_not_reach_is_not_offered():
    # A deadline of up to 6 makes the party hurry, and so fail more often, long before it comes.
    hurried = sc.odds(CLIFF | {"time_pressure": 6}, CLIMBERS)
    assert hurried.lengths.get(6, 0) < 0.01
    ways = tune(CLIFF, CLIMBERS, hurried.win, knobs="deadline")
    assert ways.reached[0]
    assert not {way.deadline for way in ways.challenge} & {4, 5, 6}


def test_a_challenge_that_is_already_right_needs_no_change():
    assert list(tune(GATE, EVEN, 0.5, policy="simple").changes) == ["No change"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"chance": 70}, "between 0 and 1"),
        ({"cycles": 0}, "from 1 to 100"),
        ({"knobs": ["faliures"]}, "Did you mean 'failures'"),
        ({"knobs": ["opposition"]}, "Unlock a knob"),
        ({"knobs": 5}, "no knob"),
        ({"policy": "clever"}, "no policy"),
        ({"executor": 2}, "get_executor"),
    ],
)
def test_bad_requests_are_refused(options, message):
    with pytest.raises(sc.SkillChallengeError, match=message):
        sc.tune(GATE, EVEN, **options)


@pytest.mark.parametrize("source", [*catalogue(), *(new_data(kind, 4) for kind in KINDS)], ids=str)
def test_a_knob_reads_back_what_it_was_turned_to_and_moves_no_other(source):
    variants = Variants(load_rules(source))
    before = {key: knob.value for key, knob in knobs_of(variants.rules).items()}
    for key in before:
        knob = variants.knobs[key]
        value = knob.value + (1 if knob.value < knob.high else -1)
        after = knobs_of(variants.variant({key: value}))
        assert {k: each.value for k, each in after.items()} == before | {key: value}


def test_dcs_move_together_and_take_their_words_again_on_the_table():
    skills = {"Climb": "average", "Swim": "difficult", "Ride": "opposed +8"}
    tuned = Variants(load_rules(CLIFF | {"primary_skills": skills})).challenge({"dc": 22})
    # At CR 3 the table has 14, 19, 21, 24 and 26.
    assert tuned.to_data()["primary_skills"] == {
        "Climb": {"dc": 22},
        "Swim": {"dc": 27},
        "Ride": {"opposed": 11},
    }
    again = Variants(load_rules(tuned)).challenge({"dc": 19})
    assert again == sc.load_challenge(CLIFF | {"primary_skills": skills})


@pytest.mark.parametrize("kind", KINDS)
def test_bonuses_reach_the_checks_of_every_kind(kind):
    rivals = {"opposition": 1} if kind == "influence" else {}
    skills = {"game": "skip rope"} if kind == "contest" else {}
    variants = Variants(load_rules(new_data(kind, 5) | rivals | skills))

    def first_checks(values):
        game = sc.Game(variants.variant(values), attended=False)
        game.act(
            "Start in listed order"
            if any(o.label.startswith("Start in") for o in game.offers())
            else game.offers()[0].action
        )
        while not (checks := [o.check for o in game.offers() if o.check and o.group == "main"]):
            game.play_on()
        return checks[0], game.rules

    plain, rules = first_checks({})
    blessed, _ = first_checks({"party_bonus": 3})
    assert (blessed.bonus, blessed.extra) == (plain.bonus, plain.extra + 3)
    if "rival_bonus" in variants.knobs:
        stronger = variants.variant({"rival_bonus": 3})
        assert stronger.stat_block(stronger.lens(stronger.start(), "gm")) != rules.stat_block(
            rules.lens(rules.start(), "gm")
        )
