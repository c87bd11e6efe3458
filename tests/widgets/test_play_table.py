import random

import pytest

import sc_widgets as sc
from sc_widgets.library import catalogue
from sc_widgets.widgets import buttons
from sc_widgets.widgets.panel import Panel, Tap
from tests.scenes import PAIR, WALL, meters, wall

MARKUP = '<img src=x onerror="alert(1)">'


def table_with(*dice, **changes):
    game = wall(**changes)
    game.dice.script.extend(dice)
    return sc.PlayTable(game)


def panels(table):
    return [part for part in vars(table).values() if isinstance(part, Panel)]


def test_one_tap_makes_a_check_and_every_part_follows():
    table = table_with(10)
    assert "Climb +5 vs DC 15 55%" in table.turn.text
    table.turn.tap("Climb")
    assert "1 of 5" in table.scene.text
    assert "d20 10 + 5 = 15" in table.log_panel.text
    assert list(table.race.figure.data[-1].y) == [0, 1]


def test_a_modifier_shows_in_the_chance_and_lasts_for_one_check():
    table = table_with(8)
    table.turn.tap("Modifier up")
    table.turn.tap("Modifier up")
    assert "Climb +7 vs DC 15 65%" in table.turn.text
    table.turn.tap("Climb")
    assert meters(table.game) == (1, 0)
    assert "Climb +5 vs DC 15 55%" in table.turn.text


@pytest.mark.parametrize(
    ("label", "fields", "result"),
    [
        ("10", {}, (1, 0)),
        ("9", {}, (0, 1)),
        ("Enter", {"total": "15"}, (1, 0)),
        ("Natural 1", {"total": "30"}, (0, 1)),
        ("Pass", {}, (1, 0)),
        ("Fail", {}, (0, 1)),
    ],
)
def test_a_real_die_takes_a_second_tap(label, fields, result):
    table = table_with()
    table.turn.tap("Real d20s")
    table.turn.tap("Climb")
    table.turn.tap(label, **fields)
    assert meters(table.game) == result


def test_a_called_total_shows_what_the_app_still_adds():
    table = table_with()
    for label in ("Real d20s", "Modifier down", "Climb"):
        table.turn.tap(label)
    assert "The app then adds - 1 modifier" in table.turn.text
    table.turn.tap("Enter", total="lots")
    assert "'lots' is not a whole number" in table.turn.text
    assert meters(table.game) == (0, 0)


def test_a_double_tap_is_refused_in_the_page():
    table = table_with(10, 10)
    message = next(b.message for b in buttons.read(table.turn.html)[0] if b.label == "Climb")
    for _ in range(2):
        table.turn.handle("offer", Tap(message["arg"], {}, message["token"]))
    assert "double tap" in table.turn.text
    assert meters(table.game) == (1, 0)


def test_a_refusal_gives_its_reason_and_the_gm_may_overrule_it():
    table = table_with(12, 10)
    table.turn.tap("Aid Briar")
    table.turn.tap("Climb")
    assert (table.turn.error, meters(table.game)) == ("Ash has aided this cycle.", (0, 0))
    table.turn.tap("Allow it anyway")
    assert meters(table.game) == (1, 0)


def test_a_form_with_a_mistake_stays_open():
    table = table_with()
    table.turn.tap("Adjust a counter")
    table.turn.tap("Go ahead", by="two")
    assert "'two' is not dice" in table.turn.error
    table.turn.tap("Go ahead", by="2")
    assert meters(table.game) == (2, 0)


def test_a_latecomer_is_typed_in_and_gets_a_line_on_the_chart():
    table = table_with(qualities=["individual completion"])
    table.turn.tap("Bring in a latecomer")
    table.turn.tap("Join", name="Cole", skills="Climb +9")
    table.turn.tap("Cole")
    assert "Climb +9 vs DC 15 75%" in table.turn.text
    assert table.race.figure.data[-1].name == "Cole"


def test_an_old_entry_is_corrected_from_the_log():
    table = table_with(4, 10)
    table.turn.tap("Climb")
    table.turn.tap("Climb")
    table.log_panel.tap("Fix entry 2")
    table.log_panel.tap("Preview", **{"die 0": "23"})
    assert "not 23" in table.log_panel.error
    table.log_panel.tap("Preview", **{"die 0": "14"})
    assert "successes: 1 \u2192 2" in table.log_panel.text
    table.log_panel.tap("Accept")
    assert meters(table.game) == (2, 0)


def test_a_tapped_weakness_counts_once():
    table = sc.PlayTable("would-be-wedding", [{"name": "Ash", "skills": {"Diplomacy": 16}}], seed=1)
    table.turn.tap("Start in listed order")
    weakness = next(t for t in table.game.view().npcs[0].traits if t.kind == "weakness")
    table.npc.tap(weakness.text)
    assert "Diplomacy +18 vs DC 27 60%" in table.turn.text
    table.turn.tap("Diplomacy")
    assert "+ 2 weakness" in table.log_panel.text
    assert "Diplomacy +16 vs DC 27" in table.turn.text


def test_a_chain_moves_on_at_the_same_table():
    table = sc.PlayTable([WALL, WALL | {"name": "The ditch"}], PAIR)
    for label in ("Start in listed order", "End the challenge", "Go ahead"):
        table.turn.tap(label)
    assert "2,400 XP" in table.scene.text
    table.bar.tap("Next: The ditch")
    assert table.scene.text.startswith("The ditch")


def test_a_players_table_has_no_secrets_and_takes_no_actions():
    game = table_with(10).game
    table = sc.PlayerTable(game)
    game.act("Climb")
    shown = " ".join(panel.html for panel in panels(table))
    assert "d20 10" in shown
    assert not any(secret in shown for secret in ("DC 15", "asleep", "Stealth", "of 5"))
    table.turn.handle("undo", Tap("", {}, None))
    assert meters(game) == (1, 0)


def test_users_text_stays_text():
    challenge = WALL | {"name": MARKUP, "goal": MARKUP, "notes": MARKUP, "primary_skills": [MARKUP]}
    table = sc.PlayTable(challenge, [{"name": MARKUP}])
    table.turn.tap("Start in listed order")
    table.turn.tap("Add a note")
    table.turn.tap("Go ahead", text=MARKUP)
    table.log_panel.tap("Fix entry 2")
    assert not any("<img" in panel.html.lower() for panel in panels(table))
    assert MARKUP in table.scene.text


def test_a_fault_of_ours_shows_no_traceback(monkeypatch, caplog):
    table = table_with()
    monkeypatch.setattr(sc.Game, "undo", lambda *_: 1 / 0)
    table.turn._handle_custom_msg({"do": "undo"}, [])
    assert "fault in sc-widgets" in table.turn.text
    assert "ZeroDivision" in caplog.text
    assert "ZeroDivision" not in table.turn.html


@pytest.mark.parametrize("sample", catalogue())
def test_tapping_anything_at_random_never_breaks_a_panel(sample):
    table, rng = sc.PlayTable(sample, seed=1), random.Random(sample)
    for _ in range(30):
        panel = table.log_panel if rng.random() < 0.15 and table.log_panel.labels else table.turn
        panel.tap(rng.choice([label for label in panel.labels if "Auto-play" not in label]))
    assert table.game.view().title in table.scene.text
