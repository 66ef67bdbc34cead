"""Credits, which are always whole numbers."""

import re
from fractions import Fraction

from offtime.model.errors import Refused, quoted

MOST_CREDITS = 10**12
_UNITS = {"": 1, "cr": 1, "credit": 1, "credits": 1, "k": 1000, "kcr": 1000, "m": 10**6, "mcr": 10**6}
_SUM = re.compile(r"([-+]?)\s*([a-z]*)(?:\. )?\s*([-+]?)([0-9][0-9,. ]{0,24}?|\.[0-9]{1,9})\s*([a-z]*)")
_TWO_WAYS = {1: r".*\.[0-9]{3}", 10**6: "[0-9]+,[0-9]{3}"}
"""By unit, the digits that much of Europe would read otherwise."""


def cr(amount: int) -> str:
    return f"{'−' if amount < 0 else ''}Cr{abs(amount):,}"


def share(amount: int, numerator: int, denominator: int = 100) -> int:
    """A part of a sum, to the nearest credit with halves up (ruling A56). By default, a percentage."""
    return (2 * amount * numerator + denominator) // (2 * denominator)


def read_credits(text: str) -> int:
    """Read `Cr1,500`, `1500`, `-200` or `0.5 MCr`. `1.500` could be two sums, so it is refused."""
    found = _SUM.fullmatch(" ".join(text.lower().replace("−", "-").replace("–", "-").split()))
    if not found or (found[2] and found[5]) or (found[1] and found[3]) or found[2] + found[5] not in _UNITS:
        raise Refused(f"{quoted(text)} is not a sum of money. Write it as 1500, Cr1,500 or 0.5 MCr.")
    digits, unit = found[4], _UNITS[found[2] + found[5]]
    plain = re.fullmatch(r"([0-9]*|[1-9][0-9]{0,2}([, ][0-9]{3})+)(\.[0-9]+)?", digits)
    if not plain or re.fullmatch(_TWO_WAYS.get(unit, ""), digits):
        raise Refused(f"{quoted(text)} can be read two ways. Write whole credits, as in 1500 or Cr1,500.")
    amount = Fraction(re.sub("[, ]", "", digits)) * unit
    if amount.denominator != 1:
        raise Refused(f"{quoted(text)} is not a whole number of credits.")
    if amount > MOST_CREDITS:
        raise Refused(f"{quoted(text)} is more than the limit of {cr(MOST_CREDITS)}.")
    return -int(amount) if "-" in found[1] + found[3] else int(amount)
