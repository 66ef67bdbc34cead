"""Special duty in the Army, Marines and Navy, with the article's optional rules for it."""

from offtime.engine.table import Table
from offtime.model.life import Life
from offtime.model.records import DM
from offtime.rulebook.schemas.careers.corps import Corps, Duty, Military
from offtime.rules.careers.honours import decorate, seek_promotion
from offtime.rules.careers.learning import learn
from offtime.rules.careers.placing import raise_score
from offtime.rules.careers.ranks import (
    FIRST_OFFICER,
    barred_from_commission,
    promote,
    station_of,
    throw_for_promotion,
)
from offtime.rules.careers.service import open_branches, pick_branch, post_to, survives, take_duty
from offtime.rules.careers.throws import consult, offer_points, roll_until, throw

TRAINING = "Training"


def roll_duty(table: Table, life: Life, corps: Corps, oldest_candidate: int | None = None) -> str:
    chart = corps.charts["special_officer" if life.service.officer else "special_enlisted"]
    barred = commissioning(corps) if barred_from_commission(life.service) else ()
    name = roll_until(table, life, chart, barred)
    too_old = oldest_candidate is not None and life.who.age > oldest_candidate
    return (
        roll_until(table, life, chart, barred)
        if too_old and corps.duties[name].does == "commission"
        else name
    )


def commissioning(corps: Corps) -> list[str]:
    """The duties that lead to a commission."""
    return [name for name, duty in corps.duties.items() if duty.does == "commission"]


def special_duty(table: Table, life: Life, corps: Military, name: str) -> None:
    duty = corps.duties[name]
    if duty.does == "attache":
        _attache_or_aide(table, life, corps, name)
        return
    teaches = _is_asked_to_teach(table, life, corps, name)
    take_duty(table, life, name)
    post_to(table, life, name)
    passed = _comes_through(table, life, corps, duty, promotion=duty.does != "commission")
    qualifies, automatic = duty.qualifies, []
    if duty.does == "cross_train":
        others = [branch for branch in open_branches(table, life) if branch != life.service.branch]
        qualifies = pick_branch(table, life, others, "cross_train")
        automatic = [corps.branches[qualifies].skills]
    if duty.does == "commission" and not life.service.ended:
        promote(table, life, FIRST_OFFICER)
    if passed and qualifies:
        qualify(table, life, qualifies)
    if teaches:
        table.log("career.instructor", who=life.who)
        learn(table, life, automatic=["Instruction"])
    else:
        learn(table, life, automatic=automatic, course=duty)


def qualify(table: Table, life: Life, branch: str) -> None:
    if branch not in life.posting.qualified:
        life.posting.qualified.append(branch)
        table.log("career.qualified", who=life.who, branch=branch)


def _is_asked_to_teach(table: Table, life: Life, corps: Military, name: str) -> bool:
    """Only under the original throws: the article gives a school's DM to every visit."""
    duty, choices = corps.duties[name], table.careers.skills.choices
    if not duty.school or not table.switch("careers.classic_skills"):
        return False
    if corps.instructor_returns and name not in life.posting.attended:
        return False
    return any(life.who.level(choices[skill][0]) >= corps.instructor_level for skill in duty.skills)


def _comes_through(table: Table, life: Life, corps: Military, duty: Duty, *, promotion: bool) -> bool:
    """True, with a brownie point, unless the duty is rolled for and goes wrong (rulings B26 to B29)."""
    rules, year = table.careers, life.year
    if table.switch("careers.rolled_duties"):
        options = rules.hybrid.options
        training = corps.branches[life.service.branch].assignments[TRAINING]
        if not survives(table, life, training, station_of(table, life).survival_dms(life)):
            return False
        roll = throw(table, life, "Decoration", options.duty_decoration, (), "minor")
        if duty.school and (short := 1 - options.course_failed_by - roll.margin) > 0:
            offer_points(table, life, roll, short, "wanted", to="pass")
        decorate(table, life, corps, roll)
        year.failed_course = duty.school and roll.margin <= -options.course_failed_by
        if year.failed_course:
            table.log("career.failed_course", who=life.who)
        if promotion:
            seek_promotion(table, life, training)
    if not year.failed_course:
        life.brownie_points += rules.life.brownie_points.special_duty
    return not year.failed_course


def _attache_or_aide(table: Table, life: Life, corps: Military, name: str) -> None:
    rules, service = table.careers, life.service
    options = rules.hybrid.options
    variant = table.switch("careers.attache") and corps is rules.soldiers
    post = consult(table, life, corps.charts["attache"])
    take_duty(table, life, post)
    post_to(table, life, post)
    life.year.award = raise_score(life.who, "Soc", 1)
    if _comes_through(table, life, corps, corps.duties[name], promotion=post == "Aide"):
        if post == "Aide":
            life.posting.aide = True
        elif variant:
            target = rules.branch(service).assignments[TRAINING].promotion
            throw_for_promotion(table, life, target, [DM("attache", options.attache_promotion_dm)])
        elif station_of(table, life).can_rise:
            life.term.promoted |= corps.attache_counts
            promote(table, life, service.grade + 1)
    if variant:
        learn(table, life, listed=options.attache_skills)
