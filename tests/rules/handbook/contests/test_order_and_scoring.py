import pytest

import sc_widgets as sc
from tests.helpers import do, log_text
from tests.rules.handbook.contests.scenes import (
    DARTS,
    act,
    acting,
    board,
    contest,
    doubles,
    give,
    labels,
    needs,
    player,
    players,
    points,
    tags,
)


def worked_example(quality):
    """The Handbook's own: Kyr'shin 12 and Dyne 14, against Shira 16 and Immodine 11."""
    teams = {"party": players("Kyr'shin", "Dyne"), "rivals": players("Shira", "Immodine")}
    return contest(12, 14, 16, 11, begin="Roll initiative", initiative=quality, **teams, **DARTS)


def shooters(game, *dice):
    names = []
    for die in dice:
        names += acting(game)
        do(game, "Shoot", die)
    return names


@pytest.mark.rule("CON-02")
def test_standard_initiative_ignores_the_teams():
    game = worked_example("standard")
    assert shooters(game, *[9] * 5) == ["Shira", "Dyne", "Kyr'shin", "Immodine", "Shira"]


@pytest.mark.rule("CON-03")
def test_rotational_initiative_interleaves_the_teams():
    game = worked_example("rotational")
    assert shooters(game, *[9] * 5) == ["Shira", "Dyne", "Immodine", "Kyr'shin", "Shira"]


@pytest.mark.rule("CON-04")
def test_possession_initiative_keeps_to_one_team_and_resumes_where_it_stopped():
    game = worked_example("possession")
    assert shooters(game, 9, 9, 2) == ["Shira", "Immodine", "Shira"]
    assert shooters(game, 9, 9, 2) == ["Dyne", "Kyr'shin", "Dyne"]
    assert shooters(game, 2, 2) == ["Immodine", "Kyr'shin"]


@pytest.mark.rule("CON-04")
def test_a_team_starts_its_order_again_if_those_still_to_come_are_away():
    game = worked_example("possession")
    act(game, "away", who="Immodine")
    assert shooters(game, 9, 9, 9) == ["Shira"] * 3


@pytest.mark.rule("CON-06")
@pytest.mark.parametrize(("dc", "die", "scored"), [(15, 5, 1), (15, 4, 0), (40, 20, 1), (5, 1, 0)])
def test_a_roll_must_meet_the_dc_and_naturals_decide_with_no_threat(dc, die, scored):
    game = contest(**DARTS | {"scoring_skills": {"ranged attack": dc}})
    do(game, "Shoot", die)
    assert points(game) == (scored, 0)


@pytest.mark.rule("CON-06")
@pytest.mark.parametrize(
    ("dice", "scored"),
    [((20, 5, 3), 1 + 3), ((20, 4), 1), ((4,), -2), ((1, 5), -2), ((1, 4), -2 - 5)],
)
def test_criticals_fumbles_and_backlash_apply_where_they_are_listed(dice, scored):
    game = contest(critical_success="1d4", critical_fumble=5, backlash=2, **DARTS)
    do(game, "Shoot", *dice)
    assert points(game) == (scored, 0)


@pytest.mark.rule("CON-06")
def test_skills_and_ability_checks_score_as_attacks_do():
    ann = player("Ann", abilities={"str": 18}, skills={"Climb": 7})
    game = contest(party=[ann], **DARTS | {"scoring_skills": {"Strength": 10, "Climb": 15}})
    assert needs(game, "Shoot") == (4, 10)
    assert needs(game, "Shoot: Climb") == (7, 15)


@pytest.mark.rule("CON-07")
def test_the_first_to_the_target_wins_at_once():
    game = contest(points=2, **DARTS)
    shooters(game, 9, 9, 9)
    assert (game.outcome, points(game)) == ("won", (2, 1))


@pytest.mark.rule("CON-07")
def test_the_leader_wins_when_time_is_up_and_tied_leaders_play_on():
    game = contest(rivals=players("Bo", "Cy"), **DARTS | {"cycles": 1})
    shooters(game, 9, 9, 2)
    assert (game.outcome, game.view().clock) == ("", "Tie-break")
    assert shooters(game, 2, 9) == ["Ann", "Bo"]
    assert game.outcome == "lost"


@pytest.mark.rule("CON-07")
def test_a_tie_stands_where_the_file_allows_draws():
    game = contest(draws=True, **DARTS | {"cycles": 1})
    shooters(game, 9, 9)
    assert game.outcome == "draw"


@pytest.mark.rule("CON-07")
def test_under_casualties_the_last_team_with_a_point_wins():
    game = contest(rivals=players("Bo", "Cy"), completion="casualties", points=2, **DARTS)
    shooters(game, 9, 9)
    assert points(game) == (1, 1, 0)
    assert shooters(game, 9) == ["Ann"]
    assert game.outcome == "won"


@pytest.mark.rule("CON-07")
def test_a_match_takes_that_many_wins_and_the_race_counts_them():
    game = contest(points=2, match=2, **DARTS)
    give(game, 0, 2)
    give(game, 1, 2)
    give(game, 1, 1)
    assert [team["wins"] for team in board(game)["teams"]] == [1, 1]
    assert points(game) == (0, 1)
    race = game.view().race
    assert ([lane.value for lane in race.lanes], race.goal) == ([2, 3], 4)
    give(game, 1, 1)
    assert game.outcome == "lost"


@pytest.mark.rule("CON-12")
def test_a_push_adds_a_d6_to_one_check_and_each_push_is_harder():
    game = contest(**DARTS)
    assert needs(game, "Ann: push for +1d6") == (0, 10)
    do(game, "Ann: push for +1d6", 10, 4)
    assert needs(game, "Shoot") == (14, 15)
    shooters(game, 9, 9)
    assert needs(game, "Shoot") == (10, 15)
    assert needs(game, "Ann: push for +1d6") == (0, 11)


@pytest.mark.rule("CON-12")
@pytest.mark.parametrize(("con", "pushes"), [(6, 1), (10, 1), (14, 3)])
def test_pushes_in_a_turn_are_one_more_than_the_constitution_bonus(con, pushes):
    game = contest(party=players("Ann", abilities={"con": con}), **DARTS)
    for _ in range(pushes):
        do(game, "Ann: push for a reaction", 19)
    assert tags(game, "Ann") == (f"{1 + pushes} reactions left",)
    assert "no pushes left" in game.offer("Ann: push for a reaction").refusal


@pytest.mark.rule("CON-12")
def test_those_immune_to_nonlethal_damage_cannot_push():
    game = contest(party=players("Ann", features=["immune to nonlethal"]), **DARTS)
    with pytest.raises(sc.SkillChallengeError, match="immune"):
        do(game, "Ann: push for +1d6")


@pytest.mark.rule("CON-13")
@pytest.mark.parametrize(("save", "lost"), [(19, 0), (18, 1), (14, 2), (9, 3)])
def test_the_worked_example_of_a_push_that_fails_by_five(save, lost):
    """2d6 come to 7, so the Fortitude save is DC 22, against Dexterity damage."""
    game = contest(party=players("Kyr'shin", saves={"fortitude": 3}), **DARTS)
    do(game, "Kyr'shin: push for a reaction", 5, 7, save)
    assert "2d6 = 7" in log_text(game)
    assert f"Fortitude save: d20 {save} + 3 = {save + 3} against DC 22" in log_text(game)
    assert tags(game, "Kyr'shin") == ("7 nonlethal", *[f"Dex -{lost}"] * bool(lost))
    assert needs(game, "Shoot") == (10 - lost // 2, 15)


@pytest.mark.rule("CON-13")
def test_a_mental_contest_calls_for_will_and_the_damage_adds_up():
    game = contest(party=players("Ann", abilities={"con": 12}), game="chess")
    do(game, "Ann: push for +1d6", 8, 2, 17)
    do(game, "Ann: push for +1d6", 9, 3, 19)
    assert "Will save: d20 19 + 0 = 19 against DC 20" in log_text(game)
    assert tags(game, "Ann") == ("5 nonlethal", "Int -1")


@pytest.mark.rule("CON-17")
def test_each_hour_brings_a_harder_check_against_fatigue_then_exhaustion():
    game = contest(frequency="10 minutes", **DARTS)

    def an_hour(*checks):
        shooters(game, *[9] * 11)
        do(game, "Shoot", 9, *checks)

    an_hour(9, 10)
    assert ("fatigued" in tags(game, "Ann"), tags(game, "Bo")) == (True, ())
    assert needs(game, "Shoot") == (9, 15)
    an_hour(10, 10)
    assert (tags(game, "Ann")[0], tags(game, "Bo")[0]) == ("exhausted", "fatigued")
    assert needs(game, "Shoot") == (7, 15)


@pytest.mark.rule("CON-18")
def test_a_foul_costs_what_the_gm_says():
    game = contest(foul=2, **doubles(), **DARTS)
    do(game, "Call a foul", who="Bo", what="Spat", costs=1, sits_out=2)
    assert points(game) == (2, -1)
    assert shooters(game, *[2] * 6) == ["Ann", "Amy", "Ben"] * 2
    assert shooters(game, *[2] * 4) == ["Ann", "Amy", "Bo", "Ben"]
    do(game, "Call a foul", who="Amy", forfeits=True)
    assert game.outcome == "lost"


@pytest.mark.rule("CON-18")
def test_a_dispelled_spell_stays_suppressed_for_a_d4_of_cycles():
    game = contest(imbued=["dimensional anchor"], **DARTS)
    do(game, "Dispel an imbued spell", 2)
    shooters(game, 9, 9)
    assert game.view().meters[-1].text == "suppressed for 1 cycle"
    shooters(game, 9, 9)
    assert len(game.view().meters) == 2


@pytest.mark.rule("CON-18")
def test_the_stakes_are_shown_at_the_end():
    game = contest(points=1, benefit="A goose.", penalty="The stocks.", **DARTS)
    assert "goose" not in str(game.stat_block("players"))
    do(game, "Shoot", 9)
    assert game.view("players").ending.rows[-1] == ("Benefit", "A goose.")


def test_a_teammate_may_aid_in_place_of_a_play():
    game = contest(**doubles(), **DARTS)
    do(game, "Aid Amy", 2)
    assert needs(game, "Shoot") == (12, 15)


def test_the_gm_can_shift_every_dc():
    game = contest(**DARTS)
    act(game, "shift-dcs", shift=3)
    assert needs(game, "Shoot") == (10, 18)
    assert "Change the DCs" not in labels(contest(game="chess"))
