"""Creating a disadvantage in a chase: a new hurdle, or an augmented obstacle."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, count
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from sc_widgets.core.actions import Blank, Offer, pick
from sc_widgets.core.checks import Check
from sc_widgets.core.dice import Dice, degree
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.events import GM_ONLY, secret
from sc_widgets.core.expression import Amount
from sc_widgets.core.gm import skill_choices
from sc_widgets.core.play import Play
from sc_widgets.core.rules import KNOWN
from sc_widgets.core.schema import Name, Number
from sc_widgets.core.skills import ABILITIES, SkillName
from sc_widgets.rules.handbook import attempts, course, slots
from sc_widgets.rules.handbook.aid import best_aid
from sc_widgets.rules.handbook.course import Placed
from sc_widgets.rules.handbook.moves import HandbookMove, on_turn
from sc_widgets.rules.handbook.schema.obstacles import Obstacle
from sc_widgets.rules.handbook.slots import COMPLETION

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.chase import Chase

    Scene = Play[Chase]

ATTACK = "Attack"
Statistic = Literal["bypass DC", "attack", "save DC"]
STATISTICS: tuple[Statistic, ...] = ("bypass DC", "attack", "save DC")
#: The bonus that a statistic first gains, and how many times it applies.
FIRST_AUGMENT = (2, 1)
MAX_AUGMENT = 4
HurdleKind = Literal["blockade", "difficult terrain", "peril"]


@lru_cache(maxsize=256)
def hurdle(row: tuple[Any, ...], skills: tuple[str, ...], cr: int) -> Placed:
    """The obstacle for a row of `HURDLES`. The chase's primary skills bypass it."""
    name, square, kind, dc, damage = row
    types = {"blockade": "obstruction", "difficult terrain": "hazard", "peril": "peril"}
    effects: dict[str, list[Any]] = {
        "difficult terrain": ["slow"],
        "peril": [{"damage": damage, "save": "reflex"}],
    }
    data = {
        "name": name,
        "squares": square,
        "type": types[kind],
        "bypass_skills": dict.fromkeys(skills, dc),
        "secondary_skills": dc,
        "effect": effects.get(kind, []),
    }
    return Placed.of(Obstacle.parse(data), cr)


class Disadvantage(HandbookMove):
    #: A skill, an ability, or `Attack`.
    skill: SkillName
    modifier: Number = 0
    #: How much easier or harder the GM makes it.
    shift: Annotated[Number, Field(ge=-5, le=5)] = 0

    @classmethod
    def blanks(cls, s: "Scene", who: str) -> tuple[Blank, ...]:
        return (
            pick("skill", "Roll (offer two or more)", [ATTACK, *skill_choices(s, who)], "suggest"),
            pick("shift", "Change to the DC", [(str(n), f"{n:+}") for n in range(-5, 6)]),
        )

    def objection(self, s: "Scene") -> str:
        return attempts.untrained(s, self.actor, self.skill)

    def check(self, s: "Scene") -> Check:
        cr = s.rules.cr
        dc = 15 + (cr // 2 if self.skill in ABILITIES.values() else cr) + self.shift
        details = {"rule": "CHA-06", "purpose": "to create a disadvantage", "dc_fact": GM_ONLY}
        check = attempts.plain_check(s, self.actor, self.skill, dc, self.modifier, **details)
        if self.skill != ATTACK:
            return check
        bonus, assumed = s.rules.cast[self.actor].attack_bonus
        return check._replace(
            name="attack (assumed)" if assumed else "attack", bonus=bonus, naturals=True
        )


def passing_total(dice: Dice, check: Check) -> int | None:
    rolled = dice.check(check)
    dice.amend(": success" if rolled.passed else ": failure")
    return rolled.total if rolled.passed else None


class Hurdle(Disadvantage):
    """Make a new obstacle within a square. The roll becomes its bypass DC."""

    kind = "hurdle"
    rule = "CHA-06"

    name: Name = "a hurdle"
    offset: Annotated[Number, Field(ge=-1, le=1)] = 0
    type: HurdleKind = "blockade"
    damage: Amount = "2d6"

    @classmethod
    def offers(cls, s: "Scene") -> Iterable[Offer]:
        if who := on_turn(s):
            places = [("-1", "One square back"), ("0", "Here"), ("1", "One square ahead")]
            blanks = (
                Blank("name", "What it is"),
                *cls.blanks(s, who),
                pick("offset", "Where", places),
                pick("type", "Its effect", ("blockade", "difficult terrain", "peril")),
                Blank("damage", "A peril's damage (Reflex halves)"),
            )
            action = cls(actor=who, skill=best_aid(s, who, s.rules.trial))
            yield Offer(action, "Create a hurdle", "more", blanks=blanks)

    def objection(self, s: "Scene") -> str:
        if s[COMPLETION, s.rules.pool(self.actor)] + self.offset < 0:
            raise SkillChallengeError("There is no square behind the start. Choose another.")
        return super().objection(s)

    def act(self, s: "Scene") -> None:
        rules, pool = s.rules, s.rules.pool(self.actor)
        dc = s.dice.resolve(passing_total, self.check(s))
        if dc is None:
            return
        square = s[COMPLETION, pool] + self.offset
        taken = {placed.name for placed in rules.obstacles(s)}
        numbered = (f"{self.name[:90]} {number}" for number in count(2))
        name = next(name for name in chain([self.name], numbered) if name not in taken)
        s[slots.HURDLES] = (*s[slots.HURDLES], (name, square, self.type, dc, self.damage))
        placed = rules.obstacle(s, name)
        for unit in course.rollers(s, pool, placed):
            course.become_aware(s, unit, placed)
            s[slots.CLEARED, unit, name] = self.offset <= 0
        its_dc = secret(rules.guard(pool), f", with DC {dc}")
        s.say("CHA-06", f"{name} stands on square {square}", its_dc, ".", fact=placed.known)


class Augment(Disadvantage):
    """Worsen a known obstacle within a square for the next comer. A miss sets it off."""

    kind = "augment"
    rule = "CHA-07"

    obstacle: Name
    statistic: Statistic = "bypass DC"

    @classmethod
    def offers(cls, s: "Scene") -> Iterable[Offer]:
        who = on_turn(s)
        names = [p.name for p in s.rules.obstacles(s) if who and _within_reach(s, who, p)]
        if names:
            blanks = (
                pick("obstacle", "Obstacle", names),
                pick("statistic", "Raise its", STATISTICS),
                *cls.blanks(s, who),
            )
            action = cls(actor=who, obstacle=names[0], skill=best_aid(s, who, s.rules.trial))
            yield Offer(action, "Augment an obstacle", "more", blanks=blanks)

    def objection(self, s: "Scene") -> str:
        if not _within_reach(s, self.actor, s.rules.obstacle(s, self.obstacle)):
            return f"{self.actor} must know of {self.obstacle}, and be within a square of it."
        return super().objection(s)

    def act(self, s: "Scene") -> None:
        placed, pool = s.rules.obstacle(s, self.obstacle), s.rules.pool(self.actor)
        unit = pool if pool in course.rollers(s, pool, placed) else self.actor
        gains = s.dice.resolve(degree, self.check(s)._replace(rule="CHA-07"))
        if not gains:
            course.strike(s, unit, placed)
            return
        if not placed.trial.qualities.unavoidable:
            course.make_headway(s, unit, placed, 1)
            s[slots.FACED, pool, placed.name] = unit == pool and s[slots.CLEARED, unit, placed.name]
        added: dict[str, tuple[int, int]] = {self.statistic: FIRST_AUGMENT}
        for _ in range(gains - 1):
            options = _improvements(added)
            question = f"What more does {self.actor} do to {placed.name}?"
            statistic, better = options[
                s.dice.ruling("CHA-07", question, list(options), next(iter(options)))
            ]
            added[statistic] = better
        for statistic, (bonus, uses) in added.items():
            s[slots.AUGMENT, placed.name, statistic] = (bonus, uses, pool)
            fact = "" if s.rules.sides[self.actor] == "party" else GM_ONLY
            s.say("CHA-07", f"{placed.name}: +{bonus} to its next {uses} x {statistic}.", fact=fact)


def _improvements(added: dict[str, tuple[int, int]]) -> dict[str, tuple[str, tuple[int, int]]]:
    options = {}
    for statistic, (bonus, uses) in added.items():
        if bonus < MAX_AUGMENT:
            options[f"+1 to {statistic}"] = statistic, (bonus + 1, uses)
        options[f"One more use of {statistic}"] = statistic, (bonus, uses + 1)
    return options | {f"Add {new}": (new, FIRST_AUGMENT) for new in STATISTICS if new not in added}


def _within_reach(s: "Scene", who: str, placed: Placed) -> bool:
    here, (start, end) = s[COMPLETION, s.rules.pool(who)], placed.obstacle.span
    known = s[KNOWN, s.rules.sides[who], placed.known]
    return known and not s[slots.GONE, placed.name] and start - 1 <= here <= end + 1
