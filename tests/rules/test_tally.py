"""The tally. Everybody has +5, so DC 15 needs a 10."""

import pytest

import sc_widgets as sc
from sc_widgets.core.dice import ScriptedDice
from sc_widgets.core.gm import Adjust, EndChallenge, Join
from sc_widgets.rules.tally import quick_start
from sc_widgets.table.store import Store
from tests.helpers import do, log_text, scripted

SKILLS = {"Athletics": 5, "Stealth": 5, "Insight": 5}
PARTY = [{"name": name, "skills": SKILLS} for name in ("Ash", "Briar")]


def game_of(**keys):
    return scripted({"name": "Test", "rules": "tally", **keys}, PARTY)


def quick_game():
    return sc.new_game(*quick_start(3, 2), dice=ScriptedDice())


def tally(game):
    return tuple(meter.value for meter in game.view().meters[:2])


@pytest.mark.rule("TAL-01")
@pytest.mark.parametrize(
    ("keys", "successes", "failures"),
    [
        ({"difficulty": "Very Easy"}, 3, 6),
        ({"difficulty": "easy"}, 4, 5),
        ({}, 5, 4),
        ({"difficulty": "hard"}, 6, 4),
        ({"difficulty": "very-hard"}, 7, 3),
        ({"difficulty": "almost impossible"}, 10, 3),
        ({"successes": 2, "failures": 1}, 2, 1),
    ],
)
def test_the_first_limit_reached_decides(keys, successes, failures):
    game = game_of(xp=50, **keys)
    for label in ["Success"] * (successes - 1) + ["Failure"] * (failures - 1):
        do(game, label)
    assert not game.outcome
    do(game, "Success")
    assert (game.outcome, game.view().ending.xp) == ("won", 50)
    game.undo()
    do(game, "Failure")
    assert (game.outcome, game.view().ending.xp) == ("lost", 0)


@pytest.mark.rule("TAL-01")
def test_a_tally_never_drops():
    game = game_of()
    do(game, Adjust(counter="failures", by="2"))
    with pytest.raises(sc.SkillChallengeError, match="never drops"):
        game.act(Adjust(counter="failures", by="-1"))
    assert tally(game) == (0, 2)


@pytest.mark.rule("TAL-02")
def test_meeting_the_dc_succeeds_and_naturals_are_not_special():
    game = game_of()
    do(game, "Athletics", 10)
    do(game, "Athletics", 9)
    assert tally(game) == (1, 1)
    do(game, "Another check", 20, dc=26)
    assert tally(game) == (1, 2)
    do(game, "Another check", 1, dc=6)
    assert tally(game) == (2, 2)


@pytest.mark.rule("TAL-02")
def test_a_foe_can_roll_the_dc():
    game = game_of(skills={"Athletics": {"opposed": 2}, "Stealth": None})
    do(game, "Athletics", 16, 12)
    do(game, "Another check", 3, 2, skill="Stealth", dc=4, opposed=True)
    assert tally(game) == (1, 1)


@pytest.mark.rule("TAL-02")
def test_anyone_may_act_unless_the_challenge_keeps_to_turns():
    game = game_of()
    for _ in range(2):
        do(game, "Briar steps in", 10)
    assert (tally(game), game.view().prompt) == ((2, 0), "Ash's turn")
    with pytest.raises(sc.SkillChallengeError, match="not Briar's turn"):
        game_of(in_turn=True).act("Another check", actor="Briar")


@pytest.mark.rule("TAL-02")
@pytest.mark.parametrize("outcome", ["won", "lost"])
def test_the_gm_may_end_it_early(outcome):
    game = game_of(benefit="Cheers.", penalty="Jeers.")
    do(game, EndChallenge(outcome=outcome))
    assert game.view().ending.rows[-1].text == {"won": "Cheers.", "lost": "Jeers."}[outcome]


@pytest.mark.rule("TAL-03")
@pytest.mark.parametrize(
    ("label", "marks"),
    [
        ("An ally joins", (2, 0)),
        ("A foe is forced out", (2, 0)),
        ("A foe joins", (0, 2)),
        ("An ally is forced out", (0, 2)),
    ],
)
def test_creatures_coming_and_going_are_tallied(label, marks):
    game = game_of()
    do(game, label)
    do(game, label)
    assert (tally(game), game.view().prompt) == (marks, "Ash's turn")


@pytest.mark.rule("TAL-03")
def test_a_creature_counts_once_each_way_and_not_for_starting_there_or_choosing_to_go():
    game = game_of(foes=["Ogre"])
    do(game, "A foe joins", name="ogre")
    do(game, "A foe is forced out", name="Ogre", willingly=True)
    assert tally(game) == (0, 0)
    for _ in range(2):
        do(game, "An ally joins", name="Wren")
        do(game, "An ally is forced out", name="wren")
    assert tally(game) == (1, 1)


@pytest.mark.rule("TAL-03")
def test_a_character_forced_out_misses_their_turns_until_they_return():
    game = game_of()
    do(game, "An ally is forced out", name="Ash")
    assert (tally(game), game.view().seats[0].status) == ((0, 1), "away")
    do(game, "An ally joins", name="Ash")
    assert (tally(game), game.view().seats[0].status) == ((0, 1), "waiting")


@pytest.mark.rule("TAL-04")
def test_spells_count_if_they_help_or_take_hold():
    game = game_of()
    do(game, "A helpful spell", spell="Spider Climb")
    do(game, "A hostile spell", resisted=True)
    assert tally(game) == (1, 0)
    do(game, "A hostile spell", spell="Hold Person")
    assert tally(game) == (1, 1)


def test_each_skill_can_have_its_own_dc_and_the_list_bars_the_rest():
    game = game_of(dc=12, skills={"Athletics": 18, "Stealth": None, "Juggling": 5})
    assert [game.offer(k).check.dc for k in ("Athletics", "Stealth", "Juggling")] == [18, 12, 5]
    with pytest.raises(sc.SkillChallengeError, match="not one of"):
        game.act("Another check", skill="Insight")


def test_a_capped_skill_closes_after_its_successes():
    game = game_of(skills={"Athletics": {"max_successes": 1}, "Stealth": None}, max_successes=2)
    do(game, "Athletics", 9)
    do(game, "Athletics", 10)
    do(game, "Stealth", 10)
    assert game.offer("Athletics").refusal
    do(game, "Stealth", 10)
    assert game.offer("Stealth").refusal
    assert "3 of the 5" in game.rules.challenge.warnings()[0]
    game.play_on()
    assert "Ash ends the turn" in log_text(game)


def test_support_gives_2_to_the_next_check_and_risks_nothing():
    game = game_of(skills=["Athletics"], support_skills={"Insight": 10})
    do(game, "Support: Insight", 4)
    assert (tally(game), game.offer("Athletics").check.extra) == ((0, 0), 0)
    assert game.offer("Support: Insight").refusal
    do(game, "Athletics", 10)
    do(game, "Support: Insight", 5)
    do(game, "Athletics", 8)
    assert (tally(game), game.offer("Athletics").check.extra) == ((2, 0), 0)


def test_nobody_repeats_their_last_skill_while_another_is_open():
    game = game_of(skills={"Athletics": None, "Stealth": {"max_successes": 1}}, no_repeats=True)
    do(game, "Athletics", 10)
    do(game, "Athletics", 10)
    assert game.offer("Athletics").refusal == "Ash used Athletics last time."
    do(game, "Stealth", 10)
    assert not game.offer("Athletics").refusal


@pytest.mark.parametrize(
    ("edge", "faces", "marks"),
    [
        ("Advantage", (9, 10), (1, 0)),
        ("Advantage", (9, 9), (0, 1)),
        ("Advantage", (10,), (1, 0)),
        ("Disadvantage", (10, 9), (0, 1)),
        ("Disadvantage", (10, 10), (1, 0)),
        ("Disadvantage", (9,), (0, 1)),
    ],
)
def test_advantage_and_disadvantage_take_the_better_or_worse_die_once(edge, faces, marks):
    game = game_of()
    do(game, edge)
    do(game, "Athletics", *faces)
    assert (tally(game), game.offer("Athletics").chance) == (marks, pytest.approx(0.55))


def test_advantage_has_its_true_odds_and_cancels_with_disadvantage():
    game = game_of(successes=1, skills={"Athletics": {"roll": "advantage"}})
    outcomes = game.rules.outcomes(game.state, game.offer("Athletics").action)
    assert sorted(outcomes.values()) == pytest.approx([0.45**2, 1 - 0.45**2])
    do(game, "Disadvantage")
    do(game, "Athletics", 9)
    assert tally(game) == (0, 1)


def test_a_called_total_already_includes_its_advantage():
    game = game_of()
    do(game, "Advantage")
    game.act("Athletics", real="d20")
    game.answer(14, "total")
    assert (game.pending, tally(game)) == (None, (0, 1))


def test_players_see_the_tallies_but_limits_and_dcs_only_when_revealed():
    for reveal, limit in (([], None), (["limits"], 5)):
        game = game_of(reveal=reveal, dc=17)
        do(game, "Athletics", 13)
        assert game.view("players").meters[0][:3] == ("Successes", 1, limit)
        assert "17" not in log_text(game, "players") + str(game.view("players"))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"skills": ["Stealth"], "support_skills": ["stealth"]}, "also a support skill"),
        ({"skills": ["Stealth", "stealth"]}, "Two skills"),
        ({"skills": [{"Stealth": 12}]}, "List plain names"),
        ({"skills": {"Stealth": {"dc": 12, "opposed": 3}}}, "not both"),
        ({"successes": 0}, "successes"),
        ({"reveal": ["limit"]}, "Did you mean 'limits'"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(keys, message):
    with pytest.raises(sc.SkillChallengeError, match=message):
        game_of(**keys)


def test_the_quick_start_opens_on_success_and_failure():
    game = quick_game()
    assert [o.label for o in game.offers() if o.group == "main"] == ["Success", "Failure"]
    assert [blank.kind for blank in game.offer("Change the DC").blanks] == ["number"]
    do(game, "Change the DC", dc=12)
    assert game.view().meters[2][:2] == ("DC", 12)
    do(game, "Roll against the DC", 12)
    for label in ("Failure", "Success", "Success"):
        do(game, label)
    assert (game.outcome, tally(game)) == ("won", (3, 1))


def test_a_quick_game_takes_names_skills_and_characters_in_mid_play(tmp_path):
    game = Store(tmp_path).new_game(*quick_start(3, 2))
    game.act("Success")
    game.act("Name, goal and stakes", name="The Ford", goal="Get across.", benefit="Dry boots.")
    game.act("Change the skills", skills="athletics 12, Juggling", support_skills="Insight: DC 9")
    for sheet in PARTY:
        game.act(Join(character=sheet))
    game = Store(tmp_path).open(game.id)
    view = game.view()
    assert (view.title, view.goal, view.prompt) == ("The Ford", "Get across.", "Ash's turn")
    assert ([seat.name for seat in view.seats], tally(game)) == (["Ash", "Briar"], (1, 0))
    labels = ("Athletics", "Juggling", "Support: Insight")
    assert [game.offer(label).check.dc for label in labels] == [12, 15, 9]
    game.undo()
    game.undo()
    assert game.rules.party.names == ["The party"]


def test_the_skills_form_keeps_the_terms_that_it_does_not_show():
    game = scripted("rooftop-pursuit")
    before = game.rules.challenge
    do(game, "Change the skills")
    assert game.rules.challenge == before


def test_a_roll_with_two_dice_shows_its_true_chance():
    game = scripted("out-of-the-burning-mill")
    offer = next(offer for offer in game.offers() if offer.check)
    one = offer.chance
    assert 0 < one < 1
    for edge, expected in (("Advantage", 1 - (1 - one) ** 2), ("Disadvantage", one**2)):
        game.act(edge)
        assert game.offer(offer.label).chance == pytest.approx(expected)
        game.undo()
