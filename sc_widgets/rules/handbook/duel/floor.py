"""Whose word it is. Turns follow initiative, but only the side with the floor may speak."""

from itertools import chain, zip_longest

from sc_widgets.core import turns
from sc_widgets.core.turns import ACTOR, AWAY
from sc_widgets.rules.handbook.duel import slots
from sc_widgets.rules.handbook.duel.slots import FLOOR, FOE, OUT, SPARED, STAND_IN, Debate


def remaining(s: Debate) -> list[str]:
    """The sides that are still in the duel."""
    return [team for team in s.rules.teams if not s[OUT, team]]


def present(s: Debate, team: str) -> list[str]:
    """A side's duelists who are here."""
    return [who for who in s.rules.teams[team].duelists if not s[AWAY, who]]


def holds(s: Debate, who: str) -> bool:
    return who in s.rules.tactics and s[FLOOR] == s.rules.team_of[who]


def targets(s: Debate) -> list[str]:
    """The sides that the next exchange may be opened against."""
    others = [team for team in remaining(s) if team != s[FLOOR]]
    return [team for team in others if team != s[SPARED]] or others


def give(s: Debate, team: str, spared: str = "") -> None:
    """Clear the exchange, and let `team` open the next."""
    s.wipe(slots.SPEAKER, slots.TACTIC, slots.DC, slots.ANTE, slots.PRIMED, slots.TRAIL)
    s[FLOOR], s[SPARED] = team, spared
    choices = targets(s)
    s[FOE] = ""
    if len(choices) == 1:
        s[FOE], s[SPARED] = choices[0], ""


def end_turn(s: Debate, who: str) -> None:
    if s[STAND_IN] == who:
        s[STAND_IN] = s[ACTOR] = ""
    else:
        turns.end_turn(s, who)


def seat_duelists(s: Debate) -> None:
    """Alternate the sides in the duelists' places, and give the first of them the floor."""
    rules, order = s.rules, turns.order(s)
    benches: dict[str, list[str]] = {}
    for who in order:
        if who in rules.tactics:
            benches.setdefault(rules.team_of[who], []).append(who)
    duelists = [who for who in chain(*zip_longest(*benches.values())) if who]
    queue = iter(duelists)
    seated = [next(queue) if who in rules.tactics else who for who in order]
    if seated != order:
        turns.seat(s, seated)
        s.say("DUEL-26", f"The sides take turns: {', '.join(duelists)}.")
    give(s, rules.team_of[duelists[0]])


def call_on(s: Debate, who: str) -> None:
    """Begin a turn. A duelist whose side cannot speak is skipped, or waits for an answer."""
    if who not in s.rules.tactics or holds(s, who):
        return
    owing = [] if s.rules.challenge.qualities.multidirectional else present(s, s[FLOOR])
    if not owing:
        turns.end_turn(s, who)
        return
    if len(owing) > 1:
        owing.sort(key=turns.order(s).index)
    place = s[slots.ROTA] % len(owing)
    s[slots.ROTA] = (place + 1) % len(owing)
    s[STAND_IN] = s[ACTOR] = owing[place]
