"""The target calculator: from the bonuses that a party is likely to have to the four targets."""

from typing import Literal

from sc_widgets.core.checks import Check
from sc_widgets.core.exact import chance

Tier = Literal["easy", "medium", "hard", "exceptional"]
TIERS: tuple[Tier, ...] = ("easy", "medium", "hard", "exceptional")


def calculate_targets(decent: int = 7, specialist: int = 13) -> dict[Tier, int]:
    """Each target is a bonus plus 20 times the share of rolls that are meant to fail.

    >>> calculate_targets(decent=7, specialist=13)
    {'easy': 10, 'medium': 14, 'hard': 20, 'exceptional': 26}
    """
    aims = zip(TIERS, (decent, decent, specialist, specialist), (15, 35, 35, 65), strict=True)
    return {tier: bonus + 20 * percent // 100 for tier, bonus, percent in aims}


def success_chance(bonus: int, target: int, must_exceed: bool = False) -> float:
    """The true chance that a d20 plus `bonus` makes `target`."""
    return chance(Check("", "", bonus, target + must_exceed))
