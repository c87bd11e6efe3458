"""The `simple` rule of thumb, by which the opposition plays itself and the odds play the party."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from sc_widgets.core.actions import Action
from sc_widgets.core.characters import SWAY_LEVELS
from sc_widgets.core.play import Play
from sc_widgets.core.turns import ACTOR, Move, Pass
from sc_widgets.rules.handbook import attempts, course, slots
from sc_widgets.rules.handbook.base import Scene
from sc_widgets.rules.handbook.course import Bypass, Endure
from sc_widgets.rules.handbook.moves import Attempt, Decipher, SkillMove, Special
from sc_widgets.rules.handbook.pace import Advance
from sc_widgets.rules.handbook.social import Locate, Sway
from sc_widgets.rules.handbook.trail import Track

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.chase import Chase
    from sc_widgets.rules.handbook.influence import Influence
    from sc_widgets.rules.handbook.movement import Movement

M = TypeVar("M", bound=Move)
S = TypeVar("S", bound=SkillMove)


def first_legal(s: Scene, moves: Iterable[M]) -> M | None:
    return next((move for move in moves if not move.refusal(s)), None)


def best(s: Scene, moves: Iterable[S]) -> S | None:
    """The legal check with the best modifier against its DC; then the one that earns more."""

    def worth(move: S) -> tuple[int, int]:
        stakes = move.stakes(s, False)
        return attempts.edge(move.check(s)), stakes.die + 2 * stakes.ability

    legal = [move for move in moves if not move.refusal(s)]
    return max(legal, key=worth) if len(legal) > 1 else next(iter(legal), None)


def _rescue(s: Scene) -> Special | None:
    available = Special.available(s, s[ACTOR])
    return first_legal(s, (action for action, special in available if special.automatic))


def _attempt(s: Scene) -> Move | None:
    who, trial = s[ACTOR], s.rules.trial_for(None)
    attempt = best(s, (Attempt(actor=who, skill=k) for k in attempts.primary_skills(s, who, trial)))
    if attempt or not trial.qualities.decipherable:
        return attempt
    foreign = (each for each in trial.elements.languages if not attempts.understands(s, who, each))
    return first_legal(s, (Decipher(actor=who, language=each.name) for each in foreign))


def in_general(s: Scene) -> Action:
    return _rescue(s) or _attempt(s) or Pass(actor=s[ACTOR])


def on_the_move(s: "Play[Movement[Any]]") -> Action:
    """Get past what is in the way; then one advance, and one check for an advantage."""
    if s.waiting:
        return best(s, Bypass.candidates(s)) or Endure(actor=s.rules.decider(s))
    who = s[ACTOR]
    if move := _rescue(s) or best(s, Bypass.candidates(s)) or first_legal(s, [Advance(actor=who)]):
        return move
    placed = course.obstruction(s, s.rules.pool(who))
    if placed and placed.trial.qualities.unavoidable:
        return course.Smash(actor=who, obstacle=placed.name)
    return _attempt(s) or Pass(actor=who)


def in_a_chase(s: "Play[Chase]") -> Action:
    if s.waiting or not s.rules.pursues(s.rules.pool(s[ACTOR])):
        return on_the_move(s)
    who = s[ACTOR]
    tracks = [Track(actor=who, swift=s.rules.cast[who].has("swift tracker"))]
    return first_legal(s, tracks) or on_the_move(s)


def _quarries(s: "Play[Influence]", who: str) -> Iterator[list[str]]:
    """The NPCs worth working on, most pressing first: one's own objectives, then any."""
    rules = s.rules
    owners = (who, rules.groups[who])
    yield [
        objective.npc
        for number, objective in enumerate(rules.objectives)
        if objective.npc and rules.owner(s, number) in owners and not rules.met(s, number)
    ][:1]
    yield [npc for npc in rules.targets if rules.sway(s, who, npc) < len(SWAY_LEVELS) - 1]


def in_society(s: "Play[Influence]") -> Action:
    who = s[ACTOR]
    if rescue := _rescue(s):
        return rescue
    for npcs in _quarries(s, who):
        near = [npc for npc in npcs if not s[slots.ABSENT, who, npc]]
        move: Move | None = best(
            s,
            (
                Sway(actor=who, npc=npc, skill=skill)
                for npc in near
                for skill in attempts.primary_skills(s, who, s.rules.trials[npc])
            ),
        )
        far = (Locate.quickly(s, who, npc) for npc in npcs if npc not in near)
        if move := move or first_legal(s, far):
            return move
    return Pass(actor=who)
