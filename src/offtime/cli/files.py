"""Files named on the command line."""

from pathlib import Path

import click

from offtime.model.errors import Refused

FILE = click.Path(path_type=Path, readable=False)
"""Unchecked, so that whatever opens the file can say what is wrong with it."""


def read_bytes(path: Path, most: int) -> bytes:
    """One byte more than `most` at the outside: enough for a reader to see that a file is too big."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise Refused(f"{path} cannot be read: {error.strerror}.") from None
