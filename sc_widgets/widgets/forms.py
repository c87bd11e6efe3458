"""Forms as data, and the one for a character."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from uuid import uuid4

from sc_widgets.core.actions import Blank
from sc_widgets.core.characters import SAVES, Character
from sc_widgets.core.skills import ABILITIES
from sc_widgets.files.skill_line import read_list, read_skills, write_skills


class Form(NamedTuple):
    """What `parts.form` draws. What is typed survives a redraw for as long as `key` is the same."""

    key: str
    title: str
    blanks: Sequence[Blank]
    filled: Mapping[str, Any]
    #: Each button's label, and the tap that it sends.
    buttons: Sequence[tuple[str, str]]
    detail: str = ""
    #: The least width of a field in pixels.
    least: int = 200


def new_key() -> str:
    return uuid4().hex[:8]


def paste_form(title: str, hint: str, do: str) -> Form:
    return Form(new_key(), title, [Blank("text", hint, "prose")], {}, [("Read it", do)])


def pasted(fields: Mapping[str, Any]) -> bytes:
    """What was put in a `paste_form`."""
    return str(fields["text"]).encode(errors="replace")


_FIGURES = {
    "level": "Level",
    "speed": "Speed",
    "initiative": "Initiative",
    "hit_points": "Hit points",
    "ac": "AC",
    "cmd": "CMD",
    "attack": "Attack",
    "ranged_attack": "Ranged",
    "surges": "Surges",
}
_CHARACTER_BLANKS = (
    Blank("name", "Name"),
    Blank("ancestry", "Ancestry"),
    Blank("level", "Level", "number"),
    Blank("skills", "Skills, such as: Climb +9, Knowledge (arcana) +12 (5 ranks, class)", "prose"),
    *(Blank(short, f"{short.capitalize()} score", "number") for short in ABILITIES),
    *(Blank(name, label, "number") for name, label in _FIGURES.items() if name != "level"),
    *(Blank(save, save.capitalize(), "number") for save in SAVES),
    Blank("languages", "Languages (Common, if this is left empty)"),
    Blank("features", "Feats and features, such as: Run, trapfinding"),
)


def character_form(title: str, button: tuple[str, str], character: Character | None = None) -> Form:
    filled: dict[str, Any] = {}
    if character:
        filled = {**character.to_data(), **character.abilities, **character.saves}
        filled["skills"] = write_skills(character.skills)
        filled["languages"] = ", ".join(character.languages).title()
        filled["features"] = ", ".join(character.features)
    detail = "Only the name is needed. The log says so whenever it assumes a figure."
    return Form(new_key(), title, _CHARACTER_BLANKS, filled, [button], detail, least=84)


def character_from(fields: Mapping[str, Any], before: Character | None = None) -> Character:
    """The character that a `character_form` describes. `before` gives what the form lacks."""
    data = before.to_data() if before else {}
    data |= {name: fields.get(name) for name in ("name", "ancestry", *_FIGURES)}
    for key, names in (("abilities", ABILITIES), ("saves", SAVES)):
        data[key] = {name: fields[name] for name in names if fields.get(name) is not None}
    data["skills"] = read_skills(fields.get("skills") or "")
    for key in ("languages", "features"):
        data[key] = read_list(fields.get(key) or "") or None
    return Character.parse(data)
