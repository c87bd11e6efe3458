"""General challenges counted in squares."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, TypeAlias, TypeVar

from sc_widgets.core.actions import Action
from sc_widgets.core.characters import Party
from sc_widgets.core.dice import percent
from sc_widgets.core.errors import unknown
from sc_widgets.core.events import GM, PROGRESS, Lens, secret
from sc_widgets.core.play import Play
from sc_widgets.core.rules import KNOWN, Counter, Policy
from sc_widgets.core.turns import ACTOR, SPENT
from sc_widgets.core.view import Lane, Mark, View
from sc_widgets.rules.handbook import (
    course,
    knowledge,
    lasting,
    pace,
    simple,
    slots,
    stat_block,
    teamwork,
)
from sc_widgets.rules.handbook.bypass import Bypass, Endure, Smash
from sc_widgets.rules.handbook.course import Placed
from sc_widgets.rules.handbook.edits import EditObstacle
from sc_widgets.rules.handbook.general import SHARED_ACTIONS, General
from sc_widgets.rules.handbook.knowledge import Clue
from sc_widgets.rules.handbook.pace import Advance, Hustle, Rest, Retreat, SetTravel
from sc_widgets.rules.handbook.schema.challenge import GeneralChallenge
from sc_widgets.rules.handbook.schema.obstacles import Obstacle
from sc_widgets.rules.handbook.slots import COMPLETION
from sc_widgets.rules.handbook.trial import Trial

G = TypeVar("G", bound=GeneralChallenge)
Course: TypeAlias = "Play[Movement[Any]]"

FEET_PER_ROUND = 10
_RARE_ACTIONS = (Smash, Retreat, Rest, SetTravel, EditObstacle)


class Movement(General[G]):
    title = "Movement challenge"
    actions = (Advance, Hustle, Bypass, Endure, *SHARED_ACTIONS, *_RARE_ACTIONS)
    cycle_slots = slots.EACH_CYCLE + slots.EACH_CYCLE_ON_THE_MOVE

    def __init__(self, challenge: G, party: Party) -> None:
        super().__init__(challenge, party)
        in_order = sorted(challenge.obstacles, key=lambda obstacle: obstacle.span.start)
        self._obstacles = tuple(Placed.of(obstacle, self.cr) for obstacle in in_order)

    def obstacles(self, s: Play[Any]) -> Sequence[Placed]:
        return self._obstacles

    def obstacle(self, s: Course, name: str) -> Placed:
        for placed in self.obstacles(s):
            if placed.name == name:
                return placed
        raise unknown("obstacle", name, [placed.name for placed in self.obstacles(s)])

    def open_trials(self, s: Course) -> list[Trial]:
        return [self.obstacle(s, s.waiting[2]).trial] if s.waiting else [self.trial]

    def nearby_trials(self, s: Course, who: str) -> list[Trial]:
        side = self.sides.get(who, "party")
        return [placed.trial for placed in self.obstacles(s) if s[KNOWN, side, placed.known]]

    def clues(self, trial: Trial, topic: str) -> list[Clue]:
        obstacle = trial.elements
        if topic != "obstacle" or not isinstance(obstacle, Obstacle):
            return super().clues(trial, topic)
        effect = stat_block.described(obstacle.effect, gm=False) or "it only bars the way"
        return [
            Clue(trial.fact("type"), knowledge.about(trial, f"its type is {obstacle.type}")),
            *knowledge.skill_clues(trial),
            *knowledge.quality_clues(trial),
            Clue(trial.fact("effect"), knowledge.about(trial, effect)),
        ]

    def square_feet(self, s: Course) -> int:
        return FEET_PER_ROUND * self.frequency(s)

    def distance(self, s: Course, one: str, other: str) -> int:
        """The range in feet between two characters."""
        gap = s[COMPLETION, self.pool(one)] - s[COMPLETION, self.pool(other)]
        return abs(gap) * self.square_feet(s)

    # Moving

    def stuck(self, s: Course, pool: str) -> str:
        """Why a pool can gain no squares from where it stands, or nothing."""
        if s[slots.HALTED, pool]:
            return f"{pool} can earn no squares this cycle."
        if placed := course.obstruction(s, pool):
            return f"{placed.name} bars the way."
        barred = (lasting.prevented(s, who, "moving", "advancing") for who in self.members(s, pool))
        return next(filter(None, barred), "")

    def barrier(self, s: Play[Any], pool: str, ahead: int = 0) -> str:
        """Why a pool may not leave its square, or one `ahead`, apart from obstacles."""
        return ""

    def head_start(self, s: Play[Any], pool: str) -> int:
        """Bonus squares that come with a move, unrolled."""
        return 0

    def cannot_move(self, s: Course, who: str) -> str:
        pool = self.pool(who)
        return (
            super().cannot_earn(s, who, self.trial)
            or s.recall(self.stuck, pool)
            or s.recall(self.barrier, pool)
        )

    def cannot_earn(self, s: Course, who: str, trial: Trial) -> str:
        if self.advantage_left(s, who) == 0:
            return "No more bonus squares can be gained this cycle."
        return self.cannot_move(s, who)

    def advantage_left(self, s: Course, who: str) -> int | None:
        if self.challenge.advantage == "any":
            return None
        extra = sum(old.value for old in lasting.held(s, who, "advantage"))
        return max(0, int(self.challenge.advantage) + extra - s[slots.GAINED, self.pool(who)])

    def gets_going(self, s: Course, who: str) -> bool:
        risks = [
            (self.condition(old.name).move_fails, old.name, old.fact)
            for member in self.members(s, self.pool(who))
            for old in lasting.held(s, member, "condition")
        ]
        risk, name, fact = max(risks, default=(0, "", ""))
        label = f"of getting nowhere ({name})"
        return not (risk and s.dice.resolve(percent, risk, label, "MOV-09", fact))

    def earn(self, s: Course, pool: str, trial: Trial, amount: int) -> None:
        if self.challenge.advantage != "any":
            s.add((slots.GAINED, pool), amount)
            who, *allies = [name for name, side in self.sides.items() if side == self.side_of(pool)]
            if not allies and s[SPENT, who] >= self.actions_per_cycle:
                s.forget((slots.GAINED, pool))
        s.then(course.travel, pool, amount, 0)

    def shift(
        self, s: Course, pool: str, change: int, rule: str, trial: Trial | None = None
    ) -> None:
        # A gain by rule meets what lies on the way; the GM's own change does not.
        if change > 0 and rule:
            s.then(course.travel, pool, change, 0)
        else:
            super().shift(s, pool, change, rule)

    def place(self, s: Course, pool: str, amount: int, rule: str, fact: str = "") -> None:
        s[COMPLETION, pool] = max(0, min(amount, self.trial.needed))
        self._arrive(s, pool, rule, fact)

    def go_on(self, s: Course, pool: str, squares: int, fact: str) -> None:
        """Move forward, as far as the finish."""
        if s.at_least((COMPLETION, pool), self.trial.needed - squares):
            s[COMPLETION, pool] = self.trial.needed
        else:
            s.add((COMPLETION, pool), squares)
        self._arrive(s, pool, "MOV-01", fact)

    def _arrive(self, s: Course, pool: str, rule: str, fact: str) -> None:
        if s.dice.narrating:
            where = secret(PROGRESS, f" is on square {s[COMPLETION, pool]}.", " moves.")
            s.say(rule, pool, where, kind="move", who=pool, fact=fact)
        for obstacle, _ in self._obstacles:
            limited = obstacle.qualities.limited_occurrence
            if limited and not obstacle.span.covers(s[COMPLETION, pool]):
                s[slots.ENGAGED, pool, obstacle.name] = False

    def finished(self, s: Play[Any], pool: str) -> bool:
        # An obstacle on the last square must be survived, not only reached.
        return (
            super().finished(s, pool)
            and not course.obstruction(s, pool)
            and not all(lasting.prevented(s, who, "acting") for who in self.members(s, pool))
        )

    # The cycle

    def turn_began(self, s: Course, who: str) -> None:
        super().turn_began(s, who)
        pool = self.pool(who)
        if len(self.obstacles(s)) > 0 and s.recall(self._on_course, pool):
            course.face_again(s, pool)

    def _on_course(self, s: Course, pool: str) -> bool:
        return not self.finished(s, pool) and not self.out(s, pool)

    def allowance(self, s: Course, who: str) -> int:
        if self.challenge.qualities.individual_completion and self.finished(s, who):
            return 0
        return super().allowance(s, who)

    def cycle_ended(self, s: Play[Any]) -> None:
        if not self.in_surprise(s):
            s.then(pace.recover)
        for obstacle, _ in self._obstacles:
            if obstacle.qualities.creature and obstacle.qualities.creature.mobile:
                s.then(course.hunt, obstacle.name)
            for pool in self.pools() if obstacle.time_pressure else ():
                s.then(course.run_clock, pool, obstacle.name)
        super().cycle_ended(s)

    def joined(self, s: Course, who: str) -> None:
        """Where each moves alone, a latecomer starts beside the rearmost ally."""
        if self.pool(who) == who:
            s[COMPLETION, who] = min((s[COMPLETION, a] for a in self.allies(s, who)), default=0)

    def decider(self, s: Course) -> str:
        if waiting := s.waiting:
            unit = waiting[1]
            everyone = [who for who in self.cast if unit in (who, self.groups[who])]
            return (self.members(s, unit) or everyone)[0]
        return s[ACTOR]

    def choose(self, s: Play[Any], policy: Policy) -> Action:
        return simple.on_the_move(s) if policy == "simple" else teamwork.on_the_move(s)

    # For the GM and the page

    def prompt(self, s: Course, lens: Lens = GM) -> str:
        if waiting := s.waiting:
            _, unit, name = waiting
            if lens.sees(self.obstacle(s, name).known):
                return f"{unit} must get past {name}"
        return super().prompt(s, lens)

    def counters(self, s: Course) -> dict[str, Counter]:
        found = super().counters(s)
        for placed in self.obstacles(s):
            name = placed.name
            if placed.obstacle.blockade:
                found[f"harm|{name}"] = Counter.plain(s, f"Damage to {name}", (slots.HARM, name))
            if (square := s[slots.HUNTER, name]) >= 0:
                label = f"The square of {name} (below 0 it is gone)"
                found[f"hunter|{name}"] = Counter(
                    label, square, partial(s.add, (slots.HUNTER, name))
                )
        return found

    def facts(self, s: Course) -> dict[str, str]:
        found = super().facts(s)
        for placed in self.obstacles(s):
            found[placed.known] = f"{placed.name} (square {placed.obstacle.squares})"
            found[placed.trial.fact("dc")] = f"{placed.name}: its DCs"
            found |= {clue.fact: clue.text for clue in self.clues(placed.trial, "obstacle")}
        return found

    def tags(self, s: Course, who: str, lens: Lens) -> Iterable[str]:
        yield from super().tags(s, who, lens)
        pool = self.pool(who)
        if travel := s[slots.TRAVEL, who]:
            yield f"{travel[1]} {travel[0]} ft"
        if s[slots.WINDED, pool]:
            yield "winded"
        slowed = course.step_cost(s, pool) > 1
        if slowed and (lens.gm or self.sides[who] == "party"):
            yield "slowed"

    def unit(self, lens: Lens) -> str:
        return "squares"

    def marks(self, s: Course, lens: Lens) -> list[Mark]:
        marks = []
        for placed in self.obstacles(s):
            obstacle, (start, end) = placed.obstacle, placed.obstacle.span
            if lens.sees(placed.known) and not s[slots.GONE, placed.name]:
                kind = obstacle.type if lens.sees(placed.trial.fact("type")) else "obstacle"
                # An open-ended obstacle's far end would give the goal away.
                end = min(end, self.trial.needed) if lens.sees("goal") else start
                marks.append(Mark(placed.name, start, max(start, end), kind, obstacle.text))
        return marks

    def standing(self, s: Course) -> dict[str, int]:
        hunters = {f"|{p.name}": s[slots.HUNTER, p.name] for p in self._obstacles}
        return super().standing(s) | {key: at for key, at in hunters.items() if at >= 0}

    def draw(self, s: Play[Any], lens: Lens, view: View) -> View:
        view = super().draw(s, lens, view)
        hunters = tuple(
            Lane(f"|{placed.name}", creature.name, "opposition", s[slots.HUNTER, placed.name])
            for placed in self._obstacles
            if (creature := placed.trial.qualities.creature)
            and s[slots.HUNTER, placed.name] >= 0
            and lens.sees(placed.known)
        )
        race = view.race and view.race._replace(lanes=view.race.lanes + hunters, track=True)
        square = f"a square is {self.square_feet(s):,} feet"
        return view._replace(race=race, subtitle=f"{view.subtitle} · {square}")
