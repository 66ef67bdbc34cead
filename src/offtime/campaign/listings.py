"""An index of the people and threads as they now stand, so that a page loads only those that it shows."""

import json
import sqlite3
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from pydantic_core import from_json

from offtime.campaign.file import until_changed
from offtime.engine.entities import Row
from offtime.model.story import PASSING

LISTED = ("person", "thread")


_AMONG = "IN (SELECT value FROM json_each({}))".format
_ATTITUDE = (
    f"SELECT value FROM json_each(attitudes) WHERE key {_AMONG(':present')} ORDER BY -abs(value), value"
)
# The cheap tests come first, and spare most people the others.
_SOUGHT = f"""FROM listed_person WHERE instr(about, :longest) AND (NOT :feeling OR attitudes != '{{}}')
    AND NOT joined AND :hex IN ('', hex) AND coalesce(:alive = alive, 1) AND id NOT {_AMONG(":without")}
    AND (:words = '[]' OR NOT EXISTS (SELECT 1 FROM json_each(:words) WHERE NOT instr(about, value)))
    AND (NOT :feeling OR :feeling * ({_ATTITUDE}) > 0)"""


@dataclass(frozen=True)
class Sought:
    """Some of the cast. Those who have become travellers are never among them."""

    without: Collection[str] = ()
    hex: str = ""
    """Where they were last seen, or else their home."""
    alive: bool | None = None
    words: str = ""
    """All are in their name, role, tie or tags."""
    feeling: int = 0
    present: Collection[str] = ()
    """Their strongest feeling for these travellers has the sign of `feeling`."""

    @property
    def values(self) -> dict[str, object]:
        words = self.words.casefold().split()
        lists = {"without": self.without, "present": self.present, "words": words}
        written = {name: json.dumps(sorted(it)) for name, it in lists.items()}
        return vars(self) | written | {"longest": max(words, key=len, default="")}


class Listings:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def update(self, key: str, row: Row | None) -> None:
        """History calls this whenever it points a key at another version, or at none."""
        kind, _, id = key.partition(":")
        if kind not in LISTED:
            return
        if not row or row.shelf == PASSING:
            self._db.execute(f"DELETE FROM listed_{kind} WHERE id = ?", (id,))
            return
        fields = from_json(row.json)
        values = (id, *(_of_person(fields) if kind == "person" else _of_thread(fields)))
        self._db.execute(f"REPLACE INTO listed_{kind} VALUES ({', '.join('?' * len(values))})", values)

    def cast(self, sought: Sought, last: int, skip: int = 0) -> list[str]:
        """The latest seen first."""
        query = f"SELECT id {_SOUGHT} ORDER BY seen DESC, length(id), id LIMIT :last OFFSET :skip"
        return [*_column(self._db, query, **sought.values, last=last, skip=skip)]

    def count(self, sought: Sought) -> int:
        return int(_column(self._db, f"SELECT count(*) {_SOUGHT}", **sought.values)[0])

    def living_on(self, hex: str) -> list[str]:
        """As far as the party knows, the latest seen first."""
        query = "SELECT id FROM listed_person WHERE hex = ? AND alive ORDER BY seen DESC, length(id), id"
        return [id for (id,) in self._db.execute(query, (hex,))]

    def grown_from(self, thread: str) -> list[str]:
        query = "SELECT id FROM listed_thread WHERE parent = ? ORDER BY length(id), id"
        return [id for (id,) in self._db.execute(query, (thread,))]

    def closed(self) -> Iterator[str]:
        """The threads that have ended, the latest first."""
        query = "SELECT id FROM listed_thread WHERE closed NOT NULL ORDER BY closed DESC"
        return (id for (id,) in self._db.execute(query))


@until_changed
def _column(db: sqlite3.Connection, /, query: str, **values: object) -> list[Any]:
    return [it for (it,) in db.execute(query, values)]


def _of_person(it: dict[str, Any]) -> tuple[object, ...]:
    """A saved record leaves out the fields that hold their defaults."""
    about = [it["name"], it.get("seen_as") or it["role"], it.get("tie", ""), *it.get("tags", ())]
    return (
        it.get("seen", 0),
        it.get("seen_at") or it["home"],
        it.get("alive", True),
        bool(it.get("joined")),
        json.dumps(it.get("attitudes", {})),
        " ".join(about).casefold(),
    )


def _of_thread(it: dict[str, Any]) -> tuple[object, ...]:
    return it.get("parent", ""), None if it.get("status", "open") == "open" else it.get("closed", 0)
