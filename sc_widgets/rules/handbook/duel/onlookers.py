"""What those who are not duelling can do: aid, dispel, or just listen."""

from collections.abc import Iterable
from itertools import takewhile
from typing import Any

from sc_widgets.core import turns
from sc_widgets.core.actions import Blank, Offer, pick
from sc_widgets.core.checks import Check
from sc_widgets.core.dice import Dice
from sc_widgets.core.duration import counted
from sc_widgets.core.errors import SkillChallengeError, unknown
from sc_widgets.core.events import GM_ONLY
from sc_widgets.core.expression import Pool
from sc_widgets.core.schema import Count, Name, Number
from sc_widgets.core.turns import ACTOR, BEGUN, Move
from sc_widgets.rules.handbook.duel import floor, slots
from sc_widgets.rules.handbook.duel.sheets import BONUS_PER_EDGE
from sc_widgets.rules.handbook.duel.slots import AID, HELPERS, Debate
from sc_widgets.rules.handbook.duel.tactics import TACTICS

AID_DC = 10
_AIDING = tuple(dict.fromkeys(skill for tactic in TACTICS.values() for skill in tactic.skills))


def watching(s: Debate) -> str:
    """The onlooker whose turn it is, if no choice is open."""
    return "" if s.waiting or s[ACTOR] in s.rules.tactics else s[ACTOR]


class OnlookerMove(Move):
    """A half-cycle action. Duelists have none to spare."""

    def objection(self, s: Debate) -> str:
        if s[BEGUN] and self.actor in s.rules.tactics:
            return f"{self.actor}'s whole turn goes on the exchange."
        return ""

    def require_ally(self, s: Debate, duelist: str) -> None:
        allies = s.rules.teams[s.rules.team_of[self.actor]].duelists
        if duelist not in allies:
            raise unknown("allied duelist", duelist, allies)


class Aid(OnlookerMove):
    """Aid another. A duel turns the +2, like any outside bonus, into edges."""

    kind = "aid"
    rule = "DUEL-02"

    duelist: Name
    modifier: Number = 0

    @classmethod
    def offers(cls, s: Debate) -> Iterable[Offer]:
        if who := watching(s):
            for ally in floor.present(s, s.rules.team_of[who]):
                enough = (s[AID, ally] + 2) // BONUS_PER_EDGE > s[AID, ally] // BONUS_PER_EDGE
                detail = (
                    "an edge for the next check" if enough else "this and one more give an edge"
                )
                yield Offer(cls(actor=who, duelist=ally), f"Aid {ally}", detail=detail)

    def objection(self, s: Debate) -> str:
        self.require_ally(s, self.duelist)
        limit = s.rules.challenge.qualities.limited_completion
        if limit and limit.assistants is not None:
            others = set(s[HELPERS, self.duelist]) - {self.actor}
            if len(others) >= limit.assistants:
                return f"{self.duelist} may have {counted(limit.assistants, 'assistant')} a cycle."
        return super().objection(s)

    def check(self, s: Debate) -> Check:
        skills = (*_AIDING, *s.rules.challenge.logic_skills)
        details: dict[str, Any] = {"rule": "DUEL-02", "purpose": f"to aid {self.duelist}"}
        return s.rules.best_check(self.actor, skills, AID_DC, self.modifier, **details)

    def act(self, s: Debate) -> None:
        if s.rules.challenge.qualities.limited_completion:
            s[HELPERS, self.duelist] = tuple(sorted({*s[HELPERS, self.duelist], self.actor}))
        if s.passes(self.check(s)):
            s.add((AID, self.duelist), 2)


def _suppress(dice: Dice) -> int:
    return dice.throw(Pool(1, 4), "cycles of suppression")


class Dispel(OnlookerMove):
    """A caster level check that suppresses an imbued spell for 1d4 cycles."""

    kind = "dispel"
    rule = "DUEL-23"

    spell: Name
    caster_level: Count

    @classmethod
    def offers(cls, s: Debate) -> Iterable[Offer]:
        spells = [each.spell for each in s.rules.challenge.qualities.imbued]
        who = s[ACTOR]
        if spells and who and not s.waiting:
            action = cls(actor=who, spell=spells[0], caster_level=s.rules.cast[who].level)
            level = Blank("caster_level", "Caster level", "number")
            blanks = (pick("spell", "Spell", spells), level)
            yield Offer(action, "Dispel", "more", blanks=blanks, fact=GM_ONLY)

    def check(self, s: Debate) -> Check:
        levels = {each.spell: each.caster_level for each in s.rules.challenge.qualities.imbued}
        if self.spell not in levels:
            raise unknown("imbued spell", self.spell, levels)
        dc = 11 + levels[self.spell]
        check = s.rules.check(self.actor, "dispel", dc, rule="DUEL-23", dc_fact=GM_ONLY)
        return check._replace(bonus=self.caster_level)

    def act(self, s: Debate) -> None:
        if s.passes(self.check(s)):
            cycles = s[slots.SUPPRESSED, self.spell] = s.dice.resolve(_suppress)
            s.dice.amend(f", suppressed for {counted(cycles, 'cycle')}")


class Listen(Move):
    """End the turn, and with `together` those of the allied onlookers who come straight after."""

    kind = "pass"
    rule = "GM-01"

    together: bool = False

    @classmethod
    def offers(cls, s: Debate) -> Iterable[Offer]:
        who = s[ACTOR]
        if who and not s.waiting and not floor.holds(s, who):
            yield Offer(cls(actor=who), "End turn")
            if len(row := _row_from(s, who)) > 1:
                detail = f"{', '.join(row)} just listen"
                action = cls(actor=who, together=True)
                yield Offer(action, "On with the duel", detail=detail, fact=GM_ONLY)

    def cost(self, s: Debate) -> int:
        return 0

    def objection(self, s: Debate) -> str:
        if floor.holds(s, self.actor):
            raise SkillChallengeError(f"{self.actor} has the floor: speak, yield or concede.")
        return ""

    def act(self, s: Debate) -> None:
        names = (self.together and _row_from(s, self.actor)) or [self.actor]
        for who in names:
            floor.end_turn(s, who)
        s.say("", f"{', '.join(names)} {'listen' if names[1:] else 'listens'}.", who=self.actor)


def _row_from(s: Debate, who: str) -> list[str]:
    order = turns.order(s)
    onlookers = s.rules.teams[s.rules.team_of[who]].onlookers
    return list(takewhile(onlookers.__contains__, order[order.index(who) :]))
