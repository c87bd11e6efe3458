"""Choosing the benefit or penalty, and writing down how it came out."""

import re
from collections.abc import Sequence

from sc_widgets.core.dice import Dice
from sc_widgets.rules.handbook import effects
from sc_widgets.rules.handbook.base import PARTY, Scene
from sc_widgets.rules.handbook.cause import Cause, holds
from sc_widgets.rules.handbook.schema.elements import INLINE_DICE, Tier
from sc_widgets.rules.handbook.slots import EPILOGUE


def choose_tier(s: Scene, tiers: Sequence[Tier], who: Sequence[str], demerits: int) -> Tier | None:
    for tier in tiers:
        if tier.when and any(holds(s, tier.when, name) for name in who):
            return tier
    by_demerits = [tier for tier in tiers if not tier.when]
    return by_demerits[min(demerits, len(by_demerits) - 1)] if by_demerits else None


def record(s: Scene, label: str, text: str, fact: str = "") -> None:
    """Add a line to the ending."""
    if s.dice.narrating:
        s[EPILOGUE] = (*s[EPILOGUE], (label, text, fact))
        s.say("GEN-33", f"{label}: {text}", kind="ending", fact=fact)


def award(s: Scene, label: str, tier: Tier | None, who: tuple[str, ...], fact: str = "") -> None:
    """Roll the dice in a tier's text, record it, and carry out its effects."""
    if tier is None:
        return
    if tier.text and s.dice.narrating:
        record(s, label, _with_dice(s.dice, tier.text, label), fact)
    effects.run(s, tier.effects, Cause(who, label.lower(), "GEN-33", fact=fact))


def pay_out(s: Scene, outcome: str, demerits: int = 0) -> None:
    """Give the party the challenge's own benefit or penalty. A draw brings neither."""
    challenge, party = s.rules.challenge, s.rules.members(s, PARTY)
    if outcome == "won":
        award(s, "Benefit", choose_tier(s, challenge.benefit, party, demerits), party)
    elif outcome == "lost":
        award(s, "Penalty", choose_tier(s, challenge.penalty, party, demerits), party)


def _with_dice(dice: Dice, text: str, label: str) -> str:
    def rolled(match: re.Match[str]) -> str:
        return f"{dice.roll(match[1], f'the {label.lower()}')[0]:,}"

    return INLINE_DICE.sub(rolled, text)
