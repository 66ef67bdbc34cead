"""The years that a career turned on, for its biography and for whatever a story makes of a past."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from offtime.model.career import Move, Service, Year

Kind = Literal[
    "court_martial",
    "casualty",
    "commission",
    "rival",
    "wound",
    "medal",
    "piracy",
    "new_force",
    "failed_course",
    "crisis",
    "failed_exam",
    "passed_over",
    "smuggling",
    "new_branch",
    "command",
    "action",
    "attache",
    "bonus",
]
"""Weightiest first."""


class TurningPoint(NamedTuple):
    kind: Kind
    year: Year


def turning_points(service: Service) -> Iterator[TurningPoint]:
    """In order of time; a year may hold several. It has the rest: age, assignment, verdict, rank, rival."""
    for year in service.years:
        before, move = move_in(service, year) or (None, None)
        happened: dict[Kind, object] = {
            "court_martial": year.verdict,
            "casualty": year.injured,
            "commission": year.commissioned,
            "rival": year.rival,
            "wound": year.wounded,
            "medal": year.medal,
            "piracy": year.assignment == "Piracy",
            "new_force": before and move and before.force != move.force,
            "failed_course": year.failed_course,
            "crisis": any(it.crisis for it in year.aged),
            "failed_exam": year.failed_exam,
            "passed_over": year.passed_over,
            "smuggling": year.assignment == "Smuggling",
            "new_branch": before and move and before.force == move.force,
            "command": year.combat and year.post == "command",
            "action": year.combat,
            "attache": year.award,
            "bonus": year.bonus,
        }
        yield from (TurningPoint(kind, year) for kind, did in happened.items() if did)


def move_in(service: Service, year: Year) -> tuple[Move, Move] | None:
    """From where to where, if the character moved that year."""
    return next((pair for pair in pairwise(service.moves) if pair[1].age == year.age), None)
