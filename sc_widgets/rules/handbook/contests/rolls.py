"""Building a contestant's checks, and rolling them."""

from typing import Literal, NamedTuple

from sc_widgets.core.checks import Check, Modifier
from sc_widgets.core.dice import Dice
from sc_widgets.rules.handbook.contests import scoring, sheets
from sc_widgets.rules.handbook.contests.slots import FOOLED, PENDING, SAPPED, Bout

#: What a rule needs to know of a roll beyond pass or fail. `shortfall` is kept for a miss.
Keep = Literal["", "total", "fives", "shortfall", "total or shortfall"]
Words = tuple[str, str]

FOOLED_PENALTY = -4
#: Every miss by more than this is the same to the rules.
WIDE = 6


class Result(NamedTuple):
    passed: bool
    value: int = 0
    #: A confirmed critical success or fumble.
    confirmed: bool = False


def plain_check(
    s: Bout, who: str, skill: str, dc: int | None, rule: str, purpose: str, modifier: int = 0
) -> Check:
    """A check with any penalty for ability damage and fatigue."""
    check = s.rules.check(
        who, skill, dc, modifier, rule=rule, purpose=purpose, naturals=dc is not None
    )
    if penalty := s[SAPPED, who, sheets.ability(skill)] // 2:
        return check.plus(Modifier(-penalty, "worn out"))
    return check


def scoring_check(
    s: Bout, who: str, skill: str, dc: int | None, rule: str, purpose: str, modifier: int = 0
) -> Check:
    """A check to earn completion: it also takes whatever bonuses were waiting for one."""
    check = plain_check(s, who, skill, dc, rule, purpose, modifier)
    if pending := s[PENDING, who]:
        return check.plus(*(Modifier(value, label) for value, label in pending))
    return check


def opposing(s: Bout, check: Check, play: str) -> Check:
    """`check` as made against `play`, which a fake out may have disguised."""
    if s.rules.challenge.fake_out and s[FOOLED, check.who] == play:
        return check.plus(Modifier(FOOLED_PENALTY, "faked out"))
    return check


def promise(s: Bout, who: str, value: int, label: str) -> None:
    """Add a modifier to `who`'s next scoring check."""
    waiting = {name: amount for amount, name in s[PENDING, who]}
    waiting[label] = waiting.get(label, 0) + value
    s[PENDING, who] = tuple((amount, name) for name, amount in waiting.items())


def spent(s: Bout, check: Check) -> Check:
    """A scoring check that is about to be rolled, which uses up the modifiers that it took."""
    s[PENDING, check.who] = ()
    return check


def open_total(s: Bout, check: Check) -> int:
    """Roll a scoring check that has no DC."""
    return s.dice.resolve(total, spent(s, check))


def attempt(s: Bout, check: Check, words: Words, keep: Keep = "", safe: bool = False) -> Result:
    """Roll a scoring check. Unless it is `safe`, a miss costs what the contest lists."""
    challenge = s.rules.challenge
    criticals, fumbles = bool(challenge.critical_success), bool(challenge.critical_fumble)
    result = s.dice.resolve(judge, spent(s, check), words, keep, criticals, fumbles and not safe)
    if not (result.passed or safe):
        scoring.mishap(s, check.who, result.confirmed)
    return result


def total(dice: Dice, check: Check) -> int:
    return dice.check(check).total


def judge(
    dice: Dice,
    check: Check,
    words: Words,
    keep: Keep = "",
    criticals: bool = False,
    fumbles: bool = False,
) -> Result:
    """Roll a check, word its result, and confirm a threat where the contest has them."""
    roll = dice.check(check)
    dice.amend(f": {words[0] if roll.passed else words[1]}")
    if roll.passed:
        value = roll.total if "total" in keep else roll.fives if keep == "fives" else 0
    elif "shortfall" in keep:
        value = min(roll.missed_by, WIDE)
    else:
        value = 0
    if not ((criticals and roll.face == 20) or (fumbles and roll.face == 1)):
        return Result(roll.passed, value)
    confirmed = (
        dice.check(check._replace(purpose="to confirm", rule="CON-06")).passed == roll.passed
    )
    verdict = "a critical success" if roll.passed else "a critical fumble"
    dice.amend(f": {verdict if confirmed else 'not confirmed'}")
    return Result(roll.passed, value, confirmed)
