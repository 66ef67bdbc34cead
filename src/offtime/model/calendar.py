"""The Imperial calendar. A day is an int, counted from 001-0, so that sums with dates are plain sums."""

import re

from offtime.model.errors import Refused, quoted

WEEK = 7
MONTH = 30
YEAR = 365
WEEKDAYS = ("Wonday", "Tuday", "Thirday", "Forday", "Fiday", "Sixday", "Senday")


def date(day: int) -> str:
    """The written form, such as `009-1105`."""
    year, ordinal = divmod(day, YEAR)
    return f"{ordinal + 1:03}-{year}"


def weekday(day: int) -> str:
    """The year opens with Holiday (001), which stands outside the weeks."""
    ordinal = day % YEAR
    return WEEKDAYS[(ordinal - 1) % WEEK] if ordinal else "Holiday"


def read_date(text: str) -> int:
    found = re.fullmatch(r"\s*([0-9]{1,3})\s*[-–−/ ]\s*(-?[0-9]{1,5})\s*", text)
    if not found or not 1 <= int(found[1]) <= YEAR:
        raise Refused(f"{quoted(text)} is not a date. Write the day (001 to 365) and year, as in 009-1105.")
    return int(found[2]) * YEAR + int(found[1]) - 1
