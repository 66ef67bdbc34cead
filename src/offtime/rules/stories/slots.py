"""Putting a story into words, and finding the threads that it belongs to."""

from collections.abc import Callable, Iterator
from typing import Any

from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.entity import Entity
from offtime.model.faction import Faction
from offtime.model.person import Person
from offtime.model.place import Place
from offtime.model.story import Story
from offtime.model.thread import Thread
from offtime.model.world import World
from offtime.rulebook.prose import fill, fill_phrase, slots_in
from offtime.rules.core.cast import tie_of
from offtime.rules.core.party import first_names, present

KINDS: dict[str, type[Entity]] = {it.KIND: it for it in (Person, Character, World, Place, Faction)}
"""What a role can hold."""
FOE = "foe"
LENT_BY = "lent_by"
"""The role of the hand whose skill met the latest task."""


def lineage(table: Table, story: Story) -> Iterator[Thread]:
    """The story, then the thread that it grew from, and so on back."""
    thread: Thread | None = story
    while thread:
        yield thread
        thread = table.find(Thread, thread.parent) if thread.parent else None


def thread_of(table: Table, story: Story) -> Thread | None:
    """The one that its lines belong to: itself, or for an episode the thread that it is about."""
    return story if story.listed else table.find(Thread, story.parent) if story.parent else None


def entity_at(table: Table, key: str) -> Entity:
    kind, _, id = key.partition(":")
    return table.get(KINDS[kind], id)


def person_in(table: Table, story: Story, role: str) -> Person | None:
    id = story.cast.id_of(role, Person)
    return table.get(Person, id) if id else None


def lead(table: Table, story: Story) -> Character:
    """The traveller whom it concerns, or who last took the lead in it."""
    here, id = present(table), story.cast.id_of("who", Character)
    return next((who for who in here if who.id == id), here[0])


def world_of(table: Table, story: Story, role: str) -> World:
    """A world, or wherever someone or something is. With no role, here."""
    if role not in story.cast.keys:
        return table.world
    it: Any = entity_at(table, story.cast.keys[role])
    hex: str = it.at if isinstance(it, Person) else getattr(it, "hex", table.now.hex)
    return table.get(World, hex)


def _of_person(read: Callable[[Table, Person], str]) -> Callable[[Table, Story], str]:
    return lambda table, story: read(table, table.get(Person, story.cast.id_of("person", Person)))


_ALWAYS: dict[str, Callable[[Table, Story], object]] = {
    "world": lambda table, _: table.world,
    "here": lambda table, _: table.world,
    "party": lambda table, _: first_names(table),
    "fee": lambda _, story: story.fee,
    "matter": lambda table, story: (thread_of(table, story) or story).text.rstrip("."),
    "role": _of_person(lambda _, person: person.role),
    "want": _of_person(lambda _, person: person.want),
    "kin": _of_person(lambda _, person: person.tie),
    "tie": _of_person(tie_of),
}


def can_fill(story: Story, slot: str) -> bool:
    """`sum` and `them` are given by the outcomes that may name them."""
    if slot in story.cast or slot in ("who", "sum", "them"):
        return True
    return slot in _ALWAYS and (slot not in ("role", "want", "kin", "tie") or "person" in story.cast)


def _value(table: Table, story: Story, slot: str) -> object:
    cast = story.cast
    if slot == "who":
        return lead(table, story)
    if slot in cast.keys:
        return entity_at(table, cast.keys[slot])
    if slot in cast.words:
        return cast.words[slot]
    return cast.sums[slot] if slot in cast.sums else _ALWAYS[slot](table, story)


def slots_for(table: Table, story: Story, template: str, /, **given: object) -> dict[str, Any]:
    """Only those that it names, so that a line is not linked to people whom it never mentions."""
    return {it: given[it] if it in given else _value(table, story, it) for it in slots_in(template)}


def worded(table: Table, story: Story, template: str, /, **given: object) -> str:
    return fill(template, slots_for(table, story, template, **given))


def phrased(table: Table, story: Story, template: str, /, **given: object) -> str:
    """As `worded`, for the middle of a sentence."""
    return fill_phrase(template, slots_for(table, story, template, **given))


def stock(table: Table, key: str) -> str:
    """A template from the rulebook's text, for a story to fill."""
    return table.one_of(key, table.rules.text(key))


def narrate(
    table: Table, story: Story, template: str, /, *, kind: str = "", on: Thread | None = None, **given: object
) -> str:
    """Write a line, linked to its thread, which remembers who was named in it."""
    slots, thread = slots_for(table, story, template, **given), on or thread_of(table, story)
    table.write(kind or story.kind, template, **{**slots, "thread": thread})
    named = [it.key for it in slots.values() if isinstance(it, Entity) and not isinstance(it, Character)]
    for it in (story, thread):
        if isinstance(it, Story):
            it.named += [key for key in named if key not in it.named]
    return fill(template, slots, spelt=True)
