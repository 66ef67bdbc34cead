"""Turns in the file. Undo only moves the head; undone turns are erased when play takes another path."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from offtime.campaign.file import TURN_TABLES
from offtime.campaign.journal import Details
from offtime.campaign.listings import LISTED, Listings
from offtime.campaign.names import NAMED, Names
from offtime.campaign.packing import Unpacker, packed, unpacked
from offtime.engine.entities import Row, from_json, to_json
from offtime.engine.steps import Progress
from offtime.model.records import Appearance, Entry, FinishedWeek, Movement, Record

OUTSIDE = 0
"""The turn of what a note has made. It comes before every other, so undo never reaches it."""
_LATEST = "SELECT latest.key, latest.shelf, json FROM latest JOIN versions ON versions.id = version"
_POINT_AT = "REPLACE INTO latest SELECT key, substr(key, 1, instr(key, ':') - 1), shelf, id FROM"


@lru_cache(maxsize=2)
def _progress(data: bytes) -> Progress:
    """A screen asks for it several times, and so does the answer to that screen."""
    return from_json(Progress, unpacked(data))


class History:
    """Also the engine's Store: `latest` points at each entity's version as of the head."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._unpacker = Unpacker(db)
        self._listings = Listings(db)

    def row(self, key: str) -> Row | None:
        found = self._db.execute(f"{_LATEST} WHERE latest.key = ?", (key,)).fetchone()
        return self._row(*found) if found else None

    def rows(self, kind: str, shelf: str | None) -> dict[str, Row]:
        if shelf is None:
            found = self._db.execute(f"{_LATEST} WHERE kind = ?", (kind,))
        else:
            found = self._db.execute(f"{_LATEST} WHERE kind = ? AND latest.shelf = ?", (kind, shelf))
        return {key: self._row(key, *row) for key, *row in found}

    def everything(self) -> Iterator[tuple[str, Row]]:
        found = self._db.execute(f"{_LATEST} ORDER BY latest.key")
        return ((key, self._row(key, *row)) for key, *row in found)

    def _row(self, key: str, shelf: str, data: bytes) -> Row:
        return Row(shelf, self._unpacker.unpacked(data, key))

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

    def holds(self, turn: int) -> bool:
        return bool(self._db.execute("SELECT 1 FROM turns WHERE id = ?", (turn,)).fetchone())

    def progress(self, turn: int | None = None) -> Progress:
        """Copy it to change it."""
        (data,) = self._db.execute("SELECT progress FROM turns WHERE id = ?", (turn or self.head,)).fetchone()
        return _progress(data)

    def amend(self, progress: Progress) -> None:
        """Another wording of the head turn's question."""
        self._db.execute("UPDATE turns SET progress = ? WHERE id = ?", (packed(to_json(progress)), self.head))

    def act(self) -> str:
        """What the player did to make the head turn."""
        return str(self._db.execute("SELECT act FROM turns WHERE id = ?", (self.head,)).fetchone()[0])

    def acts_after(self, turn: int, most: int) -> list[tuple[int, str]]:
        return self._db.execute(
            "SELECT id, act FROM turns WHERE id > ? ORDER BY id LIMIT ?", (turn, most)
        ).fetchall()

    def move_to(self, turn: int) -> None:
        span = sorted((self.head, turn))
        keys = self._db.execute("SELECT DISTINCT key FROM versions WHERE turn > ? AND turn <= ?", span)
        for (key,) in keys.fetchall():
            self._db.execute("DELETE FROM latest WHERE key = ?", (key,))
            self._db.execute(
                f"{_POINT_AT} (SELECT * FROM versions WHERE key = ? AND turn <= ? ORDER BY turn DESC LIMIT 1)"
                " WHERE json IS NOT NULL",
                (key, turn),
            )
            if key.partition(":")[0] in LISTED:
                self._listings.update(key, self.row(key))
        self._db.execute("UPDATE campaign SET head = ?", (turn,))

    def add(
        self, act: str, progress: Progress, changes: Mapping[str, Row | None], records: Iterable[Record]
    ) -> None:
        db, head = self._db, self.head
        if db.execute("DELETE FROM turns WHERE id > ?", (head,)).rowcount:
            for table in TURN_TABLES:
                db.execute(f"DELETE FROM {table} WHERE turn > ?", (head,))
        turn = db.execute("INSERT INTO turns VALUES (NULL, ?, ?)", (packed(to_json(progress)), act)).lastrowid
        db.execute("UPDATE campaign SET head = ?", (turn,))
        self.add_changes(changes)
        self.add_records(records)

    def add_changes(self, changes: Mapping[str, Row | None]) -> None:
        """To the head turn."""
        db, turn, names = self._db, self.head, Names(self._db)
        versions = [(turn, key, row and row.shelf, row and packed(row.json)) for key, row in changes.items()]
        db.executemany("INSERT INTO versions VALUES (NULL, ?, ?, ?, ?)", versions)
        db.executemany(
            "DELETE FROM latest WHERE key = ?", [(key,) for key, row in changes.items() if not row]
        )
        db.execute(f"{_POINT_AT} versions WHERE turn = ? AND json IS NOT NULL", (turn,))
        for key, row in changes.items():
            self._listings.update(key, row)
            if row:
                names.index(turn, key, row)

    def fill_listings(self) -> None:
        """After an upgrade."""
        for kind in LISTED:
            for key, *row in self._db.execute(f"{_LATEST} WHERE kind = ?", (kind,)):
                self._listings.update(key, self._row(key, *row))

    def index_names(self) -> None:
        """After an upgrade: each thing's first, present and last name, in undone turns too."""
        query = (
            "SELECT turn, key, shelf, json FROM versions AS it"
            " WHERE key > :kind || ':' AND key < :kind || ';'"
            " AND json NOT NULL AND (id IN (SELECT version FROM latest)"
            "  OR turn = (SELECT min(turn) FROM versions WHERE key = it.key)"
            "  OR turn = (SELECT max(turn) FROM versions WHERE key = it.key)) ORDER BY key, turn"
        )
        for kind in NAMED:
            for turn, key, *row in self._db.execute(query, {"kind": kind}):
                Names(self._db).index(turn, key, self._row(key, *row))

    def add_outside_turns(self, key: str, row: Row, place: int) -> None:
        """Something that no turn has held. `place` is where the journal has got to."""
        values = (OUTSIDE, key, row.shelf, packed(row.json))
        version = self._db.execute("INSERT INTO versions VALUES (NULL, ?, ?, ?, ?)", values).lastrowid
        self._db.execute(f"{_POINT_AT} versions WHERE id = ?", (version,))
        self._listings.update(key, row)
        Names(self._db).index(OUTSIDE, key, row, place)

    def remove_outside_turns(self, key: str) -> None:
        if self.is_untouched(key):
            self._listings.update(key, None)
            for table in ("versions", "latest", "names"):
                self._db.execute(f"DELETE FROM {table} WHERE key = ?", (key,))
            self._db.execute(
                "DELETE FROM appearances WHERE turn = ? AND 'person:' || person = ?", (OUTSIDE, key)
            )

    def is_untouched(self, key: str) -> bool:
        """It was made outside the turns, and none has saved anything since."""
        query = (
            "SELECT 1 FROM versions AS it WHERE key = :key AND turn = :outside"
            " AND NOT EXISTS (SELECT 1 FROM versions WHERE id > it.id AND +turn != :outside)"
        )
        return bool(self._db.execute(query, {"key": key, "outside": OUTSIDE}).fetchall())

    def count_outside_turns(self, kind: str) -> int:
        query = "SELECT count(*) FROM versions WHERE turn = ? AND +key LIKE ? || ':%'"
        return int(self._db.execute(query, (OUTSIDE, kind)).fetchone()[0])

    def has_held(self, key: str) -> bool:
        """In any turn, even an undone one."""
        return bool(self._db.execute("SELECT 1 FROM versions WHERE key = ? LIMIT 1", (key,)).fetchall())

    def add_records(self, records: Iterable[Record], *, outside_turns: bool = False) -> None:
        """To the head turn."""
        turn, run = OUTSIDE if outside_turns else self.head, self._db.execute
        mentions: list[tuple[int, str, int | None]] = []
        for it in records:
            match it:
                case Entry():
                    values = (
                        turn,
                        it.day,
                        it.hex,
                        it.kind,
                        it.text,
                        to_json(Details(it.rolls, it.mentions, it.changes, it.asked)),
                    )
                    entry = run("INSERT INTO journal VALUES (NULL, ?, ?, ?, ?, ?, ?)", values).lastrowid
                    mentions += [(turn, mention.key, entry) for mention in it.mentions]
                case Movement():
                    moved = (turn, it.day, it.account, it.amount, it.kind, it.memo)
                    run("INSERT INTO ledger VALUES (NULL, ?, ?, ?, ?, ?, ?)", moved)
                case FinishedWeek():
                    run("INSERT INTO weeks VALUES (NULL, ?, ?)", (turn, to_json(it)))
                case Appearance():
                    seen = (turn, it.day, it.hex, it.person, it.what)
                    run("INSERT INTO appearances VALUES (NULL, ?, ?, ?, ?, ?)", seen)
        self._db.executemany("INSERT INTO mentions VALUES (?, ?, ?)", mentions)
