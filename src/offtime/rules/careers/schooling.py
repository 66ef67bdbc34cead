"""College, the academies, and medical and flight school."""

from offtime.engine.questions import Option
from offtime.engine.table import Table
from offtime.model.career import Course, Learning, grade_of
from offtime.model.life import Life
from offtime.rulebook.schemas.careers.shared import School
from offtime.rules.careers.placing import WHOLE, gain, placing, raise_score, totalled
from offtime.rules.careers.ranks import FIRST_OFFICER
from offtime.rules.careers.service import school_in_words
from offtime.rules.careers.throws import attempt, odds_of, percent


def open_schools(table: Table, life: Life) -> list[str]:
    """One first school may be attended, and a graduate may apply to one more."""
    if life.who.careers:
        return []
    rules, courses, wanted = table.careers, life.who.schooling, life.next_wanted
    schools = rules.schools_by_stage["graduated" if courses else "first"]
    if courses and not schools.keys().isdisjoint(life.tried):
        return []
    return [
        name
        for name, school in schools.items()
        if name not in life.tried
        and (not wanted or _leads_to(school.careers, wanted))
        and rules.holds(school.needs, life)
    ]


def appeals(table: Table, life: Life, name: str) -> bool:
    """Whether autoplay applies."""
    rules = table.careers
    school, leans = rules.schools[name], rules.life.autoplay
    if not _leads_to(school.careers, [life.aim]):
        return False
    likely = percent(school.success.target, rules.dms(school.success.dms, life)) >= leans.fair_chance + 10
    return likely and (
        school.when != "first" or life.who.scores["Edu"] > 8 or table.chance(name, leans.tries_school)
    )


def school_option(table: Table, life: Life, name: str) -> Option:
    rules = table.careers
    school = rules.schools[name]
    admitted = school.admits and rules.holds(school.admits, life)
    admission = table.say("career.odds.certain") if admitted else odds_of(table, life, school.admission)
    key = "career.school.commissions" if school.commission else "career.school.educates"
    success = odds_of(table, life, school.success)
    hint = table.say(key, admission=admission, success=success, years=school.years, grade=school.commission)
    return Option(id=name, label=name, hint=hint, group=table.say("career.path.schools"))


def attend(table: Table, life: Life, name: str) -> Course | None:
    """None if admission is refused, which costs no time."""
    rules, who = table.careers, life.who
    school = rules.schools[name]
    life.tried.append(name)
    admitted = school.admits and rules.holds(school.admits, life)
    if not admitted and not attempt(table, life, "Admission", school.admission, "minor"):
        table.log("career.school.refused", who=who, school=school_in_words(name))
        return None
    passed = attempt(table, life, "Success", school.success, "vital")
    course = Course(name, "graduated" if passed else "failed", who.age)
    who.schooling.append(course)
    years = 1 if course.outcome == "failed" else school.years
    who.age += years
    life.years_lost = years % rules.life.term_years
    if course.outcome == "failed":
        table.log("career.school.failed", who=who, school=school_in_words(name))
    else:
        _graduate(table, life, school, course)
    return course


def offer_academy(table: Table, life: Life) -> str:
    """A line's own school, open to a recruit fresh from home. Returns its name if they graduate."""
    rules = table.careers
    if life.who.age > rules.life.first_age:
        return ""
    for name, school in rules.schools_by_stage["hired"].items():
        if rules.holds(school.needs, life):

            def option(name: str) -> Option:
                return school_option(table, life, name) if name else table.option("career.academy.no")

            default = name if life.wanted_terms != 1 and appeals(table, life, name) else ""
            if table.choose("career.academy", [name, ""], option, default=default, who=life.who):
                course = attend(table, life, name)
                return name if course and course.outcome != "failed" else ""
    return ""


def _graduate(table: Table, life: Life, school: School, course: Course) -> None:
    rules, who = table.careers, life.who
    points, choices = rules.life.brownie_points, rules.skills.choices
    life.credentials += [course.school, *school.credentials]
    if school.cadets:
        _join_cadets(table, life, school)
    if school.education:
        education = table.roll("Education", school.education, rules.dms(school.education_dms, life))
        course.gains.append(raise_score(who, "Edu", max(1, education)))
    skills = list(school.automatic)
    if school.honours and attempt(table, life, "Honours", school.honours, "wanted"):
        course.outcome = "honours"
        life.credentials += ["honours", f"{course.school} honours"]
        life.brownie_points += points.honours
        skills += school.honours_skills
    life.brownie_points += points.graduation
    if school.commission:
        life.commission, life.bound_for = grade_of(school.commission), list(school.careers)
    table.log(f"career.school.{course.outcome}", who=who, school=school_in_words(course.school), age=who.age)
    skills += [name for name in school.skills if table.throw(name, school.target, dice="1D")]
    course.gains += totalled([gain(life, placing(name, choices[name][0], WHOLE)) for name in skills])
    if course.gains:
        table.log("career.school.taught", who=who, gains=Learning(course.gains))


def _join_cadets(table: Table, life: Life, school: School) -> None:
    """Officer training during college (ruling B41)."""
    among = [name for name, cadets in school.cadets.items() if _leads_to(cadets.careers, life.next_wanted)]

    def option(name: str) -> Option:
        if not name:
            return table.option("career.cadets.no")
        cadets = school.cadets[name]
        careers = " or ".join(table.careers.services[id].title for id in cadets.careers)
        return table.option(
            "career.cadets.join",
            id=name,
            corps=name,
            careers=careers,
            odds=odds_of(table, life, cadets.admission),
        )

    default = next((name for name in among if life.aim in school.cadets[name].careers), "")
    if name := table.choose("career.cadets", [*among, ""], option, default=default, who=life.who):
        accepted = attempt(table, life, name, school.cadets[name].admission, "wanted")
        table.log("career.cadets.accepted" if accepted else "career.cadets.refused", who=life.who, corps=name)
        if accepted:
            life.credentials.append(name)
            life.commission, life.bound_for = FIRST_OFFICER, list(school.cadets[name].careers)


def _leads_to(careers: list[str], wanted: list[str]) -> bool:
    return not careers or not wanted or wanted[0] in careers
