"""Box 2: sell cargo, then settle the bills whose day has come (ruling A3)."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import MONTH, WEEK
from offtime.model.character import Character
from offtime.model.person import Person
from offtime.model.ship import Ship
from offtime.rules.ship.arrears import face_the_bank, offer_to_pay_in
from offtime.rules.ship.costs import mortgage, pay, pay_berthing
from offtime.rules.ship.crew import hands, payroll
from offtime.rules.ship.depth import is_lean
from offtime.rules.ship.hold import ashore, funds
from offtime.rules.ship.owning import claim, claimants
from offtime.rules.ship.repairs import check_drives_in_port, repair_faults
from offtime.rules.ship.routes import review_route
from offtime.rules.ship.selling import saleable, sell_cargo


@step("ship.accounts", dice="ship")
def accounts(table: Table) -> None:
    if saleable(table):
        table.then(sell_cargo)
    if table.find(Ship):
        table.then(check_drives_in_port)
        table.then(pay_bills)
    elif new := [who for who in claimants(table) if who.id not in ashore(table).offered]:
        ashore(table).offered.append(new[0].id)
        table.then(claim, who_id=new[0].id)


@step("ship.bills", dice="ship")
def pay_bills(table: Table) -> None:
    ship = table.find(Ship)
    if ship is None:
        return
    ship.crew = hands(table, ship)
    pay_berthing(table, ship)
    repair_faults(table, ship)
    review_route(table, ship)
    months = bank = wages = 0
    excused = ship.posted_overdue and is_lean(table) and mortgage(table, ship) and not ship.withheld
    ship.posted_overdue = False
    late = table.now.day - ship.bills_due
    while ship.bills_due <= table.now.day:
        bank += 0 if excused else pay_the_bank(table, ship)
        wages += _pay_the_crew(table, ship)
        months, ship.bills_due = months + 1, ship.bills_due + MONTH
    if months:
        if excused:
            table.log("ship.paid.deferred", kind="money", ship=ship, months=months)
        drawn = "ship.paid.wages" if any(hand.hired for hand in ship.crew) else "ship.paid.selves"
        key = "ship.paid.months" if months > 1 else "ship.paid.month" if bank else drawn
        table.log(
            key,
            kind="money",
            ship=ship,
            months=months,
            bank=bank,
            wages=wages,
            sum=bank + wages,
            funds=funds(table),
        )
        # Bills wait for box 2, so a few days are nothing to remark on.
        if bank and months == 1 and late > WEEK:
            table.mark("ship.paid.late", days=late)
    table.then(balance_the_books, pay_day=bool(months))


@step("ship.balance", dice="ship")
def balance_the_books(table: Table, pay_day: bool) -> None:
    """The owners may make good a shortfall before the bank or the crew hear of it."""
    if ship := table.find(Ship):
        offer_to_pay_in(table, ship, pay_day=pay_day)
        if pay_day:
            table.then_named(*table.rules.week.on_pay_day)
        face_the_bank(table, ship)


def pay_the_bank(table: Table, ship: Ship) -> int:
    due = mortgage(table, ship)
    if ship.withheld:
        ship.withheld, due = ship.withheld + due, 0
    pay(table, due, "mortgage", ship=ship)
    if ship.payments_left == 1 and not ship.withheld:
        ship.title = "owned"
        table.log("ship.paid.last", ship=ship)
    ship.payments_left = max(0, ship.payments_left - 1)
    return due


def _pay_the_crew(table: Table, ship: Ship) -> int:
    wages = payroll(table, ship)
    for id, wage in wages.items():
        who = table.get(Character, id) if id in table.now.party else table.get(Person, id)
        pay(table, wage, "wages", who=who)
        if isinstance(who, Character):
            table.ledger.credit(who, wage, kind="wages", memo=table.say("ship.memo.salary", ship=ship))
    return sum(wages.values())
