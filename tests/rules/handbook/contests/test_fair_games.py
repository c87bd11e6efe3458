"""The games of the fairground: cooking, horseshoes, pig wrestling, skip rope and trivia."""

import pytest

import sc_widgets as sc
from tests.helpers import do, log_text
from tests.rules.handbook.contests.scenes import (
    act,
    acting,
    board,
    contest,
    doubles,
    give,
    labels,
    needs,
    player,
    players,
    points,
    prompt,
)


def skip_cycles(game, cycles, *last_dice):
    for left in reversed(range(cycles)):
        act(game, "end-cycle", *() if left else last_dice)


def cooking(**keys):
    return contest(game="cooking", fatigue=False, **keys)


def dcs(game, label):
    offers = (offer for offer in game.offers() if offer.label.startswith(label))
    return {offer.check.name: offer.check.dc for offer in offers}


KITCHEN = {"Profession (cook)": 10, "Survival": 10}
SOCIAL = {"Diplomacy": 20, "Knowledge (local)": 20, "Sense Motive": 20}


@pytest.mark.rule("COOK-01", "COOK-02")
def test_the_four_phases_have_their_lengths_skills_and_reactions():
    game = cooking()
    give(game, 0, 1)
    for phase, cycles, skills, reactions in (
        ("Selection", 1, {"Perception": 5}, (SOCIAL, {})),
        ("Preparation", 2, KITCHEN, ({}, {})),
        ("Cooking", 3, KITCHEN, ({}, KITCHEN)),
        ("Presentation", 1, SOCIAL, ({}, {})),
    ):
        for _ in range(cycles):
            assert dcs(game, phase) == skills
            assert (dcs(game, "Read the judges"), dcs(game, "Spice it up")) == reactions
            skip_cycles(game, 1)
    assert game.outcome == "won"


@pytest.mark.rule("COOK-01")
@pytest.mark.parametrize(("dice", "scored"), [((9,), 1), ((10,), 2), ((20,), 4), ((4, 13), -13)])
def test_a_success_scores_one_and_one_per_five_and_a_miss_costs_4d6(dice, scored):
    game = cooking()
    do(game, "Selection", *dice)
    assert points(game) == (scored, 0)


@pytest.mark.rule("COOK-02")
def test_reading_the_judges_is_safe_and_spicing_is_not_and_each_is_once_a_cycle():
    game = cooking(party=players("Ann", features=["combat reflexes"], abilities={"dex": 18}))
    do(game, "Read the judges", 19)
    assert (points(game), dcs(game, "Read the judges")) == ((0, 0), {})
    skip_cycles(game, 3)
    do(game, "Spice it up", 9, 10)
    assert (points(game), dcs(game, "Spice it up")) == ((-10, 0), {})
    skip_cycles(game, 1)
    do(game, "Spice it up", 15)
    assert points(game) == (-8, 0)


@pytest.mark.rule("COOK-02")
def test_unfamiliar_ingredients_add_ten_to_all_but_the_social_dcs():
    game = cooking()
    do(game, "Unfamiliar ingredients", who=["Ann"])
    assert (dcs(game, "Selection"), dcs(game, "Read the judges")) == ({"Perception": 15}, SOCIAL)
    skip_cycles(game, 1)
    assert dcs(game, "Preparation") == dict.fromkeys(KITCHEN, 20)
    do(game, "Make no play")
    assert dcs(game, "Preparation") == KITCHEN


@pytest.mark.rule("HORSE-01")
@pytest.mark.parametrize(
    ("feats", "bonus"),
    [([], 0), (["Throw Anything"], 4), (["Far Shot"], 3), (["Far Shot", "Throw Anything"], 7)],
)
def test_a_throw_takes_minus_four_and_minus_six_less_feats(feats, bonus):
    game = contest(party=players("Ann", features=feats), game="horseshoes")
    assert needs(game, "Throw") == (bonus, 14)


RINGER, LEANER, CLOSE, FAR, WIDE = (20, 14), (14,), (9, 3), (13, 8), (8,)


@pytest.mark.rule("HORSE-01")
@pytest.mark.parametrize(
    ("dice", "lie"),
    [
        *((RINGER, "a ringer"), ((20, 13), "a leaner"), (LEANER, "a leaner"), (WIDE, "wide")),
        *((FAR, "6 inches off"), (CLOSE, "1 inch off"), ((9, 1), "touching the peg")),
    ],
)
def test_where_a_shoe_lands(dice, lie):
    game = contest(game="horseshoes")
    do(game, "Throw", *dice)
    assert board(game)["shoes"][0]["text"] == lie


@pytest.mark.rule("HORSE-02")
@pytest.mark.parametrize(
    ("throws", "score"),
    [
        ((RINGER, LEANER, WIDE, LEANER), (3, 0)),
        ((RINGER, RINGER, CLOSE, LEANER), (0, 2)),
        ((FAR, WIDE, FAR, CLOSE), (0, 1)),
        ((LEANER, LEANER, CLOSE, WIDE), (0, 0)),
        ((WIDE, WIDE, WIDE, WIDE), (0, 0)),
    ],
)
def test_ringers_then_leaners_then_the_closest_shoe_score(throws, score):
    """The order is Ann, Bo, Amy, Ben."""
    game = contest(game="horseshoes", **doubles())
    for dice in throws:
        do(game, "Throw", *dice)
    assert points(game) == score


def pig(**keys):
    return contest(game="pig wrestling", **keys)


@pytest.mark.rule("PIG-01")
def test_the_pig_struggles_each_round_and_a_broken_pin_leaves_it_grappled():
    game = pig()
    assert needs(game, "Grapple") == (6, 20)
    do(game, "Grapple", 14, 11)
    assert board(game)["hold"] == "free"
    do(game, "Grapple", 14, 10)
    do(game, "Pin", 13, 10)
    do(game, "Pin", 14, 11)
    assert board(game)["hold"] == "grappled"
    do(game, "Pin", 14, 10)
    assert (board(game)["runs"][0]["time"], acting(game)) == (5, ["Bo"])


@pytest.mark.rule("PIG-01")
@pytest.mark.parametrize(("dice", "hold"), [((1, 13), "free"), ((1, 14, 2), "grappled")])
def test_a_confirmed_fumble_frees_the_pig(dice, hold):
    game = pig()
    do(game, "Grapple", 14, 2)
    do(game, "Pin", *dice)
    assert board(game)["hold"] == hold


def pin_in(game, cycles):
    for _ in range(cycles - 2):
        do(game, "Grapple", 2)
    do(game, "Grapple", 14, 2)
    do(game, "Pin", 14, 2)


@pytest.mark.rule("PIG-01")
def test_a_run_is_ten_cycles_and_tied_wrestlers_go_again():
    game = pig(**doubles())
    skip_cycles(game, 10)
    assert acting(game) == ["Bo"]
    for cycles in (3, 3, 10):
        pin_in(game, cycles)
    assert acting(game) == ["Bo"]
    pin_in(game, 4)
    assert acting(game) == ["Amy"]
    pin_in(game, 2)
    assert (game.outcome, points(game)) == ("won", (1, 0))


@pytest.mark.rule("PIG-01")
@pytest.mark.parametrize(("ruling", "outcome"), [((), "draw"), (("No",), "")])
def test_a_tie_break_with_no_pin_is_a_draw_unless_the_gm_plays_on(ruling, outcome):
    game = pig()
    skip_cycles(game, 20)
    assert (game.outcome, acting(game)) == ("", ["Ann"])
    skip_cycles(game, 20, *ruling)
    assert game.outcome == outcome


@pytest.mark.rule("PIG-02")
@pytest.mark.parametrize(("die", "bonus", "next_cycle"), [(20, 10, 2), (16, 6, 2), (15, 6, 3)])
def test_a_footing_lifts_the_penalty_and_a_bad_miss_costs_a_cycle(die, bonus, next_cycle):
    game = pig()
    do(game, "Find a footing", die)
    assert needs(game, "Grapple") == (bonus, 20)
    do(game, "Grapple", 2)
    assert (board(game)["lap"], needs(game, "Grapple")) == (next_cycle, (6, 20))


@pytest.mark.rule("PIG-02")
def test_ignoring_difficult_terrain_lifts_the_penalty():
    game = pig(party=players("Ann", features=["Acrobatic Steps"]))
    assert needs(game, "Grapple") == (10, 20)


def rope(**keys):
    teams = {"party": players("A1", "A2", "A3", "A4"), "rivals": players("B1", "B2", "B3", "B4")}
    return contest(game="skip rope", **teams | keys)


@pytest.mark.rule("ROPE-01")
@pytest.mark.parametrize(
    ("dice", "scored"),
    [((10,), 1), ((15,), 2), ((9,), -1), ((20, 10, 4), 3 + 4), ((1, 9, 4), -1 - 4), ((1, 10), -1)],
)
def test_what_a_skip_scores(dice, scored):
    game = rope()
    do(game, "Skip", *dice)
    assert points(game) == (scored, 0)


@pytest.mark.rule("ROPE-01")
def test_singles_and_doubles_alternate_over_four_events_of_ten_cycle_runs():
    game = rope(pair=["A3", "A4"])
    give(game, 1, 1)
    singles = [[f"{team}{n}"] for team in "AB" for n in (1, 2, 3, 4)]
    for run in (*singles, ["A3", "A4"], ["B1", "B2"]) * 2:
        assert [who for who, _, _ in board(game)["runners"]] == run
        skip_cycles(game, 10)
    assert game.outcome == "lost"


@pytest.mark.rule("ROPE-02")
@pytest.mark.parametrize(("die", "times"), [(10, 2), (14, 2), (15, 3), (20, 4)])
def test_a_trick_multiplies_the_next_score_alone(die, times):
    game = rope()
    do(game, "Dex trick", die)
    do(game, "Skip", 15)
    do(game, "Skip", 10)
    assert points(game) == (2 * times + 1, 0)


@pytest.mark.rule("ROPE-02")
@pytest.mark.parametrize(("die", "penalty"), [(9, -10), (1, -20)])
def test_a_failed_trick_hampers_the_next_check(die, penalty):
    game = rope()
    do(game, "Str trick", die)
    assert needs(game, "Skip") == (penalty, 10)


@pytest.mark.rule("ROPE-01", "ROPE-02")
def test_reactions_and_the_rising_dc_of_tricks_last_for_an_event():
    game = rope(run=2, events=[{"name": "One"}, {"name": "Two"}])
    do(game, "Con trick", 10)
    do(game, "Skip", 10)
    assert (needs(game, "Con trick"), needs(game, "Dex trick")) == ((0, 11), (0, 10))
    assert game.offer("Con trick").detail == "push first: Con DC 10"
    skip_cycles(game, 15)
    assert (acting(game), needs(game, "Con trick")) == (["A1"], (0, 10))
    assert game.offer("Con trick").detail == "a reaction"


def question(game, viewer="gm"):
    return tuple(board(game, viewer)["question"].values())


@pytest.mark.rule("TRIV-01")
@pytest.mark.parametrize(
    ("dice", "asked"),
    [
        ((1, 1), ("Knowledge (engineering)", 5)),
        ((2, 2), ("Knowledge (geography)", 10)),
        ((3, 3), ("Knowledge (history)", 15)),
        ((4, 4), ("Knowledge (local)", 20)),
        ((5, 5), ("Knowledge (nature)", 25)),
        ((6, 6), ("Knowledge (religion)", 30)),
        ((7, 1), ("Profession (any)", 5)),
        ((8, "Knowledge (planes)", 1), ("Knowledge (planes)", 5)),
    ],
)
def test_a_d8_gives_the_topic_and_a_d6_the_dc(dice, asked):
    assert question(contest(*dice, game="trivia", ask_the_gm=True)) == asked


def test_the_players_do_not_learn_a_rolled_questions_dc():
    game = contest(3, 5, game="trivia")
    assert question(game, "players") == ("Knowledge (history)", None)
    do(game, "Ann answers", 2)
    do(game, "Bo steals", 2, 1, 1)
    assert "DC" not in log_text(game, "players") + game.view("players").prompt
    assert "d6" not in log_text(game, "players")


@pytest.mark.rule("TRIV-01")
def test_a_team_rolls_one_initiative_and_answers_untrained_with_aid():
    party = [player("Ann"), player("Amy", initiative=5), player("Abe")]
    game = contest(6, 10, 3, 3, party=party, game="trivia", begin="Roll initiative")
    assert prompt(game).startswith("The party to answer")
    do(game, "Ann answers", 10, 9, 13, 1, 1)
    assert "d20 13 + 0 + 2 aid = 15 against DC 15: right" in log_text(game)
    assert (points(game), acting(game)) == ((1, 0), ["Bo"])


@pytest.mark.rule("TRIV-02")
def test_a_missed_question_is_stolen_in_fresh_initiative_order_until_one_answers():
    game = contest(1, 2, rivals=[player(n, team=n) for n in ("Bo", "Cy", "Di")], game="trivia")
    do(game, "Ann answers", 9, 5, 15, 10)
    do(game, "Cy steals", 9)
    do(game, "Di steals", 10, 1, 1)
    assert (points(game), acting(game)) == ((0, 0, 0, 1), ["Bo"])


@pytest.mark.rule("TRIV-02")
def test_a_steal_takes_every_members_reaction_and_so_leaves_none_for_aid():
    game = contest(1, 2, game="trivia", **doubles())
    do(game, "Ann answers alone", 9)
    do(game, "Bo steals", 10, 1, 1)
    assert points(game) == (0, 1)


@pytest.mark.rule("TRIV-03")
def test_a_board_question_is_worth_its_dc_over_five_and_is_then_spent():
    topics = [
        f"Knowledge ({field})" for field in ("arcana", "history", "local", "nature", "planes")
    ]
    game = contest(game="trivia", scaled=True, topics=topics)
    assert len([label for label in labels(game) if " for " in label and "push" not in label]) == 25
    do(game, "History for 3")
    assert question(game, "players") == ("Knowledge (history)", 15)
    do(game, "Ann answers", 15)
    do(game, "History for 5")
    do(game, "Bo answers", 19)
    do(game, "Let it go")
    assert points(game) == (3, 0)
    for dc in (15, 25):
        with pytest.raises(sc.SkillChallengeError, match="has been used"):
            act(game, "pick-question", actor="Ann", topic="Knowledge (history)", dc=dc)
