"""Tracking a quarry, and obscuring the trail."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from sc_widgets.core import turns
from sc_widgets.core.actions import Offer, pick
from sc_widgets.core.checks import Check, Modifier
from sc_widgets.core.dice import Dice
from sc_widgets.core.duration import MINUTE
from sc_widgets.core.events import GM_ONLY
from sc_widgets.core.play import Play
from sc_widgets.core.schema import Name, Number
from sc_widgets.core.skills import SkillName
from sc_widgets.core.turns import ACTOR
from sc_widgets.rules.handbook import attempts, slots, tables
from sc_widgets.rules.handbook.abilities import swift_cycle, swift_objection
from sc_widgets.rules.handbook.aid import AID_BONUS, AID_DC
from sc_widgets.rules.handbook.moves import HandbookMove, on_turn
from sc_widgets.rules.handbook.slots import COMPLETION, OBSCURED, TRACKED

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.chase import Chase

    Scene = Play[Chase]

FAR_BEHIND = 10
SWIFT_PENALTY = -5


def must_track(s: "Scene", pool: str, square: int) -> bool:
    """Whether pursuers need a Survival check to go on from `square`."""
    rules = s.rules
    if not rules.pursues(pool):
        return False
    if s[OBSCURED, square]:
        return True
    if s[TRACKED, pool]:
        return False
    if rules.frequency(s) >= MINUTE:
        return True
    if not rules.challenge.track_when_behind:
        return False
    return all(s.at_least((COMPLETION, pool), square + FAR_BEHIND) for pool in rules.at_large(s))


def best_tracker(s: "Scene", who: str) -> str:
    """The best at Survival among those who travel with `who` and can still act."""
    rules = s.rules
    able = [name for name in rules.members(s, rules.pool(who)) if turns.actions_left(s, name)]
    return max(able, key=lambda name: rules.cast[name].bonus("Survival", rules.skills), default=who)


def _with_aid(s: "Scene", check: Check) -> Check:
    return check.plus(Modifier(s[slots.TRAIL_AID, check.who], "aid"))


class Track(HandbookMove):
    """Find the trail: a half-cycle, or a swift action at -5. A miss stops the pursuers."""

    kind = "track"
    rule = "CHA-10"

    skill: SkillName = "Survival"
    swift: bool = False
    modifier: Number = 0

    @classmethod
    def offers(cls, s: "Scene") -> Iterable[Offer]:
        who = on_turn(s)
        if who and must_track(s, s.rules.pool(who), s[COMPLETION, s.rules.pool(who)]):
            tracker = best_tracker(s, who)
            yield Offer(cls(actor=tracker), "Track", detail=f"{tracker}'s Survival")
            swiftly = cls(actor=tracker, swift=True)
            yield Offer(swiftly, "Track swiftly", detail="costs no half-cycle")

    def needs_turn(self) -> bool:
        # The group moves on its first member's turn, so its tracker cannot wait for their own.
        return False

    def cost(self, s: "Scene") -> int:
        return int(not self.swift)

    def objection(self, s: "Scene") -> str:
        pool = s.rules.pool(self.actor)
        if s[ACTOR] not in s.rules.members(s, pool):
            return f"It is not {self.actor}'s turn."
        if not must_track(s, pool, s[COMPLETION, pool]):
            return "There is no trail that needs finding."
        if s[slots.HALTED, pool]:
            return f"{pool} can earn no squares this cycle."
        return swift_objection(s, self.actor) if self.swift else ""

    def check(self, s: "Scene") -> Check:
        rules, challenge = s.rules, s.rules.challenge
        quarries = sum(len(rules.members(s, pool)) for pool in rules.at_large(s))
        dc = tables.GROUND_DCS[challenge.ground] + challenge.days_behind - quarries // 3
        dc = max(dc, s[OBSCURED, s[COMPLETION, rules.pool(self.actor)]])
        details = {"rule": "CHA-10", "purpose": "to track", "dc_fact": GM_ONLY}
        check = attempts.plain_check(s, self.actor, self.skill, dc, self.modifier, **details)
        hurried = self.swift and not rules.cast[self.actor].has("swift tracker")
        return _with_aid(s, check).plus(Modifier(SWIFT_PENALTY if hurried else 0, "swift"))

    def act(self, s: "Scene") -> None:
        pool, found = s.rules.pool(self.actor), s.passes(self.check(s))
        s[slots.TRAIL_AID, self.actor] = 0
        if self.swift:
            s[slots.SWIFT, self.actor] = swift_cycle(s, self.actor)
        s[TRACKED if found else slots.HALTED, pool] = True
        if found:
            s[OBSCURED, s[COMPLETION, pool]] = 0


def _total(dice: Dice, check: Check) -> int:
    return dice.check(check).total


class Obscure(HandbookMove):
    """Hide the trail on this square. Pursuers must beat the Stealth roll to get past it."""

    kind = "obscure"
    rule = "CHA-11"

    modifier: Number = 0

    @classmethod
    def offers(cls, s: "Scene") -> Iterable[Offer]:
        who = on_turn(s)
        if who and s.rules.flees(s.rules.pool(who)):
            yield Offer(cls(actor=who), "Obscure the trail", "more", "Stealth")

    def objection(self, s: "Scene") -> str:
        pool = s.rules.pool(self.actor)
        if not s.rules.flees(pool):
            return "Only a quarry can obscure its trail."
        obscured = s[OBSCURED, s[COMPLETION, pool]]
        return "The trail here is already obscured. Others should aid first." if obscured else ""

    def check(self, s: "Scene") -> Check:
        fact = "" if s.rules.sides[self.actor] == "party" else GM_ONLY
        details = {"rule": "CHA-11", "purpose": "to obscure the trail", "fact": fact}
        check = attempts.plain_check(s, self.actor, "Stealth", None, self.modifier, **details)
        return _with_aid(s, check)

    def act(self, s: "Scene") -> None:
        square = s[COMPLETION, s.rules.pool(self.actor)]
        s[OBSCURED, square] = max(1, s.dice.resolve(_total, self.check(s)))
        s[slots.TRAIL_AID, self.actor] = 0


class AidTrail(HandbookMove):
    """Aid an ally's next check to track or to obscure, with the same skill."""

    kind = "aid-trail"
    rule = "CHA-10"

    ally: Name
    modifier: Number = 0

    @classmethod
    def offers(cls, s: "Scene") -> Iterable[Offer]:
        who = on_turn(s)
        if who and s.rules.challenge.type == "pursuit" and (allies := s.rules.allies(s, who)):
            label = "Help to track" if s.rules.pursues(s.rules.pool(who)) else "Help to obscure"
            yield Offer(
                cls(actor=who, ally=allies[0]), label, "more", "", (pick("ally", "Ally", allies),)
            )

    def objection(self, s: "Scene") -> str:
        s.rules.character(self.ally)
        return (
            ""
            if self.ally in s.rules.allies(s, self.actor)
            else f"{self.ally} is not an ally here."
        )

    def check(self, s: "Scene") -> Check:
        skill = "Survival" if s.rules.pursues(s.rules.pool(self.actor)) else "Stealth"
        details = {"rule": "GEN-12", "purpose": f"to aid {self.ally}"}
        return attempts.plain_check(s, self.actor, skill, AID_DC, self.modifier, **details)

    def act(self, s: "Scene") -> None:
        if s.passes(self.check(s)):
            s.add((slots.TRAIL_AID, self.ally), AID_BONUS)
