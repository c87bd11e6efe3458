"""A game's steps as one viewer may read them: the log, and the course of the race."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from sc_widgets.core.errors import wrong_kind
from sc_widgets.core.events import Event
from sc_widgets.core.history import Step
from sc_widgets.core.play import OUTCOME
from sc_widgets.core.rules import Viewer
from sc_widgets.core.turns import CYCLE
from sc_widgets.core.view import Line, Race

if TYPE_CHECKING:
    import pandas as pd


def _newest_first(steps: Sequence[Step], viewer: Viewer) -> Iterator[tuple[Line, Event]]:
    lens = steps[-1].rules.lens(steps[-1].state, viewer)
    for number in range(len(steps) - 1, 0, -1):
        cycle = steps[number - 1].state[CYCLE]
        found = []
        for event in steps[number].events:
            cycle = dict(event.data).get("cycle", cycle)
            if lens.sees(event.fact):
                # Step numbers would tell players how many hidden steps lie between.
                step = number if lens.gm else 0
                text = lens.read(*event.parts)
                rule = event.rule if lens.gm else ""
                found.append((Line(step, cycle, event.kind, event.who, rule, text), event))
        yield from reversed(found)


def lines(steps: Sequence[Step], viewer: Viewer, last: int | None) -> list[Line]:
    if last is not None and not (isinstance(last, int) and last >= 0):
        raise wrong_kind(last, "'last' is a number of lines")
    return [line for line, _ in islice(_newest_first(steps, viewer), last)][::-1]


def frame(steps: Sequence[Step], viewer: Viewer) -> "pd.DataFrame":
    import pandas as pd

    figures = ["d20", "total", "dc", "earned"] if viewer == "gm" else []
    columns = [*Line._fields, "skill", *figures] if figures else list(Line._fields)
    rows = [dict(event.data) | line._asdict() for line, event in _newest_first(steps, viewer)]
    return pd.DataFrame(rows[::-1], columns=columns).astype(dict.fromkeys(figures, "Int64"))


def traced(race: Race, steps: Sequence[Step]) -> Race:
    """The race with each lane's standing at the end of every cycle so far."""
    by_cycle = {}
    for before, step in zip((steps[0], *steps), steps, strict=False):
        by_cycle[before.state[CYCLE]] = step.standing
    # The open cycle is drawn once a lane has moved, or a hidden step would show as a point.
    now, over = steps[-1].state[CYCLE], steps[-1].state[OUTCOME]
    last, latest = by_cycle.get(now - 1, {}), by_cycle.get(now, {})
    if last and not over and all(last.get(lane.key) == latest.get(lane.key) for lane in race.lanes):
        by_cycle.pop(now, None)
    lanes = tuple(
        lane._replace(
            points=tuple((c, at[lane.key]) for c, at in by_cycle.items() if lane.key in at)
        )
        for lane in race.lanes
    )
    return race._replace(lanes=lanes)
