"""Challenges from stat blocks as a book prints them."""

import textwrap

import pytest

import sc_widgets as sc
from sc_widgets.files import PASTED, import_challenge
from tests.files import samples
from tests.helpers import log_text, scripted
from tests.rules.handbook.scenes import act, adjust, hero


def read(text):
    challenge, notes = import_challenge(text.encode(), PASTED)
    return challenge, "\n".join(notes)


def data(name):
    challenge, notes = read(samples.text(name))
    return challenge.to_data(), notes


def test_a_chase_with_its_obstacles():
    challenge, notes = read(samples.text("chase.txt"))
    rules = sc.new_game(challenge).rules
    assert (challenge.type, challenge.quarry, challenge.advantage) == ("pursuit", "party", 2)
    assert (rules.trial.needed, rules.time_pressure, rules.max_failures) == (30, 20, 5)
    dcs = {skill: dc.value(3) for skill, dc in challenge.primary_skills.items()}
    assert dcs == {"Acrobatics": 14, "Climb": 19, "Knowledge (local)": 23}
    assert list(challenge.qualities.surprise_start) == ["Perception", "Knowledge (local)"]
    assert challenge.qualities.special == ("The bells drown all speech.",)
    assert challenge.backlash.effects[0].to_data() == {"move": "-1d3"}
    frost, skylight, gate = (obstacle.to_data() for obstacle in challenge.obstacles)
    assert (frost["squares"], list(frost["bypass_skills"])) == ("4-6", ["Acrobatics"])
    assert frost["effect"] == {"effects": [{"slow": True}]}
    (pit,) = skylight["effect"]["effects"]
    assert (pit["save"], pit["dc"], pit["who"], pit["fail"][0]["damage"]) == (
        "reflex",
        15,
        "square",
        "2d6",
    )
    assert skylight["qualities"] == {"trap_like": True, "limited_occurrence": 2}
    assert gate["blockade"] == {"material": "iron", "hardness": 10, "hit_points": 1200}
    assert gate["completion"] == {"successes": 2}
    assert "Line 8: Knowledge (local) is DC 23, where the table has 21" in notes


def test_conditional_prose_is_a_prompt_for_the_gm_alone():
    game = scripted(read(samples.text("chase.txt"))[0].revised(qualities=[]), [hero()])
    adjust(game, "completion|Party", 19 - game.view().race.lanes[0].value)
    act(game, "advance", 20)
    act(game, "endure")
    assert "the dogs below take 1d6" in log_text(game)
    assert "dogs" not in log_text(game, "players")
    assert "takes" not in log_text(game)


def test_a_general_challenge_with_tiers_and_thresholds():
    read, notes = data("general.txt")
    assert (read["completion"], read["demerits"], read["time_pressure"]) == (
        {"progress": 12},
        2,
        "5 days",
    )
    assert read["skill_bonus"]["Profession (clerk or merchant)"] == {"bonus": 4, "untrained": True}
    assert read["languages"] == [{"name": "Common", "mode": "read only"}]
    assert read["qualities"]["limited_completion"] == {"participants": 2, "assistants": 0}
    assert (read["backlash"]["margin"], read["backlash"]["effects"][0]) == (10, {"demerits": 1})
    tiers = [tier["text"] for tier in read["benefit"] + read["penalty"]]
    assert tiers == [
        "The guild pays [[3d6 x 10]] gp.",
        "The guild says thank you.",
        "The guild blames the party.",
    ]
    told, hidden = read["thresholds"]
    assert (told, "text" in hidden) == ({"at": 4, "text": "The night tolls never add up."}, False)
    assert "Line 16: 9 Progress is a prompt for the GM" in notes


def test_an_influence_scene_with_its_target():
    read, _ = data("influence.txt")
    assert read["phases"] == [{"name": "Toasts", "cycles": 1}, {"name": "Supper", "cycles": 2}]
    assert (read["events"][0]["phase"], read["notes"]) == (
        2,
        "Objectives: Win the warden\u2019s vote.",
    )
    (warden,) = read["targets"]
    assert (warden["name"], warden["vitals"]) == ("Warden Ottoline", "LN old gnome expert 6")
    assert warden["primary_skills"]["Craft (leather)"]["note"] == "she talks shop gladly"
    assert [bias["modifier"] for bias in warden["biases"]] == [-4, 2]
    assert (warden["recognize"], warden["saves"]["reflex"]) == ({"Knowledge (nobility)": 18}, -1)
    assert (warden["completion"], warden["favors"][0]["sway"]) == ({"progress": 15}, 1)


def test_a_target_alone_gets_a_scene_at_the_cr_of_its_dcs():
    challenge, notes = read("Warden" + samples.text("influence.txt").partition("Warden")[2])
    assert (challenge.cr, challenge.name) == (5, "Winning over Warden Ottoline")
    assert "There is no scene" in notes


def test_a_duel_with_its_duelist():
    challenge, notes = read(samples.text("duel.txt"))
    (pell,) = challenge.opposition
    assert (challenge.time_pressure, challenge.audience.size) == (5, "large")
    assert challenge.biases == {"wit": 2, "logic": -2, "flattery": -2}
    assert (pell.name, pell.level, pell.successes) == ("Assessor Pell", 6, 7)
    assert pell.tactics["logic"] == "Profession (clerk)"
    assert ("opens with logic" in challenge.notes, "Line 20" in notes) == (True, True)


def test_a_hit_points_block_and_its_garbled_figure():
    challenge, notes = read(samples.text("hit-points.txt"))
    figures = challenge.figures()
    assert (figures.hit_points, figures.dc, figures.xp, figures.primary) == (150, 18, 625, "3d6+1")
    assert (challenge.deadline, challenge.primary_skills) == (6, ("Athletics", "Nature"))
    assert figures.challenge_lost == challenge.by_the_book().challenge_lost
    assert notes == "Line 4: Challenge lost: '3d8 +' is garbled, so the usual is used."
    assert challenge.benefit == "A dry place to sleep."


@pytest.mark.parametrize("name", samples.BLOCKS)
def test_a_block_reads_the_same_wherever_its_lines_break_and_plays_to_an_end(name):
    lines = samples.text(name).splitlines()
    challenge = read("\n".join(lines))[0]
    for width in (38, 51):
        wrapped = (textwrap.fill(line, width, break_on_hyphens=False) for line in lines)
        assert read("\r\n".join(wrapped).replace(", ", ",\u00a0"))[0] == challenge
    game = sc.new_game(challenge, seed=1, attended=False)
    for _ in range(500):
        if not game.outcome:
            game.play_on()
    assert game.outcome


def test_spliced_words_are_kept_and_their_line_is_named():
    text = samples.text("general.txt").replace("DC 15), ", "DC 15), a stray caption ")
    with pytest.warns(sc.ImportNote, match="Line 4: 'a stray caption' was not understood"):
        challenge = sc.load_challenge(text)
    assert (len(challenge.primary_skills), challenge.notes) == (
        2,
        "Primary Skills: a stray caption",
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Dear diary,\nit rained.", "not a challenge that can be read"),
        (
            "Primary Skills Climb (easy, DC 11)\nSuccesses 2",
            "line 1: Start with the challenge's name",
        ),
        ("Wall CR 1\nPrimary Skills Climb, mostly", "line 2: Write each primary skill"),
        (samples.text("general.txt").partition("THRESH")[0] * 2, "one at a time"),
        ("Darts CR 1\nContest (target)", "is a contest"),
        (samples.text("influence.txt").partition("Warden")[0], "needs NPCs"),
        ("x\n" * 50_001, "over 100,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_stat_block_is_refused(text, message):
    with pytest.raises(sc.SkillChallengeError, match=message):
        sc.load_challenge(text)


YAML = """name: Wall
rules: general
primary_skills:
  Climb: easy
completion: {squares: 9}
obstacles:
  - name: Pit
    squares: 2
    bypass_skills: [Climb]
    effect:
      - damage: 1d6
      - count: Alarm
counters: {Alarm: {start: 0}}
"""


@pytest.mark.parametrize(
    ("right", "wrong", "line", "cause"),
    [
        ("general", "generl", 2, "Did you mean 'general'"),
        ("Climb: easy", "Climb: eazy", 4, "Did you mean 'easy'"),
        ("    squares: 2", "    sqares: 2", 8, "Did you mean 'squares'"),
        ("    squares: 2", "    squares: 2\n    type: perl", 9, "'peril'"),
        ("    squares: 2", "", 7, "squares: This is missing"),
        ("1d6", "1f6", 11, "is not dice"),
        ("count: Alarm", "count: Alarum", 12, "Did you mean 'Alarm'"),
        ("count: Alarm", "cuont: Alarm", 12, "Did you mean 'count'"),
    ],
)
def test_a_yaml_error_gives_the_file_the_line_the_cause_and_the_nearest_word(
    right, wrong, line, cause
):
    with pytest.raises(sc.SkillChallengeError, match=f"^wall.yaml, line {line}: .*{cause}"):
        import_challenge(YAML.replace(right, wrong).encode(), "wall.yaml")
