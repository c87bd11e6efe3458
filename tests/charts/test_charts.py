import pytest

import sc_widgets as sc
from tests.helpers import do, scripted
from tests.scenes import PAIR, wall


def lines(figure):
    return {t.name: list(zip(t.x, t.y, strict=True)) for t in figure.data if t.name != "forecast"}


def test_the_race_shows_completion_by_cycle_with_its_guides():
    game = wall(time_pressure=4, thresholds=[{"at": 3, "text": "A ledge"}])
    for face in (10, 10, 2, 2, 10):
        do(game, "Climb", face)
    figure = sc.race_figure(game.view())
    assert lines(figure) == {"Party": [(0, 0), (1, 2), (2, 3)]}
    assert [(s.x0, s.y0) for s in figure.layout.shapes] == [(0, 3), (0, 5), (4, 0)]


def test_individual_completion_gives_each_character_a_line():
    game = wall(qualities=["individual completion"])
    do(game, "Climb", 10)
    assert lines(sc.race_figure(game.view())) == {
        "Ash": [(0, 0), (1, 1)],
        "Briar": [(0, 0), (1, 0)],
    }


def test_the_players_chart_does_not_betray_the_goal_or_deadline():
    near, far = wall(time_pressure=2), wall(time_pressure=30, completion={"successes": 40})
    assert sc.race_figure(near.view("players")) == sc.race_figure(far.view("players"))


def test_sway_is_a_level_and_a_part_of_the_next():
    target = {"name": "<b>Duchess</b>", "primary_skills": ["Bluff"], "completion": {"successes": 4}}
    scene = {"name": "Ball", "rules": "influence", "cr": 1, "phases": 1, "targets": [target]}
    game = scripted(scene, PAIR, dice=[20])
    do(game, "Adjust a counter", counter="influence|Party|<b>Duchess</b>", by=5)
    figure = sc.sway_figure(game.view())
    won, toward = figure.data[:2]
    assert (won.x, toward.x, toward.text) == ((1,), (0.25,), ("1/4",))
    assert figure.layout.yaxis.ticktext[0] == "<b>&lt;b&gt;Duchess&lt;/b&gt;</b>"


def test_a_challenge_with_no_npcs_has_no_sway_chart():
    with pytest.raises(sc.SkillChallengeError, match="no NPCs"):
        sc.sway_figure(wall().view())
