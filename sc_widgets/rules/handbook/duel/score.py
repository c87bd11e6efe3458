"""Successes and momentum, which are one count seen from two sides, and who is beaten."""

from sc_widgets.core.duration import counted
from sc_widgets.core.play import OUTCOME
from sc_widgets.rules.handbook.duel import floor
from sc_widgets.rules.handbook.duel.lineup import PARTY
from sc_widgets.rules.handbook.duel.slots import FLOOR, FOE, LOST, OUT, QUOTA, RESOLVE_SHIFT, Debate


def resolve(s: Debate, team: str) -> int:
    """The successes that beat `team`."""
    return max(1, s.rules.teams[team].resolve + s[RESOLVE_SHIFT, team])


def left(s: Debate, team: str) -> int:
    return max(0, resolve(s, team) - s[LOST, team])


def unmet_quotas(s: Debate) -> list[str]:
    quotas = s.rules.challenge.qualities.specific_completion
    return [tactic for tactic, number in quotas.items() if s[QUOTA, tactic] < number]


def in_words(s: Debate, team: str, amount: int) -> str:
    """What scoring `amount` against `team` is called in this duel."""
    rules = s.rules
    if rules.challenge.qualities.drains:
        verb = "regains" if amount < 0 else "loses"
        return f"{rules.teams[team].label} {verb} {abs(amount)} momentum"
    verb = "loses" if amount < 0 else "gains"
    return f"{rules.teams[rules.facing(team)].label} {verb} {counted(abs(amount), 'success')}"


def against(s: Debate, team: str, amount: int, rule: str = "", reason: str = "") -> None:
    """Score against `team`, or with a negative amount give back what it has lost."""
    amount = max(amount, -s[LOST, team]) if amount < 0 else amount
    if amount:
        s.add((LOST, team), amount)
        s.say(rule, f"{reason}{in_words(s, team, amount)}.", kind="effect")


def judge(s: Debate) -> None:
    """Put out every side that is beaten. The last rival holds on until the quotas are met."""
    for team in floor.remaining(s):
        if left(s, team) or s[OUTCOME]:
            continue
        if team == PARTY or len(floor.remaining(s)) > 2 or not unmet_quotas(s):
            put_out(s, team)


def put_out(s: Debate, team: str) -> None:
    s[OUT, team] = True
    if team == PARTY:
        s.rules.finish(s, "lost")
    elif floor.remaining(s) == [PARTY]:
        s.rules.finish(s, "won")
    else:
        s.say("DUEL-25", f"{s.rules.teams[team].label} is out of the duel.", kind="effect")
        if team == s[FLOOR]:
            floor.give(s, s[FOE] or PARTY)
        elif s[FOE] in (team, ""):
            floor.give(s, s[FLOOR])
