"""New people: a name that nobody else has and work that fits their world."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from offtime.engine.table import Table
from offtime.model.character import Pronoun
from offtime.model.person import Person, TakenName
from offtime.model.ship import Ship
from offtime.model.story import Story
from offtime.model.world import World
from offtime.rulebook.prose import family_name, first_name
from offtime.rules.core.circle import circle, keep_in_mind
from offtime.rules.core.names import pronoun_for, roll_local, roll_person
from offtime.rules.core.party import party
from offtime.rules.core.sparks import fitting
from offtime.rules.core.travel import nearest_worlds

LONGEST_NAME = 60
TRIES_TO_BE_DISTINCT = 30
Naming = Callable[[Table, Pronoun | None], tuple[str, Pronoun]]


def stranger(
    table: Table,
    role: str,
    *,
    home: str = "",
    pronoun: Pronoun | None = None,
    name: str = "",
    family: str = "",
    naming: Naming | None = None,
) -> Person:
    """Someone new, who lives here unless given a `home`. With no role, one that fits their world."""
    people, traits = table.rules.story.people, table.rules.story.traits
    at = table.get(World, home or table.now.hex)
    if not role:
        calling = people.callings[table.pick("calling", fitting(table, people.callings, world=at))]
        role = table.pick("role", [*calling.ladder[:2], *calling.also])
    rung = len(people.calling(role).ladder) - len(people.above(role)) - 1
    if not (name and pronoun):
        # A traveller's relatives are named from the same lists as the traveller.
        naming = naming or (roll_person if family else partial(roll_local, hex=at.hex))
        name, pronoun = _unused_name(table, naming, pronoun, family)
    table.add(TakenName(id=name))
    person = Person(
        id=table.new_id("p"),
        name=name,
        pronoun=pronoun,
        role=role,
        home=at.hex if home or at.population else elsewhere(table).hex,
        at=at.hex,
        age=table.roll("age", people.years.age, secret=True) + rung * people.years.years_per_rung,
        tags=[table.one_of("looks", traits.looks), table.one_of("manner", traits.manners)],
        want=table.one_of("want", traits.wants),
        seen=table.now.day,
    )
    keep_in_mind(table, table.add(person))
    return person


def elsewhere(table: Table, parsecs: int = 3) -> World:
    """Another world near the party, with people on it if any has."""
    near = nearest_worlds(table, parsecs) or [table.world]
    return table.pick("elsewhere", [world for world in near if world.population] or near)


def _unused_name(table: Table, naming: Naming, pronoun: Pronoun | None, family: str) -> tuple[str, Pronoun]:
    """The journal goes by first names, so nobody shares one with anyone met lately or who could turn up.

    A family name in common with someone who is in play would suggest a kinship.
    """
    in_play = [*party(table), *_people(table, _ids_in_play(table))]
    in_use = {
        *map(first_name, (*in_play, *_people(table, circle(table).faces))),
        *circle(table).first_names,
        *circle(table).close_names,
    }
    families = {family_name(who) for who in in_play}
    tries = 0
    while True:
        name, rolled = naming(table, pronoun)
        given, _, surname = name.partition(" ")
        more = (naming(table, pronoun)[0].partition(" ")[2] for _ in range(tries // TRIES_TO_BE_DISTINCT))
        name = f"{given} {'-'.join([family or surname, *more])}"
        distinct = given not in in_use and (family or surname not in families)
        if (distinct or tries > TRIES_TO_BE_DISTINCT) and not table.find(TakenName, name):
            return name, rolled
        tries += 1


def _ids_in_play(table: Table) -> set[str]:
    """The crew, and the cast of every open story."""
    ship, casts = table.peek(Ship), (it.cast for it in table.peek_all(Story, "open"))
    crew = {hand.who for hand in ship.crew} if ship else set()
    return crew | {cast.id_of(role, Person) for cast in casts for role in cast.keys}


def _people(table: Table, ids: Iterable[str]) -> Iterator[Person]:
    return filter(None, (table.peek(Person, id) for id in ids if id))


def known_as(table: Table, name: str) -> Person | None:
    """Whoever in the cast has this name, or first name."""
    wanted = name.casefold()
    known = table.all(
        Person, where=lambda it: wanted in map(str.casefold, (it.name, first_name(it), first_name(it.name)))
    )
    return max(known, key=lambda it: (it.alive, it.seen), default=None)


def called(table: Table, name: str) -> Person | None:
    """Whoever in the cast has this name or, if it reads as a name and not as a line of work, someone new."""
    if known := known_as(table, name):
        return known
    words = name.split()
    callings = table.rules.story.people.callings.values()
    work = {role.split()[-1] for it in callings for role in (*it.ladder, *it.also)}
    if len(words) < 2 or not (words[0][0].isupper() and words[-1][0].isupper()) or words[-1].lower() in work:
        return None
    return stranger(table, "", name=name, pronoun=pronoun_for(table, name))
