"""The rule behind an action or a line of the log. It is for the GM: an id can betray a secret."""

from typing import TYPE_CHECKING, NamedTuple

from sc_widgets.core.actions import Offer
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.events import GM, Event
from sc_widgets.core.game import Game, Pending
from sc_widgets.core.history import Step
from sc_widgets.core.turns import Begin
from sc_widgets.widgets.forms import new_key
from sc_widgets.widgets.panel import Panel, Tap

if TYPE_CHECKING:
    from sc_widgets.reports.rulebook import Entry

#: Rule ids, each with the lines that it explains.
Cited = dict[str, list[str]]


def offer_rules(offer: Offer, game: Game) -> Cited:
    """The rule of its check, and then its own."""
    ids = [offer.check.rule if offer.check else "", offer.action.rule]
    if isinstance(offer.action, Begin):
        ids.append(game.rules.cycle_rule)
    return {id: [] for id in ids if id}


def pending_rules(pending: Pending) -> Cited:
    check = pending.ask.check
    ids = [check.rule if check else "", pending.ask.rule, pending.action.rule]
    return {id: [] for id in ids + [event.rule for event in pending.events[-1:]] if id}


def _rule_of(event: Event, step: Step) -> str:
    rules = step.rules
    by_kind = {"cycle": rules.cycle_rule, "ending": rules.ending_rule}
    return event.rule or by_kind.get(event.kind) or rules.read(step.action).rule


def step_rules(game: Game, *numbers: int) -> Cited:
    """The rules behind every line of these steps."""
    cited: Cited = {}
    for step in (game.history.steps[number] for number in numbers):
        for event in step.events:
            cited.setdefault(_rule_of(event, step), []).append(GM.read(*event.parts))
        if (action := step.rules.read(step.action)).rule.startswith("GM-"):
            cited.setdefault(action.rule, [])
    return cited


class Help(NamedTuple):
    """What `help.html` shows."""

    key: str
    entries: list[tuple["Entry", list[str]]]


class Explaining(Panel):
    """A panel whose template includes `help.html` while there is `help` to show."""

    help: Help | None = None

    def explain(self, cited: Cited) -> None:
        from sc_widgets.reports.rulebook import entries

        found = [(entries()[id], lines) for id, lines in cited.items() if id in entries()]
        if not found:
            raise SkillChallengeError("The rules have no entry for this.")
        self.help = Help(new_key(), found)

    def do_rule(self, tap: Tap) -> None:
        self.explain({tap.arg: []})

    def do_close_help(self, tap: Tap) -> None:
        self.help = None
