"""What a caller may ask of the odds."""

from dataclasses import dataclass, fields, replace
from numbers import Real
from typing import Any, Literal, Self, get_args

from sc_widgets.core.errors import SkillChallengeError, unknown

PolicyName = Literal["simple", "teamwork", "best"]
Order = Literal["rolled", "listed"]
Method = Literal["auto", "exact", "simulated"]

_WORDS = {"policy": get_args(PolicyName), "order": get_args(Order), "method": get_args(Method)}
_RANGES = {"margin": (0.001, 0.5), "cycles": (1, 10_000), "seconds": (0.01, 86_400)}


@dataclass(frozen=True)
class Settings:
    policy: PolicyName = "teamwork"
    order: Order = "rolled"
    seed: int | str = 0
    method: Method = "auto"
    #: A simulation stops once its margin is this small, or after this many `seconds`.
    margin: float = 0.01
    seconds: float = 60.0
    #: A game still going after this many more cycles is unresolved.
    cycles: int = 300

    def __post_init__(self) -> None:
        for name, words in _WORDS.items():
            if getattr(self, name) not in words:
                raise unknown(name, getattr(self, name), words)
        for name, (low, high) in _RANGES.items():
            value = getattr(self, name)
            if not isinstance(value, Real) or not low <= float(value) <= high:
                raise SkillChallengeError(
                    f"'{name}' is a number from {low} to {high:,}, not {value!r:.40}."
                )
        if not isinstance(self.seed, int | str):
            raise SkillChallengeError(f"'seed' is a whole number or a word, not {self.seed!r:.40}.")

    def allowing(self, scheduled: int) -> Self:
        """With room for the cycles that a game is bound to take."""
        return replace(self, cycles=min(self.cycles + scheduled, int(_RANGES["cycles"][1])))

    @classmethod
    def of(cls, **given: Any) -> Self:
        names = [field.name for field in fields(cls)]
        for name in given:
            if name not in names:
                raise unknown("setting", name, names)
        return cls(**given)
