"""A plotly chart that is updated in place.

Plotly's own FigureWidget costs a kernel 50 MB, and sends 5 MB of script with every chart. This
one hands a chart's plain data to the same plotly.js, which a page loads once.
"""

import os

import anywidget
import traitlets

from sc_widgets.charts.theme import Chart
from sc_widgets.table import SCRIPT_VARIABLE, plotly_script
from sc_widgets.widgets import html


class Plot(anywidget.AnyWidget):
    """Set `chart` to plotly's `{"data": ..., "layout": ...}`, or to `{}` to draw nothing."""

    _esm = html.static("plot.js")

    chart: Chart = traitlets.Dict().tag(sync=True)  # type: ignore[assignment]
    #: Where the dashboard serves plotly.js. In a notebook the kernel sends it instead.
    _script = traitlets.Unicode().tag(sync=True)

    def __init__(self, chart: Chart | None = None) -> None:
        super().__init__(chart=chart or {}, _script=os.environ.get(SCRIPT_VARIABLE, ""))
        self.on_msg(self._send_script)

    def _send_script(self, *_: object) -> None:
        self.send({}, [plotly_script().read_bytes()])
