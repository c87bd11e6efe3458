"""Damage in both directions: to the challenge, and to the characters."""

from typing import TYPE_CHECKING, Literal, TypeAlias

from sc_widgets.core.characters import Character, Figure
from sc_widgets.core.checks import Check
from sc_widgets.core.dice import Dice
from sc_widgets.core.events import PROGRESS, Part, Secret, secret
from sc_widgets.core.expression import expression
from sc_widgets.core.play import Play, task
from sc_widgets.core.rules import DAMAGE, EARNED
from sc_widgets.core.state import Slot
from sc_widgets.rules.hit_points.schema import SKILLS

if TYPE_CHECKING:
    from sc_widgets.rules.hit_points.rules import HitPoints

Scene: TypeAlias = "Play[HitPoints]"

#: The damage that the challenge has taken.
DEALT = Slot("damage dealt", 0)
#: The hit points that a character has lost, up to all of them.
WOUNDS = Slot("wounds", 0)
FALLEN = Slot("fallen", False)
#: Whether a character has taken part at all, and whether anybody has in this period.
INVOLVED = Slot("involved", False)
KEPT_ALIVE = Slot("kept alive", False)
#: What aid and powers add to a character's next check.
AID = Slot("aid to next check", 0)
POWER = Slot("power bonus", 0)
#: Whether a character has spent an action point in this challenge, and in this round.
POINT_SPENT = Slot("action point spent", False)
EXTRA_CHECK = Slot("extra check", False)
#: The damage that came of losing.
PARTING_BLOW = Slot("parting blow", 0, record=True)


def full_health(character: Character) -> Figure:
    """The sheet's hit points, or those of a middling class with that level and Constitution."""
    if character.hit_points is not None:
        return Figure(character.hit_points, False)
    return Figure(12 + character.abilities.get("con", 10) + 5 * (character.level - 1), True)


def health(s: Scene, who: str) -> int:
    return s.rules.full_health[who] - s[WOUNDS, who]


def take_part(s: Scene, who: str) -> None:
    s[KEPT_ALIVE] = True
    if not s.rules.challenge.in_combat:
        s[INVOLVED, who] = True


def _judge(dice: Dice, check: Check) -> Literal["miss", "hit", "critical"]:
    roll = dice.check(check)
    if roll.face == 20:
        dice.amend(": success, with a natural 20")
        return "critical"
    dice.amend(": success" if roll.passed else ": failure")
    return "hit" if roll.passed else "miss"


def _taken(victim: str, total: int, working: str, fact: str) -> tuple[Part, ...]:
    amount = secret(fact, f"{total} damage", "damage")
    return f"{victim} takes ", amount, Secret((SKILLS, fact), f" ({working})")


def _damage(dice: Dice, amount: str, victim: str, rule: str, who: str) -> int:
    """Roll damage. `who` is the character who deals it, or nobody if the challenge does."""
    total, working = dice.roll(amount, f"damage to {victim}", who)
    total = max(0, total)
    parts = _taken(f"{victim[0].upper()}{victim[1:]}", total, working, PROGRESS if who else "")
    dice.say(rule, *parts, ".", kind="effect", who=who or victim, earned=total if who else None)
    return total


def _deal(s: Scene, who: str, amount: int) -> None:
    s.add(DEALT, amount)
    s.add((EARNED, who), amount)


def critical(s: Scene, who: str, dice: str) -> None:
    most = max(0, expression(dice).highest)
    parts = _taken("The challenge", most, f"the most from {dice}", PROGRESS)
    s.say("HP-03", *parts, ".", kind="effect", who=who, earned=most)
    _deal(s, who, most)


def attack(s: Scene, check: Check, dice: str) -> None:
    """Make a check that deals `dice` to the challenge, or hurts whoever fails it."""
    who = check.who
    result = s.dice.resolve(_judge, check)
    s[AID, who] = s[POWER, who] = 0
    take_part(s, who)
    if result == "critical":
        critical(s, who, dice)
    elif result == "hit":
        _deal(s, who, s.dice.resolve(_damage, dice, "the challenge", "HP-03", who))
    else:
        hurt = s.dice.resolve(_damage, s.rules.figures.check_failed, who, "HP-04", "")
        s.add((DAMAGE, who), hurt)
        s.add((WOUNDS, who), hurt)
        s.then(check_on, who)


@task("check on wounds")
def check_on(s: Scene, who: str) -> None:
    """See whether a change in hit points has felled or revived a character."""
    full, revivable = s.rules.full_health[who], s.rules.challenge.complexity == "action"
    s[WOUNDS, who] = max(0, min(full, s[WOUNDS, who]))
    down = s[WOUNDS, who] == full
    if down and not s[FALLEN, who]:
        s[FALLEN, who] = True
        fate = "until revived" if revivable else "stable, but out of the challenge"
        s.say("HP-04", f"{who} falls: {fate}.", kind="effect", who=who)
        if all(s[FALLEN, name] for name in s.rules.present(s)):
            s.say("HP-06", "Nobody is left to make a check.")
            s.rules.finish(s, "lost")
    elif revivable and not down and s[FALLEN, who]:
        s[FALLEN, who] = False
        s.say("HP-04", f"{who} is revived and rejoins.", kind="effect", who=who)


def pay_for_losing(s: Scene) -> None:
    rules = s.rules
    for who in rules.cast if not rules.challenge.in_combat else rules.present(s):
        if rules.challenge.in_combat or s[INVOLVED, who]:
            hurt = s.dice.aside(_damage, rules.figures.challenge_lost, who, "HP-06", "")
            s.add((DAMAGE, who), hurt)
            s.add((PARTING_BLOW, who), hurt)
