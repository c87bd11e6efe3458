"""Parties from spreadsheets, stat blocks and other programs' files."""

import io
import json
import zipfile

import pytest

import sc_widgets as sc
from sc_widgets.files import PASTED, import_party, to_csv
from sc_widgets.files.sheets.table import AbilityQuestion, template
from tests.files import samples

ROWS = [
    ["Name", "Level", "Climb", "Know. (Arcana)"],
    ["Zoë", 5, 7, -1],
    ["Tobin", 4.0, None, "+12"],
]


def read(content, name=PASTED, **options):
    content = content.encode() if isinstance(content, str) else content
    party, notes = import_party([(name, content)], **options)
    return party.characters, "\n".join(notes)


def bonuses(character):
    return {name: skill.bonus for name, skill in character.skills.items()}


@pytest.mark.parametrize(
    "sheets",
    [
        {"Party": ROWS},
        {"Party": list(zip(*ROWS, strict=True))},
        {"Party": [["Tuesday's heroes"], [], *([None, None, *row] for row in ROWS)]},
        {"Loot": [["Name", "Gold"], ["Ruby", 50]], "Party": ROWS},
    ],
)
def test_a_workbook_is_read_however_it_is_laid_out(sheets):
    (zoe, tobin), notes = read(samples.workbook(**sheets), "party.xlsx")
    assert (zoe.name, zoe.level, bonuses(zoe)) == ("Zoë", 5, {"Climb": 7, "Knowledge (arcana)": -1})
    assert (tobin.level, bonuses(tobin)) == (4, {"Knowledge (arcana)": 12})
    assert ("not Loot" in notes) is ("Loot" in sheets)


def test_a_formula_with_no_saved_value_is_not_dropped_silently():
    content = samples.workbook(Party=[["Name", "Climb", "Swim"], ["Ash", "=2+3", 1]])
    assert "1 of its formulas" in read(content, "party.xlsx")[1]


def test_the_template_reads_back_with_nothing_to_check():
    (ash,), notes = read(to_csv(template()), "party.csv")
    assert (ash.modifier("dex"), ash.skills["Stealth"].ranks, notes) == (4, 5, "")


@pytest.mark.parametrize(
    ("table", "scores"),
    [
        ("Str,Dex\nAsh,16,8", [16, 8]),
        ("Str,Dex\nAsh,-1,3", [8, 16]),
        ("Str,Dex\nAsh,+2,+3", [14, 16]),
        ("Str score,Dex mod\nAsh,3,3", [3, 16]),
        ("Str,Dex\nAsh,16 (+3),9 (\u22121)", [16, 9]),
    ],
)
def test_abilities_are_read_where_the_table_shows_what_they_are(table, scores):
    (ash,), _ = read(f"Name,{table}", "p.csv")
    assert [ash.abilities["str"], ash.abilities["dex"]] == scores


@pytest.mark.parametrize("cells", ["4,3", "10,8", "16,3", "-1,9"])
def test_abilities_that_could_be_either_are_asked_about(cells):
    table = f"Name,Str,Dex\nAsh,{cells}"
    with pytest.raises(AbilityQuestion, match="scores or modifiers"):
        read(table, "p.csv")
    dex = int(cells.split(",")[1])
    assert read(table, "p.csv", abilities="scores")[0][0].abilities["dex"] == dex
    assert read(table, "p.csv", abilities="modifiers")[0][0].modifier("dex") == dex


def test_what_a_table_leaves_out_is_listed():
    (ash,), notes = read('Name,Skills,Motto\nAsh,"Climb +9, Swim 2",Onward\nTotal,,', "p.csv")
    assert bonuses(ash) == {"Climb": 9, "Swim": 2}
    assert ("'Motto' is not a skill" in notes, "'Total' is not a character" in notes) == (
        True,
        True,
    )


def test_a_column_of_abilities_is_no_character_and_names_alone_are_a_party():
    (ash,), _ = read("Skill,Ability,Ash\nClimb,Str,3\nRide,Dex,1", "p.csv")
    assert bonuses(ash) == {"Climb": 3, "Ride": 1}
    assert [each.name for each in read("Name\nAsh\nBriar", "p.csv")[0]] == ["Ash", "Briar"]


def test_a_stat_block_that_has_lost_its_line_breaks():
    text = " ".join(samples.text("pathfinder.txt").split("GRAVE")[0].replace("-\n", "").split())
    (wren,), _ = read(text)
    assert (wren.name, len(wren.skills), wren.languages[-1]) == ("Wren Tallow", 9, "halfling")


def test_cells_pasted_from_a_spreadsheet_are_a_table():
    (ash, briar), _ = read("Skills\tAsh\tBriar\nInit\t+1\t+2\nClimb\t+7\t-1\n")
    assert (ash.initiative, bonuses(briar)) == (1, {"Climb": -1})


def test_pathfinder_stat_blocks_with_broken_lines():
    (wren, porter), notes = read(samples.text("pathfinder.txt"))
    assert wren.to_data() | {"skills": bonuses(wren)} == {
        "name": "Wren Tallow",
        "level": 5,
        "ancestry": "halfling",
        "abilities": {"str": 10, "dex": 18, "con": 13, "int": 14, "wis": 8, "cha": 12},
        "skills": {
            "Acrobatics": 14,
            "Appraise": -1,
            "Craft (any one)": 5,
            "Disable Device": 13,
            "Knowledge (geography)": 7,
            "Knowledge (local)": 7,
            "Perception": 11,
            "Sleight of Hand": 12,
            "Stealth": 19,
        },
        "speed": 20,
        "initiative": 4,
        "hit_points": 37,
        "ac": 19,
        "cmd": 17,
        "cmb": 3,
        "attack": 10,
        "ranged_attack": 9,
        "languages": ["common", "goblin", "halfling"],
        "saves": {"fortitude": 6, "reflex": 11, "will": -1},
        "features": [
            *("evasion", "improved uncanny dodge", "run", "skill focus (stealth)"),
            *("weapon finesse", "trapfinding", "uncanny dodge"),
        ],
    }
    assert "Line 20: Wren Tallow: Acrobatics is +14. '+10 when jumping' is not applied" in notes
    assert "Line 21: Wren Tallow: Craft (any one) is a choice" in notes
    assert (porter.name, porter.initiative, bonuses(porter)) == ("Grave Porter", -1, {"Climb": 7})
    assert (porter.modifier("str"), porter.modifier("con"), porter.modifier("int")) == (3, 0, -4)
    assert porter.has("immune to nonlethal")


def test_fifth_edition_stat_blocks_in_both_layouts():
    (runner, clerk), notes = read(samples.text("fifth-edition.txt"), "foes.txt")
    assert (runner.name, runner.speed, runner.hit_points, runner.ac) == ("Marsh Runner", 35, 22, 14)
    assert bonuses(runner) == {"Athletics": 3, "Deception": 1, "Stealth": 7}
    assert (runner.abilities["int"], runner.saves, runner.languages) == (
        7,
        {"reflex": 5},
        ("draconic",),
    )
    assert (clerk.name, list(clerk.abilities.values())) == ("Toll Clerk", [8, 12, 10, 15, 13, 11])
    assert bonuses(clerk) == {"Insight": 5, "Persuasion": 2}
    assert "advantage on Dexterity (Stealth) checks" in notes


def test_bare_skills_lines_with_or_without_names_drop_nothing():
    text = (
        "Ash\nSkills Climb +3, Swim\n+2, Juggling +4\nSkills Bluff +1, Ride, Knowledge (arcane) +2"
    )
    (ash, other), notes = read(text)
    assert (ash.name, bonuses(ash)) == ("Ash", {"Climb": 3, "Swim": 2, "Juggling": 4})
    assert (other.name, bonuses(other)) == ("Creature 2", {"Bluff": 1, "Knowledge (arcana)": 2})
    assert all(words in notes for words in ("'Ride' is not read", "'Juggling'", "(arcane) is read"))


def test_hero_lab_gives_totals_and_training_and_leaves_companions_out():
    (dwarf,), notes = read(samples.text("hero-lab.xml"), "b.XML")
    assert bonuses(dwarf) == {"Climb": 9, "Knowledge (engineering)": 5, "Perception": -1}
    assert dwarf.skills["Knowledge (engineering)"].to_data() == {
        "bonus": 5,
        "ranks": 2,
        "class_skill": True,
    }
    assert (dwarf.level, dwarf.abilities["str"], dwarf.attack, dwarf.speed) == (6, 18, 10, 20)
    assert (dwarf.has_focus("Climb"), dwarf.has("swift tracker")) == (True, True)
    assert ("+2 for stonework" in notes, "Pebble" in notes) == (True, True)


def test_the_character_builder_gives_totals_surges_and_speed_in_feet():
    (oda,), notes = read(samples.character_builder(), "oda.dnd4e")
    assert (oda.name, oda.level, oda.hit_points, oda.surges, oda.speed) == (
        "Oda Flint",
        3,
        41,
        10,
        30,
    )
    assert [bonuses(oda)[skill] for skill in ("Athletics", "Bluff", "Stealth")] == [9, -1, 1]
    assert "Stealth +2 in shadow" in notes


@pytest.mark.parametrize("key", ["system", "data"])
@pytest.mark.parametrize("wrapped", [False, True])
def test_foundry_totals_are_worked_out_from_their_parts(key, wrapped):
    skills = {
        "ste": {"value": 2},
        "acr": {"value": 0.5},
        "per": {"value": 1, "total": 99, "bonuses": {"check": "+2"}},
        "itm": {"ability": "dex"},
    }
    content = samples.foundry(key, skills, {"bonuses": {"abilities": {"skill": "1"}}})
    (ilse,), notes = read(b'{"actor": %s}' % content if wrapped else content, "ilse.json")
    names = ("Stealth", "Acrobatics", "Persuasion", "Intimidation", "Perception")
    assert [bonuses(ilse)[name] for name in names] == [
        3 + 6 + 1,
        3 + 1 + 1,
        -1 + 3 + 2 + 1,
        3 + 1,
        1,
    ]
    assert (ilse.level, ilse.hit_points, ilse.speed, notes) == (5, 31, 25, "")


def test_foundrys_half_proficiency_flags_round_their_own_ways():
    flags = {"dnd5e": {"remarkableAthlete": True, "jackOfAllTrades": True}}
    (ilse,), _ = read(samples.foundry(flags=flags), "ilse.json")
    assert (bonuses(ilse)["Athletics"], bonuses(ilse)["Arcana"]) == (2, 1)


def test_foundrys_formulas_and_effects_are_listed_and_not_applied():
    effects = [
        {"name": "Luckstone", "changes": [{"key": "system.bonuses.abilities.check", "value": 1}]},
        {"name": "Hex", "disabled": True, "changes": [{"key": "system.skills.ste.value"}]},
        {"name": "Shield", "changes": [{"key": "system.attributes.ac.bonus"}]},
    ]
    content = samples.foundry(skills={"ste": {"bonuses": {"check": "1d4"}}}, effects=effects)
    (ilse,), notes = read(content, "ilse.json")
    assert bonuses(ilse)["Stealth"] == 3
    assert notes == "Ilse: not applied: 1d4 on Stealth; the effect Luckstone."


def test_several_files_make_one_party_and_notes_become_a_warning(tmp_path):
    (tmp_path / "ilse.json").write_bytes(samples.foundry())
    with pytest.warns(sc.ImportNote, match="Pebble"):
        party = sc.load_party([tmp_path / "ilse.json", samples.FOLDER / "hero-lab.xml"])
    assert party.names == ["Ilse", "Brannock"]
    with pytest.raises(sc.SkillChallengeError, match="Two characters are named 'Ilse'"):
        sc.load_party([tmp_path / "ilse.json"] * 2)


def zipped(size):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * size)
    return packed.getvalue()


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (samples.foundry(_stats={"systemId": "pf2e"}), "a.json", "Foundry's pf2e system"),
        (samples.foundry(system={"skills": {"acr": {}}}), "a.json", "not a Foundry dnd5e"),
        (samples.foundry(system={"abilities": 3}), "a.json", "is damaged"),
        (json.dumps({"build": {}}), "a.json", "Pathbuilder"),
        ('{"name": "x",\n"level" 3}', "a.json", "a.json, line 2"),
        ("[" * 100_000, "a.json", "nested too deep"),
        (samples.text("hero-lab.xml").replace("maneuvers", "x"), "a.xml", "not for Pathfinder"),
        ("<root><character/></root>", "a.xml", "Fantasy Grounds"),
        ("<document>", "a.xml", "not valid XML"),
        ('<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>', "a.xml", "entities"),
        ("<D20Character><CharacterSheet/></D20Character>", "a.dnd4e", "lacks its skill totals"),
        ("Skills Bluff +9\nStr +0, Dex +4, Con +0, Int +2, Wis +2, Cha +4", "a.txt", "2e"),
        ("x", "a.por", "Hero Lab portfolio"),
        ("Name,Climb", "a.xlsx", "not an XLSX workbook"),
        (zipped(10), "a.xlsx", "damaged"),
        (zipped(4_000_001), "a.xlsx", "unpacked, is over 4 MB"),
        ("Name,Climb\n" + "".join(f"C{n},1\n" for n in range(101)), "a.csv", "over 100 characters"),
        ("Skills Climb +1\n" * 101, "a.txt", "over 100 stat blocks"),
        ("characters:\n  - name: Ash\n    levl: 3", "a.yaml", "a.yaml, line 3.*mean 'level'"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_cannot_be_read_correctly_is_refused_by_name(content, name, message):
    with pytest.raises(sc.SkillChallengeError, match=message):
        read(content, name)


def test_a_level_left_blank_is_pointed_out():
    reading = import_party([("p.csv", b"Name,Level,Climb\nAsh,,9\nBriar,9,3")])
    assert [character.level for character in reading.value.characters] == [1, 9]
    assert reading.notes == ("p.csv: Ash has no level, and counts as level 1.",)
