"""Influence scenes. Unless a test says otherwise, two Climb checks make a step with Ann."""

import pytest

import sc_widgets as sc
from tests.helpers import do, log_text
from tests.rules.handbook.scenes import (
    PASS,
    act,
    adjust,
    check,
    damage,
    end_cycle,
    ending,
    hero,
    heroes,
    npc,
    refusal,
    rows,
    scene,
    seat,
    seen_by_players,
    standing,
    sway,
    trait,
    turn,
)

TRAITS = {
    "biases": [
        {"text": "Likes elves.", "modifier": 2, "if": {"feature": "elf"}},
        {"text": "Hates thieves.", "modifier": -8},
    ],
    "strengths": ["Threats.", "Bribes."],
    "weaknesses": ["Cake.", "Cats."],
}
SKILLS = {"Climb": "average", "Bluff": "easy"}


def study(game, *dice, skill="Sense Motive", **fields):
    act(game, "study", *dice, npc="Ann", skill=skill, **fields)


def contested(rival_sway="moderate", party=None, **target):
    return scene(
        party, opposition=[hero("Rival")], targets=[npc(sway={"Rival": rival_sway}, **target)]
    )


@pytest.mark.rule("INF-01")
def test_each_target_has_its_own_method_and_dcs_from_the_scenes_cr():
    game = scene(cr=9, targets=[npc(completion="successes"), npc("Bob", completion="progress")])
    assert check(game, "influence", npc="Bob", skill="Climb") == (10, 27)
    assert [card.standings[0].needed for card in game.view().npcs] == [6, 27]
    sway(game, 17, 5, npc="Bob")
    assert (standing(game), standing(game, npc="Bob")) == ((0, 0), (0, 5))


@pytest.mark.rule("INF-01")
def test_a_scenes_qualities_reach_its_targets_whose_own_win_a_conflict():
    bob = npc(
        "Bob", qualities={"individual_completion": False, "limited_completion": {"participants": 2}}
    )
    game = scene(
        heroes(2),
        targets=[npc(), bob],
        qualities=["individual completion", {"limited completion": {"participants": 1}}],
    )
    sway(game, PASS)
    sway(game, PASS, npc="Bob")
    assert (standing(game, "Ash"), standing(game, npc="Bob")) == ((0, 1), (0, 1))
    assert "Only Ash" in refusal(game, "influence", npc="Ann", skill="Climb")
    assert not refusal(game, "influence", npc="Bob", skill="Climb")


@pytest.mark.rule("INF-01")
@pytest.mark.parametrize(
    "keys",
    [
        {"qualities": ["critical fumble"]},
        {"qualities": ["trap-like"]},
        {"targets": [npc(qualities=[{"imbued": "heat"}])]},
    ],
)
def test_scenes_and_targets_each_have_their_permitted_qualities(keys):
    with pytest.raises(sc.SkillChallengeError, match="cannot have the quality"):
        scene(**keys)


@pytest.mark.rule("INF-01")
def test_a_scenes_quota_binds_only_targets_who_take_that_skill():
    game = scene(
        heroes(3),
        targets=[npc(), npc("Bob", primary_skills=SKILLS)],
        qualities=[{"specific completion": {"Bluff": 1}}],
    )
    for name in ("Ann", "Ann", "Bob", "Bob"):
        sway(game, PASS, npc=name)
    assert (standing(game), standing(game, npc="Bob")) == ((1, 0), (0, 2))
    sway(game, 16, npc="Bob", skill="Bluff")
    assert standing(game, npc="Bob") == (1, 1)


@pytest.mark.rule("INF-02")
@pytest.mark.parametrize(("dice", "bonus"), [((17, 17), 0), ((17, 18), 4), ((18,), 4)])
def test_recognition_is_dc_13_plus_cr_and_gives_all_allies_four_on_discovery(dice, bonus):
    game = scene(heroes(2), dice, targets=[npc(background="A duchess.")])
    assert check(game, "study", npc="Ann", skill="Sense Motive") == (bonus, 16)
    assert ("A duchess." in seen_by_players(game)) == bool(bonus)


@pytest.mark.rule("INF-02")
def test_a_block_may_name_a_knowledge_skill_and_a_harder_sense_motive():
    target = npc(recognize={"Knowledge (local)": None, "Sense Motive": 25})
    game = scene([hero(), hero("Briar", {"Knowledge (local)": 1})], (20, 17), targets=[target])
    assert "20 against DC 25: failure" in log_text(game)
    assert "18 against DC 18: success" in log_text(game)


@pytest.mark.rule("INF-03")
def test_each_full_completion_is_a_step_up_to_major_and_surplus_carries():
    game = scene()
    assert "Climb" not in seen_by_players(game)
    steps = []
    for dice in [(PASS,), (20, PASS), (PASS,), (PASS,), (20, PASS), (PASS,)]:
        sway(game, *dice)
        steps.append(standing(game))
    assert steps == [(0, 1), (1, 1), (2, 0), (2, 1), (3, 0), (3, 0)]
    assert not game.outcome


@pytest.mark.rule("INF-03")
def test_a_wrong_skill_takes_the_secondary_dc_or_wastes_the_action():
    game = scene(targets=[npc(backlash=[{"damage": 1}])])
    sway(game, "No use here", skill="Swim")
    assert (seat(game).actions_left, damage(game)) == (1, 0)
    assert check(game, "influence", npc="Ann", skill="Swim") == (0, 23)
    game = scene(qualities=["specific skills"])
    sway(game, skill="Swim")
    assert seat(game).actions_left == 1


@pytest.mark.rule("INF-03")
def test_sway_carries_into_the_next_scene():
    game = scene()
    sway(game, 20, PASS)
    assert standing(scene(game.party_after())) == (1, 0)


@pytest.mark.rule("INF-04")
@pytest.mark.parametrize(
    ("face", "learnt"), [(15, None), (16, "Bluff (easy)"), (20, "Bluff (easy)")]
)
def test_discovery_is_a_half_cycle_at_the_targets_dc_easiest_skill_first(face, learnt):
    game = scene(targets=[npc(primary_skills=SKILLS)])
    study(game, face)
    assert (rows(game, "players").get("Primary skills"), seat(game).actions_left) == (learnt, 1)


@pytest.mark.rule("INF-04")
@pytest.mark.parametrize(
    ("topic", "texts"),
    [
        ("biases", ["Likes elves.", "Hates thieves."]),
        ("strengths", ["Threats.", "Bribes."]),
        ("weaknesses", ["Cake.", "Cats."]),
    ],
)
def test_each_five_discovers_one_more_trait(topic, texts):
    game = scene(targets=[npc(**TRAITS)])
    study(game, 16, topic=topic, modifier=5)
    assert [each.text for each in game.view("players").npcs[0].traits] == texts


@pytest.mark.rule("INF-04")
def test_spare_facts_come_from_other_topics_and_an_unlisted_skill_is_a_step_harder():
    game = scene(
        targets=[npc(discovery={"Sense Motive": "easy", "Perception": "average"}, **TRAITS)]
    )
    assert check(game, "study", npc="Ann", skill="Stealth")[1] == 23
    study(game, 16, modifier=5)
    assert "Cake." in seen_by_players(game)


@pytest.mark.rule("INF-05", "INF-06")
@pytest.mark.parametrize(
    ("ancestry", "touched", "bonus"),
    [
        ("human", [], 10),
        ("elf", [], 12),
        ("elf", ["Likes"], 12),
        ("human", ["Hates"], 2),
        ("human", ["Threats"], 6),
        ("human", ["Threats", "Bribes"], 6),
        ("human", ["Cake"], 12),
        ("human", ["Cake", "Cats", "Bribes"], 10),
    ],
)
def test_biases_strengths_and_weaknesses(ancestry, touched, bonus):
    game = scene([hero(ancestry=ancestry)], targets=[npc(**TRAITS)])
    traits = [trait(game, text) for text in touched]
    assert check(game, "influence", npc="Ann", skill="Climb", traits=traits)[0] == bonus


@pytest.mark.rule("INF-05")
def test_a_bias_is_at_most_eight():
    with pytest.raises(sc.SkillChallengeError, match=r"Ann > biases.*8"):
        scene(targets=[npc(biases=[{"text": "Smitten.", "modifier": 9}])])


@pytest.mark.rule("INF-06")
def test_goals_give_up_to_8_and_an_agenda_up_to_12_and_blackmail_has_fallout():
    game = scene()
    for too_much in ({"goals": 9}, {"agenda": 13}):
        with pytest.raises(sc.SkillChallengeError, match=next(iter(too_much))):
            sway(game, **too_much)
    assert check(game, "influence", npc="Ann", skill="Climb", goals=8, agenda=12)[0] == 30
    sway(game, 2, agenda=12, blackmail=True)
    act(game, "end-challenge", outcome="won")
    assert "Ash's blackmail" in ending(game)["Fallout"]
    assert "Fallout" not in ending(game, "players")


@pytest.mark.rule("INF-06")
def test_the_gm_may_annoy_one_npc_or_promote_a_skill():
    game = scene(targets=[npc(), npc("Bob")])
    act(game, "impose", who="Ash", name="annoyed", modifier=-2, npc="Ann")
    assert [check(game, "influence", npc=name, skill="Climb")[0] for name in ("Ann", "Bob")] == [
        8,
        10,
    ]
    sway(game, 12, npc="Bob", skill="Swim", ruling="primary", dc=12)
    assert standing(game, npc="Bob") == (0, 1)


@pytest.mark.rule("INF-07")
def test_counter_sway_takes_a_full_track_for_each_step():
    game = contested()
    levels = []
    for _ in range(2):
        sway(game, PASS, against="Opposition")
        levels.append(standing(game, "Opposition")[0])
    assert (levels, standing(game)) == ([2, 1], (0, 0))


@pytest.mark.rule("INF-07")
@pytest.mark.parametrize("steps", range(4))
def test_ones_own_sway_adds_two_a_step_to_counter(steps):
    game = contested()
    adjust(game, "sway|Party|Ann", steps)
    assert (
        check(game, "influence", npc="Ann", skill="Climb", against="Opposition")[0]
        == 10 + 2 * steps
    )
    assert check(game, "influence", npc="Ann", skill="Climb")[0] == 10


@pytest.mark.rule("INF-07", "INF-11")
def test_each_known_strength_pinned_on_a_rival_adds_two():
    game = contested(party=[hero(skills={"Bluff": 10})], **TRAITS)
    smear = {"npc": "Ann", "rival": "Opposition"}
    assert "not discovered" in refusal(game, "smear", **smear)
    for text in ("Threats", "Bribes"):
        act(game, "reveal", fact=trait(game, text))
    assert check(game, "smear", unlikely=5, **smear) == (10, 25)
    act(game, "smear", strength=1, truthful=True, **smear)
    act(game, "smear", 9, **smear)
    act(game, "smear", 10, **smear)
    end_cycle(game)
    assert "already believes" in refusal(game, "smear", **smear)
    assert check(game, "influence", npc="Ann", skill="Climb", against="Opposition")[0] == 14


@pytest.mark.rule("INF-07", "INF-11")
def test_there_is_no_countering_the_unassailable_or_those_without_sway():
    fields = {"npc": "Ann", "skill": "Climb", "against": "Opposition"}
    for trusted in ("Rival", "Opposition"):
        assert "too well" in refusal(contested(unassailable=trusted), "influence", **fields)
    assert "no sway" in refusal(contested("none"), "influence", **fields)


@pytest.mark.rule("INF-08")
def test_each_success_costs_rivals_two_and_eases_ones_own_penalty():
    game = scene(opposition=[hero("Rival")], targets=[npc(), npc("Bob")])

    def bonuses(name="Ann"):
        return [
            check(game, "influence", actor=who, npc=name, skill="Climb")[0]
            for who in ("Ash", "Rival")
        ]

    sway(game, PASS)
    sway(game, PASS)
    assert (bonuses(), bonuses("Bob")) == ([10, 6], [10, 10])
    sway(game, 14)
    assert bonuses() == [10, 6]
    sway(game, 15)
    assert bonuses() == [8, 8]


@pytest.mark.rule("INF-08")
def test_a_rival_above_the_scenes_cr_draws_a_warning():
    for level, warned in ((5, False), (6, True)):
        challenge = scene(opposition=[hero("Rival", level=level)]).rules.challenge
        assert bool(challenge.warnings()) == warned


@pytest.mark.rule("INF-09")
@pytest.mark.parametrize(
    ("label", "dice", "cycle"),
    [("Locate", (), 2), ("Locate quickly", (16,), 1), ("Locate quickly", (15,), 2)],
)
def test_locating_takes_a_cycle_or_half_of_one_on_a_check(label, dice, cycle):
    game = scene(targets=[npc(locate=True)])
    assert "must locate" in refusal(game, "influence", npc="Ann", skill="Climb")
    do(game, label, *dice)
    assert (turn(game)[0], game.offer("Climb").refusal) == (cycle, "")


@pytest.mark.rule("INF-09")
def test_locating_the_familiar_is_dc_11_and_only_three_skills_serve():
    game = scene(heroes(2), targets=[npc(locate=True)])
    assert check(game, "locate", skill="Perception", familiar=True) == (0, 11)
    assert "takes one of" in refusal(game, "locate", skill="Climb")
    assert "must locate" in refusal(game, "aid", ally="Briar", npc="Ann", skill="Climb")


@pytest.mark.rule("INF-10")
def test_events_fire_by_phase_in_order_even_in_phases_of_no_cycles():
    events = [
        {"name": name, "phase": phase}
        for name, phase in (("One", 1), ("Two", 2), ("Three", 2), ("Four", 4))
    ]
    game = scene(phases=[1, 0, 2, 0], events=events)
    end_cycle(game)
    assert game.view().clock.startswith("Phase 3 of 4 · cycle 1 of 2")
    end_cycle(game)
    assert not game.outcome
    end_cycle(game)
    told = [line.text for line in game.log() if line.kind == "story" and "begins" not in line.text]
    assert (told, game.outcome) == (["One.", "Two.", "Three.", "Four."], "lost")


@pytest.mark.rule("INF-10")
@pytest.mark.parametrize(
    ("after", "lasts", "bonuses"),
    [
        (0, "phase", [2, 2, 2, 0]),
        (1, 1, [0, 2, 0, 0]),
        (2, 2, [0, 0, 2, 2]),
        (1, "scene", [0, 2, 2, 2]),
    ],
)
def test_an_event_may_be_delayed_and_lasts_as_long_as_it_says(after, lasts, bonuses):
    event = {"name": "Wine", "phase": 1, "after": after, "lasts": lasts, "effects": [{"bonus": 2}]}
    game = scene(phases=[3, 3], events=[event])
    for bonus in bonuses:
        assert check(game, "influence", npc="Ann", skill="Climb")[0] == 10 + bonus
        end_cycle(game)


@pytest.mark.rule("INF-10")
@pytest.mark.parametrize(("friendly", "levels"), [(0, [0, 1]), (1, [2, 0])])
def test_a_scuffle_may_depend_on_play_and_trade_sway_between_two_npcs(friendly, levels):
    effects = [{"sway": 1, "npc": "Ann"}, {"sway": -1, "npc": "Bob"}]
    event = {"name": "Scuffle", "phase": 2, "if": {"sway": {"Ann": "minor"}}, "effects": effects}
    game = scene(phases=2, targets=[npc(), npc("Bob")], events=[event])
    adjust(game, "sway|Party|Ann", friendly)
    adjust(game, "sway|Party|Bob", 1)
    do(game, "End the phase")
    assert [standing(game, npc=name)[0] for name in ("Ann", "Bob")] == levels


@pytest.mark.rule("INF-10")
def test_an_effect_that_names_no_npc_reaches_them_all():
    game = scene(
        targets=[npc(), npc("Bob")],
        events=[{"name": "Toast", "phase": 1, "effects": [{"earn": 1}]}],
    )
    assert (standing(game), standing(game, npc="Bob")) == ((0, 1), (0, 1))


@pytest.mark.rule("INF-11")
@pytest.mark.parametrize(
    ("wanted", "steps", "outcome"),
    [(None, 0, "lost"), (None, 1, "won"), ("moderate", 1, "lost"), ("moderate", 2, "won")],
)
def test_objectives_are_reckoned_after_the_last_phase(wanted, steps, outcome):
    objective = {
        "text": "Get the key.",
        "npc": "Ann",
        "sway": wanted,
        "benefit": "Key.",
        "penalty": "No key.",
    }
    game = scene(phases=[1], objectives=[objective])
    adjust(game, "sway|Party|Ann", steps)
    end_cycle(game)
    assert game.outcome == outcome
    assert ("No key." in ending(game).values()) == (outcome == "lost")


@pytest.mark.rule("INF-11")
@pytest.mark.parametrize(("quality", "outcome"), [(True, "won"), ("all", "lost")])
def test_under_individual_completion_each_character_has_their_own_objectives(quality, outcome):
    objectives = [{"text": text, "npc": "Ann"} for text in ("Ash's.", "Briar's.")]
    game = scene(
        heroes(2), phases=[1], objectives=objectives, qualities={"individual_completion": quality}
    )
    sway(game, 20, PASS)
    end_cycle(game)
    assert (game.outcome, ending(game)["Briar: not met"]) == (outcome, "Briar's.")


@pytest.mark.rule("INF-11")
def test_the_gm_has_the_last_word_on_each_objective():
    game = scene(
        phases=[1], objectives=[{"text": "Steal it."}, {"text": "Charm her.", "npc": "Ann"}]
    )
    act(game, "objective", number=0, status="met")
    end_cycle(game, "Go through them", "Yes", "Yes")
    assert game.outcome == "won"


@pytest.mark.rule("INF-11")
def test_a_favor_is_worth_what_its_entry_says_once():
    game = scene(
        targets=[npc(favors=[{"text": "Find her cat.", "completion": 3, "encounters": 1}])]
    )
    do(game, "Do the favor")
    assert (standing(game), game.offer("Do the favor").refusal) == (
        (1, 1),
        "That favor has been done.",
    )


@pytest.mark.rule("INF-11")
def test_a_reaction_to_an_event_is_for_the_gm():
    game = scene(
        targets=[npc(reactions={"Toast": "She scowls."})], events=[{"name": "Toast", "phase": 1}]
    )
    assert "Ann: She scowls." in log_text(game)
    assert "scowls" not in seen_by_players(game)


@pytest.mark.rule("INF-11")
@pytest.mark.parametrize(
    ("answer", "outcome", "bonus"),
    [
        ("They bear it", "", 10),
        ("They take offence (-2)", "", 8),
        ("They leave: the scene is lost", "lost", 10),
    ],
)
def test_past_eight_hours_the_gm_rules_and_characters_tire(answer, outcome, bonus):
    game = scene(frequency="1 hour", phases=[12])
    for _ in range(7):
        end_cycle(game)
    end_cycle(game, answer)
    assert (game.outcome, check(game, "influence", actor="Ash", npc="Ann", skill="Climb")[0]) == (
        outcome,
        bonus,
    )
    if not outcome:
        end_cycle(game, 11, 3)
        assert damage(game) == 3
