"""A power near the party."""

from dataclasses import dataclass

from offtime.model.entity import Entity

HIGHEST_STANDING = 5


@dataclass(kw_only=True)
class Faction(Entity):
    KIND = "faction"
    name: str
    """As it reads in mid-sentence: `the Harrow Line`."""
    kind: str
    about: str = ""
    """As it reads after "a": `shipping line`."""
    hex: str
    """Its seat."""
    face: str = ""
    rival: str = ""
    standing: int = 0
    """The party's, with it."""
    aim: str = ""
    """The thread of what it is after, whose clock moves each month."""
    near: bool = True
    """Only those near the party move."""

    @property
    def shelf(self) -> str:
        return "near" if self.near else "far"
