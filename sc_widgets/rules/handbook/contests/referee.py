"""What the GM decides in a contest: fouls, substitutions, DCs and imbued spells."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from pydantic import Field

from sc_widgets.core import turns
from sc_widgets.core.actions import Action, Blank, Edit, Offer, pick
from sc_widgets.core.dice import Dice
from sc_widgets.core.duration import counted
from sc_widgets.core.errors import SkillChallengeError, unknown
from sc_widgets.core.play import task
from sc_widgets.core.rules import Rules
from sc_widgets.core.schema import Count, Name, Number, Text
from sc_widgets.core.state import Slot, slot_of
from sc_widgets.core.turns import AWAY
from sc_widgets.rules.handbook.contests import scoring
from sc_widgets.rules.handbook.contests.slots import LINEUP, ORDER, OUT, TIMERS, Bout

SENT_OFF, SUPPRESSED = "sent off", "suppressed"
TURN_TAKING: tuple[Slot[Any], ...] = (turns.SEAT, turns.ACTOR, turns.SPENT, turns.TURN_BEGUN)
_Points = Annotated[Count, Field(le=1000)]


def require_a_lull(s: Bout) -> None:
    if s.waiting:
        raise SkillChallengeError(f"Finish this play first. {s.rules.prompt(s)}.")


def _set_timer(s: Bout, kind: str, name: str, cycles: int) -> None:
    others = (timer for timer in s[TIMERS] if timer[:2] != (kind, name))
    s[TIMERS] = (*others, (kind, name, cycles))


@task("contest timers")
def run_timers(s: Bout) -> None:
    for kind, name, cycles in s[TIMERS]:
        if cycles == 1:
            if kind == SENT_OFF:
                s[AWAY, name] = False
            s.say("CON-18", f"{name} is no longer {kind}.", kind="effect")
    s[TIMERS] = tuple((kind, name, cycles - 1) for kind, name, cycles in s[TIMERS] if cycles > 1)


class Foul(Action):
    kind = "foul"
    rule = "CON-18"

    who: Name
    what: Text = ""
    #: Points to each other team, and points off the offender's.
    gives: _Points = 0
    costs: _Points = 0
    #: Cycles off the field, counting this one.
    sits_out: _Points = 0
    forfeits: bool = False

    @classmethod
    def offers(cls, s: Bout) -> Iterable[Offer]:
        names = [who for who, team in s.rules.team_of.items() if not s[OUT, team]]
        blanks = (
            pick("who", "Who", names),
            Blank("what", "What they did"),
            Blank("gives", "Points to the other side", "number"),
            Blank("costs", "Points off their own", "number"),
            Blank("sits_out", "Cycles sent off, counting this one", "number"),
            Blank("forfeits", "Their team forfeits", "flag"),
        )
        yield Offer(
            cls(who=names[0], gives=s.rules.challenge.foul), "Call a foul", "gm", "", blanks
        )

    def perform(self, s: Bout) -> None:
        rules = s.rules
        playing = [who for who, team in rules.team_of.items() if not s[OUT, team]]
        rules.require_among(self.who, playing, "contestant")
        if self.sits_out or self.forfeits:
            require_a_lull(s)
        team = rules.team_of[self.who]
        s.say("CON-18", f"A foul by {self.who}. {self.what}".strip(), kind="gm", who=self.who)
        if self.forfeits:
            s.say("CON-18", f"{rules.teams[team].name} must forfeit.", kind="effect")
            scoring.knock_out(s, team, "forfeited")
            return
        lost = self.costs
        if rules.challenge.completion == "casualties":
            lost += self.gives
        else:
            for other in scoring.contenders(s):
                scoring.change(s, other, self.gives * (other != team), "CON-18")
        scoring.change(s, team, -lost, "CON-18")
        if self.sits_out:
            s[AWAY, self.who] = True
            _set_timer(s, SENT_OFF, self.who, self.sits_out)
            s.say("CON-18", f"{self.who} is sent off for {counted(self.sits_out, 'cycle')}.")
            rules.left(s, self.who)


def _renamed(value: Any, old: str, new: str) -> Any:
    if isinstance(value, dict):
        return {new if key == old else key: item for key, item in value.items()}
    if isinstance(value, tuple | list):
        return tuple(_renamed(item, old, new) for item in value)
    return new if type(value) is str and value == old else value


def hand_over(s: Bout, old: str, new: str, slots: Sequence[Slot[Any]]) -> None:
    """Put `new` wherever these slots name `old`."""
    by_name = {str(slot): slot for slot in slots}
    held = [(key, value) for key, value in s.state().items() if slot_of(key) in by_name]
    s.wipe(*slots)
    for key, value in held:
        slot = by_name[slot_of(key)]
        moved: Any = (slot, *_renamed(key[1:], old, new)) if type(key) is tuple else slot
        s[moved] = _renamed(value, old, new)


class Substitute(Edit):
    """Bring a character on from the bench. They take over the other's place in the game."""

    kind = "substitute"
    rule = "CON-18"

    leaving: Name
    entering: Name

    @classmethod
    def offers(cls, s: Bout) -> Iterable[Offer]:
        if bench := s.rules.bench:
            playing = s.rules.party_players
            blanks = (pick("leaving", "Take off", playing), pick("entering", "Bring on", bench))
            action = cls(leaving=playing[-1], entering=bench[0])
            yield Offer(action, "Substitute", "gm" if s[turns.BEGUN] else "more", blanks=blanks)

    def rewrite(self, rules: Any) -> Rules[Any]:
        rules.require_among(self.leaving, rules.party_players, "player")
        rules.require_among(self.entering, rules.bench, "character on the bench called")
        data = rules.pinned().to_data()
        named = [key for key in ("players", *rules.challenge.naming) if key in data]
        changes = {key: _renamed(data[key], self.leaving, self.entering) for key in named}
        revised: Rules[Any] = rules.revised(rules.challenge.parse(data | changes))
        return revised

    def perform(self, s: Bout) -> None:
        require_a_lull(s)
        if s[AWAY, self.entering]:
            raise SkillChallengeError(f"{self.entering} is away. Bring them back first.")
        slots = (ORDER, LINEUP, *TURN_TAKING, *s.rules.turn_slots, *s.rules.game_slots)
        hand_over(s, self.leaving, self.entering, slots)
        text = f"{self.entering} comes on for {self.leaving}."
        s.say("CON-18", text, kind="gm", who=self.entering)


class ShiftDcs(Edit):
    kind = "shift-dcs"
    rule = "CON-18"

    shift: Number = 0

    @classmethod
    def offers(cls, s: Bout) -> Iterable[Offer]:
        if s.rules.has_dcs:
            blanks = (Blank("shift", "Added to every base DC", "number"),)
            yield Offer(cls(shift=s.rules.challenge.dc_shift), "Change the DCs", "gm", "", blanks)

    def rewrite(self, rules: Rules[Any]) -> Rules[Any]:
        return rules.revised(rules.challenge.revised(dc_shift=self.shift))

    def perform(self, s: Bout) -> None:
        s.say("CON-18", f"Every base DC now stands at {self.shift:+} from the usual.", kind="gm")


def _suppression(dice: Dice, spell: str) -> int:
    cycles, working = dice.roll("1d4", "cycles suppressed")
    dice.say("CON-18", f"{spell} is suppressed. Cycles: {working}.", kind="effect")
    return cycles


class Suppress(Action):
    """Record a successful dispel of a spell that the field is imbued with."""

    kind = "suppress-spell"
    rule = "CON-18"

    spell: Name

    @classmethod
    def offers(cls, s: Bout) -> Iterable[Offer]:
        if spells := s.rules.challenge.imbued:
            blanks = (pick("spell", "Spell", spells),)
            yield Offer(cls(spell=spells[0]), "Dispel an imbued spell", "gm", blanks=blanks)

    def perform(self, s: Bout) -> None:
        if self.spell not in s.rules.challenge.imbued:
            raise unknown("imbued spell", self.spell, s.rules.challenge.imbued)
        _set_timer(s, SUPPRESSED, self.spell, s.dice.resolve(_suppression, self.spell))
