"""The Scouts: the Field, which has no ranks, and the Bureaucracy."""

from offtime.engine.table import Table
from offtime.model.career import Service
from offtime.model.life import Life
from offtime.rules.careers.duties import commissioning
from offtime.rules.careers.learning import learn
from offtime.rules.careers.ranks import (
    FIRST_OFFICER,
    TOP_ENLISTED,
    barred_from_commission,
    promote,
    set_grade,
    station_of,
    throw_for_promotion,
)
from offtime.rules.careers.service import INITIAL_TRAINING, pick_branch, post_to, survives, take_duty
from offtime.rules.careers.throws import consult, roll_until

TRANSFER = "Transfer"
NEW_OFFICE = "Another office"


def join(table: Table, life: Life, grade: int) -> None:
    """A degree leads to the Bureaucracy, and honours to its administrators."""
    service, credentials = life.service, life.credentials
    if not service.drafted and len(life.who.careers) == 1 and "graduate" in credentials:
        grade = grade or (FIRST_OFFICER if "College honours" in credentials else 1)
    set_grade(table, life, grade)
    if service.officer:
        offices = table.careers.scouts.charts["bureaucracy_office"].rows.values()
        service.branch = pick_branch(table, life, list(dict.fromkeys(offices)))
    else:
        roll_office(table, life)


def roll_office(table: Table, life: Life) -> None:
    chart = "bureaucracy_office" if life.service.grade else "field_office"
    life.service.branch = consult(table, life, table.careers.scouts.charts[chart])


def serve(table: Table, life: Life) -> None:
    if len(life.service.years) == 1:
        post_to(table, life, INITIAL_TRAINING)
        learn(table, life, automatic=station_of(table, life).branch.training)
        return
    name = _roll_duty(table, life)
    station = station_of(table, life)
    assignment = station.branch.assignments[name]
    post_to(table, life, name)
    if survives(table, life, assignment, station.survival_dms(life)):
        throw_for_promotion(table, life, assignment.promotion)
    if name == "Training":
        _attend_school(table, life)
    else:
        learn(table, life, target=assignment.skill, automatic=assignment.automatic)


def moves(table: Table, life: Life) -> list[str]:
    return [NEW_OFFICE]


def is_passed_over(service: Service) -> bool:
    """An ordinary rank must keep pace with the terms served."""
    return service.career == "scouts" and 0 < service.grade < service.terms and not service.officer


def _roll_duty(table: Table, life: Life) -> str:
    service = life.service
    name = _consult(table, life)
    if name == TRANSFER and not table.confirm("career.transfer", default=service.terms > 1, who=life.who):
        name = _consult(table, life)
    if name == TRANSFER:
        set_grade(table, life, min(service.terms + 1, TOP_ENLISTED))
        roll_office(table, life)
        table.log("career.to_bureaucracy", who=life.who, branch=service.branch, rank=service.rank)
        name = _consult(table, life)
    return name


def _consult(table: Table, life: Life) -> str:
    scouts = table.careers.scouts
    return consult(
        table, life, scouts.charts[scouts.branches[life.service.branch].assignment], lowest_stands=True
    )


def _attend_school(table: Table, life: Life) -> None:
    rules, service = table.careers, life.service
    scouts = rules.scouts
    if not life.who.alive:
        return
    # Administrator School is attended once.
    barred = [
        it for it in commissioning(scouts) if it in life.posting.attended or barred_from_commission(service)
    ]
    name = roll_until(table, life, scouts.charts[rules.branch(service).school], barred)
    school = scouts.duties[name]
    take_duty(table, life, name)
    table.log("career.scout_school", who=life.who, school=name)
    life.brownie_points += rules.life.brownie_points.special_duty
    if school.does == "commission" and not service.officer and not service.ended:
        promote(table, life, FIRST_OFFICER)
    learn(table, life, course=school)
