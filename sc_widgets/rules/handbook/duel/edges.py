"""Edges: the rerolls that a duelist holds, and what each may be spent on.

An edge is stored as its limit: `any`, a tactic, `against` a tactic, or `SET_UP`.
"""

from collections import Counter
from collections.abc import Iterator

from sc_widgets.rules.handbook.duel.sheets import BONUS_PER_EDGE
from sc_widgets.rules.handbook.duel.slots import AID, EDGES, TACTIC, Debate
from sc_widgets.rules.handbook.duel.tactics import TACTICS

ANY = "any"
#: What a spurious argument earns.
SET_UP = "mockery, red herring or wit"
#: Allies' aid, which counts as edges for the next check alone.
AIDED = "aid"


def against(tactic: str) -> str:
    return f"against {tactic}"


def limit(edge: str) -> str:
    """What an edge is good for: `for logic`, `against wit`."""
    if edge.startswith("against"):
        return edge
    return {ANY: "for any tactic", AIDED: "for the next check"}.get(edge, f"for {edge}")


def starting(s: Debate, who: str) -> Iterator[str]:
    """The edges that come from a duelist's sheet: from skill bonuses, and from features."""
    bonuses = s.rules.cast[who].bonuses
    yield from [ANY] * bonuses.get("duel edges", 0)
    for tactic in TACTICS:
        yield from [tactic] * bonuses.get(f"{tactic} edges", 0)
    for tactic, skill in s.rules.tactics[who].items():
        yield from [tactic] * skill.edges


def held(s: Debate, who: str) -> Counter[str]:
    return Counter(s[EDGES, who]) + Counter({AIDED: s[AID, who] // BONUS_PER_EDGE})


def usable(s: Debate, who: str, tactic: str) -> dict[str, int]:
    """How many of each kind could reroll this tactic now, the narrowest kind first."""
    kinds = [against(s[TACTIC]), tactic]
    if tactic in ("mockery", "red herring", "wit"):
        kinds.append(SET_UP)
    have = {kind: s[EDGES, who].count(kind) for kind in (*kinds, ANY)}
    aid = {AIDED: s[AID, who] // BONUS_PER_EDGE}
    return {kind: number for kind, number in (aid | have).items() if number}


def gain(s: Debate, who: str, *edges: str) -> None:
    s[EDGES, who] = tuple(sorted((*s[EDGES, who], *edges)))


def spend(s: Debate, who: str, edge: str) -> None:
    if edge == AIDED:
        s.add((AID, who), -BONUS_PER_EDGE)
        return
    left = list(s[EDGES, who])
    left.remove(edge)
    s[EDGES, who] = tuple(left)
