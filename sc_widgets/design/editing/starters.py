"""What a new challenge, or a new part of one, holds. The rules' tables give the rest."""

from itertools import count
from typing import Any

from sc_widgets.core.errors import unknown
from sc_widgets.core.rules import Rules
from sc_widgets.core.schema import Json
from sc_widgets.design.editing.layouts import label, singular, verb_key
from sc_widgets.design.editing.places import Place
from sc_widgets.design.editing.shapes import Shape, keys_of
from sc_widgets.rules.handbook.schema.effects import VERBS, Effect


def _skills(**difficulties: str) -> Json:
    return {name: {"difficulty": word} for name, word in difficulties.items()}


_TALK = _skills(Diplomacy="average", Bluff="challenging")
_BODY_AND_WITS = ["Athletics", "Acrobatics", "Perception", "Nature", "History"]

#: Each kind's name, what it is good for, and its keys.
KINDS: dict[str, tuple[str, str, Json]] = {
    "general": (
        "General challenge",
        "Pathfinder. Earn successes, progress or squares against a clock.",
        {
            "primary_skills": _skills(Climb="average", Perception="average", Survival="average"),
            "failures_allowed": True,
        },
    ),
    "chase": (
        "Chase",
        "Pathfinder. A race or a pursuit over obstacles.",
        {"primary_skills": _skills(Acrobatics="average", Climb="average"), "opposition": 3},
    ),
    "influence": (
        "Influence scene",
        "Pathfinder. Win sway with NPCs over several phases.",
        {"targets": [{"name": "The host", "primary_skills": _TALK}], "phases": [{}]},
    ),
    "verbal-duel": ("Verbal duel", "Pathfinder. A debate of tactics and counters.", {}),
    "contest": (
        "Contest",
        "Pathfinder. A sport or a game, team against team.",
        {"game": "horseshoes"},
    ),
    "hit-points": (
        "Hit points",
        "4th edition. Checks deal damage to the challenge, and it hits back.",
        {"complexity": "drama", "type": "physical", "primary_skills": _BODY_AND_WITS[:2]},
    ),
    "tally": ("Tally", "5th edition. So many successes before so many failures.", {}),
    "breakthroughs": (
        "Breakthroughs",
        "4th edition. Players choose how much to risk on each roll.",
        {"skills": _BODY_AND_WITS},
    ),
    "composite": (
        "Composite",
        "4th edition. Everyone rolls each round, for one of four results.",
        {"skills": _BODY_AND_WITS},
    ),
}
#: What a contest of one's own needs, by its type.
OWN_CONTESTS: dict[str, Json] = {
    "invasion": {"scoring_skills": {"Ranged attack": {"dc": 15}}, "cycles": 10},
    "judgment": {"scoring_skills": {"Perform (any)": {"dc": 10}}, "cycles": 3},
    "net": {"scoring_skills": {"Ranged attack": {"dc": 15}}, "points": 7},
    "recollection": {"topics": ["Knowledge (history)"], "questions": 5},
    "target": {"scoring_skills": {"Ranged attack": {"dc": 15}}, "cycles": 5},
}
#: By a record's schema: what it needs beyond its required keys, or a better start for those.
_PARTS: dict[str, Json] = {
    "Dc": {"difficulty": "average"},
    "Target": {"name": "Guest", "primary_skills": _TALK},
    "Threshold": {"at": 2},
    "Favor": {"sway": 1},
    "Bias": {"modifier": 2},
    "Blockade": {"hit_points": 30},
    "Damage": {"damage": "1d6"},
    "Inflict": {"condition": "fatigued"},
    "Chance": {"chance": 50},
    "Shift": {"move": "-1"},
    "Clock": {"clock": "-1"},
    "OneOf": {"one_of": [[], []]},
}


def new_data(kind: str, level: int | str) -> Json:
    if kind not in KINDS:
        raise unknown("kind of challenge", kind, KINDS)
    title, _, keys = KINDS[kind]
    data = {"name": f"New {title.lower()}", "rules": kind}
    rating = "cr" if "cr" in Place.root(data | keys).steps() else "level"
    return data | {rating: level} | keys


def held(place: Place) -> list[Any]:
    return place.value if isinstance(place.value, list) else []


def _in_context(place: Place, model: str, rules: Rules[Any] | None) -> Json:
    """Where the challenge so far suggests something better than a blank."""
    if rules is None:
        return {}
    if place.name == "opposition":
        return next((rival.to_data() | {"name": "Rival"} for rival in rules.opposition()), {})
    if model == "Targets":
        return dict(rules.challenge.tier_targets)
    if model == "Obstacle":
        taken = [obstacle.span.start for obstacle in rules.challenge.obstacles]
        length = rules.goals()[0].needed  # type: ignore[attr-defined]
        return {
            "squares": str(
                min(length, max(taken, default=0) + max(1, length // (len(held(place)) + 3)))
            ),
            "bypass_skills": dict.fromkeys(rules.challenge.primary_skills, _PARTS["Dc"]),
            "effect": {"effects": [{"halt": True}]},
        }
    return {}


def new_value(shape: Shape, place: Place, rules: Rules[Any] | None, verb: str = "") -> Any:
    """A new value of `shape`, to go at `place` or in the list or map that is there."""
    if shape.is_scalar:
        return shape.start if shape.start != "" else label(place.name)
    if shape.model is None:
        return [] if shape.kind == "list" else {}
    if shape.model is Effect and verb not in VERBS:
        raise unknown("effect", verb, VERBS)
    model = VERBS[verb] if shape.model is Effect else shape.model
    keys = keys_of(model)
    data: Json = {}
    for name, key in keys.items():
        if key.required and key.shape.kind == "map" and key.shape.key and key.shape.item:
            data[name] = {key.shape.key.start: new_value(key.shape.item, place, rules)}
        elif key.required and key.shape.item and key.shape.item.kind == "skill":
            data[name] = [key.shape.item.start]
        elif key.required:
            data[name] = new_value(key.shape, place, rules)
    if "name" in data and not verb_key(model):
        data["name"] = singular(label(place.name))
    known = _PARTS.get(model.__name__, {}) | _in_context(place, model.__name__, rules)
    data |= {name: value for name, value in known.items() if name in keys}
    if "name" in data and place.shape.kind == "list" and not verb_key(model):
        taken = [each.get("name") for each in held(place)]
        names = (f"{data['name']} {number}" for number in count(len(taken) + 1))
        data["name"] = next(name for name in names if name not in taken)
    return data
