"""Opening a campaign in today's format, whichever release saved it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from offtime.campaign import backups
from offtime.campaign.file import Spare, format_of, in_memory, is_writable, open_file, transaction
from offtime.campaign.packing import Unpacker, packed
from offtime.campaign.upgrades.chain import FORMAT_VERSION, Chain
from offtime.model.errors import Unreadable
from offtime.model.json_limits import modest

Finish = Callable[[sqlite3.Connection], None]
"""The part of an upgrade that needs today's rules."""


@contextmanager
def open_upgraded(path: Path, finish: Finish, spare: Spare | None = None) -> Iterator[sqlite3.Connection]:
    """An older file is backed up and then upgraded. A read-only one, or a backup, is left as it is."""
    with open_file(path, spare) as db:
        if format_of(db) == FORMAT_VERSION:
            yield db
        elif is_writable(path) and not backups.is_backup(path):
            _upgrade(db, finish, path)
            yield db
        else:
            with closing(in_memory()) as copy:
                db.backup(copy)
                _upgrade(copy, finish)
                copy.execute("PRAGMA query_only = ON")
                yield copy


def _upgrade(db: sqlite3.Connection, finish: Finish, path: Path | None = None) -> None:
    """In one transaction, so that a kill or a full disk leaves the old file sound."""
    with ExitStack() as on_failure, transaction(db):
        # Another program may have done it while this one waited for the lock.
        if (format := format_of(db)) == FORMAT_VERSION:
            return
        if path:
            # Kept for good, so one for every failed try would fill the disk.
            on_failure.callback(backups.keep_before_upgrade(path, format).unlink)
        try:
            _convert(db, Chain(format))
            finish(db)
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
            raise Unreadable(f"A saved record is not in the shape of format {format}.") from error
        db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        db.commit()
        on_failure.pop_all()


def _convert(db: sqlite3.Connection, chain: Chain) -> None:
    """Undone turns too, so that undo and redo reach as far as they did. A row at a time, to spare memory."""
    unpacked = Unpacker(db).unpacked
    for sql in chain.sql:
        db.execute(sql)
    (settings,) = db.execute("SELECT settings FROM campaign").fetchone()
    db.execute("UPDATE campaign SET settings = ?", (chain.settings(modest(settings)),))
    for (id,) in db.execute("SELECT id FROM turns").fetchall():
        progress, act = db.execute("SELECT progress, act FROM turns WHERE id = ?", (id,)).fetchone()
        values = (packed(chain.progress(unpacked(progress, id))), chain.act(modest(act)), id)
        db.execute("UPDATE turns SET progress = ?, act = ? WHERE id = ?", values)
    db.create_function("line_kind", 2, chain.line_kind)
    db.execute("UPDATE journal SET kind = line_kind(kind, text) WHERE kind != line_kind(kind, text)")
    for kind in sorted(chain.kinds):
        query = "SELECT id, key FROM versions WHERE key GLOB ? AND json IS NOT NULL"
        for id, key in db.execute(query, (f"{kind}:*",)).fetchall():
            (old,) = db.execute("SELECT json FROM versions WHERE id = ?", (id,)).fetchone()
            if (new := chain.entity(key, unpacked(old, -id))) is None:
                db.execute("UPDATE versions SET shelf = NULL, json = NULL WHERE id = ?", (id,))
                db.execute("DELETE FROM latest WHERE key = ? AND version = ?", (key, id))
            else:
                db.execute("UPDATE versions SET json = ? WHERE id = ?", (packed(new), id))
