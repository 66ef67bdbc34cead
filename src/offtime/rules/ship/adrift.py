"""Misjumps, and the ways on from empty space or a world with no neighbour in range."""

from typing import Any

from offtime.engine.questions import Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import WEEK
from offtime.model.hexes import hex_at, in_sector, parsecs_between, place
from offtime.model.ship import Ship
from offtime.model.world import World
from offtime.rules.core.clock import pass_days
from offtime.rules.core.forms import play_scene
from offtime.rules.core.tasks import task
from offtime.rules.core.travel import nearest_worlds, worlds_within
from offtime.rules.core.ways import offer_ways, way
from offtime.rules.ship.costs import bill, cast_off, mortgage, pay
from offtime.rules.ship.crew import at_post, in_person
from offtime.rules.ship.depth import is_lean
from offtime.rules.ship.docking import emerge
from offtime.rules.ship.hold import funds
from offtime.rules.ship.market import backwater, destinations, parsecs_to

CARRIER_CHOICES = 12
DIRECTIONS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
"""Clockwise from coreward: a column, and a step along the slanting rows."""


def flung(hex: str, direction: int, parsecs: int) -> tuple[int, int]:
    """The column and row, which may be beyond the sector's edge. `direction` is 1 to 6."""
    (column, row), (across, down) = place(hex), DIRECTIONS[direction - 1]
    to_column = column + across * parsecs
    return to_column, row - (column + 1) // 2 + down * parsecs + (to_column + 1) // 2


def misjump(table: Table, ship: Ship) -> None:
    ship.posted_overdue = True
    parsecs = table.roll("Parsecs", f"{table.roll('Dice of distance')}D")
    column, row = flung(table.now.hex, table.roll("Direction"), parsecs)
    weeks = table.roll("Weeks in jump")
    table.log("jump.misjump.began", kind="ship", ship=ship)
    table.then_named(*table.rules.week.on_danger_aboard)
    pass_days(table, weeks * WEEK, "jump")
    table.then(come_out_astray, column=column, row=row, weeks=weeks, parsecs=parsecs)


@step("jump.astray", dice="ship")
def come_out_astray(table: Table, column: int, row: int, weeks: int, parsecs: int) -> None:
    ship, inside = table.get(Ship), in_sector(column, row)
    world = table.find(World, hex_at(column, row)) if inside else None
    where = "world" if world else "empty" if inside else "beyond"
    table.log(
        f"jump.misjump.{where}", kind="ship", ship=ship, weeks=weeks, parsecs=parsecs, world=world or ""
    )
    if world:
        table.then(play_scene, prompt=table.say("jump.misjump.scene", world=world))
        table.then(emerge, hex=world.hex)
    else:
        table.then(adrift, column=column, row=row)


@step("jump.adrift", dice="ship")
def adrift(table: Table, column: int, row: int) -> None:
    """The party is still reckoned to be at the world it left, until it reaches another."""
    ship, rules = table.get(Ship), table.rules.ship.space.adrift
    away = {world.hex: parsecs_between((column, row), place(world.hex)) for world in table.all(World)}
    worlds = sorted(table.all(World), key=lambda world: (world.red, away[world.hex]))
    nearest = worlds[0]
    port = next((it for it in worlds if it.starport in "ABC" and not backwater(table, ship, it.hex)), nearest)
    post = "navigator" if "navigator" in ship.posts else "pilot"
    finder, skill = at_post(table, ship, post), table.rules.ship.books.crew.posts[post].skill
    cost, days = _carriage(table, away[port.hex]).values()
    slow, search = away[nearest.hex] * rules.ice_days_a_parsec, task(table, finder, skill, "difficult")
    ways = [
        way(
            table, "jump.adrift.tender", None, bill(table, cost, "salvage", world=port), world=port, days=days
        ),
        way(table, "jump.adrift.ice", search, world=nearest, days=slow, twice=2 * slow),
    ]
    taken = offer_ways(table, "jump.adrift", ways, default="tender", ship=ship)
    if taken.id == "tender":
        table.log("jump.adrift.towed", kind="ship", ship=ship, days=days, cost=cost, world=port)
    else:
        found = taken.won
        port, days, ship.unrefined = nearest, slow if found else 2 * slow, True
        key = "jump.adrift.found_ice" if found else "jump.adrift.long_search"
        table.log(key, kind="ship", ship=ship, who=in_person(table, ship, post), days=days, world=port)
    pass_days(table, days, "jump")
    table.then(emerge, hex=port.hex)


def carrier_option(table: Table, ship: Ship, out_of_reach: World | None) -> list[Option]:
    """For a ship in a backwater, or cut off from where she is bound: a lift to a world beyond her range."""
    rules, in_range = table.rules.ship.space.adrift, destinations(table, ship)
    around = worlds_within(table, rules.tender_range) or nearest_worlds(table, rules.tender_range)
    worlds = [world for world in around if world not in in_range][:CARRIER_CHOICES]
    worlds.sort(key=lambda it: (it.red, not destinations(table, ship, it.hex), it.starport not in "ABC"))
    if way_out := _way_out(table, ship):
        worlds.insert(0, way_out)
    if out_of_reach:
        worlds.insert(1 if backwater(table, ship, table.now.hex) else 0, out_of_reach)
    choices = {
        world.hex: table.say(
            "ship.choose.carried_to", world=world, uwp=world.uwp, **_carriage(table, parsecs_to(table, world))
        )
        for world in worlds
    }
    field = table.field("ship.choose.world", "select", choices=choices)
    return [table.option("ship.choose.carrier", fields=[field])] if choices else []


def _way_out(table: Table, ship: Ship) -> World | None:
    """The nearest yard on a main."""
    ports = table.rules.ship.books.costs.overhaul_ports
    yards = table.all(World, where=lambda it: it.starport in ports and not it.red)
    yards.sort(key=lambda it: parsecs_to(table, it))
    return next((it for it in yards if not backwater(table, ship, it.hex)), None)


def should_be_carried(table: Table, ship: Ship) -> bool:
    """Once she has been round a backwater, if she can pay to be taken out of it.

    Under lean trade a mortgage leaves no time to go round, and the bank will bear with one payment.
    """
    credit = mortgage(table, ship) * is_lean(table)
    been_round = any(hex == table.now.hex for hex, _ in ship.calls)
    if not (credit or been_round) or not (to := _way_out(table, ship)):
        return False
    return bool(_carriage(table, parsecs_to(table, to))["cost"] <= funds(table) + credit)


def hire_carrier(table: Table, ship: Ship, hex: str) -> None:
    world = table.get(World, hex)
    terms = _carriage(table, parsecs_to(table, world))
    pay(table, terms["cost"], "carrier", world=world)
    cast_off(table, ship)
    table.log("jump.carried", kind="ship", ship=ship, world=world, cost=terms["cost"], days=terms["days"])
    pass_days(table, terms["days"], "jump")
    table.then(emerge, hex=world.hex)


def _carriage(table: Table, parsecs: int) -> dict[str, Any]:
    """The `cost` and `days` of being carried so far."""
    rules = table.rules.ship.space.adrift
    jumps = -(-parsecs // rules.tender_jump)
    return {"cost": parsecs * rules.tender_a_parsec, "days": jumps * rules.tender_days_a_jump}
