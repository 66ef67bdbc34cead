"""A player character, or anyone else who needs full characteristics and skills."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from offtime.model.career import Course, Gain, Service
from offtime.model.ehex import ehex
from offtime.model.entity import Entity
from offtime.model.item import Item

Stat = Literal["Str", "Dex", "End", "Int", "Edu", "Soc"]
STATS: tuple[Stat, ...] = ("Str", "Dex", "End", "Int", "Edu", "Soc")
HIGHEST_SCORE = 15
Pronoun = Literal["she", "he", "they"]
PRONOUNS: dict[str, Pronoun] = {it: it for it in get_args(Pronoun)}
"""By itself, for reading an answer."""


@dataclass(slots=True)
class Youth:
    """What a character had on coming of age."""

    age: int
    scores: dict[Stat, int]
    gains: list[Gain]


@dataclass(kw_only=True)
class Character(Entity):
    KIND = "character"
    name: str
    title: str = ""
    """Such as `Sir` or `Dr`. A rank belongs to a career."""
    pronoun: Pronoun = "they"
    age: int = 18
    birthday: int = 0
    """The day on which they are next a year older; set when they join the party."""
    alive: bool = True
    scores: dict[Stat, int]
    skills: dict[str, int] = field(default_factory=dict)
    """Half levels, by T4 name (ruling B15)."""
    careers: list[Service] = field(default_factory=list)
    youth: Youth | None = None
    schooling: list[Course] = field(default_factory=list)
    homeworld: str = ""
    cash: int = 0
    """What they bring to a campaign. Joining the party moves it into their account."""
    tas: bool = False
    """A member of the Travellers' Aid Society."""
    tas_refused: bool = False
    ship: str = ""
    """A ship won on mustering out and not yet claimed, by its id among the standard ships."""
    ship_years_paid: int = 0
    kit: list[Item] = field(default_factory=list)
    wounds: dict[Stat, int] = field(default_factory=dict)
    """Points lost from Str, Dex and End."""
    ageless_until: int = 0
    """An anagathic is at work until this day."""
    away_until: int = 0
    """Out of play until this day, as in hospital (ruling A18)."""
    notes: str = ""
    """The player's own."""

    @property
    def upp(self) -> str:
        return "".join(ehex(self.scores[stat]) for stat in STATS)

    def level(self, skill: str) -> int:
        """Whole levels. Unskilled is also 0: test `skill in skills` where that matters."""
        return self.skills.get(skill, 0) // 2

    def current(self, stat: Stat) -> int:
        return max(0, self.scores[stat] - self.wounds.get(stat, 0))


def skill_label(skill: str, halves: int) -> str:
    """The article's notation: 0.5 is `Rifle-0`, and 1.5 is `Rifle-(1)` (ruling B16)."""
    level, half = divmod(halves, 2)
    return f"{skill}-({level})" if half and level else f"{skill}-{level}"
