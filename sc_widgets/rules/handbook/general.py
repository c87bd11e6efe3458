"""General challenges, counted in successes or progress."""

from collections.abc import Iterator
from functools import partial
from typing import Any, TypeVar

from sc_widgets.core import turns
from sc_widgets.core.actions import Action
from sc_widgets.core.characters import Party
from sc_widgets.core.duration import counted
from sc_widgets.core.events import Lens
from sc_widgets.core.gm import COMMON_ACTIONS
from sc_widgets.core.play import OUTCOME, Play, task
from sc_widgets.core.rules import KNOWN, TIER, Counter, Policy
from sc_widgets.core.turns import CYCLE, Pass
from sc_widgets.core.view import Lane, Mark, Meter, Race, Section, View
from sc_widgets.rules.handbook import (
    effects,
    endings,
    knowledge,
    simple,
    slots,
    stat_block,
    surprise,
    tables,
    teamwork,
)
from sc_widgets.rules.handbook.abilities import Dispel, Outlier, UseAbility
from sc_widgets.rules.handbook.aid import Aid
from sc_widgets.rules.handbook.base import PARTY, Handbook, Scene
from sc_widgets.rules.handbook.cause import Cause
from sc_widgets.rules.handbook.discovery import Discover
from sc_widgets.rules.handbook.edits import ChangeDc, ChangeLimits, Impose
from sc_widgets.rules.handbook.knowledge import Clue
from sc_widgets.rules.handbook.moves import Attempt, Decipher, Special
from sc_widgets.rules.handbook.schema.challenge import GeneralChallenge, Threshold
from sc_widgets.rules.handbook.slots import COMPLETION, DEMERITS, FAILURES
from sc_widgets.rules.handbook.trial import Trial

G = TypeVar("G", bound=GeneralChallenge)

USUAL_DEMERITS = 3
SHARED_ACTIONS: tuple[type[Action], ...] = (
    *(Attempt, Decipher, Special, Pass, Aid, Discover, UseAbility, Outlier, Dispel),
    *COMMON_ACTIONS,
    *(Impose, ChangeDc, ChangeLimits),
)


class General(Handbook[G]):
    title = "Skill challenge"
    cycle_rule, ending_rule = "GEN-01", "GEN-33"
    actions = SHARED_ACTIONS

    def __init__(self, challenge: G, party: Party) -> None:
        super().__init__(challenge, party)
        self.trial = Trial(
            "",
            "completion",
            self.cr,
            challenge.primary_skills,
            challenge.completion,
            challenge,
            challenge.qualities,
        )
        demerits, failures = challenge.demerits, challenge.failures_allowed
        self.max_demerits = USUAL_DEMERITS if demerits is True else int(demerits)
        self.max_failures = tables.failures_allowed(self.cr) if failures is True else int(failures)
        self.thresholds = sorted((t for t in challenge.thresholds if t.at), key=lambda t: t.at or 0)
        self.time_pressure = challenge.deadline

    def trial_for(self, npc: str | None, near: Trial | None = None) -> Trial:
        return self.trial

    def clues(self, trial: Trial, topic: str) -> list[Clue]:
        if topic == "completion":
            return knowledge.completion_clues(trial)
        return super().clues(trial, topic)

    @property
    def encounter_cr(self) -> tables.Rating:
        """Its CR together with any creatures fought at the same time."""
        own = tables.shifted(self.rating, self.challenge.cr_shift)
        return tables.combined_cr([own, *self.challenge.combat])

    def deadline(self, s: Scene) -> int | None:
        return None if self.time_pressure is None else self.time_pressure + s[slots.CLOCK]

    # Failing

    def demerit(self, s: Scene, pool: str, number: int) -> None:
        if self.max_demerits:
            total = s[DEMERITS, pool] = max(0, min(self.max_demerits, s[DEMERITS, pool] + number))
            text = f"{pool} has {counted(total, 'demerit')}."
            s.say("GEN-24", text, kind="effect", who=pool, fact=self.guard(pool))

    def failure(self, s: Scene, pool: str) -> None:
        if self.max_failures:
            s.add((FAILURES, pool), 1)
            if s.dice.narrating:
                text = f"{pool} has {counted(s[FAILURES, pool], 'failure')}."
                s.say("GEN-25", text, kind="effect", who=pool, fact=self.guard(pool))

    def failed_out(self, s: Scene, pool: str) -> bool:
        return bool(self.max_failures) and s[FAILURES, pool] >= self.max_failures

    def disgraced(self, s: Scene, pool: str) -> bool:
        return bool(self.max_demerits) and s[DEMERITS, pool] >= self.max_demerits

    def cannot_earn(self, s: Play[Any], who: str, trial: Trial) -> str:
        pool = self.pool(who)
        if pool == who and self.finished(s, pool):
            return f"{who} has already finished."
        return f"{pool} has failed too often." if self.failed_out(s, pool) else ""

    # Winning and losing

    def finished(self, s: Play[Any], pool: str) -> bool:
        enough = s.at_least((COMPLETION, pool), self.trial.needed)
        return enough and self.quotas_met(s, pool, self.trial)

    def finishers_needed(self, pools: list[str]) -> int:
        stated = self.challenge.qualities.individual_completion
        return len(pools) if stated == "all" else min(len(pools), int(stated or 1))

    def contenders(self, s: Scene, group: str) -> list[str]:
        """The pools of a group that have anybody present."""
        return list(dict.fromkeys(self.pool(who) for who in self.members(s, group)))

    def verdict(self, s: Scene, group: str, cycle_over: bool = False) -> str:
        """`cleared`, `void` if only demerits spoil it, `failed`, or nothing while it is open."""
        pools = self.contenders(s, group)
        if not pools:
            return ""
        needed = self.finishers_needed(pools)
        done = [pool for pool in pools if self.finished(s, pool)]
        if sum(not self.disgraced(s, pool) for pool in done) >= needed:
            return "cleared"
        strict = cycle_over and not self.challenge.house_rules.play_on_at_max_demerits

        def hopeful(pool: str) -> bool:
            if pool in done:
                return not self.disgraced(s, pool)
            return not (self.out(s, pool) or (strict and self.disgraced(s, pool)))

        if sum(map(hopeful, pools)) >= needed:
            return ""
        return "void" if len(done) >= needed else "failed"

    def out(self, s: Play[Any], pool: str) -> bool:
        """Whether a pool can no longer finish."""
        return self.failed_out(s, pool)

    def settle(self, s: Play[Any]) -> None:
        for pool in self.pools() if self.thresholds else ():
            for threshold in self.thresholds:
                at = threshold.at or 0
                if s[slots.REACHED, pool] < at and s.at_least((COMPLETION, pool), at):
                    self._reach(s, pool, at)
        self.decide(s)

    def _reach(self, s: Scene, pool: str, amount: int) -> None:
        s[slots.REACHED, pool] = amount
        for threshold in self.thresholds:
            if threshold.at == amount:
                self.fire(s, threshold, pool)

    def fire(self, s: Scene, threshold: Threshold, pool: str) -> None:
        fact = stat_block.threshold_fact(threshold)
        if self.side_of(pool) == "party":
            s[KNOWN, "party", fact] = True
        effects.happen(
            s, threshold, Cause(self.members(s, pool), "a threshold", "GEN-32", fact=fact)
        )

    def decide(self, s: Play[Any], cycle_over: bool = False) -> None:
        if verdict := self.verdict(s, PARTY, cycle_over):
            late = self.challenge.overtime and s[slots.OVERTIME]
            self.finish(s, "won" if verdict == "cleared" and not late else "lost")

    def finish(self, s: Scene, outcome: str) -> None:
        if s[OUTCOME]:
            return
        if self.challenge.overtime and s[slots.OVERTIME]:
            # The penalty fell when time ran out.
            super().finish(s, outcome)
            if self.verdict(s, PARTY) == "cleared":
                endings.record(s, "Too late", "The party got there, but after time ran out.")
            return
        demerits = self._final_demerits(s, outcome)
        if self.max_demerits:
            s[TIER] = counted(demerits, "demerit")
        super().finish(s, outcome)
        endings.pay_out(s, outcome, demerits)

    def _final_demerits(self, s: Scene, outcome: str) -> int:
        """The demerits that choose the tier: the finishers', or else the worst in the party."""
        pools = self.contenders(s, PARTY) if self.max_demerits else []
        finishers = sorted(s[DEMERITS, pool] for pool in pools if self.finished(s, pool))
        if outcome == "won" and finishers:
            return max(finishers[: self.finishers_needed(pools)])
        if outcome == "lost" and pools and self.verdict(s, PARTY, cycle_over=True) == "void":
            return 0
        return max((s[DEMERITS, pool] for pool in pools), default=0)

    # The cycle

    def began(self, s: Play[Any]) -> None:
        if self.challenge.qualities.surprise_start:
            surprise.start(s)
        else:
            s.then(turns.begin_cycle)

    def cycle_ended(self, s: Play[Any]) -> None:
        super().cycle_ended(s)
        s.then(_close_cycle)

    def time_out(self, s: Scene) -> None:
        s.say("GEN-22", "Time has run out.", kind="effect")
        party = self.members(s, PARTY)
        if self.challenge.overtime:
            s[slots.OVERTIME] = True
            endings.pay_out(s, "lost", self._final_demerits(s, "lost"))
        for trigger in self.challenge.triggers:
            if trigger.when == "time out":
                effects.run(s, trigger.effects, Cause(party, trigger.name, "GEN-22"))
        question = "The challenge is failed. Does the party play on?"
        if not (self.challenge.overtime and s.dice.confirm("GEN-22", question, False)):
            self.finish(s, "lost")

    def choose(self, s: Play[Any], policy: Policy) -> Action:
        return simple.in_general(s) if policy == "simple" else teamwork.in_general(s)

    # For the GM and the page

    def counters(self, s: Play[Any]) -> dict[str, Counter]:
        found = {}
        for pool in self.pools():
            found[f"completion|{pool}"] = Counter(
                f"{pool}'s {self.trial.method}",
                s[COMPLETION, pool],
                partial(self.shift, s, pool, rule=""),
            )
            if self.max_demerits:
                found[f"demerits|{pool}"] = Counter(
                    f"{pool}'s demerits", s[DEMERITS, pool], partial(self.demerit, s, pool)
                )
            if self.max_failures:
                found[f"failures|{pool}"] = Counter.plain(s, f"{pool}'s failures", (FAILURES, pool))
        if (deadline := self.deadline(s)) is not None:
            found["deadline"] = Counter("Cycles allowed", deadline, partial(s.add, slots.CLOCK))
        return found | super().counters(s)

    def facts(self, s: Play[Any]) -> dict[str, str]:
        trial = self.trial
        clues = (*knowledge.skill_clues(trial), *knowledge.completion_clues(trial))
        found = {"goal": "the completion needed", trial.fact("dc"): "the DCs"}
        if self.time_pressure:
            found["deadline"] = "the deadline"
        if self.max_demerits or self.max_failures:
            found["limits"] = "the demerits and failures allowed"
        found |= {clue.fact: clue.text for clue in clues}
        for threshold in self.challenge.thresholds:
            found[stat_block.threshold_fact(threshold)] = stat_block.threshold_label(
                threshold, trial
            )
        return found | super().facts(s)

    def standing(self, s: Play[Any]) -> dict[str, int]:
        return {pool: s[COMPLETION, pool] for pool in self.pools()}

    def unit(self, lens: Lens) -> str:
        return self.trial.method if lens.sees(self.trial.fact("method")) else "completion"

    def marks(self, s: Play[Any], lens: Lens) -> list[Mark]:
        return [
            Mark(f"Threshold {t.at}", t.at or 0, t.at or 0, note=t.text)
            for t in self.thresholds
            if lens.sees(stat_block.threshold_fact(t))
        ]

    def draw(self, s: Play[Any], lens: Lens, view: View) -> View:
        goal = self.trial.needed if lens.sees("goal") else None
        deadline = self.deadline(s) if lens.sees("deadline") else None
        lanes = tuple(Lane(p, p, self.side_of(p), s[COMPLETION, p]) for p in self.pools())
        unit = self.unit(lens)
        meters = [Meter(f"{lane.label} {unit}", lane.value, goal, lane.side) for lane in lanes]
        cycle = f"Cycle {s[CYCLE]}" if deadline is None else f"Cycle {s[CYCLE]} of {deadline}"
        return view._replace(
            subtitle=f"{self.describe()} · CR {self.rating}",
            clock=self.clock(s, f"{cycle} (overtime)" if s[slots.OVERTIME] else cycle),
            meters=(*meters, *self._limits(s, lens), *self.gauges(s, lens)),
            race=Race(unit, lanes, goal, deadline, tuple(self.marks(s, lens))),
        )

    def _limits(self, s: Scene, lens: Lens) -> Iterator[Meter]:
        """The party's quotas, demerits and failures."""
        for pool in self.pools("party"):
            for skill, least in self.trial.quotas.items() if lens.gm else ():
                yield Meter(f"{pool}: {skill}", s[slots.QUOTA, pool, "", skill], least)
        for slot, limit in ((DEMERITS, self.max_demerits), (FAILURES, self.max_failures)):
            for pool in self.pools("party") if limit else ():
                label = slot.capitalize() if pool == PARTY else f"{pool}'s {slot}"
                yield Meter(label, s[slot, pool], limit if lens.sees("limits") else None, "danger")

    def describe(self) -> str:
        return self.title

    def stat_block(self, lens: Lens) -> tuple[Section, ...]:
        return stat_block.general(self, lens)


@task("close cycle")
def _close_cycle(s: Play[General[Any]]) -> None:
    rules = s.rules
    for threshold in rules.challenge.thresholds:
        if threshold.cycle and threshold.cycle == s[CYCLE]:
            rules.fire(s, threshold, PARTY)
    if rules.challenge.thresholds or rules.challenge.triggers:
        rules.settle(s)
    if rules.max_demerits:
        rules.decide(s, cycle_over=True)
    deadline = rules.deadline(s)
    if deadline is None or s[CYCLE] < max(1, deadline):
        return
    if not s[OUTCOME] and not s[slots.OVERTIME]:
        rules.time_out(s)
