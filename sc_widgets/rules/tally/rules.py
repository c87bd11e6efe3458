"""The tally rule set."""

from collections.abc import Iterable
from functools import cached_property, partial
from typing import Self

from sc_widgets.core import turns
from sc_widgets.core.actions import Action
from sc_widgets.core.characters import Party
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.events import GM, Lens
from sc_widgets.core.gm import COMMON_ACTIONS
from sc_widgets.core.rules import Counter, Policy
from sc_widgets.core.skills import FIFTH_EDITION
from sc_widgets.core.state import Slot
from sc_widgets.core.turns import ACTOR, BEGUN
from sc_widgets.core.view import Section, View
from sc_widgets.rules.common.edits import Describe
from sc_widgets.rules.common.system import System
from sc_widgets.rules.tally import board, calls, moves
from sc_widgets.rules.tally.marks import FAILURES, LAST_SKILL, SUCCESSES, Scene
from sc_widgets.rules.tally.schema import STAND_IN, TallyChallenge


def _raise_tally(s: Scene, slot: Slot[int], amount: int) -> None:
    if amount < 0:
        raise SkillChallengeError("A tally never drops. To mend a mistake, undo or correct it.")
    s.add(slot, amount)


class Tally(System[TallyChallenge]):
    title = "Tally"
    cycle_rule, ending_rule = "TAL-02", "TAL-01"
    skills = FIFTH_EDITION
    actions = (
        *(calls.Call, moves.RollForTally, moves.Support, moves.SitOut),
        *(calls.ChangeDc, calls.GiveEdge, calls.ComeOrGo, calls.CastSpell),
        *COMMON_ACTIONS,
        *(calls.ChangeLimits, calls.ChangeSkills, calls.FillIn, Describe),
    )

    @cached_property
    def has_stand_in(self) -> bool:
        return self.party.characters == (STAND_IN,)

    def revised(self, challenge: TallyChallenge | None = None, party: Party | None = None) -> Self:
        if party and self.has_stand_in and (real := [c for c in party.characters if c != STAND_IN]):
            party = party.revised(characters=real)
        return super().revised(challenge, party)

    def set_up(self, s: Scene) -> None:
        super().set_up(s)
        if self.has_stand_in:
            turns.seat(s, self.cast)
            s[BEGUN] = True
            turns.begin_cycle(s)
            turns.give_turn(s, STAND_IN.name)
            s[turns.STIRRED] = True

    def joined(self, s: Scene, who: str) -> None:
        turns.seat(s, [name for name in turns.order(s) if name in self.cast])
        if s[ACTOR] not in self.cast:
            s[ACTOR] = ""

    def settle(self, s: Scene) -> None:
        successes, failures = self.challenge.limits
        if s[SUCCESSES] >= successes:
            self.finish(s, "won")
        elif s[FAILURES] >= failures:
            self.finish(s, "lost")

    def choose(self, s: Scene, policy: Policy) -> Action:
        return moves.choose(s, policy)

    # For the GM and the page

    def counters(self, s: Scene) -> dict[str, Counter]:
        return {
            "successes": Counter("Successes", s[SUCCESSES], partial(_raise_tally, s, SUCCESSES)),
            "failures": Counter("Failures", s[FAILURES], partial(_raise_tally, s, FAILURES)),
        }

    def standing(self, s: Scene) -> dict[str, int]:
        return {"party": s[SUCCESSES], "failures": s[FAILURES]}

    def prompt(self, s: Scene, lens: Lens = GM) -> str:
        if self.has_stand_in and s[ACTOR]:
            return "How did the check go?"
        return super().prompt(s, lens)

    def tags(self, s: Scene, who: str, lens: Lens) -> Iterable[str]:
        if self.challenge.no_repeats and (last := s[LAST_SKILL, who]):
            yield f"last used {last}"

    def ending_rows(self, s: Scene, lens: Lens) -> Iterable[tuple[str, str]]:
        yield "Tally", f"Successes {s[SUCCESSES]}, failures {s[FAILURES]}"
        yield from super().ending_rows(s, lens)

    def draw(self, s: Scene, lens: Lens, view: View) -> View:
        return board.draw(s, lens, view)

    def sections(self, lens: Lens) -> Iterable[Section]:
        return board.sections(self.challenge, lens)
