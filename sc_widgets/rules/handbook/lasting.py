"""Conditions, bonuses and other things that stay with a character, and how they lapse."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from sc_widgets.core.checks import Modifier
from sc_widgets.core.play import recalled
from sc_widgets.core.schema import plain
from sc_widgets.core.skills import PATHFINDER, covers
from sc_widgets.core.turns import ACTOR, TURN_BEGUN
from sc_widgets.rules.handbook.schema.effects import Barred, Condition
from sc_widgets.rules.handbook.slots import EARLY_CYCLE, HUSTLED, LASTING, TIMED

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.base import Scene

Kind = Literal["condition", "bonus", "skill", "language", "advantage", "suppressed"]
FOREVER = -1
#: The `anchor` of what lasts until the phase ends.
PHASE_END = "|phase"
#: The `skill` of an unlocked skill that stands in for all the listed ones.
ONLY = "only"


class Lasting(NamedTuple):
    kind: Kind
    name: str
    value: int = 0
    skill: str = ""
    #: The checks that a bonus or skill is for, or the use that a language is limited to.
    on: str = ""
    npc: str = ""
    cycles: int = FOREVER
    #: It lapses just before this character's turn, or between cycles if there is none.
    anchor: str = ""
    #: The secret that guards it, if any.
    fact: str = ""

    def applies(self, skill: str, purpose: str, npc: str) -> bool:
        suits = not self.skill or covers(self.skill, skill)
        return suits and self.on in ("all", purpose) and self.npc in ("", npc)

    def replaces(self, other: "Lasting") -> bool:
        fields = ("kind", "name", "skill", "on", "npc")
        return all(getattr(self, field) == getattr(other, field) for field in fields)


def held(s: "Scene", who: str, kind: Kind | None = None) -> Iterator[Lasting]:
    return (Lasting(*row) for row in s[LASTING, who] if kind in (None, row[0]))


def grant(s: "Scene", who: str, new: Lasting) -> None:
    """Add something, in place of any of the same name: such things never stack."""
    if new.cycles != FOREVER:
        s[TIMED] = True
        new = new._replace(anchor=s[ACTOR])
    kept = (tuple(old) for old in held(s, who) if not new.replaces(old))
    s[LASTING, who] = tuple(sorted((*kept, tuple(new))))


def drop(s: "Scene", who: str, ends: Callable[[Lasting], bool], rule: str = "GEN-01") -> None:
    if ending := [old for old in held(s, who) if ends(old)]:
        s[LASTING, who] = tuple(tuple(old) for old in held(s, who) if old not in ending)
        for old in ending:
            s.say(rule, f"{who or 'The scene'}: {old.name} ends.", who=who, fact=old.fact)


def cure(s: "Scene", who: str, names: tuple[str, ...], rule: str) -> None:
    drop(s, who, lambda old: plain(old.name) in names, rule)


def lapse_before(s: "Scene", turn: str) -> None:
    if s[TIMED]:
        for who in [who for who in ("", *s.rules.cast) if turn in _due(s, who)]:
            drop(s, who, lambda old: old.cycles == 0 and old.anchor == turn)


@recalled
def _due(s: "Scene", who: str) -> frozenset[str]:
    """The turns before which something of `who` lapses in this cycle."""
    return frozenset(old.anchor for old in held(s, who) if old.cycles == 0)


def count_down(s: "Scene") -> None:
    """One cycle has passed. Whatever was due in it goes, even if its anchor had no turn."""
    if s[TIMED]:
        for who in ("", *s.rules.cast):
            drop(s, who, lambda old: old.cycles == 0 or (old.cycles == 1 and not old.anchor))
            s[LASTING, who] = tuple(
                tuple(old._replace(cycles=old.cycles - (old.cycles > 0))) for old in held(s, who)
            )


def rescale(s: "Scene", before: int, after: int) -> None:
    """Cycles have changed length. What abilities gave keeps its time, not its count of cycles."""

    def rescaled(old: Lasting) -> Lasting:
        timed_ability = old.kind in ("bonus", "language") and not old.fact and old.cycles > 0
        return old._replace(cycles=old.cycles * before // after) if timed_ability else old

    for who in s.rules.cast if s[TIMED] else ():
        s[LASTING, who] = tuple(tuple(rescaled(old)) for old in held(s, who))


def conditions(s: "Scene", who: str) -> dict[str, Condition]:
    return {old.name: s.rules.condition(old.name) for old in held(s, who, "condition")}


def prevented(s: "Scene", who: str, *activities: Barred) -> str:
    """Why a condition stops `who` from doing one of these, or nothing."""
    for name, condition in conditions(s, who).items():
        if any(activity in condition.prevents for activity in activities):
            return f"{who} is {name}."
    return ""


def modifiers(s: "Scene", who: str, skill: str, purpose: str, npc: str = "") -> Iterator[Modifier]:
    """What conditions, abilities and effects add to a check made for `purpose`."""
    for old in held(s, who):
        if old.kind == "condition":
            value = s.rules.condition(old.name).checks.get(PATHFINDER.ability(skill), 0)
            yield Modifier(value, old.name, old.fact)
        elif old.kind == "bonus" and old.applies(skill, purpose, npc):
            yield Modifier(old.value, old.name, old.fact)


def flat_footed(s: "Scene", who: str) -> bool:
    before_first_turn = s[EARLY_CYCLE] == 0 or (s[EARLY_CYCLE] == 1 and not s[TURN_BEGUN, who])
    return before_first_turn and not s.rules.cast[who].has("uncanny dodge")


def loses_dexterity(s: "Scene", who: str, unaware: bool) -> bool:
    """Whether `who` has no Dexterity bonus to AC just now."""
    character = s.rules.cast[who]
    if s[HUSTLED, s.rules.pool(who)] and not character.has("run"):
        return True
    return flat_footed(s, who) or (unaware and not character.has("uncanny dodge"))
