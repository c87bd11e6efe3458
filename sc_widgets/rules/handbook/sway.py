"""Winning an NPC over, and turning her against a rival."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from sc_widgets.core.actions import Blank, Offer, pick
from sc_widgets.core.checks import Check, Modifier
from sc_widgets.core.errors import SkillChallengeError, unknown
from sc_widgets.core.events import GM_ONLY, RIVALS
from sc_widgets.core.play import Play, task
from sc_widgets.core.rules import KNOWN
from sc_widgets.core.schema import Count, Name, Number, Some
from sc_widgets.rules.handbook import attempts, effects, slots
from sc_widgets.rules.handbook.abilities import Outlier
from sc_widgets.rules.handbook.attempts import Result
from sc_widgets.rules.handbook.cause import Cause, holds
from sc_widgets.rules.handbook.mingling import absent, in_reach
from sc_widgets.rules.handbook.moves import Attempt, HandbookMove, other_skill_blanks
from sc_widgets.rules.handbook.schema.influence import Favor
from sc_widgets.rules.handbook.trial import Trial

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.influence import Influence

    Scene = Play[Influence]

STRENGTH, WEAKNESS = -4, 2
#: For each success that the other side has had with an NPC.
RIVALRY = -2
#: In counter sway, for each step of one's own sway and each strength pinned on the rival.
LEVERAGE = 2
#: What a character tries on an NPC of whom nothing is known.
FIRST_GUESS = "Diplomacy"


class Sway(Attempt):
    """An influence check. With `against`, it counters that rival's sway instead."""

    kind = "influence"
    rule = "INF-03"
    judged = True

    npc: Name
    #: The biases, strengths and weaknesses that the approach touches, by their keys.
    traits: Some[str] = ()
    goals: Annotated[Count, Field(le=8)] = 0
    agenda: Annotated[Count, Field(le=12)] = 0
    blackmail: bool = False
    against: Name | None = None

    @classmethod
    def offers(cls, s: "Scene") -> Iterable[Offer]:
        for who, trial in in_reach(s):
            yield from cls.offers_for(s, who, trial, npc=trial.name)
            skill = next(iter(attempts.primary_skills(s, who, trial)))
            if cls is Sway and (rivals := s.rules.swaying_rivals(s, who, trial)):
                blanks = (pick("against", "Whose sway", rivals), *cls.blanks(s, who))
                action = cls(actor=who, npc=trial.name, skill=skill, ruling="secondary")
                action = action.revised(against=rivals[0])
                yield Offer(action, "Counter sway", "more", "", blanks, trial.name, RIVALS)

    @classmethod
    def blanks(cls, s: "Scene", who: str) -> tuple[Blank, ...]:
        return (
            *other_skill_blanks(s, who),
            Blank("goals", "Bonus for serving their goals (up to 8)", "number"),
            Blank("agenda", "Bonus for using a hidden agenda (up to 12)", "number"),
            Blank("blackmail", "It is blackmail", "flag"),
        )

    def trial(self, s: "Scene") -> Trial:
        return s.rules.trial_for(self.npc)

    def objection(self, s: "Scene") -> str:
        rules, trial = s.rules, self.trial(s)
        if self.against is not None:
            rivals = [
                p for p in rules.pools(trial=trial) if rules.side_of(p) != rules.sides[self.actor]
            ]
            if self.against not in rivals:
                raise unknown("rival", self.against, rivals)
            # A file may name a rival or a team, whichever of them holds the sway.
            names = {self.against, rules.groups.get(self.against), *rules.members(s, self.against)}
            if names.intersection(rules.targets[self.npc].unassailable):
                return f"{self.npc} trusts {self.against} too well to hear it."
            if not s[slots.SWAY, self.against, self.npc]:
                return f"{self.against} has no sway with {self.npc}."
        return absent(s, self.actor, self.npc) or super().objection(s)

    def skill_objection(self, s: "Scene", trial: Trial) -> str:
        # Guessing is the game here: a skill that cannot work wastes the action.
        if trial.secondary is None and not self.is_primary(s):
            return ""
        return super().skill_objection(s, trial)

    def rule_on_skill(self, s: "Scene") -> str:
        wasted = self.trial(s).secondary is None and not self.is_primary(s) and self.dc is None
        return "no use" if wasted else super().rule_on_skill(s)

    def touched(self, s: "Scene", topic: str, texts: Iterable[str]) -> list[str]:
        """The keys of those of an NPC's traits that the approach touches."""
        keys = (self.trial(s).fact(topic, text) for text in texts)
        return [key for key in keys if key in self.traits]

    def check(self, s: "Scene") -> Check:
        rules, trial, target = s.rules, self.trial(s), s.rules.targets[self.npc]
        extras = []
        for bias in target.biases:
            key = trial.fact("biases", bias.text)
            if key in self.traits or (bias.when and holds(s, bias.when, self.actor)):
                extras.append(Modifier(bias.modifier, "bias", key))
        for key in self.touched(s, "strengths", target.strengths)[:1]:
            extras.append(Modifier(STRENGTH, "strength", key))
        for key in self.touched(s, "weaknesses", target.weaknesses):
            extras.append(Modifier(WEAKNESS, "weakness", key))
        extras += [
            Modifier(self.goals, "goals", trial.fact("goals")),
            Modifier(self.agenda, "agenda", trial.fact("agenda")),
            Modifier(
                RIVALRY * s[slots.RIVALRY, rules.sides[self.actor], self.npc], "rivals", RIVALS
            ),
        ]
        if self.against:
            extras.append(Modifier(LEVERAGE * s[slots.SWAY, self.earner(s), self.npc], "own sway"))
            extras.append(
                Modifier(LEVERAGE * len(s[slots.PINNED, self.against, self.npc]), "smears")
            )
        purpose = f"to turn {self.npc} against {self.against}" if self.against else f"on {self.npc}"
        return super().check(s).plus(*extras)._replace(purpose=purpose)

    def act(self, s: "Scene") -> None:
        if self.blackmail:
            s[slots.BLACKMAILED, self.actor, self.npc] = True
        super().act(s)

    def count_quota(self, s: "Scene", skill: str, earned: int) -> None:
        if not self.against:
            super().count_quota(s, skill, earned)

    def succeed(self, s: "Scene", earned: int) -> None:
        s.rules.press_rivals(s, self.actor, self.npc)
        s.then(_win_over, self.earner(s), self.npc, self.against, earned)

    def fail(self, s: "Scene", result: Result) -> None:
        super().fail(s, result)
        target = s.rules.targets[self.npc]
        if self.touched(s, "strengths", target.strengths):
            cause = Cause((self.actor,), self.npc, "INF-05", self.trial(s), fact=GM_ONLY)
            effects.run(s, target.offended, cause)


@task("win over")
def _win_over(s: "Scene", pool: str, npc: str, against: str | None, earned: int) -> None:
    trial = s.rules.trial_for(npc)
    if against:
        s.rules.undermine(s, pool, against, trial, earned)
    else:
        s.rules.earn(s, pool, trial, earned)


class SwayByAbility(Outlier, Sway):
    kind = "influence-outlier"
    rule = "GEN-17"


class Smear(HandbookMove):
    """Ascribe one of an NPC's strengths to a rival: free if it is true, or else a Bluff."""

    kind = "smear"
    rule = "INF-07"

    npc: Name
    rival: Name
    strength: Count = 0
    truthful: bool = False
    #: What the GM adds to the DC for an unlikely lie.
    unlikely: Number = 0
    modifier: Number = 0

    @classmethod
    def offers(cls, s: "Scene") -> Iterable[Offer]:
        for who, trial in in_reach(s):
            strengths = s.rules.targets[trial.name].strengths
            if strengths and (rivals := s.rules.swaying_rivals(s, who, trial)):
                blanks = (
                    pick("rival", "Rival", rivals),
                    pick(
                        "strength",
                        "Accuse them of",
                        [(str(n), text) for n, text in enumerate(strengths)],
                    ),
                    Blank("truthful", "It is true", "flag"),
                    Blank("unlikely", "Added to the DC for an unlikely lie", "number"),
                )
                action = cls(actor=who, npc=trial.name, rival=rivals[0])
                yield Offer(action, "Smear a rival", "more", "", blanks, trial.name, GM_ONLY)

    def cost(self, s: "Scene") -> int:
        return int(not self.truthful)

    def objection(self, s: "Scene") -> str:
        trial = s.rules.trial_for(self.npc)
        if self.rival not in s.rules.pools(trial=trial):
            raise unknown("rival", self.rival, s.rules.pools(trial=trial))
        strengths = s.rules.targets[self.npc].strengths
        if self.strength >= len(strengths):
            raise SkillChallengeError(f"{self.npc} has no such strength. Choose a listed one.")
        if not s[
            KNOWN, s.rules.sides[self.actor], trial.fact("strengths", strengths[self.strength])
        ]:
            return f"{self.actor} has not discovered that strength."
        pinned = self.strength in s[slots.PINNED, self.rival, self.npc]
        return f"{self.npc} already believes it." if pinned else absent(s, self.actor, self.npc)

    def check(self, s: "Scene") -> Check | None:
        details = {"rule": "INF-07", "purpose": f"to smear {self.rival}", "dc_fact": GM_ONLY}
        dc = 15 + s.rules.cr + self.unlikely
        check = attempts.plain_check(s, self.actor, "Bluff", dc, self.modifier, **details)
        return None if self.truthful else check

    def act(self, s: "Scene") -> None:
        check = self.check(s)
        if check is None or s.passes(check):
            key = slots.PINNED, self.rival, self.npc
            s[key] = tuple(sorted({*s[key], self.strength}))
            s.say("INF-07", f"{self.npc} thinks the worse of {self.rival}.", kind="effect")


class DoFavor(HandbookMove):
    """The GM records a favor as done. `dc` is that of the knowledge or service offered."""

    kind = "favor"
    rule = "INF-11"

    npc: Name
    number: Count = 0
    dc: Number | None = None

    @classmethod
    def offers(cls, s: "Scene") -> Iterable[Offer]:
        for who, trial in in_reach(s):
            favors = s.rules.targets[trial.name].favors
            for number, favor in enumerate(favors):
                action = cls(actor=who, npc=trial.name, number=number)
                least = action.least_dc(s)
                label = "Do the favor" if len(favors) == 1 else f"Do favor {number + 1}"
                blanks = (Blank("dc", f"DC of what is offered (at least {least})", "number"),)
                action, fact = action.revised(dc=least), trial.fact("favors")
                offer = Offer(action, label, "more", favor.text, npc=trial.name, fact=fact)
                yield offer if least is None else offer._replace(blanks=blanks)

    def favor(self, s: "Scene") -> Favor:
        s.rules.trial_for(self.npc)
        favors = s.rules.targets[self.npc].favors
        if self.number >= len(favors):
            raise SkillChallengeError(f"{self.npc} asks no such favor. Choose a listed one.")
        return favors[self.number]

    def done(self, s: "Scene", who: str) -> int:
        return s[slots.FAVORS, who, self.npc, self.number]

    def least_dc(self, s: "Scene") -> int | None:
        favor = self.favor(s)
        return None if favor.dc is None else favor.dc + favor.dc_step * self.done(s, self.actor)

    def objection(self, s: "Scene") -> str:
        favor, least = self.favor(s), self.least_dc(s)
        if not favor.repeatable and any(self.done(s, who) for who in s.rules.cast):
            return "That favor has been done."
        if least is not None and (self.dc or 0) < least:
            return f"{self.npc} now wants something of DC {least} or more."
        return absent(s, self.actor, self.npc)

    def act(self, s: "Scene") -> None:
        favor, trial = self.favor(s), s.rules.trial_for(self.npc)
        pool = s.rules.pool(self.actor, trial)
        s.add((slots.FAVORS, self.actor, self.npc, self.number), 1)
        s.say("INF-11", f"{self.actor} does {self.npc} a favor.", who=self.actor)
        s.rules.shift_sway(s, pool, trial, favor.sway, "INF-11")
        s.rules.shift(s, pool, favor.completion, "INF-11", trial)
