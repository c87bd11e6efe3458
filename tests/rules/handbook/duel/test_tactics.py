import pytest

from sc_widgets.core.errors import RefusedError
from sc_widgets.rules.handbook.duel.tactics import TACTICS
from tests.helpers import do
from tests.rules.handbook.duel.scenes import (
    EVERY_TACTIC,
    act,
    board,
    duel,
    edges,
    extra,
    labels,
    prompt,
    say,
    scores,
)

every_tactic = pytest.mark.rule(
    *("DUEL-09", "DUEL-10", "DUEL-11", "DUEL-12", "DUEL-13", "DUEL-14", "DUEL-15"),
    *("DUEL-16", "DUEL-17", "DUEL-18", "DUEL-19", "DUEL-20", "DUEL-21", "DUEL-22"),
)

# Each row counters each column, with no audience. A digit is a penalty, and + is +2.
#                                  al ba cr em fl lo mo po pr ps re rh sp wi
COUNTERS = {
    "allegory":                   "4  4  2  2  2  2  2  2  2  4  2  2  2  2",
    "baiting":                    ".  4  .  .  .  .  .  .  .  2  .  .  .  .",
    "credibility challenge":      ".  2  2  .  .  .  .  .  2  2  .  .  .  .",
    "emotional appeal":           ".  2  .  2  .  +  .  .  +  2  .  +  .  .",
    "flattery":                   ".  2  .  .  2  .  2  .  +  2  .  .  .  .",
    "logic":                      ".  4  .  2  .  2  2  .  .  2  2  .  +  2",
    "mockery":                    ".  2  .  .  .  2  2  .  .  2  .  .  .  2",
    "polite befuddlement":        "+  2  .  .  .  +  .  2  .  2  .  +  .  .",
    "presence":                   "2  +  .  2  .  .  +  .  2  2  2  .  .  .",
    "psychological manipulation": ".  2  .  .  .  .  .  .  .  4  .  .  .  .",
    "red herring":                ".  2  .  .  .  .  .  .  .  2  2  .  .  .",
    "rhetoric":                   ".  2  .  .  .  .  .  .  .  2  .  2  .  .",
    "spurious argument":          "+  2  .  +  .  .  .  .  .  2  .  .  2  .",
    "wit":                        ".  2  .  .  .  .  .  .  .  2  .  .  .  2",
}  # fmt: skip
VALUES = {".": 0, "+": 2, "2": -2, "4": -4}


def facing(tactic, **keys):
    """Ann must answer Bo's `tactic`, which has countered her own opening."""
    game = duel(*[20, 20] * ("audience" in keys), **keys)
    say(game, "Rhetoric", 2)
    say(game, tactic.capitalize(), 15)
    return game


@every_tactic
@pytest.mark.rule("DUEL-06")
@pytest.mark.parametrize(("column", "last"), list(enumerate(COUNTERS)))
def test_every_tactic_against_every_other(column, last):
    checks = {offer.label.lower(): offer.check for offer in facing(last).offers()}
    expected = {tactic: VALUES[row.split()[column]] for tactic, row in COUNTERS.items()}
    assert {tactic: checks[tactic].extra for tactic in COUNTERS} == expected


@every_tactic
def test_the_associated_skills():
    short = {
        tactic: " ".join(sorted(skill.split("(")[-1].rstrip(")").lower() for skill in each.skills))
        for tactic, each in TACTICS.items()
    }
    assert short == {
        "allegory": "act history oratory religion",
        "baiting": "bluff comedy intimidate sense motive",
        "credibility challenge": "history intimidate local nobility",
        "emotional appeal": "bluff oratory sense motive",
        "flattery": "bluff diplomacy nobility",
        "logic": "",
        "mockery": "bluff comedy intimidate",
        "polite befuddlement": "bluff comedy diplomacy",
        "presence": "intimidate nobility",
        "psychological manipulation": "act bluff intimidate",
        "red herring": "bluff oratory",
        "rhetoric": "act diplomacy linguistics oratory",
        "spurious argument": "act bluff oratory",
        "wit": "comedy linguistics",
    }


@every_tactic
def test_three_tactics_cannot_open_and_two_open_with_a_bonus():
    game = duel()
    offers = [offer for offer in game.offers() if offer.group == "main"]
    assert len(offers) == len(EVERY_TACTIC)
    assert [o.label for o in offers if o.refusal] == [
        "Baiting",
        "Polite befuddlement",
        "Red herring",
    ]
    assert {o.label: o.check.extra for o in offers if o.check.extra} == {"Logic": 2, "Wit": 2}
    with pytest.raises(RefusedError, match="cannot open"):
        do(game, "Baiting")


def test_a_button_gives_its_reasons_and_its_chance():
    offer = facing("baiting").offer("Logic")
    assert offer.detail == "+10 skill, -2 against baiting, -2 baited"
    assert offer.chance == pytest.approx(0.1)


@pytest.mark.rule("DUEL-09")
def test_yielding_to_an_opening_allegory_costs_two_more_and_no_edge():
    game = duel()
    say(game, "Allegory", 10)
    do(game, "Yield the exchange")
    assert (scores(game), edges(game, "Ann")) == ((3, 0), {})


@pytest.mark.rule("DUEL-09")
def test_any_other_win_with_allegory_is_ordinary():
    game = duel()
    say(game, "Allegory", 10)
    say(game, "Rhetoric", 2)
    assert (scores(game), edges(game, "Ann")) == ((2, 0), {"for any tactic": 1})
    game = facing("allegory")
    do(game, "Yield the exchange")
    assert (scores(game), edges(game, "Bo")) == ((0, 2), {"for any tactic": 1})


@pytest.mark.rule("DUEL-10")
@pytest.mark.parametrize(("answer", "penalty"), [(["Yield the exchange"], 0), (["Wit", 2], -2)])
def test_baiting_escapes_repetition_only_when_the_foe_yields(answer, penalty):
    game = facing("baiting")
    say(game, *answer)
    say(game, "Rhetoric", 2)
    assert extra(game, "Baiting") == penalty


@pytest.mark.rule("DUEL-11", "DUEL-28")
def test_higher_standing_helps_only_the_one_who_has_it():
    game = duel()
    do(game, "Set social standing", who="party")
    assert extra(game, "Credibility challenge") == 2
    say(game, "Rhetoric", 2)
    assert extra(game, "Credibility challenge") == 0
    assert extra(facing("rhetoric", social_standing=["Ann", "Bo"]), "Credibility challenge") == 2


@pytest.mark.rule("DUEL-12")
def test_an_emotional_appeal_adds_to_the_ante_only_as_a_good_counter():
    assert board(facing("emotional appeal"))["ante"] == 3
    game = duel()
    say(game, "Emotional appeal", 15)
    assert board(game)["ante"] == 1
    say(game, "Emotional appeal", 2)
    assert scores(game) == (2, 0)


@pytest.mark.rule("DUEL-13")
def test_flattery_pays_two_less_and_a_second_edge():
    game = facing("flattery")
    say(game, "Rhetoric", 2)
    assert (scores(game), edges(game, "Bo")) == ((0, 1), {"for any tactic": 2})
    game = duel()
    say(game, "Flattery", 10)
    do(game, "Yield the exchange")
    assert scores(game) == (0, 0)


@pytest.mark.rule("DUEL-14")
def test_logic_wins_an_edge_for_logic():
    game = facing("logic")
    do(game, "Yield the exchange")
    assert edges(game, "Bo") == {"for any tactic": 1, "for logic": 1}


@pytest.mark.rule("DUEL-15")
@pytest.mark.parametrize(("bias", "modifier", "ante", "paid"), [(-2, 2, 3, 4), (2, -2, 2, 2)])
def test_mockery_follows_the_crowds_view_of_its_target(bias, modifier, ante, paid):
    game = facing("presence", audience={"size": "small", "biases": {"presence": bias}})
    assert extra(game, "Mockery") == modifier
    say(game, "Mockery", 19)
    assert board(game)["ante"] == ante
    do(game, "Yield the exchange")
    assert scores(game) == (paid, 0)


@pytest.mark.rule("DUEL-17")
def test_presence_takes_back_one_success_if_the_foe_has_any():
    game = facing("presence")
    do(game, "Yield the exchange")
    assert scores(game) == (0, 2)
    say(game, "Presence", 15)
    do(game, "Yield the exchange")
    assert scores(game) == (1, 1)


@pytest.mark.rule("DUEL-18")
def test_manipulation_is_no_harder_to_counter_before_an_audience():
    assert extra(facing("psychological manipulation", audience="small"), "Rhetoric") == 0


@pytest.mark.rule("DUEL-18")
def test_the_loser_to_manipulation_chooses_which_edge_to_lose():
    game = facing("psychological manipulation")
    act(game, "give-edge", who="Ann")
    act(game, "give-edge", who="Ann", tactic="wit")
    do(game, "Yield the exchange")
    assert labels(game) == ["Lose an edge for any tactic", "Lose an edge for wit"]
    do(game, "Lose an edge for wit")
    assert edges(game, "Ann") == {"for any tactic": 1}
    say(game, "Rhetoric", 11)
    say(game, "Psychological manipulation", 19)
    do(game, "Yield the exchange")
    assert (edges(game, "Ann"), prompt(game)) == ({}, "Ann opens against Bo")


@pytest.mark.rule("DUEL-19")
def test_a_red_herring_gamble_wins_nothing_but_the_exchange_and_the_opening():
    game = facing("rhetoric")
    assert extra(game, "Red herring (gamble)") == 4
    say(game, "Red herring (gamble)", 9)
    assert (scores(game), edges(game, "Ann")) == ((0, 0), {"for any tactic": 1})
    assert prompt(game) == "Ann opens against Bo"
    assert extra(game, "Red herring") == -2


@pytest.mark.rule("DUEL-19")
def test_a_missed_red_herring_pays_in_full():
    game = facing("rhetoric")
    say(game, "Red herring (gamble)", 8)
    assert scores(game) == (0, 3)


@pytest.mark.rule("DUEL-21")
def test_a_spurious_argument_wins_an_edge_for_three_tactics():
    game = facing("spurious argument")
    do(game, "Yield the exchange")
    say(game, "Rhetoric", 2)
    with_two = [offer.label for offer in game.offers() if "2 edges" in offer.detail]
    assert with_two == ["Mockery", "Red herring", "Red herring (gamble)", "Wit", "Wit (gamble)"]


@pytest.mark.rule("DUEL-22")
@pytest.mark.parametrize(
    ("label", "die", "paid", "lasting"),
    [("Wit", 2, 3, 0), ("Wit (gamble)", 7, 4, 0), ("Wit (gamble)", 6, 4, -2)],
)
def test_a_missed_gamble_on_wit_costs_one_more_and_a_bad_miss_lasts(label, die, paid, lasting):
    game = facing("rhetoric")
    say(game, label, die)
    assert scores(game) == (0, paid)
    assert extra(game, "Wit") == 2 + lasting


@pytest.mark.rule("DUEL-17", "DUEL-22", "DUEL-25")
def test_under_momentum_wit_and_presence_change_momentum():
    game = facing("rhetoric", qualities="momentum")
    say(game, "Wit (gamble)", 9)
    assert scores(game) == (6, 10)
    say(game, "Presence", 15)
    do(game, "Yield the exchange")
    assert scores(game) == (7, 9)
