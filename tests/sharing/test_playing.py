"""Players' turns, the GM's prompts, and taps that collide."""

import random

import pytest

import sc_widgets as sc
from sc_widgets.core.dice import ScriptedDice
from sc_widgets.core.errors import StaleError
from sc_widgets.library import catalogue
from sc_widgets.widgets import buttons
from sc_widgets.widgets.panel import Tap
from tests.helpers import log_text
from tests.scenes import WALL, meters
from tests.sharing.table import Table


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path)


def kept_tap(panel, label):
    """A tap as the page would send it now, to deliver later."""
    message = next(b.message for b in buttons.read(panel.html)[0] if b.label == label)
    return lambda: panel.handle(message["do"], Tap(*(message[k] for k in Tap._fields[:3])))


def test_a_player_says_what_they_try_and_the_app_rolls(table):
    ash, briar = table.sit("Ash", 10), table.sit("Briar")
    assert "Your turn" in ash.table.turn.text
    assert "Ash's turn" in briar.table.turn.text
    ash.table.turn.tap("Climb", said="Up the ivy")
    table.settle()
    assert meters(table.game) == (1, 0)
    assert "Ash: “Up the ivy” Ash, Climb: d20 10 + 5 = 15: 1 success" in " ".join(
        line.text for line in briar.guest.game.log("players")
    )


def test_a_player_types_a_real_die_which_a_reload_cannot_erase(table):
    turn = table.sit("Ash").table.turn
    turn.tap("I roll")
    turn.tap("Climb")
    turn.tap("Enter", total="230")
    assert "230 cannot be right" in turn.error
    turn.tap("20")
    reloaded = table.open(table.pages[0].guest.link.key).table.turn
    assert "to confirm" in reloaded.text
    assert not {"Cancel", "Pass", "Fail"} & {*reloaded.labels}
    reloaded.tap("Enter", total="15")
    table.settle()
    assert meters(table.game) == (2, 0)


def test_with_approval_nothing_happens_until_the_gm_agrees(table):
    table.seats.approval = True
    turn, prompts = table.sit("Ash").table.turn, table.gm.table.requests
    turn.tap("Climb", said="Up the ivy")
    table.settle()
    assert "With the GM: Climb" in turn.text
    assert "Ash: Climb “Up the ivy” 55% to succeed: +5 vs DC 15" in prompts.text
    prompts.tap("Decline")
    table.settle()
    assert ("says no" in turn.text, prompts.text, meters(table.game)) == (True, "", (0, 0))

    turn.tap("Climb")
    table.settle()
    table.game.dice = ScriptedDice([8])
    table.gm.table.desk.modifier = 2
    again = kept_tap(prompts, "Approve")
    again()
    again()
    table.settle()
    assert "dealt with" in prompts.error
    assert meters(table.game) == (1, 0)
    assert "With the GM" not in turn.text


def test_a_skill_that_is_not_listed_goes_to_the_gm_for_a_ruling(table):
    turn = table.sit("Ash").table.turn
    turn.tap("I roll")
    turn.tap("Swim", said="By the moat")
    table.settle()
    table.gm.table.requests.tap("Approve")
    table.gm.table.turn.tap("Go ahead", ruling="primary", dc="12")
    table.settle()
    assert "DC" not in turn.text
    turn.tap("12")
    table.settle()
    assert "“By the moat”\nAsh, Swim: d20 12 + 0 = 12 against DC 12" in log_text(table.game)


def test_a_waiting_request_cannot_be_swapped_to_probe_for_listed_skills(table):
    turn = table.sit("Ash").table.turn
    climb = kept_tap(turn, "Climb")
    turn.tap("Swim")
    climb()
    assert "Wait for the GM" in turn.error


def test_a_player_who_speaks_out_of_turn_can_be_given_the_turn(table):
    table.sit("Briar").table.turn.tap("Climb")
    table.settle()
    table.game.dice = ScriptedDice([12])
    table.gm.table.requests.tap("Give them the turn")
    table.gm.table.requests.tap("Approve")
    assert "Briar, Climb: d20 12 + 3 = 15" in log_text(table.game)


def test_the_gm_acting_for_a_player_settles_their_request(table):
    turn = table.sit("Ash").table.turn
    turn.tap("Tell the GM", said="I look for a ladder")
    table.settle()
    table.gm.table.turn.tap("Climb")
    table.settle()
    assert (table.gm.table.requests.text, "With the GM" in turn.text) == ("", False)


def test_a_double_tap_and_a_late_tap_apply_once(table):
    turn = table.sit("Ash", 15, 15).table.turn
    tap = kept_tap(turn, "Climb")
    tap()
    tap()
    assert "moved on" in turn.error
    late = kept_tap(turn, "Climb")
    table.settle()
    table.game.undo()
    late()
    assert "moved on" in turn.error
    table.settle()
    assert meters(table.game) == (0, 0)


@pytest.mark.parametrize("first", ["none", "d20"])
@pytest.mark.parametrize("second", ["none", "d20"])
def test_of_two_pages_that_act_at_once_the_second_is_refused(table, first, second):
    one, other = (sc.Store(table.folder).open(table.game.id) for _ in range(2))

    # The other page saves after this one has looked, and before it writes.
    def refresh():
        other.act("Climb", real=first)

    one.refresh = refresh
    with pytest.raises(StaleError):
        one.act("Stealth", real=second)
    table.game.refresh()
    assert "Stealth" not in f"{log_text(table.game)}{table.game.pending}"
    assert "Climb" in f"{log_text(table.game)}{table.game.pending}"


@pytest.mark.parametrize(
    ("fault", "cause"), [("query_only = 1", "readonly"), ("max_page_count = 1", "disk is full")]
)
def test_a_disk_that_cannot_be_written_is_reported_and_nothing_shows_as_saved(table, fault, cause):
    page = table.sit("Ash")
    page.guest.game.journal.store.rows(f"PRAGMA {fault}")
    while not page.table.turn.error:
        saved = page.guest.game.log("players")
        page.table.turn.tap("End turn" if "End turn" in page.table.turn.labels else "Climb")
        if not page.table.turn.error:
            table.settle()
            table.game.undo()
            table.settle()
    assert cause in page.table.turn.error
    assert str(table.folder) not in page.table.turn.html
    table.settle()
    assert page.guest.game.log("players") == table.game.log("players") == saved


ONE_OF_EACH_KIND = {sample.rules: sample.id for sample in catalogue().values()}


@pytest.mark.parametrize("sample", ONE_OF_EACH_KIND.values())
def test_whatever_players_tap_is_taken_or_reaches_the_gm(tmp_path, sample):
    table, rng = Table(tmp_path, sample, None), random.Random(1)
    table.game.attended = False
    turns = [table.sit(name).table.turn for name in table.game.rules.party.names[:2]]
    prompts, answered = table.gm.table.requests, 0
    for _ in range(10):
        for turn in turns:
            table.settle()
            choices = [b for b in buttons.read(turn.html)[0] if b.message["do"] == "option"]
            if table.game.pending or not choices:
                continue
            position = table.game.decision
            turn.tap(rng.choice(choices).label)
            if "Go ahead" in turn.labels:
                turn.tap("Go ahead")
            table.settle()
            assert not turn.error
            assert table.game.decision != position or "Approve" in prompts.labels
            answered += 1
            if prompts.labels:
                prompts.tap("Decline")
        if table.game.pending:
            table.game.cancel()
        if not table.game.outcome:
            table.game.play_on()
    assert answered


def test_a_player_who_rolls_their_own_dice_still_does_after_a_reload(table):
    table.sit("Ash").table.turn.tap("I roll")
    assert table.sit("Briar").table.desk.real == "none"
    again = table.open(table.seats.taken["Ash"].key).table.turn
    again.tap("Climb")
    assert "Ash: d20 for Climb" in again.text


@pytest.mark.parametrize(("challenge", "unfolded"), [(WALL, True), ("archery", False)])
def test_a_players_skills_do_not_push_a_contests_board_away(tmp_path, challenge, unfolded):
    table = Table(tmp_path, challenge)
    acting = next(seat.name for seat in table.game.view().seats if seat.status == "acting")
    turn = table.sit(acting).table.turn
    assert "Try a skill" in turn.text
    assert (" open><summary>Try a skill" in turn.html) == unfolded


def test_the_prompt_says_when_a_skill_would_be_used_for_another_action(tmp_path):
    table = Table(tmp_path, "would-be-wedding")
    turn = table.sit("Ash").table.turn
    turn.tap("Old Tamsu")
    turn.tap("Perception")
    table.settle()
    assert "Perception · with Old Tamsu Taken as Locate" in table.gm.table.requests.text
