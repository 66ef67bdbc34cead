"""Careers, simulated through the real rules with autoplay's choices."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from itertools import accumulate
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple, Self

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


@dataclass
class Sample:
    """What became of some characters who each served one career under each system."""

    career: str
    count: int = 0
    levels: Counter[tuple[str, int, float]] = field(default_factory=Counter)
    """How many had so many levels, by system and term."""
    fates: Counter[str] = field(default_factory=Counter)

    def add(self, other: Self) -> None:
        self.count += other.count
        self.levels += other.levels
        self.fates += other.fates


def career_odds(settings: Settings, career: str, count: int, seed: int = 1) -> CareerOdds:
    return odds_from(settings, sample(settings, career, seed, range(count)))


def sample(settings: Settings, career: str, seed: int, numbers: range) -> Sample:
    """Each number has its own random stream, so samples can be taken apart. Other switches stay as set."""
    taken = Sample(career, len(numbers))
    for system, classic in SYSTEMS.items():
        switched = replace(settings, switches={**settings.switches, "careers.classic_skills": classic})
        for number in numbers:
            who = roll_character(f"{seed}:{number}", switched, [career])
            for term, total in enumerate(_levels_by_term(who), 1):
                taken.levels[system, term, total] += 1
            if not classic:
                taken.fates.update(_fates(who))
    return taken


def odds_from(settings: Settings, taken: Sample) -> CareerOdds:
    book = rulebook(settings)
    totals: dict[tuple[str, int], list[float]] = defaultdict(list)
    for (system, term, total), times in sorted(taken.levels.items()):
        totals[system, term] += [total] * times
    levels = {
        system: {
            term: _mean(them) for (its, term), them in totals.items() if its == system and len(them) >= FEWEST
        }
        for system in SYSTEMS
    }
    terms = sorted({term for means in levels.values() for term in means})
    names = ["injury", "commission", *book.careers.life.decorations.medals, "Purple Heart", "ship"]
    return CareerOdds(
        levels,
        {term: float(t4_levels(book, taken.career, term)) for term in terms},
        {name: _share(taken.fates[name], taken.count) for name in names},
    )


def _levels_by_term(who: Character) -> list[float]:
    """Gains in a characteristic count, as they do among T4's rolls."""
    (service,) = who.careers
    by_term = [0.0] * (service.terms + 1)
    for year in service.years:
        for gain in year.gains:
            by_term[year.term - 1] += gain.halves / 2
    return list(accumulate(by_term[:-1]))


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
