import os
import time
from concurrent.futures import CancelledError, ThreadPoolExecutor

import psutil
import pytest

import sc_widgets as sc
from sc_widgets.design.pool import Pool
from sc_widgets.design.variants import Variants
from sc_widgets.library import load_rules
from tests.design.scenes import CLIFF, CLIMBERS, EVEN, GATE, Inline, race

SIMPLE = {"policy": "simple", "executor": Inline()}
GRID = {"dc": range(12, 18), "completion": [2, 3, 5]}


def test_a_sweep_matches_the_closed_form_and_draws_a_heat_map():
    table = sc.sweep(GATE, EVEN, GRID, **SIMPLE)
    assert len(table) == 18
    for cell in table.itertuples():
        assert cell.win == pytest.approx(race((25 - cell.dc) / 20, cell.completion, 3))
    heat = sc.design_figure(table).data[0]
    assert (heat.x, heat.y) == ((12, 13, 14, 15, 16, 17), (2, 3, 5))
    assert heat.z[1][3] == 0.5
    # Through a clear cell, a dark page would hide the dark figure that plotly prints on it.
    assert not any("rgba" in colour for _, colour in heat.colorscale)


def test_every_executor_gives_the_same_frame():
    options = {"method": "simulated", "margin": 0.06}
    with ThreadPoolExecutor(2) as threads:
        tables = [sc.sweep(GATE, EVEN, {"dc": 3}, executor=e, **options) for e in (None, threads)]
    assert tables[0].equals(tables[1])
    assert list(tables[0].dc) == [14, 15, 16]


def test_a_simulated_sweep_shows_a_coarse_grid_first():
    seen = []
    over = {"dc": range(11, 20), "completion": [3]}

    def watch(progress):
        if progress.stage == "Refining" and not seen:
            seen.append(progress.so_far())

    table = sc.sweep(GATE, EVEN, over, method="simulated", margin=0.06, watch=watch, **SIMPLE)
    assert list(seen[0].dc) == [11, 13, 15, 17, 19]
    assert None not in sc.design_figure(seen[0]).data[0].z[0]
    assert len(table) == 9


def test_a_cell_that_cannot_be_played_says_why():
    table = sc.sweep(GATE, EVEN, {"completion": [0, 3]}, **SIMPLE)
    assert table.win.isna().tolist() == [True, False]
    assert "cannot be below 1" in table.method[0]
    assert sc.design_figure(table).data[-1].y == (None, 0.5)


@pytest.mark.parametrize(
    ("over", "message"),
    [
        ("deadline", "no knob 'deadline'"),
        (["dc", "completion", "failures"], "one knob, or two"),
        ({"dc": [1.5]}, "whole numbers"),
        ({"dc": range(10**12)}, "at most 10,000"),
        ({"dc": [10**12]}, "whole numbers up to"),
        ({"party_size": [0]}, "runs from 1"),
    ],
)
def test_bad_sweeps_are_refused(over, message):
    with pytest.raises(sc.SkillChallengeError, match=message):
        sc.sweep(GATE, EVEN, over)


def test_sensitivity_ranks_the_knobs():
    table = sc.sensitivity(GATE, EVEN, **SIMPLE).set_index("knob")
    assert table.index[-1] == "DC"
    assert tuple(table.loc["DC", ["down", "up"]]) == pytest.approx(
        (race(0.55, 3, 3), race(0.45, 3, 3))
    )
    assert table.swing["Failures"] == pytest.approx(race(0.5, 3, 4) - race(0.5, 3, 2))


def test_other_parties_lie_around_a_large_one_too():
    crowd = [EVEN[0] | {"name": f"Hero {number}"} for number in range(12)]
    table = sc.across_parties(GATE, crowd, [1], **SIMPLE)
    assert list(table.party_size) == [10, 11, 12, 13, 14]


def test_a_large_limit_can_still_be_raised():
    assert sc.knobs(GATE | {"failures": 30}).high["failures"] > 30
    assert sc.knobs(CLIFF | {"time_pressure": 40}).high["deadline"] > 40


def test_a_number_is_no_knob():
    with pytest.raises(sc.SkillChallengeError, match="no knob"):
        sc.sweep(GATE, over=5)


def test_other_parties_face_the_same_challenge():
    table = sc.across_parties(GATE, EVEN, [1, 9], [1, 5], **SIMPLE)
    # In 5th edition, proficiency rises by 2 between those levels. A tally ignores numbers.
    assert list(table.win) == pytest.approx([0.5, 0.5, race(0.6, 3, 3), race(0.6, 3, 3)])
    follows = Variants(load_rules(CLIFF | {"cr": None}, CLIMBERS)).variant(
        {"party_level": 9, "party_size": 3}
    )
    assert (follows.cr, follows.party.level, follows.party.names) == (
        3,
        9,
        ["Ann", "Bo", "Ann (3)"],
    )


def test_tactics_are_worth_nothing_where_there_is_no_choice():
    plain = sc.tactics(GATE | {"in_turn": True}, EVEN, executor=Inline())
    assert list(plain.gain) == pytest.approx([0, 0, 0])
    aided = sc.tactics(CLIFF, CLIMBERS, executor=Inline(), order="listed")
    assert 0 < aided.gain[1] <= aided.gain[2]
    assert len(sc.design_figure(aided).data[0].y) == 3


def test_each_house_rule_is_flipped_alone():
    timed = CLIFF | {"time_pressure": 3}
    table = sc.house_rules(timed, CLIMBERS, **SIMPLE).set_index("switch")
    flipped = sc.odds(timed | {"house_rules": {"one_try_per_cycle": True}}, CLIMBERS, "simple")
    assert table.win["One try per cycle: on"] == pytest.approx(flipped.win)
    assert table.gain["One try per cycle: on"] < 0
    assert table.gain["Round the clock: on"] == 0


def test_a_watcher_that_raises_stops_the_work():
    def watch(progress):
        if progress.done == 3:
            raise CancelledError

    with pytest.raises(CancelledError):
        sc.sweep(GATE, EVEN, GRID, watch=watch)


def test_the_pool_stops_a_task_under_way_and_carries_on():
    pool = Pool(1)
    first = pool.submit(os.getpid).result(60)
    stuck = pool.submit(time.sleep, 600)
    while not stuck.running():
        time.sleep(0.01)
    pool.abandon(stuck)
    assert pool.submit(os.getpid).result(60) != first
    assert not psutil.pid_exists(first)
    with pytest.raises(ZeroDivisionError):
        pool.submit(divmod, 1, 0).result(60)
