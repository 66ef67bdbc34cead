"""Checks that every name in the career tables leads somewhere."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Iterator
from typing import TYPE_CHECKING

from offtime.model.career import OFFICER, grade_of
from offtime.model.dice import read_dice
from offtime.rulebook.schema import Schema
from offtime.rulebook.schemas.careers.conditions import names_in
from offtime.rulebook.schemas.careers.corps import Corps

if TYPE_CHECKING:
    from offtime.rulebook.schemas.careers import Careers

SPECIAL = "Special Duty"
REDIRECTS = (SPECIAL, "Transfer", "Transfer Up", "Transfer Down")
"""Results on an assignment chart that lead to another roll."""
RISE = re.compile(r"\+([1-9]) (Str|Dex|End|Int|Edu|Soc)")
_CONDITIONS = ("needs", "open_to", "admits", "owner", "chooses_branch", "automatic", "rethrows")


def broken_references(rules: Careers) -> Iterator[str]:
    skills, muster = rules.skills.choices, rules.muster
    for name in ("soldiers", "navy", "scouts", "merchants"):
        yield from _in_corps(name, getattr(rules, name), skills)
    for id, career in rules.services.items():
        yield from _missing(id, "branch", career.first_branches, rules.corps[id].branches)
        for force in career.forces.values():
            yield from _missing(
                id, "mustering-out table", [force.muster], muster.cash.keys() & muster.benefits
            )
            if not force.size and grade_of(force.top) - OFFICER > len(career.officers):
                yield f"{id} has no title for {force.top}"
    for name, school in rules.schools.items():
        yield from _missing(name, "skill", school.automatic + school.skills + school.honours_skills, skills)
        yield from _missing(name, "career", [*school.careers, *school.branches], rules.services)
        yield from _missing(name, "force", [school.drafts_into], rules.career_of)
    background = rules.life.background
    yield from _missing("background", "skill", [*background.skills, *background.familiar], skills)
    yield from _missing("attache_skills", "skill", rules.hybrid.options.attache_skills, skills)
    yield from _missing("draft", "force", rules.life.draft.rows.values(), {*rules.career_of, "Other"})
    if not any(
        rules.life.draft[total] in rules.career_of for total in read_dice(rules.life.draft.dice).results()
    ):
        yield "the draft has no result that can be served"
    benefits = {*muster.passages, *muster.ships, *muster.weapons, "TAS", "Nothing"}
    for chart in muster.benefits.values():
        yield from _missing(
            chart.id, "benefit", (r for r in chart.rows.values() if not RISE.fullmatch(r)), benefits
        )
    named = (name for condition in set(_conditions(rules)) for name in names_in(condition))
    yield from _missing("a condition", "skill or word", sorted(named), {*skills, *_words(rules)})


def _in_corps(name: str, corps: Corps, skills: Container[str]) -> Iterator[str]:
    def rows(chart: str) -> Iterable[str]:
        return corps.charts[chart].rows.values() if chart in corps.charts else ()

    lessons = [
        *corps.training,
        *(it for duty in corps.duties.values() for it in duty.automatic + duty.skills),
    ]
    tables = list(corps.tables)
    for title, branch in corps.branches.items():
        lessons += branch.training + [it for year in branch.assignments.values() for it in year.automatic]
        tables += [branch.skills, *branch.tables]
        yield from _missing(title, "chart", [branch.post, branch.assignment, branch.school], corps.charts)
        yield from _missing(title, "post", rows(branch.post), ("Command", "Staff", SPECIAL))
        yield from _missing(title, "school", rows(branch.school), corps.duties)
        for chart in [branch.assignment, *(f"{size}_assignment" for size in branch.position)]:
            yield from _missing(title, "assignment", rows(chart), {*branch.assignments, *REDIRECTS})
    sources = [part for lesson in lessons for part in lesson.split(" or ") if part != "branch"]
    tables += [source for source in sources if source not in skills]
    yield from _missing(name, "skill or chart", tables, corps.charts)
    for id, duty in corps.duties.items():
        yield from _missing(id, "branch", [duty.qualifies, duty.transfer], corps.branches)
    for id in corps.charts:
        if id in tables:
            yield from _missing(id, "skill", rows(id), skills)
        elif id in ("special_enlisted", "special_officer"):
            yield from _missing(id, "duty", rows(id), corps.duties)
        elif re.search("^branch_|_office$|_department$", id):
            yield from _missing(id, "branch", rows(id), corps.branches)


def _missing(where: str, kind: str, names: Iterable[str], known: Container[str]) -> Iterator[str]:
    return (
        f"{where} names the {kind} “{name}”, which is missing" for name in names if name and name not in known
    )


def _words(rules: Careers) -> Iterator[str]:
    yield from ("command", "staff", "combat", "honours", *rules.services, *rules.career_of)
    for name, school in rules.schools.items():
        yield from (name, f"{name} honours", *school.cadets, *school.credentials)
    for corps in rules.corps.values():
        yield from (*corps.duties, *corps.branches)
        yield from (name for branch in corps.branches.values() for name in branch.assignments)


def _conditions(value: object) -> Iterator[str]:
    if isinstance(value, Schema | dict):
        for key, inner in (value if isinstance(value, dict) else vars(value)).items():
            if key in _CONDITIONS and isinstance(inner, str):
                yield inner
            elif str(key).endswith("dms") or key == "familiar":
                yield from inner.values() if key == "familiar" else inner
            elif key not in ("rows", "skills"):
                yield from _conditions(inner)
