"""Damage to a character. It is only counted: a rule that read it would multiply the odds' work."""

from typing import Any

from sc_widgets.core.events import GM_ONLY
from sc_widgets.core.play import Play
from sc_widgets.core.rules import DAMAGE


def take(s: Play[Any], who: str, damage: int) -> None:
    """Count the damage, and tell the GM if it is enough to knock `who` out."""
    s.add((DAMAGE, who), damage)
    hit_points = s.dice.narrating and s.rules.cast[who].hit_points
    if hit_points and s[DAMAGE, who] - damage <= hit_points < s[DAMAGE, who]:
        text = (
            f"{who} has taken {s[DAMAGE, who]} damage with {hit_points} hit points, which is "
            "enough to fall unconscious. They play on unless the GM takes them out."
        )
        s.say("GM-13", text, kind="gm", who=who, fact=GM_ONLY)
