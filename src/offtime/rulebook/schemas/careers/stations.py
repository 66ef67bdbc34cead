"""What a place in a service fixes, whoever holds it. It is worked out once, and not every year."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from offtime.model.career import OFFICER, grade_of
from offtime.model.life import Life
from offtime.model.records import DM
from offtime.rulebook.schemas.careers.conditions import DMs, Test, is_settled_by, names_in
from offtime.rulebook.schemas.careers.corps import Chart, Rank

if TYPE_CHECKING:
    from offtime.rulebook.schemas.careers import Careers

NO_DM = DM("", 0)


@dataclass(slots=True)
class Way:
    """A skill table, with the optional DM that is taken on it."""

    id: str
    chart: Chart[str]
    dm: DM
    dms: list[DM] | None
    """All that apply, that one last. None if some depend on the character."""
    taught: frozenset[str]


@dataclass(slots=True)
class Opening:
    """A skill table that the station allows, with what it may still ask of the character."""

    way: Way
    open_to: Test | None
    optional_dms: DMs


class Station:
    """A grade in a branch of a force."""

    def __init__(self, rules: Careers, force: str, branch: str, grade: int) -> None:
        self._rules, self._id = rules, rules.career_of[force]
        self.career, self.corps = rules.services[self._id], rules.corps[self._id]
        self.force, self.branch = self.career.forces[force], self.corps.branches[branch]
        self.officer = grade >= OFFICER
        self.nco = grade_of(self.corps.nco) <= grade < OFFICER
        self.can_rise = grade < (grade_of(self.force.top) if self.officer else OFFICER - 1)
        modifiers = rules.tests.modifiers
        self.survival_dms = modifiers(self.branch.survival_dms)
        self.decoration_dms = modifiers(self.branch.decoration_dms)
        self.promotion_dms = modifiers(self.branch.promotion_dms)
        self.skill_dms = modifiers(self.branch.skill_dms)
        self.position_dms = modifiers(self.branch.position_dms)
        self.bonus_dms = modifiers(self.branch.bonus_dms)
        self.tradition = self.career.tradition
        self.next_ranks = _next_ranks(self.branch.ranks, grade)
        """The posts that a merchant's next examination could win."""
        needs = [rank.needs for rank in self.next_ranks.values()] if self.officer else []
        self.qualifications = [rules.tests[condition] for condition in needs]
        """For an officer, what each of those asks for."""
        self.studies = [
            (rules.tests[part], self._skills_in(part)) for it in needs for part in it.split(" and ")
        ]
        """Each part of them, with the skills that would meet it."""
        self._openings: dict[tuple[str, str, str], tuple[list[Opening], list[Way] | None]] = {}

    def ways(self, life: Life, source: str = "") -> list[Way]:
        """The skill tables that are open this year, with and without each optional DM.

        The `source` of an automatic skill narrows them to a choice of tables, or grants a single one.
        """
        year = life.year
        key = (source, year.assignment, year.post)
        if not (known := self._openings.get(key)):
            openings = list(self._settle(life, source))
            asks = any(it.open_to or it.optional_dms for it in openings)
            known = self._openings[key] = openings, None if asks else [it.way for it in openings]
        openings, ways = known
        if ways is None:
            ways = []
            for it in openings:
                if not it.open_to or it.open_to(life):
                    ways.append(way := it.way)
                    for dm in self._rules.dms(it.optional_dms, life) if it.optional_dms else ():
                        ways.append(_taking(way, dm))
        return ways

    def _settle(self, life: Life, source: str) -> Iterable[Opening]:
        """Whatever the station and the year's posting decide is decided for everyone by this one life."""
        rules, words = self._rules, self._rules.stations.words
        named = [self.branch.skills if id == "branch" else id for id in source.split(" or ") if id]
        # The branch's own table comes first.
        for id in named or (self.branch.skills, *self.branch.tables, *self.corps.tables):
            chart = self.corps.charts[id]
            open_to = "" if len(named) == 1 else chart.open_to
            settled = is_settled_by(open_to, words)
            if settled and not rules.holds(open_to, life):
                continue
            fixed = all(is_settled_by(it, words) for it in chart.dms)
            way = Way(
                id, chart, NO_DM, rules.dms(chart.dms, life) if fixed else None, rules.taught[self._id][id]
            )
            test = None if settled else rules.tests[open_to]
            if all(is_settled_by(it, words) for it in chart.optional_dms):
                yield Opening(way, test, {})
                yield from (Opening(_taking(way, dm), test, {}) for dm in rules.dms(chart.optional_dms, life))
            else:
                yield Opening(way, test, chart.optional_dms)

    def _skills_in(self, condition: str) -> set[str]:
        choices = self._rules.skills.choices
        return {choices[name][0] for name in names_in(condition) if name in choices}


class Stations(dict[tuple[str, str, int], Station]):
    """By force, branch and grade."""

    def __init__(self, rules: Careers) -> None:
        self._rules = rules
        places = {"command", "staff", *rules.services, *rules.career_of}
        history = {"combat", "honours", *rules.schools}
        for school in rules.schools.values():
            history.update(school.credentials, school.cadets)
        for corps in rules.corps.values():
            places.update(corps.branches, *(branch.assignments for branch in corps.branches.values()))
            history.update(
                corps.duties, corps.charts["attache"].rows.values() if "attache" in corps.charts else ()
            )
        self.words = frozenset(places - history)
        """Those that a condition can only mean of the present place, and never of the character's past."""

    def __missing__(self, key: tuple[str, str, int]) -> Station:
        self[key] = station = Station(self._rules, *key)
        return station


def _taking(way: Way, dm: DM) -> Way:
    return Way(way.id, way.chart, dm, None if way.dms is None else [*way.dms, dm], way.taught)


def _next_ranks(ranks: dict[str, Rank], grade: int) -> dict[str, Rank]:
    above = {title: rank for title, rank in ranks.items() if grade_of(rank.grade) > grade}
    first = next((rank.grade for rank in above.values()), "")
    return {title: rank for title, rank in above.items() if rank.grade == first}
