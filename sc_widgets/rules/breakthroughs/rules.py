"""The breakthroughs rule set."""

from collections.abc import Iterable
from functools import cached_property, partial

from sc_widgets.core import turns
from sc_widgets.core.actions import Action
from sc_widgets.core.checks import Check
from sc_widgets.core.events import GM, GM_ONLY, Lens
from sc_widgets.core.gm import COMMON_ACTIONS
from sc_widgets.core.play import OUTCOME
from sc_widgets.core.rules import EARNED, Counter, Policy
from sc_widgets.core.skills import FOURTH_EDITION
from sc_widgets.core.state import Slot
from sc_widgets.core.turns import ACTOR
from sc_widgets.core.view import Board, Lane, Mark, Meter, Race, Section, View
from sc_widgets.rules.breakthroughs import moves, unattended
from sc_widgets.rules.breakthroughs.moves import BREAKTHROUGHS, HANDED, NO_EASY, SETBACKS, Scene
from sc_widgets.rules.breakthroughs.schema import BreakthroughsChallenge
from sc_widgets.rules.breakthroughs.targets import Tier, success_chance
from sc_widgets.rules.common.choices import CarryOn, pause, stage_of
from sc_widgets.rules.common.edits import Describe
from sc_widgets.rules.common.system import System, rows


class Breakthroughs(System[BreakthroughsChallenge]):
    title = "Breakthroughs"
    cycle_rule, ending_rule = "BRK-02", "BRK-01"
    skills = FOURTH_EDITION
    actions = (
        *(moves.Declare, moves.TakeSpoils, moves.GoNext, CarryOn),
        *COMMON_ACTIONS,
        *(moves.ChangeTargets, Describe),
    )

    @cached_property
    def targets(self) -> dict[Tier, int]:
        return self.challenge.tier_targets

    def initiative(self, s: Scene) -> tuple[Check, ...]:
        if self.challenge.order == "popcorn":
            return ()
        return tuple(Check(who, "turn order", 0, rule="BRK-02") for who in self.cast)

    def _yet_to_act(self, s: Scene) -> list[str]:
        return [who for who in self.cast if turns.actions_left(s, who)]

    def choosers(self, s: Scene) -> list[str]:
        return self._yet_to_act(s) if stage_of(s) == moves.POPCORN else super().choosers(s)

    def decide(self, s: Scene) -> None:
        if s[BREAKTHROUGHS] >= self.challenge.breakthroughs:
            self.finish(s, "won")
        elif s[SETBACKS] >= self.challenge.setbacks:
            self.finish(s, "lost")

    def cycle_began(self, s: Scene) -> None:
        if self.challenge.order == "popcorn":
            # If the GM cut the last round short at a choice, nothing else would ask again.
            s.then(turns.settle)

    def settle(self, s: Scene) -> None:
        self.decide(s)
        if self.challenge.order == "popcorn" and not s[OUTCOME]:
            left = self._yet_to_act(s)
            if len(left) > 1 and s[ACTOR] not in left:
                s[ACTOR] = ""
                pause(s, moves.POPCORN)

    def choose(self, s: Scene, policy: Policy) -> Action:
        return unattended.choose(s, policy)

    # For the GM and the page

    def _adjust(self, s: Scene, slot: Slot[int], amount: int) -> None:
        s[slot] = max(0, s[slot] + amount)
        self.decide(s)

    def counters(self, s: Scene) -> dict[str, Counter]:
        found: dict[str, Counter] = {
            str(slot): Counter(slot.capitalize(), s[slot], partial(self._adjust, s, slot))
            for slot in (BREAKTHROUGHS, SETBACKS)
        }
        return found | {"handed": Counter("Handed on", s[HANDED], partial(s.add, HANDED))}

    def standing(self, s: Scene) -> dict[str, int]:
        return {"party": s[BREAKTHROUGHS], "setbacks": s[SETBACKS]}

    def prompt(self, s: Scene, lens: Lens = GM) -> str:
        if stage_of(s) == moves.POPCORN:
            return "Who goes next?"
        if s.waiting:
            return f"What does {s.waiting[2]} take for the Exceptional success?"
        return super().prompt(s, lens)

    def tags(self, s: Scene, who: str, lens: Lens) -> Iterable[str]:
        if who == s[ACTOR] and not s[OUTCOME]:
            if s[HANDED]:
                yield f"{s[HANDED]:+} handed on"
            if s[NO_EASY]:
                yield "Medium or harder"
        if s[EARNED, who]:
            yield f"{s[EARNED, who]} earned"

    def ending_rows(self, s: Scene, lens: Lens) -> Iterable[tuple[str, str]]:
        yield "Tally", f"Breakthroughs {s[BREAKTHROUGHS]}, setbacks {s[SETBACKS]}"
        yield from super().ending_rows(s, lens)

    def _tiers(self) -> Board:
        challenge = self.challenge
        lines = tuple(
            (
                tier.capitalize(),
                f"over\u00a0{target}" if challenge.must_exceed else str(target),
                moves.worth(challenge, tier),
                f"-{challenge.handed_penalty} to the next player"
                if tier == "easy"
                else "a setback",
            )
            for tier, target in self.targets.items()
        )
        return Board("Tiers", ("Tier", "Target", "Made", "Missed"), lines)

    def draw(self, s: Scene, lens: Lens, view: View) -> View:
        goal, limit = self.challenge.breakthroughs, self.challenge.setbacks
        handed = f"{s[HANDED]:+}" + (", no Easy" if s[NO_EASY] else "")
        meters = (
            Meter("Breakthroughs", s[BREAKTHROUGHS], goal, "party"),
            Meter("Setbacks", s[SETBACKS], limit, "danger"),
            Meter("Handed on", s[HANDED], text=handed),
        )
        lanes = (
            Lane("party", "Breakthroughs", "party", s[BREAKTHROUGHS]),
            Lane("setbacks", "Setbacks", "opposition", s[SETBACKS]),
        )
        marks = (Mark("Setbacks that lose", limit, limit, "limit"),)
        race = Race("breakthroughs", lanes, goal, marks=marks, period="Round")
        return view._replace(meters=meters, race=race, boards=(self._tiers(),))

    def sections(self, lens: Lens) -> Iterable[Section]:
        challenge = self.challenge
        terms = [
            (
                "To win",
                f"Breakthroughs {challenge.breakthroughs} before setbacks {challenge.setbacks}",
            ),
            ("Skills", ", ".join(challenge.skills) or "Any"),
            ("Checks", "Two skills, with their bonuses added" if challenge.two_skills else ""),
            ("Order", challenge.order.capitalize()),
        ]
        yield Section("Challenge", rows(terms))
        tiers = [
            (tier, f"Target {target}. Made: {made}. Missed: {missed}.")
            for tier, target, made, missed in self._tiers().rows
        ]
        yield Section("Tiers", rows(tiers))
        if lens.sees(GM_ONLY):
            yield Section("Target calculator", rows(self._calculator()))

    def _calculator(self) -> Iterable[tuple[str, str]]:
        challenge = self.challenge
        yield "Suggested targets", " / ".join(map(str, challenge.calculated_targets.values()))
        for profile, bonus in challenge.profiles:
            chances = (
                f"{tier.capitalize()} {success_chance(bonus, target, challenge.must_exceed):.0%}"
                for tier, target in self.targets.items()
            )
            yield f"{profile.capitalize()} ({bonus:+})", ", ".join(chances)
