"""The three initiative qualities."""

from collections.abc import Mapping, Sequence
from itertools import chain, zip_longest

from sc_widgets.core import turns
from sc_widgets.rules.handbook.contests.slots import LINEUP, ORDER, OUT, POSSESSION, RESUME, Bout

RULES = {"standard": "CON-02", "rotational": "CON-03", "possession": "CON-04"}


def arrange(quality: str, ranking: Sequence[str], team_of: Mapping[str, int]) -> tuple[str, ...]:
    """Turn a ranking by initiative roll into the order that the quality gives."""
    if quality == "standard":
        return tuple(ranking)
    teams: dict[int, list[str]] = {}
    for who in ranking:
        teams.setdefault(team_of[who], []).append(who)
    if quality == "possession":
        return tuple(chain(*teams.values()))
    return tuple(who for rank in zip_longest(*teams.values()) for who in rank if who)


def line_up(s: Bout) -> None:
    """Give each team its own order, and the first of them possession."""
    for who in s[ORDER]:
        team = s.rules.team_of[who]
        s[LINEUP, team] = (*s[LINEUP, team], who)
    s[POSSESSION] = s.rules.team_of[s[ORDER][0]]


def in_play(s: Bout) -> list[str]:
    """Everyone whose team is still in the game, in order."""
    gone = [team for team in range(len(s.rules.teams)) if s[OUT, team]]
    return [who for who in s[ORDER] if s.rules.team_of[who] not in gone]


def team_order(s: Bout) -> list[int]:
    return list(dict.fromkeys(s.rules.team_of[who] for who in s[ORDER]))


def in_possession(s: Bout) -> Sequence[str]:
    """Those of the team in possession who have yet to act in its pass through the order."""
    team = s[POSSESSION]
    rest = s[LINEUP, team][s[RESUME, team] :]
    return s[LINEUP, team] if all(s[turns.AWAY, who] for who in rest) else rest


def note_turn(s: Bout, who: str) -> None:
    team = s.rules.team_of[who]
    names = s[LINEUP, team]
    s[RESUME, team] = (names.index(who) + 1) % len(names)


def turn_over(s: Bout) -> None:
    """Possession passes to the next team, which ends the cycle."""
    teams = team_order(s) if len(s.rules.teams) > 2 else [0, 1]
    after = teams.index(s[POSSESSION]) + 1
    team = next(team for team in teams[after:] + teams[:after] if not s[OUT, team])
    s[POSSESSION] = team
    s.say("CON-04", f"Possession passes to {s.rules.teams[team]}.")
    cut_short(s)


def cut_short(s: Bout) -> None:
    """Nobody else takes a turn in this cycle."""
    turns.seat(s, ())
    s[turns.ACTOR] = ""
    s[turns.STIRRED] = True
