"""Handouts and recaps: what leaves the table as a page, as Markdown or as CSV."""

from sc_widgets.reports.handout import stat_block_html, stat_block_markdown

__all__ = ["stat_block_html", "stat_block_markdown"]
