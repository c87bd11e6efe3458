"""A plotly FigureWidget that is light to load and is updated in place."""

import os
from functools import cache
from typing import TYPE_CHECKING, Any

from sc_widgets.charts.theme import Chart
from sc_widgets.table import BUNDLE_VARIABLE, skip_iri_grammar

if TYPE_CHECKING:
    import plotly.graph_objects as go


@cache
def _widget_class() -> Any:
    skip_iri_grammar()
    import plotly.graph_objects as go

    if not (bundle := os.environ.get(BUNDLE_VARIABLE)):
        return go.FigureWidget
    # The dashboard serves plotly's 5 MB of script as one cached file, not once for every chart.
    loader = f"export default (await import(new URL('{bundle}', location.href).href)).default;"
    return type("FigureWidget", (go.FigureWidget,), {"_esm": loader})


class LiveFigure:
    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        self.widget: go.FigureWidget = _widget_class()(chart)
        # Without this a chart keeps the width that it was born with.
        self.widget._config = {**self.widget._config, "responsive": True, "displayModeBar": False}

    def update(self, chart: Chart) -> None:
        """Send only what differs from the last chart, in one message."""
        before, self._chart = self._chart, chart
        layout = {k: v for k, v in chart["layout"].items() if v != before["layout"].get(k)}
        if [trace.keys() for trace in chart["data"]] != [t.keys() for t in before["data"]]:
            self.widget.data = ()
            self.widget.add_traces(chart["data"])
            self.widget.plotly_relayout(layout)
            return
        pairs = enumerate(zip(before["data"], chart["data"], strict=True))
        changed = {place: new for place, (old, new) in pairs if old != new}
        keys = {
            k for place, new in changed.items() for k in new if new[k] != before["data"][place][k]
        }
        traces = {key: [trace.get(key) for trace in changed.values()] for key in keys}
        if traces or layout:
            self.widget.plotly_update(traces, layout, list(changed) or None)

    def sync(self) -> None:
        """Make the next view of the widget start from the chart as it is now."""
        self.widget._repr_mimebundle_()
