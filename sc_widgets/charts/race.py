"""The race chart: completion by cycle."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

from sc_widgets.charts.theme import Chart, axis, colour, layout, text
from sc_widgets.core.view import SIDES, Lane, Race

#: For each lane's key, the forecast as `(cycle, low, median, high)`.
Bands = Mapping[str, Sequence[Sequence[float]]]

_SYMBOLS = {
    "party": ("circle", "square", "triangle-up", "star", "pentagon", "hexagram"),
    "opposition": ("diamond", "x", "triangle-down", "cross", "hourglass", "bowtie"),
}
_MOST_MARKERS = 40
_MOST_POINTS = 200


def _line(lane: Lane, place: int) -> dict[str, Any]:
    points = lane.points or ((0, lane.value),)
    points = points[::-1][:: ceil(len(points) / _MOST_POINTS)][::-1]
    symbols = _SYMBOLS[lane.side]
    return {
        "type": "scatter",
        "name": text(lane.label, 18),
        "x": [cycle for cycle, _ in points],
        "y": [value for _, value in points],
        "mode": "lines+markers" if len(points) <= _MOST_MARKERS else "lines",
        "line": {"color": colour(lane.side), "dash": "solid" if lane.side == "party" else "dash"},
        "marker": {"symbol": symbols[place % len(symbols)], "size": 9},
        "cliponaxis": False,
    }


def _band(side: str, lanes: Sequence[Lane], bands: Bands) -> dict[str, Any]:
    """The forecast for whichever of a side's lanes is expected to go furthest."""
    own = [lane for lane in lanes if lane.side == side and bands.get(lane.key)]
    rows: list[Sequence[float]] = []
    if own:
        lane = max(own, key=lambda lane: bands[lane.key][-1][2])
        ahead = bands[lane.key]
        behind = [(x, y, y, y) for x, y in lane.points if x < ahead[0][0]]
        rows = [*behind[-1:], *ahead]
    x, low, high = ([row[column] for row in rows] for column in (0, 1, 3))
    return {
        "type": "scatter",
        "name": "forecast",
        "x": x + x[::-1],
        "y": low + high[::-1],
        "mode": "none",
        "fill": "toself",
        "fillcolor": colour(side, 0.16),
        "showlegend": False,
    }


def _guides(race: Race) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    across = {"xref": "paper", "x0": 0, "x1": 1, "layer": "below"}
    label = {"showarrow": False, "xref": "paper", "yanchor": "bottom", "font": {"size": 11}}
    shapes, labels = [], []
    for mark in race.marks:
        wide = mark.end > mark.start and mark.end != race.goal
        shape = {"type": "rect" if wide else "line", "y0": mark.start}
        shape |= {"y1": mark.end if wide else mark.start, "fillcolor": colour("neutral", 0.12)}
        line = {"color": colour("neutral", 0.6), "width": 1, "dash": "dot"}
        shapes.append(across | shape | {"line": line})
        if mark.start != race.goal:
            labels.append(
                label | {"text": text(mark.label), "y": mark.start, "x": 1, "xanchor": "right"}
            )
    if race.goal is not None:
        line = {"color": colour("neutral"), "width": 2}
        shapes.append(across | {"type": "line", "y0": race.goal, "y1": race.goal, "line": line})
        words = [
            f"<b>Goal {race.goal}</b>",
            *(text(m.label) for m in race.marks if m.start == race.goal),
        ]
        labels.append(
            label | {"text": " · ".join(words), "y": race.goal, "x": 0, "xanchor": "left"}
        )
    if race.deadline is not None:
        upright = {"type": "line", "yref": "paper", "y0": 0, "y1": 1, "layer": "below"}
        line = {"color": colour("neutral"), "width": 2, "dash": "dashdot"}
        shapes.append(upright | {"x0": race.deadline, "x1": race.deadline, "line": line})
        place = {"xref": "x", "x": race.deadline, "yref": "paper", "y": 0, "xanchor": "right"}
        labels.append(label | place | {"text": "<b>Deadline</b>"})
    return shapes, labels


def _room(value: float, step: int) -> int:
    """Round up, so that an axis stays put for several taps at a time."""
    return step * (int(value) // step + 1)


def race_chart(race: Race, bands: Bands | None = None) -> Chart:
    """`bands` adds a forecast for each side."""
    seen: Counter[str] = Counter()
    lines = []
    for lane in race.lanes:
        lines.append(_line(lane, seen[lane.side]))
        seen[lane.side] += 1
    forecasts = [_band(side, race.lanes, bands or {}) for side in SIDES]

    cycles = max((x for line in lines for x in line["x"]), default=0)
    values = [0, *(y for line in lines for y in line["y"]), *(mark.start for mark in race.marks)]
    right = max(race.deadline, cycles) if race.deadline else _room(cycles + 2, 4)
    ahead = max((y for band in forecasts for y in band["y"]), default=0)
    most = max(*values, ahead)
    top = max(race.goal, *values) if race.goal else _room(most, 5 if most < 100 else 100)
    shapes, labels = _guides(race)
    return {
        "data": [*forecasts, *lines],
        "layout": layout(
            height=250,
            margin={"l": 46, "r": 12, "t": 28, "b": 38},
            showlegend=True,
            legend={
                "orientation": "h",
                "x": 0,
                "y": 1,
                "yanchor": "bottom",
                "itemclick": False,
                "itemdoubleclick": False,
            },
            xaxis=axis(
                title={"text": race.period, "standoff": 4},
                range=[-right * 0.02, right * 1.02],
                tick0=0,
                dtick=max(1, ceil(right / 12)),
            ),
            yaxis=axis(
                title={"text": text(race.unit.capitalize()), "standoff": 4},
                range=[min(values), top * 1.12],
                dtick=1 if top <= 6 else None,
            ),
            shapes=shapes,
            annotations=labels,
        ),
    }
