"""The keys of a breakthroughs challenge."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.schema import AnyCase, Count, Model, Number, Positive, plain
from sc_widgets.rules.breakthroughs.targets import TIERS, Tier, calculate_targets
from sc_widgets.rules.common.system import SkillNames, SystemChallenge

Limit = Annotated[Positive, Field(le=1000)]
#: How far above Hard the Exceptional target lies if it is left out.
EXCEPTIONAL_STEP = 5
ADVISED_SKILLS = range(4, 8)


class Targets(Model):
    easy: Number
    medium: Number
    hard: Number
    exceptional: Number | None = None

    @classmethod
    def expand(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        synonyms = {"low": "Easy", "high": "Hard"}
        return {synonyms.get(plain(str(key)), key): value for key, value in data.items()}

    def by_tier(self) -> dict[Tier, int]:
        top = self.hard + EXCEPTIONAL_STEP if self.exceptional is None else self.exceptional
        return dict(zip(TIERS, (self.easy, self.medium, self.hard, top), strict=True))


class Profiles(Model):
    """The bonuses to a check that the party is expected to have."""

    specialist: Number
    decent: Number
    incompetent: Number


class BreakthroughsChallenge(SystemChallenge):
    breakthroughs: Limit = 5
    setbacks: Limit = 4
    skills: SkillNames = ()
    targets: Targets | None = None
    expected_bonuses: Profiles | None = None
    two_skills: bool = False
    order: Annotated[Literal["rolled", "popcorn"], AnyCase] = "rolled"
    handed_bonus: Count = 2
    handed_penalty: Count = 2
    must_exceed: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.two_skills and len(self.skills) == 1:
            raise SkillChallengeError("Two-skill checks need at least two skills. List another.")
        return self

    @property
    def profiles(self) -> Profiles:
        """As stated, or those of 4th edition at this level, for one skill or for two."""
        if self.expected_bonuses:
            return self.expected_bonuses
        half_level, skills = self.party_level // 2, 2 if self.two_skills else 1
        specialist, decent, incompetent = ((first + half_level) * skills for first in (13, 7, -2))
        return Profiles(specialist=specialist, decent=decent, incompetent=incompetent)

    @property
    def calculated_targets(self) -> dict[Tier, int]:
        return calculate_targets(self.profiles.decent, self.profiles.specialist)

    @property
    def tier_targets(self) -> dict[Tier, int]:
        return self.targets.by_tier() if self.targets else self.calculated_targets

    def warnings(self) -> list[str]:
        found = []
        if self.skills and len(self.skills) not in ADVISED_SKILLS:
            found.append(f"Four to seven skills are advised, and this has {len(self.skills)}.")
        targets = list(self.tier_targets.values())
        if targets != sorted(targets):
            found.append("The targets do not rise from Easy to Exceptional.")
        return found
