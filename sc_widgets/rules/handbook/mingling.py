"""Finding an NPC in an influence scene, and finding out about her."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Literal

from sc_widgets.core import turns
from sc_widgets.core.actions import Blank, Offer, pick
from sc_widgets.core.checks import Check, Modifier
from sc_widgets.core.dice import degree
from sc_widgets.core.events import GM_ONLY
from sc_widgets.core.gm import skill_choices
from sc_widgets.core.play import Play
from sc_widgets.core.schema import Name, Number
from sc_widgets.core.skills import SkillName, covers
from sc_widgets.rules.handbook import attempts, knowledge, lasting, slots
from sc_widgets.rules.handbook.moves import HandbookMove, on_turn
from sc_widgets.rules.handbook.schema.skills import Dc
from sc_widgets.rules.handbook.trial import Trial, step_above

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.influence import Influence

    Scene = Play[Influence]


Topic = Literal["skills", "biases", "strengths", "weaknesses"]
TOPICS: tuple[Topic, ...] = ("skills", "weaknesses", "strengths", "biases")
LOCATING_SKILLS = ("Diplomacy", "Knowledge (local)", "Perception")
LOCATING_DC = 11
RECOGNITION = 4


def in_reach(s: "Scene") -> Iterator[tuple[str, Trial]]:
    """The acting character, with each NPC whom they need not look for."""
    if who := on_turn(s):
        yield from ((who, t) for t in s.rules.trials.values() if not s[slots.ABSENT, who, t.name])


def absent(s: "Scene", who: str, npc: str) -> str:
    return f"{who} must locate {npc} first." if s[slots.ABSENT, who, npc] else ""


class Study(HandbookMove):
    """A discovery check about one NPC."""

    kind = "study"
    rule = "INF-04"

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
                label = f"Discover {topic}"
                yield Offer(action, label, group, best.skill, npc=trial.name, fact=GM_ONLY)
            blanks = (
                pick("topic", "About", TOPICS),
                pick("skill", "With", skill_choices(s, who), "suggest"),
            )
            yield Offer(best, "Discover with another skill", "more", "", blanks, trial.name)

    def objection(self, s: "Scene") -> str:
        s.rules.trial_for(self.npc)
        return absent(s, self.actor, self.npc) or attempts.untrained(s, self.actor, self.skill)

    def check(self, s: "Scene") -> Check:
        rules, trial = s.rules, s.rules.trial_for(self.npc)
        skills = rules.targets[self.npc].discovery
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
    rule = "INF-09"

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
        dc = LOCATING_DC if self.familiar else LOCATING_DC + s.rules.cr
        details = {"rule": "INF-09", "purpose": f"to locate {self.what}", "dc_fact": GM_ONLY}
        return attempts.plain_check(s, self.actor, self.skill, dc, self.modifier, **details)

    def act(self, s: "Scene") -> None:
        check = self.check(s)
        if check is None or not s.passes(check):
            turns.end_turn(s, self.actor)
            s.say("INF-09", f"{self.actor} spends the cycle finding {self.what}.", who=self.actor)
        s[slots.ABSENT, self.actor, self.what] = False
