"""Writing and changing the player's notes. A note is not a turn, so undo never deletes or hides one."""

import sqlite3

from offtime.campaign.history import History
from offtime.campaign.journal import Journal
from offtime.campaign.note_places import AHEAD, Awaited, line_on_show, next_rank
from offtime.campaign.set_aside import SetAside, Words
from offtime.engine.entities import to_json
from offtime.model.calendar import date
from offtime.model.errors import Refused
from offtime.model.now import Now
from offtime.model.text import printable

LONGEST_NOTE = 100_000
TOO_LONG = f"A note can be at most {LONGEST_NOTE:,} characters long. Split it in two."


def place_for_a_note(
    db: sqlite3.Connection, now: Now, after: int | None, seen: int | None
) -> tuple[int, str, int, Awaited | None]:
    """Its day, its hex, the entry that it follows, and any line that it awaits."""
    journal, history = Journal(db), History(db)
    line = journal.last_line()
    if after is not None:
        line = journal.last_line(place=after) or line
    elif seen and history.holds(seen) and (last_seen := journal.last_line(turn=seen)) and last_seen != line:
        line = last_seen
    elif waiting := [it for it in history.progress().lines if it.text]:
        return waiting[-1].day, waiting[-1].hex, AHEAD, line_on_show(db, history.head, waiting)
    else:
        return now.day, now.hex, line.place if line else 0, None
    return (line.entry.day, line.entry.hex, line.place, None) if line else (now.day, now.hex, 0, None)


class Notes:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, text: str, day: int, hex: str, after: int, awaits: Awaited | None = None) -> None:
        """After the entry with this id, or `AHEAD` until the line that it `awaits` is written."""
        self._db.execute(
            "INSERT INTO notes (after, day, hex, text, rank, awaits) VALUES (?, ?, ?, ?, ?, ?)",
            (after, day, hex, _checked(text), next_rank(self._db), awaits and to_json(awaits)),
        )

    def text(self, note: int) -> str | None:
        return next(
            (text for (text,) in self._db.execute("SELECT text FROM notes WHERE id = ?", (note,))), None
        )

    def edit(self, note: int, text: str) -> None:
        """Unless it only grows, its old wording is set aside. Deleted in another window, it comes back."""
        text = _checked(text)
        self.bring_back(note)
        day, old = self._db.execute("SELECT day, text FROM notes WHERE id = ?", (note,)).fetchone()
        if old not in text:
            SetAside(self._db).add([Words(f"A note of {date(day)}", old)], "edited")
        self._db.execute("UPDATE notes SET text = ? WHERE id = ?", (text, note))

    def delete(self, note: int) -> None:
        """It keeps its place, unseen, until it is erased from among the words set aside."""
        self._db.execute(
            "UPDATE notes SET deleted = 1 + (SELECT max(deleted) FROM notes) WHERE id = ?", (note,)
        )

    def bring_back(self, note: int) -> None:
        if not self._db.execute("UPDATE notes SET deleted = 0 WHERE id = ?", (note,)).rowcount:
            raise Refused("That note has been erased.")


def _checked(text: str) -> str:
    text = printable(text).strip("\n").rstrip()
    if not text:
        raise Refused("The note is empty.")
    if len(text) > LONGEST_NOTE:
        raise Refused(TOO_LONG)
    return text
