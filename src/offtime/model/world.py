"""Worlds, and the sector that holds them."""

from dataclasses import dataclass, field

from offtime.model.ehex import value_of
from offtime.model.entity import Entity

DIGIT_PLACES = {
    "size": 1,
    "atmosphere": 2,
    "hydrographics": 3,
    "population": 4,
    "government": 5,
    "law": 6,
    "tech": 8,
}
NAVAL_BASES = frozenset("NKD")
SCOUT_BASES = frozenset("SWV")
Route = tuple[int, int, int, int]
"""The column and row of each end. One end may lie outside the sector."""


@dataclass(kw_only=True)
class World(Entity):
    """Its id is its hex. An unknown digit reads as 0 here: ask `surveyed` before trusting a far world's."""

    KIND = "world"
    name: str
    """Never empty: a world that its file leaves nameless is called by its hex."""
    uwp: str
    bases: str = ""
    """One letter a base, as in T5: `NS` is a naval and a scout base. `P` is for pirates."""
    remarks: str = ""
    zone: str = ""
    """Empty for green, `A` for amber, `R` for red; files may hold other letters."""
    pbg: str = ""
    """A list that only marks whether there is a gas giant gives `??1` or `??0`."""
    allegiance: str = ""
    stars: str = ""

    @property
    def hex(self) -> str:
        return self.id

    @property
    def surveyed(self) -> bool:
        return self.starport != "?" and None not in map(value_of, self.uwp[1:7] + self.uwp[8])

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

    def digit(self, name: str) -> int | None:
        """One of `DIGIT_PLACES`, or None while it is unknown."""
        return value_of(self.uwp[DIGIT_PLACES[name]])

    @property
    def inhabitants(self) -> int:
        """A multiplier that is 0 or unknown is read as 1."""
        return max(self._pbg(0), 1) * int(10**self.population) if self.population else 0

    @property
    def belts(self) -> int:
        return self._pbg(1)

    @property
    def gas_giants(self) -> int:
        return self._pbg(2)

    @property
    def gas_giant(self) -> bool | None:
        """None while nobody knows."""
        count = value_of(self.pbg[2:3])
        return None if count is None else count > 0

    @property
    def naval_base(self) -> bool:
        return not NAVAL_BASES.isdisjoint(self.bases)

    @property
    def scout_base(self) -> bool:
        return not SCOUT_BASES.isdisjoint(self.bases)

    @property
    def other_bases(self) -> bool:
        return not (NAVAL_BASES | SCOUT_BASES).issuperset(self.bases)

    @property
    def client_state(self) -> bool:
        return self.allegiance.startswith("Cs")

    @property
    def unaligned(self) -> bool:
        return self.allegiance.startswith("Na")

    @property
    def aligned(self) -> bool:
        """Part of an interstellar state. `XXXX`, `--` and `??` mean unclaimed or unknown."""
        return bool(self.allegiance.strip("X-?")) and not (self.client_state or self.unaligned)

    @property
    def amber(self) -> bool:
        """Also the Zhodani zone for unabsorbed worlds."""
        return self.zone in ("A", "U")

    @property
    def red(self) -> bool:
        """Also the Zhodani zone for forbidden worlds."""
        return self.zone in ("R", "F")

    @property
    def anomaly(self) -> bool:
        return "{anomaly}" in self.remarks.lower()

    def _pbg(self, place: int) -> int:
        return value_of(self.pbg.ljust(3, "?")[place]) or 0


@dataclass(kw_only=True)
class Landfall(Entity):
    """Its id is the hex of a world that the party has been to."""

    KIND = "landfall"


@dataclass(kw_only=True)
class Sector(Entity):
    KIND = "sector"
    id: str = "sector"
    name: str
    subsectors: dict[str, str] = field(default_factory=dict)
    """Names by letter."""
    routes: list[Route] = field(default_factory=list)
    borders: list[list[tuple[int, int]]] = field(default_factory=list)
    """The column and row of each hex that a border holds. Some lie just outside the sector."""
    allegiances: dict[str, str] = field(default_factory=dict)
    """Names by code."""
    credits: str = ""
    anomalies: list[World] = field(default_factory=list)
    """Stations and rogue stars. They are on the chart, but nobody can trade or book passage there."""
