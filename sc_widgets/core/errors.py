"""The errors that a user can cause."""

from collections.abc import Iterable
from difflib import get_close_matches
from types import UnionType


class SkillChallengeError(ValueError):
    """Bad input of any kind. The message names the place and the fix."""


class RefusedError(SkillChallengeError):
    """The rules forbid an action. The GM may allow it anyway."""


class StaleError(SkillChallengeError):
    """A tap answered a decision that is no longer open."""


class StorageError(SkillChallengeError):
    """The saved games cannot be read or written."""

    def __init__(self, place: object, cause: str) -> None:
        super().__init__(f"{place} cannot be used: {cause}. Nothing changed.")
        self.cause = cause


def unknown(what: str, word: object, known: Iterable[str]) -> SkillChallengeError:
    """An error for a name that is not among `known`, with the nearest one that is."""
    choices = list(known)
    word = str(word)[:80]
    if nearest := get_close_matches(word, choices, n=1):
        advice = f"Did you mean '{nearest[0]}'?"
    else:
        advice = f"Choose from: {', '.join(choices)}." if choices else "There are none."
    return SkillChallengeError(f"There is no {what} '{word}'. {advice}")


def wrong_kind(value: object, wanted: str) -> SkillChallengeError:
    """An error for an argument that is not what `wanted` says, as in "A seed is a number"."""
    brief = value is None or isinstance(value, str | int | float)
    given = f"{value!r:.60}" if brief else f"this {type(value).__name__}"
    return SkillChallengeError(f"{wanted}, not {given}.")


def require(value: object, kind: type | UnionType, wanted: str) -> None:
    if not isinstance(value, kind):
        raise wrong_kind(value, wanted)
