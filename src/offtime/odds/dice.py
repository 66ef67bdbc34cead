"""Our dice and tables as icepool dice, for exact fractions. Never use icepool's `sample` for play."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeVar

from icepool import Die, d

from offtime.model.dice import read_dice
from offtime.rulebook.schema import DiceTable

T = TypeVar("T")


def die_of(notation: str) -> Die[int]:
    dice = read_dice(notation)
    total: Die[int] = Die([dice.constant])
    used = 0
    for term in dice.terms:
        if not term.dice + term.half_die:
            continue
        die = d(dice.sides[used])
        used += term.dice + term.half_die
        total += (term.dice @ die + ((die + 1) // 2 if term.half_die else 0)) * term.times
    if dice.counting is None:
        return total
    return total.clip(min_outcome=0) @ Die([int(face >= dice.counting) for face in range(1, 7)])


def read_on(table: DiceTable[T], outcome: Callable[[T], Any], dm: int = 0) -> Die[Any]:
    """What becomes of each row: an outcome, or a further die."""
    return die_of(table.dice).map(lambda total: outcome(table[total + dm]))


def chances(die: Die[Any]) -> dict[Any, Fraction]:
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}
