"""What the Handbook's general challenges, chases and influence scenes have in common."""

from collections.abc import Hashable, Iterable
from functools import partial
from typing import Any, ClassVar, Self, TypeAlias, TypeVar

from sc_widgets.core import turns
from sc_widgets.core.characters import Character, Party
from sc_widgets.core.checks import Check
from sc_widgets.core.duration import counted, rounds, spoken
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.events import PROGRESS, RIVALS, Lens, secret
from sc_widgets.core.play import OUTCOME, Play, task
from sc_widgets.core.rules import DAMAGE, KNOWN, Counter, Rules
from sc_widgets.core.skills import PATHFINDER
from sc_widgets.core.state import Slot
from sc_widgets.core.turns import AWAY, BEGUN, CYCLE
from sc_widgets.core.view import Ending, Meter, Row, Side
from sc_widgets.rules.handbook import attempts, effects, knowledge, lasting, slots, tables
from sc_widgets.rules.handbook.cause import Cause, gauge
from sc_widgets.rules.handbook.knowledge import Clue
from sc_widgets.rules.handbook.opposition import generate_opposition, trained
from sc_widgets.rules.handbook.schema.challenge import HandbookChallenge, Moment, Opposed
from sc_widgets.rules.handbook.schema.effects import CONDITIONS, Condition
from sc_widgets.rules.handbook.schema.skills import Skills
from sc_widgets.rules.handbook.trial import Trial

H = TypeVar("H", bound=HandbookChallenge)
Scene: TypeAlias = "Play[Handbook[Any]]"

PARTY = "Party"
OPPOSITION = "Opposition"
_LABEL = Condition()


class Handbook(Rules[H]):
    skills = PATHFINDER
    actions_per_cycle = 2
    cycle_slots: ClassVar[tuple[Slot[Any], ...]] = slots.EACH_CYCLE
    #: The most demerits and failures that may be run up; 0 where they are not counted.
    max_demerits = max_failures = 0
    #: How many rivals are generated where the file gives none.
    least_rivals: ClassVar[int] = 0

    def __init__(self, challenge: H, party: Party) -> None:
        self.rating = challenge.cr or min(party.level, tables.MAX_CR)
        self.cr = tables.whole(self.rating)
        super().__init__(challenge, party)
        self.groups = {
            name: PARTY if self.sides[name] == "party" else character.team or OPPOSITION
            for name, character in self.cast.items()
        }
        for name, group in self.groups.items():
            if group in self.cast or (group == PARTY and self.sides[name] != "party"):
                raise SkillChallengeError(f"'{group}' already names a side. Choose another name.")
        if isinstance(challenge, Opposed):
            self.opposition_policy = challenge.opposition_plays
        self._own_skills: dict[tuple[str, Trial], Skills] = {}
        self._live_gauges = challenge.counters_in_use()
        #: What rules of thumb have worked out from the challenge and the party alone.
        self.plans: dict[Hashable, Any] = {}

    def revised(self, challenge: H | None = None, party: Party | None = None) -> Self:
        if party and not challenge and self.challenge.cr is None:
            # A latecomer changes the party's level, which must not move the DCs in mid-game.
            challenge = self.challenge.revised(cr=self.rating)
        return super().revised(challenge, party)

    def opposition(self) -> Iterable[Character]:
        challenge = self.challenge
        if not isinstance(challenge, Opposed):
            return ()
        rivals = challenge.opposition or self.least_rivals
        if isinstance(rivals, int):
            rivals = generate_opposition(challenge, rivals, cr=self.cr)
        return [trained(rival, challenge.opposition_bonus) for rival in rivals]

    def brings(self, s: Scene, sheet: Character) -> None:
        super().brings(s, sheet)
        for name in sheet.conditions:
            lasting.grant(s, sheet.name, lasting.Lasting("condition", name))

    # Who shares what

    def pool(self, who: str, trial: Trial | None = None) -> str:
        """The name under which `who` earns completion against `trial`, or the challenge."""
        qualities = (trial or self.challenge).qualities
        return who if qualities.individual_completion else self.groups[who]

    def pools(self, side: Side | None = None, trial: Trial | None = None) -> list[str]:
        names = (name for name in self.cast if side in (None, self.sides[name]))
        return list(dict.fromkeys(self.pool(name, trial) for name in names))

    def side_of(self, pool: str) -> Side:
        return self.sides.get(pool) or ("party" if pool == PARTY else "opposition")

    def members(self, s: Scene, pool: str) -> tuple[str, ...]:
        """Those of a pool who are present."""
        names = (name for name in self.cast if pool in (name, self.groups[name]))
        return tuple(name for name in names if not s[AWAY, name])

    def guard(self, who: str) -> str:
        """`who` may also be a pool."""
        return RIVALS if self.side_of(who) == "opposition" else ""

    def allies(self, s: Scene, who: str) -> list[str]:
        return [name for name in self.members(s, self.groups[who]) if name != who]

    # Look-ups

    def own_skills(self, who: str, trial: Trial) -> Skills:
        if (who, trial) not in self._own_skills:
            self._own_skills[who, trial] = attempts.expand(self.cast[who], trial.skills)
        return self._own_skills[who, trial]

    def condition(self, name: str) -> Condition:
        return self.challenge.conditions.get(name) or CONDITIONS.get(name, _LABEL)

    def frequency(self, s: Scene) -> int:
        """The length of a cycle in rounds."""
        return s[slots.FREQUENCY] or rounds(self.challenge.frequency)

    def in_surprise(self, s: Scene) -> bool:
        """Whether this is the surprise cycle."""
        return bool(self.challenge.qualities.surprise_start) and not s[slots.EARLY_CYCLE]

    def gauge_slot(self, name: str) -> Slot[int]:
        """A counter that no rule reads only keeps score, so the odds need not follow it."""
        return slots.GAUGE if name in self._live_gauges else slots.SCORE

    def gauge_fact(self, name: str) -> str:
        return "" if self.challenge.counters[name].public else f"counter|{name}"

    def goals(self) -> list[Trial]:
        """All that completion can be earned against."""
        return [self.trial_for(None)]

    def aid_skills(self, s: Play[Any], who: str, trial: Trial) -> Iterable[str]:
        """The skills that `who` may be offered to aid with."""
        return attempts.primary_skills(s, who, trial)

    def trial_for(self, npc: str | None, near: Trial | None = None) -> Trial:
        """What completion is earned against: the challenge, or in a scene the NPC named."""
        raise NotImplementedError

    def open_trials(self, s: Play[Any]) -> list[Trial]:
        """What checks can be made against just now."""
        return self.goals()

    def nearby_trials(self, s: Play[Any], who: str) -> list[Trial]:
        """The obstacles that `who` knows of, whose bypass skills may also aid."""
        return []

    def clues(self, trial: Trial, topic: str) -> list[Clue]:
        return knowledge.skill_clues(trial) if topic == "skills" else []

    def sway(self, s: Play[Any], who: str, npc: str) -> int:
        return 0

    @property
    def xp(self) -> int:
        return tables.xp(tables.shifted(self.rating, self.challenge.cr_shift))

    # Completion

    def finished(self, s: Play[Any], pool: str) -> bool:
        """Whether a pool has all the completion that it needs."""
        return False

    def earned(self, s: Play[Any], pool: str, trial: Trial) -> int:
        """The completion that a pool has against an obstacle, an NPC or the challenge."""
        if trial.purpose == "bypass":
            return s[slots.BYPASS, pool, trial.name]
        return s[slots.INFLUENCE, pool, trial.name] if trial.name else s[slots.COMPLETION, pool]

    def quotas_met(self, s: Scene, pool: str, trial: Trial) -> bool:
        return all(s[slots.QUOTA, pool, trial.name, k] >= n for k, n in trial.quotas.items())

    def cannot_earn(self, s: Play[Any], who: str, trial: Trial) -> str:
        """Why no check by `who` could earn completion just now, or nothing."""
        return ""

    def advantage_left(self, s: Play[Any], who: str) -> int | None:
        """The bonus squares that may still be gained this cycle, if they are capped."""
        return None

    def gets_going(self, s: Play[Any], who: str) -> bool:
        """Roll for whatever may waste an attempt before it starts."""
        return True

    def earn(self, s: Play[Any], pool: str, trial: Trial, amount: int) -> None:
        """Add what a check has earned."""
        s.add((slots.COMPLETION, pool), amount)

    def shift(
        self, s: Play[Any], pool: str, change: int, rule: str, trial: Trial | None = None
    ) -> None:
        """Give or take completion other than by a check."""
        if change:
            self.place(s, pool, s[slots.COMPLETION, pool] + change, rule)

    def place(self, s: Play[Any], pool: str, amount: int, rule: str, fact: str = "") -> None:
        total = s[slots.COMPLETION, pool] = max(0, amount)
        now = secret(PROGRESS, f"is now {total}", "changes")
        s.say(rule, f"{pool}'s completion ", now, ".", kind="effect", who=pool, fact=fact)

    def shift_sway(self, s: Play[Any], pool: str, trial: Trial, steps: int, rule: str) -> None:
        raise SkillChallengeError("Only an influence scene has sway to change.")

    def demerit(self, s: Scene, pool: str, number: int) -> None:
        """Count demerits, where the challenge has them."""

    def failure(self, s: Scene, pool: str) -> None:
        """Count a failure, where the challenge limits them."""

    def missed(self, s: Scene, who: str, trial: Trial, result: attempts.Result) -> None:
        """All that follows a failed completion, advantage or bypass check."""
        pool, elements = self.pool(who), trial.elements
        self.failure(s, pool)
        if trial.purpose == "completion":
            self.demerit(s, pool, 1)
        fact = trial.fact("known") if trial.purpose == "bypass" else ""
        if result.backlash and elements.backlash:
            s[KNOWN, self.sides[who], trial.fact("backlash")] = True
            effects.happen(
                s, elements.backlash, Cause((who,), "backlash", "GEN-23", trial, fact=fact)
            )
        if result.fumbled and elements.fumble:
            effects.happen(s, elements.fumble, Cause((who,), "fumble", "GEN-26", trial, fact=fact))
        elif result.fumbled:
            goal = self.trial_for(None, trial)
            self.shift(s, self.pool(who, goal), -max(1, goal.needed // 4), "GEN-26", goal)

    # The cycle

    def initiative(self, s: Scene) -> tuple[Check, ...]:
        return tuple(
            self.check(who, "initiative", None, rule="GEN-02")._replace(
                bonus=sheet.initiative_bonus
            )
            for who, sheet in self.cast.items()
        )

    def allowance(self, s: Play[Any], who: str) -> int:
        if lasting.prevented(s, who, "acting"):
            return 0
        if self.in_surprise(s):
            return 0 if s[slots.SURPRISED, who] else 1
        return self.actions_per_cycle

    def trigger(self, s: Scene, moment: Moment, who: str = "") -> None:
        """Queue the file's triggers for this moment."""
        for number, trigger in enumerate(self.challenge.triggers):
            if trigger.when == moment:
                s.then(_fire, number, who)

    def cycle_began(self, s: Play[Any]) -> None:
        s[slots.EARLY_CYCLE] = min(2, s[slots.EARLY_CYCLE] + 1)
        self.trigger(s, "cycle start")

    def turn_began(self, s: Play[Any], who: str) -> None:
        lasting.lapse_before(s, who)
        if not self.in_surprise(s):
            self.trigger(s, "turn start", who)
        self.resume_casting(s, who)

    def resume_casting(self, s: Scene, who: str) -> None:
        """Pay what a long casting still owes, and complete it when nothing is left."""
        if casting := s[slots.CASTING, who]:
            owed, name, grants = casting
            paid = min(owed, turns.actions_left(s, who))
            s.add((turns.SPENT, who), paid)
            s[slots.CASTING, who] = (owed - paid, name, grants) if paid < owed else ()
            if paid < owed:
                s.say("GEN-16", f"{who} is still busy with {name}.", who=who)
                return
            s.say("GEN-15", f"{who} uses {name}.", who=who)
            for ally, row in grants:
                lasting.grant(s, ally, lasting.Lasting(*row))

    def cycle_ended(self, s: Play[Any]) -> None:
        lasting.count_down(s)
        if s.dice.narrating and s[CYCLE]:
            s.add(slots.ELAPSED, self.frequency(s))
        if not self.in_surprise(s):
            self.trigger(s, "cycle end")

    # For the GM and the page

    def counters(self, s: Play[Any]) -> dict[str, Counter]:
        party = Cause(self.members(s, PARTY), "the GM", "")
        found = {
            f"counter|{name}": Counter(
                name, gauge(s, name), partial(effects.count, s, name, cause=party)
            )
            for name in self.challenge.counters
        }
        for who in self.cast:
            found[f"aid|{who}"] = Counter.plain(s, f"{who}'s aid bonus", (slots.AID, who))
            found[f"damage|{who}"] = Counter.plain(s, f"{who}'s damage", (DAMAGE, who))
        return found

    def facts(self, s: Play[Any]) -> dict[str, str]:
        found = {attempts.MODIFIERS: "the scene's bonuses and penalties", "stakes": "the stakes"}
        if "opposition" in self.sides.values():
            found[RIVALS] = "the opposition's numbers"
        for special in self.challenge.actions:
            found[special_fact(special.name)] = f"the action: {special.name}"
        gauges = self.challenge.counters
        return found | {fact: name for name in gauges if (fact := self.gauge_fact(name))}

    def tags(self, s: Play[Any], who: str, lens: Lens) -> Iterable[str]:
        sees_numbers = lens.sees(self.guard(who))
        for old in lasting.held(s, who):
            if lens.sees(old.fact):
                numbered = sees_numbers and old.value and old.kind in ("bonus", "advantage")
                yield f"{old.name} {old.value:+}" if numbered else old.name
        if s[slots.CASTING, who]:
            yield "casting"
        if s[slots.SURPRISED, who]:
            yield "surprised"
        if sees_numbers:
            if aid := s[slots.AID, who]:
                yield f"aid {aid:+}"
            if damage := s[DAMAGE, who]:
                total = self.cast[who].hit_points
                yield f"{total - damage}/{total} hp" if total else f"{damage} damage"

    def clock(self, s: Scene, cycle: str) -> str:
        if not s[CYCLE]:
            return "Surprise cycle" if s[BEGUN] and not s[OUTCOME] else ""
        gone = f" · {spoken(s[slots.ELAPSED])} gone" if s[slots.ELAPSED] else ""
        return f"{cycle} · {spoken(self.frequency(s))} each{gone}"

    def gauges(self, s: Scene, lens: Lens) -> Iterable[Meter]:
        for name, counter in self.challenge.counters.items():
            if lens.sees(self.gauge_fact(name)):
                value, limit = gauge(s, name), counter.limit if lens.gm else None
                yield Meter(name, value, limit, text=counter.label(value))

    def ending(self, s: Scene, lens: Lens) -> Ending:
        rows = [Row(label, text) for label, text, fact in s[slots.EPILOGUE] if lens.sees(fact)]
        if s[CYCLE]:
            rows.append(Row("It took", counted(s[CYCLE], "cycle")))
        won = s[OUTCOME] == "won"
        return Ending(s[OUTCOME], self.endings[s[OUTCOME]], tuple(rows), self.xp if won else 0)


def special_fact(name: str) -> str:
    return f"action|{name}"


@task("handbook trigger")
def _fire(s: Scene, number: int, who: str) -> None:
    trigger = s.rules.challenge.triggers[number]
    concerned = (who,) if who else s.rules.members(s, PARTY)
    effects.run(s, trigger.effects, Cause(concerned, trigger.name, "GEN-33"))
