"""A world's animals."""

from dataclasses import dataclass, field

from offtime.model.entity import Entity


@dataclass(kw_only=True)
class Species:
    name: str
    looks: str = ""
    """As it reads after "was"."""
    category: str
    type: str
    attribute: str = ""
    number: str = "1"
    """The dice for how many are met."""
    kg: int
    hits: tuple[int, int]
    """The wounds that drop it, and the further wounds that kill it."""
    armour: str = "none"
    armour_dm: int = 0
    weapons: dict[str, int]
    """Each with its DM to hit."""
    wounds: int
    attack: int
    flee: int
    """With `attack`, a target on 2D, or 0 where its type has a condition instead."""
    speed: int

    @property
    def flies(self) -> bool:
        return self.attribute in ("flyer", "triphibian")


@dataclass(kw_only=True)
class Fauna(Entity):
    """Its id is the world's hex. A row of a terrain's table is built when it first comes up, and kept."""

    KIND = "fauna"
    CHANGES_WHEN_READ = True
    terrains: list[str]
    species: dict[str, Species] = field(default_factory=dict)
    """By terrain and row: `forest:7`."""
