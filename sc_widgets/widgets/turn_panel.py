"""Whose turn it is, what they can do, and the dice."""

from typing import Any

from sc_widgets.core.actions import Action, Offer
from sc_widgets.core.dice import Report
from sc_widgets.core.errors import RefusedError, SkillChallengeError
from sc_widgets.core.events import GM
from sc_widgets.core.game import Game
from sc_widgets.core.gm import ActNow, Join, SetAway
from sc_widgets.core.player import open_blanks
from sc_widgets.core.turns import AWAY, BEGUN
from sc_widgets.core.view import Line
from sc_widgets.table.requests import Request
from sc_widgets.widgets.desk import Desk
from sc_widgets.widgets.dice_pad import LATEST_LINES, DicePad, ask_context
from sc_widgets.widgets.forms import Form, character_form, character_from, new_key
from sc_widgets.widgets.panel import Tap, whole_number
from sc_widgets.widgets.rule_help import Explaining, offer_rules, pending_rules

DICE_MODES = {"none": "App rolls", "d20": "Real d20s", "all": "All real"}
#: The rule behind each button that is not an offer. The rest are about dice and modifiers.
_RULES = {"seat": ActNow.rule, "latecomer": Join.rule, "npc": "INF-01", "trait": "INF-05"}
_RULES |= {"undo": "GM-11", "redo": "GM-11", "force": "GM-03", "dial": "GM-06"}


class TurnPanel(Explaining, DicePad):
    """`TurnPanel(game)`: tap an action to take it, or a character to give them the turn.

    While `?` is on, a tap shows the rule behind a button and does nothing else.
    """

    template = "turn.html"

    def __init__(self, game: Game | Desk) -> None:
        self._offers: tuple[object, tuple[Offer, ...]] = None, ()
        #: The player's request that the open form or the refused action is for.
        self._request: Request | None = None
        self._form: Form | None = None
        #: The action that the open form fills in, and the last one that the rules refused.
        self._draft: Action | None = None
        self._refused: Action | None = None
        self._decision = ""
        self._folds = 0
        self._asking = False
        super().__init__(game)
        self.desk.observe(lambda _: self.draw(), ["real", "modifier"])

    def changed(self) -> None:
        if self.game.decision != self._decision:
            self._form = self._refused = None
            # A player's move must not turn the GM's next question into an action.
            self.help = self.help if self._asking else None
        super().changed()

    @property
    def token(self) -> str:
        """Offers are named by their place in the list, which any entry may change."""
        return f"{self.game.decision}/{len(self.game.history.entries)}"

    @property
    def offers(self) -> tuple[Offer, ...]:
        """What the GM can do now, with the desk's modifier and traits applied."""
        key = self.game.position, self.token, self._tweaks()
        if key != self._offers[0]:
            self._offers = key, () if self.game.pending else self.game.offers(**key[2])
        return self._offers[1]

    def context(self) -> dict[str, Any]:
        game, desk = self.game, self.desk
        self._decision = game.decision
        pending, npc = game.pending, desk.current_npc
        groups: dict[str, list[tuple[int, Offer]]] = {"main": [], "more": [], "gm": []}
        for place, offer in enumerate(self.offers):
            if offer.npc in ("", npc):
                groups[offer.group].append((place, offer))
        context = super().context() | (ask_context(pending, GM) if pending else {})
        return context | {
            "token": self.token,
            "in_play": game.state[BEGUN] and not game.outcome,
            "form": self._form,
            "refused": self._refused,
            "groups": groups,
            "folds": self._folds,
            "asking": self._asking,
            "help": self.help,
            "current_npc": npc,
            "tapped": desk.tapped,
            "modifier": desk.modifier,
            "real": desk.real,
            "dice_modes": DICE_MODES,
            "latest": self._latest(),
            "can_undo": bool(game.history.done) and not pending,
            "can_redo": bool(game.history.undone) and not pending,
        }

    def _tweaks(self) -> dict[str, object]:
        tweaks = {"modifier": self.desk.modifier, "traits": self.desk.tapped}
        return {name: value for name, value in tweaks.items() if value}

    def _latest(self) -> list[Line]:
        """The result of the last tap, for where the log is out of sight."""
        done = self.game.history.done
        since = done[-1].keep if done else 0
        lines = [line for line in self.game.log(last=60) if line.step >= since]
        return lines if len(lines) <= LATEST_LINES + 1 else lines[:2] + lines[-3:]

    def _decision_of(self, tap: Tap) -> str | None:
        """The decision that a tap was drawn for. A stale one is left for the game to refuse."""
        self.game.refresh()
        decision, _, entries = (tap.token or "").rpartition("/")
        return decision if entries == str(len(self.game.history.entries)) else tap.token

    def _take(self, action: Action, tap: Tap, request: Request | None = None) -> None:
        self._refused = None
        real, id = (request.real, request.id) if request else (self.desk.real, None)
        try:
            self.game.act(action, real=real, decision=self._decision_of(tap), id=id)
        except RefusedError:
            self._refused = action
            raise
        self._form = None
        self._folds += 1
        if "modifier" in type(action).model_fields:
            self.desk.modifier, self.desk.tapped = 0, ()

    # Help

    def handle(self, name: str, tap: Tap) -> None:
        if self._asking and name == "offer":
            name = "explain_offer"
        elif self._asking and name not in ("asking", "close_help", "rule", "shown"):
            name, tap = "rule", tap._replace(arg=_RULES.get(name, "GM-12"))
        super().handle(name, tap)

    def do_asking(self, tap: Tap) -> None:
        if self._asking or self.help:
            self.do_close_help(tap)
        elif self.game.pending:
            self.explain(pending_rules(self.game.pending))
        elif self._form:
            self.explain({(self._draft or Join).rule: []})
        else:
            self._asking = True

    def do_explain_offer(self, tap: Tap) -> None:
        self.game.expect(self._decision_of(tap))
        self.explain(offer_rules(self.offers[int(tap.arg)], self.game))

    def do_close_help(self, tap: Tap) -> None:
        self._asking, self.help = False, None

    # Actions

    def do_offer(self, tap: Tap) -> None:
        self.game.expect(self._decision_of(tap))
        self._choose(self.offers[int(tap.arg)], tap)

    def do_dial(self, tap: Tap) -> None:
        self.game.expect(self._decision_of(tap))
        place, _, stepped = tap.arg.partition(" ")
        offer = self.offers[int(place)]
        value = whole_number(stepped or tap.fields["value"], f"the {offer.blanks[0].label}")
        self._take(offer.action.revised(**{offer.blanks[0].name: value}), tap)

    def take_up(self, offer: Offer, request: Request, tap: Tap) -> None:
        """Take what a player asked for, with their dice, or open its form if it needs more."""
        self.attempt(lambda: self._choose(offer, tap, request))

    def _choose(self, offer: Offer, tap: Tap, request: Request | None = None) -> None:
        self._request = request
        if not (open_blanks(offer, request.wish) if request else offer.blanks):
            self._take(offer.action, tap, request)
            return
        self._draft, self._refused = offer.action, None
        filled = offer.action.model_dump(mode="json")
        self._form = Form(
            new_key(), offer.label, offer.blanks, filled, [("Go ahead", "submit")], offer.detail
        )

    def do_submit(self, tap: Tap) -> None:
        self.game.expect(self._decision_of(tap))
        if self._draft is None:
            raise SkillChallengeError("That form is closed. Open it again.")
        self._refused = None
        self._take(self._draft.revised(**tap.filled()), tap, self._request)

    def do_force(self, tap: Tap) -> None:
        if self._refused is not None:
            self._take(self._refused.revised(forced=True), tap, self._request)

    def do_cancel(self, tap: Tap) -> None:
        self._form = self._refused = None

    def do_seat(self, tap: Tap) -> None:
        away, self._request = self.game.state[AWAY, tap.arg], None
        self._take(SetAway(who=tap.arg, away=False) if away else ActNow(who=tap.arg), tap)

    def do_latecomer(self, tap: Tap) -> None:
        self._form, self._refused = character_form("Bring in a latecomer", ("Join", "join")), None
        self._draft = None

    def do_join(self, tap: Tap) -> None:
        self._take(Join(character=character_from(tap.filled())), tap)

    def do_undo(self, tap: Tap) -> None:
        self.game.undo(self._decision_of(tap))

    def do_redo(self, tap: Tap) -> None:
        self.game.redo(self._decision_of(tap))

    # Settings for the next check

    def do_modifier(self, tap: Tap) -> None:
        self.desk.modifier = self.desk.modifier + int(tap.arg) if int(tap.arg) else 0

    def do_real(self, tap: Tap) -> None:
        self.desk.real = tap.arg

    # Real dice

    def report(self, tap: Tap, value: int, report: Report = "face", natural: int = 0) -> None:
        self.game.answer(value, report, natural, self._decision_of(tap))

    def do_verdict(self, tap: Tap) -> None:
        self.game.answer(int(tap.arg), "verdict", decision=self._decision_of(tap))

    def do_ruling(self, tap: Tap) -> None:
        self.game.answer(tap.arg, "ruling", decision=self._decision_of(tap))

    def do_roll(self, tap: Tap) -> None:
        self.game.roll_for_me(tap.arg == "rest", self._decision_of(tap))

    def do_cancel_roll(self, tap: Tap) -> None:
        self.game.cancel(self._decision_of(tap))
