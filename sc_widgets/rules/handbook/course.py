"""Travelling square by square, and meeting, bypassing or suffering obstacles on the way."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from sc_widgets.core.actions import Blank, Offer
from sc_widgets.core.checks import Check
from sc_widgets.core.dice import Dice
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.events import GM_ONLY, secret
from sc_widgets.core.expression import Amount
from sc_widgets.core.play import Play, task
from sc_widgets.core.rules import KNOWN
from sc_widgets.core.schema import Name
from sc_widgets.core.turns import ACTOR
from sc_widgets.rules.handbook import attempts, effects, lasting, slots
from sc_widgets.rules.handbook.effects import Cause
from sc_widgets.rules.handbook.moves import HandbookMove, SkillMove, on_turn, other_skill_blanks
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
        skills, qualities = obstacle.bypass_skills, obstacle.qualities
        trial = Trial(obstacle.name, "bypass", cr, skills, obstacle.effort, obstacle, qualities)
        return cls(obstacle, trial)

    @property
    def name(self) -> str:
        return self.obstacle.name

    @property
    def known(self) -> str:
        return self.trial.fact("known")

    def cause(self, who: tuple[str, ...], rule: str = "MOV-13", unaware: bool = False) -> Cause:
        return Cause(who, self.name, rule, self.trial, unaware=unaware, fact=self.known)


def at_square(s: "Scene", pool: str, square: int) -> Iterator[Placed]:
    """The obstacles that cover `square` and can still trouble `pool`."""
    for placed in s.rules.obstacles(s):
        obstacle = placed.obstacle
        concerns = obstacle.affects in ("everyone", s.rules.side_of(pool))
        if concerns and obstacle.span.covers(square) and not s[GONE, obstacle.name]:
            yield placed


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


def _behind(s: "Scene", pool: str, placed: Placed) -> list[str]:
    return [unit for unit in rollers(s, pool, placed) if not s[CLEARED, unit, placed.name]]


def obstruction(s: "Scene", pool: str) -> Placed | None:
    """What bars the way on from the pool's square, if anything."""
    for placed in at_square(s, pool, s[COMPLETION, pool]):
        bars = placed.obstacle.type == "obstruction" and not _expired(s, pool, placed)
        if bars and _behind(s, pool, placed):
            return placed
    return None


def step_cost(s: "Scene", pool: str, square: int) -> int:
    """The squares of speed that it takes to leave `square`: two in difficult terrain."""
    names = ("", *(placed.name for placed in at_square(s, pool, square)))
    return 2 if any(s[slots.SLOWED, pool, name] for name in names) else 1


@task("travel")
def travel(s: "Scene", pool: str, squares: int, by_speed: int) -> None:
    """Go forward to the next obstacle or the end of the move. Terrain slows only `by_speed`."""
    rules = s.rules
    start = here = s[COMPLETION, pool]
    if rules.stuck(s, pool):
        return
    arriving: list[Placed] = []
    while here < rules.trial.needed and not arriving:
        cost = step_cost(s, pool, here) if by_speed else 1
        if squares < cost or rules.barrier(s, pool, here):
            break
        here, squares = here + 1, squares - cost
        arriving = [p for p in at_square(s, pool, here) if p.obstacle.span.start == here]
    if here > start:
        rules.place(s, pool, here, "MOV-01")
    for placed in arriving:
        s.then(meet, pool, placed.name)
    if arriving and squares:
        s.then(travel, pool, squares, by_speed)


def face_again(s: "Scene", pool: str) -> None:
    """At the start of a turn, queue whatever covers the pool's square."""
    for placed in at_square(s, pool, s[COMPLETION, pool]):
        if not s[FACED, pool, placed.name]:
            s.then(meet, pool, placed.name)


def _still_there(s: "Scene", pool: str, name: str) -> Placed | None:
    return next((p for p in at_square(s, pool, s[COMPLETION, pool]) if p.name == name), None)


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
    if noticed and not placed.trial.qualities.unavoidable and s.rules.members(s, unit):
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


def get_past(s: "Scene", unit: str, placed: Placed) -> None:
    s[CLEARED, unit, placed.name] = True
    s[slots.BYPASS, unit, placed.name] = 0
    pool = s.rules.pool(unit) if unit in s.rules.cast else unit
    if not _behind(s, pool, placed):
        s[slots.SLOWED, pool, placed.name] = False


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
    s.say("MOV-12", f"{creature.name} is on square {here}.", fact=placed.known)
    caught = tuple(who for p in pools if s[COMPLETION, p] == here for who in rules.members(s, p))
    if caught:
        s.say("MOV-12", f"{creature.name} attacks {', '.join(caught)}.", fact=placed.known)
        effects.run(s, creature.contact, placed.cause(caught, "MOV-12"))


@task("obstacle clock")
def run_clock(s: "Scene", pool: str, name: str) -> None:
    """Count a cycle against an obstacle's own time pressure."""
    placed = _still_there(s, pool, name)
    if placed and s[FACED, pool, name] and _behind(s, pool, placed):
        s.add((slots.DELAY, pool, name), 1)
        if s[slots.DELAY, pool, name] == placed.obstacle.time_pressure:
            s.say("MOV-11", f"Time runs out at {name}.", kind="effect", fact=placed.known)
            cause = placed.cause(s.rules.members(s, pool), "MOV-11")
            effects.run(s, placed.obstacle.time_out or placed.obstacle.effect.effects, cause)


def open_obstacle(s: "Scene") -> tuple[str, Placed] | None:
    """Who could roll to bypass what: the open choice, or what bars the acting character."""
    if waiting := s.waiting:
        return waiting[1], s.rules.obstacle(s, waiting[2])
    who = s[ACTOR]
    placed = obstruction(s, s.rules.pool(who)) if who else None
    if placed is None or placed.trial.qualities.unavoidable:
        return None
    units = [
        unit for unit in _behind(s, s.rules.pool(who), placed) if who in s.rules.members(s, unit)
    ]
    return (units[0], placed) if units else None


class Bypass(SkillMove):
    """A check to get past an obstacle: free when it is met, and a half-cycle for another try."""

    kind = "bypass"
    answers = "bypass"

    @classmethod
    def candidates(cls, s: "Scene") -> Iterator["Bypass"]:
        if found := open_obstacle(s):
            unit, placed = found
            for who in s.rules.members(s, unit) if s.waiting else (s[ACTOR],):
                skills = attempts.primary_skills(s, who, placed.trial)
                yield from (cls(actor=who, skill=skill) for skill in skills)

    @classmethod
    def offers(cls, s: "Scene") -> Iterable[Offer]:
        others: dict[str, Bypass] = {}
        for action in cls.candidates(s):
            others.setdefault(action.actor, action.revised(ruling="secondary"))
            label = f"{action.actor}: {action.skill}" if s.waiting else f"Bypass: {action.skill}"
            yield Offer(action, label)
        for who, action in others.items():
            label = f"{who}: another skill" if s.waiting else "Bypass with another skill"
            yield Offer(action, label, "more", blanks=other_skill_blanks(s, who))

    def _open(self, s: "Scene") -> tuple[str, Placed]:
        found = open_obstacle(s)
        if found is None:
            raise SkillChallengeError("There is no obstacle to bypass just now.")
        return found

    def trial(self, s: "Scene") -> Trial:
        return self._open(s)[1].trial

    def earner(self, s: "Scene") -> str:
        return self._open(s)[0]

    def cost(self, s: "Scene") -> int:
        return 0 if s.waiting else 1

    def objection(self, s: "Scene") -> str:
        unit, placed = self._open(s)
        if self.actor not in s.rules.members(s, unit):
            return f"It is {unit} that must get past {placed.name}."
        return super().objection(s)

    def check(self, s: "Scene") -> Check:
        placed, check = self._open(s)[1], super().check(s)
        raised = effects.augment(s, placed.name, "bypass DC", self.actor, use=False)
        purpose = secret(placed.known, f"to bypass {placed.name}")
        return check._replace(dc=(check.dc or 0) + raised, purpose=purpose, fact=placed.known)

    def act(self, s: "Scene") -> None:
        unit, placed = self._open(s)
        result = self.roll(s)
        if result is None:
            return
        effects.augment(s, placed.name, "bypass DC", self.actor)
        if s.waiting:
            s.chosen()
        if not result.earned:
            s.rules.missed(s, self.actor, placed.trial, result)
            strike(s, unit, placed)
            return
        effects.run(s, placed.obstacle.passed, placed.cause(s.rules.members(s, unit)))
        if placed.obstacle.completion == "special":
            return
        total = s[slots.BYPASS, unit, placed.name] = (
            s[slots.BYPASS, unit, placed.name] + result.earned
        )
        quotas = placed.trial.qualities.specific_completion or {}
        if total >= placed.trial.needed and all(
            s[slots.QUOTA, unit, placed.name, skill] >= amount for skill, amount in quotas.items()
        ):
            get_past(s, unit, placed)
            s.say("MOV-10", f"{unit} gets past {placed.name}.", fact=placed.known)
        else:
            of = secret(GM_ONLY, f" ({total} of {placed.trial.needed})")
            s.say("MOV-14", f"{unit} is not past {placed.name} yet", of, ".", fact=placed.known)


class Endure(HandbookMove):
    """Make no bypass check, and take what comes."""

    kind = "endure"
    answers = "bypass"

    @classmethod
    def offers(cls, s: "Scene") -> Iterable[Offer]:
        if waiting := s.waiting:
            actor = (s.rules.members(s, waiting[1]) or (s[ACTOR],))[0]
            yield Offer(cls(actor=actor), "No check", detail="take what comes")

    def cost(self, s: "Scene") -> int:
        return 0

    def refusal(self, s: "Scene") -> str:
        if not s.waiting:
            raise SkillChallengeError("There is no obstacle to face just now.")
        return ""

    def act(self, s: "Scene") -> None:
        _, unit, name = s.waiting
        placed = s.rules.obstacle(s, name)
        s.chosen()
        s.say("MOV-10", f"{unit} makes no check against {name}.", fact=placed.known)
        strike(s, unit, placed)


def _blow(dice: Dice, amount: str, who: str, name: str, hardness: int) -> int:
    rolled, working = dice.roll(amount, f"damage to {name}", who)
    dealt = max(0, rolled - hardness)
    less = secret(GM_ONLY, f" - {hardness} hardness = {dealt}" * bool(hardness))
    dice.say("MOV-14", f"{who} strikes {name}: {working}", less, who=who, fact=f"{name}|known")
    return dealt


class Smash(HandbookMove):
    """Attack a blockade. Its hardness comes off the damage."""

    kind = "smash"

    damage: Amount = "1d8"
    obstacle: Name

    @classmethod
    def offers(cls, s: "Scene") -> Iterable[Offer]:
        who = on_turn(s)
        placed = obstruction(s, s.rules.pool(who)) if who else None
        if placed and placed.obstacle.blockade:
            blanks = (Blank("damage", "Damage (a number, or dice)"),)
            yield Offer(cls(actor=who, obstacle=placed.name), "Break through", "more", "", blanks)

    def objection(self, s: "Scene") -> str:
        placed = s.rules.obstacle(s, self.obstacle)
        if not placed.obstacle.blockade:
            raise SkillChallengeError(f"{self.obstacle} has no hit points to attack.")
        near = placed.obstacle.span.covers(s[COMPLETION, s.rules.pool(self.actor)])
        return "" if near else f"{self.actor} is not at {self.obstacle}."

    def act(self, s: "Scene") -> None:
        placed = s.rules.obstacle(s, self.obstacle)
        if blockade := placed.obstacle.blockade:
            before = s[slots.HARM, placed.name]
            dealt = s.dice.resolve(_blow, self.damage, self.actor, placed.name, blockade.hardness)
            after = s[slots.HARM, placed.name] = min(blockade.hit_points, before + dealt)
            for _ in (
                range(after // blockade.per - before // blockade.per) if blockade.damaged else ()
            ):
                effects.run(s, blockade.damaged, placed.cause((self.actor,), "MOV-14"))
            if after == blockade.hit_points:
                s[GONE, placed.name] = True
                s.say("MOV-14", f"{placed.name} is destroyed.", kind="effect", fact=placed.known)
