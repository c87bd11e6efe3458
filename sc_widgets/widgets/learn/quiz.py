"""Predict a result, and have the rules check it."""

from random import Random
from typing import Any

from sc_widgets.core.rules import Viewer
from sc_widgets.course.questions import Setter, another
from sc_widgets.widgets.panel import Panel, Tap, whole_number


class Quiz(Panel):
    """`Quiz(setter)`. Once answered, it shows the working and the `last` lines of the log."""

    template = "learn/quiz.html"

    def __init__(self, setter: Setter, last: int = 6, viewer: Viewer = "gm") -> None:
        super().__init__()
        self._setter, self._last, self._viewer = setter, last, viewer
        self._restart(None)

    def _restart(self, seed: int | None) -> None:
        self._rng = Random(seed)
        self.question = self._setter(self._rng)
        self._guess: int | str | None = None
        self._right = self._answered = 0
        self.draw()

    def context(self) -> dict[str, Any]:
        question, guess = self.question, self._guess
        lines = [line for line in question.game.log(self._viewer) if line.kind != "cycle"]
        return {
            "question": question,
            "guess": guess,
            "mistake": guess is not None and question.mistake(guess),
            "lines": lines[-self._last :],
            "right": self._right,
            "answered": self._answered,
        }

    def do_answer(self, tap: Tap) -> None:
        if self._guess is None:
            self._guess = tap.arg or whole_number(tap.fields.get("answer", ""), "your answer")
            self._answered += 1
            self._right += not self.question.mistake(self._guess)

    def do_again(self, tap: Tap) -> None:
        if self._guess is not None:
            self.question, self._guess = another(self._setter, self._rng, self.question), None

    def rehearse(self, times: int = 16) -> None:
        """Give the teacher's answers, and assert that the rules agree and that a miss is told."""
        with self.hold_sync():
            self._restart(0)
            for turn in range(times + 1):
                question, right = self.question, turn < times
                if question.options:
                    self.tap(next(o for o in question.options if (o == question.by_hand) == right))
                else:
                    self.tap("Check", answer=int(question.by_hand) + (not right))
                assert ("Right:" if right else "Not quite.") in self.text, self.text
                self.tap("Ask again with new numbers")
                assert self.question.text != question.text
            self._restart(None)
