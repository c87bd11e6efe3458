"""The base of everything that is read from a file or a form."""

import re
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails

from sc_widgets.core.errors import SkillChallengeError, unknown

Json = dict[str, Any]
T = TypeVar("T")


def plain(text: str) -> str:
    """Lower case with single spaces, so that spellings of one word compare equal."""
    return " ".join(re.split(r"[\s_-]+", text.strip().lower()))


def _word(value: object) -> object:
    return plain(value) if isinstance(value, str) else value


def _listed(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


def _number(value: object) -> object:
    if isinstance(value, bool):
        raise SkillChallengeError("Give a whole number here.")
    return re.sub("^[\u2010-\u2015\u2212]", "-", value.strip()) if isinstance(value, str) else value


#: Annotate a `Literal` with this to accept it in any letter case.
AnyCase = BeforeValidator(_word)
Name = Annotated[str, Field(min_length=1, max_length=100)]
Text = Annotated[str, Field(max_length=10_000)]
Number = Annotated[int, Field(ge=-10_000, le=10_000), BeforeValidator(_number)]
Count = Annotated[int, Field(ge=0, le=100_000), BeforeValidator(_number)]
Positive = Annotated[int, Field(ge=1, le=100_000), BeforeValidator(_number)]
#: A list, or a single item written without brackets.
Some = Annotated[tuple[T, ...], Field(max_length=500), BeforeValidator(_listed)]


@cache
def _keys(model: type["Model"]) -> dict[str, str]:
    keys = (field.alias or name for name, field in model.model_fields.items())
    return {plain(key): key for key in keys}


class Model(BaseModel):
    """Immutable, validated data whose keys may be typed in any case."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        defer_build=True,
        str_strip_whitespace=True,
        coerce_numbers_to_str=True,
    )

    if not TYPE_CHECKING:

        def __init__(self, /, **data):
            try:
                super().__init__(**data)
            except ValidationError as error:
                raise _explained(error, data) from None

        # Without this mark, pydantic would call it for every nested model too.
        __init__.__pydantic_base_init__ = True

    @classmethod
    def expand(cls, data: Any) -> Any:
        """Turn a short form, such as a bare word, into a mapping."""
        return data

    @model_validator(mode="before")
    @classmethod
    def _read_keys(cls, data: Any) -> Any:
        if isinstance(data, cls):
            return data
        data = cls.expand(data)
        if not isinstance(data, Mapping):
            return data
        keys = _keys(cls)
        read = {}
        seen = set()
        for typed, value in data.items():
            key = typed if typed in keys.values() else keys.get(plain(str(typed)))
            if key is None:
                raise unknown("key", typed, keys.values())
            if key in seen:
                raise SkillChallengeError(f"'{key}' is given twice. Keep one.")
            seen.add(key)
            if value is not None:
                read[key] = value
        return read

    @classmethod
    def parse(cls, data: object, source: str = "") -> Self:
        """Validate `data`, or raise a `SkillChallengeError` that names `source` and the key."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise _explained(error, data, source) from None

    def to_data(self) -> Json:
        """Plain data that `parse` reads back, without the defaults."""
        return self.model_dump(mode="json", by_alias=True, exclude_defaults=True)

    def revised(self, /, **changes: object) -> Self:
        """A validated copy with some keys changed."""
        return self.parse({**self.to_data(), **changes})


def _explained(error: ValidationError, data: Any, source: str = "") -> SkillChallengeError:
    problem = max(error.errors(), key=lambda details: len(details["loc"]))
    place = [source] if source else []
    for step in problem["loc"]:
        if isinstance(step, int):
            data = data[step] if isinstance(data, list | tuple) and step < len(data) else data
            name = data.get("name") if isinstance(data, Mapping) else None
            place.append(str(name)[:80] if name else f"item {step + 1}")
        elif not re.search(r"\[|^(int|str|bool|constrained-.*|[A-Z]\w+Effect)$", step):
            # The rest are pydantic's labels for the branches of a union.
            data = data.get(step) if isinstance(data, Mapping) else None
            place.append(step)
    cause = cause_of(problem)
    return SkillChallengeError(f"{' > '.join(place)}: {cause}" if place else cause)


def cause_of(problem: ErrorDetails) -> str:
    if problem["type"] == "missing":
        return "This is missing. Add it."
    if problem["type"] == "value_error":
        return str(problem["ctx"]["error"])
    expected = problem["msg"].split(", unable")[0].split(" or instance of")[0]
    expected = expected.replace("valid dictionary", "set of 'key: value' lines")
    expected = expected.replace("valid integer", "whole number").replace("Input ", "This ")
    return f"{expected}, but it is '{str(problem['input'])[:60]}'."


def require_unique(what: str, names: list[str]) -> None:
    seen = set()
    for name in names:
        if name.lower() in seen:
            raise SkillChallengeError(f"Two {what} are named '{name}'. Rename one.")
        seen.add(name.lower())
