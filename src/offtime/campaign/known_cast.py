"""The cast as the player may read of it."""

from collections.abc import Container
from dataclasses import replace

from offtime.campaign.journal import Journal
from offtime.engine.table import Table
from offtime.model.person import Person
from offtime.rules.core.known import heard_of, in_hiding, untold


def as_known(table: Table, journal: Journal, people: list[Person]) -> list[Person]:
    """Without those whom a story has yet to name, and with no home for one whom it has yet to place."""
    heard, hiding = {it.id for it in heard_of(table, people)}, in_hiding(table, people)
    known = (it for it in people if it.id in heard or journal.mentions(it.key))
    return [replace(it, home="") if it.id in hiding else it for it in known]


def is_a_bit_player(person: Person, chosen: Container[str]) -> bool:
    """Met once at most, with no history, and nothing to anyone. Those whose keys are `chosen` matter."""
    tied = person.tie or person.aboard or person.joined or any(person.attitudes.values())
    return not (person.meetings > 1 or person.memories[1:] or tied or person.notes or person.key in chosen)


def kept_secret(table: Table, journal: Journal) -> tuple[set[str], set[str]]:
    """The ids of those whom `as_known` leaves out, and of those whom it leaves with no home."""
    keys = {key for story in untold(table) for key in story.cast.keys.values()}
    ids = {id for kind, _, id in (key.partition(":") for key in keys) if kind == Person.KIND}
    known = as_known(table, journal, [it for id in ids if (it := table.find(Person, id))])
    return ids - {it.id for it in known}, {it.id for it in known if not (it.home or it.seen_at)}
