"""Bettering the ship at a yard: a refit, or trading her in for another."""

from dataclasses import replace

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import YEAR
from offtime.model.money import share
from offtime.model.ship import Ship
from offtime.rulebook.schemas.ship import Refit
from offtime.rules.ship.costs import down_payment, earn, pay
from offtime.rules.ship.courses import LONGEST_JUMP
from offtime.rules.ship.crew import fill_posts, heads, most_heads
from offtime.rules.ship.hold import berthed_ship, funds
from offtime.rules.ship.owning import at_a_yard, built, for_sale, listed, name_field, proceeds, read_name
from offtime.rules.ship.routes import assign_route


def _in_the_yard(table: Table) -> Ship | None:
    """No yard touches a ship that is on loan, or wanted by her bank."""
    ship = berthed_ship(table)
    return ship if ship and at_a_yard(table) and ship.title != "loan" and not ship.withheld else None


def _check_funds(table: Table, ship: Ship, cost: int) -> None:
    if cost > max(0, funds(table)):
        table.refuse("ship.refit.too_dear", ship=ship, cost=cost, funds=funds(table))


def _refitted(ship: Ship, refit: Refit) -> Ship:
    figures, tanks = replace(ship, rugged=ship.rugged or refit.rugged), share(ship.tons, refit.tanks_percent)
    for figure, change in refit.adds.items():
        setattr(figures, figure, getattr(ship, figure) + change)
    figures.fuel_tons, figures.hold_tons = figures.fuel_tons + tanks, figures.hold_tons - tanks
    return figures


def _has_room(table: Table, ship: Ship) -> bool:
    sound = min(ship.free_tons, ship.low_berths, ship.staterooms) >= 0 and 1 <= ship.jump <= LONGEST_JUMP
    return sound and heads(table, ship) <= most_heads(table, ship)


@step("ship.refit", dice="ship", aside="ship", when=_in_the_yard)
def refit_ship(table: Table) -> None:
    if not (ship := _in_the_yard(table)):
        return
    refits = {
        id: it
        for id, it in table.rules.ship.refits.items()
        if ship.refits.count(id) < it.most
        and not (it.rugged and ship.rugged)
        and _has_room(table, _refitted(ship, it))
    }
    costs = {id: it.cr + it.cr_a_ton * ship.tons for id, it in refits.items()}
    options = [
        table.option(
            "ship.refit.fit",
            id=id,
            refit=it.name,
            about=it.about,
            cost=costs[id],
            tons=_refitted(ship, it).hold_tons,
        )
        for id, it in refits.items()
    ]
    chosen = table.ask(
        "ship.refit",
        [*options, table.option("ship.leave_it")],
        default="leave_it",
        ship=ship,
        funds=funds(table),
    ).option
    if refit := refits.get(chosen):
        _check_funds(table, ship, costs[chosen])
        ship = table.add(replace(_refitted(ship, refit), refits=[*ship.refits, chosen]))
        pay(table, costs[chosen], "refit", refit=refit.name)
        table.log("ship.refit.done", ship=ship, refit=refit.name, cost=costs[chosen], world=table.world)


@step("ship.trade_in", dice="ship", aside="ship", when=_in_the_yard)
def trade_in(table: Table) -> None:
    """Her crew, cargo and account go over to the new ship."""
    if not (old := _in_the_yard(table)):
        return
    designs = {id: for_sale(design) for id, design in table.rules.ship.designs.items()}
    allowed, fields = proceeds(table, old, forced=False), [name_field(table)]
    options = [*(listed(table, id, it, fields) for id, it in designs.items()), table.option("ship.leave_it")]
    answer = table.ask(
        "ship.trade_in", options, default="leave_it", ship=old, allowed=allowed, funds=funds(table)
    )
    if not (design := designs.get(answer.option)):
        return
    new, deposit, today = (
        built(table, design, read_name(table, answer.text("name"))),
        down_payment(table, design.price),
        table.now.day,
    )
    new.crew, new.cargo, new.calls, new.fuel = old.crew, old.cargo, old.calls, new.fuel_tons
    new.berthed, new.berthing_paid, new.bills_due = old.berthed, old.berthing_paid, old.bills_due
    new.home, new.launched, new.overhaul_due = table.now.hex, today, today + YEAR
    if new.free_tons < 0:
        table.refuse("ship.goods_too_big", tons=new.hold_tons - new.free_tons, room=new.hold_tons)
    if not _has_room(table, new):
        table.refuse("ship.too_small", type=new.type, most=most_heads(table, new))
    _check_funds(table, old, deposit - allowed)
    earn(table, allowed, "ship", ship=old)
    pay(table, deposit, "deposit", ship=new)
    table.add(new)
    table.log("ship.trade_in.done", old=old.name, ship=new, type=new.type, allowed=allowed, deposit=deposit)
    assign_route(table, new)
    fill_posts(table, new)
