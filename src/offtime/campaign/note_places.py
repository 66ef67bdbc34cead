"""Keeping each note at its place in the story, while the lines around it are undone and written again.

A note follows the journal entry whose id is its `after`. When that entry is erased, or is on show but not
yet saved, the note `awaits` it by its words. It goes back after that line if the line is written, and
otherwise rests where the story first reaches its date. Until then it stands `AHEAD`, after everything else.
"""

import sqlite3
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple

from offtime.engine.entities import from_json, to_json
from offtime.model.records import Entry

AHEAD = 2**61


@dataclass(frozen=True)
class Awaited:
    """A line on the note's own day. With no `line`, the note comes before all of that day's."""

    line: str = ""
    nth: int = 1
    """Among the day's lines with these words."""
    in_new_week: bool = False
    """A week's heading came earlier that day, and the note must stay beneath it."""
    on_show: bool = False
    """The step that is asking has written the line."""


class _Spot(NamedTuple):
    place: int
    day: int
    line: Awaited

    @property
    def moment(self) -> tuple[int, bool]:
        return self.day, self.line.in_new_week


def next_rank(db: sqlite3.Connection) -> int:
    """Notes that share a place and a day are in order of rank."""
    return int(db.execute("SELECT 1 + coalesce(max(rank), 0) FROM notes").fetchone()[0])


def line_on_show(db: sqlite3.Connection, head: int, waiting: Sequence[Entry]) -> Awaited:
    """The last that the asking step has written."""
    return _spots(db, waiting[0].day, head, waiting)[-1].line


def awaited(db: sqlite3.Connection, head: int) -> dict[int, Awaited]:
    """By id, for each note that is not yet at rest, or would not be if the turns after `head` were erased."""
    notes = db.execute("SELECT id, awaits FROM notes WHERE awaits NOT NULL").fetchall()
    return {id: from_json(Awaited, awaits) for id, awaits in [*notes, *_among_undone(db, head).items()]}


def loosen(db: sqlite3.Connection, head: int) -> None:
    """Before the turns after `head` are erased, the notes among their lines take note of where they were."""
    notes = enumerate(_among_undone(db, head).items(), next_rank(db))
    db.executemany(
        "UPDATE notes SET after = ?, rank = ?, awaits = ? WHERE id = ?",
        [(AHEAD, rank, awaits, id) for rank, (id, awaits) in notes],
    )


def _among_undone(db: sqlite3.Connection, head: int) -> dict[int, str]:
    """In order. With them are any that follow the last line but have a later date, as that may be undone."""
    query = "SELECT id, day FROM journal WHERE +turn <= ? ORDER BY id DESC LIMIT 1"
    last, last_day = db.execute(query, (head,)).fetchone() or (0, 0)
    notes = db.execute(
        "SELECT id, after, day, awaits FROM notes WHERE after > :last OR after = :last AND day > :day"
        " ORDER BY after, day, rank, id",
        {"last": last, "day": last_day},
    ).fetchall()
    lines = {(it.place, it.day): it.line for it in _spots(db, last_day)} if notes else {}
    return {id: awaits or to_json(lines.get((after, day), Awaited())) for id, after, day, awaits in notes}


def put_in_order(db: sqlite3.Connection, waiting: Sequence[Entry], today: int) -> None:
    """For an import: a note dated before the line above it, or after what comes next, goes to its date."""
    if db.execute(
        "UPDATE notes SET after = ?, awaits = '{}' WHERE awaits IS NULL"
        " AND (day < (SELECT day FROM journal WHERE id = after)"
        " OR day > coalesce((SELECT day FROM journal WHERE id > after ORDER BY id LIMIT 1), ?))",
        (AHEAD, today),
    ).rowcount:
        settle(db, waiting, lambda: today)


def settle(db: sqlite3.Connection, waiting: Sequence[Entry], today: Callable[[], int]) -> None:
    """Once a turn is saved. Nearly always there is nothing to do, so the date is read only if needed."""
    (earliest,) = db.execute("SELECT min(day) FROM notes WHERE awaits NOT NULL").fetchone()
    if earliest is None:
        return
    spots = _spots(db, earliest, waiting=waiting)
    query = (
        "SELECT id, after, day, awaits FROM notes WHERE awaits NOT NULL AND day <= ? ORDER BY day, rank, id"
    )
    notes = [
        (id, after, day, from_json(Awaited, awaits))
        for id, after, day, awaits in db.execute(query, (max(today(), spots[-1].day),))
    ]
    index = {(it.day, it.line.line, it.line.nth): n for n, it in enumerate(spots) if it.line.line}
    own = [index.get((day, it.line, it.nth)) for _, _, day, it in notes]
    floor, ceilings = 0, list(accumulate((it or len(spots) for it in reversed(own)), min))[::-1]
    for n, (id, after, day, awaited) in enumerate(notes):
        at = own[n] or _resting_place(spots, after, day, awaited)
        if at is None:
            continue
        # Notes keep their order, so one that has lost its line stays between neighbours that have theirs.
        at = own[n] or max(floor, min(at, ceilings[n]))
        spot, floor = spots[at], max(floor, at)
        if spot.place == AHEAD:
            awaits = to_json(spot.line)
        elif own[n] or not awaited.line or spots[-1].day > day:
            awaits = None
        else:
            awaits = to_json(replace(awaited, on_show=False))
        db.execute("UPDATE notes SET after = ?, awaits = ? WHERE id = ?", (spot.place, awaits, id))


def _resting_place(spots: list[_Spot], after: int, day: int, awaited: Awaited) -> int | None:
    """For a note whose line has not come. None while the story has yet to reach it."""
    if not awaited.line:
        return bisect_left(spots, day, 1, key=lambda it: it.day) - 1
    if after != AHEAD:
        return bisect_right(spots, after, 1, key=lambda it: it.place) - 1
    moment = (day, awaited.in_new_week)
    return (
        bisect_right(spots, moment, 1, key=lambda it: it.moment) - 1 if spots[-1].moment >= moment else None
    )


def _spots(
    db: sqlite3.Connection, since: int, turn: int = AHEAD, waiting: Sequence[Entry] = ()
) -> list[_Spot]:
    """Lines from the day `since` to this turn, then the waiting ones. The first stands for all before."""
    rows, first = [], _Spot(0, -AHEAD, Awaited())
    for row in db.execute(
        "SELECT id, day, kind, text FROM journal WHERE +turn <= ? ORDER BY id DESC", (turn,)
    ):
        if row[1] < since:
            first = _Spot(row[0], row[1], Awaited())
            break
        rows.append(row)
    spots, times, headed = [first], Counter[tuple[int, str]](), set()
    for place, day, kind, text in [*reversed(rows), *((AHEAD, it.day, it.kind, it.text) for it in waiting)]:
        if kind == "week":
            headed.add(day)
        if text:
            times[day, text] += 1
            spots.append(_Spot(place, day, Awaited(text, times[day, text], day in headed, place == AHEAD)))
    return spots
