"""The `simple` rule of thumb, by which the opposition plays itself and the odds play the party."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from sc_widgets.core.actions import Action
from sc_widgets.core.characters import SWAY_LEVELS
from sc_widgets.core.play import Play, recalled
from sc_widgets.core.turns import ACTOR, Move, Pass
from sc_widgets.rules.handbook import attempts, course, judgement, knowledge, objectives, slots
from sc_widgets.rules.handbook.base import Scene
from sc_widgets.rules.handbook.bypass import Bypass, Endure, Smash
from sc_widgets.rules.handbook.mingling import Locate, Study
from sc_widgets.rules.handbook.moves import Attempt, Decipher, SkillMove, Special
from sc_widgets.rules.handbook.pace import Advance
from sc_widgets.rules.handbook.sway import Sway
from sc_widgets.rules.handbook.trail import Track, best_tracker

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.chase import Chase
    from sc_widgets.rules.handbook.influence import Influence
    from sc_widgets.rules.handbook.movement import Movement

M = TypeVar("M", bound=Move)
S = TypeVar("S", bound=SkillMove)


@recalled
def is_legal(s: Scene, move: Move) -> bool:
    return not move.refusal(s)


def first_legal(s: Scene, moves: Iterable[M]) -> M | None:
    return next((move for move in moves if is_legal(s, move)), None)


def best(s: Scene, moves: Iterable[S]) -> S | None:
    """The legal check with the best modifier against its DC; then the one that earns more."""
    legal = [move for move in moves if is_legal(s, move)]
    return max(legal, key=partial(_worth, s)) if len(legal) > 1 else next(iter(legal), None)


@recalled
def _worth(s: Scene, move: SkillMove) -> tuple[bool, int, int]:
    trial, check, stakes = move.trial(s), move.check(s), move.stakes(s, False)
    if s.rules.sides[move.actor] == "opposition":
        dc = judgement.believed_dc(s, move.actor, trial, move.skill)
        check = check._replace(dc=dc, opposed=False)
    wanted = trial.listed(move.skill) in attempts.skills_wanted(s, move.earner(s), trial)
    return wanted, attempts.edge(check), stakes.die + 2 * stakes.ability


def rescue(s: Scene) -> Special | None:
    """One of the file's own `automatic` actions, such as standing up or digging out."""
    return s.recall(_rescue) if s.rules.challenge.actions else None


def _rescue(s: Scene) -> Special | None:
    available = Special.available(s, s[ACTOR])
    return first_legal(s, (action for action, special in available if special.automatic))


@recalled
def _attempt(s: Scene) -> Move | None:
    who, trial = s[ACTOR], s.rules.trial_for(None)
    attempt = best(s, (Attempt(actor=who, skill=k) for k in attempts.primary_skills(s, who, trial)))
    if attempt or not trial.qualities.decipherable:
        return attempt
    foreign = (each for each in trial.elements.languages if not attempts.understands(s, who, each))
    return first_legal(s, (Decipher(actor=who, language=each.name) for each in foreign))


@recalled
def _bypass(s: "Play[Movement[Any]]") -> Bypass | None:
    return best(s, Bypass.candidates(s))


def in_general(s: Scene) -> Action:
    return rescue(s) or _attempt(s) or Pass(actor=s[ACTOR])


def on_the_move(s: "Play[Movement[Any]]") -> Action:
    """Get past what is in the way; then one advance, and one check for an advantage."""
    if s.waiting:
        return _bypass(s) or Endure(actor=s.rules.decider(s))
    who, rough = s[ACTOR], bool(s.rules.obstacles(s))
    move = rescue(s) or (rough and _bypass(s)) or first_legal(s, [Advance(actor=who)])
    return move or (rough and smash(s, who)) or _attempt(s) or Pass(actor=who)


@recalled
def smash(s: "Play[Movement[Any]]", who: str) -> Smash | None:
    """Attack the blockade ahead, if nobody in the group has a skill that could pass it."""
    pool = s.rules.pool(who)
    placed = course.obstruction(s, pool)
    if placed is None or not placed.obstacle.blockade:
        return None
    if any(judgement.prospect(s, name, placed.trial) for name in s.rules.members(s, pool)):
        return None
    return first_legal(s, [Smash(actor=who, obstacle=placed.name)])


def in_a_chase(s: "Play[Chase]") -> Action:
    if s.waiting or not s.rules.pursues(s.rules.pool(s[ACTOR])):
        return on_the_move(s)
    who = best_tracker(s, s[ACTOR])
    tracks = [Track(actor=who, swift=s.rules.cast[who].has("swift tracker"))]
    return first_legal(s, tracks) or on_the_move(s)


@recalled
def npcs_left(s: "Play[Influence]", who: str) -> tuple[str, ...]:
    """The NPCs with whom there is still sway to win."""
    return tuple(n for n in s.rules.targets if s.rules.sway(s, who, n) < len(SWAY_LEVELS) - 1)


def in_society(s: "Play[Influence]") -> Action:
    """Work on one's first open objective, and after those on whoever is easiest to sway."""
    who = s[ACTOR]
    return (
        rescue(s)
        or _approach(s, who, objectives.npcs_wanted(s, who)[:1])
        or _approach(s, who, npcs_left(s, who))
        or Pass(actor=who)
    )


@recalled
def _approach(s: "Play[Influence]", who: str, npcs: tuple[str, ...]) -> Move | None:
    rules = s.rules
    near = [npc for npc in npcs if not s[slots.ABSENT, who, npc]]
    # The opposition has to discover an NPC's skills, as players do.
    skills = attempts.primary_skills if rules.sides[who] == "party" else knowledge.known_skills
    sways = (
        Sway(actor=who, npc=npc, skill=skill)
        for npc in near
        for skill in skills(s, who, rules.trials[npc])
    )
    hidden = (npc for npc in near if knowledge.skills_hidden(s, who, rules.trials[npc]))
    return (
        best(s, sways)
        or first_legal(s, (Study.best(s, who, npc) for npc in hidden if rules.guard(who)))
        or first_legal(s, (Locate.quickly(s, who, npc) for npc in npcs if npc not in near))
    )
