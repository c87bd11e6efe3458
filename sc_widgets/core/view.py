"""What a page draws. A view is plain data, already stripped of what its viewer may not see."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

Side = Literal["party", "opposition"]
SIDES: tuple[Side, ...] = ("party", "opposition")
Tone = Literal["party", "opposition", "danger", "neutral"]


class Seat(NamedTuple):
    """One character in the turn order."""

    name: str
    side: Side
    status: Literal["acting", "waiting", "done", "away"]
    actions_left: int
    tags: tuple[str, ...] = ()


class Meter(NamedTuple):
    """A figure in the page's header: completion, the clock, demerits."""

    label: str
    value: int
    limit: int | None = None
    tone: Tone = "neutral"
    #: Shown in place of the number, if given.
    text: str = ""


class Lane(NamedTuple):
    """One line of the race chart. `key` names it in `Rules.standing`."""

    key: str
    label: str
    side: Side
    value: int
    #: `(cycle, value)` for each cycle so far. The game fills these in from its log.
    points: tuple[tuple[int, int], ...] = ()


class Mark(NamedTuple):
    """A threshold, obstacle or limit from `start` to `end` on the completion axis."""

    label: str
    start: int
    end: int
    kind: str = "threshold"
    note: str = ""


class Race(NamedTuple):
    """Completion by cycle. With `track`, the lanes are also drawn as tokens on a course."""

    unit: str
    lanes: tuple[Lane, ...]
    goal: int | None = None
    deadline: int | None = None
    marks: tuple[Mark, ...] = ()
    track: bool = False
    period: str = "Cycle"


class Row(NamedTuple):
    """A labelled line of a stat block or card."""

    label: str
    text: str


class Section(NamedTuple):
    title: str
    rows: tuple[Row, ...]


class Board(NamedTuple):
    """A table that is particular to one rule set, such as its objectives or score sheet."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Display(NamedTuple):
    """A picture that is particular to one game, drawn by `widgets/templates/boards/<kind>.html`."""

    kind: str
    data: Mapping[str, Any]


class Standing(NamedTuple):
    """One side's or character's sway with an NPC. `needed` is None while it is a secret."""

    label: str
    side: Side
    level: int
    earned: int
    needed: int | None


class Trait(NamedTuple):
    """A bias, strength or weakness that the GM can tap to apply to the next check."""

    key: str
    kind: str
    text: str
    modifier: int
    discovered: bool
    #: Whether it applies to the acting character without a tap.
    automatic: bool = False


class Npc(NamedTuple):
    name: str
    rows: tuple[Row, ...]
    traits: tuple[Trait, ...]
    standings: tuple[Standing, ...]


class Ending(NamedTuple):
    outcome: str
    headline: str
    rows: tuple[Row, ...] = ()
    xp: int = 0


class View(NamedTuple):
    """Everything on the table at one moment, for one viewer."""

    title: str
    subtitle: str
    goal: str
    clock: str
    #: What is being decided, such as "Ash's turn".
    prompt: str
    seats: tuple[Seat, ...]
    meters: tuple[Meter, ...] = ()
    race: Race | None = None
    npcs: tuple[Npc, ...] = ()
    boards: tuple[Board, ...] = ()
    displays: tuple[Display, ...] = ()
    ending: Ending | None = None


class Line(NamedTuple):
    """One worded event. `step` is the position in the game's history that it came from."""

    step: int
    cycle: int
    kind: str
    who: str
    rule: str
    text: str
