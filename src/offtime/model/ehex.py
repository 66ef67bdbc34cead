"""Traveller's digits: 0 to 9, then letters without I and O."""

DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
_VALUES = {digit: value for value, digit in enumerate(DIGITS) if digit != "X"}


def ehex(value: int) -> str:
    return DIGITS[value]


def value_of(digit: str) -> int | None:
    """None for an unknown digit: `?`, `X`, and the invalid `I` and `O` (ruling A55)."""
    return _VALUES.get(digit)
