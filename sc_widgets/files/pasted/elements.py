"""The entries that the Handbook's stat blocks share: the title, skills, languages and qualities."""

import re
from collections.abc import Iterator

from sc_widgets.core.schema import Json, plain
from sc_widgets.core.skills import FAMILIES, canonical, is_known
from sc_widgets.files.pasted.creatures import SIGNED, signed
from sc_widgets.files.pasted.paste import Fields, Piece, label, shortened
from sc_widgets.files.pasted.prose import duration, read_backlash, read_effects
from sc_widgets.files.skill_line import read_list
from sc_widgets.rules.handbook import tables

RATING = r"\bCR (\d{1,2}(?:/\d)?)\b"
DIFFICULTY = r"(very difficult|easy|average|challenging|difficult)"
CAPITAL, FIGURE = "[A-Z]", r"\d"
_AMOUNTS = {"Successes": "successes", "Progress": "progress", "Movement": "squares"}
#: The entries that a challenge, an obstacle or an NPC may have.
SHARED = {
    "Secondary Skills": label("Secondary Skills", then=rf"\(?(?i:{DIFFICULTY}|DC)"),
    "Skill Bonus": label("Skill Bonus", "Skill Bonuses", "Circumstance Bonus", then=CAPITAL),
    "Languages": label("Languages", "Language", then=r"[A-Z(]"),
    "Time Pressure": label("Time Pressure", then=FIGURE),
    "Backlash": label("Backlash"),
    "SQ": label("SQ", then=r"\w"),
    **{word: label(word, f"{word} Needed", then=FIGURE) for word in _AMOUNTS},
}
#: Those of a whole block.
BLOCK = SHARED | {
    "": r"\b(?:SKILLS|COMPLETION)\b(?!:)|^(?:Skills|Completion)$",
    "XP": label("XP", then=FIGURE),
    "Goal": label("Goal"),
    "Setting": label("Setting"),
    "Primary Skills": label(
        "Primary Skills", "Primary Opposed Skills", "Primary Skill", then=CAPITAL
    ),
    "Frequency": label("Frequency", then=FIGURE),
    "Benefit": label("Benefit(s)", then=".") + "|" + label("Benefits", "Benefit"),
    "Penalty": label("Penalty", "Penalties") + r"|(?:^|(?<=\.\s))Failure:?\s(?=[A-Z])",
}
_SKILL = (
    rf"(?-i:(?<![\w'])((?:{'|'.join(FAMILIES)}) ?[(\[][^()\[\]]{{1,80}}[)\]]"
    r"|[A-Z][\w']{1,30}(?: (?:of )?[A-Z][\w']{1,30}){0,2}))"
    r" ?(?:\(([^()]{1,600})\)|\[([^\[\]]{1,600})\]|(DC \d+))"
)
_DC = rf"{DIFFICULTY}\b[ ,;]*(?:DC )?([+-]?\d+)?|DC (\d+)"
_NUMBERS = {"no": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_QUALITIES = (
    "advantage|creature|critical fumble|decipherable|imbued(?: spells?)?|individual completion|"
    "limited completion|limited occurrence|momentum|multidirectional|specific completion|"
    "specific skills|specific tactics|surprise start|team|trap[- ]like|unavoidable|"
    "variable difficulty"
)
_QUALITY = (
    rf"(?:^|(?<=[,;\0])) ?({_QUALITIES})"
    r"(?: (\d+|any)\b| ?\(((?:[^()]|\([^()]*\)){0,600})\))?(?= ?(?:[,;.]|$))"
)


def read_title(fields: Fields) -> tuple[str, tables.Rating]:
    """The name and CR. An XP entry only confirms the CR."""
    top = fields[""]
    match = top.take(rf"^(.{{1,100}}?) \(?{RATING}\)?")
    rating = match and (int(match[2]) if match[2].isdigit() else match[2])
    if not match or rating not in (*tables.FRACTIONAL_XP, *range(1, tables.MAX_CR + 1)):
        raise top.fault("Start with the challenge's name and CR, such as 'Over the Wall CR 3'.")
    assert rating
    if sum(each.label == "XP" for each in fields.pieces) > 1:
        raise fields["XP"].fault("There is more than one challenge here. Paste one at a time.")
    stated = fields["XP"].copy()
    xp = fields["XP"].take(r"^ ?(\d[\d,]{0,10})")
    if xp and int(xp[1].replace(",", "")) != tables.xp(rating):
        stated.note(
            f"CR {rating} gives {tables.xp(rating):,} XP, which is used in place of {xp[1]}."
        )
    name = match[1].strip()
    return name.title() if name.isupper() else name, rating


def read_dc(entry: Piece, cr: int, what: str) -> Json | None:
    """`average, DC 21`. A number that its word gives anyway is left out, so as to follow the CR."""
    where = entry.copy()
    match = entry.take(_DC)
    if match is None:
        return None
    word, number = match[1] and match[1].lower(), match[2] or match[3]
    if number and number[0] in "+-":
        return {"difficulty": word, "opposed": number}
    usual = next((tables.skill_dc(cr, step) for step in tables.STEPS if step == word), None)
    if number and usual and int(number[:6]) != usual:
        where.note(
            f"{what} is DC {number}, where the table has {usual} for {word}. {number} is used."
        )
    return {"difficulty": word, "dc": None if number == str(usual) else number}


def read_skills(entry: Piece, cr: int) -> Json:
    skills = {}
    for match in entry.find_all(_SKILL):
        name, terms = canonical(match[1]), entry.group(match, match.lastindex or 0)
        if name not in skills and (dc := read_dc(terms, cr, name)):
            entry.strike(match)
            note = terms.take_text()
            skills[name] = dc | {"note": f"against {note}" if note and "opposed" in dc else note}
            if not is_known(name):
                entry.group(match).note(f"'{name}' is read as a custom skill.")
    return skills


def _count(text: str | None) -> int | None:
    """None for `any number of`."""
    return int(text[:6]) if text and text.isdigit() else _NUMBERS.get((text or "").lower())


def _quality(name: str, details: Piece, cr: int) -> object:
    if name == "surprise start":
        return read_skills(details, cr)
    if name == "limited completion":
        rollers = details.take(r"(\w+|any number of) (?:primary )?participants?")
        helpers = details.take(r"(\w+|any number of) assistants?(?: per (?:primary )?participant)?")
        return {
            "participants": _count(rollers and rollers[1]),
            "assistants": _count(helpers and helpers[1]),
        }
    if name == "imbued":
        spells = details.take_all(
            r"(?<![^ ,;])([a-z][a-z' ]{1,60}?),? CL (\d+)(?:st|nd|rd|th)?(?:, DC (\d+))?"
        )
        listed = [{"spell": each[1], "caster_level": each[2], "dc": each[3]} for each in spells]
        return listed or read_list(details.take_text())
    if name == "specific completion":
        return {m[1]: m[2] for m in details.take_all(r"([a-z][^,;\d]{1,60}) (\d+)")}
    if name in ("specific tactics", "variable difficulty") and details:
        return read_list(details.take_text())
    if name == "creature":
        return shortened(details.take_text(), 100) or "A creature"
    number = details.take(r"^ ?(\d+|any|all) ?$")
    return number[1].lower() if number else True


def read_qualities(entry: Piece, cr: int) -> Json:
    """The `qualities` key, and any `advantage` and `fumble` that are printed among them."""
    qualities: Json = {}
    data: Json = {"qualities": qualities}
    for match in entry.take_all(_QUALITY):
        name = re.sub(r" spells?$", "", plain(match[1]))
        details = (
            entry.group(match, match.lastindex or 0) if match[2] or match[3] else entry.part(0, 0)
        )
        details.label = name.capitalize()
        if name == "critical fumble" and details:
            data["fumble"] = read_effects(details)
        qualities[name] = _quality(name, details, cr)
        details.keep_rest()
    if "advantage" in qualities:
        cap = qualities.pop("advantage")
        data["advantage"] = "any" if cap is True else cap
    if entry.find(r"cannot earn squares[^.]{0,60}fly speed"):
        qualities["no flight"] = True
    if entry.find(r"bonuses on [^.]{0,40} secret doors gain"):
        data["situations"] = "secret doors"
    if entry:
        entry.note(f"'{shortened(entry.text)}' is a special quality, for the GM to apply.")
        qualities["special"] = entry.take_text()
    return data


def _languages(entry: Piece) -> Iterator[str]:
    entry.take(r"^ ?\((?=[^()]*\)[ ;.]*$)")
    for match in entry.take_all(
        r"(?:^|(?<=[,\0])) ?((?-i:[A-Z])[\w-]{1,30}(?: \([^()]{1,100}\))?)"
    ):
        yield match[1]


def _skill_bonus(entry: Piece) -> Json:
    untrained = entry.take(r"can (?:attempt|make|use) ([^.;]{1,300}?) (?:checks )?untrained")
    names = re.split(r",? and |, ", untrained[1]) if untrained else []
    bonuses: Json = {canonical(name[:100]): {"untrained": True} for name in names}
    # A bonus that has been torn from its skill is not guessed at.
    for match in entry.find_all(
        rf"(?:^|(?<=[,;])) ?((?-i:[A-Z])[\w ]{{1,30}}(?:\([^()]{{1,80}}\))?) ?({SIGNED})"
    ):
        entry.strike(match)
        bonuses.setdefault(canonical(match[1][:100]), {})["bonus"] = signed(match[2])
    return bonuses


def read_shared(fields: Fields, cr: int) -> Json:
    """All of `SHARED` but the time pressure, which is counted differently in each."""
    data = read_qualities(fields["SQ"], cr) | {
        "secondary_skills": read_dc(fields["Secondary Skills"], cr, "The secondary DC"),
        "skill_bonus": _skill_bonus(fields["Skill Bonus"]),
        "languages": list(_languages(fields["Languages"])),
        "backlash": read_backlash(fields["Backlash"]),
    }
    for word, method in _AMOUNTS.items():
        if "completion" not in data and (amount := take_number(fields[word])):
            data["completion"] = {method: amount}
    return data


def take_number(entry: Piece) -> str | None:
    match = entry.take(r"^ ?(\d{1,6})\b(?: (?:squares|successes|cycles?)\b)?")
    return match[1] if match else None


def read_heading(fields: Fields) -> Json:
    name, rating = read_title(fields)
    texts = {key.lower(): fields[key].take_text() for key in ("Goal", "Setting")}
    return {"name": name, "cr": rating, "frequency": duration(fields["Frequency"])} | texts
