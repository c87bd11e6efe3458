"""Games whose dice are written down beforehand. They are held in memory, and never saved."""

from collections.abc import Mapping
from typing import NamedTuple

from sc_widgets.core.dice import ScriptedDice
from sc_widgets.core.game import Game
from sc_widgets.core.turns import Begin
from sc_widgets.library import ChallengeSource, PartySource
from sc_widgets.table import new_game


class Move(NamedTuple):
    label: str
    dice: tuple[int | str, ...]
    fields: Mapping[str, object]
    #: Whether dice may be left over, as a damage die is after a miss.
    spare: bool = False


def move(label: str, /, *dice: int | str, **fields: object) -> Move:
    """The action with this label, and exactly the dice and rulings that it will ask for."""
    return Move(label, dice, fields)


def attempt(label: str, /, *dice: int | str, **fields: object) -> Move:
    """As `move`, where how it goes decides how many of the dice are used."""
    return Move(label, dice, fields, spare=True)


def play(game: Game, *moves: Move) -> Game:
    for each in moves:
        dice = game.dice = ScriptedDice(each.dice)
        if each.label == "Start":
            game.act(Begin(listed=True))
        else:
            game.act(each.label, **each.fields)  # type: ignore[arg-type]
        assert each.spare or not dice.script, f"{each.label} left {list(dice.script)} unrolled"
    return game


def scene(challenge: ChallengeSource, party: PartySource, *moves: Move) -> Game:
    """A game begun in listed order, after these moves. Put `Start` first if that rolls dice."""
    start = () if moves and moves[0].label == "Start" else (move("Start"),)
    return play(new_game(challenge, party, attended=False), *start, *moves)


def said(game: Game) -> str:
    """The GM's log as one text."""
    return "\n".join(line.text for line in game.log())


def meter(game: Game, label: str) -> int:
    """A figure from the head of the table, such as `Successes`."""
    return {each.label: each.value for each in game.view().meters}[label]


def squares(game: Game) -> list[int]:
    """Where each line of the race stands."""
    race = game.view().race
    return [lane.value for lane in race.lanes] if race else []
