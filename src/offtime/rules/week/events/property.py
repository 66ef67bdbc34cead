"""Event 36: a property, kept as a thread that pays rent by the calendar (ruling A40)."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.money import share
from offtime.model.thread import Deed
from offtime.model.world import World
from offtime.rulebook.prose import capital
from offtime.rules.core.deeds import take_deed
from offtime.rules.core.party import befalls, party, still_with_us
from offtime.rules.core.purse import can_pay, can_spare, spend
from offtime.rules.core.threads import close_thread, pursuit, when_due


@step("event.property")
def property_for_sale(table: Table) -> None:
    who, events = befalls(table), table.rules.events
    row = table.roll_on(events.properties).total
    place = events.properties[row]
    table.log("event.property.offered", who=who, place=place, price=place.cr)
    table.then(consider, who_id=who.id, place=place.name, price=place.cr, rent=place.rent)


@step("property.consider")
def consider(table: Table, who_id: str, place: str, price: int, rent: int) -> None:
    if not (who := still_with_us(table, who_id)):
        return
    days = table.rules.events.prices.rent_days
    options = [table.option("event.property.pass")]
    if can_pay(table, who, price):
        options.append(table.option("event.property.buy", price=price))
    auto = "buy" if can_spare(table, who, 2 * price) else ""
    answer = table.ask(
        "event.property", options, auto=auto, scene=True, place=place, price=price, rent=rent, days=days
    )
    if answer.option == "pass":
        table.log("event.property.passed" if len(options) > 1 else "event.property.too_dear", who=who)
        return
    spend(table, who, price, kind="property", memo=capital(place))
    take_deed(table, who, place, price, rent, table.world)


@when_due
@step("property.rent", about=Deed)
def collect_rent(table: Table, thread_id: str) -> None:
    deed = table.get(Deed, thread_id)
    days, fell_due = table.rules.events.prices.rent_days, deed.due or table.now.day
    periods = 1 + (table.now.day - fell_due) // days
    rent, owner, world = periods * deed.rent, _owner(table, deed), table.get(World, deed.hex)
    deed.due = fell_due + periods * days
    place = deed.place
    table.ledger.credit(
        owner, rent, kind="rent", memo=table.say("event.property.memo", place=place, world=world)
    )
    table.log(
        "event.property.rent", kind="money", who=owner, place=place, world=world, rent=rent, thread=deed
    )


@pursuit
@step("property.sell", about=Deed)
def sell_up(table: Table, thread_id: str) -> None:
    deed = table.get(Deed, thread_id)
    owner, place, paid = _owner(table, deed), deed.place, deed.price
    bid = share(paid, table.look_up(table.rules.events.property_offer))
    bid = min(bid, paid) if deed.at_full_price else bid
    needed = table.ledger.balance(owner) < 0
    if table.confirm("event.property.sell", default=needed or bid > paid, place=place, bid=bid, paid=paid):
        table.ledger.credit(owner, bid, kind="property", memo=capital(place))
        table.log("event.property.sold", kind="money", who=owner, place=place, bid=bid, thread=deed)
        close_thread(table, deed, "done")


def _owner(table: Table, deed: Deed) -> Character:
    """When its buyer has left the story, a deed passes to whoever carries on."""
    return next((who for who in party(table) if who.id == deed.character), party(table)[0])
