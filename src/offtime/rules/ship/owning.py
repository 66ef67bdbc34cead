"""Coming by a ship, and parting with one."""

from dataclasses import replace

from offtime.engine.questions import Field, Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import MONTH, YEAR
from offtime.model.character import Character
from offtime.model.errors import quoted
from offtime.model.money import cr, share
from offtime.model.ship import SHIP_ACCOUNT, Ship
from offtime.model.thread import Overdraft, Skipped
from offtime.rulebook.schemas.ship import Design
from offtime.rules.core.forms import invite_telling
from offtime.rules.core.names import roll_ship_name
from offtime.rules.core.party import affairs_of, party, richest, who_field, who_from
from offtime.rules.core.threads import close_thread, open_threads
from offtime.rules.ship.costs import (
    berthing_due,
    down_payment,
    earn,
    instalment,
    mortgage,
    outstanding,
    pay,
    pay_berthing,
    resale,
)
from offtime.rules.ship.crew import earned, fill_posts, hands, most_heads, pay_off
from offtime.rules.ship.depth import is_lean
from offtime.rules.ship.hold import ashore, berthed_ship, funds
from offtime.rules.ship.routes import assign_route

LONGEST_NAME = 60
PAYMENTS_A_YEAR = 12


def built(table: Table, design: Design, name: str) -> Ship:
    """New from the yard, on a full mortgage. It is not yet the party's."""
    payments = 0 if design.title == "loan" else table.rules.ship.books.costs.mortgage_payments
    return Ship(name=name, payments_left=payments, **design.model_dump(exclude={"source", "confirmed"}))


def name_field(table: Table, name: str = "") -> Field:
    return table.field("ship.name", default=name or roll_ship_name(table))


def read_name(table: Table, typed: str) -> str:
    """The journal supplies the article."""
    if len(typed) > LONGEST_NAME:
        table.refuse("ship.name_too_long", most=LONGEST_NAME)
    return typed[4:] if typed.lower().startswith("the ") else typed


def commission(table: Table, ship: Ship) -> None:
    """Make it the party's, fuelled and crewed, with any goods that they had ashore in its hold."""
    now, goods = table.now, ashore(table).cargo
    if len(now.party) > most_heads(table, ship):
        table.refuse("ship.too_small", type=ship.type, most=most_heads(table, ship))
    if (tons := sum(lot.tons for lot in goods)) > ship.hold_tons:
        table.refuse("ship.goods_too_big", tons=tons, room=ship.hold_tons)
    ship.cargo, ashore(table).cargo = goods, []
    ship.home, ship.berthed, ship.fuel = now.hex, now.day, ship.fuel_tons
    ship.bills_due, ship.overhaul_due = now.day + MONTH, now.day + YEAR
    paid = table.rules.ship.books.costs.mortgage_payments - ship.payments_left
    ship.launched = now.day - max(0, paid) * YEAR // PAYMENTS_A_YEAR
    table.add(ship)
    terms = "mortgaged" if mortgage(table, ship) else ship.title
    years = -(-ship.payments_left // PAYMENTS_A_YEAR)
    table.log(
        f"ship.came.{terms}",
        ship=ship,
        type=ship.type,
        world=table.world,
        payment=mortgage(table, ship),
        years=years,
    )
    assign_route(table, ship)
    fill_posts(table, ship)


def design_called(table: Table, typed: str) -> Design | None:
    return table.rules.ship.designs.get("_".join(typed.lower().replace("-", " ").split()))


def check_design(table: Table, typed: str) -> None:
    if not design_called(table, typed):
        known = [id.replace("_", "-") for id in table.rules.ship.designs]
        table.refuse("ship.no_such_design", design=quoted(typed), known=known)


@step("ship.start_with", dice="ship")
def start_with(table: Table, design: str) -> None:
    """It waits while the first traveller is made, and the house rules may change meanwhile."""
    if not (chosen := design_called(table, design)):
        table.log("lost.design")
        return
    commission(table, ship := built(table, chosen, roll_ship_name(table)))
    yard = table.rules.ship.books.yard
    lean = is_lean(table) and mortgage(table, ship)
    earn(table, yard.lean_capital if lean else yard.working_capital, "opening")


def claimants(table: Table) -> list[Character]:
    return [] if table.all(Ship) else [who for who in party(table) if who.ship in table.rules.ship.designs]


@step("ship.claim", dice="ship", aside="ship", when=claimants)
def claim(table: Table, who_id: str = "") -> None:
    """A ship won on mustering out."""
    who = next((who for who in claimants(table) if who_id in ("", who.id)), None)
    if who is None:
        return
    ship = built(table, table.rules.ship.designs[who.ship], "")
    ship.payments_left = max(0, ship.payments_left - PAYMENTS_A_YEAR * who.ship_years_paid)
    if ship.title == "subsidy" and not ship.payments_left:
        ship.title = "owned"
    terms = table.say(
        f"ship.claim.{'mortgaged' if mortgage(table, ship) else ship.title}", payment=mortgage(table, ship)
    )
    fits = (
        len(table.now.party) <= most_heads(table, ship)
        and sum(it.tons for it in ashore(table).cargo) <= ship.hold_tons
    )
    name = name_field(table, affairs_of(table, who).ship_name)
    options = [table.option("ship.claim.take", fields=[name]), table.option("ship.claim.later")]
    answer = table.ask(
        "ship.claim", options, default="take" if fits else "later", who=who, type=ship.type, terms=terms
    )
    if answer.option == "take":
        ship.name, who.ship, who.ship_years_paid = read_name(table, answer.text("name")), "", 0
        affairs_of(table, who).ship_name = ""
        commission(table, ship)
        _stake(table, ship, who)


def at_a_yard(table: Table) -> bool:
    return table.world.starport in table.rules.ship.books.yard.sells_ships


@step("ship.buy", dice="ship", aside="ship", when=lambda table: not table.all(Ship) and at_a_yard(table))
def buy_ship(table: Table) -> None:
    if table.all(Ship):
        return
    designs = {id: for_sale(design) for id, design in table.rules.ship.designs.items()}
    fields = [name_field(table), *who_field(table, richest(table))]
    options = [listed(table, id, design, fields) for id, design in designs.items()]
    answer = table.ask(
        "ship.buy", [*options, table.option("ship.leave_it")], default="leave_it", world=table.world
    )
    if answer.option not in designs:
        return
    design, who = designs[answer.option], who_from(table, answer.values)
    deposit = down_payment(table, design.price)
    if table.ledger.balance(who) < deposit:
        table.refuse("ship.buy.too_dear", who=who, deposit=deposit, purse=table.ledger.balance(who))
    ship = built(table, design, read_name(table, answer.text("name")))
    table.ledger.debit(who, deposit, kind="ship", memo=table.say("ship.memo.deposit", ship=ship))
    table.log("ship.buy.signed", who=who, deposit=deposit)
    commission(table, ship)
    _stake(table, ship, who)


def _stake(table: Table, ship: Ship, who: Character) -> None:
    """Up to half of the owner's purse, or her first berthing fee would bring a letter from the bank."""
    if (stake := min(table.ledger.balance(who) // 2, table.rules.ship.books.yard.working_capital)) > 0:
        transfer(table, ship, who, stake)


def for_sale(design: Design) -> Design:
    """A type that is lent to veterans is sold to everyone else."""
    return design.model_copy(update={"title": "owned"}) if design.title == "loan" else design


def listed(table: Table, id: str, design: Design, fields: list[Field]) -> Option:
    facts = {
        "jump": str(design.jump),
        "hold": table.say("ship.fact.tons", tons=design.hold_tons),
        "berths": table.say("ship.fact.berths", rooms=design.staterooms, low=design.low_berths),
        "deposit": cr(down_payment(table, design.price)),
        "payment": table.say("ship.fact.subsidy")
        if design.title == "subsidy"
        else cr(instalment(table, design.price)),
    }
    option = table.option("ship.buy.design", id=id, fields=fields, type=design.type, tons=design.tons)
    return replace(
        option, facts={table.say(f"ship.heading.{heading}"): fact for heading, fact in facts.items()}
    )


def proceeds(table: Table, ship: Ship, *, forced: bool) -> int:
    """What is left of the price when the mortgage has been cleared."""
    price = share(resale(table, ship), table.rules.ship.books.yard.forced_sale_percent if forced else 100)
    return 0 if ship.title == "loan" else max(0, price - outstanding(table, ship))


@step("ship.sell", dice="ship", aside="ship", when=berthed_ship)
def sell_ship(table: Table) -> None:
    """Away from a yard there is no buyer, and the ship can only be left to its creditors."""
    if ship := berthed_ship(table):
        forced = not at_a_yard(table) or bool(ship.withheld)
        terms = table.say(f"ship.sell.{'loan' if ship.title == 'loan' else 'forced' if forced else 'yard'}")
        left = max(0, funds(table) + sum(_reckoned(table, ship, forced=forced).values()))
        if table.confirm("ship.sell", default=False, ship=ship, terms=terms, left=left):
            part_with(table, ship, forced=forced)


def _reckoned(table: Table, ship: Ship, *, forced: bool) -> dict[str, int]:
    """All that parting with her would add to the account, or take from it."""
    return {
        "berthing": -berthing_due(table, ship),
        "wages": -sum(earned(table, ship, it, table.now.day) for it in hands(table, ship) if it.hired),
        "ship": proceeds(table, ship, forced=forced),
        "mortgage": -ship.withheld,
    }


def part_with(table: Table, ship: Ship, *, forced: bool) -> None:
    """The party shares what is left in the account. A shortfall goes with the ship."""
    sums = _reckoned(table, ship, forced=forced)
    pay_berthing(table, ship)
    # Paying one hand off must not make another the chief, at a wage that was not reckoned.
    owed = [(hand, earned(table, ship, hand, table.now.day)) for hand in hands(table, ship)]
    for hand, wages in owed:
        pay_off(table, ship, hand, wages)
    earn(table, sums["ship"], "ship", ship=ship)
    pay(table, -sums["mortgage"], "mortgage", ship=ship)
    earn(table, max(0, -funds(table)), "written_off")
    left, everyone = funds(table), party(table)
    for n, who in enumerate(everyone):
        cut = funds(table) // (len(everyone) - n)
        pay(table, cut, "transfer", who=who)
        table.ledger.credit(who, cut, kind="transfer", memo=table.say("ship.memo.account", ship=ship))
    for debt in (*open_threads(table, Overdraft), *open_threads(table, Skipped)):
        close_thread(table, debt, "failed" if forced else "done")
    ashore(table).cargo += ship.cargo
    how = "returned" if ship.title == "loan" else "taken" if forced else "sold"
    table.log(
        f"ship.went.{how}",
        ship=ship,
        world=table.world,
        left=table.say("ship.went.left" if left else "ship.went.nothing", left=left),
    )
    invite_telling(table, "telling.turn.ship_gone", ship=ship)
    table.remove(ship)


def transfer(table: Table, ship: Ship, who: Character, amount: int) -> None:
    """From a purse to the ship or, below zero, the other way."""
    table.ledger.debit(who, amount, kind="transfer", memo=table.say("ship.memo.account", ship=ship))
    table.ledger.credit(SHIP_ACCOUNT, amount, kind="transfer", memo=table.say("ship.memo.transfer", who=who))
    table.log(
        "ship.transfer.put_in" if amount > 0 else "ship.transfer.drew",
        kind="money",
        who=who,
        ship=ship,
        sum=abs(amount),
    )
