"""The stat blocks of a verbal duel and its duelists."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from sc_widgets.core.characters import Character, Save
from sc_widgets.core.duration import DAY, HOUR, MINUTE, ROUND, Duration, rounds
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.expression import Amount
from sc_widgets.core.rules import Challenge
from sc_widgets.core.schema import AnyCase, Count, Model, Name, Number, Positive, Some, Text, plain
from sc_widgets.core.skills import SkillName
from sc_widgets.rules.handbook import tables
from sc_widgets.rules.handbook.duel.tactics import TacticName
from sc_widgets.rules.handbook.schema.elements import Imbued, Limit, Qualities

MAX_DUELISTS = 12
USUAL_BIAS = 2
#: Each crowd's greatest number, and its modifier to the seeding DC.
CROWDS = {"small": (25, 0), "medium": (100, 2), "large": (300, 3), "massive": (100_000, 4)}
_FREQUENCIES = (ROUND, MINUTE, 10 * MINUTE, HOUR, DAY)


def _bias(value: object) -> object:
    words = {"positive": USUAL_BIAS, "negative": -USUAL_BIAS}
    return words.get(plain(value), value) if isinstance(value, str) else value


def _cycles(value: object) -> object:
    return value.lower().removesuffix("s").removesuffix("cycle") if type(value) is str else value


Cr = Annotated[Positive, Field(le=tables.MAX_CR)] | Literal["1/8", "1/6", "1/4", "1/3", "1/2"]
Bias = Annotated[Number, Field(ge=-5, le=5), BeforeValidator(_bias)]
Headcount = Annotated[Positive, Field(le=MAX_DUELISTS)]
Assignment = dict[TacticName, SkillName]


class Audience(Model):
    """A crowd's size, as a word or a head count, and how it leans."""

    size: (
        Annotated[Literal["small", "medium", "large", "massive"], AnyCase]
        | Annotated[Count, Field(ge=2)]
    )
    description: Text = ""
    courtly: bool = False
    biases: dict[TacticName, Bias] = Field(default_factory=dict)
    #: Whether it may be seeded before the duel begins.
    early_seeding: bool = False
    discovery_dc: Number | None = None
    seeding_dc: Number | None = None

    @classmethod
    def expand(cls, data: Any) -> Any:
        return data if isinstance(data, Mapping) else {"size": data}

    @property
    def crowd(self) -> str:
        size = self.size
        if isinstance(size, str):
            return size
        return next(word for word, (most, _) in CROWDS.items() if size <= most)


class Hardship(Model):
    """A backlash or a special quality. A successful `save` avoids all of it."""

    text: Text = ""
    damage: Amount | None = None
    #: Taken off the character's tactics for the rest of the duel, each time.
    penalty: Annotated[Count, Field(le=20)] = 0
    save: Save | None = None
    dc: Number | None = None

    @classmethod
    def expand(cls, data: Any) -> Any:
        return {"text": data} if isinstance(data, str) else data


class Enchantment(Imbued):
    """An imbued spell, with what it adds to tactics while it is not suppressed."""

    modifiers: dict[TacticName, Number] = Field(default_factory=dict)


class DuelQualities(Model):
    """The only special qualities that a duel may have."""

    critical_fumble: bool = False
    imbued: Some[Enchantment] = ()
    limited_completion: Limit | None = None
    momentum: bool = False
    multidirectional: bool = False
    special: Some[Hardship] = ()
    specific_completion: dict[TacticName, Positive] = Field(default_factory=dict)
    specific_tactics: Some[TacticName] = ()
    #: How many of the party duel, or true for as many as a rival side has.
    team: bool | Headcount = False

    @classmethod
    def expand(cls, data: Any) -> Any:
        return Qualities.expand(data)

    @property
    def drains(self) -> bool:
        """Whether the duel is scored in momentum, as every team duel is."""
        return self.momentum or bool(self.team)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.multidirectional and not self.drains:
            raise SkillChallengeError("'multidirectional' needs 'momentum'. Add that quality.")
        return self


class Duelist(Character):
    """A rival. `level` is Hit Dice, and a skill given without ranks is a final duel bonus."""

    cr: Cr | None = None
    appearance: Text = ""
    background: Text = ""
    goals: Text = ""
    #: What it takes to beat this duelist, in place of the figure from Hit Dice and abilities.
    successes: Positive | None = None
    tactics: Assignment = Field(default_factory=dict)

    @property
    def rating(self) -> tables.Rating:
        return self.cr or tables.shifted(min(self.level, tables.MAX_CR), -1)


class DuelChallenge(Challenge):
    #: Left out, it is the opposition's, or the party's level if the opposition is generated.
    cr: Cr | None = None
    #: The GM's allowance for an opposition that is much better or worse at duelling.
    cr_shift: Annotated[Number, Field(ge=-1, le=1)] = 0
    frequency: Duration = "1 round"
    time_pressure: Annotated[Positive, BeforeValidator(_cycles)] | None = None
    audience: Audience | None = None
    #: The rival duelists, or how many to generate from the CR.
    opposition: (
        Headcount | Annotated[Some[Duelist], Field(min_length=1, max_length=MAX_DUELISTS)]
    ) = 1
    #: The opposition's allies in the crowd.
    supporters: Annotated[Some[Character], Field(max_length=MAX_DUELISTS)] = ()
    #: Added to every tactic of a rival duelist.
    opposition_bonus: Annotated[Number, Field(ge=-50, le=50)] = 0
    opposition_plays: Annotated[Literal["simple", "teamwork"], AnyCase] = "simple"
    #: Who duels for the party, and with what. Whatever is left out is suggested.
    duelists: Some[Name] = ()
    assignments: dict[Name, Assignment] = Field(default_factory=dict)
    logic_skills: Some[SkillName] = ("Knowledge (any)",)
    #: Skills that the GM allows for a tactic, besides its own.
    extra_skills: dict[TacticName, Some[SkillName]] = Field(default_factory=dict)
    #: Characters or sides known to outrank the rest, highest first.
    social_standing: Some[Name] = ()
    #: Whether to offer a reroll after a good roll too.
    always_offer_edges: bool = False
    backlash: Hardship | None = None
    qualities: DuelQualities = Field(default_factory=DuelQualities)
    benefit: Text = ""
    penalty: Text = ""

    @property
    def rivals(self) -> tuple[Duelist, ...]:
        """The duelists that the file describes."""
        return () if isinstance(self.opposition, int) else self.opposition

    @property
    def base_cr(self) -> tables.Rating | None:
        if self.cr or not self.rivals:
            return self.cr
        return tables.combined_cr(rival.rating for rival in self.rivals)

    @property
    def rating(self) -> str:
        return f"CR {tables.shifted(self.base_cr, self.cr_shift)}" if self.base_cr else ""

    @property
    def party_level(self) -> int:
        return max(1, tables.whole(self.base_cr or 1))

    @property
    def biases(self) -> dict[str, int]:
        """What the audience adds to each tactic that it has a view on."""
        if self.audience is None:
            return {}
        found = {"credibility challenge": USUAL_BIAS} if self.audience.courtly else {}
        found |= self.audience.biases
        for tactic in self.qualities.specific_tactics:
            found[tactic] = min(found.get(tactic, 0), -USUAL_BIAS)
        return {tactic: bias for tactic, bias in found.items() if bias}

    def warnings(self) -> list[str]:
        return [*self._audience_warnings(), *self._other_warnings()]

    def _audience_warnings(self) -> Iterator[str]:
        biases = self.biases
        if len(biases) > 3:
            yield "An audience usually starts with no more than three biases."
        if biases.get("polite befuddlement", 0) > 0:
            yield "Few audiences favor polite befuddlement."
        if biases.get("rhetoric", 0) < 0:
            yield "Few audiences dislike rhetoric."

    def _other_warnings(self) -> Iterator[str]:
        if rounds(self.frequency) not in _FREQUENCIES:
            yield f"A frequency of {self.frequency} is not one of a duel's usual five."
        if self.cr and self.rivals:
            theirs = tables.combined_cr(rival.rating for rival in self.rivals)
            if theirs != self.cr:
                yield f"A duel's CR is its opposition's, which comes to {theirs}."
        for rival in self.rivals:
            if len(rival.tactics or rival.skills) < 3:
                yield f"{rival.name} has fewer than three tactics. Consider a lower CR."
