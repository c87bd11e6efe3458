"""The stat blocks of general challenges and chases."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from sc_widgets.core.characters import MAX_CHARACTERS, Character, Keyword
from sc_widgets.core.duration import DAY, HOUR, MINUTE, ROUND, Duration, rounds
from sc_widgets.core.errors import SkillChallengeError, unknown
from sc_widgets.core.rules import Challenge
from sc_widgets.core.schema import (
    AnyCase,
    Count,
    Model,
    Name,
    Number,
    Positive,
    Some,
    Text,
    plain,
    require_unique,
)
from sc_widgets.core.skills import PATHFINDER, SkillName
from sc_widgets.rules.handbook import tables
from sc_widgets.rules.handbook.schema import effects as verbs
from sc_widgets.rules.handbook.schema.effects import Condition, Effects, Test
from sc_widgets.rules.handbook.schema.elements import (
    CHALLENGE_QUALITIES,
    Completion,
    Described,
    SkillRules,
    Tier,
)
from sc_widgets.rules.handbook.schema.hints import at_least, one_of
from sc_widgets.rules.handbook.schema.obstacles import Obstacle
from sc_widgets.rules.handbook.schema.skills import Dc, Skills

Moment = Literal["cycle start", "cycle end", "turn start", "before check", "time out"]
Allowance = Annotated[bool | Positive, one_of("a whole number, or true for the usual one")]
_FREQUENCIES = (ROUND, MINUTE, 10 * MINUTE, HOUR, 8 * HOUR)
_CYCLES = re.compile(r"(\d{1,6})\s*(cycles?)?", re.IGNORECASE | re.ASCII)


def _rating(value: object) -> tables.Rating:
    text = str(value)[:20].lower().removeprefix("cr").strip()
    if text in tables.FRACTIONAL_XP:
        return text
    if not (text.isascii() and text.isdigit() and 1 <= int(text) <= tables.MAX_CR):
        raise SkillChallengeError(f"A CR is 1 to {tables.MAX_CR}, or a fraction such as 1/2.")
    return int(text)


def _time_limit(text: str) -> str:
    match = _CYCLES.fullmatch(text)
    if not (int(match[1]) if match else rounds(text)):
        raise SkillChallengeError("Allow at least 1 cycle, or leave 'time_pressure' out.")
    return text


class HouseRules(Model):
    """Other readings of unclear rules. docs/rules/general.md explains each."""

    one_try_per_cycle: bool = False
    play_on_at_max_demerits: bool = False
    round_the_clock: bool = False
    every_member_bypasses: bool = False


class Threshold(Described):
    """Fires `at` an amount of completion, or at the end of a `cycle`."""

    at: Positive | None = None
    cycle: Positive | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.at is None) == (self.cycle is None):
            raise SkillChallengeError("Give a threshold either 'at' or 'cycle'.")
        return self


class Trigger(Model):
    when: Annotated[Moment, AnyCase]
    name: Name = "the scene"
    effects: Effects


class Gauge(Model):
    """Something that effects count. Reaching a number in `at`, from either side, sets off more."""

    start: Count = 0
    limit: Positive | None = None
    #: Words for the values from 0 up.
    labels: Some[Name] = ()
    at: dict[Count, Effects] = Field(default_factory=dict)
    public: bool = False

    def clamped(self, value: int) -> int:
        """It stops at 0, and at its limit or its last label."""
        if self.limit or self.labels:
            value = min(value, self.limit or len(self.labels) - 1)
        return max(0, value)

    def label(self, value: int) -> str:
        return self.labels[value] if value < len(self.labels) else ""


class SpecialAction(Model):
    """An action that only this challenge has, such as throwing a rope."""

    name: Name
    text: Text = ""
    cost: Annotated[Literal["free", "half cycle", "cycle"], AnyCase] = "half cycle"
    when: Test | None = Field(None, alias="if")
    #: It is done to an ally for whom this holds; effects reach them with `who: ally`.
    ally: Test | None = None
    effects: Effects
    #: Whether unattended play takes it whenever it can.
    automatic: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.automatic and self.cost == "free":
            raise SkillChallengeError("An automatic action needs a cost, or it would never stop.")
        return self


class HandbookChallenge(Challenge, SkillRules):
    """What every Handbook challenge has."""

    #: Left out, it is the party's average level.
    cr: Annotated[tables.Rating, BeforeValidator(_rating)] | None = None
    #: The GM's allowance for weak or strong opposition. It changes the XP alone.
    cr_shift: Annotated[Number, Field(ge=-1, le=1)] = 0
    frequency: Duration = "1 round"
    benefit: Some[Tier] = ()
    penalty: Some[Tier] = ()
    triggers: Some[Trigger] = ()
    counters: dict[Name, Gauge] = Field(default_factory=dict)
    conditions: dict[Keyword, Condition] = Field(default_factory=dict)
    actions: Some[SpecialAction] = ()
    house_rules: HouseRules = Field(default_factory=HouseRules)

    @property
    def rating(self) -> str:
        return f"CR {self.cr}" if self.cr else ""

    @property
    def party_level(self) -> int:
        return max(1, tables.whole(self.cr or 1))

    def skill_lists(self) -> Iterator[tuple[str, Skills, Dc | None]]:
        """Each list of skills, with where it stands and its secondary DC."""
        return iter(())

    def warnings(self) -> list[str]:
        found = []
        cr = self.party_level
        if rounds(self.frequency) not in _FREQUENCIES:
            found.append(f"A frequency of {self.frequency} is not one of the usual five.")
        for place, skills, secondary in self.skill_lists():
            for skill in skills:
                if not PATHFINDER.ability(skill):
                    found.append(f"{place}: {skill} is not a Pathfinder skill. Is it misspelt?")
            dcs = {**skills, "secondary skills": secondary} if secondary else skills
            for skill, dc in dcs.items() if self.cr else ():
                usual = tables.skill_dc(cr, dc.word(cr))
                if dc.difficulty and dc.value(cr) != usual:
                    found.append(
                        f"{place}: {skill} is DC {dc.value(cr)}; {dc.difficulty} is DC {usual}."
                    )
        return found

    def check_effects(
        self, unusable: Iterable[str], obstacles: Iterable[str] = (), npcs: Iterable[str] = ()
    ) -> None:
        """Refuse the `unusable` verbs, and any counter, obstacle or NPC that the file lacks."""
        known = {"counter": list(self.counters), "obstacle": list(obstacles), "NPC": list(npcs)}
        known["obstacle or NPC"] = known["obstacle"] + known["NPC"]
        refused: dict[type, str] = {verbs.VERBS[verb]: verb for verb in unusable}
        for part, steps in verbs.parts(self):
            place = " > ".join(steps)
            if verb := refused.get(type(part)):
                raise SkillChallengeError(
                    f"{place}: '{verb}' means nothing under 'rules: {self.rules}'. Take it out."
                )
            for what, word in verbs.references(part):
                if word is not None and word not in known[what]:
                    raise SkillChallengeError(f"{place}: {unknown(what, word, known[what])}")
        require_unique("actions", [action.name for action in self.actions])

    def counters_in_use(self) -> set[str]:
        """The counters that have a ceiling, or that some effect or test depends on."""
        used = {name for name, c in self.counters.items() if c.at or c.limit or c.labels}
        for part, _ in verbs.parts(self) if self.counters else ():
            if isinstance(part, Test):
                used.update(part.counters)
            elif isinstance(part, verbs.Damage) and part.per:
                used.add(part.per)
            elif isinstance(part, verbs.Tally) and part.to is not None:
                used.add(part.count)
        return used


class Opposed(Model):
    """A challenge with rivals: characters, or a number of them to generate from the CR."""

    #: How many rivals to generate from the CR, or their own sheets.
    opposition: Annotated[
        Annotated[Count, Field(le=MAX_CHARACTERS)] | Some[Character],
        one_of(f"a list of characters, or a number up to {MAX_CHARACTERS}"),
    ] = 0
    #: Added to every skill that a rival has.
    opposition_bonus: Annotated[Number, Field(ge=-50, le=50)] = 0
    opposition_plays: Annotated[Literal["simple", "teamwork"], AnyCase] = "simple"


class GeneralChallenge(HandbookChallenge):
    primary_skills: Annotated[Skills, at_least(1, "one skill")]
    #: The skills that serve for discovery. Left out, any Knowledge skill does.
    discovery_skills: Some[SkillName] = ()
    completion: Completion = Field(default_factory=lambda: Completion(successes=0))
    #: Cycles, or a span of time.
    time_pressure: Annotated[str, AfterValidator(_time_limit)] | None = None
    #: When time runs out the challenge is failed, but the party may still try to finish.
    overtime: bool = False
    demerits: Allowance = False
    failures_allowed: Allowance = False
    #: The most bonus squares a cycle.
    advantage: Annotated[
        Count | Annotated[Literal["any"], AnyCase], one_of("a number or 'any'")
    ] = "any"
    obstacles: Some[Obstacle] = ()
    thresholds: Some[Threshold] = ()
    #: The CRs of any creatures fought at the same time.
    combat: Some[Annotated[tables.Rating, BeforeValidator(_rating)]] = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        self.qualities.allow_only("A challenge", CHALLENGE_QUALITIES)
        self.check_qualities(self.primary_skills, self.completion)
        moving = self.completion.method == "squares"
        if self.obstacles and not moving:
            raise SkillChallengeError("'obstacles' need 'completion: {squares: ...}'.")
        if moving and any(threshold.at for threshold in self.thresholds):
            raise SkillChallengeError("'thresholds' need progress or successes. Use 'obstacles'.")
        if self.deadline == 0:
            raise SkillChallengeError("'time_pressure' is shorter than one cycle of 'frequency'.")
        names = [obstacle.name for obstacle in self.obstacles]
        require_unique("obstacles", names)
        self.check_effects(unusable=("sway", "separate"), obstacles=names)
        return self

    @property
    def deadline(self) -> int | None:
        """The time pressure in cycles."""
        if self.time_pressure is None:
            return None
        if match := _CYCLES.fullmatch(self.time_pressure):
            return int(match[1])
        limit, frequency = rounds(self.time_pressure), rounds(self.frequency)
        if frequency == 8 * HOUR and limit >= DAY and not self.house_rules.round_the_clock:
            return limit // DAY
        return limit // frequency

    def skill_lists(self) -> Iterator[tuple[str, Skills, Dc | None]]:
        yield "Primary skills", self.primary_skills, self.secondary_skills
        for obstacle in self.obstacles:
            yield obstacle.name, obstacle.bypass_skills, obstacle.secondary_skills

    def warnings(self) -> list[str]:
        found = super().warnings()
        cr = self.party_level
        needed = self.completion.needed(cr)
        if self.completion.method == "squares":
            least = tables.completion_needed(cr, "squares")
            if needed < least:
                found.append(f"A course at this CR has at least {least} squares.")
            if self.combat:
                found.append("A challenge run inside combat usually counts progress or successes.")
        for obstacle in self.obstacles:
            if obstacle.span.start > needed:
                found.append(f"{obstacle.name} lies past the finish.")
            if (obstacle.effort.successes or 0) > tables.obstacle_count(cr):
                found.append(f"{obstacle.name} takes over {tables.obstacle_count(cr)} successes.")
        return found


def _chase_type(value: Any) -> Any:
    return re.sub(r"^(long|short) distance ", "", plain(value)) if isinstance(value, str) else value


class ChaseChallenge(GeneralChallenge, Opposed):
    type: Annotated[Literal["race", "pursuit"], BeforeValidator(_chase_type)] = "race"
    completion: Completion = Field(default_factory=lambda: Completion(squares="long"))
    quarry: Annotated[Literal["party", "opposition"], AnyCase] = "opposition"
    #: The quarry's head start in squares. Left out, one half-cycle's move or the surprise move.
    lead: Count | None = None
    ground: Annotated[Literal["very soft", "soft", "firm", "hard"], AnyCase] = "firm"
    days_behind: Count = 0
    #: Whether pursuers 10 squares behind must track even at a frequency of 1 round.
    track_when_behind: bool = False

    @model_validator(mode="after")
    def _check_chase(self) -> Self:
        if self.completion.method != "squares":
            raise SkillChallengeError("A chase's completion is in 'squares'.")
        return self

    def warnings(self) -> list[str]:
        found = super().warnings()
        if rounds(self.frequency) > HOUR:
            found.append("A chase's cycles are 1 hour at the longest.")
        return found

    @property
    def distance(self) -> str:
        return "long-distance" if rounds(self.frequency) >= HOUR else "short-distance"
