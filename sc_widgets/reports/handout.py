"""A stat block to print, or to paste into a wiki."""

from sc_widgets.core.game import Game
from sc_widgets.core.rules import Viewer
from sc_widgets.library import ChallengeSource
from sc_widgets.reports.pages import render
from sc_widgets.table import new_game


def _handout(template: str, source: ChallengeSource | Game, viewer: Viewer) -> str:
    game = source if isinstance(source, Game) else new_game(source)
    sections = [section for section in game.stat_block(viewer) if section.rows]
    return render(template, title=game.view(viewer).title, sections=sections, gm=viewer == "gm")


def stat_block_markdown(challenge: ChallengeSource | Game, viewer: Viewer = "gm") -> str:
    """With `viewer="players"`, only what is public or, given a game, discovered so far."""
    return _handout("handout.md", challenge, viewer)


def stat_block_html(challenge: ChallengeSource | Game, viewer: Viewer = "gm") -> str:
    """The same as `stat_block_markdown`, as one page that prints well and needs no other file."""
    return _handout("handout.html", challenge, viewer)
