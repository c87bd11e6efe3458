"""Discovery, and the use of abilities and spells."""

import pytest

import sc_widgets as sc
from tests.helpers import do, log_text
from tests.rules.handbook.scenes import (
    MISS,
    PIT,
    act,
    check,
    course,
    damage,
    end_cycle,
    general,
    hero,
    heroes,
    refusal,
    roll,
    rows,
    seat,
    turn,
)

SKILLS = {"Swim": "difficult", "Climb": "average", "Bluff": "easy"}
LORE = "Knowledge (local)"
SCHOLAR = hero(skills={LORE: 10})


def discover(game, *dice, skill=LORE, **fields):
    act(game, "discover", *dice, skill=skill, **fields)


@pytest.mark.rule("GEN-13")
@pytest.mark.parametrize(
    ("face", "learnt"), [(9, None), (10, "Bluff (easy)"), (15, "Bluff (easy), Climb (average)")]
)
def test_discovery_is_dc_15_plus_cr_and_tells_the_easiest_skills_without_their_dcs(face, learnt):
    game = general([SCHOLAR], primary_skills=SKILLS)
    discover(game, face)
    assert rows(game, "players").get("Primary skills") == learnt


@pytest.mark.rule("GEN-13")
def test_discovery_is_free_once_at_the_start_and_facts_are_shared():
    game = general([SCHOLAR, hero("Briar", {LORE: 10})], primary_skills=SKILLS)
    discover(game, 10)
    assert seat(game).actions_left == 2
    discover(game, 1)
    assert seat(game).actions_left == 1
    end_cycle(game)
    do(game, "End turn")
    discover(game, 10)
    assert seat(game, "Briar").actions_left == 1
    assert rows(game, "players")["Primary skills"] == "Bluff (easy), Climb (average)"


@pytest.mark.rule("GEN-13")
def test_discovering_completion_tells_the_method_and_a_quality_but_not_the_amount():
    game = general([SCHOLAR], qualities=["critical fumble", "trap-like"])
    assert game.view("players").race.unit == "completion"
    discover(game, 15, topic="completion")
    race = game.view("players").race
    assert (race.unit, race.goal, rows(game, "players")["SQ"]) == (
        "successes",
        None,
        "critical fumble",
    )


@pytest.mark.rule("GEN-13")
def test_discovering_a_known_obstacle_tells_its_type_and_a_chosen_fact_for_each_five():
    pit = PIT | {"effect": "A long drop.", "qualities": ["trap-like"]}
    game = course([SCHOLAR], obstacles=[pit])
    with pytest.raises(sc.SkillChallengeError, match="no known topic 'Pit'"):
        discover(game, topic="Pit")
    act(game, "reveal", fact="Pit|known")
    discover(game, 15, "effect", "skill", topic="Pit")
    known = rows(game, "players")
    assert (known["Type"], known["Effect"], known["Bypass skills"]) == (
        "peril",
        "A long drop.",
        "Climb (average)",
    )
    assert "SQ" not in known


@pytest.mark.rule("GEN-14")
def test_the_gm_says_which_skills_serve_for_discovery():
    game = general([hero(skills={LORE: 12, "Perception": 10})], discovery_skills="Perception")
    assert game.offer("Discover").action.skill == "Perception"
    discover(game, "No")
    assert "Primary skills" not in rows(game, "players")
    discover(game, "Yes", 8)
    assert rows(game, "players")["Primary skills"] == "Climb (average)"


@pytest.mark.rule("GEN-14")
def test_awareness_uses_each_characters_best_listed_skill():
    party = [hero(skills={"Survival": 9}), hero("Briar")]
    game = general(
        party,
        dice=(12, 15),
        qualities=[{"surprise start": {"Perception": "easy", "Survival": "average"}}],
    )
    assert "Ash, Survival to be ready" in log_text(game)
    assert "Briar, Perception to be ready" in log_text(game)


@pytest.mark.rule("GEN-04", "GEN-15")
@pytest.mark.parametrize(
    ("lasts", "cycles"), [("3 minutes", 0), ("10 minutes", 1), ("29 minutes", 2)]
)
def test_invisibility_helps_only_for_the_whole_cycles_that_it_lasts(lasts, cycles):
    game = general(frequency="10 minutes", primary_skills=["Stealth"])
    act(game, "ability", name="invisibility", skill="Stealth", bonus=10, lasts=lasts)
    bonuses = []
    for _ in range(3):
        bonuses.append(check(game, skill="Stealth")[0])
        end_cycle(game)
    assert bonuses == [10] * cycles + [0] * (3 - cycles)


@pytest.mark.rule("GEN-15")
def test_rage_spends_ten_rounds_a_cycle_and_each_use_is_counted():
    game = general(frequency="1 minute")
    act(game, "ability", name="rage", action="free", bonus=2, lasts="9 rounds")
    assert check(game, skill="Climb")[0] == 10
    act(game, "ability", name="rage", action="free", bonus=2, lasts="10 rounds")
    assert check(game, skill="Climb")[0] == 12
    assert "That is use 2 of it. It lasts 1 cycle, at 1 minute of it each." in log_text(game)


@pytest.mark.rule("GEN-16")
@pytest.mark.parametrize(
    ("frequency", "speeds", "spent"),
    [
        ("1 minute", ["free", "free", "free", "swift"], 0),
        ("1 minute", ["move"], 1),
        ("1 minute", ["standard", "standard"], 2),
        ("1 minute", ["full-round"], 2),
        ("9 minutes", ["move", "move"], 2),
        ("10 minutes", ["standard", "move"], 1),
        ("10 minutes", ["standard", "move", "move"], 2),
        ("10 minutes", ["full-round"], 1),
    ],
)
def test_what_abilities_cost_at_each_frequency(frequency, speeds, spent):
    game = general(heroes(2), frequency=frequency)
    for speed in speeds:
        act(game, "ability", action=speed)
    assert seat(game).actions_left == 2 - spent


@pytest.mark.rule("GEN-16")
def test_one_swift_or_immediate_action_a_turn_and_no_immediate_while_flat_footed():
    game = general(heroes(2))
    assert "flat-footed" in refusal(game, "ability", actor="Briar", action="immediate")
    act(game, "ability", action="immediate")
    assert "swift action" in refusal(game, "ability", action="swift")
    do(game, "End turn")
    act(game, "ability", actor="Ash", action="immediate")
    end_cycle(game)
    assert "swift action" in refusal(game, "ability", action="swift")
    end_cycle(game)
    assert not refusal(game, "ability", action="swift")


@pytest.mark.rule("GEN-16")
def test_in_a_one_round_cycle_a_standard_action_pairs_only_with_moving():
    game = course()
    act(game, "ability", action="standard")
    assert "only to move" in game.offer("Climb").refusal
    assert refusal(game, "ability", action="standard")
    assert not refusal(game, "ability", action="move")
    do(game, "Advance")
    roll(game, MISS)
    assert "only with moving" in refusal(game, "ability", action="standard")


@pytest.mark.rule("GEN-16")
@pytest.mark.parametrize(
    ("takes", "ready", "left"), [("10 minutes", 11, 2), ("12 rounds", 2, 1), ("1 round", 1, 1)]
)
def test_a_long_casting_takes_its_time_rounded_up_to_half_cycles(takes, ready, left):
    game = general(heroes(2), frequency="1 minute")
    act(game, "ability", name="divination", takes=takes, bonus=2)
    while turn(game)[1] == "Briar":
        do(game, "End turn")
    assert (turn(game), seat(game).actions_left) == ((ready, "Ash"), left)
    assert check(game, skill="Climb")[0] == 12


@pytest.mark.rule("GEN-16")
def test_nothing_else_is_cast_in_the_middle_of_a_long_casting():
    game = general(heroes(2))
    act(game, "ability", takes="1 minute")
    assert "long casting" in refusal(game, "ability", actor="Ash", action="immediate")


@pytest.mark.rule("GEN-17")
def test_silence_gives_the_caster_and_allies_up_to_ten_on_stealth():
    game = general(heroes(2), primary_skills=["Stealth", "Climb"], frequency="1 minute")
    assert "at most +10" in refusal(game, "ability", bonus=11)
    act(game, "ability", name="silence", skill="Stealth", bonus=10, allies=True)
    assert [check(game, actor="Briar", skill=k)[0] for k in ("Stealth", "Climb")] == [10, 10]


@pytest.mark.rule("GEN-17")
def test_dimension_door_rolls_caster_level_plus_charisma_plus_four_as_a_primary_check():
    game = general([hero(abilities={"cha": 18})], completion={"progress": 50})
    fields = {"name": "dimension door", "skill": "Climb", "level": 8, "ability": "cha"}
    act(game, "outlier", 5, 8, aptness=4, **fields)
    assert "d20 5 + 12 + 4 apt = 21 against DC 21: d8 8 + 4 = 12 progress" in log_text(game)
    with pytest.raises(sc.SkillChallengeError, match="aptness"):
        act(game, "outlier", aptness=5, **fields)


@pytest.mark.rule("GEN-27")
def test_an_imbued_spell_is_permanent_but_a_dispel_suppresses_it_for_1d4_cycles():
    trigger = {"when": "cycle end", "effects": [{"damage": 1, "if": {"imbued": "heat"}}]}
    game = general(
        frequency="1 minute",
        qualities=[{"imbued": {"spell": "heat", "caster_level": 9}}],
        triggers=[trigger],
    )
    do(game, "Dispel", 14)  # Caster level 5 against DC 11 + 9.
    end_cycle(game)
    do(game, "Dispel", 15, 2)
    taken = []
    for _ in range(3):
        end_cycle(game)
        taken.append(damage(game))
    assert taken == [1, 1, 2]
