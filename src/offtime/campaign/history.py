"""Turns in the file. Undo only moves the head; undone turns are erased when play takes another path."""

import sqlite3
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress

from offtime.campaign.file import TURN_TABLES
from offtime.campaign.journal import Details
from offtime.engine.entities import Row, from_json, to_json
from offtime.engine.steps import Progress
from offtime.model.errors import Unreadable
from offtime.model.records import Appearance, Entry, FinishedWeek, Movement, Record

LARGEST_UNPACKED = 16 * 2**20
"""So that a forged turn or entity cannot swell to fill the memory."""
_LATEST = "SELECT latest.key, latest.shelf, json FROM latest JOIN versions ON versions.id = version"


class History:
    """Also the engine's Store: `latest` points at each entity's version as of the head."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def row(self, key: str) -> Row | None:
        found = self._db.execute(f"{_LATEST} WHERE latest.key = ?", (key,)).fetchone()
        return _row(*found[1:]) if found else None

    def rows(self, kind: str, shelf: str | None) -> dict[str, Row]:
        if shelf is None:
            found = self._db.execute(f"{_LATEST} WHERE kind = ?", (kind,))
        else:
            found = self._db.execute(f"{_LATEST} WHERE kind = ? AND latest.shelf = ?", (kind, shelf))
        return {key: _row(*row) for key, *row in found}

    def everything(self) -> list[tuple[str, Row]]:
        return [(key, _row(*row)) for key, *row in self._db.execute(f"{_LATEST} ORDER BY latest.key")]

    @property
    def head(self) -> int:
        return int(self._db.execute("SELECT head FROM campaign").fetchone()[0])

    def before(self, turn: int) -> int | None:
        found: int | None = self._db.execute("SELECT max(id) FROM turns WHERE id < ?", (turn,)).fetchone()[0]
        return found

    def after(self, turn: int) -> int | None:
        found: int | None = self._db.execute("SELECT min(id) FROM turns WHERE id > ?", (turn,)).fetchone()[0]
        return found

    def turns_since(self, turn: int) -> int:
        query = "SELECT count(*) FROM turns WHERE id > ? AND id <= ?"
        return int(self._db.execute(query, (turn, self.head)).fetchone()[0])

    def progress(self) -> Progress:
        (packed,) = self._db.execute("SELECT progress FROM turns WHERE id = ?", (self.head,)).fetchone()
        return from_json(Progress, _unpacked(packed))

    def act(self) -> str:
        """What the player did to make the head turn."""
        return str(self._db.execute("SELECT act FROM turns WHERE id = ?", (self.head,)).fetchone()[0])

    def move_to(self, turn: int) -> None:
        span = sorted((self.head, turn))
        keys = self._db.execute("SELECT DISTINCT key FROM versions WHERE turn > ? AND turn <= ?", span)
        for (key,) in keys.fetchall():
            self._db.execute("DELETE FROM latest WHERE key = ?", (key,))
            self._db.execute(
                "INSERT INTO latest SELECT key, ?, shelf, id FROM"
                " (SELECT * FROM versions WHERE key = ? AND turn <= ? ORDER BY turn DESC LIMIT 1)"
                " WHERE json IS NOT NULL",
                (key.partition(":")[0], key, turn),
            )
        self._db.execute("UPDATE campaign SET head = ?", (turn,))

    def add(
        self, act: str, progress: Progress, changes: Mapping[str, Row | None], records: Iterable[Record]
    ) -> None:
        head = self.head
        self._db.execute("DELETE FROM turns WHERE id > ?", (head,))
        for table in TURN_TABLES:
            self._db.execute(f"DELETE FROM {table} WHERE turn > ?", (head,))
        turn = self._insert("turns", _packed(to_json(progress)), act)
        for key, row in changes.items():
            self._insert("versions", turn, key, row and row.shelf, row and _packed(row.json))
        for record in records:
            self.add_record(turn, record)
        self.move_to(turn)

    def add_record(self, turn: int, it: Record) -> None:
        match it:
            case Entry():
                details = to_json(Details(it.rolls, it.mentions))
                entry = self._insert("journal", turn, it.day, it.hex, it.kind, it.text, details)
                mentions = [(turn, mention.key, entry) for mention in it.mentions]
                self._db.executemany("INSERT INTO mentions VALUES (?, ?, ?)", mentions)
            case Movement():
                self._insert("ledger", turn, it.day, it.account, it.amount, it.kind, it.memo)
            case FinishedWeek():
                self._insert("weeks", turn, to_json(it))
            case Appearance():
                self._insert("appearances", turn, it.day, it.hex, it.person, it.what)

    def _insert(self, table: str, *values: object) -> int:
        added = self._db.execute(f"INSERT INTO {table} VALUES (NULL{', ?' * len(values)})", values)
        return added.lastrowid or 0


def _row(shelf: str, packed: bytes) -> Row:
    return Row(shelf, _unpacked(packed))


def _packed(json: str) -> bytes:
    """A service record is saved again with every wound, and a shop's options with every purchase."""
    return zlib.compress(json.encode())


def _unpacked(packed: bytes) -> str:
    unpacker = zlib.decompressobj()
    with suppress(zlib.error, TypeError, UnicodeError):
        json = unpacker.decompress(packed, LARGEST_UNPACKED).decode()
        if unpacker.eof:
            return json
    raise Unreadable("A saved record cannot be read.")
