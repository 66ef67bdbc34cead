"""Careers, simulated through the real rules with autoplay's choices."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

from offtime.model.character import Character
from offtime.model.settings import Settings
from offtime.odds.skills import t4_levels
from offtime.rulebook.book import rulebook
from offtime.rules.careers.generate import roll_character

Z = NormalDist().inv_cdf(0.975)
FEWEST = 20
"""A mean of fewer characters than this is left out."""
SYSTEMS = {"hybrid": False, "classic": True}


class Estimate(NamedTuple):
    """With its 95% confidence interval."""

    value: float
    low: float
    high: float
    n: int


@dataclass(frozen=True)
class CareerOdds:
    levels: dict[str, dict[int, Estimate]]
    """By system and term: the levels gained in service so far, among those who finish that term."""
    t4: dict[int, float]
    chances: dict[str, Estimate]
    """Of injury, a commission, each medal and a ship, over a whole career."""


def career_odds(
    settings: Settings, career: str, count: int, seed: int = 1, done: Callable[[], object] = lambda: None
) -> CareerOdds:
    """`count` characters under each system; `done` is called after each. Other switches stay as set."""
    book = rulebook(settings)
    levels = {}
    fates: Counter[str] = Counter()
    for system, classic in SYSTEMS.items():
        switched = replace(settings, switches={**settings.switches, "careers.classic_skills": classic})
        by_term: dict[int, list[float]] = defaultdict(list)
        for number in range(count):
            who = roll_character(f"{seed}:{number}", switched, [career])
            for term, total in enumerate(_levels_by_term(who), 1):
                by_term[term].append(total)
            if not classic:
                fates.update(_fates(who))
            done()
        levels[system] = {term: _mean(them) for term, them in sorted(by_term.items()) if len(them) >= FEWEST}
    terms = sorted({term for means in levels.values() for term in means})
    names = ["injury", "commission", *book.careers.life.decorations.medals, "Purple Heart", "ship"]
    return CareerOdds(
        levels,
        {term: float(t4_levels(book, career, term)) for term in terms},
        {name: _share(fates[name], count) for name in names},
    )


def _levels_by_term(who: Character) -> list[float]:
    """Gains in a characteristic count, as they do among T4's rolls."""
    (service,) = who.careers
    halves = [(year.term, gain.halves) for year in service.years for gain in year.gains]
    return [sum(n for when, n in halves if when <= term) / 2 for term in range(1, service.terms + 1)]


def _fates(who: Character) -> set[str]:
    (service,) = who.careers
    flags = {
        "injury": any(year.injured for year in service.years),
        "commission": service.officer or any(year.commissioned for year in service.years),
        "Purple Heart": any(year.purple_heart for year in service.years),
        "ship": who.ship,
    }
    return {name for name, happened in flags.items() if happened} | {year.medal for year in service.years}


def _mean(values: list[float]) -> Estimate:
    centre, spread = fmean(values), Z * stdev(values) / len(values) ** 0.5
    return Estimate(centre, centre - spread, centre + spread, len(values))


def _share(hits: int, n: int) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1."""
    centre = (hits + Z**2 / 2) / (n + Z**2)
    spread = Z * (hits * (n - hits) / n + Z**2 / 4) ** 0.5 / (n + Z**2)
    return Estimate(hits / n, max(0, centre - spread), min(1, centre + spread), n)
