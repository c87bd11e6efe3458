"""The pages of docs/rules, as entries for help in play and as references for players."""

import re
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markupsafe import Markup

from sc_widgets.reports.pages import render
from sc_widgets.rules import rule_set
from sc_widgets.table import shipped

_ID = r"[A-Z]+-\d\d"
_ENTRY = re.compile(rf"^### ({_ID}) ([^\n]+)\n(.*?)(?=^#+ |\Z)", re.MULTILINE | re.DOTALL)
_LINK = re.compile(r"\[([^]]+)\]\([^)]+\)")


class Entry(NamedTuple):
    id: str
    title: str
    markdown: str

    @property
    def html(self) -> Markup:
        return to_html(self.markdown)

    @property
    def related(self) -> list["Entry"]:
        """The entries that it names or links to."""
        named = dict.fromkeys(re.findall(_ID, self.markdown.upper()))
        return [entries()[id] for id in named if id in entries() and id != self.id]


@cache
def _markdown() -> MarkdownIt:
    return MarkdownIt().enable("table")


def to_html(markdown: str) -> Markup:
    """For the project's own text only: HTML in it is kept. Links to its files become plain text."""
    return Markup(_markdown().render(_LINK.sub(r"\1", markdown)))


@cache
def entries() -> dict[str, Entry]:
    """Every rule with its rulings, by id."""
    pages = (path.read_text(encoding="utf-8") for path in shipped("docs/rules").glob("*.md"))
    return {found[0]: Entry(*found) for page in pages for found in _ENTRY.findall(page)}


def reference(kind: str) -> Entry | None:
    """What players need to know of a kind of challenge, if that has been written."""
    rule_set(kind)
    path = shipped("docs/rules") / "players" / f"{kind}.md"
    if not path.exists():
        return None
    heading, _, body = path.read_text(encoding="utf-8").partition("\n")
    return Entry(kind, heading.removeprefix("# "), body)


def player_reference(kind: str) -> str:
    """One printable page for the players of a kind of challenge, such as `"chase"`."""
    entry = reference(kind) or Entry(kind, kind, "These rules have no reference yet.")
    return render("reference.html", title=entry.title, body=entry.html, gm=False)
