"""A campaign's SQLite file: its tables, and opening it safely."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from functools import cache
from pathlib import Path

from offtime.campaign.upgrades.chain import FORMAT_VERSION, tables_of
from offtime.campaign.writing import taken, writing
from offtime.model.errors import Refused, Unreadable

APPLICATION_ID = int.from_bytes(b"OFFT")
LARGEST_VALUE = 32 * 2**20
WAIT = 10
"""Seconds, for another program to finish saving."""

TURN_TABLES = ("versions", "journal", "mentions", "ledger", "weeks", "appearances")
"""Their rows belong to a turn, and count only while that turn is not undone."""

_SCHEMA = f"""
PRAGMA page_size = 8192;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
BEGIN;
CREATE TABLE campaign (name TEXT NOT NULL, seed TEXT NOT NULL, settings TEXT NOT NULL, head INTEGER NOT NULL);
CREATE TABLE turns (id INTEGER PRIMARY KEY AUTOINCREMENT, progress BLOB NOT NULL, act TEXT NOT NULL);
CREATE TABLE versions (
    id INTEGER PRIMARY KEY, turn INTEGER NOT NULL, key TEXT NOT NULL, shelf TEXT, json BLOB);
CREATE UNIQUE INDEX versions_by_key ON versions (key, turn);
CREATE TABLE latest (
    key TEXT PRIMARY KEY, kind TEXT NOT NULL, shelf TEXT NOT NULL, version INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX latest_by_shelf ON latest (kind, shelf);
CREATE TABLE journal (
    id INTEGER PRIMARY KEY AUTOINCREMENT, turn INTEGER NOT NULL, day INTEGER NOT NULL, hex TEXT NOT NULL,
    kind TEXT NOT NULL, text TEXT NOT NULL, details TEXT NOT NULL);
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
    "SQLITE_TOOBIG": "{name} cannot hold or read a record of over 32 MB.",
    "SQLITE_FULL": "The disk is full, so {name} could not be saved. Free some space; earlier play is safe.",
    "SQLITE_READONLY": "{name} or its folder is read-only. Copy it to a folder that you can write to.",
    "SQLITE_CANTOPEN": "{name} cannot be opened. Check that you may read and write it and its folder.",
    "SQLITE_BUSY": "{name} is busy in another window or program. Try again in a moment.",
    "SQLITE_IOERR": "The disk failed while {name} was in use. Is it full, or unplugged?",
}


class Damaged(Refused):
    """The file is not a sound campaign, and only a backup can help."""


def damaged(path: Path, flaw: str = "") -> Damaged:
    return Damaged(" ".join(filter(None, [f"{path.name} is damaged.", flaw, "Restore it from a backup."])))


@contextmanager
def open_file(path: Path) -> Iterator[sqlite3.Connection]:
    """In whichever released format it has."""
    try:
        if not path.is_file():
            raise Refused(f"There is no campaign file at {path}.")
    except OSError as error:
        raise Refused(f"{path} cannot be read: {error.strerror}.") from None
    with _explained(path), closing(_connect(path)) as db:
        with snapshot(db):
            _inspect(db, path)
        yield db


@contextmanager
def new_file(path: Path) -> Iterator[sqlite3.Connection]:
    """An empty campaign, built in memory and written only if it is finished. Never overwrites."""
    with writing(path):
        if path.exists():
            raise taken(path)
    with closing(_empty()) as db:
        yield db
        with writing(path):
            path.touch(exist_ok=False)
        try:
            with _explained(path), closing(_connect(path)) as file:
                db.backup(file)
        except BaseException:
            path.unlink()
            raise


def transaction(db: sqlite3.Connection) -> AbstractContextManager[None]:
    """All or nothing, with other writers kept out from the first read. It may be nested."""
    return _begun(db, "BEGIN IMMEDIATE")


def snapshot(db: sqlite3.Connection) -> AbstractContextManager[None]:
    """Every read inside sees the same turn. Writers wait for it to end, so keep it short."""
    return _begun(db, "BEGIN")


@contextmanager
def _begun(db: sqlite3.Connection, begin: str) -> Iterator[None]:
    if db.in_transaction:
        yield
        return
    db.execute(begin)
    with db:
        yield


def format_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def is_writable(path: Path) -> bool:
    """SQLite needs the folder too, for its journal."""
    return os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)


def in_memory() -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", isolation_level=None)
    db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LARGEST_VALUE)
    return db


def _empty(format: int = FORMAT_VERSION) -> sqlite3.Connection:
    db = in_memory()
    db.executescript(_SCHEMA if format == FORMAT_VERSION else tables_of(format))
    return db


def _connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, isolation_level=None, timeout=WAIT)
    db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LARGEST_VALUE)
    db.execute("PRAGMA trusted_schema = OFF")
    return db


def _inspect(db: sqlite3.Connection, path: Path) -> None:
    mark, version, pages, page_size = (
        db.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("application_id", "user_version", "page_count", "page_size")
    )
    if mark != APPLICATION_ID or version < 1:
        raise _foreign(path)
    if version > FORMAT_VERSION:
        raise Refused(f"{path.name} was saved by a newer Offtime. Upgrade to open it.")
    # SQLite pads a short last page with zeros and says nothing.
    if path.stat().st_size < pages * page_size:
        raise damaged(path, "It has been cut short.")
    # A trigger, view or computed column is a stranger's code, which our own queries would run.
    if not _definitions(db) <= _our_definitions(version):
        raise damaged(path, "It holds a table, view or trigger that Offtime did not make.")


def _definitions(db: sqlite3.Connection) -> set[str]:
    found = db.execute("SELECT CAST(sql AS TEXT) FROM sqlite_master WHERE sql IS NOT NULL")
    # ALTER TABLE leaves its own spacing and quotation marks in a definition.
    return {"".join(sql.replace('"', "").split()) for (sql,) in found}


@cache
def _our_definitions(format: int) -> set[str]:
    with closing(_empty(format)) as db:
        # Database browsers do this, and it adds a harmless table.
        db.execute("ANALYZE")
        return _definitions(db)


def _foreign(path: Path) -> Damaged:
    return Damaged(f"{path.name} is not an Offtime campaign. If it was one, restore it from a backup.")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise damaged(path, str(error)) from error
    except sqlite3.DatabaseError as error:
        code = "_".join((getattr(error, "sqlite_errorname", None) or "").split("_")[:2])
        if code in _CAUSES:
            raise Refused(_CAUSES[code].format(name=path.name)) from error
        raise (_foreign(path) if code == "SQLITE_NOTADB" else damaged(path)) from error
