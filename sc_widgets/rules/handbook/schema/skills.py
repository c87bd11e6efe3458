"""Skill lists with their DCs, and spans of squares or cycles."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from sc_widgets.core.characters import EachSkillOnce
from sc_widgets.core.errors import SkillChallengeError, unknown
from sc_widgets.core.schema import AnyCase, Model, Number, Text, plain
from sc_widgets.core.skills import SkillName
from sc_widgets.rules.handbook import tables
from sc_widgets.rules.handbook.tables import Difficulty

ENDLESS = 10**9
#: What an opposing d20 counts as, where a single DC is wanted.
USUAL_ROLL = 10


class Dc(Model):
    """How hard a check is: `average`, `21`, `average, DC 23` or `opposed +13`."""

    difficulty: Annotated[Difficulty, AnyCase] | None = None
    dc: Number | None = None
    #: A bonus that the GM adds to a d20 to get the DC.
    opposed: Number | None = None
    note: Text = ""

    @classmethod
    def expand(cls, data: Any) -> Any:
        if data is None or isinstance(data, Mapping):
            return data or {"difficulty": "average"}
        text = str(data)[:100].lower()
        match = re.fullmatch(r"([a-z _-]*?)[\s,(]*(?:(dc|opposed)?\s*([+-]?\d+)\)?)?", text.strip())
        word = plain(match[1]) if match else text
        if not match or (word and word not in tables.STEPS):
            raise unknown("difficulty", word, tables.STEPS)
        return {"difficulty": word or None, "opposed" if match[2] == "opposed" else "dc": match[3]}

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.dc is not None and self.opposed is not None:
            raise SkillChallengeError("Give a fixed 'dc' or an 'opposed' bonus, not both.")
        return self

    def value(self, cr: int) -> int:
        """The DC, counting an opposing roll as a 10."""
        if self.opposed is not None:
            return self.opposed + USUAL_ROLL
        return tables.skill_dc(cr, self.difficulty or "average") if self.dc is None else self.dc

    def word(self, cr: int) -> Difficulty:
        return self.difficulty or tables.difficulty_of(cr, self.value(cr))


def merged(data: Any, bare: object) -> Any:
    """A list of words and mappings as one mapping, in which each word has the value `bare`."""
    if not isinstance(data, list | tuple):
        return data
    found: dict[Any, Any] = {}
    for item in data:
        found |= item if isinstance(item, Mapping) else {str(item): bare}
    return found


def _by_skill(data: Any) -> Any:
    return merged([data] if isinstance(data, str) else data, None)


#: Skills with their DCs. In a plain list, each is average.
Skills = Annotated[
    dict[SkillName, Dc], Field(max_length=100), EachSkillOnce, BeforeValidator(_by_skill)
]


class Span(NamedTuple):
    start: int
    end: int

    def covers(self, number: int) -> bool:
        return self.start <= number <= self.end


@lru_cache(maxsize=1024)
def span(text: str) -> Span:
    """Read `5`, `5+` or `5-10`."""
    match = re.fullmatch(
        r"(\d{1,6})\s*(?:(\+)|(?:[-\u2013\u2014]|to)\s*(\d{1,6}))?", text, re.ASCII
    )
    if not match or int(match[3] or match[1]) < int(match[1]):
        raise SkillChallengeError(f"'{text[:40]}' is not a span. Write it like 5, 5+ or 5-10.")
    return Span(int(match[1]), ENDLESS if match[2] else int(match[3] or match[1]))


def _checked(text: str) -> str:
    span(text)
    return text


SpanText = Annotated[str, AfterValidator(_checked)]
