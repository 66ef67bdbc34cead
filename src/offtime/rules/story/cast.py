"""Everyone the party has met."""

from offtime.engine.table import Table
from offtime.model.person import Person
from offtime.model.records import Appearance
from offtime.rules.names import roll_person


def someone(table: Table, role: str, what: str) -> Person:
    """Whoever a scene needs, recorded as appearing for `what`. It may ask the player, so queue the scene."""
    person = stranger(table, role)
    appear(table, person, what)
    return person


def stranger(table: Table, role: str) -> Person:
    name, pronoun = roll_person(table)
    return table.add(Person(id=table.new_id("p"), name=name, pronoun=pronoun, role=role, home=table.now.hex))


def appear(table: Table, person: Person, what: str) -> None:
    table.record(Appearance(table.now.day, table.now.hex, person.id, what))


def remember(table: Table, person: Person, change: int, why: str) -> None:
    """A favour (above 0) or a grudge (below) that this person will hold, from -3 to 3. `why` is a clause."""
