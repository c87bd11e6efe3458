"""What a character can do at an obstacle: roll to bypass it, endure it, or break it."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from sc_widgets.core.actions import Blank, Offer
from sc_widgets.core.checks import Check
from sc_widgets.core.dice import Dice
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.events import GM_ONLY, secret
from sc_widgets.core.expression import Amount
from sc_widgets.core.play import Play
from sc_widgets.core.schema import Name
from sc_widgets.core.turns import ACTOR
from sc_widgets.rules.handbook import attempts, course, effects, harm, slots
from sc_widgets.rules.handbook.course import Placed
from sc_widgets.rules.handbook.moves import HandbookMove, SkillMove, on_turn, other_skill_blanks
from sc_widgets.rules.handbook.slots import COMPLETION, GONE
from sc_widgets.rules.handbook.trial import Trial

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.movement import Movement

    Scene = Play[Movement[Any]]


def open_obstacle(s: "Scene") -> tuple[str, Placed] | None:
    """Who could roll to bypass what: the open choice, or what bars the acting character."""
    if waiting := s.waiting:
        return waiting[1], s.rules.obstacle(s, waiting[2])
    who = s[ACTOR]
    placed = course.obstruction(s, s.rules.pool(who)) if who else None
    if placed is None or placed.trial.qualities.unavoidable:
        return None
    units = [
        unit
        for unit in course.behind(s, s.rules.pool(who), placed)
        if who in s.rules.members(s, unit)
    ]
    return (units[0], placed) if units else None


class Bypass(SkillMove):
    """A check to get past an obstacle: free when it is met, and a half-cycle for another try."""

    kind = "bypass"
    rule = "MOV-10"
    answers = "bypass"

    @classmethod
    def candidates(cls, s: "Scene") -> Iterator["Bypass"]:
        if found := open_obstacle(s):
            unit, placed = found
            for who in s.rules.members(s, unit) if s.waiting else (s[ACTOR],):
                skills = attempts.primary_skills(s, who, placed.trial)
                yield from (cls(actor=who, skill=skill) for skill in skills)

    @classmethod
    def offers(cls, s: "Scene") -> Iterable[Offer]:
        others: dict[str, Bypass] = {}
        for action in cls.candidates(s):
            others.setdefault(action.actor, action.revised(ruling="secondary"))
            label = f"{action.actor}: {action.skill}" if s.waiting else f"Bypass: {action.skill}"
            yield Offer(action, label, fact=action.skill_fact(s))
        for who, action in others.items():
            label = f"{who}: another skill" if s.waiting else "Bypass with another skill"
            yield Offer(action, label, "more", blanks=other_skill_blanks(s, who))

    def _open(self, s: "Scene") -> tuple[str, Placed]:
        found = open_obstacle(s)
        if found is None:
            raise SkillChallengeError("There is no obstacle to bypass just now.")
        return found

    def trial(self, s: "Scene") -> Trial:
        return self._open(s)[1].trial

    def earner(self, s: "Scene") -> str:
        return self._open(s)[0]

    def cost(self, s: "Scene") -> int:
        return 0 if s.waiting else 1

    def objection(self, s: "Scene") -> str:
        unit, placed = self._open(s)
        if self.actor not in s.rules.members(s, unit):
            return f"It is {unit} that must get past {placed.name}."
        return super().objection(s)

    def check(self, s: "Scene") -> Check:
        placed, check = self._open(s)[1], super().check(s)
        raised = harm.augment(s, placed.name, "bypass DC", self.actor, use=False)
        purpose = secret(placed.known, f"to bypass {placed.name}")
        return check._replace(dc=(check.dc or 0) + raised, purpose=purpose, fact=placed.known)

    def act(self, s: "Scene") -> None:
        unit, placed = self._open(s)
        course.become_aware(s, unit, placed)
        result = self.roll(s)
        if result is None:
            return
        harm.augment(s, placed.name, "bypass DC", self.actor)
        if s.waiting:
            s.chosen()
        if result.earned:
            course.make_headway(s, unit, placed, result.earned)
        else:
            s.rules.missed(s, self.actor, placed.trial, result)
            course.strike(s, unit, placed)


class Endure(HandbookMove):
    """Make no bypass check, and take what comes."""

    kind = "endure"
    rule = "MOV-10"
    answers = "bypass"

    @classmethod
    def offers(cls, s: "Scene") -> Iterable[Offer]:
        if s.waiting:
            yield Offer(cls(actor=s.rules.decider(s)), "No check", detail="take what comes")

    def cost(self, s: "Scene") -> int:
        return 0

    def refusal(self, s: "Scene") -> str:
        if not s.waiting:
            raise SkillChallengeError("There is no obstacle to face just now.")
        return ""

    def act(self, s: "Scene") -> None:
        _, unit, name = s.waiting
        placed = s.rules.obstacle(s, name)
        s.chosen()
        s.say("MOV-10", f"{unit} makes no check against {name}.", fact=placed.known)
        course.strike(s, unit, placed)


def _blow(dice: Dice, amount: str, who: str, name: str, hardness: int) -> int:
    rolled, working = dice.roll(amount, f"damage to {name}", who)
    dealt = max(0, rolled - hardness)
    less = secret(GM_ONLY, f" - {hardness} hardness = {dealt}" if hardness else "")
    dice.say("MOV-14", f"{who} strikes {name}: {working}", less, who=who, fact=f"{name}|known")
    return dealt


class Smash(HandbookMove):
    """Attack a blockade. Its hardness comes off the damage."""

    kind = "smash"
    rule = "MOV-14"

    damage: Amount = "1d8"
    obstacle: Name

    @classmethod
    def offers(cls, s: "Scene") -> Iterable[Offer]:
        who = on_turn(s)
        placed = course.obstruction(s, s.rules.pool(who)) if who else None
        if placed and placed.obstacle.blockade:
            blanks = (Blank("damage", "Damage (a number, or dice)"),)
            yield Offer(cls(actor=who, obstacle=placed.name), "Break through", "more", "", blanks)

    def objection(self, s: "Scene") -> str:
        placed = s.rules.obstacle(s, self.obstacle)
        if not placed.obstacle.blockade:
            raise SkillChallengeError(f"{self.obstacle} has no hit points to attack.")
        near = placed.obstacle.span.covers(s[COMPLETION, s.rules.pool(self.actor)])
        return "" if near else f"{self.actor} is not at {self.obstacle}."

    def act(self, s: "Scene") -> None:
        placed = s.rules.obstacle(s, self.obstacle)
        blockade = placed.obstacle.blockade
        if blockade is None:
            return
        course.become_aware(s, s.rules.pool(self.actor), placed)
        before = s[slots.HARM, placed.name]
        dealt = s.dice.resolve(_blow, self.damage, self.actor, placed.name, blockade.hardness)
        after = s[slots.HARM, placed.name] = min(blockade.hit_points, before + dealt)
        for _ in range(before // blockade.per, after // blockade.per):
            effects.run(s, blockade.damaged, placed.cause((self.actor,), "MOV-14"))
        if after == blockade.hit_points:
            s[GONE, placed.name] = True
            s.say("MOV-14", f"{placed.name} is destroyed.", kind="effect", fact=placed.known)
