"""What the setting does to a duelist: backlash, special qualities and the long hours."""

from collections.abc import Iterable

from sc_widgets.core.actions import Action, Offer, pick
from sc_widgets.core.dice import Dice
from sc_widgets.core.duration import DAY, HOUR, rounds
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.schema import Count, Name
from sc_widgets.core.turns import CYCLE
from sc_widgets.rules.handbook import tables, wounds
from sc_widgets.rules.handbook.duel.lineup import PARTY
from sc_widgets.rules.handbook.duel.schema import Hardship
from sc_widgets.rules.handbook.duel.slots import PENALTY, Debate

_PATIENCE = 8 * HOUR
_PLAY_ON, _TIRE, _LOSE = "Play on", "The party's duelists take -2", "The party loses"


def save_dc(hardship: Hardship, cr: int) -> int:
    return tables.save_dc(cr) if hardship.dc is None else hardship.dc


def _damage(dice: Dice, amount: str, who: str) -> int:
    damage, working = dice.roll(amount, "damage")
    dice.say("DUEL-23", f"{who} takes damage: {working}.", kind="effect", who=who)
    return max(0, damage)


def suffer(s: Debate, who: str, hardship: Hardship, label: str) -> None:
    s.say("DUEL-23", f"{label} for {who}. {hardship.text}".strip(), kind="effect", who=who)
    if hardship.save:
        bonus, assumed = s.rules.cast[who].save(hardship.save)
        name = f"{hardship.save.capitalize()} save" + " (bonus assumed)" * assumed
        check = s.rules.check(who, name, save_dc(hardship, s.rules.cr), rule="DUEL-23")
        if s.passes(check._replace(bonus=bonus, naturals=True)):
            return
    if hardship.damage:
        wounds.take(s, who, s.dice.aside(_damage, hardship.damage, who))
    if hardship.penalty:
        s.add((PENALTY, who), hardship.penalty)
        s.say("DUEL-23", f"{who} takes -{hardship.penalty} on every tactic.", who=who)


def outstay(s: Debate) -> None:
    """Ask the GM once, as the eighth hour ends. A duel fought by the day is not one sitting."""
    frequency = rounds(s.rules.challenge.frequency)
    if frequency >= DAY or not 0 <= s[CYCLE] * frequency - _PATIENCE < frequency:
        return
    question = "The duel has lasted eight hours. What comes of dragging it out?"
    answer = s.dice.ruling("DUEL-28", question, (_PLAY_ON, _TIRE, _LOSE), _PLAY_ON)
    if answer == _LOSE:
        s.rules.finish(s, "lost")
    elif answer == _TIRE:
        for who in s.rules.teams[PARTY].duelists:
            s.add((PENALTY, who), 2)


class Inflict(Action):
    """Let one of the duel's special qualities befall a character."""

    kind = "inflict"
    rule = "DUEL-23"

    who: Name
    #: Its place in the file's list, from 0.
    quality: Count = 0

    @classmethod
    def offers(cls, s: Debate) -> Iterable[Offer]:
        if special := s.rules.challenge.qualities.special:
            options = [(str(n), each.text or f"Quality {n + 1}") for n, each in enumerate(special)]
            blanks = (pick("quality", "Quality", options), pick("who", "It befalls", s.rules.cast))
            action = cls(who=s.rules.teams[PARTY].duelists[0])
            yield Offer(action, "Apply a special quality", "gm", blanks=blanks)

    def perform(self, s: Debate) -> None:
        s.rules.character(self.who)
        special = s.rules.challenge.qualities.special
        if self.quality >= len(special):
            raise SkillChallengeError("This duel has no such special quality. Choose a listed one.")
        suffer(s, self.who, special[self.quality], "Trouble")
