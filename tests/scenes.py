"""A small challenge and party whose results are easy to work out by hand."""

from tests.helpers import scripted

WALL = {
    "name": "The wall",
    "rules": "general",
    "cr": 6,
    "primary_skills": {"Climb": 15, "Stealth": 20},
    "completion": {"successes": 5},
    "failures_allowed": 4,
    "benefit": "Over the top.",
    "notes": "The guard is asleep.",
}
PAIR = [
    {"name": "Ash", "level": 6, "skills": {"Climb": 5, "Stealth": 2}},
    {"name": "Briar", "level": 6, "skills": {"Climb": 3}},
]


def wall(**changes):
    return scripted(WALL | changes, PAIR)


def meters(game):
    """The party's successes and failures."""
    return tuple(meter.value for meter in game.view().meters)
