"""The powers near the party, and its standing with them."""

from offtime.engine.table import Table
from offtime.model.faction import HIGHEST_STANDING, Faction


def factions_near(table: Table) -> list[Faction]:
    return table.all(Faction, "near")


def seated_here(table: Table) -> list[Faction]:
    return table.all(Faction, "near", lambda it: it.hex == table.now.hex)


def change_standing(faction: Faction, change: int) -> None:
    faction.standing = max(-HIGHEST_STANDING, min(HIGHEST_STANDING, faction.standing + change))
