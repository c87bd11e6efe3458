"""Saved games and parties, in one SQLite file in the user's data folder."""

import json
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_data_path

from sc_widgets.core.characters import Party
from sc_widgets.core.errors import SkillChallengeError, StaleError, StorageError, require, unknown
from sc_widgets.core.game import Game
from sc_widgets.core.schema import Json
from sc_widgets.library import ChallengeSource, PartySource, load_rules
from sc_widgets.rules import stored_rules
from sc_widgets.table.encounter import LINKS

DATA_VARIABLE = "SC_WIDGETS_DATA"
#: Raise it with any change to the tables or to the JSON in them, and add the migration.
FORMAT_VERSION = 1

_TABLES = (
    """CREATE TABLE games (
        id TEXT PRIMARY KEY, updated REAL NOT NULL, summary TEXT NOT NULL, pending TEXT,
        encounter TEXT NOT NULL, link TEXT NOT NULL)""",
    """CREATE TABLE entries (
        game TEXT NOT NULL REFERENCES games, number INTEGER NOT NULL, entry TEXT NOT NULL,
        PRIMARY KEY (game, number))""",
    """CREATE TABLE forecasts (
        game TEXT NOT NULL REFERENCES games, entry INTEGER NOT NULL, win REAL NOT NULL,
        PRIMARY KEY (game, entry))""",
    "CREATE TABLE parties (name TEXT PRIMARY KEY, updated REAL NOT NULL, party TEXT NOT NULL)",
    """CREATE TABLE designs (
        id TEXT PRIMARY KEY, updated REAL NOT NULL, draft TEXT NOT NULL, saved TEXT)""",
    """CREATE TABLE links (
        key TEXT PRIMARY KEY, role TEXT NOT NULL, character TEXT NOT NULL, device TEXT NOT NULL,
        UNIQUE (role, character))""",
    """CREATE TABLE requests (
        game TEXT NOT NULL REFERENCES games, character TEXT NOT NULL, request TEXT NOT NULL,
        PRIMARY KEY (game, character))""",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
)
_SAVED = "SELECT id, updated, encounter, link, summary FROM games"


class Saved(NamedTuple):
    """A saved game as a list shows it. Games of one `encounter` are chained or side by side."""

    id: str
    updated: float
    encounter: str
    link: str
    summary: Json


class Design(NamedTuple):
    """A challenge's keys as they stand in the editor, and as they were last saved, if ever."""

    id: str
    draft: Json
    saved: Json | None


def data_folder() -> Path:
    return Path(os.environ.get(DATA_VARIABLE) or user_data_path("sc-widgets", appauthor=False))


class Store:
    """Everything that is kept between sessions. Several processes may share one."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        require(folder, str | os.PathLike | None, "A store is given a folder")
        self.path = (Path(folder).expanduser() if folder else data_folder()) / "games.db"
        with self._errors():
            # The file holds the links' keys and every secret.
            self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            if not self.path.exists():
                self.path.touch(0o600)
            self._db = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
            self._refuse_newer()
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = FULL")
            if not self._refuse_newer():
                self._create()

    @staticmethod
    def of(game: Game) -> "Store | None":
        """The store that a game is saved in, if any."""
        return game.journal.store if isinstance(game.journal, _Journal) else None

    def _create(self) -> None:
        with self.transaction() as db:
            if not self._refuse_newer():
                for table in _TABLES:
                    db.execute(table)
                db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def _refuse_newer(self) -> int:
        version: int = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT_VERSION:
            raise SkillChallengeError(
                f"{self.path} is from a newer sc-widgets. Upgrade to open it."
            )
        return version

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise StorageError(self.path, str(cause)) from None

    @contextmanager
    def transaction(self, kind: str = "IMMEDIATE") -> Iterator[sqlite3.Connection]:
        with self._errors(), self._db:
            self._db.execute(f"BEGIN {kind}")
            yield self._db

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._errors():
            return self._db.execute(query, values).fetchall()

    @property
    def version(self) -> int:
        """It changes whenever another `Store` has written."""
        return int(self.rows("PRAGMA data_version")[0][0])

    def close(self) -> None:
        self._db.close()

    # Games

    def games(self) -> list[Saved]:
        """Every saved game, the last played first."""
        return self._saved(f"{_SAVED} ORDER BY updated DESC")

    def encounter(self, id: str) -> list[Saved]:
        """The games run together with this one, in the order in which they were started."""
        query = (
            f"{_SAVED} WHERE encounter = (SELECT encounter FROM games WHERE id = ?) ORDER BY rowid"
        )
        return self._saved(query, id)

    def _saved(self, query: str, *values: object) -> list[Saved]:
        rows = self.rows(query, *values)
        return [Saved(id, at, group, link, json.loads(text)) for id, at, group, link, text in rows]

    def new_game(
        self,
        challenge: ChallengeSource,
        party: PartySource | None = None,
        joins: str = "",
        link: str = "chain",
        add_sway: bool = True,
    ) -> Game:
        """Start a game that is saved after every action, with any sway that the party has won.

        `joins` is the id of a game that this one follows in a `chain`, or runs `side by side` with.
        """
        rules = load_rules(challenge, party)
        if add_sway:
            rules = rules.revised(party=self._with_sway(rules.party))
        game = Game(rules)
        self.keep(game, joins, link)
        return game

    def keep(self, game: Game, joins: str = "", link: str = "chain") -> None:
        """Save a game that has been held in memory, and go on saving it."""
        require(game, Game, "Give a game to keep")
        if self.has(game.id):
            raise SkillChallengeError("That game is being saved here already.")
        if link not in LINKS:
            raise unknown("link", link, LINKS)
        if joins and not self.has(joins):
            raise SkillChallengeError("There is no such saved game to join.")
        encounter = next((saved.encounter for saved in self.encounter(joins)), game.id)
        game.save_to(_Journal(self, game.id, encounter, link), stored_rules)

    def has(self, id: str) -> bool:
        return bool(self.rows("SELECT 1 FROM games WHERE id = ?", id))

    def open(self, id: str) -> Game:
        require(id, str, "Give a saved game's id")
        if not self.has(id):
            raise SkillChallengeError("There is no such saved game. It may have been deleted.")
        return Game.load(_Journal(self, id), stored_rules)

    def delete(self, id: str) -> None:
        with self.transaction() as db:
            db.execute("DELETE FROM entries WHERE game = ?", (id,))
            db.execute("DELETE FROM forecasts WHERE game = ?", (id,))
            db.execute("DELETE FROM requests WHERE game = ?", (id,))
            db.execute("DELETE FROM games WHERE id = ?", (id,))

    def forecasts(self, id: str) -> dict[int, float]:
        """The chance of winning that was shown after each entry of a game."""
        return dict(self.rows("SELECT entry, win FROM forecasts WHERE game = ?", id))

    def save_forecast(self, id: str, entry: int, win: float) -> None:
        with self.transaction() as db:
            db.execute("REPLACE INTO forecasts VALUES (?, ?, ?)", (id, entry, win))

    def _with_sway(self, party: Party) -> Party:
        """Add the sway from finished games that most of these characters played in."""
        names = set(party.names)
        sway = {npc.lower(): (npc, levels) for npc, levels in party.sway.items()}
        for saved in reversed(self.games()):
            if 2 * len(names & set(saved.summary["characters"])) > len(names):
                for npc, levels in saved.summary["sway"].items():
                    earlier = sway.get(npc.lower(), (npc, {}))[1]
                    sway[npc.lower()] = npc, earlier | levels
        return party.revised(sway=dict(sway.values())) if sway else party

    # The user's own challenges

    def designs(self) -> list[Design]:
        """Every challenge of the design lab, the last edited first."""
        rows = self.rows("SELECT id, draft, saved FROM designs ORDER BY updated DESC")
        return [Design(id, json.loads(draft), json.loads(s or "null")) for id, draft, s in rows]

    def save_design(self, id: str, draft: Json, finished: bool = False) -> None:
        """Keep a draft. A `finished` one also replaces the version that is offered for play."""
        text = json.dumps(draft)
        with self.transaction() as db:
            db.execute(
                """INSERT INTO designs VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
                SET updated = excluded.updated, draft = excluded.draft,
                saved = coalesce(excluded.saved, saved)""",
                (id, time.time(), text, text if finished else None),
            )

    def delete_design(self, id: str) -> None:
        with self.transaction() as db:
            db.execute("DELETE FROM designs WHERE id = ?", (id,))

    # Parties and settings

    def parties(self) -> list[Party]:
        """Every saved party, the last used first."""
        rows = self.rows("SELECT party FROM parties ORDER BY updated DESC")
        return [Party.parse(json.loads(party)) for (party,) in rows]

    def save_party(self, party: Party) -> None:
        with self.transaction() as db:
            row = (party.name, time.time(), json.dumps(party.to_data()))
            db.execute("REPLACE INTO parties VALUES (?, ?, ?)", row)

    def delete_party(self, name: str) -> None:
        with self.transaction() as db:
            db.execute("DELETE FROM parties WHERE name = ?", (name,))

    def setting(self, name: str, default: str = "") -> str:
        rows = self.rows("SELECT value FROM settings WHERE name = ?", name)
        return str(rows[0][0]) if rows else default

    def set(self, name: str, value: str) -> None:
        if self.setting(name) != value:
            with self.transaction() as db:
                db.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))


class _Journal(NamedTuple):
    store: Store
    game: str
    encounter: str = ""
    link: str = ""

    def read(self, start: int) -> tuple[Iterator[Json], Json | None]:
        with self.store.transaction("DEFERRED") as db:
            query = "SELECT entry FROM entries WHERE game = ? AND number >= ? ORDER BY number"
            rows = db.execute(query, (self.game, start)).fetchall()
            # One at a time: a long game's JSON, all parsed at once, is ten times its size.
            return (json.loads(entry) for (entry,) in rows), self._pending(db)

    def _pending(self, db: sqlite3.Connection) -> Json | None:
        row = db.execute("SELECT pending FROM games WHERE id = ?", (self.game,)).fetchone()
        return json.loads(row[0]) if row and row[0] else None

    def _expect(self, db: sqlite3.Connection, number: int, held: Json | None) -> None:
        query = "SELECT coalesce(max(number) + 1, 0) FROM entries WHERE game = ?"
        if db.execute(query, (self.game,)).fetchone()[0] != number or self._pending(db) != held:
            raise StaleError("Another page has changed or deleted this game. Look again.")

    def append(self, number: int, held: Json | None, entry: Json, summary: Json) -> None:
        with self.store.transaction() as db:
            self._expect(db, number, held)
            db.execute(
                """INSERT INTO games VALUES (?, ?, ?, NULL, ?, ?) ON CONFLICT DO UPDATE
                SET updated = excluded.updated, summary = excluded.summary, pending = NULL""",
                (self.game, time.time(), json.dumps(summary), self.encounter, self.link),
            )
            text = json.dumps(entry, separators=(",", ":"))
            db.execute("INSERT INTO entries VALUES (?, ?, ?)", (self.game, number, text))

    def hold(self, number: int, held: Json | None, pending: Json | None) -> None:
        with self.store.transaction() as db:
            self._expect(db, number, held)
            text = json.dumps(pending) if pending else None
            db.execute("UPDATE games SET pending = ? WHERE id = ?", (text, self.game))
