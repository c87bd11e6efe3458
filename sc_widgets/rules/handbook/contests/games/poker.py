"""Poker: a hidden check, five public dice, and a pot that raises swell."""

from collections.abc import Iterable
from typing import Any, Self

from pydantic import model_validator

from sc_widgets.core.actions import Action, Blank, Offer
from sc_widgets.core.checks import Check
from sc_widgets.core.dice import Dice
from sc_widgets.core.duration import counted
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.events import Lens
from sc_widgets.core.expression import Pool
from sc_widgets.core.play import OUTCOME, Play, recalled, task
from sc_widgets.core.rules import EARNED, Counter, Policy
from sc_widgets.core.schema import Count, Json, Name, Positive, Some
from sc_widgets.core.state import Slot
from sc_widgets.core.turns import BEGUN, CYCLE
from sc_widgets.core.view import SIDES, Row
from sc_widgets.rules.handbook.contests import moves, reactions, rolls, scoring
from sc_widgets.rules.handbook.contests.base import SHARED_ACTIONS, Contest
from sc_widgets.rules.handbook.contests.reactions import Opening
from sc_widgets.rules.handbook.contests.schema import ContestChallenge, ScoringSkills, Several, dcs
from sc_widgets.rules.handbook.contests.slots import OUT, POINTS

RAISING, CANCELLING = "raise", "cancel"
BETTING_CYCLES = 5
MOST_DICE = 30
#: With no limit on hands, the table is asked after each run of this many whether it stops.
SITTING = 10
#: Teamwork raises on a hidden d20 of this or more, to knock at least this much off a die.
STRONG_HAND, WORTH_A_RAISE = 16, 3
#: It pays only what its stack would cover this many times.
CAUTION = 4

POT = Slot("poker pot", 0)
#: Hands finished, and betting cycles finished in this one.
HANDS = Slot("poker hands", 0)
STREET = Slot("poker street", 0)
LAST_HAND = Slot("poker last hand", False)
#: Each team's hidden check, and the sum of the dice that it has kept.
HOLE = Slot("poker hole", 0)
KEPT = Slot("poker kept", 0)
#: The bet on the table: its check, and the highest and lowest of its dice.
TOTAL = Slot("poker total", 0)
BET = Slot("poker bet", (0, 0))
RAISERS = Slot[tuple[tuple[str, int], ...]]("poker raisers", ())
CANCELLED = Slot("poker cancelled", False)
#: For the board: the bonus announced, each die kept, and the last showdown.
ANNOUNCED = Slot("poker announced", 0, record=True)
DICE = Slot[tuple[int, ...]]("poker dice", (), record=True)
SHOWDOWN = Slot("poker showdown", "", record=True)


class PokerChallenge(ContestChallenge):
    nature = ("stochastic strategy", "imperfect")
    sizes = range(1, 2)
    most_teams = 6
    naming = ("handicaps",)

    scoring_skills: ScoringSkills = dcs(0, "Bluff", "Sense Motive", "Profession (gambler)")
    buy_in: Positive = 20
    #: Extra points that some start with.
    handicaps: dict[Name, Count] = {}
    ante: Positive = 1
    #: What a point is worth.
    token: Name = "1 gp"
    #: Left out, play goes on until the table stops, or only one can pay the ante.
    hands: Several | None = None
    #: Whether players of one side may raise against each other.
    free_for_all: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.ante > self.buy_in:
            raise SkillChallengeError("Nobody could pay that 'ante'. Raise the 'buy_in'.")
        if (self.team_size or 1) > 1:
            raise SkillChallengeError("Poker is played singly. Use 'party_teams' to seat more.")
        return self

    def warnings(self) -> list[str]:
        endless = f"With no limit on 'hands', the odds take the table to stop after {SITTING}."
        return super().warnings() + [endless] * (self.hands is None)


def hole_fact(s: Play[Any], who: str) -> str:
    """What hides a player's check in this hand. The party's only player has nobody to fear."""
    return "" if s.rules.party_players == [who] else f"hole|{s[HANDS]}|{who}"


def _pay(s: Play["Poker"], who: str, points: int) -> None:
    s.add((POINTS, s.rules.team_of[who]), -points)
    s.add((EARNED, who), -points)
    s.add(POT, points)


def _stack(s: Play["Poker"], who: str) -> int:
    return s[POINTS, s.rules.team_of[who]]


def least_raise(s: Play[Any]) -> int:
    return max(1, (s[POT] + 1) // 2)


@recalled
def _can_pay(s: Play["Poker"], who: str, cost: int, times: int) -> bool:
    """Whether `who` holds `cost`, or else the least raise, so many `times` over."""
    return times * (cost or least_raise(s)) <= _stack(s, who)


@recalled
def _strong_hand(s: Play["Poker"], who: str) -> bool:
    bonus = s.rules.bonus(who, s.rules.main_skill(who))
    return s[HOLE, s.rules.team_of[who]] - bonus >= STRONG_HAND


def _holding(s: Play["Poker"], who: str) -> str:
    """For a player's own buttons, which nobody else but the GM sees."""
    return f"hidden check {s[HOLE, s.rules.team_of[who]]}"


def _best_check(s: Play["Poker"], who: str, rule: str, purpose: str) -> Check:
    return rolls.scoring_check(s, who, s.rules.main_skill(who), None, rule, purpose)


@task("poker deal")
def _deal(s: Play["Poker"], who: str) -> None:
    team, ante = s.rules.team_of[who], s.rules.challenge.ante
    _pay(s, who, ante)
    check = _best_check(s, who, "POKER-01", "for the hand")
    s[ANNOUNCED, team] = check.bonus + check.extra
    s.say("POKER-01", f"{who} antes {ante}, and announces {check.bonus + check.extra:+}.", who=who)
    if s.dice.narrating:
        check = check._replace(fact=hole_fact(s, who), roller_fact="")
    s[HOLE, team] = rolls.open_total(s, check)


def _spread(dice: Dice, who: str, number: int) -> tuple[int, int]:
    """The highest and the lowest of some d6s."""
    high, low = dice.resolve(_spread, who, number - 1) if number > 1 else (1, 6)
    face = dice.throw(Pool(1, 6), "a betting die", who)
    dice.amend(f" {face}")
    return max(high, face), min(low, face)


class Bet(moves.SkillMove):
    kind = "bet"
    rule = "POKER-01"

    def check(self, s: Play["Poker"]) -> Check:
        skill, _ = self.chosen(s)
        return rolls.scoring_check(s, self.actor, skill, None, "POKER-01", "", self.modifier)

    def play(self, s: Play["Poker"], opening: Opening) -> None:
        total = s[TOTAL] = rolls.open_total(s, self.check(s))
        s.then(_roll_dice, self.actor, min(MOST_DICE, 1 + max(0, total) // 10))


@task("poker roll dice")
def _roll_dice(s: Play["Poker"], who: str, number: int) -> None:
    s.say("POKER-01", f"{who} rolls {number}d6:", who=who)
    high, low = s[BET] = s.dice.resolve(_spread, who, number)
    if high > low:
        for side in SIDES:
            if side != s.rules.sides[who] or s.rules.challenge.free_for_all:
                s.then(_invite_raises, who, side)
        s.then(_take_raises, who)
    s.then(_keep, who)


@task("poker invite raises")
def _invite_raises(s: Play["Poker"], bettor: str, side: str) -> None:
    others = [who for who in s.rules.watchers(s, bettor, "") if s.rules.sides[who] == side]
    if able := [who for who in reactions.able(s, others) if _can_pay(s, who, 0, 1)]:
        reactions.ask(s, RAISING, able, about=bettor)


class Raise(moves.ContestMove):
    """Declare a raise. All who declare one then take it in initiative order."""

    kind = "raise"
    rule = "POKER-02"
    own_blanks = ("points",)
    occasions = (RAISING,)

    others: Some[Name] = ()
    #: More than the least, if the raiser likes.
    points: Count = 0

    def objection(self, s: Play["Poker"]) -> str:
        for who in self.others:
            s.rules.require_among(who, reactions.opening(s).who, "player who can raise")
        if self.points and not least_raise(s) <= self.points <= _stack(s, self.actor):
            limits = f"{least_raise(s)} to {_stack(s, self.actor)}"
            return f"{self.actor} can raise by {limits}, not {self.points}."
        return ""

    def play(self, s: Play["Poker"], opening: Opening) -> None:
        declared = dict.fromkeys((self.actor, *self.others), 0) | {self.actor: self.points}
        s[RAISERS] = (*s[RAISERS], *declared.items())


@task("poker take raises")
def _take_raises(s: Play["Poker"], bettor: str) -> None:
    reactions.wave(s, [who for who, _ in s[RAISERS]], _raise, bettor)


@task("poker raise")
def _raise(s: Play["Poker"], who: str, bettor: str) -> None:
    high, low = s[BET]
    points = max(dict(s[RAISERS])[who], least_raise(s))
    if high == low or points > _stack(s, who) or not reactions.spend(s, who):
        s.say("POKER-02", f"{who} does not raise after all.", who=who)
        return
    _pay(s, who, points)
    s.say("POKER-02", f"{who} raises by {points}. The pot is {s[POT]}.", kind="effect", who=who)
    if reactions.able(s, [bettor]) and _stack(s, bettor) >= 2 * points:
        reactions.ask(s, CANCELLING, [bettor], 2 * points, who)
    s.then(_outplay, who, bettor)


class CancelRaise(moves.ContestMove):
    kind = "cancel-raise"
    rule = "POKER-02"
    occasions = (CANCELLING,)

    def play(self, s: Play["Poker"], opening: Opening) -> None:
        if reactions.spend(s, self.actor):
            _pay(s, self.actor, opening.total)
            s[CANCELLED] = True
            text = f"{self.actor} pays {opening.total} to cancel the raise. The pot is {s[POT]}."
            s.say("POKER-02", text, kind="effect", who=self.actor)


@task("poker outplay")
def _outplay(s: Play["Poker"], who: str, bettor: str) -> None:
    if s[CANCELLED]:
        s[CANCELLED] = False
        return
    _, low = s[BET]
    check = _best_check(s, who, "POKER-02", f"to outplay {bettor}")
    check = check._replace(dc=s[TOTAL], dc_fact=s.rules.guard(bettor))
    if s.passes(rolls.spent(s, check)):
        s[BET] = (low, low)
        s.say("POKER-02", f"{who} picks the {low} for {bettor}.", who=who)


@task("poker keep")
def _keep(s: Play["Poker"], who: str) -> None:
    team, die = s.rules.team_of[who], s[BET][0]
    s.add((KEPT, team), die)
    s[DICE, team] = (*s[DICE, team], die)
    s.say("POKER-01", f"{who} keeps the {die}.", kind="effect", who=who)
    s.wipe(TOTAL, BET, RAISERS)


@task("poker showdown")
def _showdown(s: Play["Poker"]) -> None:
    rules = s.rules
    hands = {team: s[HOLE, team] + s[KEPT, team] for team in scoring.contenders(s)}
    for team, total in hands.items():
        who = rules.rosters[team][0]
        text = f"{who} shows {s[HOLE, team]} + {s[KEPT, team]} on the dice = {total}."
        s.say("POKER-01", text, who=who)
    s.wipe(HOLE, KEPT, DICE, STREET)
    s.then(_share_pot, tuple(team for team in hands if hands[team] == max(hands.values())))


@task("poker share pot")
def _share_pot(s: Play["Poker"], winners: tuple[int, ...]) -> None:
    share, s[POT] = divmod(s[POT], len(winners))
    names = " and ".join(str(s.rules.teams[team]) for team in winners)
    s[SHOWDOWN] = f"{names}: {counted(share, 'point')}{' each' * (len(winners) > 1)}"
    for team in winners:
        scoring.score(s, team, share, "POKER-01", s.rules.rosters[team][0])
    s.add(HANDS, 1)
    s.then(_count_stacks)


def _hands_run_out(s: Play["Poker"]) -> bool:
    if limit := s.rules.challenge.hands:
        return s[HANDS] >= limit
    if s[HANDS] % SITTING == 0:
        question = f"Does the table stop after {s[HANDS]} hands?"
        s[LAST_HAND] = s.dice.confirm("POKER-03", question, True)
    return s[LAST_HAND]


@task("poker count stacks")
def _count_stacks(s: Play["Poker"]) -> None:
    challenge, seated = s.rules.challenge, scoring.contenders(s)
    solvent = [team for team in seated if s[POINTS, team] >= challenge.ante]
    if len(solvent) < 2 or s[LAST_HAND] or _hands_run_out(s):
        scoring.close(s)
        return
    for team in seated:
        if team not in solvent:
            s[OUT, team] = "beaten"
            s.say("POKER-01", f"{s.rules.teams[team].name} cannot pay the ante, and is out.")


class CallLastHand(Action):
    kind = "last-hand"
    rule = "POKER-03"

    @classmethod
    def offers(cls, s: Play["Poker"]) -> Iterable[Offer]:
        if not s[LAST_HAND]:
            yield Offer(cls(), "Make this the last hand", "more")

    def perform(self, s: Play["Poker"]) -> None:
        s[LAST_HAND] = True
        s.say("POKER-03", "The table agrees to stop after this hand.", kind="gm")


class Poker(Contest[PokerChallenge]):
    actions = (Bet, Raise, CancelRaise, CallLastHand, *SHARED_ACTIONS)
    board = "poker"
    has_dcs = False
    turn_slots = (*Contest.turn_slots, TOTAL, BET, RAISERS, CANCELLED)
    game_slots = (POT, HANDS, LAST_HAND)
    scoring_event = "The best hidden check plus kept dice takes the pot."

    def set_up(self, s: Play[Any]) -> None:
        for team, (who,) in enumerate(self.rosters):
            s[POINTS, team] = self.challenge.buy_in + self.challenge.handicaps.get(who, 0)

    def cycle_began(self, s: Play[Any]) -> None:
        super().cycle_began(s)
        if not s[STREET]:
            for who in self.seating(s):
                s.then(_deal, who)

    def cycle_ended(self, s: Play[Any]) -> None:
        super().cycle_ended(s)
        s.add(STREET, 1)
        if s[STREET] == BETTING_CYCLES:
            s.add(CYCLE, 1)
            if s.dice.narrating:
                s.say("", "The showdown", kind="cycle", cycle=s[CYCLE])
            s.then(_showdown)
            super().cycle_ended(s)

    def plays(self, s: Play[Any], opening: Opening) -> Iterable[Offer]:
        first, *rest = opening.who
        if opening.choice == RAISING:
            cost = counted(least_raise(s), "point")
            yield Offer(moves.Decline(actor=first), "No raise")
            for who in opening.who:
                yield Offer(
                    Raise(actor=who), f"{who} raises", detail=f"{cost} · {_holding(s, who)}"
                )
                blanks = (Blank("points", "Points", "number"),)
                action = Raise(actor=who, points=least_raise(s))
                yield Offer(action, f"{who} raises by more", "more", blanks=blanks)
            if rest:
                yield Offer(Raise(actor=first, others=tuple(rest)), "They all raise", "more")
        elif opening.choice == CANCELLING:
            cost = f"{counted(opening.total, 'point')}, and {reactions.price(s, first)}"
            yield Offer(CancelRaise(actor=first), "Cancel the raise", detail=cost)
            yield Offer(moves.Decline(actor=first), "Let it stand")
        else:
            yield from Bet(actor=first).each_skill(s, "Play", _holding(s, first))

    def pick_move(self, s: Play[Any], opening: Opening, policy: Policy) -> Action | None:
        if not opening.choice:
            return Bet(actor=opening.who[0])
        if policy == "simple" or s[BET][0] - s[BET][1] < WORTH_A_RAISE:
            return None
        if opening.choice == RAISING and self.sides[opening.about] == self.sides[opening.who[0]]:
            return None
        for who in opening.who:
            keen = _strong_hand(s, who) and reactions.left(s, who) > 0
            if keen and _can_pay(s, who, opening.total, CAUTION):
                return Raise(actor=who) if opening.choice == RAISING else CancelRaise(actor=who)
        return None

    def spans(self, s: Play[Any]) -> dict[str, tuple[str, object]]:
        return {"hand": ("hand", s[HANDS])}

    def counters(self, s: Play[Any]) -> dict[str, Counter]:
        return super().counters(s) | {"pot": Counter.plain(s, "The pot", POT)}

    def facts(self, s: Play[Any]) -> dict[str, str]:
        seated = (self.rosters[team][0] for team in scoring.contenders(s) if s[BEGUN])
        holes = {fact: f"{who}'s hidden roll" for who in seated if (fact := hole_fact(s, who))}
        return super().facts(s) | holes

    def question(self, s: Play[Any], opening: Opening) -> str:
        if not opening.choice:
            return super().question(s, opening)
        high, low = s[BET]
        if opening.choice == RAISING:
            return f"{opening.about} would keep a {high}. Raise, to make it a {low}?"
        return f"{opening.about} raises, to make {opening.who[0]}'s {high} a {low}"

    def cycles_in_a_game(self) -> int:
        return (BETTING_CYCLES + 1) * (self.challenge.hands or SITTING)

    def clock(self, s: Play[Any]) -> str:
        limit = self.challenge.hands
        hand = f"Hand {s[HANDS] + 1}" + (f" of {limit}" if limit and s[HANDS] < limit else "")
        return f"{hand} · bet {s[STREET] + 1} of {BETTING_CYCLES}"

    def particulars(self) -> Iterable[Row]:
        challenge = self.challenge
        yield Row("Buy-in", f"{counted(challenge.buy_in, 'point')} at {challenge.token} each")
        yield Row("Handicaps", ", ".join(f"{w} {n:+}" for w, n in challenge.handicaps.items()))
        yield Row("Ante", counted(challenge.ante, "point"))
        yield Row("Hands", str(challenge.hands or "until the table stops, or only one can ante"))

    def scoreboard(self, s: Play[Any], lens: Lens) -> Json:
        dealt = s[BEGUN] and not s[OUTCOME]
        hands = [
            {
                "dealt": dealt and not s[OUT, team],
                "bonus": s[ANNOUNCED, team],
                "hole": s[HOLE, team] if lens.sees(hole_fact(s, who)) else None,
                "dice": s[DICE, team],
            }
            for team, (who,) in enumerate(self.rosters)
        ]
        return {"pot": s[POT], "token": self.challenge.token, "hands": hands, "last": s[SHOWDOWN]}
