"""Dice expressions such as `2d8+3`, `-1d4` and `2d6 x 10`."""

import re
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import AfterValidator

from sc_widgets.core.errors import SkillChallengeError

MAX_DICE = 100
MAX_SIDES = 100

_TERM = r"(?:\d{0,6}d(?:\d{1,6}|%)|\d{1,6})"
_SUM = rf"[+-]?{_TERM}(?:[+-]{_TERM}){{0,20}}"
_WHOLE = re.compile(rf"({_SUM})|(?:([+-]?{_TERM})|\(({_SUM})\))[x*\u00d7](\d{{1,4}})", re.ASCII)


class Pool(NamedTuple):
    """Several dice of one size, added or subtracted."""

    number: int
    sides: int
    sign: int = 1

    def __str__(self) -> str:
        return f"{self.number if self.number > 1 else ''}d{self.sides}"


class Expression(NamedTuple):
    """`(pools + constant) * times`."""

    pools: tuple[Pool, ...]
    constant: int = 0
    times: int = 1

    @property
    def highest(self) -> int:
        rolled = sum(p.number * p.sides if p.sign > 0 else -p.number for p in self.pools)
        return (rolled + self.constant) * self.times


@lru_cache(maxsize=1024)
def expression(text: str) -> Expression:
    """Parse a dice expression, in any letter case and with any spacing around its signs."""
    tidy = re.sub("[\u2010-\u2015\u2212]", "-", text[:200].lower())
    match = _WHOLE.fullmatch("".join(tidy.split()))
    if not match or len(text) > 200 or re.search(r"\d\s+\d", tidy):
        raise SkillChallengeError(f"'{text[:40]}' is not dice. Write it like 3, 1d8+1 or 2d6 x 10.")
    pools = []
    constant = 0
    for mark, term in re.findall(rf"([+-]?)({_TERM})", match[1] or match[2] or match[3]):
        sign = -1 if mark == "-" else 1
        number, is_dice, sides = term.partition("d")
        if is_dice:
            pools.append(Pool(int(number or 1), 100 if sides == "%" else int(sides), sign))
        else:
            constant += sign * int(number)
    sized = all(pool.number and 1 <= pool.sides <= MAX_SIDES for pool in pools)
    if not sized or sum(pool.number for pool in pools) > MAX_DICE:
        raise SkillChallengeError(f"'{text}': roll 1 to {MAX_DICE} dice of 1 to {MAX_SIDES} sides.")
    return Expression(tuple(pools), constant, int(match[4] or 1))


def _checked(text: str) -> str:
    expression(text)
    return text


#: A number or a dice expression, kept as it was typed.
Amount = Annotated[str, AfterValidator(_checked)]
