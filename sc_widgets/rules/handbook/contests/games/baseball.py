"""Baseball: innings, the count, and the dugout's view of both. `diamond` has the ball in play."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice
from typing import Any

from pydantic import Field

from sc_widgets.core import turns
from sc_widgets.core.actions import Action, Offer
from sc_widgets.core.checks import Check, Modifier
from sc_widgets.core.events import Lens
from sc_widgets.core.play import OUTCOME, Play, task
from sc_widgets.core.rules import Counter, Policy, Stretch
from sc_widgets.core.schema import Json, Model, Some
from sc_widgets.core.skills import SkillName
from sc_widgets.core.state import Slot
from sc_widgets.core.turns import ACTOR, AWAY, BEGUN
from sc_widgets.core.view import Row
from sc_widgets.rules.handbook.contests import ball, moves, reactions, rolls, zones
from sc_widgets.rules.handbook.contests.base import SHARED_ACTIONS
from sc_widgets.rules.handbook.contests.games import diamond, dugout
from sc_widgets.rules.handbook.contests.games.diamond import BASE, BASES, MOUND, OUTS, RUNS
from sc_widgets.rules.handbook.contests.reactions import INITIAL, Opening
from sc_widgets.rules.handbook.contests.schema import (
    MELEE,
    RANGED,
    Consequence,
    Initiative,
    ScoringSkills,
    Several,
    dcs,
)
from sc_widgets.rules.handbook.contests.slots import (
    FOOLED,
    LINEUP,
    ORDER,
    PLAYED,
    POSSESSION,
)
from sc_widgets.rules.handbook.contests.zones import BALL, HOLDER

BALLS = Slot("baseball balls", 0)
STRIKES = Slot("baseball strikes", 0)
AT_BATS = Slot("baseball at bats", 0, record=True)


class HouseRules(Model):
    #: First base costs one reaction, like the others, and not three.
    one_reaction_to_first: bool = False


class BaseballChallenge(zones.FieldChallenge):
    nature = ("striking", "")
    sizes = range(9, 10)
    adjustable = ("fake_out", "dogpile", "critical_success")

    initiative: Initiative = "possession"
    scoring_skills: ScoringSkills = dcs(18, RANGED)
    innings: Several = 9
    dogpile: bool = True
    fake_out: Some[SkillName] = ("Acrobatics", "Bluff", "Sleight of Hand")
    critical_success: Consequence = True
    house_rules: HouseRules = Field(default_factory=HouseRules)

    @property
    def length(self) -> int:
        return 2 * self.innings

    def skills_used(self) -> Iterator[str]:
        yield from (*super().skills_used(), MELEE)


def _pitch_check(s: Play["Baseball"], pitcher: str, modifier: int) -> Check:
    skill, dc = s.rules.best(pitcher, s.rules.scoring_dcs)
    return rolls.scoring_check(s, pitcher, skill, dc, "BASE-02", "to pitch", modifier)


class Pitch(moves.ContestMove):
    """A pitch and any swing at it. It is the party's to call, whether it bats or pitches."""

    kind = "pitch"
    rule = "BASE-02"
    closes = False

    #: Go on until the batter hits, walks or is struck out.
    whole: bool = False

    def play(self, s: Play["Baseball"], opening: Opening) -> None:
        batting = self.actor == s[ACTOR]
        s.then(_pitch, self.whole, 0 if batting else self.modifier, self.modifier * batting)


@task("baseball pitch")
def _pitch(s: Play["Baseball"], whole: bool, pitching: int, batting: int) -> None:
    check = rolls.spent(s, _pitch_check(s, s.rules.pitcher(s), pitching))
    pitch = s.dice.resolve(rolls.judge, check, ("over the plate", "a ball"), "total")
    if pitch.passed:
        s.then(_swing, pitch.value, batting)
    else:
        s.then(_call_ball)
    if whole:
        s.then(_pitch_again, pitching, batting)


@task("baseball pitch again")
def _pitch_again(s: Play["Baseball"], pitching: int, batting: int) -> None:
    if not s[turns.SPENT, s[ACTOR]]:
        s.then(_pitch, True, pitching, batting)


@task("baseball swing")
def _swing(s: Play["Baseball"], pitch: int, modifier: int) -> None:
    batter = s[ACTOR]
    skill, dc = s.rules.best(batter, s.rules.scoring_dcs)
    check = rolls.scoring_check(s, batter, skill, max(dc, pitch), "BASE-02", "to bat", modifier)
    swing = rolls.attempt(s, rolls.opposing(s, check, "pitch"), ("a hit", "a strike"), "total")
    s[FOOLED, batter] = ""
    if swing.passed:
        turns.end_turn(s, batter)
        s.then(diamond.hit, swing.value, swing.confirmed)
    else:
        s.then(_call_strike)


@task("baseball ball")
def _call_ball(s: Play["Baseball"]) -> None:
    s.add(BALLS, 1)
    if s[BALLS] >= 4:
        turns.end_turn(s, s[ACTOR])
        s.say("BASE-02", f"Ball four: {s[ACTOR]} walks, and every runner with them.", who=s[ACTOR])
        diamond.advance(s, s[ACTOR])


@task("baseball strike")
def _call_strike(s: Play["Baseball"]) -> None:
    s.add(STRIKES, 1)
    if s[STRIKES] >= 3:
        turns.end_turn(s, s[ACTOR])
        diamond.put_out(s, "BASE-02", "on three strikes")


@task("baseball next batter")
def _next_batter(s: Play["Baseball"]) -> None:
    s.then(dugout.leave, s[ACTOR])
    if s[BASE, 1] != s[ACTOR]:
        s.then(dugout.rejoin, s[ACTOR])
    s.add(AT_BATS, 1)
    s.wipe(turns.SPENT, turns.TURN_BEGUN, ACTOR)
    s.then(_batter_up)


@task("baseball strand")
def _strand(s: Play["Baseball"], base: int) -> None:
    if runner := s[BASE, base]:
        s[BASE, base] = ""
        s.then(dugout.rejoin, runner)


@task("baseball batter up")
def _batter_up(s: Play["Baseball"]) -> None:
    turns.seat(s, s.rules.seating(s) if s[OUTS] < 3 else ())


class Baseball(zones.FieldGame[BaseballChallenge]):
    actions = (
        Pitch,
        moves.Block,
        diamond.Tag,
        diamond.Dodge,
        zones.PickUp,
        zones.ChangeZone,
        ball.PassBall,
        ball.Catch,
        moves.FakeOut,
        zones.ChangePost,
        *SHARED_ACTIONS,
    )
    board = "baseball"
    period = "half-inning"
    unit = "runs"
    defences = ("ac",)
    disguisable = ("pitch",)
    keeps_place = False
    tie_break = 2
    turn_slots = (*zones.FieldGame.turn_slots, BALL, BALLS, STRIKES, *diamond.EACH_TURN)
    game_slots = (BASE, OUTS, RUNS, *dugout.SLOTS)
    scoring_event = "A runner who gets round all the bases scores 1 point."

    @property
    def zones(self) -> Sequence[str]:
        return tuple(diamond.NEIGHBOURS)

    def formation(self, team: int) -> Sequence[str]:
        posts = (*diamond.LANDINGS, diamond.FIRST, diamond.THIRD)
        return list(islice(cycle(posts), len(self.rosters[team])))

    def neighbours(self, zone: str) -> Sequence[str]:
        return diamond.NEIGHBOURS[zone]

    def pitcher(self, s: Play[Any]) -> str:
        team = 1 - s[POSSESSION]
        return (self.standing_in(s, team, MOUND) or self.present(s, team) or self.rosters[team])[0]

    def may_take_turn(self, s: Play[Any], who: str) -> bool:
        return who in dugout.due(s, s[POSSESSION])

    def is_short(self) -> bool:
        """Every push in the field would make the next run to first base harder."""
        return False

    def game_began(self, s: Play[Any]) -> None:
        for team in (0, 1):
            dugout.fill(s, team, s[LINEUP, team])

    def seating(self, s: Play[Any]) -> Sequence[str]:
        return list(islice((who for who in dugout.due(s, s[POSSESSION]) if not s[AWAY, who]), 1))

    def settle(self, s: Play[Any]) -> None:
        if s[ACTOR] and (s[OUTS] >= 3 or not turns.actions_left(s, s[ACTOR])):
            s.then(_next_batter)

    def cycle_ended(self, s: Play[Any]) -> None:
        for base in reversed(BASES):
            s.then(_strand, base)
        s.wipe(OUTS, *self.turn_slots)
        s[POSSESSION] = 1 - s[POSSESSION]
        super().cycle_ended(s)

    # The pitch

    def _would_fake(self, s: Play[Any], pitcher: str) -> bool:
        if not self.challenge.fake_out or reactions.left(s, pitcher) < 1:
            return False
        skill, _ = moves.FakeOut(actor=pitcher).chosen(s)
        wiser = self.bonus(s[ACTOR], "Sense Motive") > self.bonus(pitcher, skill)
        return s[STRIKES] == 0 and not (wiser or s[FOOLED, s[ACTOR]])

    def to_play(self, s: Play[Any]) -> tuple[str, ...]:
        if not s[ACTOR]:
            return ()
        pitcher = self.pitcher(s)
        if s[AWAY, pitcher]:
            return (s[ACTOR],)
        scheming = self.opposition_policy == "teamwork" and self._would_fake(s, pitcher)
        return (pitcher,) if self.sides[pitcher] == "party" or scheming else (s[ACTOR],)

    def watchers(self, s: Play[Any], who: str, play: str) -> list[str]:
        return [s[ACTOR]] if s[ACTOR] and not s.waiting and who == self.pitcher(s) else []

    def options(self, s: Play[Any], opening: Opening) -> Iterable[Offer]:
        who = opening.who[0]
        if opening.choice == moves.BLOCKING:
            yield from moves.Block.for_opening(s, opening, "tries the catch")
        elif opening.choice != INITIAL:
            yield from diamond.options(s, opening)
        else:
            yield Offer(Pitch(actor=who), "One pitch")
            yield Offer(
                Pitch(actor=who, whole=True),
                "The whole at-bat",
                detail="to a hit, a walk or an out",
            )
            if not s[AWAY, pitcher := self.pitcher(s)]:
                fake = moves.FakeOut(actor=pitcher, before="pitch")
                yield from fake.offer(s, f"{pitcher} fakes out", "main" if pitcher == who else "gm")

    def pick_move(self, s: Play[Any], opening: Opening, policy: Policy) -> Action | None:
        who = opening.who[0]
        if opening.choice != INITIAL:
            return diamond.pick_move(s, opening, policy)
        if who != s[ACTOR] and policy == "teamwork" and self._would_fake(s, who):
            return moves.FakeOut(actor=who, before="pitch")
        return Pitch(actor=who, whole=True)

    # The ball in play

    def block_penalties(self, s: Play[Any]) -> tuple[Modifier, ...]:
        return (Modifier(diamond.LANDINGS[s[BALL]], s[BALL]),)

    def targets(self, s: Play[Any], who: str, action: str) -> list[str] | None:
        if action == "catch":
            return []
        return self.teammates(s, who) or None if s[HOLDER] == who else None

    def caught(self, s: Play[Any], who: str) -> None:
        self.take_hold(s, who)

    def dropped(self, s: Play[Any], who: str, action: str) -> None:
        self.come_loose(s, self.zone_of(s, who))

    def declined(self, s: Play[Any], opening: Opening) -> None:
        if opening.choice == ball.FIELDING:
            s[diamond.GIVEN_UP] = True
        super().declined(s, opening)

    # For the GM and the page

    def stretches(self, s: Play[Any]) -> dict[str, Stretch]:
        found = super().stretches(s)
        return found | {"half": found["half"]._replace(group="main")}

    def spans(self, s: Play[Any]) -> dict[str, tuple[str, object]]:
        return {
            "at-bat": ("at-bat", s[AT_BATS]),
            "half": ("half-inning", s[PLAYED]),
            "inning": ("inning", s[PLAYED] // 2),
        }

    def counters(self, s: Play[Any]) -> dict[str, Counter]:
        def counter(label: str, slot: Slot[int], most: int) -> Counter:
            return Counter(
                label, s[slot], lambda n: s.add(slot, max(-s[slot], min(n, most - s[slot])))
            )

        count = {"balls": counter("Balls", BALLS, 3), "strikes": counter("Strikes", STRIKES, 2)}
        return super().counters(s) | count | {"outs": counter("Outs", OUTS, 3)}

    def question(self, s: Play[Any], opening: Opening) -> str:
        if opening.choice == INITIAL:
            return f"{self.pitcher(s)} pitches to {s[ACTOR]}"
        if opening.choice == diamond.DODGING:
            return f"{s[HOLDER]} is about to tag {s[ACTOR]}"
        if opening.choice == ball.FIELDING:
            where = f"{s[HOLDER]} has the ball" if s[HOLDER] else f"The ball is loose at {s[BALL]}"
            return f"{where}, and {s[ACTOR]} is running"
        return super().question(s, opening)

    def clock(self, s: Play[Any]) -> str:
        inning, bottom = divmod(s[PLAYED], 2)
        limit = f" of {self.challenge.innings}" if inning < self.challenge.innings else ""
        return f"{'Bottom' if bottom else 'Top'} of inning {inning + 1}{limit}"

    def shown(self, s: Play[Any]) -> Sequence[str]:
        """Four seats, so that the buttons stay put: the fielder in play and the next batters."""
        if not s[ACTOR] or s[OUTCOME]:
            return self.party_players
        due = dugout.due(s, s[POSSESSION])
        fielders = (who for who in reactions.opening(s).who if who != s[ACTOR])
        return list(dict.fromkeys((next(fielders, self.pitcher(s)), s[ACTOR], *due)))[:4]

    def particulars(self) -> Iterable[Row]:
        yield Row("Scoring interval", f"{self.challenge.innings} innings of three outs a side")
        yield Row("Zones", ", ".join(self.zones))
        yield from super().particulars()
        yield Row("Tag", f"{MELEE} at first base, or else {RANGED.lower()}, against AC")

    def scoreboard(self, s: Play[Any], lens: Lens) -> Json:
        first = self.team_of[s[ORDER][0]] if s[BEGUN] else 0
        halves = s[PLAYED] + (s[BEGUN] and not s[OUTCOME])
        innings = range(max(self.challenge.innings, (halves + 1) // 2))
        lines = [
            (team, [s[RUNS, 2 * n + place] if 2 * n + place < halves else None for n in innings])
            for place, team in enumerate((first, 1 - first))
        ]
        batting = s[POSSESSION] if s[BEGUN] else 1
        return {
            "lines": lines,
            "batting": batting,
            "batter": "" if s[OUTCOME] else s[ACTOR],
            "runners": [s[BASE, base] for base in BASES],
            "fielders": {zone: self.standing_in(s, 1 - batting, zone) for zone in self.zones},
            "ball": s[BALL],
            "count": (("Balls", s[BALLS], 3), ("Strikes", s[STRIKES], 2), ("Outs", s[OUTS], 2)),
        }
