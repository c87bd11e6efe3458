"""The numbers of a challenge that a slider, a sweep or the tuner can turn."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from sc_widgets.core.play import Play
from sc_widgets.core.rules import Rules
from sc_widgets.core.schema import Json
from sc_widgets.rules.handbook import tables
from sc_widgets.rules.handbook.schema.skills import USUAL_ROLL, Dc

Group = Literal["dcs", "completion", "deadline", "failures", "opposition", "party"]
GROUPS: dict[Group, str] = {
    "dcs": "DCs",
    "completion": "Completion",
    "deadline": "Deadline",
    "failures": "Failures",
    "opposition": "Opposition",
}
#: The value of a limit that the challenge does not have.
OFF = 0
_DC_RANGE = 15


class Knob(NamedTuple):
    key: str
    group: Group
    label: str
    value: int
    low: int
    high: int
    #: 1 if more is harder for the party, -1 if it is easier, and 0 if that depends.
    harder: int
    #: Changes the challenge's data in place, or the party's for a knob of that group.
    write: Callable[[Json, int], None]
    #: Whether it is what mostly sets the length of the scene.
    paces: bool = False

    @property
    def is_limit(self) -> bool:
        """Whether it can be `OFF`."""
        return self.low == OFF and self.group in ("deadline", "failures")

    @property
    def is_modifier(self) -> bool:
        """Whether a step matters as much at any value, as with a DC, and unlike a count."""
        return self.group == "dcs" or self.key.endswith("bonus")

    def words(self, value: int) -> str:
        if self.is_limit and value == OFF:
            return "none"
        return f"{value:+}" if self.key.endswith(("bonus", "shift")) else str(value)


def _set(key: str, *drop: str) -> Callable[[Json, int], None]:
    def write(data: Json, value: int) -> None:
        for name in (key, *drop):
            data.pop(name, None)
        if value or key == "dc":
            data[key] = value

    return write


def _dc(label: str, value: int, usual: int, write: Callable[[Json, int], None]) -> Knob:
    return Knob("dc", "dcs", label, value, max(1, usual - _DC_RANGE), usual + _DC_RANGE, 1, write)


def _completion(label: str, value: int, high: int, write: Callable[[Json, int], None]) -> Knob:
    return Knob(
        "completion", "completion", label, value, 1, max(high, 2 * value), 1, write, paces=True
    )


def _deadline(label: str, value: int | None, write: Callable[[Json, int], None]) -> Knob:
    value = value or OFF
    return Knob("deadline", "deadline", label, value, OFF, max(30, 2 * value), -1, write)


def _failures(label: str, value: int, key: str, low: int = 1) -> Knob:
    return Knob("failures", "failures", label, value, low, max(30, 2 * value), -1, _set(key))


def _rival_bonus(rules: Any) -> Knob:
    bonus, write = rules.challenge.opposition_bonus, _set("opposition_bonus")
    return Knob("rival_bonus", "opposition", "Rivals' bonus", bonus, -20, 20, 1, write)


# The Handbook


def _shifted(data: Json, by: int, cr: int) -> Json:
    """A DC's data, by its word again wherever it lands on the table."""
    dc = Dc.parse(data)
    kept = {"note": dc.note} if dc.note else {}
    if dc.opposed is not None:
        return kept | {"opposed": dc.value(cr) + by - USUAL_ROLL}
    words = {tables.skill_dc(cr, word): word for word in tables.STEPS}
    number = dc.value(cr) + by
    return kept | ({"difficulty": words[number]} if number in words else {"dc": number})


def _handbook_dc(rules: Any) -> Knob:
    skill, first = next(iter(rules.goals()[0].skills.items()))
    cr, value = rules.cr, first.value(rules.cr)

    def write(data: Json, new: int) -> None:
        for part in (data, *data.get("obstacles", ()), *data.get("targets", ())):
            for key in {"primary_skills", "bypass_skills"} & part.keys():
                part[key] = {name: _shifted(dc, new - value, cr) for name, dc in part[key].items()}
            if "secondary_skills" in part:
                part["secondary_skills"] = _shifted(part["secondary_skills"], new - value, cr)

    return _dc(f"DCs ({skill})", value, tables.skill_dc(cr, "average"), write)


def _general(rules: Any) -> Iterator[Knob]:
    challenge, trial, chase = rules.challenge, rules.trial, rules.challenge.rules == "chase"
    # Rivals face the same DCs and the same course, so neither is plainly harder.
    yield _handbook_dc(rules)._replace(harder=int(not chase))
    marks = [each.span.start for each in challenge.obstacles]
    marks += [each.at or 0 for each in challenge.thresholds]
    least = max([1, sum(trial.quotas.values()), *(mark + 1 for mark in marks)])
    most = {"successes": 60, "progress": 200 + 20 * rules.cr, "squares": 100}[trial.method]

    def write(data: Json, value: int) -> None:
        data["completion"] = {trial.method: value}

    needed = _completion(f"{trial.method.capitalize()} needed", trial.needed, most, write)
    yield needed._replace(low=least, harder=int(not chase))
    yield _deadline("Cycles allowed", challenge.deadline, _set("time_pressure"))
    failures = _failures("Failures allowed", rules.max_failures, "failures_allowed", OFF)
    yield failures._replace(harder=-int(not chase))
    if rules.max_demerits:
        yield _failures("Demerits allowed", rules.max_demerits, "demerits")._replace(key="demerits")
    if chase:
        yield _rival_bonus(rules)
    if chase and challenge.type == "pursuit":
        lead = max(rules.standing(Play(rules, rules.start())).values())
        harder = 1 if challenge.quarry == "opposition" else -1
        yield Knob("lead", "opposition", "Head start", lead, 1, 30, harder, _set("lead"))


def _influence(rules: Any) -> Iterator[Knob]:
    challenge, trials = rules.challenge, rules.goals()
    yield _handbook_dc(rules)

    def completion(data: Json, value: int) -> None:
        for target, trial in zip(data["targets"], trials, strict=True):
            scaled = max(1, round(trial.needed * value / trials[0].needed))
            target["completion"] = {trial.method: scaled}

    def length(data: Json, value: int) -> None:
        cycles = [phase.cycles for phase in challenge.phases]
        while change := (value > sum(cycles)) - (value < sum(cycles)):
            timed = (n for n, phase in enumerate(challenge.phases) if phase.cycles)
            cycles[min(timed, key=lambda n: change * cycles[n])] += change
        for phase, each in zip(data["phases"], cycles, strict=True):
            phase["cycles"] = each

    label = f"{trials[0].method.capitalize()} a step of sway ({trials[0].name})"
    most = 30 if trials[0].method == "successes" else 200
    yield _completion(label, trials[0].needed, most, completion)._replace(paces=False)
    wanted = sum(objective.side == "party" for objective in rules.objectives)
    if wanted > 1:
        needed, write = challenge.objectives_needed or wanted, _set("objectives_needed")
        yield Knob("objectives", "completion", "Objectives needed", needed, 1, wanted, 1, write)
    total = _deadline("Cycles in all", sum(phase.cycles for phase in challenge.phases), length)
    yield total._replace(low=sum(bool(phase.cycles) for phase in challenge.phases), paces=True)
    if "opposition" in rules.sides.values():
        yield _rival_bonus(rules)


def _duel(rules: Any) -> Iterator[Knob]:
    challenge = rules.challenge
    yield _rival_bonus(rules)
    if len(rules.rivals) == 1:
        (rival,) = rules.rivals

        def write(data: Json, value: int) -> None:
            data["opposition"] = [rival.to_data() | {"successes": value}]

        resolve = rules.teams[rules.team_of[rival.name]].resolve
        yield _completion(f"Successes to beat {rival.name}", resolve, 40, write)
    yield _deadline("Cycles allowed", challenge.time_pressure, _set("time_pressure"))._replace(
        harder=0
    )


def _contest(rules: Any) -> Iterator[Knob]:
    challenge = rules.challenge
    yield _rival_bonus(rules)
    if rules.has_dcs:
        shift = _dc("DCs", challenge.dc_shift, 0, _set("dc_shift"))
        yield shift._replace(key="dc_shift", low=-_DC_RANGE, harder=0)
    lengths = {"points": "Points", "cycles": "Cycles", "hands": "Hands", "questions": "Questions"}
    for key, label in lengths.items():
        value = getattr(challenge, key, None)
        if value and (key in challenge.adjustable or key in ("hands", "questions")):
            yield _completion(label, value, 50, _set(key))._replace(key=key, harder=0)


# The four smaller systems


def _hit_points(rules: Any) -> Iterator[Knob]:
    challenge, figures = rules.challenge, rules.challenge.figures()
    book = challenge.by_the_book()
    yield _dc("DC", figures.dc, book.dc, _set("dc"))
    yield _completion("Hit points", figures.hit_points, 8 * book.hit_points, _set("hit_points"))
    yield _deadline("Periods allowed", challenge.deadline, _set("periods", "limit"))


def _tally(rules: Any) -> Iterator[Knob]:
    challenge = rules.challenge

    def write(data: Json, value: int) -> None:
        data["dc"] = value
        for terms in data.get("skills", {}).values():
            for key in {"dc", "opposed"} & terms.keys():
                terms[key] += value - challenge.dc

    yield _dc("DC", challenge.dc, 15, write)
    yield _completion("Successes", challenge.limits[0], 40, _set("successes"))
    yield _failures("Failures", challenge.limits[1], "failures")


def _breakthroughs(rules: Any) -> Iterator[Knob]:
    challenge, targets = rules.challenge, rules.challenge.tier_targets

    def write(data: Json, value: int) -> None:
        data["targets"] = {tier: each + value - targets["medium"] for tier, each in targets.items()}

    usual = challenge.calculated_targets["medium"]
    yield _dc("Targets (Medium)", targets["medium"], usual, write)
    yield _completion("Breakthroughs", challenge.breakthroughs, 40, _set("breakthroughs"))
    yield _failures("Setbacks", challenge.setbacks, "setbacks")


def _composite(rules: Any) -> Iterator[Knob]:
    challenge = rules.challenge
    yield _dc("DC", challenge.base_dc, challenge.revised(dc=None).base_dc, _set("dc"))
    yield _completion("Rounds", challenge.rounds, 12, _set("rounds"))._replace(harder=0)


_BY_KIND: dict[str, Callable[[Any], Iterator[Knob]]] = {
    "general": _general,
    "chase": _general,
    "influence": _influence,
    "verbal-duel": _duel,
    "contest": _contest,
    "hit-points": _hit_points,
    "tally": _tally,
    "breakthroughs": _breakthroughs,
    "composite": _composite,
}


def knobs_of(rules: Rules[Any]) -> dict[str, Knob]:
    """The challenge's own knobs. Each one's range takes in its present value."""
    own = _BY_KIND.get(rules.challenge.rules)
    return {
        knob.key: knob._replace(low=min(knob.low, knob.value), high=max(knob.high, knob.value))
        for knob in (own(rules) if own else ())
    }


def turned(data: Json, knobs: Mapping[str, Knob], values: Mapping[str, int]) -> Json:
    """`data`, changed in place by each knob that `values` moves."""
    for key, value in values.items():
        if value != knobs[key].value:
            knobs[key].write(data, value)
    return data


def changes_in_words(knobs: Mapping[str, Knob], values: Mapping[str, int]) -> str:
    moved = ((knob, values[key]) for key, knob in knobs.items() if key in values)
    return "; ".join(f"{k.label} {k.words(k.value)} \u2192 {k.words(new)}" for k, new in moved)
