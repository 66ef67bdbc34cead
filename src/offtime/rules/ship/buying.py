"""Buying the week's speculative lot, with a ship or without."""

from typing import Any

from offtime.engine.questions import Field
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.market import Bargain
from offtime.model.money import share
from offtime.model.now import Week
from offtime.model.ship import Lot, Ship
from offtime.rules.core.travel import worlds_within
from offtime.rules.ship.hold import account, amount, cargo, funds, in_port, tons_of, trader
from offtime.rules.ship.market import destinations, market, roll_bargain
from offtime.rules.ship.outlook import Outlook
from offtime.rules.ship.prices import affordable, purchase_price

PASSAGE_RANGE = 2
MARKETS_NAMED = 3


@step("trade.look", dice="ship", aside="ship", when=lambda table: in_port(table) and table.world.population)
def look(table: Table) -> None:
    table.then(roll_bargain)
    table.then(consider)


@step("trade.buy", dice="ship")
def consider(table: Table) -> None:
    bargain = market(table).bargain
    options, slots = [table.option("trade.buy.leave")], {"offer": offer_words(table), "advice": ""}
    if bargain and bargain.quantity:
        slots["advice"] = _advice(table, bargain)
        if most := most_to_buy(table, bargain):
            options.insert(0, table.option("trade.buy.take", fields=[quantity_field(table, bargain, most)]))
    answer = table.ask("trade.buy", options, default="leave", offer=slots["offer"], advice=slots["advice"])
    if answer.option == "take" and bargain and answer.number("quantity"):
        buy(table, bargain, answer.number("quantity"))


def offer_words(table: Table) -> str:
    bargain = market(table).bargain
    if not bargain or not bargain.quantity:
        return table.say("trade.no_offer")
    goods = table.rules.ship.goods_by_id[bargain.goods]
    lot, cost = amount(table, goods, bargain.quantity), purchase_price(table, bargain, bargain.quantity)
    return table.say("trade.offer", lot=lot, cost=cost, percent=bargain.percent)


def most_to_buy(table: Table, bargain: Bargain) -> int:
    """What the money and the hold allow. With no ship, the money must cover the freight as well."""
    if ship := table.find(Ship):
        room = ship.free_tons // tons_of(table.rules.ship.goods_by_id[bargain.goods], 1)
        return affordable(table, bargain, funds(table), room)
    fits = range(bargain.quantity, 0, -1)
    return next((quantity for quantity in fits if _landed_cost(table, bargain, quantity) <= funds(table)), 0)


def _landed_cost(table: Table, bargain: Bargain, quantity: int) -> int:
    tons = tons_of(table.rules.ship.goods_by_id[bargain.goods], quantity)
    return purchase_price(table, bargain, quantity) + tons * table.rules.ship.trade.carriage.a_ton


def quantity_field(table: Table, bargain: Bargain, default: int) -> Field:
    goods, most = table.rules.ship.goods_by_id[bargain.goods], most_to_buy(table, bargain)
    unit = "items" if goods.item_tons else "tons"
    slots: dict[str, Any] = {
        "goods": goods,
        "most": most,
        "each": share(goods.cr, bargain.percent),
        "tons": tons_of(goods, 1),
    }
    fee = table.rules.ship.trade.speculation.part_fee_percent
    label, hint = (
        table.say(f"trade.buy.{unit}", **slots),
        table.say(f"trade.buy.{unit}_hint", fee=fee, **slots),
    )
    return Field(
        id="quantity", label=label, hint=hint, kind="number", default=str(default), least=0, most=most
    )


def buy(table: Table, bargain: Bargain, quantity: int) -> None:
    goods, cost, now = (
        table.rules.ship.goods_by_id[bargain.goods],
        purchase_price(table, bargain, quantity),
        table.now,
    )
    words, who = amount(table, goods, quantity), trader(table)
    table.ledger.debit(account(table), cost, kind="cargo", memo=table.say("trade.memo.bought", lot=words))
    bargain.quantity -= quantity
    cargo(table).append(
        Lot(
            id=table.new_id("l"),
            name=goods.name,
            kind="goods",
            goods=goods.id,
            cr=goods.cr,
            sell={**goods.sell},
            by_item=bool(goods.item_tons),
            quantity=quantity,
            tons=tons_of(goods, quantity),
            value=cost,
            origin=now.hex,
            day=now.day,
            suspect=table.get(Week).cargo_trouble,
        )
    )
    cheap = bargain.percent < table.rules.ship.trade.captain.poor_price_percent
    table.log(
        "trade.bought_cheap" if cheap else "trade.bought",
        who=who,
        lot=words,
        cost=cost,
        percent=bargain.percent,
    )


def _advice(table: Table, bargain: Bargain) -> str:
    ship, goods = table.find(Ship), table.rules.ship.goods_by_id[bargain.goods]
    worlds = destinations(table, ship) if ship else worlds_within(table, PASSAGE_RANGE)
    base = goods.cr * (most_to_buy(table, bargain) or 1)
    likely = [
        (round(100 * Outlook(table, goods, it).likely(base) / base), it.name)
        for it in worlds
        if it.population and not it.red
    ]
    best = [table.say("trade.buy.market", percent=n, world=name) for n, name in sorted(likely, reverse=True)]
    words = [table.say("trade.buy.markets", markets=best[:MARKETS_NAMED])] if best else []
    if not most_to_buy(table, bargain):
        words.append(
            table.say(
                "trade.buy.no_room" if ship and ship.free_tons < tons_of(goods, 1) else "trade.buy.too_dear",
                funds=funds(table),
            )
        )
    if not ship:
        rate, even = (
            table.rules.ship.trade.carriage.a_ton,
            round(100 * _landed_cost(table, bargain, 1) / goods.cr),
        )
        words.append(table.say("trade.buy.as_freight", rate=rate, even=even))
    return " ".join(words)
