"""Who may sit at the shared table, and which game is on it."""

import hmac
import secrets
from typing import Literal, NamedTuple
from urllib.parse import parse_qs

from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.table.store import Store

#: `table` only claims a seat, `watch` only looks, and `learn` opens only the lessons.
Role = Literal["gm", "table", "watch", "seat", "learn"]


class Link(NamedTuple):
    key: str
    role: Role
    character: str
    #: The browser that claimed a seat, which may ask for its key again.
    device: str


def new_key() -> str:
    return secrets.token_urlsafe(18)


def key_in(query: str) -> str:
    """The server and a page's kernel must read the same key from an address."""
    return parse_qs(query).get("key", [""])[0]


class Seats:
    """Links are kept with the saved games, so they outlast a restart and any one challenge."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def links(self) -> list[Link]:
        return [Link(*row) for row in self.store.rows("SELECT * FROM links ORDER BY rowid")]

    def find(self, key: str) -> Link | None:
        given = key.encode(errors="replace")
        found = (link for link in self.links() if hmac.compare_digest(link.key.encode(), given))
        return next(found, None)

    def key(self, role: Literal["gm", "table", "watch", "learn"]) -> str:
        if not any(link.role == role for link in self.links()):
            with self.store.transaction() as db:
                db.execute("INSERT OR IGNORE INTO links VALUES (?, ?, '', '')", (new_key(), role))
        return next(link.key for link in self.links() if link.role == role)

    @property
    def taken(self) -> dict[str, Link]:
        return {link.character: link for link in self.links() if link.role == "seat"}

    @property
    def characters(self) -> list[str]:
        """The party on the table or, before the first game, the party last saved."""
        for saved in self.store.encounter(self.game):
            if saved.id == self.game:
                return list(saved.summary["characters"])
        return next((party.names for party in self.store.parties()), [])

    def claim(self, table_key: str, character: str, device: str) -> str:
        """Take a free seat and return its key. The device that holds it may ask again."""
        with self.store.transaction() as db:
            link = self.find(table_key)
            if link is None or link.role != "table":
                raise SkillChallengeError("This link no longer works. Ask the GM for the new one.")
            held = self.taken.get(character)
            if held and device and hmac.compare_digest(held.device.encode(), device.encode()):
                return held.key
            if held:
                raise SkillChallengeError(f"Someone has {character}. The GM can free the seat.")
            if character not in self.characters:
                raise SkillChallengeError("That character is not in the party. Choose another.")
            key = new_key()
            db.execute("INSERT INTO links VALUES (?, 'seat', ?, ?)", (key, character, device))
        return key

    def free(self, character: str) -> None:
        """Cut off whoever has this seat, so that it can be claimed again."""
        with self.store.transaction() as db:
            db.execute("DELETE FROM links WHERE role = 'seat' AND character = ?", (character,))

    def replace_links(self) -> None:
        """Cut off everyone but the GM. New links are made when they are next asked for."""
        with self.store.transaction() as db:
            db.execute("DELETE FROM links WHERE role != 'gm'")

    @property
    def game(self) -> str:
        """The id of the game that players see."""
        return self.store.setting("game on the table")

    @game.setter
    def game(self, id: str) -> None:
        self.store.set("game on the table", id)

    @property
    def approval(self) -> bool:
        """Whether every player's action waits for the GM."""
        return bool(self.store.setting("approval"))

    @approval.setter
    def approval(self, wanted: bool) -> None:
        self.store.set("approval", "yes" * wanted)
