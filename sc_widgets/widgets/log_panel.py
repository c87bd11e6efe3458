"""The log, and corrections to it."""

from itertools import groupby
from typing import TYPE_CHECKING, Any

from sc_widgets.core.actions import Blank
from sc_widgets.core.correction import Correction, summary
from sc_widgets.core.dice import Answer
from sc_widgets.core.game import Game
from sc_widgets.core.rules import Viewer
from sc_widgets.widgets.desk import Desk, GamePanel
from sc_widgets.widgets.forms import Form, new_key
from sc_widgets.widgets.panel import Tap, whole_number
from sc_widgets.widgets.rule_help import Explaining, step_rules

if TYPE_CHECKING:
    import pandas as pd

PAGE = 30
#: The parts of a past action that are worth offering for correction.
_FIELDS = {"actor": "Who", "skill": "Skill", "modifier": "Modifier", "text": "Text", "by": "By"}


def _blank(place: int, answer: Answer) -> Blank:
    dice, who, label = answer.key.split("|", 2)
    name, roller = f"die {place}", f"{who or 'GM'}, {label}"
    if answer.report == "ruling":
        return Blank(name, label)
    if answer.report == "verdict":
        return Blank(name, roller, "choice", (("1", "Pass"), ("0", "Fail")))
    return Blank(name, f"{roller}: {'total' if answer.report == 'total' else dice}", "number")


class LogPanel(Explaining, GamePanel):
    """`LogPanel(game)`, latest first.

    `?` opens the rules behind an entry. `Fix` corrects or strikes it, and keeps later rolls.
    """

    template = "log.html"
    harmless = ("shown", "more")

    def __init__(self, game: Game | Desk, viewer: Viewer = "gm") -> None:
        self._shown = PAGE
        self._form: Form | None = None
        self._preview: Correction | None = None
        #: The arguments of `Game.correction` so far.
        self._change: dict[str, Any] = {}
        super().__init__(game, viewer)

    def to_frame(self) -> "pd.DataFrame":
        return self.game.to_frame(self.desk.viewer)

    def changed(self) -> None:
        self._form = self._preview = None
        self._shown = PAGE
        super().changed()

    def context(self) -> dict[str, Any]:
        gm = self.desk.viewer == "gm"
        lines = self.game.log(self.desk.viewer, last=self._shown + 1)
        shown = lines[-self._shown :]
        if gm:
            steps = [(step, list(group)) for step, group in groupby(shown, lambda line: line.step)]
        else:
            steps = [(0, [line]) for line in shown]
        return {
            "gm": gm,
            "token": self.game.decision if gm else "",
            "steps": steps[::-1],
            "more": len(lines) > self._shown,
            "form": self._form,
            "preview": self._preview,
            "help": self.help,
        }

    def do_more(self, tap: Tap) -> None:
        self._shown *= 3

    def do_why(self, tap: Tap) -> None:
        self.game.expect(tap.token)
        self.explain(step_rules(self.game, int(tap.arg)))

    def do_fix(self, tap: Tap) -> None:
        self.game.expect(tap.token)
        step = self.game.history.steps[int(tap.arg)]
        action = step.rules.read(step.action).model_dump()
        blanks = [Blank(name, label) for name, label in _FIELDS.items() if name in action]
        blanks += [_blank(place, answer) for place, answer in enumerate(step.answers)]
        filled = action | {
            f"die {place}": answer.value for place, answer in enumerate(step.answers)
        }
        buttons = [("Preview", "preview")] * bool(blanks) + [("Strike it", "strike")]
        self._form = Form(new_key(), "Fix this entry", blanks, filled, buttons, summary(step), 150)
        self._change, self._preview = {"step": int(tap.arg)}, None

    def _show(self, **change: Any) -> None:
        self._preview = self.game.correction(**self._change | change)
        self._change |= change

    def do_preview(self, tap: Tap) -> None:
        self.game.expect(tap.token)
        answers = self.game.history.steps[self._change["step"]].answers
        dice = {}
        for place, answer in enumerate(answers):
            typed = tap.fields[f"die {place}"]
            dice[place] = (
                typed if answer.report == "ruling" else whole_number(typed, "what was rolled")
            )
        self._show(dice=dice, fields={k: v for k, v in tap.filled().items() if k in _FIELDS})

    def do_strike(self, tap: Tap) -> None:
        self.game.expect(tap.token)
        self._show(strike=True)

    def do_keep(self, tap: Tap) -> None:
        self._show(allow={*self._change.get("allow", ())} ^ {int(tap.arg)})

    def do_accept(self, tap: Tap) -> None:
        self.game.expect(tap.token)
        if self._preview:
            self.game.correct(self._preview)

    def do_cancel(self, tap: Tap) -> None:
        self._form = self._preview = None
