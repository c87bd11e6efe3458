"""Setting a duel up, and the GM's changes to it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from sc_widgets.core.actions import Action, Blank, Edit, Offer, pick
from sc_widgets.core.duration import counted
from sc_widgets.core.errors import SkillChallengeError, unknown
from sc_widgets.core.events import GM_ONLY
from sc_widgets.core.gm import skill_choices
from sc_widgets.core.schema import Json, Name, Number, Positive, Some
from sc_widgets.core.skills import SkillName
from sc_widgets.core.turns import BEGUN
from sc_widgets.rules.handbook.duel import audience, edges
from sc_widgets.rules.handbook.duel.lineup import PARTY
from sc_widgets.rules.handbook.duel.schema import Bias
from sc_widgets.rules.handbook.duel.sheets import Repertoire
from sc_widgets.rules.handbook.duel.slots import Debate
from sc_widgets.rules.handbook.duel.tactics import TACTICS, TacticName

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.duel.rules import Duel


class DuelEdit(Edit):
    def changes(self, rules: "Duel") -> Json:
        """The challenge's keys that this replaces."""
        raise NotImplementedError

    def rewrite(self, rules: "Duel") -> "Duel":
        return rules.revised(rules.challenge.revised(**self.changes(rules)))


class SetUp(DuelEdit):
    """A choice that is fixed once the duel has begun."""

    def refusal(self, s: Debate) -> str:
        if s[BEGUN]:
            raise SkillChallengeError("The duel has begun. Undo to the start to change that.")
        return ""


class ChooseDuelists(SetUp):
    """Say who speaks for the party. The GM may allow a lopsided team."""

    kind = "choose-duelists"
    rule = "DUEL-01"

    duelists: Some[Name] = ()

    @classmethod
    def offers(cls, s: Debate) -> Iterable[Offer]:
        if not s[BEGUN] and s.rules.challenge.qualities.team:
            chosen = s.rules.teams[PARTY].duelists
            blanks = (pick("duelists", f"The {len(chosen)} who duel", s.rules.party.names, "many"),)
            detail = f"now {', '.join(chosen)}"
            yield Offer(cls(duelists=chosen), "Choose the duelists", "main", detail, blanks)

    def changes(self, rules: "Duel") -> Json:
        if not self.duelists:
            raise SkillChallengeError("Nobody is chosen. Pick who duels for the party.")
        if self.forced and rules.challenge.qualities.team:
            return rules.fielding(self.duelists)
        return {"duelists": self.duelists}

    def perform(self, s: Debate) -> None:
        s.say("DUEL-01", f"Duelling for the party: {', '.join(self.duelists)}.")


class ChooseDuelist(SetUp):
    """`ChooseDuelists` for a side of one, whose form is a single choice."""

    kind = "choose-duelist"
    rule = "DUEL-01"

    who: Name

    @classmethod
    def offers(cls, s: Debate) -> Iterable[Offer]:
        team = s.rules.teams[PARTY]
        if not s[BEGUN] and team.onlookers and not s.rules.challenge.qualities.team:
            blanks = (pick("who", "Duelist", s.rules.party.names),)
            yield Offer(
                cls(who=team.label), "Choose the duelist", "main", f"now {team.label}", blanks
            )

    def changes(self, rules: "Duel") -> Json:
        return {"duelists": [self.who]}

    def perform(self, s: Debate) -> None:
        s.say("DUEL-01", f"{self.who} duels for the party.")


class Assign(SetUp):
    """Give a duelist's skills to tactics. A tactic that is left out cannot be used."""

    kind = "assign"
    rule = "DUEL-01"

    who: Name
    allegory: str = ""
    baiting: str = ""
    credibility_challenge: str = ""
    emotional_appeal: str = ""
    flattery: str = ""
    logic: str = ""
    mockery: str = ""
    polite_befuddlement: str = ""
    presence: str = ""
    psychological_manipulation: str = ""
    red_herring: str = ""
    rhetoric: str = ""
    spurious_argument: str = ""
    wit: str = ""

    @classmethod
    def offers(cls, s: Debate) -> Iterable[Offer]:
        for who, assigned in () if s[BEGUN] else s.rules.tactics.items():
            repertoire = Repertoire(s.rules.cast[who], s.rules.challenge)
            blanks = []
            for tactic in TACTICS:
                if skills := [
                    (k.name, f"{k.name} {k.bonus:+}") for k in repertoire.choices(tactic)
                ]:
                    blanks.append(
                        pick(_field(tactic), tactic.capitalize(), [("", "Not used"), *skills])
                    )
            if blanks:
                action = cls.parse({"who": who} | {t: k.name for t, k in assigned.items()})
                group: Literal["main", "gm"] = "gm" if s.rules.guard(who) else "main"
                yield Offer(action, f"{who}'s tactics", group, "one skill to each", tuple(blanks))

    def changes(self, rules: "Duel") -> Json:
        rules.character(self.who)
        chosen = {tactic: skill for tactic in TACTICS if (skill := getattr(self, _field(tactic)))}
        return {"assignments": rules.challenge.assignments | {self.who: chosen}} | _kept(rules)

    def perform(self, s: Debate) -> None:
        chosen = s.rules.challenge.assignments[self.who]
        text = ", ".join(f"{skill} to {tactic}" for tactic, skill in chosen.items()) or "nothing"
        s.say("DUEL-01", f"{self.who} assigns {text}.", fact=s.rules.guard(self.who))


def _field(tactic: str) -> str:
    return tactic.replace(" ", "_")


def _kept(rules: "Duel") -> Json:
    """The party's duelists by name, so that a change cannot make the app suggest others."""
    return {"duelists": rules.teams[PARTY].duelists}


class AllowSkill(SetUp):
    """Let a skill serve a tactic that does not list it, as one that is pertinent to logic."""

    kind = "allow-skill"
    rule = "DUEL-28"

    tactic: TacticName = "logic"
    skill: SkillName

    @classmethod
    def offers(cls, s: Debate) -> Iterable[Offer]:
        if not s[BEGUN]:
            skills = skill_choices(s, s.rules.teams[PARTY].duelists[0])
            blanks = (pick("tactic", "Tactic", TACTICS), pick("skill", "Skill", skills, "suggest"))
            yield Offer(cls(skill="Appraise"), "Allow a skill for a tactic", "gm", blanks=blanks)

    def changes(self, rules: "Duel") -> Json:
        extra = rules.challenge.extra_skills
        skills = [*extra.get(self.tactic, ()), self.skill]
        return {"extra_skills": {**extra, self.tactic: skills}} | _kept(rules)

    def perform(self, s: Debate) -> None:
        s.say("DUEL-28", f"The GM allows {self.skill} for {self.tactic}.", kind="gm")


class SetStanding(DuelEdit):
    """Say who is known to outrank everyone else, for credibility challenges."""

    kind = "set-standing"
    rule = "DUEL-28"

    who: str = ""

    @classmethod
    def offers(cls, s: Debate) -> Iterable[Offer]:
        options = [("", "Nobody"), *((key, team.label) for key, team in s.rules.teams.items())]
        blanks = (pick("who", "Who is known to stand higher", options),)
        yield Offer(cls(), "Set social standing", "gm", blanks=blanks)

    def changes(self, rules: "Duel") -> Json:
        return {"social_standing": [self.who] if self.who else []}

    def perform(self, s: Debate) -> None:
        team = s.rules.teams.get(self.who)
        name = team.label if team else self.who or "Nobody"
        s.say("DUEL-28", f"{name} has the higher social standing.", kind="gm")


class AudienceEdit(DuelEdit):
    def refusal(self, s: Debate) -> str:
        audience.crowd(s)
        return ""

    def audience_changes(self, before: Json) -> Json:
        raise NotImplementedError

    def changes(self, rules: "Duel") -> Json:
        before = rules.challenge.to_data()["audience"]
        return {"audience": before | self.audience_changes(before)}


class SetBias(AudienceEdit):
    kind = "set-bias"
    rule = "DUEL-28"

    tactic: TacticName = "logic"
    bias: Bias = 2

    @classmethod
    def offers(cls, s: Debate) -> Iterable[Offer]:
        if s.rules.challenge.audience:
            blanks = (pick("tactic", "Tactic", TACTICS), Blank("bias", "Bias, -5 to 5", "number"))
            yield Offer(cls(), "Change a bias", "gm", blanks=blanks)

    def audience_changes(self, before: Json) -> Json:
        return {"biases": before.get("biases", {}) | {self.tactic: self.bias}}

    def perform(self, s: Debate) -> None:
        text = f"The audience's bias for {self.tactic} is {s.rules.biases.get(self.tactic, 0):+}."
        s.say("DUEL-07", text, kind="gm", fact=GM_ONLY)


class ChangeDc(AudienceEdit):
    """Set the DC to read or to seed the audience. The exchange's own DC is a counter."""

    kind = "change-dc"
    rule = "DUEL-28"

    which: Literal["discovery", "seeding"] = "seeding"
    dc: Number

    @classmethod
    def offers(cls, s: Debate) -> Iterable[Offer]:
        if crowd := s.rules.challenge.audience:
            options = [("seeding", "Seeding the audience"), ("discovery", "Reading the audience")]
            blanks = (pick("which", "For", options), Blank("dc", "New DC", "number"))
            action = cls(dc=audience.seeding_dc(crowd, s.rules.cr))
            yield Offer(action, "Change a DC", "gm", blanks=blanks)

    def audience_changes(self, before: Json) -> Json:
        return {f"{self.which}_dc": self.dc}

    def perform(self, s: Debate) -> None:
        s.say("DUEL-28", f"The GM sets the {self.which} DC to {self.dc}.", kind="gm", fact=GM_ONLY)


class GiveEdge(Action):
    """Reward brilliant roleplaying, or stand in for a feat or class feature."""

    kind = "give-edge"
    rule = "DUEL-28"
    before_start = True

    who: Name
    #: Left out, it serves any tactic.
    tactic: TacticName | None = None
    number: Annotated[Positive, Field(le=10)] = 1

    @classmethod
    def offers(cls, s: Debate) -> Iterable[Offer]:
        blanks = (
            pick("who", "Duelist", s.rules.tactics),
            pick("tactic", "Good for", [("", "Any tactic"), *TACTICS]),
            Blank("number", "How many", "number"),
        )
        yield Offer(cls(who=s.rules.teams[PARTY].duelists[0]), "Give an edge", "gm", blanks=blanks)

    def perform(self, s: Debate) -> None:
        if self.who not in s.rules.tactics:
            raise unknown("duelist", self.who, s.rules.tactics)
        edge = self.tactic or edges.ANY
        edges.gain(s, self.who, *[edge] * self.number)
        text = f"The GM gives {self.who} {counted(self.number, 'edge')} {edges.limit(edge)}."
        s.say("DUEL-28", text, kind="gm", who=self.who, fact=s.rules.guard(self.who))


EDITS = (
    ChooseDuelist,
    ChooseDuelists,
    Assign,
    GiveEdge,
    AllowSkill,
    SetStanding,
    SetBias,
    ChangeDc,
)
