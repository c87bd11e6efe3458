"""Rules of thumb for a duel that plays itself. docs/rules/verbal-duels.md states them."""

from sc_widgets.core.actions import Action
from sc_widgets.core.checks import Check
from sc_widgets.core.exact import chance
from sc_widgets.core.rules import Policy
from sc_widgets.core.turns import ACTOR
from sc_widgets.rules.handbook.duel import checks, edges, exchange, floor, score
from sc_widgets.rules.handbook.duel.audience import Seed, Study, knows_biases
from sc_widgets.rules.handbook.duel.checks import Argument
from sc_widgets.rules.handbook.duel.lineup import PARTY
from sc_widgets.rules.handbook.duel.moves import (
    Forfeit,
    Keep,
    PassOpening,
    Reroll,
    Speak,
    TakeOn,
    Yield,
    arguments,
    can_open,
)
from sc_widgets.rules.handbook.duel.onlookers import Aid, Listen
from sc_widgets.rules.handbook.duel.slots import (
    AID,
    ANTE,
    EDGES,
    FLOOR,
    FOE,
    SHUNNED,
    SPEAKER,
    STUDIED,
    Debate,
)
from sc_widgets.rules.handbook.duel.tactics import TACTICS

#: How often a counter that succeeds is reckoned to win the exchange, less how often it loses.
_STAYING_POWER = 0.5
#: Three rerolls of one check.
_AID_ENOUGH = 9


def choose(s: Debate, policy: Policy) -> Action:
    if question := Forfeit.question(s):
        return Forfeit(edge=min(s[EDGES, question[0]], key=lambda edge: edge == edges.ANY))
    if s.waiting:
        return _second_thoughts(s, policy)
    who = s[ACTOR]
    unread = policy == "teamwork" and s.rules.challenge.audience and not knows_biases(s, who)
    if unread and not s[STUDIED, who]:
        return Study(actor=who)
    if not floor.holds(s, who):
        helping = policy == "teamwork" and who not in s.rules.tactics
        return s.recall(_help, who) if helping else Listen(actor=who)
    if s[SPEAKER]:
        return _answer(s, who, policy)
    if not can_open(s, who):
        return PassOpening(actor=who)
    if not s[FOE]:
        return TakeOn(actor=who, foe=_next_in_line(s, who))
    return _open(s, who, policy)


def _next_in_line(s: Debate, who: str) -> str:
    """The side that comes next round the table, so that no side is picked on."""
    teams = list(s.rules.teams)
    own = teams.index(s.rules.team_of[who])
    return min(floor.targets(s), key=lambda team: (teams.index(team) - own) % len(teams))


def _reckoned(s: Debate, argument: Argument, policy: Policy) -> Check:
    """The check as its side sees it. Only the party's `simple` play knows hidden biases."""
    check = checks.build(s, argument)
    all_knowing = policy == "simple" and s.rules.team_of[argument.who] == PARTY
    if all_knowing or not s.rules.biases or knows_biases(s, argument.who):
        return check
    return check._replace(modifiers=tuple(each for each in check.modifiers if not each.fact))


def _net(check: Check) -> int:
    return check.bonus + check.extra


def _needs_twenty(check: Check) -> bool:
    return _net(check) + 19 < (check.dc or 0)


def _rerolls(s: Debate, argument: Argument) -> int:
    return sum(edges.usable(s, argument.who, argument.tactic).values())


def _open(s: Debate, who: str, policy: Policy) -> Action:
    owed = score.unmet_quotas(s) if s.rules.team_of[who] == PARTY else []

    def merit(argument: Argument) -> tuple[bool, int]:
        worth = _net(_reckoned(s, argument, policy))
        if policy == "teamwork":
            worth += 2 * (
                exchange.spoils(argument.tactic, 2).successes + bool(_rerolls(s, argument))
            )
        return argument.tactic in owed, worth

    openers = (each for each in arguments(s, who) if TACTICS[each.tactic].opens)
    return Speak.of(max(openers, key=merit))


def _answer(s: Debate, who: str, policy: Policy) -> Action:
    options = [each for each in arguments(s, who) if policy == "teamwork" or not each.gamble]
    if not options:
        return Yield(actor=who)
    reckoned = {each: _reckoned(s, each, policy) for each in options}
    if s.rules.team_of[who] == PARTY:
        owed = score.unmet_quotas(s)
        options = [a for a in options if a.tactic in owed and chance(reckoned[a]) >= 0.5] or options
    price = exchange.at_stake(s, yielded=True).successes
    fatal = price >= score.left(s, s[FLOOR])
    if policy == "simple":
        best = max(options, key=lambda each: _net(reckoned[each]))
        hopeless = _needs_twenty(reckoned[best])
    else:
        worths = {each: _worth(s, each, reckoned[each]) for each in options}
        best = max(options, key=lambda a: (0 if fatal else worths[a], _net(reckoned[a])))
        hopeless = worths[best] < -price
    return Yield(actor=who) if hopeless and not fatal else Speak.of(best)


def _worth(s: Debate, argument: Argument, check: Check) -> float:
    """The successes that a counter is reckoned to gain, less those that it risks."""
    tries = 1 if _needs_twenty(check) else 1 + _rerolls(s, argument)
    passing = 1 - (1 - chance(check)) ** tries
    ante = s[ANTE] + 1 + (argument.tactic == "emotional appeal")
    gain = _STAYING_POWER * exchange.spoils(argument.tactic, ante).successes
    loss = exchange.at_stake(s, yielded=False).successes
    if argument.gamble and argument.tactic == "wit":
        loss += 1
    elif argument.gamble:
        gain = 0
    return passing * gain - (1 - passing) * loss


def _second_thoughts(s: Debate, policy: Policy) -> Action:
    argument, result = exchange.unpack(*Keep.question(s))
    edge = next(iter(edges.usable(s, argument.who, argument.tactic)), "")
    if not edge:
        return Keep()
    if not result.passed:
        fatal = exchange.at_stake(s, yielded=False).successes >= score.left(s, s[FLOOR])
        again = fatal or not _needs_twenty(_reckoned(s, argument, policy))
    elif policy == "teamwork" and not s[SPEAKER]:
        die = result.total - _net(checks.build(s, argument))
        again = die <= (10 if edge == edges.AIDED else 5)
    else:
        again = False
    return Reroll(edge=edge) if again else Keep()


def _help(s: Debate, who: str) -> Action:
    if s.rules.challenge.audience and not s[SHUNNED, who]:
        seed = next(Seed.likely(s, who), None)
        if seed and not seed.objection(s) and chance(seed.check(s)) >= 0.5:
            return seed
    for ally in sorted(floor.present(s, s.rules.team_of[who]), key=lambda ally: s[AID, ally]):
        aid = Aid(actor=who, duelist=ally)
        if s[AID, ally] < _AID_ENOUGH and not aid.objection(s):
            return aid
    return Listen(actor=who)
