"""Travelling square by square, and meeting or suffering obstacles on the way."""

from typing import TYPE_CHECKING, Any, NamedTuple

from sc_widgets.core.events import GM_ONLY, PROGRESS, secret
from sc_widgets.core.play import Play, recalled, task
from sc_widgets.core.rules import KNOWN
from sc_widgets.rules.handbook import effects, lasting, slots
from sc_widgets.rules.handbook.cause import Cause
from sc_widgets.rules.handbook.schema.obstacles import Obstacle
from sc_widgets.rules.handbook.slots import AWARE, CLEARED, COMPLETION, FACED, GONE
from sc_widgets.rules.handbook.surprise import notice_check
from sc_widgets.rules.handbook.trial import Trial

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.movement import Movement

    Scene = Play[Movement[Any]]


class Placed(NamedTuple):
    """An obstacle, with the trial that its bypass checks are made against."""

    obstacle: Obstacle
    trial: Trial

    @classmethod
    def of(cls, obstacle: Obstacle, cr: int) -> "Placed":
        return cls(obstacle, Trial.to_bypass(obstacle, cr))

    @property
    def name(self) -> str:
        return self.obstacle.name

    @property
    def known(self) -> str:
        return self.trial.fact("known")

    def cause(self, who: tuple[str, ...], rule: str = "MOV-13", unaware: bool = False) -> Cause:
        return Cause(who, self.name, rule, self.trial, unaware=unaware, fact=self.known)


def nearby(s: "Scene", pool: str, ahead: int = 0) -> list[Placed]:
    """The obstacles that can still trouble `pool` on its own square, or that many `ahead`."""
    obstacles = s.rules.obstacles(s)
    names = _names_nearby(s, pool, ahead) if obstacles else ()
    return [placed for placed in obstacles if placed.name in names] if names else []


@recalled
def _names_nearby(s: "Scene", pool: str, ahead: int) -> tuple[str, ...]:
    square, concerned = s[COMPLETION, pool] + ahead, ("everyone", s.rules.side_of(pool))
    return tuple(
        obstacle.name
        for obstacle, _ in s.rules.obstacles(s)
        if obstacle.affects in concerned
        and obstacle.span.covers(square)
        and not s[GONE, obstacle.name]
    )


def rollers(s: "Scene", pool: str, placed: Placed) -> tuple[str, ...]:
    """Who must each get past: the pool as one, or every member of it."""
    house_rule = s.rules.challenge.house_rules.every_member_bypasses
    each = house_rule or placed.trial.qualities.individual_completion
    return s.rules.members(s, pool) if each else (pool,)


def _expired(s: "Scene", pool: str, placed: Placed) -> bool:
    limit = placed.trial.qualities.limited_occurrence
    if not limit or s[slots.ENGAGED, pool, placed.name]:
        return False
    return s[slots.ARRIVALS, placed.name] >= limit


def behind(s: "Scene", pool: str, placed: Placed) -> list[str]:
    return [unit for unit in rollers(s, pool, placed) if not s[CLEARED, unit, placed.name]]


def obstruction(s: "Scene", pool: str) -> Placed | None:
    """What bars the way on from the pool's square, if anything."""
    for placed in nearby(s, pool):
        bars = placed.obstacle.type == "obstruction" and not _expired(s, pool, placed)
        if bars and behind(s, pool, placed):
            return placed
    return None


@recalled
def obstructed(s: "Scene", pool: str) -> bool:
    return obstruction(s, pool) is not None


def step_cost(s: "Scene", pool: str, ahead: int = 0) -> int:
    """The squares of speed that it takes to leave a square: two in difficult terrain."""
    names = ("", *(placed.name for placed in nearby(s, pool, ahead)))
    return 2 if any(s[slots.SLOWED, pool, name] for name in names) else 1


def _starting(s: "Scene", pool: str, ahead: int) -> list[Placed]:
    """The obstacles that begin that many squares ahead, short of or on the finish."""
    return [
        placed
        for placed in nearby(s, pool, ahead)
        if placed.obstacle.span.start == s[COMPLETION, pool] + ahead <= s.rules.trial.needed
    ]


@task("travel")
def travel(s: "Scene", pool: str, squares: int, by_speed: int) -> None:
    """Go forward to the next obstacle or the end of the move. Terrain slows only `by_speed`.

    It counts from where the pool stands, so that on an open road the odds need not know where.
    """
    rules = s.rules
    if s.recall(rules.stuck, pool) or s.at_least((COMPLETION, pool), rules.trial.needed):
        return
    moved = 0
    arriving: list[Placed] = []
    while not arriving:
        cost = step_cost(s, pool, moved) if by_speed else 1
        if squares < cost or rules.barrier(s, pool, moved):
            break
        moved, squares = moved + 1, squares - cost
        arriving = _starting(s, pool, moved)
    if moved:
        # A pause in mid-move would show players where an obstacle lies that they have not met.
        rules.go_on(s, pool, moved, arriving[0].known if arriving and squares else "")
    for placed in arriving:
        s.then(meet, pool, placed.name)
    if arriving and squares:
        s.then(_travel_on, pool, s[COMPLETION, pool], squares, by_speed)


@task("travel on")
def _travel_on(s: "Scene", pool: str, stopped_at: int, squares: int, by_speed: int) -> None:
    """Finish a move after an obstacle, unless that has thrown the pool somewhere else."""
    if s[COMPLETION, pool] == stopped_at:
        travel(s, pool, squares, by_speed)


def face_again(s: "Scene", pool: str) -> None:
    """At the start of a turn, queue whatever covers the pool's square."""
    for placed in nearby(s, pool):
        if not s[FACED, pool, placed.name]:
            s.then(meet, pool, placed.name)


def _still_there(s: "Scene", pool: str, name: str) -> Placed | None:
    return next((p for p in nearby(s, pool) if p.name == name), None)


@task("meet obstacle")
def meet(s: "Scene", pool: str, name: str) -> None:
    placed = _still_there(s, pool, name)
    if placed is None or s[FACED, pool, name] or _expired(s, pool, placed):
        return
    obstacle = placed.obstacle
    if obstacle.qualities.limited_occurrence:
        if not s[slots.ENGAGED, pool, name]:
            s[slots.ENGAGED, pool, name] = True
            s.add((slots.ARRIVALS, name), 1)
        elif obstacle.single and obstacle.type != "obstruction":
            return
    s[FACED, pool, name] = True
    for unit in rollers(s, pool, placed):
        if not (obstacle.single or obstacle.once):
            s[CLEARED, unit, name] = False
        s.then(_confront, pool, unit, name)


def become_aware(s: "Scene", unit: str, placed: Placed) -> None:
    s[AWARE, unit, placed.name] = True
    s[KNOWN, s.rules.side_of(unit), placed.known] = True


@task("confront obstacle")
def _confront(s: "Scene", pool: str, unit: str, name: str) -> None:
    placed = _still_there(s, pool, name)
    if placed is None or s[CLEARED, unit, name]:
        return
    noticed = s[AWARE, unit, name]
    if not noticed:
        text = f" {placed.obstacle.text}".rstrip()
        s.say("MOV-08", f"{unit} reaches {name}.{text}", kind="story", fact=placed.known)
        noticed = _notices(s, unit, placed)
        become_aware(s, unit, placed)
    able = any(not lasting.prevented(s, who, "acting") for who in s.rules.members(s, unit))
    if noticed and able and not placed.trial.qualities.unavoidable:
        s.wait_for("bypass", unit, name)
    else:
        strike(s, unit, placed, unaware=not noticed)


def _notices(s: "Scene", unit: str, placed: Placed) -> bool:
    obstacle = placed.obstacle
    details = {"rule": "MOV-10", "purpose": "to notice", "dc_fact": GM_ONLY, "fact": placed.known}
    for who in s.rules.members(s, unit):
        check = notice_check(s, who, obstacle.notice, obstacle.qualities, **details)
        if check and not lasting.prevented(s, who, "acting") and s.passes(check):
            return True
    return not obstacle.notice


def strike(s: "Scene", unit: str, placed: Placed, unaware: bool = False) -> None:
    """The obstacle's effect befalls those who did not get past it."""
    obstacle, creature = placed.obstacle, placed.trial.qualities.creature
    if obstacle.once:
        s[CLEARED, unit, placed.name] = True
    if unaware:
        s.say("MOV-10", f"{unit} is caught unaware.", kind="effect", fact=placed.known)
    effects.happen(s, obstacle.effect, placed.cause(s.rules.members(s, unit), unaware=unaware))
    if creature:
        tactics = creature.tactics or "It attacks: run it from its own stat block."
        s.say("MOV-12", f"{creature.name} is disturbed. {tactics}", kind="gm", fact=GM_ONLY)
        if creature.mobile:
            s[GONE, placed.name] = True
            s[slots.HUNTER, placed.name] = obstacle.span.start
            s.say("MOV-12", f"{creature.name} gives chase.", kind="effect", fact=placed.known)


def make_headway(s: "Scene", unit: str, placed: Placed, earned: int) -> None:
    """Count a passed bypass check, and let the unit by if that is enough."""
    name, trial = placed.name, placed.trial
    effects.run(s, placed.obstacle.passed, placed.cause(s.rules.members(s, unit)))
    if placed.obstacle.completion == "special":
        return
    total = s[slots.BYPASS, unit, name] = s[slots.BYPASS, unit, name] + earned
    if total < trial.needed or not s.rules.quotas_met(s, unit, trial):
        so_far = secret(GM_ONLY, f" ({total} of {trial.needed})")
        s.say("MOV-14", f"{unit} is not past {name} yet", so_far, ".", fact=placed.known)
        return
    s[CLEARED, unit, name] = True
    s[slots.BYPASS, unit, name] = 0
    pool = s.rules.pool(unit) if unit in s.rules.cast else unit
    if not behind(s, pool, placed):
        s[slots.SLOWED, pool, name] = False
    s.say("MOV-10", f"{unit} gets past {name}.", fact=placed.known)


@task("hunt")
def hunt(s: "Scene", name: str) -> None:
    """A mobile creature closes on the nearest pool, and catches all who share its square."""
    rules, placed, here = s.rules, s.rules.obstacle(s, name), s[slots.HUNTER, name]
    creature = placed.trial.qualities.creature
    if here < 0 or creature is None:
        return
    pools = [
        pool for pool in rules.pools() if rules.members(s, pool) and not rules.finished(s, pool)
    ]
    gap = min((s[COMPLETION, pool] - here for pool in pools), key=abs, default=0)
    reach = max(1, creature.speed // 10) + creature.advantage
    here = s[slots.HUNTER, name] = here + max(-reach, min(reach, gap))
    where = secret(PROGRESS, f" is on square {here}.", " moves.")
    s.say("MOV-12", creature.name, where, fact=placed.known)
    caught = tuple(who for p in pools if s[COMPLETION, p] == here for who in rules.members(s, p))
    if caught:
        s.say("MOV-12", f"{creature.name} attacks {', '.join(caught)}.", fact=placed.known)
        effects.run(s, creature.contact, placed.cause(caught, "MOV-12"))


@task("obstacle clock")
def run_clock(s: "Scene", pool: str, name: str) -> None:
    """Count a cycle against an obstacle's own time pressure."""
    placed = _still_there(s, pool, name)
    if placed and s[FACED, pool, name] and behind(s, pool, placed):
        s.add((slots.DELAY, pool, name), 1)
        if s[slots.DELAY, pool, name] == placed.obstacle.time_pressure:
            s.say("MOV-11", f"Time runs out at {name}.", kind="effect", fact=placed.known)
            cause = placed.cause(s.rules.members(s, pool), "MOV-11")
            effects.run(s, placed.obstacle.time_out or placed.obstacle.effect.effects, cause)
