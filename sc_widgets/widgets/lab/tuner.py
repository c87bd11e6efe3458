"""Ask for a chance and a length, and apply one of the ways found."""

from collections.abc import Callable
from functools import partial
from typing import Any

from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.rules import Challenge
from sc_widgets.design.knobs import GROUPS, knobs_of
from sc_widgets.design.tuning import tune
from sc_widgets.widgets.lab.study import Study
from sc_widgets.widgets.panel import Tap


class Tuner(Study):
    """`Tuner("race-to-the-tomb", party)`. The tuned challenge is `bench.challenge`."""

    template = "lab/tuner.html"
    defaults = {"chance": 70, "cycles": "", **dict.fromkeys(GROUPS, True)}
    subject = "tunings"

    def _groups(self) -> dict[str, str]:
        rules = self.bench.draft.rules
        own = {knob.group for knob in knobs_of(rules).values()} if rules else set()
        return {group: words for group, words in GROUPS.items() if group in own}

    def work(self, challenge: Challenge) -> Callable[..., Any]:
        unlocked = [group for group in self._groups() if self.form[group]]
        if not unlocked:
            raise SkillChallengeError("Tick at least one thing that it may change.")
        return partial(tune, knobs=unlocked, **self.goal())

    def context(self) -> dict[str, Any]:
        context, rules = super().context(), self.bench.draft.rules
        for row in context["rows"]:
            row["applied"] = bool(rules and rules.challenge == row["challenge"])
        return context | {"groups": self._groups(), "can_undo": self.bench.draft.can_undo}

    def do_apply(self, tap: Tap) -> None:
        if self.result is None or self.is_stale:
            raise SkillChallengeError("The challenge has changed since. Tune it again.")
        data = self.result["challenge"].iloc[int(tap.arg)].to_data()
        self._basis.append((data, self.bench.party))
        self.bench.edit(lambda draft: draft.replace(data))

    def do_undo(self, tap: Tap) -> None:
        self.bench.edit(lambda draft: draft.undo())
