from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sc_widgets as sc
from sc_widgets.files import read_challenge, read_party
from sc_widgets.files.skill_line import read_skills, write_skills

CLEAN = "Name,Level,Climb,Knowledge (arcana)\nZoë,5,7,-1\nTobin,4,,12\n"
EXPECTED = sc.load_party(
    [
        {"name": "Zoë", "level": 5, "skills": {"Climb": 7, "Knowledge (arcana)": -1}},
        {"name": "Tobin", "level": 4, "skills": {"Knowledge (arcana)": 12}},
    ]
).characters


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("12", "1.2E+01").encode(),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode(),
        ("Our party,,,\n\n" + CLEAN.replace("\n", "\n,,,\n")).encode(),
        (
            "CHARACTER, lvl, CLIMB, Know. (Arcana), Player\n"
            "Zoë, 5.0, +7, \u20131, Sam\nTobin, 4, -, 12, Jo"
        ).encode(),
        "Name,Zoë,Tobin\nLevel,5,4\nClimb,7,\nKnowledge: arcana,-1,12\n".encode(),
        ",Zoë,Tobin\nLevel,5,4\nClimb,7,\nKnowledge: arcana,-1,12\n".encode(),
    ],
)
def test_a_spreadsheet_reads_the_same_however_it_was_saved(content):
    assert read_party(content, "party.csv").characters == EXPECTED


@pytest.mark.parametrize("name", ["具秤编呆", "Ясна", "Ó", "Þórr 🎲"])
def test_utf8_is_never_taken_for_another_encoding(name):
    assert read_party(f"- name: {name}".encode(), "p.yaml").names == [name]


def test_a_spreadsheet_can_give_everything_that_the_rules_use():
    text = "Name,Str,Dex mod,Ref,HP,Speed,Climb,Climb ranks,Climb class skill,Feats\n"
    text += 'Ash,16,+2,4,31,20 ft,11,5,yes,"Run, Skill Focus (Climb)"'
    ash = read_party(text.encode(), "heroes.csv").characters[0]
    assert (ash.modifier("str"), ash.modifier("dex"), ash.saves) == (3, 2, {"reflex": 4})
    assert (ash.hit_points, ash.speed, ash.has("run"), ash.has_focus("Climb")) == (
        31,
        20,
        True,
        True,
    )
    assert ash.skills["Climb"].to_data() == {"bonus": 11, "ranks": 5, "class_skill": True}


@pytest.mark.parametrize(
    ("content", "filename", "message"),
    [
        (b"Climb,Swim\n1,2", "p.csv", "no 'Name' heading"),
        (b"Name,Climb\nAsh,7.5", "p.csv", "Ash's Climb is '7.5'"),
        (b"Name,Climb\nAsh,7,9", "p.csv", "more cells"),
        (b"Name,Climb,Swim\n,7,1", "p.csv", "has no name"),
        (b"Name,Climb,climb\nAsh,1,2", "p.csv", "are the same"),
        (b"Name,Dex\nAsh,2\nBriar,4", "p.csv", "scores or modifiers"),
        (b"PK\x03\x04\x00\x00\xff", "p.csv", "not a text file"),
        (b"x", "p.docx", "not of a kind that can be read"),
        (b"", "p.yaml", "is empty"),
        (b"characters:\n- name: Ash\n  level: [", "p.yaml", "p.yaml, line 3"),
        (b"x" * 500_001, "p.csv", "too large"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_party_file_names_its_cause(content, filename, message):
    with pytest.raises(sc.SkillChallengeError, match=message):
        read_party(content, filename)


BOMB = "a: &a [x, x, x, x]\n" + "".join(
    f"{new}: &{new} [{', '.join(['*' + old] * 9)}]\n"
    for old, new in zip("abcdefgh", "bcdefghi", strict=True)
)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name: X", "Add 'rules:'"),
        ("name: X\nrules: chace", "Did you mean 'chase'"),
        ("- one\n- two", "'key: value' lines"),
        ("name: X\nname: Y", "duplicate key"),
        ("name: !!python/object/apply:os.getcwd []", "line 1"),
        ("[" * 1000, "too large"),
        ("a: &a [*a]", "too large"),
        (BOMB, "too large"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_challenge_file_names_its_cause(text, message):
    with pytest.raises(sc.SkillChallengeError, match=message):
        read_challenge(text.encode(), "c.yaml")


def test_keys_and_words_may_be_typed_in_any_case():
    typed = b"```yaml\nName: X\nRules: General\nCR: 3\nPrimary Skills: {climb: Very Difficult}\n```"
    clean = b"name: X\nrules: general\ncr: 3\nprimary_skills: {Climb: very difficult}"
    assert read_challenge(typed, "c.yaml") == read_challenge(clean, "c.yaml")


def test_unknown_ids_and_missing_files_are_explained(tmp_path):
    with pytest.raises(sc.SkillChallengeError, match="Did you mean 'race-to-the-tomb'"):
        sc.load_challenge("race-to-tomb")
    with pytest.raises(sc.SkillChallengeError, match="cannot be read"):
        sc.load_party(tmp_path / "none.csv")
    with pytest.raises(sc.SkillChallengeError, match="cannot be read"):
        sc.load_party("~$party.xlsx")


def test_the_library_lists_its_samples():
    samples = sc.samples()
    assert list(samples.columns) == ["id", "name", "rules"]
    assert all(sc.load_challenge(row.id).name == row.name for row in samples.itertuples())


@pytest.mark.parametrize(
    "path", sorted((Path(__file__).parents[1] / "cases").glob("*.party.yaml")), ids=lambda p: p.name
)
def test_a_party_goes_to_yaml_and_back(path):
    party = sc.load_party(path)
    assert read_party(sc.to_yaml(party).encode(), "copy.yaml") == party


def test_a_line_of_skills_reads_and_writes():
    skills = read_skills("climb +9; Know. (arcana): 12 (5 ranks, class), Swim \u22121")
    sheet = sc.Character.parse({"name": "Ash", "skills": skills})
    assert (
        write_skills(sheet.skills) == "Climb +9, Knowledge (arcana) +12 (5 ranks, class), Swim -1"
    )


PIECES = [
    "Name",
    "Level",
    "Climb",
    "Str",
    "Ash",
    "7",
    "-",
    '"',
    ",",
    ",",
    ";",
    "\n",
    "\n",
    ": ",
    "- ",
    "[",
    "&a ",
    "*a",
]


@given(
    st.lists(st.sampled_from(PIECES), max_size=25).map("".join),
    st.sampled_from(["p.csv", "p.yaml"]),
)
def test_any_file_gives_a_party_or_a_clear_error(text, filename):
    try:
        result = read_party(text.encode(), filename).names
    except sc.SkillChallengeError as error:
        result = filename in str(error)
    assert result
