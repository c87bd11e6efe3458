"""A challenge being written: whatever has been typed, valid or not, with undo."""

import re
from collections.abc import Callable
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from sc_widgets.core.characters import Party
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.rules import Challenge, Rules
from sc_widgets.core.schema import Json, cause_of
from sc_widgets.core.skills import canonical
from sc_widgets.design.editing.places import Path, Place
from sc_widgets.design.editing.shapes import YES, Shape
from sc_widgets.design.editing.starters import OWN_CONTESTS, held, new_value
from sc_widgets.library import map_skills, party_for, skill_mapping
from sc_widgets.rules import rules_for
from sc_widgets.rules.handbook.schema.elements import Completion

MAX_UNDO = 200
#: What a contest keeps when its game is changed.
_OF_ANY_GAME = (*Challenge.model_fields, "cr", "opposition", "benefit", "penalty")


def shown(value: Any) -> str:
    """A single value as its field shows it."""
    return YES if value is True else "" if value is None or value is False else str(value)


def _read(shape: Shape, typed: object) -> Any:
    if shape.kind == "flag":
        return bool(typed)
    text = str(typed).strip()
    if (shape.kind == "number" or shape.mixed) and re.fullmatch(r"[-+]?[0-9]{1,9}", text):
        return int(text)
    if shape.mixed and YES in shape.options and text.lower() in (YES, "no"):
        return text.lower() == YES
    return canonical(text[:100]) if shape.kind == "skill" and text else text


class Draft:
    """`data` is what was typed. `rules` are those of the last draft that had no `problems`."""

    def __init__(self, data: Json, party: Party | None = None) -> None:
        self.data = data
        self.party = party
        self.rules: Rules[Any] | None = None
        self.problems: dict[Path, str] = {}
        #: For a party from another game, the skill of theirs that `rules` use for each one here.
        self.stand_ins: dict[str, str] = {}
        self._done: list[Json] = []
        self._undone: list[Json] = []
        self._edited: Path | None = None
        self._check()

    @property
    def root(self) -> Place:
        return Place.root(self.data)

    @property
    def challenge(self) -> Challenge:
        """Raises `SkillChallengeError` while anything is wrong."""
        if self.problems or self.rules is None:
            raise SkillChallengeError("Mend what is marked in the editor first.")
        challenge: Challenge = self.rules.challenge
        return challenge

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def set_party(self, party: Party | None) -> None:
        self.party = party
        self._check()

    def replace(self, data: Json, edited: Path | None = None) -> None:
        """A run of changes with the same `edited` place is one step of undo."""
        if data == self.data and list(data) == list(self.data) and edited is not None:
            return
        if edited is None or edited != self._edited:
            self._done = [*self._done[-MAX_UNDO:], self.data]
        self.data, self._edited, self._undone = data, edited, []
        self._check()

    def undo(self) -> None:
        self._rewind(self._done, self._undone)

    def redo(self) -> None:
        self._rewind(self._undone, self._done)

    def _rewind(self, source: list[Json], sink: list[Json]) -> None:
        if source:
            sink.append(self.data)
            self.data, self._edited = source.pop(), None
            self._check()

    # Edits

    def type(self, path: Path, typed: object) -> None:
        """Put what was typed at `path`. An emptied field goes back to its default."""
        place = self.root.at(path)
        if self.data["rules"] == "contest" and path in (("game",), ("type",)):
            self._change_game(place, str(typed))
            return
        if place.shape.model is Completion:
            self._change_method(place, str(typed))
            return
        value = _read(place.shape.instead or place.shape, typed)
        if shown(value) == shown(place.stated) and value is not False:
            return
        if place.parent and place.parent.shape.model is Completion:
            value = value or 0
        elif place.key and not place.key.required:
            unset = value == "" or (value is False and not place.key.default)
            value = None if unset else value
        elif place.parent and place.parent.shape.kind == "list" and value == "":
            value = None
        elif place.parent and place.shape.nullable and value == "":
            self.replace(place.parent.written(place.parent.value | {place.name: None}), path)
            return
        self.replace(place.written(value), path)

    def _change_game(self, place: Place, name: str) -> None:
        if name != shown(place.stated):
            kept = {key: value for key, value in self.data.items() if key in _OF_ANY_GAME}
            own = name if place.name == "type" and name in OWN_CONTESTS else "target"
            game = {"game": name} if place.name == "game" and name else None
            self.replace(kept | (game or {"type": own, **OWN_CONTESTS[own]}))

    def _change_method(self, place: Place, method: str) -> None:
        if method not in Completion.model_fields:
            self.replace(place.written(method or None))
        elif not (isinstance(place.value, dict) and method in place.value):
            self.replace(place.written({method: 0}))

    def add(self, path: Path, typed: str = "") -> Path:
        """Add to a list or a map, or fill in a record. `typed` is an item, a key or a verb."""
        place = self.root.at(path)
        shape, item = place.shape, place.shape.item
        if item is None:
            self.replace(place.written(new_value(shape, place, self.rules)))
            return path
        if shape.key:
            entries = place.value if isinstance(place.value, dict) else {}
            key = self._free_key(place, typed)
            value = None if item.nullable else new_value(item, place, self.rules)
            self.replace(place.written(entries | {key: value}))
            return (*path, key)
        items = held(place)
        new = _read(item, typed) if item.is_scalar else new_value(item, place, self.rules, typed)
        self.replace(place.written([*items, new]))
        return (*path, len(items))

    def _free_key(self, place: Place, typed: str) -> str:
        assert place.shape.key
        key = str(_read(place.shape.key, typed))
        if not key:
            raise SkillChallengeError("Type a name, or remove the line.")
        if key in place.steps():
            raise SkillChallengeError(f"{key} is already listed.")
        return key

    def rename(self, path: Path, typed: str) -> None:
        """Change a key of a map, keeping its place in the order."""
        place = self.root.at(path)
        if place.parent and typed != place.name:
            new, entries = self._free_key(place.parent, typed), place.parent.value
            renamed = {new if key == place.name else key: v for key, v in entries.items()}
            self.replace(place.parent.written(renamed))

    def remove(self, path: Path) -> None:
        place = self.root.at(path)
        holder = place.parent
        last = holder and holder.shape.item and len(holder.steps()) == 1
        if last and holder and holder.key and not holder.key.required and not holder.key.default:
            place = holder
        self.replace(place.written(None))

    def move_up(self, path: Path) -> None:
        place, number = self.root.at(path), path[-1]
        if place.parent and isinstance(number, int) and number:
            items = list(place.parent.value)
            items[number - 1], items[number] = items[number], items[number - 1]
            self.replace(place.parent.written(items))

    # Checking

    def _check(self) -> None:
        root, before = self.root, {words: path for path, words in self.problems.items()}
        self.problems = {}

        def blame(place: Place, words: str) -> None:
            # A clash between keys is marked on the one whose change brought it about.
            path, cause = place.path, before.get(words, self._edited)
            if place.shape.kind == "record" and cause and cause[: len(path)] == path:
                path = root.nearest(cause).path
            self.problems.setdefault(path, words)

        try:
            challenge = root.model.model_validate(self.data)
            assert isinstance(challenge, Challenge)
            self.stand_ins = skill_mapping(self.party, challenge) if self.party else {}
            party = map_skills(self.party, challenge) if self.party else party_for(challenge)
            rules = rules_for(challenge, party)
            rules.start()
            self.rules = rules
        except ValidationError as error:
            _mark(root, error.errors(), blame)
        except SkillChallengeError as error:
            blame(root, str(error))


def _mark(root: Place, errors: list[ErrorDetails], blame: Callable[[Place, str], None]) -> None:
    """Each branch of a union complains. Those that got furthest in have the real reason."""
    found = [(root.nearest(error["loc"]), error) for error in errors]
    outer = {place.path[:depth] for place, _ in found for depth in range(len(place.path))}
    for place, error in sorted(found, key=lambda pair: pair[1]["type"] != "value_error"):
        if place.path in outer:
            continue
        typed = place.shape.instead or place.shape
        if typed.mixed and typed.options and error["type"] != "value_error":
            blame(place, f"Type a number within reason, or one of: {', '.join(typed.options)}.")
        else:
            blame(place, cause_of(error))
