"""The hit-points rule set."""

from collections.abc import Iterable
from functools import partial

from sc_widgets.core import turns
from sc_widgets.core.actions import Action
from sc_widgets.core.characters import Character, Party
from sc_widgets.core.checks import Check
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.events import Lens
from sc_widgets.core.gm import COMMON_ACTIONS, SomethingElse
from sc_widgets.core.play import OUTCOME
from sc_widgets.core.rules import Counter, Policy
from sc_widgets.core.skills import FOURTH_EDITION
from sc_widgets.core.turns import CYCLE
from sc_widgets.core.view import Section, View
from sc_widgets.rules.common.edits import Describe
from sc_widgets.rules.common.resources import (
    ACTION_POINTS,
    SURGES,
    SetResources,
    party_with_what_is_left,
)
from sc_widgets.rules.common.system import System
from sc_widgets.rules.hit_points import board, harm, moves, unattended
from sc_widgets.rules.hit_points.harm import DEALT, FALLEN, WOUNDS, Scene
from sc_widgets.rules.hit_points.schema import CHECKS_A_ROUND, HitPointsChallenge

#: What can be spent at each complexity.
SPENDABLE = {"action": (ACTION_POINTS,), "drama": (), "montage": (SURGES,)}


class HitPoints(System[HitPointsChallenge]):
    title = "Hit-point challenge"
    cycle_rule, ending_rule = "HP-05", "HP-06"
    period = "period"
    skills = FOURTH_EDITION
    cycle_slots = (harm.KEPT_ALIVE, harm.EXTRA_CHECK)
    actions = (
        *(moves.UseSkill, moves.SpendSurge, moves.DoNothing, moves.AidAnother),
        *(moves.BuyCheck, moves.UsePower),
        *(moves.Improvise if each is SomethingElse else each for each in COMMON_ACTIONS),
        *(moves.Rest, moves.ChangeTerms, SetResources, Describe),
    )

    def __init__(self, challenge: HitPointsChallenge, party: Party) -> None:
        super().__init__(challenge, party)
        self.figures = challenge.figures(len(party.characters))
        self.deadline = challenge.deadline
        self.full_health = {c.name: harm.full_health(c).value for c in party.characters}
        for who, full in self.full_health.items():
            if not full:
                raise SkillChallengeError(f"{who} has 0 hit points. Give more, or leave them out.")
        #: Each character's skills by bonus, and then by damage.
        self.ranked_skills = {who: self._rank_skills(who) for who in self.cast}

    def _rank_skills(self, who: str) -> list[str]:
        challenge = self.challenge
        others = challenge.skills or (*challenge.matching_skills, *self.open_skills(who))

        def merit(skill: str) -> tuple[int, float]:
            dice = self.figures.dealt_by(challenge.fit(skill))
            return self.bonus(who, skill), unattended.mean(dice)

        return sorted(dict.fromkeys([*challenge.primary_skills, *others]), key=merit, reverse=True)

    def brings(self, s: Scene, sheet: Character) -> None:
        super().brings(s, sheet)
        s[WOUNDS, sheet.name] = min(sheet.damage, self.full_health[sheet.name] - 1)

    def standing_up(self, s: Scene) -> list[str]:
        return [who for who in self.present(s) if not s[FALLEN, who]]

    def initiative(self, s: Scene) -> tuple[Check, ...]:
        if not self.challenge.in_combat:
            return ()
        return tuple(
            Check(
                c.name, "initiative", c.initiative_bonus + (c.initiative is None) * (c.level // 2)
            )
            for c in self.party.characters
        )

    def allowance(self, s: Scene, who: str) -> int:
        if s[FALLEN, who]:
            return 0
        if self.challenge.complexity != "action":
            return 1
        return CHECKS_A_ROUND[self.challenge.check_action] + s[harm.EXTRA_CHECK, who]

    def settle(self, s: Scene) -> None:
        if s.at_least(DEALT, self.figures.hit_points):
            self.finish(s, "won")

    def cycle_ended(self, s: Scene) -> None:
        if not s[harm.KEPT_ALIVE]:
            s.say("HP-06", "A whole period has gone by without a check.")
            self.finish(s, "lost")
        elif self.deadline and s[CYCLE] >= self.deadline:
            s.say("HP-06", "Time has run out.")
            self.finish(s, "lost")

    def finish(self, s: Scene, outcome: str) -> None:
        if outcome == "lost" and not s[OUTCOME]:
            harm.pay_for_losing(s)
        super().finish(s, outcome)

    def choose(self, s: Scene, policy: Policy) -> Action:
        return unattended.choose(s, policy)

    def assumed(self) -> dict[str, str]:
        figures = {sheet.name: harm.full_health(sheet) for sheet in self.party.characters}
        return {who: f"hit points {full.value}" for who, full in figures.items() if full.assumed}

    def party_after(self, s: Scene) -> Party:
        return party_with_what_is_left(s)

    def xp(self, s: Scene) -> int:
        return self.figures.xp if s[OUTCOME] == "won" else 0

    # For the GM and the page

    def _heal(self, s: Scene, who: str, amount: int) -> None:
        s.add((WOUNDS, who), -amount)
        s[turns.PLACE] = 0
        s.then(harm.check_on, who)

    def _deal(self, s: Scene, amount: int) -> None:
        s[DEALT] = max(0, s[DEALT] + amount)

    def counters(self, s: Scene) -> dict[str, Counter]:
        found = {"dealt": Counter("Damage dealt", s[DEALT], partial(self._deal, s))}
        for who in self.cast:
            label = f"{who}'s hit points"
            found[f"health|{who}"] = Counter(
                label, harm.health(s, who), partial(self._heal, s, who)
            )
        for resource in SPENDABLE[self.challenge.complexity]:
            found |= resource.counters(s)
        return found

    def standing(self, s: Scene) -> dict[str, int]:
        return {"party": s[DEALT]}

    def tags(self, s: Scene, who: str, lens: Lens) -> Iterable[str]:
        yield "fallen" if s[FALLEN, who] else f"hp {board.health_text(s, who)}"
        for slot, source in ((harm.AID, "aid"), (harm.POWER, "power")):
            if s[slot, who]:
                yield f"{s[slot, who]:+} {source}"
        for resource in SPENDABLE[self.challenge.complexity]:
            yield from resource.tags(s, who)

    def ending_rows(self, s: Scene, lens: Lens) -> Iterable[tuple[str, str]]:
        blows = {who: s[harm.PARTING_BLOW, who] for who in self.cast}
        yield "Damage dealt", str(s[DEALT])
        yield "Damage for losing", ", ".join(f"{who} {n}" for who, n in blows.items() if n)
        yield from super().ending_rows(s, lens)

    def draw(self, s: Scene, lens: Lens, view: View) -> View:
        return board.draw(s, lens, view)

    def sections(self, lens: Lens) -> Iterable[Section]:
        return board.sections(self, lens)
