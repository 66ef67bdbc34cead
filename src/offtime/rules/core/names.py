"""Names for people and ships."""

from offtime.engine.table import Table
from offtime.model.character import Pronoun


def roll_person(table: Table, pronoun: Pronoun | None = None) -> tuple[str, Pronoun]:
    names = table.rules.names
    pronouns: tuple[Pronoun, ...] = ("she", "he")
    pronoun = pronoun or table.pick("pronoun", pronouns)
    given = {"she": names.she, "he": names.he}.get(pronoun) or names.she + names.he
    return f"{table.pick('given name', given)} {table.pick('family name', names.family)}", pronoun


def roll_ship_name(table: Table) -> str:
    names = table.rules.names
    return f"{table.pick('ship name', names.ship_first)} {table.pick('ship name', names.ship_second)}"
