"""Skill levels for a single assignment of a career that is rolled on paper."""

import re
from typing import NamedTuple

from offtime.engine.table import Table
from offtime.model.career import SkillThrow
from offtime.model.dice import chance, read_dice, read_faces
from offtime.model.errors import Refused, quoted
from offtime.rules.careers.hybrid import Promoted, effective_term, halves_for, skill_dms, throw_for_levels

LIMITS = {"term": (1, 99), "target": (2, 15), "automatic": (0, 20), "related_terms": (0, 99)}
MOST_SCHOOL_SKILLS = 40


class Worked(NamedTuple):
    throw: SkillThrow
    total: int
    odds: dict[int, float]
    """The chance of each number of half levels, before the dice were thrown."""


def work_out(
    table: Table,
    *,
    term: int,
    target: int | None = None,
    no_skill: bool = False,
    automatic: int = 0,
    school: str = "",
    promoted: Promoted = "",
    related_terms: int = 0,
    dice: str = "",
) -> Worked:
    """`school` and `dice` are as typed. With no dice, they are rolled."""
    given = {"term": term, "target": target, "automatic": automatic, "related_terms": related_terms}
    for name, value in given.items():
        least, most = LIMITS[name]
        if value is not None and not least <= value <= most:
            raise Refused(f"{name.replace('_', ' ').capitalize()} must be from {least} to {most}.")
    if no_skill and target is not None:
        raise Refused("An assignment has a target for gaining a skill, or no skill throw, but not both.")
    hybrid = table.careers.hybrid
    dms = skill_dms(
        hybrid,
        term=effective_term(hybrid, term, related_terms),
        target=target,
        no_skill=no_skill,
        automatic=automatic,
        school=_read_school(school),
        promoted=promoted,
    )
    dm, notation = sum(it.value for it in dms), hybrid.levels.dice
    faces = read_faces(dice) if dice.strip() else throw_for_levels(table, dms).dice
    total = read_dice(notation).given(faces) + dm
    odds: dict[int, float] = {}
    for natural in read_dice(notation).results():
        halves = halves_for(hybrid, natural + dm)
        odds[halves] = odds.get(halves, 0) + chance(natural, notation) - chance(natural + 1, notation)
    return Worked(SkillThrow(faces, dms, halves_for(hybrid, total)), total, odds)


def _read_school(typed: str) -> list[int]:
    words = [word for word in re.split(r"[\s,;]+", typed) if word]
    if len(words) > MOST_SCHOOL_SKILLS:
        raise Refused(f"A school can list at most {MOST_SCHOOL_SKILLS} skills.")
    if not all(re.fullmatch(r"[1-6]\+?", word) for word in words):
        raise Refused(f"{quoted(typed)} is not a school. Give each skill’s throw on one die, as in 5,5,4.")
    return [int(word[0]) for word in words]
