"""Reading what a campaign has written, and keeping the player's own notes."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass

from offtime.engine.entities import from_json
from offtime.model.errors import Refused
from offtime.model.records import Appearance, Entry, FinishedWeek, Mention, Movement, Roll
from offtime.model.text import printable

LONGEST_NOTE = 100_000
MOST_WORDS = 12
LONGEST_WORD = 60
_PLAYED = "turn <= (SELECT head FROM campaign)"
_ENTRY = "day, hex, kind, text, details"
_NO_END = 2**62
_RECENT = 4000


@dataclass(frozen=True)
class Line:
    """A journal entry, or a note (of kind `note`, in Markdown) that follows one."""

    place: int
    """The entry's id; for a note, the id of the entry before it."""
    entry: Entry
    note: int = 0
    """A note's own id."""


@dataclass(frozen=True)
class Details:
    """The part of an entry that has no column of its own."""

    rolls: tuple[Roll, ...] = ()
    mentions: tuple[Mention, ...] = ()


class Journal:
    """A note is not a turn, so undo never deletes or hides one."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def lines(self, *, last: int | None = None, before: int | None = None) -> list[Line]:
        """Oldest first: the `last` entries, or all, with their notes; `before` is a place."""
        end = _NO_END if before is None else before
        # The plus keeps SQLite on the primary key, so that a page costs the same in a long campaign.
        found = self._db.execute(
            f"SELECT id, {_ENTRY} FROM journal WHERE id < ? AND +{_PLAYED} ORDER BY id DESC LIMIT ?",
            (end, -1 if last is None else last),
        ).fetchall()
        start = found[-1][0] if found and len(found) == last else 0
        notes = self._db.execute("SELECT * FROM notes WHERE after >= ? AND after < ?", (start, end))
        lines = [_line(*row) for row in found]
        lines += [Line(after, Entry(day, hex, "note", text), id) for id, after, day, hex, text in notes]
        return sorted(lines, key=lambda line: (line.place, line.note))

    def search(
        self, words: str = "", *, about: str = "", kind: str = "", last: int = 50, before: int | None = None
    ) -> list[Line]:
        """The `last` lines, oldest first, that hold all the words and are `about` the entity with this key.

        A world's lines include those written there. A note is about whatever the entry before it is about.
        """
        tests, values = ["1"], list[object]()
        # The longest word is likely the rarest, and spares most lines the other tests.
        for word in sorted(words.split(), key=len, reverse=True)[:MOST_WORDS]:
            globs = _globs(word[:LONGEST_WORD])
            tests.append(f"({' OR '.join('text GLOB ?' for _ in globs)})")
            values += globs
        if about:
            tests.append("(place IN (SELECT entry FROM mentions WHERE key = ?) OR hex = ?)")
            values += [about, about.removeprefix("world:")]
        if kind:
            tests.append("kind = ?")
            values.append(kind)
        where = f"WHERE place < ? AND {' AND '.join(tests)} ORDER BY place DESC LIMIT ?"
        values = [_NO_END if before is None else before, *values, last]
        entries = f"SELECT id AS place, * FROM journal WHERE +{_PLAYED}"
        notes = "SELECT after AS place, 'note' AS kind, * FROM notes"
        found = self._db.execute(f"SELECT place, {_ENTRY} FROM ({entries}) {where}", values)
        lines = [_line(*row) for row in found]
        found = self._db.execute(f"SELECT id, place, day, hex, text FROM ({notes}) {where}", values)
        lines += [Line(place, Entry(day, hex, "note", text), id) for id, place, day, hex, text in found]
        lines.sort(key=lambda line: (line.place, line.note))
        # Lines that share a place stay together, so that the next page can begin before it.
        return [line for line in lines if line.place >= lines[-last:][0].place]

    def place_after(self, place: int, entries: int) -> int | None:
        """The place so many entries on, or None if the journal ends sooner."""
        query = f"SELECT id FROM journal WHERE id >= ? AND +{_PLAYED} ORDER BY id LIMIT 1 OFFSET ?"
        return next((id for (id,) in self._db.execute(query, (place, entries))), None)

    def place_on(self, day: int) -> int:
        """Of the first entry on or after this day; past the end if there is none."""
        query = f"SELECT id FROM journal WHERE day >= ? AND +{_PLAYED} ORDER BY id LIMIT 1"
        return next((id for (id,) in self._db.execute(query, (day,))), _NO_END)

    def recent_keys(self) -> list[str]:
        """Of whatever the last few years have mentioned, latest first."""
        query = f"SELECT key FROM mentions WHERE +{_PLAYED} ORDER BY rowid DESC LIMIT {_RECENT}"
        return list(dict.fromkeys(key for (key,) in self._db.execute(query)))

    def recent_kinds(self) -> set[str]:
        query = f"SELECT kind FROM journal WHERE +{_PLAYED} ORDER BY id DESC LIMIT {_RECENT}"
        return {"note", *(kind for (kind,) in self._db.execute(query))}

    def add_note(self, text: str, day: int, hex: str, after: int | None = None) -> None:
        """At the end, or after the entry with this id, whose date it then takes."""
        found = self._db.execute(
            f"SELECT id, day, hex FROM journal WHERE id <= ? AND +{_PLAYED} ORDER BY id DESC LIMIT 1",
            (_NO_END if after is None else after,),
        ).fetchone() or (0, day, hex)
        if after is None:
            # Notes on turns that were undone are shown at the end, and this one must follow them.
            (last_note,) = self._db.execute("SELECT coalesce(max(after), 0) FROM notes").fetchone()
            found = (max(found[0], last_note), day, hex)
        self._db.execute("INSERT INTO notes VALUES (NULL, ?, ?, ?, ?)", (*found, _checked(text)))

    def move_newest_note(self, *, past: int) -> None:
        """Put it after the next few entries, which were on show when it was written but not yet saved."""
        self._db.execute(
            f"UPDATE notes SET after = coalesce((SELECT id FROM journal WHERE id > after AND +{_PLAYED}"
            " ORDER BY id LIMIT 1 OFFSET ?), after) WHERE id = (SELECT max(id) FROM notes)",
            (past - 1,),
        )

    def edit_note(self, note: int, text: str) -> None:
        if not self._db.execute("UPDATE notes SET text = ? WHERE id = ?", (_checked(text), note)).rowcount:
            raise Refused("That note has been deleted.")

    def delete_note(self, note: int) -> None:
        self._db.execute("DELETE FROM notes WHERE id = ?", (note,))

    def ledger(self) -> Iterator[Movement]:
        query = f"SELECT day, account, amount, kind, memo FROM ledger WHERE {_PLAYED} ORDER BY id"
        return (Movement(*row) for row in self._db.execute(query))

    def weeks(self, *, last: int | None = None) -> list[FinishedWeek]:
        query = f"SELECT week FROM weeks WHERE +{_PLAYED} ORDER BY id DESC LIMIT ?"
        found = self._db.execute(query, (-1 if last is None else last,)).fetchall()
        return [from_json(FinishedWeek, week) for (week,) in reversed(found)]

    def appearances(self, person: str | None = None) -> list[Appearance]:
        whose, values = ("", ()) if person is None else ("person = ? AND", (person,))
        query = f"SELECT day, hex, person, what FROM appearances WHERE {whose} +{_PLAYED} ORDER BY id"
        return [Appearance(*row) for row in self._db.execute(query, values)]


def _globs(word: str) -> list[str]:
    """Patterns for a word in any case and with either apostrophe. LIKE would fold only ASCII.

    There is one for each form of the first letter, because SQLite skips quickly to a plain letter.
    """
    first, *rest = ({*"'’"} if it in "'’" else {it, it.lower()[0], it.upper()[0]} for it in word)
    return [f"*{_one_of({letter})}{''.join(map(_one_of, rest))}*" for letter in first]


def _one_of(letters: set[str]) -> str:
    written = "".join(letters)
    return f"[{written}]" if len(letters) > 1 or written in "*?[" else written


def _line(place: int, day: int, hex: str, kind: str, text: str, json: str) -> Line:
    details = from_json(Details, json)
    return Line(place, Entry(day, hex, kind, text, details.rolls, details.mentions))


def _checked(text: str) -> str:
    text = printable(text).strip("\n").rstrip()
    if not text:
        raise Refused("The note is empty.")
    if len(text) > LONGEST_NOTE:
        raise Refused(f"A note can be at most {LONGEST_NOTE:,} characters long. Split it in two.")
    return text
