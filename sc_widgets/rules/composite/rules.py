"""The composite rule set."""

from collections.abc import Iterable
from functools import cached_property

from sc_widgets.core.actions import Action
from sc_widgets.core.characters import Party
from sc_widgets.core.duration import counted
from sc_widgets.core.events import GM, Lens
from sc_widgets.core.gm import COMMON_ACTIONS
from sc_widgets.core.play import OUTCOME
from sc_widgets.core.rules import TIER, Counter, Policy
from sc_widgets.core.skills import FOURTH_EDITION
from sc_widgets.core.turns import ACTOR, CYCLE
from sc_widgets.core.view import Section, View
from sc_widgets.rules.common.choices import CarryOn, pause, stage_of
from sc_widgets.rules.common.edits import Describe
from sc_widgets.rules.common.fourth_edition import minion_xp
from sc_widgets.rules.common.resources import RESOURCES, SetResources, party_with_what_is_left
from sc_widgets.rules.common.system import System, slot_counter
from sc_widgets.rules.composite import board, moves, rounds, scoring, unattended
from sc_widgets.rules.composite.schema import TIERS, CompositeChallenge
from sc_widgets.rules.composite.scoring import Scene

#: How many rounds' worth of XP a result adds.
EXTRA_XP = {"disaster": -1, "miracle": 1}


class Composite(System[CompositeChallenge]):
    open_score = True
    title = "Composite challenge"
    cycle_rule, ending_rule = "CMP-03", "CMP-04"
    skills = FOURTH_EDITION
    endings = {tier: tier.capitalize() for tier in TIERS}
    wins = TIERS[1:]
    cycle_slots = (*scoring.ROUND_SLOTS, *scoring.SIDE_CHECK_SLOTS)
    actions = (
        *(moves.RollForPoints, moves.HeroicEffort, moves.GrantReroll, moves.TakeRole),
        *(moves.KeepRoll, moves.RaiseRoll, moves.Reroll, moves.ScoreRound, moves.BuyRoll, CarryOn),
        *COMMON_ACTIONS,
        *(moves.ChangeTerms, SetResources, Describe),
    )

    @cached_property
    def dc(self) -> int:
        return self.challenge.base_dc

    def rounds(self, s: Scene) -> int:
        return self.challenge.rounds + s[scoring.ADDED_ROUNDS]

    def in_last_round(self, s: Scene) -> bool:
        """Whether it is certain that no round follows this one."""
        return not self.challenge.map_maker and s.at_least(CYCLE, self.rounds(s))

    def cycle_began(self, s: Scene) -> None:
        if self.challenge.role and self.present(s):
            pause(s, rounds.ROLE)

    def turn_began(self, s: Scene, who: str) -> None:
        if self.challenge.required_check:
            s.then(rounds.required_check, who)

    def cycle_ended(self, s: Scene) -> None:
        if any(character.action_points is not None for character in self.party.characters):
            s.then(rounds.last_call)
        s.then(rounds.score_round)

    def finish(self, s: Scene, outcome: str) -> None:
        s[TIER] = self.endings[outcome]
        super().finish(s, outcome)

    def choose(self, s: Scene, policy: Policy) -> Action:
        return unattended.choose(s, policy)

    def party_after(self, s: Scene) -> Party:
        return party_with_what_is_left(s)

    def xp(self, s: Scene) -> int:
        challenge = self.challenge
        worth = challenge.rounds + EXTRA_XP.get(s[OUTCOME], 0)
        if challenge.xp is not None:
            return challenge.xp * worth // challenge.rounds
        # Someone who has left still took part if they scored.
        scorers = [
            who
            for who in self.cast
            if any(s[scoring.SHEET, who, number + 1] for number in range(s[CYCLE]))
        ]
        return minion_xp(challenge.level) * len({*self.present(s), *scorers}) * worth

    # For the GM and the page

    def counters(self, s: Scene) -> dict[str, Counter]:
        found = {
            "points": slot_counter(s, "Points this round", scoring.POINTS),
            "victory": slot_counter(s, "Victory points", scoring.VICTORY_POINTS),
            "modifier": slot_counter(s, "Group modifier", scoring.GROUP_MODIFIER),
        }
        for resource in RESOURCES:
            found |= resource.counters(s)
        return found

    def standing(self, s: Scene) -> dict[str, int]:
        return {"party": s[scoring.VICTORY_POINTS]}

    def prompt(self, s: Scene, lens: Lens = GM) -> str:
        stage, role = stage_of(s), self.challenge.role
        if stage == rounds.ROLE and role:
            return f"Who is the {role.name.lower()} this round?"
        if stage == rounds.LAST_CALL:
            return f"{counted(s[scoring.POINTS], 'point')} this round. Any action points?"
        if stage == rounds.EXTRA_ROLL:
            return f"{s.waiting[2]}'s extra roll"
        if stage:
            return f"Does {s.waiting[2]} keep that roll?"
        minor = self.challenge.in_combat and s[ACTOR]
        return super().prompt(s, lens) + (" (a minor action)" if minor else "")

    def tags(self, s: Scene, who: str, lens: Lens) -> Iterable[str]:
        if carried := s[scoring.CARRY_OVER, who]:
            yield f"{carried:+} {'next round' if s[scoring.USED, who] else 'carried over'}"
        if required := s[scoring.REQUIRED_MODIFIER, who]:
            yield f"{required:+} required check"
        if s[scoring.HEROIC, who]:
            yield "+3 heroic effort"
        if s[scoring.AIDING, who]:
            yield "-3 aiding"
        if rerolls := s[scoring.REROLLS, who]:
            yield counted(rerolls, "reroll")
        for resource in RESOURCES:
            yield from resource.tags(s, who)

    def ending_rows(self, s: Scene, lens: Lens) -> Iterable[tuple[str, str]]:
        yield "Victory points", f"{s[scoring.VICTORY_POINTS]} in {counted(s[CYCLE], 'round')}"
        for tier, text in self.challenge.results.items():
            if tier == s[OUTCOME]:
                yield "Result", text
        yield from super().ending_rows(s, lens)

    def draw(self, s: Scene, lens: Lens, view: View) -> View:
        return board.draw(s, view)

    def sections(self, lens: Lens) -> Iterable[Section]:
        return board.sections(self.challenge)

    def stakes(self) -> Iterable[tuple[str, str]]:
        return (*board.stakes(self.challenge), *super().stakes())
