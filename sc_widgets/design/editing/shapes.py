"""What each key of a schema holds, in the few shapes that a form can draw."""

import inspect
import re
from collections.abc import Iterator
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from sc_widgets.core.characters import SAVES, Ability, Save
from sc_widgets.core.duration import Duration
from sc_widgets.core.expression import Amount
from sc_widgets.core.schema import Model
from sc_widgets.core.skills import ABILITIES, SkillName
from sc_widgets.rules.handbook.duel.tactics import TACTICS, TacticName
from sc_widgets.rules.handbook.schema.skills import SpanText

Kind = Literal["text", "prose", "number", "flag", "choice", "skill", "list", "map", "record"]
_LONG_TEXT = 1000
YES = "yes"


class Shape(NamedTuple):
    kind: Kind
    #: The only values of a choice, or hints for text.
    options: tuple[str, ...] = ()
    #: What a new one holds.
    start: Any = ""
    item: "Shape | None" = None
    key: "Shape | None" = None
    model: type[Model] | None = None
    #: What may be typed in place of a list, a map or a record, as in `opposition: 3`.
    instead: "Shape | None" = None
    #: Whether text such as `3` or `yes` stands for a number or for true.
    mixed: bool = False
    #: Whether an entry of a map may be left without a value.
    nullable: bool = False

    @property
    def is_scalar(self) -> bool:
        return self.kind not in ("list", "map", "record")


class Key(NamedTuple):
    shape: Shape
    required: bool
    default: Any
    help: str


#: By the validator that marks each of these kinds of text.
_MARKED = [
    (get_args(alias)[-1], shape)
    for alias, shape in (
        (SkillName, Shape("skill", start="Perception")),
        (Duration, Shape("text", ("1 round", "1 minute", "10 minutes", "1 hour", "8 hours"))),
        (Amount, Shape("text", ("1", "1d4", "1d6", "2d6"), "1")),
        (SpanText, Shape("text", start="1")),
        (Ability, Shape("choice", tuple(ABILITIES), "str")),
        (Save, Shape("choice", tuple(SAVES), "reflex")),
        (TacticName, Shape("choice", tuple(TACTICS), "logic")),
    )
]


def _constraints(notes: tuple[Any, ...], name: str) -> Iterator[int]:
    for note in notes:
        if isinstance(note, FieldInfo):
            yield from _constraints(tuple(note.metadata), name)
        elif getattr(note, name, None) is not None:
            yield getattr(note, name)


def _either(shapes: list[Shape]) -> Shape:
    scalars = [shape for shape in shapes if shape.is_scalar]
    typed = scalars[0] if scalars else None
    if len(scalars) > 1:
        words = (word for s in scalars for word in ((YES,) if s.kind == "flag" else s.options))
        typed = Shape("text", tuple(words), scalars[0].start, mixed=True)
    nested = next((shape for shape in shapes if not shape.is_scalar), None)
    return nested._replace(instead=typed) if nested else typed or shapes[0]


def shape_of(annotation: Any, notes: tuple[Any, ...] = ()) -> Shape:
    origin, args = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return shape_of(args[0], (*notes, *args[1:]))
    if origin in (Union, UnionType):
        either = _either([shape_of(arg, notes) for arg in args if arg is not NoneType])
        return either._replace(nullable=NoneType in args)
    for mark, shape in _MARKED:
        if mark in notes:
            return shape._replace(start=shape.start or shape.options[0])
    if annotation is bool or args == (True,):
        return Shape("flag", start=True)
    if origin is Literal:
        return Shape("choice", tuple(filter(None, args)), args[0])
    if origin is tuple:
        return Shape("list", item=shape_of(args[0]))
    if origin is dict:
        return Shape("map", key=shape_of(args[0]), item=shape_of(args[1]))
    if annotation is int:
        return Shape("number", start=max([1, *_constraints(notes, "ge")]))
    if issubclass(annotation, Model):
        return Shape("record", model=annotation)
    longest = min(_constraints(notes, "max_length"), default=0)
    return Shape("prose" if longest >= _LONG_TEXT else "text")


@cache
def _comments(model: type) -> dict[str, str]:
    """The `#:` comments on a schema's keys, which are written for those who write the files."""
    found = re.findall(r"((?:^ {4}#:.*\n)+) {4}(\w+):", inspect.getsource(model), re.MULTILINE)
    return {name: " ".join(re.sub("#:|`", "", lines).split()) for lines, name in found}


@cache
def keys_of(model: type[Model]) -> dict[str, Key]:
    """A schema's keys, as files spell them: its own first, then those that it inherits."""
    model.model_rebuild()
    keys = {}
    for owner in model.__mro__[: model.__mro__.index(Model)]:
        for name in inspect.get_annotations(owner):
            field = model.model_fields.get(name)
            if field is None or (field.alias or name) in keys:
                continue
            default = None if field.is_required() else field.get_default(call_default_factory=True)
            keys[field.alias or name] = Key(
                shape_of(field.annotation, tuple(field.metadata)),
                field.is_required(),
                to_jsonable_python(_plain(default)),
                _comments(owner).get(name, ""),
            )
    return keys


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value.to_data() if isinstance(value, Model) else value
