"""Sample challenges, as the YAML that users write, and parties to play them with."""

import re
from collections.abc import Mapping
from functools import cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeGuard

from sc_widgets.core.characters import Party
from sc_widgets.core.errors import require, unknown, wrong_kind
from sc_widgets.core.rules import Challenge, Rules
from sc_widgets.files import (
    PASTED,
    import_challenge,
    import_party,
    read_bytes,
    read_challenge,
    user_path,
)
from sc_widgets.files import skill_mapping as mapping
from sc_widgets.files.reading import Reading
from sc_widgets.files.sheets import parse_party
from sc_widgets.files.sheets.table import Abilities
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


def _is_text(source: object) -> TypeGuard[str]:
    """Whether it is pasted text: several lines, or a stat block's Skills line alone."""
    return isinstance(source, str) and bool(re.search(r"\n|^Skills\b.{1,200}\W\d", source))


def _is_id(source: object) -> TypeGuard[str]:
    return isinstance(source, str) and not (_is_text(source) or re.search(r"[./\\]", source))


def _file(source: object, what: str) -> tuple[str, bytes]:
    if _is_text(source):
        return PASTED, source.encode(errors="replace")
    if not isinstance(source, str | PathLike):
        raise wrong_kind(source, f"A {what} is a file's path or a library id")
    path = user_path(source)
    return path.name, read_bytes(path)


def load_challenge(source: ChallengeSource) -> Challenge:
    """A challenge from a file, a library id, a pasted stat block or a dictionary of its keys.

    Whatever a pasted block leaves to the GM is listed in an `ImportNote` warning.
    """
    if isinstance(source, Challenge):
        return source
    if isinstance(source, dict):
        return parse_challenge(source)
    if _is_id(source):
        id = re.sub(r"[\s_]+", "-", source.strip().lower())
        if id not in catalogue():
            raise unknown("library challenge", source, catalogue())
        return _sample(id)
    name, content = _file(source, "challenge")
    return import_challenge(content, name).aloud()


def load_party(source: PartySource, abilities: Abilities | None = None) -> Party:
    """A party from a file or a list of files, pasted text, a list of characters, or a library id.

    Library ids are a game and a level: `pathfinder-5`, `4e-12`, `5e-3`. `abilities` says whether
    a spreadsheet holds `scores` or `modifiers`, where it could be either. Whatever could change
    a total and was not applied is listed in an `ImportNote` warning.
    """
    if isinstance(source, Party):
        return source
    if _is_id(source):
        game, _, level = source.strip().lower().rpartition("-")
        if game not in GAMES or not level.isdecimal():
            raise unknown("library party", source, [f"{game}-5" for game in GAMES])
        return sample_party(GAMES[game], int(level[:6]))
    wanted = "A party is a file's path, a library id or a list of characters"
    require(source, dict | list | tuple | str | PathLike, wanted)
    listed = source if isinstance(source, list | tuple) else [source]
    if isinstance(source, dict) or not any(isinstance(each, str | PathLike) for each in listed):
        return parse_party(source)
    return import_party([_file(each, "party") for each in listed], abilities).aloud()


def skill_mapping(party: PartySource, challenge: ChallengeSource) -> dict[str, str]:
    """For a party from another game, the proposed stand-ins: `{"Bluff": "Deception", ...}`."""
    return mapping.skill_mapping(load_party(party), load_challenge(challenge))


def map_skills(
    party: PartySource, challenge: ChallengeSource, changes: Mapping[str, str] | None = None
) -> Party:
    """The party under the challenge's skill names, by `skill_mapping` with any `changes`.

    `{"Ride": ""}` leaves Ride untrained.
    """
    require(changes, Mapping | None, "'changes' is a dictionary, such as {'Bluff': 'Deception'}")
    party, challenge = load_party(party), load_challenge(challenge)
    pairs = mapping.skill_mapping(party, challenge) | dict(changes or {})
    return mapping.map_skills(party, challenge, pairs) if pairs else party


def party_for(challenge: Challenge) -> Party:
    """A library party of the challenge's own game and level."""
    party = sample_party(rule_set(challenge.rules).game, challenge.party_level)
    return party.revised(characters=party.characters[: challenge.party_size])


def load_rules(challenge: ChallengeSource, party: PartySource | None = None) -> Rules[Any]:
    loaded = load_challenge(challenge)
    if party is None:
        return rules_for(loaded, party_for(loaded))
    party = load_party(party)
    if pairs := mapping.skill_mapping(party, loaded):
        new, old = next(iter(pairs.items()))
        advice = f"to use {old} for {new} and so on, pass sc.map_skills(party, challenge)"
        Reading(party, (f"This party has another game's skills: {advice}.",)).aloud()
    return rules_for(loaded, party)
