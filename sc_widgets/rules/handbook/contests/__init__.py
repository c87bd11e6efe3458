"""The Handbook's contests. A file names one of the ten games, or a type to build its own on."""

from collections.abc import Mapping
from typing import Any

from sc_widgets.core.characters import Party
from sc_widgets.core.errors import SkillChallengeError, unknown
from sc_widgets.core.rules import RuleSet
from sc_widgets.core.schema import plain
from sc_widgets.rules.handbook.contests.base import Contest
from sc_widgets.rules.handbook.contests.games import (
    baseball,
    catapult,
    chess,
    horseshoes,
    invasion,
    judgment,
    net,
    pig_wrestling,
    poker,
    recollection,
    skip_rope,
    target,
)
from sc_widgets.rules.handbook.contests.schema import TYPES, ContestChallenge, type_name

Form = tuple[type[ContestChallenge], type[Contest[Any]]]

GAMES: dict[str, Form] = {
    "badminton": (net.BadmintonChallenge, net.Net),
    "baseball": (baseball.BaseballChallenge, baseball.Baseball),
    "catapult": (catapult.CatapultChallenge, catapult.Catapult),
    "chess": (chess.ChessChallenge, chess.Chess),
    "cooking": (judgment.CookingChallenge, judgment.Judgment),
    "horseshoes": (horseshoes.HorseshoesChallenge, horseshoes.Horseshoes),
    "pig wrestling": (pig_wrestling.PigChallenge, pig_wrestling.PigWrestling),
    "poker": (poker.PokerChallenge, poker.Poker),
    "skip rope": (skip_rope.SkipRopeChallenge, skip_rope.SkipRope),
    "trivia": (recollection.TriviaChallenge, recollection.Recollection),
}
#: The types that a file can describe in full, with no game to start from.
OPEN_TYPES: dict[str, Form] = {
    "invasion": (invasion.InvasionChallenge, invasion.Invasion),
    "judgment": (judgment.JudgmentChallenge, judgment.Judgment),
    "net": (net.NetChallenge, net.Net),
    "recollection": (recollection.RecollectionChallenge, recollection.Recollection),
    "target": (target.TargetChallenge, target.Target),
}


def _form(game: object, kind: object) -> Form:
    if game is not None:
        name = plain(str(game)[:100])
        if name not in GAMES:
            raise unknown("game", game, GAMES)
        return GAMES[name]
    if kind is None:
        raise SkillChallengeError(
            f"Add 'game:' with one of {', '.join(GAMES)}, "
            f"or 'type:' with one of {', '.join(OPEN_TYPES)}."
        )
    name = type_name(kind)
    if name in OPEN_TYPES:
        return OPEN_TYPES[name]
    if name not in TYPES:
        raise unknown("type of contest", kind, TYPES)
    nearest = [f"'game: {g}'" for g, (schema, _) in GAMES.items() if schema.nature[0] == name]
    raise SkillChallengeError(
        f"A {name} contest starts from a game. Add {' or '.join(nearest)}, and change what differs."
    )


class AnyContest(ContestChallenge):
    """Reads a file with the schema of the game or type that it names."""

    @classmethod
    def parse(cls, data: object, source: str = "") -> Any:
        keys = {plain(str(k)): v for k, v in data.items()} if isinstance(data, Mapping) else {}
        try:
            schema, _ = _form(keys.get("game"), keys.get("type"))
        except SkillChallengeError as error:
            raise SkillChallengeError(f"{source}: {error}" if source else str(error)) from None
        return schema.parse(data, source)


def _build(challenge: ContestChallenge, party: Party) -> Contest[Any]:
    _, rules = _form(challenge.game, challenge.type)
    return rules(challenge, party)


CONTEST = RuleSet(AnyContest, _build)
