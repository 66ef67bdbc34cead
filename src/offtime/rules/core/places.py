"""Named places on a world, for scenes to come back to."""

from offtime.engine.table import Table
from offtime.model.place import Place
from offtime.model.world import World
from offtime.rulebook.prose import with_article
from offtime.rules.core.oracles import roll_table

TRIES_FOR_A_NEW_NAME = 8


def places_on(table: Table, hex: str) -> list[Place]:
    """Oldest first."""
    return table.all(Place, hex)


def add_place(table: Table, hex: str = "", *, name: str = "", description: str | None = None) -> Place:
    """By default on the party's world. A name or a description that is not given is rolled to fit it."""
    world = table.get(World, hex or table.now.hex)
    if description is None:
        description = with_article(roll_table(table, "place", world))
    name = name or _new_name(table, world)
    return table.add(Place(id=table.new_id("pl"), name=name, hex=world.hex, description=description))


def _new_name(table: Table, world: World) -> str:
    taken = {place.name for place in places_on(table, world.hex)}
    for _ in range(TRIES_FOR_A_NEW_NAME):
        if (name := roll_table(table, "place_name", world)) not in taken:
            break
    return name
