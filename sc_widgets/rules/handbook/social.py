"""The actions of an influence scene."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from sc_widgets.core import turns
from sc_widgets.core.actions import Action, Blank, Offer, pick
from sc_widgets.core.checks import Check, Modifier
from sc_widgets.core.dice import degree
from sc_widgets.core.errors import SkillChallengeError, unknown
from sc_widgets.core.events import GM_ONLY, RIVALS
from sc_widgets.core.gm import skill_choices
from sc_widgets.core.play import Play
from sc_widgets.core.rules import KNOWN
from sc_widgets.core.schema import Count, Name, Number, Some
from sc_widgets.core.skills import SkillName, covers
from sc_widgets.core.turns import EndCycle
from sc_widgets.rules.handbook import attempts, effects, knowledge, lasting, slots
from sc_widgets.rules.handbook.abilities import Outlier
from sc_widgets.rules.handbook.attempts import Result
from sc_widgets.rules.handbook.effects import Cause
from sc_widgets.rules.handbook.moves import Attempt, HandbookMove, on_turn, other_skill_blanks
from sc_widgets.rules.handbook.schema.influence import Favor
from sc_widgets.rules.handbook.schema.skills import Dc
from sc_widgets.rules.handbook.trial import Trial, step_above

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.influence import Influence

    Scene = Play[Influence]

Topic = Literal["skills", "biases", "strengths", "weaknesses"]
TOPICS: tuple[Topic, ...] = ("skills", "weaknesses", "strengths", "biases")
LOCATING_SKILLS = ("Diplomacy", "Knowledge (local)", "Perception")
STRENGTH, WEAKNESS, RECOGNITION = -4, 2, 4


def in_reach(s: "Scene") -> Iterator[tuple[str, Trial]]:
    """The acting character, with each NPC whom they need not look for."""
    if who := on_turn(s):
        yield from ((who, t) for t in s.rules.trials.values() if not s[slots.ABSENT, who, t.name])


def _absent(s: "Scene", who: str, npc: str) -> str:
    return f"{who} must locate {npc} first." if s[slots.ABSENT, who, npc] else ""


class Sway(Attempt):
    """An influence check. With `against`, it counters that rival's sway instead."""

    kind = "influence"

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
                action = cls(actor=who, npc=trial.name, skill=skill, against=rivals[0])
                yield Offer(
                    action.revised(ruling="secondary"),
                    "Counter sway",
                    "more",
                    "",
                    blanks,
                    trial.name,
                )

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
            if self.against in rules.targets[self.npc].unassailable:
                return f"{self.npc} trusts {self.against} too well to hear it."
            if not s[slots.SWAY, self.against, self.npc]:
                return f"{self.against} has no sway with {self.npc}."
        return _absent(s, self.actor, self.npc) or super().objection(s)

    def skill_objection(self, s: "Scene", trial: Trial) -> str:
        # Guessing is the game here: a skill that cannot work wastes the action.
        if trial.secondary is None and not self.is_primary(s):
            return ""
        return super().skill_objection(s, trial)

    def rule_on_skill(self, s: "Scene") -> str:
        wasted = self.trial(s).secondary is None and not self.is_primary(s) and self.dc is None
        return "no use" if wasted else super().rule_on_skill(s)

    def touches(self, s: "Scene", kind: str) -> list[int]:
        trial, target = self.trial(s), s.rules.targets[self.npc]
        places = range(len(getattr(target, kind)))
        return [place for place in places if trial.fact(kind, place) in self.traits]

    def check(self, s: "Scene") -> Check:
        rules, trial, target = s.rules, self.trial(s), s.rules.targets[self.npc]
        tapped = self.touches(s, "biases")
        extras = [
            Modifier(bias.modifier, "bias", trial.fact("biases", place))
            for place, bias in enumerate(target.biases)
            if place in tapped or (bias.when and effects.holds(s, bias.when, self.actor))
        ]
        for place in self.touches(s, "strengths")[:1]:
            extras.append(Modifier(STRENGTH, "strength", trial.fact("strengths", place)))
        for place in self.touches(s, "weaknesses"):
            extras.append(Modifier(WEAKNESS, "weakness", trial.fact("weaknesses", place)))
        extras += [
            Modifier(self.goals, "goals", trial.fact("goals")),
            Modifier(self.agenda, "agenda", trial.fact("agenda")),
            Modifier(-2 * s[slots.RIVALRY, rules.sides[self.actor], self.npc], "rivals", RIVALS),
        ]
        if self.against:
            extras.append(Modifier(2 * s[slots.SWAY, self.earner(s), self.npc], "own sway"))
            extras.append(Modifier(2 * len(s[slots.PINNED, self.against, self.npc]), "smears"))
        purpose = f"to turn {self.npc} against {self.against}" if self.against else f"on {self.npc}"
        return super().check(s).plus(*extras)._replace(purpose=purpose)

    def act(self, s: "Scene") -> None:
        if self.blackmail:
            s[slots.BLACKMAILED, self.actor, self.npc] = True
        super().act(s)

    def succeed(self, s: "Scene", earned: int) -> None:
        s.rules.press_rivals(s, self.actor, self.npc)
        if self.against:
            s.rules.undermine(s, self.earner(s), self.against, self.trial(s), earned)
        else:
            super().succeed(s, earned)

    def fail(self, s: "Scene", result: Result) -> None:
        super().fail(s, result)
        if self.touches(s, "strengths"):
            cause = Cause((self.actor,), self.npc, "INF-05", self.trial(s), fact=GM_ONLY)
            effects.run(s, s.rules.targets[self.npc].offended, cause)


class SwayByAbility(Outlier, Sway):
    kind = "influence-outlier"


class Study(HandbookMove):
    """A discovery check about one NPC."""

    kind = "study"

    npc: Name
    skill: SkillName
    topic: Topic = "skills"
    modifier: Number = 0

    @classmethod
    def best(cls, s: "Scene", who: str, npc: str) -> "Study":
        skills = attempts.expand(s.rules.cast[who], s.rules.targets[npc].discovery)
        actions = [cls(actor=who, npc=npc, skill=skill) for skill in skills]
        return max(actions, key=lambda a: (not a.objection(s), attempts.edge(a.check(s))))

    @classmethod
    def offers(cls, s: "Scene") -> Iterable[Offer]:
        for who, trial in in_reach(s):
            best = cls.best(s, who, trial.name)
            for topic in TOPICS:
                group: Literal["main", "more"] = "main" if topic == "skills" else "more"
                action = best.revised(topic=topic)
                yield Offer(action, f"Discover {topic}", group, best.skill, npc=trial.name)
            blanks = (
                pick("topic", "About", TOPICS),
                pick("skill", "With", skill_choices(s, who), "suggest"),
            )
            yield Offer(best, "Discover with another skill", "more", "", blanks, trial.name)

    def objection(self, s: "Scene") -> str:
        s.rules.trial_for(self.npc)
        return _absent(s, self.actor, self.npc) or attempts.untrained(s, self.actor, self.skill)

    def check(self, s: "Scene") -> Check:
        rules, trial, skills = (
            s.rules,
            s.rules.trial_for(self.npc),
            s.rules.targets[self.npc].discovery,
        )
        listed = (dc for skill, dc in skills.items() if covers(skill, self.skill))
        dc: Dc = next(listed, None) or step_above(skills, rules.cr)
        details = {"rule": "INF-04", "purpose": f"to study {self.npc}", "dc_fact": trial.fact("dc")}
        recognised = s[slots.RECOGNISED, rules.sides[self.actor], self.npc]
        return rules.check(
            self.actor, self.skill, dc.value(rules.cr), self.modifier, **details
        ).plus(
            Modifier(RECOGNITION * recognised, "recognised"),
            *lasting.modifiers(s, self.actor, self.skill, "discovery", self.npc),
        )

    def act(self, s: "Scene") -> None:
        trial, side = s.rules.trial_for(self.npc), s.rules.sides[self.actor]
        number = s.dice.resolve(degree, self.check(s))
        # Facts beyond what the chosen topic holds come from the other topics.
        for topic in dict.fromkeys((self.topic, *TOPICS)) if number else ():
            number = knowledge.learn(s, side, s.rules.clues(trial, topic), number, "INF-04")


class Locate(HandbookMove):
    """Find an NPC or anything else: a whole cycle, or half of one on a check."""

    kind = "locate"

    what: Name = "an objective"
    skill: SkillName | None = None
    familiar: bool = False
    modifier: Number = 0

    @classmethod
    def quickly(cls, s: "Scene", who: str, what: str) -> "Locate":
        check = attempts.best_check(s, who, dict.fromkeys(LOCATING_SKILLS, Dc(dc=0)))
        familiar = s[slots.RECOGNISED, s.rules.sides[who], what]
        return cls(actor=who, what=what, skill=check.name if check else None, familiar=familiar)

    @classmethod
    def offers(cls, s: "Scene") -> Iterable[Offer]:
        if who := on_turn(s):
            for npc in (npc for npc in s.rules.targets if s[slots.ABSENT, who, npc]):
                quick = cls.quickly(s, who, npc)
                yield Offer(quick, "Locate quickly", detail=quick.skill or "", npc=npc)
                yield Offer(cls(actor=who, what=npc), "Locate", detail="the whole cycle", npc=npc)
            blanks = (
                Blank("what", "What or whom"),
                pick("skill", "Check", [("", "None: take the cycle"), *LOCATING_SKILLS]),
                Blank("familiar", "They know what it looks like, or have been there", "flag"),
            )
            yield Offer(cls(actor=who), "Locate something", "more", blanks=blanks)

    def cost(self, s: "Scene") -> int:
        return 1 if self.skill else 2

    def objection(self, s: "Scene") -> str:
        if self.skill and self.skill not in LOCATING_SKILLS:
            return f"Locating takes one of {', '.join(LOCATING_SKILLS)}."
        return attempts.untrained(s, self.actor, self.skill) if self.skill else ""

    def check(self, s: "Scene") -> Check | None:
        if self.skill is None:
            return None
        dc = 11 if self.familiar else 11 + s.rules.cr
        details = {"rule": "INF-09", "purpose": f"to locate {self.what}", "dc_fact": GM_ONLY}
        return attempts.plain_check(s, self.actor, self.skill, dc, self.modifier, **details)

    def act(self, s: "Scene") -> None:
        check = self.check(s)
        if check is None or not s.passes(check):
            turns.end_turn(s, self.actor)
            s.say("INF-09", f"{self.actor} spends the cycle finding {self.what}.", who=self.actor)
        s[slots.ABSENT, self.actor, self.what] = False


class Smear(HandbookMove):
    """Ascribe one of an NPC's strengths to a rival: free if it is true, or else a Bluff."""

    kind = "smear"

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
                yield Offer(action, "Smear a rival", "more", "", blanks, trial.name)

    def cost(self, s: "Scene") -> int:
        return int(not self.truthful)

    def objection(self, s: "Scene") -> str:
        trial = s.rules.trial_for(self.npc)
        if self.rival not in s.rules.pools(trial=trial):
            raise unknown("rival", self.rival, s.rules.pools(trial=trial))
        if self.strength >= len(s.rules.targets[self.npc].strengths):
            raise SkillChallengeError(f"{self.npc} has no such strength. Choose a listed one.")
        if not s[KNOWN, s.rules.sides[self.actor], trial.fact("strengths", self.strength)]:
            return f"{self.actor} has not discovered that strength."
        pinned = self.strength in s[slots.PINNED, self.rival, self.npc]
        return f"{self.npc} already believes it." if pinned else _absent(s, self.actor, self.npc)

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
                yield Offer(
                    action.revised(dc=least),
                    label,
                    "more",
                    favor.text,
                    blanks * (least is not None),
                    trial.name,
                )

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
        return _absent(s, self.actor, self.npc)

    def act(self, s: "Scene") -> None:
        favor, trial = self.favor(s), s.rules.trial_for(self.npc)
        pool = s.rules.pool(self.actor, trial)
        s.add((slots.FAVORS, self.actor, self.npc, self.number), 1)
        s.say("INF-11", f"{self.actor} does {self.npc} a favor.", who=self.actor)
        s.rules.shift_sway(s, pool, trial, favor.sway, "INF-11")
        s.rules.shift(s, pool, favor.completion, "INF-11", trial)


class EndPhase(Action):
    kind = "end-phase"

    @classmethod
    def offers(cls, s: "Scene") -> Iterable[Offer]:
        yield Offer(cls(), "End the phase", "gm")

    def perform(self, s: "Scene") -> None:
        s[slots.PHASE_CYCLE] = s.rules.phase(s).cycles
        s.say("INF-10", "The GM ends the phase.", kind="gm")
        EndCycle().perform(s)


class SetObjective(Action):
    """Give an objective to a character, or call it met or unmet whatever the sway."""

    kind = "objective"
    before_start = True

    number: Count = 0
    who: Name | None = None
    status: Literal["", "met", "unmet"] = ""

    @classmethod
    def offers(cls, s: "Scene") -> Iterable[Offer]:
        texts = [(str(n), objective.text) for n, objective in enumerate(s.rules.objectives)]
        blanks = (
            pick("number", "Objective", texts),
            pick("who", "Whose it is", [("", "No change"), *s.rules.cast]),
            pick(
                "status", "It is", [("", "Decided by sway"), ("met", "Met"), ("unmet", "Not met")]
            ),
        )
        yield Offer(cls(), "Rule on an objective", "gm", blanks=blanks)

    def perform(self, s: Play[Any]) -> None:
        objectives = s.rules.objectives
        if self.number >= len(objectives):
            raise SkillChallengeError(f"There are only {len(objectives)} objectives.")
        if self.who:
            s[slots.OWNER, self.number] = s.rules.character(self.who).name
        s[slots.OBJECTIVE, self.number] = self.status
        owner, status = s.rules.owner(s, self.number), self.status or "decided by sway"
        s.say(
            "INF-11", f"{owner}, {objectives[self.number].text} ({status})", kind="gm", fact=GM_ONLY
        )
