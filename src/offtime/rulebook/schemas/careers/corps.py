"""The schemas of the careers themselves: `services.toml`, and one file for each corps."""

from typing import Annotated, Generic, Literal, TypeVar

from pydantic import Field

from offtime.rulebook.references import Skill
from offtime.rulebook.schema import DiceTable, Schema, Sourced
from offtime.rulebook.schemas.careers.conditions import Condition, DMs
from offtime.rulebook.schemas.careers.skills import Names

T = TypeVar("T")
Grade = Annotated[str, Field(pattern=r"^(E[1-9]|O[0-9]|O10)$")]
DieTarget = Annotated[int, Field(ge=1, le=6)]


class Throw(Schema):
    target: int
    dms: DMs = {}


class Chart(DiceTable[T], Generic[T]):
    open_to: Condition = ""
    dms: DMs = {}
    optional_dms: DMs = {}
    """The player may take one of these. Autoplay takes the first that holds."""


class Assignment(Schema):
    """The targets for a year. None means that there is no throw: survival is certain, and nothing is won."""

    survival: int | None = None
    decoration: int | None = None
    promotion: int | None = None
    enlisted_only: bool = False
    """Its promotion is closed to officers."""
    skill: int | None = None
    bonus: int | None = None
    automatic: list[str] = []
    second_skill: bool = False


class Rank(Schema):
    grade: Grade
    exam: int
    needs: Condition = ""


class Branch(Schema):
    """An arm, branch, office or department. The fields from `skills` to `school` name charts."""

    open_to: Condition = ""
    """Who may join it without having qualified at a school."""
    skills: str
    tables: list[str] = []
    post: str = ""
    assignment: str = ""
    school: str = ""
    training: list[str] = []
    command: int = 0
    position: dict[str, int] = {}
    position_dms: DMs = {}
    survival_dms: DMs = {}
    decoration_dms: DMs = {}
    promotion_dms: DMs = {}
    skill_dms: DMs = {}
    bonus_dms: DMs = {}
    assignments: dict[str, Assignment]
    ranks: dict[str, Rank] = {}


class Duty(Schema):
    """A special duty or school."""

    school: bool = False
    automatic: list[str] = []
    """Each is a skill, a chart, `branch` for the character's own chart, or charts joined by `or`."""
    target: DieTarget = 6
    skills: list[str] = []
    """In the older rules each is gained on `target` or more, on one die."""
    does: Literal["", "cross_train", "commission", "attache", "examine"] = ""
    qualifies: str = ""
    transfer: str = ""


class Corps(Sourced):
    branches: dict[str, Branch]
    branches_are: str
    """What this corps calls one."""
    duties: dict[str, Duty]
    charts: dict[str, Chart[str]]
    tables: list[str]
    """The skill charts for every branch."""
    nco: Grade
    training: list[str] = []
    promotion_teaches: bool = False
    """In the older rules, a promotion gives a skill roll."""


class Military(Corps):
    combat: list[str]
    purple_heart: list[str]
    instructor_level: int
    instructor_returns: bool = False
    """Only somebody who has been there before is asked to teach."""
    attache_counts: bool = False
    """An attache's promotion is the officer's one for the term."""
    medals_promote: bool = False


class Navy(Military):
    oldest_candidate: int
    """Anybody older must roll officer training twice running."""
    retention: DieTarget
    chooses_branch: Condition
    command_dms: DMs


class Scouts(Corps):
    detached_duty: Throw


class Seniority(Sourced):
    """An enlisted merchant's DM on the first throw for skill levels in each term."""

    reason: str
    value: int


class StandBy(Sourced):
    """What a former merchant pays for a berth that would otherwise go empty."""

    berth: str
    percent: Annotated[int, Field(ge=1, le=100)]


class Merchants(Corps):
    seniority: Seniority
    stand_by: StandBy
    exam_dms: DMs
    second_skill_margin: int
    probation_years: int
    senior: Grade
    senior_branch: str
    rethrows: Condition
    """Who may throw the year's assignment again."""


class Force(Schema):
    """What a character enlists in: the Army, one of the navies, a kind of merchant line."""

    enlist: Throw
    needs: Condition = ""
    automatic: Condition = ""
    """Who is taken without a throw, besides those with a commission."""
    top: Grade = "O10"
    muster: str
    size: Literal["", "large", "small", "free"] = ""


class Tradition(Schema):
    instead_of: Skill
    skill: Skill
    escape: Throw


class Career(Sourced):
    title: str
    corps: Literal["soldiers", "navy", "scouts", "merchants"]
    tags: list[str]
    forces: Annotated[dict[str, Force], Field(min_length=1)]
    first_branches: list[str] = []
    reenlist: Throw
    tradition: Tradition | None = None
    pension: bool = True
    enlisted: Annotated[Names, Field(min_length=9, max_length=9)]
    officers: list[str]
    """Titles from O1."""
    basic_ranks: list[Annotated[int, Field(ge=0, le=6)]]
    """The Book 1 rank of each grade from O1."""
