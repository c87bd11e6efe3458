"""The tables behind a result, as plain rows."""

from collections import defaultdict
from functools import cached_property
from typing import Any, NamedTuple

from sc_widgets.analysis.findings import UNRESOLVED, Findings
from sc_widgets.analysis.memo import Memo
from sc_widgets.analysis.packing import STEP
from sc_widgets.core.characters import SWAY_LEVELS
from sc_widgets.core.play import OUTCOME, Play
from sc_widgets.core.rules import DAMAGE, EARNED, TIER
from sc_widgets.core.state import State
from sc_widgets.core.turns import CYCLE
from sc_widgets.rules.handbook.general import General
from sc_widgets.rules.handbook.influence import Influence
from sc_widgets.rules.handbook.slots import DEMERITS

#: The shares of games that lie below a band's low, middle and high values.
QUANTILES = (0.1, 0.5, 0.9)
#: Bands stop once no more than this share of games is still going.
STRAGGLERS = 0.01
ANYONE = "anyone"


class Band(NamedTuple):
    """Where a lane of the race chart stands at the end of a cycle. Finished games stay put."""

    cycle: int
    low: int
    median: int
    high: int


class TierRow(NamedTuple):
    outcome: str
    tier: str
    chance: float


class CycleRow(NamedTuple):
    cycle: int
    outcome: str
    chance: float


class CharacterRow(NamedTuple):
    name: str
    earned: float
    share: float
    damage: float


class SwayRow(NamedTuple):
    npc: str
    who: str
    none: float
    minor: float
    moderate: float
    major: float


def quantiles(weights: dict[int, float]) -> list[int]:
    total, below = sum(weights.values()), 0.0
    found: list[int] = []
    for value in sorted(weights):
        below += weights[value]
        found += [value for share in QUANTILES[len(found) :] if below >= share * total - 1e-12]
    return found


def standing(s: Play[Any]) -> tuple[tuple[str, int], ...]:
    return tuple(s.rules.standing(s).items())


def _sway(s: Play[Influence], npc: str) -> tuple[int, ...]:
    return tuple(s.rules.sway(s, who, npc) for who in s.rules.party.names)


class Figures:
    """Each is worked out when first asked for. Totals include the game so far."""

    def __init__(self, findings: Findings, state: State) -> None:
        self._findings = findings
        self._state = state
        self._rules = findings.rules

    @cached_property
    def _memo(self) -> Memo:
        # One of its own, so that a result kept in a notebook does not keep all the trees.
        return Memo(self._rules, layout=self._findings.layout)

    @cached_property
    def tiers(self) -> list[TierRow]:
        chances = self._findings.chances(OUTCOME, TIER)
        rows = [TierRow(end or UNRESOLVED, tier, p) for (end, tier), p in chances.items()]
        ends = [*self._rules.endings, UNRESOLVED]
        return sorted(rows, key=lambda row: (ends.index(row.outcome), _counted(row.tier)))

    @cached_property
    def cycles(self) -> list[CycleRow]:
        chances = self._findings.chances(CYCLE, OUTCOME)
        return sorted(CycleRow(cycle, end, p) for (cycle, end), p in chances.items() if end)

    @cached_property
    def length(self) -> dict[int, float]:
        """The chance of ending in each cycle."""
        chances: dict[int, float] = defaultdict(float)
        for row in self.cycles:
            chances[row.cycle] += row.chance
        return dict(chances)

    @cached_property
    def bands(self) -> dict[str, tuple[Band, ...]]:
        total = 0.0
        finished: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        bands: dict[str, list[Band]] = defaultdict(list)
        for cycle, positions in enumerate(self._findings.by_cycle(), self._state[CYCLE]):
            total = total or sum(positions.values())
            lanes = {lane: defaultdict(float, values) for lane, values in finished.items()}
            going = 0.0
            for position, weight in positions.items():
                going += weight if position & STEP else 0
                for lane, value in self._memo.ask(position, standing):
                    lanes.setdefault(lane, defaultdict(float))[value] += weight
                    if not position & STEP:
                        finished[lane][value] += weight
            for lane, values in lanes.items():
                bands[lane].append(Band(cycle, *quantiles(values)))
            if going <= STRAGGLERS * total:
                break
        return {lane: tuple(each) for lane, each in bands.items()}

    @cached_property
    def characters(self) -> list[CharacterRow]:
        gains, state = self._findings.gains(), self._state
        earned = {who: state[EARNED, who] + gains[EARNED, who] for who in self._rules.party.names}
        damage = {who: state[DAMAGE, who] + gains[DAMAGE, who] for who in earned}
        # Somebody who loses ground, as at poker, has no share.
        total = sum(max(0, own) for own in earned.values())
        return [
            CharacterRow(who, own, max(0, own) / total if total else 0.0, damage[who])
            for who, own in earned.items()
        ]

    @cached_property
    def demerits(self) -> dict[str, float]:
        rules = self._rules
        if not isinstance(rules, General) or not rules.max_demerits:
            return {}
        return {pool: self._findings.mean((DEMERITS, pool)) for pool in rules.pools("party")}

    @cached_property
    def sway(self) -> list[SwayRow]:
        rules, findings = self._rules, self._findings
        rows = []
        for npc in rules.targets if isinstance(rules, Influence) else ():
            together: dict[tuple[int, ...], float] = defaultdict(float)
            for position, weight in findings.endings.items():
                together[self._memo.ask(position, _sway, npc)] += weight / (findings.games or 1)
            for place, who in enumerate((ANYONE, *rules.party.names)):
                chances = [0.0] * len(SWAY_LEVELS)
                for levels, chance in together.items():
                    chances[(max(levels), *levels)[place]] += chance
                rows.append(SwayRow(npc, who, *chances))
        return rows


def _counted(tier: str) -> tuple[int, str]:
    """Sorts `2 objectives` before `10 objectives`."""
    number = tier.partition(" ")[0]
    return int(number) if number.isdecimal() else 0, tier
