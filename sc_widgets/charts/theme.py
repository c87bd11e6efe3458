"""One look for every chart. The colours read on light and dark pages, and to colour-blind eyes."""

from html import escape
from typing import Any

#: A figure as plotly's `{"data": ..., "layout": ...}`.
Chart = dict[str, Any]

RGB = {"party": (31, 128, 196), "opposition": (219, 102, 16), "neutral": (128, 128, 128)}
INK = "#77736b"


def colour(tone: str, opacity: float = 1) -> str:
    red, green, blue = RGB[tone]
    return f"rgba({red},{green},{blue},{opacity})"


def text(words: str, limit: int = 28) -> str:
    """Users' words, shortened, and safe from plotly's HTML and its `$` for TeX."""
    short = words if len(words) <= limit else words[: limit - 1] + "\u2026"
    return escape(short, quote=False).replace("$", "&#36;").replace("%{", "&#37;{")


def axis(**settings: Any) -> dict[str, Any]:
    quiet = {"gridcolor": colour("neutral", 0.16), "zeroline": False, "fixedrange": True}
    return quiet | settings


def layout(**settings: Any) -> dict[str, Any]:
    return {
        "template": {"layout": {}},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "font": {"family": "system-ui, sans-serif", "size": 12, "color": INK},
        "hovermode": False,
        "dragmode": False,
        **settings,
    }
