"""The schema of `data/story/`: people, reactions and the open-ended events."""

from functools import cached_property
from typing import Annotated

from pydantic import Field

from offtime.rulebook.schema import DiceTable, Notation, Schema, Sourced
from offtime.rulebook.sparks import Spark

Words = Annotated[list[str], Field(min_length=1)]


class Calling(Spark):
    """A line of work."""

    ladder: Words
    """Its roles, lowest first."""
    also: list[str] = []
    """Other roles at the foot of the ladder."""
    roves: bool = False
    """The work takes them from world to world."""
    career: str = ""
    """Which career gives them skills; with none, any."""


class Returns(Schema):
    circle: int
    days_per_weight: int
    most_offered: int
    days_per_parsec: int
    farthest: int
    settled_days: int
    percent: int
    percent_per_weight: int
    most_memories: int


class Years(Schema):
    age: Notation
    years_per_rung: int
    promoted: int
    promoted_per_weight: int
    moves: int
    rover_moves: int
    parsecs: int
    dies: dict[int, int]


class People(Sourced):
    returns: Returns
    years: Years
    callings: dict[str, Calling]

    @cached_property
    def _by_role(self) -> dict[str, Calling]:
        return {role.lower(): it for it in self.callings.values() for role in (*it.ladder, *it.also)}

    def calling(self, role: str) -> Calling:
        """A role that is on no ladder is a calling by itself."""
        return self._by_role.get(role.lower()) or Calling(ladder=[role])

    def above(self, role: str) -> list[str]:
        """The promotions open to someone in this role, in order."""
        ladder = self.calling(role).ladder
        lowered = [rung.lower() for rung in ladder]
        return ladder[lowered.index(role.lower()) + 1 if role.lower() in lowered else 1 :]


class Traits(Sourced):
    looks: Words
    manners: Words
    wants: Words


class Mood(Schema):
    word: str
    attacks: int | None = None
    """The throw on which they attack; 0 for at once."""


class Reactions(Sourced):
    table: DiceTable[Mood]
    veteran_terms: int
    veteran_careers: list[str]
    crowded_population: int
    business_skills: list[str]
    likes_from: int
    dislikes_from: int


class Threads(Sourced):
    lapse_quietly: list[str]
    soon_days: int


class Story(Schema):
    threads: Threads
    people: People
    traits: Traits
    reactions: Reactions
