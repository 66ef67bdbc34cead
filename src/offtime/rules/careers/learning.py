"""What a year teaches: by the hybrid system or, with the switch, by the original throws."""

from collections.abc import Sequence

from offtime.engine.table import Table
from offtime.model.career import Gain, Learning, levels_in_words
from offtime.model.life import Life
from offtime.model.records import DM
from offtime.rulebook.schemas.careers.corps import Duty
from offtime.rulebook.schemas.careers.stations import Station
from offtime.rules.careers.hybrid import Promoted, effective_term, throw_for_levels, years_dms
from offtime.rules.careers.placing import (
    WHOLE,
    gain,
    place,
    placing_option,
    placings,
    sensible,
    totalled,
)
from offtime.rules.careers.ranks import station_of
from offtime.rules.careers.skill_tables import roll_automatic, roll_skill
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
    year = life.year
    if len(year.gains) > 1:
        year.gains = totalled(year.gains)
    if not table.in_bulk:
        key = "career.learned" if year.gains else "career.learned_nothing"
        table.log(key, who=life.who, gains=Learning(year.gains))


def term_for_skills(table: Table, life: Life) -> int:
    """Earlier terms in the same career count in full, and related ones by half (rulings B23 to B25)."""
    rules = table.careers
    *earlier, service = life.who.careers
    term, related = service.terms + 1, 0
    for past in earlier:
        if past.career == service.career:
            term += past.terms
        elif past.career in rules.related[service.career]:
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
    rules, year, station = table.careers, life.year, station_of(table, life)
    dms = years_dms(
        rules.hybrid,
        term_for_skills(table, life) if len(life.who.careers) > 1 else year.term,
        target,
        len(automatic),
        (course.target,) * len(course.skills) if course else (),
        _promotion(life, station) if year.promoted else "",
    )
    if life.term.senior:
        life.term.senior = False
        if not year.promoted:
            dms.append(DM(rules.merchants.seniority.reason, rules.merchants.seniority.value))
    if target is not None and station.branch.skill_dms:
        dms += station.skill_dms(life)
    year.skill_throw = throw_for_levels(table, dms)
    pool, gains = year.skill_throw.halves, year.gains
    for source in automatic:
        if pool:
            gains.append(place(table, life, roll_automatic(table, life, source, pool), pool))
            pool -= gains[-1].halves
    if listed:
        pool = _study(table, life, listed, pool)
    ways = station.ways(life) if pool else []
    while pool:
        gains.append(place(table, life, roll_skill(table, life, station, ways, pool), pool, may_halve=True))
        pool -= gains[-1].halves


def _promotion(life: Life, station: Station) -> Promoted:
    """Each of an officer's promotions counts, but only the first in a term that ends at an NCO's grade."""
    if station.officer:
        return "officer"
    if life.term.nco_promoted or not station.nco:
        return ""
    life.term.nco_promoted = True
    return "nco"


def _study(table: Table, life: Life, listed: Sequence[str], pool: int) -> int:
    """Choose from a course's skills, a level of each at most (ruling B13). Returns what is left."""
    choices = table.careers.skills.choices
    room = dict.fromkeys(listed, WHOLE)

    while pool and room:
        name = table.pick("course subject", list(room))
        default = sensible(life, name, choices[name], min(pool, room[name]), may_halve=True)
        chosen = default if life.term.hands_off else _choose_subject(table, life, room, pool, default)
        if chosen is None:
            break
        life.year.gains.append(gain(life, chosen))
        pool -= chosen.halves
        subject = chosen.rolled or chosen.skill
        room[subject] -= chosen.halves
        if not room[subject]:
            del room[subject]
    return pool


def _choose_subject(table: Table, life: Life, room: dict[str, int], pool: int, default: Gain) -> Gain | None:
    """None for a roll on the usual tables. Subjects that come to the same T4 skill are offered once."""
    choices = table.careers.skills.choices
    offered: dict[tuple[str, int], Gain] = {}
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
    year, station = life.year, station_of(table, life)
    rolls = int(life.term.senior)
    life.term.senior = False
    if year.promoted and station.corps.promotion_teaches:
        rolls += not year.duty or not year.commissioned
    if target is not None:
        margin = throw(table, life, "Skill", target, station.skill_dms(life), "minor").margin
        rolls += (margin >= 0) + (second is not None and margin >= max(0, second))
    for source in automatic:
        year.gains.append(place(table, life, roll_automatic(table, life, source, WHOLE)))
    if course:
        taught = [name for name in course.skills if table.throw(name, course.target, dice="1D")]
        year.gains += [place(table, life, name) for name in taught]
    for _ in range(rolls):
        rolled = roll_skill(table, life, station, station.ways(life), WHOLE)
        year.gains.append(place(table, life, rolled))
