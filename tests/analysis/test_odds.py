import gc
import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import sc_widgets as sc
from sc_widgets.analysis import estimates, memo
from sc_widgets.cli import app
from tests.analysis.oracles import CASES, EXPECTED, case
from tests.helpers import do, scripted
from tests.scenes import PAIR, WALL

#: Two successes before two failures, at even chances.
TOSS = {"name": "Toss", "rules": "tally", "successes": 2, "failures": 2, "dc": 11}
TOSS |= {"skills": ["Athletics", "Stealth"]}
ASH = [{"name": "Ash", "skills": {"Athletics": 0, "Stealth": -5}}]


def test_every_table_of_a_game_small_enough_to_count_by_hand():
    odds = sc.odds(TOSS, ASH)
    assert (odds.method, odds.margin, odds.policy, odds.games) == ("exact", 0, "teamwork", 0)
    assert odds.to_frame().chance.to_dict() == pytest.approx({"won": 0.5, "lost": 0.5})
    ends = odds.cycles.set_index(["cycle", "outcome"]).chance.to_dict()
    assert ends == pytest.approx({(c, end): 0.25 for c in (2, 3) for end in ("won", "lost")})
    assert odds.expected_cycles == pytest.approx(2.5)
    assert list(odds.characters.loc["Ash"]) == pytest.approx([1.25, 1, 0])
    bands = odds.completion.query("lane == 'Successes'").set_index("cycle")
    assert list(bands.loc[2, ["low", "median", "high"]]) == [0, 1, 2]


def test_damage_demerits_and_tiers():
    # One check at even chances, and a second if that fails. Each failure is a demerit and 1d6.
    wall = WALL | {"completion": {"successes": 1}, "failures_allowed": 2, "demerits": 3}
    wall |= {
        "primary_skills": {"Climb": 16},
        "backlash": {"margin": 1, "effects": [{"damage": "1d6"}]},
    }
    odds = sc.odds(wall, PAIR[:1], "simple")
    assert odds.expected_demerits == pytest.approx({"Party": 0.75})
    assert odds.expected_damage == pytest.approx(0.75 * 3.5)
    tiers = {(row.outcome, row.tier): row.chance for row in odds.tiers.itertuples()}
    assert tiers == pytest.approx(
        {("won", "0 demerits"): 0.5, ("won", "1 demerit"): 0.25, ("lost", "2 demerits"): 0.25}
    )


def test_sway_levels_sum_to_one_and_anyone_is_the_partys_highest():
    sway = sc.odds("would-be-wedding", method="simulated", margin=0.2).sway
    assert list(sway.sum(axis=1)) == pytest.approx([1] * len(sway))
    for _, rows in sway.groupby("npc"):
        assert rows.major.xs("anyone", level="who").item() + 1e-9 >= rows.major.max()
        assert rows.none.xs("anyone", level="who").item() <= rows.none.min() + 1e-9


def test_odds_from_the_middle_of_a_game_count_what_has_happened():
    game = scripted(TOSS, ASH)
    do(game, "Athletics", 15)
    odds = sc.odds(game)
    assert odds.win == pytest.approx(0.75)
    assert odds.characters.earned["Ash"] == pytest.approx(1.75)
    assert "Play goes on from round 2, as it stands." in odds.assumptions
    do(game, "Athletics", 15)
    assert sc.odds(game).outcomes == {"won": 1, "lost": 0}
    game.undo()
    assert sc.odds(game).win == pytest.approx(0.75)


def test_odds_from_an_open_choice():
    game = scripted(*case("breakthroughs-simple", breakthroughs=2, setbacks=1))
    exceptional = next(o for o in game.offers() if o.label.startswith("Exceptional"))
    do(game, exceptional.label, 20, modifier=20)
    assert not game.outcome
    assert sc.odds(game, policy="best").win == 1


@pytest.mark.parametrize("method", ["exact", "simulated"])
def test_a_game_that_may_not_end_is_unresolved(method):
    # Only a natural 20 passes, and failures cost nothing. There are two tries a cycle.
    endless = WALL | {"primary_skills": {"Climb": 60}, "completion": {"successes": 1}}
    endless["failures_allowed"] = False
    odds = sc.odds(endless, PAIR[:1], "simple", cycles=10, method=method, margin=0.02)
    assert odds.outcomes["unresolved"] == pytest.approx(0.95**20, abs=1.5 * odds.margin or 1e-9)
    assert odds.outcomes["lost"] == 0
    assert "A game is unresolved if 10 more cycles do not end it." in odds.assumptions


@pytest.mark.parametrize("policy", ["simple", "teamwork", "best"])
def test_a_game_that_nobody_can_play_is_wholly_unresolved(policy):
    locked = WALL | {"primary_skills": ["Spellcraft"], "qualities": ["specific skills"]}
    odds = sc.odds(locked, PAIR[:1], policy)
    assert odds.outcomes == pytest.approx({"won": 0, "lost": 0, "unresolved": 1})
    assert odds.expected_cycles is None
    assert "unresolved" in str(odds)


def test_a_seed_repeats_a_simulation_with_or_without_estimates_on_the_way():
    settings = {"method": "simulated", "margin": 0.03}
    first, *_, last = estimates(WALL, PAIR, seed=5, **settings)
    assert (first.final, last.final) == (False, True)
    assert first.margin > last.margin
    assert last.outcomes == sc.odds(WALL, PAIR, seed=5, **settings).outcomes
    assert last.outcomes != sc.odds(WALL, PAIR, seed=6, **settings).outcomes
    assert gc.isenabled()


def test_trees_that_grow_too_large_are_dropped_without_changing_the_games(monkeypatch):
    settings = {"method": "simulated", "margin": 0.2}
    kept = sc.odds("staying-the-course", **settings).to_data()
    monkeypatch.setattr(memo, "MAX_BYTES", 300_000)
    assert sc.odds("staying-the-course", **settings).to_data()["cycles"] == kept["cycles"]


def test_a_crowd_falls_back_to_simulation():
    crowd = [PAIR[0] | {"name": f"Hero {number}"} for number in range(40)]
    assert sc.odds(WALL, crowd, margin=0.3).method == "simulated"
    with pytest.raises(sc.SkillChallengeError, match="too large to work out exactly"):
        sc.odds(WALL, crowd, method="exact")
    assert gc.isenabled()


def test_assumed_figures_are_named_only_where_they_count():
    def assumed(*source):
        odds = sc.odds(*source, method="simulated", margin=0.2)
        return [line for line in odds.assumptions if line.startswith("Assumed")]

    assert assumed(WALL, PAIR) == []
    progress = WALL | {"completion": {"progress": 10}, "primary_skills": {"Climb": 15}}
    assert assumed(progress, PAIR[:1]) == ["Assumed for Ash: Climb ranks 5."]
    sheets = [{"name": "Ash", "level": 3, "skills": {"Nature": 9}}, ASH[0] | {"name": "Briar"}]
    sheets[1]["hit_points"] = 30
    assert assumed("a-buyer-in-need", sheets) == ["Assumed for Ash: hit points 32."]
    assert assumed(TOSS, [{"name": "Ash"}]) == ["Assumed for Ash: no training in any skill."]


def test_names_stay_text_in_the_notebook_display():
    html = sc.odds(TOSS | {"name": "<b>Toss"}, [ASH[0] | {"name": "<img src=x>"}])._repr_html_()
    assert "&lt;img src=x&gt;" in html
    assert "<img" not in html
    assert "<b>Toss" not in html
    assert "50.0% to win" in html


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"policy": "teamwrok"}, "teamwork"),
        ({"order": "random"}, "order"),
        ({"method": None}, "method"),
        ({"margin": 0}, "'margin' is a number from"),
        ({"margin": float("nan")}, "'margin' is a number from"),
        ({"cycles": "many"}, "'cycles' is a number from"),
        ({"seed": 1.5}, "'seed' is a whole number"),
        ({"margins": 0.1}, "margin"),
    ],
)
def test_a_bad_setting_is_named(settings, message):
    with pytest.raises(sc.SkillChallengeError, match=message):
        sc.odds(TOSS, ASH, **settings)


def test_a_game_takes_no_other_party():
    with pytest.raises(sc.SkillChallengeError, match="its own party"):
        sc.odds(scripted(TOSS, ASH), PAIR)


def test_advice_gives_each_move_its_chance_and_can_be_taken():
    game = scripted(TOSS, ASH, dice=[20])
    advice = sc.advice(game)
    assert (advice.method, advice.policy) == ("exact", "best")
    # After a success the party wins 3 times in 4, and after a failure once.
    expected = {"Athletics": 0.5 * 0.75 + 0.5 * 0.25, "Stealth": 0.25 * 0.75 + 0.75 * 0.25}
    assert {tip.label: tip.win for tip in advice} == pytest.approx(expected)
    assert list(advice.to_frame().label) == ["Athletics", "Stealth"]
    assert "Best for the party: Athletics" in repr(advice)
    game.act(advice[0].action)
    assert sc.advice(game)[0].win == pytest.approx(0.75)


def test_the_best_tip_is_worth_as_much_as_best_play():
    game = scripted(*case("breakthroughs-simple"))
    assert sc.advice(game)[0].win == pytest.approx(sc.odds(game, policy="best").win)


def test_advice_in_a_large_game_says_that_teamwork_follows():
    advice = sc.advice(scripted("a-buyer-in-need"))
    assert (advice.method, advice.policy) == ("simulated", "teamwork")
    assert "Do nothing" in [tip.label for tip in advice]
    assert 0 < advice.margin < 0.05


def test_advice_needs_a_game_under_way():
    game = scripted(TOSS, ASH, begin=False)
    for source, message in ((TOSS, "a game in play"), (game, "has not begun")):
        with pytest.raises(sc.SkillChallengeError, match=message):
            sc.advice(source)
    for label in ("Start", "Success", "Success"):
        game.act(label)
    with pytest.raises(sc.SkillChallengeError, match="is over"):
        sc.advice(game)


def command(*arguments):
    return CliRunner().invoke(app, ["odds", *map(str, arguments)])


def test_the_command_prints_text_or_json():
    files = CASES / "chase-race.challenge.yaml", "--party", CASES / "chase-race.party.yaml"
    options = (*files, "--policy", "simple", "--order", "listed")
    assert "44.6% to win\nExact. Policy: simple." in command(*options).stdout
    data = json.loads(command(*options, "--json").stdout)
    assert data["outcomes"] == pytest.approx(EXPECTED["chase-race"]["outcomes"], abs=1e-9)
    assert (data["method"], data["margin"], data["policy"]) == ("exact", 0, "simple")


def test_the_command_names_a_mistake_without_a_traceback():
    result = command("race-to-the-tom")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "race-to-the-tomb" in result.stderr


def test_a_dashboard_and_the_command_line_start_without_the_solver():
    script = (
        "import sys, sc_widgets.cli, sc_widgets.analysis.live\n"
        "print(*{'numpy', 'pandas', 'sc_widgets.analysis.memo'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == []


def test_somebody_who_loses_ground_has_no_share_of_the_work():
    table = sc.odds("poker", margin=0.05).characters
    assert table.earned.min() < 0 < table.earned.max()
    assert (table.share.min(), table.share.max()) == (0, 1)
