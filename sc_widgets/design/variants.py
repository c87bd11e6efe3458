"""A challenge and party with some knobs turned, and the few figures that a designer compares."""

import json
from collections.abc import Mapping
from contextlib import closing, suppress
from functools import cached_property, lru_cache
from math import hypot
from typing import TYPE_CHECKING, Any, NamedTuple

from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.rules import Challenge, Rules
from sc_widgets.design.knobs import Knob, knobs_of, turned
from sc_widgets.design.parties import party_knobs
from sc_widgets.rules import parse_challenge, stored_rules
from sc_widgets.rules.handbook.tables import MAX_CR

if TYPE_CHECKING:
    from sc_widgets.analysis.result import Odds

#: The margin at which a simulation first asks whether it is worth going on.
_GLANCE = 0.09


class Measure(NamedTuple):
    """If `error` is set the variant cannot be played, and the figures mean nothing."""

    win: float = float("nan")
    margin: float = float("nan")
    #: The mean length of the games that end, and the lengths that 80% of them lie between.
    cycles: float = float("nan")
    short: int = 0
    long: int = 0
    method: str = ""
    policy: str = ""
    #: Each character's share of what the party earns.
    shares: tuple[tuple[str, float], ...] = ()
    #: The chance of a game that goes on without end.
    endless: float = 0.0
    error: str = ""

    def pooled(self, other: "Measure") -> "Measure":
        """Two simulations of about the same size, as one."""
        means = ("win", "cycles", "endless")
        both: dict[str, Any] = {k: (getattr(self, k) + getattr(other, k)) / 2 for k in means}
        return self._replace(margin=hypot(self.margin, other.margin) / 2, **both)


class Job(NamedTuple):
    """Plain data, so that any executor can carry it."""

    #: The challenge and the party, as JSON.
    source: str
    values: tuple[tuple[str, int], ...]
    settings: tuple[tuple[str, Any], ...]
    #: If set, the seconds of work that exact odds may take before a simulation stands in.
    effort: float = 0.0
    #: If set, a simulation stops early once the chance of winning is plainly outside these.
    wanted: tuple[float, float] | None = None


class Variants:
    def __init__(self, rules: Rules[Any]) -> None:
        self.rules = rules
        self.knobs: dict[str, Knob] = knobs_of(rules) | party_knobs(rules)

    @cached_property
    def source(self) -> str:
        return json.dumps([self.rules.challenge.to_data(), self.rules.party.to_data()])

    def moved(self, values: Mapping[str, int]) -> dict[str, int]:
        return {
            k: values[k]
            for k, knob in self.knobs.items()
            if values.get(k, knob.value) != knob.value
        }

    def job(self, values: Mapping[str, int], **settings: Any) -> Job:
        """`settings` are those of `odds`, and `effort`."""
        effort = settings.pop("effort", 0.0)
        return Job(
            self.source, tuple(self.moved(values).items()), tuple(sorted(settings.items())), effort
        )

    def challenge(self, values: Mapping[str, int]) -> Challenge:
        return parse_challenge(turned(self.rules.challenge.to_data(), self.knobs, values))

    def variant(self, values: Mapping[str, int]) -> Rules[Any]:
        challenge, party = json.loads(self.source)
        if "party_level" in values and getattr(self.rules.challenge, "cr", 1) is None:
            # Otherwise the challenge would keep pace with the party.
            named = challenge["rules"] == "verbal-duel" and self.rules.challenge.rivals
            challenge["cr"] = None if named else min(self.rules.party.level, MAX_CR)
        for key, value in values.items():
            if value < (knob := self.knobs[key]).low and not knob.is_modifier:
                raise SkillChallengeError(f"{knob.label} cannot be below {knob.low} here.")
            turned(
                party if self.knobs[key].group == "party" else challenge, self.knobs, {key: value}
            )
        return stored_rules(challenge, party)


@lru_cache(maxsize=8)
def _variants(source: str) -> Variants:
    return Variants(stored_rules(*json.loads(source)))


def _odds(rules: Rules[Any], job: Job) -> "Odds":
    from sc_widgets.analysis.forecasting import forecasts
    from sc_widgets.analysis.memo import Memo
    from sc_widgets.analysis.settings import Settings

    settings = dict(job.settings)
    # One memo, so that each attempt keeps the moves that the last one worked out.
    with closing(Memo(rules)) as memo:

        def odds(**own: Any) -> "Odds":
            (found,) = forecasts(memo, rules.start(), Settings.of(**settings | own), running=False)
            return found

        if job.effort and settings.get("method", "auto") == "auto":
            with suppress(SkillChallengeError):
                return odds(method="exact", seconds=job.effort)
            settings["method"] = "simulated"
        if job.wanted and settings.get("method") == "simulated":
            glance, (low, high) = odds(margin=_GLANCE), job.wanted
            if not low - glance.margin < glance.win < high + glance.margin:
                return glance
        return odds()


def measure(job: Job) -> Measure:
    """What the workers run."""
    from sc_widgets.analysis.figures import quantiles

    try:
        rules = _variants(job.source).variant(dict(job.values))
        found = _odds(rules, job)
    except SkillChallengeError as error:
        return Measure(error=str(error))
    short, _, long = quantiles(found.lengths) or (0, 0, 0)
    return Measure(
        found.win,
        found.margin,
        found.expected_cycles or float("nan"),
        short,
        long,
        found.method,
        found.policy,
        tuple(found.shares.items()),
        found.outcomes.get("unresolved", 0.0),
    )
