"""Templates for pages and for Markdown. Both escape all that they print."""

import re
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined


def _as_text(value: object) -> str:
    """Escape what Markdown acts on anywhere, and what starts a list or a heading."""
    lines = (line.strip() for line in str(value).splitlines())
    escaped = (re.sub(r"[\\`*_\[\]<>|~&$#@]|^[-+=]", r"\\\g<0>", line) for line in lines if line)
    return "  \n".join(re.sub(r"^(\d+)([.)])", r"\1\\\2", line) for line in escaped)


@cache
def _templates(markdown: bool) -> Environment:
    return Environment(
        loader=PackageLoader("sc_widgets.reports"),
        autoescape=not markdown,
        finalize=_as_text if markdown else None,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


def render(template: str, /, **context: Any) -> str:
    return _templates(template.endswith(".md")).get_template(template).render(context)
