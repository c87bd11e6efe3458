"""A game as one file, and a backup of everything. Both are a zip of JSON, and neither has a key.

`contents.json` holds the format's version, the parties, the user's challenges and a few settings.
Each game is `games/<number>.json`, with its entries just as they are saved.
"""

import json
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import count, islice
from os import PathLike
from pathlib import Path
from typing import IO, Any, NamedTuple, get_args
from uuid import NAMESPACE_OID, uuid4, uuid5
from zipfile import ZIP_DEFLATED, ZipFile

from sc_widgets.core.characters import Party
from sc_widgets.core.errors import SkillChallengeError, require
from sc_widgets.core.game import Game, RealDice, pending_data, summary_of
from sc_widgets.core.history import History
from sc_widgets.core.schema import Json
from sc_widgets.files import limits, user_path
from sc_widgets.rules import parse_challenge, rule_set, stored_rules
from sc_widgets.table.encounter import LINKS
from sc_widgets.table.store import FORMAT_VERSION, Store

GAME_SUFFIX, BACKUP_SUFFIX = ".scgame", ".scbackup"
MAX_GAME_BYTES = 50_000_000
MAX_BACKUP_BYTES = 2_000_000_000
_FORMAT = "sc-widgets"
_CONTENTS = "contents.json"
#: With their values, where those are few. Any other setting stays on this computer.
_SETTINGS = {"party": (), "evening": (), "theme": ("light", "dark"), "dice": get_args(RealDice)}
_PLURALS = {"game": "games", "party": "parties", "challenge": "challenges"}

Place = str | os.PathLike[str]


def _pack(games: Iterable[Json], **contents: object) -> bytes:
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        header = {"format": _FORMAT, "version": FORMAT_VERSION}
        archive.writestr(_CONTENTS, json.dumps(header | contents))
        for number, game in enumerate(games, 1):
            archive.writestr(f"games/{number}.json", json.dumps(game, separators=(",", ":")))
    return packed.getvalue()


def game_file(game: Game) -> bytes:
    """The whole game, with its secrets, its undo history and any roll that is still open."""
    require(game, Game, "Give a game to save")
    copy, entries = History(), []
    for entry in game.history.entries:
        entries.append(copy.write(entry))
        copy.add(entry)
    store = Store.of(game)
    forecasts = list(store.forecasts(game.id).items()) if store else []
    return _pack(
        [{"entries": entries, "pending": pending_data(game.pending), "forecasts": forecasts}]
    )


def _stored_games(db: sqlite3.Connection) -> Iterator[Json]:
    games = db.execute("SELECT id, updated, encounter, link, pending FROM games ORDER BY rowid")
    for id, updated, encounter, link, pending in games.fetchall():
        entries = db.execute("SELECT entry FROM entries WHERE game = ? ORDER BY number", (id,))
        forecasts = db.execute("SELECT entry, win FROM forecasts WHERE game = ?", (id,))
        yield {
            "entries": [json.loads(entry) for (entry,) in entries],
            "pending": json.loads(pending or "null"),
            "forecasts": forecasts.fetchall(),
            "updated": updated,
            "encounter": encounter,
            "link": link,
        }


def backup_file(store: Store) -> bytes:
    """Every game, party and challenge, as they stand at one moment."""
    with store.transaction("DEFERRED") as db:
        return _pack(
            _stored_games(db),
            parties=[party.to_data() for party in store.parties()],
            designs=store.designs(),
            settings={name: value for name in _SETTINGS if (value := store.setting(name))},
        )


class _Unsaved:
    """A journal that holds a game from a file, and keeps nothing more."""

    def __init__(self, record: Json) -> None:
        self._entries, self._pending = record["entries"], record["pending"]

    def read(self, start: int) -> tuple[list[Json], Json | None]:
        return self._entries[start:], self._pending

    def append(self, number: int, held: Json | None, entry: Json, summary: Json) -> None:
        self._pending = None

    def hold(self, number: int, held: Json | None, pending: Json | None) -> None:
        self._pending = pending


def _opened(record: Json) -> Game:
    """The game in a record, once it has shown that it can be drawn and played."""
    game = Game.load(_Unsaved(record), stored_rules)
    if not (isinstance(game.id, str) and game.id.isalnum() and game.id.isascii()):
        raise ValueError(game.id)
    game.offers()
    for viewer in ("gm", "players"):
        game.view(viewer)
        game.log(viewer)
    return game


class _Archive(NamedTuple):
    contents: Json
    games: Iterator[Json]


@contextmanager
def _unpacked(content: bytes | IO[bytes], source: str) -> Iterator[_Archive]:
    """Whatever goes wrong within it is put down to the file."""
    kind = "a game file or backup from sc-widgets"
    with limits.open_zip(content, source, kind) as archive:
        sizes = [part.file_size for part in archive.infolist()]
        limits.limit_size(max(sizes, default=0), MAX_GAME_BYTES, f"A game in {source}, unpacked,")
        limits.limit_size(sum(sizes), MAX_BACKUP_BYTES, f"{source}, unpacked,")
        try:
            contents = json.loads(archive.read(_CONTENTS))
            if contents["format"] != _FORMAT:
                raise ValueError(contents["format"])
            if contents["version"] > FORMAT_VERSION:
                raise SkillChallengeError("It is from a newer sc-widgets. Upgrade to open it.")
            names = (name for name in archive.namelist() if name.startswith("games/"))
            yield _Archive(contents, (json.loads(archive.read(name)) for name in names))
        except SkillChallengeError as error:
            raise SkillChallengeError(f"{source}: {error}") from None
        except sqlite3.OperationalError:
            raise
        except Exception:
            # A saved state is read without the checks that typed input gets, so it can fail anyhow.
            raise SkillChallengeError(f"{source} is not {kind}, or it is damaged.") from None


class Restored(NamedTuple):
    """`games` are the ids of all those in the file, under which they can now be opened."""

    games: list[str]
    message: str


def restore_file(store: Store, content: bytes | IO[bytes], source: str) -> Restored:
    """Add what a game file or backup holds, or nothing if any of it is damaged.

    Nothing is ever replaced. What has gone another way here comes in as a copy.
    """
    added = dict.fromkeys(_PLURALS, 0)
    ids = []
    with store.transaction() as db, _unpacked(content, source) as (contents, records):
        for record in records:
            id, new = _restore_game(db, record)
            ids.append(id)
            added["game"] += new
        for data in contents.get("parties", ()):
            added["party"] += _restore_party(db, Party.parse(data))
        for design in contents.get("designs", ()):
            added["challenge"] += _restore_design(db, *design)
        for name, value in contents.get("settings", {}).items():
            if name in _SETTINGS and _is_sound(name, value):
                db.execute("INSERT OR IGNORE INTO settings VALUES (?, ?)", (name, value))
    words = [f"{n:,} {what if n == 1 else _PLURALS[what]}" for what, n in added.items() if n]
    return Restored(ids, f"Added {', '.join(words)}." if words else "All of that is here already.")


def _is_sound(name: str, value: str) -> bool:
    if name == "evening":
        return isinstance(json.loads(value), dict)
    return not _SETTINGS[name] or value in _SETTINGS[name]


def _restore_game(db: sqlite3.Connection, record: Json) -> tuple[str, bool]:
    game, entries = _opened(record), record["entries"]
    theirs = [entry["id"] for entry in entries]
    id, encounter = game.id, str(record.get("encounter") or game.id)
    query = "SELECT json_extract(entry, '$.id') FROM entries WHERE game = ? ORDER BY number"
    while True:
        ours = [entry for (entry,) in db.execute(query, (id,))]
        if all(one == other for one, other in zip(ours[1:], theirs[1:], strict=False)):
            break
        # The copy's id follows from the first, so that opening the file again finds that copy.
        id = encounter = uuid5(NAMESPACE_OID, id).hex
    if len(ours) >= len(entries):
        return id, False
    entries[0]["id"] = id
    link = record.get("link") if record.get("link") in LINKS else LINKS[0]
    pending = json.dumps(pending_data(game.pending)) if game.pending else None
    shown = json.dumps(summary_of(game.history.steps[-1]))
    updated = max(0.0, min(time.time(), float(record.get("updated", "inf"))))
    db.execute(
        """INSERT INTO games VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
        SET updated = excluded.updated, summary = excluded.summary, pending = excluded.pending""",
        (id, updated, shown, pending, encounter, link),
    )
    rows = ((id, n, json.dumps(entry, separators=(",", ":"))) for n, entry in enumerate(entries))
    db.executemany("INSERT OR IGNORE INTO entries VALUES (?, ?, ?)", rows)
    chances = ((id, int(n), max(0, min(1, float(win)))) for n, win in record["forecasts"])
    db.executemany("INSERT OR IGNORE INTO forecasts VALUES (?, ?, ?)", chances)
    return id, True


def _restore_party(db: sqlite3.Connection, party: Party) -> bool:
    for number in count(1):
        named = party.revised(name=f"{party.name[:90]} {number}") if number > 1 else party
        here = db.execute("SELECT party FROM parties WHERE name = ?", (named.name,)).fetchone()
        if here is None or Party.parse(json.loads(here[0])) == named:
            break
    row = (named.name, time.time(), json.dumps(named.to_data()))
    return bool(db.execute("INSERT OR IGNORE INTO parties VALUES (?, ?, ?)", row).rowcount)


def _restore_design(db: sqlite3.Connection, id: str, draft: Json, saved: Json | None) -> bool:
    rule_set(draft["rules"])  # A draft may be wrong in any other way.
    if saved:
        parse_challenge(saved)
    texts = json.dumps(draft), saved and json.dumps(saved)
    if db.execute("SELECT 1 FROM designs WHERE draft = ? AND saved IS ?", texts).fetchone():
        return False
    taken = db.execute("SELECT 1 FROM designs WHERE id = ?", (id,)).fetchone()
    db.execute(
        "INSERT INTO designs VALUES (?, ?, ?, ?)",
        (uuid4().hex if taken else id, time.time(), *texts),
    )
    return True


# With paths


@contextmanager
def _file(path: Place, mode: str) -> Iterator[Any]:
    require(path, str | PathLike, "Give a file's path")
    try:
        with user_path(path).open(mode) as file:
            yield file
    except FileExistsError:
        raise SkillChallengeError(f"{path} already exists. Choose another name.") from None
    except OSError as error:
        raise SkillChallengeError(f"{path} cannot be used: {error.strerror}.") from None


def _write(path: Place, content: bytes) -> None:
    with _file(path, "xb") as file:
        file.write(content)


def save_game(game: Game, path: Place) -> None:
    """Write a game to a new file, for `load_game` or another install's dashboard to open."""
    _write(path, game_file(game))


def load_game(path: Place) -> Game:
    """The game in a game file, held in memory. Playing on does not change the file."""
    with _file(path, "rb") as file, _unpacked(file, Path(path).name) as archive:
        records = list(islice(archive.games, 2))
        if len(records) != 1:
            raise SkillChallengeError(
                "It does not hold just one game. Use sc.restore for a backup."
            )
        return _opened(records[0])


def back_up(path: Place, store: Store | None = None) -> None:
    """Write everything in the user's data folder, or in `store`, to a new file."""
    _write(path, backup_file(store or Store()))


def restore(path: Place, store: Store | None = None) -> Restored:
    """Add the contents of a backup or game file to the user's data folder, or to `store`."""
    with _file(path, "rb") as file:
        return restore_file(store or Store(), file, Path(path).name)
