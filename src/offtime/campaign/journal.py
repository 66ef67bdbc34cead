"""Reading what a campaign has written, with the player's own notes in their places."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from offtime.campaign.names import Link, Names
from offtime.campaign.note_links import links_of
from offtime.campaign.note_places import AHEAD, Awaited
from offtime.engine.entities import from_json
from offtime.model.naming import WORD
from offtime.model.records import Appearance, Entry, FinishedWeek, Mention, Movement, Roll

MOST_WORDS = 12
LONGEST_WORD = 60
_PLAYED = "turn <= (SELECT head FROM campaign)"
_ENTRY = "day, hex, kind, text, details"
_NOTE = "id, after, day, hex, text, awaits"
_EACH = "(SELECT value FROM json_each(?))"
_MENTIONS = "EXISTS (SELECT 1 FROM mentions WHERE key = ? AND entry = place)"
_ABOUT = "id IN (SELECT entry FROM mentions WHERE key = ? UNION ALL SELECT id FROM journal WHERE hex = ?)"
_PEOPLE = ("person:", "character:")
_NO_END = 2**62
_RECENT = 4000
_PAGE = 100
_CLUES = 3
_LATEST_NOTES = 10


@dataclass(frozen=True)
class Line:
    """A journal entry, or a note (of kind `note`, in Markdown) that follows one."""

    place: int
    """The entry's id; for a note, the id of the entry before it."""
    entry: Entry
    note: int = 0
    """A note's own id."""
    awaits: Awaited | None = None
    """For a note whose place the story has yet to reach."""
    undone: bool = False
    """The note was written in play that has been undone."""
    question: str = field(default="", compare=False)
    """What a note answers, if it is the first after a line that asked something."""


@dataclass(frozen=True)
class Details:
    """The part of an entry that has no column of its own."""

    rolls: tuple[Roll, ...] = ()
    mentions: tuple[Mention, ...] = ()
    changes: tuple[str, ...] = ()
    asked: str = ""


class Journal:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def lines(self, *, last: int | None = None, before: int | None = None, since: int = 0) -> list[Line]:
        """Oldest first: the `last` entries, or all, with their notes; `before` and `since` are places."""
        end = _NO_END if before is None else before
        # The plus keeps SQLite on the primary key, so that a page costs the same in a long campaign.
        found = self._db.execute(
            f"SELECT id, {_ENTRY} FROM journal WHERE id >= ? AND id < ? AND +{_PLAYED}"
            " ORDER BY id DESC LIMIT ?",
            (since, end, -1 if last is None else last),
        ).fetchall()
        start = found[-1][0] if found and len(found) == last else since
        notes = self._db.execute(
            f"SELECT {_NOTE} FROM notes WHERE after >= ? AND after < ? AND NOT deleted"
            " ORDER BY after, day, rank, id",
            (start, end),
        )
        return self._in_order(found, notes.fetchall())

    def every_line(self) -> Iterator[Line]:
        """As `lines`, with only a page of them in memory."""
        since: int | None = 0
        while since is not None:
            before = self.place_after(since, _PAGE)
            yield from self.lines(since=since, before=before)
            since = before

    def search(
        self, words: str = "", *, about: str = "", kind: str = "", last: int = 50, before: int | None = None
    ) -> list[Line]:
        """The `last` lines, oldest first, that hold all the words and are `about` the entity with this key.

        A world's lines include those written there. A note is about whatever it names, and whatever the
        entry before it is about. A person's name among the words also finds the lines that use half of it.
        """
        tests, values, names = ["1"], list[object](), Names(self._db)

        def is_named(text: str, place: int, key: str) -> bool:
            return any(it.key == key for it in self.links(text, place))

        self._db.create_function("names", 3, is_named)

        def holding(word: str) -> str:
            values.extend(globs := _globs(word[:LONGEST_WORD]))
            return f"({' OR '.join('text GLOB ?' for _ in globs)})"

        def naming(key: str) -> str:
            # Looking for the words of each form spares most lines a proper reading.
            clues = []
            for form, first in [*names.forms_of(key).items()][-MOST_WORDS:]:
                longest = sorted(WORD.findall(form), key=len, reverse=True)[:_CLUES]
                in_time = f"(place >= {first:d} OR instr(text, '[['))"
                clues.append(" AND ".join([in_time, *map(holding, longest)]))
            test = f"(({' OR '.join(['0', *clues])}) AND names(text, place, ?))"
            values.append(key)
            return test

        words = " ".join(words.split()[: MOST_WORDS * 4])[: MOST_WORDS * LONGEST_WORD]
        people = [it for it in names.links(words, any_case=True) if it.key.startswith(_PEOPLE)][:MOST_WORDS]
        for person in reversed(people):
            words = f"{words[: person.start]} {words[person.end :]}"
        # The longest word is likely the rarest, and spares most lines the other tests.
        tests += map(holding, sorted(words.split(), key=len, reverse=True)[:MOST_WORDS])
        for person in people:
            as_typed = " AND ".join(map(holding, person.shown.split()[:MOST_WORDS]))
            tests.append(f"({as_typed} OR {naming(person.key)})")
        if kind:
            tests.append("kind = ?")
            values.append(kind)
        where = f"WHERE place < ? AND {' AND '.join(tests)}"
        values.insert(0, _NO_END if before is None else before)
        entries = f"SELECT id AS place, * FROM journal WHERE +{_PLAYED} AND {_ABOUT if about else 1}"
        query = f"SELECT place, {_ENTRY} FROM ({entries}) {where} ORDER BY place DESC LIMIT ?"
        subject = [about, about.removeprefix("world:")] if about else []
        found = [] if kind == "note" else self._db.execute(query, [*subject, *values, last]).fetchall()
        where += f" AND place >= {found[-1][0] if len(found) == last else 0:d}"
        if about:
            values += subject
            where += f" AND ({_MENTIONS} OR hex = ? OR {naming(about)})"
        notes = "SELECT after AS place, 'note' AS kind, * FROM notes WHERE NOT deleted"
        oldest = f"SELECT min(place) FROM (SELECT place FROM ({notes}) {where} ORDER BY place DESC LIMIT ?)"
        query = f"SELECT {_NOTE} FROM ({notes}) {where} AND place >= ({oldest}) ORDER BY place, day, rank, id"
        lines = self._in_order(found, self._db.execute(query, [*values, *values, last]).fetchall())
        # Lines that share a place stay together, so that the next page can begin before it.
        return [line for line in lines if line.place >= lines[-last:][0].place]

    def links(self, text: str, place: int) -> Sequence[Link]:
        """A note's. A search reads it, then a page does, and the next page often shows it too."""
        return links_of(self._db, text, place)

    def concerning(self, keys: Sequence[str], *, last: int, before: int | None = None) -> list[Line]:
        """The `last` entries that mention these, oldest first, with notes that follow or name them."""
        found = self._db.execute(
            f"SELECT id, {_ENTRY} FROM journal WHERE id < ? AND +{_PLAYED}"
            f" AND id IN (SELECT entry FROM mentions WHERE key IN {_EACH}) ORDER BY id DESC LIMIT ?",
            (_NO_END if before is None else before, json.dumps(keys), last),
        ).fetchall()
        notes = self._db.execute(
            f"SELECT {_NOTE} FROM notes WHERE after IN {_EACH} AND NOT deleted ORDER BY after, day, rank, id",
            (json.dumps([row[0] for row in found]),),
        )
        lines = self._in_order(found, notes.fetchall())
        start, have = found[-1][0] if len(found) == last else 0, {it.note for it in lines}
        naming = (it for key in keys for it in self.search(about=key, kind="note", last=last, before=before))
        lines += {it.note: it for it in naming if it.place >= start and it.note not in have}.values()
        return sorted(lines, key=lambda it: (it.place, bool(it.note)))

    def answers(self, key: str) -> dict[str, str]:
        """By question, the notes that answer what was asked under the entries that mention this.

        An oracle's line may have come in between, so a note counts if its day and question are the same.
        """
        entries = f"SELECT id, {_ENTRY} FROM journal WHERE +{_PLAYED} AND id IN"
        own = self._db.execute(f"{entries} (SELECT entry FROM mentions WHERE key = ?)", (key,))
        asked = {(it.day, it.asked) for it in (_line(*row).entry for row in own) if it.asked}
        of_those_days = f"FROM notes WHERE NOT deleted AND day IN {_EACH}"
        days = (json.dumps([day for day, _ in asked]),)
        followed = self._db.execute(f"{entries} (SELECT after {of_those_days})", days).fetchall()
        notes = self._db.execute(f"SELECT {_NOTE} {of_those_days} ORDER BY after, day, rank, id", days)
        lines = self._in_order(followed, notes.fetchall())
        return {it.question: it.entry.text for it in lines if (it.entry.day, it.question) in asked}

    def mentions(self, key: str) -> bool:
        query = f"SELECT 1 FROM mentions WHERE key = ? AND +{_PLAYED} LIMIT 1"
        return bool(self._db.execute(query, (key,)).fetchone())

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

    def noted_keys(self) -> list[str]:
        """Of whatever the latest notes name, latest first, and then of whatever earlier ones have made."""
        query = "SELECT substr(text, 1, ?), after FROM notes WHERE NOT deleted ORDER BY id DESC LIMIT ?"
        notes = self._db.execute(query, (_RECENT, _LATEST_NOTES)).fetchall()
        named = [it.key for note in notes for it in self.links(*note) if it.key]
        made = self._db.execute("SELECT key FROM names WHERE turn = 0 ORDER BY rowid DESC LIMIT ?", (_PAGE,))
        return [*dict.fromkeys([*named, *(key for (key,) in made)])]

    def recent_kinds(self) -> set[str]:
        query = f"SELECT kind FROM journal WHERE +{_PLAYED} ORDER BY id DESC LIMIT {_RECENT}"
        return {"note", *(kind for (kind,) in self._db.execute(query))}

    def end(self) -> int:
        """The place of the last entry."""
        query = f"SELECT id FROM journal WHERE +{_PLAYED} ORDER BY id DESC LIMIT 1"
        return next((id for (id,) in self._db.execute(query)), 0)

    def note(self, id: int) -> Line | None:
        query = f"SELECT {_NOTE} FROM notes WHERE id = ? AND NOT deleted"
        return next(iter(self._in_order([], self._db.execute(query, (id,)).fetchall())), None)

    def last_line(self, *, place: int = _NO_END, turn: int = _NO_END) -> Line | None:
        """The last entry that is no later than this place or turn."""
        query = (
            f"SELECT id, {_ENTRY} FROM journal WHERE id <= ? AND +turn <= ? AND +{_PLAYED}"
            " ORDER BY id DESC LIMIT 1"
        )
        return next((_line(*row) for row in self._db.execute(query, (place, turn))), None)

    def ledger(self) -> Iterator[Movement]:
        query = f"SELECT day, account, amount, kind, memo FROM ledger WHERE {_PLAYED} ORDER BY id"
        return (Movement(*row) for row in self._db.execute(query))

    def weeks(self, *, last: int | None = None) -> list[FinishedWeek]:
        query = f"SELECT week FROM weeks WHERE +{_PLAYED} ORDER BY id DESC LIMIT ?"
        found = self._db.execute(query, (-1 if last is None else last,)).fetchall()
        return [_week(week) for (week,) in reversed(found)]

    def appearances(self, person: str | None = None) -> list[Appearance]:
        whose, values = ("", ()) if person is None else ("person = ? AND", (person,))
        query = f"SELECT day, hex, person, what FROM appearances WHERE {whose} +{_PLAYED} ORDER BY id"
        return [Appearance(*row) for row in self._db.execute(query, values)]

    def _in_order(self, entries: list[Any], notes: list[Any]) -> list[Line]:
        lines = [_line(*row) for row in entries]
        end = self.end() if notes else 0
        asked, answered = {it.place: it.entry.asked for it in lines}, (0, "")
        for id, after, day, hex, text, awaits in notes:
            awaited = from_json(Awaited, awaits) if after == AHEAD else None
            undone = after > end and not (awaited and awaited.on_show)
            entry = Entry(day, hex, "note", text)
            # After an aside the same question is put again, but a second note need not answer it.
            question = "" if (day, it := asked.pop(after, "")) == answered else it
            answered = (day, it) if it else answered
            lines.append(Line(after, entry, id, awaited, undone, question=question))
        return sorted(lines, key=lambda line: (line.place, bool(line.note)))


def with_waiting(lines: list[Line], waiting: Sequence[Entry]) -> list[Line]:
    """With the lines that the asking step has written, which are at place 0 until they are saved."""
    saved = [it for it in lines if not (it.awaits or it.undone)]
    ahead = [it for it in lines if it.awaits or it.undone]
    for entry in waiting:
        saved.append(Line(0, entry))
        saved += [it for it in ahead if it.awaits and not it.undone and it.awaits.line == entry.text]
        ahead = [it for it in ahead if it not in saved]
    return saved + ahead


def _globs(word: str) -> list[str]:
    """Patterns for a word in any case and with either apostrophe. LIKE would fold only ASCII.

    There is one for each form of the first letter, because SQLite skips quickly to a plain letter.
    """
    first, *rest = ({*"'’"} if it in "'’" else {it, it.lower()[0], it.upper()[0]} for it in word)
    return [f"*{_one_of({letter})}{''.join(map(_one_of, rest))}*" for letter in first]


def _one_of(letters: set[str]) -> str:
    written = "".join(letters)
    return f"[{written}]" if len(letters) > 1 or written in "*?[" else written


@lru_cache(maxsize=128)
def _week(saved: str) -> FinishedWeek:
    return from_json(FinishedWeek, saved)


@lru_cache(maxsize=128)
def _line(place: int, day: int, hex: str, kind: str, text: str, saved: str) -> Line:
    """Nearly all of a screen's lines were on the last one too. Copy its entry to change it."""
    it = from_json(Details, saved)
    return Line(place, Entry(day, hex, kind, text, it.rolls, it.mentions, it.changes, it.asked))
