import pytest

import sc_widgets as sc
from tests.design.scenes import CLIFF, CLIMBERS, GATE

BY_PROGRESS = CLIFF | {
    "completion": {"progress": 9},
    "backlash": [{"damage": "1d6", "save": "Reflex"}],
}
DUEL = {"name": "The debate", "rules": "verbal-duel", "cr": 3}
TALKER = {"name": "Ann", "level": 3, "skills": {"Diplomacy": {"bonus": 7, "ranks": 3}}}
ORDEAL = CLIFF | {
    "completion": {"successes": 1},
    "benefit": [
        {
            "effects": [
                {"damage": 5},
                {"condition": "fatigued"},
                {"bonus": 2, "skill": "Swim", "label": "a map"},
            ]
        }
    ],
}


def won(challenge, party):
    game = sc.new_game(challenge, party, dice=sc.ScriptedDice([15]), attended=False)
    game.act("Start in listed order")
    game.act("Climb")
    assert game.outcome == "won"
    return game


def check_of(challenge, party, skill):
    game = sc.new_game(challenge, party)
    game.act(next(o.action for o in game.offers() if o.label.startswith("Start")))
    return game.offer(skill).check, game


def test_only_what_a_scene_reads_is_asked_for_and_only_once():
    assert sc.needs([CLIFF], CLIMBERS).empty
    asked = sc.needs([BY_PROGRESS, BY_PROGRESS], CLIMBERS[:1])
    assert list(asked.what) == ["Ranks in Climb", "Reflex save", "Hit points"]
    scenes, party = sc.prepared(
        [BY_PROGRESS], CLIMBERS[:1], dict(zip(asked.index, (2, 5, 21), strict=True))
    )
    (ann,) = party.characters
    assert (ann.skills["Climb"].ranks, ann.saves["reflex"], ann.hit_points) == (2, 5, 21)
    assert sc.needs(scenes, party).empty


def test_tactics_are_assigned_beforehand():
    asked = sc.needs([DUEL], [TALKER])
    assert list(asked.assumed).count("Diplomacy") == 1
    answers = dict.fromkeys(asked.index, "") | {"tactic|0|flattery|Ann": "Diplomacy"}
    (duel,), _ = sc.prepared([DUEL], [TALKER], answers)
    assert duel.assignments == {"Ann": {"flattery": "Diplomacy"}}
    with pytest.raises(sc.SkillChallengeError, match="more than it can serve"):
        sc.prepared([DUEL], [TALKER], dict.fromkeys(asked.index, "Diplomacy"))


def test_damage_fatigue_and_bonuses_carry_into_the_next_scene():
    game = won(ORDEAL, CLIMBERS[1:])
    left = sc.carried(game)
    assert left.to_numpy().tolist() == [
        ["Bo", "damage", "", 5, ""],
        ["Bo", "fatigue", "fatigued", 0, ""],
        ["Bo", "bonus", "a map", 2, "Swim"],
    ]
    river = CLIFF | {"primary_skills": ["Swim"]}
    check, following = check_of(river, sc.party_for_next(game, river), "Swim")
    assert {(m.label, m.value) for m in check.modifiers} == {("a map", 2), ("fatigued", -1)}
    assert "5 damage" in following.view().seats[0].tags

    rested = sc.party_for_next(game, river, left[left.kind == "damage"])
    assert check_of(river, rested, "Swim")[0].modifiers == ()
    assert sc.carried(won(ORDEAL, rested)).amount[0] == 10


@pytest.mark.filterwarnings("ignore:This party has another game")
def test_what_is_carried_reaches_the_other_systems():
    game = won(ORDEAL, [CLIMBERS[0] | {"hit_points": 20}])
    check, tally = check_of(GATE, sc.party_for_next(game, GATE), "Athletics")
    assert check.extra == -1
    assert list(sc.carried(tally).kind) == ["damage", "fatigue", "bonus"]
    fight = {"name": "A fall", "rules": "hit-points", "complexity": "drama", "type": "physical"}
    hurt = sc.new_game(fight, sc.party_for_next(game, fight))
    assert "hp 15 of 20" in hurt.view().seats[0].tags


def test_sway_carries_only_if_it_is_confirmed():
    party = {"characters": CLIMBERS, "sway": {"The duke": {"Ann": "moderate", "Bo": "none"}}}
    game = won(CLIFF | {"completion": {"successes": 1}}, party)
    assert sc.party_for_next(game, GATE).sway == {"The duke": {"Ann": "moderate"}}
    assert sc.party_for_next(game, GATE, []).sway == {}
