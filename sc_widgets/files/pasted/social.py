"""Influence scenes and verbal duels from their printed blocks, each followed by its NPCs'."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sc_widgets.core.characters import SAVES
from sc_widgets.core.schema import Json
from sc_widgets.files.pasted import elements
from sc_widgets.files.pasted.creatures import ALIGNMENT, SIGNED, read_skill_bonuses, signed
from sc_widgets.files.pasted.elements import CAPITAL, FIGURE, RATING, read_skills, take_number
from sc_widgets.files.pasted.paste import Fields, Piece, label, shortened
from sc_widgets.files.pasted.prose import read_tiers
from sc_widgets.files.skill_line import read_list
from sc_widgets.rules.handbook import tables

USUAL_PHASES = 3
_PROSE = {
    "Appearance": "appearance",
    "Background": "background",
    "Goals": "goals",
    "Hidden Agendas": "hidden_agenda",
}
_PERSON = elements.BLOCK | {
    "Appearance": label("Appearance"),
    "Background": label("Background"),
    "Goals": label("Goals"),
    "Hidden Agendas": label("Hidden Agendas", "Hidden Agenda"),
    "Skills": label("Skills", "Skills and Saves", then=r"[A-Z][^.;+]{1,60}[+-]\d"),
    "Saves": label("Saves", then="Fort"),
    "Recognize": label("Recognize", then=CAPITAL),
    "Discovery": label("Discovery", "Discovery Skills", then=CAPITAL),
    "Biases": label("Biases", "Bias"),
    "Strengths": label("Strengths", "Strength"),
    "Weaknesses": label("Weaknesses", "Weakness"),
    "Favors": label("Favors", "Favor"),
    "Events": label("Events"),
    "Abilities": label("Abilities"),
    "Momentum": label("Momentum", then=FIGURE),
    "Tactics": label("Tactics"),
}
_SCENE = elements.BLOCK | {
    "Objectives": label("Objectives"),
    "Phases": label("Phases", then=r"\w"),
    "Cycles": label("Cycles", then=FIGURE),
    "Events": label("Events") + r"|\bEVENTS\b",
}
_DUEL = elements.BLOCK | {
    "Type": r"\b(?:Type:? )?(?i:Contest \(verbal duel\))|\bType:? (?i:verbal duel)",
    "Audience Bias": label("Audience Bias", "Audience Biases", then=r"\w"),
    "Audience": label("Audience"),
}
#: An NPC's block opens with her name, then her alignment and classes or her appearance.
_PERSON_STARTS = re.compile(
    rf"^[^\n]{{0,99}}[^\n.,]\n(?:{ALIGNMENT} (?:[^\n]*\n){{1,2}}?)?(?=Appearance\b)"
    rf"|^[^\n]{{0,99}}[^\n.,]\n{ALIGNMENT} [^\n]* \d+\n",
    re.MULTILINE,
)


def is_influence(block: Piece) -> bool:
    return bool(
        re.search(r"\bPhases:?\s[A-Z\d]|^(Discovery|Biases|Recognize):?\s[A-Z]", block.lines, re.M)
    )


def _blocks(whole: Piece) -> tuple[Piece, list[Piece]]:
    """The block of the scene or duel, and then each person's."""
    starts = [match.start() for match in _PERSON_STARTS.finditer(whole.lines)]
    bounds = [0, *starts, len(whole.lines)]
    first, *people = (whole.part(start, end) for start, end in pairwise(bounds))
    return first, people


def _name_and_vitals(fields: Fields) -> tuple[str, str]:
    name, _, vitals = fields[""].lines.partition("\n")
    fields[""].take_text()
    return shortened(name, 100), " ".join(vitals.split())


def _prose(fields: Fields, *labels: str) -> Json:
    return {_PROSE[each]: fields[each].take_text() for each in labels}


def read_influence(whole: Piece) -> Json:
    scene, people = _blocks(whole)
    if not people and scene.find(r"\bPrimary Skills\b"):
        scene, people = scene.part(0, 0), [scene]
    if not people:
        raise scene.fault("A scene needs NPCs. Paste each target's stat block after this one.")
    data = _scene(scene) if scene.find(RATING) else _setting_for(people[0], scene)
    targets = [_target(person, tables.whole(data["cr"])) for person in people]
    name = shortened(f"Winning over {targets[0]['name']}", 100)
    return {"name": name, "rules": "influence", "targets": targets} | data


def _setting_for(person: Piece, before: Piece) -> Json:
    """A scene for NPCs who come without one, at the CR that their DCs imply."""
    before.keep_rest()
    printed = person.find_all(rf"{elements.DIFFICULTY},? DC (\d{{1,3}})")
    dcs = [(match[1].lower(), int(match[2])) for match in printed]

    def misfit(cr: int) -> int:
        usual = {str(step): tables.skill_dc(cr, step) for step in tables.STEPS}
        return sum(abs(usual.get(word, dc) - dc) for word, dc in dcs)

    cr = min(range(1, tables.MAX_CR + 1), key=misfit)
    person.note(
        f"There is no scene, so one of {USUAL_PHASES} phases is made. The DCs suggest CR {cr}."
    )
    return {"cr": cr, "phases": USUAL_PHASES}


def _scene(block: Piece) -> Json:
    with Fields(block, _SCENE) as fields:
        data = elements.read_heading(fields)
        data |= elements.read_shared(fields, tables.whole(data["cr"]))
        named = fields["Phases"].take_all(r"(?<![^ ,;])([a-z][^(),;]{0,80}) \((\d+)(?: cycles?)?\)")
        number = take_number(fields["Phases"])
        each = fields["Cycles"].take(r"^ ?(\d{1,4})(?: each| per phase)?")
        phases: list[Json] = [{"name": match[1], "cycles": match[2]} for match in named]
        if not (phases or number):
            block.note(f"No phases were found, so the scene has {USUAL_PHASES}.")
        if objectives := fields["Objectives"]:
            objectives.note(
                "Objectives are in the GM's notes. The app counts minor sway with each NPC."
            )
            block.paste.kept.append(f"Objectives: {objectives.take_text()}")
        phases = phases or [{"cycles": each and each[1]}] * min(101, int(number or USUAL_PHASES))
        return data | {
            "phases": phases,
            "events": list(_events(fields["Events"])),
            "benefit": read_tiers(fields["Benefit"]),
            "penalty": read_tiers(fields["Penalty"]),
        }


def _events(entry: Piece) -> Iterator[Json]:
    heads = entry.find_all(
        r"(?-i:\b(?:(\d{1,2})(?:st|nd|rd|th) Phase|Phase (\d{1,2})):? (?=[A-Z]))"
    )
    ends = [*(head.start() for head in heads[1:]), None]
    for number, (head, end) in enumerate(zip(heads, ends, strict=False), 1):
        event = entry.part(head.end(), end)
        event.note("This event is a prompt for the GM, who must apply it.")
        yield {
            "name": f"Event {number}",
            "phase": head[1] or head[2],
            "effects": [{"note": event.text}],
        }
    if heads:
        entry.part(0, heads[0].start()).keep_rest()
        entry.take_text()


def _traits(entry: Piece) -> list[tuple[str, int | None]]:
    """Each bias, strength or weakness runs to the end of the sentence that gives its modifier."""
    parts = re.split(r"(?<=\.) (?=[A-Z])", entry.take_text())
    traits: list[tuple[str, int | None]] = []
    for sentence in filter(None, parts):
        modifier = re.search(rf"(?<!\w){SIGNED}", sentence)
        before = f"{traits.pop()[0]} " if traits and traits[-1][1] is None else ""
        traits.append((before + sentence, signed(modifier[0]) if modifier else None))
    return traits


def _biases(entry: Piece) -> Iterator[Json]:
    where = entry.copy()
    for text, modifier in _traits(entry):
        if modifier is None:
            where.note(f"The bias '{shortened(text)}' gives no modifier, so it has none.")
        yield {"text": text, "modifier": modifier or 0}


def _favors(entry: Piece) -> list[Json]:
    steps = entry.find(r"sway[^.]{0,60}? by (\d|one) steps?")
    amount = entry.find(r"\b(\d{1,3}) (?:success|progress)")
    if not (steps or amount):
        return []
    dc, rise = entry.find(r"\bDC (?:of )?(\d+)"), entry.find(r"\bDC increases by (\d+)")
    worth = (
        {"sway": steps[1].replace("one", "1")} if steps else {"completion": amount and amount[1]}
    )
    terms = {
        "dc": dc and dc[1],
        "dc_step": rise and rise[1],
        "repeatable": bool(entry.find("can repeat")),
    }
    return [worth | terms | {"text": entry.take_text()}]


def _target(block: Piece, cr: int) -> Json:
    with Fields(block, _PERSON) as fields:
        name, vitals = _name_and_vitals(fields)
        saves = {s: fields["Saves"].take(rf"\b{s[:3]}\w* ({SIGNED})") for s in SAVES}
        recognize = read_skills(fields["Recognize"], cr)
        if known_as := fields["Recognize"].take(r"to recognize .*"):
            block.paste.kept.append(f"{name}: {known_as[0].strip()}")
        return (
            elements.read_shared(fields, cr)
            | _prose(fields, *_PROSE)
            | {
                "name": name,
                "vitals": vitals,
                "skills": read_skill_bonuses(fields["Skills"], name),
                "saves": {save: signed(match[1]) for save, match in saves.items() if match},
                "recognize": {skill: _number(dc, cr) for skill, dc in recognize.items()},
                "discovery": read_skills(fields["Discovery"], cr) or None,
                "primary_skills": read_skills(fields["Primary Skills"], cr),
                "biases": list(_biases(fields["Biases"])),
                "strengths": [text for text, _ in _traits(fields["Strengths"])],
                "weaknesses": [text for text, _ in _traits(fields["Weaknesses"])],
                "favors": _favors(fields["Favors"]),
                "benefit": read_tiers(fields["Benefit"]),
                "penalty": read_tiers(fields["Penalty"]),
            }
        )


def _number(dc: Json, cr: int) -> object:
    return dc.get("dc") or tables.skill_dc(cr, dc["difficulty"])


def read_duel(whole: Piece) -> Json:
    block, people = _blocks(whole)
    with Fields(block, _DUEL) as fields:
        data = elements.read_heading(fields) | elements.read_qualities(fields["SQ"], 1)
        if not people:
            block.note("No duelist's block follows, so one is made from the CR.")
        if backlash := fields["Backlash"]:
            backlash.note("Backlash is a prompt for the GM, who must apply it.")
        if "fumble" in data:
            block.paste.kept.append(f"Critical fumble: {data.pop('fumble')[-1].get('note', '')}")
        duelists = [_duelist(person) for person in people]
        logic = [skill for each in duelists if (skill := each["tactics"].get("logic"))]
        return data | {
            "rules": "verbal-duel",
            "time_pressure": take_number(fields["Time Pressure"]),
            "audience": _audience(fields["Audience"], fields["Audience Bias"]),
            "opposition": duelists or None,
            "logic_skills": ["Knowledge (any)", *logic],
            **{
                key.lower(): fields[key].take_text() or None
                for key in ("Backlash", "Benefit", "Penalty")
            },
        }


def _audience(entry: Piece, leanings: Piece) -> Json | None:
    size = entry.find(r"\b(small|medium|large|massive)\b")
    if size is None:
        return None
    biases = {
        tactic: match[1]
        for match in leanings.take_all(r"(positive|negative) \(([^()]{1,300})\)")
        for tactic in read_list(match[2])
    }
    return {"size": size[1], "description": entry.take_text(), "biases": biases}


def _duelist(block: Piece) -> Json:
    with Fields(block, _PERSON) as fields:
        title, vitals = _name_and_vitals(fields)
        rating = re.search(RATING, title)
        name = title[: rating.start()].strip(" (") if rating else title
        assigned = fields["Tactics"].take_all(
            r"(?-i:([A-Z][a-z]{1,20}(?: [A-Z][a-z]{1,20})?(?: \([a-z ]{1,40}\))?))"
            r" to the ([a-z ]{3,30}?) tactic"
        )
        if assigned:
            fields["Tactics"].take(r"^[^\0]{0,60} assigns (?=\0)")
        return _prose(fields, "Appearance", "Background", "Goals") | {
            "name": name,
            "cr": rating and rating[1],
            "level": sum(map(int, re.findall(r"\b\d{1,2}\b", vitals))) or None,
            "skills": read_skill_bonuses(fields["Skills"], name),
            "successes": take_number(fields["Successes"]) or take_number(fields["Momentum"]),
            "tactics": {match[2]: match[1] for match in assigned},
        }
