"""One character's roll: its modifiers, its band, and what it leaves behind."""

from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from sc_widgets.core.checks import Check, Modifier
from sc_widgets.core.dice import Dice
from sc_widgets.core.duration import counted
from sc_widgets.core.play import Play, task
from sc_widgets.core.rules import EARNED
from sc_widgets.core.state import Slot
from sc_widgets.core.turns import CYCLE
from sc_widgets.rules.common.choices import pause
from sc_widgets.rules.common.resources import ACTION_POINTS, SURGES
from sc_widgets.rules.composite.schema import MODIFIERS, PASSING_BAND, Tier, band

if TYPE_CHECKING:
    from sc_widgets.rules.composite.rules import Composite

Scene: TypeAlias = "Play[Composite]"

HEROIC_BONUS = 3
AID_PENALTY = -3
REPEAT_PENALTY = -2
#: The pause in which a roll can still be raised or rerolled.
SECOND_THOUGHTS = "second thoughts"

POINTS = Slot("round points", 0)
VICTORY_POINTS = Slot("victory points", 0)
#: What all the earlier rounds add to everybody's checks.
GROUP_MODIFIER = Slot("group modifier", 0)
CARRY_OVER = Slot("carry-over", 0)
ADDED_ROUNDS = Slot("added rounds", 0)
#: The previous round's tier, kept only if it changes this round's checks.
LAST_TIER = Slot[Tier | None]("last round tier", None)
#: `(skill, rounds running)` for each skill that a character used last round, and this round.
STREAKS = Slot[tuple[tuple[str, int], ...]]("streaks", ())
USED = Slot[tuple[tuple[str, int], ...]]("skills used", ())
#: A `Scored` for `who, 0`, and for `who, 1` after an action point. Only second chances read it.
ROLLED = Slot[tuple[str, int, int, int, int] | None]("rolled", None)
#: Whether a character has made a final roll, which nothing more can change or follow.
STANDS = Slot("roll stands", False)
HEROIC = Slot("heroic effort", False)
AIDING = Slot("aiding", False)
REROLLS = Slot("rerolls", 0)
MAPPED = Slot("mapped", 0)
ROLE_MODIFIER = Slot("role modifier", 0)
REQUIRED_MODIFIER = Slot("required modifier", 0)
#: The score sheet: each character's points by round, and each round's `(points, tier)`.
SHEET = Slot("score sheet", 0, record=True)
ROUND_RESULT = Slot[tuple[int, ...]]("round result", (), record=True)

ROUND_SLOTS = (POINTS, USED, ROLLED, STANDS, HEROIC, AIDING, REROLLS, MAPPED)
SIDE_CHECK_SLOTS = (ROLE_MODIFIER, REQUIRED_MODIFIER)


class Scored(NamedTuple):
    """A roll that has been counted, with enough about it to take it back or make it again."""

    skill: str
    modifier: int
    band: int
    #: -1 for a natural 1 and +1 for a natural 20.
    natural: int
    surges_lost: int = 0

    @property
    def points(self) -> int:
        return self.band + self.natural


def rolls(s: Scene, who: str) -> list[Scored]:
    """The character's rolls in this round."""
    return [Scored(*roll) for number in (0, 1) if (roll := s[ROLLED, who, number])]


def streak(s: Scene, who: str, skill: str) -> int:
    """In how many rounds running, up to the last one, `who` used `skill`."""
    return dict(s[STREAKS, who]).get(skill, 0)


def skill_modifiers(s: Scene, who: str, skill: str) -> list[Modifier]:
    """The modifiers that depend on which skill is chosen."""
    found = [Modifier(REPEAT_PENALTY * streak(s, who, skill), "repeated")]
    results = s.rules.challenge.round_results
    if results and (last := s[LAST_TIER]):
        found.append(Modifier(results[last].skills.get(skill, 0), last))
    return found


def check_for(s: Scene, who: str, skill: str, modifier: int = 0) -> Check:
    rules = s.rules
    check = rules.check(who, skill, rules.dc, modifier, rule="CMP-01").plus(
        Modifier(s[GROUP_MODIFIER], "earlier rounds"),
        *skill_modifiers(s, who, skill),
        Modifier(HEROIC_BONUS * s[HEROIC, who], "heroic effort"),
        Modifier(AID_PENALTY * s[AIDING, who], "aiding"),
    )
    if rules.challenge.role:
        check = check.plus(Modifier(s[ROLE_MODIFIER], rules.challenge.role.name.lower()))
    if required := rules.challenge.required_check:
        check = check.plus(Modifier(s[REQUIRED_MODIFIER, who], required.skill))
    return check if s[USED, who] else check.plus(Modifier(s[CARRY_OVER, who], "carried over"))


def _graded(dice: Dice, check: Check, raisable: bool) -> tuple[int, int, bool]:
    """The band, the natural's point, and whether a surge's +1 would reach the next band."""
    roll = dice.check(check)
    reached = band(roll.total, roll.dc)
    natural = {1: -1, 20: 1}.get(roll.face, 0)
    note = f" with the natural {roll.face}" if natural else ""
    dice.amend(f": {counted(reached + natural, 'point')}{note}", earned=reached + natural)
    return reached, natural, raisable and band(roll.total + 1, roll.dc) > reached


def _modifier(s: Scene, who: str, skill: str, modifier: int) -> int:
    return check_for(s, who, skill, modifier).extra


def check_to_roll(s: Scene, who: str, skill: str, modifier: int) -> Check:
    """As `check_for`, but with one sum for the modifiers if nobody will read them."""
    if s.dice.narrating:
        return check_for(s, who, skill, modifier)
    total = Modifier(s.recall(_modifier, who, skill, modifier), "")
    return Check(who, skill, s.rules.bonus(who, skill), s.rules.dc, (total,))


def roll(s: Scene, check: Check, number: int, final: bool = False) -> None:
    """Make and count a character's first (0) or extra (1) roll of the round."""
    who, modifier = check.who, check.extra
    raisable = not final and SURGES.has(s, who)
    # Unworded rolls with the same sum share one distribution.
    thrown = check if s.dice.narrating else Check("", "", check.bonus + modifier, check.dc)
    reached, natural, may_raise = s.dice.resolve(_graded, thrown, raisable)
    surges_lost = 0
    if natural < 0:
        surges_lost = -SURGES.change(s, who, -1)
        loss = "loses a healing surge" if surges_lost else "has no healing surge left to lose"
        s.say("CMP-02", f"{who} {loss}.", kind="effect", who=who)
    elif natural > 0:
        _reward(s, who)
    count(s, who, number, Scored(check.name, modifier, reached, natural, surges_lost))
    if final:
        # Nobody can come back to it, and positions merge only once it is forgotten.
        s[ROLLED, who, number] = None
        s[STANDS, who] = True
    elif may_raise or (s[REROLLS, who] and improvable(reached, natural)):
        pause(s, SECOND_THOUGHTS, who, may_raise)


def improvable(reached: int, natural: int) -> bool:
    return reached + natural < 3 and natural <= 0


def _reward(s: Scene, who: str) -> None:
    options = ("Surge", "Action point", "Treasure")
    question = f"What does {who} gain for the natural 20?"
    reward = s.rules.challenge.reward or s.dice.ruling("CMP-02", question, options, "Surge").lower()
    for resource in (SURGES, ACTION_POINTS):
        if resource.noun == reward:
            resource.change(s, who, 1)
    gain = "a treasure parcel" if reward == "treasure" else f"1 {reward}"
    s.say("CMP-02", f"{who} gains {gain}.", kind="effect", who=who)


def count(s: Scene, who: str, number: int, scored: Scored) -> None:
    s[ROLLED, who, number] = scored[:]
    _credit(s, who, scored, 1)
    best = max(each.band for each in rolls(s, who)) if number else scored.band
    # Nothing follows the last round, and positions that differ only in this would not merge.
    s[CARRY_OVER, who] = 0 if s.rules.in_last_round(s) else MODIFIERS[best]


def take_back(s: Scene, who: str) -> tuple[int, Scored]:
    """Uncount the character's latest roll, and return it with its number."""
    scored = rolls(s, who)[-1]
    _credit(s, who, scored, -1)
    return (1 if s[ROLLED, who, 1] else 0), scored


def _credit(s: Scene, who: str, scored: Scored, sign: int) -> None:
    s.add(POINTS, sign * scored.points)
    s.add((EARNED, who), sign * scored.points)
    if s.dice.narrating:
        s.add((SHEET, who, s[CYCLE]), sign * scored.points)
    map_maker = s.rules.challenge.map_maker
    if map_maker and scored.skill in map_maker.skills and scored.points >= PASSING_BAND:
        s.add(MAPPED, sign)


@task("reroll")
def reroll(s: Scene, who: str) -> None:
    """Spend an ally's aid: the latest roll and its effects give way to a new one."""
    s.add((REROLLS, who), -1)
    number, scored = take_back(s, who)
    s.say("CMP-07", f"{who} rerolls, giving up {counted(scored.points, 'point')}.", who=who)
    SURGES.change(s, who, scored.surges_lost)
    check = s.rules.check(who, scored.skill, s.rules.dc, rule="CMP-07")
    roll(s, check.plus(Modifier(scored.modifier, "as before")), number)
