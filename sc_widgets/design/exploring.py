"""How the odds answer to the knobs, to the party, to good play and to the house rules."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from itertools import islice, product
from math import hypot
from numbers import Integral
from typing import TYPE_CHECKING, Any

from sc_widgets.analysis.result import frame
from sc_widgets.core.errors import SkillChallengeError, unknown
from sc_widgets.core.rules import Challenge
from sc_widgets.design.bench import Bench, Watch, playable
from sc_widgets.design.editing.layouts import label
from sc_widgets.design.knobs import OFF, Knob
from sc_widgets.design.variants import Job, Measure, Variants
from sc_widgets.library import ChallengeSource, PartySource, load_rules
from sc_widgets.rules import rules_for

if TYPE_CHECKING:
    import pandas as pd

MAX_CELLS = _LARGEST = 10_000
#: The margins of a simulated sweep's cells, and of figures that are set against each other.
SWEPT, COMPARED = 0.03, 0.015
#: A simulated sweep first gives this many values of each knob these few seconds.
_COARSE, _GLANCE = 5, 0.25
#: Seconds of work for exact odds: for a whole sweep, and for any one cell.
_EFFORT, _MOST_EFFORT = 16, 0.6
POLICIES = ("simple", "teamwork", "best")

#: Knobs by key, each with its values or with how many to take around its present one.
Axes = str | Sequence[str] | Mapping[str, Iterable[int] | int]


def knobs(challenge: ChallengeSource, party: PartySource | None = None) -> "pd.DataFrame":
    """What can be tuned or swept, by key: its `group`, `label`, `value`, `low` and `high`."""
    found = Variants(load_rules(challenge, party)).knobs.values()
    return frame((knob[:6] for knob in found), Knob._fields[:6]).set_index("key")


def around(knob: Knob, number: int) -> list[int]:
    """Up to `number` evenly spaced values that take in the present one."""
    low = knob.low + knob.is_limit
    step = (
        1
        if knob.is_modifier or knob.group == "party"
        else max(1, min(2 * knob.value, knob.high - low) // number)
    )
    below = min(number // 2, max(0, knob.value - low) // step)
    first = max(low, knob.value - below * step)
    last = min(knob.high, first + (number - 1) * step)
    missing = min(number - 1 - (last - first) // step, (first - low) // step)
    return list(range(first - missing * step, last + 1, step))


def _axes(variants: Variants, axes: Axes) -> dict[str, list[int]]:
    if not isinstance(axes, Mapping):
        keys = list(axes) if isinstance(axes, Iterable) and not isinstance(axes, str) else [axes]
        axes = dict.fromkeys(keys, 20 if len(keys) == 1 else 9)
    if len(axes) not in (1, 2):
        raise SkillChallengeError("Sweep one knob, or two different ones.")
    found = {}
    for key, given in axes.items():
        if key not in variants.knobs:
            raise unknown("knob", key, variants.knobs)
        if isinstance(given, int):
            given = around(variants.knobs[key], max(1, min(given, MAX_CELLS)))
        values = list(islice(given, MAX_CELLS + 1)) if isinstance(given, Iterable) else []
        if not values or not all(
            isinstance(v, Integral) and abs(int(v)) <= _LARGEST for v in values
        ):
            raise SkillChallengeError(
                f"Give '{key}' some whole numbers up to {_LARGEST:,}, such as range(10, 30)."
            )
        found[key] = sorted(set(map(int, values)))
        knob = variants.knobs[key]
        if knob.group == "party" and not knob.low <= min(values) <= max(values) <= knob.high:
            raise SkillChallengeError(f"'{key}' runs from {knob.low} to {knob.high}.")
    sizes = [len(values) for values in found.values()]
    if sizes[0] * (sizes[1] if sizes[1:] else 1) > MAX_CELLS:
        raise SkillChallengeError(f"A sweep has at most {MAX_CELLS:,} cells. Give fewer values.")
    return found


def _fineness(values: list[int]) -> dict[int, int]:
    """0 for the few values of a coarse grid, and more for each halving of its gaps."""
    found: dict[int, int] = {}
    level, points = 0, _COARSE
    while len(found) < len(values):
        for place in range(points):
            found.setdefault(values[round(place * (len(values) - 1) / (points - 1))], level)
        level, points = level + 1, 2 * points - 1
    return found


def sweep(
    challenge: ChallengeSource,
    party: PartySource | None = None,
    over: Axes = "dc",
    *,
    executor: Executor | None = None,
    watch: Watch | None = None,
    **settings: Any,
) -> "pd.DataFrame":
    """The odds at every value of one knob, or at every pair of values of two.

    `over` is a key from `knobs`, two keys, or a mapping such as `{"dc": range(15, 30)}`.
    There is a column for each knob, then `win`, `margin`, `cycles` and `method`. A cell that
    cannot be played has no figures, and its `method` says why. Cells are exact if that is quick
    for so many; `method="exact"` insists.
    """
    variants = Variants(load_rules(challenge, party))
    axes = _axes(variants, over)
    bench = Bench(executor, watch, **settings)
    cells = list(product(*axes.values()))
    effort = max(0.01, min(_MOST_EFFORT, _EFFORT / len(cells)))
    settings = {"margin": SWEPT, "effort": effort} | settings
    probe = settings if settings.get("method") == "exact" else settings | {"seconds": _GLANCE}
    if playable(*bench.measure("Sizing up", [variants.job({}, **probe)])).margin:
        settings |= {"method": "simulated"}
    fineness = [_fineness(values) for values in axes.values()]

    def level(cell: tuple[int, ...]) -> int:
        return max(each[value] for each, value in zip(fineness, cell, strict=True))

    def jobs(cells: Iterable[tuple[int, ...]], **own: Any) -> dict[tuple[int, ...], Job]:
        return {c: variants.job(dict(zip(axes, c, strict=True)), **settings | own) for c in cells}

    cells.sort(key=level)
    full, glances = jobs(cells), {}
    if settings.get("method") == "simulated":
        glances = jobs((cell for cell in cells if not level(cell)), seconds=_GLANCE)

    def so_far() -> "pd.DataFrame":
        known = bench.measures
        best = {c: known[job] for c, job in (*glances.items(), *full.items()) if job in known}
        rows = (
            (*c, m.win, m.margin, m.cycles, m.error or m.method) for c, m in sorted(best.items())
        )
        table = frame(rows, (*axes, "win", "margin", "cycles", "method"))
        table.attrs["knobs"] = {
            key: (variants.knobs[key].label, variants.knobs[key].value, values)
            for key, values in axes.items()
        }
        return table

    bench.so_far = so_far
    bench.measure("A first look", list(glances.values()))
    bench.measure("Refining" if glances else "Sweeping", list(full.values()))
    return so_far()


def across_parties(
    challenge: ChallengeSource,
    party: PartySource | None = None,
    levels: Iterable[int] | int = 7,
    sizes: Iterable[int] | int = 5,
    **options: Any,
) -> "pd.DataFrame":
    """A `sweep` of the party's level and size, with the challenge left as it is.

    Give the `levels` and `sizes`, or how many to take around the party's own.
    """
    return sweep(challenge, party, {"party_level": levels, "party_size": sizes}, **options)


def _step(knob: Knob) -> int:
    return 1 if knob.is_modifier or knob.group == "party" else max(1, round(knob.value / 10))


def sensitivity(
    challenge: ChallengeSource,
    party: PartySource | None = None,
    *,
    executor: Executor | None = None,
    watch: Watch | None = None,
    **settings: Any,
) -> "pd.DataFrame":
    """Which knob matters most: the chance of winning a `step` `down`, `now` and a step `up`.

    A step is 1, or a tenth of a large count. `swing` is the gap between the three.
    """
    variants = Variants(load_rules(challenge, party))
    bench, settings = Bench(executor, watch, **settings), {"margin": COMPARED} | settings
    live = [
        knob
        for knob in variants.knobs.values()
        if knob.group != "party" and not (knob.is_limit and knob.value == OFF)
    ]
    points = [
        {knob.key: max(knob.low + knob.is_limit, knob.value + sign * _step(knob))}
        for knob in live
        for sign in (-1, 1)
    ]
    now, *ends = bench.measure("Nudging", [variants.job(p, **settings) for p in ({}, *points)])
    rows = []
    for knob, *pair in zip(live, ends[::2], ends[1::2], strict=True):
        down, up = (playable(now) if end.error else end for end in pair)
        wins = (down.win, now.win, up.win)
        margin = max(down.margin, now.margin, up.margin)
        rows.append((knob.label, knob.value, _step(knob), *wins, max(wins) - min(wins), margin))
    rows.sort(key=lambda row: -row[-2])
    return frame(rows, ("knob", "value", "step", "down", "now", "up", "swing", "margin"))


def _against(first: Measure, found: Measure) -> tuple[float, ...]:
    return found.win, found.win - first.win, hypot(found.margin, first.margin), found.cycles


def tactics(
    challenge: ChallengeSource,
    party: PartySource | None = None,
    *,
    executor: Executor | None = None,
    watch: Watch | None = None,
    **settings: Any,
) -> "pd.DataFrame":
    """Whether choices matter: each `policy`'s chance to `win`, and its `gain` on simple play."""
    variants = Variants(load_rules(challenge, party))
    bench, settings = Bench(executor, watch, **settings), {"margin": COMPARED} | settings
    jobs = [variants.job({}, **dict(settings, policy=policy)) for policy in POLICIES]
    found = list(map(playable, bench.measure("Playing", jobs)))
    rows = ((each.policy, *_against(found[0], each)) for each in found)
    return frame(rows, ("policy", "win", "gain", "margin", "cycles"))


def _flipped(challenge: Challenge) -> Iterator[tuple[str, bool, Challenge]]:
    """Each switch with its new setting, and the challenge that has it."""
    house = getattr(challenge, "house_rules", None)
    for holder in filter(None, (house, challenge)):
        for key, field in type(holder).model_fields.items():
            if field.annotation is not bool:
                continue
            setting = not getattr(holder, key)
            try:
                changed = holder.revised(**{field.alias or key: setting})
            except SkillChallengeError:
                continue
            yield (
                label(key),
                setting,
                challenge.revised(house_rules=changed) if holder is house else changed,
            )


def house_rules(
    challenge: ChallengeSource,
    party: PartySource | None = None,
    *,
    executor: Executor | None = None,
    watch: Watch | None = None,
    **settings: Any,
) -> "pd.DataFrame":
    """What each `switch` does when it alone is flipped: the chance to `win`, and the `gain`."""
    rules = load_rules(challenge, party)
    bench, settings = Bench(executor, watch, **settings), {"margin": COMPARED} | settings
    versions = {"As it stands": rules.challenge}
    for name, setting, changed in _flipped(rules.challenge):
        versions[f"{name}: {'on' if setting else 'off'}"] = changed
    jobs = [
        Variants(rules_for(each, rules.party)).job({}, **settings) for each in versions.values()
    ]
    found = bench.measure("Flipping", jobs)
    rows = (
        (name, *_against(playable(found[0]), m)) for name, m in zip(versions, found, strict=True)
    )
    return frame(rows, ("switch", "win", "gain", "margin", "cycles"))
