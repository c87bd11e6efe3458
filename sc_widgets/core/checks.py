"""A d20 check, its result, and the words that explain it."""

from typing import NamedTuple

from sc_widgets.core.events import Part, Secret, secret


class Modifier(NamedTuple):
    """Something added to a check beyond the character sheet's bonus."""

    value: int
    label: str
    fact: str = ""

    def __str__(self) -> str:
        return f"{term(self.value)} {self.label}".rstrip()


class Check(NamedTuple):
    """A d20 roll with `bonus` from the sheet, against `dc`, or an open roll if that is None."""

    who: str
    name: str
    bonus: int
    dc: int | None = None
    modifiers: tuple[Modifier, ...] = ()
    rule: str = ""
    #: What the roll is for, as in "to aid Briar".
    purpose: Part = ""
    #: Whether a natural 20 always passes and a natural 1 always fails.
    naturals: bool = False
    #: Whether `dc` is really a bonus, to which the GM adds a d20.
    opposed: bool = False
    #: The facts that guard the DC, the roller's numbers, and the very fact of the roll.
    dc_fact: str = ""
    roller_fact: str = ""
    fact: str = ""

    @property
    def extra(self) -> int:
        """What the app adds to a total that a player calls out."""
        return sum(modifier.value for modifier in self.modifiers)

    def plus(self, *modifiers: Modifier) -> "Check":
        return self._replace(modifiers=self.modifiers + tuple(m for m in modifiers if m.value))


class Roll(NamedTuple):
    """How a check came out. `face` is 0 when only a total or a verdict was reported."""

    face: int
    total: int
    dc: int
    passed: bool

    @property
    def fives(self) -> int:
        """How many full fives a success beat the DC by."""
        return max(0, self.total - self.dc) // 5 if self.passed else 0

    @property
    def missed_by(self) -> int:
        return 0 if self.passed else max(0, self.dc - self.total)


def term(value: int) -> str:
    """A number as it stands in a sum: `+ 2`, `- 4`."""
    return f"{'-' if value < 0 else '+'} {abs(value)}"


def explain(check: Check, roll: Roll, reported: str) -> tuple[Part, ...]:
    """`Ash, Climb: d20 14 + 12 + 2 aid = 28 against DC 23`, with its secrets marked."""
    guard = (check.roller_fact,) if check.roller_fact else ()

    def guarded(text: str, *facts: str) -> Part:
        needed = guard + tuple(fact for fact in facts if fact)
        return Secret(needed, text) if needed else text

    # With nothing else to show, a hidden roll would leave a bare name in the players' log.
    bare = guard and check.dc is None and not check.purpose
    named = f", {check.name}"
    parts = [check.who, Secret(guard, named, " rolls") if bare else guarded(named)]
    if check.purpose:
        parts += [" ", check.purpose]
    if reported == "verdict":
        return (*parts, ": the GM's call")
    if reported == "face":
        parts.append(guarded(f": d20 {roll.face} {term(check.bonus)}"))
    else:
        natural = f" (natural {roll.face})" if roll.face else ""
        parts.append(guarded(f": rolled {roll.total - check.extra}{natural}"))
    # Unknown modifiers share one mask with the total, which would otherwise give them away.
    parts += [guarded(f" {modifier}", modifier.fact) for modifier in check.modifiers]
    if reported == "face" or check.modifiers:
        parts.append(guarded(f" = {roll.total}", *(m.fact for m in check.modifiers)))
    if check.dc is not None:
        parts.append(secret(check.dc_fact, f" against DC {roll.dc}"))
    return tuple(parts)
