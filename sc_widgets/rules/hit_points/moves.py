"""What a character can do against a challenge with hit points, and the GM's calls."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from sc_widgets.core.actions import Action, Blank, Group, Offer, pick
from sc_widgets.core.checks import Check, Modifier
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.expression import Amount
from sc_widgets.core.gm import SomethingElse, skill_choices
from sc_widgets.core.play import Play
from sc_widgets.core.schema import AnyCase, Count, Json, Name, Number, Positive, Text
from sc_widgets.core.skills import SkillName
from sc_widgets.core.turns import ACTOR, AWAY, CYCLE, SPENT, Move
from sc_widgets.rules.common.edits import Revise
from sc_widgets.rules.common.resources import ACTION_POINTS, SURGES
from sc_widgets.rules.common.system import off_list
from sc_widgets.rules.hit_points import harm
from sc_widgets.rules.hit_points.harm import AID, FALLEN, POWER, WOUNDS, Scene
from sc_widgets.rules.hit_points.schema import DC, SKILLS, HitPointsChallenge

AID_BONUS = 2
MAIN_SKILLS = 8


def _helped(s: Scene, check: Check) -> Check:
    """A check against the challenge, with whatever aid and powers add to it."""
    check = check.plus(Modifier(s[AID, check.who], "aid"), Modifier(s[POWER, check.who], "power"))
    # A 20 always succeeds but a 1 is an ordinary roll, so `naturals` fits only if a 1 misses.
    return check._replace(naturals=1 + check.bonus + check.extra < s.rules.figures.dc)


class UseSkill(Move):
    kind = "use-skill"
    rule = "HP-03"

    skill: SkillName
    modifier: Number = 0

    @classmethod
    def offers(cls, s: Scene) -> Iterable[Offer]:
        if not (who := s[ACTOR]):
            return
        rules, challenge = s.rules, s.rules.challenge
        skills = sorted(rules.ranked_skills[who], key=lambda k: challenge.fit(k) != "primary")
        for skill in skills[:MAIN_SKILLS]:
            fit = challenge.fit(skill)
            detail = (
                f"{challenge.type if fit == 'matching' else fit}, {rules.figures.dealt_by(fit)}"
            )
            yield Offer(cls(actor=who, skill=skill), skill, detail=detail, fact=SKILLS)
        blanks = (pick("skill", "Skill", challenge.skills or skill_choices(s, who), "suggest"),)
        yield Offer(cls(actor=who, skill=skills[0]), "Another skill", "more", blanks=blanks)

    def objection(self, s: Scene) -> str:
        challenge = s.rules.challenge
        return (
            "" if self.skill in challenge.primary_skills else off_list(self.skill, challenge.skills)
        )

    def check(self, s: Scene) -> Check:
        dc = s.rules.figures.dc
        check = s.rules.check(self.actor, self.skill, dc, self.modifier, rule="HP-03", dc_fact=DC)
        return _helped(s, check)

    def act(self, s: Scene) -> None:
        harm.attack(s, self.check(s), s.rules.figures.dealt_by(s.rules.challenge.fit(self.skill)))


class AidAnother(Move):
    """Left out, `skill` is the helper's best."""

    kind = "aid-another"
    rule = "HP-05"

    ally: Name
    skill: SkillName | None = None
    modifier: Number = 0

    @classmethod
    def offers(cls, s: Scene) -> Iterable[Offer]:
        who = s[ACTOR]
        allies = [ally for ally in s.rules.standing_up(s) if ally != who] if who else []
        for ally in allies:
            detail = f"{s.rules.ranked_skills[who][0]}; +{AID_BONUS}, at no risk"
            yield Offer(cls(actor=who, ally=ally), f"Aid {ally}", "more", detail, fact=SKILLS)
        if allies:
            skills = pick("skill", "Skill", skill_choices(s, who), "suggest")
            blanks = (pick("ally", "Ally", allies), skills)
            yield Offer(
                cls(actor=who, ally=allies[0]), "Aid with another skill", "more", "", blanks
            )

    def objection(self, s: Scene) -> str:
        s.rules.character(self.ally)
        if self.ally == self.actor:
            raise SkillChallengeError(f"{self.actor} can only aid somebody else.")
        if s[FALLEN, self.ally] or s[AWAY, self.ally]:
            return f"{self.ally} is not taking part."
        return ""

    def check(self, s: Scene) -> Check:
        rules = s.rules
        return rules.check(
            self.actor,
            self.skill or rules.ranked_skills[self.actor][0],
            rules.figures.dc,
            self.modifier,
            rule="HP-05",
            purpose=f"to aid {self.ally}",
            dc_fact=DC,
        )

    def act(self, s: Scene) -> None:
        harm.take_part(s, self.actor)
        if s.passes(self.check(s)):
            s.add((AID, self.ally), AID_BONUS)
            s.dice.amend(f", +{AID_BONUS} to {self.ally}'s next check")


class FreeMove(Move):
    """A move that takes none of the period's checks."""

    def cost(self, s: Scene) -> int:
        return 0


class DoNothing(FreeMove):
    kind = "do-nothing"
    rule = "HP-05"

    @classmethod
    def offers(cls, s: Scene) -> Iterable[Offer]:
        if s[ACTOR]:
            yield Offer(cls(actor=s[ACTOR]), "Do nothing", detail="and risk no damage")

    def act(self, s: Scene) -> None:
        s.say("HP-05", f"{self.actor} makes no check.", who=self.actor)
        s[SPENT, self.actor] = s.rules.allowance(s, self.actor)


class BuyCheck(FreeMove):
    """Spend an action point on one more check this round, once in the encounter."""

    kind = "buy-check"
    rule = "HP-05"

    @classmethod
    def offers(cls, s: Scene) -> Iterable[Offer]:
        if s[ACTOR] and s.rules.challenge.complexity == "action":
            yield Offer(cls(actor=s[ACTOR]), "Action point", "more", "one more check this round")

    def objection(self, s: Scene) -> str:
        if s.rules.challenge.complexity != "action":
            return "Outside an action challenge there is only one check a period."
        if s[harm.POINT_SPENT, self.actor]:
            return f"{self.actor} has already spent an action point in this encounter."
        return ACTION_POINTS.lacking(s, self.actor)

    def act(self, s: Scene) -> None:
        ACTION_POINTS.change(s, self.actor, -1)
        s[harm.POINT_SPENT, self.actor] = s[harm.EXTRA_CHECK, self.actor] = True
        s.say("HP-05", f"{self.actor} spends an action point on one more check.", who=self.actor)


def _in_first_period(s: Scene) -> bool:
    return s[CYCLE] == 1


class SpendSurge(FreeMove):
    """Heal in the short rest that a montage allows before each period but the first."""

    kind = "spend-surge"
    rule = "HP-06"

    @classmethod
    def offers(cls, s: Scene) -> Iterable[Offer]:
        who = s[ACTOR]
        if who and s.rules.challenge.complexity == "montage" and s[WOUNDS, who]:
            group: Group = "main" if SURGES.held(s, who) else "more"
            detail = f"short rest: regain {s.rules.full_health[who] // 4} hit points"
            yield Offer(cls(actor=who), "Spend a surge", group, detail)

    def objection(self, s: Scene) -> str:
        if s.rules.challenge.complexity != "montage" or s.recall(_in_first_period):
            return "Only a montage allows a short rest, and only between periods."
        return (
            SURGES.lacking(s, self.actor) if s[WOUNDS, self.actor] else f"{self.actor} is unhurt."
        )

    def act(self, s: Scene) -> None:
        who = self.actor
        healed = min(s[WOUNDS, who], s.rules.full_health[who] // 4)
        SURGES.change(s, who, -1)
        s.add((WOUNDS, who), -healed)
        s.say("HP-06", f"{who} spends a surge and regains {healed} hit points.", who=who)


class UsePower(Move):
    """A power, ritual or item, with the effect that the GM gives it."""

    kind = "use-power"
    rule = "HP-08"

    power: Text = ""
    effect: Annotated[Literal["bonus", "critical", "attack", "bypass"], AnyCase] = "bonus"
    #: The bonus that it gives, or the attack bonus.
    bonus: Number = 2
    #: Who gets the bonus, the skill that a critical stands in for, and an attack's damage.
    ally: Name | None = None
    skill: SkillName | None = None
    damage: Amount | None = None

    @classmethod
    def offers(cls, s: Scene) -> Iterable[Offer]:
        if not (who := s[ACTOR]):
            return
        rules, name = s.rules, Blank("power", "Power, ritual or item")
        blanks = (
            name,
            pick("ally", "For", rules.standing_up(s)),
            Blank("bonus", "Bonus", "number"),
        )
        yield Offer(cls(actor=who, ally=who), "Power: a bonus", "more", "takes no action", blanks)
        skills = [*rules.challenge.primary_skills, *rules.ranked_skills[who]]
        action = cls(actor=who, effect="critical", skill=skills[0])
        skill = pick("skill", "In place of", dict.fromkeys(skills), "suggest")
        yield Offer(action, "Power: a sure success", "more", "maximum damage", (name, skill))
        bonus = rules.cast[who].attack_bonus.value
        action = cls(actor=who, effect="attack", bonus=bonus, damage=rules.figures.other)
        blanks = (name, Blank("bonus", "Attack bonus", "number"), Blank("damage", "Damage"))
        yield Offer(action, "Power: an attack", "more", "against the DC", blanks)
        action = cls(actor=who, effect="bypass")
        yield Offer(action, "Power: bypass the challenge", "gm", "wins it outright", (name,))

    def cost(self, s: Scene) -> int:
        return 0 if self.effect == "bonus" else 1

    def objection(self, s: Scene) -> str:
        s.rules.character(self.ally or self.actor)
        if self.effect == "critical" and not self.skill:
            raise SkillChallengeError("Name the skill that the power stands in for.")
        return ""

    def act(self, s: Scene) -> None:
        rules, who, power = s.rules, self.actor, self.power or "a power"
        if self.effect == "bonus":
            ally = self.ally or who
            s[harm.INVOLVED, who] = True
            s.add((POWER, ally), self.bonus)
            s.say("HP-08", f"{who} uses {power}: {self.bonus:+} to {ally}'s next check.", who=who)
            return
        harm.take_part(s, who)
        s.say("HP-08", f"{who} uses {power}.", who=who)
        if self.effect == "bypass":
            rules.finish(s, "won")
        elif self.effect == "critical":
            harm.critical(s, who, rules.figures.dealt_by(rules.challenge.fit(self.skill or "")))
        else:
            check = Check(who, "attack", self.bonus, rules.figures.dc, rule="HP-08", dc_fact=DC)
            harm.attack(s, _helped(s, check), self.damage or rules.figures.other)


class Improvise(SomethingElse):
    """Whatever else a player tries counts as taking part, and keeps the challenge alive."""

    def act(self, s: Play[Any]) -> None:
        harm.take_part(s, self.actor)
        super().act(s)


class Rest(Action):
    kind = "rest"
    rule = "HP-06"

    extended: bool = False

    def _ends_it(self, s: Scene) -> bool:
        return self.extended or s.rules.challenge.complexity != "montage"

    @classmethod
    def offers(cls, s: Scene) -> Iterable[Offer]:
        for action, label in ((cls(), "Short rest"), (cls(extended=True), "Extended rest")):
            yield Offer(action, label, "gm", "loses the challenge" if action._ends_it(s) else "")

    def perform(self, s: Scene) -> None:
        s.say("HP-06", f"The party takes {'an extended' if self.extended else 'a short'} rest.")
        if self._ends_it(s):
            s.rules.finish(s, "lost")


class ChangeTerms(Revise):
    kind = "change-hit-points"
    rule = "GM-06"
    label = "Change the DC, hit points or limit"
    blanks = (
        Blank("dc", "DC", "number"),
        Blank("hit_points", "The challenge's full hit points, before any scaling", "number"),
        Blank("periods", "Periods allowed (0 for no limit)", "number"),
    )

    dc: Number
    hit_points: Positive
    periods: Count = 0

    @classmethod
    def as_it_stands(cls, rules: Any) -> Self:
        figures = rules.challenge.figures()
        return cls(dc=figures.dc, hit_points=figures.hit_points, periods=rules.deadline or 0)

    def changes(self, challenge: HitPointsChallenge) -> Json:
        return self.typed() | {"periods": self.periods or None, "limit": None}
