"""Aiding another."""

from collections.abc import Iterable

from sc_widgets.core import turns
from sc_widgets.core.actions import Offer, pick
from sc_widgets.core.checks import Check
from sc_widgets.core.duration import counted
from sc_widgets.core.events import GM_ONLY
from sc_widgets.core.gm import skill_choices
from sc_widgets.core.schema import Name, Number
from sc_widgets.core.skills import SkillName
from sc_widgets.rules.handbook import attempts, lasting, slots
from sc_widgets.rules.handbook.base import Scene
from sc_widgets.rules.handbook.moves import HandbookMove, on_turn
from sc_widgets.rules.handbook.trial import Trial

AID_DC = 10
AID_BONUS = 2


class Aid(HandbookMove):
    """A DC 10 check that gives an ally +2 on their next completion, advantage or bypass check."""

    kind = "aid"
    rule = "GEN-12"
    judged = True
    answers = "bypass"

    ally: Name
    skill: SkillName
    modifier: Number = 0
    npc: Name | None = None
    #: The GM has already agreed to a skill that is not listed.
    allowed: bool = False

    @classmethod
    def offers(cls, s: Scene) -> Iterable[Offer]:
        rules = s.rules
        if waiting := s.waiting:
            # At an obstacle, anyone of the same group may help whoever must roll.
            unit = waiting[1]
            for who in rules.members(s, rules.groups.get(unit, unit)):
                if allies := [ally for ally in rules.members(s, unit) if ally != who]:
                    yield cls._form(s, who, allies, rules.open_trials(s)[0], f"{who} aids")
        elif (who := on_turn(s)) and (allies := rules.allies(s, who)):
            for trial in rules.goals():
                form = cls._form(s, who, allies, trial, "Aid with another skill")
                skill = best_aid(s, who, trial)
                for ally in allies:
                    action = form.action.revised(ally=ally)
                    yield Offer(action, f"Aid {ally}", "more", skill, npc=form.npc, fact=GM_ONLY)
                yield form

    @classmethod
    def _form(cls, s: Scene, who: str, allies: list[str], trial: Trial, label: str) -> Offer:
        npc = trial.name if trial.purpose == "completion" else ""
        skill = best_aid(s, who, trial)
        action = cls(actor=who, ally=allies[0], skill=skill, npc=npc or None, allowed=True)
        blanks = (
            pick("ally", "Ally", allies),
            pick("skill", "Skill", skill_choices(s, who), "suggest"),
        )
        return Offer(action, label, "more", "", blanks, npc)

    def trial(self, s: Scene) -> Trial:
        return s.rules.open_trials(s)[0] if s.waiting else s.rules.trial_for(self.npc)

    def is_primary(self, s: Scene) -> bool:
        trials = {self.trial(s), *(() if self.npc else s.rules.nearby_trials(s, self.actor))}
        return any(attempts.primary_dc(s, self.actor, trial, self.skill) for trial in trials)

    def objection(self, s: Scene) -> str:
        rules, trial = s.rules, self.trial(s)
        rules.character(self.ally)
        if self.ally not in rules.allies(s, self.actor):
            return f"{self.ally} is not an ally here."
        if self.npc and s[slots.ABSENT, self.actor, self.npc]:
            return f"{self.actor} must locate {self.npc} first."
        if s[slots.TRIED, self.actor]:
            return f"{self.actor} has rolled for themselves this cycle."
        limit = trial.qualities.limited_completion
        if limit and limit.assistants is not None:
            helpers = {*s[slots.HELPERS, self.ally], self.actor}
            if len(helpers) > limit.assistants:
                return f"{self.ally} may have {counted(limit.assistants, 'assistant')} a cycle."
        if trial.secondary is None and not self.is_primary(s):
            return f"Only the listed skills work here, and {self.skill} is not one."
        barred = lasting.prevented(s, self.actor, "completion")
        return barred or attempts.untrained(s, self.actor, self.skill, trial)

    def check(self, s: Scene) -> Check:
        purpose = f"to aid {self.ally}"
        return attempts.plain_check(
            s, self.actor, self.skill, AID_DC, self.modifier, rule="GEN-12", purpose=purpose
        )

    def act(self, s: Scene) -> None:
        question = f"May {self.actor} aid with {self.skill}?"
        if not (self.allowed or self.is_primary(s) or s.dice.confirm("GEN-10", question, True)):
            s.add((turns.SPENT, self.actor), -1)
            return
        s[slots.AIDED, self.actor] = True
        if self.trial(s).qualities.limited_completion:
            s[slots.HELPERS, self.ally] = tuple(sorted({*s[slots.HELPERS, self.ally], self.actor}))
        if s.passes(self.check(s)):
            s.add((slots.AID, self.ally), AID_BONUS)
            s.dice.amend(f", +{AID_BONUS} for {self.ally}")


def best_aid(s: Scene, who: str, trial: Trial) -> str:
    """The listed skill that `who` is likeliest to aid with."""
    sheet = s.rules.cast[who]
    return max(
        s.rules.aid_skills(s, who, trial),
        key=lambda skill: (
            not attempts.untrained(s, who, skill, trial),
            sheet.bonus(skill, s.rules.skills),
        ),
    )
