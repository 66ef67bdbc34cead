"""What an owner may do at any time in port: move money, change the crew, fit a turret, seek a charter."""

from offtime.engine.questions import Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.money import share
from offtime.model.person import Person
from offtime.model.records import DM
from offtime.model.ship import Hand, Ship
from offtime.model.world import World
from offtime.rules.core.cast import appear
from offtime.rules.core.party import party, who_field, who_from
from offtime.rules.ship.costs import financed, mortgage, outstanding, pay
from offtime.rules.ship.crew import (
    can_hold,
    hands,
    heads,
    holder,
    level,
    most_heads,
    pay_off,
    posts_held,
    salary,
    wage,
)
from offtime.rules.ship.hiring import see_applicants
from offtime.rules.ship.hold import berthed_ship, funds
from offtime.rules.ship.loads import charter_fee
from offtime.rules.ship.market import first_time, market, roll_charter
from offtime.rules.ship.owning import transfer

MOST_POSTS_EACH = 2


@step("ship.transfer", dice="ship", aside="ship", when=lambda table: table.find(Ship))
def move_money(table: Table) -> None:
    ship = table.find(Ship)
    if ship is None:
        return
    fields = [table.field("ship.transfer.amount", "credits", least=1), *who_field(table)]
    options = [table.option(f"ship.transfer.{way}", fields=fields) for way in ("deposit", "draw")]
    answer = table.ask(
        "ship.transfer",
        [*options, table.option("ship.leave_it")],
        default="leave_it",
        ship=ship,
        funds=funds(table),
    )
    if answer.option == "leave_it":
        return
    who, amount, drawing = who_from(table, answer.values), answer.number("amount"), answer.option == "draw"
    if amount > (most := funds(table) if drawing else table.ledger.balance(who)):
        table.refuse(
            "ship.transfer.too_much", whose=table.say("ship.the", ship=ship) if drawing else who, most=most
        )
    transfer(table, ship, who, -amount if drawing else amount)


@step("ship.hiring", dice="ship", aside="ship", when=berthed_ship)
def visit_the_hiring_hall(table: Table) -> None:
    """Who is looking for work is thrown once a week."""
    books = table.rules.ship.books
    if first_time(table, "hiring") and table.world.population:
        port = DM(table.say("ship.crew.port"), books.yard.hand_dms.get(table.world.starport, 0))
        rolled = {
            post: table.roll(post, books.yard.hand_level, [port], secret=True) for post in books.crew.posts
        }
        market(table).hands = {post: skill for post, skill in rolled.items() if skill > 0}
    table.then(change_crew)


@step("ship.crew", dice="ship")
def change_crew(table: Table) -> None:
    ship = berthed_ship(table)
    if ship is None:
        return
    ship.crew, looking = hands(table, ship), market(table).hands
    options = [table.option("ship.crew.done"), *_dismissals(table, ship), *_appointments(table, ship)]
    if heads(table, ship) < most_heads(table, ship):
        group = table.say("ship.crew.looking")
        options += [
            table.option(
                "ship.crew.hire",
                id=f"hire:{post}",
                group=group,
                post=post,
                level=n,
                wage=salary(table, post, n),
            )
            for post, n in looking.items()
        ]
    answer = table.ask("ship.crew", options, ship=ship)
    way, _, which = answer.option.partition(":")
    if way == "done":
        return
    if way == "hire":
        table.then(see_applicants, post=which, best=looking.pop(which))
    elif way == "appoint":
        ship.crew.append(Hand(post=answer.text("post"), who=which, hired=False))
        table.log("ship.crew.appointed", who=table.get(Character, which), post=answer.text("post"), ship=ship)
    else:
        hand = ship.crew[int(which)]
        who = holder(table, hand)
        pay_off(table, ship, hand)
        table.log(
            "ship.crew.paid_off" if hand.hired else "ship.crew.stood_down",
            who=who,
            post=hand.post,
            world=table.world,
        )
        if hand.hired and not hand.hope:
            table.log("ship.crew.still_wanted", who=who)
    table.then(change_crew)


def _dismissals(table: Table, ship: Ship) -> list[Option]:
    return [
        table.option(
            "ship.crew.dismiss" if hand.hired else "ship.crew.relieve",
            id=f"dismiss:{n}",
            group=table.say("ship.crew.aboard"),
            who=holder(table, hand),
            post=hand.post,
            level=level(table, hand),
            wage=wage(table, ship, hand),
        )
        for n, hand in enumerate(ship.crew)
    ]


def _appointments(table: Table, ship: Ship) -> list[Option]:
    options = []
    for who in party(table):
        held = [hand.post for hand in ship.crew if hand.who == who.id]
        posts = {
            it: it for it in table.rules.ship.books.crew.posts if it not in held and can_hold(table, who, it)
        }
        if posts and posts_held(ship, who.id) < MOST_POSTS_EACH:
            field, group = (
                table.field("ship.crew.post", "select", choices=posts),
                table.say("ship.crew.travellers"),
            )
            options.append(
                table.option(
                    "ship.crew.appoint", id=f"appoint:{who.id}", group=group, fields=[field], who=who
                )
            )
    return options


def _can_clear(table: Table) -> bool:
    ship = berthed_ship(table)
    return bool(ship and mortgage(table, ship) and not ship.withheld and funds(table) > 0)


@step("ship.clear", dice="ship", aside="ship", when=_can_clear)
def clear_the_mortgage(table: Table) -> None:
    """Paying a part of it makes every payment that is left smaller in proportion."""
    if not _can_clear(table):
        return
    ship = table.get(Ship)
    owed, payment = outstanding(table, ship), mortgage(table, ship)
    field = table.field("ship.clear.amount", "credits", least=1, most=min(owed, funds(table)))
    options = [table.option("ship.clear.yes")] if funds(table) >= owed else []
    options += [
        table.option("ship.clear.part", fields=[field], tenth=share(owed, 10), saving=share(payment, 10)),
        table.option("ship.clear.no"),
    ]
    answer = table.ask(
        "ship.clear",
        options,
        default="no",
        ship=ship,
        owed=owed,
        payments=ship.payments_left,
        payment=payment,
        funds=funds(table),
    )
    if answer.option == "no":
        return
    paid = owed if answer.option == "yes" else answer.number("amount")
    pay(table, paid, "mortgage", ship=ship)
    if paid == owed:
        ship.payments_left = 0
        table.log("ship.clear.cleared", ship=ship, owed=owed)
    else:
        ship.paid_down += financed(ship) * paid // owed
        table.log("ship.clear.reduced", ship=ship, paid=paid, payment=mortgage(table, ship))


def _can_arm(table: Table) -> bool:
    ship = berthed_ship(table)
    return bool(
        ship
        and ship.turrets < ship.hardpoints
        and table.world.starport in table.rules.ship.books.yard.sells_ships
    )


@step("ship.arm", dice="ship", aside="ship", when=_can_arm)
def fit_a_turret(table: Table) -> None:
    if not _can_arm(table):
        return
    ship, cost = table.get(Ship), table.rules.ship.books.yard.turret
    if table.confirm("ship.arm", default=False, ship=ship, cost=cost, spare=ship.hardpoints - ship.turrets):
        if funds(table) < cost:
            table.refuse("ship.transfer.too_much", whose=table.say("ship.the", ship=ship), most=funds(table))
        ship.turrets += 1
        pay(table, cost, "turret")
        table.log("ship.arm.fitted", ship=ship, cost=cost, world=table.world)


@step(
    "ship.charter",
    dice="ship",
    aside="ship",
    when=lambda table: berthed_ship(table) and "charter sought" not in market(table).done,
)
def seek_a_charter(table: Table) -> None:
    ship, here = berthed_ship(table), market(table)
    if ship and first_time(table, "charter sought"):
        roll_charter(table, ship, table.rules.ship.trade.custom.charter_sought)
        if here.charter_to:
            who, to = table.get(Person, here.charterer), table.get(World, here.charter_to)
            appear(table, who, table.say("trade.charter.offered", ship=ship, to=to))
            table.log("trade.charter.found", who=who, to=to, ship=ship, fee=charter_fee(table, ship))
        else:
            table.log("trade.charter.none", ship=ship)
