"""A campaign's SQLite file: its tables, and opening it safely."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from offtime.model.errors import Refused

APPLICATION_ID = int.from_bytes(b"OFFT")
FORMAT_VERSION = 1

TURN_TABLES = ("versions", "journal", "mentions", "ledger", "weeks", "appearances")
"""Their rows belong to a turn, and count only while that turn is not undone."""

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
BEGIN;
CREATE TABLE campaign (name TEXT NOT NULL, seed TEXT NOT NULL, settings TEXT NOT NULL, head INTEGER NOT NULL);
CREATE TABLE turns (id INTEGER PRIMARY KEY AUTOINCREMENT, progress BLOB NOT NULL, act TEXT NOT NULL);
CREATE TABLE versions (
    id INTEGER PRIMARY KEY, turn INTEGER NOT NULL, key TEXT NOT NULL, shelf TEXT, json TEXT);
CREATE UNIQUE INDEX versions_by_key ON versions (key, turn);
CREATE TABLE latest (
    key TEXT PRIMARY KEY, kind TEXT NOT NULL, shelf TEXT NOT NULL, version INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX latest_by_shelf ON latest (kind, shelf);
CREATE TABLE journal (
    id INTEGER PRIMARY KEY AUTOINCREMENT, turn INTEGER NOT NULL, day INTEGER NOT NULL, hex TEXT NOT NULL,
    kind TEXT NOT NULL, text TEXT NOT NULL, entry TEXT NOT NULL);
CREATE TABLE mentions (turn INTEGER NOT NULL, key TEXT NOT NULL, entry INTEGER NOT NULL);
CREATE INDEX mentions_by_key ON mentions (key, entry);
CREATE TABLE ledger (
    id INTEGER PRIMARY KEY, turn INTEGER NOT NULL, day INTEGER NOT NULL, account TEXT NOT NULL,
    amount INTEGER NOT NULL, kind TEXT NOT NULL, memo TEXT NOT NULL);
CREATE TABLE weeks (id INTEGER PRIMARY KEY, turn INTEGER NOT NULL, week TEXT NOT NULL);
CREATE TABLE appearances (
    id INTEGER PRIMARY KEY, turn INTEGER NOT NULL, day INTEGER NOT NULL, hex TEXT NOT NULL,
    person TEXT NOT NULL, what TEXT NOT NULL);
CREATE INDEX appearances_by_person ON appearances (person);
CREATE TABLE notes (
    id INTEGER PRIMARY KEY AUTOINCREMENT, after INTEGER NOT NULL, day INTEGER NOT NULL, hex TEXT NOT NULL,
    text TEXT NOT NULL);
CREATE INDEX notes_by_place ON notes (after);
{"".join(f"CREATE INDEX {table}_by_turn ON {table} (turn);" for table in TURN_TABLES)}
COMMIT;
"""

_CAUSES = {
    "SQLITE_NOTADB": "{name} is not an Offtime campaign.",
    "SQLITE_FULL": "The disk is full, so {name} could not be saved. Free some space; earlier play is safe.",
    "SQLITE_READONLY": "{name} or its folder is read-only. Copy it to a folder that you can write to.",
    "SQLITE_CANTOPEN": "{name} cannot be opened. Check that you may read and write it and its folder.",
    "SQLITE_BUSY": "{name} is busy in another window or program. Try again in a moment.",
    "SQLITE_IOERR": "The disk failed while {name} was in use. Is it full, or unplugged?",
}


@contextmanager
def open_file(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise Refused(f"There is no campaign file at {path}.")
    with _explained(path), closing(_connect(path)) as db:
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise Refused(_CAUSES["SQLITE_NOTADB"].format(name=path.name))
        if db.execute("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION:
            raise Refused(f"{path.name} was saved by a newer Offtime. Upgrade to open it.")
        yield db


@contextmanager
def new_file(path: Path) -> Iterator[sqlite3.Connection]:
    """An empty campaign, built in memory and written only if it is finished. Never overwrites."""
    taken = Refused(f"{path} already exists. Choose another name; nothing was overwritten.")
    if path.exists():
        raise taken
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.executescript(_SCHEMA)
        yield db
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            raise taken from None
        except OSError as error:
            raise Refused(f"{path} cannot be written: {error.strerror}.") from None
        try:
            with _explained(path), closing(_connect(path)) as file:
                db.backup(file)
        except BaseException:
            path.unlink()
            raise


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """All or nothing, with other writers kept out from the first read. It may be nested."""
    if db.in_transaction:
        yield
        return
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def _connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, isolation_level=None, timeout=10)
    db.execute("PRAGMA trusted_schema = OFF")
    return db


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        cause = _CAUSES.get(code, "{name} is damaged and cannot be read. Restore it from a backup.")
        raise Refused(cause.format(name=path.name)) from error
