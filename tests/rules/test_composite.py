"""The composite system. At level 1 the base DC is 18, so +8 needs a 10 for two points."""

import pytest

import sc_widgets as sc
from sc_widgets.core.gm import Adjust, SetAway
from sc_widgets.core.play import Play
from sc_widgets.core.turns import EndCycle
from sc_widgets.rules.composite import base_dc
from tests.helpers import do, log_text, scripted

SKILLS = {"Nature": 8, "History": 8, "Arcana": 8}


def game_of(names="Ash Briar", sheet=None, dice=(), **keys):
    party = [{"name": name, "skills": SKILLS, **(sheet or {})} for name in names.split()]
    challenge = {"name": "Test", "rules": "composite", "skills": list(SKILLS), **keys}
    return scripted(challenge, party, dice)


def meter(game, label):
    return next(each.value for each in game.view().meters if each.label == label)


def points(game):
    return meter(game, "Points this round")


def extra(game, skill):
    return game.offer(skill).check.extra


def sheet_after(game):
    return game.party_after().characters[0]


@pytest.mark.rule("CMP-01")
def test_the_base_dc_follows_the_published_table():
    table = {1: 18, 2: 19, 3: 19, 10: 23, 19: 27, 20: 28, 21: 29, 22: 30, 29: 33, 30: 34}
    assert {level: base_dc(level) for level in table} == table
    assert game_of(level=10).offer("Nature").check.dc == 23
    assert game_of(level=10, dc=12).offer("Nature").check.dc == 12


@pytest.mark.rule("CMP-01")
@pytest.mark.parametrize(
    ("total", "scored", "carried"),
    [(10, 0, -2), (12, 0, -2), (13, 1, -1), (17, 1, -1), (18, 2, 1), (22, 2, 1), (23, 3, 2)],
)
def test_a_roll_scores_by_its_band_and_carries_into_the_next_round(total, scored, carried):
    game = game_of()
    do(game, "Nature", total - 8)
    assert points(game) == scored
    do(game, "Nature", 10)
    assert extra(game, "History") - meter(game, "Group modifier") == carried


@pytest.mark.rule("CMP-01")
def test_a_carry_over_lapses_after_a_round_without_a_roll():
    game = game_of()
    do(game, "Nature", 15)
    do(game, "Nature", 10)
    do(game, EndCycle())
    assert extra(game, "History") == meter(game, "Group modifier") == 1 - 2


@pytest.mark.rule("CMP-02")
def test_a_natural_1_costs_a_point_and_a_surge_if_there_is_one():
    game = game_of("Ash Briar Cole", {"surges": 1})
    do(game, "Nature", 1)
    assert (points(game), sheet_after(game).surges) == (-1, 0)
    do(game, EndCycle())
    do(game, "History", 1)
    assert sheet_after(game).surges == 0


@pytest.mark.rule("CMP-02")
def test_naturals_adjust_the_band_and_leave_its_carry_over():
    game = game_of(dc=5)
    do(game, "Nature", 1)  # 9 is in the 2-point band.
    assert points(game) == 1
    assert "+1 next round" in game.view().seats[0].tags


@pytest.mark.rule("CMP-02")
@pytest.mark.parametrize(
    ("reward", "held"), [("Surge", (3, 0)), ("Action point", (2, 1)), ("Treasure", (2, 0))]
)
def test_a_natural_20_adds_a_point_and_the_reward_that_the_gm_or_the_file_picks(reward, held):
    sheet = {"surges": 2, "action_points": 0}
    asked, stated = game_of(sheet=sheet), game_of(sheet=sheet, reward=reward)
    do(asked, "Nature", 20, reward)
    do(stated, "Nature", 20)
    for game in (asked, stated):
        assert points(game) == 4
        assert (sheet_after(game).surges, sheet_after(game).action_points) == held


@pytest.mark.rule("CMP-03")
@pytest.mark.parametrize(
    ("faces", "victory", "modifier"),
    [
        ((1, 4), 0, -2),
        ((4, 9), 0, -2),
        ((9, 9), 1, -1),
        ((9, 10), 1, -1),
        ((10, 10), 2, 1),
        ((10, 15), 2, 1),
        ((15, 15), 3, 2),
        ((20, 20), 3, 2),
    ],
)
def test_a_rounds_total_is_graded_by_the_size_of_the_party(faces, victory, modifier):
    game = game_of()
    for face in faces:
        do(game, "Nature", face)
    assert (meter(game, "Victory points"), meter(game, "Group modifier")) == (victory, modifier)
    assert points(game) == 0


@pytest.mark.rule("CMP-03")
def test_group_modifiers_add_up_and_only_those_taking_part_count():
    game = game_of()
    do(game, "Nature", 15)
    do(game, "Nature", 15)
    do(game, SetAway(who="Briar"))
    do(game, "History", 6)  # 6 + 8 + 2 + 2 = 18: two points from a party of one.
    assert (meter(game, "Victory points"), meter(game, "Group modifier")) == (5, 3)


@pytest.mark.rule("CMP-04", "CMP-09")
@pytest.mark.parametrize(
    ("victory", "result", "xp"),
    [
        (2, "disaster", 250),
        (3, "disadvantage", 375),
        (5, "disadvantage", 375),
        (6, "advantage", 375),
        (8, "advantage", 375),
        (9, "miracle", 500),
    ],
)
def test_the_published_example_ends_and_pays_as_printed(victory, result, xp):
    game = scripted("three-rounds-five-heroes")
    do(game, Adjust(counter="victory", by=str(victory)))
    for _ in range(3):
        assert not game.outcome
        do(game, EndCycle())
    assert (game.outcome, game.view().ending.xp) == (result, xp)
    assert (result in game.rules.wins) == (result != "disaster")
    assert game.rules.challenge.results[result] in dict(game.view("players").ending.rows).values()


@pytest.mark.rule("CMP-09")
def test_minion_xp_rounds_halves_up():
    game = game_of("Ash", level=6, rounds=1)
    do(game, "Nature", 13)
    assert (game.outcome, game.view().ending.xp) == ("advantage", 63)


@pytest.mark.rule("CMP-05")
def test_repeating_a_skill_costs_2_more_each_round_until_it_is_rested():
    game = game_of("Ash", rounds=6)
    penalties = []
    for skill in ("Nature", "Nature", "Nature", "History"):
        do(game, skill, 10)
        penalties.append(extra(game, "Nature") - extra(game, "Arcana"))
    assert penalties == [-2, -4, -6, 0]


@pytest.mark.rule("CMP-06", "CMP-05")
def test_an_action_point_adds_a_roll_and_the_better_one_carries_over():
    game = game_of(sheet={"action_points": 2})
    do(game, "Nature", 15)
    do(game, "Action point: Ash")
    with pytest.raises(sc.SkillChallengeError, match="other than Nature"):
        game.act("History", skill="Nature")
    do(game, "History", 9)
    assert (points(game), sheet_after(game).action_points) == (4, 1)
    assert "Action point: Ash" not in [offer.label for offer in game.offers()]
    do(game, "Nature", 4)
    do(game, "Score the round")
    assert meter(game, "Victory points") == 2
    assert [extra(game, skill) for skill in SKILLS] == [1 + 2 - 2, 1 + 2 - 2, 1 + 2]


@pytest.mark.rule("CMP-06")
def test_the_round_waits_for_action_points_only_while_somebody_has_one():
    game = game_of("Ash", {"action_points": 1})
    do(game, "Nature", 9)
    assert game.view().prompt == "1 point this round. Any action points?"
    do(game, "Action point: Ash")
    do(game, "History", 10)
    assert meter(game, "Victory points") == 3
    do(game, "Arcana", 10)
    assert game.view().clock == "Round 3 of 3"


@pytest.mark.rule("CMP-07")
def test_aid_rerolls_an_earlier_roll_and_its_natural_effects():
    game = game_of("Ash Briar Cole", {"surges": 3})
    do(game, "Nature", 1)
    do(game, "Aid Ash", 15)
    assert (points(game), sheet_after(game).surges, extra(game, "Nature")) == (3, 3, -3)
    assert "+2 next round" in game.view().seats[0].tags
    assert "already aiding" in game.offer("Aid Cole").refusal


@pytest.mark.rule("CMP-07")
def test_aid_given_early_is_a_choice_after_the_roll_and_the_reroll_stands():
    game = game_of("Ash Briar Cole")
    do(game, "Aid Briar")
    do(game, "Nature", 12)
    assert points(game) == 1
    do(game, "Nature", 10)
    assert game.offer("Keep the roll").detail == "2 points"
    do(game, "Reroll", 4)
    assert (points(game), game.view().prompt) == (1, "Cole's turn")


@pytest.mark.rule("CMP-08")
def test_two_surges_buy_3_before_the_roll_and_1_after():
    game = game_of(sheet={"surges": 3})
    do(game, "Heroic effort")
    assert "only once" in game.offer("Heroic effort").refusal
    do(game, "Nature", 6)  # 17
    assert points(game) == 1
    do(game, "Spend a surge")
    assert (points(game), sheet_after(game).surges) == (2, 1)
    assert "+1 next round" in game.view().seats[0].tags
    assert (game.view().prompt, extra(game, "Nature")) == ("Briar's turn", 0)


@pytest.mark.rule("CMP-08")
def test_heroic_effort_needs_a_surge_which_the_gm_can_put_on_the_sheet():
    game = game_of("Ash Briar Cole")
    assert "gives no surges" in game.offer("Heroic effort").refusal
    do(game, "Set surges and action points", who="Ash", surges=1)
    do(game, "Heroic effort")
    do(game, "Nature", 6)
    assert game.view().prompt == "Briar's turn"
    do(game, "Set surges and action points", who="Briar", surges=0)
    assert game.offer("Heroic effort").refusal == "Briar has no surge left."


@pytest.mark.rule("CMP-10")
def test_a_round_without_a_map_adds_a_round_and_a_lasting_penalty():
    game = game_of("Ash", rounds=2, map_maker=["Nature"])
    do(game, "Nature", 9)
    assert (game.view().clock, meter(game, "Group modifier")) == ("Round 2 of 3", -1 - 2)
    do(game, "Nature", 16)  # 16 + 8 - 3 - 1 - 2 = 18
    assert (game.view().clock, meter(game, "Group modifier")) == ("Round 3 of 3", -3 + 1)


@pytest.mark.rule("CMP-10", "CMP-09")
def test_added_rounds_are_capped_and_count_for_the_result_but_not_for_xp():
    game = game_of("Ash", rounds=1, map_maker="Nature")
    do(game, "History", 15)
    do(game, "Arcana", 4)  # 14: one point, so 4 victory points in 2 rounds.
    assert (game.outcome, game.view().ending.xp) == ("advantage", 25)


@pytest.mark.rule("CMP-11")
def test_a_role_changes_everybodys_rolls_for_one_round():
    game = game_of(role={"name": "Face", "skill": "History"})
    do(game, "Face: Briar", 10)
    assert extra(game, "Nature") == 2
    do(game, "Nature", 8)
    do(game, "Nature", 8)
    do(game, "Face: Ash", 9)
    assert extra(game, "Arcana") == 1 + 1 - 2


@pytest.mark.rule("CMP-11")
def test_a_required_check_opens_each_turn():
    required = {"skill": "Arcana", "dc": 12, "success": 1, "surges": 1}
    game = game_of(sheet={"surges": 2}, dice=[3], required_check=required)
    assert (extra(game, "Nature"), sheet_after(game).surges) == (-2, 1)
    do(game, "Nature", 13, 4)
    assert extra(game, "Nature") == 1


@pytest.mark.rule("CMP-11")
def test_a_rounds_result_can_bring_more():
    miracle = {"text": "A guide appears.", "surges": 1, "skills": {"History": 4}}
    game = game_of("Ash", {"surges": 0}, round_results={"miracle": miracle})
    assert "guide" not in str(game.stat_block("players"))
    do(game, "Nature", 15)
    assert "A guide appears." in log_text(game, "players")
    assert (extra(game, "History") - extra(game, "Arcana"), sheet_after(game).surges) == (4, 1)
    do(game, "Arcana", 2)
    assert extra(game, "History") == extra(game, "Nature")


@pytest.mark.rule("CMP-11")
def test_the_gm_judges_skills_and_sets_the_pace():
    game = game_of(in_combat=True, round_length="a week")
    assert game.view().prompt == "Ash's turn (a minor action)"
    assert ("A round lasts", "a week") in game.stat_block("players")[1].rows
    with pytest.raises(sc.SkillChallengeError, match="not one of"):
        game.act("Another skill", skill="Juggling")
    do(game, "Another skill", 18, skill="Juggling", forced=True)
    assert points(game) == 2


def test_a_round_added_during_the_last_one_gets_its_carry_overs():
    game = game_of(rounds=1)
    do(game, "Nature", 15)
    do(game, "Change the DC or rounds", rounds=2, dc=20)
    do(game, "Nature", 11)
    assert (extra(game, "History"), game.offer("History").check.dc) == (1 + 2, 20)


def test_the_score_sheet_shows_every_round():
    game = game_of()
    for face in (15, 9, 19):
        do(game, "Nature", face)
    assert game.view("players").boards[0].rows == (
        ("Ash", "3", "3"),
        ("Briar", "1", ""),
        ("Points", "4", "3"),
        ("Result", "Advantage", ""),
    )


def test_play_goes_on_when_the_chooser_has_left():
    game = game_of(sheet={"surges": 1})
    do(game, "Nature", 9)
    do(game, SetAway(who="Ash"))
    do(game, "Carry on")
    assert (points(game), game.view().prompt) == (1, "Briar's turn")


def test_a_final_roll_takes_no_second_thoughts():
    game = game_of(sheet={"surges": 3, "action_points": 1})
    do(game, "Nature", 9, final=True)
    assert game.view().prompt == "Briar's turn"
    for label in ("Aid Ash", "Action point: Ash"):
        assert game.offer(label).refusal == "Ash's roll is final."


def test_simple_play_spends_nothing_and_teamwork_does():
    for policy, surges in (("simple", 3), ("teamwork", 2)):
        game = game_of(sheet={"surges": 3}, dice=[9])
        while game.rules.decider(Play(game.rules, game.state)) == "Ash":
            game.play_on(policy)
        assert sheet_after(game).surges == surges
