"""Searching a challenge's knobs for a chance of winning, and for a length."""

from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Executor
from math import ceil, inf, isnan, log2
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple

from sc_widgets.analysis.result import frame
from sc_widgets.core.errors import SkillChallengeError, unknown
from sc_widgets.design.bench import Bench, Enquiry, Watch, asking, playable
from sc_widgets.design.knobs import GROUPS, OFF, Knob, changes_in_words
from sc_widgets.design.variants import Job, Measure, Variants
from sc_widgets.library import ChallengeSource, PartySource, load_rules

if TYPE_CHECKING:
    import pandas as pd

#: How near counts as "about": in chance, and in cycles or as a share of them.
NEAR, NEAR_CYCLES, NEAR_SHARE = 0.03, 0.5, 0.15
#: Where few ways are near, those this close are offered too.
CLOSE = 0.05
#: The rough misses that are worth a full count: if no way is near, and beside one that is.
_WORTH_CONFIRMING, _WORTH_ADDING = 2.2, 1.3
_FAR = 0.15
#: Where odds are simulated: the margin while searching, and that of what is offered.
ROUGH, FINE = 0.04, 0.015
#: The seconds that exact odds may take, and that a simulation may, at each of those stages.
_SEARCHING: dict[str, Any] = {"effort": 0.05, "seconds": 2}
_CONFIRMING: dict[str, Any] = {"effort": 0.3}
MOST_WAYS, ENOUGH_WAYS = 4, 3
_ROUNDS = 5
_USUAL_FAILURES = 4
#: A count this short is a coarse knob, so these steps of it are each tried with the DC.
_SHORT, _OTHER_LENGTHS = 10, (3, 2, -2)
#: Two counts with this many times the margin make one with the margin itself.
_HALVED = 1.41

#: A value for each knob that has been moved.
Point = dict[str, int]
Seen = dict[tuple[tuple[str, int], ...], Measure]
Step = Generator[Job, Measure, tuple[Point, Measure]]


class Goal(NamedTuple):
    chance: float
    cycles: float | None

    @classmethod
    def of(cls, chance: Any, cycles: Any) -> "Goal":
        if not isinstance(chance, Real) or not 0 < float(chance) < 1:
            raise SkillChallengeError(
                f"'chance' lies between 0 and 1, like 0.7, not {chance!r:.40}."
            )
        if cycles is not None and not (isinstance(cycles, Real) and 1 <= float(cycles) <= 100):
            raise SkillChallengeError(f"'cycles' is a number from 1 to 100, not {cycles!r:.40}.")
        return cls(float(chance), None if cycles is None else float(cycles))

    def off_pace(self, found: Measure) -> float:
        if self.cycles is None:
            return 0.0
        off = abs(found.cycles - self.cycles) / max(NEAR_CYCLES, NEAR_SHARE * self.cycles)
        return inf if isnan(off) else off

    def miss(self, found: Measure) -> float:
        """1 or less is near enough. A game that may never end is no answer."""
        if found.error or found.endless > NEAR / 3:
            return inf
        return max(abs(found.win - self.chance) / NEAR, self.off_pace(found))


class Way(NamedTuple):
    values: Point
    found: Measure


class Tuner:
    """Each enquiry walks from the challenge as it is. Any point that one passes may be offered."""

    def __init__(
        self, bench: Bench, variants: Variants, knobs: list[Knob], goal: Goal, ways: int = MOST_WAYS
    ) -> None:
        self._ways = ways
        # New games, or the luck that made a point look best would flatter it again.
        seed = f"{bench.settings.get('seed', 0)} again"
        self._finely: dict[str, Any] = _CONFIRMING | {"margin": FINE} | bench.settings
        self._finely["seed"] = seed
        self._variants = variants
        self._knobs = knobs
        self._goal = goal
        self._settings = _SEARCHING | bench.settings | {"margin": ROUGH}
        self._seen: Seen = {}
        #: The figures that are certain enough to offer.
        self._sure: Seen = {}
        #: Where each first walk stopped, if it fell short and if it seemed not to.
        self._ends: list[tuple[Point, Knob]] = []
        self._hits: list[tuple[Point, Knob]] = []
        self._longest = inf

    def search(self) -> Generator[list[Enquiry], None, list[Way]]:
        """Yields each stage's enquiries, and returns the ways to offer."""
        yield [self._look({})]
        base = playable(self._seen[()])
        usual = 0 if isnan(base.cycles) else base.cycles
        # A far longer scene is another scene, and is wanted only if nothing else may change.
        self._longest = 1 + 2 * usual if self._knobs[1:] else 5 + 3 * usual
        self._longest = 2 * self._goal.cycles if self._goal.cycles else self._longest
        if base.method == "simulated":
            self._settings |= {"method": "simulated"}
        if self._goal.miss(base) <= 1:
            yield self._confirmations([{}])
        yield list(self._first_walks())
        further = self._further()
        if self._reached(self._seen) < min(self._ways, ENOUGH_WAYS):
            yield next(further)
        for again in range(_ROUNDS):
            while not self._reached(self._seen) and (stage := next(further, None)) is not None:
                yield stage
            slack = _WORTH_ADDING if again or self._reached(self._seen) else _WORTH_CONFIRMING
            likely = self._offers(self._seen, slack, self._ways)[: self._ways]
            yield self._confirmations([way.values for way in likely])
            if self._reached(self._sure):
                break
        return self._offers(self._sure, CLOSE / NEAR)[: self._ways] or [Way({}, base)]

    def _reached(self, seen: Seen) -> int:
        return sum(self._near(way.found) for way in self._offers(seen, 1))

    def _offers(self, seen: Seen, slack: float, enough: int = ENOUGH_WAYS) -> list[Way]:
        """The best point for each set of knobs: those near enough, the smallest change first.

        If they are not `enough`, those within `slack` follow. If there are none, the nearest.
        """

        def rank(way: Way) -> tuple[float, float, str]:
            miss = self._goal.miss(way.found)
            return max(1, miss), self._distance(way.values) + miss / 2, str(way.values)

        ways = (Way(dict(key), found) for key, found in seen.items())
        ranked = sorted(filter(self._is_felt, ways), key=rank)
        best: dict[frozenset[str], Way] = {}
        for way in ranked:
            miss = self._goal.miss(way.found)
            wanted = miss <= 1 or (miss <= slack and len(best) < enough)
            if not best or (wanted and not self._padded(way)):
                best.setdefault(frozenset(way.values), way)
        return list(best.values())[:MOST_WAYS]

    def _is_felt(self, way: Way) -> bool:
        """False for a new deadline that games seldom reach."""
        added = (k for k in self._knobs if k.group == "deadline" and k.value == OFF)
        return all(way.found.long >= way.values.get(knob.key, 0) for knob in added)

    def _distance(self, point: Point) -> float:
        """1 for each knob moved, and 1 more for 4 points of DC or for doubling a count."""
        total = 0.0
        for key, value in point.items():
            knob = self._variants.knobs[key]
            if knob.is_modifier:
                total += abs(value - knob.value) / 4
            elif knob.value != OFF:
                total += abs(log2(value / knob.value))
        return len(point) + total

    def _padded(self, way: Way) -> bool:
        """Whether it comes to much the same without one of its changes."""
        found, pace = way.found, self._goal.off_pace
        rests = (tuple(p for p in way.values.items() if p[0] != key) for key in way.values)
        return any(
            abs(other.win - found.win) < (NEAR + other.margin) / 2
            and abs(pace(other) - pace(found)) < 0.5
            for other in filter(None, map(self._seen.get, rests))
        )

    def _near(self, found: Measure) -> bool:
        return self._goal.miss(found) <= 1

    def _look(self, point: Point, closely: bool = False) -> Step:
        """Unless `closely`, a point that is plainly not near gets only a glance."""
        job, aim = self._variants.job(point, **self._settings), self._goal.chance
        if not closely:
            job = job._replace(wanted=(aim - NEAR, aim + NEAR))
        found = self._sure.get(job.values) or (yield job)
        if found.margin < self._seen.setdefault(job.values, found).margin:
            self._seen[job.values] = found
        return point, found

    def _counts(self, point: Point, halved: bool) -> list[Job]:
        """The jobs that play enough games to stand behind a figure."""
        if not halved:
            return [self._variants.job(point, **self._finely)]
        margin, seed = min(0.5, _HALVED * self._finely["margin"]), self._finely["seed"]
        halves = (self._finely | {"margin": margin, "seed": f"{seed} {half}"} for half in (1, 2))
        return [self._variants.job(point, **half) for half in halves]

    def _count(self, point: Point, halved: bool = False) -> Generator[Job, Measure, Measure]:
        first, *rest = self._counts(point, halved)
        found = self._seen[first.values]
        if found.margin and first.values not in self._sure:
            found = yield first
            if rest and found.margin:
                found = found.pooled((yield rest[0]))
        self._seen[first.values] = self._sure[first.values] = found
        return found

    def _confirmations(self, points: list[Point]) -> list[Enquiry]:
        """A lone count would leave cores idle, so it is played as two halves at once."""
        keys = (self._variants.job(point).values for point in points)
        simulated = [dict(k) for k in keys if self._seen[k].margin and k not in self._sure]
        halved = self._ways > 1 and len(simulated) == 1
        ahead = [asking(self._counts(simulated[0], halved)[1])] if halved else []
        return [*(self._confirm(point, halved) for point in points), *ahead]

    # The walks

    def _first_walks(self) -> Iterator[Enquiry]:
        cycles, knobs = self._goal.cycles, self._knobs
        if cycles is None:
            yield from (self._walk({}, knob, None) for knob in knobs)
            return
        pace = next((knob for knob in knobs if knob.paces), None)
        start: Point = {}
        for clock in (knob for knob in knobs if knob.group == "deadline" and knob is not pace):
            start = {clock.key: ceil(cycles) + 1} if OFF < clock.value < cycles else {}
            for allowed in (ceil(cycles), ceil(cycles) + 1):
                for knob in knobs:
                    if knob is pace or (knob.group == "dcs" and knob.harder):
                        yield self._walk({clock.key: allowed}, knob, pace)
        yield from (self._walk(start, knob, pace) for knob in knobs if knob.group != "deadline")
        if pace is None or len(knobs) == 1:
            yield from (self._walk({}, knob, None) for knob in knobs if knob.group == "deadline")

    def _walk(self, point: Point, knob: Knob, pace: Knob | None) -> Enquiry:
        """Set the length with `pace` and the chance with `knob`, by turns, until both hold."""
        point, found = yield from self._look(point)
        for _ in range(_ROUNDS if pace else 1):
            before = point
            if pace and self._goal.cycles and 0.5 < self._goal.off_pace(found) < inf:
                ratio = max(0.25, min(4, self._goal.cycles / found.cycles))
                value = _within(pace, round(_value(point, pace) * ratio))
                point = point | {pace.key: value}
            point, found = yield from self._solve(point, knob)
            if self._near(found) or point == before or abs(found.win - self._goal.chance) > 0.25:
                break
        if self._near(found):
            self._hits.append((point, knob))
        elif not found.error:
            # A long scene that still falls short is no place to search from.
            vain = knob.paces and not pace and found.win > self._goal.chance + CLOSE
            self._ends.append(({} if vain else point, knob))

    def _further(self) -> Iterator[list[Enquiry]]:
        """The stages to try, in turn, where single knobs are too coarse or run out."""
        ends = sorted(self._ends, key=str)
        polishing = [self._polish(point, knob) for point, knob in ends]
        lengths: list[Enquiry] = [
            self._solve(point | {pace.key: _within(pace, pace.value + step)}, knob)
            for pace in self._knobs
            if pace.paces and pace.value <= _SHORT and not self._goal.cycles
            for point, knob in ends
            if knob.is_modifier and knob.harder
            for step in _OTHER_LENGTHS
        ]
        # Two knobs leave little to polish, and cores to spare.
        yield from (polishing, lengths) if self._knobs[2:] else [polishing + lengths]
        # By now a full count has shown that these only looked near.
        yield [self._polish(point, knob) for point, knob in sorted(self._hits, key=str)]

    def _polish(self, point: Point, last: Knob) -> Enquiry:
        """One knob was too coarse, or ran out: make up the rest with each of the others."""
        others = (knob for knob in self._knobs if knob is not last and knob.harder)
        for knob in sorted(others, key=lambda knob: not knob.is_modifier):
            here = point
            if abs((yield from self._look(point))[1].win - self._goal.chance) > _FAR:
                # All the work is left to this knob, so start where its own walk ended.
                own = [_value(end, k) for end, k in sorted(self._ends, key=str) if k is knob]
                here = point | {knob.key: own[0]} if own else point
            for nudge in (0, 1, -1):
                here = here | {last.key: _within(last, _value(point, last) + nudge)}
                here, found = yield from self._solve(here, knob, stride=1)
                if self._near(found):
                    return
                if self._goal.off_pace(found) > 2 or abs(found.win - self._goal.chance) > _FAR:
                    break

    def _confirm(self, point: Point, halved: bool) -> Enquiry:
        """If a point falls short on a full count, try a step on."""
        found = yield from self._count(point, halved)
        moved = [knob for knob in self._knobs if knob.harder and knob.key in point]
        if moved and 1 < self._goal.miss(found) < 3 and self._goal.off_pace(found) <= 1:
            knob = max(moved, key=lambda knob: (not knob.is_modifier, point[knob.key]))
            step = 1 if knob.is_modifier else max(1, point[knob.key] // 30)
            step *= knob.harder if found.win > self._goal.chance else -knob.harder
            point, rough = yield from self._look(
                point | {knob.key: _within(knob, point[knob.key] + step)}
            )
            if self._goal.miss(rough) < min(_WORTH_CONFIRMING, self._goal.miss(found) + 0.5):
                yield from self._count(point)

    def _solve(self, point: Point, knob: Knob, stride: int = 0) -> Step:
        """Turn one knob until the chance is nearest: stride out to pass it, then close in."""
        target = self._goal.chance
        point, found = yield from self._look(point)
        if knob.is_limit and _value(point, knob) == OFF and not found.error:
            if found.win < target + NEAR and knob.harder:
                return point, found
            usual = _USUAL_FAILURES if knob.group == "failures" else min(knob.high, found.cycles)
            point, found = yield from self._look(point | {knob.key: _within(knob, ceil(usual))})
        tried = {_value(point, knob): found}

        def look(value: int, closely: bool = False) -> Generator[Job, Measure, Measure]:
            _, tried[value] = yield from self._look(point | {knob.key: value}, closely)
            return tried[value]

        near, far = _value(point, knob), None
        above = found.win > target
        stride = stride or (2 if knob.is_modifier else max(1, near // 4))
        direction = knob.harder if above else -knob.harder
        if not direction and not found.error and abs(found.win - target) > NEAR:
            probe = _within(knob, near + 2 * stride)
            found = yield from look(near, closely=True)
            gain = (yield from look(probe, closely=True)).win - found.win
            if abs(gain) > max(0.01, found.margin):
                direction = 1 if (gain < 0) == above else -1
        while direction and abs(tried[near].win - target) > NEAR / 2:
            if far is None:
                value, stride = _within(knob, near + direction * stride), 2 * stride
                if knob.paces and tried[near].cycles > 0:
                    value = min(value, max(near, int(near * self._longest / tried[near].cycles)))
            else:
                share = (target - tried[near].win) / (tried[far].win - tried[near].win)
                value = near + round((far - near) * max(0.25, min(0.75, share)))
            if value in (near, far) or (here := (yield from look(value))).error:
                break
            if (here.win > target) != above:
                far = value
            elif here.cycles > max(self._longest, tried[near].cycles):
                break
            else:
                near = value
            if abs(here.win - target) <= NEAR / 2:
                break
        best = min(tried, key=lambda v: inf if tried[v].error else abs(tried[v].win - target))
        if knob.group == "deadline" and knob.value == OFF and 0 < tried[best].long < best:
            # Games seldom reach it, so one that they do reach comes to much the same.
            yield from look(best := tried[best].long)
        return point | {knob.key: best}, tried[best]


def _value(point: Point, knob: Knob) -> int:
    return point.get(knob.key, knob.value)


def _within(knob: Knob, value: int) -> int:
    return max(knob.low + knob.is_limit, min(knob.high, value))


def unlocked(variants: Variants, names: str | Iterable[str] | None) -> list[Knob]:
    """The challenge's knobs that `names` picks out, by group or by key."""
    own = [knob for knob in variants.knobs.values() if knob.group != "party"]
    if names is None:
        return own
    chosen = list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    known = dict.fromkeys([*GROUPS, *(knob.key for knob in own)])
    for name in chosen:
        if name not in known:
            raise unknown("knob", name, known)
    if picked := [knob for knob in own if knob.key in chosen or knob.group in chosen]:
        return picked
    offered = ", ".join(dict.fromkeys(knob.group for knob in own))
    raise SkillChallengeError(f"Unlock a knob that this challenge has: {offered}.")


def run_tuners(bench: Bench, tuners: list[Tuner]) -> list[list[Way]]:
    """Several searches side by side, a stage at a time."""
    searches = {place: tuner.search() for place, tuner in enumerate(tuners)}
    results: list[list[Way]] = [[] for _ in tuners]
    while searches:
        enquiries = []
        for place, search in list(searches.items()):
            try:
                enquiries += next(search)
            except StopIteration as end:
                results[place] = end.value
                del searches[place]
        bench.run("Searching", enquiries)
    return results


def tune(
    challenge: ChallengeSource,
    party: PartySource | None = None,
    chance: float = 0.7,
    cycles: float | None = None,
    knobs: str | Iterable[str] | None = None,
    *,
    executor: Executor | None = None,
    watch: Watch | None = None,
    **settings: Any,
) -> "pd.DataFrame":
    """Up to four ways to give `party` about this `chance` of winning, in about so many `cycles`.

    `knobs` unlocks only some of "dcs", "completion", "deadline", "failures" and "opposition".
    Each row has its `changes`, `win`, `margin`, `cycles`, `method` and the tuned `challenge`.
    `reached` is whether it is within 3 points, and half a cycle or 15% of the length. Rows that
    are not come last. If the first is not, no way was found and it is the nearest.
    """
    goal, variants = Goal.of(chance, cycles), Variants(load_rules(challenge, party))
    bench = Bench(executor, watch, **settings)
    (ways,) = run_tuners(bench, [Tuner(bench, variants, unlocked(variants, knobs), goal)])
    rows = [
        (
            changes_in_words(variants.knobs, values) or "No change",
            *(found.win, found.margin, found.cycles, found.method, goal.miss(found) <= 1),
            variants.challenge(values),
        )
        for values, found in ways
    ]
    return frame(rows, ("changes", "win", "margin", "cycles", "method", "reached", "challenge"))
