"""The course of an influence scene: recognition, phases, events and the reckoning."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from sc_widgets.core.actions import Action, Offer
from sc_widgets.core.characters import SWAY_LEVELS
from sc_widgets.core.duration import HOUR, counted
from sc_widgets.core.events import GM_ONLY
from sc_widgets.core.play import OUTCOME, Play, task
from sc_widgets.core.rules import KNOWN, TIER
from sc_widgets.core.turns import CYCLE, EndCycle
from sc_widgets.core.view import Side
from sc_widgets.rules.handbook import (
    attempts,
    effects,
    endings,
    fatigue,
    lasting,
    objectives,
    slots,
)
from sc_widgets.rules.handbook.base import PARTY
from sc_widgets.rules.handbook.cause import THE_PHASE, Cause, holds
from sc_widgets.rules.handbook.lasting import FOREVER, PHASE_END
from sc_widgets.rules.handbook.schema.skills import Dc
from sc_widgets.rules.handbook.slots import PHASE, PHASE_CYCLE

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.influence import Influence

    Scene = Play[Influence]

_SPANS = {"phase": THE_PHASE, "scene": FOREVER}
_BORNE, _RESENTED, _ENDED = (
    "They bear it",
    "They take offence (-2)",
    "They leave: the scene is lost",
)


@task("recognise")
def recognise(s: "Scene", side: Side, npc: str) -> None:
    """Each of a side tries until one succeeds, since the bonus does not stack."""
    rules, trial = s.rules, s.rules.trial_for(npc)
    skills = {k: Dc(dc=dc) for k, dc in rules.targets[npc].recognition_dcs(rules.cr).items()}
    fact = "" if side == "party" else GM_ONLY
    details = {"rule": "INF-02", "purpose": f"to recognise {npc}", "dc_fact": GM_ONLY, "fact": fact}
    for who in rules.present(s, side):
        check = attempts.best_check(s, who, skills, **details)
        if check and s.passes(check):
            s[slots.RECOGNISED, side, npc] = s[KNOWN, side, trial.fact("background")] = True
            return


@task("phase cycle")
def next_cycle(s: "Scene") -> None:
    """Count a cycle of the phase, or open the next phase if this one is used up."""
    if s[PHASE] and s[PHASE_CYCLE] < s.rules.phase(s).cycles:
        _queue_events(s)
        s.add(PHASE_CYCLE, 1)
    elif s[PHASE] < len(s.rules.challenge.phases):
        _open_phase(s)
        s.then(next_cycle)


def _open_phase(s: "Scene") -> None:
    for who in s.rules.cast:
        lasting.drop(s, who, lambda old: old.anchor == PHASE_END, "INF-10")
    s.add(PHASE, 1)
    s[PHASE_CYCLE] = 0
    s.say("INF-10", f"{s.rules.phase_name(s)} begins.", kind="story")
    if not s.rules.phase(s).cycles:
        _queue_events(s)


def _queue_events(s: "Scene") -> None:
    for number, event in enumerate(s.rules.challenge.events):
        if (event.phase, event.after) == (s[PHASE], s[PHASE_CYCLE]):
            s.then(_happen, number)


@task("event")
def _happen(s: "Scene", number: int) -> None:
    rules, event = s.rules, s.rules.challenge.events[number]
    if not any(holds(s, event.when, who) for who in rules.present(s, "party")):
        return
    lasts = event.lasts if isinstance(event.lasts, int) else _SPANS[event.lasts]
    cause = Cause(rules.present(s), event.name, "INF-10", lasts=lasts)
    s.say("INF-10", f"{event.name}. {event.text}".strip(), kind="story")
    for target in rules.targets.values():
        if reaction := target.reactions.get(event.name):
            s.say("INF-11", f"{target.name}: {reaction}", kind="gm", fact=GM_ONLY)
    effects.run(s, event.effects, cause)


@task("close scene cycle")
def close_cycle(s: "Scene") -> None:
    rules = s.rules
    later = rules.challenge.phases[s[PHASE] :]
    if s[PHASE_CYCLE] < rules.phase(s).cycles or any(phase.cycles for phase in later):
        _overstay(s)
    elif later:
        _open_phase(s)
        s.then(close_cycle)
    else:
        objectives.confirm(s)
        rules.finish(s, "won" if objectives.cleared(s) else "lost")


def _overstay(s: "Scene") -> None:
    limit, frequency = fatigue.WORKING_HOURS * HOUR, s.rules.frequency(s)
    if sum(phase.cycles for phase in s.rules.challenge.phases) * frequency <= limit:
        return
    if (s[CYCLE] - 1) * frequency < limit <= s[CYCLE] * frequency:
        question = "Eight hours have passed. How do the NPCs take it?"
        answer = s.dice.ruling("INF-11", question, (_BORNE, _RESENTED, _ENDED), _BORNE)
        for who in s.rules.cast if answer == _RESENTED else ():
            lasting.grant(s, who, lasting.Lasting("bonus", "overstaying", -2, on="completion"))
        if answer == _ENDED:
            s.rules.finish(s, "lost")
    s.then(fatigue.exert)


def reckon(s: "Scene") -> None:
    """Hand out what the scene, each objective and each NPC give or cost."""
    endings.pay_out(s, s[OUTCOME])
    for number in range(len(s.rules.objectives)):
        _reckon_objective(s, number)
    s[TIER] = counted(sum(objectives.met(s, n) for n in objectives.of_party(s)), "objective")
    for npc in s.rules.targets:
        _reckon_npc(s, npc)


def _reckon_objective(s: "Scene", number: int) -> None:
    objective = s.rules.objectives[number]
    met, owner = objectives.met(s, number), objectives.owner(s, number)
    who, fact = s.rules.members(s, owner), "" if objective.side == "party" else GM_ONLY
    endings.record(s, f"{owner}: {'met' if met else 'not met'}", objective.text, fact)
    tier = endings.choose_tier(s, objective.benefit if met else objective.penalty, who, 0)
    endings.award(s, f"{owner}'s {'benefit' if met else 'penalty'}", tier, who, fact)


def _reckon_npc(s: "Scene", npc: str) -> None:
    rules, target, party = s.rules, s.rules.targets[npc], s.rules.members(s, PARTY)
    best = max((rules.sway(s, who, npc) for who in party), default=0)
    swayers = tuple(who for who in party if rules.sway(s, who, npc) == best)
    tier = endings.choose_tier(s, target.benefit if best else target.penalty, swayers, 0)
    endings.award(s, f"{npc} ({SWAY_LEVELS[best] if best else 'no'} sway)", tier, swayers)
    for name in rules.party.names if s.dice.narrating else ():
        if s[slots.BLACKMAILED, name, npc]:
            text = f"{npc} will not forget {name}'s blackmail: unfriendly, or worse."
            endings.record(s, "Fallout", text, GM_ONLY)


class EndPhase(Action):
    kind = "end-phase"
    rule = "INF-10"

    @classmethod
    def offers(cls, s: "Scene") -> Iterable[Offer]:
        yield Offer(cls(), "End the phase", "gm")

    def perform(self, s: "Scene") -> None:
        s[slots.PHASE_CYCLE] = s.rules.phase(s).cycles
        s.say("INF-10", "The GM ends the phase.", kind="gm")
        EndCycle().perform(s)
