"""What a contest takes out of its contestants: pushing oneself, and playing on for hours."""

from sc_widgets.core.checks import Check
from sc_widgets.core.dice import Dice
from sc_widgets.core.duration import HOUR
from sc_widgets.core.play import task
from sc_widgets.core.skills import ABILITIES
from sc_widgets.core.turns import AWAY
from sc_widgets.rules.handbook import wounds
from sc_widgets.rules.handbook.contests import rolls, sheets
from sc_widgets.rules.handbook.contests.slots import (
    CLOCK,
    HOURS,
    PUSHED,
    PUSHES,
    SAPPED,
    STRAIN,
    WEARY,
    Bout,
)

IMMUNE = "immune to nonlethal"
WEARINESS = ("", "fatigued", "exhausted")
#: What each step of weariness takes from Strength and Dexterity: 2, then 6 in all.
_WEARINESS_COST = (2, 4)
#: Teamwork pushes only while this face, or a lower one, is enough.
_SAFE_FACE = 9


def bar_to_pushing(s: Bout, who: str) -> str:
    """Why `who` cannot push themselves now, or nothing."""
    limit = s.rules.push_limit[who]
    if not limit:
        return f"{who} is immune to nonlethal damage, and so cannot push."
    if s[PUSHED, who] >= limit:
        return f"{who} has no pushes left this turn."
    return ""


def push_check(s: Bout, who: str, modifier: int = 0) -> Check:
    dc = 10 + s[PUSHES, who]
    return rolls.plain_check(s, who, "Constitution", dc, "CON-12", "to push", modifier)


def worth_pushing(s: Bout, who: str) -> bool:
    """In a long game the ability damage of a failed push costs more than a push can gain."""
    if not s.rules.is_short():
        return False
    needed = 10 + s[PUSHES, who] - s.rules.bonus(who, "Constitution")
    return needed <= _SAFE_FACE and not bar_to_pushing(s, who)


def push(s: Bout, who: str, modifier: int = 0) -> bool:
    """Make the Constitution check, and queue the harm if it fails."""
    steps = s.dice.resolve(_steps_short, push_check(s, who, modifier))
    s.add((PUSHES, who), 1)
    if steps:
        s.then(_overreach, who, steps)
    return not steps


def _steps_short(dice: Dice, check: Check) -> int:
    """0 for a success; 1 for a failure, and 1 more for each full 5 under the DC."""
    roll = dice.check(check)
    dice.amend(": success" if roll.passed else ": failure")
    return 0 if roll.passed else 1 + roll.missed_by // 5


def _nonlethal(dice: Dice, who: str, number: int) -> int:
    damage, working = dice.roll(f"{min(number, 100)}d6", "nonlethal damage", who)
    text = f"{who} takes nonlethal damage that only 8 hours' rest will heal: {working}."
    dice.say("CON-13", text, kind="effect", who=who)
    return damage


@task("contest overreach")
def _overreach(s: Bout, who: str, number: int) -> None:
    damage = s.dice.resolve(_nonlethal, who, number)
    wounds.take(s, who, damage)
    s.add((STRAIN, who), damage)
    s.then(_save_against_strain, who)


@task("contest strain save")
def _save_against_strain(s: Bout, who: str) -> None:
    ability = sheets.ability(s.rules.main_skill(who)) or "con"
    save = "will" if ability in ("int", "wis", "cha") else "fortitude"
    check = Check(
        who,
        f"{save.capitalize()} save",
        s.rules.cast[who].save(save).value,
        15 + s[STRAIN, who],
        rule="CON-13",
        naturals=True,
        roller_fact=s.rules.guard(who),
    )
    if damage := s.dice.resolve(_steps_short, check):
        s.add((SAPPED, who, ability), damage)
        text = f"{who} takes {damage} {ABILITIES[ability]} damage."
        s.say("CON-13", text, kind="effect", who=who)


@task("contest exertion")
def exert(s: Bout, span: int, who: str = "") -> None:
    """Count `span` rounds of play for `who`, or for everyone, with a check for each hour."""
    hours, s[CLOCK, who] = divmod(s[CLOCK, who] + span, HOUR)
    for _ in range(hours):
        for name in (who,) if who else s.rules.team_of:
            s.then(_tire, name)


@task("contest fatigue")
def _tire(s: Bout, who: str) -> None:
    if s[AWAY, who] or s[WEARY, who] == len(_WEARINESS_COST):
        return
    dc = 10 + s[HOURS, who]
    s.add((HOURS, who), 1)
    if not s.passes(rolls.plain_check(s, who, "Constitution", dc, "CON-17", "after an hour")):
        for ability in ("str", "dex"):
            s.add((SAPPED, who, ability), _WEARINESS_COST[s[WEARY, who]])
        s.add((WEARY, who), 1)
        s.say("CON-17", f"{who} is {WEARINESS[s[WEARY, who]]}.", kind="effect", who=who)
