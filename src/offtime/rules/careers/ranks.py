"""Grades and their titles, promotion and commission."""

from collections.abc import Sequence
from functools import lru_cache

from offtime.engine.table import Table
from offtime.model.career import OFFICER, Rival, Service, grade_of
from offtime.model.life import Life
from offtime.model.records import DM, Roll
from offtime.rulebook.schemas.careers import Careers
from offtime.rulebook.schemas.careers.conditions import names_in
from offtime.rulebook.schemas.careers.corps import Rank
from offtime.rules.careers.throws import throw
from offtime.rules.core.names import roll_person

TOP_ENLISTED = OFFICER - 1
FIRST_OFFICER = OFFICER + 1
_skills_named = lru_cache(maxsize=256)(names_in)


def set_grade(table: Table, life: Life, grade: int, title: str = "") -> None:
    service = life.service
    if grade != service.grade:
        life.posting.grade_since = life.who.age
    service.grade, service.rank = grade, title or title_of(table.rules.careers, service, grade)


def title_of(rules: Careers, service: Service, grade: int) -> str:
    career = rules.services[service.career]
    if grade < OFFICER:
        return career.enlisted[grade - 1] if grade else ""
    if career.officers:
        return career.officers[grade - FIRST_OFFICER]
    return next(title for title, rank in rules.branch(service).ranks.items() if grade_of(rank.grade) == grade)


def can_rise(table: Table, service: Service) -> bool:
    if not service.officer:
        return service.grade < TOP_ENLISTED
    return service.grade < grade_of(table.rules.careers.services[service.career].forces[service.force].top)


def throw_for_promotion(table: Table, life: Life, target: int | None, extra: Sequence[DM] = ()) -> bool:
    """An officer rises once a term at most, unless an `extra` DM says that this chance is special."""
    rules, service = table.rules.careers, life.service
    if (
        target is None
        or (service.officer and life.term.promoted and not extra)
        or not can_rise(table, service)
    ):
        return False
    dms = [*rules.dms(rules.branch(service).promotion_dms, life), *extra]
    if life.term.medal_dm:
        dms.append(DM("decorations this term", life.term.medal_dm))
    if life.posting.reprimand:
        dms.append(DM("reprimand", life.posting.reprimand))
        life.posting.reprimand = 0
    roll = throw(table, life, "Promotion", target, dms, "wanted" if service.officer else "minor")
    if not roll:
        if is_near_thing(table, roll, service.grade + 1):
            life.year.passed_over = title = title_of(rules, service, service.grade + 1)
            table.log("career.passed_over", who=life.who, rank=title)
            lose_to_a_rival(table, life)
        return False
    life.term.promoted |= service.officer
    promote(table, life, service.grade + 1)
    return True


def is_near_thing(table: Table, missed: Roll, grade: int) -> bool:
    """Whether a senior post was missed so narrowly that the record tells of it."""
    rules = table.rules.careers.life.rivals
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
    key = "career.passed_exam" if title else "career.commissioned" if commissioned else "career.promoted"
    table.log_nth(key, life.nth, who=life.who, rank=service.rank)


def barred_from_commission(service: Service) -> bool:
    """A draftee cannot be commissioned in the first term."""
    return service.drafted and not service.terms


def next_ranks(table: Table, service: Service) -> dict[str, Rank]:
    """The posts that a merchant's next examination could win."""
    above = {}
    lowest = 0
    for title, rank in table.rules.careers.branch(service).ranks.items():
        grade = grade_of(rank.grade)
        if grade > service.grade and lowest in (0, grade):
            above[title], lowest = rank, grade
    return above


def skills_for_next_rank(table: Table, life: Life) -> set[str]:
    """Those that stand between a merchant officer and the next examination."""
    rules, service = table.rules.careers, life.service
    if not service.officer or not rules.branch(service).ranks:
        return set()
    needs = [rank.needs for rank in next_ranks(table, service).values()]
    if any(rules.holds(condition, life) for condition in needs):
        return set()
    choices = rules.skills.choices
    lacking = (part for it in needs for part in it.split(" and ") if not rules.holds(part, life))
    return {choices[name][0] for part in lacking for name in _skills_named(part) if name in choices}
