"""Sample challenges, as the YAML that users write, and parties to play them with."""

import re
from functools import cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from sc_widgets.core.characters import Party
from sc_widgets.core.errors import SkillChallengeError, unknown
from sc_widgets.core.rules import Challenge, Rules
from sc_widgets.files import read_bytes, read_challenge, read_party
from sc_widgets.files.text import read_yaml
from sc_widgets.library.parties import GAMES, sample_party
from sc_widgets.rules import RULE_SETS, parse_challenge, rule_set, rules_for

if TYPE_CHECKING:
    import pandas as pd

FOLDER = Path(__file__).parent / "challenges"

#: An object, its keys as a dictionary, a file's path, or a library id.
ChallengeSource = Challenge | dict[str, Any] | str | PathLike[str]
PartySource = Party | dict[str, Any] | list[Any] | str | PathLike[str]


class Sample(NamedTuple):
    id: str
    name: str
    rules: str
    #: Its CR or level, as shown.
    rating: str
    goal: str


@cache
def catalogue() -> dict[str, Sample]:
    """Every sample, by rule set and then by level."""
    found = []
    for path in FOLDER.glob("*.yaml"):
        # Each file's summary ends at its first empty line; parsing no more keeps start-up quick.
        top = read_yaml(path.read_text(encoding="utf-8").partition("\n\n")[0], path.name)
        level = top.get("cr") or top.get("level") or 0
        rating = f"{'CR' if 'cr' in top else 'Level'} {level}" if level else ""
        sample = Sample(path.stem, top["name"], top["rules"], rating, top.get("goal", ""))
        found.append((list(RULE_SETS).index(sample.rules), level, sample))
    return {sample.id: sample for _, _, sample in sorted(found)}


def samples() -> "pd.DataFrame":
    """The library's challenges: `id`, `name` and `rules`."""
    import pandas as pd

    return pd.DataFrame(catalogue().values())[["id", "name", "rules"]]


@cache
def _sample(id: str) -> Challenge:
    path = FOLDER / f"{id}.yaml"
    return read_challenge(read_bytes(path), path.name)


def _path(source: object, what: str) -> Path:
    if not isinstance(source, str | PathLike):
        raise SkillChallengeError(f"A {what} is a file's path or a library id, not {source!r:.60}.")
    return Path(source).expanduser()


def load_challenge(source: ChallengeSource) -> Challenge:
    """A challenge from a YAML file, a library id or a dictionary of its keys."""
    if isinstance(source, Challenge):
        return source
    if isinstance(source, dict):
        return parse_challenge(source)
    path = _path(source, "challenge")
    if isinstance(source, str) and not path.suffix and len(path.parts) <= 1:
        id = re.sub(r"[\s_]+", "-", source.strip().lower())
        if id not in catalogue():
            raise unknown("library challenge", source, catalogue())
        return _sample(id)
    return read_challenge(read_bytes(path), path.name)


def load_party(source: PartySource) -> Party:
    """A party from a CSV or YAML file, a list of characters, or a library id.

    Library ids are a game and a level: `pathfinder-5`, `4e-12`, `5e-3`.
    """
    if isinstance(source, Party):
        return source
    if isinstance(source, dict | list):
        return Party.parse({"characters": source} if isinstance(source, list) else source)
    path = _path(source, "party")
    if isinstance(source, str) and not path.suffix and len(path.parts) <= 1:
        game, _, level = source.strip().lower().rpartition("-")
        if game not in GAMES or not level.isdecimal():
            raise unknown("library party", source, [f"{game}-5" for game in GAMES])
        return sample_party(GAMES[game], int(level[:6]))
    return read_party(read_bytes(path), path.name)


def party_for(challenge: Challenge) -> Party:
    """A library party of the challenge's own game and level."""
    party = sample_party(rule_set(challenge.rules).game, challenge.party_level)
    return party.revised(characters=party.characters[: challenge.party_size])


def load_rules(challenge: ChallengeSource, party: PartySource | None = None) -> Rules[Any]:
    loaded = load_challenge(challenge)
    return rules_for(loaded, party_for(loaded) if party is None else load_party(party))
