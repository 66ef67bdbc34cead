"""How a traveller's wounds are mending, and which drugs a world allows."""

from dataclasses import dataclass, field

from offtime.model.entity import Entity


@dataclass(kw_only=True)
class Injury(Entity):
    """Its id is the character's. The points lost are in `Character.wounds`."""

    KIND = "injury"
    serious: bool = False
    heals_on: int | None = None
    """None while a serious wound waits for a doctor."""
    aided: bool = False
    """Emergency aid has been tried."""
    advised: str = ""
    """The hex where treatment was last turned down, or not to be had, so that it is not raised again."""


@dataclass(kw_only=True)
class DrugLaws(Entity):
    """Its id is the world's hex. Each drug is thrown for once."""

    KIND = "drug_laws"
    legal: dict[str, bool] = field(default_factory=dict)
