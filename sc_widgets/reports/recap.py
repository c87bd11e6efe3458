"""The story of a played game. The players' version is made from their view and their log alone."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from sc_widgets.charts.labels import percent
from sc_widgets.core.characters import SWAY_LEVELS
from sc_widgets.core.errors import require
from sc_widgets.core.game import Game
from sc_widgets.core.rules import Viewer
from sc_widgets.core.view import SIDES, Board, Line, Race, View
from sc_widgets.files import to_csv
from sc_widgets.reports.pages import render
from sc_widgets.reports.sketches import odds_sketch, race_sketch
from sc_widgets.table.store import Store

MOST_MOMENTS = 10
MOST_SWINGS = 3
#: A change in the chance of winning that is worth telling.
LEAST_SWING = 0.1
_MOST_ROWS = 30


class Moment(NamedTuple):
    cycle: int
    text: str


def _by_side(race: Race) -> dict[int, dict[str, int]]:
    """After each cycle, how far the foremost of each side had come."""
    found: dict[int, dict[str, int]] = {}
    for lane in race.lanes:
        for cycle, value in lane.points:
            sides = found.setdefault(cycle, {})
            sides[lane.side] = max(value, sides.get(lane.side, value))
    return dict(sorted(found.items()))


def _leads(race: Race, opposed: bool) -> Iterator[Moment]:
    """With no opposition, the other line counts the party's own failures."""
    labels: dict[str, str] = {lane.side: lane.label for lane in race.lanes}
    leader = ""
    for cycle, sides in _by_side(race).items():
        if len(set(sides.values())) == len(SIDES) and max(sides, key=sides.__getitem__) != leader:
            leader, (behind, ahead) = max(sides, key=sides.__getitem__), sorted(sides.values())
            who = f"The {leader} takes" if opposed else f"{labels[leader]} take"
            yield Moment(cycle, f"{who} the lead, {ahead} to {behind}.")


def _losses(race: Race) -> Iterator[Moment]:
    """Each side's heaviest loss. Sides start unequal, so who has lost less is not the leader."""
    for side in SIDES:
        lost, cycle = 0, 0
        for lane in (lane for lane in race.lanes if lane.side == side):
            for (_, before), (when, after) in pairwise(lane.points):
                if after - before > lost:
                    lost, cycle = after - before, when
        if lost:
            yield Moment(cycle, f"The {side}'s worst {race.period.lower()}: {lost} {race.unit}.")


def _race_moments(race: Race, opposed: bool) -> Iterator[Moment]:
    # A duel's chart counts "momentum lost", where more is worse.
    if race.unit.endswith(" lost"):
        yield from _losses(race)
        return
    yield from _leads(race, opposed)
    own = [(cycle, sides["party"]) for cycle, sides in _by_side(race).items() if "party" in sides]
    gains = [(after - before, cycle) for (_, before), (cycle, after) in pairwise(own)]
    if len(gains) > 1:
        (least, worst), (most, best) = min(gains), max(gains, key=lambda gain: gain[0])
        if least < 0:
            yield Moment(worst, f"The party's worst setback: {least:+} {race.unit}.")
        if most > max(0, least):
            yield Moment(best, f"The party's best {race.period.lower()}: {most:+} {race.unit}.")


def _chances(game: Game) -> dict[int, float]:
    """The chance of winning that the GM was shown after each entry that still stands."""
    store = Store.of(game)
    shown = store.forecasts(game.id) if store else {}
    chances = {entry: shown[entry] for entry in game.history.standing if entry in shown}
    if chances and game.outcome:
        chances[game.history.standing[-1]] = float(game.outcome in game.rules.wins)
    return chances


def _swings(game: Game, chances: Mapping[int, float], log: list[Line]) -> Iterator[Moment]:
    places = {id(step): number for number, step in enumerate(game.history.steps)}
    swings = [
        (chances[before], chances[entry], entry)
        for before, entry in pairwise(game.history.standing)
        if before in chances and entry in chances
    ]
    for before, after, entry in sorted(swings, key=lambda s: -abs(s[1] - s[0]))[:MOST_SWINGS]:
        steps = {places.get(id(step)) for step in game.history.entries[entry].steps}
        lines = [line for line in log if line.step in steps and line.kind != "cycle"]
        rolls = [line for line in lines if line.kind in ("success", "failure")]
        if lines and abs(after - before) >= LEAST_SWING:
            # A saved chance may have been simulated, so only the ending is a certainty.
            over = game.outcome and entry == game.history.standing[-1]
            first, then = percent(before, estimated=True), percent(after, estimated=not over)
            change = f"The chance of winning went from {first} to {then}"
            if rolls:
                change += f" {'after this and what followed' if rolls[1:] else 'with this'}: "
            yield Moment(lines[0].cycle, change + (rolls[0].text if rolls else "."))


def _turning_points(view: View, log: list[Line], swings: list[Moment]) -> list[Moment]:
    # Of each character's steps of sway with one NPC, the last tells the story.
    sway = {line.text.partition(" is now ")[0]: line for line in log if line.kind == "sway"}
    criticals = (line for line in log if re.search(r", a critical(?! fumble)", line.text))
    opposed = any(seat.side == "opposition" for seat in view.seats)
    moments = [
        *swings,
        *(_race_moments(view.race, opposed) if view.race else ()),
        *(Moment(line.cycle, line.text) for line in sway.values()),
        *(Moment(line.cycle, f"{line.who} rolls a critical.") for line in criticals),
    ]
    return sorted(moments[:MOST_MOMENTS], key=lambda moment: moment.cycle)


def _rolls(view: View, log: list[Line]) -> Board:
    counts = Counter((line.who, line.kind) for line in log)
    names = (seat.name for seat in view.seats if seat.side == "party")
    rows = ((who, counts[who, "success"], counts[who, "failure"]) for who in names)
    listed = tuple(
        (who, str(passed), str(failed)) for who, passed, failed in rows if passed or failed
    )
    return Board("The party's rolls", ("Who", "Passed", "Failed"), listed)


def _standings(race: Race) -> Board:
    """The race chart as a table, for Markdown."""
    lanes = [dict(lane.points) for lane in race.lanes]
    cycles = sorted({cycle for lane in lanes for cycle in lane}, reverse=True)
    shown = cycles[:: 1 + len(cycles) // _MOST_ROWS][::-1]
    rows = tuple((str(c), *(str(lane.get(c, "")) for lane in lanes)) for c in shown)
    return Board(race.unit.capitalize(), (race.period, *(lane.label for lane in race.lanes)), rows)


def _sway(view: View) -> Board:
    rows = tuple(
        (npc.name, standing.label, SWAY_LEVELS[standing.level])
        for npc in view.npcs
        for standing in npc.standings
        if standing.level
    )
    return Board("Sway", ("With", "Who", "Sway"), rows)


def _story(game: Game, viewer: Viewer) -> dict[str, Any]:
    require(game, Game, "A recap is of a game")
    view, log = game.view(viewer), game.log(viewer)
    # The odds would give the DCs away.
    chances = _chances(game) if viewer == "gm" else {}
    period = game.rules.period.capitalize()
    lines = (line for line in log if line.kind != "cycle")
    return {
        "title": view.title,
        "gm": viewer == "gm",
        "view": view,
        "period": period,
        "party": ", ".join(seat.name for seat in view.seats if seat.side == "party"),
        "chances": list(chances.values()),
        "moments": _turning_points(view, log, list(_swings(game, chances, log))),
        "boards": [board for board in (*view.boards, _rolls(view, log)) if board.rows],
        "log": [(cycle, list(group)) for cycle, group in groupby(lines, lambda line: line.cycle)],
    }


def recap_html(game: Game, viewer: Viewer = "gm") -> str:
    """The outcome, charts, turning points and log, as one page that needs no other file."""
    story = _story(game, viewer)
    race, chances = story["view"].race, story["chances"]
    return render(
        "recap.html",
        race=race and race_sketch(race),
        odds=odds_sketch(chances, bool(game.outcome)) if len(chances) > 1 else None,
        levels=SWAY_LEVELS,
        **story,
    )


def recap_markdown(game: Game, viewer: Viewer = "gm") -> str:
    """The same for a wiki or a chat, with tables for the charts."""
    story = _story(game, viewer)
    view = story["view"]
    charts = [*([_standings(view.race)] if view.race else ()), _sway(view)]
    return render("recap.md", charts=[chart for chart in charts if chart.rows], **story)


def recap_csv(game: Game, viewer: Viewer = "gm") -> bytes:
    """The log, a row for each line. The GM's also has each check's figures."""
    require(game, Game, "A recap is of a game")
    frame = game.to_frame(viewer)
    if viewer != "gm":
        frame = frame.drop(columns=["step", "rule"])
    cells = frame.astype(object).where(frame.notna(), None)
    return to_csv([list(frame.columns), *cells.itertuples(index=False)])
