"""A member of the cast."""

from dataclasses import dataclass

from offtime.model.character import Pronoun
from offtime.model.entity import Entity


@dataclass(kw_only=True)
class Person(Entity):
    KIND = "person"
    name: str
    pronoun: Pronoun
    role: str
    """As it reads after "a": `police officer`."""
    home: str
    alive: bool = True

    @property
    def shelf(self) -> str:
        return self.home if self.alive else "dead"
