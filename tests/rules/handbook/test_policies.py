"""The rules of thumb for unattended play."""

import pytest

import sc_widgets as sc
from tests.helpers import do
from tests.rules.handbook.scenes import (
    PASS,
    PIT,
    act,
    adjust,
    chase,
    course,
    end_cycle,
    general,
    hero,
    heroes,
    npc,
    play,
    roll,
    scene,
    trait,
)

LORE = "Knowledge (local)"


def choice(game, policy="teamwork"):
    made = game.rules.choose(play(game), policy)
    assert not game.rules.refusal(play(game), made)
    return made.kind, getattr(made, "ally", None) or getattr(made, "skill", None)


def pair(weak, strong=10):
    return [hero(skills={"Climb": weak}), hero("Briar", {"Climb": strong})]


def test_simple_rolls_the_best_modifier_against_its_dc():
    game = general([hero(skills={"Swim": 6})], primary_skills={"Climb": "average", "Swim": "easy"})
    assert choice(game, "simple") == ("attempt", "Swim")


@pytest.mark.parametrize("policy", ["simple", "teamwork"])
def test_both_turn_to_a_quota_once_only_that_is_left(policy):
    game = general(
        primary_skills=["Climb", "Swim"],
        completion={"successes": 1},
        qualities=[{"specific completion": {"Swim": 1}}],
    )
    assert choice(game, policy) == ("attempt", "Climb")
    roll(game, PASS)
    assert choice(game, policy) == ("attempt", "Swim")


@pytest.mark.parametrize("policy", ["simple", "teamwork"])
def test_both_break_a_blockade_that_no_skill_of_theirs_can_pass(policy):
    door = PIT | {
        "type": "obstruction",
        "bypass_skills": ["Disable Device"],
        "blockade": {"hit_points": 5},
    }
    game = course(obstacles=[door])
    do(game, "Advance")
    assert choice(game, policy) == ("endure", None)
    do(game, "No check")
    assert choice(game, policy) == ("smash", None)


@pytest.mark.parametrize(
    ("weak", "keys", "expected"),
    [
        (4, {}, ("attempt", "Climb")),
        (1, {}, ("aid", "Briar")),
        (9, {"qualities": [{"limited completion": {"participants": 1}}]}, ("aid", "Briar")),
        (4, {"failures_allowed": 3, "time_pressure": 3}, ("aid", "Briar")),
        (9, {"failures_allowed": 3, "time_pressure": 3}, ("attempt", "Climb")),
        (9, {"failures_allowed": 3, "time_pressure": 999}, ("aid", "Briar")),
        (9, {"demerits": 3}, ("aid", "Briar")),
    ],
)
def test_teamwork_aids_when_that_beats_rolling(weak, keys, expected):
    assert choice(general(pair(weak), **keys)) == expected


def test_with_demerits_and_no_clock_the_best_roller_waits_for_aid_if_any_can_come():
    game = general(pair(10, 5), demerits=3)
    assert choice(game) == ("pass", None)
    adjust(game, "aid|Ash", 2)
    assert choice(game) == ("attempt", "Climb")
    assert choice(general(demerits=3)) == ("attempt", "Climb")


def test_teamwork_fears_a_backlash_only_after_meeting_it():
    game = general(pair(4), backlash=[{"damage": 1}], time_pressure=5)
    assert choice(game) == ("attempt", "Climb")
    roll(game, 2)
    end_cycle(game)
    assert choice(game) == ("aid", "Briar")


def test_teamwork_discovers_first_and_uses_only_what_it_has_learnt():
    skills = {"Climb": "difficult", "Swim": "easy"}
    for face, skill in ((9, "Climb"), (10, "Swim")):
        game = general([hero(skills={LORE: 10, "Swim": 8})], primary_skills=skills)
        assert choice(game) == ("discover", LORE)
        act(game, "discover", face, skill=LORE)
        assert choice(game) == ("attempt", skill)


@pytest.mark.parametrize(
    ("climbers", "cap", "pace"), [(1, "any", "hustle"), (4, 1, "hustle"), (4, "any", "advance")]
)
def test_teamwork_hustles_unless_advantages_should_gain_more(climbers, cap, pace):
    party = [sheet | {"skills": {"Climb": 16}} for sheet in heroes(climbers)]
    assert choice(course(party, advantage=cap)) == (pace, None)


def test_teamwork_aids_the_best_member_past_an_obstruction():
    game = course(pair(5), obstacles=[PIT | {"type": "obstruction"}])
    do(game, "Advance")
    assert choice(game) == ("aid", "Briar")
    game.dice.script.append(10)
    game.play_on("teamwork")
    assert game.rules.choose(play(game), "teamwork").actor == "Briar"


@pytest.mark.parametrize(("survival", "swift"), [(10, False), (18, True)])
def test_teamwork_tracks_swiftly_when_that_is_safe(survival, swift):
    game = chase([hero(skills={"Survival": survival})], type="pursuit", frequency="1 minute")
    assert game.rules.choose(play(game), "teamwork").swift == swift


def test_in_a_scene_teamwork_and_the_opposition_study_before_they_sway():
    game = scene(opposition=[hero("Rival")], targets=[npc(weaknesses=["Cake."])])
    assert choice(game, "simple") == ("influence", "Climb")
    assert choice(game) == ("study", "Sense Motive")
    act(game, "study", 16, npc="Ann", skill="Sense Motive", modifier=5)
    made = game.rules.choose(play(game), "teamwork")
    assert (made.skill, made.traits) == ("Climb", (trait(game, "Cake"),))
    do(game, "End turn")
    assert choice(game, "simple") == ("study", "Sense Motive")


def test_whoever_has_met_their_objective_helps_an_ally():
    game = scene(
        heroes(2),
        objectives=[{"text": "Mine.", "npc": "Ann"}] * 2,
        qualities=["individual completion"],
    )
    act(game, "reveal", fact="Ann|skill|Climb")
    adjust(game, "sway|Ash|Ann", 1)
    assert choice(game) == ("aid", "Briar")


def test_teamwork_allows_for_a_penalty_once_it_knows_of_it():
    gale = {"when": "cycle start", "name": "Gale", "effects": [{"bonus": -5, "skill": "Climb"}]}
    game = general([hero(skills={"Swim": 8})], primary_skills=["Climb", "Swim"], triggers=[gale])
    act(game, "discover", 1, skill=LORE, allowed=True, forced=True)
    assert choice(game) == ("attempt", "Climb")
    act(game, "reveal", fact="modifiers")
    assert choice(game) == ("attempt", "Swim")


@pytest.mark.parametrize(("keys", "studies"), [({}, True), ({"time_pressure": "9 cycles"}, False)])
def test_teamwork_learns_the_easiest_way_past_an_endless_obstacle_if_it_has_time(keys, studies):
    rain = PIT | {"squares": "1+", "bypass_skills": {"Climb": "difficult", "Swim": "easy"}}
    game = course([hero(skills={"Swim": 9, LORE: 10})], obstacles=[rain], **keys)
    act(game, "advance")
    # Not knowing, it takes both skills for average, and Climb has the higher bonus.
    assert choice(game) == ("bypass", "Climb")
    act(game, "bypass", 20, skill="Climb")
    assert choice(game) == (("discover", LORE) if studies else ("attempt", "Climb"))
    if studies:
        do(game, game.rules.choose(play(game), "teamwork"), 10)
        while not play(game).waiting:
            act(game, "pass")
        assert choice(game) == ("bypass", "Swim")


def test_teamwork_does_not_rush_into_its_few_failures_when_the_deadline_can_be_met():
    scene = {
        "name": "The watchtower",
        "rules": "general",
        "cr": 7,
        "primary_skills": dict.fromkeys(("Survival", "Spellcraft", "Stealth"), 26),
        "completion": {"successes": 5},
        "failures_allowed": 3,
        "time_pressure": "6 cycles",
    }
    careful, rushed = (sc.odds(scene, None, how, margin=0.05).win for how in ("teamwork", "simple"))
    assert careful > rushed + 0.3
