"""Picking the teams: who plays, who is generated to fill a gap, and who sits on the bench."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple

from sc_widgets.core.characters import Character, Party
from sc_widgets.core.errors import SkillChallengeError, unknown
from sc_widgets.core.schema import require_unique
from sc_widgets.core.view import Side
from sc_widgets.rules.handbook.contests import sheets
from sc_widgets.rules.handbook.contests.schema import ContestChallenge

#: Makes a player from a name, a level, their place in the team and the team's size.
Generator = Callable[[str, int, int, int], Character]


class Team(NamedTuple):
    name: str
    side: Side
    members: tuple[Character, ...]

    def __str__(self) -> str:
        """Its name as it stands inside a sentence."""
        return re.sub(r"^The ", "the ", self.name)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(member.name for member in self.members)


def pick_teams(
    challenge: ContestChallenge, party: Party, generate: Generator, equal: bool
) -> tuple[Team, ...]:
    """The party's teams, then the opposition's. Without `equal`, named rivals keep their number."""
    size = challenge.team_size or _natural_size(challenge, party)
    taken = {sheet.name.lower() for sheet in (*party.characters, *challenge.opposition)}
    teams = list(_party_teams(challenge, party, size, generate, taken))
    squads = _squads(challenge.opposition, size, equal)
    room = (challenge.teams or challenge.most_teams) - len(teams)
    if len(squads) > room:
        raise SkillChallengeError(
            f"The {len(challenge.opposition)} rivals make {len(squads)} teams of {size}, but there "
            f"is room for {room}. List fewer, or change 'team_size' or 'teams'."
        )
    wanted = room if challenge.teams else max(1, len(squads))
    squads += [[] for _ in range(wanted - len(squads))]
    spare = _spare_names("Rival", taken)
    level = challenge.cr or party.level
    for number, squad in enumerate(squads, 1):
        label = squad[0].team if squad else ""
        if equal or not squad:
            squad += [generate(next(spare), level, n, size) for n in range(len(squad), size)]
        usual = "The rivals" if len(squads) == 1 else f"Rivals {number}"
        name = label or (squad[0].name if len(squad) == 1 else usual)
        teams.append(Team(name, "opposition", tuple(squad)))
    require_unique("teams", [team.name for team in teams])
    return tuple(teams)


def _natural_size(challenge: ContestChallenge, party: Party) -> int:
    available = len(challenge.players or party.characters) // (challenge.party_teams or 1)
    return max(challenge.sizes[0], min(available, challenge.sizes[-1]))


def _spare_names(word: str, taken: set[str]) -> Iterator[str]:
    names = (f"{word} {number}" for number in count(1))
    return (name for name in names if name.lower() not in taken)


def _party_teams(
    challenge: ContestChallenge, party: Party, size: int, generate: Generator, taken: set[str]
) -> Iterator[Team]:
    number = challenge.party_teams or 1
    places = size * number
    names = list(challenge.players) or _best_players(challenge, party, places)
    if len(names) > places:
        raise SkillChallengeError(
            f"'players' names {len(names)}, but the party has room for {places}. "
            "List fewer, or change 'team_size' or 'party_teams'."
        )
    for name in names:
        if name not in party.names and not re.fullmatch(r"Ally \d+", name):
            raise unknown("character in the party called", name, party.names)
    spare = _spare_names("Ally", taken | {name.lower() for name in names})
    names += islice(spare, places - len(names))
    own = {sheet.name: sheet for sheet in party.characters}
    for index in range(number):
        members = tuple(
            own.get(name) or generate(name, party.level, place, size)
            for place, name in enumerate(names[index * size : (index + 1) * size])
        )
        label = challenge.team_name or "The party"
        if size == 1 and (number > 1 or not challenge.team_name):
            label = members[0].name
        elif number > 1:
            label = f"{label} {index + 1}"
        yield Team(label, "party", members)


def _best_players(challenge: ContestChallenge, party: Party, places: int) -> list[str]:
    skills = list(challenge.scoring_skills or challenge.skills_used())

    def talent(sheet: Character) -> int:
        return sum(sheets.figure(sheet, skill).value for skill in skills)

    best = sorted(party.characters, key=talent, reverse=True)[:places]
    return [sheet.name for sheet in party.characters if sheet in best]


def _squads(rivals: Sequence[Character], size: int, equal: bool) -> list[list[Character]]:
    """Rivals by their `team`. Those without one fill teams in the order listed."""
    labelled: dict[str, list[Character]] = {}
    for rival in rivals:
        labelled.setdefault(rival.team, []).append(rival)
    squads = []
    for label, squad in labelled.items():
        if not equal:
            squads.append(squad)
        elif not label:
            squads += [squad[start : start + size] for start in range(0, len(squad), size)]
        elif len(squad) > size:
            raise SkillChallengeError(
                f"{label} has {len(squad)} players, but teams are of {size}. "
                "List fewer, or change 'team_size'."
            )
        else:
            squads.append(squad)
    return squads
