"""What the GM marks without a roll: plain calls, creatures, spells, and changes to the terms."""

from collections.abc import Iterable
from typing import Any, Self

from sc_widgets.core import turns
from sc_widgets.core.actions import Action, Blank, Edit, Offer, pick
from sc_widgets.core.characters import Character
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.events import GM_ONLY
from sc_widgets.core.rules import Rules
from sc_widgets.core.schema import Count, Json, Name, Number, Some, Text, require_unique
from sc_widgets.core.turns import ACTOR, AWAY, BEGUN, SPENT
from sc_widgets.rules.common.edits import Revise
from sc_widgets.rules.tally.marks import COUNTED, CREATURES, EDGE, SUPPORT, Scene, mark
from sc_widgets.rules.tally.schema import Edge, Limit, TallyChallenge, skills_text, typed_skills


def _announce(s: Scene, rule: str, text: str, success: bool, who: str = "") -> None:
    verdict = "success" if success else "failure"
    s.say(rule, f"{text}: {verdict}", kind=verdict, who=who)
    mark(s, success, who)


class Call(Action):
    """The GM's plain call on the check of whoever is acting."""

    kind = "call"
    rule = "TAL-02"

    success: bool

    @classmethod
    def offers(cls, s: Scene) -> Iterable[Offer]:
        yield Offer(cls(success=True), "Success", look="success")
        yield Offer(cls(success=False), "Failure", look="failure")

    def perform(self, s: Scene) -> None:
        who = s[ACTOR]
        _announce(s, "TAL-02", who or "The GM's call", self.success, who)
        s[EDGE] = s[SUPPORT] = ""
        if who:
            s.add((SPENT, who), 1)


class GiveEdge(Action):
    """Give the next roll advantage or disadvantage, or take it back."""

    kind = "give-edge"
    rule = "TAL-02"

    edge: Edge | None = None

    @classmethod
    def offers(cls, s: Scene) -> Iterable[Offer]:
        if s[EDGE]:
            yield Offer(cls(), f"Cancel the {s[EDGE]}", "more")
        else:
            yield Offer(cls(edge="advantage"), "Advantage", "more", "on the next roll")
            yield Offer(cls(edge="disadvantage"), "Disadvantage", "more", "on the next roll")

    def perform(self, s: Scene) -> None:
        s[EDGE] = self.edge or ""
        s.say("TAL-02", f"The next roll has {self.edge or 'one die'}.", kind="gm")


def creatures(s: Scene) -> dict[str, tuple[str, bool, bool]]:
    """`(name, is a foe, is here)` for everyone outside the party, by name in lower case."""
    challenge = s.rules.challenge
    allies = [(name, False, True) for name in challenge.allies]
    foes = [(name, True, True) for name in challenge.foes]
    return {entry[0].lower(): entry for entry in (*allies, *foes, *s[CREATURES])}


class ComeOrGo(Action):
    """A creature joins or leaves. Without a name it is a new one, and so always counts."""

    kind = "come-or-go"
    rule = "TAL-03"

    name: Name | None = None
    foe: bool = False
    joins: bool = True
    willingly: bool = False

    @classmethod
    def offers(cls, s: Scene) -> Iterable[Offer]:
        known = list(creatures(s).values())
        if not s.rules.has_stand_in:
            known += [(who, False, not s[AWAY, who]) for who in s.rules.cast]
        for foe, noun in ((False, "An ally"), (True, "A foe")):
            for joins, verb in ((True, "joins"), (False, "is forced out")):
                names = [name for name, side, here in known if side == foe and here != joins]
                blanks = [pick("name", "Who (optional)", names, "suggest")]
                if not joins:
                    blanks.append(Blank("willingly", "They choose to go: no tally", "flag"))
                worth = "a success" if joins != foe else "a failure"
                action = cls(foe=foe, joins=joins)
                yield Offer(action, f"{noun} {verb}", "more", worth, tuple(blanks))

    def perform(self, s: Scene) -> None:
        verb = "joins" if self.joins else "leaves" if self.willingly else "is forced out"
        text = f"{self.name or ('A foe' if self.foe else 'An ally')} {verb}"
        counts = self.joins or not self.willingly
        if self.name:
            key = self.name.lower()
            player = next((who for who in s.rules.cast if who.lower() == key), "")
            newcomer = not player and key not in creatures(s)
            counts = newcomer if self.joins else counts and not s[COUNTED, key]
            if counts and not self.joins:
                s[COUNTED, key] = True
            if player:
                s[AWAY, player] = not self.joins
                s[turns.PLACE] = 0
            else:
                s[CREATURES] = (*s[CREATURES], (self.name, self.foe, self.joins))
        if counts:
            _announce(s, "TAL-03", text, self.joins != self.foe)
        else:
            s.say("TAL-03", f"{text}, which changes neither tally.")


class CastSpell(Action):
    """A spell that the GM has judged to help, or an enemy's. It counts once, whoever it touches."""

    kind = "cast-spell"
    rule = "TAL-04"

    spell: Text = ""
    hostile: bool = False
    resisted: bool = False

    @classmethod
    def offers(cls, s: Scene) -> Iterable[Offer]:
        name = Blank("spell", "Spell (optional)")
        yield Offer(cls(), "A helpful spell", "more", "a success", (name,))
        blanks = (name, Blank("resisted", "It is resisted: no tally", "flag"))
        yield Offer(cls(hostile=True), "A hostile spell", "more", "a failure", blanks)

    def perform(self, s: Scene) -> None:
        spell = self.spell or ("A hostile spell" if self.hostile else "A spell")
        if self.hostile and self.resisted:
            s.say("TAL-04", f"{spell} is resisted.")
        else:
            text = f"{spell} {'takes hold' if self.hostile else 'helps'}"
            _announce(s, "TAL-04", text, not self.hostile)


class ChangeDc(Revise):
    kind = "change-tally-dc"
    rule = "GM-06"
    label = "Change the DC"
    group = "more"
    blanks = (Blank("dc", "DC", "number"),)

    dc: Number

    @classmethod
    def offers(cls, s: Scene) -> Iterable[Offer]:
        for offer in super().offers(s):
            yield offer._replace(look="dial") if s.rules.challenge.uses_dc else offer


class FillIn(Edit):
    """Give a quick game its characters, skills and stakes. What is left empty stays as it is.

    A character whose name is already at the table takes that place.
    """

    kind = "fill-in"
    rule = "GM-06"

    characters: Some[Character] = ()
    skills: Text = ""
    name: Text = ""
    benefit: Text = ""
    penalty: Text = ""

    def _texts(self) -> Json:
        texts = {key: getattr(self, key) for key in ("name", "skills", "benefit", "penalty")}
        return {key: text for key, text in texts.items() if text}

    def rewrite(self, rules: Any) -> Rules[Any]:
        changes = self._texts()
        if not changes and not self.characters:
            raise SkillChallengeError("Nothing is typed. Fill in any of the fields.")
        if self.skills:
            changes["skills"] = typed_skills(self.skills, rules.challenge.skills)
        require_unique("characters", [sheet.name for sheet in self.characters])
        sheets = {sheet.name.lower(): sheet for sheet in rules.party.characters}
        for sheet in self.characters:
            seated = sheets.get(sheet.name.lower(), sheet)
            sheets[sheet.name.lower()] = sheet.revised(name=seated.name)
        party = rules.party.revised(characters=list(sheets.values()))
        revised: Rules[Any] = rules.revised(rules.challenge.revised(**changes), party)
        return revised

    def perform(self, s: Scene) -> None:
        if names := ", ".join(sheet.name for sheet in self.characters):
            if s[BEGUN]:
                turns.seat(s, dict.fromkeys([*turns.order(s), *s.rules.cast]))
            s.rules.joined(s, self.characters[0].name)
            s.say("", f"At the table: {names}.", kind="gm")
        if texts := self._texts():
            s.say("", f"The GM fills in: {'; '.join(texts.values())}", kind="gm", fact=GM_ONLY)


class ChangeLimits(Revise):
    kind = "change-tally-limits"
    rule = "GM-06"
    label = "Change the limits"
    blanks = (
        Blank("successes", "Successes to win", "number"),
        Blank("failures", "Failures to lose", "number"),
    )

    successes: Limit
    failures: Limit

    @classmethod
    def as_it_stands(cls, rules: Any) -> Self:
        successes, failures = rules.challenge.limits
        return cls(successes=successes, failures=failures)


class ChangeSkills(Revise):
    kind = "change-tally-skills"
    rule = "GM-06"
    label = "Change the skills"
    blanks = (
        Blank("skills", "Skills (such as Athletics 15, Stealth; empty for any)"),
        Blank("support_skills", "Support skills"),
        Blank("max_successes", "Most successes from one skill (0 for no cap)", "number"),
        Blank("no_repeats", "Nobody may repeat their last skill", "flag"),
        Blank("in_turn", "Everybody waits for their turn", "flag"),
    )

    skills: Text = ""
    support_skills: Text = ""
    max_successes: Count = 0
    no_repeats: bool = False
    in_turn: bool = False

    @classmethod
    def as_it_stands(cls, rules: Any) -> Self:
        challenge = rules.challenge
        return cls(
            skills=skills_text(challenge.skills),
            support_skills=skills_text(challenge.support_skills),
            max_successes=challenge.max_successes or 0,
            no_repeats=challenge.no_repeats,
            in_turn=challenge.in_turn,
        )

    def changes(self, challenge: TallyChallenge) -> Json:
        return self.typed() | {
            "skills": typed_skills(self.skills, challenge.skills),
            "support_skills": typed_skills(self.support_skills, challenge.support_skills),
            "max_successes": self.max_successes or None,
        }
