"""What comes of reading a sector file, apart from the reader, which is slow to load."""

from dataclasses import dataclass, field

from offtime.model.errors import Refused
from offtime.model.world import World
from offtime.sectors.fields import Column

MOST_BYTES = 5 * 1024 * 1024
LONGEST_NAME = 60


@dataclass
class SectorFile:
    format: str = ""
    name: str = ""
    subsectors: dict[str, str] = field(default_factory=dict)
    worlds: list[World] = field(default_factory=list)
    """In hex order, anomalies included."""
    problems: list[str] = field(default_factory=list)
    """Every line, column and mark that was not understood, or was guessed at."""
    columns: list[Column] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)
    """Those that `Advice` can give a meaning."""
    passed: list[str] = field(default_factory=list)
    """Titles, legends and the like."""
    counts_from_zero: bool = False


class Unusable(Refused):
    """No world was read, but advice on the columns or the grid might change that."""

    def __init__(self, message: str, file: SectorFile) -> None:
        super().__init__(message)
        self.file = file


def check_size(data: bytes, file_name: str) -> None:
    if len(data) > MOST_BYTES:
        raise Refused(f"{file_name} is over 5 MB, which is far too large for one sector.")
