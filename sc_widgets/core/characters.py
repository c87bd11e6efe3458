"""Characters and parties, and the figures assumed where a sheet leaves one out."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from sc_widgets.core.checks import Modifier
from sc_widgets.core.errors import SkillChallengeError, unknown
from sc_widgets.core.schema import (
    AnyCase,
    Count,
    Model,
    Name,
    Number,
    Some,
    plain,
    require_unique,
)
from sc_widgets.core.skills import (
    ABILITIES,
    SkillList,
    SkillName,
    canonical,
    covers,
    family,
    is_known,
)

if TYPE_CHECKING:
    import pandas as pd

MAX_CHARACTERS = 100
SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}
SWAY_LEVELS = ("none", "minor", "moderate", "major")


def _spelt_out(names: Mapping[str, str]) -> BeforeValidator:
    """Accept a name in full or cut short, such as `Ref` or `Strength`."""

    def spell(word: object) -> str:
        typed = plain(str(word))
        for key, name in names.items():
            if len(typed) >= 3 and name.lower().startswith(typed):
                return key
        raise unknown("key", word, names)

    return BeforeValidator(spell)


def _one_entry_each(skills: Any) -> Any:
    if isinstance(skills, Mapping):
        require_unique("skills", [canonical(str(name)[:100]) for name in skills])
    return skills


#: Annotate a mapping keyed by skill with this, so that two spellings cannot hide each other.
EachSkillOnce = BeforeValidator(_one_entry_each)
Ability = Annotated[str, _spelt_out(ABILITIES)]
Save = Annotated[str, _spelt_out({save: save for save in SAVES})]
Sway = Annotated[Literal["none", "minor", "moderate", "major"], AnyCase]
Keyword = Annotated[Name, AnyCase]


class Skill(Model):
    """A total bonus. Ranks and class skill matter only to the Handbook's progress die."""

    bonus: Number
    ranks: Count | None = None
    class_skill: bool | None = None

    @classmethod
    def expand(cls, data: Any) -> Any:
        return data if isinstance(data, Mapping) else {"bonus": data}


class Boon(Model):
    """A bonus or penalty brought in from an earlier scene. Without `skills` it is for all."""

    label: Name
    bonus: Number
    skills: Some[SkillName] = ()


class Training(NamedTuple):
    ranks: int
    class_skill: bool
    assumed: bool


class Figure(NamedTuple):
    """A number from the sheet, or the one assumed in its place."""

    value: int
    assumed: bool


class Character(Model):
    """One character, of the party or the opposition."""

    name: Name
    level: Annotated[Number, Field(ge=1, le=40)] = 1
    ancestry: Annotated[str, Field(max_length=100)] = ""
    abilities: dict[Ability, Annotated[Number, Field(ge=1, le=100)]] = Field(default_factory=dict)
    skills: Annotated[dict[SkillName, Skill], Field(max_length=300), EachSkillOnce] = Field(
        default_factory=dict
    )
    speed: Annotated[Count, Field(le=5000)] = 30
    initiative: Number | None = None
    hit_points: Count | None = None
    saves: dict[Save, Number] = Field(default_factory=dict)
    ac: Number | None = None
    cmd: Number | None = None
    attack: Number | None = None
    ranged_attack: Number | None = None
    cmb: Number | None = None
    #: Healing surges and action points in hand, for 4th edition.
    surges: Count | None = None
    action_points: Count | None = None
    #: Left out, the character is taken to know Common.
    languages: Some[Keyword] = ("common",)
    #: Feats and class features by name, such as `uncanny dodge` or `skill focus (Climb)`.
    features: Some[Keyword] = ()
    #: Situational bonuses by what they apply to, such as `traps: 2`.
    bonuses: dict[Keyword, Number] = Field(default_factory=dict)
    #: Opposition with different teams race, or gain sway, apart from each other.
    team: Annotated[str, Field(max_length=100)] = ""
    #: What earlier scenes have left: hit points lost, conditions, and modifiers to checks.
    damage: Count = 0
    conditions: Some[Keyword] = ()
    boons: Some[Boon] = ()

    def modifier(self, ability: str) -> int:
        return (self.abilities.get(ability, 10) - 10) // 2

    def skill(self, name: str) -> Skill | None:
        """The sheet's entry for a skill, which may be a wider one such as `Knowledge (all)`."""
        if name in self.skills:
            return self.skills[name]
        return next((entry for listed, entry in self.skills.items() if covers(listed, name)), None)

    def bonus(self, name: str, game: SkillList) -> int:
        """The bonus for a skill or ability check, untrained by `game`'s rule if not listed."""
        if entry := self.skill(name):
            return entry.bonus
        return self.modifier(game.ability(name)) + (self.level // 2 if game.half_level else 0)

    def carried(self, name: str) -> Iterator[Modifier]:
        """What its boons add to a check. Initiative and saves are not skills."""
        for boon in self.boons:
            general = not boon.skills and (is_known(name) or name in self.skills)
            if general or any(covers(skill, name) for skill in boon.skills):
                yield Modifier(boon.bonus, boon.label)

    def can_try(self, name: str, game: SkillList) -> bool:
        """False for a trained-only skill that the sheet lacks, or lists with no ranks."""
        entry = self.skill(name)
        return family(name) not in game.trained_only or (entry is not None and entry.ranks != 0)

    def training(self, name: str, game: SkillList) -> Training:
        """Ranks and class skill. Missing ones are read off the bonus, as far as level allows."""
        entry = self.skill(name)
        if entry is None:
            return Training(0, False, False)
        if entry.ranks is not None:
            return Training(entry.ranks, bool(entry.class_skill), False)
        spare = entry.bonus - self.modifier(game.ability(name))
        class_skill = spare > self.level if entry.class_skill is None else entry.class_skill
        return Training(max(0, min(self.level, spare - 3 * class_skill)), class_skill, True)

    def has(self, feature: str) -> bool:
        return plain(feature) in self.features or plain(feature) == plain(self.ancestry)

    def has_focus(self, skill: str) -> bool:
        focuses = (f[11:].strip(" :") for f in self.features if f.startswith("skill focus"))
        named = (f[1:-1] if f.startswith("(") else f for f in focuses)
        return any(name and canonical(name) == skill for name in named)

    @property
    def initiative_bonus(self) -> int:
        return self.modifier("dex") if self.initiative is None else self.initiative

    def save(self, name: str) -> Figure:
        return _figure(self.saves.get(name), self.level // 2 + self.modifier(SAVES[name]))

    def defence(self, name: Literal["ac", "cmd"]) -> Figure:
        assumed = 10 + self.modifier("dex") + self.level
        if name == "ac":
            return _figure(self.ac, assumed)
        return _figure(self.cmd, assumed + self.modifier("str"))

    @property
    def attack_bonus(self) -> Figure:
        return _figure(self.attack, self.level + max(self.modifier("str"), self.modifier("dex")))


def _figure(stated: int | None, assumed: int) -> Figure:
    return Figure(assumed, True) if stated is None else Figure(stated, False)


class Party(Model):
    """The player characters, in the order listed."""

    name: Name = "The party"
    characters: Annotated[tuple[Character, ...], Field(max_length=MAX_CHARACTERS)]
    #: Sway already won: for each NPC, each character's level.
    sway: dict[Name, dict[Name, Sway]] = Field(default_factory=dict)

    @classmethod
    def expand(cls, data: Any) -> Any:
        return {"characters": data} if isinstance(data, list | tuple) else data

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not self.characters:
            raise SkillChallengeError("A party needs at least one character.")
        require_unique("characters", self.names)
        return self

    @property
    def has_skills(self) -> bool:
        return any(character.skills for character in self.characters)

    @property
    def names(self) -> list[str]:
        return [character.name for character in self.characters]

    @property
    def level(self) -> int:
        """The average party level, to the nearest whole number."""
        return int(sum(c.level for c in self.characters) / len(self.characters) + 0.5)

    def to_frame(self) -> "pd.DataFrame":
        """Skill bonuses, indexed by name. A skill that a sheet leaves out is missing."""
        import pandas as pd

        rows = [{name: skill.bonus for name, skill in c.skills.items()} for c in self.characters]
        frame = pd.DataFrame(rows, index=pd.Index(self.names, name="name"))
        return frame.sort_index(axis="columns").astype("Int64")
