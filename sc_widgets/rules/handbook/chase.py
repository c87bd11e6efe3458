"""Races and pursuits: movement challenges with opposition."""

from collections.abc import Sequence
from typing import TypeAlias

from sc_widgets.core import turns
from sc_widgets.core.actions import Action
from sc_widgets.core.duration import MINUTE, counted
from sc_widgets.core.events import Lens
from sc_widgets.core.play import OUTCOME, Play, task
from sc_widgets.core.rules import Policy
from sc_widgets.core.view import SIDES, Meter, View
from sc_widgets.rules.handbook import (
    disadvantage,
    fatigue,
    lasting,
    pace,
    simple,
    slots,
    surprise,
    teamwork,
    trail,
)
from sc_widgets.rules.handbook.base import PARTY
from sc_widgets.rules.handbook.course import Placed
from sc_widgets.rules.handbook.disadvantage import Augment, Hurdle
from sc_widgets.rules.handbook.lasting import Lasting
from sc_widgets.rules.handbook.movement import Movement
from sc_widgets.rules.handbook.schema.challenge import ChaseChallenge
from sc_widgets.rules.handbook.slots import COMPLETION
from sc_widgets.rules.handbook.trail import AidTrail, Obscure, Track

Scene: TypeAlias = "Play[Chase]"

#: Shorter cycles never add up to a forced march in play, and counting them would slow the odds.
TIRING_CYCLE = 10 * MINUTE


class Chase(Movement[ChaseChallenge]):
    title = "Chase"
    actions = (Track, *Movement.actions, Hurdle, Augment, Obscure, AidTrail)
    least_rivals = 1

    def describe(self) -> str:
        return f"{self.challenge.distance} {self.challenge.type}".capitalize()

    def obstacles(self, s: Scene) -> Sequence[Placed]:
        if not (rows := s[slots.HURDLES]):
            return super().obstacles(s)
        skills = tuple(self.trial.skills)
        return (*super().obstacles(s), *(disadvantage.hurdle(row, skills, self.cr) for row in rows))

    def flees(self, pool: str) -> bool:
        return self.challenge.type == "pursuit" and self.side_of(pool) == self.challenge.quarry

    def pursues(self, pool: str) -> bool:
        return self.challenge.type == "pursuit" and not self.flees(pool)

    def out(self, s: Scene, pool: str) -> bool:
        return (self.flees(pool) and s.recall(self._disabled, pool)) or super().out(s, pool)

    def _disabled(self, s: Scene, pool: str) -> bool:
        conditions = (lasting.conditions(s, who) for who in self.members(s, pool))
        return all({"captured", "helpless", "unconscious"} & own.keys() for own in conditions)

    def at_large(self, s: Scene) -> list[str]:
        return [pool for pool in self.pools() if self.flees(pool) and not self.out(s, pool)]

    def finished(self, s: Scene, pool: str) -> bool:
        return not self.pursues(pool) and super().finished(s, pool)

    def barrier(self, s: Scene, pool: str, ahead: int = 0) -> str:
        if not self.pursues(pool):
            return ""
        square = s[COMPLETION, pool] + ahead
        if any(_stands_on(s, quarry, square) for quarry in self.at_large(s)):
            return f"{pool} is level with the quarry."
        # Being far behind is judged where the move starts; an obscured square stops it anywhere.
        judged = not ahead or s[slots.OBSCURED, square]
        if judged and trail.must_track(s, pool, square):
            return f"{pool} must find the trail first."
        return ""

    # The start

    def set_up(self, s: Scene) -> None:
        for pool in filter(self.flees, self.pools()):
            lead = self.challenge.lead
            if lead is None:
                one_move = max(1, pace.speed(s, pool) // 10)
                lead = 0 if self.challenge.qualities.surprise_start else one_move
            s[COMPLETION, pool] = min(lead, self.trial.needed - 1)

    def began(self, s: Scene) -> None:
        if self.challenge.type == "pursuit" and self.challenge.qualities.surprise_start:
            quarries = tuple(who for who in self.cast if self.flees(self.pool(who)))
            surprise.start(s, quarries)
        else:
            super().began(s)

    def head_start(self, s: Scene, pool: str) -> int:
        if not (self.flees(pool) and self.in_surprise(s)):
            return 0
        members = self.members(s, pool)
        cap = self.advantage_left(s, members[0])
        return len(members) if cap is None else min(cap, len(members))

    # The end

    def settle(self, s: Scene) -> None:
        if self.challenge.type == "pursuit":
            self._catch_up(s)
        super().settle(s)
        if self.challenge.type == "pursuit" and self.in_surprise(s):
            s.then(_quarry_first)

    def _catch_up(self, s: Scene) -> None:
        for quarry in self.at_large(s):
            hunter = s.recall(self._hunter, quarry)
            if hunter and not self.finished(s, quarry) and not s[slots.MET, quarry]:
                s[slots.MET, quarry] = True
                s.say("CHA-02", f"{hunter} catches up with {quarry}.", kind="effect")
                if s.dice.confirm("CHA-02", f"Is {quarry} captured?", True):
                    for who in self.members(s, quarry):
                        lasting.grant(s, who, Lasting("condition", "captured"))

    def _hunter(self, s: Scene, quarry: str) -> str:
        """The first pursuer that has drawn level with `quarry`, if any."""
        square = s[COMPLETION, quarry]
        hunters = (p for p in self.pools() if self.pursues(p) and self.members(s, p))
        level = (p for p in hunters if s.at_least((COMPLETION, p), square) and not self.out(s, p))
        # Everyone starts level, so only leaving the start makes a catch possible.
        return next(level, "") if square or s[slots.EARLY_CYCLE] > 1 else ""

    def decide(self, s: Scene, cycle_over: bool = False) -> None:
        own = self.verdict(s, PARTY, cycle_over)
        groups = dict.fromkeys(group for group in self.groups.values() if group != PARTY)
        rivals = [self.verdict(s, group, cycle_over) for group in groups]
        if own:
            super().decide(s, cycle_over)
        elif "cleared" in rivals:
            s.say("CHA-03", "The opposition gets there first.", kind="effect")
            self.finish(s, "lost")
        elif self.pursues(PARTY) and all(rivals) and not s[OUTCOME]:
            self.finish(s, "won")

    def cycle_ended(self, s: Scene) -> None:
        if self.in_surprise(s):
            # If the GM ended it early, no quarry may be handed what was left of it.
            for who in self.cast:
                turns.end_turn(s, who)
        elif self.frequency(s) >= TIRING_CYCLE:
            s.then(fatigue.exert)
        super().cycle_ended(s)

    def choose(self, s: Scene, policy: Policy) -> Action:
        return simple.in_a_chase(s) if policy == "simple" else teamwork.in_a_chase(s)

    def draw(self, s: Scene, lens: Lens, view: View) -> View:
        view = super().draw(s, lens, view)
        front = {side: max(s[COMPLETION, p] for p in self.pools(side)) for side in SIDES}
        gap = front["party"] - front["opposition"]
        feet = f"{abs(gap) * self.square_feet(s):,} ft"
        words = f"{counted(abs(gap), 'square')} {'ahead' if gap > 0 else 'behind'} ({feet})"
        return view._replace(
            meters=(*view.meters, Meter("Gap", gap, text=words if gap else "level"))
        )


def _stands_on(s: Scene, pool: str, square: int) -> bool:
    key = COMPLETION, pool
    return not s.at_least(key, square + 1) and s.at_least(key, square)


@task("quarry first")
def _quarry_first(s: Scene) -> None:
    """In a pursuit's surprise cycle, quarries act before any pursuer."""
    actor = s[turns.ACTOR]
    for who in () if actor and turns.actions_left(s, actor) else turns.order(s):
        if s.rules.flees(s.rules.pool(who)) and turns.actions_left(s, who):
            turns.give_turn(s, who)
            return
