"""Discovery checks in general challenges and chases."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from sc_widgets.core.actions import Offer, pick
from sc_widgets.core.checks import Check, Modifier
from sc_widgets.core.dice import degree
from sc_widgets.core.errors import unknown
from sc_widgets.core.events import GM_ONLY
from sc_widgets.core.gm import skill_choices
from sc_widgets.core.play import Play
from sc_widgets.core.rules import KNOWN
from sc_widgets.core.schema import Name, Number
from sc_widgets.core.skills import KNOWLEDGE, SkillName, covers
from sc_widgets.rules.handbook import attempts, knowledge, lasting, slots, tables
from sc_widgets.rules.handbook.knowledge import Clue
from sc_widgets.rules.handbook.moves import HandbookMove, on_turn
from sc_widgets.rules.handbook.trial import Trial

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.general import General

    Scene = Play[General[Any]]


def best_discovery_skill(s: "Scene", who: str) -> str:
    sheet = s.rules.cast[who]
    listed = s.rules.challenge.discovery_skills or KNOWLEDGE
    own = [skill for skill in sheet.skills if any(covers(each, skill) for each in listed)]
    return str(max(own or listed, key=lambda skill: sheet.bonus(skill, s.rules.skills)))


class Discover(HandbookMove):
    """Learn about the `skills`, the `completion` or a known obstacle. The first try is free."""

    kind = "discover"
    rule = "GEN-13"
    judged = True

    skill: SkillName
    topic: Name = "skills"
    modifier: Number = 0
    #: The GM has already agreed to a skill that is not listed.
    allowed: bool = False

    @classmethod
    def offers(cls, s: "Scene") -> Iterable[Offer]:
        if who := on_turn(s):
            action = cls(actor=who, skill=best_discovery_skill(s, who), allowed=True)
            topics = ["skills", "completion", *(t.name for t in s.rules.nearby_trials(s, who))]
            blanks = (
                pick("topic", "Learn about", topics),
                pick("skill", "With", skill_choices(s, who), "suggest"),
            )
            yield Offer(action, "Discover", "more", "" if action.cost(s) else "free", blanks)

    def cost(self, s: "Scene") -> int:
        if s[slots.DISCOVERED, self.actor] or s[slots.BUSY, self.actor]:
            return 1
        return 0 if s[slots.EARLY_CYCLE] <= 1 else 1

    def obstacle(self, s: "Scene") -> Trial | None:
        if self.topic in ("skills", "completion"):
            return None
        known = {trial.name: trial for trial in s.rules.nearby_trials(s, self.actor)}
        if self.topic not in known:
            raise unknown("known topic", self.topic, ["skills", "completion", *known])
        return known[self.topic]

    def objection(self, s: "Scene") -> str:
        self.obstacle(s)
        return attempts.untrained(s, self.actor, self.skill)

    def check(self, s: "Scene") -> Check:
        check = s.rules.check(
            self.actor,
            self.skill,
            tables.discovery_dc(s.rules.cr),
            rule="GEN-13",
            purpose="to discover",
        )._replace(dc_fact=GM_ONLY)
        extras = lasting.modifiers(s, self.actor, self.skill, "discovery")
        return check.plus(*extras, Modifier(self.modifier, "modifier"))

    def act(self, s: "Scene") -> None:
        rules, side = s.rules, s.rules.sides[self.actor]
        listed = any(
            covers(each, self.skill) for each in rules.challenge.discovery_skills or KNOWLEDGE
        )
        question = f"Can {self.actor} learn anything with {self.skill}?"
        s[slots.DISCOVERED, self.actor] = True
        if not (listed or self.allowed or s.dice.confirm("GEN-14", question, True)):
            return
        number = s.dice.resolve(degree, self.check(s))
        if obstacle := self.obstacle(s):
            kind, *clues = rules.clues(obstacle, "obstacle")
            knowledge.learn(s, side, [kind], min(1, number), "GEN-13")
            for _ in range(number):
                self._choose_clue(s, clues)
        else:
            knowledge.learn(s, side, rules.clues(rules.trial, self.topic), number, "GEN-13")

    def _choose_clue(self, s: "Scene", clues: list[Clue]) -> None:
        side = s.rules.sides[self.actor]
        kinds: dict[str, Clue] = {}
        for clue in clues:
            if not s[KNOWN, side, clue.fact]:
                kinds.setdefault(clue.fact.removeprefix(f"{self.topic}|").split("|")[0], clue)
        if kinds:
            chosen = next(iter(kinds))
            if len(kinds) > 1:
                question = f"What does {self.actor} learn about {self.topic}?"
                chosen = s.dice.ruling("GEN-13", question, list(kinds), chosen)
            knowledge.learn(s, side, [kinds[chosen]], 1, "GEN-13")
