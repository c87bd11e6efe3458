"""Advancing, hustling, retreating and resting, on foot or otherwise."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

from pydantic import Field

from sc_widgets.core import turns
from sc_widgets.core.actions import Blank, Offer, pick
from sc_widgets.core.checks import Check
from sc_widgets.core.dice import Dice
from sc_widgets.core.duration import DAY, HOUR, MINUTE, counted
from sc_widgets.core.events import GM_ONLY
from sc_widgets.core.play import Play, recalled, task
from sc_widgets.core.rules import DAMAGE
from sc_widgets.core.schema import Count
from sc_widgets.core.skills import SkillName
from sc_widgets.core.turns import SPENT
from sc_widgets.rules.handbook import attempts, course, lasting, slots, tables
from sc_widgets.rules.handbook.lasting import Lasting
from sc_widgets.rules.handbook.moves import HandbookMove, on_turn
from sc_widgets.rules.handbook.schema.effects import Barred
from sc_widgets.rules.handbook.slots import COMPLETION, TRAVEL

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.movement import Movement

    Scene = Play[Movement[Any]]

Mode = Literal["on foot", "flying", "mount", "vehicle", "passenger"]


@recalled
def speed(s: "Scene", pool: str) -> int:
    """The slowest member's speed in feet."""

    def own(who: str) -> int:
        feet = s[TRAVEL, who][0] if s[TRAVEL, who] else s.rules.cast[who].speed
        slowed = any(condition.slows for condition in lasting.conditions(s, who).values())
        return int(feet // 2 if slowed else feet)

    return min(map(own, s.rules.members(s, pool)), default=0)


def _ride(dice: Dice, check: Check) -> int:
    """The halves of the move that are kept: 2, 1 or 0."""
    rolled = dice.check(check)
    kept = 2 if rolled.passed else 0 if rolled.missed_by >= 10 else 1
    dice.amend((": no headway", ": half the move", ": success")[kept])
    return kept


class GroupMove(HandbookMove):
    """Something that a whole pool does together, at the same cost to each member."""

    def group(self, s: "Scene") -> tuple[str, ...]:
        return s.rules.members(s, s.rules.pool(self.actor))

    def objection(self, s: "Scene") -> str:
        for who in self.group(s):
            if who != self.actor and turns.actions_left(s, who) < self.cost(s):
                return f"The group acts together, and {who} has too little of this cycle left."
        return ""

    def perform(self, s: "Scene") -> None:
        for who in self.group(s):
            if who != self.actor:
                s.add((SPENT, who), self.cost(s))
        super().perform(s)


class Pace(GroupMove):
    is_movement = True
    barred_by: ClassVar[tuple[Barred, ...]]
    feet_per_square: ClassVar[int] = 10

    @classmethod
    def offers(cls, s: "Scene") -> Iterable[Offer]:
        if who := on_turn(s):
            action, pool = cls(actor=who), s.rules.pool(who)
            squares = action.squares(s) // course.step_cost(s, pool)
            together = " together" if len(action.group(s)) > 1 else ""
            detail = counted(max(1, squares), "square") + together
            yield Offer(action, cls.kind.capitalize(), "more" if cls is Retreat else "main", detail)

    def squares(self, s: "Scene") -> int:
        return speed(s, s.rules.pool(self.actor)) // self.feet_per_square

    def objection(self, s: "Scene") -> str:
        pool = s.rules.pool(self.actor)
        if s[slots.MOVED, pool]:
            return f"{pool} has moved this cycle."
        if not speed(s, pool):
            return f"{pool} has no speed."
        barred = (lasting.prevented(s, who, *self.barred_by) for who in self.group(s))
        return next(filter(None, barred), "") or self.hindrance(s) or super().objection(s)

    def hindrance(self, s: "Scene") -> str:
        return s.rules.cannot_move(s, self.actor)

    def go(self, s: "Scene", squares: int) -> None:
        """Start the move, once riders and drivers have made their checks."""
        pool = s.rules.pool(self.actor)
        s[slots.MOVED, pool] = True
        if not s.rules.gets_going(s, self.actor):
            return
        kept = 2
        for who in self.group(s):
            _, mode, skill, dc = s[TRAVEL, who] or (0, "on foot", "", 0)
            if mode in ("mount", "vehicle"):
                check = attempts.plain_check(s, who, skill, dc, rule="MOV-03", dc_fact=GM_ONLY)
                own = s.dice.resolve(_ride, check)
                kept = min(kept, own)
                if own < 2:
                    turns.end_turn(s, who)
        if kept:
            least = course.step_cost(s, pool)
            s.then(course.travel, pool, max(least, squares * kept // 2), 1)
            if bonus := s.rules.head_start(s, pool):
                s.say("CHA-04", f"Surprise gives {pool} {counted(bonus, 'bonus square')}.")
                s.rules.earn(s, pool, s.rules.trial, bonus)


class Advance(Pace):
    kind = "advance"
    rule = "MOV-01"
    barred_by = ("moving", "advancing")

    def act(self, s: "Scene") -> None:
        s.say("MOV-01", f"{s.rules.pool(self.actor)} advances.", who=self.actor)
        self.go(s, self.squares(s))


class Hustle(Pace):
    """Run for the whole cycle. After 1 + Con modifier of these, each takes a Constitution check."""

    kind = "hustle"
    rule = "MOV-02"
    barred_by = ("moving", "advancing", "hustling")
    feet_per_square = 5

    def cost(self, s: "Scene") -> int:
        return 2

    def hindrance(self, s: "Scene") -> str:
        pool = s.rules.pool(self.actor)
        return (
            f"{pool} is winded, and must rest." if s[slots.WINDED, pool] else super().hindrance(s)
        )

    def check(self, s: "Scene") -> Check | None:
        cast = s.rules.cast
        weakest = min(self.group(s) or (self.actor,), key=lambda who: cast[who].modifier("con"))
        free = max(0, 1 + cast[weakest].modifier("con"))
        checks_made = s[slots.HUSTLES, s.rules.pool(self.actor)] - free
        if checks_made < 0:
            return None
        check = attempts.plain_check(
            s, weakest, "Constitution", 10 + checks_made, rule="MOV-02", purpose="to keep running"
        )
        return check.plus(*attempts.situational(cast[weakest], "running"))

    def act(self, s: "Scene") -> None:
        pool, check = s.rules.pool(self.actor), self.check(s)
        s.say("MOV-02", f"{pool} hustles.", who=self.actor)
        s.add((slots.HUSTLES, pool), 1)
        if check and not s.passes(check):
            s[slots.WINDED, pool] = True
            s.say("MOV-02", f"{pool} is winded, and only walks.", kind="effect")
            self.go(s, speed(s, pool) // 10)
        else:
            s[slots.HUSTLED, pool] = True
            self.go(s, self.squares(s))


class Retreat(Pace):
    kind = "retreat"
    rule = "MOV-01"
    barred_by = ("moving", "retreating")

    def hindrance(self, s: "Scene") -> str:
        pool = s.rules.pool(self.actor)
        return "" if s[COMPLETION, pool] else f"{pool} is at the start."

    def act(self, s: "Scene") -> None:
        pool = s.rules.pool(self.actor)
        here = s[COMPLETION, pool]
        s[slots.MOVED, pool] = True
        squares = max(1, self.squares(s) // course.step_cost(s, pool))
        s.rules.place(s, pool, here - squares, "MOV-01")


class Rest(GroupMove):
    """Do nothing else for a cycle. Unbroken rest adds up."""

    kind = "rest"
    rule = "CHA-09"

    @classmethod
    def offers(cls, s: "Scene") -> Iterable[Offer]:
        if who := on_turn(s):
            yield Offer(cls(actor=who), "Rest", "more", "the whole cycle")

    def cost(self, s: "Scene") -> int:
        return 2

    def act(self, s: "Scene") -> None:
        s.say("CHA-09", f"{s.rules.pool(self.actor)} rests.", who=self.actor)
        for who in self.group(s):
            s[slots.RESTING, who] = True


@task("recover")
def recover(s: "Scene") -> None:
    """At the end of a cycle, give those who rested what their unbroken rest has earned."""
    for who, sheet in s.rules.cast.items():
        if not s[slots.RESTING, who]:
            s[slots.RESTED, who] = 0
            continue
        before = s[slots.RESTED, who]
        after = s[slots.RESTED, who] = before + s.rules.frequency(s)
        pool = s.rules.pool(who)
        if before < MINUTE <= after and (s[slots.WINDED, pool] or s[slots.HUSTLES, pool]):
            s[slots.WINDED, pool], s[slots.HUSTLES, pool] = False, 0
            s.say("CHA-09", f"{pool} can hustle again.")
        if after >= HOUR and "exhausted" in lasting.conditions(s, who):
            lasting.cure(s, who, ("exhausted",), "CHA-09")
            lasting.grant(s, who, Lasting("condition", "fatigued"))
        if after >= 8 * HOUR:
            lasting.cure(s, who, ("fatigued",), "CHA-09")
            s[slots.EXERTION, who] = 0
        for long_rest in (8 * HOUR, DAY):
            if before < long_rest <= after and s.dice.narrating:
                s[DAMAGE, who] = max(0, s[DAMAGE, who] - sheet.level)
                s.say(
                    "CHA-09",
                    f"{who} heals {counted(sheet.level, 'hit point')} and 1 point of damage to "
                    "each ability, and may prepare spells.",
                    fact="" if s.rules.sides[who] == "party" else GM_ONLY,
                )


class SetTravel(HandbookMove):
    """Mount up, take the reins or take flight. Changing a vehicle's speed takes a half-cycle."""

    kind = "travel"
    rule = "MOV-03"

    mode: Mode = "mount"
    speed: Annotated[Count, Field(le=5000)] = 50
    skill: SkillName = "Ride"
    difficulty: Literal["easy", "average", "challenging", "difficult"] = "easy"
    #: Whether it covers the whole group. A vehicle's other occupants are passengers.
    everyone: bool = True

    @classmethod
    def offers(cls, s: "Scene") -> Iterable[Offer]:
        if who := on_turn(s):
            blanks = (
                pick("mode", "Travelling by", ("mount", "vehicle", "flying", "on foot")),
                Blank("speed", "Speed in feet", "number"),
                Blank("skill", "Skill to ride or drive"),
                pick("difficulty", "Its difficulty", list(tables.STEPS)[:4]),
                Blank("everyone", "It covers the whole group", "flag"),
            )
            yield Offer(cls(actor=who), "Change speed or mount", "more", blanks=blanks)

    def cost(self, s: "Scene") -> int:
        driving = "vehicle" in s[TRAVEL, self.actor]
        return 1 if driving and self.mode == "vehicle" else 0

    def objection(self, s: "Scene") -> str:
        grounded = self.mode == "flying" and s.rules.challenge.qualities.no_flight
        return "Flying earns no squares here." if grounded else ""

    def act(self, s: "Scene") -> None:
        names = s.rules.members(s, s.rules.pool(self.actor)) if self.everyone else (self.actor,)
        dc = tables.skill_dc(s.rules.cr, self.difficulty)
        for who in names:
            mode = "passenger" if self.mode == "vehicle" and who != self.actor else self.mode
            s[TRAVEL, who] = (self.speed, mode, self.skill, dc)
        s.say(
            "MOV-04", f"{', '.join(names)}: {self.mode}, speed {self.speed} feet.", who=self.actor
        )
