"""The browser tab that holds the dashboard."""

from typing import Any

import anywidget
import traitlets

from sc_widgets.widgets import html


class Page(anywidget.AnyWidget):
    """Sets the tab's title, address and theme, and reloads it if its kernel has died."""

    _esm = html.styling() + html.static("page.js")

    title = traitlets.Unicode().tag(sync=True)
    #: The game's id, kept in the address so that a reload comes back to it.
    game = traitlets.Unicode().tag(sync=True)
    #: Likewise the design lab's tab, while that is open.
    lab = traitlets.Unicode().tag(sync=True)
    #: And the lesson.
    learn = traitlets.Unicode().tag(sync=True)
    #: `light`, `dark`, or empty to follow the system.
    theme = traitlets.Unicode().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        #: Whether the system prefers dark.
        self.dark = False
        self.on_msg(self._ping)

    def _ping(self, _: object, message: dict[str, Any], buffers: object) -> None:
        self.send({})
        self.dark = bool(message.get("dark"))
