"""Points, and how they decide a game and a match."""

from sc_widgets.core import turns
from sc_widgets.core.dice import Dice
from sc_widgets.core.duration import counted
from sc_widgets.core.play import task
from sc_widgets.core.rules import EARNED
from sc_widgets.rules.handbook.contests import order
from sc_widgets.rules.handbook.contests.slots import (
    OUT,
    PLAYED,
    PLAYOFF,
    POINTS,
    POSSESSION,
    WINNER,
    WINS,
    Bout,
)


def contenders(s: Bout) -> list[int]:
    return [team for team in range(len(s.rules.teams)) if not s[OUT, team]]


def score(s: Bout, team: int, points: int, rule: str, who: str = "") -> None:
    """A scoring event for `team`: it gains the points or, with casualties, the others lose them."""
    if who:
        s.add((EARNED, who), points)
    if s.rules.challenge.completion == "accumulation":
        change(s, team, points, rule)
        return
    for other in contenders(s):
        if other != team:
            change(s, other, -points, rule)


def earn(s: Bout, who: str, points: int, rule: str, critical: bool = False, times: int = 1) -> None:
    """Score a contestant's points, with any that a critical success adds, all `times` over."""
    extra = s.rules.challenge.critical_success
    if critical and isinstance(extra, str):
        points += s.dice.resolve(_amount, extra, "The critical success adds", who)
    score(s, s.rules.team_of[who], points * times, rule, who)


def change(s: Bout, team: int, amount: int, rule: str) -> None:
    if not amount:
        return
    s.add((POINTS, team), amount)
    if s.dice.narrating:
        side = s.rules.teams[team]
        text = f"{amount:+} to {side}, now on {counted(s[POINTS, team], 'point')}."
        s.say(rule, text, kind="effect", who=side.name, earned=amount)
    if s.rules.challenge.points:
        s.then(_see_if_decided, team)


def mishap(s: Bout, who: str, fumbled: bool) -> None:
    """Queue the backlash, and the price of a fumble, where the contest lists them."""
    challenge = s.rules.challenge
    if challenge.backlash:
        s.then(_lose, who, challenge.backlash, "The backlash costs")
    if fumbled and isinstance(challenge.critical_fumble, str):
        s.then(_lose, who, challenge.critical_fumble, "The fumble costs")


def _amount(dice: Dice, amount: str, label: str, who: str) -> int:
    value, working = dice.roll(amount, label.rpartition(" ")[0].lower(), who)
    dice.say("CON-06", f"{label} {working}.", who=who)
    return max(0, value)


@task("contest mishap")
def _lose(s: Bout, who: str, amount: str, label: str) -> None:
    points = s.dice.resolve(_amount, amount, label, who)
    s.add((EARNED, who), -points)
    change(s, s.rules.team_of[who], -points, "CON-06")


@task("contest points changed")
def _see_if_decided(s: Bout, team: int) -> None:
    challenge = s.rules.challenge
    if challenge.completion == "accumulation":
        if s[POINTS, team] >= challenge.points:
            win(s, team)
    elif s[POINTS, team] <= 0:
        s[POINTS, team] = 0
        knock_out(s, team, "beaten")


def knock_out(s: Bout, team: int, reason: str) -> None:
    """Take a team out of the game. If only one is left, it wins."""
    s[OUT, team] = reason
    left = contenders(s)
    if len(left) == 1:
        win(s, left[0], outright=reason == "forfeited")
        return
    s.say("CON-07", f"{s.rules.teams[team].name}: out of the game.", kind="effect")
    turns.seat(s, [who for who in turns.order(s) if s.rules.team_of[who] != team])
    if s.rules.team_of.get(s[turns.ACTOR]) == team:
        s[turns.ACTOR] = ""
    if s.rules.challenge.initiative == "possession" and s[POSSESSION] == team:
        order.turn_over(s)


@task("contest interval")
def count_cycle(s: Bout) -> None:
    s.add(PLAYED, 1)
    length = s.rules.challenge.length
    if length and s[PLAYED] >= length and s[PLAYED] % s.rules.tie_break == 0:
        s.then(close)


@task("contest close")
def close(s: Bout) -> None:
    """Time is up: the leader wins, and tied leaders play on."""
    points = {team: s[POINTS, team] for team in contenders(s)}
    decide(s, [team for team, total in points.items() if total == max(points.values())])


def decide(s: Bout, leaders: list[int], draw: bool = False) -> None:
    if len(leaders) == 1:
        win(s, leaders[0])
        return
    tied = " and ".join(str(s.rules.teams[team]) for team in leaders)
    if draw or s.rules.challenge.draws:
        sides = {s.rules.teams[team].side for team in leaders}
        s.say("CON-07", f"It ends level between {tied}.", kind="ending")
        s.rules.finish(s, "draw" if len(sides) > 1 else "won" if "party" in sides else "lost")
        return
    s.say("CON-07", f"It is level between {tied}, who play on.")
    s[PLAYOFF] = True
    for team in contenders(s):
        if team not in leaders:
            s[OUT, team] = "beaten"
    if s.rules.challenge.initiative == "possession" and s[POSSESSION] not in leaders:
        s[POSSESSION] = leaders[0]


def win(s: Bout, team: int, outright: bool = False) -> None:
    """`team` takes the game, and the contest unless the match needs more."""
    winner, needed = s.rules.teams[team], s.rules.challenge.match
    if needed > 1 and not outright:
        s.add((WINS, team), 1)
        text = f"Game to {winner}: {s[WINS, team]} of the {needed} needed."
        s.say("CON-07", text, kind="effect", who=winner.name)
        if s[WINS, team] < needed:
            _next_game(s)
            return
    s[WINNER] = winner.name
    s.say("CON-07", f"The contest goes to {winner}.", kind="ending", who=winner.name)
    s.rules.finish(s, "won" if winner.side == "party" else "lost")


def _next_game(s: Bout) -> None:
    s.wipe(POINTS, PLAYED, PLAYOFF, *s.rules.game_slots)
    for team in range(len(s.rules.teams)):
        if s[OUT, team] == "beaten":
            s[OUT, team] = ""
    s.rules.set_up(s)
    s.rules.game_began(s)
