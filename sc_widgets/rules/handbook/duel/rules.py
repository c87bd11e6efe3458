"""A verbal duel: how it starts, takes turns and ends."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, Self

from sc_widgets.core import gm, turns
from sc_widgets.core.actions import Action
from sc_widgets.core.characters import Character, Party
from sc_widgets.core.checks import Check
from sc_widgets.core.duration import counted
from sc_widgets.core.errors import unknown
from sc_widgets.core.events import GM, RIVALS, Lens
from sc_widgets.core.play import OUTCOME
from sc_widgets.core.rules import DAMAGE, Counter, Policy, Rules, Stretch
from sc_widgets.core.schema import Json
from sc_widgets.core.skills import PATHFINDER
from sc_widgets.core.turns import ACTOR, CYCLE
from sc_widgets.core.view import Ending, Row, Section, View
from sc_widgets.rules.handbook import tables
from sc_widgets.rules.handbook.duel import (
    audience,
    board,
    edges,
    edits,
    floor,
    hardships,
    lineup,
    moves,
    onlookers,
    score,
    slots,
    stat_block,
    unattended,
)
from sc_widgets.rules.handbook.duel.lineup import PARTY
from sc_widgets.rules.handbook.duel.schema import DuelChallenge
from sc_widgets.rules.handbook.duel.sheets import best_skill
from sc_widgets.rules.handbook.duel.slots import Debate


class Duel(Rules[DuelChallenge]):
    skills = PATHFINDER
    open_score = True
    title = "Verbal duel"
    cycle_rule, ending_rule = "DUEL-04", "DUEL-03"
    actions_per_cycle = 2
    cycle_slots = (slots.STAND_IN, slots.SEEDERS, slots.HELPERS)
    actions = (
        *(moves.TakeOn, moves.Speak, moves.Yield, moves.PassOpening, moves.Concede),
        *(moves.Reroll, moves.Keep, moves.Forfeit),
        *(audience.Study, audience.Seed, onlookers.Aid, onlookers.Dispel, onlookers.Listen),
        *gm.COMMON_ACTIONS,
        *edits.EDITS,
        hardships.Inflict,
    )

    def __init__(self, challenge: DuelChallenge, party: Party) -> None:
        base = self._base_cr = challenge.base_cr or min(party.level, tables.MAX_CR)
        self.rating = tables.shifted(base, challenge.cr_shift)
        self.cr = tables.whole(self.rating)
        self.rivals = challenge.rivals
        if isinstance(number := challenge.opposition, int):
            self.rivals = lineup.generate_duelists(lineup.share_of(base, number), number)
        super().__init__(challenge, party)
        self.opposition_policy = challenge.opposition_plays
        self.biases = challenge.biases
        self._best_skills: dict[tuple[str, tuple[str, ...]], str] = {}
        self.teams = lineup.form_teams(challenge, party, self.rivals)
        self.team_of = {
            who: key for key, team in self.teams.items() for who in team.duelists + team.onlookers
        }
        for name in challenge.assignments:
            lineup.tactics_of(self.character(name), challenge)
        for name in challenge.social_standing:
            if name not in self.cast and name not in self.teams:
                raise unknown("character or side", name, [*self.cast, *self.teams])
        #: Each duelist's tactics, with the skill behind each. Onlookers have no entry.
        self.tactics = {
            who: lineup.tactics_of(self.cast[who], challenge)
            for team in self.teams.values()
            for who in team.duelists
        }

    def opposition(self) -> Iterable[Character]:
        return (*self.rivals, *self.challenge.supporters)

    def revised(self, challenge: DuelChallenge | None = None, party: Party | None = None) -> Self:
        if party and not challenge and party.characters[:-1] == self.party.characters:
            # A latecomer watches, however well she would have duelled, and leaves the CR alone.
            kept = self.fielding(self.teams[PARTY].duelists)
            challenge = self.challenge.revised(cr=self._base_cr, **kept)
        return super().revised(challenge, party)

    def fielding(self, duelists: Sequence[str]) -> Json:
        """The challenge's keys that make these the party's duelists, however many they are."""
        qualities = self.challenge.qualities
        if qualities.team:
            qualities = qualities.revised(team=len(duelists))
        return {"duelists": duelists, "qualities": qualities}

    # Look-ups

    def facing(self, team: str) -> str:
        """The other side, in a duel of two."""
        return next(other for other in self.teams if other != team)

    def outranks(self, who: str, other: str) -> bool:
        listed = self.challenge.social_standing

        def place(name: str) -> int:
            names = (each for each in (name, self.team_of[name]) if each in listed)
            return next(map(listed.index, names), len(listed))

        return place(who) < place(other)

    def total_fact(self, who: str) -> str:
        """The secret that a duelist's total would give away: players know their own dice."""
        return slots.BIASES if self.challenge.audience and self.sides.get(who) == "party" else ""

    def best_check(
        self, who: str, skills: tuple[str, ...], dc: int, modifier: int, **details: Any
    ) -> Check:
        """An ordinary check from the sheet, with the best of `skills` that `who` can try."""
        if (who, skills) not in self._best_skills:
            self._best_skills[who, skills] = best_skill(self.cast[who], skills)
        return self.check(who, self._best_skills[who, skills], dc, modifier, **details)

    def deadline(self, s: Debate) -> int | None:
        cycles = self.challenge.time_pressure
        return cycles and max(1, cycles + s[slots.DEADLINE_SHIFT])

    # The cycle

    def initiative(self, s: Debate) -> tuple[Check, ...]:
        return tuple(
            self.check(who, "initiative", None, rule="DUEL-01", fact=self.guard(who))._replace(
                bonus=sheet.initiative_bonus + max(0, sheet.modifier("int") - sheet.modifier("dex"))
            )
            for who, sheet in self.cast.items()
        )

    def began(self, s: Debate) -> None:
        floor.seat_duelists(s)
        for who in self.tactics:
            edges.gain(s, who, *edges.starting(s, who))
        if self.challenge.audience:
            audience.first_look(s)
        s.then(turns.begin_cycle)

    def allowance(self, s: Debate, who: str) -> int:
        if self.challenge.qualities.multidirectional and s[slots.OUT, self.team_of[who]]:
            return 0
        return self.actions_per_cycle * (2 if s[slots.STAND_IN] == who else 1)

    def turn_began(self, s: Debate, who: str) -> None:
        floor.call_on(s, who)

    def cycle_ended(self, s: Debate) -> None:
        for each in self.challenge.qualities.imbued:
            if s[slots.SUPPRESSED, each.spell]:
                s.add((slots.SUPPRESSED, each.spell), -1)
        deadline = self.deadline(s)
        if deadline and s[CYCLE] >= deadline:
            s.say("DUEL-03", "Time is up, and nobody has won.")
            self.finish(s, "draw")
        elif s.dice.narrating:
            hardships.outstay(s)

    def settle(self, s: Debate) -> None:
        score.judge(s)

    def decider(self, s: Debate) -> str:
        return str(s.waiting[1]) if s.waiting else s[ACTOR]

    def choose(self, s: Debate, policy: Policy) -> Action:
        return unattended.choose(s, policy)

    # For the GM and the page

    def stretches(self, s: Debate) -> dict[str, Stretch]:
        exchange = Stretch("Auto-play this exchange", s[slots.EXCHANGES])
        return {"exchange": exchange} | super().stretches(s)

    def counters(self, s: Debate) -> dict[str, Counter]:
        found = {}
        for key, team in self.teams.items():
            found[f"score|{key}"] = self._score_counter(s, key)
            found[f"resolve|{key}"] = Counter(
                f"What it takes to beat {team.label}",
                score.resolve(s, key),
                partial(s.add, (slots.RESOLVE_SHIFT, key)),
            )
        if s[slots.SPEAKER]:
            found["dc"] = Counter("The DC to beat", s[slots.DC], partial(s.add, slots.DC))
            found["ante"] = Counter.plain(s, "The ante", slots.ANTE)
        if deadline := self.deadline(s):
            extend = partial(s.add, slots.DEADLINE_SHIFT)
            found["deadline"] = Counter("Cycles allowed", deadline, extend)
        for who in self.tactics:
            found[f"penalty|{who}"] = Counter.plain(s, f"{who}'s penalty", (slots.PENALTY, who))
            found[f"damage|{who}"] = Counter.plain(s, f"{who}'s damage", (DAMAGE, who))
        return found

    def _score_counter(self, s: Debate, team: str) -> Counter:
        label = self.teams[team].label
        if self.challenge.qualities.drains:
            left = score.left(s, team)
            return Counter(f"{label}'s momentum", left, lambda by: score.against(s, team, -by))
        foe = self.facing(team)
        return Counter(f"{label}'s successes", s[slots.LOST, foe], partial(score.against, s, foe))

    def facts(self, s: Debate) -> dict[str, str]:
        found = {slots.BIASES: "the audience's biases"} if self.challenge.audience else {}
        found[slots.GOAL] = "what it takes to beat the opposition"
        found[RIVALS] = "the opposition's tactics, edges and rolls"
        if self.challenge.time_pressure:
            found[slots.DEADLINE] = "the deadline"
        return found | {slots.STAKES: "the stakes"}

    def standing(self, s: Debate) -> dict[str, int]:
        return board.standing(s)

    def prompt(self, s: Debate, lens: Lens = GM) -> str:
        return board.prompt(s, lens) or super().prompt(s, lens)

    def tags(self, s: Debate, who: str, lens: Lens) -> Iterable[str]:
        yield from board.tags(s, who, lens)
        if s[DAMAGE, who]:
            yield f"{s[DAMAGE, who]} damage"

    def ending(self, s: Debate, lens: Lens) -> Ending:
        outcome, challenge = s[OUTCOME], self.challenge
        results = {
            "won": Row("Benefit", challenge.benefit),
            "lost": Row("Penalty", challenge.penalty),
        }
        result = results.get(outcome, Row("Result", "Neither the benefit nor the penalty applies."))
        rows = (result, Row("It took", counted(s[CYCLE], "cycle")))
        xp = tables.xp(self.rating) if outcome == "won" else 0
        return Ending(outcome, self.endings[outcome], tuple(row for row in rows if row.text), xp)

    def draw(self, s: Debate, lens: Lens, view: View) -> View:
        return board.draw(s, lens, view)

    def stat_block(self, lens: Lens) -> tuple[Section, ...]:
        return stat_block.sections(self, lens)
