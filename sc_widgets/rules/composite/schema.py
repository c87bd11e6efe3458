"""The keys of a composite challenge, and the system's tables."""

from typing import Annotated, Literal

from pydantic import Field

from sc_widgets.core.schema import AnyCase, Count, Model, Name, Number, Positive, Text
from sc_widgets.core.skills import SkillName
from sc_widgets.rules.common.system import Level, SkillNames, SystemChallenge

Tier = Annotated[Literal["disaster", "disadvantage", "advantage", "miracle"], AnyCase]
Reward = Annotated[Literal["surge", "action point", "treasure"], AnyCase]
Rounds = Annotated[Positive, Field(le=100)]

#: Bands and tiers both run from 0 to 3. These are each one's name and the modifier that it leaves.
TIERS: tuple[Tier, ...] = ("disaster", "disadvantage", "advantage", "miracle")
MODIFIERS = (-2, -1, 1, 2)
BAND_WIDTH = 5
#: The band that starts at the base DC.
PASSING_BAND = 2


def base_dc(level: int) -> int:
    return 18 + level // 2 + (level > 20)


def grade(score: int, step: int) -> int:
    """0 below `step`, and 1 more for each full step, up to 3."""
    return max(0, min(3, score // step))


def band(total: int, dc: int) -> int:
    return grade(total - dc + PASSING_BAND * BAND_WIDTH, BAND_WIDTH)


class SideCheck(Model):
    """A check that scores no points, with the modifier that passing or failing it brings."""

    skill: SkillName
    dc: Number | None = None
    success: Number = 0
    failure: Number = -2
    #: Healing surges that a failure costs.
    surges: Count = 0


class Role(SideCheck):
    """A side check that one character makes for everybody."""

    name: Name = "Scout"
    success: Number = 2


class MapMaker(Model):
    skills: Annotated[SkillNames, Field(min_length=1)]
    #: The most rounds that getting lost can add. Left out, it is the number planned.
    most_rounds: Annotated[Count, Field(le=100)] | None = None

    @classmethod
    def expand(cls, data: object) -> object:
        return {"skills": data} if isinstance(data, str | list | tuple) else data


class Consequence(Model):
    """What a round's result brings besides its victory points and modifier."""

    text: Text = ""
    #: Healing surges that everybody gains or, if negative, loses.
    surges: Number = 0
    #: Modifiers to particular skills in the next round.
    skills: dict[SkillName, Number] = Field(default_factory=dict)

    @classmethod
    def expand(cls, data: object) -> object:
        return {"text": data} if isinstance(data, str) else data


class CompositeChallenge(SystemChallenge):
    level: Level = 1
    rounds: Rounds = 3
    dc: Number | None = None
    skills: SkillNames = ()
    #: What a natural 20 brings. Left out, the GM is asked each time.
    reward: Reward | None = None
    map_maker: MapMaker | None = None
    role: Role | None = None
    required_check: SideCheck | None = None
    round_results: dict[Tier, Consequence] = Field(default_factory=dict)
    results: dict[Tier, Text] = Field(default_factory=dict)
    #: How long a round lasts in the story, such as `a week`.
    round_length: Annotated[str, Field(max_length=100)] = ""
    in_combat: bool = False

    @property
    def base_dc(self) -> int:
        return base_dc(self.level) if self.dc is None else self.dc

    def warnings(self) -> list[str]:
        mapping = self.map_maker.skills if self.map_maker and self.skills else ()
        if mapping and not set(mapping) & set(self.skills):
            return ["No map-making skill is among the skills allowed, so every round gets lost."]
        return []
