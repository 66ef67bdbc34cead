"""What a ship costs to buy, fuel and keep, and when each bill falls due (ruling A3)."""

from typing import NamedTuple

from offtime.engine.table import Table
from offtime.model.calendar import MONTH, WEEK, YEAR
from offtime.model.money import share
from offtime.model.ship import SHIP_ACCOUNT, Ship
from offtime.model.world import World
from offtime.rules.core.ways import Price
from offtime.rules.ship.crew import payroll
from offtime.rules.ship.depth import is_lean

MOST_WEEKS_SHOWN = 520
CALLS_KEPT = 6


class Due(NamedTuple):
    day: int
    what: str
    amount: int


def down_payment(table: Table, price: int) -> int:
    return share(price, table.rules.ship.books.costs.down_percent)


def instalment(table: Table, price: int) -> int:
    return share(price, 1, table.rules.ship.books.costs.mortgage_divisor)


def financed(ship: Ship) -> int:
    return max(0, ship.price - ship.paid_down)


def mortgage(table: Table, ship: Ship) -> int:
    """This month's payment. A government pays for a subsidized ship."""
    return instalment(table, financed(ship)) if ship.payments_left and ship.title == "owned" else 0


def monthly(table: Table, ship: Ship) -> int:
    return (0 if ship.withheld else mortgage(table, ship)) + sum(payroll(table, ship).values())


def overhaul(table: Table, ship: Ship) -> int:
    return share(ship.price, 1, table.rules.ship.books.costs.overhaul_divisor)


def berthing(table: Table, days: int) -> int:
    """For a whole port call. Where there is no port there is nobody to pay."""
    costs = table.rules.ship.books.costs
    return 0 if table.world.starport == "X" else costs.berthing * (1 + max(0, days - costs.berthing_days))


def cuts(table: Table, ship: Ship, receipts: int) -> dict[str, int]:
    """What others take of her receipts: a government's share and, under lean trade, the agents'."""
    subsidy = share(receipts, table.rules.ship.books.costs.subsidy_percent) if ship.title == "subsidy" else 0
    commission = share(receipts - subsidy, table.rules.ship.trade.custom.commission_percent)
    return {"subsidy": subsidy, "commission": commission if is_lean(table) else 0}


def premium(table: Table, ship: Ship, receipts: int, parsecs: int) -> int:
    """For a long jump. By the book there is none, and no far trader could meet her bills."""
    rate = table.rules.ship.trade.custom.percent_a_parsec if is_lean(table) and ship.title == "owned" else 0
    return share(receipts, rate * max(0, parsecs - 1))


def owners_share(table: Table, ship: Ship, receipts: int, parsecs: int) -> int:
    receipts += premium(table, ship, receipts, parsecs)
    return receipts - sum(cuts(table, ship, receipts).values())


def jump_fuel(table: Table, ship: Ship, parsecs: int) -> int:
    return -(-ship.tons * parsecs * table.rules.ship.books.costs.jump_fuel_percent // 100)


def trip_fuel(table: Table, ship: Ship, parsecs: int) -> int:
    """The jump, and the power plant's two weeks."""
    return jump_fuel(table, ship, parsecs) + ship.power * table.rules.ship.books.costs.power_fuel_a_trip


def reach(table: Table, ship: Ship) -> int:
    """The longest jump that both the drive and full tanks allow."""
    return sum(trip_fuel(table, ship, parsecs) <= ship.fuel_tons for parsecs in range(1, ship.jump + 1))


def fuel_at(table: Table, ship: Ship, world: World) -> dict[str, int]:
    """The price of a ton from each source, the most sensible first. Empty where there is none."""
    costs = table.rules.ship.books.costs
    sold = costs.fuel_sold.get(world.starport)
    sources = {"base": 0} if ship.title == "loan" and world.scout_base else {}
    if sold == "refined" and not ship.rugged:
        sources[sold] = costs.fuel[sold]
    if ship.streamlined and (world.gas_giants or world.hydrographics):
        sources["skimmed"] = 0
    if sold:
        sources[sold] = costs.fuel[sold]
    return sources


def resale(table: Table, ship: Ship) -> int:
    """What a yard would pay. It falls by a point for each year of its age."""
    books = table.rules.ship.books
    years = (table.now.day - ship.launched) // YEAR
    return share(ship.price, max(books.yard.least_resale_percent, books.yard.resale_percent - years))


def outstanding(table: Table, ship: Ship) -> int:
    """What it takes to clear the mortgage today."""
    loan = financed(ship) - down_payment(table, financed(ship))
    return share(loan, ship.payments_left, table.rules.ship.books.costs.mortgage_payments) + ship.withheld


def coming_due(table: Table, ship: Ship) -> list[Due]:
    dues = [
        Due(ship.bills_due, table.say("ship.due.mortgage"), 0 if ship.withheld else mortgage(table, ship)),
        Due(ship.bills_due, table.say("ship.due.wages"), sum(payroll(table, ship).values())),
        Due(ship.overhaul_due, table.say("ship.due.overhaul"), overhaul(table, ship)),
    ]
    return sorted((due for due in dues if due.amount), key=lambda due: due.day)


def weeks_of_money(table: Table, ship: Ship) -> int:
    """Whole weeks that the ship could lie in port, earning nothing, before a bill overdrew its account."""
    left, bills, refit = table.ledger.balance(SHIP_ACCOUNT), ship.bills_due, ship.overhaul_due
    a_month, a_week = monthly(table, ship), berthing(table, 2 * WEEK) - berthing(table, WEEK)
    day = table.now.day
    for week in range(MOST_WEEKS_SHOWN):
        day += WEEK
        left -= a_week
        while bills <= day:
            left, bills = left - a_month, bills + MONTH
        if refit <= day:
            left, refit = left - overhaul(table, ship), day + YEAR
        if left < 0:
            return week
    return MOST_WEEKS_SHOWN


def bill(table: Table, amount: int, kind: str, **slots: object) -> Price:
    """For a way that the ship pays for."""
    return Price(amount, SHIP_ACCOUNT, kind, table.say(f"ship.memo.{kind}", **slots), is_a_bill=True)


def pay(table: Table, amount: int, kind: str, **slots: object) -> None:
    table.ledger.debit(SHIP_ACCOUNT, amount, kind=kind, memo=table.say(f"ship.memo.{kind}", **slots))


def earn(table: Table, amount: int, kind: str, **slots: object) -> None:
    pay(table, -amount, kind, **slots)


def berthing_due(table: Table, ship: Ship) -> int:
    if ship.berthed is None:
        return 0
    return max(0, berthing(table, table.now.day - ship.berthed) - ship.berthing_paid)


def pay_berthing(table: Table, ship: Ship) -> None:
    owed = berthing_due(table, ship)
    pay(table, owed, "berthing", world=table.world)
    ship.berthing_paid += owed


def cast_off(table: Table, ship: Ship) -> None:
    pay_berthing(table, ship)
    ship.berthed, ship.berthing_paid = None, 0
    ship.calls = [*ship.calls, (table.now.hex, table.now.day)][-CALLS_KEPT:]
