"""Writing files without ever spoiling one that is already there."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from offtime.model.errors import Refused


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


def write_new(path: Path, data: bytes) -> None:
    """Never overwrites, and leaves no half-written file on a full disk."""
    with writing(path):
        file = path.open("xb")
        try:
            with file:
                file.write(data)
        except BaseException:
            path.unlink()
            raise
