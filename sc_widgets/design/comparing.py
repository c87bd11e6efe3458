"""One scene and party under each of the five systems, tuned to the same chance."""

from concurrent.futures import Executor
from statistics import median
from typing import TYPE_CHECKING, Any

from sc_widgets.analysis.result import frame
from sc_widgets.core.characters import Party, Skill
from sc_widgets.core.rules import Rules
from sc_widgets.core.schema import Json
from sc_widgets.core.skills import FOURTH_EDITION
from sc_widgets.design.bench import Bench, Watch
from sc_widgets.design.knobs import OFF
from sc_widgets.design.listed import listed_skills
from sc_widgets.design.tuning import Goal, Tuner, run_tuners, unlocked
from sc_widgets.design.variants import Job, Measure, Variants
from sc_widgets.library import ChallengeSource, PartySource, load_rules
from sc_widgets.library.parties import MAX_LEVEL
from sc_widgets.rules import parse_challenge, rules_for
from sc_widgets.rules.hit_points.schema import ABILITIES

if TYPE_CHECKING:
    import pandas as pd

SYSTEMS = {
    "general": "Handbook",
    "hit-points": "Hit points",
    "tally": "Tally",
    "breakthroughs": "Breakthroughs",
    "composite": "Composite",
}
#: The search starts where the middle character passes on this roll.
_USUAL_ROLL = 9
#: Five systems are searched, so their figures are counted a little less finely than `tune`'s.
_MARGIN = 0.02
COLUMNS = (
    *("system", "set_up", "win", "margin", "reached", "cycles", "short", "long"),
    *("swing", "spotlight", "star", "tactics", "challenge", "party"),
)


def _common_party(rules: Rules[Any], skills: list[str]) -> Party:
    """Untrained skills are written in, so that every system rolls the same bonuses."""
    sheets = []
    for sheet in rules.party.characters:
        usable = (skill for skill in skills if sheet.can_try(skill, rules.skills))
        own = {s: sheet.skill(s) or Skill(bonus=sheet.bonus(s, rules.skills)) for s in usable}
        sheets.append(sheet.revised(skills=sheet.skills | own))
    return rules.party.revised(characters=sheets)


def _versions(rules: Rules[Any], party: Party, skills: list[str]) -> dict[str, Json]:
    bests = (max(sheet.bonus(s, rules.skills) for s in skills) for sheet in party.characters)
    dc, level = round(median(bests)) + _USUAL_ROLL, min(party.level, MAX_LEVEL)
    abilities = [rules.skills.ability(s) or FOURTH_EDITION.ability(s) for s in skills]
    nature = max(ABILITIES, key=lambda each: sum(a in ABILITIES[each] for a in abilities))
    listed = {"level": level, "skills": skills}
    own = {
        "general": {
            "cr": level,
            "primary_skills": dict.fromkeys(skills, dc),
            "failures_allowed": 3,
        },
        "hit-points": listed
        | {"complexity": "drama", "type": nature, "primary_skills": skills, "dc": dc},
        "tally": listed | {"dc": dc},
        "breakthroughs": listed | {"targets": {"easy": dc - 4, "medium": dc, "hard": dc + 6}},
        "composite": listed | {"dc": dc},
    }
    shared = {key: getattr(rules.challenge, key) for key in ("name", "goal", "setting")}
    return {kind: shared | {"rules": kind} | own[kind] for kind in SYSTEMS}


def _set_up(variants: Variants) -> str:
    knobs = (knob for knob in unlocked(variants, None) if not (knob.is_limit and knob.value == OFF))
    return ", ".join(f"{knob.label.partition(' (')[0]} {knob.value}" for knob in knobs)


def _probes(tuned: Variants, found: Measure, settings: dict[str, Any]) -> list[Job]:
    """The party at -1 and +1, then simple play and the best."""
    settings = {"margin": _MARGIN} | settings
    # Where teamwork was too large to work out exactly, only simple play may be small enough.
    large = settings | {"method": "simulated"} if found.margin else settings
    return [
        *(tuned.job({"party_bonus": bonus}, **large) for bonus in (-1, 1)),
        tuned.job({}, **dict(settings, policy="simple")),
        tuned.job({}, **dict(large, policy="best")),
    ]


def compare_systems(
    challenge: ChallengeSource,
    party: PartySource | None = None,
    chance: float = 0.7,
    cycles: float | None = None,
    *,
    executor: Executor | None = None,
    watch: Watch | None = None,
    **settings: Any,
) -> "pd.DataFrame":
    """The challenge's name and skills under each `system`, tuned as `tune` would.

    - `cycles` is the mean length, and 80% of games last from `short` to `long`;
    - `swing` is what +1 on all the party's checks adds to the chance of winning;
    - `spotlight` is the share of the completion that its `star` earns;
    - `tactics` is what the best play found adds to simple play.

    `challenge` and `party` are ready to play.
    """
    goal, rules = Goal.of(chance, cycles), load_rules(challenge, party)
    sheets = rules.party.characters
    skills = (
        listed_skills(rules) or list({s: 0 for c in sheets for s in c.skills}) or ["Perception"]
    )
    common = _common_party(rules, skills)
    starts = [
        Variants(rules_for(parse_challenge(data), common))
        for data in _versions(rules, common, skills).values()
    ]
    bench = Bench(executor, watch, **settings)
    tuners = [Tuner(bench, each, unlocked(each, None), goal, ways=1) for each in starts]
    ways = [found[0] for found in run_tuners(bench, tuners)]
    tuned = [Variants(each.variant(way.values)) for each, way in zip(starts, ways, strict=True)]
    probes = [_probes(each, way.found, settings) for each, way in zip(tuned, ways, strict=True)]
    # The search for the best play is the longest by far, so it starts first.
    bench.measure("Comparing", [job for kind in zip(*probes, strict=True) for job in kind][::-1])
    rows = []
    for name, each, (_, found), jobs in zip(SYSTEMS.values(), tuned, ways, probes, strict=True):
        worse, better, simple, best = (bench.measures[job].win for job in jobs)
        star, share = max(found.shares, key=lambda pair: pair[1])
        rows.append(
            (
                *(name, _set_up(each), found.win, found.margin, goal.miss(found) <= 1),
                *(found.cycles, found.short, found.long, (better - worse) / 2, share, star),
                *(max(0.0, best - simple), each.rules.challenge, common),
            )
        )
    return frame(rows, COLUMNS)
