"""Somewhere on a world that has a name: a bar, a yard, a quarter."""

from dataclasses import dataclass

from offtime.model.entity import Entity


@dataclass(kw_only=True)
class Place(Entity):
    KIND = "place"
    name: str
    """As it reads in mid-sentence: `the Cold Gate`."""
    hex: str
    description: str = ""
    """As it reads after the name and a comma: `a pressure-suit repair shop`."""
    notes: str = ""

    @property
    def shelf(self) -> str:
        return self.hex
