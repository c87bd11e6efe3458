"""What the players know, and the GM's switches for it."""

from typing import Any

from sc_widgets.core.gm import Reveal, ShowProgress
from sc_widgets.core.play import Play
from sc_widgets.core.rules import KNOWN, PROGRESS_SHOWN
from sc_widgets.widgets.desk import GamePanel
from sc_widgets.widgets.panel import Tap

PROGRESS_MODES = {"numbers": "Numbers", "vague": "A vague bar", "hidden": "Not at all"}


class SecretsPanel(GamePanel):
    """`SecretsPanel(game)`: tap a secret to reveal or hide it. Each change can be undone."""

    template = "secrets.html"

    def context(self) -> dict[str, Any]:
        rules, state = self.game.rules, self.game.state
        groups: dict[str, list[tuple[str, str, bool]]] = {"": []}
        for fact, label in rules.facts(Play(rules, state)).items():
            # An NPC's or an obstacle's secrets are named after it.
            holder = fact.partition("|")[0]
            group = holder if holder and label.startswith(f"{holder}: ") else ""
            text = label.removeprefix(f"{group}: ")
            groups.setdefault(group, []).append((fact, text, state[KNOWN, "party", fact]))
        modes = {} if rules.open_score else PROGRESS_MODES
        return {"groups": groups, "modes": modes, "mode": state[PROGRESS_SHOWN]}

    def do_reveal(self, tap: Tap) -> None:
        self.game.act(Reveal(fact=tap.arg))

    def do_hide(self, tap: Tap) -> None:
        self.game.act(Reveal(fact=tap.arg, hide=True))

    def do_progress(self, tap: Tap) -> None:
        self.game.act(ShowProgress.parse({"shown": tap.arg}))
