"""The elements that challenges, obstacles and NPCs share."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from sc_widgets.core.characters import Keyword
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.expression import expression
from sc_widgets.core.schema import AnyCase, Count, Model, Name, Number, Positive, Some, Text, plain
from sc_widgets.core.skills import SkillName
from sc_widgets.rules.handbook import tables
from sc_widgets.rules.handbook.schema.effects import VERBS, Effects, Test
from sc_widgets.rules.handbook.schema.hints import one_of
from sc_widgets.rules.handbook.schema.skills import Dc, Skills, merged
from sc_widgets.rules.handbook.tables import Method

#: Dice within a benefit or penalty, as in `a fee of [[2d6 x 10]] gp`.
INLINE_DICE = re.compile(r"\[\[([^][]*)\]\]")
Length = Annotated[Literal["short", "long", "very long"], AnyCase]
Finishers = bool | Positive | Annotated[Literal["all"], AnyCase]


def _inline_dice(text: str) -> str:
    for dice in INLINE_DICE.findall(text):
        expression(dice)
    return text


class Completion(Model):
    """One method with its amount, or the method's bare name for the amount that the CR gives."""

    successes: Count | None = None
    progress: Count | None = None
    squares: (
        Annotated[Count | Length, one_of("a number, 'short', 'long' or 'very long'")] | None
    ) = None

    @classmethod
    def expand(cls, data: Any) -> Any:
        if isinstance(data, int):
            raise SkillChallengeError(f"Say {data} of what, such as '{{successes: {data}}}'.")
        if isinstance(data, str):
            number = re.search(r"\d+", data)
            data = {re.sub(r"\d+", "", data): number[0] if number else 0}
        if not isinstance(data, Mapping):
            return data
        other_words = {"movement": "squares", "square": "squares", "success": "successes"}
        return {other_words.get(plain(str(key)), key): value or 0 for key, value in data.items()}

    @model_validator(mode="after")
    def _check(self) -> Self:
        if [self.successes, self.progress, self.squares].count(None) != 2:
            raise SkillChallengeError("Give just one of 'successes', 'progress' and 'squares'.")
        return self

    @property
    def method(self) -> Method:
        if self.squares is not None:
            return "squares"
        return "successes" if self.progress is None else "progress"

    def needed(self, cr: int) -> int:
        if isinstance(self.squares, str):
            return tables.course_lengths(cr)[self.squares]
        stated = self.successes or self.progress or self.squares
        return stated or tables.completion_needed(cr, self.method)


class Language(Model):
    """`Common`, `Common (read only)`, or `{name: Draconic, skills: [Spellcraft]}`."""

    name: Name
    mode: Annotated[Literal["", "read only", "spoken only"], AnyCase] = ""
    skills: Some[SkillName] = ()

    @classmethod
    def expand(cls, data: Any) -> Any:
        if not isinstance(data, str):
            return data
        name, _, rest = data.partition("(")
        rest = rest.strip().removesuffix(")")
        if not rest or plain(rest).endswith(" only"):
            return {"name": name, "mode": rest}
        return {"name": name, "skills": rest.split(",")}

    def __str__(self) -> str:
        limits = ", ".join(filter(None, (self.mode, *self.skills)))
        return f"{self.name} ({limits})" if limits else self.name


class SkillBonus(Model):
    bonus: Number = 0
    untrained: bool = False

    @classmethod
    def expand(cls, data: Any) -> Any:
        return data if isinstance(data, Mapping) else {"bonus": data}


class Described(Model):
    """Prose for the table, and the effects that carry it out. Bare text has no effects."""

    text: Text = ""
    effects: Effects = ()

    @classmethod
    def expand(cls, data: Any) -> Any:
        if isinstance(data, list | tuple):
            return {"effects": data}
        if isinstance(data, Mapping) and (keys := {plain(str(key)) for key in data}) & set(VERBS):
            return data if keys & set(cls.model_fields) else {"effects": [data]}
        return {"text": data} if isinstance(data, str) else data


class Backlash(Described):
    #: How far a check must miss by.
    margin: Positive = 5


class Tier(Described):
    """A benefit or penalty. The first whose `if` holds is used; otherwise demerits choose."""

    text: Annotated[Text, AfterValidator(_inline_dice)] = ""
    when: Test | None = Field(None, alias="if")


class Limit(Model):
    """How many may roll in one cycle, and how many may aid each. Left out, any number may."""

    participants: Positive | None = None
    assistants: Count | None = None


class Imbued(Model):
    spell: Keyword
    caster_level: Count = 1
    dc: Number | None = None

    @classmethod
    def expand(cls, data: Any) -> Any:
        return {"spell": data} if isinstance(data, str) else data


class Creature(Model):
    """A creature obstacle. A mobile one gives chase once disturbed; `contact` is its catch."""

    name: Name
    tactics: Text = ""
    mobile: bool = False
    speed: Count = 30
    #: Bonus squares that it gains each cycle.
    advantage: Count = 0
    contact: Effects = ()

    @classmethod
    def expand(cls, data: Any) -> Any:
        return {"name": data} if isinstance(data, str) else data


class Qualities(Model):
    """Special qualities, written as a list: `[specific skills, {limited completion: {...}}]`."""

    critical_fumble: bool | None = None
    decipherable: bool | None = None
    imbued: Annotated[Some[Imbued], one_of("one or more spells")] | None = None
    #: True for one finisher, or how many must finish.
    individual_completion: Annotated[Finishers, one_of("a number, true or 'all'")] | None = None
    limited_completion: Annotated[Limit, one_of("limits, such as {participants: 1}")] | None = None
    specific_completion: (
        Annotated[dict[SkillName, Positive], one_of("quotas, such as {Climb: 2}")] | None
    ) = None
    specific_skills: bool | None = None
    surprise_start: Annotated[Skills, one_of("skills, such as {Perception: easy}")] | None = None
    trap_like: bool | None = None
    #: True for every skill, or those whose DC is rolled.
    variable_difficulty: bool | Some[SkillName] | None = None
    no_flight: bool | None = None
    special: Some[Text] | None = None
    creature: Creature | None = None
    limited_occurrence: Positive | None = None
    unavoidable: bool | None = None

    @classmethod
    def expand(cls, data: Any) -> Any:
        return merged(data.split(",") if isinstance(data, str) else data, True)

    @property
    def names(self) -> list[str]:
        return [name for name, value in self if value]

    def allow_only(self, holder: str, allowed: set[str]) -> None:
        for name in self.names:
            if name not in allowed:
                raise SkillChallengeError(f"{holder} cannot have the quality '{plain(name)}'.")

    def under(self, other: "Qualities") -> "Qualities":
        """These qualities, except where `other` gives its own."""
        return self.model_copy(update={name: value for name, value in other if value is not None})


OBSTACLE_QUALITIES = {"creature", "limited_occurrence", "unavoidable"}
CHALLENGE_QUALITIES = set(Qualities.model_fields) - OBSTACLE_QUALITIES


class SkillRules(Model):
    """The elements that govern a completion, bypass or influence check."""

    secondary_skills: Dc | None = None
    languages: Some[Language] = ()
    skill_bonus: dict[SkillName, SkillBonus] = Field(default_factory=dict)
    #: Characters add their situational bonuses for these, such as `secret doors`.
    situations: Some[Keyword] = ()
    backlash: Backlash | None = None
    #: What a critical fumble does, in place of losing a quarter of the completion.
    fumble: Described | None = None
    qualities: Qualities = Field(default_factory=Qualities)

    def check_qualities(self, skills: Skills, completion: Completion) -> None:
        qualities = self.qualities
        if qualities.decipherable and not self.languages:
            raise SkillChallengeError("'decipherable' needs 'languages'. Name a language.")
        if qualities.decipherable and qualities.specific_skills:
            raise SkillChallengeError("'decipherable' and 'specific skills' exclude each other.")
        if qualities.specific_skills and self.secondary_skills:
            raise SkillChallengeError("'specific skills' allows no 'secondary_skills'. Drop one.")
        if qualities.specific_completion and completion.method == "squares":
            raise SkillChallengeError("'specific completion' needs progress or successes.")
        variable = qualities.variable_difficulty
        named = (
            *(qualities.specific_completion or ()),
            *(variable if type(variable) is tuple else ()),
        )
        for skill in named:
            if skill not in skills:
                raise SkillChallengeError(f"A quality names {skill}, which is not a listed skill.")
