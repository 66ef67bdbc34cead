"""Rolling backups, in a folder beside the campaign. Each is a campaign file in its own right."""

import logging
import re
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from offtime.campaign.file import Damaged, copy_of, damaged, in_memory, is_there, open_file, transaction
from offtime.campaign.writing import clear_abandoned, staged, writing
from offtime.model.calendar import date
from offtime.model.errors import Refused, quoted

KEPT = 5
INTERVAL = timedelta(minutes=30)
_IDS_LOST = 10**6
"""More than a lost file can have given out since its backup."""
_STAMP = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(r"([0-9]{8}-[0-9]{6}-[0-9]{6})(?:-(replaced|format[0-9]+))?\.offtime")


class Backup(NamedTuple):
    path: Path
    made: datetime
    kept: str
    """Why, if only the player may delete it: it was `replaced` by a restore, or upgraded from `format1`."""

    @property
    def id(self) -> str:
        return self.path.stem

    @property
    def occasion(self) -> str:
        return "just before a restore" if self.kept == "replaced" else self.kept and "just before an upgrade"

    def standing(self) -> str:
        """The date and place in the story, or why it cannot be read."""
        # Opening a campaign may make a backup, so that module imports this one.
        from offtime.campaign.campaign import Campaign

        try:
            with Campaign.open(self.path) as campaign:
                table = campaign.look()
                return f"{date(table.now.day)}, {table.world.name}"
        except Damaged:
            return "damaged"
        except Refused as refused:
            return str(refused)


def folder_of(path: Path) -> Path:
    """Whoever moves or renames a campaign should take this along."""
    return path.parent / f"{path.name}.backups"


def is_backup(path: Path) -> bool:
    return bool(_NAME.fullmatch(path.name)) and path.resolve().parent.suffix == ".backups"


def backups(path: Path) -> list[Backup]:
    """Newest first. Other files in the folder are never listed or deleted."""
    found = []
    with suppress(OSError):
        for file in folder_of(path).iterdir():
            with suppress(ValueError):
                if name := _NAME.fullmatch(file.name):
                    found.append(
                        Backup(file, datetime.strptime(name[1], _STAMP).replace(tzinfo=UTC), name[2] or "")
                    )
    return sorted(found, key=lambda backup: backup.made, reverse=True)


def back_up_if_due(path: Path) -> None:
    """For a front end to call once it has answered the player. A failure must not get in the way of play."""
    now = datetime.now(UTC)
    if not any(abs(now - backup.made) < INTERVAL for backup in backups(path)):
        try:
            back_up(path)
        except Refused as refused:
            logging.getLogger(__name__).warning("No backup was made: %s", refused)


def back_up(path: Path) -> Path:
    with open_file(path) as db:
        made = _copy(db, path, _new_name(path))
    with suppress(OSError):
        for old in [it for it in backups(path) if not it.kept and it.path != made][KEPT - 1 :]:
            old.path.unlink()
    return made


def keep_before_upgrade(path: Path, format: int) -> Path:
    """The release that saved it can still open this copy."""
    with open_file(path) as db:
        return _copy(db, path, _new_name(path, f"-format{format}"))


def restore(path: Path, id: str) -> Path | None:
    """Put a backup in the campaign's place. Returns where the campaign as it stood has been kept."""
    backup = next((it.path for it in backups(path) if it.id == id), None)
    if backup is None:
        raise Refused(f"{path.name} has no backup called {quoted(id)}.")
    with closing(in_memory()) as earlier:
        with open_file(backup) as db:
            _check(db, backup)
            db.backup(earlier)
        if is_there(path):
            with suppress(Damaged):
                return _swap(path, earlier)
        return _put_in_place(path, earlier, _mode(backup))


def _swap(path: Path, earlier: sqlite3.Connection) -> Path:
    """Through SQLite, so that it is all or nothing, and other windows see the change."""
    with open_file(path) as db:
        # Hold the lock throughout, or an answer could slip in after the copy and be lost.
        with transaction(db):
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
        _skip_ids(earlier, _last_ids(db))
        kept = _copy(db, path, _new_name(path, "-replaced"))
        try:
            earlier.backup(db)
        except sqlite3.OperationalError as error:
            # Nothing was replaced, and a new backup 1 would send a second try to the wrong one.
            if error.sqlite_errorname in ("SQLITE_FULL", "SQLITE_IOERR_WRITE"):
                kept.unlink()
            raise
    return kept


def _put_in_place(path: Path, earlier: sqlite3.Connection, mode: int) -> Path | None:
    """Of a file that is lost, or too damaged for SQLite. That stays until its copy and this are whole."""
    kept = _new_name(path, "-replaced") if is_there(path) else None
    last = _last_ids(earlier)
    _skip_ids(earlier, {table: last.get(table, 0) + _IDS_LOST for table in ("turns", "notes")})
    with copy_of(earlier, path, mode=mode, replacing=bool(kept)):
        if kept:
            with staged(kept, mode=mode) as part:
                shutil.copyfile(path, part)
    return kept


def _last_ids(db: sqlite3.Connection) -> dict[str, int]:
    return dict(db.execute("SELECT name, CAST(seq AS INTEGER) FROM sqlite_sequence"))


def _skip_ids(db: sqlite3.Connection, used: dict[str, int]) -> None:
    """Ids are never reused, so a tab left open cannot answer the wrong question or edit the wrong note."""
    last = _last_ids(db)
    db.execute("DELETE FROM sqlite_sequence")
    rows = [(table, max(last.get(table, 0), used.get(table, 0))) for table in last | used]
    db.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", rows)


def _new_name(path: Path, mark: str = "") -> Path:
    return folder_of(path) / f"{datetime.now(UTC).strftime(_STAMP)}{mark}.offtime"


def _copy(db: sqlite3.Connection, path: Path, to: Path) -> Path:
    """It gets its name only when it is whole and sound, so damage never pushes a good backup out."""
    with writing(to.parent):
        to.parent.mkdir(exist_ok=True)
    clear_abandoned(to.parent, "????????-??????-??????*.part*")
    try:
        with copy_of(db, to, mode=_mode(path)) as copy:
            _check(copy, path)
    except Damaged:
        raise damaged(path) from None
    return to


def _mode(path: Path) -> int:
    """A copy is as private as its original."""
    with writing(path):
        return path.stat().st_mode & 0o666


def _check(db: sqlite3.Connection, path: Path) -> None:
    if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise damaged(path)
