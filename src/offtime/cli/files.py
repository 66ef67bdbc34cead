"""Files named on the command line."""

from collections.abc import Iterable
from pathlib import Path

import click

from offtime.model.errors import Refused
from offtime.rulebook import packs

FILE = click.Path(path_type=Path, readable=False)
"""Unchecked, so that whatever opens the file can say what is wrong with it."""


def read_bytes(path: Path, most: int) -> bytes:
    """One byte more than `most` at the outside: enough for a reader to see that a file is too big."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise Refused(f"{path} cannot be read: {error.strerror}.") from None


def read_packs(paths: Iterable[Path]) -> list[tuple[str, bytes]]:
    return [(path.name, read_bytes(path, packs.MOST_BYTES)) for path in paths]
