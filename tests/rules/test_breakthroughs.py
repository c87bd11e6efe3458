"""Breakthroughs. Everybody has +7, so the four tiers need a 3, a 7, a 13 and a 19."""

import pytest

import sc_widgets as sc
from sc_widgets.core.dice import ScriptedDice
from sc_widgets.core.gm import Adjust
from sc_widgets.core.turns import EndCycle
from sc_widgets.rules.breakthroughs import calculate_targets, success_chance
from tests.helpers import do, scripted

SKILLS = {"Stealth": 7, "Bluff": 4}
PARTY = [{"name": name, "skills": SKILLS} for name in ("Ash", "Briar", "Cole")]
CHALLENGE = {"name": "Test", "rules": "breakthroughs", "skills": list(SKILLS)}


def game_of(party=PARTY, **keys):
    return scripted(CHALLENGE | keys, party)


def position(game):
    """Breakthroughs, setbacks, and the modifier handed on."""
    return tuple(meter.value for meter in game.view().meters)


def main_labels(game):
    return [offer.label for offer in game.offers() if offer.group == "main"]


@pytest.mark.rule("BRK-01")
def test_the_missing_cacique_is_declared_to_the_players():
    game = scripted("the-missing-cacique")
    view = game.view("players")
    assert [row[1] for row in view.boards[0].rows] == ["16", "21", "26", "31"]
    assert [meter.limit for meter in view.meters[:2]] == [5, 4]
    assert "Analysis, Influence, Deception" in str(game.stat_block("players"))


@pytest.mark.rule("BRK-01")
def test_only_allowed_skills_count_unless_the_gm_agrees_or_none_are_listed():
    game = game_of()
    with pytest.raises(sc.SkillChallengeError, match="not one of"):
        game.act("Another skill", skill="Juggling")
    do(game, "Another skill", 14, skill="Juggling", forced=True)
    free = game_of(skills=[])
    do(free, "Another skill", 14, skill="Juggling")
    assert position(game) == position(free) == (1, 0, 0)
    assert "Four to seven" in game.rules.challenge.warnings()[0]


@pytest.mark.rule("BRK-01")
def test_a_two_skill_check_adds_two_different_allowed_skills():
    game = game_of(two_skills=True)
    assert game.offer("Medium: Stealth + Bluff").check.bonus == 11
    for second, message in (("Stealth", "different"), ("Heal", "not one of"), (None, "two skills")):
        with pytest.raises(sc.SkillChallengeError, match=message):
            game.act("Another skill", second_skill=second)


@pytest.mark.rule("BRK-01")
def test_natural_rolls_are_not_special():
    game = game_of(targets={"easy": 5, "medium": 8, "hard": 28})
    do(game, "Medium: Stealth", 1)
    do(game, "Hard: Stealth", 20)
    assert position(game) == (1, 1, 0)


@pytest.mark.rule("BRK-02")
def test_the_order_is_a_bare_d20_with_ties_rerolled_and_lasts():
    party = [PARTY[0] | {"initiative": 30}, *PARTY[1:]]
    game = sc.new_game(CHALLENGE, party, dice=ScriptedDice())
    do(game, "Roll initiative", 5, 12, 12, 3, 4)
    prompts = []
    for _ in range(4):
        prompts.append(game.view().prompt)
        do(game, "Medium: Stealth", 7)
    assert prompts == ["Cole's turn", "Briar's turn", "Ash's turn", "Cole's turn"]


@pytest.mark.rule("BRK-02")
def test_nobody_may_skip_or_act_out_of_turn():
    game = game_of()
    assert {offer.action.kind for offer in game.offers() if offer.group == "main"} == {"declare"}
    with pytest.raises(sc.SkillChallengeError, match="not Briar's turn"):
        game.act("Medium: Stealth", actor="Briar")


@pytest.mark.rule("BRK-02")
def test_popcorn_order_gives_everybody_one_turn_a_round():
    game = game_of(order="popcorn")
    everybody = ["Ash goes next", "Briar goes next", "Cole goes next"]
    assert main_labels(game) == everybody
    do(game, "Cole goes next")
    do(game, "Medium: Stealth", 7)
    assert main_labels(game) == everybody[:2]
    with pytest.raises(sc.SkillChallengeError, match="no such choice"):
        game.act("Ash goes next", actor="Cole")
    do(game, "Briar goes next")
    do(game, "Medium: Stealth", 7)
    assert game.view().prompt == "Ash's turn"
    do(game, "Medium: Stealth", 7)
    assert (game.view().clock, main_labels(game)) == ("Round 2", everybody)
    do(game, EndCycle())
    assert (game.view().clock, main_labels(game)) == ("Round 3", everybody)


@pytest.mark.rule("BRK-02")
@pytest.mark.parametrize(("face", "turns", "outcome"), [(7, 5, "won"), (6, 4, "lost")])
def test_it_ends_at_either_limit(face, turns, outcome):
    game = game_of()
    for _ in range(turns):
        do(game, "Medium: Stealth", face)
    assert game.outcome == outcome


@pytest.mark.rule("BRK-03", "BRK-04")
@pytest.mark.parametrize(
    ("tier", "face", "after"),
    [
        ("Easy", 2, (0, 0, -2)),
        ("Easy", 3, (0, 0, 2)),
        ("Easy", 20, (0, 0, 2)),
        ("Medium", 6, (0, 1, 0)),
        ("Medium", 7, (1, 0, 0)),
        ("Medium", 20, (1, 0, 0)),
        ("Hard", 12, (0, 1, 0)),
        ("Hard", 13, (1, 0, 2)),
        ("Exceptional", 18, (0, 1, 0)),
    ],
)
def test_only_the_declared_tier_counts(tier, face, after):
    game = game_of()
    do(game, f"{tier}: Stealth", face)
    assert position(game) == after
    assert game.offer("Medium: Stealth").check.extra == after[2]
    assert bool(game.offer("Easy: Stealth").refusal) == (tier == "Easy")


@pytest.mark.rule("BRK-03")
def test_what_is_handed_on_crosses_rounds_and_lasts_one_turn():
    game = game_of(PARTY[:1], handed_bonus=3, handed_penalty=1)
    do(game, "Easy: Stealth", 3)
    assert game.offer("Easy: Stealth").refusal
    do(game, "Medium: Stealth", 4)
    assert position(game) == (1, 0, 0)
    do(game, "Easy: Stealth", 2)
    assert position(game) == (1, 0, -1)


@pytest.mark.rule("BRK-04")
@pytest.mark.parametrize(
    ("choice", "after"), [("A second breakthrough", (2, 0, 0)), ("Hand on +2", (1, 0, 2))]
)
def test_an_exceptional_success_is_chosen_after_the_roll(choice, after):
    game = game_of()
    do(game, "Exceptional: Stealth", 19)
    assert main_labels(game) == ["A second breakthrough", "Hand on +2"]
    do(game, choice)
    assert (position(game), game.view().prompt) == (after, "Briar's turn")


@pytest.mark.rule("BRK-04")
def test_an_exceptional_success_that_wins_asks_nothing():
    game = game_of(breakthroughs=1)
    do(game, "Exceptional: Stealth", 19)
    assert game.outcome == "won"


@pytest.mark.rule("BRK-05")
def test_the_calculator_gives_the_published_targets_and_follows_the_party():
    assert list(calculate_targets(7, 13).values()) == [10, 14, 20, 26]
    assert list(game_of(level=10).rules.targets.values()) == [15, 19, 25, 31]
    expected = {"specialist": 20, "decent": 10, "incompetent": 0}
    assert list(game_of(expected_bonuses=expected).rules.targets.values()) == [13, 17, 27, 33]


@pytest.mark.rule("BRK-05")
def test_the_stat_block_shows_the_true_odds_of_all_three_profiles():
    section = next(each for each in game_of().stat_block() if each.title == "Target calculator")
    assert dict(section.rows) == {
        "Suggested targets": "10 / 14 / 20 / 26",
        "Specialist (+13)": "Easy 100%, Medium 100%, Hard 70%, Exceptional 40%",
        "Decent (+7)": "Easy 90%, Medium 70%, Hard 40%, Exceptional 10%",
        "Incompetent (-2)": "Easy 45%, Medium 25%, Hard 0%, Exceptional 0%",
    }


@pytest.mark.rule("BRK-05")
def test_having_to_exceed_the_target_gives_the_published_odds():
    published = {(7, 10): 0.85, (7, 14): 0.65, (13, 20): 0.65, (13, 26): 0.35, (-2, 14): 0.2}
    odds = {key: success_chance(*key, must_exceed=True) for key in published}
    assert odds == pytest.approx(published)
    game = game_of(must_exceed=True)
    do(game, "Medium: Stealth", 7)
    assert position(game) == (0, 1, 0)


def test_the_gms_changes_take_effect_even_while_a_choice_is_open():
    game = game_of(order="popcorn")
    do(game, Adjust(counter="setbacks", by="2"))
    do(game, "Change the targets or limits", medium=11)
    assert game.rules.targets == {"easy": 10, "medium": 11, "hard": 20, "exceptional": 26}
    do(game, "Change the targets or limits", setbacks=2)
    assert game.outcome == "lost"


def test_with_teamwork_the_weak_set_up_the_strong():
    party = [
        {"name": "Ash", "skills": {"Stealth": 0}},
        {"name": "Briar", "skills": {"Stealth": 19}},
    ]
    game = game_of(party)
    game.dice.script.extend([10, 10])
    game.play_on("teamwork")
    game.play_on("teamwork")
    assert [step.action["tier"] for step in game.history.steps[2:]] == ["easy", "exceptional"]
