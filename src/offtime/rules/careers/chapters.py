"""Which years of a career its biography tells, and which it folds together."""

from itertools import takewhile
from math import inf
from typing import NamedTuple, get_args

from offtime.model.career import Service, Year
from offtime.model.character import Character
from offtime.rulebook.schemas.careers import Careers
from offtime.rulebook.schemas.careers.skills import RAISES
from offtime.rules.careers.placing import WHOLE
from offtime.rules.careers.tally import gains_in_order
from offtime.rules.careers.turning_points import Kind, TurningPoint, turning_points

KINDS: tuple[Kind, ...] = get_args(Kind)
ALWAYS_TOLD = ("court_martial", "casualty", "commission", "rival")
FIRSTS = ("action", "command")
"""Worth telling once in a life."""
LATEST_TOLD = ("new_force", "new_branch")
"""The last of these is the one that explains how the career ended."""
SETBACKS = {"rival", "failed_exam", "passed_over"}
MOST_YEARS_TOLD = 5
"""In a life of one career. Each further career takes one from them all."""
FEWEST_YEARS_TOLD = 2
"""A quiet career is made up to so many with an accident or a course."""
SOON = 3
"""In years. A first action so soon before a wound or a medal is not told, nor a setback so soon made good."""
WINDFALL = 10_000


class Chapter(NamedTuple):
    ordinary: list[Year]
    """The years since the last that was told."""
    year: Year
    kinds: set[Kind]
    """What it is told for. With none, it is told for the course that was taken in it."""


def chapters(rules: Careers, who: Character, service: Service) -> tuple[list[Chapter], list[Year]]:
    """With the ordinary years that come after the last. Those at a line's academy belong to joining it."""
    schools = {course.school for course in who.schooling}
    told, found, ordinary = _worth_telling(rules, who, service), [], list[Year]()
    for year in service.years:
        if year.assignment in schools:
            continue
        if year.age in told:
            found.append(Chapter(ordinary, year, told.pop(year.age)))
            ordinary = []
        else:
            ordinary.append(year)
    return found, ordinary


def left_the_field(service: Service, year: Year) -> bool:
    """Only a field scout has no grade."""
    return bool(year.grade) and any(it.age == year.age - 1 and not it.grade for it in service.years)


def _worth_telling(rules: Careers, who: Character, service: Service) -> dict[int, set[Kind]]:
    """By age. One year of each kind is told, and every trial."""
    careers, medals = who.careers, list(rules.life.decorations.medals)
    earlier = {it.kind for past in careers[: careers.index(service)] for it in turning_points(past)}
    years = [year for it in careers for year in it.years]
    blooded = next((it.age for it in years if it.medal or it.wounded or it.injured), inf)

    def is_news(kind: Kind, year: Year) -> bool:
        return not (
            (kind in FIRSTS and kind in earlier)
            or (kind == "action" and year.age + SOON > blooded)
            or (kind in ("failed_exam", "passed_over") and (service.rival or _soon_made_good(service, year)))
            or (kind == "medal" and year.medal not in medals)
            or (kind == "bonus" and year.bonus < WINDFALL)
        )

    def merit(point: TurningPoint) -> float:
        kind, year = point
        if kind == "medal":
            return medals.index(year.medal)
        if kind == "new_branch" and left_the_field(service, year):
            return inf
        if kind == "wound":
            return year.combat
        return year.bonus if kind == "bonus" else year.age if kind in LATEST_TOLD else 0

    best: dict[tuple[Kind, int], TurningPoint] = {}
    for it in sorted((it for it in turning_points(service) if is_news(*it)), key=merit, reverse=True):
        best.setdefault((it.kind, it.year.age if it.kind == "court_martial" else 0), it)
    told: dict[int, set[Kind]] = {}
    room = MOST_YEARS_TOLD + 1 - len(careers)
    for kind, year in sorted(best.values(), key=lambda it: (_is_accident(it), KINDS.index(it.kind))):
        most = FEWEST_YEARS_TOLD if _is_accident(TurningPoint(kind, year)) else room
        if kind in ALWAYS_TOLD or year.age in told or len(told) < most:
            told.setdefault(year.age, set()).add(kind)
    # A school that led to a transfer is named with the transfer.
    moved_to = {move.branch for move in service.moves[1:]}
    schools = {
        name
        for name, duty in rules.corps[service.career].duties.items()
        if name.endswith(("School", "College")) and duty.qualifies not in moved_to
    }
    courses = [it for it in service.years if it.duty in schools and it.age not in told]
    courses = [it for it in courses if _taught_something_new(who, it)]
    if courses and len(told) < FEWEST_YEARS_TOLD:
        told[max(courses, key=lambda year: sum(it.halves for it in year.gains)).age] = set()
    return told


def _taught_something_new(who: Character, year: Year) -> bool:
    before = takewhile(lambda gain: not any(gain is it for it in year.gains), gains_in_order(who))
    known = {*RAISES, *(gain.skill for gain in before)}
    return any(gain.halves >= WHOLE and gain.skill not in known for gain in year.gains)


def _is_accident(point: TurningPoint) -> bool:
    return point.kind == "wound" and not point.year.combat


def _soon_made_good(service: Service, year: Year) -> bool:
    missed = year.failed_exam or year.passed_over
    return any(it.promoted == missed and it.age <= year.age + SOON for it in service.years)
