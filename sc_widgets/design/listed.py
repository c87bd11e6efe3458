"""The skills that a challenge lists, whatever its kind."""

from collections.abc import Iterator
from typing import Any

from sc_widgets.core.rules import Rules
from sc_widgets.rules.handbook.base import Handbook


def listed_skills(rules: Rules[Any]) -> list[str]:
    """Empty where any skill goes."""
    return list(dict.fromkeys(_skills(rules)))


def _skills(rules: Any) -> Iterator[str]:
    challenge = rules.challenge
    if isinstance(rules, Handbook):
        yield from (skill for trial in rules.goals() for skill in trial.skills)
    elif challenge.rules == "verbal-duel":
        duelists = rules.teams["party"].duelists
        yield from (skill.name for who in duelists for skill in rules.tactics[who].values())
    elif challenge.rules == "contest":
        yield from challenge.scoring_skills or challenge.skills_used()
    else:
        yield from (*getattr(challenge, "primary_skills", ()), *challenge.skills)
