"""Plotting a course of several jumps."""

from heapq import heappop, heappush
from itertools import pairwise
from typing import Literal, NamedTuple

from offtime.engine.table import Table
from offtime.model.hexes import distance, within
from offtime.model.ship import Ship
from offtime.model.world import World
from offtime.rules.ship.costs import fuel_at, reach, trip_fuel

LONGEST_JUMP = 6
FuelSource = Literal["refined", "unrefined", "skimmed", "none"]


class Leg(NamedTuple):
    to: World
    parsecs: int
    tons: int
    """Of fuel burnt; 0 with no ship."""
    fuel: FuelSource
    """What can be had on arrival."""


class _Cost(NamedTuple):
    """Compared in this order."""

    jumps: int = 0
    red_zones: int = 0
    worries: int = 0
    """Amber zones, and stops without refined fuel."""
    parsecs: int = 0


def jump_range(table: Table) -> int:
    ship = table.find(Ship)
    return max(reach(table, ship), 1) if ship else table.rules.worlds.charting.liner_jump


def fuel_source(table: Table, world: World, ship: Ship | None) -> FuelSource:
    if sold := table.rules.ship.books.costs.fuel_sold.get(world.starport):
        return "refined" if sold == "refined" else "unrefined"
    return "skimmed" if (fuel_at(table, ship, world) if ship else world.gas_giants) else "none"


def plot_course(
    table: Table, start: World, goal: World, jump: int, *, ship: Ship | None = None, red_zones: bool = False
) -> list[Leg]:
    """The fewest jumps, filling the tanks wherever that can be done, and never stopping in empty space.

    With no `ship`, every stop on the way must have fuel. Only the goal may be a red zone, unless
    `red_zones` are allowed. Refused, with the cause, if there is no such course.
    """
    if start.hex == goal.hex:
        table.refuse("world.course.there", world=goal)
    legs = _search(table, start, goal, jump, ship, red_zones)
    if not legs:
        if not red_zones and _search(table, start, goal, jump, ship, red_zones=True):
            table.refuse("world.course.red", goal=goal, jump=jump)
        if _search(table, start, goal, jump, None, red_zones=True, fuel_matters=False):
            table.refuse("world.course.dry", goal=goal, jump=jump)
        table.refuse("world.course.gap", goal=goal, jump=jump)
    return legs


def _search(
    table: Table,
    start: World,
    goal: World,
    jump: int,
    ship: Ship | None,
    red_zones: bool,
    fuel_matters: bool = True,
) -> list[Leg]:
    worlds = {world.hex: world for world in table.all(World)}
    sources = {hex: fuel_source(table, world, ship) for hex, world in worlds.items()}
    # With no ship to go by, tanks hold one jump's worth.
    full = ship.fuel_tons if ship else 1
    burns = {far: trip_fuel(table, ship, far) if ship else int(fuel_matters) for far in range(1, jump + 1)}
    dry_start = ship and start.hex == table.now.hex and sources[start.hex] == "none"
    frontier: list[tuple[_Cost, int, tuple[str, ...]]] = [
        (_Cost(), ship.fuel if ship and dry_start else full, (start.hex,))
    ]
    most_left: dict[str, int] = {}
    while frontier:
        cost, left, stops = heappop(frontier)
        here = stops[-1]
        if here == goal.hex:
            hops = [(to, distance(since, to)) for since, to in pairwise(stops)]
            return [Leg(worlds[to], far, burns[far] if ship else 0, sources[to]) for to, far in hops]
        if left <= most_left.get(here, -1):
            continue
        most_left[here] = left
        for hex in filter(worlds.__contains__, within(here, jump)):
            world, far = worlds[hex], distance(here, hex)
            if burns[far] > left or (world.red and not red_zones and hex != goal.hex):
                continue
            worries = world.amber + (sources[hex] != "refined") + (sources[hex] in ("skimmed", "none"))
            further = _Cost(
                cost.jumps + 1, cost.red_zones + world.red, cost.worries + worries, cost.parsecs + far
            )
            then_left = left - burns[far] if sources[hex] == "none" else full
            if then_left > most_left.get(hex, -1):
                heappush(frontier, (further, then_left, (*stops, hex)))
    return []
