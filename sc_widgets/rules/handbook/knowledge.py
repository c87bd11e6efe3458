"""What a side can find out, and in what order."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from sc_widgets.core.events import GM_ONLY
from sc_widgets.core.play import recalled
from sc_widgets.core.rules import KNOWN
from sc_widgets.core.schema import plain
from sc_widgets.core.view import Side
from sc_widgets.rules.handbook import attempts
from sc_widgets.rules.handbook.trial import Trial

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.base import Scene


class Clue(NamedTuple):
    fact: str
    text: str


def about(trial: Trial, text: str) -> str:
    return f"{trial.name}: {text}" if trial.name else text


def skill_clues(trial: Trial) -> list[Clue]:
    """The easiest skill comes first. Its difficulty is told, never its DC."""
    return [
        Clue(
            trial.fact("skill", skill),
            about(trial, f"{skill} ({trial.skills[skill].word(trial.cr)})"),
        )
        for skill in trial.by_ease()
    ]


def quality_clues(trial: Trial) -> list[Clue]:
    names = trial.qualities.names
    return [Clue(trial.fact("quality", name), about(trial, plain(name))) for name in names]


def completion_clues(trial: Trial) -> list[Clue]:
    method = Clue(trial.fact("method"), f"completion is counted in {trial.method}")
    return [method, *quality_clues(trial)]


def unknown_to(s: "Scene", side: Side, clues: Iterable[Clue]) -> list[Clue]:
    return [clue for clue in clues if not s[KNOWN, side, clue.fact]]


def known_skills(s: "Scene", who: str, trial: Trial) -> list[str]:
    """Those of a character's primary skills that their side has discovered, or been given."""
    side = s.rules.sides[who]
    return [
        skill
        for skill in attempts.primary_skills(s, who, trial)
        if not (listed := trial.listed(skill)) or s[KNOWN, side, trial.fact("skill", listed)]
    ]


@recalled
def skills_hidden(s: "Scene", who: str, trial: Trial) -> bool:
    """Whether the character's side has any primary skill still to discover."""
    side = s.rules.sides[who]
    return not all(s[KNOWN, side, trial.fact("skill", skill)] for skill in trial.skills)


def learn(s: "Scene", side: Side, clues: Iterable[Clue], number: int, rule: str) -> int:
    """Teach a side the next `number` clues that it lacks, and return how many were left over."""
    learnt = unknown_to(s, side, clues)[:number]
    for clue in learnt:
        s[KNOWN, side, clue.fact] = True
        fact = clue.fact if side == "party" else GM_ONLY
        s.say(rule, f"The {side} learns: {clue.text}", kind="discovery", fact=fact)
    return number - len(learnt)
