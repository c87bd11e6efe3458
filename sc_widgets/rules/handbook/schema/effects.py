"""The vocabulary of what can happen at an obstacle, threshold, backlash, event or ending.

Each effect is a mapping with one verb. docs/challenge-files.md lists them for authors.
"""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, SerializeAsAny

from sc_widgets.core.characters import Ability, Keyword, Save, Sway
from sc_widgets.core.duration import Duration
from sc_widgets.core.errors import SkillChallengeError, unknown
from sc_widgets.core.expression import Amount
from sc_widgets.core.schema import AnyCase, Count, Model, Name, Number, Some, Text, plain
from sc_widgets.core.skills import SkillName
from sc_widgets.rules.handbook.schema.hints import at_least
from sc_widgets.rules.handbook.schema.skills import Skills, SpanText

Who = Literal["them", "ally", "allies", "square", "random", "party", "opposition", "everyone"]
Purpose = Literal["completion", "bypass", "discovery", "all"]
Barred = Literal["acting", "completion", "moving", "advancing", "retreating", "hustling"]


class Test(Model):
    """What must hold for a character. Every key given must; a list means any of its items."""

    #: A condition, or the label of a bonus.
    condition: Some[Keyword] = ()
    #: A feat, class feature or ancestry.
    feature: Some[Keyword] = ()
    #: The character's square, progress or successes.
    completion: SpanText | None = None
    cycle: SpanText | None = None
    counters: dict[Name, SpanText] = Field(default_factory=dict)
    #: At least this sway with each NPC named.
    sway: dict[Name, Sway] = Field(default_factory=dict)
    #: An imbued spell that is not suppressed.
    imbued: Keyword | None = None
    #: Whether time has run out and play has gone on.
    overtime: bool | None = None
    side: Annotated[Literal["party", "opposition"], AnyCase] | None = None
    #: What must hold for all who are present on the character's side.
    everyone: "Test | None" = None
    unless: "Test | None" = None


class Effect(Model):
    """`who` it befalls (by default, whoever set it off), among those for whom `if` holds."""

    who: Annotated[Who, AnyCase] = "them"
    when: Test | None = Field(None, alias="if")


def _effect(data: Any) -> Effect:
    if isinstance(data, Effect):
        return data
    if isinstance(data, str):
        data = {data: True}
    if not isinstance(data, Mapping) or not data:
        raise SkillChallengeError("An effect is a verb with a value, such as 'damage: 2d6'.")
    keys = [plain(str(key)) for key in data]
    verb = next((verb for verb in VERBS if verb in keys), None)
    if verb is None:
        raise unknown("effect", next((k for k in keys if k not in ("who", "if")), ""), VERBS)
    return VERBS[verb].model_validate(data)


Effects = Some[Annotated[SerializeAsAny[Effect], BeforeValidator(_effect)]]


class Branch(Effect):
    """`then` for those who meet `if`, and `else` for the rest."""

    then: Effects
    otherwise: Effects = Field((), alias="else")


class Fork(Effect):
    then: Effects = ()
    otherwise: Effects = Field((), alias="else")


class Say(Effect):
    say: Text


class TellGm(Effect):
    note: Text


class AskGm(Fork):
    ask: Text
    #: The answer in unattended play.
    default: bool = False


class Chance(Fork):
    chance: Annotated[Count, Field(le=100)]
    of: Text = ""
    #: Roll for each character, not once for all.
    each: bool = False


class OneOf(Effect):
    one_of: Annotated[
        tuple[Effects, ...], Field(max_length=100), at_least(2, "two lists of effects")
    ]


class Rolled(Effect):
    passed: Effects = Field((), alias="pass")
    failed: Effects = Field((), alias="fail")


class SaveDc(Model):
    """Left out, the DC follows from the CR and any spell level."""

    dc: Number | None = None
    spell_level: Annotated[Count, Field(le=9)] | None = None


class SavingThrow(Rolled, SaveDc):
    save: Save


class SkillCheck(Rolled):
    """Each character rolls whichever of these skills suits them best."""

    check: Annotated[Skills, at_least(1, "one skill")]


class Attack(Effect):
    attack: Name
    to_hit: Number | None = None
    against: Annotated[Literal["ac", "cmd"], AnyCase] = "ac"
    hit: Effects = ()
    miss: Effects = ()


class Damage(Effect, SaveDc):
    damage: Amount
    type: Text = ""
    save: Save | None = None
    on_save: Annotated[Literal["none", "half"], AnyCase] = "half"
    half: bool = False
    #: Add half the CR, as an obstacle's weapon does.
    weapon: bool = False
    #: Count it against this counter, such as a ship's hull, in place of a character.
    to: Name | None = None
    #: Deal it once for each point of this counter.
    per: Name | None = None


class Shift(Effect):
    move: Amount
    floor: Count = 0


class Place(Effect):
    move_to: Count


class Halt(Effect):
    """No more squares this cycle."""

    halt: Literal[True]


class Slow(Effect):
    """Difficult terrain: within the obstacle's squares, or everywhere if there is no obstacle."""

    slow: Literal[True]


class Spoil(Effect):
    """In a `before check` trigger: the action is spent and no check is made."""

    spoil: Literal[True]


class Inflict(Effect):
    condition: Keyword
    cycles: Amount | None = None


class Clear(Effect):
    clear: Some[Keyword]


class Clock(Effect):
    clock: Amount


class Frequency(Effect):
    frequency: Duration


class RaiseDc(Effect):
    raise_dc: Number
    of: Annotated[Literal["completion", "bypass", "saves"], AnyCase] = "completion"
    #: The obstacle or NPC concerned; all of them if left out.
    at: Name | None = None


class Bonus(Effect):
    bonus: Number
    skill: SkillName | None = None
    on: Annotated[Purpose, AnyCase] = "completion"
    npc: Name | None = None
    cycles: Amount | None = None
    label: Name | None = None


class Unlock(Effect):
    unlock: Skills
    on: Annotated[Literal["completion", "bypass"], AnyCase] = "completion"
    npc: Name | None = None
    #: Whether the listed skills stop working.
    only: bool = False


class Tally(Effect):
    count: Name
    by: Amount = "1"
    to: Amount | None = None


class Demerit(Effect):
    demerits: Number


class Earn(Effect):
    earn: Amount
    npc: Name | None = None


class ShiftSway(Effect):
    sway: Number
    npc: Name | None = None


class Separate(Effect):
    """The NPC has moved, and must be located again."""

    separate: Name


class RaiseAdvantage(Effect):
    """More bonus squares are allowed for one cycle."""

    advantage: Number


class Remove(Effect):
    """The obstacle or creature is gone, for everyone."""

    remove: Name


class Disclose(Effect):
    """The next primary skill, or trait of an NPC, becomes known."""

    reveal: Annotated[Literal["skills", "biases", "strengths", "weaknesses"], AnyCase]
    npc: Name | None = None


class End(Effect):
    end: Annotated[Literal["won", "lost"], AnyCase]


#: Order matters where a verb is also another's option, as `save` is for `damage`.
VERBS: dict[str, type[Effect]] = {
    "say": Say,
    "note": TellGm,
    "ask": AskGm,
    "chance": Chance,
    "one of": OneOf,
    "damage": Damage,
    "save": SavingThrow,
    "check": SkillCheck,
    "attack": Attack,
    "move": Shift,
    "move to": Place,
    "halt": Halt,
    "slow": Slow,
    "spoil": Spoil,
    "condition": Inflict,
    "clear": Clear,
    "clock": Clock,
    "frequency": Frequency,
    "raise dc": RaiseDc,
    "bonus": Bonus,
    "unlock": Unlock,
    "count": Tally,
    "demerits": Demerit,
    "earn": Earn,
    "sway": ShiftSway,
    "separate": Separate,
    "advantage": RaiseAdvantage,
    "remove": Remove,
    "reveal": Disclose,
    "end": End,
    "then": Branch,
}


class Condition(Model):
    """What a named condition does. One that no file defines is only a label."""

    prevents: Some[Annotated[Barred, AnyCase]] = ()
    #: The percentage chance that an attempt to earn squares comes to nothing.
    move_fails: Annotated[Count, Field(le=100)] = 0
    slows: bool = False
    #: A modifier to checks, by the ability behind them.
    checks: dict[Ability, Number] = Field(default_factory=dict)


_HELPLESS = Condition(prevents=("acting", "moving"))
CONDITIONS = {
    "stunned": _HELPLESS,
    "unconscious": _HELPLESS,
    "helpless": _HELPLESS,
    "captured": _HELPLESS,
    "prone": Condition(prevents=("moving",)),
    "grappled": Condition(prevents=("moving",)),
    "pinned": Condition(prevents=("moving", "completion")),
    "slowed": Condition(slows=True),
    "entangled": Condition(prevents=("hustling",), slows=True, checks={"dex": -2}),
    "fatigued": Condition(prevents=("hustling",), checks={"str": -1, "dex": -1}),
    "exhausted": Condition(prevents=("hustling",), slows=True, checks={"str": -3, "dex": -3}),
}


def parts(value: object, place: tuple[str, ...] = ()) -> Iterator[tuple[Model, tuple[str, ...]]]:
    """Every model within `value`, at any depth, with the keys and names that lead to it."""
    if isinstance(value, Model):
        yield value, place
        for name, field in type(value).model_fields.items():
            yield from parts(getattr(value, name), (*place, field.alias or name))
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from parts(item, (*place, str(key)))
    elif isinstance(value, tuple):
        for number, item in enumerate(value, 1):
            yield from parts(item, (*place, getattr(item, "name", None) or f"item {number}"))


def references(part: Model) -> Iterator[tuple[str, str | None]]:
    """The counters, obstacles and NPCs that one part of a file names."""
    yield "NPC", getattr(part, "npc", None)
    match part:
        case Tally():
            yield "counter", part.count
        case Damage():
            yield from (("counter", part.to), ("counter", part.per))
        case Remove():
            yield "obstacle", part.remove
        case RaiseDc():
            yield "obstacle or NPC", part.at
        case Separate():
            yield "NPC", part.separate
        case Test():
            yield from (("counter", name) for name in part.counters)
            yield from (("NPC", name) for name in part.sway)
