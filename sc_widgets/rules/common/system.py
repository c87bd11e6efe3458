"""The challenge keys and the rules that all four systems start from."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import AfterValidator, Field, model_validator

from sc_widgets.core.characters import Keyword, Party
from sc_widgets.core.errors import unknown
from sc_widgets.core.events import GM_ONLY, Lens
from sc_widgets.core.play import OUTCOME, Play
from sc_widgets.core.rules import KNOWN, Challenge, Counter, Rules
from sc_widgets.core.schema import Count, Number, Some, Text, require_unique
from sc_widgets.core.skills import SkillName
from sc_widgets.core.state import Key
from sc_widgets.core.turns import ACTOR, AWAY
from sc_widgets.core.view import Ending, Row, Section

#: The fact that covers what winning and losing will bring.
STAKES = "stakes"


def _each_once(skills: tuple[str, ...]) -> tuple[str, ...]:
    require_unique("skills", list(skills))
    return skills


Level = Annotated[Number, Field(ge=1, le=30)]
SkillNames = Annotated[Some[SkillName], AfterValidator(_each_once)]


class SystemChallenge(Challenge):
    #: What players are not told unless the GM reveals it: each fact, with its label.
    secrets: ClassVar[dict[str, str]] = {STAKES: "the stakes"}

    level: Level | None = None
    xp: Count | None = None
    benefit: Text = ""
    penalty: Text = ""
    #: Secrets that players know from the start.
    reveal: Some[Keyword] = ()

    @model_validator(mode="after")
    def _check_reveal(self) -> Self:
        for fact in self.reveal:
            if fact not in self.secrets:
                raise unknown("secret to reveal called", fact, self.secrets)
        return self

    @property
    def rating(self) -> str:
        return f"Level {self.level}" if self.level else ""

    @property
    def party_level(self) -> int:
        return self.level or 1


S = TypeVar("S", bound=SystemChallenge)


class System(Rules[S]):
    """A rule set with no opposition in the turn order."""

    period = "round"
    endings = {"won": "Success", "lost": "Failure"}

    def __init__(self, challenge: S, party: Party) -> None:
        super().__init__(challenge, party)
        self._bonuses: dict[tuple[str, str], int] = {}

    def set_up(self, s: Play[Any]) -> None:
        for fact in self.challenge.reveal:
            s[KNOWN, "party", fact] = True

    def facts(self, s: Play[Any]) -> dict[str, str]:
        return dict(self.challenge.secrets)

    def present(self, s: Play[Any]) -> list[str]:
        return [who for who in self.cast if not s[AWAY, who]]

    def bonus(self, who: str, skill: str) -> int:
        if (who, skill) not in self._bonuses:
            self._bonuses[who, skill] = self.cast[who].bonus(skill, self.skills)
        return self._bonuses[who, skill]

    def open_skills(self, who: str) -> list[str]:
        """What to choose from when any skill goes: the sheet's own, then the rest of the game's."""
        return list(dict.fromkeys([*self.cast[who].skills, *self.skills.abilities]))

    def choosers(self, s: Play[Any]) -> list[str]:
        """Who may settle the choice that holds up play."""
        named = s.waiting[2]
        return [who for who in self.present(s) if named in (who, "")]

    def decider(self, s: Play[Any]) -> str:
        return next(iter(self.choosers(s)), "") if s.waiting else s[ACTOR]

    def xp(self, s: Play[Any]) -> int:
        """What the whole party earns for the way that it ended."""
        return (self.challenge.xp or 0) if s[OUTCOME] in self.wins else 0

    def ending_rows(self, s: Play[Any], lens: Lens) -> Iterable[tuple[str, str]]:
        if s[OUTCOME] in self.wins:
            yield "Benefit", self.challenge.benefit
        else:
            yield "Penalty", self.challenge.penalty

    def ending(self, s: Play[Any], lens: Lens) -> Ending:
        outcome = s[OUTCOME]
        return Ending(outcome, self.endings[outcome], rows(self.ending_rows(s, lens)), self.xp(s))

    def sections(self, lens: Lens) -> Iterable[Section]:
        """The system's own part of the stat block."""
        raise NotImplementedError

    def stakes(self) -> Iterable[tuple[str, str]]:
        yield "Benefit", self.challenge.benefit
        yield "Penalty", self.challenge.penalty

    def stat_block(self, lens: Lens) -> tuple[Section, ...]:
        challenge = self.challenge
        scene = [("Rules", self.title), ("Goal", challenge.goal), ("Setting", challenge.setting)]
        found = [Section(challenge.name, rows(scene)), *self.sections(lens)]
        if lens.sees(STAKES):
            found.append(Section("Stakes", rows(self.stakes())))
        if lens.sees(GM_ONLY):
            advice = [("Warning", warning) for warning in challenge.warnings()]
            found.append(Section("For the GM", rows([("Notes", challenge.notes), *advice])))
        return tuple(section for section in found if section.rows)


def rows(pairs: Iterable[tuple[str, str]]) -> tuple[Row, ...]:
    """A row for each label that has any text."""
    return tuple(Row(label, text) for label, text in pairs if text)


def off_list(skill: str, allowed: Sequence[str]) -> str:
    """The objection to a skill that a challenge leaves out. An empty list allows any."""
    return (
        f"{skill} is not one of this challenge's skills."
        if allowed and skill not in allowed
        else ""
    )


def slot_counter(s: Play[Any], label: str, key: Key[int]) -> Counter:
    return Counter(label, s[key], partial(s.add, key))
