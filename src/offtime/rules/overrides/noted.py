"""What the player writes of: new names in a note, and people who are on their mind."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.entity import Entity
from offtime.model.person import Person
from offtime.model.ship import Ship
from offtime.model.story import Lately
from offtime.model.thread import Thread
from offtime.rulebook.prose import capital
from offtime.rules.core.circle import keep_in_mind
from offtime.rules.core.strangers import LONGEST_NAME
from offtime.rules.core.threads import open_thread
from offtime.rules.overrides.oracle_results import name_and_rest, person_called, place_called, split_at_name


def make(table: Table, kind: str, words: str) -> Entity:
    """A person, a place or a thread. With no `kind`, whichever the words look like."""
    kind = kind or _looks_like(table, words)
    if kind == "thread":
        return open_thread(table, Thread(text=capital(words)))
    name, rest = split_at_name(words)
    if len(name) > LONGEST_NAME:
        table.refuse("oracle.noted.too_long", most=LONGEST_NAME)
    if kind == "place":
        return place_called(table, name, rest, table.world)
    person = person_called(table, capital(name), rest, table.world)
    if {*table.rules.text("oracle.noted.dead")} & {*rest.lower().rstrip(".").split(", ")}:
        person.alive, person.died = False, table.now.day
    return person


def _looks_like(table: Table, words: str) -> str:
    name = name_and_rest(words)[0].lower().split()
    if not name or words.endswith("?"):
        return "thread"
    is_place = name[0] == "the" or (name[1:] and name[-1] in table.rules.text("oracle.noted.places"))
    return "place" if is_place or any(map(str.isdecimal, name)) else "person"


@step("note.heard")
def heard(table: Table, people: list[str]) -> None:
    """Those in the latest notes, oldest first. Even someone long forgotten comes back to mind."""
    (table.find(Lately) or table.add(Lately())).written = people
    aboard = {hand.who for hand in ship.crew} if (ship := table.find(Ship)) else set()
    for person in filter(None, (table.find(Person, id) for id in people if id not in aboard)):
        # A note can outlast the undoing of the day on which it was written.
        person.seen, person.met = min(person.seen, table.now.day), min(person.met, table.now.day)
        keep_in_mind(table, person)
