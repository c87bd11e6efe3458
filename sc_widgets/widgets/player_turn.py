"""A player's controls: what they can do, what they say, and their dice."""

from hashlib import sha256
from typing import Any
from uuid import uuid4

from sc_widgets.core.dice import Report
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.game import RealDice
from sc_widgets.core.gm import skill_choices
from sc_widgets.core.play import Play
from sc_widgets.core.player import Option, Wish, options, own_roll
from sc_widgets.core.turns import BEGUN
from sc_widgets.table.guest import MAX_SAID, Guest
from sc_widgets.widgets.desk import Desk
from sc_widgets.widgets.dice_pad import LATEST_LINES, DicePad, ask_context
from sc_widgets.widgets.forms import Form, new_key
from sc_widgets.widgets.panel import Tap

DICE_MODES: dict[RealDice, str] = {"none": "App rolls", "d20": "I roll"}


class PlayerTurn(DicePad):
    """With no character it shows whose turn it is. With no `guest` it is only a picture."""

    template = "player_turn.html"
    harmless = (
        *("shown", "npc", "real", "cancel"),
        *("option", "submit", "skill", "say", "face", "total", "roll"),
    )

    def __init__(self, desk: Desk, who: str = "", guest: Guest | None = None) -> None:
        self.who, self._guest = who, guest
        self._form: Form | None = None
        self._said = self._drawn_for = ""
        #: Changing it clears what was typed, and closes the folds.
        self._asked = 0
        self._salt = uuid4().hex
        if guest:
            desk.real = guest.real
        super().__init__(desk)
        self.desk.observe(lambda _: self.draw(), "real")

    @property
    def _token(self) -> str:
        """A decision's own name would count the entries that players do not see."""
        return sha256(f"{self._salt}{self.game.decision}".encode()).hexdigest()[:12]

    def _options(self) -> list[Option]:
        return options(self.game.rules, self.game.state, self.who, self.desk.current_npc)

    def context(self) -> dict[str, Any]:
        game, who = self.game, self.who
        rules, state, pending = game.rules, game.state, game.pending
        if self._drawn_for != self._token:
            self._form, self._drawn_for = None, self._token
        context = super().context() | {"token": self._token, "who": who}
        context["latest"] = game.log("players", last=LATEST_LINES - 2)
        context["seated"] = who in rules.party.names
        if not context["seated"] or game.outcome:
            return context
        s, request = Play(rules, state), self._guest and self._guest.request
        sheet = rules.cast[who]
        bonuses = {skill: sheet.bonus(skill, rules.skills) for skill in skill_choices(s, who)}
        if pending and own_roll(rules, state, who, pending.ask):
            context |= ask_context(pending, rules.lens(state, "players"))
        found = self._options()
        return context | {
            "begun": state[BEGUN],
            # Others' pages must not show that a hidden roll or a ruling holds up play.
            "waiting": (request and not request.declined)
            or (pending and pending.action.player(s) == who),
            "request": request,
            "form": self._form,
            "own_turn": any(not option.refusal for option in found),
            "main": [option for option in found if option.main],
            "more": [option for option in found if not option.main and not option.refusal],
            "trained": {skill: bonuses[skill] for skill in bonuses if skill in sheet.skills},
            "untrained": {skill: bonuses[skill] for skill in bonuses if skill not in sheet.skills},
            "current_npc": self.desk.current_npc,
            "real": self.desk.real,
            "dice_modes": DICE_MODES,
            "asked": self._asked,
            "max_said": MAX_SAID,
        }

    def _seat(self, tap: Tap) -> tuple[Guest, str]:
        """The guest, and the decision that the tap was drawn for, or one that will be refused."""
        if self._guest is None:
            raise SkillChallengeError("This is a preview. Act from your own panel.")
        return self._guest, self.game.decision if tap.token == self._token else ""

    def _ask(self, tap: Tap, said: object, **wish: Any) -> None:
        guest, decision = self._seat(tap)
        said = " ".join(str(said).split())
        guest.ask(Wish(npc=self.desk.current_npc, said=said, **wish), decision, self.desk.real)
        self._form = None
        self._asked += 1

    def do_option(self, tap: Tap) -> None:
        said = str(tap.fields.get("said", ""))
        option = next((option for option in self._options() if option.label == tap.arg), None)
        if option and option.blanks and tap.token == self._token:
            self._form = Form(new_key(), option.label, option.blanks, {}, [("Go ahead", "submit")])
            self._said = said
        else:
            self._ask(tap, said, label=tap.arg)

    def do_submit(self, tap: Tap) -> None:
        if self._form is None:
            raise SkillChallengeError("That form is closed. Open it again.")
        fields = {name: str(value) for name, value in tap.fields.items()}
        self._ask(tap, self._said, label=self._form.title, fields=fields)

    def do_skill(self, tap: Tap) -> None:
        self._ask(tap, tap.fields.get("said", ""), skill=tap.arg)

    def do_say(self, tap: Tap) -> None:
        self._ask(tap, tap.fields.get("said", ""))

    def do_cancel(self, tap: Tap) -> None:
        self._form = None

    def do_real(self, tap: Tap) -> None:
        self.desk.real = tap.arg if tap.arg in DICE_MODES else "none"
        if self._guest:
            self._guest.real = self.desk.real

    def do_roll(self, tap: Tap) -> None:
        guest, decision = self._seat(tap)
        guest.roll(decision)

    def report(self, tap: Tap, value: int, report: Report = "face", natural: int = 0) -> None:
        guest, decision = self._seat(tap)
        guest.roll(decision, value, report, natural)
