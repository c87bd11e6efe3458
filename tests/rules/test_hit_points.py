"""Hit points. A level 1 drama has DC 17, so +7 needs a 10."""

import pytest

import sc_widgets as sc
from sc_widgets.core.gm import Adjust, EndChallenge
from sc_widgets.core.rules import DAMAGE
from sc_widgets.rules.hit_points.harm import DEALT
from tests.helpers import do, log_text, scripted

SKILLS = {"Athletics": 7, "Stealth": 7, "Arcana": 7}
CHALLENGE = {
    "name": "Test",
    "rules": "hit-points",
    "complexity": "drama",
    "type": "physical",
    "primary_skills": ["Athletics"],
}


def game_of(names="Ash Briar", sheet=None, **keys):
    sheet = {"skills": SKILLS, "hit_points": 20, **(sheet or {})}
    return scripted(CHALLENGE | keys, [{"name": name, **sheet} for name in names.split()])


def challenge_of(**keys):
    return sc.load_challenge(CHALLENGE | keys)


def taken(game):
    return [game.state[DAMAGE, who] for who in game.rules.cast]


@pytest.mark.rule("HP-01")
@pytest.mark.parametrize(
    ("kind", "matching"),
    [
        ("mental", ["Arcana", "Insight"]),
        ("social", ["Insight", "Bluff"]),
        ("physical", ["Athletics", "Endurance", "Stealth"]),
    ],
)
def test_a_skill_matches_the_type_by_its_ability(kind, matching):
    challenge = challenge_of(type=kind, primary_skills=[])
    skills = ("Athletics", "Endurance", "Stealth", "Arcana", "Insight", "Bluff", "Juggling")
    assert [skill for skill in skills if challenge.fit(skill) == "matching"] == matching


@pytest.mark.rule("HP-01")
def test_primary_outranks_type_and_the_gm_can_move_a_skill():
    challenge = challenge_of(
        primary_skills=["Arcana"], matching_skills=["Juggling"], other_skills=["Stealth"]
    )
    fits = [challenge.fit(skill) for skill in ("Arcana", "Juggling", "Stealth")]
    assert fits == ["primary", "matching", "other"]


# Hit points, DC, XP, check failed, challenge lost, then primary, matching and other damage.
PUBLISHED = {
    "rocs-in-the-rigging": "160 28 1000 1d10+6 3d10+6 3d6+6 2d8+6 1d10+6",
    "the-sinking-ceiling": "120 24 500 1d8+5 3d8+5 3d6+5 2d6+5 1d8+5",
    "wit-on-the-gallows": "80 20 250 1d6+4 3d6+4 2d8+4 1d10+4 1d6+4",
    "the-village-champions": "100 19 300 1d10+3 2d10+3 2d6+3 1d10+3 1d6+3",
    "chess-with-the-reaper": "440 36 2800 3d6+8 4d10+7 3d8+8 3d6+8 2d6+7",
    "a-word-with-the-princess": "200 24 700 2d6+5 3d10+5 2d8+5 2d6+5 1d8+5",
    "the-duel-at-dawn": "240 20 875 2d8+4 3d10+4 2d8+4 1d10+4 1d6+4",
    "the-war-chariot": "560 28 3500 3d6+5 4d10+5 3d6+5 2d6+5 1d8+5",
    "a-buyer-in-need": "120 15 500 2d6+3 3d8+3 2d6+3 1d10+3 1d6+3",
}


@pytest.mark.rule("HP-02", "HP-03", "HP-04", "HP-06")
@pytest.mark.parametrize("sample", PUBLISHED)
def test_level_and_complexity_give_the_published_figures(sample):
    challenge = sc.load_challenge(sample)
    assert " ".join(map(str, challenge.figures())) == PUBLISHED[sample]
    departures = {"chess-with-the-reaper": 2, "a-buyer-in-need": 1}
    assert len(challenge.warnings()) == departures.get(sample, 0)


@pytest.mark.rule("HP-02")
def test_a_period_that_does_not_suit_the_complexity_is_warned_of():
    assert not challenge_of(period="60 minutes").warnings()
    assert "unusual" in challenge_of(period="2 hours").warnings()[0]


@pytest.mark.rule("HP-03")
@pytest.mark.parametrize(("skill", "most"), [("Athletics", 15), ("Stealth", 13), ("Arcana", 9)])
def test_a_success_deals_damage_by_fit_and_a_20_deals_the_most(skill, most):
    game = game_of()
    do(game, skill, 10, 4)
    assert game.state[DEALT] == 7
    do(game, skill, 20)
    assert (game.state[DEALT], taken(game)) == (7 + most, [0, 0])


@pytest.mark.rule("HP-03")
def test_a_20_always_succeeds_and_a_1_is_an_ordinary_roll():
    hard, easy = game_of(dc=40), game_of(dc=8)
    assert hard.offer("Athletics").chance == pytest.approx(0.05)
    do(hard, "Athletics", 20)
    do(easy, "Athletics", 1, 2)
    assert (hard.state[DEALT], easy.state[DEALT]) == (15, 5)


@pytest.mark.rule("HP-03")
def test_it_is_won_at_once_at_0_hit_points():
    game = game_of("Ash Briar Cole", hit_points=20)
    do(game, "Athletics", 20)
    assert game.view().meters[0][:3] == ("Challenge hit points", 5, 20)
    do(game, "Athletics", 10, 2)
    assert (game.outcome, game.view().ending.xp, taken(game)) == ("won", 200, [0, 0, 0])


@pytest.mark.rule("HP-04")
def test_an_action_challenge_hurts_more_outside_combat():
    for outside, dice in ((False, ("1d6+3", "3d6+3")), (True, ("1d10+3", "2d10+3"))):
        assert challenge_of(complexity="action", outside_combat=outside).figures()[3:5] == dice


@pytest.mark.rule("HP-04")
@pytest.mark.parametrize(("complexity", "next_up"), [("drama", "Briar"), ("action", "Ash")])
def test_a_character_falls_at_0_and_rejoins_only_an_action_challenge(complexity, next_up):
    game = game_of(sheet={"hit_points": 9}, complexity=complexity)
    do(game, "Athletics", 2, 6)
    do(game, "Athletics", 20)
    assert (game.view().prompt, game.view().seats[0].tags) == ("Briar's turn", ("fallen",))
    do(game, Adjust(counter="health|Ash", by="4"))
    do(game, "Arcana", 10, 1)
    assert game.view().prompt == f"{next_up}'s turn"


@pytest.mark.rule("HP-04", "HP-06")
def test_it_is_lost_when_everybody_has_fallen():
    game = game_of("Ash", {"hit_points": 10})
    do(game, "Athletics", 9, 6)
    assert game.view().seats[0].tags == ("hp 1 of 10",)
    do(game, "Athletics", 9, 1, 2)
    assert (game.outcome, taken(game)) == ("lost", [9 + 4 + 5])


def test_missing_hit_points_are_assumed_and_say_so():
    game = game_of(sheet={"hit_points": None, "level": 3})
    assert game.view().seats[0].tags == ("hp 32 of 32 (assumed)",)


@pytest.mark.rule("HP-05")
def test_aid_takes_the_check_stacks_risks_nothing_and_is_used_once():
    game = game_of("Ash Briar Cole Dara")
    do(game, "Aid Dara", 10)
    do(game, "Aid Dara", 9)
    do(game, "Aid Dara", 10)
    do(game, "Athletics", 6, 2)
    assert (game.state[DEALT], taken(game)) == (5, [0, 0, 0, 0])
    for _ in range(3):
        do(game, "Do nothing")
    assert (game.offer("Athletics").check.extra, taken(game)) == (0, [0, 0, 0, 0])


@pytest.mark.rule("HP-05", "HP-08")
@pytest.mark.parametrize(("action", "checks"), [("standard", 1), ("move", 2), ("minor", 3)])
def test_an_action_challenge_allows_a_check_for_each_action_and_action_point(action, checks):
    game = game_of(
        sheet={"action_points": 2}, complexity="action", check_action=action, hit_points=200
    )
    do(game, "Action point")
    assert "already spent" in game.offer("Action point").refusal
    for _ in range(checks + 1):
        do(game, "Athletics", 20)
    assert game.view().prompt == "Briar's turn"
    do(game, "Do nothing")
    assert game.view().seats[0].actions_left == checks


@pytest.mark.rule("HP-06", "HP-05")
def test_a_period_without_a_check_loses_it_and_hurts_those_who_took_part():
    game = game_of("Ash Briar Cole")
    do(game, "Aid Briar", 2)
    for _ in range(2):
        do(game, "Do nothing")
    do(game, "Something else", what="bars the door")
    do(game, "Power: a bonus")
    for _ in range(4):
        do(game, "Do nothing")
    do(game, "Do nothing", 10, 11)
    assert (game.outcome, taken(game), game.view().ending.xp) == ("lost", [13, 14, 0], 0)
    assert game.view().seats[0].tags == ("hp 7 of 20",)


@pytest.mark.rule("HP-06")
def test_giving_up_in_combat_hurts_everybody():
    game = game_of(complexity="action")
    do(game, EndChallenge(outcome="lost"), 3, 18)
    assert taken(game) == [6, 21]


@pytest.mark.rule("HP-06")
def test_the_time_limit_is_counted_in_whole_periods():
    assert [sc.load_challenge(s).deadline for s in ("the-duel-at-dawn", "the-war-chariot")] == [
        18,
        24,
    ]
    game = game_of("Ash", period="10 minutes", limit="25 minutes")
    do(game, "Athletics", 20)
    do(game, "Athletics", 20, 2)
    assert (game.outcome, taken(game)) == ("lost", [5])


@pytest.mark.rule("HP-06")
@pytest.mark.parametrize(
    ("complexity", "rest", "outcome"),
    [
        ("drama", "Short rest", "lost"),
        ("drama", "Extended rest", "lost"),
        ("montage", "Short rest", ""),
        ("montage", "Extended rest", "lost"),
    ],
)
def test_only_a_montage_survives_a_rest_and_only_a_short_one(complexity, rest, outcome):
    game = game_of(complexity=complexity)
    do(game, rest)
    assert game.outcome == outcome


@pytest.mark.rule("HP-06")
def test_a_montages_short_rest_lets_a_character_spend_surges():
    game = game_of("Ash", {"surges": 1}, complexity="montage")
    do(game, "Athletics", 9, 9)
    do(game, "Spend a surge")
    assert game.view().seats[0].tags == ("hp 13 of 20", "0 surges")
    assert (game.view().seats[0].actions_left, bool(game.offer("Spend a surge").refusal)) == (
        1,
        True,
    )


@pytest.mark.rule("HP-07")
@pytest.mark.parametrize(("size", "hit_points", "xp"), [(3, 96, 375), (5, 160, 625), (6, 192, 750)])
def test_scaling_adds_a_fifth_for_each_character_and_is_off_unless_asked(size, hit_points, xp):
    names = " ".join("ABCDEF"[:size])
    for scaled, expected in ((True, (hit_points, xp)), (False, (160, 625))):
        figures = game_of(names, level=2, complexity="montage", scale_to_party=scaled).rules.figures
        assert (figures.hit_points, figures.xp) == expected


@pytest.mark.rule("HP-08")
def test_a_power_can_give_a_bonus_a_critical_or_an_attack():
    game = game_of()
    do(game, "Power: a bonus", bonus=5)
    do(game, "Athletics", 5, 2)
    do(game, "Power: a sure success", skill="Stealth")
    assert game.state[DEALT] == 5 + 13
    do(game, "Power: an attack", 11, 8, bonus=6, damage="2d8")
    do(game, "Power: an attack", 10, 1, bonus=6)
    assert (game.state[DEALT], taken(game)) == (18 + 8, [0, 4])


@pytest.mark.rule("HP-08")
def test_a_ritual_can_bypass_it_for_the_full_reward():
    game = game_of(benefit="A chariot.")
    do(game, "Power: bypass the challenge", power="Linked Portal")
    ending = game.view().ending
    assert (ending.outcome, ending.xp, ending.rows[-1].text) == ("won", 200, "A chariot.")


def test_players_see_damage_but_not_the_dc_or_the_dice():
    game = game_of()
    do(game, "Athletics", 11, 4)
    assert log_text(game, "players").splitlines()[1:] == [
        "Ash, Athletics: d20 11 + 7 = 18: success",
        "The challenge takes 7 damage.",
    ]


def test_the_gm_can_change_the_terms_in_mid_game():
    game = scripted("the-duel-at-dawn")
    do(game, "Change the DC, hit points or limit", dc=12, hit_points=50, periods=2)
    view = game.view()
    assert (view.race.goal, view.race.deadline, game.offer("Endurance").check.dc) == (50, 2, 12)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"limit": "1 hour", "periods": 3}, "not both"),
        ({"limit": "1 minute"}, "shorter than one period"),
        ({"check_action": "minor"}, "Only an action challenge"),
        ({"level": 31}, "level"),
        ({"damage": {"primary": "lots"}}, "not dice"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(keys, message):
    with pytest.raises(sc.SkillChallengeError, match=message):
        challenge_of(**keys)
