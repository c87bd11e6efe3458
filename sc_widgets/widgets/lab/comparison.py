"""The same scene under each of the five systems."""

from collections.abc import Callable
from functools import partial
from typing import Any

from sc_widgets.core.characters import Party
from sc_widgets.core.rules import Challenge, Rules
from sc_widgets.design.comparing import compare_systems
from sc_widgets.design.listed import listed_skills
from sc_widgets.rules import rules_for
from sc_widgets.widgets.lab.study import Charted, Study
from sc_widgets.widgets.panel import Tap


def _bonuses(rules: Rules[Any]) -> tuple[int, ...]:
    skills = listed_skills(rules)
    return tuple(max(c.bonus(s, rules.skills) for s in skills) for c in rules.party.characters)


class _Systems(Study):
    template = "lab/comparison.html"
    defaults = {"chance": 70, "cycles": ""}
    subject = "systems"

    def work(self, challenge: Challenge) -> Callable[..., Any]:
        return partial(compare_systems, **self.goal())

    def context(self) -> dict[str, Any]:
        context = super().context()
        for row in context["rows"]:
            row["differs"] = self._differs(row["challenge"], row["party"])
        return context

    def _differs(self, challenge: Challenge, compared: Party) -> bool:
        """Each game has its own rule for untrained skills, which the comparison sets aside."""
        played = self.bench.draft_of(challenge.to_data(), compared).rules
        versions = (played, rules_for(challenge, compared)) if played else ()
        return len({_bonuses(rules) for rules in versions}) > 1

    def do_use(self, tap: Tap) -> None:
        if self.result is not None:
            row = self.result.iloc[int(tap.arg)]
            # Another game's sample party would not have the skills that it was tuned for.
            self.bench.open(row["challenge"].to_data(), lent=row["party"])


class SystemComparison(Charted):
    """`SystemComparison("missing-wizard", party)`. Its last table is `panel.result`."""

    study = _Systems
