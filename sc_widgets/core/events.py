"""What happened and why, with each secret marked so that it can be left out for a viewer."""

from collections.abc import Callable
from typing import Any, NamedTuple

#: A fact that players see only if the GM reveals it, as no rule discloses it.
GM_ONLY = "gm"
#: The fact that covers the opposition's bonuses and rolls.
RIVALS = "rivals"
#: The fact that covers how far each side has got. Players know it unless the GM veils it.
PROGRESS = "progress shown"


class Secret(NamedTuple):
    """Words shown only to a viewer who knows every one of `facts`; others read `mask`."""

    facts: tuple[str, ...]
    text: str
    mask: str = ""


Part = str | Secret


def secret(fact: str, text: str, mask: str = "") -> Part:
    """`text` if `fact` is empty, since nothing guards it, and a `Secret` otherwise."""
    return Secret((fact,), text, mask) if fact else text


class Event(NamedTuple):
    """One line of the log.

    `rule` is the id of the rule behind it, `fact` hides the whole line until that fact is known,
    and `data` holds the figures for the GM's DataFrame.
    """

    rule: str
    parts: tuple[Part, ...]
    kind: str = "note"
    who: str = ""
    fact: str = ""
    data: tuple[tuple[str, Any], ...] = ()


class Lens:
    """What one viewer may see. Every view, log line and stat block is filtered by this alone."""

    def __init__(self, knows: Callable[[str], bool] | None = None) -> None:
        self._knows = knows
        self.gm = knows is None

    def sees(self, *facts: str) -> bool:
        knows = self._knows
        return knows is None or all(knows(fact) for fact in facts if fact)

    def read(self, *parts: Part) -> str:
        return "".join(
            part if isinstance(part, str) else part.text if self.sees(*part.facts) else part.mask
            for part in parts
        )


GM = Lens()
