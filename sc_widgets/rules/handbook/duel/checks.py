"""The check that a tactic makes, with every reason for its modifier."""

from collections.abc import Iterator
from typing import NamedTuple

from sc_widgets.core.checks import Check, Modifier
from sc_widgets.core.dice import Dice
from sc_widgets.core.rules import KNOWN
from sc_widgets.rules.handbook.duel import slots
from sc_widgets.rules.handbook.duel.lineup import PARTY
from sc_widgets.rules.handbook.duel.slots import BIASES, DC, FOE, SPEAKER, TACTIC, Debate
from sc_widgets.rules.handbook.duel.tactics import TACTICS


class Argument(NamedTuple):
    """A tactic as a duelist chose to use it."""

    who: str
    tactic: str
    #: Whether it takes wit's or red herring's optional bonus.
    gamble: bool = False
    modifier: int = 0


class Result(NamedTuple):
    """How an argument was rolled. `total` is kept for a success alone, where it sets the DC."""

    passed: bool
    total: int = 0
    missed_by_five: bool = False
    natural_one: bool = False


def build(s: Debate, argument: Argument) -> Check:
    who, tactic = argument.who, argument.tactic
    rules, speaker = s.rules, s[SPEAKER]
    check = Check(
        who,
        tactic,
        rules.tactics[who][tactic].bonus,
        s[DC] if speaker else None,
        rule=TACTICS[tactic].rule,
        purpose="to counter" if speaker else "to open",
        naturals=bool(speaker),
        dc_fact=rules.total_fact(speaker),
        roller_fact=rules.guard(who),
    ).plus(
        *(_countering(s, tactic) if speaker else [Modifier(2 * (tactic == "logic"), "to open")]),
        Modifier(TACTICS[tactic].gamble * argument.gamble, "gamble"),
        *_wear(s, who, tactic),
        *_setting(s, who, tactic),
        *rules.cast[who].carried(rules.tactics[who][tactic].name),
        Modifier(argument.modifier, "modifier"),
    )
    if s.dice.narrating and rules.total_fact(who) and not s[KNOWN, PARTY, BIASES]:
        # Were totals hidden only where a bias applies, the hiding would give the bias away.
        padding = () if tactic in rules.biases else (Modifier(0, "audience", BIASES),)
        return check._replace(modifiers=check.modifiers + padding)
    return check


def _countering(s: Debate, tactic: str) -> Iterator[Modifier]:
    last = s[TACTIC]
    if last == tactic:
        yield Modifier(-2, "same tactic")
    if last in TACTICS[tactic].strong:
        yield Modifier(2, f"against {last}")
    if last in TACTICS[tactic].weak:
        yield Modifier(-2, f"against {last}")
    if tactic == "allegory":
        yield Modifier(-2, "as a counter")
    if last == "baiting" and tactic != "presence":
        yield Modifier(-2, "baited")
    if last == "psychological manipulation" and s.rules.challenge.audience is None:
        yield Modifier(-2, "no witnesses")
    if tactic == "mockery" and (bias := s.rules.biases.get(last)):
        value, word = (-2, "favored") if bias > 0 else (2, "disliked")
        yield Modifier(value, f"against a {word} tactic", BIASES)


def _wear(s: Debate, who: str, tactic: str) -> Iterator[Modifier]:
    yield Modifier(-2 * s[slots.REPEATS, who, s.rules.tactics[who][tactic].name], "repetition")
    if s.rules.challenge.qualities.team:
        yield Modifier(-2 * s[slots.TEAM_WINS, who], "exchanges won")
    if tactic == "wit" and s[slots.FELL_FLAT, who]:
        yield Modifier(-2, "fell flat")
    yield Modifier(-s[slots.PENALTY, who], "penalty")


def _setting(s: Debate, who: str, tactic: str) -> Iterator[Modifier]:
    rules, qualities = s.rules, s.rules.challenge.qualities
    if tactic == "credibility challenge" and rules.challenge.social_standing:
        foes = (s[SPEAKER],) if s[SPEAKER] else rules.teams[s[FOE] or PARTY].duelists
        if all(rules.outranks(who, foe) for foe in foes):
            yield Modifier(2, "higher standing")
    yield Modifier(rules.biases.get(tactic, 0), "audience", BIASES)
    if tactic in qualities.specific_tactics:
        yield Modifier(-10, "out of place")
    for spell in qualities.imbued:
        if tactic in spell.modifiers and not s[slots.SUPPRESSED, spell.spell]:
            yield Modifier(spell.modifiers[tactic], "magic")


def roll(dice: Dice, check: Check) -> tuple[Result, int]:
    """The result, and the total for the board. Use it with `Dice.resolve`."""
    rolled = dice.check(check)
    shown = rolled.total if dice.narrating else 0
    if check.dc is None:
        return Result(True, rolled.total), shown
    natural = {1: " on a natural 1", 20: " on a natural 20"}.get(rolled.face, "")
    dice.amend(f": {'success' if rolled.passed else 'failure'}{natural}")
    if rolled.passed:
        return Result(True, rolled.total), shown
    return Result(False, 0, rolled.missed_by >= 5, rolled.face == 1), shown
