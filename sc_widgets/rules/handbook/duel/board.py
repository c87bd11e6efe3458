"""What a page shows of a duel, with its secrets already left out."""

from collections import Counter
from typing import Any

from sc_widgets.core.events import Lens
from sc_widgets.core.play import OUTCOME
from sc_widgets.core.rules import KNOWN
from sc_widgets.core.turns import BEGUN, CYCLE
from sc_widgets.core.view import Display, Lane, Mark, Meter, Race, View
from sc_widgets.rules.handbook.duel import edges, exchange, floor, score, slots
from sc_widgets.rules.handbook.duel.lineup import PARTY
from sc_widgets.rules.handbook.duel.slots import BIASES, FLOOR, FOE, GOAL, LOST, SPEAKER, Debate


def prompt(s: Debate, lens: Lens) -> str:
    """The choice that is open, or nothing if it is not a duelist's."""
    who = s.rules.decider(s)
    if s.waiting[:1] == (exchange.FORFEIT,):
        return f"{who} must give up an edge"
    if s.waiting:
        _, result = exchange.unpack(*s.waiting[1:])
        total = f" {result.total}" if lens.sees(s.rules.total_fact(who)) else " low"
        return f"{who} {f'rolled{total}' if result.passed else 'missed'}. Spend an edge?"
    if not floor.holds(s, who):
        return ""
    if s[SPEAKER]:
        return f"{who} must answer {s[SPEAKER]}'s {s[slots.TACTIC]}"
    if not s[FOE]:
        return f"{who} picks an opponent"
    return f"{who} opens against {s.rules.teams[s[FOE]].label}"


def _tallied(s: Debate, team: str) -> str:
    """The side whose losses make up the figure that is shown for `team`."""
    return team if s.rules.challenge.qualities.drains else s.rules.facing(team)


def standing(s: Debate) -> dict[str, int]:
    return {team: s[LOST, _tallied(s, team)] for team in s.rules.teams}


def _limit(s: Debate, team: str, lens: Lens) -> int | None:
    tallied = _tallied(s, team)
    return score.resolve(s, tallied) if tallied == PARTY or lens.sees(GOAL) else None


def _meter(s: Debate, team: str, lens: Lens) -> Meter:
    limit, tone = _limit(s, team, lens), s.rules.teams[team].side
    if not s.rules.challenge.qualities.drains:
        return Meter("successes", standing(s)[team], limit, tone)
    if limit is None:
        return Meter("momentum lost", s[LOST, team], None, tone)
    return Meter("momentum", score.left(s, team), limit, tone)


def _race(s: Debate, lens: Lens, deadline: int | None) -> Race:
    drains, values = s.rules.challenge.qualities.drains, standing(s)
    lanes = []
    ends: dict[int, list[str]] = {}
    for key, team in s.rules.teams.items():
        lanes.append(Lane(key, team.label, team.side, values[key]))
        if limit := _limit(s, key, lens):
            ends.setdefault(limit, []).append(team.label)
    verb = "is out" if drains else "wins"
    marks = tuple(Mark(f"{' or '.join(names)} {verb}", at, at) for at, names in ends.items())
    return Race("momentum lost" if drains else "successes", tuple(lanes), None, deadline, marks)


def _edges(s: Debate, who: str, lens: Lens) -> list[dict[str, Any]]:
    held = edges.held(s, who) + Counter(() if s[BEGUN] else edges.starting(s, who))
    if not lens.sees(s.rules.guard(who)):
        held = +Counter({edges.ANY: held[edges.ANY] if s[BEGUN] else 0})
    general_first = sorted(held, key=lambda edge: edge != edges.ANY)
    return [{"number": held[edge], "limit": edges.limit(edge)} for edge in general_first]


def _duelist(s: Debate, who: str, lens: Lens) -> dict[str, Any]:
    rules = s.rules
    tactics = rules.tactics[who] if lens.sees(rules.guard(who)) else {}
    return {
        "name": who,
        "edges": _edges(s, who, lens),
        "known": lens.sees(rules.guard(who)),
        "assumed": any(skill.assumed for skill in tactics.values()),
        "tactics": [
            {
                "name": tactic,
                "skill": skill.name,
                "bonus": skill.bonus,
                "sheet": rules.cast[who].bonus(skill.name, rules.skills),
                "repetition": -2 * s[slots.REPEATS, who, skill.name],
            }
            for tactic, skill in tactics.items()
        ],
    }


def _side(s: Debate, key: str, lens: Lens) -> dict[str, Any]:
    team, meter = s.rules.teams[key], _meter(s, key, lens)
    return {
        "label": team.label,
        "tone": team.side,
        "score": meter.value,
        "limit": meter.limit,
        "unit": meter.label,
        "out": s[slots.OUT, key],
        "floor": s[FLOOR] == key and not s[OUTCOME],
        "duelists": [_duelist(s, who, lens) for who in team.duelists],
    }


def _display(s: Debate, lens: Lens) -> Display:
    rules, audience = s.rules, s.rules.challenge.audience

    def total(who: str, value: int) -> int | None:
        return value if lens.sees(rules.total_fact(who)) else None

    # A counter raises the ante before it is rolled, so one that awaits an edge counts.
    countering = bool(s[SPEAKER]) and s.waiting[:1] == (exchange.REROLL,)
    data = {
        "gm": lens.gm,
        "begun": s[BEGUN],
        "over": bool(s[OUTCOME]),
        "open": bool(s[SPEAKER]),
        "dc": total(s[SPEAKER], s[slots.DC]) if s[SPEAKER] else None,
        "ante": s[slots.ANTE] + countering,
        "exchange": [
            {"who": who, "tone": rules.sides[who], "tactic": tactic}
            | {"total": total(who, value), "passed": passed}
            for who, tactic, value, passed in s[slots.TRAIL]
        ],
        "last_win": s[slots.LAST_WIN],
        "sides": [_side(s, key, lens) for key in rules.teams],
        "audience": audience.crowd if audience else "",
        "read": s[KNOWN, PARTY, BIASES],
        "biases": rules.biases if lens.sees(BIASES) else None,
    }
    return Display("duel", data)


def draw(s: Debate, lens: Lens, view: View) -> View:
    rules = s.rules
    deadline = rules.deadline(s) if lens.sees(slots.DEADLINE) else None
    meters = []
    for key, team in rules.teams.items():
        meter = _meter(s, key, lens)
        meters.append(meter._replace(label=f"{team.label}: {meter.label}"))
    for tactic, number in rules.challenge.qualities.specific_completion.items():
        meters.append(Meter(f"Good checks with {tactic}", s[slots.QUOTA, tactic], number, "party"))
    clock = f"Cycle {s[CYCLE]}" + (f" of {deadline}" if deadline else "")
    return view._replace(
        subtitle=f"{rules.title} · CR {rules.rating}",
        clock=f"{clock} · {rules.challenge.frequency} each" if s[CYCLE] else "",
        meters=tuple(meters),
        race=_race(s, lens, deadline),
        displays=(_display(s, lens),),
    )


def tags(s: Debate, who: str, lens: Lens) -> list[str]:
    if who not in s.rules.tactics:
        shunned = s[slots.SHUNNED, who] and lens.sees(s.rules.guard(who))
        return ["cannot seed"] if shunned else []
    found = ["out" if s[slots.OUT, s.rules.team_of[who]] else "duelist"]
    if penalty := s[slots.PENALTY, who] + 2 * s[slots.TEAM_WINS, who]:
        found.append(f"-{penalty}")
    return found
