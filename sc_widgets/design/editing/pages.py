"""One part of a draft as a form: fields, and lines that lead further in."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from sc_widgets.core.skills import ABILITIES, FAMILIES, KNOWLEDGE, PATHFINDER
from sc_widgets.design.editing.derived import derived
from sc_widgets.design.editing.draft import Draft, shown
from sc_widgets.design.editing.layouts import first_keys, inline_keys, label, singular, verb_key
from sc_widgets.design.editing.places import Path, Place
from sc_widgets.design.editing.shapes import Shape
from sc_widgets.design.editing.starters import OWN_CONTESTS
from sc_widgets.rules import rule_set
from sc_widgets.rules.handbook.schema.effects import VERBS, Effect
from sc_widgets.rules.handbook.schema.elements import Completion

_SUMMARY = 90
_ADDERS = {"if": "Add a requirement", "unless": "Add an exception"}


class Field(NamedTuple):
    #: The `Draft` method that a change calls, with `path` as JSON.
    edit: str
    path: str
    label: str
    kind: str
    value: str = ""
    options: tuple[str, ...] = ()
    placeholder: str = ""
    problem: str = ""


class Line(NamedTuple):
    """An item of a list or a map, or a nested record."""

    path: str
    title: str
    fields: tuple[Field, ...] = ()
    summary: str = ""
    #: Whether the title is shown. A line of fields needs none.
    titled: bool = True
    opens: bool = False
    removable: bool = True
    movable: bool = False
    problem: str = ""


class Group(NamedTuple):
    """All that one key holds."""

    path: str
    label: str
    help: str = ""
    fields: tuple[Field, ...] = ()
    lines: tuple[Line, ...] = ()
    #: A field that adds what is typed in it, or the label of a button that adds a blank.
    adder: Field | str = ""
    problem: str = ""
    stated: bool = False

    @property
    def is_single(self) -> bool:
        return len(self.fields) == 1 and not self.lines and not self.adder

    @property
    def is_marked(self) -> bool:
        inner = [field.problem for field in self.fields] + [line.problem for line in self.lines]
        return any((self.problem, *inner))


class Page(NamedTuple):
    #: The `(title, path)` of each part that this one lies in, and then its own.
    trail: list[tuple[str, str]]
    first: list[Group]
    more: list[Group]
    problem: str
    skills: list[str]


def title(place: Place) -> str:
    stated = place.stated if isinstance(place.stated, dict) else {}
    if place.parent is None or (place.shape.kind == "record" and stated.get("name")):
        return str(stated.get("name") or "Unnamed")
    if place.shape.model is Effect:
        return label(verb_key(place.model))
    if isinstance(number := place.path[-1], int):
        return f"{singular(title(place.parent))} {number + 1}"
    return label(place.name) if place.key else place.name


def summary(value: Any, named: str = "") -> str:
    """`squares 3, bypass skills (Climb average)`."""
    if isinstance(value, list):
        return ", ".join(map(summary, value))
    if not isinstance(value, dict):
        return shown(value)
    parts = []
    for key, item in value.items():
        words = summary(item)
        if key in ("text", "note", "difficulty", "effects", "effect"):
            parts.append(words.removesuffix("."))
        elif item is True:
            parts.append(key.replace("_", " "))
        elif words != named:
            parts.append(f"{key.replace('_', ' ')} {f'({words})' if ',' in words else words}")
    return ", ".join(filter(None, parts))


def where(draft: Draft, path: Path) -> str:
    return " > ".join(title(draft.root.at(path[: n + 1])) for n in range(len(path)))


def page_of(draft: Draft, path: Path) -> Path:
    """The page on which the place at `path` can be changed."""
    place: Place | None = draft.root.nearest(path)
    while place and place.parent:
        if place.shape.kind == "record" and place.shape.model is not Completion:
            return place.path
        if not place.shape.is_scalar and place.key is None:
            return place.path
        place = place.parent
    return ()


class _Former:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft

    def _problem(self, place: Place, within: bool = False) -> str:
        for path, words in self._draft.problems.items():
            if path == place.path:
                return words
            if within and path[: len(place.path)] == place.path:
                return f"{title(self._draft.root.at(path))}: {words}"
        return ""

    def field(self, place: Place, name: str) -> Field:
        shape = place.shape.instead or place.shape
        default = place.key.default if place.key else None
        stated = None if isinstance(place.stated, list | dict) else place.stated
        follows = derived(place, self._draft.rules)
        hint = shown(follows if follows is not None else default)
        options = shape.options
        if shape.kind == "flag":
            stated = stated if stated is not None else default
        elif shape.kind == "choice" and place.key and not place.key.required:
            options, stated = (options, stated or default) if default else (("", *options), stated)
        elif place.parent and place.parent.shape.model is Completion:
            stated = stated or None
        field = Field("type", _id(place), name, shape.kind, shown(stated), options, hint)
        if self._draft.data["rules"] == "contest" and place.path in (("game",), ("type",)):
            field = _game_field(field, place.name)
        return field._replace(problem=self._problem(place))

    def _completion(self, place: Place) -> Iterator[Field]:
        value = place.value
        method = next(iter(value)) if isinstance(value, dict) else shown(value)
        words = ("", *place.shape.instead.options) if place.shape.instead else ()
        options = (*words, *Completion.model_fields)
        yield Field("type", _id(place), "Counted in", "choice", method, options, "one success")
        if isinstance(value, dict):
            yield self.field(place.child(method), "Needed")

    def line(self, place: Place) -> Line:
        name, holder = title(place), place.parent
        assert holder
        fields = []
        if key := holder.shape.key:
            fields.append(Field("rename", _id(place), name, key.kind, place.name, key.options))
        inline = inline_keys(place.model) if place.shape.kind == "record" else []
        for each in inline:
            field = self.field(place.child(each), f"{name}: {label(each)}")
            # A line has no labels, so an empty box of text says what it is for.
            unnamed = field.kind in ("text", "prose") and not field.placeholder
            fields.append(field._replace(placeholder=label(each)) if unnamed else field)
        if place.shape.is_scalar:
            fields.append(self.field(place, f"{name}: value" if fields else name))
        rest = place.value
        if isinstance(rest, dict):
            hidden = [*inline, *([verb_key(place.model)] if place.shape.model is Effect else [])]
            rest = {k: v for k, v in rest.items() if k not in hidden or isinstance(v, list | dict)}
        words = "" if place.shape.is_scalar else summary(rest, name)
        return Line(
            _id(place),
            name,
            tuple(fields),
            words if len(words) <= _SUMMARY else words[: _SUMMARY - 1] + "\u2026",
            titled=place.key is None and (not fields or place.shape.model is Effect),
            opens=not place.shape.is_scalar,
            removable=place.key is None or place.stated is not None,
            movable=place.shape.kind == "record"
            and isinstance(place.path[-1], int)
            and place.name != "0",
            problem=self._problem(place, within=True),
        )

    def group(self, place: Place) -> Group:
        name, shape = title(place), place.shape
        help = place.key.help if place.key else ""
        if place.stated is not None:
            help = help.partition("Left out")[0].strip()
        if place.stated is True and (usual := derived(place, self._draft.rules)):
            help = f"The usual number, which is {usual}. Or type your own."
        group = Group(_id(place), name, help, stated=place.stated is not None)
        if shape.is_scalar:
            return group._replace(fields=(self.field(place, name),))
        if shape.model is Completion:
            fields = tuple(self._completion(place))
            return group._replace(fields=fields, problem=self._problem(place))
        if shape.item is None:
            if place.value is None:
                return group._replace(adder=_ADDERS.get(place.name, f"Add {name.lower()}"))
            return group._replace(lines=(self.line(place),))
        lines = tuple(map(self.line, place.children()))
        if shape.instead and not lines:
            group = group._replace(fields=(self.field(place, name),))
        else:
            group = group._replace(lines=lines, problem=self._problem(place))
        return group._replace(adder=_adder(place, shape.key or shape.item, name))


def _id(place: Place) -> str:
    return json.dumps(place.path)


def _adder(place: Place, typed: Shape, name: str) -> Field | str:
    words = f"Add to {name.lower()}"
    if typed.model is Effect:
        return Field("add", _id(place), words, "choice", "", ("", *VERBS), "Add an effect")
    if not typed.is_scalar:
        noun = singular(name).lower()
        return f"Add {'an' if noun[0] in 'aeiou' else 'a'} {noun}"
    options = ("", *typed.options) if typed.kind == "choice" else typed.options
    kind = "text" if typed.kind == "prose" else typed.kind
    return Field(
        "add", _id(place), words, kind, "", options, "Add a skill" if kind == "skill" else "Add"
    )


def _game_field(field: Field, key: str) -> Field:
    from sc_widgets.rules.handbook.contests import GAMES

    options = ("", *GAMES) if key == "game" else tuple(OWN_CONTESTS)
    return field._replace(kind="choice", options=options, placeholder="one of your own")


def _usable(place: Place, key: str) -> bool:
    """False for a key that this challenge's own nature fixes."""
    if place.path or place.value["rules"] != "contest" or key in place.value:
        return key != "rules"
    from sc_widgets.rules.handbook.contests.schema import GAME_DEPENDENT

    if key in GAME_DEPENDENT:
        return key in getattr(place.model, "adjustable", ())
    return key not in ("type", "subtype") or "game" not in place.value


def _skills(draft: Draft) -> list[str]:
    game = rule_set(draft.data["rules"]).game
    listed = [skill for skill in game.abilities if skill not in FAMILIES]
    own = [s for sheet in (draft.party.characters if draft.party else ()) for s in sheet.skills]
    fields = KNOWLEDGE if game is PATHFINDER else ()
    return [*sorted({*listed, *fields, *own}), *ABILITIES.values()]


def page(draft: Draft, path: Path = ()) -> Page:
    place, former = draft.root.at(path), _Former(draft)
    stops = dict.fromkeys(page_of(draft, path[:depth]) for depth in range(len(path) + 1))
    trail = [(title(draft.root.at(stop)), json.dumps(stop)) for stop in stops]
    if place.shape.kind != "record":
        return Page(trail, [former.group(place)], [], "", _skills(draft))
    first = [tuple(key.split(".")) for key in first_keys(place.model)]
    more = [(key,) for key in place.steps() if key not in {steps[0] for steps in first}]
    groups = [
        [former.group(place.at(steps)) for steps in keys if _usable(place, str(steps[0]))]
        for keys in (first, more)
    ]
    for number, steps in enumerate(each for each in first if _usable(place, each[0])):
        if len(steps) > 1:
            groups[0][number] = _within(groups[0][number], label(steps[0]))
    return Page(trail, groups[0], groups[1], draft.problems.get(path, ""), _skills(draft))


def _within(group: Group, outer: str) -> Group:
    if not group.is_single:
        return group
    name = f"{outer} {group.label.lower()}"
    return group._replace(label=name, fields=(group.fields[0]._replace(label=name),))
