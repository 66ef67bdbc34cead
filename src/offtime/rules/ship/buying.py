"""Buying the week's speculative lot, with a ship or without."""

from typing import Any

from offtime.engine.questions import Field
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.market import Bargain
from offtime.model.money import share
from offtime.model.now import Week
from offtime.model.ship import Lot, Ship
from offtime.model.world import World
from offtime.rules.core.travel import worlds_within
from offtime.rules.ship.demand import sound_out
from offtime.rules.ship.depth import is_lean
from offtime.rules.ship.hold import account, amount, cargo, funds, in_port, tons_of, trader
from offtime.rules.ship.market import destinations, market, roll_bargain
from offtime.rules.ship.outlook import Outlook
from offtime.rules.ship.prices import affordable, purchase_price

PASSAGE_RANGE = 2
MARKETS_NAMED = 3


@step("trade.look", dice="ship", aside="ship", when=lambda table: in_port(table) and table.world.population)
def look(table: Table) -> None:
    table.then(roll_bargain)
    table.then(ask_around)
    table.then(consider)


@step("trade.ask_around", dice="ship")
def ask_around(table: Table) -> None:
    """After the demand, on each world in reach, for the week's lot and for the party's own goods."""
    bargain, held = market(table).bargain, [lot.goods for lot in cargo(table) if lot.kind == "goods"]
    sound_out(table, [bargain.goods, *held] if bargain else held, _markets(table))


def _markets(table: Table) -> list[World]:
    ship = table.find(Ship)
    worlds = destinations(table, ship) if ship else worlds_within(table, PASSAGE_RANGE)
    return [it for it in worlds if it.population and not it.red]


@step("trade.buy", dice="ship")
def consider(table: Table) -> None:
    bargain = market(table).bargain
    options, slots = [table.option("trade.buy.leave")], {"offer": offer_words(table), "advice": ""}
    prudent = 0
    if bargain and bargain.quantity:
        slots["advice"] = _advice(table, bargain)
        if most := most_to_buy(table, bargain):
            prudent = _prudent_quantity(table, bargain)
            field = quantity_field(table, bargain, (prudent or 1) if is_lean(table) else most)
            options.insert(0, table.option("trade.buy.take", fields=[field]))
    answer = table.ask(
        "trade.buy",
        options,
        default="leave",
        auto="take" if prudent else "",
        offer=slots["offer"],
        advice=slots["advice"],
    )
    if answer.option == "take" and bargain and answer.number("quantity"):
        buy(table, bargain, answer.number("quantity"))


def offer_words(table: Table) -> str:
    bargain = market(table).bargain
    if not bargain or not bargain.quantity:
        return table.say("trade.no_offer")
    goods = table.rules.ship.goods_by_id[bargain.goods]
    lot, cost = amount(table, goods, bargain.quantity), purchase_price(table, bargain, bargain.quantity)
    offer, least = (
        table.say("trade.offer", lot=lot, cost=cost, percent=bargain.percent),
        purchase_price(table, bargain, 1),
    )
    return f"{offer} {table.say('trade.beyond_means', least=least)}" if least > funds(table) else offer


def most_to_buy(table: Table, bargain: Bargain) -> int:
    """What the money and the hold allow. With no ship, the money must cover the freight as well."""
    if ship := table.find(Ship):
        room = ship.free_tons // tons_of(table.rules.ship.goods_by_id[bargain.goods], 1)
        return affordable(table, bargain, funds(table), room)
    fits = range(bargain.quantity, 0, -1)
    return next((quantity for quantity in fits if _landed_cost(table, bargain, quantity) <= funds(table)), 0)


def _prudent_quantity(table: Table, bargain: Bargain) -> int:
    """For the best market in reach or, since a passenger cannot choose so freely, a middling one."""
    goods, most, ship = (
        table.rules.ship.goods_by_id[bargain.goods],
        most_to_buy(table, bargain),
        table.find(Ship),
    )
    each = _landed_cost(table, bargain, 1)
    quantities = sorted(len(Outlook(table, goods, it).gains(each, most)) - 1 for it in _markets(table))
    return quantities[-1 if ship else len(quantities) // 2] if quantities else 0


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


def _prospect(table: Table, world: World, outlook: Outlook, base: int) -> str:
    if not is_lean(table):
        return table.say("trade.buy.market", percent=round(100 * outlook.likely(base) / base), world=world)
    bad, good = (share(it, 100, base) for it in outlook.between(base))
    return table.say("trade.buy.range", bad=bad, good=good, world=world)


def _advice(table: Table, bargain: Bargain) -> str:
    ship, goods = table.find(Ship), table.rules.ship.goods_by_id[bargain.goods]
    quantity = (_prudent_quantity(table, bargain) if is_lean(table) else most_to_buy(table, bargain)) or 1
    base, outlooks = goods.cr * quantity, [(it, Outlook(table, goods, it)) for it in _markets(table)]
    outlooks.sort(key=lambda it: -it[1].likely(base))
    best = [_prospect(table, world, outlook, base) for world, outlook in outlooks[:MARKETS_NAMED]]
    words = [table.say("trade.buy.markets", lot=amount(table, goods, quantity), markets=best)] if best else []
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
