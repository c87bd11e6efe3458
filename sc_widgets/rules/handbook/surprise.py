"""A surprise start: who is aware, and the half-cycle that they get."""

from typing import Any

from sc_widgets.core import turns
from sc_widgets.core.checks import Check
from sc_widgets.core.events import GM_ONLY
from sc_widgets.core.play import task
from sc_widgets.core.turns import AWAY
from sc_widgets.rules.handbook import attempts
from sc_widgets.rules.handbook.base import Scene
from sc_widgets.rules.handbook.schema.elements import Qualities
from sc_widgets.rules.handbook.schema.skills import Skills
from sc_widgets.rules.handbook.slots import SURPRISED


def notice_check(
    s: Scene, who: str, skills: Skills, qualities: Qualities, **details: Any
) -> Check | None:
    """The best check for `who` to notice something. A trap spotter adds any bonus for traps."""
    sheet = s.rules.cast[who]
    checks = []
    for skill, dc in skills.items():
        if check := attempts.best_check(s, who, {skill: dc}, **details):
            spotter = qualities.trap_like and skill == "Perception" and sheet.has("trap spotter")
            checks.append(check.plus(*attempts.situational(sheet, "traps")) if spotter else check)
    return max(checks, key=attempts.edge, default=None)


def start(s: Scene, forewarned: tuple[str, ...] = ()) -> None:
    """Queue everyone's awareness check, except for those who act whatever happens."""
    for who in s.rules.cast:
        if who not in forewarned:
            s.then(_awareness, who)
    s.then(_surprise_cycle, int(bool(forewarned)))


@task("awareness")
def _awareness(s: Scene, who: str) -> None:
    qualities = s.rules.challenge.qualities
    details = {"rule": "GEN-03", "purpose": "to be ready", "dc_fact": GM_ONLY}
    check = notice_check(s, who, qualities.surprise_start, qualities, **details)
    s[SURPRISED, who] = s[AWAY, who] or not (check and s.passes(check))


@task("surprise cycle")
def _surprise_cycle(s: Scene, always: int) -> None:
    present = [who for who in s.rules.cast if not s[AWAY, who]]
    aware = [who for who in present if not s[SURPRISED, who]]
    if aware and (always or aware != present):
        s.say("GEN-03", f"A surprise cycle: a half-cycle each for {', '.join(aware)}.")
    else:
        s.wipe(SURPRISED)
        s.then(turns.begin_cycle)
