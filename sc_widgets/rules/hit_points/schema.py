"""The keys of a hit-points challenge, and the figures that its level and complexity give."""

from typing import Annotated, Literal, NamedTuple, Self

from pydantic import model_validator

from sc_widgets.core import duration
from sc_widgets.core.duration import HOUR, MINUTE, Duration
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.expression import Amount
from sc_widgets.core.schema import AnyCase, Model, Number, Positive
from sc_widgets.core.skills import FOURTH_EDITION
from sc_widgets.rules.common.fourth_edition import Column, damage, monster_xp
from sc_widgets.rules.common.system import Level, SkillNames, SystemChallenge

#: The facts that guard the challenge's hit points, its DC, its skills and dice, and its limit.
HEALTH, DC, SKILLS, DEADLINE = "hit points", "dc", "skills", "deadline"
ABILITIES = {"mental": ("int", "wis"), "social": ("wis", "cha"), "physical": ("str", "con", "dex")}
CHECKS_A_ROUND = {"standard": 1, "move": 2, "minor": 3}
USUAL_PARTY = 5

Fit = Literal["primary", "matching", "other"]


class Complexity(NamedTuple):
    toughness: int
    dc: int
    monsters: int
    harm: Column
    period: str
    #: The shortest and longest period that suits it, in rounds.
    span: tuple[int, float]


COMPLEXITIES = {
    "action": Complexity(1, 14, 1, "low", "1 round", (1, 1)),
    "drama": Complexity(2, 16, 2, "medium", "5 minutes", (5 * MINUTE, HOUR)),
    "montage": Complexity(4, 16, 5, "high", "1 hour", (HOUR, float("inf"))),
}


class Figures(NamedTuple):
    """A challenge's numbers, under the names of the keys that can override them."""

    hit_points: int
    dc: int
    xp: int
    check_failed: str
    challenge_lost: str
    primary: str
    matching: str
    other: str

    def dealt_by(self, fit: Fit) -> str:
        dice: str = getattr(self, fit)
        return dice


class Damage(Model):
    """What a success deals, by how well the skill fits."""

    primary: Amount | None = None
    matching: Amount | None = None
    other: Amount | None = None


class HitPointsChallenge(SystemChallenge):
    secrets = {
        HEALTH: "the challenge's hit points",
        DC: "the DC",
        SKILLS: "the primary skills and the damage dice",
        DEADLINE: "the time limit",
        **SystemChallenge.secrets,
    }

    level: Level = 1
    complexity: Annotated[Literal["action", "drama", "montage"], AnyCase]
    type: Annotated[Literal["mental", "social", "physical"], AnyCase]
    primary_skills: SkillNames = ()
    #: Skills that count as of the challenge's type, or as not of it, whatever their ability.
    matching_skills: SkillNames = ()
    other_skills: SkillNames = ()
    skills: SkillNames = ()
    period: Duration | None = None
    limit: Duration | None = None
    periods: Positive | None = None
    outside_combat: bool = False
    check_action: Annotated[Literal["standard", "move", "minor"], AnyCase] = "standard"
    scale_to_party: bool = False
    hit_points: Positive | None = None
    dc: Number | None = None
    check_failed: Amount | None = None
    challenge_lost: Amount | None = None
    damage: Damage = Damage()

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.limit and self.periods:
            raise SkillChallengeError("Give 'limit' or 'periods', not both.")
        if self.deadline == 0:
            raise SkillChallengeError("The limit is shorter than one period. Lengthen it.")
        if self.check_action != "standard" and self.complexity != "action":
            raise SkillChallengeError("Only an action challenge takes 'check_action'. Remove it.")
        return self

    @property
    def period_length(self) -> str:
        return self.period or COMPLEXITIES[self.complexity].period

    @property
    def deadline(self) -> int | None:
        if self.limit:
            return duration.rounds(self.limit) // duration.rounds(self.period_length)
        return self.periods

    @property
    def in_combat(self) -> bool:
        return self.complexity == "action" and not self.outside_combat

    def fit(self, skill: str) -> Fit:
        if skill in self.primary_skills:
            return "primary"
        of_type = FOURTH_EDITION.ability(skill) in ABILITIES[self.type]
        if skill in self.matching_skills or (of_type and skill not in self.other_skills):
            return "matching"
        return "other"

    def by_the_book(self) -> Figures:
        level, complexity = self.level, COMPLEXITIES[self.complexity]
        harm = "medium" if self.complexity == "action" and self.outside_combat else complexity.harm
        return Figures(
            hit_points=(20 + 10 * level) * complexity.toughness,
            dc=complexity.dc + level,
            xp=monster_xp(level) * complexity.monsters,
            check_failed=damage(level, harm),
            challenge_lost=damage(level, harm, limited=True),
            primary=damage(level, "high"),
            matching=damage(level, "medium"),
            other=damage(level, "low"),
        )

    def figures(self, party_size: int = USUAL_PARTY) -> Figures:
        """The stated numbers, the book's for the rest, and any scaling to the party."""
        stated = self.to_data() | self.damage.to_data()
        figures = self.by_the_book()._replace(
            **{k: stated[k] for k in Figures._fields if k in stated}
        )
        size = party_size if self.scale_to_party else USUAL_PARTY
        hit_points = max(1, figures.hit_points * size // USUAL_PARTY)
        return figures._replace(hit_points=hit_points, xp=figures.xp * size // USUAL_PARTY)

    def warnings(self) -> list[str]:
        compared = zip(Figures._fields, self.figures(), self.by_the_book(), strict=True)
        found = [
            f"'{key}' is {stated}, where a level {self.level} {self.complexity} has {usual}."
            for key, stated, usual in compared
            if str(stated).replace(" ", "") != str(usual)
        ]
        shortest, longest = COMPLEXITIES[self.complexity].span
        if not shortest <= duration.rounds(self.period_length) <= longest:
            found.append(f"A period of {self.period_length} is unusual for this complexity.")
        return found
