"""The figures of D&D 4th edition that its skill challenge systems lean on."""

from typing import Literal

Column = Literal["low", "medium", "high"]
COLUMNS: tuple[Column, ...] = ("low", "medium", "high")

# One row for every three levels: normal low, medium and high, then limited low, medium and high.
_DAMAGE = (
    ("1d6+3", "1d10+3", "2d6+3", "3d6+3", "2d10+3", "3d8+3"),
    ("1d6+4", "1d10+4", "2d8+4", "3d6+4", "3d8+4", "3d10+4"),
    ("1d8+5", "2d6+5", "2d8+5", "3d8+5", "3d10+5", "4d8+5"),
    ("1d8+5", "2d6+5", "3d6+5", "3d8+5", "4d8+5", "4d10+5"),
    ("1d10+6", "2d8+6", "3d6+6", "3d10+6", "4d8+6", "4d10+6"),
    ("1d10+7", "2d8+7", "3d8+7", "3d10+6", "4d10+7", "4d12+7"),
    ("2d6+7", "3d6+8", "3d8+7", "4d8+7", "4d10+7", "4d12+7"),
    ("2d6+8", "3d6+8", "4d6+8", "4d8+8", "4d12+8", "5d10+8"),
    ("2d8+9", "3d8+9", "4d6+9", "4d10+9", "5d10+9", "5d12+9"),
    ("2d8+10", "3d8+10", "4d8+10", "4d10+9", "5d10+9", "5d12+9"),
)
_XP = (
    *(100, 125, 150, 175, 200, 250, 300, 350, 400, 500),
    *(600, 700, 800, 1000, 1200, 1400, 1600, 2000, 2400, 2800),
    *(3200, 4150, 5100, 6050, 7000, 9000, 11000, 13000, 15000, 19000),
)


def damage(level: int, column: Column, limited: bool = False) -> str:
    return _DAMAGE[(level - 1) // 3][COLUMNS.index(column) + len(COLUMNS) * limited]


def monster_xp(level: int) -> int:
    return _XP[level - 1]


def minion_xp(level: int) -> int:
    """A quarter of a standard monster's, with halves rounded up."""
    return (monster_xp(level) + 2) // 4
