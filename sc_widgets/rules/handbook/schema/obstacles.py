"""An obstacle's stat block."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.schema import AnyCase, Count, Model, Name, Positive, Text
from sc_widgets.rules.handbook.schema.effects import Effects
from sc_widgets.rules.handbook.schema.elements import (
    Completion,
    Described,
    Qualities,
    SkillRules,
)
from sc_widgets.rules.handbook.schema.hints import one_of
from sc_widgets.rules.handbook.schema.skills import Skills, Span, SpanText, span

ObstacleType = Annotated[Literal["hazard", "obstruction", "peril"], AnyCase]


class Blockade(Model):
    """An obstruction that can be broken. `damaged` happens for every `per` points dealt."""

    material: Text = ""
    hardness: Count = 0
    hit_points: Positive
    per: Positive = 10
    damaged: Effects = ()


class Obstacle(SkillRules):
    name: Name
    squares: SpanText
    type: ObstacleType = "hazard"
    text: Text = ""
    affects: Annotated[Literal["everyone", "party", "opposition"], AnyCase] = "everyone"
    #: Left out, it is in plain sight.
    notice: Skills = Field(default_factory=dict)
    bypass_skills: Skills = Field(default_factory=dict)
    #: What it takes to get past. Left out, one success; `special`, only a `remove` effect.
    completion: (
        Annotated[
            Completion | Annotated[Literal["special"], AnyCase],
            one_of("an amount, such as {successes: 2}, or 'special'"),
        ]
        | None
    ) = None
    #: The cycles that a mover has to get past it, and what happens then.
    time_pressure: Positive | None = None
    time_out: Effects = ()
    blockade: Blockade | None = None
    #: What befalls those who fail to bypass it, and what follows each passed bypass check.
    effect: Described = Field(default_factory=Described)
    passed: Effects = ()
    #: It strikes only the first time, as a lasting change to the course does.
    once: bool = False

    @property
    def span(self) -> Span:
        return span(self.squares)

    @property
    def single(self) -> bool:
        return self.span.start == self.span.end

    @property
    def effort(self) -> Completion:
        stated = self.completion
        return stated if isinstance(stated, Completion) else Completion(successes=1)

    @model_validator(mode="after")
    def _check(self) -> Self:
        qualities = self.qualities
        qualities.allow_only("An obstacle", set(Qualities.model_fields) - {"surprise_start"})
        self.check_qualities(self.bypass_skills, self.effort)
        if self.effort.method == "squares":
            raise SkillChallengeError("An obstacle's completion is successes or progress.")
        if qualities.creature and not self.single:
            raise SkillChallengeError("A creature stands on one square. Give a single number.")
        if qualities.unavoidable and (self.bypass_skills or self.secondary_skills):
            raise SkillChallengeError("An unavoidable obstacle has no bypass or secondary skills.")
        if not qualities.unavoidable and not self.bypass_skills:
            raise SkillChallengeError("Give 'bypass_skills', or the quality 'unavoidable'.")
        if self.blockade and self.type != "obstruction":
            raise SkillChallengeError("Only an obstruction can be a blockade. Change its 'type'.")
        if qualities.unavoidable and self.type == "obstruction" and not self.blockade:
            raise SkillChallengeError("Nobody could pass an unavoidable obstruction.")
        return self
