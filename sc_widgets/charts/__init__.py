"""Plotly figures from views. A chart is plain data first, so a widget can update in place."""

from typing import TYPE_CHECKING

from sc_widgets.charts.race import race_chart
from sc_widgets.charts.sway import sway_chart
from sc_widgets.core.errors import SkillChallengeError, require
from sc_widgets.core.view import View

if TYPE_CHECKING:
    import plotly.graph_objects as go


def race_figure(view: View) -> "go.Figure":
    """Completion by cycle, with the goal, thresholds, obstacles and deadline."""
    import plotly.graph_objects as go

    require(view, View, "Give a view, as game.view() makes")
    if view.race is None:
        raise SkillChallengeError(f"{view.title} has no race to chart.")
    return go.Figure(race_chart(view.race))


def sway_figure(view: View) -> "go.Figure":
    """Each side's sway with each NPC, and its progress toward the next level."""
    import plotly.graph_objects as go

    require(view, View, "Give a view, as game.view() makes")
    if not view.npcs:
        raise SkillChallengeError(f"{view.title} has no NPCs to sway.")
    return go.Figure(sway_chart(view.npcs))
