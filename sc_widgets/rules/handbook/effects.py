"""Carrying out the effects that a challenge file describes."""

from collections.abc import Sequence
from functools import singledispatch
from typing import TYPE_CHECKING

from sc_widgets.core.dice import Dice, percent
from sc_widgets.core.duration import counted, rounds
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.events import GM_ONLY, secret
from sc_widgets.core.expression import MAX_DICE, Pool
from sc_widgets.core.play import OUTCOME
from sc_widgets.core.turns import AWAY
from sc_widgets.rules.handbook import attempts, harm, knowledge, lasting, slots
from sc_widgets.rules.handbook.attempts import MODIFIERS
from sc_widgets.rules.handbook.cause import THE_PHASE, Cause, gauge, holds
from sc_widgets.rules.handbook.lasting import FOREVER, PHASE_END, Lasting
from sc_widgets.rules.handbook.schema import effects as verbs
from sc_widgets.rules.handbook.schema.effects import Effect
from sc_widgets.rules.handbook.schema.elements import Described
from sc_widgets.rules.handbook.trial import Trial

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.base import Scene

#: Counters that set each other off stop here.
MAX_DEPTH = 20


def happen(s: "Scene", described: Described, cause: Cause) -> None:
    if described.text:
        s.say(cause.rule, described.text, kind="story", fact=cause.fact)
    run(s, described.effects, cause)


def run(s: "Scene", effects: Sequence[Effect], cause: Cause) -> None:
    if cause.depth > MAX_DEPTH:
        raise SkillChallengeError(f"The effects of {cause.name} set each other off without end.")
    for effect in effects if cause.who else ():
        reached = _reached(s, effect.who, cause)
        who = tuple(name for name in reached if holds(s, effect.when, name))
        if who:
            _apply(effect, s, cause._replace(who=who))
        if isinstance(effect, verbs.Branch):
            others = tuple(name for name in reached if name not in who)
            run(s, effect.otherwise, cause._replace(who=others))


def _reached(s: "Scene", who: verbs.Who, cause: Cause) -> tuple[str, ...]:
    rules = s.rules
    if who == "them":
        return cause.who
    if who == "ally":
        return (cause.ally,) if cause.ally else ()
    if who == "random":
        return (cause.who[_one_of(s, len(cause.who), cause)],)
    present = [name for name in rules.cast if not s[AWAY, name]]
    if who == "square":
        squares = {s[slots.COMPLETION, rules.pool(name)] for name in cause.who}
        level = (name for name in present if s[slots.COMPLETION, rules.pool(name)] in squares)
        # Those who have finished are safe from what a later arrival sets off.
        return tuple(n for n in level if n in cause.who or not rules.finished(s, rules.pool(n)))
    side = rules.sides[cause.who[0]] if who == "allies" else who
    return tuple(name for name in present if side in ("everyone", rules.sides[name]))


def _one_of(s: "Scene", choices: int, cause: Cause) -> int:
    return s.dice.throw(Pool(1, choices), cause.name) - 1 if choices > 1 else 0


def _tell(s: "Scene", cause: Cause, text: str, fact: str = "") -> None:
    s.say(cause.rule, text, kind="effect", fact=fact or cause.fact)


def _rolled(dice: Dice, amount: str, label: str, rule: str) -> int:
    value, working = dice.roll(amount, label)
    if working != str(value):
        dice.say(rule, f"For {label}: {working}", fact=GM_ONLY)
    return value


def _amount(s: "Scene", amount: str, cause: Cause) -> int:
    return s.dice.resolve(_rolled, amount, cause.name, cause.rule)


def _pools(s: "Scene", cause: Cause, trial: Trial | None = None) -> list[str]:
    """Each pool once, so that a group is not moved once for every member."""
    return list(dict.fromkeys(s.rules.pool(name, trial) for name in cause.who))


def _trials(s: "Scene", npc: str | None, cause: Cause) -> list[Trial]:
    """The NPC named, or else the one who set it off, or else all that earns completion."""
    return [s.rules.trial_for(npc, cause.trial)] if npc or cause.trial else s.rules.goals()


def _split(
    s: "Scene", cause: Cause, passed: list[str], good: Sequence[Effect], bad: Sequence[Effect]
) -> None:
    run(s, bad, cause._replace(who=tuple(name for name in cause.who if name not in passed)))
    run(s, good, cause._replace(who=tuple(passed)))


def count(s: "Scene", name: str, change: int, cause: Cause) -> None:
    """Change a counter, and set off what its file says about the numbers that it passes."""
    counter, slot = s.rules.challenge.counters[name], s.rules.gauge_slot(name)
    if slot is slots.SCORE and not s.dice.narrating:
        return
    before = gauge(s, name)
    after = counter.clamped(before + change)
    s[slot, name] = after - counter.start
    _tell(s, cause, f"{name}: {counter.label(after) or after}.", s.rules.gauge_fact(name))
    for mark in sorted(counter.at, reverse=after < before):
        if before < mark <= after or after <= mark < before:
            run(s, counter.at[mark], cause._replace(name=name, depth=cause.depth + 1))


def _grant(s: "Scene", cause: Cause, new: Lasting, cycles: str | None = None) -> str:
    """Give `new` to everyone concerned, and return the words for how long it lasts."""
    if cycles is not None:
        new = new._replace(cycles=max(1, _amount(s, cycles, cause)))
    elif cause.lasts != THE_PHASE:
        new = new._replace(cycles=cause.lasts)
    else:
        new = new._replace(anchor=PHASE_END)
    for who in cause.who:
        lasting.grant(s, who, new)
    if new.anchor == PHASE_END:
        return " for this phase"
    return "" if new.cycles == FOREVER else f" for {counted(new.cycles, 'cycle')}"


@singledispatch
def _apply(effect: Effect, s: "Scene", cause: Cause) -> None:
    raise NotImplementedError(type(effect))


@_apply.register(verbs.Branch)
def _branch(effect: verbs.Branch, s: "Scene", cause: Cause) -> None:
    run(s, effect.then, cause)


@_apply.register(verbs.Say)
def _say(effect: verbs.Say, s: "Scene", cause: Cause) -> None:
    s.say(cause.rule, effect.say, kind="story", fact=cause.fact)


@_apply.register(verbs.TellGm)
def _note(effect: verbs.TellGm, s: "Scene", cause: Cause) -> None:
    s.say(cause.rule, f"{', '.join(cause.who)}: {effect.note}", kind="gm", fact=GM_ONLY)


@_apply.register(verbs.AskGm)
def _ask(effect: verbs.AskGm, s: "Scene", cause: Cause) -> None:
    yes = s.dice.confirm(cause.rule, f"{', '.join(cause.who)}: {effect.ask}", effect.default)
    run(s, effect.then if yes else effect.otherwise, cause)


@_apply.register(verbs.Chance)
def _chance(effect: verbs.Chance, s: "Scene", cause: Cause) -> None:
    label = f"of {effect.of or cause.name}"
    lucky: list[str] = []
    for group in [(who,) for who in cause.who] if effect.each else [cause.who]:
        if s.dice.resolve(percent, effect.chance, label, cause.rule, GM_ONLY):
            lucky += group
    _split(s, cause, lucky, effect.then, effect.otherwise)


@_apply.register(verbs.OneOf)
def _random(effect: verbs.OneOf, s: "Scene", cause: Cause) -> None:
    run(s, effect.one_of[_one_of(s, len(effect.one_of), cause)], cause)


@_apply.register(verbs.SavingThrow)
def _save(effect: verbs.SavingThrow, s: "Scene", cause: Cause) -> None:
    passed = [who for who in cause.who if harm.saves(s, who, effect.save, effect, cause)]
    _split(s, cause, passed, effect.passed, effect.failed)


@_apply.register(verbs.SkillCheck)
def _check(effect: verbs.SkillCheck, s: "Scene", cause: Cause) -> None:
    passed = []
    for who in cause.who:
        check = attempts.best_check(
            s, who, effect.check, rule=cause.rule, dc_fact=GM_ONLY, fact=cause.fact
        )
        if check and s.passes(check._replace(purpose=secret(cause.fact, f"({cause.name})"))):
            passed.append(who)
    _split(s, cause, passed, effect.passed, effect.failed)


@_apply.register(verbs.Attack)
def _attack(effect: verbs.Attack, s: "Scene", cause: Cause) -> None:
    hit = [who for who in cause.who if harm.attack_hits(s, who, effect, cause)]
    _split(s, cause, hit, effect.hit, effect.miss)


@_apply.register(verbs.Damage)
def _damage(effect: verbs.Damage, s: "Scene", cause: Cause) -> None:
    times = min(gauge(s, effect.per), MAX_DICE) if effect.per else 1
    victims = cause.who[:1] if effect.to else cause.who
    for who in victims * times:
        saved = effect.save is not None and harm.saves(s, who, effect.save, effect, cause)
        if saved and effect.on_save == "none":
            continue
        if effect.to:
            _damage_counter(s, effect.to, harm.Blow.of(s, who, effect, cause, saved), cause)
        else:
            harm.hurt(s, who, effect, cause, saved)


def _damage_counter(s: "Scene", name: str, blow: harm.Blow, cause: Cause) -> None:
    fact = s.rules.gauge_fact(name) or cause.fact
    blow = blow._replace(victim=f"The count of {name}", fact=fact, amount_fact="")
    if s.rules.gauge_slot(name) is slots.GAUGE:
        count(s, name, s.dice.resolve(harm.roll_damage, blow), cause)
    else:
        s.add((slots.SCORE, name), s.dice.aside(harm.roll_damage, blow))


@_apply.register(verbs.Shift)
def _move(effect: verbs.Shift, s: "Scene", cause: Cause) -> None:
    for pool in _pools(s, cause):
        change = _amount(s, effect.move, cause)
        if change < 0:
            change = max(change, min(0, effect.floor - s[slots.COMPLETION, pool]))
        s.rules.shift(s, pool, change, cause.rule)


@_apply.register(verbs.Place)
def _move_to(effect: verbs.Place, s: "Scene", cause: Cause) -> None:
    for pool in _pools(s, cause):
        s.rules.place(s, pool, effect.move_to, cause.rule)


@_apply.register(verbs.Halt)
def _halt(effect: verbs.Halt, s: "Scene", cause: Cause) -> None:
    for pool in _pools(s, cause):
        s[slots.HALTED, pool] = True
        _tell(s, cause, f"{pool} can earn no more squares this cycle.")


@_apply.register(verbs.Slow)
def _slow(effect: verbs.Slow, s: "Scene", cause: Cause) -> None:
    for pool in _pools(s, cause):
        s[slots.SLOWED, pool, cause.obstacle] = True
        _tell(s, cause, f"{pool} is in difficult terrain, at half speed.")


@_apply.register(verbs.Spoil)
def _spoil(effect: verbs.Spoil, s: "Scene", cause: Cause) -> None:
    s[slots.SPOILED] = True
    _tell(s, cause, f"{', '.join(cause.who)} loses the attempt.")


@_apply.register(verbs.Inflict)
def _condition(effect: verbs.Inflict, s: "Scene", cause: Cause) -> None:
    time = _grant(s, cause, Lasting("condition", effect.condition, fact=cause.fact), effect.cycles)
    _tell(s, cause, f"{', '.join(cause.who)}: {effect.condition}{time}.")


@_apply.register(verbs.Clear)
def _clear(effect: verbs.Clear, s: "Scene", cause: Cause) -> None:
    for who in cause.who:
        lasting.cure(s, who, effect.clear, cause.rule)


@_apply.register(verbs.Clock)
def _clock(effect: verbs.Clock, s: "Scene", cause: Cause) -> None:
    change = _amount(s, effect.clock, cause)
    s.add(slots.CLOCK, change)
    words = f"{counted(abs(change), 'cycle')} {'sooner' if change < 0 else 'later'}"
    _tell(s, cause, f"Time runs out {words}.", "deadline")


@_apply.register(verbs.Frequency)
def _frequency(effect: verbs.Frequency, s: "Scene", cause: Cause) -> None:
    lasting.rescale(s, s.rules.frequency(s), rounds(effect.frequency))
    s[slots.FREQUENCY] = rounds(effect.frequency)
    _tell(s, cause, f"Each cycle now takes {effect.frequency}.")


@_apply.register(verbs.RaiseDc)
def _raise_dc(effect: verbs.RaiseDc, s: "Scene", cause: Cause) -> None:
    s.add((slots.DC_SHIFT, effect.of, effect.at or ""), effect.raise_dc)
    where = f" at {effect.at}" if effect.at else ""
    _tell(s, cause, f"DCs for {effect.of}{where} change by {effect.raise_dc:+}.", GM_ONLY)


@_apply.register(verbs.Bonus)
def _bonus(effect: verbs.Bonus, s: "Scene", cause: Cause) -> None:
    skill, npc = effect.skill or "", effect.npc or ""
    new = Lasting("bonus", effect.label or cause.name, effect.bonus, skill, effect.on, npc)
    time = _grant(s, cause, new._replace(fact=MODIFIERS), effect.cycles)
    checks = f"{skill or effect.on} checks{f' with {npc}' if npc else ''}"
    _tell(s, cause, f"{', '.join(cause.who)}: {effect.bonus:+} on {checks}{time}.", MODIFIERS)


@_apply.register(verbs.Unlock)
def _unlock(effect: verbs.Unlock, s: "Scene", cause: Cause) -> None:
    for skill, dc in effect.unlock.items():
        only = lasting.ONLY if effect.only else ""
        new = Lasting("skill", skill, dc.value(s.rules.cr), only, effect.on, effect.npc or "")
        time = _grant(s, cause, new._replace(fact=cause.fact))
        _tell(s, cause, f"{', '.join(cause.who)} may use {skill} for {effect.on}{time}.")


@_apply.register(verbs.Tally)
def _count(effect: verbs.Tally, s: "Scene", cause: Cause) -> None:
    if effect.to is None:
        change = _amount(s, effect.by, cause)
    else:
        change = _amount(s, effect.to, cause) - gauge(s, effect.count)
    count(s, effect.count, change, cause)


@_apply.register(verbs.Demerit)
def _demerits(effect: verbs.Demerit, s: "Scene", cause: Cause) -> None:
    for pool in _pools(s, cause):
        s.rules.demerit(s, pool, effect.demerits)


@_apply.register(verbs.Earn)
def _earn(effect: verbs.Earn, s: "Scene", cause: Cause) -> None:
    for trial in _trials(s, effect.npc, cause):
        for pool in _pools(s, cause, trial):
            s.rules.shift(s, pool, _amount(s, effect.earn, cause), cause.rule, trial)


@_apply.register(verbs.ShiftSway)
def _sway(effect: verbs.ShiftSway, s: "Scene", cause: Cause) -> None:
    for trial in _trials(s, effect.npc, cause):
        for pool in _pools(s, cause, trial):
            s.rules.shift_sway(s, pool, trial, effect.sway, cause.rule)


@_apply.register(verbs.Separate)
def _separate(effect: verbs.Separate, s: "Scene", cause: Cause) -> None:
    for who in cause.who:
        s[slots.ABSENT, who, effect.separate] = True
    _tell(s, cause, f"{effect.separate} must be found again.")


@_apply.register(verbs.RaiseAdvantage)
def _advantage(effect: verbs.RaiseAdvantage, s: "Scene", cause: Cause) -> None:
    for who in cause.who:
        value = effect.advantage + sum(old.value for old in lasting.held(s, who, "advantage"))
        new = Lasting("advantage", "extra advantage", value, cycles=1, fact=GM_ONLY)
        lasting.grant(s, who, new)
    _tell(s, cause, f"{', '.join(cause.who)}: {effect.advantage:+} to the advantage cap.", GM_ONLY)


@_apply.register(verbs.Remove)
def _remove(effect: verbs.Remove, s: "Scene", cause: Cause) -> None:
    s[slots.GONE, effect.remove] = True
    s[slots.HUNTER, effect.remove] = slots.HUNTER.default
    _tell(s, cause, f"{effect.remove} is out of the way.", f"{effect.remove}|known")


@_apply.register(verbs.Disclose)
def _reveal(effect: verbs.Disclose, s: "Scene", cause: Cause) -> None:
    for trial in _trials(s, effect.npc, cause):
        for side in dict.fromkeys(s.rules.sides[who] for who in cause.who):
            knowledge.learn(s, side, s.rules.clues(trial, effect.reveal), 1, cause.rule)


@_apply.register(verbs.End)
def _end(effect: verbs.End, s: "Scene", cause: Cause) -> None:
    if not s[OUTCOME]:
        s.rules.finish(s, effect.end)
