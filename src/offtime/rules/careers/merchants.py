"""The Merchants: six kinds of line, with examinations in place of promotion throws."""

from offtime.engine.questions import Option
from offtime.engine.table import Table
from offtime.model.career import OFFICER, Learning, Year, grade_of
from offtime.model.life import Life
from offtime.rulebook.schemas.careers.corps import Force, Rank
from offtime.rulebook.schemas.careers.references import REDIRECTS, SPECIAL
from offtime.rules.careers import schooling
from offtime.rules.careers.duties import roll_duty
from offtime.rules.careers.learning import learn
from offtime.rules.careers.placing import WHOLE, place
from offtime.rules.careers.ranks import (
    TOP_ENLISTED,
    barred_from_commission,
    is_near_thing,
    lose_to_a_rival,
    promote,
    set_grade,
    station_of,
)
from offtime.rules.careers.service import (
    branch_in_words,
    force_in_words,
    open_branches,
    pick_branch,
    post_to,
    survives,
    take_duty,
)
from offtime.rules.careers.skill_tables import roll_automatic
from offtime.rules.careers.throws import consult, odds, roll_until, throw

FREE_TRADER = "Free Trader"
ROUTE, NO_BUSINESS = "Route", "No Business"


def join(table: Table, life: Life, grade: int) -> None:
    rules, service = table.careers, life.service
    academy = schooling.offer_academy(table, life)
    if academy and f"{academy} honours" in life.credentials:
        service.branch = pick_branch(table, life, open_branches(table, life))
    elif not service.branch:
        service.branch = _roll_department(table, life)
    if not academy:
        # A doctor joins as the last of the posts at that grade, which is the medic's.
        posts = [title for title, it in rules.branch(service).ranks.items() if grade_of(it.grade) == grade]
        set_grade(table, life, grade or 1, posts[-1] if posts else "")
        return
    school = rules.schools[academy]
    set_grade(table, life, life.commission)
    for age in range(life.who.age - school.years, life.who.age):
        life.begin_year(Year(term=1, assignment=academy, age=age, grade=1))
    year = life.year
    year.grade, year.commissioned, year.promoted = service.grade, True, service.rank
    for _ in range(school.department_rolls):
        year.gains.append(place(table, life, roll_automatic(table, life, "branch", WHOLE)))
    table.log("career.school.taught", who=life.who, gains=Learning(year.gains))
    service.terms = 1
    life.brownie_points += rules.life.brownie_points.term


def serve(table: Table, life: Life) -> None:
    merchants = table.careers.merchants
    _take_stock(table, life)
    name = _roll_assignment(table, life)
    tested = False
    if name == SPECIAL:
        duty = roll_duty(table, life, merchants)
        take_duty(table, life, duty)
        life.brownie_points += table.careers.life.brownie_points.special_duty
        if merchants.duties[duty].school:
            _attend_school(table, life, duty)
            return
        tested = merchants.duties[duty].does == "examine"
        if tested:
            table.log("career.department_test", who=life.who)
        else:
            promote(table, life, OFFICER)
        name = _consult(table, life, but=REDIRECTS[1:])
        name = ROUTE if name == SPECIAL else name
    _trade(table, life, name, tested=tested)


def moves(table: Table, life: Life) -> list[str]:
    return []


def _line(table: Table, life: Life) -> Force:
    return table.careers.forces[life.service.force]


def _roll_department(table: Table, life: Life) -> str:
    size = _line(table, life).size
    if size == "free":
        return FREE_TRADER
    return consult(table, life, table.careers.merchants.charts[f"{size}_department"])


def _move_to(table: Table, life: Life, department: str) -> None:
    """Rank is kept, as far as the new department's ladder goes."""
    service = life.service
    if department == service.branch:
        return
    service.branch = department
    if service.officer:
        grades = [grade_of(rank.grade) for rank in table.careers.branch(service).ranks.values()]
        set_grade(table, life, max(min(grades), min(service.grade, max(grades))))
    table.log("career.new_department", who=life.who, branch=branch_in_words(table, service))


def _take_stock(table: Table, life: Life) -> None:
    """What time alone does: seniority, the end of probation, and the move to Deck."""
    rules, service = table.careers, life.service
    merchants, held = rules.merchants, life.who.age - life.posting.grade_since
    seniority = min(service.terms + 1, TOP_ENLISTED)
    if service.grade == OFFICER and held > merchants.probation_years:
        set_grade(table, life, seniority)
        table.log("career.lapsed", who=life.who)
    if not service.officer and (len(service.years) == 1 or service.years[-2].term != life.year.term):
        set_grade(table, life, seniority)
        life.term.senior = True
    elif (
        service.grade == grade_of(merchants.senior)
        and held > rules.life.term_years
        and service.branch != FREE_TRADER
    ):
        _move_to(table, life, merchants.senior_branch)


def _consult(table: Table, life: Life, but: tuple[str, ...] = ()) -> str:
    chart = table.careers.merchants.charts[f"{_line(table, life).size}_assignment"]
    return roll_until(table, life, chart, but) if but else consult(table, life, chart)


def _roll_assignment(table: Table, life: Life) -> str:
    rules = table.careers
    name = _consult(table, life)
    if name != NO_BUSINESS and rules.holds(rules.merchants.rethrows, life):
        unwelcome = name in REDIRECTS or (rules.branch(life.service).assignments[name].survival or 0) > 5
        if table.confirm("career.rethrow", default=unwelcome, who=life.who, assignment=name):
            name = _consult(table, life)
    if name.startswith("Transfer"):
        _change_line(table, life, up=name == "Transfer Up")
        name = _consult(table, life, but=REDIRECTS[1:])
    return name


def _change_line(table: Table, life: Life, *, up: bool) -> None:
    rules, service = table.careers, life.service
    lines = list(rules.services["merchants"].forces)
    # Nobody transfers up into the first, the megacorporation.
    service.force = lines[max(1, min(lines.index(service.force) + (-1 if up else 1), len(lines) - 1))]
    table.log(
        "career.line_up" if up else "career.line_down",
        who=life.who,
        line=force_in_words(table, service.force),
    )
    if _line(table, life).size != "free" and service.grade >= grade_of(rules.merchants.senior):
        _move_to(table, life, rules.merchants.senior_branch)
    elif _line(table, life).size == "free" or service.branch == FREE_TRADER:
        _move_to(table, life, _roll_department(table, life))


def _attend_school(table: Table, life: Life, name: str) -> None:
    merchants = table.careers.merchants
    school = merchants.duties[name]
    post_to(table, life, name)
    if school.transfer and life.service.grade <= grade_of(merchants.senior):
        _move_to(table, life, school.transfer)
    learn(table, life, course=school)


def _trade(table: Table, life: Life, name: str, *, tested: bool) -> None:
    """Position, survival, examination, bonus and skills, in that order."""
    rules, service, station = table.careers, life.service, station_of(table, life)
    department = station.branch
    assignment = department.assignments[name]
    post_to(table, life, name)
    at_full_rank = tested or service.grade <= OFFICER
    if not at_full_rank:
        target = department.position[station.force.size]
        dms = station.position_dms(life)
        at_full_rank = throw(table, life, "Position", target, dms, "minor").margin >= 0
        if not at_full_rank:
            table.log("career.no_position", who=life.who)
    if survives(table, life, assignment, station.survival_dms(life)):
        if at_full_rank and not life.year.commissioned and not barred_from_commission(service):
            _examination(table, life, station.next_ranks, tested=tested)
        if assignment.bonus is not None:
            _bonus(table, life, assignment.bonus)
    second = rules.merchants.second_skill_margin if assignment.second_skill else None
    learn(table, life, target=assignment.skill, second_skill_margin=second)


def _examination(table: Table, life: Life, ranks: dict[str, Rank], *, tested: bool) -> None:
    rules = table.careers
    titles = [title for title, rank in ranks.items() if tested or rules.holds(rank.needs, life)]
    if not titles:
        return
    dms = rules.dms(rules.merchants.exam_dms, life)

    def option(title: str) -> Option:
        return Option(id=title, label=title, hint=odds(table, ranks[title].exam, dms))

    title = table.choose("career.exam", titles, option, default=titles[0], who=life.who)
    grade = grade_of(ranks[title].grade)
    if roll := throw(table, life, "Examination", ranks[title].exam, dms, "wanted"):
        promote(table, life, grade, title)
        return
    life.year.failed_exam = title
    table.log("career.failed_exam", who=life.who, rank=title)
    if life.service.officer and is_near_thing(table, roll, grade):
        lose_to_a_rival(table, life)


def _bonus(table: Table, life: Life, target: int) -> None:
    """Half of a roll on the line's cash table."""
    rules = table.careers
    dms = station_of(table, life).bonus_dms(life)
    if throw(table, life, "Bonus", target, dms, "minor"):
        chart = rules.muster.cash[_line(table, life).muster]
        life.year.bonus = table.look_up(chart, rules.dms(chart.dms, life)) // 2
        life.who.cash += life.year.bonus
        table.log("career.bonus", who=life.who, bonus=life.year.bonus)
