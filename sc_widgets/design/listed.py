"""The skills that a challenge lists, whatever its kind."""

from collections.abc import Iterator, Mapping
from typing import Any

from sc_widgets.core.rules import Rules
from sc_widgets.rules.handbook.base import Handbook

_MOST_NAMED = 4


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


def stand_ins_in_words(mapping: Mapping[str, str], rules: Rules[Any] | None) -> str:
    """Which of the party's skills are used for the challenge's, the listed ones first."""
    listed = listed_skills(rules) if rules else []
    shown = sorted(mapping, key=lambda skill: skill not in listed)[:_MOST_NAMED]
    pairs = ", ".join(f"{mapping[skill]} for {skill}" for skill in shown)
    more = ", and so on" if len(mapping) > len(shown) else ""
    return f"The party uses {pairs}{more}." if mapping else ""
