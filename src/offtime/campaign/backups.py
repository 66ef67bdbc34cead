"""Rolling backups, in a folder beside the campaign. Each is a campaign file in its own right."""

import logging
import re
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from offtime.campaign.file import Damaged, damaged, open_file, snapshot
from offtime.campaign.writing import write_new, writing
from offtime.model.calendar import date
from offtime.model.errors import Refused, quoted

KEPT = 5
INTERVAL = timedelta(minutes=30)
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
        except Refused:
            return "damaged"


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
    kept = _new_name(path, "-replaced")
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as earlier:
        with open_file(backup) as db:
            _check(db, backup)
            db.backup(earlier)
        if not path.exists():
            write_new(path, earlier.serialize())
            return None
        try:
            _swap(path, earlier, kept)
        except Damaged:
            with writing(path):
                path.rename(kept)
            write_new(path, earlier.serialize())
    return kept


def _swap(path: Path, earlier: sqlite3.Connection, kept: Path) -> None:
    """Through SQLite, so that it is all or nothing, and other windows see the change."""
    with open_file(path) as db:
        # Hold the lock throughout, or an answer could slip in after the copy and be lost.
        db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;")
        _copy(db, path, kept)
        # Turn ids are never reused, so a tab left open cannot answer the wrong question.
        for name, last in db.execute("SELECT name, seq FROM sqlite_sequence"):
            earlier.execute("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", (last, name))
        earlier.backup(db)


def _new_name(path: Path, mark: str = "") -> Path:
    return folder_of(path) / f"{datetime.now(UTC).strftime(_STAMP)}{mark}.offtime"


def _copy(db: sqlite3.Connection, path: Path, to: Path) -> Path:
    """It gets its name only when it is whole and sound, so damage never pushes a good backup out."""
    part = to.with_suffix(".part")
    with writing(to.parent):
        to.parent.mkdir(exist_ok=True)
        try:
            with closing(sqlite3.connect(part)) as copy:
                with snapshot(db):
                    db.backup(copy)
                _check(copy, path)
            return part.replace(to)
        finally:
            part.unlink(missing_ok=True)


def _check(db: sqlite3.Connection, path: Path) -> None:
    if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise damaged(path)
