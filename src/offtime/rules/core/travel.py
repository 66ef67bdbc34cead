"""Coming to a world, by whatever ship."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.hexes import distance, within
from offtime.model.now import Week
from offtime.model.ship import Ship
from offtime.model.world import World
from offtime.rules.core.clock import come_back
from offtime.rules.core.party import first_names
from offtime.rules.core.worlds import first_sight, survey


def worlds_within(table: Table, parsecs: int, of: str = "") -> list[World]:
    """Other worlds, nearest first, around the party or another hex. They are only peeked at."""
    found = (table.peek(World, hex) for hex in within(of or table.now.hex, parsecs))
    return [world for world in found if world]


def nearest_worlds(table: Table, parsecs: int, of: str = "") -> list[World]:
    """Those within range or, in a rift, the nearest beyond it. Empty only in a sector of one world."""
    reaches = (worlds_within(table, reach, of) for reach in (*range(parsecs, parsecs + 6), 16, 64))
    return next(filter(None, reaches), [])


def ports_of_call(table: Table, jumps: int = 1) -> list[World]:
    """Peopled worlds that ships call at, within so many jumps: by the party's own ship, if it has one."""
    ship, parsecs = table.find(Ship), table.rules.jobs.terms.parsecs
    reach, found = min(parsecs, ship.jump) if ship else parsecs, {table.now.hex: table.world}
    for _ in range(jumps):
        near = (it for hex in [*found] for it in worlds_within(table, reach, hex))
        found |= {
            it.hex: it for it in near if it.surveyed and it.population and it.starport != "X" and not it.red
        }
    return [*found.values()][1:]


def destination(table: Table) -> World | None:
    """One jump away: by any ship, if there is such a world."""
    worlds = ports_of_call(table)
    nearest = [world for world in worlds if distance(world.hex, table.now.hex) == 1]
    return table.pick("destination", nearest or worlds) if worlds else None


@step("travel.set_the_scene")
def set_the_scene(table: Table) -> None:
    world = table.world
    survey(table, world)
    table.log("travel.opening", world=world, sight=first_sight(table, world))


@step("travel.arrive")
def arrive(table: Table, hex: str) -> None:
    table.now.hex = hex
    table.now.bound_for = "" if table.now.bound_for == hex else table.now.bound_for
    world, week = table.world, table.get(Week)
    week.weeks_here, week.declined, week.cargo_trouble = 0, [], False
    survey(table, world)
    table.log("travel.arrived", party=first_names(table), world=world, sight=first_sight(table, world))
    # The trip is wound up before the mail, or any story, can reach the party.
    docking, ashore = table.rules.week.arrival()
    table.then_named(*docking)
    come_back(table)
    table.then_named(*ashore)
