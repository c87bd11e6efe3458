"""Small files in the shapes that other programs write."""

import json
from io import BytesIO
from pathlib import Path

from openpyxl import Workbook

from sc_widgets.core.skills import FIFTH_EDITION, FOURTH_EDITION
from sc_widgets.files.sheets.foundry import SKILLS

FOLDER = Path(__file__).parents[1] / "fixtures" / "imports"
BLOCKS = ("chase.txt", "general.txt", "influence.txt", "duel.txt", "hit-points.txt")
CREATURES = ("pathfinder.txt", "fifth-edition.txt")


def text(name):
    return (FOLDER / name).read_text(encoding="utf-8")


def workbook(**sheets):
    book, saved = Workbook(), BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def character_builder():
    stats = dict.fromkeys(FOURTH_EDITION.abilities, 1) | {"Level": 3, "Strength": 17, "Speed": 6}
    stats |= {"Athletics": 9, "Bluff": -1, "Hit Points": 41, "Healing Surges": 10}
    listed = "".join(f'<Stat value="{v}"><alias name="{k}"/></Stat>' for k, v in stats.items())
    return f"""\ufeff<D20Character game-system="D&amp;D4E"><CharacterSheet>
    <Details><name> Oda Flint </name></Details>
    <StatBlock>{listed}<Stat name="Stealth Misc" value="0">
    <statadd value="2" conditional="in shadow"/></Stat></StatBlock>
    <RulesElementTally><RulesElement name="Goliath" type="Race"/></RulesElementTally>
    </CharacterSheet></D20Character>""".encode()


def foundry(key="system", skills=None, system=None, **actor):
    """Level 3 + 2, so proficiency is +3. Dexterity is +3 and Charisma -1."""
    scores = {"str": 10, "dex": 16, "con": 12, "int": 10, "wis": 10, "cha": 9}
    trained = {k: {"value": 0, "ability": FIFTH_EDITION.ability(v)} for k, v in SKILLS.items()}
    for name, entry in (skills or {}).items():
        trained[name] |= entry
    data = {
        "abilities": {name: {"value": score} for name, score in scores.items()},
        "skills": trained,
        "attributes": {"hp": {"value": 20, "max": 31}, "movement": {"walk": 25}},
    }
    classes = [{"name": "Class", "type": "class", key: {"levels": n}} for n in (3, 2)]
    usual = {"name": "Ilse", "type": "character", key: data | (system or {}), "items": classes}
    return json.dumps(usual | actor).encode()
