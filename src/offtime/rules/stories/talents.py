"""What someone in the cast can do, read from their own sheet: for the party, or against it."""

from collections.abc import Iterable
from dataclasses import replace

from offtime.engine.table import Table
from offtime.model.character import STATS, Character
from offtime.model.person import Person
from offtime.rules.careers.generate import sheet_of
from offtime.rules.core.circle import faces
from offtime.rules.core.party import join


def best_of(table: Table, person: Person, among: Iterable[str] = ()) -> tuple[int, str]:
    """Their best level, and its name, among these skills and characteristics, or else all their skills."""
    sheet, rules = sheet_of(table, person), table.rules.story.contacts

    def level(name: str) -> int:
        stat = next((it for it in STATS if it == name), None)
        return (sheet.scores[stat] - rules.ordinary) // rules.points_a_level if stat else sheet.level(name)

    return max(((level(it), it) for it in among or sheet.skills), default=(0, ""))


def enlist(table: Table, person: Person) -> Character:
    """They become a traveller, with their own kit and money."""
    sheet = sheet_of(table, person)
    kit = [replace(item, id=table.new_id("i")) for item in sheet.kit]
    who = table.add(replace(sheet, id=table.new_id("c"), kit=kit))
    person.joined, person.sheet = who.id, None
    faces(table).pop(person.id, None)
    table.log("happening.join.joined", kind="party", person=person)
    join(table, who)
    return who
