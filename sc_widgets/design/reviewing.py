"""The rules' design guidance, as checks in plain words."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from sc_widgets.analysis.result import frame
from sc_widgets.core.dice import Answer, Ask, RandomDice
from sc_widgets.core.duration import counted
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.play import OUTCOME, Play
from sc_widgets.core.rules import Rules
from sc_widgets.core.schema import plain
from sc_widgets.core.turns import CYCLE
from sc_widgets.design.knobs import OFF
from sc_widgets.design.listed import listed_skills
from sc_widgets.design.variants import Measure, Variants, measure
from sc_widgets.library import ChallengeSource, PartySource, load_rules
from sc_widgets.rules import stored_rules
from sc_widgets.rules.handbook import attempts, tables
from sc_widgets.rules.handbook.base import Handbook
from sc_widgets.rules.handbook.schema.skills import Skills

if TYPE_CHECKING:
    import pandas as pd

#: A character who needs more than this on the die has nothing useful to roll.
USEFUL_ROLL = 16
#: Odds beyond these leave nothing in doubt.
CERTAIN, HOPELESS = 0.99, 0.1
_MOST_ACTIONS = 3000
_MOST_NAMED = 5
_ODDS = {"margin": 0.03, "seconds": 3}


class Finding(NamedTuple):
    check: str
    #: An `error` stops play, a `warning` spoils it, and a `note` may well be meant.
    level: Literal["error", "warning", "note"]
    advice: str


def _dcs(rules: Rules[Any]) -> Iterator[Finding]:
    if not isinstance(rules, Handbook):
        return
    column = [tables.skill_dc(rules.cr, word) for word in tables.STEPS]
    table = f"At CR {rules.rating} the table has {', '.join(map(str, column))}."
    odd = []
    for place, skills, secondary in rules.challenge.skill_lists():
        # A number that is given with a word is the challenge's own warning.
        bare = {k: dc.value(rules.cr) for k, dc in skills.items() if not dc.difficulty}
        odd += [(f"{skill} {dc}", dc) for skill, dc in bare.items() if dc not in column]
        hardest = max((dc.value(rules.cr) for dc in skills.values()), default=0)
        if secondary and secondary.value(rules.cr) <= hardest < column[-1]:
            advice = f"{place}: secondary skills should be a step harder than every listed skill."
            yield Finding("Secondary DC", "note", advice)
    if odd:
        beyond = any(not column[0] <= dc <= column[-1] for _, dc in odd)
        names = ", ".join(dict.fromkeys(name for name, _ in odd))
        yield Finding("DC off the table", "warning" if beyond else "note", f"{names}. {table}")


def _qualities(rules: Rules[Any]) -> Iterator[Finding]:
    """Pairs that the rules forbid are errors already. These only work against each other."""
    for trial in rules.goals() if isinstance(rules, Handbook) else ():
        qualities, where = trial.qualities, f"{trial.name}: " if trial.name else ""
        if sum(trial.quotas.values()) > trial.needed:
            advice = f"Specific completion asks for more than the {trial.needed} needed in all."
            yield Finding("Qualities", "warning", where + advice)
        finishers = qualities.individual_completion
        if type(finishers) is int and finishers > len(rules.party.characters):
            advice = f"{finishers} must finish, which is more than the party has."
            yield Finding("Qualities", "warning", where + advice)
        if qualities.critical_fumble is not True and trial.elements.fumble:
            advice = "The fumble never happens without the quality 'critical fumble'."
            yield Finding("Qualities", "warning", where + advice)


class _EveryFourthMisses(RandomDice):
    """The party's checks pass, barely, except each fourth. Other dice come up middling."""

    narrating = False

    def __init__(self, party: list[str]) -> None:
        super().__init__(0)
        self._party = party
        self._checks = 0

    def answer(self, ask: Ask) -> Answer:
        if ask.check and ask.check.dc is not None and ask.who in self._party:
            self._checks += 1
            return Answer(ask.key, "verdict", int(self._checks % 4 != 0))
        if ask.pool is None or ask.check:
            return super().answer(ask)
        return Answer(ask.key, "face", ask.pool.number * (ask.pool.sides + 1) // 2)


def _deadline(variants: Variants) -> Iterator[Finding]:
    knobs = variants.knobs
    clock = knobs.get("deadline")
    if not (clock and clock.is_limit and clock.harder and clock.value):
        return
    lifted = {"deadline": OFF, "failures": OFF, "demerits": OFF}
    rules = variants.variant({key: value for key, value in lifted.items() if key in knobs})
    state, dice = rules.start(), _EveryFourthMisses(rules.party.names)
    for _ in range(_MOST_ACTIONS):
        if state[OUTCOME]:
            break
        state, _ = rules.apply(state, rules.unattended(Play(rules, state)), dice)
    if state[OUTCOME] == "won" and state[CYCLE] > clock.value:
        yield Finding(
            "Tight deadline",
            "warning",
            "There is under 25% room for misses. Missing one check in four, the party needs "
            f"{counted(state[CYCLE], rules.period)}, and it has {clock.value}.",
        )


def _least_roll(rules: Rules[Any], who: str, lists: list[Skills]) -> int | None:
    s: Any = Play(rules, rules.start())
    checks = (attempts.best_check(s, who, skills) for skills in lists)
    return min((-attempts.edge(check) for check in checks if check), default=None)


def _needed_rolls(variants: Variants) -> Iterator[tuple[str, int | None]]:
    """What each character needs on the die with their best listed skill, if they can roll."""
    rules: Any = variants.rules
    challenge, skills = rules.challenge, listed_skills(rules)
    for who in rules.party.names:
        if isinstance(rules, Handbook):
            yield who, _least_roll(rules, who, [trial.skills for trial in rules.goals()])
        elif challenge.rules == "verbal-duel":
            if who in rules.tactics and not rules.tactics[who]:
                yield who, None
        elif challenge.rules == "contest":
            if who in rules.team_of and rules.has_dcs and rules.scoring_dcs:
                skill, dc = rules.best(who, rules.scoring_dcs)
                yield who, dc - rules.bonus(who, skill)
        elif not getattr(challenge, "two_skills", False):
            usual = variants.knobs["dc"].value
            own = challenge.skills if challenge.rules == "tally" else {}
            dcs = {skill: terms.dc for skill, terms in own.items() if terms.dc is not None}
            usable = skills if challenge.skills else rules.open_skills(who)
            yield who, min(dcs.get(skill, usual) - rules.bonus(who, skill) for skill in usable)


def _idle(variants: Variants) -> Iterator[Finding]:
    idle = {w: roll for w, roll in _needed_rolls(variants) if roll is None or roll > USEFUL_ROLL}
    if len(idle) > _MOST_NAMED:
        names = f"{', '.join(list(idle)[: _MOST_NAMED - 1])} and {len(idle) - _MOST_NAMED + 1} more"
        advice = f"{names} need over {USEFUL_ROLL} on the die at best. Add skills, or ease the DCs."
        yield Finding("Nothing to roll", "warning", advice)
        return
    listed = listed_skills(variants.rules)
    for who, roll in idle.items():
        why = "can try none of the skills" if roll is None else f"needs {roll} on the die at best"
        sheet = variants.rules.cast[who].skills
        best = max(sheet, key=lambda skill: sheet[skill].bonus, default="")
        hint = f" Is there a use for {best}?" if best and listed and best not in listed else ""
        yield Finding("Nothing to roll", "warning", f"{who} {why}.{hint}")


def _odds(rules: Any, found: Measure) -> Iterator[Finding]:
    if found.endless > 0.01:
        advice = f"{found.endless:.0%} of games never end. Ease it, or add a limit."
        yield Finding("No end", "warning", advice)
    lost = 1 - found.win - found.endless
    if lost + found.margin / 2 < 1 - CERTAIN and found.win > HOPELESS:
        advice = "The party all but cannot lose. Tighten a limit, or raise the DCs."
        challenge = rules.challenge
        limits = ("time_pressure", "failures_allowed", "demerits")
        if challenge.rules == "general" and not any(getattr(challenge, key) for key in limits):
            advice = (
                f"Nothing ends it but success. Add {', '.join(map(plain, limits[:2]))} or demerits."
            )
        yield Finding("No way to lose", "warning", advice)
    elif found.win + found.margin <= HOPELESS:
        yield Finding("Little hope", "warning", f"The party wins {found.win:.0%} of the time.")


def _spotlight(variants: Variants, found: Measure) -> Iterator[Finding]:
    rules: Any = variants.rules
    # A duel or a contest may be meant for a champion or two.
    playing = len(rules.party.names)
    if rules.challenge.rules == "verbal-duel":
        playing = len(rules.teams["party"].duelists)
    elif rules.challenge.rules == "contest":
        playing = len(rules.own_players)
    most = max(0.5, 1.5 / max(1, playing))
    who, share = max(found.shares, key=lambda pair: pair[1], default=("", 0.0))
    if share <= most:
        return
    advice = f"{who} earns {share:.0%} of the party's completion"
    alone = measure(variants.job({}, **_ODDS, policy="simple"))
    if dict(alone.shares).get(who, 0) > most:
        yield Finding("One character's show", "warning", f"{advice}. List skills for the others.")
    else:
        advice += " under teamwork. It would be more even if everyone just rolled."
        yield Finding("One character's show", "note", advice)


def findings(source: str) -> tuple[list[Finding], Measure]:
    """For `Variants.source`, so that a worker can do it."""
    variants = Variants(stored_rules(*json.loads(source)))
    rules, found = variants.rules, measure(variants.job({}, **_ODDS))
    own = (Finding("The rules' advice", "note", words) for words in rules.challenge.warnings())
    odds = [Finding("Odds", "error", found.error)] if found.error else _odds(rules, found)
    every = (
        *odds,
        *_spotlight(variants, found),
        *_deadline(variants),
        *_idle(variants),
        *_qualities(rules),
        *_dcs(rules),
        *own,
    )
    return sorted(every, key=lambda finding: finding.level == "note"), found


def review(challenge: ChallengeSource, party: PartySource | None = None) -> "pd.DataFrame":
    """Each `check` that the challenge fails for this party, with its `level` and `advice`.

    Keys that do not make a challenge, such as qualities that exclude each other, are an error.
    """
    try:
        rules = load_rules(challenge, party)
    except SkillChallengeError as error:
        if not isinstance(challenge, dict):
            raise
        return frame([Finding("Cannot be played", "error", str(error))], Finding._fields)
    return frame(findings(Variants(rules).source)[0], Finding._fields)
