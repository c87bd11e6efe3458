"""Baseball's ball in play: the catch, the run to first base, the tag, and the runners."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, TypeAlias

from sc_widgets.core.actions import Action, Group, Offer, pick
from sc_widgets.core.checks import Check, Modifier
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.expression import Pool
from sc_widgets.core.play import Play, task
from sc_widgets.core.rules import Policy
from sc_widgets.core.state import Slot
from sc_widgets.core.turns import ACTOR
from sc_widgets.rules.handbook.contests import ball, moves, reactions, rolls, scoring, strain, zones
from sc_widgets.rules.handbook.contests.ball import CATCHING, FIELDING
from sc_widgets.rules.handbook.contests.games import dugout
from sc_widgets.rules.handbook.contests.reactions import Opening
from sc_widgets.rules.handbook.contests.schema import MELEE, RANGED
from sc_widgets.rules.handbook.contests.slots import PLAYED, POSSESSION, REACTED
from sc_widgets.rules.handbook.contests.zones import BALL, HOLDER

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.contests.games.baseball import Baseball

Game: TypeAlias = "Play[Baseball]"

HOME, MOUND, FIRST, SECOND, THIRD = "home", "mound", "first base", "second base", "third base"
LEFT, CENTER, RIGHT = "left field", "center field", "right field"
#: Where a d8 of 1 to 7 sends a hit, with the penalty to catch it there.
LANDINGS = {MOUND: 0, FIRST: -2, THIRD: -2, SECOND: -4, RIGHT: -4, LEFT: -4, CENTER: -6}
NEIGHBOURS = {
    HOME: (MOUND, FIRST, THIRD),
    MOUND: (HOME, FIRST, SECOND, THIRD),
    FIRST: (HOME, MOUND, SECOND, RIGHT),
    SECOND: (MOUND, FIRST, THIRD, LEFT, CENTER, RIGHT),
    THIRD: (HOME, MOUND, SECOND, LEFT),
    LEFT: (THIRD, SECOND, CENTER),
    CENTER: (SECOND, LEFT, RIGHT),
    RIGHT: (FIRST, SECOND, CENTER),
}
BASES = (1, 2, 3)
DODGING = "dodge"
DODGE_PENALTY = -10

#: Who stands on each base.
BASE = Slot("baseball base", "")
OUTS = Slot("baseball outs", 0)
#: The runs of each half-inning.
RUNS = Slot("baseball runs", 0, record=True)
#: The reactions that the batter still needs to reach first base; 0 once safe or out.
TO_GO = Slot("baseball to go", 0)
BATTER_OUT = Slot("baseball batter out", False)
GIVEN_UP = Slot("baseball given up", False)
#: The Acrobatics result, if any, that stands as the batter's AC against the next tag.
DODGE = Slot[tuple[int, ...]]("baseball dodge", ())
EACH_TURN = (TO_GO, BATTER_OUT, GIVEN_UP, DODGE)


def put_out(s: Game, rule: str, how: str) -> None:
    s.add(OUTS, 1)
    s[BATTER_OUT], s[TO_GO] = True, 0
    if s.dice.narrating:
        text = f"{s[ACTOR]} is out {how}: {s[OUTS]} down."
        s.say(rule, text, kind="effect", who=s[ACTOR])


def advance(s: Game, batter: str) -> None:
    """Every runner moves up a base, and `batter`, if any, takes first."""
    for base in reversed(BASES):
        s.then(_move_up, base)
    if batter:
        s.then(_take_first, batter)


@task("baseball move up")
def _move_up(s: Game, base: int, bases: int = 1) -> None:
    if runner := s[BASE, base]:
        s[BASE, base] = ""
        if base + bases in BASES:
            s[BASE, base + bases] = runner
        else:
            s.then(_come_home, runner)
            s.then(dugout.rejoin, runner)


@task("baseball take first")
def _take_first(s: Game, batter: str) -> None:
    s[BASE, 1] = batter


@task("baseball come home")
def _come_home(s: Game, runner: str) -> None:
    s.say("BASE-01", f"{runner} comes home.", who=runner)
    if s.dice.narrating:
        s.add((RUNS, s[PLAYED]), 1)
    scoring.earn(s, runner, 1, "BASE-01")


@task("baseball hit")
def hit(s: Game, total: int, critical: bool) -> None:
    face = 8 if critical else s.dice.throw(Pool(1, 8), "where the hit goes")
    rolled = "" if critical else f": d8 {face}"
    if face == 8:
        s.say("BASE-02", f"A home run{rolled}.", kind="effect")
        for base in reversed(BASES):
            s.then(_move_up, base, 4)
        s.then(_come_home, s[ACTOR])
        return
    zone = s[BALL] = list(LANDINGS)[face - 1]
    s.say("BASE-02", f"The ball flies to the {zone} zone{rolled}.")
    moves.invite_block(s, s.rules.standing_in(s, 1 - s[POSSESSION], zone), total, "hit")
    s.then(_land)


@task("baseball land")
def _land(s: Game) -> None:
    blocked, fielder = moves.block_result(s)
    if blocked:
        put_out(s, "BASE-03", f"to {fielder}'s catch")
        return
    s.rules.come_loose(s, s[BALL])
    s[TO_GO] = 1 if s.rules.challenge.house_rules.one_reaction_to_first else 3
    s.then(_wave)


def _steps_to_tag(s: Game, who: str) -> int:
    """The reactions that a fielder needs: to move, to pick up, and to tag."""
    return 1 if s[HOLDER] else 2 if s.rules.zone_of(s, who) == s[BALL] else 3


def _fielders(s: Game, waves: int) -> list[str]:
    """Who could still get the batter out, with this many waves of reactions to go."""
    if s[GIVEN_UP]:
        return []
    if s[HOLDER]:
        return reactions.able(s, [s[HOLDER]])
    team = 1 - s[POSSESSION]
    near = s.rules.standing_in(s, team, s[BALL]) if waves >= 2 else []
    far = s.rules.standing_in(s, team, *NEIGHBOURS[s[BALL]]) if waves >= 3 else []
    return reactions.able(s, near + far)


@task("baseball wave")
def _wave(s: Game) -> None:
    if waves := s[TO_GO]:
        s.then(_race, waves, *_fielders(s, waves)[:1])
        s.then(_wave)
    elif not s[BATTER_OUT]:
        s.say("BASE-03", f"{s[ACTOR]} is safe at first base.", kind="effect", who=s[ACTOR])
        advance(s, s[ACTOR])
    elif s[OUTS] < 3:
        advance(s, "")


@task("baseball race")
def _race(s: Game, waves: int, *fielder: str) -> None:
    reactions.wave(s, [s[ACTOR], *fielder], _react, waves)


@task("baseball react")
def _react(s: Game, who: str, waves: int) -> None:
    if not s[TO_GO]:
        return
    if s.rules.team_of[who] != s[POSSESSION]:
        if fielders := _fielders(s, waves):
            reactions.ask(s, FIELDING, fielders)
    elif reactions.left(s, who) > 0:
        s.add((REACTED, who), 1)
        s.add(TO_GO, -1)
    elif s.rules.push_limit[who] and strain.push(s, who):
        s.add(TO_GO, -1)
    else:
        put_out(s, "BASE-03", "short of first base")


def _armour(s: Game) -> int:
    return s.rules.cast[s[ACTOR]].defence("ac").value


def _tag_check(s: Game, who: str, modifier: int) -> Check:
    skill = MELEE if s.rules.zone_of(s, who) == FIRST else RANGED
    [dc] = s[DODGE] or (_armour(s),)
    check = rolls.scoring_check(s, who, skill, dc, "BASE-04", f"to tag {s[ACTOR]}", modifier)
    return check._replace(dc_fact=s.rules.guard(s[ACTOR]))


def _dodge_bonus(s: Game) -> int:
    return s.rules.bonus(s[ACTOR], "Acrobatics") + DODGE_PENALTY


class Tag(moves.ContestMove):
    kind = "tag"
    rule = "BASE-04"
    occasions = (FIELDING,)

    def objection(self, s: Game) -> str:
        if s[HOLDER] != self.actor:
            raise SkillChallengeError(f"{self.actor} does not have the ball.")
        return reactions.bar_to_reacting(s, self.actor)

    def check(self, s: Game) -> Check:
        return _tag_check(s, self.actor, self.modifier)

    def play(self, s: Game, opening: Opening) -> None:
        if not reactions.spend(s, self.actor):
            return
        if 20 + _dodge_bonus(s) > _armour(s) and reactions.able(s, [s[ACTOR]]):
            reactions.ask(s, DODGING, [s[ACTOR]])
        s.then(_tag, self.actor, self.modifier)


class Dodge(moves.ContestMove):
    kind = "dodge"
    rule = "BASE-04"
    occasions = (DODGING,)

    def check(self, s: Game) -> Check:
        who = self.actor
        check = rolls.plain_check(s, who, "Acrobatics", None, "BASE-04", "to dodge", self.modifier)
        return check.plus(Modifier(DODGE_PENALTY, "on the run"))

    def play(self, s: Game, opening: Opening) -> None:
        if reactions.spend(s, self.actor):
            s[DODGE] = (s.dice.resolve(rolls.total, self.check(s)),)


@task("baseball tag")
def _tag(s: Game, who: str, modifier: int) -> None:
    check = _tag_check(s, who, modifier)
    s[DODGE] = ()
    if s.passes(rolls.spent(s, check)):
        put_out(s, "BASE-04", f"to {who}'s tag")
    elif check.name == RANGED:
        s.rules.come_loose(s, FIRST)


def options(s: Game, opening: Opening) -> Iterator[Offer]:
    first = opening.who[0]
    price = reactions.price(s, first)
    if opening.choice == DODGING:
        yield Offer(Dodge(actor=first), "Dodge", detail=f"{price}; replaces AC {_armour(s)}")
    elif opening.choice == CATCHING:
        yield Offer(ball.Catch(actor=first), "Catch", detail=price)
    elif s[HOLDER]:
        yield Offer(Tag(actor=first), "Tag the batter", detail=price)
        if s.rules.challenge.pass_ and (mates := s.rules.teammates(s, first)):
            blanks = (pick("target", "To", [(n, f"{n} ({s.rules.zone_of(s, n)})") for n in mates]),)
            yield Offer(ball.PassBall(actor=first, target=mates[0]), "Pass", "more", price, blanks)
        near = NEIGHBOURS[s[BALL]]
        move = zones.ChangeZone(actor=first, zone=near[0])
        yield Offer(move, "Run with the ball", "more", price, (pick("zone", "To", near),))
    else:
        for who in opening.who:
            move_in = _steps_to_tag(s, who) == 3
            label = f"{who} runs to it" if move_in else f"{who} picks it up"
            group: Group = "more" if move_in and who != first else "main"
            yield Offer(_go_for_it(s, who), label, group, reactions.price(s, who))
    labels = {DODGING: "Trust to armour", CATCHING: "Let it go", FIELDING: "Let them run"}
    yield Offer(moves.Decline(actor=first), labels[opening.choice])


def _go_for_it(s: Play[Any], who: str) -> Action:
    if s[HOLDER]:
        return Tag(actor=who)
    if _steps_to_tag(s, who) == 2:
        return zones.PickUp(actor=who)
    return zones.ChangeZone(actor=who, zone=s[BALL])


def pick_move(s: Game, opening: Opening, policy: Policy) -> Action | None:
    first = opening.who[0]
    if opening.choice == DODGING:
        better = 10 + _dodge_bonus(s) > _armour(s)
        return Dodge(actor=first) if better and reactions.willing(s, [first], policy) else None
    if opening.choice == CATCHING:
        return ball.Catch(actor=first) if reactions.willing(s, [first], policy) else None
    for who in opening.who:
        if _steps_to_tag(s, who) <= reactions.left(s, who):
            return _go_for_it(s, who)
    return None
