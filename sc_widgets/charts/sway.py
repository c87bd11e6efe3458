"""The sway chart: for each NPC, each side's level and its progress toward the next."""

from collections.abc import Sequence
from typing import Any

from sc_widgets.charts.theme import Chart, axis, colour, layout, text
from sc_widgets.core.characters import SWAY_LEVELS
from sc_widgets.core.view import SIDES, Npc, Side, Standing

_ROW_HEIGHT = 19
_MAJOR = len(SWAY_LEVELS) - 1


def _partway(standing: Standing) -> float:
    """Progress toward the next level. Nothing is drawn while the amount needed is a secret."""
    return min(1, standing.earned / standing.needed) if standing.needed else 0


def _caption(standing: Standing) -> str:
    if standing.level == _MAJOR or not standing.earned:
        return ""
    return f"{standing.earned}/{standing.needed}" if standing.needed else f"+{standing.earned}"


def _bars(side: Side, rows: dict[int, Standing]) -> list[dict[str, Any]]:
    own = {place: standing for place, standing in rows.items() if standing.side == side}
    pattern = {"shape": "" if side == "party" else "/", "fillmode": "overlay", "solidity": 0.25}
    bar = {"type": "bar", "orientation": "h", "y": list(own), "width": 0.74, "name": side}
    won = {
        "x": [s.level for s in own.values()],
        "marker": {"color": colour(side), "pattern": pattern},
    }
    toward = {
        "x": [_partway(s) for s in own.values()],
        "marker": {"color": colour(side, 0.4), "pattern": pattern},
        "text": [_caption(s) for s in own.values()],
        "textposition": "outside",
        "constraintext": "none",
        "cliponaxis": False,
    }
    return [bar | won, bar | toward]


def sway_chart(npcs: Sequence[Npc]) -> Chart:
    """With more than two contenders, those who have nothing with an NPC get no row."""
    labels: list[str] = []
    rows: dict[int, Standing] = {}
    headings = []
    for npc in npcs:
        shown = [s for s in npc.standings if len(npc.standings) <= 2 or s.level or s.earned]
        headings.append(len(labels))
        labels.append(f"<b>{text(npc.name, 16)}</b>")
        for standing in shown:
            rows[len(labels)] = standing
            labels.append(text(standing.label, 16))
    stripe = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "layer": "below"}
    stripe["line"] = {"color": colour("neutral", 0.35), "width": 1}
    return {
        "data": [bar for side in SIDES for bar in _bars(side, rows)],
        "layout": layout(
            height=34 + _ROW_HEIGHT * len(labels),
            margin={"l": 128, "r": 34, "t": 26, "b": 8},
            barmode="stack",
            showlegend=False,
            xaxis=axis(
                range=[0, _MAJOR],
                side="top",
                tickvals=list(range(_MAJOR + 1)),
                ticktext=list(SWAY_LEVELS),
                gridcolor=colour("neutral", 0.35),
                zeroline=True,
            ),
            yaxis=axis(
                range=[len(labels) - 0.5, -0.5],
                tickvals=list(range(len(labels))),
                ticktext=labels,
                ticklabelstandoff=6,
                showgrid=False,
            ),
            shapes=[stripe | {"y0": place - 0.5, "y1": place - 0.5} for place in headings],
        ),
    }
