import pytest

import sc_widgets as sc
from sc_widgets.design import comparing
from tests.design.scenes import EVEN, GATE, Inline, race


def test_a_system_is_tuned_and_its_swing_and_tactics_are_worked_out(monkeypatch):
    # The notebook on choosing a system runs all five.
    monkeypatch.setattr(comparing, "SYSTEMS", {"tally": "Tally"})
    table = sc.compare_systems(GATE, EVEN, 0.6, executor=Inline())
    assert abs(table.win[0] - 0.6) <= 0.03
    assert len(sc.design_figure(table).data) == 4

    tally = table.set_index("system").loc["Tally"]
    p, limits = (25 - tally.challenge.dc) / 20, tally.challenge.limits
    assert tally.win == pytest.approx(race(p, *limits))
    assert tally.swing == pytest.approx((race(p + 0.05, *limits) - race(p - 0.05, *limits)) / 2)
    assert tally.tactics == pytest.approx(0)


def test_two_knobs_are_turned_where_one_is_too_coarse(monkeypatch):
    monkeypatch.setattr(comparing, "SYSTEMS", {"tally": "Tally"})
    (tally,) = sc.compare_systems(GATE, EVEN, 0.65, executor=Inline()).itertuples()
    true = race((25 - tally.challenge.dc) / 20, *tally.challenge.limits)
    assert true == pytest.approx(0.65, abs=0.03)
