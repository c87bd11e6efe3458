"""A general challenge or a chase from its printed stat block."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sc_widgets.core.schema import Json
from sc_widgets.files.pasted import elements
from sc_widgets.files.pasted.elements import CAPITAL, FIGURE, read_shared, read_skills, take_number
from sc_widgets.files.pasted.paste import Fields, Piece, label, shortened
from sc_widgets.files.pasted.prose import (
    duration,
    is_mechanical,
    read_backlash,
    read_effects,
    read_tiers,
)
from sc_widgets.rules.handbook import tables

_SECTIONS = {
    "Obstacles": r"\bOBSTACLES?\b|^Obstacles?:?$",
    "Thresholds": r"\bTHRESHOLDS?\b|^Thresholds?:?$",
}
_LABELS = elements.BLOCK | {
    "Chase": r"\b(?:Type:? )?Chase (?=\()",
    "Type": label("Type", then="(?i:general)") + r"\w+",
    "Demerits": label("Demerits", then=FIGURE),
    "Failures Allowed": label("Failures Allowed", then=FIGURE),
}
_OBSTACLE_LABELS = elements.SHARED | {
    "Notice": label("Notice", then=CAPITAL),
    "Bypass Skills": label("Bypass Skills", "Bypass Skill", then=CAPITAL),
    "Effect": label("Effect", then=r"\w"),
}
_SPAN = r"\d{1,5}(?:\s?-\s?\d{1,5})?"
_SQUARES = rf"\b(?:({_SPAN}\+?)\sSquares?(\+)?|Squares?\s({_SPAN}\+?)):?\s(?=[A-Z])"
_THRESHOLD = r"\b(\d{1,5})\s(Progress|Success(?:es)?|Cycles?)(\+)?:?\s(?=[A-Z])"
_TYPE = r"\bType:?\s([A-Za-z]+)(?=[;,.]|\s[A-Z])"
_BLOCKADE = (
    r"^ ?blockade \((?:([a-z ]{1,40}?)[;,] )?hardness (\d+), (\d[\d,]*) hp[;,] "
    r"(\d+) success(?:es)?(?: to bypass)?\)"
)


def read(block: Piece) -> Json:
    with Fields(block, _SECTIONS) as sections, Fields(sections[""].hand_over(), _LABELS) as fields:
        data = elements.read_heading(fields)
        cr = tables.whole(data["cr"])
        data |= read_shared(fields, cr) | _kind(fields["Chase"], data["goal"])
        _check_the_penalty(fields["Penalty"], data.get("completion", {}))
        if data["qualities"].get("individual completion") and fields["Benefit"].find(
            r"^ ?If all\b"
        ):
            data["qualities"]["individual completion"] = "all"
        data |= {
            "primary_skills": read_skills(fields["Primary Skills"], cr),
            "time_pressure": duration(fields["Time Pressure"])
            or take_number(fields["Time Pressure"]),
            "demerits": take_number(fields["Demerits"]),
            "failures_allowed": take_number(fields["Failures Allowed"]),
            "benefit": read_tiers(fields["Benefit"]),
            "penalty": read_tiers(fields["Penalty"]),
            "obstacles": list(_obstacles(sections["Obstacles"], cr)),
            **_thresholds(sections["Thresholds"]),
        }
        if not data["primary_skills"]:
            raise fields["Primary Skills"].fault(
                "Write each primary skill like 'Climb (easy, DC 16)'."
            )
        if "completion" not in data:
            block.note(
                "No Successes, Progress or Movement entry was found. The CR gives the amount."
            )
            data["completion"] = (
                "squares" if data["obstacles"] or data["rules"] == "chase" else None
            )
        for key in ("demerits", "failures_allowed"):
            data[key] = data[key] and int(data[key])
    return data


def _kind(entry: Piece, goal: str) -> Json:
    where = entry.copy()
    match = entry.take(r"\((?:(?:short|long)[- ]distance )?(race|pursuit)\)")
    if match is None:
        return {"rules": "general"}
    where.note("The block gives no opposition, so one rival is made from the CR.")
    data = {"rules": "chase", "type": match[1]}
    if match[1].lower() == "pursuit":
        fleeing = re.search(r"\bmust (flee|escape|evade|outrun|get away)", goal)
        data["quarry"] = "party" if fleeing else "opposition"
        where.note(f"From its goal, the quarry is taken to be the {data['quarry']}.")
    return data


def _check_the_penalty(penalty: Piece, completion: Json) -> None:
    said = penalty.find(r"fail to gain (\d+) successes")
    if said and said[1] != completion.get("successes", said[1]):
        penalty.note(
            f"Penalty speaks of {said[1]} successes, but {completion['successes']} are needed."
        )


def _entries(section: Piece, head: str) -> Iterator[tuple[re.Match[str], Piece]]:
    """Each numbered entry of a section, with what follows its number."""
    heads = list(re.finditer(head, section.lines, re.MULTILINE))
    section.part(0, heads[0].start() if heads else None).keep_rest()
    ends = [*(each.start() for each in heads[1:]), None]
    for each, end in zip(heads, ends, strict=False):
        yield each, section.part(each.end(), end, " ".join(each[0].split()))
    section.take_text()


def _thresholds(section: Piece) -> Json:
    thresholds, triggers = [], []
    for head, entry in _entries(section, _THRESHOLD):
        by_cycle = head[2].startswith("Cycle")
        told: Json = {"text": entry.text}
        if is_mechanical(entry.text) or head[3]:
            entry.note(
                f"{entry.label} is a prompt for the GM, who must apply it. Players do not see it."
            )
            told = {"effects": [{"note": entry.text}]}
        if by_cycle and head[3]:
            always = [{"if": {"cycle": f"{head[1]}+"}, "then": told["effects"]}]
            triggers.append({"when": "cycle start", "effects": always})
        else:
            thresholds.append({"cycle" if by_cycle else "at": head[1]} | told)
    return {"thresholds": thresholds, "triggers": triggers}


def _obstacles(section: Piece, cr: int) -> Iterator[Json]:
    for number, (head, entry) in enumerate(_entries(section, _SQUARES), 1):
        squares = "".join((head[1] or head[3]).split()) + (head[2] or "")
        types = list(re.finditer(_TYPE, entry.lines))
        bounds = [*(each.start() for each in types), len(entry.lines)]
        for start, end in pairwise(bounds[1:]):
            stray = entry.part(start, end, "An obstacle with no square")
            stray.note("This obstacle has no square, so it is only in the GM's notes.")
            stray.paste.kept.append(f"{stray.label}: {stray.text}")
        if not types:
            entry.keep_rest()
            continue
        obstacle = _obstacle(
            entry.part(types[0].end(), bounds[1]), types[0][1].lower(), squares, cr
        )
        yield obstacle | {"name": f"Obstacle {number}", "text": entry.part(0, bounds[0]).text}


def _obstacle(entry: Piece, kind: str, squares: str, cr: int) -> Json:
    with Fields(entry, _OBSTACLE_LABELS) as fields:
        data: Json = read_shared(fields, cr) | {
            "squares": squares,
            "notice": read_skills(fields["Notice"], cr),
            "bypass_skills": read_skills(fields["Bypass Skills"], cr),
            "time_pressure": take_number(fields["Time Pressure"]),
        }
        effect, qualities = fields["Effect"], data["qualities"]
        if kind not in ("hazard", "peril", "obstruction"):
            printed, kind = kind, "obstruction" if effect.find(r"^ ?blockade") else "hazard"
            entry.note(f"'{shortened(printed)}' is no type of obstacle. It is read as {kind}.")
        if solid := effect.take(_BLOCKADE):
            hit_points = solid[3].replace(",", "")
            data["blockade"] = {
                "material": solid[1],
                "hardness": solid[2],
                "hit_points": hit_points,
            }
            data["completion"] = None if solid[4] == "1" else {"successes": solid[4]}
        if creature := effect.take(r"^ ?creature \(([^()]{1,100})\)"):
            qualities["creature"] = creature[1]
        if (level := effect.find(r"with a square count of (\d+)\)")) and level[1] != squares:
            effect.note(f"It strikes square {level[1]}, but stands on {squares}, which is used.")
        if worse := effect.find(r"If [^.;]{1,40} by \d+ or more,[^.]*\.?"):
            effect.strike(worse)
            data["backlash"] = data["backlash"] or read_backlash(
                effect.part(*worse.span(), "Backlash")
            )
        if not data["bypass_skills"] and not qualities.get("unavoidable"):
            entry.note("This obstacle has no bypass skills, so it is read as unavoidable.")
            qualities["unavoidable"] = True
        return data | {"type": kind, "effect": read_effects(effect)}
