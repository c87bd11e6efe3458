"""The keys of a tally challenge."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from sc_widgets.core.characters import Character, EachSkillOnce
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.schema import AnyCase, Model, Name, Number, Positive, Some, require_unique
from sc_widgets.core.skills import SkillName, canonical
from sc_widgets.rules.common.system import SystemChallenge

#: The successes and the failures of each difficulty.
DIFFICULTIES = {
    "very easy": (3, 6),
    "easy": (4, 5),
    "medium": (5, 4),
    "hard": (6, 4),
    "very hard": (7, 3),
    "almost impossible": (10, 3),
}
#: Plays for a table that has entered no characters.
STAND_IN = Character(name="The party")
#: The facts that guard the two limits, the DCs, and the list of skills with their terms.
LIMITS, DCS, SKILLS = "limits", "dcs", "skills"

Difficulty = Literal["very easy", "easy", "medium", "hard", "very hard", "almost impossible"]
Edge = Annotated[Literal["advantage", "disadvantage"], AnyCase]
Limit = Annotated[Positive, Field(le=1000)]


class Terms(Model):
    """How one skill works in this challenge. A bare number is its DC."""

    dc: Number | None = None
    #: A foe's bonus: the DC is then a d20 plus this, rolled each time.
    opposed: Number | None = None
    max_successes: Limit | None = None
    roll: Edge | None = None

    @classmethod
    def expand(cls, data: Any) -> Any:
        return data if isinstance(data, Mapping) else {"dc": data}

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.dc is not None and self.opposed is not None:
            raise SkillChallengeError("Give 'dc' or 'opposed', not both.")
        return self


def _by_skill(skills: Any) -> Any:
    """Accept a plain list of names, as well as a mapping from each name to its terms."""
    if isinstance(skills, Mapping):
        return skills
    names = [str(name) for name in (skills if isinstance(skills, list | tuple) else [skills])]
    if any(name.startswith("{") for name in names):
        raise SkillChallengeError(
            "List plain names, or write them all like {Arcana: 15, History: }."
        )
    require_unique("skills", [canonical(name[:100]) for name in names])
    return {name: {} for name in names}


Skills = Annotated[
    dict[SkillName, Terms], Field(max_length=100), EachSkillOnce, BeforeValidator(_by_skill)
]


def skills_text(skills: Mapping[str, Terms]) -> str:
    """`Athletics 15, Stealth`, as `typed_skills` reads it."""
    return ", ".join(name if t.dc is None else f"{name} {t.dc}" for name, t in skills.items())


def typed_skills(text: str, before: Mapping[str, Terms]) -> dict[str, Any]:
    """The skills in a line such as `Athletics 15, Stealth`, keeping their other terms."""
    skills = {}
    for entry in filter(None, map(str.strip, re.split(r"[,;\n](?![^(]*\))", text))):
        match = re.fullmatch(r"(.+?)[\s:]+(?:dc\s*)?(-?\d{1,4})", entry[:200], re.IGNORECASE)
        name, dc = (match[1], int(match[2])) if match else (entry, None)
        terms = before.get(canonical(name[:100]), Terms()).to_data() | {"dc": dc}
        skills[name] = terms | ({"opposed": None} if match else {})
    return skills


class TallyChallenge(SystemChallenge):
    secrets = {
        LIMITS: "the successes and failures needed",
        DCS: "the DCs",
        SKILLS: "the skills",
        **SystemChallenge.secrets,
    }

    difficulty: Annotated[Difficulty, AnyCase] = "medium"
    successes: Limit | None = None
    failures: Limit | None = None
    dc: Number = 15
    skills: Skills = Field(default_factory=dict)
    support_skills: Skills = Field(default_factory=dict)
    support_bonus: Number = 2
    #: The most successes from any one skill that has no cap of its own.
    max_successes: Limit | None = None
    no_repeats: bool = False
    #: Whether characters must wait for their turn.
    in_turn: bool = False
    #: Creatures who are there from the start, and so count for nothing by joining.
    allies: Some[Name] = ()
    foes: Some[Name] = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        if both := [skill for skill in self.skills if skill in self.support_skills]:
            raise SkillChallengeError(f"{both[0]} is also a support skill. Keep it in one list.")
        return self

    @property
    def limits(self) -> tuple[int, int]:
        """The successes that win and the failures that lose."""
        successes, failures = DIFFICULTIES[self.difficulty]
        return self.successes or successes, self.failures or failures

    @property
    def uses_dc(self) -> bool:
        """Whether any check is made against the challenge's own DC."""
        listed = [*self.skills.values(), *self.support_skills.values()]
        return not self.skills or any(each.dc is None and each.opposed is None for each in listed)

    def terms(self, skill: str) -> Terms:
        return self.skills.get(skill) or self.support_skills.get(skill) or _PLAIN

    def cap(self, skill: str) -> int | None:
        return self.terms(skill).max_successes or self.max_successes

    def warnings(self) -> list[str]:
        caps = [self.cap(skill) for skill in self.skills]
        most = sum(cap or self.limits[0] for cap in caps)
        if caps and most < self.limits[0]:
            return [f"The caps allow {most} of the {self.limits[0]} successes needed from skills."]
        return []


_PLAIN = Terms()
