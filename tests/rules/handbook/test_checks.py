"""Earning completion, failing, and the special qualities that change either."""

import pytest

from sc_widgets.rules.handbook import tables
from tests.helpers import do, log_text
from tests.rules.handbook.scenes import (
    BAD_MISS,
    MISS,
    PASS,
    act,
    adjust,
    check,
    damage,
    earned,
    end_cycle,
    ending,
    general,
    hero,
    heroes,
    meters,
    refusal,
    roll,
    rows,
    seat,
    turn,
)

TIERS = {"benefit": ["B0", "B1", "B2"], "penalty": ["P0", "P1", "P2", "P3"], "demerits": True}


def progress(ranks=0, class_skill=False, strength=10, needed=100, features=(), **keys):
    skill = {"bonus": 10, "ranks": ranks, "class_skill": class_skill}
    sheet = hero(
        skills={"Climb": skill, "Swim": skill}, abilities={"str": strength}, features=features
    )
    return general([sheet], completion={"progress": needed}, **keys)


@pytest.mark.rule("GEN-07", "GEN-11")
@pytest.mark.parametrize(
    ("ranks", "class_skill", "primary", "secondary"),
    [
        (0, False, 4, 3),
        (4, False, 4, 3),
        (1, True, 8, 4),
        (4, True, 8, 4),
        (5, False, 8, 4),
        (9, False, 8, 4),
        (5, True, 12, 8),
        (10, False, 12, 8),
    ],
)
def test_training_sets_the_progress_die_and_a_secondary_skill_drops_it_a_step(
    ranks, class_skill, primary, secondary
):
    game = progress(ranks, class_skill)
    roll(game, PASS, 1)
    roll(game, 13, 1, skill="Swim")
    assert f"DC 21: d{primary} 1 =" in log_text(game)
    assert f"DC 23: d{secondary} 1 =" in log_text(game)


@pytest.mark.rule("GEN-07")
def test_skill_focus_gives_a_d12():
    game = progress(features="Skill Focus (Climb)")
    roll(game, PASS, 12)
    assert earned(game) == 12


@pytest.mark.rule("GEN-07")
@pytest.mark.parametrize(("face", "total"), [(11, 6), (15, 6), (16, 7)])
def test_progress_adds_the_ability_modifier_and_one_for_each_five(face, total):
    game = progress(strength=16)
    roll(game, face, 3)
    assert (earned(game), seat(game).actions_left) == (total, 1)


@pytest.mark.rule("GEN-07")
def test_a_success_earns_at_least_one_progress():
    game = progress(strength=4)
    roll(game, PASS, 1)
    assert earned(game) == 1


@pytest.mark.rule("GEN-08")
def test_each_pass_earns_one_success_until_the_goal():
    game = general(completion={"successes": 2})
    roll(game, 19)
    roll(game, MISS)
    assert (earned(game), game.outcome) == (1, "")
    roll(game, PASS)
    assert game.outcome == "won"


@pytest.mark.rule("GEN-08")
def test_the_house_rule_allows_one_try_a_cycle_for_successes_only():
    switch = {"one_try_per_cycle": True}
    game = general(house_rules=switch)
    roll(game, MISS)
    assert "one try" in game.offer("Climb").refusal
    end_cycle(game)
    assert not game.offer("Climb").refusal
    game = progress(house_rules=switch)
    roll(game, MISS)
    assert not game.offer("Climb").refusal


@pytest.mark.rule("GEN-09")
@pytest.mark.parametrize(
    ("dc", "dice", "successes"),
    [
        (5, (1,), 0),
        (21, (20, 11), 2),
        (21, (20, 10), 1),
        (40, (20, 19), 1),
        (40, (20, 20), 2),
        (5, (20, 1), 1),
    ],
)
def test_naturals_and_confirming_a_critical(dc, dice, successes):
    game = general(primary_skills={"Climb": dc}, failures_allowed=9)
    roll(game, *dice)
    assert (earned(game), meters(game)["Failures"]) == (successes, 0 if successes else 1)


@pytest.mark.rule("GEN-09")
@pytest.mark.parametrize(
    ("dc", "confirm", "total"), [(20, 10, 5 + 2 * (3 + 2)), (40, 20, 5 + 2 * 3)]
)
def test_a_critical_rolls_progress_twice_with_the_first_rolls_margin(dc, confirm, total):
    game = progress(strength=16, primary_skills={"Climb": dc})
    roll(game, 20, confirm, 5)
    assert earned(game) == total


@pytest.mark.rule("GEN-10")
def test_the_gm_rules_on_an_unlisted_skill():
    game = progress(ranks=10, demerits=3)
    roll(game, "No use here", skill="Swim")
    assert (earned(game), meters(game)["Demerits"]) == (0, 0)
    roll(game, "Apt enough to earn as a primary skill", 13, 12, skill="Swim")
    assert earned(game) == 12
    assert "against DC 23" in log_text(game)


@pytest.mark.rule("GEN-10")
def test_aid_that_the_gm_forbids_costs_nothing():
    game = general(heroes(2))
    act(game, "aid", "No", ally="Briar", skill="Swim")
    assert seat(game).actions_left == 2
    act(game, "aid", "Yes", 10, ally="Briar", skill="Swim")
    assert seat(game, "Briar").tags == ("aid +2",)


@pytest.mark.rule("GEN-11")
@pytest.mark.parametrize(
    ("hardest", "printed", "dc"),
    [
        ("easy", None, 21),
        ("difficult", None, 28),
        ("very difficult", None, 28),
        ("difficult", "easy", 16),
    ],
)
def test_the_secondary_dc_is_as_printed_or_one_step_up(hardest, printed, dc):
    game = general(primary_skills={"Bluff": "easy", "Climb": hardest}, secondary_skills=printed)
    assert check(game, skill="Swim") == (0, dc)


@pytest.mark.rule("GEN-11")
def test_specific_skills_forbids_other_skills_even_to_aid():
    game = general(heroes(2), qualities=["specific skills"])
    assert "Only the listed" in refusal(game, "attempt", skill="Swim")
    assert "Only the listed" in refusal(game, "aid", skill="Swim", ally="Briar")


@pytest.mark.rule("GEN-12")
def test_aid_is_dc_10_stacks_and_waits_for_the_allys_next_check():
    game = general([hero(skills={"Climb": 0}), hero("Briar", {"Climb": 0}), hero("Cole")])
    for face in (10, 10, 9, 10):
        do(game, "Aid Cole", face)
    end_cycle(game)
    act(game, "act-now", who="Cole")
    assert check(game, skill="Climb") == (16, 21)
    assert check(game, skill="Swim") == (6, 23)
    roll(game, 5)
    assert (earned(game), check(game, skill="Climb")) == (1, (10, 21))


@pytest.mark.rule("GEN-12")
def test_nobody_both_aids_and_rolls_in_one_cycle():
    game = general(heroes(2))
    do(game, "Aid Briar", 10)
    assert "has aided" in game.offer("Climb").refusal
    do(game, "End turn")
    roll(game, MISS)
    assert "has rolled" in game.offer("Aid Ash").refusal


@pytest.mark.rule("GEN-12", "GEN-13", "GEN-23", "GEN-24", "GEN-25")
def test_failed_aid_and_discovery_cost_nothing():
    game = general(
        [hero(skills={"Climb": 0}), hero("Briar")],
        demerits=3,
        failures_allowed=3,
        backlash=[{"damage": 1}],
    )
    do(game, "Aid Briar", 1)
    act(game, "discover", 1, skill="Perception")
    assert (meters(game)["Demerits"], meters(game)["Failures"], damage(game)) == (0, 0, 0)


@pytest.mark.rule("GEN-18")
def test_a_language_gates_checks_but_not_aid():
    game = general([hero(), hero("Briar", languages=["Elven"])], languages="Elven")
    assert "does not know Elven" in game.offer("Climb").refusal
    do(game, "Aid Briar", 10)
    do(game, "End turn")
    assert not game.offer("Climb").refusal


@pytest.mark.rule("GEN-18")
def test_a_language_may_gate_one_skill():
    game = general(primary_skills=["Climb", "Bluff"], languages="Elven (Bluff)")
    assert (game.offer("Climb").refusal, game.offer("Bluff").refusal) == (
        "",
        "Ash does not know Elven.",
    )


@pytest.mark.rule("GEN-18")
@pytest.mark.parametrize(
    ("needed", "magic", "lasts", "works"),
    [
        ("Elven (read only)", "read only", "10 minutes", True),
        ("Elven (read only)", "read only", "9 minutes", False),
        ("Elven (spoken only)", "read only", "1 hour", False),
        ("Elven (spoken only)", "spoken only", "1 hour", True),
        ("Elven", "spoken only", "1 hour", False),
        ("Elven", "any", "1 hour", True),
    ],
)
def test_magic_serves_for_a_language_if_it_is_the_right_kind_and_lasts(needed, magic, lasts, works):
    game = general(languages=needed, frequency="10 minutes")
    act(game, "ability", language=magic, lasts=lasts)
    assert (not game.offer("Climb").refusal) == works


def cipher(**keys):
    party = [hero(skills={"Linguistics": 10}), hero("Briar")]
    return general(party, languages="Elven", qualities=["decipherable"], **keys)


@pytest.mark.rule("GEN-19")
def test_deciphering_grants_the_language_for_1d4_cycles_and_one_for_each_five():
    game = cipher()
    do(game, "Decipher Elven", 18, 2)  # 28 beats the secondary DC 23 by 5.
    assert seat(game).actions_left == 1
    for _ in range(3):
        assert not game.offer("Climb").refusal
        end_cycle(game)
    assert "does not know" in game.offer("Climb").refusal


@pytest.mark.rule("GEN-19")
def test_deciphering_needs_training_and_only_a_miss_by_five_is_a_failure():
    game = cipher(failures_allowed=3)
    do(game, "Decipher Elven", 9)
    assert meters(game)["Failures"] == 0
    do(game, "Decipher Elven", 8)
    assert meters(game)["Failures"] == 1
    assert "not trained" in game.offer("Decipher Elven").refusal


@pytest.mark.rule("GEN-20")
def test_a_skill_bonus_applies_to_primary_checks_and_may_allow_untrained_use():
    bonuses = {"Climb": 4, "Swim": 4, "Spellcraft": {"bonus": 2, "untrained": True}}
    game = general(
        heroes(2), primary_skills=["Climb", "Spellcraft", "Linguistics"], skill_bonus=bonuses
    )
    assert [check(game, skill=k)[0] for k in ("Climb", "Swim", "Spellcraft")] == [14, 0, 2]
    assert check(game, "aid", ally="Briar", skill="Climb") == (10, 10)
    assert not game.offer("Spellcraft").refusal
    assert "not trained" in game.offer("Linguistics").refusal


@pytest.mark.rule("GEN-21")
@pytest.mark.parametrize(("quality", "checks"), [(False, 2), (True, 4), (2, 5), ("all", 6)])
def test_allies_pool_completion_unless_it_is_individual(quality, checks):
    game = general(
        heroes(3), completion={"successes": 2}, qualities={"individual_completion": quality}
    )
    for _ in range(checks):
        assert not game.outcome
        roll(game, PASS)
        if not game.outcome:
            do(game, "End turn")
    assert game.outcome == "won"


@pytest.mark.rule("GEN-21")
def test_individual_completion_keeps_demerits_and_failures_apart():
    game = general(
        heroes(2),
        completion={"successes": 1},
        qualities=["individual completion"],
        failures_allowed=2,
        **TIERS,
    )
    roll(game, MISS)
    roll(game, MISS)
    assert (meters(game)["Ash's failures"], meters(game)["Briar's failures"]) == (2, 0)
    end_cycle(game)
    assert "failed too often" in game.offer("Climb").refusal
    do(game, "End turn")
    roll(game, PASS)
    assert ending(game)["Benefit"] == "B0"


@pytest.mark.rule("GEN-23")
@pytest.mark.parametrize(
    ("face", "margin", "taken"), [(7, 5, 0), (6, 5, 3), (10, 1, 3), (2, 10, 0)]
)
def test_backlash_follows_a_miss_by_five_or_the_stated_margin(face, margin, taken):
    game = general(backlash={"margin": margin, "effects": [{"damage": 3}]})
    roll(game, face)
    assert damage(game) == taken


@pytest.mark.rule("GEN-23")
def test_backlash_saves_and_attacks_follow_from_the_cr_unless_printed():
    effects = [{"save": "Will"}, {"attack": "a bolt"}, {"save": "Will", "dc": 30}]
    game = general([hero(ac=17, saves={"will": 0})], backlash=effects)
    roll(game, BAD_MISS, 15, 10, 19)
    assert "= 15 against DC 15: success" in log_text(game)
    assert "d20 10 + 7 = 17 against DC 17: a hit" in log_text(game)
    assert "against DC 30: failure" in log_text(game)
    assert rows(game)["Backlash strength"] == "about spell level 2"
    assert tables.backlash_spell_level(6, severe=True) == 4


@pytest.mark.rule("GEN-24")
@pytest.mark.parametrize("misses", range(3))
def test_demerits_choose_the_benefit_or_the_penalty(misses):
    for outcome, label in (("won", "Benefit"), ("lost", "Penalty")):
        game = general(**TIERS)
        for _ in range(misses):
            roll(game, MISS)
        act(game, "end-challenge", outcome=outcome)
        assert ending(game)[label] == f"{label[0]}{misses}"


@pytest.mark.rule("GEN-24")
@pytest.mark.parametrize(("last", "tier"), [(PASS, "P0"), (MISS, "P3")])
def test_at_the_maximum_the_cycle_is_finished_and_a_win_is_void(last, tier):
    game = general(heroes(2), completion={"successes": 1}, **TIERS)
    for _ in range(3):
        roll(game, MISS)
    assert not game.outcome
    roll(game, last)
    assert (game.outcome, ending(game)["Penalty"], meters(game)["Demerits"]) == ("lost", tier, 3)


@pytest.mark.rule("GEN-24")
def test_the_house_rule_plays_on_at_the_maximum():
    game = general(
        completion={"successes": 1}, house_rules={"play_on_at_max_demerits": True}, **TIERS
    )
    for _ in range(6):
        roll(game, MISS)
    assert turn(game) == (4, "Ash")
    roll(game, PASS)
    assert (game.outcome, ending(game)["Penalty"]) == ("lost", "P0")


@pytest.mark.rule("GEN-25")
@pytest.mark.parametrize(
    ("cr", "allowed", "fatal"), [(1, True, 3), (6, True, 4), (12, True, 6), (5, 1, 1)]
)
def test_the_challenge_is_lost_on_reaching_the_failures_allowed(cr, allowed, fatal):
    game = general(cr=cr, failures_allowed=allowed)
    for _ in range(fatal):
        assert not game.outcome
        roll(game, 2)
    assert game.outcome == "lost"


@pytest.mark.rule("GEN-26")
@pytest.mark.parametrize(
    ("method", "needed", "before", "confirm", "after"),
    [
        ("successes", 11, 5, MISS, 3),
        ("successes", 11, 5, PASS, 5),
        ("successes", 3, 2, MISS, 1),
        ("progress", 40, 12, 1, 2),
        ("progress", 40, 4, MISS, 0),
        ("squares", 20, 9, MISS, 4),
    ],
)
def test_a_confirmed_fumble_loses_a_quarter_of_the_goal(method, needed, before, confirm, after):
    game = general(completion={method: needed}, qualities=["critical fumble"], failures_allowed=9)
    adjust(game, "completion|Party", before)
    roll(game, 1, confirm)
    assert (earned(game), meters(game)["Failures"]) == (after, 1)


@pytest.mark.rule("GEN-28")
def test_limited_completion_caps_those_who_roll_each_cycle():
    game = general(heroes(3), qualities=[{"limited completion": {"participants": 2}}])
    for _ in range(4):
        roll(game, MISS)
    assert game.offer("Climb").refusal == "Only Ash and Briar may roll this cycle."
    end_cycle(game)
    act(game, "act-now", who="Cole")
    assert not game.offer("Climb").refusal


@pytest.mark.rule("GEN-28")
def test_limited_completion_caps_each_rollers_assistants():
    game = general(heroes(3), qualities=[{"limited completion": {"assistants": 1}}])
    do(game, "Aid Cole", 10)
    do(game, "Aid Cole", 10)
    assert "1 assistant" in game.offer("Aid Cole").refusal
    assert not game.offer("Aid Ash").refusal


@pytest.mark.rule("GEN-29")
@pytest.mark.parametrize(("order", "checks"), [("CCAA", 4), ("CCCCAA", 6), ("AAAA", 4)])
def test_four_successes_of_which_two_must_be_arcana(order, checks):
    skills = {"C": "Climb", "A": "Knowledge (arcana)"}
    game = general(
        [hero(skills={skills["A"]: 10})],
        primary_skills=list(skills.values()),
        completion={"successes": 4},
        qualities=[{"specific completion": {skills["A"]: 2}}],
    )
    for letter in order:
        assert not game.outcome
        roll(game, PASS, skill=skills[letter])
    assert (game.outcome, earned(game)) == ("won", checks)


@pytest.mark.rule("GEN-29")
def test_a_progress_quota_counts_progress():
    game = progress(needed=3, qualities=[{"specific completion": {"Climb": 3}}])
    roll(game, PASS, 3)
    assert game.outcome == "won"


@pytest.mark.rule("GEN-30")
def test_bonuses_against_traps_apply_to_checks_ac_and_saves():
    sheet = hero(bonuses={"traps": 2}, ac=15, saves={"reflex": 0})
    effects = [
        {"attack": "a dart", "hit": [{"damage": 1}]},
        {"damage": 5, "save": "Reflex", "on_save": "none"},
    ]
    for qualities, bonus, taken in ((["trap-like"], 12, 0), ([], 10, 6)):
        game = general(
            [sheet], qualities=qualities, triggers=[{"when": "cycle end", "effects": effects}]
        )
        assert check(game, skill="Climb")[0] == bonus
        end_cycle(game, 9, 13)
        assert damage(game) == taken


@pytest.mark.rule("GEN-30")
def test_a_trap_spotter_adds_the_bonus_to_notice_a_trap():
    party = [
        hero(bonuses={"traps": 2}),
        hero("Briar", bonuses={"traps": 2}, features="trap spotter"),
    ]
    game = general(
        party, dice=(14, 14), qualities=["trap-like", {"surprise start": {"Perception": "easy"}}]
    )
    assert turn(game) == (0, "Briar")


@pytest.mark.rule("GEN-31")
@pytest.mark.parametrize(("opposing", "face", "successes"), [(4, 5, 1), (5, 5, 0), (20, 19, 0)])
def test_a_variable_dc_is_d20_plus_the_table_dc_less_10(opposing, face, successes):
    game = general(qualities=["variable difficulty"])
    roll(game, opposing, face)
    assert earned(game) == successes


@pytest.mark.rule("GEN-31")
def test_only_the_named_skills_vary_and_a_printed_bonus_stands():
    skills = {"Climb": "average", "Swim": "average", "Bluff": "opposed +3"}
    game = general(primary_skills=skills, qualities=[{"variable difficulty": ["Swim"]}])
    roll(game, PASS)
    roll(game, 2, 13, skill="Swim")
    roll(game, 2, 5, skill="Bluff")
    assert earned(game) == 3


@pytest.mark.rule("GEN-32")
def test_going_from_10_progress_to_19_fires_the_threshold_at_15():
    game = progress(
        ranks=10, thresholds=[{"at": 15, "text": "A clue."}, {"at": 20, "text": "Not yet."}]
    )
    adjust(game, "completion|Party", 10)
    roll(game, PASS, 9)
    assert "A clue." in log_text(game, "players")
    assert "Not yet." not in log_text(game)


@pytest.mark.rule("GEN-32")
def test_thresholds_fire_in_order_and_the_last_fires_before_the_win():
    game = progress(needed=4, thresholds=[{"at": 4, "text": "Last."}, {"at": 1, "text": "First."}])
    roll(game, PASS, 4)
    assert "First.\nLast.\nThe challenge ends: success." in log_text(game)


@pytest.mark.rule("GEN-32")
def test_a_threshold_fires_once_for_each_pool():
    game = general(
        heroes(2),
        qualities=["individual completion"],
        thresholds=[{"at": 1, "effects": [{"damage": 2}]}],
    )
    roll(game, PASS)
    adjust(game, "completion|Ash", -1)
    roll(game, PASS)
    assert (damage(game), damage(game, "Briar")) == (2, 0)
    roll(game, PASS)
    assert (damage(game), damage(game, "Briar")) == (2, 2)


@pytest.mark.rule("GEN-32")
def test_a_threshold_may_be_keyed_to_a_cycle():
    game = general(thresholds=[{"cycle": 2, "effects": [{"damage": 2}]}])
    taken = []
    for _ in range(3):
        end_cycle(game)
        taken.append(damage(game))
    assert taken == [0, 2, 2]


@pytest.mark.rule("GEN-33")
def test_the_party_may_give_up_and_the_penalty_is_rolled_and_carried_out():
    penalty = {"text": "A fine of [[2d6 x 10]] gp.", "effects": [{"damage": 4}]}
    game = general(goal="Get up there.", penalty=penalty, qualities=[{"special": "It is windy."}])
    assert (game.view("players").goal, rows(game)["SQ"]) == (
        "Get up there.",
        "special (It is windy.)",
    )
    act(game, "end-challenge", 7, outcome="lost")
    assert (ending(game, "players")["Penalty"], damage(game)) == ("A fine of 70 gp.", 4)


@pytest.mark.rule("GEN-33")
def test_a_challenge_with_no_losing_condition_stays_open():
    game = general()
    for _ in range(40):
        roll(game, 1)
    assert (game.outcome, turn(game)) == ("", (21, "Ash"))


@pytest.mark.rule("GM-13")
def test_the_gm_is_told_once_when_damage_passes_a_characters_hit_points():
    game = general([hero(hit_points=6)], backlash={"effects": [{"damage": "1d6"}]})
    told = []
    for dealt in (6, 1, 1):
        roll(game, BAD_MISS, dealt)
        told.append(log_text(game).count("enough to fall unconscious"))
    assert told == [0, 1, 1]
    assert "unconscious" not in log_text(game, "players")
