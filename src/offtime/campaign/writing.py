"""Writing files without ever spoiling one that is already there.

A file is written under a passing name, and gets its own only when it is whole and on the disk. What a kill
leaves behind is cleared by the next write to that folder.
"""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from offtime.model.errors import Refused

PART = ".offtime-part"


def taken(path: Path) -> Refused:
    return Refused(f"{path} already exists. Choose another name; nothing was overwritten.")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Says in the player's terms why the system would not write."""
    try:
        yield
    except FileExistsError:
        raise taken(path) from None
    except OSError as error:
        raise Refused(f"{path} cannot be written: {error.strerror}.") from None


def check_free(path: Path) -> None:
    with writing(path), suppress(FileNotFoundError):
        path.lstat()
        raise taken(path)


@contextmanager
def staged(path: Path, *, mode: int = 0o666, replacing: bool = False) -> Iterator[Path]:
    """An empty file to fill, which becomes `path` if the block ends well. Only `replacing` overwrites."""
    if not replacing:
        check_free(path)
    part = path.with_name(f".{secrets.token_hex(8)}{PART}")
    with writing(path):
        clear_abandoned(path.parent, f".*{PART}")
        part.touch(mode | 0o600, exist_ok=False)
        try:
            with part.open("r+b") as file:
                _claim(file)
                yield part
                os.fsync(file.fileno())
            if replacing:
                part.replace(path)
            else:
                _name_anew(part, path)
        finally:
            part.unlink(missing_ok=True)


def write_new(path: Path, data: bytes) -> None:
    with staged(path) as part:
        part.write_bytes(data)


def clear_abandoned(folder: Path, pattern: str) -> None:
    for part in folder.glob(pattern):
        with suppress(OSError):
            with part.open("r+b") as file:
                _claim(file)
            part.unlink()


def _claim(file: BinaryIO) -> None:
    """Raises while another has it. Windows needs no lock, since it will not delete a file that is open."""
    if sys.platform not in ("win32", "emscripten"):
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            # Any other is a disk that has no locks.
            if isinstance(error, BlockingIOError):
                raise


def _name_anew(part: Path, path: Path) -> None:
    try:
        # Unlike a rename, this cannot overwrite.
        path.hardlink_to(part)
    except (OSError, NotImplementedError):
        # A memory stick has no links.
        check_free(path)
        part.rename(path)
