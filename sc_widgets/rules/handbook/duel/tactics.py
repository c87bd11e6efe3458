"""The fourteen tactics: their skills, and how each fares against the others."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from pydantic import AfterValidator

from sc_widgets.core.errors import unknown
from sc_widgets.core.schema import Name, plain

ACT, COMEDY, ORATORY = "Perform (act)", "Perform (comedy)", "Perform (oratory)"
HISTORY, LOCAL, NOBILITY = "Knowledge (history)", "Knowledge (local)", "Knowledge (nobility)"


class Tactic(NamedTuple):
    rule: str
    skills: tuple[str, ...]
    #: The tactics that it counters at +2, and at -2.
    strong: tuple[str, ...] = ()
    weak: tuple[str, ...] = ()
    opens: bool = True
    #: The bonus that the duelist may choose to take, at a price.
    gamble: int = 0


TACTICS: Mapping[str, Tactic] = {
    "allegory": Tactic("DUEL-09", (HISTORY, "Knowledge (religion)", ACT, ORATORY)),
    "baiting": Tactic("DUEL-10", ("Bluff", "Intimidate", COMEDY, "Sense Motive"), opens=False),
    "credibility challenge": Tactic(
        "DUEL-11", ("Intimidate", HISTORY, LOCAL, NOBILITY), weak=("presence",)
    ),
    "emotional appeal": Tactic(
        "DUEL-12", ("Bluff", ORATORY, "Sense Motive"), strong=("logic", "presence", "rhetoric")
    ),
    "flattery": Tactic(
        "DUEL-13", ("Bluff", "Diplomacy", NOBILITY), strong=("presence",), weak=("mockery",)
    ),
    # Each duel says which skills are pertinent to logic.
    "logic": Tactic(
        "DUEL-14",
        (),
        strong=("spurious argument",),
        weak=("baiting", "emotional appeal", "mockery", "red herring", "wit"),
    ),
    "mockery": Tactic("DUEL-15", ("Bluff", "Intimidate", COMEDY), weak=("logic", "wit")),
    "polite befuddlement": Tactic(
        "DUEL-16",
        ("Bluff", "Diplomacy", COMEDY),
        strong=("allegory", "logic", "rhetoric"),
        opens=False,
    ),
    "presence": Tactic(
        "DUEL-17",
        ("Intimidate", NOBILITY),
        strong=("baiting", "mockery"),
        weak=("allegory", "emotional appeal", "red herring"),
    ),
    "psychological manipulation": Tactic("DUEL-18", ("Bluff", "Intimidate", ACT)),
    "red herring": Tactic("DUEL-19", ("Bluff", ORATORY), opens=False, gamble=4),
    "rhetoric": Tactic("DUEL-20", ("Diplomacy", "Linguistics", ACT, ORATORY)),
    "spurious argument": Tactic(
        "DUEL-21", ("Bluff", ACT, ORATORY), strong=("allegory", "emotional appeal")
    ),
    "wit": Tactic("DUEL-22", ("Linguistics", COMEDY), gamble=2),
}

#: The order in which a suggested assignment fills them: openers that pay well come first.
PREFERRED = (
    *("emotional appeal", "logic", "wit", "rhetoric", "presence", "spurious argument"),
    *("credibility challenge", "allegory", "psychological manipulation", "mockery"),
    *("polite befuddlement", "baiting", "red herring", "flattery"),
)


def _tactic(name: str) -> str:
    if plain(name) not in TACTICS:
        raise unknown("tactic", name, TACTICS)
    return plain(name)


TacticName = Annotated[Name, AfterValidator(_tactic)]
