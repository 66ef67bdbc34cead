"""A campaign's SQLite file: its tables, and opening it safely."""

import os
import sqlite3
import stat
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from functools import cache, lru_cache, wraps
from pathlib import Path
from threading import Lock
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar, cast
from urllib.parse import quote

from offtime.campaign.upgrades.chain import FORMAT_VERSION, tables_of
from offtime.campaign.writing import staged
from offtime.model.errors import Refused, Unreadable
from offtime.model.memo import Memo

APPLICATION_ID = int.from_bytes(b"OFFT")
LARGEST_VALUE = 32 * 2**20
WAIT = 10
"""Seconds, for another program to finish saving."""
_RETRY_SECONDS = 0.002
_READINGS_KEPT = 500_000
"""In characters of what was asked."""

P = ParamSpec("P")
T = TypeVar("T")

TURN_TABLES = ("versions", "journal", "mentions", "ledger", "weeks", "appearances", "names")
"""Their rows belong to a turn, and count only while that turn is not undone."""

_SCHEMA = f"""
PRAGMA page_size = 8192;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
BEGIN;
CREATE TABLE campaign (
    name TEXT NOT NULL, seed TEXT NOT NULL, settings TEXT NOT NULL, head INTEGER NOT NULL,
    id TEXT NOT NULL DEFAULT '');
CREATE TABLE turns (id INTEGER PRIMARY KEY AUTOINCREMENT, progress BLOB NOT NULL, act TEXT NOT NULL);
CREATE TABLE versions (
    id INTEGER PRIMARY KEY, turn INTEGER NOT NULL, key TEXT NOT NULL, shelf TEXT, json BLOB);
CREATE UNIQUE INDEX versions_by_key ON versions (key, turn);
CREATE TABLE latest (
    key TEXT PRIMARY KEY, kind TEXT NOT NULL, shelf TEXT NOT NULL, version INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX latest_by_shelf ON latest (kind, shelf);
CREATE TABLE listed_person (
    id TEXT PRIMARY KEY, seen INTEGER NOT NULL, hex TEXT NOT NULL, alive INTEGER NOT NULL,
    joined INTEGER NOT NULL, attitudes TEXT NOT NULL, about TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX listed_person_by_seen ON listed_person (seen);
CREATE INDEX listed_person_by_hex ON listed_person (hex);
CREATE TABLE listed_thread (id TEXT PRIMARY KEY, parent TEXT NOT NULL, closed INTEGER) WITHOUT ROWID;
CREATE INDEX listed_thread_by_parent ON listed_thread (parent);
CREATE INDEX listed_thread_by_closed ON listed_thread (closed);
CREATE TABLE journal (
    id INTEGER PRIMARY KEY AUTOINCREMENT, turn INTEGER NOT NULL, day INTEGER NOT NULL, hex TEXT NOT NULL,
    kind TEXT NOT NULL, text TEXT NOT NULL, details TEXT NOT NULL);
CREATE INDEX journal_by_hex ON journal (hex);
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
CREATE TABLE names (
    turn INTEGER NOT NULL, key TEXT NOT NULL, handle TEXT NOT NULL, form TEXT NOT NULL, name TEXT NOT NULL,
    since INTEGER);
CREATE INDEX names_by_key ON names (key);
CREATE INDEX names_by_handle ON names (handle);
CREATE TABLE notes (
    id INTEGER PRIMARY KEY AUTOINCREMENT, after INTEGER NOT NULL, day INTEGER NOT NULL, hex TEXT NOT NULL,
    text TEXT NOT NULL, rank INTEGER NOT NULL DEFAULT 0, awaits TEXT, deleted INTEGER NOT NULL DEFAULT 0);
CREATE INDEX notes_by_place ON notes (after);
CREATE INDEX notes_by_rank ON notes (rank);
CREATE INDEX notes_awaiting ON notes (day) WHERE awaits NOT NULL;
CREATE TABLE set_aside (
    id INTEGER PRIMARY KEY AUTOINCREMENT, why TEXT NOT NULL, label TEXT NOT NULL, text TEXT NOT NULL);
CREATE TABLE drafts (
    id TEXT PRIMARY KEY, field TEXT NOT NULL, label TEXT NOT NULL, text TEXT, at INTEGER NOT NULL);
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


class _Connection(sqlite3.Connection):
    worked_out: tuple[tuple[int, int], Memo[Hashable, Any]] | None = None
    """For `until_changed`, with the counts of others' changes and of its own at the time."""
    belongings: dict[object, Any] | None = None


def belonging_to(db: sqlite3.Connection, make: Callable[[], T]) -> T:
    """One that outlasts this connection's own saves, but not another program's, or a change taken back."""
    assert isinstance(db, _Connection)
    if db.belongings is None:
        db.belongings = {}
    if make not in db.belongings:
        db.belongings[make] = make()
    return cast(T, db.belongings[make])


def until_changed(
    read: Callable[Concatenate[sqlite3.Connection, P], T],
) -> Callable[Concatenate[sqlite3.Connection, P], T]:
    """Remembers a slow reading until anything in the file changes. Never change what it returns."""

    @wraps(read)
    def remembered(db: sqlite3.Connection, /, *args: P.args, **kwargs: P.kwargs) -> T:
        assert isinstance(db, _Connection)
        changes = (db.execute("PRAGMA data_version").fetchone()[0], db.total_changes)
        if not db.worked_out or db.worked_out[0] != changes:
            if db.worked_out and db.worked_out[0][0] != changes[0]:
                db.belongings = None
            db.worked_out = changes, Memo(_READINGS_KEPT)
        memo, key = db.worked_out[1], (read, args, *kwargs.items())
        return cast(T, memo[key] if key in memo else memo.keep(key, read(db, *args, **kwargs), len(str(key))))

    return remembered


class _Stamp(NamedTuple):
    file: tuple[Path, int, int]
    state: tuple[int, ...]


class Spare:
    """Keeps the last connection for the next caller, with the queries and pages that it has ready.

    It holds no lock meanwhile. A file that anything else has touched since gets a new connection.
    """

    def __init__(self) -> None:
        self._lock = Lock()
        self._kept: tuple[sqlite3.Connection, _Stamp] | None = None

    @contextmanager
    def connection(self, path: Path) -> Iterator[sqlite3.Connection]:
        found = _stamp(path)
        db = self._swap(None, wanted=found) or _connect(path)
        with ExitStack() as unless_kept:
            unless_kept.callback(db.close)
            yield db
            # Another file may have taken the name while this one was in use.
            if found and (left := _stamp(path)) and left.file == found.file and not db.in_transaction:
                self._swap((db, left))
                unless_kept.pop_all()

    def close(self) -> None:
        self._swap(None)

    def _swap(
        self, new: tuple[sqlite3.Connection, _Stamp] | None, wanted: _Stamp | None = None
    ) -> sqlite3.Connection | None:
        """The one that was kept is returned if it is wanted, and otherwise closed."""
        with self._lock:
            old, self._kept = self._kept, new
        if old and old[1] == wanted:
            return old[0]
        if old:
            old[0].close()
        return None


def _stamp(path: Path) -> _Stamp | None:
    with suppress(OSError):
        it = path.stat()
        return _Stamp((path, it.st_dev, it.st_ino), (it.st_size, it.st_mode, it.st_mtime_ns, it.st_ctime_ns))
    return None


@contextmanager
def open_file(path: Path, spare: Spare | None = None) -> Iterator[sqlite3.Connection]:
    """In whichever released format it has."""
    if not is_there(path):
        raise Refused(f"There is no campaign file at {path}.")
    with _explained(path), spare.connection(path) if spare else closing(_connect(path)) as db:
        with snapshot(db):
            _inspect(db, path)
        try:
            yield db
        except Unreadable as error:
            raise damaged(path, str(error)) from error


def is_there(path: Path) -> bool:
    """From Python 3.14, `is_file` takes a file that it may not look at for one that is missing."""
    try:
        return stat.S_ISREG(path.stat().st_mode)
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError as error:
        raise Refused(f"{path} cannot be read: {error.strerror}.") from None


@contextmanager
def new_file(path: Path) -> Iterator[sqlite3.Connection]:
    """An empty campaign, which is at `path` only once it is finished. Never overwrites."""
    with _staged_file(path) as db:
        db.executescript(_SCHEMA)
        yield db


@contextmanager
def copy_of(
    db: sqlite3.Connection, path: Path, *, mode: int = 0o666, replacing: bool = False
) -> Iterator[sqlite3.Connection]:
    """A copy to check or amend, which is at `path` only once that is done."""
    with _staged_file(path, mode, replacing) as copy:
        with snapshot(db):
            # Without a read, the copy would take the lock itself, and wait for it without end.
            format_of(db)
            db.backup(copy)
        yield copy


def companions(path: Path) -> list[Path]:
    """Where SQLite keeps a change that is under way. It would apply these to any file that had this name."""
    return [path.with_name(path.name + suffix) for suffix in ("-journal", "-wal", "-shm")]


@contextmanager
def _staged_file(path: Path, mode: int = 0o666, replacing: bool = False) -> Iterator[sqlite3.Connection]:
    with staged(path, mode=mode, replacing=replacing) as part:
        # Nobody else has it, and it is thrown away unless all goes well.
        with _explained(path), closing(_connect(part, "&nolock=1")) as db:
            db.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF;")
            yield db
        if replacing or not is_there(path):
            for stale in companions(path):
                stale.unlink(missing_ok=True)


def transaction(db: sqlite3.Connection) -> AbstractContextManager[None]:
    """All or nothing, with other writers kept out from the first read. It may be nested."""
    return _begun(db, _take_turn)


def make_way() -> None:
    """Between the transactions of a long run, for any other program that is waiting to save."""
    time.sleep(5 * _RETRY_SECONDS)


def snapshot(db: sqlite3.Connection) -> AbstractContextManager[None]:
    """Every read inside sees the same turn. Writers wait for it to end, so keep it short."""
    return _begun(db, lambda db: db.execute("BEGIN"))


@contextmanager
def _begun(db: sqlite3.Connection, begin: Callable[[sqlite3.Connection], object]) -> Iterator[None]:
    if db.in_transaction:
        yield
        return
    begin(db)
    try:
        with db:
            yield
    except BaseException:
        # SQLite does not count taking a change back as a change.
        if isinstance(db, _Connection):
            db.worked_out = db.belongings = None
        raise


def _take_turn(db: sqlite3.Connection) -> None:
    """SQLite's own wait tries ten times a second, and would miss the gaps that `make_way` leaves."""
    last_try = time.monotonic() + WAIT
    db.execute("PRAGMA busy_timeout = 0")
    try:
        while not db.in_transaction:
            try:
                db.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                if _code(error) != "SQLITE_BUSY" or time.monotonic() > last_try:
                    raise
                time.sleep(_RETRY_SECONDS)
    finally:
        db.execute(f"PRAGMA busy_timeout = {WAIT * 1000:.0f}")


def format_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def is_writable(path: Path) -> bool:
    """SQLite needs the folder too, for its journal."""
    return os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)


def in_memory() -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", isolation_level=None, factory=_Connection)
    db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LARGEST_VALUE)
    return db


def _connect(path: Path, options: str = "") -> sqlite3.Connection:
    # With its slashes escaped too. `as_uri` would give a Windows share as a host, which SQLite refuses.
    uri = f"file:{quote(bytes(path.resolve()), safe='')}?mode=rw{options}"
    # A spare one passes from thread to thread, though only one has it at a time.
    db = sqlite3.connect(
        uri, uri=True, isolation_level=None, timeout=WAIT, check_same_thread=False, factory=_Connection
    )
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
    found, (needed, allowed) = _definitions(db), _our_definitions(version)
    if not found <= allowed:
        raise damaged(path, "It holds a table, view or trigger that Offtime did not make.")
    if not found >= needed:
        raise damaged(path, "One of its tables is missing.")


def _definitions(db: sqlite3.Connection) -> set[str]:
    found = db.execute("SELECT CAST(sql AS TEXT) FROM sqlite_master WHERE sql IS NOT NULL")
    return {_bare(sql) for (sql,) in found}


@lru_cache(maxsize=64)
def _bare(sql: str) -> str:
    """ALTER TABLE leaves its own spacing and quotation marks in a definition."""
    return "".join(sql.replace('"', "").split())


@cache
def _our_definitions(format: int) -> tuple[set[str], set[str]]:
    """The tables that a file must have, and all that it may have."""
    with closing(in_memory()) as db:
        db.executescript(_SCHEMA if format == FORMAT_VERSION else tables_of(format))
        needed = {it for it in _definitions(db) if it.startswith("CREATETABLE")}
        # Database browsers do this, and it adds a harmless table.
        db.execute("ANALYZE")
        return needed, _definitions(db)


def _foreign(path: Path) -> Damaged:
    return Damaged(f"{path.name} is not an Offtime campaign. If it was one, restore it from a backup.")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = _code(error)
        if code == "SQLITE_NOTADB":
            raise _foreign(path) from error
        # The second is Python's own complaint, and has no code.
        if code == "SQLITE_CORRUPT" or str(error).startswith("Could not decode"):
            raise damaged(path) from error
        cause = _CAUSES.get(code, "{name} could not be used. SQLite said: {error}.")
        raise Refused(cause.format(name=path.name, error=error)) from error


def _code(error: sqlite3.Error) -> str:
    """Such as SQLITE_BUSY, without the finer part."""
    return "_".join((getattr(error, "sqlite_errorname", None) or "").split("_")[:2])
