"""The `teamwork` rule of thumb: a sensible table, acting on what its own side knows.

docs/rules/general.md describes it for users.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from sc_widgets.core import turns
from sc_widgets.core.actions import Action
from sc_widgets.core.play import Play, recalled
from sc_widgets.core.rules import KNOWN
from sc_widgets.core.turns import ACTOR, Move, Pass
from sc_widgets.rules.handbook import (
    attempts,
    course,
    knowledge,
    lasting,
    objectives,
    simple,
    slots,
    tables,
)
from sc_widgets.rules.handbook.aid import AID_BONUS, AID_DC, Aid, best_aid
from sc_widgets.rules.handbook.base import Scene
from sc_widgets.rules.handbook.bypass import Bypass, Endure, open_obstacle
from sc_widgets.rules.handbook.discovery import Discover, best_discovery_skill
from sc_widgets.rules.handbook.judgement import (
    FACES,
    MOST_CHANCE,
    Prospect,
    chance_of,
    failure_costs,
    prospect,
)
from sc_widgets.rules.handbook.mingling import RECOGNITION, Locate, Study
from sc_widgets.rules.handbook.moves import Attempt
from sc_widgets.rules.handbook.pace import Advance, Hustle
from sc_widgets.rules.handbook.schema.skills import ENDLESS
from sc_widgets.rules.handbook.simple import first_legal
from sc_widgets.rules.handbook.sway import FIRST_GUESS, Sway
from sc_widgets.rules.handbook.trail import SWIFT_PENALTY, Track, best_tracker, must_track
from sc_widgets.rules.handbook.trial import Trial

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.chase import Chase
    from sc_widgets.rules.handbook.general import General
    from sc_widgets.rules.handbook.influence import Influence
    from sc_widgets.rules.handbook.movement import Movement

#: Below this chance, a check is left to others when its failure would cost something.
HOPELESS = 0.35
#: At this chance, a check is good enough without help.
SAFE = 0.8
#: At this chance, a discovered influence skill is used without looking for a better one.
GOOD_ENOUGH = 0.5

Prospects = tuple[Prospect, ...]


# Who rolls, and who helps


@recalled
def _ranked(s: Scene, names: tuple[str, ...], trial: Trial, guessing: bool = False) -> Prospects:
    """Those who may still roll against `trial` this cycle, best first."""
    prospects = filter(None, (_open_prospect(s, who, trial, guessing) for who in names))
    return tuple(sorted(prospects, key=lambda each: each.worth, reverse=True))


@recalled
def _open_prospect(s: Scene, who: str, trial: Trial, guessing: bool) -> Prospect | None:
    return None if attempts.roller_objection(s, who, trial) else prospect(s, who, trial, guessing)


@recalled
def _aid_chance(s: Scene, who: str, trial: Trial) -> float:
    skill = best_aid(s, who, trial)
    if attempts.untrained(s, who, skill, trial):
        return 0
    return chance_of(AID_DC - s.rules.cast[who].bonus(skill, s.rules.skills))


@recalled
def _could_use_aid(s: Scene, roller: Prospect) -> bool:
    return roller.chance(s[slots.AID, roller.who]) < MOST_CHANCE


@recalled
def _aid(s: Scene, who: str, rollers: Prospects, trial: Trial) -> Aid | None:
    """Aid the first of `rollers` who is not already sure to pass."""
    npc = trial.name if trial.purpose == "completion" else ""
    needy = (each.who for each in rollers if each.who != who and _could_use_aid(s, each))
    aids = (
        Aid(actor=who, ally=ally, skill=best_aid(s, who, trial), npc=npc or None, allowed=True)
        for ally in needy
    )
    return first_legal(s, aids)


@recalled
def _rollers(s: Scene, ranked: Prospects, trial: Trial, cautious: bool) -> Prospects:
    """Those who do better to roll than to aid. The best always rolls."""
    if cautious or not ranked:
        return ranked[:1]
    lead, *rest = ranked
    least = HOPELESS if failure_costs(s, lead.who, trial) else 0
    aid_earns = AID_BONUS / FACES * lead.earns

    def rolls(each: Prospect) -> bool:
        if each.chance() < least:
            return False
        earns = each.chance() * each.earns
        return earns > aid_earns or earns > aid_earns * _aid_chance(s, each.who, trial)

    limit = trial.qualities.limited_completion
    return (lead, *filter(rolls, rest))[: limit.participants if limit else None]


@recalled
def _can_earn(s: "Play[General[Any]]", who: str) -> bool:
    return not s.rules.cannot_earn(s, who, s.rules.trial)


def _own(who: str, prospects: Iterable[Prospect]) -> Prospect | None:
    return next((each for each in prospects if each.who == who), None)


@recalled
def _free_discovery(s: "Play[General[Any]]", who: str) -> Discover | None:
    """Use the free check at the start, where there is a choice of skills to learn about."""
    trial = s.rules.trial
    if len(trial.skills) < 2 or s[slots.DISCOVERED, who]:
        return None
    if ("discovery", who) not in s.rules.plans:
        s.rules.plans["discovery", who] = Discover(actor=who, skill=best_discovery_skill(s, who))
    action: Discover = s.rules.plans["discovery", who]
    if action.objection(s) or action.cost(s):
        return None
    return action if knowledge.skills_hidden(s, who, trial) else None


# General challenges


def in_general(s: "Play[General[Any]]") -> Action:
    rules, who, trial = s.rules, s[ACTOR], s.rules.trial
    if move := simple.rescue(s) or _free_discovery(s, who):
        return move
    group = rules.members(s, rules.groups[who])
    ranked = _ranked(s, tuple(name for name in group if _can_earn(s, name)), trial)
    # With failures to pay for and no clock to beat, one well-helped roll at a time is best.
    cautious = not _hurried(rules, ranked, trial) and failure_costs(s, who, trial)
    rollers = _rollers(s, ranked, trial, cautious)
    if trial.qualities.individual_completion:
        rollers = ranked[: rules.finishers_needed(list(group))]
    if own := _own(who, rollers):
        if cautious and _waits_for_aid(s, own, trial, rollers):
            return Pass(actor=who)
        return first_legal(s, [Attempt(actor=who, skill=own.skill)]) or Pass(actor=who)
    if not ranked:
        return simple.in_general(s)
    return _aid(s, who, rollers, trial) or Pass(actor=who)


def _hurried(rules: "General[Any]", ranked: Prospects, trial: Trial) -> bool:
    """Whether the best roller alone, at one aided check a cycle, would run out of time."""
    deadline = rules.time_pressure
    if not (deadline and ranked):
        return bool(deadline)
    lead, *helpers = ranked
    misses = 1 - lead.chance(AID_BONUS * len(helpers))
    if rules.max_failures and rules.max_failures * lead.earns < trial.needed:
        misses /= 3  # With few failures to spare, haste loses more games than a close deadline.
    return deadline * (1 - misses) * lead.earns < trial.needed


def _waits_for_aid(s: Scene, own: Prospect, trial: Trial, rollers: Prospects) -> bool:
    limit = trial.qualities.limited_completion
    if own.chance() >= SAFE or (limit and limit.assistants == 0) or s[slots.AID, own.who]:
        return False
    return any(
        _aid_chance(s, ally, trial) >= HOPELESS
        for ally in s.rules.allies(s, own.who)
        if not _own(ally, rollers) and not lasting.prevented(s, ally, "acting", "completion")
    )


# Movement and chases


def on_the_move(s: "Play[Movement[Any]]") -> Action:
    if s.waiting:
        return _meet_obstacle(s) or Endure(actor=s.rules.decider(s))
    who = s[ACTOR]
    if move := simple.rescue(s) or _free_discovery(s, who):
        return move
    pool = s.rules.pool(who)
    if course.obstructed(s, pool):
        return _try_again(s, who) or simple.smash(s, who) or Pass(actor=who)
    pace = None if s[slots.MOVED, pool] else _set_pace(s, who)
    return pace or _learn_the_way(s, who) or _gain_advantage(s, who) or Pass(actor=who)


def _learn_the_way(s: "Play[Movement[Any]]", who: str) -> Discover | None:
    """Discover the easiest way past an obstacle that is met again in every cycle."""
    rules = s.rules
    # In a race, the half-cycle is worth more as an advantage.
    hurried = rules.time_pressure or "opposition" in rules.sides.values()
    if hurried or not any(map(_recurs, rules.obstacles(s))):
        return None
    return s.recall(_study_obstacle, who)


def _recurs(placed: course.Placed) -> bool:
    obstacle = placed.obstacle
    return len(placed.trial.skills) > 1 and obstacle.span.end == ENDLESS and not obstacle.once


def _study_obstacle(s: "Play[Movement[Any]]", who: str) -> Discover | None:
    rules, side = s.rules, s.rules.sides[who]
    for placed in filter(_recurs, rules.obstacles(s)):
        easiest = placed.trial.fact("skill", placed.trial.by_ease()[0])
        if not s[KNOWN, side, easiest] and s[KNOWN, side, placed.known]:
            study = Discover(actor=who, skill=best_discovery_skill(s, who), topic=placed.name)
            if chance_of(-attempts.edge(study.check(s))) >= GOOD_ENOUGH:
                return first_legal(s, [study])
    return None


def _meet_obstacle(s: "Play[Movement[Any]]") -> Move | None:
    """The best member rolls, with aid from those who have a half-cycle to spare."""
    _, unit, name = s.waiting
    placed, members = s.rules.obstacle(s, name), s.rules.members(s, unit)
    ranked = _ranked(s, members, placed.trial)
    if not ranked:
        return None
    lead, bars_the_way = ranked[0], placed.obstacle.type == "obstruction"
    likely = lead.chance(s[slots.AID, lead.who])
    for who in members if likely < SAFE else ():
        if _can_spare(s, who, bars_the_way) and (aid := _aid(s, who, (lead,), placed.trial)):
            return aid
    if not bars_the_way and likely < HOPELESS and failure_costs(s, lead.who, placed.trial):
        return None
    return first_legal(s, [Bypass(actor=lead.who, skill=lead.skill)])


@recalled
def _can_spare(s: "Play[Movement[Any]]", who: str, blocked: bool) -> bool:
    """Whether `who` has a half-cycle that neither the group's move nor an advantage needs."""
    kept_for_moving = 0 if s[slots.MOVED, s.rules.pool(who)] else 1
    if turns.actions_left(s, who) <= kept_for_moving:
        return False
    own = None if blocked else prospect(s, who, s.rules.trial)
    return own is None or own.chance() < HOPELESS


@recalled
def _try_again(s: "Play[Movement[Any]]", who: str) -> Move | None:
    """Spend a half-cycle on the obstruction ahead, or on helping whoever is best at it."""
    found = open_obstacle(s)
    if found is None:
        return None
    unit, placed = found
    ranked = _ranked(s, s.rules.members(s, unit), placed.trial)
    rollers = _rollers(s, ranked, placed.trial, failure_costs(s, who, placed.trial))
    if own := _own(who, rollers):
        return first_legal(s, [Bypass(actor=who, skill=own.skill)])
    aids = (Aid(actor=who, ally=r.who, skill=best_aid(s, who, placed.trial)) for r in rollers[:1])
    return first_legal(s, aids)


@recalled
def _seekers(s: "Play[Movement[Any]]", who: str) -> Prospects:
    """Those of a group who should roll for an advantage."""
    trial = s.rules.trial
    ranked = _ranked(s, s.rules.members(s, s.rules.pool(who)), trial)
    rollers = _rollers(s, ranked, trial, False)
    if failure_costs(s, who, trial):
        # Nobody has to roll here, so not even the best takes a long shot.
        return tuple(each for each in rollers if each.chance(s[slots.AID, each.who]) >= HOPELESS)
    return rollers


@recalled
def _set_pace(s: "Play[Movement[Any]]", who: str) -> Move | None:
    """Hustle if that should gain more squares than advancing and rolling for advantages."""
    advance, hustle = Advance(actor=who), Hustle(actor=who)
    if not simple.is_legal(s, advance):
        return None
    if not simple.is_legal(s, hustle):
        return advance
    check = hustle.check(s)
    keeps_going = 1 if check is None else chance_of(-attempts.edge(check))
    by_hustling = keeps_going * (hustle.squares(s) - advance.squares(s))
    by_rolling = sum(each.chance() * each.earns for each in _seekers(s, who))
    if (cap := s.rules.advantage_left(s, who)) is not None:
        by_rolling = min(by_rolling, cap)
    return hustle if by_hustling > by_rolling else advance


@recalled
def _gain_advantage(s: "Play[Movement[Any]]", who: str) -> Move | None:
    trial = s.rules.trial
    if not _can_earn(s, who):
        return None
    seekers = _seekers(s, who)
    if own := _own(who, seekers):
        return first_legal(s, [Attempt(actor=who, skill=own.skill)])
    return _aid(s, who, seekers, trial)


def in_a_chase(s: "Play[Chase]") -> Action:
    if s.waiting:
        return on_the_move(s)
    pool = s.rules.pool(s[ACTOR])
    if not (s.rules.pursues(pool) and must_track(s, pool, s[slots.COMPLETION, pool])):
        return on_the_move(s)
    who, challenge = best_tracker(s, s[ACTOR]), s.rules.challenge
    sheet = s.rules.cast[who]
    dc = tables.GROUND_DCS[challenge.ground] + challenge.days_behind
    hurried = chance_of(dc - SWIFT_PENALTY - sheet.bonus("Survival", s.rules.skills))
    swift = sheet.has("swift tracker") or hurried >= MOST_CHANCE
    return first_legal(s, [Track(actor=who, swift=swift), Track(actor=who)]) or on_the_move(s)


# Influence


def in_society(s: "Play[Influence]") -> Action:
    """Work on one's own objectives, then help allies with theirs, then win what sway is left."""
    who = s[ACTOR]
    return simple.rescue(s) or next(filter(None, _social_moves(s, who)), Pass(actor=who))


def _social_moves(s: "Play[Influence]", who: str) -> Iterator[Move | None]:
    rules = s.rules
    for npc in objectives.npcs_wanted(s, who):
        yield _first(s, _approach, who, rules.trials[npc])
    for ally in rules.allies(s, who):
        for npc in objectives.npcs_wanted(s, ally):
            yield _first(s, _support, who, ally, rules.trials[npc])
    for npc in simple.npcs_left(s, who):
        yield _first(s, _approach, who, rules.trials[npc])


@recalled
def _first(s: Scene, ways: Callable[..., Iterator[Move]], *args: object) -> Move | None:
    return first_legal(s, ways(s, *args))


def _approach(s: "Play[Influence]", who: str, trial: Trial) -> Iterator[Move]:
    """The ways for `who` to gain sway with one NPC, best first."""
    rules, npc = s.rules, trial.name
    if s[slots.ABSENT, who, npc]:
        yield Locate.quickly(s, who, npc)
        return
    ranked = _ranked(s, rules.members(s, rules.pool(who, trial)), trial, True)
    if not ranked or ranked[0].chance() < GOOD_ENOUGH:
        yield from _study(s, who, trial)
    rollers = _rollers(s, ranked, trial, False)
    own = _own(who, rollers)
    if not own and (aid := _aid(s, who, rollers, trial)):
        yield aid
    keys = (trial.fact("weaknesses", text) for text in rules.targets[npc].weaknesses)
    weaknesses = tuple(key for key in keys if s[KNOWN, rules.sides[who], key])
    yield Sway(actor=who, npc=npc, skill=own.skill if own else FIRST_GUESS, traits=weaknesses)


def _support(s: "Play[Influence]", who: str, ally: str, trial: Trial) -> Iterator[Move]:
    if s[slots.ABSENT, who, trial.name]:
        yield Locate.quickly(s, who, trial.name)
        return
    theirs = prospect(s, ally, trial, guessing=True)
    if theirs is None or theirs.chance() < GOOD_ENOUGH:
        yield from _study(s, who, trial)
    if theirs and (aid := _aid(s, who, (theirs,), trial)):
        yield aid


def _study(s: "Play[Influence]", who: str, trial: Trial) -> Iterator[Study]:
    """Look for more skills with one's best discovery skill, unless that is too weak to try."""
    if not knowledge.skills_hidden(s, who, trial):
        return
    sheet = s.rules.cast[who]
    listed = attempts.expand(sheet, s.rules.targets[trial.name].discovery)
    bonuses = {
        k: sheet.bonus(k, s.rules.skills) for k in listed if sheet.can_try(k, s.rules.skills)
    }
    if bonuses:
        skill = max(bonuses, key=bonuses.__getitem__)
        if chance_of(tables.skill_dc(trial.cr, "easy") - bonuses[skill] - RECOGNITION):
            yield Study(actor=who, npc=trial.name, skill=skill)
