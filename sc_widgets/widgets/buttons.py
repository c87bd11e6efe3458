"""Reading a panel's own HTML, so that Python can tap it just as a browser would."""

from html.parser import HTMLParser
from typing import Any, NamedTuple


class Button(NamedTuple):
    #: Its first run of text, without the small print.
    label: str
    message: dict[str, Any]


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[Button] = []
        self.text: list[str] = []
        self._token: str | None = None
        self._fields: dict[str, Any] = {}
        self._button: dict[str, Any] | None = None
        self._field = ""
        self._tag = ""
        self.live: dict[str, tuple[str, str]] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        self._token = given.get("data-token", self._token)
        self._tag = tag
        if "data-change" in given:
            self.live[given["aria-label"]] = given["data-change"], given["name"]
        if tag == "form":
            self._fields = {}
        elif tag == "button" and "disabled" not in given:
            self._button = {"do": given["data-do"], "arg": given.get("data-arg", "")}
            self._button |= {"token": self._token, "fields": {}}
            if given.get("type") == "submit":
                self._button["fields"] = self._fields
            if "aria-label" in given:
                self.handle_data(given["aria-label"])
        elif "data-many" in given:
            self._fields.setdefault(given["name"], []).extend(
                [given["value"]] * ("checked" in given)
            )
        elif tag in ("input", "select", "textarea") and "name" in given:
            self._field = given["name"]
            if tag != "select":
                is_flag = given.get("type") == "checkbox"
                self._fields[self._field] = (
                    "checked" in given if is_flag else given.get("value", "")
                )
        elif tag == "option" and ("selected" in given or self._field not in self._fields):
            self._fields[self._field] = given["value"]

    def handle_endtag(self, tag: str) -> None:
        self._tag = ""

    def handle_data(self, data: str) -> None:
        if self._tag == "textarea":
            self._fields[self._field] = data
        elif self._tag != "style" and (words := " ".join(data.split())):
            self.text.append(words)
            if self._button:
                self.buttons.append(Button(words, self._button))
                self._button = None


def read(html: str) -> tuple[list[Button], str]:
    """The enabled buttons with the message that each would send, and all the text."""
    reader = _Reader()
    reader.feed(html)
    return reader.buttons, " ".join(reader.text)


def live_fields(html: str) -> dict[str, tuple[str, str]]:
    """By label, the tap and the name that each field with `data-change` reports."""
    reader = _Reader()
    reader.feed(html)
    return reader.live
