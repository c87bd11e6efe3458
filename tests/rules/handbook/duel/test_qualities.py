import pytest

from sc_widgets.core.errors import RefusedError
from tests.helpers import do, log_text
from tests.rules.handbook.duel.scenes import (
    act,
    board,
    duel,
    extra,
    labels,
    prompt,
    say,
    scores,
    twin,
)


def three_way(**rival):
    rivals = [twin("Bo", **rival), twin("Cy")]
    return duel(rivals=rivals, qualities=["momentum", "multidirectional"])


def teams(party=("Ann", "Al"), rivals=("Bo", "Bea"), **keys):
    sides = {"party": list(map(twin, party)), "rivals": list(map(twin, rivals))}
    return duel(**sides, qualities={"team": len(party)}, **keys)


@pytest.mark.rule("DUEL-23")
@pytest.mark.parametrize(("wisdom", "confirm", "left"), [(16, 2, 2), (16, 19, 5), (6, 2, 5)])
def test_a_confirmed_fumble_costs_the_foes_best_mental_modifier(wisdom, confirm, left):
    bo = twin("Bo", abilities={"int": 6, "wis": wisdom, "cha": 8})
    game = duel(rivals=[bo], qualities="critical fumble")
    act(game, "adjust", counter="score|party", by="5")
    say(game, "Rhetoric", 1)
    say(game, "Allegory", 15)
    say(game, "Rhetoric", 1, confirm)
    assert scores(game) == (left, 3)


@pytest.mark.rule("DUEL-23")
def test_backlash_follows_any_miss_by_the_party_alone():
    game = duel(backlash={"text": "Boos.", "damage": "1d6", "penalty": 1, "save": "will"})
    say(game, "Rhetoric", 10)
    say(game, "Flattery", 2)
    assert "Boos." not in log_text(game)
    say(game, "Flattery", 10)
    # A miss by 1; the Will save is +5 against DC 10 + CR.
    do(game, "Presence", 9)
    do(game, "Keep the roll", 9, 4)
    assert "against DC 15: failure" in log_text(game)
    assert "4 damage" in game.view().seats[0].tags
    assert extra(game, "Flattery") == -1


@pytest.mark.rule("DUEL-23")
@pytest.mark.parametrize(("die", "penalty"), [(9, -2), (10, 0)])
def test_a_special_quality_befalls_whom_the_gm_says(die, penalty):
    game = duel(qualities={"special": {"text": "Smoke.", "save": "fort", "penalty": 2}})
    do(game, "Apply a special quality", die)
    assert extra(game, "Rhetoric") == penalty


@pytest.mark.rule("DUEL-23")
def test_an_imbued_spell_works_except_while_suppressed():
    spell = {"spell": "zone of truth", "caster_level": 3, "modifiers": {"flattery": -4}}
    game = duel(allies=[twin("Cy")], qualities={"imbued": [spell]})
    do(game, "Dispel", 3)
    do(game, "Dispel", 4, 1)
    assert extra(game, "Flattery") == 0
    say(game, "Rhetoric", 2)
    say(game, "Presence", 12)
    do(game, "End turn")
    assert extra(game, "Flattery") == 2 - 4


@pytest.mark.rule("DUEL-23")
def test_limited_completion_caps_seeders_and_assistants_each_cycle():
    limit = {"limited completion": {"participants": 2, "assistants": 1}}
    game = duel(10, 10, allies=[twin("Cy"), twin("Di")], audience="small", qualities=limit)
    act(game, "seed", 10, actor="Cy", duelist="Ann", tactic="wit")
    do(game, "Aid Ann", 10)
    with pytest.raises(RefusedError, match="Only 2 of a side"):
        act(game, "seed", actor="Di", duelist="Ann", tactic="logic")
    with pytest.raises(RefusedError, match="1 assistant"):
        do(game, "Aid Ann")
    do(game, "End the cycle")
    do(game, "End turn")
    assert not any(offer.refusal for offer in game.offers() if offer.group == "main")


@pytest.mark.rule("DUEL-24")
def test_four_successes_win_only_with_two_good_rhetoric_checks():
    game = duel(rivals=[twin("Bo", level=4)], qualities={"specific completion": {"rhetoric": 2}})
    say(game, "Rhetoric", 2)
    say(game, "Flattery", 5)
    say(game, "Presence", 15)
    say(game, "Rhetoric", 2)
    assert (scores(game), game.outcome) == ((4, 0), "")
    say(game, "Flattery", 5)
    say(game, "Rhetoric", 12)
    assert game.outcome == "won"


@pytest.mark.rule("DUEL-24")
def test_the_suggestion_fills_required_tactics_and_avoids_forbidden_ones():
    qualities = {"specific completion": {"flattery": 1}, "specific tactics": "logic"}
    tactics = duel(assignments={}, qualities=qualities).rules.tactics["Ann"]
    assert "flattery" in tactics
    assert "logic" not in tactics


@pytest.mark.rule("DUEL-24")
def test_specific_tactics_take_minus_ten_and_the_crowds_dislike():
    qualities = {"specific tactics": ["mockery"]}
    assert extra(duel(qualities=qualities), "Mockery") == -10
    assert extra(duel(1, 1, audience="small", qualities=qualities), "Mockery") == -12


@pytest.mark.rule("DUEL-25")
def test_a_win_drains_momentum_and_the_last_with_any_wins():
    game = duel(rivals=[twin("Bo", level=3)], qualities="momentum")
    assert scores(game) == (10, 3)
    say(game, "Rhetoric", 10)
    say(game, "Flattery", 2)
    assert scores(game) == (10, 1)
    say(game, "Flattery", 2)
    say(game, "Presence", 15)
    do(game, "Yield the exchange")
    assert (scores(game), game.outcome) == ((10, 0), "won")


@pytest.mark.rule("DUEL-25")
def test_the_opener_picks_a_foe_and_the_winner_must_open_on_another():
    game = three_way()
    assert labels(game) == ["Take on Bo", "Take on Cy"]
    do(game, "Take on Cy")
    say(game, "Rhetoric", 10)
    assert prompt(game) == "Cy must answer Ann's rhetoric"
    do(game, "Yield the exchange")
    assert (scores(game), prompt(game)) == ((10, 10, 9), "Ann opens against Bo")
    with pytest.raises(RefusedError, match="different duelist"):
        act(game, "take-on", actor="Ann", foe="Cy")


@pytest.mark.rule("DUEL-25")
def test_the_last_two_duel_as_usual():
    game = three_way(level=1)
    do(game, "Take on Bo")
    say(game, "Rhetoric", 10)
    do(game, "Yield the exchange")
    assert [side["out"] for side in board(game)["sides"]] == [False, True, False]
    say(game, "Presence", 12)
    do(game, "Yield the exchange")
    assert prompt(game) == "Cy opens against Ann"


@pytest.mark.rule("DUEL-25")
def test_the_duel_goes_on_when_one_rival_concedes_but_not_when_the_party_does():
    game = three_way()
    do(game, "Take on Bo")
    say(game, "Rhetoric", 10)
    do(game, "Concede the duel")
    assert prompt(game) == "Ann opens against Cy"
    do(game, "Concede the duel")
    assert game.outcome == "lost"


@pytest.mark.rule("DUEL-26")
def test_the_sides_interleave_by_initiative():
    game = teams(begin=False)
    do(game, "Roll initiative", 3, 5, 15, 20)
    assert [seat.name for seat in game.view().seats] == ["Bea", "Al", "Bo", "Ann"]


@pytest.mark.rule("DUEL-26")
def test_a_teams_momentum_is_twice_its_hit_dice_and_best_modifiers():
    ann = twin("Ann", level=4, abilities={"int": 18, "wis": 8, "cha": 12})
    al = twin("Al", level=7, abilities={"int": 8, "wis": 14, "cha": 14})
    game = duel(party=[ann, al], rivals=[twin("Bo"), twin("Bea")], qualities="team")
    # 2 x (11 / 2 + (4 + 2 + 2) / 3), and 2 x 10.
    assert scores(game) == (14, 20)


@pytest.mark.rule("DUEL-26")
def test_the_duelist_who_wins_takes_two_off_everything_on_top_of_repetition():
    game = teams()
    say(game, "Rhetoric", 10)
    do(game, "Yield the exchange")
    say(game, "Flattery", 2)
    assert (prompt(game), extra(game, "Rhetoric")) == ("Al must answer Bo's flattery", 0)
    say(game, "Rhetoric", 4)
    say(game, "Flattery", 6)
    assert (extra(game, "Rhetoric"), extra(game, "Presence")) == (-4, -2)


@pytest.mark.rule("DUEL-26")
def test_the_smaller_team_speaks_again_so_that_everyone_has_a_turn():
    game = teams(party=("Ann", "Al", "Ava"), rivals=("Bo",))
    speakers = []
    for die in range(2, 14):
        speakers.append(prompt(game).split()[0])
        say(game, "Flattery" if speakers[-1] == "Bo" else "Rhetoric", die)
    assert speakers == ["Ann", "Bo", "Al", "Bo", "Ava", "Bo"] * 2


def test_a_teammate_speaks_for_one_who_is_away():
    game = teams()
    act(game, "away", who="Ann")
    assert prompt(game) == "Al opens against The opposition"
