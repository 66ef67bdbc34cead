"""Leaving the ship in port to travel as passengers, and coming back to her."""

from dataclasses import replace

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import MONTH
from offtime.model.ship import LAID_UP, Ship
from offtime.rules.ship.accounts import pay_the_bank
from offtime.rules.ship.costs import pay_berthing
from offtime.rules.ship.crew import fill_posts, hands, pay_off
from offtime.rules.ship.hold import ashore, berthed_ship, funds


def _can_lay_up(table: Table) -> bool:
    """Creditors do not let a ship's owners walk away."""
    ship = berthed_ship(table)
    return bool(ship and not ship.withheld and funds(table) >= 0)


@step("ship.lay_up", dice="ship", aside="ship", when=_can_lay_up)
def lay_up(table: Table) -> None:
    if not _can_lay_up(table):
        return
    ship = table.get(Ship)
    if table.confirm("ship.lay_up", default=False, ship=ship, world=table.world):
        for hand in hands(table, ship):
            pay_off(table, ship, hand)
        table.log("ship.lay_up.done", ship=ship, world=table.world)
        table.remove(ship)
        table.add(replace(ship, id=LAID_UP, bound_for=table.now.hex))


def _laid_up_here(table: Table) -> Ship | None:
    ship = table.find(Ship, LAID_UP)
    return ship if ship and ship.bound_for == table.now.hex else None


@step("ship.rejoin", dice="ship", aside="ship", when=_laid_up_here)
def rejoin(table: Table) -> None:
    left = _laid_up_here(table)
    if left is None:
        return
    if (tons := sum(lot.tons for lot in ashore(table).cargo)) > left.free_tons:
        table.refuse("ship.goods_too_big", tons=tons, room=left.free_tons)
    table.remove(left)
    ship = table.add(replace(left, id=Ship.KIND))
    before = funds(table)
    pay_berthing(table, ship)
    while ship.bills_due <= table.now.day:
        pay_the_bank(table, ship)
        ship.bills_due += MONTH
    table.log("ship.rejoin.done", ship=ship, world=table.world, owed=before - funds(table))
    ship.cargo, ashore(table).cargo = ship.cargo + ashore(table).cargo, []
    fill_posts(table, ship)
