"""Exact skill levels: from one throw of the hybrid system, and from T4's basic careers."""

from fractions import Fraction
from itertools import product

from icepool import Die

from offtime.odds.dice import chances, die_of, read_on
from offtime.rulebook.book import Rulebook
from offtime.rulebook.schemas.t4 import Throw

TOTAL_DMS = range(-5, 7)
"""As far as the article's own cases reach (ruling B38)."""


def level_odds(book: Rulebook, dm: int) -> dict[Fraction, Fraction]:
    """The chance of each number of levels, in one throw at this total DM."""
    return chances(read_on(book.careers.hybrid.levels, Fraction, dm))


def mean(odds: dict[Fraction, Fraction] | dict[int, Fraction]) -> Fraction:
    return sum((outcome * chance for outcome, chance in odds.items()), Fraction(0))


def t4_levels(book: Rulebook, career: str, terms: int) -> Fraction:
    """The mean after this many terms, if everyone survives and only officers' promotions give a skill."""
    t4 = book.t4
    levels = Fraction(t4.per_term * terms)
    if ladder := t4.ladders.careers.get(career):
        for (commission, one), (promotion, other) in product(
            _odds(ladder.commission), _odds(ladder.promotion)
        ):
            officer_by = [1 - (1 - commission) ** term for term in range(1, terms + 1)]
            earned = t4.per_commission * officer_by[-1] + t4.per_promotion * promotion * sum(officer_by)
            levels += one * other * earned
    return levels


def _odds(throw: Throw) -> list[tuple[Fraction, Fraction]]:
    """A characteristic holds for life: the throw's chance with and without its DM, and how likely each is."""
    two_dice: Die[int] = die_of("2D")
    return [
        (two_dice.probability("<=", throw.under + bonus), likelihood)
        for bonus, likelihood in chances(two_dice >= throw.plus_one_at).items()
    ]
