"""Pig wrestling: each contestant has a run at the pig, and the quickest pin wins."""

from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import Field

from sc_widgets.core import turns
from sc_widgets.core.actions import Action, Offer
from sc_widgets.core.checks import Check, Modifier
from sc_widgets.core.duration import Duration, counted
from sc_widgets.core.events import Lens
from sc_widgets.core.play import Play, task
from sc_widgets.core.rules import Policy
from sc_widgets.core.schema import Json, Model, Name, Number
from sc_widgets.core.state import Slot
from sc_widgets.core.view import Row
from sc_widgets.rules.handbook.contests import moves, order, reactions, rolls, scoring
from sc_widgets.rules.handbook.contests.base import SHARED_ACTIONS, SHORT
from sc_widgets.rules.handbook.contests.reactions import Opening
from sc_widgets.rules.handbook.contests.relay import LAP, RUNNERS, Relay, RelayChallenge
from sc_widgets.rules.handbook.contests.schema import (
    GRAPPLE,
    Consequence,
    Initiative,
    ScoringSkills,
    Several,
    dcs,
)

FREE, GRAPPLED, PINNED = range(3)
HOLDS = ("free", "grappled", "pinned")
MUD = -4
STEADY_DC = 20
SURE_FOOTED = ("acrobatic steps", "freedom of movement", "ignores difficult terrain")

HOLD = Slot("pig hold", FREE)
#: How this turn's try at steadying went: `steady`, `unsteady` or nothing.
FOOTING = Slot("pig footing", "")
FALLEN = Slot("pig fallen", False)
GOING_AGAIN = Slot("pig going again", False)
#: Each team's quickest pin, as `(cycles, who)`.
QUICKEST = Slot[tuple[Any, ...]]("pig quickest", ())
#: The cycles that each finished run took; 0 for one with no pin.
TIME = Slot("pig time", -1, record=True)


class Animal(Model):
    name: Name = "The pig"
    #: Its bonus to escape, grease included.
    escape: Number = 9


class PigChallenge(RelayChallenge):
    nature = ("grapple", "")
    sizes = range(1, 5)

    initiative: Initiative = "rotational"
    #: The DC is the animal's CMD, grease included.
    scoring_skills: ScoringSkills = dcs(20, GRAPPLE)
    frequency: Duration = "1 round"
    points: Several = 1
    critical_fumble: Consequence = True
    animal: Animal = Field(default_factory=Animal)

    @property
    def target(self) -> None:
        """The one point is no race: the times are."""

    def skills_used(self) -> Iterator[str]:
        yield from (*super().skills_used(), "Acrobatics")


class Steady(moves.ContestMove):
    kind = "steady"
    rule = "PIG-02"
    closes = False

    def objection(self, s: Play["PigWrestling"]) -> str:
        if s[FOOTING]:
            return f"{self.actor} has already tried that this turn."
        return reactions.bar_to_reacting(s, self.actor)

    def check(self, s: Play["PigWrestling"]) -> Check:
        dc, purpose = STEADY_DC + s.rules.challenge.dc_shift, "to keep steady"
        return rolls.plain_check(s, self.actor, "Acrobatics", dc, "PIG-02", purpose, self.modifier)

    def play(self, s: Play["PigWrestling"], opening: Opening) -> None:
        s[FOOTING] = "unsteady"
        if not reactions.spend(s, self.actor):
            return
        result = s.dice.resolve(rolls.judge, self.check(s), ("success", "failure"), "shortfall")
        if result.passed:
            s[FOOTING] = "steady"
        elif result.value >= 5:
            s[FALLEN] = True
            s.say("PIG-02", f"{self.actor} slips, and will lose the next cycle.", kind="effect")


class Wrestle(moves.SkillMove):
    kind = "wrestle"
    rule = "PIG-01"

    def check(self, s: Play["PigWrestling"]) -> Check:
        purpose = "to pin" if s[HOLD] else ""
        check = rolls.scoring_check(
            s, self.actor, *self.chosen(s), "PIG-01", purpose, self.modifier
        )
        if s.rules.sure_footed(self.actor) or s[FOOTING] == "steady":
            return check
        return check.plus(Modifier(MUD, "mud"))

    def play(self, s: Play["PigWrestling"], opening: Opening) -> None:
        result = rolls.attempt(s, self.check(s), ("success", "failure"))
        if result.passed:
            s[HOLD] = min(PINNED, s[HOLD] + 1)
        elif result.confirmed:
            s[HOLD] = FREE
        elif not s[HOLD]:
            return
        s.say("PIG-01", f"{s.rules.challenge.animal.name} is {HOLDS[s[HOLD]]}.", kind="effect")


@task("pig struggle")
def _struggle(s: Play["PigWrestling"], who: str) -> None:
    animal, cmd = s.rules.challenge.animal, s.rules.cast[who].defence("cmd").value
    guard = s.rules.guard(who)
    check = Check(animal.name, "escape", animal.escape, cmd, (), "PIG-01", "", True, dc_fact=guard)
    if s.passes(check):
        s.add(HOLD, -1)
        s.say("PIG-01", f"{animal.name} is {HOLDS[s[HOLD]]}.", kind="effect")
    elif s[HOLD] == PINNED:
        s.then(_record_pin, who)


@task("pig pinned")
def _record_pin(s: Play["PigWrestling"], who: str) -> None:
    time, team = s[LAP] + 1, s.rules.team_of[who]
    s[TIME, who] = time
    s.say("PIG-01", f"The pin holds: {who} took {counted(time, 'cycle')}.", kind="effect", who=who)
    if not s[QUICKEST, team] or time < s[QUICKEST, team][0]:
        s[QUICKEST, team] = (time, who)


class PigWrestling(Relay[PigChallenge]):
    actions = (Steady, Wrestle, *SHARED_ACTIONS)
    board = "pig-wrestling"
    unit = "cycles to spare"
    defences = ("cmd",)
    turn_slots = (*Relay.turn_slots, FOOTING)
    run_slots = (HOLD, FALLEN)
    game_slots = (*Relay.game_slots, QUICKEST, TIME, GOING_AGAIN)
    scoring_event = "The team with the quickest pin scores the point."

    def sure_footed(self, who: str) -> bool:
        return any(self.cast[who].has(feature) for feature in SURE_FOOTED)

    def game_began(self, s: Play[Any]) -> None:
        self.begin_heat(s, [(who,) for who in order.in_play(s)])

    def turn_began(self, s: Play[Any], who: str) -> None:
        super().turn_began(s, who)
        s[TIME, who] = 0
        if s[FALLEN]:
            s[FALLEN] = False
            s.say("PIG-02", f"{who} spends the cycle getting up.", who=who)
            turns.end_turn(s, who)
            s[turns.STIRRED] = True

    def cycle_ended(self, s: Play[Any]) -> None:
        if s[HOLD]:
            s.then(_struggle, s[RUNNERS][0])
        super().cycle_ended(s)

    def cut_off(self, s: Play[Any]) -> bool:
        return s[HOLD] == PINNED

    def heat_ended(self, s: Play[Any]) -> None:
        teams = scoring.contenders(s)
        pins = {team: s[QUICKEST, team] for team in teams if s[QUICKEST, team]}
        best = min((time for time, _ in pins.values()), default=0)
        fastest = {team: who for team, (time, who) in pins.items() if time == best}
        if len(fastest) == 1:
            [(team, who)] = fastest.items()
            scoring.score(s, team, 1, "PIG-01", who)
            return
        # Weak wrestlers could go again for ever.
        question = "The tie-break has brought no pin. Is it a draw?"
        draw = not fastest and s[GOING_AGAIN] and s.dice.confirm("PIG-01", question, True)
        scoring.decide(s, list(fastest) or teams, draw)
        if not (draw or self.challenge.draws):
            s.wipe(QUICKEST, TIME)
            s[GOING_AGAIN] = True
            again = (who for who in order.in_play(s) if who in fastest.values() or not fastest)
            self.begin_heat(s, [(who,) for who in again])

    def plays(self, s: Play[Any], opening: Opening) -> Iterable[Offer]:
        who = opening.who[0]
        if not (s[FOOTING] or self.sure_footed(who)):
            yield Offer(Steady(actor=who), "Find a footing", detail="reaction: lifts the -4")
        yield from Wrestle(actor=who).each_skill(s, "Pin" if s[HOLD] else "Grapple")

    def pick_move(self, s: Play[Any], opening: Opening, policy: Policy) -> Action:
        who = opening.who[0]
        # From +8 on, a footing is found more often than a cycle is lost.
        nimble = self.bonus(who, "Acrobatics") - self.challenge.dc_shift >= 8
        if policy == "teamwork" and nimble and not (s[FOOTING] or self.sure_footed(who)):
            return Steady(actor=who)
        return Wrestle(actor=who)

    def standing(self, s: Play[Any]) -> dict[str, int]:
        pins = (s[QUICKEST, team] for team in range(len(self.teams)))
        return {str(n): self.challenge.run + 1 - pin[0] if pin else 0 for n, pin in enumerate(pins)}

    def score_text(self, s: Play[Any], team: int) -> str:
        pin = s[QUICKEST, team]
        return f"a pin in {counted(pin[0], 'cycle')}" if pin else "no pin"

    def is_short(self) -> bool:
        return self.challenge.run * self.challenge.match <= SHORT

    def cycles_in_a_game(self) -> int:
        return self.challenge.run * len(self.team_of)

    def clock(self, s: Play[Any]) -> str:
        return f"{' and '.join(s[RUNNERS])}'s run · cycle {s[LAP] + 1} of {self.challenge.run}"

    def particulars(self) -> Iterable[Row]:
        animal = self.challenge.animal
        yield Row("Scoring interval", f"{counted(self.challenge.run, 'cycle')} a contestant")
        yield Row(animal.name, f"escapes at {animal.escape:+}; the mud gives {MUD} to grapple it")

    def scoreboard(self, s: Play[Any], lens: Lens) -> Json:
        runs = [
            {"who": who, "side": self.sides[who], "time": s[TIME, who], "now": who in s[RUNNERS]}
            for who in self.shown(s)
        ]
        return {
            "animal": self.challenge.animal.name,
            "hold": HOLDS[s[HOLD]],
            "runs": runs,
            "lap": s[LAP] + 1,
            "laps": self.challenge.run,
        }
