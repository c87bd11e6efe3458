"""Questions whose answers are read from a game."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from sc_widgets.core.game import Game


class Question(NamedTuple):
    text: str
    #: The question played out, and the answer as read from it.
    game: Game
    answer: int | str
    #: The teacher's working, and the answer that it comes to. It is never used for marking.
    working: str
    by_hand: int | str
    #: The mistake behind each likely wrong answer.
    slips: Mapping[int | str, str] = {}
    #: The answers to choose from, unless it is a number to type.
    options: Sequence[str] = ()

    def mistake(self, guess: int | str) -> str:
        """What is wrong with a guess, or nothing if it is right."""
        if guess == self.answer:
            return ""
        if isinstance(guess, int) and isinstance(self.answer, int):
            side = "high" if guess > self.answer else "low"
            return self.slips.get(guess, f"That is {abs(guess - self.answer)} too {side}.")
        return self.slips.get(guess, "Follow the working, and see where yours parts from it.")


#: Makes a question with new numbers each time.
Setter = Callable[[Random], Question]


def another(setter: Setter, rng: Random, last: Question | None) -> Question:
    """A question that is not the last one over again, if a few tries can find one."""
    for _ in range(20):
        question = setter(rng)
        if last is None or question.text != last.text:
            break
    return question
