"""The route that a subsidized ship must serve, and the government's review of how she has served it."""

from offtime.engine.table import Table
from offtime.model.money import share
from offtime.model.ship import Route, Ship
from offtime.model.world import World
from offtime.rules.ship.costs import fuel_at, instalment, pay
from offtime.rules.ship.market import destinations

FEWEST_WORLDS = 2


def route_of(ship: Ship) -> Route | None:
    """It lapses with the subsidy."""
    return ship.route if ship.title == "subsidy" else None


def assign_route(table: Table, ship: Ship) -> None:
    """This world, and the most peopled that can be joined to it, one at a time."""
    if ship.title != "subsidy":
        return
    rules, worlds = table.rules.ship.books.routes, [table.world]
    while len(worlds) < rules.worlds:
        near = (it for world in worlds for it in destinations(table, ship, world.hex) if it not in worlds)
        served = [it for it in near if it.population and not it.red and fuel_at(table, ship, it)]
        if not served:
            break
        worlds.append(max(served, key=lambda it: it.population))
    if len(worlds) >= FEWEST_WORLDS:
        ship.route = Route(worlds=[it.hex for it in worlds], review=table.now.day + rules.review_days)
        table.log("ship.route.assigned", ship=ship, worlds=[it.name for it in worlds], percent=rules.percent)


def count_sailing(ship: Ship, to: World) -> None:
    if route := route_of(ship):
        route.sailings += 1
        route.served += to.hex in route.worlds


def sailings_short(table: Table, route: Route, more: int = 0) -> int:
    """Of her duty so far, if she makes so many `more` off the route."""
    return max(0, share(route.sailings + more, table.rules.ship.books.routes.percent) - route.served)


def forfeit(table: Table, ship: Ship) -> int:
    """For each sailing that she is short."""
    return share(instalment(table, ship.price), table.rules.ship.books.routes.forfeit_percent)


def review_route(table: Table, ship: Ship) -> None:
    route = route_of(ship)
    if not route or route.review > table.now.day:
        return
    fine = sailings_short(table, route) * forfeit(table, ship)
    pay(table, fine, "forfeit")
    key = "ship.route.failed" if fine else "ship.route.passed"
    table.log(key, kind="money", ship=ship, served=route.served, sailings=route.sailings, fine=fine)
    ship.route = Route(worlds=route.worlds, review=table.now.day + table.rules.ship.books.routes.review_days)
