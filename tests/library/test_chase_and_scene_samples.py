"""What is particular to the Handbook's two chases and its wedding."""

import pytest

from tests.helpers import do, log_text
from tests.library.playing import party, sample, tags
from tests.rules.handbook.scenes import (
    act,
    adjust,
    bypass,
    check,
    damage,
    earned,
    end_cycle,
    ending,
    play,
    refusal,
    standing,
    start,
    sway,
    trait,
    turn,
)


def fleeing(square, **sheet):
    """The surprise cycle is over, and the guard has not stirred."""
    game = sample("apprehend-the-traitors", 1, "Bluff", "Sense Motive", dice=[1], **sheet)
    end_cycle(game)
    adjust(game, "completion|Party", square)
    return game


def test_ending_the_surprise_cycle_early_starts_the_first_cycle_in_initiative_order():
    game = start("apprehend-the-traitors", party(1), begin=False)
    act(game, "begin", 1, 20, 1)
    assert turn(game) == (0, "Ash")
    end_cycle(game)
    assert turn(game) == (1, "Captain of the guard")


@pytest.mark.parametrize(("face", "square"), [(11, 3), (7, 2), (6, 1)])
def test_the_crowd_slows_those_who_miss_and_stops_those_who_miss_by_five(face, square):
    game = fleeing(0)
    do(game, "Advance", 6)
    bypass(game, face, skill="Bluff")
    assert earned(game) == square


def test_only_common_speakers_can_talk_past_the_crowd():
    game = fleeing(0, languages=["Elven"])
    do(game, "Advance", 6)
    assert "Common" in refusal(game, "bypass", skill="Bluff")


def test_slashing_through_the_bazaar_raises_the_guards_advantage():
    game = fleeing(29)
    do(game, "Advance", 20)
    act(game, "endure")
    act(game, "smash", obstacle="Bazaar", damage="25")
    assert game.rules.advantage_left(play(game), "Captain of the guard") == 3 + 2


def test_the_barricades_guards_grapple_then_pin_then_tie_up():
    game = fleeing(45, cmd=20)
    held = []
    for notice in ([1, 1], [], []):
        end_cycle(game, 10, *notice)
        held += tags(game)[:1]
    assert held == ["grappled", "pinned", "tied up"]


def racing(square):
    game = sample("race-to-the-tomb", 1, "Survival", "Perception")
    adjust(game, "completion|Party", square)
    return game


def test_the_thunderstorm_strikes_and_then_wastes_half_of_all_attempts():
    game = racing(0)
    do(game, "Advance", 11)
    bypass(game, 12, 2, 4, 21, skill="Survival")
    assert (damage(game), "storm lashed" in tags(game)) == (21, True)
    act(game, "attempt", 50, skill="Climb")
    assert earned(game) == 3


def test_a_fumble_on_the_mountain_slides_back_no_further_than_square_five():
    game = racing(5)
    do(game, "Advance", 6)
    bypass(game, 1, 2, 4)
    assert earned(game) == 5


def test_the_trapped_door_fires_a_poisoned_dart():
    game = racing(8)
    do(game, "Advance", 12, 11, 3, 6)
    assert (damage(game), "poisoned" in tags(game)) == (5, True)
    assert "1d4 Con" in log_text(game)


def wedding(**sheet):
    """Cole is dealt the objective with Nolliss. Nobody recognises anyone."""
    game = start("would-be-wedding", party(3, "Diplomacy", **sheet), [1] * 25)
    act(game, "act-now", who="Cole")
    return game


def test_the_wedding_is_five_phases_of_three_twenty_minute_cycles():
    view = wedding().view()
    assert view.race.deadline == 15
    assert view.clock.startswith("Phase 1 of 5 (Arrivals) · cycle 1 of 3 · 20 minutes each")


@pytest.mark.parametrize(("ancestry", "bonus"), [("elf", 10), ("human", 8)])
def test_nolliss_looks_down_on_the_short_lived_hates_threats_and_loves_deference(ancestry, bonus):
    game = wedding(ancestry=ancestry)

    def approach(*traits):
        keys = [trait(game, text) for text in traits]
        return check(game, "influence", npc="Nolliss", skill="Diplomacy", traits=keys)

    assert approach() == (bonus, 27)
    assert (approach("Threats")[0], approach("Deference")[0]) == (bonus - 4, bonus + 2)


def test_nolliss_takes_four_successes_from_each_character_alone():
    game = wedding()
    adjust(game, "influence|Cole|Nolliss", 3)
    sway(game, 17, npc="Nolliss", skill="Diplomacy")
    assert [standing(game, who, "Nolliss") for who in ("Cole", "Ash")] == [(1, 0), (0, 0)]
    act(game, "end-challenge", outcome="won")
    assert "+10 on Diplomacy" in ending(game)["Cole's benefit"]


def test_news_for_nolliss_is_a_step_of_sway_at_dc_20_then_25_then_30():
    game = wedding()
    for step, dc in enumerate((20, 25, 30), 1):
        assert f"DC {dc}" in refusal(game, "favor", npc="Nolliss", dc=dc - 1)
        act(game, "favor", npc="Nolliss", dc=dc)
        assert standing(game, "Cole", "Nolliss")[0] == step
        end_cycle(game)
        if step < 3:
            act(game, "act-now", who="Cole")


def test_nolliss_lies_to_whoever_threatened_her_and_failed():
    game = wedding()
    sway(game, 2, npc="Nolliss", skill="Diplomacy", traits=[trait(game, "Threats")])
    act(game, "end-challenge", 10, 10, outcome="lost")
    assert "swallowed a lie" in log_text(game)
    assert "swallowed a lie" not in log_text(game, "players")
