from offtime.engine.table import Table
from offtime.model.character import Character


def wound(table: Table, who: Character, dice: list[int]) -> None:  # SEAM
    """Apply a wound taken outside a fight, with its aftermath. It may ask the player to confirm a death."""
    who.wounds["End"] = who.wounds.get("End", 0) + sum(dice)
