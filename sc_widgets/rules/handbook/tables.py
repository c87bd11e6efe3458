"""The figures that follow from a challenge rating."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Literal

Difficulty = Literal["easy", "average", "challenging", "difficult", "very difficult"]
Method = Literal["successes", "progress", "squares"]

STEPS: dict[Difficulty, int] = {
    "easy": 0,
    "average": 5,
    "challenging": 7,
    "difficult": 10,
    "very difficult": 12,
}
_EASY = (11, 13, 14, 15, 16, 18, 19, 20, 22, 24, 26, 27, 28, 30, 31, 33, 34, *range(36, 61, 2))
FRACTIONAL_XP = {"1/8": 50, "1/6": 65, "1/4": 100, "1/3": 135, "1/2": 200}
GROUND_DCS = {"very soft": 5, "soft": 10, "firm": 15, "hard": 20}
MAX_CR = 30

#: A whole number, or one of the fractions in `FRACTIONAL_XP`.
Rating = int | str


def whole(cr: Rating) -> int:
    """A CR as formulas use it: a fraction rounds down to 0."""
    return int(Fraction(cr))


def skill_dc(cr: int, difficulty: Difficulty) -> int:
    return _EASY[max(1, cr) - 1] + STEPS[difficulty]


def difficulty_of(cr: int, dc: int) -> Difficulty:
    """The word for a DC that was given as a number: the nearest on the table."""
    return min(STEPS, key=lambda word: abs(skill_dc(cr, word) - dc))


def step_up(difficulty: Difficulty) -> Difficulty:
    words = list(STEPS)
    return words[min(words.index(difficulty) + 1, len(words) - 1)]


def completion_needed(cr: int, method: Method) -> int:
    """The usual amount; for squares, the least."""
    return 3 * max(1, cr) if method == "progress" else 2 + cr // 2


def course_lengths(cr: int) -> dict[str, int]:
    least = completion_needed(cr, "squares")
    return {"short": least, "long": 10 * least, "very long": 20 * least}


def obstacle_count(cr: int) -> int:
    """How many obstacles or thresholds are usual."""
    return 2 + cr // 3


def failures_allowed(cr: int) -> int:
    return max(3, 2 + cr // 3)


def save_dc(cr: int, spell_level: int | None = None) -> int:
    return 10 + cr if spell_level is None else 10 + spell_level + cr // 2


def discovery_dc(cr: int) -> int:
    return 15 + cr


def recognition_dc(cr: int) -> int:
    return 13 + cr


def attack_bonus(cr: int) -> int:
    return cr * 3 // 2


def backlash_spell_level(cr: int, severe: bool = False) -> int:
    return 1 + cr // 3 + severe


def rival_bonus(cr: int, difficulty: Difficulty) -> int:
    """What an even opponent adds: it passes easy checks on a 5 and the rest on a 10."""
    return skill_dc(cr, difficulty) - (5 if difficulty == "easy" else 10)


def xp(cr: Rating) -> int:
    if isinstance(cr, str):
        return FRACTIONAL_XP[cr]
    return (400 if cr % 2 else 600) << ((cr - 1) // 2)


_RATINGS: tuple[Rating, ...] = (*FRACTIONAL_XP, *range(1, MAX_CR + 1))


def shifted(cr: Rating, steps: int) -> Rating:
    return _RATINGS[max(0, min(len(_RATINGS) - 1, _RATINGS.index(cr) + steps))]


def combined_cr(ratings: Iterable[Rating]) -> Rating:
    """The CR of challenges and creatures met together: the highest that their XP pays for."""
    total = sum(map(xp, ratings))
    return max((cr for cr in _RATINGS if xp(cr) <= total), key=xp)
