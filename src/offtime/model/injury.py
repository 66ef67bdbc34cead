"""How a traveller's wounds are mending."""

from dataclasses import dataclass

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
