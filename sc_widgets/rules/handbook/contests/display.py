"""A contest as the table sees it."""

from collections.abc import Iterator, Sequence

from sc_widgets.core import turns
from sc_widgets.core.duration import counted
from sc_widgets.core.events import Lens
from sc_widgets.core.play import OUTCOME
from sc_widgets.core.rules import DAMAGE
from sc_widgets.core.schema import Json
from sc_widgets.core.skills import ABILITIES
from sc_widgets.core.view import Display, Ending, Lane, Mark, Meter, Race, Row, Seat, View
from sc_widgets.rules.handbook.contests import reactions, slots, strain
from sc_widgets.rules.handbook.contests.referee import SENT_OFF, SUPPRESSED
from sc_widgets.rules.handbook.contests.slots import POINTS, WINS, Bout


def tags(s: Bout, who: str, lens: Lens) -> Iterator[str]:
    rules = s.rules
    if any(timer[:2] == (SENT_OFF, who) for timer in s[slots.TIMERS]):
        yield SENT_OFF
    if s[slots.WEARY, who]:
        yield strain.WEARINESS[s[slots.WEARY, who]]
    if s[slots.FOOLED, who]:
        yield "faked out"
    if s[slots.REACTED, who]:
        yield f"{counted(max(0, reactions.left(s, who)), 'reaction')} left"
    if not lens.sees(rules.guard(who)):
        return
    for value, label in s[slots.PENDING, who]:
        yield f"{label} {value:+}"
    if damage := s[DAMAGE, who]:
        total = rules.cast[who].hit_points
        yield f"{damage} nonlethal" + (f" of {total} hp" if total else "")
    for ability in ABILITIES:
        if lost := s[slots.SAPPED, who, ability]:
            yield f"{ability.capitalize()} -{lost}"


def _teams(s: Bout) -> list[Json]:
    rules = s.rules
    acting = None if s[OUTCOME] else rules.team_of.get(s[turns.ACTOR])
    return [
        {
            "name": team.name,
            "side": team.side,
            "members": team.names,
            "points": s[POINTS, number],
            "wins": s[WINS, number],
            "out": bool(s[slots.OUT, number]),
            "acting": number == acting,
        }
        for number, team in enumerate(rules.teams)
    ]


def _seats(s: Bout, seats: Sequence[Seat]) -> Iterator[Seat]:
    """Whoever has the open choice is acting, even in another's turn."""
    choosing = () if s[OUTCOME] else reactions.opening(s).who
    due = turns.order(s)
    for seat in seats:
        if seat.name in choosing:
            yield seat._replace(status="acting")
        elif due and seat.name not in due:
            yield seat._replace(actions_left=0)
        else:
            yield seat._replace(status="done") if seat.status == "acting" else seat


def _race(s: Bout) -> Race:
    rules, challenge = s.rules, s.rules.challenge
    standing = rules.standing(s)
    lanes = tuple(
        Lane(str(number), team.name, team.side, standing[str(number)])
        for number, team in enumerate(rules.teams)
    )
    deadline = challenge.length if challenge.match == 1 else None
    race = Race(rules.unit, lanes, deadline=deadline, period=rules.period.capitalize())
    if not (game := challenge.target):
        return race
    marks = (Mark(counted(n, "game"), n * game, n * game) for n in range(1, challenge.match))
    return race._replace(goal=game * challenge.match, marks=tuple(marks))


def draw(s: Bout, lens: Lens, view: View, seats: Sequence[Seat]) -> View:
    rules, challenge = s.rules, s.rules.challenge
    meters = []
    for number, team in enumerate(rules.teams):
        text = rules.score_text(s, number)
        limit = None if text else challenge.points
        meters.append(Meter(team.name, s[POINTS, number], limit, team.side, text))
    meters += [
        Meter(name, cycles, text=f"{kind} for {counted(cycles, 'cycle')}")
        for kind, name, cycles in s[slots.TIMERS]
        if kind == SUPPRESSED
    ]
    common = {"teams": _teams(s), "bench": tuple(rules.bench), "match": challenge.match}
    clock = rules.clock(s) if s[turns.BEGUN] and not s[OUTCOME] else ""
    return view._replace(
        subtitle=" · ".join(filter(None, (f"Contest ({challenge.kind})", challenge.rating))),
        clock=clock,
        seats=tuple(_seats(s, seats)),
        meters=tuple(meters),
        race=_race(s),
        displays=(Display(rules.board, common | rules.scoreboard(s, lens)),),
    )


def ending(s: Bout) -> Ending:
    rules, outcome = s.rules, s[OUTCOME]
    rows = [Row("Winner", s[slots.WINNER])] if s[slots.WINNER] else []
    for number, team in enumerate(rules.teams):
        score = rules.score_text(s, number) or counted(s[POINTS, number], "point")
        if rules.challenge.match > 1:
            score = f"{counted(s[WINS, number], 'game')}, and {score} in the last"
        rows.append(Row(team.name, score))
    if outcome == "won" and rules.challenge.benefit:
        rows.append(Row("Benefit", rules.challenge.benefit))
    if outcome == "lost" and rules.challenge.penalty:
        rows.append(Row("Penalty", rules.challenge.penalty))
    return Ending(outcome, rules.endings[outcome], tuple(rows), rules.xp if outcome == "won" else 0)
