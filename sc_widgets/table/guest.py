"""All that a player or a watcher can do. Every call checks the link again."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from uuid import uuid4

from sc_widgets.core.dice import Report
from sc_widgets.core.errors import SkillChallengeError, StaleError, StorageError
from sc_widgets.core.game import Game, RealDice
from sc_widgets.core.gm import skill_choices
from sc_widgets.core.play import Play
from sc_widgets.core.player import Wish, grant, needs_gm, options, own_roll
from sc_widgets.table.requests import Request, requests, save_request
from sc_widgets.table.seats import Link, Seats
from sc_widgets.table.store import Store

MAX_SAID = 300


class Guest:
    """Its errors are worded here, since those of the rules may name a secret."""

    def __init__(self, store: Store, key: str) -> None:
        self._seats = Seats(store)
        self._key = key
        self.link: Link | None = None
        self.game: Game | None = None
        self.refresh()

    @property
    def who(self) -> str:
        """The character whose seat this is; empty for a watcher."""
        return self.link.character if self.link else ""

    @property
    def request(self) -> Request | None:
        return requests(self._seats.store, self.game).get(self.who) if self.game else None

    @property
    def real(self) -> RealDice:
        """Which dice this seat's player rolls. It is saved, since a phone that sleeps reloads."""
        return "d20" if self._seats.store.setting(f"{self.who} rolls") else "none"

    @real.setter
    def real(self, dice: RealDice) -> None:
        self.refresh()
        if self.who:
            # The choice still holds for this page, and their next action reports the fault.
            with suppress(StorageError):
                self._seats.store.set(f"{self.who} rolls", "yes" * (dice != "none"))

    def refresh(self) -> None:
        """Catch up with the link, the game on the table, and what has been played in it."""
        link, store = self._seats.find(self._key), self._seats.store
        self.link = link if link and link.role in ("seat", "watch") else None
        id = self._seats.game if self.link else ""
        if not store.has(id):
            self.game = None
        elif self.game and self.game.id == id:
            self.game.refresh()
        else:
            self.game = store.open(id)

    @contextmanager
    def _seated(self, decision: str) -> Iterator[Game]:
        try:
            self.refresh()
            if self.game is None or self.who not in self.game.rules.party.names:
                raise SkillChallengeError("This link has no seat in the game.")
            self.game.expect(decision)
            yield self.game
        except StaleError:
            raise StaleError("The game had moved on, so that tap changed nothing.") from None
        except StorageError as error:
            raise StorageError("The GM's saved game", error.cause) from None

    def ask(self, wish: Wish, decision: str, real: RealDice = "none") -> None:
        """Act, or if the GM must have a say, leave a request."""
        with self._seated(decision) as game:
            self._vet(game, wish)
            request = Request(uuid4().hex, self.who, wish, real, len(game.history.entries))
            if self._seats.approval or not self._act(game, request, decision):
                save_request(self._seats.store, game, request)

    def _vet(self, game: Game, wish: Wish) -> None:
        """Allow only what the player's own page could have sent."""
        s = Play(game.rules, game.state)
        if game.outcome:
            raise SkillChallengeError("The challenge is over.")
        # If a request could be swapped for another, trying skills in turn would show which work.
        if game.pending or ((waiting := self.request) and not waiting.declined):
            raise SkillChallengeError("Wait for the GM, and then try again.")
        if len(wish.said) > MAX_SAID:
            raise SkillChallengeError(f"Say it in {MAX_SAID} letters or fewer.")
        if not (wish.label or wish.skill or wish.said):
            raise SkillChallengeError("Say what you try first.")
        allowed = wish.npc in ("", *(npc.name for npc in game.view("players").npcs))
        allowed &= wish.skill in ("", *skill_choices(s, self.who))
        shown = options(game.rules, game.state, self.who, wish.npc) if wish.label else []
        option = next((o for o in shown if o.label == wish.label), None)
        blanks = {blank.name: dict(blank.options) for blank in option.blanks} if option else {}
        allowed &= bool(option) == bool(wish.label) and wish.fields.keys() == blanks.keys()
        allowed &= all(
            value in choices if (choices := blanks.get(name)) else len(value) < 10
            for name, value in wish.fields.items()
        )
        if not allowed:
            raise SkillChallengeError("That is not one of your choices just now.")
        if option and option.refusal:
            raise SkillChallengeError(option.refusal)

    def _act(self, game: Game, request: Request, decision: str) -> bool:
        s = Play(game.rules, game.state)
        try:
            offer = grant(s, game.offers(), self.who, request.wish)
            if offer is None or needs_gm(s, offer, request.wish):
                return False
            game.act(offer.action, real=request.real, decision=decision, id=request.id)
        except (StaleError, StorageError):
            raise
        except SkillChallengeError:
            return False
        return True

    def roll(
        self, decision: str, value: int | None = None, report: Report = "face", natural: int = 0
    ) -> None:
        """Report the die that this character is asked for. With no `value`, the app rolls it."""
        with self._seated(decision) as game:
            ask = game.pending and game.pending.ask
            if not (ask and own_roll(game.rules, game.state, self.who, ask)):
                raise SkillChallengeError("You are not being asked for a roll.")
            if report not in ("face", "total"):
                raise SkillChallengeError("Give the number that was rolled.")
            if value is not None:
                ask.answered(value, report, natural)
            try:
                if value is None:
                    game.roll_for_me(decision=decision)
                else:
                    game.answer(value, report, natural, decision)
            except (StaleError, StorageError):
                raise
            except SkillChallengeError:
                raise SkillChallengeError("That roll could not be used. Tell the GM.") from None

    def leave(self) -> None:
        self.refresh()
        if self.who:
            self._seats.free(self.who)
            self.refresh()
