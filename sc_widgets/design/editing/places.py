"""A place in a draft's data, with the shape that its schema gives it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.schema import Json, Model, plain
from sc_widgets.design.editing.shapes import Key, Shape, keys_of
from sc_widgets.rules import rule_set
from sc_widgets.rules.handbook.schema.effects import VERBS, Effect

Path = tuple[str | int, ...]


def schema_of(data: Json) -> type[Model]:
    if data["rules"] != "contest":
        return rule_set(data["rules"]).schema
    from sc_widgets.rules.handbook.contests import GAMES, OPEN_TYPES

    return (GAMES[data["game"]] if data.get("game") else OPEN_TYPES[data["type"]])[0]


@dataclass(frozen=True)
class Place:
    path: Path
    shape: Shape
    #: What the draft says here, or None if it leaves it out.
    stated: Any
    parent: "Place | None" = None
    #: Set where the parent is a record.
    key: Key | None = None

    @classmethod
    def root(cls, data: Json) -> "Place":
        return cls((), Shape("record", model=schema_of(data)), data)

    @property
    def name(self) -> str:
        return str(self.path[-1]) if self.path else ""

    @property
    def value(self) -> Any:
        return self.key.default if self.stated is None and self.key else self.stated

    @cached_property
    def model(self) -> type[Model]:
        model = self.shape.model
        assert model
        if model is not Effect:
            return model
        typed = [plain(key) for key in self.stated]
        return next(each for verb, each in VERBS.items() if verb in typed)

    def steps(self) -> list[str | int]:
        """What lies one step further in."""
        if self.shape.kind == "record":
            return list(keys_of(self.model))
        if self.shape.kind == "list" and isinstance(self.value, list):
            return list(range(len(self.value)))
        return list(self.value) if isinstance(self.value, dict) else []

    def child(self, step: str | int) -> "Place":
        if step not in self.steps():
            raise SkillChallengeError("That part of the challenge is no longer there.")
        path, value = (*self.path, step), self.value
        if self.shape.item:
            return Place(path, self.shape.item, value[step], self)
        key = keys_of(self.model)[str(step)]
        stated = value.get(step) if isinstance(value, dict) else None
        return Place(path, key.shape, stated, self, key)

    def children(self) -> Iterator["Place"]:
        return map(self.child, self.steps())

    def at(self, path: Path) -> "Place":
        return self.child(path[0]).at(path[1:]) if path else self

    def nearest(self, steps: Path) -> "Place":
        """As far as `steps` lead, passing over those that lead nowhere."""
        place = self
        for step in steps:
            own = (each for each in place.steps() if str(each) == str(step))
            place = next(map(place.child, own), place)
        return place

    def written(self, value: Any) -> Json:
        """The whole draft with `value` here. None takes the place out."""
        parent = self.parent
        if parent is None:
            return dict(value)
        step = self.path[-1]
        if isinstance(step, int):
            items = list(parent.value)
            items[step : step + 1] = [] if value is None else [value]
            return parent.written(items)
        entries = dict(parent.value) if isinstance(parent.value, dict) else {}
        entries[step] = value
        if value is None:
            del entries[step]
        return parent.written(entries)
