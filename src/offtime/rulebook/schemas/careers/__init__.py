"""The schema of `data/careers/`."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Annotated, Self

from pydantic import model_validator

from offtime.model.career import OFFICER, Service
from offtime.model.character import Stat
from offtime.model.life import Life
from offtime.model.records import DM
from offtime.rulebook.packs import Fault
from offtime.rulebook.references import Known, having, shared_ids
from offtime.rulebook.schema import Schema
from offtime.rulebook.schemas.careers.conditions import DMs, Tests
from offtime.rulebook.schemas.careers.corps import (
    Branch,
    Career,
    Corps,
    Force,
    Merchants,
    Military,
    Navy,
    Scouts,
)
from offtime.rulebook.schemas.careers.references import broken_references
from offtime.rulebook.schemas.careers.shared import Hybrid, Lifetime, Muster, School
from offtime.rulebook.schemas.careers.skills import RAISES, Skills
from offtime.rulebook.schemas.careers.stations import Stations


class Careers(Schema):
    skills: Skills
    hybrid: Hybrid
    life: Lifetime
    schools: dict[str, School]
    services: Annotated[dict[str, Career], having("merchants")]
    soldiers: Military
    navy: Navy
    scouts: Scouts
    merchants: Merchants
    muster: Muster

    @property
    def skill_stats(self) -> dict[str, Stat]:
        """Every T4 skill in alphabetical order, with its usual characteristic."""
        return self.skills.stats

    @cached_property
    def corps(self) -> dict[str, Corps]:
        """By career."""
        return {id: getattr(self, career.corps) for id, career in self.services.items()}

    @cached_property
    def career_of(self) -> dict[str, str]:
        """By force."""
        return {force: id for id, career in self.services.items() for force in career.forces}

    def branch(self, service: Service) -> Branch:
        return self.corps[service.career].branches[service.branch]

    @cached_property
    def forces(self) -> dict[str, Force]:
        return {name: force for career in self.services.values() for name, force in career.forces.items()}

    @cached_property
    def schools_by_stage(self) -> dict[str, dict[str, School]]:
        stages = ("first", "graduated", "hired")
        return {when: {name: it for name, it in self.schools.items() if it.when == when} for when in stages}

    @cached_property
    def related(self) -> dict[str, set[str]]:
        """By career, those that share a tag with it."""
        tags = {id: set(career.tags) for id, career in self.services.items()}
        return {id: {other for other in tags if tags[id] & tags[other]} for id in tags}

    @cached_property
    def tests(self) -> Tests:
        return Tests(self)

    @cached_property
    def stations(self) -> Stations:
        return Stations(self)

    def holds(self, condition: str, life: Life) -> int:
        return self.tests[condition](life)

    @cached_property
    def dms(self) -> Callable[[DMs, Life], list[DM]]:
        """Those of a table's DMs whose conditions hold."""
        return self.tests.dms

    def basic_rank(self, service: Service) -> int:
        ranks = self.services[service.career].basic_ranks[: max(0, service.grade - OFFICER)]
        return ranks[-1] if ranks else 0

    @cached_property
    def taught(self) -> dict[str, dict[str, frozenset[str]]]:
        """By career and chart, the T4 skills that it can give."""
        choices = self.skills.choices
        return {
            career: {
                id: frozenset(it for row in chart.rows.values() for it in choices.get(row, ())).difference(
                    RAISES
                )
                for id, chart in corps.charts.items()
            }
            for career, corps in self.corps.items()
        }

    def faults(self, known: Known) -> Iterator[Fault]:
        for id, career in self.services.items():
            if career.corps == "soldiers" and not career.first_branches:
                yield Fault(f"services.{id}.first_branches", "a soldier needs an arm to join")
        needed = having("Free Trader").causes(self.merchants.branches, known)
        yield from (Fault("merchants.branches", cause) for cause in needed)
        forces = [id for career in self.services.values() for id in career.forces]
        skills = [skill for under_one in self.skills.by_stat.values() for skill in under_one]
        yield from (Fault("services", cause) for cause in shared_ids("forces", forces))
        yield from (Fault("skills.by_stat", cause) for cause in shared_ids("skills", skills))

    @model_validator(mode="after")
    def _nothing_points_at_a_missing_entry(self) -> Self:
        if faults := list(dict.fromkeys(broken_references(self))):
            raise ValueError("; ".join(faults))
        return self
