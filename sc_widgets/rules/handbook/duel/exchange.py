"""One exchange: rolling an argument, raising the ante, and what the winner takes."""

from typing import Any, NamedTuple

from sc_widgets.core.duration import counted
from sc_widgets.core.events import secret
from sc_widgets.core.play import OUTCOME, task
from sc_widgets.core.rules import EARNED
from sc_widgets.rules.handbook.duel import checks, edges, floor, hardships, score, slots
from sc_widgets.rules.handbook.duel.checks import Argument, Result
from sc_widgets.rules.handbook.duel.lineup import MENTAL, PARTY
from sc_widgets.rules.handbook.duel.slots import ANTE, FLOOR, FOE, PRIMED, SPEAKER, TACTIC, Debate
from sc_widgets.rules.handbook.duel.tactics import TACTICS

#: The choices that can hold up an exchange.
REROLL, FORFEIT = "duel reroll", "duel forfeit"
_EXTRA_EDGE = {"flattery": edges.ANY, "logic": "logic", "spurious argument": edges.SET_UP}


class Spoils(NamedTuple):
    successes: int
    edges: tuple[str, ...]
    #: Whether the winning skill takes the repetition penalty.
    wears: bool


def spoils(tactic: str, ante: int, primed: bool = False, yielded: bool = False) -> Spoils:
    """What winning an exchange with `tactic` pays."""
    if tactic == "allegory" and primed and yielded:
        return Spoils(ante + 2, (), True)
    if tactic == "flattery":
        ante = max(0, ante - 2)
    if tactic == "mockery" and primed:
        ante += 1
    extra = (_EXTRA_EDGE[tactic],) if tactic in _EXTRA_EDGE else ()
    return Spoils(ante, (edges.ANY, *extra), not (tactic == "baiting" and yielded))


def at_stake(s: Debate, yielded: bool) -> Spoils:
    """What the argument that stands takes from a foe who yields, or who fails to counter."""
    return spoils(s[TACTIC], s[ANTE] + (not yielded), s[PRIMED], yielded)


def attempt(s: Debate, argument: Argument) -> None:
    """Roll, then offer a reroll if the duelist has an edge and might want to spend it."""
    check = checks.build(s, argument)
    result, shown = s.dice.resolve(checks.roll, check)
    if s.dice.narrating:
        s[slots.TRAIL] = (*s[slots.TRAIL], (argument.who, argument.tactic, shown, result.passed))
    poor = result.total - check.bonus - check.extra <= 10 and not _ends_it(argument)
    wanted = not result.passed or poor or s.rules.challenge.always_offer_edges
    if wanted and edges.usable(s, argument.who, argument.tactic):
        s.wait_for(REROLL, *argument, *result)
    else:
        s.then(stand, *argument, *result)


def unpack(*fields: Any) -> tuple[Argument, Result]:
    """An argument and its result, from the flat form in which the agenda holds them."""
    split = len(Argument._fields)
    return Argument(*fields[:split]), Result(*fields[split:])


def _ends_it(argument: Argument) -> bool:
    return argument.tactic == "red herring" and argument.gamble


@task("duel roll stands")
def stand(s: Debate, *fields: Any) -> None:
    argument, result = unpack(*fields)
    who, tactic = argument.who, argument.tactic
    if not result.passed:
        _miss(s, argument, result)
    else:
        if s.rules.team_of[who] == PARTY and tactic in score.unmet_quotas(s):
            s.add((slots.QUOTA, tactic), 1)
        if _ends_it(argument):
            _win(s, who, tactic, s[SPEAKER], spoils(tactic, 0))
            _open_next(s, who, winner_opens=True, winner=s[FLOOR], loser=s[FOE])
        else:
            _raise(s, who, tactic, result.total)
    s[slots.AID, who] = 0


def _raise(s: Debate, who: str, tactic: str, total: int) -> None:
    countering = bool(s[SPEAKER])
    mocked = s.rules.biases.get(s[TACTIC], 0) if tactic == "mockery" else 0
    rise = 1 + (countering and tactic == "emotional appeal") - (mocked > 0)
    s.add(ANTE, rise)
    s[PRIMED] = mocked < 0 or (tactic == "allegory" and not countering)
    s[SPEAKER], s[TACTIC], s[slots.DC] = who, tactic, total
    s[FLOOR], s[FOE] = s[FOE], s[FLOOR]
    if s.dice.narrating:
        s.say(
            "DUEL-04" if rise == 1 else TACTICS[tactic].rule,
            f"{who}'s {tactic} stands",
            secret(s.rules.total_fact(who), f" at DC {total}"),
            f". The ante is {s[ANTE]}.",
            who=who,
        )
    floor.end_turn(s, who)


def _miss(s: Debate, argument: Argument, result: Result) -> None:
    rules, who = s.rules, argument.who
    if result.natural_one and rules.challenge.qualities.critical_fumble:
        again = checks.build(s, argument)._replace(purpose="to confirm", rule="DUEL-23")
        if not s.passes(again):
            cost = max(0, *map(rules.cast[s[SPEAKER]].modifier, MENTAL))
            s.dice.amend(", a critical fumble")
            score.against(s, s[FOE], -cost, "DUEL-23", "For the fumble, ")
    if argument.tactic == "wit" and argument.gamble:
        score.against(s, s[FLOOR], 1, "DUEL-22", "The joke misfires: ")
        if result.missed_by_five:
            s[slots.FELL_FLAT, who] = True
            s.say("DUEL-22", f"{who}'s wit is at -2 for the rest of the duel.", who=who)
    if rules.challenge.backlash and rules.team_of[who] == PARTY:
        hardships.suffer(s, who, rules.challenge.backlash, "Backlash")
    lose(s, who, yielded=False)


def lose(s: Debate, who: str, yielded: bool) -> None:
    """`who` loses the exchange to the argument that stands."""
    tactic = s[TACTIC]
    _win(s, s[SPEAKER], tactic, who, at_stake(s, yielded))
    _open_next(s, who, winner_opens=False, winner=s[FOE], loser=s[FLOOR])
    if tactic == "psychological manipulation" and not s[OUTCOME]:
        kinds = set(s[slots.EDGES, who])
        if len(kinds) > 1 and not s[slots.OUT, s.rules.team_of[who]]:
            s.wait_for(FORFEIT, who)
        elif kinds:
            forfeit(s, who, min(kinds))


def forfeit(s: Debate, who: str, edge: str) -> None:
    edges.spend(s, who, edge)
    which = secret(s.rules.guard(who), f" {edges.limit(edge)}")
    s.say("DUEL-18", f"{who} is shaken, and loses an edge", which, ".", kind="effect", who=who)


def _win(s: Debate, who: str, tactic: str, loser: str, won: Spoils) -> None:
    rules = s.rules
    s.add((slots.LOST, rules.team_of[loser]), won.successes)
    s.add((EARNED, who), won.successes)
    s.add(slots.EXCHANGES, 1)
    edges.gain(s, who, *won.edges)
    if won.wears:
        s.add((slots.REPEATS, who, rules.tactics[who][tactic].name), 1)
    if rules.challenge.qualities.team:
        s.add((slots.TEAM_WINS, who), 1)
    if s.dice.narrating:
        s[slots.LAST_WIN] = f"{who} won the last exchange with {tactic}, for {won.successes}."
        text = f"{who} wins the exchange with {tactic}: {in_words(s, who, loser, won)}."
        s.say("DUEL-04", text, kind="effect", who=who, earned=won.successes)
    if tactic == "presence":
        score.against(s, rules.team_of[who], -1, "DUEL-17", "Presence tells: ")


def in_words(s: Debate, winner: str, loser: str, won: Spoils) -> str:
    """`Roy gains 3 successes and 1 edge`."""
    text = score.in_words(s, s.rules.team_of[loser], won.successes)
    if not won.edges:
        return text
    joint = f", and {winner} gains" if s.rules.challenge.qualities.drains else " and"
    return f"{text}{joint} {counted(len(won.edges), 'edge')}"


def _open_next(s: Debate, actor: str, winner_opens: bool, winner: str, loser: str) -> None:
    score.judge(s)
    if s[OUTCOME]:
        s.wipe(SPEAKER, TACTIC, slots.DC, ANTE, PRIMED)
        return
    if winner_opens or s[slots.OUT, loser] or len(floor.remaining(s)) > 2:
        floor.give(s, winner, spared=loser)
    else:
        floor.give(s, loser)
    if not floor.holds(s, actor):
        floor.end_turn(s, actor)
