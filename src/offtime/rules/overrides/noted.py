"""What the player writes of: new names in a note, and people who are on their mind."""

from collections.abc import Iterable

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.entity import Entity
from offtime.model.faction import Faction
from offtime.model.naming import SAID_TO_BE_DEAD, Bracket, brackets, folded, trimmed
from offtime.model.person import Person
from offtime.model.place import Place
from offtime.model.ship import Ship
from offtime.model.story import Lately
from offtime.model.thread import Thread
from offtime.model.world import World
from offtime.rulebook.prose import capital, family_name, first_name
from offtime.rules.core.circle import keep_in_mind, unclaimed, written_to_be
from offtime.rules.core.strangers import LONGEST_NAME
from offtime.rules.core.threads import all_threads, open_thread
from offtime.rules.overrides.oracle_results import name_and_rest, person_called, place_called, split_at_name

MOST_MADE = 50


def make(table: Table, kind: str, words: str) -> Entity:
    """A person, a place or a thread. With no `kind`, whichever the words look like."""
    kind = kind or _looks_like(table, words)
    if kind == "thread":
        return open_thread(table, Thread(text=capital(words)))
    name, rest = split_at_name(words)
    if kind == "place":
        return place_called(table, name, rest, table.world)
    person = person_called(table, capital(name), rest, table.world, invented=True)
    if SAID_TO_BE_DEAD.search(words):
        person.alive, person.died = False, table.now.day
        keep_in_mind(table, person)
    return person


def new_names(table: Table, unknown: Iterable[Bracket]) -> list[Bracket]:
    """What to `make` for brackets that name nothing yet: each thing once, with its kind.

    Whatever cannot be made is refused now, while the words can still be mended.
    """
    taken, new = set[tuple[str, str]](), list[Bracket]()
    for it in unknown:
        forms = _forms(it)
        if any(form in forms and it.kind in ("", kind) for kind, form in taken):
            continue
        kind, name = it.kind or _looks_like(table, it.words), split_at_name(it.words)[0]
        if kind != Thread.KIND and len(name) > LONGEST_NAME:
            table.refuse("oracle.noted.too_long", most=LONGEST_NAME)
        if len(new) == MOST_MADE:
            table.refuse("oracle.noted.too_many", most=MOST_MADE)
        new.append(it._replace(kind=kind))
        names = _names_of(name) if kind == Person.KIND else [it.words if kind == Thread.KIND else name]
        taken |= {(kind, _plain(it)) for it in names}
    return new


def unknown_in_play(table: Table, text: str) -> list[Bracket]:
    """For words typed during a turn, which the index of names that a note consults has yet to reach."""
    if not (found := [*brackets(text)]):
        return []
    people: list[Person | Character] = [*table.all(Person), *table.all(Character)]
    things: list[Place | World | Faction | Ship] = [
        *table.all(Place), *table.all(World), *table.all(Faction), *table.all(Ship)
    ]  # fmt: skip
    names = [part for it in people for part in _names_of(it.name)]
    names += [*(it.name for it in things), *(it.text for it in all_threads(table))]
    taken = {*map(_plain, names)}
    return [it for it in found if taken.isdisjoint(_forms(it))]


def _names_of(person: str) -> list[str]:
    return [person, first_name(person), family_name(person)]


def _forms(it: Bracket) -> set[str]:
    return {_plain(it.words), _plain(split_at_name(it.words)[0])}


def _plain(name: str) -> str:
    return folded(trimmed(name)).removeprefix("the ")


def _looks_like(table: Table, words: str) -> str:
    name = name_and_rest(words)[0].lower().split()
    if not name or words.endswith("?"):
        return "thread"
    is_place = name[0] == "the" or (name[1:] and name[-1] in table.rules.text("oracle.noted.places"))
    return "place" if is_place or any(map(str.isdecimal, name)) else "person"


@step("note.heard", urgent=True)
def heard(table: Table, people: list[str], placed: dict[str, str] | None = None) -> None:
    """Those in the latest notes, oldest first. Even someone long forgotten comes back to mind.

    The player's own people are where a fresh note has `placed` them.
    """
    lately = table.find(Lately) or table.add(Lately())
    lately.written = people
    aboard = {hand.who for hand in ship.crew} if (ship := table.find(Ship)) else set()
    for person in filter(None, (table.find(Person, id) for id in people if id not in aboard)):
        # A note can outlast the undoing of the day on which it was written.
        person.seen, person.met = min(person.seen, table.now.day), min(person.met, table.now.day)
        keep_in_mind(table, person)
    for id, where in (placed or {}).items():
        # A goal's quarry stays where the goal has hidden them.
        if id in unclaimed(table):
            written_to_be(table, table.get(Person, id), where)
