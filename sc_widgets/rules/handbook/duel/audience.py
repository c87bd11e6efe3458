"""Reading the audience's biases, and seeding it for edges."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from sc_widgets.core.actions import Blank, Offer, pick
from sc_widgets.core.checks import Check, Modifier
from sc_widgets.core.dice import Dice
from sc_widgets.core.duration import counted
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.events import GM_ONLY
from sc_widgets.core.play import task
from sc_widgets.core.rules import KNOWN
from sc_widgets.core.schema import Name, Number
from sc_widgets.core.turns import ACTOR, AWAY, BEGUN, Move
from sc_widgets.rules.handbook.duel import edges, floor
from sc_widgets.rules.handbook.duel.lineup import PARTY
from sc_widgets.rules.handbook.duel.onlookers import OnlookerMove, watching
from sc_widgets.rules.handbook.duel.schema import CROWDS, Audience
from sc_widgets.rules.handbook.duel.slots import (
    BIASES,
    SEEDED,
    SEEDERS,
    SHUNNED,
    SOURED,
    STUDIED,
    TACTIC,
    Debate,
)
from sc_widgets.rules.handbook.duel.tactics import HISTORY, LOCAL, TACTICS, TacticName

READING = ("Diplomacy", HISTORY, LOCAL, "Sense Motive")
SEEDING = ("Bluff", "Diplomacy", "Intimidate")


def discovery_dc(audience: Audience, cr: int) -> int:
    return 15 + cr if audience.discovery_dc is None else audience.discovery_dc


def seeding_dc(audience: Audience, cr: int) -> int:
    usual = 10 + cr + CROWDS[audience.crowd][1]
    return usual if audience.seeding_dc is None else audience.seeding_dc


def crowd(s: Debate) -> Audience:
    if s.rules.challenge.audience is None:
        raise SkillChallengeError("This duel has no audience.")
    return s.rules.challenge.audience


def knows_biases(s: Debate, who: str) -> bool:
    return s[KNOWN, s.rules.team_of[who], BIASES]


def biases_in_words(biases: dict[str, int]) -> str:
    return ", ".join(f"{tactic} {bias:+}" for tactic, bias in biases.items()) or "none"


def _details(s: Debate, who: str, rule: str, purpose: str) -> dict[str, Any]:
    return {"rule": rule, "purpose": purpose, "dc_fact": GM_ONLY, "fact": s.rules.guard(who)}


def _reading(s: Debate, who: str, modifier: int = 0) -> Check:
    details = _details(s, who, "DUEL-07", "to read the audience")
    return s.rules.best_check(who, READING, discovery_dc(crowd(s), s.rules.cr), modifier, **details)


def _read(s: Debate, check: Check) -> None:
    if s.passes(check):
        s[KNOWN, s.rules.team_of[check.who], BIASES] = True
        text = f"{check.who} learns the audience's biases: {biases_in_words(s.rules.biases)}."
        s.say("DUEL-07", text, who=check.who, fact=check.fact or BIASES)


def first_look(s: Debate) -> None:
    """Queue a try for everyone who has not had one, each side's best reader first."""
    for team in s.rules.teams.values():
        members = (*team.duelists, *team.onlookers)
        for who in sorted(members, key=lambda who: -_reading(s, who).bonus):
            if not s[STUDIED, who] and not s[AWAY, who]:
                s.then(_look, who)
    s.wipe(STUDIED)


@task("duel read audience")
def _look(s: Debate, who: str) -> None:
    if not knows_biases(s, who):
        _read(s, _reading(s, who))


class Study(Move):
    """Try to discover the biases: once before the duel, and once during it at -5."""

    kind = "read-audience"
    rule = "DUEL-07"
    before_start = True

    modifier: Number = 0

    @classmethod
    def offers(cls, s: Debate) -> Iterable[Offer]:
        if s.rules.challenge.audience is None or s.waiting:
            return
        for who in filter(None, [s[ACTOR]]) if s[BEGUN] else s.rules.party.names:
            if knows_biases(s, who) or s[STUDIED, who]:
                continue
            if s[BEGUN]:
                yield Offer(cls(actor=who), "Read the audience", detail="free, once, at -5")
            else:
                yield Offer(cls(actor=who), f"{who} reads the audience", "more")

    def cost(self, s: Debate) -> int:
        return 0

    def refusal(self, s: Debate) -> str:
        s.rules.character(self.actor)
        return super().refusal(s) if s[BEGUN] else self.objection(s)

    def objection(self, s: Debate) -> str:
        crowd(s)
        if knows_biases(s, self.actor):
            return f"{self.actor} already knows the audience's biases."
        return f"{self.actor} has had that try." if s[STUDIED, self.actor] else ""

    def check(self, s: Debate) -> Check:
        return _reading(s, self.actor, self.modifier).plus(Modifier(-5 * s[BEGUN], "second look"))

    def act(self, s: Debate) -> None:
        s[STUDIED, self.actor] = True
        _read(s, self.check(s))


def _sow(dice: Dice, check: Check) -> tuple[bool, bool]:
    """Whether it passed, and whether it missed by 5."""
    roll = dice.check(check)
    dice.amend(": success" if roll.passed else ": failure")
    return roll.passed, roll.missed_by >= 5


class Seed(OnlookerMove):
    """Work the crowd, for an edge with a tactic or (if `negative`) against it."""

    kind = "seed"
    rule = "DUEL-08"
    own_blanks = ("duelist", "tactic")
    before_start = True

    duelist: Name
    tactic: TacticName
    negative: bool = False
    modifier: Number = 0

    @property
    def edge(self) -> str:
        return edges.against(self.tactic) if self.negative else self.tactic

    @classmethod
    def likely(cls, s: Debate, who: str) -> Iterator["Seed"]:
        """The tactics of the side's duelists that could still be seeded, best first."""
        assigned = [
            (skill.bonus, ally, tactic)
            for ally in floor.present(s, s.rules.team_of[who])
            for tactic, skill in s.rules.tactics[ally].items()
        ]
        for _, ally, tactic in sorted(assigned, key=lambda each: -each[0]):
            seed = cls(actor=who, duelist=ally, tactic=tactic)
            if not seed.spent(s):
                yield seed

    @classmethod
    def offers(cls, s: Debate) -> Iterable[Offer]:
        rules = s.rules
        who = watching(s) if s[BEGUN] else (*rules.teams[PARTY].onlookers, *rules.party.names)[0]
        if rules.challenge.audience is None or not who:
            return
        allies = rules.teams[rules.team_of[who]].duelists
        if s[BEGUN] and knows_biases(s, who) and not s[SHUNNED, who]:
            seeds = list(islice(cls.likely(s, who), 3))
            if s[TACTIC] and floor.holds(s, allies[0]):
                seeds.append(cls(actor=who, duelist=allies[0], tactic=s[TACTIC], negative=True))
            for seed in seeds:
                whose = f" ({seed.duelist})" if allies[1:] else ""
                detail = f"an edge for {seed.duelist}"
                yield Offer(
                    seed, f"Seed {edges.limit(seed.edge)}{whose}", detail=detail, fact=BIASES
                )
        blanks = (
            *(() if s[BEGUN] else (pick("actor", "Who", rules.party.names),)),
            pick("duelist", "For", allies),
            pick("tactic", "Tactic", TACTICS),
            Blank("negative", "Turn the crowd against it", "flag"),
        )
        action = cls(actor=who, duelist=allies[0], tactic="logic")
        yield Offer(action, "Seed the audience", "more", action.barred(s), blanks)

    def cost(self, s: Debate) -> int:
        return int(s[BEGUN])

    def refusal(self, s: Debate) -> str:
        s.rules.character(self.actor)
        return super().refusal(s) if s[BEGUN] else self.objection(s)

    def objection(self, s: Debate) -> str:
        self.require_ally(s, self.duelist)
        return self.barred(s) or super().objection(s) or self.spent(s)

    def barred(self, s: Debate) -> str:
        """Why the actor cannot seed anything just now."""
        who, team = self.actor, s.rules.team_of[self.actor]
        if not crowd(s).early_seeding and not s[BEGUN]:
            return "Seeding before the duel needs the GM's leave."
        if not knows_biases(s, who):
            return "The audience's biases must be discovered first."
        if s[SHUNNED, who]:
            return f"This audience has stopped listening to {who}."
        limit = s.rules.challenge.qualities.limited_completion
        if limit and limit.participants:
            taking_part = {*s.rules.teams[team].duelists, *s[SEEDERS, team], who}
            if len(taking_part) > limit.participants:
                return f"Only {limit.participants} of a side may duel or seed in a cycle."
        return ""

    def spent(self, s: Debate) -> str:
        """Why this bias cannot be seeded, whoever tries."""
        if self.edge in s[SEEDED, self.duelist]:
            return f"That bias has already been seeded for {self.duelist}."
        if self.edge in s[SOURED, s.rules.team_of[self.actor]]:
            return "A bad miss has closed that bias to this side."
        return ""

    def check(self, s: Debate) -> Check:
        purpose = f"to seed the audience {edges.limit(self.edge)}"
        details = _details(s, self.actor, "DUEL-08", purpose)
        dc = seeding_dc(crowd(s), s.rules.cr)
        return s.rules.best_check(self.actor, SEEDING, dc, self.modifier, **details)

    def act(self, s: Debate) -> None:
        who, team, check = self.actor, s.rules.team_of[self.actor], self.check(s)
        if s.rules.challenge.qualities.limited_completion:
            s[SEEDERS, team] = tuple(sorted({*s[SEEDERS, team], who}))
        passed, badly = s.dice.resolve(_sow, check)
        if passed:
            number = 2 if crowd(s).courtly and self.edge == "credibility challenge" else 1
            edges.gain(s, self.duelist, *[self.edge] * number)
            s[SEEDED, self.duelist] = tuple(sorted((*s[SEEDED, self.duelist], self.edge)))
            s.dice.amend(f". {self.duelist} gains {counted(number, 'edge')}")
            return
        s[SHUNNED, who] = True
        s.dice.amend(f". {who} cannot seed again")
        if badly:
            s[SOURED, team] = tuple(sorted((*s[SOURED, team], self.edge)))
            s.dice.amend(", and that bias is closed to the whole side")
