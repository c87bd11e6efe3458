"""Influence scenes: winning sway with NPCs, phase by phase."""

from collections.abc import Iterable
from functools import partial
from typing import TypeAlias

from sc_widgets.core import turns
from sc_widgets.core.actions import Action
from sc_widgets.core.characters import SWAY_LEVELS, Party
from sc_widgets.core.errors import SkillChallengeError, unknown
from sc_widgets.core.events import PROGRESS, Lens, secret
from sc_widgets.core.gm import COMMON_ACTIONS
from sc_widgets.core.play import OUTCOME, Play
from sc_widgets.core.rules import Counter, Policy
from sc_widgets.core.turns import AWAY, CYCLE, Pass
from sc_widgets.core.view import SIDES, Lane, Meter, Race, Section, Side, View
from sc_widgets.rules.handbook import (
    knowledge,
    npc_card,
    objectives,
    phases,
    simple,
    slots,
    stat_block,
    teamwork,
)
from sc_widgets.rules.handbook.abilities import Dispel, UseAbility
from sc_widgets.rules.handbook.aid import Aid
from sc_widgets.rules.handbook.base import Handbook
from sc_widgets.rules.handbook.edits import ChangeDc, EditNpc, Impose
from sc_widgets.rules.handbook.knowledge import Clue
from sc_widgets.rules.handbook.mingling import TOPICS, Locate, Study
from sc_widgets.rules.handbook.moves import Special
from sc_widgets.rules.handbook.objectives import SetObjective
from sc_widgets.rules.handbook.phases import EndPhase
from sc_widgets.rules.handbook.schema.influence import InfluenceChallenge, Objective, Phase, Target
from sc_widgets.rules.handbook.slots import INFLUENCE, PHASE, RIVALRY, SWAY
from sc_widgets.rules.handbook.sway import FIRST_GUESS, DoFavor, Smear, Sway, SwayByAbility
from sc_widgets.rules.handbook.trial import Trial

Scene: TypeAlias = "Play[Influence]"

MAJOR = len(SWAY_LEVELS) - 1
#: What an NPC takes from the scene, unless her own block gives it.
_INHERITED = ("languages", "skill_bonus", "situations", "backlash", "fumble", "secondary_skills")


class Influence(Handbook[InfluenceChallenge]):
    title = "Influence"
    cycle_rule, ending_rule = "INF-10", "INF-11"
    actions = (
        *(Sway, Study, Locate, Special, Pass, Aid, DoFavor, Smear),
        *(UseAbility, SwayByAbility, Dispel),
        *COMMON_ACTIONS,
        *(EndPhase, SetObjective, Impose, ChangeDc, EditNpc),
    )

    def __init__(self, challenge: InfluenceChallenge, party: Party) -> None:
        super().__init__(challenge, party)
        self.targets = {target.name: target for target in challenge.targets}
        self.trials = {target.name: self._trial(target) for target in challenge.targets}
        self.objectives = challenge.objectives
        if not any(objective.side == "party" for objective in self.objectives):
            usual = (Objective.usual(npc) for npc in self.targets)
            self.objectives = (*self.objectives, *usual)
        for objective in self.objectives:
            if objective.who and objective.who not in self.cast:
                raise unknown("character for an objective called", objective.who, self.cast)
        rivals = [*self.pools("opposition"), *(w for w in self.cast if self.guard(w))]
        for target in challenge.targets:
            for rival in (*target.sway, *target.unassailable):
                if rival not in rivals:
                    problem = unknown("rival", rival, dict.fromkeys(rivals))
                    raise SkillChallengeError(f"targets > {target.name}: {problem}")

    def _trial(self, target: Target) -> Trial:
        scene = self.challenge
        shared = {key: getattr(target, key) or getattr(scene, key) for key in _INHERITED}
        return Trial(
            target.name,
            "completion",
            self.cr,
            target.primary_skills,
            target.completion,
            target.model_copy(update=shared),
            scene.qualities.under(target.qualities),
        )

    def trial_for(self, npc: str | None, near: Trial | None = None) -> Trial:
        if npc is None:
            if near is None and len(self.trials) > 1:
                raise SkillChallengeError("Say which NPC is meant, with 'npc'.")
            return near or next(iter(self.trials.values()))
        if npc not in self.trials:
            raise unknown("NPC", npc, self.trials)
        return self.trials[npc]

    def goals(self) -> list[Trial]:
        return list(self.trials.values())

    def aid_skills(self, s: Scene, who: str, trial: Trial) -> Iterable[str]:
        """Only skills that the side has discovered, since the log names the one used."""
        return knowledge.known_skills(s, who, trial) or [FIRST_GUESS]

    def present(self, s: Scene, side: Side | None = None) -> tuple[str, ...]:
        return tuple(w for w in self.cast if side in (None, self.sides[w]) and not s[AWAY, w])

    def clues(self, trial: Trial, topic: str) -> list[Clue]:
        if topic == "skills":
            return super().clues(trial, topic)
        return [
            Clue(trait.key, knowledge.about(trial, f"{trait.kind}: {trait.text}"))
            for trait in npc_card.traits(self.targets[trial.name], trial)
            if trait.key.startswith(trial.fact(topic))
        ]

    def phase(self, s: Scene) -> Phase:
        return self.challenge.phases[max(0, s[PHASE] - 1)]

    def phase_name(self, s: Scene) -> str:
        name = self.phase(s).name
        return f"Phase {s[PHASE]} of {len(self.challenge.phases)}" + (f" ({name})" if name else "")

    # Sway

    def sway(self, s: Scene, who: str, npc: str) -> int:
        return s[SWAY, self.pool(who, self.trials[npc]), npc]

    def swaying_rivals(self, s: Scene, who: str, trial: Trial) -> list[str]:
        rivals = (p for p in self.pools(trial=trial) if self.side_of(p) != self.sides[who])
        return [pool for pool in rivals if s[SWAY, pool, trial.name]]

    def earn(self, s: Scene, pool: str, trial: Trial, amount: int) -> None:
        npc = trial.name
        total = max(0, s[INFLUENCE, pool, npc] + amount)
        while total >= trial.needed and self.quotas_met(s, pool, trial):
            for skill, least in trial.quotas.items():
                s.add((slots.QUOTA, pool, npc, skill), -least)
            total -= trial.needed
            if s[SWAY, pool, npc] < MAJOR:
                self.shift_sway(s, pool, trial, 1, "INF-03")
        s[INFLUENCE, pool, npc] = 0 if s[SWAY, pool, npc] == MAJOR else total

    def shift(
        self, s: Scene, pool: str, change: int, rule: str, trial: Trial | None = None
    ) -> None:
        trial = self.trial_for(None, trial)
        if change:
            s.say(
                rule,
                f"{pool}: ",
                secret(PROGRESS, f"{change:+} {trial.method}", "a change"),
                f" with {trial.name}.",
                fact=self.guard(pool),
            )
            self.earn(s, pool, trial, change)

    def shift_sway(self, s: Scene, pool: str, trial: Trial, steps: int, rule: str) -> None:
        if steps:
            level = s[SWAY, pool, trial.name] = max(
                0, min(MAJOR, s[SWAY, pool, trial.name] + steps)
            )
            text = f"{pool}'s sway with {trial.name} is now {SWAY_LEVELS[level]}."
            s.say(rule, text, kind="sway", who=pool, fact=self.guard(pool))

    def undermine(self, s: Scene, pool: str, rival: str, trial: Trial, amount: int) -> None:
        key = slots.UNDERMINED, pool, rival, trial.name
        steps, s[key] = divmod(s[key] + amount, trial.needed)
        self.shift_sway(s, rival, trial, -steps, "INF-07")
        if not s[SWAY, rival, trial.name]:
            s[key] = 0

    def press_rivals(self, s: Scene, who: str, npc: str) -> None:
        """A success costs the other side 2 with this NPC, and eases one's own side's penalty."""
        if "opposition" in self.sides.values():
            for side in SIDES:
                key = RIVALRY, side, npc
                s.add(key, -s.at_least(key, 1) if side == self.sides[who] else 1)

    # The scene

    def set_up(self, s: Scene) -> None:
        for who in self.cast:
            self.joined(s, who)

    def joined(self, s: Scene, who: str) -> None:
        for npc, target in self.targets.items():
            s[slots.ABSENT, who, npc] = target.locate
            pool = self.pool(who, self.trials[npc])
            carried = {name.lower(): levels for name, levels in self.party.sway.items()}
            levels = carried.get(npc.lower(), {}) if self.sides[who] == "party" else target.sway
            level = SWAY_LEVELS.index(levels.get(who) or levels.get(pool, "none"))
            s[SWAY, pool, npc] = max(s[SWAY, pool, npc], level)

    def party_after(self, s: Scene) -> Party:
        here = {name.lower() for name in self.targets}
        sway = {npc: levels for npc, levels in self.party.sway.items() if npc.lower() not in here}
        for npc in self.targets:
            sway[npc] = {who: SWAY_LEVELS[self.sway(s, who, npc)] for who in self.party.names}  # type: ignore[misc]
        return self.party.model_copy(update={"sway": sway})

    def began(self, s: Scene) -> None:
        objectives.deal(s)
        for side in SIDES:
            for npc in self.targets if side in self.sides.values() else ():
                s.then(phases.recognise, side, npc)
        s.then(turns.begin_cycle)

    def cycle_began(self, s: Scene) -> None:
        s.then(phases.next_cycle)
        super().cycle_began(s)

    def cycle_ended(self, s: Scene) -> None:
        super().cycle_ended(s)
        s.then(phases.close_cycle)

    def finish(self, s: Scene, outcome: str) -> None:
        if not s[OUTCOME]:
            super().finish(s, outcome)
            phases.reckon(s)

    def choose(self, s: Scene, policy: Policy) -> Action:
        return simple.in_society(s) if policy == "simple" else teamwork.in_society(s)

    # For the GM and the page

    def counters(self, s: Scene) -> dict[str, Counter]:
        found = {}
        for npc, trial in self.trials.items():
            for pool in self.pools(trial=trial):
                found[f"influence|{pool}|{npc}"] = Counter(
                    f"{pool}'s {trial.method} with {npc}",
                    s[INFLUENCE, pool, npc],
                    partial(self.shift, s, pool, rule="", trial=trial),
                )
                found[f"sway|{pool}|{npc}"] = Counter(
                    f"{pool}'s steps of sway with {npc}",
                    s[SWAY, pool, npc],
                    partial(self.shift_sway, s, pool, trial, rule=""),
                )
        return found | super().counters(s)

    def facts(self, s: Scene) -> dict[str, str]:
        found = {objectives.TAKES: "what each objective takes"}
        for npc, trial in self.trials.items():
            found |= {trial.fact(key): f"{npc}: {what}" for key, what in npc_card.SECRETS.items()}
            for topic in TOPICS:
                found |= {clue.fact: clue.text for clue in self.clues(trial, topic)}
        return found | super().facts(s)

    def standing(self, s: Scene) -> dict[str, int]:
        """Each pool's steps of sway with every NPC: in hundredths, with progress, and whole."""
        found = {}
        for pool in self.pools():
            names = [who for who in self.cast if pool in (who, self.groups[who])]
            own = {(self.pool(who, t), t) for who in names for t in self.trials.values()}
            found[pool] = sum(
                100 * s[SWAY, p, t.name] + min(99, 100 * s[INFLUENCE, p, t.name] // t.needed)
                for p, t in own
            )
            found[f"{pool}|steps"] = sum(s[SWAY, p, t.name] for p, t in own)
        return found

    def draw(self, s: Scene, lens: Lens, view: View) -> View:
        # Completion would tell players what each step of sway takes.
        suffix, unit = ("", "sway (100 to a step)") if lens.gm else ("|steps", "steps of sway")
        standing, cycles = self.standing(s), sum(phase.cycles for phase in self.challenge.phases)
        lanes = tuple(
            Lane(pool + suffix, pool, self.side_of(pool), standing[pool + suffix])
            for pool in self.pools()
            if lens.sees(self.guard(pool))
        )
        own = objectives.of_party(s)
        needed = self.challenge.objectives_needed
        label = f"Objectives met ({needed} needed)" if needed and lens.gm else "Objectives met"
        met = Meter(label, sum(objectives.met(s, n) for n in own), len(own), "party")
        in_phase = f"{self.phase_name(s)} · cycle {s[slots.PHASE_CYCLE]} of {self.phase(s).cycles}"
        return view._replace(
            subtitle=f"{self.title} · CR {self.rating}",
            goal=view.goal or self.challenge.setting,
            clock=self.clock(s, in_phase),
            meters=(met, *self.gauges(s, lens)),
            race=Race(unit, lanes, deadline=max(cycles, s[CYCLE])),
            npcs=tuple(npc_card.card(s, npc, lens) for npc in self.targets),
            boards=(objectives.board(s, lens),),
        )

    def stat_block(self, lens: Lens) -> tuple[Section, ...]:
        targets = (Section(npc, npc_card.rows(self, npc, lens, full=True)) for npc in self.targets)
        return (*stat_block.scene(self, lens), *targets)
