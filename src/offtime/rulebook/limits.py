"""Numbers in a pack that are too big to play: a rule may count up to any of them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from offtime.model.dice import read_dice
from offtime.model.errors import Refused
from offtime.rulebook.files import Data, published
from offtime.rulebook.packs import Fault, leaves

TIMES_THE_PUBLISHED = 1000
ALWAYS_ALLOWED = 10_000
NEVER_ALLOWED = 10**12


def size_faults(section: str, changes: Data) -> Iterator[Fault]:
    """A number is measured against the published ones under keys of the same name, or of the table above."""
    if not changes:
        return
    largest = _largest(section)
    for keys, value in leaves(changes):
        # Rows are named by numbers, which say nothing about what is in them.
        like = next(key for key in (*keys[::-1], section) if key in largest and key[:1].isalpha())
        most = int(min(max(TIMES_THE_PUBLISHED * largest[like], ALWAYS_ALLOWED), NEVER_ALLOWED))
        if not _size(value) <= most:
            yield Fault(".".join((section, *keys)), f"a number here can be at most {most:,}")


@cache
def _largest(section: str) -> dict[str, float]:
    largest: defaultdict[str, float] = defaultdict(float)
    for keys, value in leaves(published(section)):
        size = _size(value)
        for key in (section, *keys):
            largest[key] = max(largest[key], size)
    return largest


def _size(value: Any) -> float:
    if isinstance(value, int | float):
        return abs(value)
    if not isinstance(value, str) or not value.lstrip("-+dD ")[:1].isdigit():
        return 0
    try:
        dice = read_dice(value)
    except Refused:
        return 0
    return abs(dice.constant) + max(dice.sides, default=0) * sum(abs(it.times) * it.dice for it in dice.terms)
