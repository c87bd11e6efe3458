"""Saving throws, attack rolls and damage."""

from typing import TYPE_CHECKING, NamedTuple

from sc_widgets.core.checks import Check, Modifier
from sc_widgets.core.dice import Dice
from sc_widgets.core.events import GM_ONLY, secret
from sc_widgets.rules.handbook import lasting, slots, tables, wounds
from sc_widgets.rules.handbook.cause import Cause
from sc_widgets.rules.handbook.schema import effects as verbs

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.base import Scene


def augment(s: "Scene", obstacle: str, statistic: str, who: str, use: bool = True) -> int:
    """What a rival has added to an obstacle's `statistic` against `who`."""
    added = s[slots.AUGMENT, obstacle, statistic] if obstacle else ()
    if not added or added[2] == s.rules.pool(who):
        return 0
    bonus, uses, maker = added
    if use:
        s[slots.AUGMENT, obstacle, statistic] = (bonus, uses - 1, maker) if uses > 1 else ()
    return int(bonus)


def _traps(s: "Scene", who: str, cause: Cause) -> int:
    """The character's bonus against traps, if the cause or the whole challenge is like one."""
    holders = (s.rules.challenge, cause.trial or s.rules.challenge)
    trap = any(holder.qualities.trap_like for holder in holders)
    return s.rules.cast[who].bonuses.get("traps", 0) if trap else 0


def saves(s: "Scene", who: str, save: str, stated: verbs.SaveDc, cause: Cause) -> bool:
    dc = tables.save_dc(s.rules.cr, stated.spell_level) if stated.dc is None else stated.dc
    dc += sum(s[slots.DC_SHIFT, "saves", place] for place in {"", cause.place})
    dc += augment(s, cause.obstacle, "save DC", who)
    bonus, assumed = s.rules.cast[who].save(save)
    name = f"{save.capitalize()} save{' (assumed)' if assumed else ''}"
    check = s.rules.check(
        who, name, dc, rule=cause.rule, naturals=True, dc_fact=GM_ONLY, fact=cause.fact
    )
    return s.passes(check._replace(bonus=bonus).plus(Modifier(_traps(s, who, cause), "for traps")))


def _hits(dice: Dice, check: Check) -> bool:
    hit = dice.check(check).passed
    dice.amend(": a hit" if hit else ": a miss")
    return hit


def attack_hits(s: "Scene", who: str, attack: verbs.Attack, cause: Cause) -> bool:
    character = s.rules.cast[who]
    defence, assumed = character.defence(attack.against)
    defence += _traps(s, who, cause)
    name = attack.against.upper()
    if lasting.loses_dexterity(s, who, cause.unaware):
        defence -= max(0, character.modifier("dex"))
        name = f"flat-footed {name}"
    check = Check(
        attack.attack.capitalize(),
        "attack",
        tables.attack_bonus(s.rules.cr) if attack.to_hit is None else attack.to_hit,
        defence,
        rule=cause.rule,
        purpose=f"on {who}'s assumed {name}" if assumed else f"on {who}'s {name}",
        naturals=True,
        dc_fact=GM_ONLY,
        roller_fact=GM_ONLY,
        fact=cause.fact,
    )
    augmented = Modifier(augment(s, cause.obstacle, "attack", who), "augmented")
    return s.dice.resolve(_hits, check.plus(augmented))


class Blow(NamedTuple):
    """One roll of damage, and how the log tells of it."""

    amount: str
    bonus: int
    half: bool
    victim: str
    type: str
    rule: str
    #: The secrets that guard the whole line, and the damage dealt.
    fact: str
    amount_fact: str

    @classmethod
    def of(cls, s: "Scene", who: str, damage: verbs.Damage, cause: Cause, half: bool) -> "Blow":
        bonus = s.rules.cr // 2 if damage.weapon else 0
        half = half or damage.half
        guard = s.rules.guard(who)
        return cls(damage.damage, bonus, half, who, damage.type, cause.rule, cause.fact, guard)


def roll_damage(dice: Dice, blow: Blow) -> int:
    rolled, working = dice.roll(blow.amount, f"damage to {blow.victim}")
    dealt = max(0, rolled + blow.bonus)
    if blow.bonus:
        working += f" + {blow.bonus}"
    if blow.half:
        dealt //= 2
        working += ", halved"
    dice.say(
        blow.rule,
        f"{blow.victim} takes ",
        secret(blow.amount_fact, f"{dealt} "),
        f"{blow.type} damage".strip(),
        secret(GM_ONLY, f" ({working})"),
        ".",
        kind="effect",
        fact=blow.fact,
    )
    return dealt


def hurt(s: "Scene", who: str, damage: verbs.Damage, cause: Cause, half: bool = False) -> None:
    wounds.take(s, who, s.dice.aside(roll_damage, Blow.of(s, who, damage, cause, half)))
