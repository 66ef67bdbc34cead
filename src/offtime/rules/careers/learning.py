"""What a year teaches: by the hybrid system or, with the switch, by the original throws."""

from collections.abc import Sequence

from offtime.engine.table import Table
from offtime.model.career import Learning, grade_of, levels_in_words
from offtime.model.life import Life
from offtime.model.records import DM
from offtime.rulebook.schemas.careers.corps import Duty
from offtime.rules.careers.hybrid import Promoted, effective_term, skill_dms, throw_for_levels
from offtime.rules.careers.placing import (
    WHOLE,
    Placing,
    gain,
    place,
    placing_option,
    placings,
    sensible,
    totalled,
)
from offtime.rules.careers.skill_tables import open_ways, roll_automatic, roll_skill
from offtime.rules.careers.throws import throw


def learn(
    table: Table,
    life: Life,
    *,
    target: int | None = None,
    automatic: Sequence[str] = (),
    course: Duty | None = None,
    listed: Sequence[str] = (),
    second_skill_margin: int | None = None,
) -> None:
    """End the year with its skills. `listed` may be chosen outright, as a course's skills may."""
    if not life.who.alive:
        return
    if course:
        automatic, listed = [*automatic, *course.automatic], course.skills
    if table.switch("careers.classic_skills"):
        _by_the_original_throws(table, life, target, automatic, course, second_skill_margin)
    else:
        _by_the_hybrid(table, life, target, automatic, course, listed)
    life.year.gains = gains = totalled(life.year.gains)
    key = "career.learned" if gains else "career.learned_nothing"
    table.log_nth(key, life.nth, who=life.who, gains=Learning(gains))


def term_for_skills(table: Table, life: Life) -> int:
    """Earlier terms in the same career count in full, and related ones by half (rulings B23 to B25)."""
    rules = table.rules.careers
    *earlier, service = life.who.careers
    term, related = service.terms + 1, 0
    for past in earlier:
        if past.career == service.career:
            term += past.terms
        elif set(rules.services[past.career].tags) & set(rules.services[service.career].tags):
            related += past.terms
    return effective_term(rules.hybrid, term, related)


def _by_the_hybrid(
    table: Table,
    life: Life,
    target: int | None,
    automatic: Sequence[str],
    course: Duty | None,
    listed: Sequence[str],
) -> None:
    year = life.year
    senior, life.term.senior = life.term.senior, False
    dms = skill_dms(
        table.rules.careers.hybrid,
        term=term_for_skills(table, life),
        target=target,
        no_skill=True,
        automatic=len(automatic),
        school=[course.target] * len(course.skills) if course else (),
        promoted=_promotion(table, life),
    )
    if senior and not year.promoted:
        seniority = table.rules.careers.merchants.seniority
        dms.append(DM(seniority.reason, seniority.value))
    if target is not None:
        dms += _branch_dms(table, life)
    year.skill_throw = throw_for_levels(table, dms)
    pool = year.skill_throw.halves
    for source in automatic:
        if pool:
            year.gains.append(place(table, life, roll_automatic(table, life, source, pool), pool))
            pool -= year.gains[-1].halves
    if listed:
        pool = _study(table, life, listed, pool)
    ways = open_ways(table, life) if pool else []
    while pool:
        year.gains.append(place(table, life, roll_skill(table, life, ways, pool), pool, may_halve=True))
        pool -= year.gains[-1].halves


def _promotion(table: Table, life: Life) -> Promoted:
    """Each of an officer's promotions counts, but only the first in a term that ends at an NCO's grade."""
    service, term = life.service, life.term
    if not service.years[-1].promoted:
        return ""
    if service.officer:
        return "officer"
    if term.nco_promoted or service.grade < grade_of(table.rules.careers.corps[service.career].nco):
        return ""
    term.nco_promoted = True
    return "nco"


def _branch_dms(table: Table, life: Life) -> list[DM]:
    rules = table.rules.careers
    return rules.dms(rules.branch(life.service).skill_dms, life)


def _study(table: Table, life: Life, listed: Sequence[str], pool: int) -> int:
    """Choose from a course's skills, a level of each at most (ruling B13). Returns what is left."""
    choices = table.rules.careers.skills.choices
    room = dict.fromkeys(listed, WHOLE)

    while pool and room:
        name = table.pick("course subject", list(room))
        default = sensible(life, name, choices[name], min(pool, room[name]), may_halve=True)
        chosen = default if life.term.hands_off else _choose_subject(table, life, room, pool, default)
        if chosen is None:
            break
        life.year.gains.append(gain(life, chosen))
        pool -= chosen.halves
        room[chosen.rolled] -= chosen.halves
        if not room[chosen.rolled]:
            del room[chosen.rolled]
    return pool


def _choose_subject(
    table: Table, life: Life, room: dict[str, int], pool: int, default: Placing
) -> Placing | None:
    """None for a roll on the usual tables. Subjects that come to the same T4 skill are offered once."""
    choices = table.rules.careers.skills.choices
    offered: dict[tuple[str, int], Placing] = {}
    for name, left in room.items():
        for placing in placings(name, choices[name], min(pool, left), may_halve=True):
            offered.setdefault((placing.skill, placing.halves), placing)
    return table.choose(
        "career.study",
        [*sorted(offered.values(), key=lambda placing: -placing.halves), None],
        lambda it: placing_option(table, life, it) if it else table.option("career.study.roll"),
        default=offered[default.skill, default.halves],
        who=life.who,
        levels=levels_in_words(pool),
    )


def _by_the_original_throws(
    table: Table,
    life: Life,
    target: int | None,
    automatic: Sequence[str],
    course: Duty | None,
    second: int | None,
) -> None:
    year = life.year
    rolls = int(life.term.senior)
    life.term.senior = False
    if year.promoted and table.rules.careers.corps[life.service.career].promotion_teaches:
        rolls += not year.duty or not year.commissioned
    if target is not None and (
        made := throw(table, life, "Skill", target, _branch_dms(table, life), "minor")
    ):
        rolls += 1 + (second is not None and made.margin >= second)
    for source in automatic:
        year.gains.append(place(table, life, roll_automatic(table, life, source, WHOLE)))
    if course:
        taught = [name for name in course.skills if table.throw(name, course.target, dice="1D")]
        year.gains += [place(table, life, name) for name in taught]
    for _ in range(rolls):
        year.gains.append(place(table, life, roll_skill(table, life, open_ways(table, life), WHOLE)))
