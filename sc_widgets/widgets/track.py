"""The course of a movement challenge, with its tokens and obstacles."""

from typing import Any

from sc_widgets.core.view import View
from sc_widgets.widgets.desk import GamePanel


def track_context(view: View) -> dict[str, Any]:
    race = view.race
    if race is None or not race.track:
        return {"race": None}
    furthest = max(0, *(lane.value for lane in race.lanes), *(m.start for m in race.marks))
    return {"race": race, "length": race.goal or furthest + 5}


class Track(GamePanel):
    """`Track(game)`. It is empty for a challenge that is not counted in squares."""

    template = "track.html"

    def context(self) -> dict[str, Any]:
        return track_context(self.desk.view)
