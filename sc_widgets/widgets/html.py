"""Templates. Everything that they print is escaped, so users' text stays text."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from sc_widgets.charts.labels import percent
from sc_widgets.widgets.tags import grouped_tags

FOLDER = Path(__file__).parent


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(FOLDER / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters["percent"] = percent
    templates.filters["grouped_tags"] = grouped_tags
    templates.filters["signed"] = "{:+}".format
    return templates


def render(template: str, /, **context: Any) -> str:
    return _templates().get_template(template).render(context).strip()


def static(name: str) -> str:
    return (FOLDER / "static" / name).read_text(encoding="utf-8")


def styles() -> str:
    """Every panel's CSS: `style.css`, then the files that build on it."""
    names = sorted(path.name for path in (FOLDER / "static").glob("*.css"))
    return "".join(map(static, dict.fromkeys(["style.css", *names])))


def styling() -> str:
    """A script that gives the page that CSS, if it lacks it."""
    style = json.dumps({"id": "sc-style", "textContent": styles()})
    return (
        'if (!document.getElementById("sc-style"))\n'
        f'  document.head.append(Object.assign(document.createElement("style"), {style}));\n'
    )
