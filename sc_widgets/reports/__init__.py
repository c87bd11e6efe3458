"""Handouts and recaps: what leaves the table as a page, as Markdown or as CSV."""

from sc_widgets.reports.handout import stat_block_html, stat_block_markdown
from sc_widgets.reports.recap import recap_csv, recap_html, recap_markdown

__all__ = ["recap_csv", "recap_html", "recap_markdown", "stat_block_html", "stat_block_markdown"]
