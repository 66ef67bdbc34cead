"""Coming out of jump, and making port."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.hexes import distance
from offtime.model.ship import Ship
from offtime.rules.core.travel import arrive
from offtime.rules.core.worlds import survey
from offtime.rules.ship.arrears import look_out_for_the_bank
from offtime.rules.ship.costs import cuts, earn, monthly, mortgage, owners_share, pay, premium
from offtime.rules.ship.hold import fee, funds
from offtime.rules.ship.loads import fares
from offtime.rules.ship.meetings import look_out
from offtime.rules.ship.passengers import private_message, revive


@step("jump.emerge", dice="ship")
def emerge(table: Table, hex: str) -> None:
    """Other ships are met on the way in, before the port is reached."""
    table.now.hex = hex
    survey(table, table.world)
    table.then(look_out)
    table.then(arrive, hex=hex)


@step("jump.dock", dice="ship")
def dock(table: Table) -> None:
    """First on any arrival, so that the sleepers wake before anything else can happen."""
    ship = table.find(Ship)
    if not ship or ship.berthed is not None:
        return
    ship.berthed = table.now.day
    dead = revive(table, ship)
    _collect(table, ship)
    if ship.bound_for == table.now.hex and table.world.population:
        table.then(private_message)
    if dead:
        table.then_named(*table.rules.week.on_death_in_a_low_berth)
    due = monthly(table, ship)
    pressing = mortgage(table, ship) and ship.bills_due <= table.now.day and not ship.posted_overdue
    if pressing and funds(table) < due:
        table.log("ship.paid.short", kind="money", due=due, short=due - funds(table))
    look_out_for_the_bank(table, ship)


def _collect(table: Table, ship: Ship) -> None:
    carried = [lot for lot in ship.cargo if lot.kind != "goods"]
    takings = {"fares": fares(table, ship.passengers)}
    for lot in carried:
        takings[lot.kind] = takings.get(lot.kind, 0) + fee(lot)
    ship.cargo, ship.passengers = [lot for lot in ship.cargo if lot.kind == "goods"], {}
    total = sum(takings.values())
    if total and ship.bound_for == table.now.hex:
        parsecs = distance(ship.calls[-1][0], table.now.hex) if ship.calls else 1
        kept = owners_share(table, ship, total, parsecs)
        takings["premium"] = premium(table, ship, total, parsecs)
        for kind, amount in takings.items():
            earn(table, amount, kind, world=table.world)
        for kind, cut in cuts(table, ship, sum(takings.values())).items():
            pay(table, cut, kind)
        table.then(note_takings, kept=kept, halved=ship.title == "subsidy")
    elif total:
        table.log("jump.unpaid", kind="trade", sum=total)


@step("jump.takings", dice="ship")
def note_takings(table: Table, kept: int, halved: bool) -> None:
    """In a step of its own, so that the mark goes beside the arrival and not some later scene."""
    table.mark("jump.takings_halved" if halved else "jump.takings", sum=kept)
