"""The schema of `data/jobs/`: ordinary work, patrons and their missions, and errands."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated

from pydantic import Field, PositiveInt

from offtime.rulebook.packs import Fault
from offtime.rulebook.proving import plot_faults
from offtime.rulebook.references import Difficulty, Known, Skill, StepName, shared_ids, slots, step_given
from offtime.rulebook.schema import DiceTable, Notation, Schema, Sourced
from offtime.rulebook.schemas.missions import Folio, Mission, Risks, Twist, Twists, as_plot
from offtime.rulebook.schemas.plots import LATE, OFFER, Outcome, Plot, Role, Scene
from offtime.rulebook.schemas.sparks import WorldSpark

Words = Annotated[list[str], Field(min_length=1)]
Six = Field(min_length=6, max_length=6)


class Post(WorldSpark):
    name: str
    skills: list[Skill] = []
    """Any one will do; with none, anyone can."""
    cr: int = 0
    soc: int = 0
    """For genteel work, the least Social Standing. The wage then follows Soc."""
    weeks: Annotated[list[Annotated[str, slots("{who.they}")]], Field(min_length=1)]
    """What a week of it was like."""


class Luck(Schema):
    percent: int
    lines: list[Annotated[str, slots("{who.they}")]] = []


class Work(Sourced):
    per_level: int
    per_soc_squared: int
    starport_percent: dict[str, int]
    choose_among: PositiveInt
    comfortable_weeks: int
    """With this many weeks of upkeep in hand, a traveller's default is no longer to work."""
    pressing: list[str]
    """Kinds of thread that come before a living."""
    left_to_the_player: list[str]
    """Kinds of thread that no default pursues."""
    luck: DiceTable[Luck]
    posts: dict[str, Post]


class Training(Sourced):
    weeks_per_half: int
    """Times the level being studied for."""
    tuition: int
    highest_level: int
    skills: list[Skill]


class SearcherDM(Schema):
    """Applies to a searcher with one of the careers, or the Soc, or a level in the skill."""

    dm: int
    careers: list[str] = []
    soc: int = 0
    skill: Skill = ""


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
    by: Annotated[list[Skill], Field(min_length=1)]
    """Skills, or bare characteristics. The party uses whichever gives it the best chance."""
    difficulty: Difficulty = "average"


class Terms(Risks):
    by_reaction: dict[int, int]
    keen_percent: int
    percent_a_companion: int
    cr_a_parsec: int
    days: Notation
    away_percent: int
    parsecs: int
    days_away: int
    days_a_parsec: int
    most_jobs: int
    accept_on: int
    haggle: Task
    haggle_won: int
    haggle_lost: int
    size_up: Task
    fine: Notation
    grave_fine: Notation
    grave_offences: list[str]
    """An offence is grave if it holds one of these."""
    offer: Annotated[str, step_given("thread_id")]
    again: dict[str, StepName]
    """By occasion, the step that rolls another offer."""
    stand_in_purse: int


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

    def occasions_of(self, mission: Mission) -> list[str]:
        return [it if it in self.patrons.errand_roles else "patron" for it in mission.patrons]

    def plot_of(self, mission: Mission) -> Plot | None:
        """None if a pack has taken away a kind of twist that it needs."""
        sound = all(it.kind in self.twists.kinds for it in mission.twists)
        return as_plot(mission, self.twists, self.terms) if sound else None

    def offered(self, plot: Plot) -> Plot:
        """Any plot with a pitch has a patron and a world, begins with an offer, and can run out of time."""
        where = Role.model_validate({"is": "near" if plot.away else "here"})
        cast = {"world": where, "patron": Role(role=["any"]), **plot.cast}
        scenes = {OFFER: Scene(does=Outcome(then=self.terms.offer)), **plot.scenes}
        scenes.setdefault(LATE, Scene(does=self.twists.late))
        about, kind = plot.about or "patron", plot.kind or "job"
        return plot.model_copy(update={"cast": cast, "scenes": scenes, "about": about, "kind": kind})

    def faults(self, known: Known) -> Iterator[Fault]:
        ids = [id for folio in self.missions.values() for id in folio.missions]
        yield from (Fault("missions", cause) for cause in shared_ids("missions", ids))
        for id, kind in self.twists.kinds.items():
            twist = Twist(kind=id, truth="", labels=dict.fromkeys(kind.choices, "Choose"))
            sample = Mission(
                title="", patrons=[""], mark="any", things=[""], pitch=".", errand=".", twists=[twist]
            )
            plot = as_plot(sample, self.twists, self.terms).model_copy(update={"patrons": []})
            for at, cause in plot_faults("", plot, known, {}):
                yield Fault(f"twists.kinds.{id}.choices.{at.rpartition('ways.')[2]}", cause)
