"""Anything that skill checks are made against: the challenge itself, an obstacle or an NPC."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from sc_widgets.core.skills import covers
from sc_widgets.rules.handbook import tables
from sc_widgets.rules.handbook.schema.elements import Completion, Qualities, SkillRules
from sc_widgets.rules.handbook.schema.obstacles import Obstacle
from sc_widgets.rules.handbook.schema.skills import Dc, Skills


@dataclass(frozen=True, eq=False)
class Trial:
    #: The obstacle's or NPC's name; empty for the challenge itself.
    name: str
    purpose: Literal["completion", "bypass"]
    cr: int
    skills: Skills
    completion: Completion
    elements: SkillRules
    qualities: Qualities

    @classmethod
    def to_bypass(cls, obstacle: Obstacle, cr: int) -> "Trial":
        skills, qualities = obstacle.bypass_skills, obstacle.qualities
        return cls(obstacle.name, "bypass", cr, skills, obstacle.effort, obstacle, qualities)

    @cached_property
    def method(self) -> tables.Method:
        return self.completion.method

    @cached_property
    def needed(self) -> int:
        return self.completion.needed(self.cr)

    @cached_property
    def secondary(self) -> Dc | None:
        if self.qualities.specific_skills or not self.skills:
            return None
        return self.elements.secondary_skills or self.fallback

    @cached_property
    def quotas(self) -> dict[str, int]:
        """What specific completion asks. A scene's quota binds only NPCs who take that skill."""
        stated = self.qualities.specific_completion or {}
        return {skill: least for skill, least in stated.items() if skill in self.skills}

    @property
    def fallback(self) -> Dc:
        """The DC for an unlisted skill where none is printed."""
        return step_above(self.skills, self.cr)

    def listed(self, skill: str) -> str | None:
        """The entry that takes `skill`, such as `Perform (any)` for `Perform (sing)`."""
        if skill in self.skills:
            return skill
        return next((listed for listed in self.skills if covers(listed, skill)), None)

    def is_opposed(self, listed: str | None, dc: Dc) -> bool:
        variable = self.qualities.variable_difficulty
        named = listed in variable if isinstance(variable, tuple) else bool(variable)
        return named or dc.opposed is not None

    def by_ease(self) -> list[str]:
        return sorted(self.skills, key=lambda skill: self.skills[skill].value(self.cr))

    def fact(self, *what: object) -> str:
        """The name of one of its secrets."""
        return "|".join(map(str, (self.name, *what)))


def step_above(skills: Skills, cr: int) -> Dc:
    """One difficulty above the hardest of `skills`."""
    hardest = max((dc.word(cr) for dc in skills.values()), key=tables.STEPS.__getitem__)
    return Dc(difficulty=tables.step_up(hardest))
