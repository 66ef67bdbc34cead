"""The schemas of what the careers share: the hybrid system, schools, ageing, honours and mustering out."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from offtime.model.career import Verdict
from offtime.model.character import Stat
from offtime.model.records import DM
from offtime.rulebook.references import ArmourId, DesignId, StepName, WareId, WeaponId, having
from offtime.rulebook.schema import NO_DMS, DiceTable, Notation, Schema, Sourced
from offtime.rulebook.schemas.careers.conditions import Condition, DMs
from offtime.rulebook.schemas.careers.corps import Chart, DieTarget, Grade, Throw
from offtime.rulebook.schemas.careers.skills import Names

Positive = Annotated[int, Field(gt=0, le=100)]
Bands = Annotated[dict[int, DM], Field(min_length=1)]


class SchoolFormula(Schema):
    reason: str
    target_from: int
    divisor: Positive


class Options(Schema):
    duty_decoration: int
    course_failed_by: int
    attache_promotion_dm: int
    attache_skills: Names


class Hybrid(Sourced):
    levels: DiceTable[Annotated[float, Field(ge=0, le=20, multiple_of=0.5)]]
    terms: Bands
    targets: Bands
    officer_promoted: DM
    nco_promoted: DM
    no_skill: DM
    automatic: DM
    school: SchoolFormula
    related_divisor: Positive
    options: Options

    @cached_property
    def worked_out(self) -> dict[tuple[object, ...], list[DM]]:
        """The DMs of each kind of year that has been played under these tables."""
        return {}


class Cadets(Schema):
    admission: Throw
    careers: Names


class School(Sourced):
    when: Literal["first", "graduated", "hired"] = "first"
    needs: Condition = ""
    admits: Condition = ""
    """Who is let in without a throw."""
    years: Positive = 4
    credentials: list[str] = []
    admission: Throw
    success: Throw
    cadets: dict[str, Cadets] = {}
    education: Notation | None = None
    education_dms: DMs = {}
    honours: Throw | None = None
    automatic: list[str] = []
    target: DieTarget = 6
    skills: list[str] = []
    honours_skills: list[str] = []
    department_rolls: int = 0
    commission: Grade | None = None
    careers: list[str] = []
    branches: dict[str, str] = {}
    drafts_into: str = ""
    """The force that takes those who fail."""


class Background(Sourced):
    rolls: Annotated[int, Field(ge=0, le=8)]
    skills: Names
    familiar: dict[str, Condition]


class Ageing(Sourced):
    every: Positive
    crisis: int
    ages: Annotated[dict[int, dict[Stat, tuple[int, int]]], Field(min_length=1)]

    @cached_property
    def begins(self) -> int:
        return min(self.ages)

    def throws_at(self, age: int) -> dict[Stat, tuple[int, int]]:
        """For each characteristic, the target and what missing it costs."""
        return self.ages[max([start for start in self.ages if start <= age])]


class BrowniePoints(Sourced):
    term: int
    graduation: int
    honours: int
    special_duty: int


class Medal(Schema):
    title: str
    won: str
    """As it reads after "won"."""
    margin: int
    brownie_points: int
    promotion_dm: int


class Decorations(Sourced):
    most_traded: Annotated[int, Field(ge=0, le=10)]
    medals: Annotated[dict[str, Medal], Field(min_length=1)]
    """Lowest first."""


class Sentence(Schema):
    verdict: Verdict
    promotion_dm: int = 0
    grades: int = 0
    months: Notation = "0"
    years: Notation = "0"
    guards: Notation = "0"
    bounty: int = 0


class Warrant(Sourced):
    weeks: Notation
    hunters: Notation
    weapon: WeaponId
    armour: ArmourId


class Court(Sourced):
    missed_by: int
    acquittal: Throw
    dms: DMs
    sentence: DiceTable[Sentence]


class Rivals(Sourced):
    from_grade: Grade
    missed_by: int


class Autoplay(Sourced):
    stays_after_term: Annotated[list[int], Field(min_length=1)]
    fair_chance: int
    tries_school: int
    changes_branch: int
    second_career: int
    second_career_until: int
    points_kept: int
    points_spent: int


class Lifetime(Sourced):
    first_age: Positive
    term_years: Positive
    last_term: Positive
    forced_reenlistment: Annotated[int, Field(ge=7)]
    """Any lower, and most careers would never end."""
    between_careers: StepName
    at_the_end: StepName
    draft: Annotated[DiceTable[str], NO_DMS]
    background: Background
    ageing: Ageing
    brownie_points: BrowniePoints
    decorations: Decorations
    court: Court
    warrant: Warrant
    rivals: Rivals
    autoplay: Autoplay


class Muster(Sourced):
    most_cash_rolls: int
    rank_rolls: Annotated[list[int], Field(min_length=7, max_length=7)]
    """Extra rolls, by Book 1 rank."""
    dishonour_costs: int
    pension_terms: int
    pension: int
    pension_rise: int
    ship_repeat_years: int
    ship_mortgage_years: int
    owner: Condition
    """Who leaves with a free trader without rolling for it."""
    passages: dict[str, WareId]
    ships: Annotated[dict[str, DesignId], having("Scout Ship", "Free Trader")]
    weapons: dict[str, Annotated[list[WareId], Field(min_length=1)]]
    cash: dict[str, Chart[int]]
    benefits: dict[str, Chart[str]]
