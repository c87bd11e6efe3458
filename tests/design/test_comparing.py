import pytest

import sc_widgets as sc
from tests.design.scenes import EVEN, GATE, Inline, race


def test_five_systems_are_tuned_to_one_chance_and_set_side_by_side():
    table = sc.compare_systems(GATE, EVEN, 0.6, executor=Inline())
    assert [c.rules for c in table.challenge] == [
        "general",
        "hit-points",
        "tally",
        "breakthroughs",
        "composite",
    ]
    assert table.reached.all()
    assert ((table.win - 0.6).abs() <= 0.03).all()
    assert (table.swing > 0).all()
    assert len(sc.design_figure(table).data) == 4

    tally = table.set_index("system").loc["Tally"]
    p, limits = (25 - tally.challenge.dc) / 20, tally.challenge.limits
    assert tally.win == pytest.approx(race(p, *limits))
    assert tally.swing == pytest.approx((race(p + 0.05, *limits) - race(p - 0.05, *limits)) / 2)
    assert tally.tactics == pytest.approx(0)
