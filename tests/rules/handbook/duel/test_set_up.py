from pathlib import Path

import pytest

import sc_widgets as sc
from sc_widgets.core.errors import RefusedError
from sc_widgets.files import read_challenge
from tests.helpers import do, log_text, scripted
from tests.rules.handbook.duel.scenes import (
    act,
    board,
    challenge,
    duel,
    edges,
    extra,
    labels,
    prompt,
    say,
    twin,
)

TRIAL = "law-and-order-in-the-court"


def ranked(*skills, **sheet):
    return {"name": "Ann", "skills": {skill: {"bonus": 4, "ranks": 4} for skill in skills}} | sheet


def waiting(sheet, **keys):
    return scripted(challenge(**keys), [sheet], begin=False)


def assigned(game, who="Ann"):
    return {tactic: skill.name for tactic, skill in game.rules.tactics[who].items()}


def rows(game, title, viewer="gm"):
    return dict(next(each.rows for each in game.stat_block(viewer) if each.title == title))


@pytest.mark.rule("DUEL-01")
@pytest.mark.parametrize(
    ("tactics", "reason"),
    [
        (
            {"allegory": "Perform (oratory)", "emotional_appeal": "Perform (oratory)"},
            r"Perform \(oratory\) is given to allegory and emotional appeal",
        ),
        ({"wit": "Bluff"}, "cannot use Bluff for wit, which takes Linguistics"),
        ({"rhetoric": "Diplomacy"}, "no ranks in Diplomacy"),
    ],
)
def test_a_bad_assignment_is_refused_with_its_reason(tactics, reason):
    game = waiting(ranked("Perform (oratory)", "Bluff"))
    before = assigned(game)
    with pytest.raises(sc.SkillChallengeError, match=reason):
        act(game, "assign", who="Ann", **tactics)
    assert assigned(game) == before


@pytest.mark.rule("DUEL-01")
def test_the_form_changes_the_assignment_until_the_duel_begins():
    game = waiting(ranked("Bluff"))
    do(game, "Ann's tactics", emotional_appeal=None, mockery="Bluff")
    do(game, "Start in listed order")
    assert labels(game) == ["Mockery"]
    with pytest.raises(sc.SkillChallengeError, match="has begun"):
        act(game, "assign", who="Ann", flattery="Bluff")


@pytest.mark.rule("DUEL-01")
def test_the_suggestion_moves_a_skill_aside_to_make_room_for_another():
    game = waiting(ranked("Perform (comedy)", "Diplomacy", "Linguistics"))
    assert sorted(assigned(game).values()) == ["Diplomacy", "Linguistics", "Perform (comedy)"]


@pytest.mark.rule("DUEL-01")
def test_versatile_oratory_serves_once_as_itself_and_once_for_each_substitute():
    game = waiting(ranked("Perform (oratory)", features=["Versatile Performance (oratory)"]))
    assert len(assigned(game)) == 3
    three = dict.fromkeys(("allegory", "flattery", "baiting"), "Perform (oratory)")
    act(game, "assign", who="Ann", **three)
    assert assigned(game) == three
    with pytest.raises(sc.SkillChallengeError, match="more than it can serve"):
        act(game, "assign", who="Ann", rhetoric="Perform (oratory)", **three)


@pytest.mark.rule("DUEL-01", "DUEL-28")
def test_versatile_dance_fits_nothing_until_the_gm_allows_it_one_tactic():
    game = waiting(ranked("Perform (dance)", features=["versatile performance (dance)"]))
    assert assigned(game) == {}
    do(game, "Allow a skill for a tactic", tactic="presence", skill="Perform (dance)")
    assert assigned(game) == {"presence": "Perform (dance)"}


@pytest.mark.rule("DUEL-14", "DUEL-28")
def test_logic_takes_any_knowledge_unless_the_file_names_the_pertinent_skills():
    sheet = ranked("Knowledge (planes)", "Appraise")
    assert assigned(waiting(sheet)) == {"logic": "Knowledge (planes)"}
    assert assigned(waiting(sheet, logic_skills="Appraise")) == {"logic": "Appraise"}


def test_knowledge_of_everything_counts_as_each_field():
    assert len(assigned(waiting(ranked("Knowledge (all)")))) >= 3


@pytest.mark.rule("DUEL-01")
def test_initiative_takes_the_better_of_dexterity_and_intelligence():
    ann, bo = twin("Ann", abilities={"dex": 14, "int": 8}), twin("Bo", abilities={"int": 18})
    game = duel(party=[ann], rivals=[bo], begin=False)
    do(game, "Roll initiative", 11, 10)
    assert "d20 11 + 2 = 13" in log_text(game)
    assert "d20 10 + 4 = 14" in log_text(game)
    assert prompt(game) == "Bo opens against Ann"


@pytest.mark.rule("DUEL-01")
def test_a_duelist_with_no_opener_passes_and_two_of_them_draw():
    only_baiting = {"baiting": "Sense Motive"}
    game = duel(assignments={"Ann": only_baiting})
    do(game, "Pass the opening")
    assert prompt(game) == "Bo opens against Ann"
    game = duel(assignments={"Ann": only_baiting, "Bo": only_baiting})
    do(game, "Pass the opening")
    assert game.outcome == "draw"


@pytest.mark.parametrize("sample", [TRIAL, "the-salt-tax", "the-empty-chair"])
def test_a_party_of_one_blank_sheet_can_start_and_finish(sample):
    game = sc.new_game(sample, [{"name": "Mute"}], seed=1, attended=False)
    game.act("Roll initiative")
    game.act("Auto-play to the end")
    assert game.outcome in ("lost", "draw")


@pytest.mark.rule("DUEL-02")
def test_skill_focus_and_a_circlet_are_two_edges_for_that_tactic():
    # 2 ranks + 3 class + 4 Charisma, and the example's +6.
    diplomacy = {"bonus": 15, "ranks": 2, "class_skill": True}
    sheet = {"name": "Ann", "abilities": {"cha": 18}, "skills": {"Diplomacy": diplomacy}}
    game = scripted(challenge(assignments={"Ann": {"flattery": "Diplomacy"}}), [sheet])
    assert game.offer("Flattery").check.bonus == 9
    assert edges(game, "Ann") == {"for flattery": 2}
    shown = board(game, "players")["sides"][0]["duelists"][0]["tactics"][0]
    assert (shown["bonus"], shown["sheet"]) == (9, 15)


@pytest.mark.rule("DUEL-02")
@pytest.mark.parametrize(("bonus", "duel_bonus", "held"), [(9, 4, 0), (14, 4, 1), (7, 2, 0)])
def test_charisma_replaces_the_ability_and_penalties_apply_directly(bonus, duel_bonus, held):
    skills = {"Knowledge (arcana)": {"bonus": bonus, "ranks": 5}}
    sheet = {"name": "Ann", "abilities": {"int": 18, "cha": 8}, "skills": skills}
    game = scripted(challenge(), [sheet])
    assert game.offer("Logic").check.bonus == duel_bonus
    assert sum(edges(game, "Ann").values()) == held


@pytest.mark.rule("DUEL-02")
def test_a_called_total_is_the_die_plus_the_duel_bonus():
    game = duel()
    game.act("Logic", real="d20")
    assert game.pending.ask.check.bonus == 10
    game.answer(23, "total")
    assert board(game)["dc"] == 25


@pytest.mark.rule("DUEL-02")
def test_aid_becomes_edges_for_the_next_check_alone():
    game = duel(allies=[twin("Cy")])
    do(game, "Aid Ann", 5)
    assert edges(game, "Ann") == {}
    do(game, "Aid Ann", 5)
    assert edges(game, "Ann") == {"for the next check": 1}
    assert extra(game, "Rhetoric") == 0
    say(game, "Rhetoric", 3)
    assert edges(game, "Ann") == {}


@pytest.mark.rule("DUEL-03")
@pytest.mark.parametrize(
    ("abilities", "needed"),
    [({"int": 18, "wis": 14, "cha": 14}, 12), ({"int": 3, "wis": 3, "cha": 3}, 10)],
)
def test_successes_needed_are_hit_dice_and_the_average_mental_modifier(abilities, needed):
    game = duel(rivals=[twin("Bo", abilities=abilities)])
    assert [side["limit"] for side in board(game)["sides"]] == [needed, 10]


def test_the_best_speaker_is_suggested_and_another_can_be_chosen():
    game = scripted(TRIAL, begin=False)
    assert list(game.rules.tactics) == ["Dara", "Roy"]
    do(game, "Choose the duelist", who="Cole")
    assert list(game.rules.tactics) == ["Cole", "Roy"]


def test_a_latecomer_does_not_displace_the_duelist_or_change_the_rival():
    game = scripted(challenge(cr=None), [ranked("Bluff")])
    before = game.rules.tactics
    act(game, "join", character=twin("Cy"))
    assert game.rules.tactics == before


@pytest.mark.rule("DUEL-26")
def test_a_team_of_the_wrong_size_needs_the_gms_leave():
    game = scripted("the-salt-tax", begin=False)
    three = ["Briar", "Cole", "Dara"]
    with pytest.raises(RefusedError, match="takes 2 of the party, not 3"):
        do(game, "Choose the duelists", duelists=three)
    do(game, "Choose the duelists", duelists=three, forced=True)
    assert list(game.rules.teams["party"].duelists) == three


@pytest.mark.rule("DUEL-23", "DUEL-25")
@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"qualities": ["trap-like"]}, "no key 'trap-like'"),
        ({"qualities": ["multidirectional"], "opposition": 2}, "needs 'momentum'"),
        ({"qualities": ["multidirectional", "momentum"]}, "two rival sides"),
        ({"opposition": 2}, "Add the quality 'team'"),
        ({"duelists": ["Zed"]}, "no party member 'Zed'"),
        ({"audience": {"size": 30, "biases": {"logik": 2}}}, "Did you mean 'logic'"),
        ({"audience": {"size": 30, "biases": {"logic": 6}}}, "less than or equal to 5"),
        ({"social_standing": ["Nobody"]}, "no character or side 'Nobody'"),
        (
            {"opposition": 2, "qualities": ["team", {"limited completion": {"participants": 1}}]},
            "Raise the limit",
        ),
        (
            {"opposition": [twin("Bo", successes=4), twin("Di")], "qualities": "team"},
            "shares a team's momentum",
        ),
    ],
)
def test_a_bad_file_is_refused_with_its_reason(keys, reason):
    with pytest.raises(sc.SkillChallengeError, match=reason):
        waiting(ranked("Bluff"), **keys)


@pytest.mark.rule("DUEL-27")
def test_the_trials_blocks_hold_the_printed_figures():
    game = scripted(TRIAL, begin=False)
    block, roy = rows(game, "Verbal duel"), rows(game, "Roy")
    assert list(block)[:8] == [
        *("CR", "XP", "Type", "Goal", "Frequency", "Time pressure", "Audience", "Audience bias")
    ]
    assert (block["CR"], block["XP"], block["Time pressure"]) == ("9", "6,400", "6 cycles")
    assert not {"Backlash", "SQ"} & block.keys()
    assert roy["Successes"] == "11"
    assert {skill.bonus for skill in game.rules.tactics["Roy"].values()} == {10}
    assert assigned(game, "Roy")["polite befuddlement"] == "Bluff"
    assert list(rows(game, "Roy", "players")) == ["Appearance"]
    assert game.rules.challenge.warnings() == []


@pytest.mark.rule("DUEL-27")
def test_a_generated_rival_has_three_full_class_skills():
    game = waiting(ranked("Bluff"), cr=8)
    # 9 ranks + 3 class + (1 + 8 / 4).
    assert [skill.bonus for skill in game.rules.tactics["Rival"].values()] == [15, 15, 15]


@pytest.mark.rule("DUEL-27", "DUEL-28")
def test_the_cr_is_the_oppositions_give_or_take_one():
    pair = {"opposition": [twin("Bo", cr=4), twin("Di", cr=4)], "qualities": "team", "cr": None}
    assert rows(waiting(ranked(), **pair), "Verbal duel")["CR"] == "6"
    assert rows(waiting(ranked(), **pair, cr_shift=1), "Verbal duel")["XP"] == "3,200"
    assert sc.load_challenge(challenge(**pair | {"cr": 3})).warnings() == [
        "A duel's CR is its opposition's, which comes to 6."
    ]


def test_the_manuals_example_loads():
    manual = Path(__file__).parents[4] / "docs" / "rules" / "verbal-duels.md"
    example = manual.read_text(encoding="utf-8").split("```yaml")[1].split("```")[0]
    game = scripted(read_challenge(example.encode(), "example.yaml"), begin=False)
    assert board(game)["sides"][0]["limit"] == 5
    assert rows(game, "Verbal duel")["CR"] == "3"
