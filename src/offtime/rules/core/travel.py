"""Coming to a world, by whatever ship."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.hexes import within
from offtime.model.now import Week
from offtime.model.world import World
from offtime.rules.core.party import first_names
from offtime.rules.core.worlds import first_sight, survey


def worlds_within(table: Table, parsecs: int, of: str = "") -> list[World]:
    """Other worlds, nearest first, around the party or another hex."""
    found = (table.find(World, hex) for hex in within(of or table.now.hex, parsecs))
    return [world for world in found if world]


def nearest_worlds(table: Table, parsecs: int, of: str = "") -> list[World]:
    """Those within range or, in a rift, the nearest beyond it. Empty only in a sector of one world."""
    reaches = (worlds_within(table, reach, of) for reach in (*range(parsecs, parsecs + 6), 16, 64))
    return next(filter(None, reaches), [])


@step("travel.set_the_scene")
def set_the_scene(table: Table) -> None:
    world = table.world
    survey(table, world)
    table.log("travel.opening", world=world, sight=first_sight(table, world))


@step("travel.arrive")
def arrive(table: Table, hex: str) -> None:
    table.now.hex = hex
    world, week = table.world, table.get(Week)
    week.weeks_here, week.declined, week.cargo_trouble = 0, [], False
    survey(table, world)
    table.log("travel.arrived", party=first_names(table), world=world, sight=first_sight(table, world))
    for name in table.rules.week.on_arrival:
        table.then_named(name)
