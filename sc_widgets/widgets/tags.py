"""The conditions on the characters, with each that several share said once."""

from collections import defaultdict
from collections.abc import Sequence

from sc_widgets.core.view import SIDES, Seat


def _called(holders: tuple[str, ...], seats: Sequence[Seat]) -> str:
    if len(holders) > 2:
        if len(holders) == len(seats):
            return "Everyone"
        for side in SIDES:
            if holders == tuple(seat.name for seat in seats if seat.side == side):
                return f"The {side}"
    return ", ".join(holders)


def grouped_tags(seats: Sequence[Seat]) -> list[tuple[str, list[str]]]:
    """Who has which tags, with the largest groups first."""
    holders: dict[tuple[str, int], list[str]] = defaultdict(list)
    for seat in seats:
        for place, tag in enumerate(seat.tags):
            # Someone who has an effect twice keeps both.
            holders[tag, seat.tags[:place].count(tag)].append(seat.name)
    groups: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for (tag, _), names in holders.items():
        groups[tuple(names)].append(tag)
    return [(_called(who, seats), groups[who]) for who in sorted(groups, key=len, reverse=True)]
