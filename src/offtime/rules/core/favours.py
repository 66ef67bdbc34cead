"""A favour owed to a traveller."""

from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.person import Person
from offtime.model.thread import Favour
from offtime.rules.core.threads import open_thread


def owe_favour(table: Table, person: Person, who: Character, parent: str = "") -> Favour:
    """It can be called in from any world: they write, or know someone there."""
    text = table.say("contact.favour.thread", person=person, role=person.role, who=who)
    due = table.now.day + table.rules.story.contacts.favour_days
    return open_thread(table, Favour(text=text, person=person.id, character=who.id, due=due, parent=parent))
