import pytest

import sc_widgets as sc
from sc_widgets.core.errors import RefusedError
from sc_widgets.core.gm import ActNow, Join
from tests.helpers import do, log_text, scripted
from tests.scenes import PAIR, WALL, meters, wall


def statuses(game):
    return {seat.name: seat.status for seat in game.view().seats}


def test_a_progress_check_is_explained_in_one_line():
    skills = {"Climb": {"bonus": 12, "ranks": 5}}
    party = [{"name": "Briar"}, {"name": "Ash", "abilities": {"str": 16}, "skills": skills}]
    game = scripted(WALL | {"completion": {"progress": 30}, "primary_skills": {"Climb": 23}}, party)
    do(game, "Aid Ash", 10)
    do(game, "End turn")
    do(game, "Climb", 14, 5)
    assert game.log()[-1].text == (
        "Ash, Climb: d20 14 + 12 + 2 aid = 28 against DC 23: d8 5 + 3 + 1 = 9 progress"
    )
    row = game.to_frame().iloc[-1]
    assert (row.who, row.skill, row.d20, row.total, row.dc, row.earned) == (
        "Ash",
        "Climb",
        14,
        28,
        23,
        9,
    )


def test_a_repeated_message_applies_once_and_a_late_one_is_refused():
    game = wall()
    shown = game.decision
    do(game, "Climb", 10, id="tap", decision=shown)
    game.act("Climb", id="tap", decision=shown)
    with pytest.raises(sc.SkillChallengeError, match="double tap"):
        game.act("Climb", decision=shown)
    assert meters(game) == (1, 0)


def test_a_note_leaves_the_decision_open_and_stays_the_gms():
    game = wall()
    shown = game.decision
    game.act("Add a note", text="Ash is lying")
    do(game, "Climb", 10, decision=shown)
    assert "Ash is lying" in log_text(game)
    assert "Ash is lying" not in log_text(game, "players")


def test_a_new_action_clears_redo():
    game = wall()
    do(game, "Climb", 10)
    game.undo()
    do(game, "Climb", 2)
    with pytest.raises(sc.SkillChallengeError, match="nothing to redo"):
        game.redo()
    assert meters(game) == (0, 1)


def test_undo_takes_back_the_oppositions_reply_too():
    race = {"name": "Race", "rules": "chase", "cr": 1, "primary_skills": ["Climb"], "advantage": 0}
    game = scripted(race, PAIR[:1])
    do(game, "Hustle")
    assert [lane.value for lane in game.view().race.lanes] == [6, 3]
    game.undo()
    assert [lane.value for lane in game.view().race.lanes] == [0, 0]
    do(game, "Play the opposition by hand")
    do(game, "Hustle")
    assert game.view().prompt == "Rival's turn"


class TestRealDice:
    def asking(self, **fields):
        game = wall()
        game.act("Climb", real="d20", **fields)
        return game

    def test_a_face_takes_the_sheets_bonus(self):
        game = self.asking()
        assert meters(game) == (0, 0)
        game.answer(10)
        assert meters(game) == (1, 0)

    def test_a_called_total_takes_only_what_the_app_adds(self):
        game = self.asking(modifier=2)
        game.answer(13, "total")
        assert "rolled 13 + 2 modifier = 15 against DC 15" in log_text(game)
        assert meters(game) == (1, 0)

    def test_a_natural_one_fails_whatever_the_total(self):
        game = self.asking()
        game.answer(30, "total", natural=1)
        assert meters(game) == (0, 1)

    def test_a_natural_twenty_asks_for_its_confirmation(self):
        game = self.asking()
        game.answer(25, "total", natural=20)
        assert game.pending.ask.check.purpose == "to confirm"
        game.answer(1, "verdict")
        assert meters(game) == (2, 0)

    def test_a_d20_of_23_changes_nothing(self):
        game = self.asking()
        waiting = game.pending
        with pytest.raises(sc.SkillChallengeError, match="1 to 20, not 23"):
            game.answer(23)
        assert game.pending == waiting

    def test_an_open_roll_must_be_entered_or_cancelled(self):
        game = self.asking()
        with pytest.raises(sc.SkillChallengeError, match="still open"):
            game.act("Stealth")
        game.cancel()
        do(game, "Stealth", 19)
        assert meters(game) == (1, 0)


class TestTheLastWord:
    def test_anyone_can_act_now_and_the_order_then_resumes(self):
        game = wall()
        game.act(ActNow(who="Briar"))
        do(game, "Climb", 12)
        do(game, "Climb", 12)
        assert statuses(game) == {"Ash": "acting", "Briar": "done"}

    def test_ending_the_cycle_skips_whoever_is_left(self):
        game = wall()
        do(game, "End the cycle")
        assert game.view().clock.startswith("Cycle 2")

    def test_the_gm_calls_the_result(self):
        game = wall()
        do(game, "End the challenge", outcome="won")
        assert game.view().ending.xp == 2400
        assert game.view().ending.rows[0].text == "Over the top."

    def test_something_else_takes_any_check_and_effect(self):
        game = wall()
        fields = {"skill": "Juggling", "dc": 12, "success": "completion|Party", "success_by": "1d4"}
        do(game, "Something else", 12, 3, failure="failures|Party", **fields)
        do(game, "Something else", 11, failure="failures|Party", **fields)
        assert meters(game) == (3, 1)

    def test_something_else_needs_no_roll(self):
        game = wall()
        do(game, "Something else", what="Flies over", success="completion|Party", success_by=5)
        assert game.outcome == "won"

    def test_a_refused_action_can_be_allowed(self):
        game = wall()
        with pytest.raises(RefusedError, match="not Briar's turn"):
            game.act("Climb", actor="Briar")
        do(game, "Climb", 12, actor="Briar", forced=True)
        assert meters(game) == (1, 0)
        assert "The GM allows it anyway" in log_text(game)

    def test_an_away_character_is_skipped_and_a_latecomer_acts_last(self):
        game = wall()
        do(game, "Mark someone away", who="Briar")
        game.act(Join(character=sc.Character(name="Cole")))
        do(game, "End turn")
        assert statuses(game) == {"Ash": "done", "Briar": "away", "Cole": "acting"}
        game.undo()
        game.undo()
        assert list(statuses(game)) == ["Ash", "Briar"]

    def test_a_changed_dc_applies_from_then_on_and_can_be_undone(self):
        game = wall()
        do(game, "Change a DC", skill="Climb", dc=6)
        assert game.offer("Climb").chance == pytest.approx(0.95)
        game.undo()
        assert game.offer("Climb").chance == pytest.approx(0.55)

    def test_revealing_a_secret_shows_it_in_the_past_log_too(self):
        game = wall()
        do(game, "Climb", 10)
        assert "DC 15" not in log_text(game, "players")
        do(game, "Reveal a secret", fact="|dc")
        assert "DC 15" in log_text(game, "players")
        do(game, "Hide a secret", fact="|dc")
        assert "DC 15" not in log_text(game, "players")

    def test_auto_play_is_one_step_to_undo(self):
        game = sc.new_game(WALL, PAIR, seed=1)
        game.act("Start in listed order")
        before = game.state
        game.act("Auto-play to the end")
        assert game.outcome
        game.undo()
        assert game.state == before


class TestCorrections:
    def played(self, *faces, **changes):
        """Steps 2, 3, ... are Climb checks with these faces: Ash needs a 10 and Briar a 12."""
        game = wall(**changes)
        for face in faces:
            do(game, "Climb", face)
        return game

    def test_a_corrected_die_keeps_the_rolls_made_since(self):
        game = self.played(4, 11, 12, 3, 10)
        correction = game.correction(2, dice={0: 14})
        assert correction.changes == (
            "Party's successes: 3 \u2192 4",
            "Party's failures: 2 \u2192 1",
        )
        assert meters(game) == (3, 2)
        game.correct(correction)
        assert meters(game) == (4, 1)
        assert list(game.to_frame().d20.dropna()) == [14, 11, 12, 3, 10]
        game.undo()
        assert list(game.to_frame().d20.dropna()) == [4, 11, 12, 3, 10]

    def test_a_corrected_skill_keeps_its_die(self):
        game = self.played(12, 12)
        game.correct(game.correction(2, fields={"skill": "Stealth"}))
        assert "Stealth: d20 12 + 2 = 14 against DC 20" in log_text(game)
        assert meters(game) == (1, 1)

    def test_a_struck_entry_leaves_later_turns_where_they_were(self):
        game = self.played(4, 11, 12, 3, 10)
        correction = game.correction(2, strike=True)
        game.correct(correction)
        assert not correction.misfits
        assert list(game.to_frame().d20.dropna()) == [11, 12, 3, 10]
        assert (game.view().prompt, meters(game)) == ("Ash's turn", (3, 1))

    def test_what_no_longer_fits_is_asked_about(self):
        game = self.played(4, 11, 3, completion={"successes": 2})
        correction = game.correction(2, dice={0: 14})
        assert [(m.step, m.can_allow) for m in correction.misfits] == [(4, False)]
        game.correct(correction)
        assert game.outcome == "won"

    def test_a_misfit_that_the_rules_only_refuse_can_be_kept(self):
        game = self.played(12, 12, qualities=[{"limited completion": {"participants": 1}}])
        change = {"fields": {"actor": "Briar"}}
        assert [m.step for m in game.correction(2, **change).misfits] == [3]
        game.correct(game.correction(2, allow=[3], **change))
        assert meters(game) == (2, 0)

    def test_a_die_that_was_never_rolled_is_rolled_once_and_shown(self):
        game = wall(completion={"progress": 50})
        do(game, "Climb", 4)
        first, again = (game.correction(2, dice={0: 14}) for _ in range(2))
        assert first.new_rolls == again.new_rolls
        assert first.new_rolls[0].startswith("Ash, d")

    def test_an_impossible_die_or_a_stale_preview_changes_nothing(self):
        game = self.played(4)
        with pytest.raises(sc.SkillChallengeError, match="not 23"):
            game.correction(2, dice={0: 23})
        correction = game.correction(2, strike=True)
        do(game, "Climb", 10)
        with pytest.raises(sc.SkillChallengeError, match="moved on"):
            game.correct(correction)
        assert meters(game) == (1, 1)
