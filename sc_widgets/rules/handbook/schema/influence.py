"""The stat blocks of an influence scene and its target NPCs."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from sc_widgets.core.characters import Save, Sway
from sc_widgets.core.duration import Duration
from sc_widgets.core.errors import SkillChallengeError, unknown
from sc_widgets.core.schema import (
    AnyCase,
    Count,
    Model,
    Name,
    Number,
    Positive,
    Some,
    Text,
    require_unique,
)
from sc_widgets.core.skills import SkillName
from sc_widgets.rules.handbook import tables
from sc_widgets.rules.handbook.schema.challenge import HandbookChallenge, Opposed
from sc_widgets.rules.handbook.schema.effects import Effects, Test
from sc_widgets.rules.handbook.schema.elements import Completion, Described, SkillRules, Tier
from sc_widgets.rules.handbook.schema.hints import at_least, one_of
from sc_widgets.rules.handbook.schema.skills import Dc, Skills

_SHARED_QUALITIES = {
    "individual_completion",
    "limited_completion",
    "specific_completion",
    "specific_skills",
    "variable_difficulty",
    "special",
}
_COURSE_VERBS = ("move", "move to", "halt", "slow", "advantage", "clock", "demerits", "remove")
MAX_PHASES = 100


class Bias(Model):
    """It applies by itself to those for whom `if` holds, and to others when the GM taps it."""

    text: Text
    modifier: Annotated[Number, Field(ge=-8, le=8)]
    when: Test | None = Field(None, alias="if")


class Favor(Model):
    """A service worth `sway` whole steps, or some `completion`."""

    text: Text
    sway: Count = 0
    completion: Count = 0
    #: The least DC of what is offered, and its rise each time that a character repeats it.
    dc: Number | None = None
    dc_step: Count = 0
    repeatable: bool = False
    #: How many challenges or fights it takes.
    encounters: Count = 0

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not (self.sway or self.completion):
            raise SkillChallengeError("Say what a favor is worth, in 'sway' or 'completion'.")
        return self


def _recognition(data: Any) -> Any:
    return dict.fromkeys([data] if isinstance(data, str) else data) if _is_list(data) else data


def _is_list(data: Any) -> bool:
    return isinstance(data, str) or (
        isinstance(data, list | tuple) and all(isinstance(item, str) for item in data)
    )


class Target(SkillRules):
    name: Name
    vitals: Text = ""
    appearance: Text = ""
    manner: Text = ""
    #: Skills that recognise her, besides Sense Motive. Without a DC, it is 13 + CR.
    recognize: Annotated[dict[SkillName, Number | None], BeforeValidator(_recognition)] = Field(
        default_factory=dict
    )
    background: Text = ""
    goals: Text = ""
    hidden_agenda: Text = ""
    notes: Text = ""
    skills: dict[SkillName, Number] = Field(default_factory=dict)
    saves: dict[Save, Number] = Field(default_factory=dict)
    discovery: Annotated[Skills, at_least(1, "one skill")] = Field(
        default_factory=lambda: {"Sense Motive": Dc(difficulty="easy")}
    )
    primary_skills: Annotated[Skills, at_least(1, "one skill")]
    biases: Some[Bias] = ()
    strengths: Some[Text] = ()
    weaknesses: Some[Text] = ()
    #: What befalls a character who touches a strength and fails the check.
    offended: Effects = ()
    completion: Completion = Field(default_factory=lambda: Completion(successes=0))
    benefit: Some[Tier] = ()
    penalty: Some[Tier] = ()
    favors: Some[Favor] = ()
    #: How she takes each event, by the event's name.
    reactions: dict[Name, Text] = Field(default_factory=dict)
    #: Whether she must be located before she can be approached.
    locate: bool = False
    #: Sway that rivals start with, and those rivals whose sway cannot be countered.
    sway: dict[Name, Sway] = Field(default_factory=dict)
    unassailable: Some[Name] = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        self.qualities.allow_only("An NPC", _SHARED_QUALITIES | {"critical_fumble"})
        self.check_qualities(self.primary_skills, self.completion)
        if self.completion.method == "squares":
            raise SkillChallengeError("An NPC's completion is successes or progress.")
        return self

    def recognition_dcs(self, cr: int) -> dict[str, int]:
        stated = {"Sense Motive": None, **self.recognize}
        return {k: tables.recognition_dc(cr) if dc is None else dc for k, dc in stated.items()}


class Objective(Model):
    """Met by reaching `sway` with `npc`, or on the GM's word."""

    text: Text
    npc: Name | None = None
    sway: Sway = "minor"
    side: Annotated[Literal["party", "opposition"], AnyCase] = "party"
    #: Whose it is. Under individual completion, one left open is dealt to a character.
    who: Name | None = None
    benefit: Some[Tier] = ()
    penalty: Some[Tier] = ()

    @classmethod
    def usual(cls, npc: str) -> Self:
        """What the party wants of each NPC where the file gives it no objectives."""
        return cls(text=f"Win over {npc}.", npc=npc)


class Phase(Model):
    name: Name | None = None
    cycles: Annotated[Count, Field(le=1000)] = 3

    @classmethod
    def expand(cls, data: Any) -> Any:
        if isinstance(data, Mapping):
            return data
        return {"name": data} if isinstance(data, str) else {"cycles": data}


def _phases(data: Any) -> Any:
    phases = [{}] * min(data, MAX_PHASES + 1) if isinstance(data, int) else data
    if isinstance(phases, list | tuple) and len(phases) > MAX_PHASES:
        raise SkillChallengeError(f"A scene has at most {MAX_PHASES} phases.")
    return phases


class Event(Described):
    """It happens `after` so many cycles of its phase, if `if` holds for anyone in the party."""

    name: Name
    phase: Positive
    after: Count = 0
    when: Test | None = Field(None, alias="if")
    #: How long its bonuses and conditions last: cycles, the `phase` or the whole `scene`.
    lasts: Annotated[
        Positive | Annotated[Literal["phase", "scene"], AnyCase],
        one_of("a number of cycles, 'phase' or 'scene'"),
    ] = "phase"


class InfluenceChallenge(HandbookChallenge, Opposed):
    frequency: Duration = "10 minutes"
    phases: Annotated[
        tuple[Phase, ...],
        BeforeValidator(_phases),
        one_of(f"up to {MAX_PHASES} phases, as a number or a list"),
    ]
    targets: Annotated[Some[Target], at_least(1, "one NPC")]
    #: Left out, the party must win minor sway with every target.
    objectives: Some[Objective] = ()
    objectives_needed: Positive | None = None
    events: Some[Event] = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        self.qualities.allow_only("An influence scene", _SHARED_QUALITIES | {"imbued"})
        names = [target.name for target in self.targets]
        require_unique("NPCs", names)
        self.check_effects(unusable=_COURSE_VERBS, npcs=names)
        events = [event.name for event in self.events]
        for target in self.targets:
            for event_name in target.reactions:
                if event_name not in events:
                    problem = unknown("event", event_name, events)
                    raise SkillChallengeError(f"targets > {target.name} > reactions: {problem}")
        if not any(phase.cycles for phase in self.phases):
            raise SkillChallengeError("Give at least one phase some cycles.")
        for event in self.events:
            if event.phase > len(self.phases):
                raise SkillChallengeError(f"{event.name}: there is no phase {event.phase}.")
            if event.after and event.after >= self.phases[event.phase - 1].cycles:
                raise SkillChallengeError(
                    f"{event.name}: its phase is over by then. Lower 'after'."
                )
        stated = [objective for objective in self.objectives if objective.side == "party"]
        if (self.objectives_needed or 0) > len(stated or self.targets):
            raise SkillChallengeError("'objectives_needed' is more than the party has.")
        return self

    def skill_lists(self) -> Iterator[tuple[str, Skills, Dc | None]]:
        for target in self.targets:
            yield target.name, target.primary_skills, target.secondary_skills

    def warnings(self) -> list[str]:
        rivals = () if isinstance(self.opposition, int) else self.opposition
        strong = [rival.name for rival in rivals if self.cr and rival.level > self.party_level]
        return super().warnings() + [f"{name}'s level is above the scene's CR." for name in strong]
