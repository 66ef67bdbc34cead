"""Remembering each note's links. A screen shows many notes, and a turn seldom changes whom one names."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from offtime.campaign.file import belonging_to, until_changed
from offtime.campaign.names import Link, Names
from offtime.model.memo import Memo

_CHARACTERS_KEPT = 300_000
_MADE_BY_NOTES = """SELECT rowid, key, name, since, (SELECT count(*) FROM names WHERE turn = 0)
    FROM names WHERE turn = 0 ORDER BY rowid DESC LIMIT 1"""
# Of whatever has since got a name, its first line or an appearance, or has left the campaign or come back.
_HANDLES_SINCE = """SELECT handle FROM names WHERE key IN (
    SELECT key FROM names WHERE turn > :turn
    UNION ALL SELECT key FROM mentions AS it WHERE turn > :turn
        AND NOT EXISTS (SELECT 1 FROM mentions WHERE key = it.key AND +turn <= :turn)
    UNION ALL SELECT 'person:' || person FROM appearances WHERE turn > :turn
    UNION ALL SELECT key FROM versions AS it WHERE turn > :turn AND (json IS NULL OR (
        SELECT json IS NULL FROM versions WHERE key = it.key AND turn <= :turn
        ORDER BY turn DESC LIMIT 1)))"""


class _Reading(NamedTuple):
    links: Sequence[Link]
    handles: set[str] | None
    """All that it looked for. None if any later line could change it."""


class _Readings:
    def __init__(self) -> None:
        self.of = Memo[tuple[str, int], _Reading](_CHARACTERS_KEPT)
        self.end = 0
        self._turn = 0
        self._made_by_notes: object = None

    def catch_up(self, db: sqlite3.Connection) -> None:
        """Forget those that may have changed: after an undo, all of them."""
        query = "SELECT head, head >= :turn AND EXISTS (SELECT 1 FROM turns WHERE id = :turn) FROM campaign"
        head, has_gone_on = db.execute(query, {"turn": self._turn}).fetchone()
        made_by_notes = db.execute(_MADE_BY_NOTES).fetchall()
        if not has_gone_on or made_by_notes != self._made_by_notes:
            self.of.clear()
        elif head > self._turn and self.of:
            changed = {it for (it,) in db.execute(_HANDLES_SINCE, {"turn": self._turn})}
            for note, (_, handles) in [*self.of.items()]:
                if handles is None or not handles.isdisjoint(changed):
                    del self.of[note]
        self._turn, self._made_by_notes = head, made_by_notes
        query = "SELECT id FROM journal WHERE +turn <= ? ORDER BY id DESC LIMIT 1"
        self.end = next((id for (id,) in db.execute(query, (head,))), 0)


@until_changed
def _readings(db: sqlite3.Connection) -> _Readings:
    readings = belonging_to(db, _Readings)
    readings.catch_up(db)
    return readings


def links_of(db: sqlite3.Connection, text: str, place: int) -> Sequence[Link]:
    """As `Names.links`. Never change what it returns."""
    readings = _readings(db)
    if (text, place) not in readings.of:
        names = Names(db)
        links = names.links(text, place)
        is_settled = place <= readings.end and not names.has_read_ahead
        readings.of.keep((text, place), _Reading(links, names.sought if is_settled else None), len(text))
    return readings.of[text, place].links
