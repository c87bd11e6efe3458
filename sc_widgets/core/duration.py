"""Spans of game time, counted in six-second rounds."""

import re
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator

from sc_widgets.core.errors import SkillChallengeError

ROUND = 1
MINUTE = 10
HOUR = 60 * MINUTE
DAY = 24 * HOUR

_UNITS = {"week": 7 * DAY, "day": DAY, "hour": HOUR, "minute": MINUTE, "round": ROUND}
_SHORT = {"min": "minute", "hr": "hour", "h": "hour", "rd": "round"}


@lru_cache(maxsize=256)
def rounds(text: str) -> int:
    """The rounds in a span such as `10 minutes`."""
    if match := re.fullmatch(r"(\d{0,6})\s*([a-z]+?)s?\.?", text.strip().lower(), re.ASCII):
        unit = _UNITS.get(_SHORT.get(match[2], match[2]))
        if unit and int(match[1] or 1):
            return int(match[1] or 1) * unit
    raise SkillChallengeError(
        f"'{text[:40]}' is not a span of time. Write it like 1 round, 10 minutes, 1 hour or 7 days."
    )


def counted(number: int, noun: str) -> str:
    """`1 square`, `2 squares`, `2 successes`."""
    plural = noun + ("es" if noun.endswith("s") else "s")
    return f"{number:,} {noun if abs(number) == 1 else plural}"


def spoken(span: int) -> str:
    """A number of rounds in the largest units that fit: `1 hour 20 minutes`."""
    words = []
    for unit in ("day", "hour", "minute", "round"):
        number, span = divmod(span, _UNITS[unit])
        if number:
            words.append(counted(number, unit))
    return " ".join(words) or "0 rounds"


def _checked(text: str) -> str:
    rounds(text)
    return text


Duration = Annotated[str, AfterValidator(_checked)]
