"""A charter that is not taken."""

from offtime.engine.table import Table
from offtime.model.person import Person
from offtime.model.ship import Ship
from offtime.model.world import World
from offtime.rules.ship.market import market


def turn_down_charter(table: Table, ship: Ship) -> None:
    """The journal is told only if it has heard of the offer, and not of one that was just a row at box 16."""
    here = market(table)
    if here.charter_to and (who := table.get(Person, here.charterer)).meetings:
        table.log("trade.charter.declined", who=who, to=table.get(World, here.charter_to), ship=ship)
    here.charter_to = ""
