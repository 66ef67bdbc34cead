"""What the party knows of a story's cast, which is chosen at the start and named as the story goes."""

from collections.abc import Iterable, Iterator

from offtime.engine.table import Table
from offtime.model.faction import Faction
from offtime.model.person import Person
from offtime.model.story import Story
from offtime.model.thread import Thread
from offtime.model.world import World
from offtime.rules.core.threads import live_threads


def known_keys(table: Table, thread: Thread) -> Iterator[str]:
    """Of whoever and whatever the party knows to be in it."""
    person = table.find(Person, thread.person) if thread.person else None
    if person and (not isinstance(thread, Story) or person.name in thread.text):
        yield person.key
    if isinstance(thread, Story):
        yield from thread.named


def is_known_in(table: Table, person: Person, thread: Thread) -> bool:
    return person.key in known_keys(table, thread)


def untold(table: Table) -> list[Story]:
    """The stories that may still have something to reveal."""
    return live_threads(table, Story, lambda it: it.status == "open")


def heard_of(table: Table, people: Iterable[Person]) -> list[Person]:
    """Without those who have come into nothing but a story that has yet to name them."""
    stories = untold(table)
    unnamed = {key for it in stories for key in it.cast.keys.values()}
    unnamed -= {key for it in stories for key in known_keys(table, it)}
    unnamed -= {f"{Person.KIND}:{it.face}" for it in table.all(Faction)}
    return [it for it in people if it.key not in unnamed or it.seen_at or it.memories or it.tie]


def in_hiding(table: Table, people: Iterable[Person]) -> set[str]:
    """The ids of those who have not been met, and whose world is in their story but has yet to be named."""
    if not (unmet := [it for it in people if not (it.seen_at or it.tie)]):
        return set()
    unplaced = set[tuple[str, str]]()
    for story in untold(table):
        keys = {*story.cast.keys.values()}
        hidden = keys - {*story.named, f"{World.KIND}:{story.hex}"}
        unplaced |= {(key, place) for key in keys for place in hidden}
    found = {it.id for it in unmet if (it.key, f"{World.KIND}:{it.home}") in unplaced}
    return found - {it.face for it in table.all(Faction)}
