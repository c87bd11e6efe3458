"""The design lab's figures, each from the frame that its function returns."""

from math import isnan
from typing import TYPE_CHECKING, Any

from sc_widgets.charts.theme import Chart, axis, colour, layout, text
from sc_widgets.core.errors import SkillChallengeError

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

_CHANCE = {"tickformat": ".0%", "range": [0, 1.02]}
#: From lost, through even, to won: the opposition's colour and the party's.
_SCALE = [
    [0, colour("opposition", 0.62)],
    [0.5, colour("neutral", 0.12)],
    [1, colour("party", 0.62)],
]
#: The same on a page of unknown colour, where plotly must see a cell's own to choose its ink.
_SOLID = [[0, "#e9a06b"], [0.5, "#f0efed"], [1, "#74b0da"]]
#: A heat map with no more columns than this has room to print its figures.
_PRINTED = 12
_ROW = 34


def _plain(numbers: Any) -> list[float | None]:
    return [None if isnan(number) else round(float(number), 4) for number in numbers]


def _titled(words: str, **settings: Any) -> dict[str, Any]:
    return axis(title={"text": text(words, 44), "standoff": 6}, automargin=True, **settings)


def _knobs(table: "pd.DataFrame") -> dict[str, tuple[str, int | None, list[int]]]:
    keys = list(table.columns[: list(table.columns).index("win")])
    known = table.attrs.get("knobs", {})
    return {key: known.get(key) or (key, None, sorted(set(table[key].tolist()))) for key in keys}


def _ticks(values: list[int]) -> dict[str, Any]:
    return {"tickvals": values[:: 1 + len(values) // 12]}


def _curve(table: "pd.DataFrame") -> Chart:
    ((key, (label, now, values)),) = _knobs(table).items()
    x, win, margin = table[key].tolist(), table["win"], table["margin"]
    edge = {"type": "scatter", "mode": "lines", "x": x, "line": {"width": 0}, "showlegend": False}
    edge["hoverinfo"] = "skip"
    line = {"type": "scatter", "mode": "lines+markers", "x": x}
    here: Chart = {"type": "line", "yref": "paper", "x0": now, "x1": now, "y0": 0, "y1": 1}
    here |= {"line": {"color": colour("neutral"), "width": 1, "dash": "dot"}}
    here["label"] = {"text": "now", "textposition": "start", "textangle": 0, "yanchor": "bottom"}
    length = {
        "name": "Length (right)",
        "y": _plain(table["cycles"]),
        "yaxis": "y2",
        "mode": "lines",
    }
    return {
        "data": [
            edge | {"y": _plain(win - margin)},
            edge
            | {"y": _plain(win + margin), "fill": "tonexty", "fillcolor": colour("party", 0.15)},
            line | length | {"line": {"color": colour("neutral"), "dash": "dash"}},
            line
            | {"name": "Chance of winning", "y": _plain(win), "line": {"color": colour("party")}},
        ],
        "layout": layout(
            height=340,
            margin={"l": 44, "r": 34, "t": 30, "b": 44},
            hovermode="x",
            legend={"orientation": "h", "y": 1.02, "yanchor": "bottom", "traceorder": "reversed"},
            xaxis=_titled(label, range=[values[0] - 0.5, values[-1] + 0.5], **_ticks(values)),
            yaxis=axis(**_CHANCE),
            yaxis2=axis(
                overlaying="y", side="right", showgrid=False, rangemode="tozero", tickmode="auto"
            ),
            shapes=[here] if now in values else [],
        ),
    }


def _heat_map(table: "pd.DataFrame") -> Chart:
    """A cell that is not measured yet takes the figure of the nearest that is."""
    import numpy as np

    (across, (x_label, x_now, xs)), (up, (y_label, y_now, ys)) = _knobs(table).items()
    grid = np.full((len(ys), len(xs)), np.nan)
    measured = np.zeros(grid.shape, bool)
    rows, columns = np.searchsorted(ys, table[up]), np.searchsorted(xs, table[across])
    grid[rows, columns], measured[rows, columns] = table["win"], True
    for row, column in np.argwhere(~measured) if len(table) else ():
        nearest = np.argmin((rows - row) ** 2 + (columns - column) ** 2)
        grid[row, column] = grid[rows[nearest], columns[nearest]]
    words = np.where(measured & ~np.isnan(grid), np.char.mod("%.0f", 100 * grid), "")
    cells: Chart = {"type": "heatmap", "x": xs, "y": ys, "z": [_plain(row) for row in grid]}
    cells |= {"zmin": 0, "zmax": 1, "colorscale": _SCALE, "xgap": 1, "ygap": 1}
    cells["colorbar"] = {"tickformat": ".0%", "thickness": 8, "outlinewidth": 0, "xpad": 2}
    cells["hovertemplate"] = "%{x}, %{y}: %{z:.0%}<extra></extra>"
    if len(xs) <= _PRINTED:
        cells |= {"text": words.tolist(), "texttemplate": "%{text}", "textfont": {"size": 12}}
    here: Chart = {
        "type": "scatter",
        "mode": "markers",
        "hoverinfo": "skip",
        "x": [x_now],
        "y": [y_now],
    }
    here["marker"] = {"symbol": "square-open", "size": 24 if len(xs) <= _PRINTED else 12}
    here["marker"] |= {"color": colour("neutral"), "line": {"width": 2}}
    return {
        "data": [cells, *([here] if x_now in xs and y_now in ys else [])],
        "layout": layout(
            height=max(290, min(460, 110 + _ROW * len(ys))),
            margin={"l": 44, "r": 8, "t": 8, "b": 44},
            hovermode="closest",
            showlegend=False,
            xaxis=_titled(x_label, showgrid=False, **_ticks(xs)),
            yaxis=_titled(y_label, showgrid=False, **_ticks(ys)),
        ),
    }


def _bars(names: Any, values: Any, words: list[str], **settings: Any) -> dict[str, Any]:
    bars: Chart = {"type": "bar", "orientation": "h", "y": [text(name, 26) for name in names]}
    bars |= {"x": _plain(values), "text": words, "textposition": "outside", "cliponaxis": False}
    return bars | {"marker": {"color": colour("party", 0.75)}, "width": 0.62} | settings


def _bar_layout(rows: int, **xaxis: Any) -> dict[str, Any]:
    return layout(
        height=50 + _ROW * rows,
        margin={"l": 8, "r": 76, "t": 8, "b": 30},
        showlegend=False,
        xaxis=axis(tickformat=".0%", **xaxis),
        yaxis=axis(
            autorange="reversed",
            automargin=True,
            showgrid=False,
            ticklabelstandoff=6,
            type="category",
        ),
    )


def _tornado(table: "pd.DataFrame") -> Chart:
    low = table[["down", "now", "up"]].min(axis="columns")
    words = [f"{a:.0%} to {b:.0%}" for a, b in zip(table["down"], table["up"], strict=True)]
    names = [
        f"\u00b1{n} {k.partition(' (')[0]}"
        for k, n in zip(table["knob"], table["step"], strict=True)
    ]
    bars = _bars(names, table["swing"], words, base=_plain(low))
    return {"data": [bars], "layout": _bar_layout(len(table))}


def _gains(table: "pd.DataFrame") -> Chart:
    pairs = zip(table["win"], table["gain"], strict=True)
    words = [
        f"{win:.0%}" + (f" ({100 * gain:+.0f})" if abs(gain) >= 0.005 else "")
        for win, gain in pairs
    ]
    bars = _bars(table.iloc[:, 0], table["win"], words)
    return {"data": [bars], "layout": _bar_layout(len(table), range=[0, 1])}


def _systems(table: "pd.DataFrame") -> Chart:
    panels = {
        "cycles": ("Length in cycles", "{:.1f}"),
        "swing": ("Swing: what +1 on all checks is worth", "{:.0%}"),
        "spotlight": ("Spotlight: the top earner's share", "{:.0%}"),
        "tactics": ("Tactics: best play over simple", "{:.0%}"),
    }
    data, settings, titles = [], {}, []
    for place, (key, (title, form)) in enumerate(panels.items()):
        number, top = str(place + 1) if place else "", 1 - place / len(panels)
        words = list(map(form.format, table[key]))
        data.append(
            _bars(table["system"], table[key], words, xaxis=f"x{number}", yaxis=f"y{number}")
        )
        settings[f"xaxis{number}"] = axis(visible=False, anchor=f"y{number}", rangemode="tozero")
        settings[f"yaxis{number}"] = axis(
            domain=[top - 0.24, top - 0.045],
            autorange="reversed",
            showgrid=False,
            anchor=f"x{number}",
        )
        titles.append(
            {"text": f"<b>{title}</b>", "xref": "paper", "yref": "paper", "x": 0, "y": top}
            | {"xanchor": "left", "yanchor": "top", "xshift": -92, "showarrow": False}
        )
    margin = {"l": 96, "r": 44, "t": 4, "b": 0}
    shape = layout(height=540, margin=margin, showlegend=False, annotations=titles, **settings)
    return {"data": data, "layout": shape}


def design_chart(table: "pd.DataFrame") -> Chart:
    columns = list(getattr(table, "columns", ()))
    if "spotlight" in columns:
        return _systems(table)
    if "swing" in columns:
        return _tornado(table)
    if "gain" in columns:
        return _gains(table)
    if "win" in columns[1:3] and "changes" not in columns:
        return _curve(table) if columns[1] == "win" else _heat_map(table)
    raise SkillChallengeError(
        "Give the table from sweep, across_parties, sensitivity, tactics, house_rules or "
        "compare_systems."
    )


def design_figure(table: "pd.DataFrame") -> "go.Figure":
    """The figure for a table from the design lab: a curve, a heat map or bars."""
    import plotly.graph_objects as go

    figure = go.Figure(design_chart(table))
    return figure.update_traces(colorscale=_SOLID, selector={"type": "heatmap"})
