"""Skill challenges for tabletop role-playing games: learn them, design them, play them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sc_widgets.core.characters import Character, Party
    from sc_widgets.core.dice import ScriptedDice
    from sc_widgets.core.errors import SkillChallengeError
    from sc_widgets.core.game import Game
    from sc_widgets.files import to_yaml
    from sc_widgets.library import load_challenge, load_party, samples
    from sc_widgets.table import new_game

# Each name is imported on first use, so that a script pays for no widget or chart library.
_HOMES = {
    "Character": "core.characters",
    "Party": "core.characters",
    "ScriptedDice": "core.dice",
    "SkillChallengeError": "core.errors",
    "Game": "core.game",
    "to_yaml": "files",
    "load_challenge": "library",
    "load_party": "library",
    "samples": "library",
    "new_game": "table",
}

__all__ = [
    "Character",
    "Game",
    "Party",
    "ScriptedDice",
    "SkillChallengeError",
    "load_challenge",
    "load_party",
    "new_game",
    "samples",
    "to_yaml",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sc_widgets' has no attribute '{name}'")
    return getattr(import_module(f"sc_widgets.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
