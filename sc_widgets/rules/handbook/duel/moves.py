"""What a duelist does with the floor: open, counter, yield, concede, and spend edges."""

from collections.abc import Iterable
from typing import Any, ClassVar

from sc_widgets.core.actions import Action, Offer
from sc_widgets.core.checks import Check
from sc_widgets.core.duration import counted
from sc_widgets.core.errors import SkillChallengeError, unknown
from sc_widgets.core.events import secret
from sc_widgets.core.schema import Name, Number
from sc_widgets.core.turns import ACTOR, Move
from sc_widgets.rules.handbook.duel import checks, edges, exchange, floor, score, slots
from sc_widgets.rules.handbook.duel.checks import Argument
from sc_widgets.rules.handbook.duel.slots import FLOOR, FOE, SPEAKER, Debate
from sc_widgets.rules.handbook.duel.tactics import TACTICS, TacticName

MAX_REWARD = 2
_GAMBLES = {"red herring": "wins at ante 0", "wit": "a miss costs 1 more"}


def speaking(s: Debate) -> str:
    """The duelist whose turn it is, if her side has the floor and no choice is open."""
    return s[ACTOR] if not s.waiting and floor.holds(s, s[ACTOR]) else ""


def can_open(s: Debate, who: str) -> bool:
    return any(TACTICS[tactic].opens for tactic in s.rules.tactics[who])


def arguments(s: Debate, who: str) -> Iterable[Argument]:
    """Each way to use each tactic. An opener cannot miss, so wit then always takes its bonus."""
    for tactic in s.rules.tactics[who]:
        if s[SPEAKER] and TACTICS[tactic].gamble:
            yield from (Argument(who, tactic), Argument(who, tactic, gamble=True))
        else:
            yield Argument(who, tactic, gamble=tactic == "wit")


class FloorMove(Move):
    """A move that only the side with the floor can make. The turn ends when the floor passes."""

    def cost(self, s: Debate) -> int:
        return 0

    def refusal(self, s: Debate) -> str:
        s.rules.character(self.actor)
        if s.waiting:
            raise SkillChallengeError(f"This comes first: {s.rules.prompt(s)}")
        if not floor.holds(s, self.actor):
            raise SkillChallengeError(f"{self.actor} does not have the floor.")
        return super().refusal(s)


class TakeOn(FloorMove):
    """Pick the side to open against, where there are several."""

    kind = "take-on"
    rule = "DUEL-25"

    foe: Name

    @classmethod
    def offers(cls, s: Debate) -> Iterable[Offer]:
        if (who := speaking(s)) and not s[FOE] and can_open(s, who):
            for team in floor.targets(s):
                label, detail = s.rules.teams[team].label, f"{score.left(s, team)} momentum left"
                yield Offer(cls(actor=who, foe=team), f"Take on {label}", detail=detail, told="")

    def objection(self, s: Debate) -> str:
        others = [team for team in floor.remaining(s) if team != s[FLOOR]]
        if self.foe not in others:
            raise unknown("opponent", self.foe, others)
        if s[SPEAKER]:
            raise SkillChallengeError("An exchange is under way. Finish it first.")
        allowed = [s[FOE]] if s[FOE] else floor.targets(s)
        return "" if self.foe in allowed else "This exchange must be with a different duelist."

    def act(self, s: Debate) -> None:
        s[FOE], s[slots.SPARED] = self.foe, ""
        s.say("DUEL-25", f"{self.actor} turns on {s.rules.teams[self.foe].label}.", who=self.actor)


class Speak(FloorMove):
    """Open an exchange with a tactic, or counter the argument that stands."""

    kind = "tactic"
    rule = "DUEL-04"

    tactic: TacticName
    gamble: bool = False
    modifier: Number = 0

    @classmethod
    def of(cls, argument: Argument) -> "Speak":
        return cls(actor=argument.who, tactic=argument.tactic, gamble=argument.gamble)

    @property
    def argument(self) -> Argument:
        return Argument(self.actor, self.tactic, self.gamble, self.modifier)

    @classmethod
    def offers(cls, s: Debate) -> Iterable[Offer]:
        if not (who := speaking(s)) or not s[FOE]:
            return
        for argument in arguments(s, who):
            risky = argument.gamble and bool(s[SPEAKER])
            label = argument.tactic.capitalize() + " (gamble)" * risky
            check, others = checks.build(s, argument), _others(s, argument, risky)
            terms = [f"{each.value:+} {each.label}" for each in check.modifiers if each.value]
            reasons = [", ".join([f"{check.bonus:+} skill", *terms])] if terms else []
            detail, told = " · ".join(reasons + others), " · ".join(others)
            yield Offer(cls.of(argument), label, detail=detail, told=told)

    def objection(self, s: Debate) -> str:
        if self.tactic not in s.rules.tactics[self.actor]:
            raise SkillChallengeError(f"{self.actor} has assigned no skill to {self.tactic}.")
        if not s[FOE]:
            raise SkillChallengeError("Choose whom to take on first.")
        if self.gamble and not TACTICS[self.tactic].gamble:
            raise SkillChallengeError("Only wit and red herring have a gamble.")
        if not s[SPEAKER] and not TACTICS[self.tactic].opens:
            if self.gamble:
                raise SkillChallengeError("There is no exchange for a red herring to end.")
            return f"{self.tactic.capitalize()} cannot open an exchange."
        if self.modifier > MAX_REWARD:
            return f"Good roleplaying earns at most +{MAX_REWARD}. Give an edge for more."
        return ""

    def check(self, s: Debate) -> Check:
        return checks.build(s, self.argument)

    def act(self, s: Debate) -> None:
        exchange.attempt(s, self.argument)


def _others(s: Debate, argument: Argument, risky: bool) -> list[str]:
    """What bears on a tactic besides its modifiers."""
    rerolls = sum(edges.usable(s, argument.who, argument.tactic).values())
    found = [counted(rerolls, "edge")] if rerolls else []
    return [*found, _GAMBLES[argument.tactic]] if risky else found


class Yield(FloorMove):
    """End the exchange, and pay the ante as it stands."""

    kind = "yield"
    rule = "DUEL-04"

    @classmethod
    def offers(cls, s: Debate) -> Iterable[Offer]:
        if (who := speaking(s)) and s[SPEAKER]:
            cost = exchange.at_stake(s, yielded=True)
            detail = told = exchange.in_words(s, s[SPEAKER], who, cost)
            if cost.successes >= score.left(s, s[FLOOR]):
                detail += f": {s.rules.teams[s[FLOOR]].label} is beaten"
            else:
                detail += f" (a miss costs {exchange.at_stake(s, yielded=False).successes})"
            yield Offer(cls(actor=who), "Yield the exchange", detail=detail, told=told)

    def objection(self, s: Debate) -> str:
        if not s[SPEAKER]:
            raise SkillChallengeError("There is no exchange to yield. Open one.")
        return ""

    def act(self, s: Debate) -> None:
        s.say("DUEL-04", f"{self.actor} yields the exchange.", who=self.actor)
        exchange.lose(s, self.actor, yielded=True)


class PassOpening(FloorMove):
    """Hand the opening over, for want of a tactic that can open."""

    kind = "pass-opening"
    rule = "DUEL-01"

    @classmethod
    def offers(cls, s: Debate) -> Iterable[Offer]:
        if (who := speaking(s)) and not s[SPEAKER] and not can_open(s, who):
            yield Offer(cls(actor=who), "Pass the opening", detail="no tactic can open")

    def objection(self, s: Debate) -> str:
        if s[SPEAKER]:
            raise SkillChallengeError("An exchange is under way. Counter or yield.")
        return f"{self.actor} has a tactic that can open." if can_open(s, self.actor) else ""

    def act(self, s: Debate) -> None:
        s.say("DUEL-01", f"{self.actor} passes the opening.", who=self.actor)
        teams = floor.remaining(s)
        if not any(can_open(s, who) for team in teams for who in s.rules.teams[team].duelists):
            s.say("DUEL-01", "Nobody can open an exchange.")
            s.rules.finish(s, "draw")
            return
        floor.give(s, teams[(teams.index(s[FLOOR]) + 1) % len(teams)])
        floor.end_turn(s, self.actor)


class Concede(FloorMove):
    """Give up the duel, for the whole side."""

    kind = "concede"
    rule = "DUEL-04"

    @classmethod
    def offers(cls, s: Debate) -> Iterable[Offer]:
        if who := speaking(s):
            yield Offer(cls(actor=who), "Concede the duel", "more")

    def act(self, s: Debate) -> None:
        s.say("DUEL-04", f"{self.actor} concedes the duel.", who=self.actor)
        score.put_out(s, s[FLOOR])


class Reply(Action):
    """The answer to a choice that holds up the exchange."""

    answers: ClassVar[str]

    @classmethod
    def question(cls, s: Debate) -> tuple[Any, ...]:
        """The arguments of that choice, if it is the one that is open."""
        return s.waiting[1:] if s.waiting[:1] == (cls.answers,) else ()

    def player(self, s: Debate) -> str:
        return s.rules.decider(s)

    def refusal(self, s: Debate) -> str:
        if not self.question(s):
            raise SkillChallengeError("That choice is not open now.")
        return ""


class Reroll(Reply):
    """Spend an edge on the check just made. The new roll stands."""

    kind = "reroll"
    rule = "DUEL-05"
    answers = exchange.REROLL

    edge: Name

    @classmethod
    def offers(cls, s: Debate) -> Iterable[Offer]:
        if not (question := cls.question(s)):
            return
        who, tactic = question[:2]
        for place, (edge, number) in enumerate(edges.usable(s, who, tactic).items()):
            which = f"an edge {edges.limit(edge)}"
            if place:
                yield Offer(cls(edge=edge), f"Reroll with {which}", "more", f"{number} left")
            else:
                yield Offer(cls(edge=edge), "Reroll", detail=f"spend {which} ({number} left)")

    def refusal(self, s: Debate) -> str:
        super().refusal(s)
        who, tactic = self.question(s)[:2]
        if self.edge not in (usable := edges.usable(s, who, tactic)):
            raise unknown("edge for this roll called", self.edge, usable)
        return ""

    def check(self, s: Debate) -> Check:
        return checks.build(s, exchange.unpack(*self.question(s))[0])

    def perform(self, s: Debate) -> None:
        argument, _ = exchange.unpack(*self.question(s))
        who = argument.who
        s.chosen()
        edges.spend(s, who, self.edge)
        which = secret(s.rules.guard(who), f" {edges.limit(self.edge)}")
        s.say("DUEL-05", f"{who} spends an edge", which, " to roll again.", who=who)
        if s.dice.narrating:
            s[slots.TRAIL] = s[slots.TRAIL][:-1]
        exchange.attempt(s, argument)


class Keep(Reply):
    """Let the roll stand."""

    kind = "keep"
    rule = "DUEL-05"
    answers = exchange.REROLL

    @classmethod
    def offers(cls, s: Debate) -> Iterable[Offer]:
        if question := cls.question(s):
            argument, result = exchange.unpack(*question)
            if result.passed:
                detail = f"it stands at {result.total}"
            else:
                cost = exchange.at_stake(s, yielded=False)
                detail = exchange.in_words(s, s[SPEAKER], argument.who, cost)
            yield Offer(cls(), "Keep the roll", detail=detail, told="" if result.passed else None)

    def perform(self, s: Debate) -> None:
        s.then(exchange.stand, *self.question(s))
        s.chosen()


class Forfeit(Reply):
    """Choose the edge that psychological manipulation takes."""

    kind = "forfeit"
    rule = "DUEL-18"
    answers = exchange.FORFEIT

    edge: Name

    @classmethod
    def offers(cls, s: Debate) -> Iterable[Offer]:
        for who in cls.question(s):
            for edge in dict.fromkeys(s[slots.EDGES, who]):
                yield Offer(cls(edge=edge), f"Lose an edge {edges.limit(edge)}")

    def refusal(self, s: Debate) -> str:
        super().refusal(s)
        if self.edge not in (held := s[slots.EDGES, self.question(s)[0]]):
            raise unknown("edge", self.edge, dict.fromkeys(held))
        return ""

    def perform(self, s: Debate) -> None:
        exchange.forfeit(s, self.question(s)[0], self.edge)
        s.chosen()
