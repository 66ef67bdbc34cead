"""The sector grid. A hex is text, `XXYY`, and even columns sit half a hex lower than odd ones."""

import re
from functools import lru_cache

from offtime.model.errors import Refused, quoted

COLUMNS = 32
ROWS = 40


def read_hex(text: str) -> str:
    hex = text.strip()
    if not re.fullmatch("[0-9]{4}", hex) or not in_sector(*place(hex)):
        raise Refused(f"{quoted(text)} is not a hex. A hex is four digits, from 0101 to 3240.")
    return hex


def place(hex: str) -> tuple[int, int]:
    """Column and row."""
    return int(hex[:2]), int(hex[2:])


def hex_at(column: int, row: int) -> str:
    return f"{column:02}{row:02}"


def in_sector(column: int, row: int) -> bool:
    return 1 <= column <= COLUMNS and 1 <= row <= ROWS


@lru_cache(maxsize=2**16)
def distance(one: str, other: str) -> int:
    """In parsecs."""
    return parsecs_between(place(one), place(other))


def parsecs_between(one: tuple[int, int], other: tuple[int, int]) -> int:
    """By column and row, which may lie beyond the sector's edge."""
    (column, row), (to_column, to_row) = one, other
    across = to_column - column
    down = (to_row - (to_column + 1) // 2) - (row - (column + 1) // 2)
    return max(abs(across), abs(down), abs(across + down))


def neighbours(column: int, row: int) -> list[tuple[int, int]]:
    """Clockwise from the upper left, whether or not they are in the sector."""
    upper = row - column % 2
    left, right = column - 1, column + 1
    return [
        (left, upper),
        (column, row - 1),
        (right, upper),
        (right, upper + 1),
        (column, row + 1),
        (left, upper + 1),
    ]


@lru_cache(maxsize=1024)
def within(hex: str, parsecs: int) -> tuple[str, ...]:
    """The sector's other hexes that are no farther than `parsecs`, nearest first."""
    column, row = place(hex)
    near = ((column + across, row + down) for across, down in _offsets(column % 2, parsecs))
    return tuple(hex_at(x, y) for x, y in near if in_sector(x, y))


@lru_cache(maxsize=64)
def _offsets(column: int, parsecs: int) -> list[tuple[int, int]]:
    """They are the same from any odd column, and from any even one."""
    across, down = (range(-min(parsecs, most), min(parsecs, most) + 1) for most in (COLUMNS, ROWS))
    square = [(parsecs_between((column, 0), (column + x, y)), x, y) for x in across for y in down]
    return [(x, y) for far, x, y in sorted(square) if 0 < far <= parsecs]


def subsector(hex: str) -> str:
    """Its letter, A to P."""
    column, row = place(hex)
    return "ABCDEFGHIJKLMNOP"[(row - 1) // 10 * 4 + (column - 1) // 8]
