"""Choosing a school or a service, enlistment and the draft."""

from offtime.engine.questions import Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.career import Move, Service
from offtime.model.life import Life, Posting
from offtime.rules.careers import schooling
from offtime.rules.careers.disbanding import forget_what_has_gone, has_closed
from offtime.rules.careers.service import branch_in_words, force_in_words
from offtime.rules.careers.terms import CORPS, begin_term
from offtime.rules.careers.throws import attempt, odds_of, percent

DRAFT, TRAVEL = "draft", "travel"


@step("career.path", dice="careers")
def path(table: Table) -> None:
    """Before each career: a school, a service or, after the first career, the open road."""
    life = table.get(Life)
    forget_what_has_gone(table, life)
    rules = table.careers
    may_travel = bool(life.who.careers) and not (life.next_wanted and life.insists)
    travels = may_travel and not life.next_wanted and not _wants_another_career(table, life)
    if travels and table.in_bulk:
        _apply(table, life, TRAVEL)
        return
    careers = life.next_wanted or life.bound_for or list(rules.services)
    forces, schools = _open_forces(table, life, careers), schooling.open_schools(table, life)
    chosen = TRAVEL if travels else _sensible_path(table, life, careers, forces, schools)
    if not table.in_bulk:
        # Services with one way in are listed together.
        forces.sort(key=lambda it: len(rules.services[rules.career_of[it]].forces))
        chosen = table.choose(
            "career.later" if life.who.careers else "career.path",
            [TRAVEL] * may_travel + schools + forces,
            lambda it: _option(table, life, it),
            default=chosen,
            who=life.who,
            age=life.who.age,
        )
    if chosen not in schools:
        _apply(table, life, chosen)
        return
    course = schooling.attend(table, life, chosen)
    if course and course.outcome == "failed" and rules.schools[chosen].drafts_into:
        table.then(enlist, force=rules.schools[chosen].drafts_into, drafted=True)
    else:
        table.then(path)


@step("career.refused", dice="careers")
def refused(table: Table, career: str) -> None:
    """The same career's other forces may each be tried once. A later career has no draft (ruling B43)."""
    life = table.get(Life)
    if has_closed(table, life, career):
        return
    forces = _open_forces(table, life, [career])
    last_resort = TRAVEL if life.who.careers else DRAFT
    default = _sensible_force(table, life, forces) if forces else last_resort
    among = [*forces, last_resort]
    _apply(
        table,
        life,
        table.choose(
            "career.refused", among, lambda it: _option(table, life, it), default=default, who=life.who
        ),
    )


@step("career.enlist", dice="careers")
def enlist(table: Table, force: str, drafted: bool = False) -> None:
    life = table.get(Life)
    if has_closed(table, life, force):
        return
    rules, who = table.careers, life.who
    career = rules.career_of[force]
    if life.insists and life.next_wanted not in ([], [career]):
        return
    service = Service(career=career, force=force, drafted=drafted)
    service.refused_by = next(filter(rules.career_of.get, life.tried), "")
    grade = life.commission if career in life.bound_for else 0
    for course in who.schooling if grade else ():
        if course.outcome != "failed" and course.school in rules.schools:
            service.branch = rules.schools[course.school].branches.get(career, service.branch)
    life.begin_service(service)
    life.posting = Posting(grade_since=who.age)
    CORPS[rules.services[career].corps].join(table, life, grade)
    service.moves.append(Move(who.age, force, service.branch))
    life.commission, life.bound_for, life.tried, life.aim = 0, [], [], ""
    if not table.in_bulk:
        how = "drafted" if drafted else "commissioned" if service.officer else "joined"
        words = {"force": force_in_words(table, force), "branch": branch_in_words(table, service)}
        table.log(f"career.enlisted.{how}", who=who, rank=service.rank, **words)
    begin_term(table, life)


def _apply(table: Table, life: Life, chosen: str) -> None:
    rules = table.careers
    if chosen == TRAVEL:
        table.then_named(table.careers.life.at_the_end)
    elif chosen == DRAFT:
        while (force := table.look_up(rules.life.draft)) not in rules.career_of:
            pass
        table.then(enlist, force=force, drafted=True)
    elif _is_sure(table, life, chosen) or attempt(
        table, life, "Enlistment", rules.forces[chosen].enlist, "wanted"
    ):
        table.then(enlist, force=chosen)
    else:
        life.tried.append(chosen)
        force = force_in_words(table, chosen)
        table.log("career.enlisted.refused", who=life.who, force=force)
        table.then(refused, career=rules.career_of[chosen])


def _open_forces(table: Table, life: Life, careers: list[str]) -> list[str]:
    services, tests = table.careers.services, table.careers.tests
    return [
        name
        for career in careers
        for name, force in services[career].forces.items()
        # A free trader has no post for somebody who arrives with a commission.
        if name not in life.tried
        and tests[force.needs](life)
        and not (life.commission and force.size == "free")
    ]


def _sensible_path(
    table: Table, life: Life, careers: list[str], forces: list[str], schools: list[str]
) -> str:
    life.aim = life.aim if life.aim in careers else _aim(table, life, forces)
    for name in reversed(schools):
        if schooling.appeals(table, life, name):
            return name
    career_of = table.careers.career_of
    return _sensible_force(table, life, [it for it in forces if career_of[it] == life.aim])


def _is_sure(table: Table, life: Life, name: str) -> bool:
    rules, automatic = table.careers, table.careers.forces[name].automatic
    if life.who.careers:
        return False
    return rules.career_of[name] in life.bound_for or bool(automatic and rules.holds(automatic, life))


def _has_a_fair_chance(table: Table, life: Life, name: str) -> bool:
    rules, needed = table.careers, table.careers.forces[name].enlist
    return percent(needed.target, rules.dms(needed.dms, life)) >= rules.life.autoplay.fair_chance


def _wants_another_career(table: Table, life: Life) -> bool:
    leans = table.careers.life.autoplay
    if life.who.age >= leans.second_career_until or life.wanted_terms or life.wanted:
        return False
    return not life.who.cash or table.chance("second career", leans.second_career)


def _aim(table: Table, life: Life, forces: list[str]) -> str:
    career_of = table.careers.career_of
    served = {service.career for service in life.who.careers}
    easiest = {career_of[name]: name for name in forces if career_of[name] not in served}
    easiest = easiest or {career_of[name]: name for name in forces}
    if len(easiest) == 1:
        return next(iter(easiest))
    likely = [career for career, name in easiest.items() if _has_a_fair_chance(table, life, name)]
    return table.pick("ambition", likely or list(easiest))


def _sensible_force(table: Table, life: Life, forces: list[str]) -> str:
    if len(forces) == 1 or _is_sure(table, life, forces[0]):
        return forces[0]
    return table.pick("force", [name for name in forces if _has_a_fair_chance(table, life, name)] or forces)


def _option(table: Table, life: Life, name: str) -> Option:
    rules = table.careers
    if name in (DRAFT, TRAVEL):
        return table.option(f"career.path.{name}")
    if name in rules.schools:
        return schooling.school_option(table, life, name)
    career = rules.career_of[name]
    chance = (
        table.say("career.odds.certain")
        if _is_sure(table, life, name)
        else odds_of(table, life, rules.forces[name].enlist)
    )
    about = f"career.about.{name}"
    group = (
        rules.services[career].title
        if len(rules.services[career].forces) > 1
        else table.say("career.path.services")
    )
    hint = table.say(
        "career.path.odds", odds=chance, about=table.say(about) if table.rules.text(about) else ""
    ).strip()
    return Option(id=name, label=name, hint=hint, group=group)
