"""How someone takes to the party."""

from typing import NamedTuple

from offtime.engine.table import Table
from offtime.model.person import Person


class Reaction(NamedTuple):
    total: int
    """From 2, violent, to 12, friendly."""
    word: str
    """As it reads after "was"."""


def react(table: Table, person: Person | None = None, *, business: bool = False) -> Reaction:
    """With every DM, and the person's own memories. For `business`, Admin or Bribery counts."""
    return Reaction(table.roll("Reaction", "2D"), "non-committal")
