"""Chess: the better check of each cycle captures a piece."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sc_widgets.core.actions import Action, Offer
from sc_widgets.core.checks import Check, Modifier
from sc_widgets.core.dice import Dice
from sc_widgets.core.events import Lens
from sc_widgets.core.expression import Pool
from sc_widgets.core.play import Play, task
from sc_widgets.core.rules import Policy
from sc_widgets.core.schema import Json
from sc_widgets.core.state import Slot
from sc_widgets.rules.handbook.contests import moves, rolls, scoring
from sc_widgets.rules.handbook.contests.base import SHARED_ACTIONS, Contest
from sc_widgets.rules.handbook.contests.reactions import Opening
from sc_widgets.rules.handbook.contests.schema import (
    Completion,
    ContestChallenge,
    ScoringSkills,
    Several,
    dcs,
)
from sc_widgets.rules.handbook.contests.slots import ORDER, POINTS

_NO_MOVE = -1000
#: Each team's check this cycle, and who made it.
MOVE = Slot("chess move", (_NO_MOVE, ""))
#: How many of each piece a team has lost: `LOST[team, piece]`.
LOST = Slot("chess lost", 0)
IN_CHECK = Slot("chess in check", False)
#: Whether a team is white and has yet to finish the first cycle.
FIRST_MOVE = Slot("chess first move", False)


class Piece(NamedTuple):
    number: int
    points: int
    #: Its share of the d% table before any pawn falls.
    chance: int


PIECES = {
    "pawn": Piece(8, 1, 50),
    "knight": Piece(2, 3, 15),
    "bishop": Piece(2, 3, 14),
    "rook": Piece(2, 5, 10),
    "queen": Piece(1, 9, 10),
    "king": Piece(1, 39, 1),
}
PAWN_SHIFT = 4


class ChessChallenge(ContestChallenge):
    nature = ("deterministic strategy", "perfect")
    sizes = range(1, 2)
    most_teams = 2

    scoring_skills: ScoringSkills = dcs(0, "Intelligence")
    completion: Completion = "casualties"
    points: Several = 39


def _table(pawns_taken: int, gone: tuple[str, ...]) -> dict[str, int]:
    table = {name: piece.chance for name, piece in PIECES.items()}
    table["pawn"] -= PAWN_SHIFT * pawns_taken
    table["king"] += PAWN_SHIFT * pawns_taken
    return {name: share for name, share in table.items() if name not in gone}


def _gone(s: Play[Any], team: int) -> tuple[str, ...]:
    return tuple(name for name, piece in PIECES.items() if s[LOST, team, name] == piece.number)


def _king_chance(s: Play[Any], team: int) -> int:
    table = _table(s[LOST, team, "pawn"], _gone(s, team))
    return round(100 * table["king"] / sum(table.values())) if "king" in table else 0


def _piece(dice: Dice, pawns_taken: int, gone: tuple[str, ...]) -> str:
    """Roll on the table without the pieces that are `gone`, as rerolling those would."""
    table = _table(pawns_taken, gone)
    pool = Pool(1, sum(table.values()))
    face = dice.throw(pool, "the piece")
    name = [name for name, share in table.items() for _ in range(share)][face - 1]
    dice.say("CHESS-01", f"Which piece: {pool} {face}, {name}.")
    return name


class MovePiece(moves.SkillMove):
    kind = "move-piece"
    rule = "CHESS-01"

    def check(self, s: Play["Chess"]) -> Check:
        skill, _ = self.chosen(s)
        check = rolls.scoring_check(s, self.actor, skill, None, "CHESS-01", "", self.modifier)
        return check.plus(Modifier(int(s[FIRST_MOVE, s.rules.team_of[self.actor]]), "white"))

    def play(self, s: Play["Chess"], opening: Opening) -> None:
        team = s.rules.team_of[self.actor]
        s[MOVE, team] = max(s[MOVE, team], (rolls.open_total(s, self.check(s)), self.actor))


@task("chess compare")
def _compare(s: Play["Chess"]) -> None:
    (first, one), (second, other) = s[MOVE, 0], s[MOVE, 1]
    s.wipe(MOVE, FIRST_MOVE)
    if first == second:
        s.say("CHESS-01", "Neither has the better of it: nothing is captured.")
    else:
        s.then(_press, one if first > second else other)


@task("chess press")
def _press(s: Play["Chess"], who: str) -> None:
    team = s.rules.team_of[who]
    s.say("CHESS-01", f"{who} wins the cycle.", who=who)
    if s[IN_CHECK, team]:
        s[IN_CHECK, team] = False
        s.say("CHESS-02", f"{who} gets out of check.", kind="effect", who=who)
        return
    pawns = s[LOST, 1 - team, "pawn"]
    name = s.dice.resolve(_piece, pawns, ())
    if s[LOST, 1 - team, name] == PIECES[name].number:
        s.say("CHESS-02", f"No {name} is left, so the roll is made again among the rest.")
        name = s.dice.resolve(_piece, pawns, s.recall(_gone, 1 - team))
    s.then(_capture, who, name)


@task("chess capture")
def _capture(s: Play["Chess"], who: str, name: str) -> None:
    team = s.rules.team_of[who]
    if name == "king" and not s[IN_CHECK, 1 - team]:
        s[IN_CHECK, 1 - team] = True
        s.say("CHESS-02", f"{who} gives check.", kind="effect", who=who)
        return
    s.add((LOST, 1 - team, name), 1)
    s.say("CHESS-02", f"{who} captures a {name}.", kind="effect", who=who)
    # The king takes all that is left with it, whatever the GM has added.
    points = s[POINTS, 1 - team] if name == "king" else PIECES[name].points
    scoring.score(s, team, points, "CHESS-02", who)


class Chess(Contest[ChessChallenge]):
    actions = (MovePiece, *SHARED_ACTIONS)
    board = "chess"
    has_dcs = has_reactions = False
    game_slots = (MOVE, LOST, IN_CHECK, FIRST_MOVE)
    scoring_event = (
        "A team loses 1 for a pawn, 3 for a knight or bishop, 5 for a rook, 9 for its queen "
        "and all that it has for its king."
    )

    def game_began(self, s: Play[Any]) -> None:
        s[FIRST_MOVE, self.team_of[s[ORDER][0]]] = True

    def cycle_ended(self, s: Play[Any]) -> None:
        s.then(_compare)
        super().cycle_ended(s)

    def plays(self, s: Play[Any], opening: Opening) -> Iterable[Offer]:
        return MovePiece(actor=opening.who[0]).each_skill(s, "Move", "the higher check captures")

    def pick_move(self, s: Play[Any], opening: Opening, policy: Policy) -> Action:
        return MovePiece(actor=opening.who[0])

    def scoreboard(self, s: Play[Any], lens: Lens) -> Json:
        white = self.team_of[s[ORDER][0]] if s[ORDER] else None
        armies = [
            {
                "colour": "" if white is None else "white" if team == white else "black",
                "in_check": s[IN_CHECK, team],
                "lost": {name: s[LOST, team, name] for name in PIECES},
                "king_chance": _king_chance(s, team),
            }
            for team in (0, 1)
        ]
        return {"armies": armies}
