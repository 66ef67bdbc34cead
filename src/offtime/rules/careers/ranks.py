"""Grades and their titles, promotion and commission."""

from collections.abc import Sequence

from offtime.engine.table import Table
from offtime.model.career import OFFICER, Rival, Service, grade_of
from offtime.model.life import Life
from offtime.model.records import DM, Roll
from offtime.rulebook.schemas.careers import Careers
from offtime.rulebook.schemas.careers.stations import Station
from offtime.rules.careers.throws import throw
from offtime.rules.core.names import roll_person

TOP_ENLISTED = OFFICER - 1
FIRST_OFFICER = OFFICER + 1


def set_grade(table: Table, life: Life, grade: int, title: str = "") -> None:
    service = life.service
    if grade != service.grade:
        life.posting.grade_since = life.who.age
    service.grade, service.rank = grade, title or title_of(table.careers, service, grade)


def title_of(rules: Careers, service: Service, grade: int) -> str:
    career = rules.services[service.career]
    if grade < OFFICER:
        return career.enlisted[grade - 1] if grade else ""
    if career.officers:
        return career.officers[grade - FIRST_OFFICER]
    return next(title for title, rank in rules.branch(service).ranks.items() if grade_of(rank.grade) == grade)


def throw_for_promotion(table: Table, life: Life, target: int | None, extra: Sequence[DM] = ()) -> bool:
    """An officer rises once a term at most, unless an `extra` DM says that this chance is special."""
    if target is None:
        return False
    service, station = life.service, station_of(table, life)
    if not station.can_rise or (station.officer and life.term.promoted and not extra):
        return False
    dms = [*station.promotion_dms(life), *extra]
    if life.term.medal_dm:
        dms.append(DM("decorations this term", life.term.medal_dm))
    if life.posting.reprimand:
        dms.append(DM("reprimand", life.posting.reprimand))
        life.posting.reprimand = 0
    roll = throw(table, life, "Promotion", target, dms, "wanted" if station.officer else "minor")
    if roll.margin < 0:
        if is_near_thing(table, roll, service.grade + 1):
            life.year.passed_over = title = title_of(table.careers, service, service.grade + 1)
            table.log("career.passed_over", who=life.who, rank=title)
            lose_to_a_rival(table, life)
        return False
    life.term.promoted |= station.officer
    promote(table, life, service.grade + 1)
    return True


def is_near_thing(table: Table, missed: Roll, grade: int) -> bool:
    """Whether a senior post was missed so narrowly that the record tells of it."""
    rules = table.careers.life.rivals
    return grade >= grade_of(rules.from_grade) and -missed.margin <= rules.missed_by


def lose_to_a_rival(table: Table, life: Life) -> None:
    """The first near thing in a career goes to somebody with a name."""
    if not life.service.rival:
        life.year.rival = rival = Rival(*roll_person(table))
        table.log("career.rival.given", rival=rival)


def promote(table: Table, life: Life, grade: int, title: str = "") -> None:
    year, service = life.year, life.service
    commissioned = grade >= OFFICER > service.grade
    set_grade(table, life, grade, title)
    year.promoted = service.rank
    if commissioned:
        year.commissioned = True
        life.term.leanings.clear()
    if not table.in_bulk:
        key = "career.passed_exam" if title else "career.commissioned" if commissioned else "career.promoted"
        table.log(key, who=life.who, rank=service.rank)


def barred_from_commission(service: Service) -> bool:
    """A draftee cannot be commissioned in the first term."""
    return service.drafted and not service.terms


def station_of(table: Table, life: Life) -> Station:
    service = life.service
    return table.careers.stations[service.force, service.branch, service.grade]
