"""Things that a character owns."""

from dataclasses import dataclass
from typing import Literal

ItemKind = Literal["weapon", "armour", "ammunition", "gear", "medical", "vehicle", "curio", "ticket"]
Condition = Literal["working", "broken", "ruined"]


@dataclass(kw_only=True)
class Item:
    id: str
    name: str
    """As it reads in mid-sentence after "a": `automatic pistol`, `set of lockpicks`."""
    kind: ItemKind = "gear"
    what: str = ""
    """Its id in the price list, if it is there."""
    value: int = 0
    """The base cost of one."""
    kg: float = 0
    quantity: int = 1
    condition: Condition = "working"
    contraband: bool = False
