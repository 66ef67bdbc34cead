"""Worlds, and the sector that holds them."""

from dataclasses import dataclass, field

from offtime.model.ehex import value_of
from offtime.model.entity import Entity


@dataclass(kw_only=True)
class World(Entity):
    """Its id is its hex. An unknown digit reads as 0 here: ask `surveyed` before trusting a far world's."""

    KIND = "world"
    name: str
    """Never empty: a world that its file leaves nameless is called by its hex."""
    uwp: str
    bases: str = ""
    remarks: str = ""
    zone: str = ""
    """Empty for green, `A` for amber, `R` for red; files may hold other letters."""
    pbg: str = ""
    allegiance: str = ""
    stars: str = ""

    @property
    def hex(self) -> str:
        return self.id

    @property
    def surveyed(self) -> bool:
        return self.starport != "?" and all(value_of(d) is not None for d in self.uwp[1:7] + self.uwp[8])

    @property
    def starport(self) -> str:
        return self.uwp[0]

    @property
    def size(self) -> int:
        return value_of(self.uwp[1]) or 0

    @property
    def atmosphere(self) -> int:
        return value_of(self.uwp[2]) or 0

    @property
    def hydrographics(self) -> int:
        return value_of(self.uwp[3]) or 0

    @property
    def population(self) -> int:
        return value_of(self.uwp[4]) or 0

    @property
    def government(self) -> int:
        return value_of(self.uwp[5]) or 0

    @property
    def law(self) -> int:
        return value_of(self.uwp[6]) or 0

    @property
    def tech(self) -> int:
        return value_of(self.uwp[8]) or 0


@dataclass(kw_only=True)
class Sector(Entity):
    KIND = "sector"
    id: str = "sector"
    name: str
    subsectors: dict[str, str] = field(default_factory=dict)
