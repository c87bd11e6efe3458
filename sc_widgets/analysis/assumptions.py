"""Noting which figures the rules had to assume because a character sheet lacks them."""

from copy import copy
from typing import Any, Literal, TypeAlias

from sc_widgets.core.characters import Character, Figure, Training
from sc_widgets.core.rules import Rules
from sc_widgets.core.skills import SkillList

MAX_RULINGS = 6
#: The words for each assumed figure, by character and figure.
Notes: TypeAlias = dict[tuple[str, str], str]


class WatchedSheet(Character):
    """A character that notes each assumed figure that is asked for."""

    __slots__ = ("notes",)

    @classmethod
    def of(cls, character: Character, notes: Notes) -> "WatchedSheet":
        sheet = copy(character)
        watched = cls.__new__(cls)
        watched.__setstate__(sheet.__getstate__())
        object.__setattr__(watched, "notes", notes)
        return watched

    def _note(self, what: str, words: str) -> None:
        object.__getattribute__(self, "notes")[self.name, what] = words

    def _noted(self, what: str, figure: Figure, sign: str = "+") -> Figure:
        if figure.assumed:
            self._note(what, f"{what} {figure.value:{sign}}")
        return figure

    def training(self, name: str, game: SkillList) -> Training:
        found = super().training(name, game)
        if found.assumed:
            self._note(name, f"{name} ranks {found.ranks}{' (class skill)' * found.class_skill}")
        return found

    def save(self, name: str) -> Figure:
        return self._noted(f"{name.capitalize()} save", super().save(name))

    def defence(self, name: Literal["ac", "cmd"]) -> Figure:
        return self._noted(name.upper(), super().defence(name), sign="")

    @property
    def attack_bonus(self) -> Figure:
        return self._noted("attack", super().attack_bonus)


def watched(rules: Rules[Any], notes: Notes) -> Rules[Any]:
    """The same rules, with sheets that write to `notes`."""
    notes |= {(who, ""): words for who, words in rules.assumed().items()}
    for sheet in rules.party.characters:
        if not sheet.skills:
            notes[sheet.name, "skills"] = "no training in any skill"
    rules = copy(rules)
    rules.cast = {name: WatchedSheet.of(sheet, notes) for name, sheet in rules.cast.items()}
    return rules


def assumed_figures(notes: Notes) -> list[str]:
    by_character: dict[str, list[str]] = {}
    for (who, _), words in sorted(notes.items()):
        by_character.setdefault(who, []).append(words)
    return [f"Assumed for {who}: {', '.join(words)}." for who, words in by_character.items()]


def default_rulings(rulings: dict[str, str]) -> list[str]:
    asked = sorted(rulings.items())
    lines = [f"The GM rules by default: {question} {answer}." for question, answer in asked]
    if (more := len(lines) - MAX_RULINGS) > 1:
        lines[MAX_RULINGS:] = [f"The GM takes the default on {more} more questions."]
    return lines
