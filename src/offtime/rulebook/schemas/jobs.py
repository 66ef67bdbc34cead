"""The schema of `data/jobs/`: ordinary work, patrons and their missions, and errands."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, PositiveInt, model_validator

from offtime.rulebook.schema import DiceTable, Notation, Schema, Sourced
from offtime.rulebook.schemas.sparks import Spark

Words = Annotated[list[str], Field(min_length=1)]
Six = Field(min_length=6, max_length=6)
Risk = Literal["", "hurt", "wound", "law", "cost", "days", "fight", "grudge"]


class Post(Spark):
    name: str
    skills: list[str] = []
    """Any one will do; with none, anyone can."""
    cr: int = 0
    soc: int = 0
    """For genteel work, the least Social Standing. The wage then follows Soc."""
    weeks: Words
    """What a week of it was like."""


class Luck(Schema):
    percent: int
    lines: list[str] = []


class Work(Sourced):
    per_level: int
    per_soc_squared: int
    starport_percent: dict[str, int]
    choose_among: PositiveInt
    comfortable_weeks: int
    """With this many weeks of upkeep in hand, a traveller's default is no longer to work."""
    left_to_the_player: list[str]
    """Kinds of thread that no default pursues."""
    luck: DiceTable[Luck]
    posts: dict[str, Post]


class Training(Sourced):
    weeks_per_half: int
    """Times the level being studied for."""
    tuition: int
    highest_level: int
    skills: list[str]


class SearcherDM(Schema):
    """Applies to a searcher with one of the careers, or the Soc, or a level in the skill."""

    dm: int
    careers: list[str] = []
    soc: int = 0
    skill: str = ""


class PatronList(Sourced):
    title: str
    rows: Annotated[list[Annotated[list[str], Six]], Six]
    first_die: list[SearcherDM]
    second_die: list[SearcherDM]


class Patrons(Schema):
    lists: dict[str, PatronList]
    circles: dict[str, Words]
    errand_roles: dict[str, Words]


class Task(Schema):
    by: Words
    """Skills, or bare characteristics. The party uses whichever gives it the best chance."""
    difficulty: str = "average"


class Terms(Sourced):
    by_reaction: dict[int, int]
    keen_percent: int
    percent_a_companion: int
    cr_a_parsec: int
    days: Notation
    away_percent: int
    parsecs: int
    days_away: int
    days_a_parsec: int
    not_again_for: PositiveInt
    """How many other offers must come before a mission is repeated, if the world allows."""
    most_jobs: int
    accept_on: int
    haggle: Task
    haggle_won: int
    haggle_lost: int
    size_up: Task
    difficulties: Words
    edge: int
    tries: int
    hurt: Notation
    wound: Notation
    cost: Notation
    fine: Notation
    delay: Notation
    gift: Notation
    note_days: Notation
    note_honoured: int
    stand_in_purse: int


class Way(Schema):
    label: str
    by: Words
    risk: Risk
    won: str
    lost: str


class Scene(Schema):
    text: str
    ways: Annotated[list[Way], Field(min_length=1)]


class Twist(Schema):
    kind: str
    truth: str
    labels: dict[str, str] = {}
    lines: dict[str, str] = {}
    """With `labels`, this twist's own words for its kind's choices."""
    foes: str = ""
    gift: str = ""


class Mission(Spark):
    """Its text may name {patron}, {mark}, {thing}, {world} and {who}. With no scenes, it is an errand."""

    title: str
    patrons: Words
    """Circles of patrons, or a kind of errand."""
    fee: int = 0
    away: bool = False
    shady: bool = False
    mark: str
    """The role of the other person in it."""
    mark_age: int = 0
    """Where the story needs them old or young."""
    offence: str = "a breach of the peace"
    things: Words
    pitch: str
    errand: str
    arrival: str = ""
    failure: str = ""
    scenes: list[Scene] = []
    twists: Annotated[list[Twist], Field(min_length=1)]


class Folio(Sourced):
    missions: dict[str, Mission]


class Ending(Schema):
    pay: int = 0
    patron: int = 0
    mark: int = 0
    risk: Risk = ""
    note: bool = False
    """The fee is owed, and may be paid later."""
    failed: bool = False
    line: str = ""


class Choice(Schema):
    label: str = ""
    by: list[str] = []
    fight: bool = False
    appeal: int = 10
    won: Ending
    lost: Ending = Ending(failed=True)


class TwistKind(Schema):
    title: str
    crooked: bool = False
    """Sizing the patron up shows that something is being kept back."""
    choices: Annotated[dict[str, Choice], Field(min_length=1)]


class Twists(Sourced):
    kinds: dict[str, TwistKind]


class Jobs(Schema):
    work: Work
    training: Training
    patrons: Patrons
    terms: Terms
    twists: Twists
    missions: dict[str, Folio]

    @cached_property
    def by_id(self) -> dict[str, Mission]:
        return {id: mission for folio in self.missions.values() for id, mission in folio.missions.items()}

    @model_validator(mode="after")
    def _twists_are_of_known_kinds(self) -> Self:
        for id, mission in self.by_id.items():
            if unknown := {twist.kind for twist in mission.twists} - set(self.twists.kinds):
                raise ValueError(f"mission {id} has a twist of the unknown kind {min(unknown)}")
        return self
