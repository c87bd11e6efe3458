"""What players must not learn, even by inference from what they do see."""

from tests.helpers import do, log_text
from tests.rules.handbook.scenes import (
    BAD_MISS,
    MISS,
    PASS,
    PIT,
    act,
    bypass,
    chase,
    course,
    general,
    hero,
    heroes,
    meters,
    npc,
    roll,
    rows,
    scene,
    seat,
    seen_by_players,
    sway,
    trait,
)


def test_a_rival_meeting_an_unseen_obstacle_looks_like_an_open_road():
    def seen(obstacles, *dice):
        game = chase(obstacles=obstacles, failures_allowed=5)
        do(game, "End turn")
        do(game, "Advance")
        if obstacles:
            bypass(game, *dice)
        return seen_by_players(game)

    pit = PIT | {"text": "A hole.", "effect": [{"damage": 2}, {"condition": "muddy"}]}
    assert seen([pit], MISS) == seen([pit], PASS) == seen([])


def test_a_rivals_hidden_condition_stays_hidden_when_it_bites():
    game = chase(
        conditions={"cursed": {"move_fails": 50}},
        obstacles=[PIT | {"effect": [{"condition": "cursed"}]}],
    )
    do(game, "End turn")
    do(game, "Advance")
    bypass(game, MISS)
    roll(game, 50)
    assert "cursed" in log_text(game)
    assert "cursed" not in seen_by_players(game)


def test_a_rivals_bonuses_demerits_and_hurdle_dcs_are_hidden():
    game = chase(heroes(1), demerits=3, frequency="1 minute")
    do(game, "End turn")
    act(game, "ability", name="heroism", action="swift", bonus=7)
    roll(game, 2)
    act(game, "hurdle", 20, skill="Climb", offset=1)
    do(game, "Advance")
    assert seat(game, "Rival", "players").tags == ("heroism",)
    assert "stands on square 1." in log_text(game, "players")
    for hidden in ("+7", "demerit.", "37"):
        assert hidden not in seen_by_players(game)


def test_a_rivals_progress_with_an_npc_is_hidden():
    def seen(die):
        game = scene(opposition=[hero("Rival")], targets=[npc(completion={"progress": 5})])
        do(game, "End turn")
        sway(game, PASS, die)
        return seen_by_players(game)

    assert seen(1) == seen(8)


def test_a_hidden_counter_is_not_named_when_it_takes_damage():
    game = general(counters={"Hull": {}}, backlash=[{"damage": 4, "to": "Hull"}])
    roll(game, BAD_MISS)
    assert meters(game)["Hull"] == 4
    assert "Hull" not in seen_by_players(game)


def test_one_tap_aid_names_no_undiscovered_influence_skill():
    game = scene(heroes(2))
    do(game, "Aid Briar", 10)
    assert "Climb" not in seen_by_players(game)
    act(game, "reveal", fact="Ann|skill|Climb")
    assert game.offer("Aid Briar").action.skill == "Climb"


def test_deleting_a_discovered_trait_does_not_disclose_the_next():
    game = scene(targets=[npc(weaknesses=["Cake.", "Cats."])])
    act(game, "reveal", fact=trait(game, "Cake"))
    do(game, "Edit Ann", weaknesses="Cats.")
    assert "Cats." not in seen_by_players(game)


def test_a_hidden_bias_is_masked_with_the_total_that_would_give_it_away():
    game = scene(targets=[npc(biases=[{"text": "Snob.", "modifier": -3}])])
    sway(game, 19, traits=[trait(game, "Snob")])
    assert "Ash, Climb on Ann: d20 19 + 10: 1 success" in log_text(game, "players")


def test_limits_dcs_and_stakes_wait_for_the_gm_to_reveal_them():
    game = general(
        time_pressure=77, failures_allowed=88, benefit="A pony.", completion={"successes": 99}
    )
    roll(game, 2)
    for fact, words in (
        ("deadline", "77"),
        ("limits", "88"),
        ("goal", "99"),
        ("stakes", "pony"),
        ("|dc", "DC 21"),
    ):
        assert words not in seen_by_players(game)
        act(game, "reveal", fact=fact)
        assert words in seen_by_players(game)


def test_a_discovered_effect_is_an_outline_while_the_gm_reads_it_in_full():
    fall = [{"damage": "2d6"}, {"condition": "prone"}, {"note": "finds the key."}]
    game = course(obstacles=[PIT | {"effect": {"save": "Reflex", "dc": 19, "fail": fall}}])
    for fact in ("Pit|known", "Pit|effect"):
        act(game, "reveal", fact=fact)
    assert (
        rows(game)["Effect"] == "Reflex save DC 19 [failed: 2d6 damage; prone; GM: finds the key.]"
    )
    assert rows(game, "players")["Effect"] == "reflex save, 2d6 damage, prone"
    assert not any(secret in seen_by_players(game) for secret in ("the key", "DC 19"))
