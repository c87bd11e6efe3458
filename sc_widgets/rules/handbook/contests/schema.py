"""The keys that every contest has. Each game adds its own, and its own defaults."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, StrictBool, model_validator

from sc_widgets.core.characters import Character, Keyword
from sc_widgets.core.duration import MINUTE, ROUND, Duration, rounds
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.expression import Amount
from sc_widgets.core.rules import Challenge
from sc_widgets.core.schema import AnyCase, Name, Number, Some, Text, plain, require_unique
from sc_widgets.core.skills import SkillName
from sc_widgets.rules.handbook import tables
from sc_widgets.rules.handbook.schema.skills import Dc, Skills

MAX_TEAMS = 8
MAX_TEAM_SIZE = 15
RANGED, MELEE, GRAPPLE = "Ranged attack", "Melee attack", "Grapple"

#: The ten types, each with its subtypes.
TYPES = {
    "deterministic strategy": ("perfect", "imperfect"),
    "grapple": (),
    "invasion": (),
    "judgment": (),
    "momentum": (),
    "net": (),
    "recollection": ("memory", "trivia"),
    "stochastic strategy": ("perfect", "imperfect"),
    "striking": (),
    "target": ("opposed", "unopposed"),
}
_OTHER_NAMES = {
    "net/wall": "net",
    "wall": "net",
    "striking/fielding": "striking",
    "judgement": "judgment",
}


def type_name(word: object) -> str:
    typed = plain(str(word)[:100])
    return _OTHER_NAMES.get(typed, typed)


def dcs(dc: int, *skills: str) -> dict[str, Dc]:
    return dict.fromkeys(skills, Dc(dc=dc))


def _team_size(value: object) -> object:
    sizes = {"singles": 1, "doubles": 2}
    return sizes.get(plain(value), value) if isinstance(value, str) else value


Initiative = Annotated[Literal["standard", "rotational", "possession"], AnyCase]
Completion = Annotated[Literal["accumulation", "casualties"], AnyCase]
TeamSize = Annotated[Number, Field(ge=1, le=MAX_TEAM_SIZE), BeforeValidator(_team_size)]
Teams = Annotated[Number, Field(ge=2, le=MAX_TEAMS)]
Several = Annotated[Number, Field(ge=1, le=1000)]
ScoringSkills = Annotated[Skills, Field(min_length=1)]
#: A contest action: true to roll a scoring skill for it, or skills and DCs of its own.
Quality = StrictBool | Skills
#: True where the game itself says what follows; otherwise points.
Consequence = StrictBool | Amount

GAME_DEPENDENT = (
    *("initiative", "points", "completion", "cycles", "block", "partial_block", "dogpile"),
    *("fake_out", "backlash", "critical_success", "critical_fumble"),
)


class ContestChallenge(Challenge):
    #: The type and the subtype, where the file does not give them.
    nature: ClassVar[tuple[str, str]] = ("", "")
    #: The team sizes that the rules list, and the most teams that can play.
    sizes: ClassVar[range] = range(1, MAX_TEAM_SIZE + 1)
    most_teams: ClassVar[int] = MAX_TEAMS
    #: Which of the keys that depend on the game a file may change.
    adjustable: ClassVar[tuple[str, ...]] = ()
    #: The keys whose values name contestants.
    naming: ClassVar[tuple[str, ...]] = ()

    game: Keyword | None = None
    type: Annotated[Name, BeforeValidator(type_name)] | None = None
    subtype: Keyword | None = None
    #: The level of generated rivals. Left out, it is the party's.
    cr: Annotated[Number, Field(ge=1, le=tables.MAX_CR)] | None = None

    teams: Teams | None = None
    party_teams: Annotated[Number, Field(ge=1, lt=MAX_TEAMS)] | None = None
    #: Left out, it is the size of the party, as far as the game allows.
    team_size: TeamSize | None = None
    unusual_teams: bool = False
    team_name: Name | None = None
    #: Who plays for the party. Left out, those who are best at it do.
    players: Some[Name] = ()
    opposition: Some[Character] = ()
    #: Added to every skill and attack that a rival rolls.
    opposition_bonus: Annotated[Number, Field(ge=-50, le=50)] = 0
    opposition_plays: Annotated[Literal["simple", "teamwork"], AnyCase] = "simple"

    initiative: Initiative = "standard"
    scoring_skills: Skills = {}
    #: Added to every base DC.
    dc_shift: Annotated[Number, Field(ge=-50, le=50)] = 0
    frequency: Duration = "1 minute"
    fatigue: bool = True

    completion: Completion = "accumulation"
    #: The points to reach or, with casualties, to start with.
    points: Several | None = None
    cycles: Several | None = None
    #: Whether a tie stands, and is not played off.
    draws: bool = False
    #: The games that a team must win.
    match: Annotated[Number, Field(ge=1, le=20)] = 1
    #: The points that a foul usually gives to the other side.
    foul: Annotated[Number, Field(ge=0, le=1000)] = 0

    block: Quality = False
    #: The points that a partial block takes off the score.
    partial_block: Several | None = None
    dogpile: bool = False
    fake_out: Some[SkillName] = ()
    backlash: Amount | None = None
    critical_success: Consequence = False
    critical_fumble: Consequence = False
    imbued: Some[Name] = ()
    special: Text = ""
    benefit: Text = ""
    penalty: Text = ""

    @model_validator(mode="after")
    def _check_contest(self) -> Self:
        what = self.game or f"a {self.kind} contest"
        for key in GAME_DEPENDENT:
            usual = type(self).model_fields[key].default
            if key not in self.adjustable and getattr(self, key) != usual:
                raise SkillChallengeError(f"'{key}' cannot be changed in {what}. Leave it out.")
        if self.type and self.type != self.nature[0]:
            raise SkillChallengeError(f"The type of {what} is {self.nature[0]}. Leave 'type' out.")
        if self.subtype and self.subtype not in TYPES[self.kind]:
            known = " or ".join(TYPES[self.kind]) or "nothing: leave it out"
            raise SkillChallengeError(f"The subtype of {what} is {known}.")
        if self.team_size and self.team_size not in self.sizes and not self.unusual_teams:
            listed = " to ".join(dict.fromkeys(map(str, (self.sizes[0], self.sizes[-1]))))
            raise SkillChallengeError(
                f"Teams in {what} are of {listed}, not {self.team_size}. "
                "Change 'team_size', or add 'unusual_teams: true'."
            )
        if (self.teams or 2) > self.most_teams:
            raise SkillChallengeError(f"At most {self.most_teams} teams can play {what}.")
        if (self.party_teams or 1) >= (self.teams or self.most_teams):
            raise SkillChallengeError("'party_teams' leaves no team for the opposition. Lower it.")
        if self.completion == "casualties" and not self.points:
            raise SkillChallengeError("With casualties, give the 'points' that a team starts with.")
        if (self.partial_block or self.dogpile) and not self.block:
            raise SkillChallengeError("A partial block or a dogpile needs 'block'. Add it.")
        require_unique("players", list(self.players))
        return self

    def require_an_end(self) -> None:
        if not (self.points or self.cycles):
            raise SkillChallengeError("Say when it ends: give 'points', 'cycles' or both.")

    @property
    def kind(self) -> str:
        return self.nature[0]

    @property
    def variety(self) -> str:
        """The subtype, if the type has any."""
        return self.subtype or self.nature[1]

    @property
    def length(self) -> int | None:
        """The scoring interval in cycles, if there is one."""
        return self.cycles

    @property
    def target(self) -> int | None:
        """The points that win a game, if it is won by reaching some."""
        return self.points if self.completion == "accumulation" else None

    @property
    def rating(self) -> str:
        return f"CR {self.cr}" if self.cr else ""

    @property
    def party_level(self) -> int:
        return self.cr or max((min(c.level, tables.MAX_CR) for c in self.opposition), default=1)

    def skills_for(self, quality: Quality) -> dict[str, Dc]:
        """The skills that a contest action rolls; none if the contest lacks it."""
        if isinstance(quality, bool):
            return self.scoring_skills if quality else {}
        return quality

    def skills_used(self) -> Iterator[str]:
        """The skills that a generated player needs, the scoring skills first."""
        yield from self.scoring_skills
        yield from self.skills_for(self.block)
        if self.fake_out:
            yield from (self.fake_out[0], "Sense Motive")

    def names_used(self) -> list[Any]:
        return [name for key in self.naming for name in getattr(self, key)]

    def warnings(self) -> list[str]:
        found = [
            f"{skill} is DC {dc.dc}. A contest's base DC is seldom above 20."
            for skill, dc in self.scoring_skills.items()
            if (dc.dc or 0) > 20
        ]
        if rounds(self.frequency) not in (ROUND, MINUTE, 10 * MINUTE):
            found.append("A contest's frequency is usually 1 round, 1 minute or 10 minutes.")
        if self.team_size and self.team_size not in self.sizes:
            found.append(f"The rules do not list teams of {self.team_size} for this game.")
        return found
