"""Going on past eight hours: the forced march."""

from sc_widgets.core.duration import HOUR
from sc_widgets.core.play import task
from sc_widgets.core.turns import AWAY
from sc_widgets.rules.handbook import attempts, harm, lasting, slots
from sc_widgets.rules.handbook.base import Scene
from sc_widgets.rules.handbook.cause import Cause
from sc_widgets.rules.handbook.lasting import Lasting
from sc_widgets.rules.handbook.schema.effects import Damage

WORKING_HOURS = 8
_STRAIN = Damage(damage="1d6", type="nonlethal")


@task("exert")
def exert(s: Scene) -> None:
    """Count this cycle for everyone who did not rest, and queue a check for each extra hour."""
    for who, sheet in s.rules.cast.items():
        if s[AWAY, who] or s[slots.RESTING, who] or sheet.has("immune to nonlethal"):
            continue
        before = s[slots.EXERTION, who]
        after = s[slots.EXERTION, who] = before + s.rules.frequency(s)
        for hour in range(max(before // HOUR, WORKING_HOURS), after // HOUR):
            s.then(_force_march, who, hour + 1 - WORKING_HOURS)


@task("forced march")
def _force_march(s: Scene, who: str, extra_hours: int) -> None:
    dc = 10 + 2 * extra_hours
    check = attempts.plain_check(s, who, "Constitution", dc, rule="CHA-08", purpose="to march on")
    if not s.passes(check.plus(*attempts.situational(s.rules.cast[who], "forced march"))):
        harm.hurt(s, who, _STRAIN, Cause((who,), "the forced march", "CHA-08"))
        if not {"fatigued", "exhausted"} & lasting.conditions(s, who).keys():
            lasting.grant(s, who, Lasting("condition", "fatigued"))
            s.say("CHA-08", f"{who} is fatigued.", kind="effect", who=who)
