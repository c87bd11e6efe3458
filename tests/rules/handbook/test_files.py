"""Reading Handbook challenge files, and the messages for those that are wrong."""

import re
from pathlib import Path

import pytest

import sc_widgets as sc
from tests.rules.handbook.scenes import (
    BAD_MISS,
    PIT,
    action,
    block,
    damage,
    general,
    npc,
    roll,
    start,
    warnings,
)

CASES = Path(__file__).parents[2] / "cases"
MOVING = {"completion": "squares"}
SCENE = {
    "rules": "influence",
    "primary_skills": None,
    "completion": None,
    "phases": 2,
    "targets": [npc()],
}


@pytest.mark.parametrize(
    ("case", "goal", "deadline", "dc"),
    [
        ("general-successes", 5, 2, 24),
        ("general-fumble", 8, 3, 29),
        ("general-progress", 36, 3, 32),
        ("chase-race", 30, None, 21),
    ],
)
def test_the_reference_cases_load(case, goal, deadline, dc):
    game = start(CASES / f"{case}.challenge.yaml", CASES / f"{case}.party.yaml")
    race = game.view().race
    assert (race.goal, race.deadline) == (goal, deadline)
    assert next(offer.check.dc for offer in game.offers() if offer.check) == dc


@pytest.mark.rule("GEN-19", "GEN-29", "GEN-32", "GEN-34", "MOV-11", "MOV-12", "MOV-14")
@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"primary_skills": {}}, "primary_skills: Give at least one skill"),
        ({"qualities": ["decipherable"]}, "'decipherable' needs 'languages'"),
        (
            {"qualities": ["decipherable", "specific skills"], "languages": "Elven"},
            "exclude each other",
        ),
        (
            {"qualities": ["specific skills"], "secondary_skills": "easy"},
            "allows no 'secondary_skills'",
        ),
        (
            {"qualities": [{"specific completion": {"Climb": 1}}], **MOVING},
            "needs progress or successes",
        ),
        (
            {"qualities": [{"specific completion": {"Swim": 1}}]},
            "Swim, which is not a listed skill",
        ),
        ({"qualities": ["unavoidable"]}, "cannot have the quality 'unavoidable'"),
        ({"thresholds": [{"at": 1}], **MOVING}, "'thresholds' need progress or successes"),
        ({"obstacles": [PIT]}, "'obstacles' need"),
        (
            {"obstacles": [PIT | {"qualities": [{"surprise start": ["Perception"]}]}], **MOVING},
            "Pit: An obstacle cannot",
        ),
        (
            {"obstacles": [PIT | {"qualities": ["unavoidable"]}], **MOVING},
            "Pit: An unavoidable obstacle has no",
        ),
        (
            {"obstacles": [PIT | {"squares": "2+", "qualities": [{"creature": "Bear"}]}], **MOVING},
            "one square",
        ),
        ({"obstacles": [PIT | {"blockade": {"hit_points": 5}}], **MOVING}, "Only an obstruction"),
    ],
)
def test_what_the_rules_forbid_is_rejected(keys, message):
    with pytest.raises(sc.SkillChallengeError, match=re.escape(message)):
        sc.load_challenge(block(**keys))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (
            {"primary_skills": {"Climb": "avrage"}},
            "primary_skills > Climb: There is no difficulty 'avrage'",
        ),
        (
            {"demerits": "lots"},
            "demerits: Give a whole number, or true for the usual one, not 'lots'.",
        ),
        ({"completion": 5}, "completion: Say 5 of what"),
        (
            {"completion": {"squares": "lng"}},
            "squares: Give a number, 'short', 'long' or 'very long'",
        ),
        ({"qualities": ["limited completion"]}, "limited_completion: Give limits, such as"),
        (
            {"backlash": [{"damge": 1}]},
            "backlash > effects > item 1: There is no effect 'damge'. Did you mean",
        ),
        ({"backlash": [{"sway": 1}]}, "item 1: 'sway' means nothing under 'rules: general'"),
        (
            {
                "obstacles": [PIT | {"passed": [{"count": "Hul"}]}],
                "counters": {"Hull": {}},
                **MOVING,
            },
            "obstacles > Pit > passed > item 1: There is no counter 'Hul'. Did you mean 'Hull'?",
        ),
        (SCENE | {"phases": "lots"}, "phases: Give up to 100 phases"),
        (
            SCENE | {"objectives": [{"text": "A.", "npc": "Anne"}]},
            "objectives > item 1: There is no NPC 'Anne'",
        ),
        (
            SCENE | {"targets": [npc(reactions={"Tost": "Hm."})]},
            "Ann > reactions: There is no event 'Tost'",
        ),
        (
            SCENE | {"targets": [npc(sway={"Rivl": "minor"})], "opposition": 1},
            "Ann: There is no rival 'Rivl'",
        ),
        (
            SCENE | {"events": [{"name": "Dance", "phase": 1, "effects": ["halt"]}]},
            "events > Dance > effects > item 1: 'halt'",
        ),
    ],
)
def test_a_slip_is_named_with_its_place(keys, message):
    data = {key: value for key, value in block(**keys).items() if value is not None}
    with pytest.raises(sc.SkillChallengeError, match=re.escape(message)):
        start(data)


def test_an_unknown_skill_is_allowed_with_a_warning():
    assert "Climbing gear is not a Pathfinder skill" in warnings(primary_skills=["Climbing gear"])


def test_one_effect_needs_no_list_round_it():
    game = general(backlash={"damage": 3})
    roll(game, BAD_MISS)
    assert damage(game) == 3


def test_a_counter_that_no_rule_reads_does_not_split_the_odds():
    game = general(counters={"Hull": {}}, backlash=[{"damage": "10d6", "to": "Hull"}])
    assert len(game.rules.outcomes(game.state, action(game, "attempt", skill="Climb"))) == 4
