"""The charts of a recap, laid out for plain SVG, which prints well and needs no script."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from sc_widgets.charts.labels import percent
from sc_widgets.core.view import Race

WIDTH, HEIGHT = 480, 220
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 110, 12, 36
_LABEL_HEIGHT = 14


class Curve(NamedTuple):
    label: str
    side: str
    points: Sequence[tuple[float, float]]


class Sketch(NamedTuple):
    """Everything in the picture's own coordinates. A guide or tick is a place and its label."""

    curves: list[tuple[Curve, float]]
    guides: list[tuple[float, str]]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    x_title: str
    box: tuple[int, int, int, int] = (_LEFT, _TOP, WIDTH - _RIGHT, HEIGHT - _BOTTOM)


def _ticks(low: float, high: float) -> range:
    steps = (unit * 10**power for power in range(9) for unit in (1, 2, 5))
    step = next((step for step in steps if (high - low) / step <= 6), 10**9)
    return range(ceil(low / step) * step, int(high) + 1, step)


def sketch(curves: Sequence[Curve], guides: dict[int, str], x_title: str, unit: str = "") -> Sketch:
    points = [point for curve in curves for point in curve.points]
    right = max([1, *(x for x, _ in points)])
    heights = [0, 1, *guides, *(y for _, y in points)]
    low, high = min(heights), max(heights)

    def x(value: float) -> float:
        return round(_LEFT + value / right * (WIDTH - _LEFT - _RIGHT), 1)

    def y(value: float) -> float:
        return round(HEIGHT - _BOTTOM - (value - low) / (high - low) * (HEIGHT - _TOP - _BOTTOM), 1)

    drawn = [c._replace(points=[(x(a), y(b)) for a, b in c.points]) for c in curves if c.points]
    labelled: list[tuple[Curve, float]] = []
    for curve in sorted(drawn, key=lambda curve: curve.points[-1][1]):
        # Names stand at the ends of their lines, pushed apart where those meet.
        free = labelled[-1][1] + _LABEL_HEIGHT if labelled else 0
        labelled.append((curve, max(curve.points[-1][1], free)))
    return Sketch(
        labelled,
        [(y(value), label) for value, label in guides.items()],
        [(x(value), str(value)) for value in _ticks(0, right)],
        [(y(value), f"{value}{unit}") for value in _ticks(low, high)],
        x_title,
    )


def race_sketch(race: Race) -> Sketch:
    guides = {mark.start: mark.label for mark in race.marks}
    if race.goal is not None:
        guides[race.goal] = f"Goal {race.goal}"
    return sketch(
        [Curve(lane.label, lane.side, lane.points) for lane in race.lanes], guides, race.period
    )


def odds_sketch(chances: Sequence[float], over: bool) -> Sketch:
    points = [(number, 100 * chance) for number, chance in enumerate(chances)]
    curve = Curve(percent(chances[-1], estimated=not over), "party", points)
    return sketch([curve], {100: ""}, "Action", "%")
