import pytest

import sc_widgets as sc
from tests.helpers import do
from tests.rules.handbook.contests.scenes import (
    DARTS,
    act,
    acting,
    board,
    challenge,
    contest,
    player,
    players,
)


def rows(game, viewer="gm"):
    return {row.label: row.text for part in game.stat_block(viewer) for row in part.rows}


def teams(game):
    return [team["members"] for team in board(game)["teams"]]


@pytest.mark.rule("CON-01")
def test_the_samples_cover_the_ten_types():
    samples = sc.samples().query("rules == 'contest'").id
    assert {rows(sc.new_game(sample))["Type"] for sample in samples} == {
        *("perfect deterministic strategy", "imperfect deterministic strategy", "grapple"),
        *("invasion", "judgment", "momentum", "net", "trivia recollection", "striking"),
        *("imperfect stochastic strategy", "unopposed target"),
    }


@pytest.mark.rule("CON-01")
def test_the_stat_block_lists_a_games_elements():
    block = rows(sc.new_game("badminton"), "players")
    assert block["Teams"] == "2 teams of 2"
    assert block["Initiative"] == "rotational"
    assert block["Scoring skills"] == "Ranged attack (DC 18)"
    assert block["Frequency"] == "1 minute"
    assert block["Points"] == "first to 21 points"
    assert block["Foul"] == "1 point to the other side"
    assert "match (3 wins)" in block["Qualities"]


@pytest.mark.rule("CON-01")
def test_effects_go_by_the_strongest_rival_and_xp_by_the_average():
    rivals = [player("Bo", level=8), player("Ben", level=2)]
    game = contest(party=players("Ann", "Amy"), rivals=rivals, special="Fumes", **DARTS)
    assert rows(game)["CR"] == "8 for effects; 1,600 XP"
    assert rows(game)["Special"] == "Fumes (save DC 18)"


def test_short_teams_are_filled_out_with_generated_players():
    ours, theirs = teams(contest(game="baseball"))
    assert ours == ("Ann", *(f"Ally {n}" for n in range(1, 9)))
    assert theirs == ("Bo", *(f"Rival {n}" for n in range(1, 9)))


def test_the_ablest_play_unless_the_file_names_others():
    party = [player("Ann"), player("Amy", abilities={"int": 18})]
    assert teams(contest(party=party, game="chess"))[0] == ("Amy",)
    assert teams(contest(party=party, game="chess", players="Ann"))[0] == ("Ann",)


def test_an_attack_that_the_sheet_lacks_is_marked_as_assumed():
    game = contest(party=[{"name": "Ann", "level": 4, "abilities": {"dex": 14}}], **DARTS)
    assert rows(game)["Ann"] == "Ranged attack +6 (assumed)"


@pytest.mark.rule("CON-18")
def test_unusual_teams_need_the_gms_word_and_draw_a_warning():
    game = contest(game="baseball", team_size=5, unusual_teams=True)
    assert [len(team) for team in teams(game)] == [5, 5]
    assert "do not list teams of 5" in game.rules.challenge.warnings()[0]


def test_a_latecomer_waits_on_the_bench_and_a_substitute_takes_the_others_place():
    game = contest(game="baseball")
    fielders = dict(game.rules.posts)
    act(game, "join", character=player("Zed", ranged_attack=0))
    assert board(game)["bench"] == ("Zed",)
    do(game, "Substitute", leaving="Ann", entering="Zed")
    assert (acting(game), board(game)["bench"]) == (["Zed"], ("Ann",))
    fielders["Zed"] = fielders.pop("Ann")
    assert game.rules.posts == fielders
    with pytest.raises(sc.SkillChallengeError, match="Rival 1"):
        act(game, "join", character=player("Rival 1"))


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({}, "Add 'game:'"),
        ({"game": "badmington"}, "badminton"),
        ({"type": "grapple"}, "game: pig wrestling"),
        ({"game": "badminton", "team_size": 3}, "of 1 to 2, not 3"),
        ({"game": "baseball", "team_size": 4}, "of 9, not 4"),
        ({"game": "poker", "teams": 7}, "At most 6 teams"),
        ({"game": "poker", "ante": 30}, "Raise the 'buy_in'"),
        ({"game": "chess", "opposition": players("Bo", "Cy")}, "room for 1"),
        ({"game": "chess", "players": ["Ann", "Amy"]}, "room for 1"),
        ({"game": "chess", "players": ["Anne"]}, "Ann"),
        ({"game": "chess", "opposition": players("Ann")}, "Ann"),
        ({"game": "chess", "backlash": 2}, "cannot be changed in chess"),
        ({"game": "horseshoes", "opposition": players("A", "B", "C", team="Us")}, "Us has 3"),
        ({"game": "baseball", "posts": {"Ann": "goal"}}, "zone"),
        ({"type": "target", "scoring_skills": {"Climb": 10}}, "Say when it ends"),
        (DARTS | {"dogpile": True}, "needs 'block'"),
        (DARTS | {"rings": [{"name": "eye", "over": 5, "points": 2}]}, "outside in"),
        (DARTS | {"type": "invasion", "formation": [1, 1]}, "a number for each zone"),
        ({"type": "judgment"}, "either 'phases'"),
        ({"game": "trivia", "scaled": True}, "List 'topics'"),
    ],
)
def test_a_bad_set_up_is_refused_with_the_reason(keys, reason):
    with pytest.raises(sc.SkillChallengeError, match=reason):
        sc.new_game(challenge(**keys), players("Ann", "Amy"))


def test_a_doubles_pair_of_three_is_refused():
    game = contest(game="skip rope")
    with pytest.raises(sc.SkillChallengeError, match="A pair is two players"):
        do(game, "Choose the doubles pair", who=["Ann", "Ally 1", "Ally 2"])
