"""The base of every panel: HTML from a template, and taps that come back as method calls.

Stock buttons cannot say which decision they were drawn for, so a late or doubled tap would act on
the next one. A panel's taps carry that token, and a whole panel redraws in one message.
"""

import asyncio
import logging
import os
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, NamedTuple, TypeVar

import anywidget
import ipywidgets
import traitlets

from sc_widgets.core.errors import SkillChallengeError, unknown
from sc_widgets.files import MAX_BYTES
from sc_widgets.table import SCRIPT_VARIABLE
from sc_widgets.widgets import buttons, html

_log = logging.getLogger("sc_widgets")
T = TypeVar("T")


class Tap(NamedTuple):
    """What a button sent: its argument, its form's fields, and the decision it was drawn for."""

    arg: str
    fields: dict[str, Any]
    token: str | None
    #: Each uploaded file's name and content.
    files: tuple[tuple[str, bytes], ...] = ()

    @property
    def content(self) -> bytes:
        """The first uploaded file. Its name is the field `filename`."""
        return self.files[0][1] if self.files else b""

    def filled(self) -> dict[str, Any]:
        """The fields, with those left empty as None so that they take their defaults."""
        return {name: None if value == "" else value for name, value in self.fields.items()}


def whole_number(typed: object, what: str) -> int:
    text = str(typed).strip().replace("\u2212", "-")
    try:
        return int(text[:12])
    except ValueError:
        cause = f"'{text[:20]}' is not a whole number" if text else "Nothing is typed"
        raise SkillChallengeError(f"{cause}. Type {what}.") from None


class Panel(anywidget.AnyWidget):
    """A subclass names its `template`, gives its `context`, and has a `do_x` for `data-do="x"`."""

    template: ClassVar[str]

    # Each widget sends its own copy of this. In the dashboard, the `Page` brings the styles.
    _esm = (
        f"{'' if SCRIPT_VARIABLE in os.environ else html.styling()}"
        f"const MAX_BYTES = {MAX_BYTES};\n{html.static('panel.js')}"
    )
    html = traitlets.Unicode().tag(sync=True)
    #: Whether a redraw keeps the nodes on the page. Fields with `data-change` need that.
    patched = traitlets.Bool().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        #: Why the last tap changed nothing, as shown in the panel.
        self.error = ""
        #: The name and content of the last file that it gave the browser to save.
        self.downloaded = ("", b"")
        self._tapping = False
        self._when_shown: list[Callable[[], None]] = []
        self.on_msg(self._receive)

    def context(self) -> dict[str, Any]:
        return {}

    def draw(self) -> None:
        if not self._tapping:
            self.html = html.render(self.template, error=self.error, **self.context())

    def when_shown(self, callback: Callable[[], None]) -> None:
        """Call `callback` whenever a browser puts this panel on a page."""
        self._when_shown.append(callback)

    @property
    def text(self) -> str:
        """What the panel says, without its markup."""
        return buttons.read(self.html)[1]

    @property
    def labels(self) -> list[str]:
        """The buttons that can be tapped now."""
        return [button.label for button in buttons.read(self.html)[0]]

    def tap(self, label: str, /, **fields: Any) -> None:
        """Tap a button from Python, with any of its form's `fields` typed in.

        As in the browser, a refusal is shown in the panel and kept in `error`.
        """
        for button in buttons.read(self.html)[0]:
            if button.label == label:
                message = button.message
                self.handle(
                    message["do"], Tap(message["arg"], message["fields"] | fields, message["token"])
                )
                return
        raise unknown("button", label, self.labels)

    def fill(self, label: str, value: object) -> None:
        """Change a field that reports itself, from Python."""
        fields = buttons.live_fields(self.html)
        if label not in fields:
            raise unknown("field", label, fields)
        do, name = fields[label]
        self.handle(do, Tap(name, {"value": value}, None))

    def upload(self, filename: str, content: bytes, *more: tuple[str, bytes]) -> None:
        """Give the panel a file from Python, or several, as its upload button would."""
        self.handle("upload", Tap("", {"filename": filename}, None, ((filename, content), *more)))

    def download(self, filename: str, content: str | bytes) -> None:
        """In answer to a tap, have the browser that sent it save a file."""
        self.downloaded = (filename, content.encode() if isinstance(content, str) else content)
        self.send({"download": filename}, [self.downloaded[1]])

    def handle(self, name: str, tap: Tap) -> None:
        self.attempt(lambda: getattr(self, f"do_{name}")(tap))

    def attempt(self, change: Callable[[], None]) -> None:
        """Make a change and redraw once, showing the reason if it is refused."""
        self.error, self._tapping = "", True
        try:
            change()
        except SkillChallengeError as error:
            self.error = str(error)
        finally:
            self._tapping = False
            self.draw()

    def do_shown(self, tap: Tap) -> None:
        for callback in self._when_shown:
            callback()

    def _receive(self, _: object, message: dict[str, Any], buffers: Sequence[Any]) -> None:
        try:
            tap = Tap(
                str(message.get("arg", "")),
                dict(message.get("fields", {})),
                message.get("token"),
                tuple(zip(map(str, message.get("files", ())), map(bytes, buffers), strict=False)),
            )
            self.handle(str(message["do"]), tap)
        except Exception:
            # Nobody at the table reads a traceback; it goes to the kernel's log.
            _log.exception("A tap on %s failed", type(self).__name__)
            self.error = "That failed through a fault in sc-widgets. Saved play is safe."
            self.draw()


def on_this_thread(callback: Callable[[T], None]) -> Callable[[T], None]:
    """Widgets belong to the kernel's event loop. Outside a kernel there is none to hand over to."""
    try:
        loop = asyncio.get_running_loop()
    except RuntimeError:
        return callback

    def hand_over(value: T) -> None:
        loop.call_soon_threadsafe(callback, value)

    return hand_over


def box(*children: ipywidgets.Widget, classes: str = "sc-stack") -> ipywidgets.Box:
    return styled(ipywidgets.Box(children), classes)


def styled(widget: ipywidgets.Box, classes: str) -> ipywidgets.Box:
    for name in ("sc", *classes.split()):
        widget.add_class(name)
    return widget


def show(widget: ipywidgets.DOMWidget, visible: bool) -> None:
    (widget.remove_class if visible else widget.add_class)("sc-hidden")
