"""Chart E: the ships in port this week, where they are bound, and what berths they have (ruling A51)."""

from typing_extensions import TypedDict

from offtime.engine.table import Table
from offtime.model.hexes import distance
from offtime.model.records import DM
from offtime.model.world import World
from offtime.rulebook.prose import capital
from offtime.rulebook.schemas.week import Liner
from offtime.rules.core.heading import Bearing
from offtime.rules.core.names import roll_ship_name
from offtime.rules.core.party import party
from offtime.rules.core.travel import nearest_worlds
from offtime.rules.core.troubles import troubles_here

WORKING = "working"


class Sailing(TypedDict):
    name: str
    type: str
    to: str
    jumps: int
    berths: list[str]
    post: str
    """The vacancy that a working passage fills."""
    medic: int


def ships_in_port(table: Table) -> list[Sailing]:
    chart = table.rules.week.ships_in_port.by_starport
    dms = [DM(capital(it.name), it.ships) for it in troubles_here(table)]
    count = table.roll("Ships in port", chart.get(table.world.starport, "0"), dms)
    sailings = table.rules.week.sailings
    near = nearest_worlds(table, max(ship.jump for ship in sailings.ships.rows.values()))
    return (
        [_sailing(table, table.look_up(sailings.ships, secret=True), near) for _ in range(count)]
        if near
        else []
    )


def lift(table: Table, ship: Liner, towards: str = "") -> Sailing:
    """A ship on which anyone can work their way: towards a hex, or else to the best port near."""
    worlds = sorted(nearest_worlds(table, ship.jump), key=lambda world: -_traffic(table, world))
    if heading := table.find(World, towards):
        bearing = Bearing(table, heading, ship.jump)
        worlds.sort(key=lambda world: (world.red and world.hex != towards, bearing.remaining(world.hex)))
    post = next(post.name for post in table.rules.week.sailings.posts.rows.values() if not post.skills)
    return _bound_for(table, ship, worlds[0], [*ship.berths, WORKING], post)


def _sailing(table: Table, ship: Liner, near: list[World]) -> Sailing:
    sailings = table.rules.week.sailings
    nearest = distance(table.now.hex, near[0].hex)
    if ship.jump < nearest:
        ship = max(sailings.ships.rows.values(), key=lambda ship: ship.jump)
    in_range = [world for world in near if distance(table.now.hex, world.hex) <= max(ship.jump, nearest)]
    to = table.pick("bound for", [it for it in in_range for _ in range(_traffic(table, it))] or in_range)
    berths = [berth for berth in ship.berths if table.throw("Berth", sailings.berth_free, secret=True)]
    post = table.look_up(sailings.posts, secret=True)
    qualified = not post.skills or any(
        {*post.skills, "Jack of all Trades"} & {*who.skills} for who in party(table)
    )
    if qualified and table.throw("Vacancy", sailings.post_vacant, secret=True):
        berths.append(WORKING)
    return _bound_for(table, ship, to, berths or ship.berths[:1], post.name)


def _bound_for(table: Table, ship: Liner, to: World, berths: list[str], post: str) -> Sailing:
    return Sailing(
        name=roll_ship_name(table),
        type=ship.name,
        to=to.hex,
        jumps=-(-distance(table.now.hex, to.hex) // ship.jump),
        berths=berths,
        post=post,
        medic=max(0, table.roll("Medic", table.rules.week.sailings.medic, secret=True)),
    )


def _traffic(table: Table, world: World) -> int:
    return 0 if world.zone == "R" else table.rules.week.sailings.traffic.get(world.starport, 0)
