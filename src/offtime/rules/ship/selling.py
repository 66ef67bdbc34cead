"""Selling speculative goods at box 2, through Chart B's broker (rulings A30 and A31)."""

from dataclasses import replace
from typing import Any

from offtime.engine.questions import Option, Pace
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.money import share
from offtime.model.records import DM
from offtime.model.ship import Lot, Ship
from offtime.rules.core.tips import rumoured_dm
from offtime.rules.ship.costs import monthly
from offtime.rules.ship.demand import demand_dm, is_glutted, note_glut, sound_out
from offtime.rules.ship.depth import depth_of, drain, is_lean, openings
from offtime.rules.ship.hold import account, cargo, described, find_lot, funds, goods_in, in_port, trader
from offtime.rules.ship.market import first_time, market
from offtime.rules.ship.outlook import Outlook
from offtime.rules.ship.prices import (
    base_value,
    best_skill,
    broker_fee,
    local_dms,
    most_broker,
    roughly,
    seller_dms,
)

WINDFALL = 2
"""So many times the cost is worth a remark."""
STEEP_SLIDE = 75
"""So is a lot that fetches less than this percentage of its opening bid."""


def saleable(table: Table) -> list[Lot]:
    """Goods cannot be resold where they were bought, or where nobody lives."""
    goods = [lot for lot in cargo(table) if lot.kind == "goods" and lot.origin != table.now.hex]
    return goods if goods and in_port(table) and table.world.population else []


@step("trade.sell_cargo", dice="ship", aside="ship", when=saleable)
def sell_cargo(table: Table) -> None:
    here, lots = market(table), saleable(table)
    if lots and here.broker is None:
        here.broker = _find_broker(table)
    sound_out(table, (lot.goods for lot in lots if lot.id not in here.bids), [table.world])
    for lot in lots:
        if is_glutted(table, lot.goods) and first_time(table, f"glut of {lot.goods}"):
            note_glut(table, lot.goods)
            table.log("trade.glut", goods=lot.name, world=table.world)
        table.then(weigh_offer if lot.id in here.bids else offer_lot, lot_id=lot.id)


def _find_broker(table: Table) -> int:
    brokers = table.rules.ship.trade.brokers
    roll = table.roll_on(brokers.best, [best_skill(table, brokers.skills)])
    if roll.natural == brokers.none_on:
        table.log("trade.no_broker", world=table.world)
        return 0
    return min(brokers.best[roll.total], most_broker(table, table.world))


@step("trade.sell", dice="ship")
def offer_lot(table: Table, lot_id: str) -> None:
    lot, here, trade = find_lot(table, lot_id), market(table), table.rules.ship.trade
    if lot is None or lot_id in here.bids:
        return
    goods = goods_in(table, lot)
    local = [*local_dms(table, goods.sell, table.world), demand_dm(table, lot.goods)]
    ways = seller_dms(table, here.broker or 0)
    outlook = Outlook(table, goods, table.world, here.broker or 0)
    averages = dict(enumerate(outlook.averages(base_value(table, lot))))
    best = max(averages, key=lambda broker: averages[broker])
    options = [_way(table, broker, averages[broker], ways[broker]) for broker in reversed(averages)]
    worthwhile = averages[best] >= _fair_price(table, lot) or _must_sell(table, lot)
    left = trade.demand.glut_bid_percent if is_glutted(table, lot.goods) else 100
    pace: Pace = "notable" if worthwhile else "routine"
    answer = table.ask(
        "trade.sell",
        [*options, table.option("trade.sell.keep")],
        default=f"broker{best}" if worthwhile else "keep",
        pace=pace,
        lot=described(table, lot),
        cost=lot.value,
        base=base_value(table, lot),
        dms=_named(table, local),
        depth=_depth_words(table),
        glut=table.say("trade.sell.glut", percent=left) if left < 100 else "",
    )
    if answer.option == "keep":
        return
    broker = int(answer.option.removeprefix("broker"))
    # A rumour stays out of the averages above, which would give away whether it is true.
    dms = [*local, *ways[broker], rumoured_dm(table, table.world, lot.goods, selling=True)]
    here.bids[lot.id] = percent = share(table.look_up(trade.value, dms), left)
    fee, words = broker_fee(table, _price(table, lot, percent), broker), described(table, lot)
    # The fee is owed even if the price is then turned down.
    table.ledger.debit(account(table), fee, kind="broker", memo=table.say("trade.memo.broker", lot=words))
    lot.value += fee
    table.log(
        "trade.bid_by_broker" if broker else "trade.bid",
        who=trader(table),
        lot=words,
        percent=_percent_got(table, lot, percent),
        fee=fee,
    )
    table.mark("trade.of_book", percent=_percent_got(table, lot, percent), base=base_value(table, lot))
    if _percent_got(table, lot, percent) < share(percent, STEEP_SLIDE):
        table.mark("trade.too_much", percent=percent)
    table.then(weigh_offer, lot_id=lot.id)


@step("trade.price", dice="ship")
def weigh_offer(table: Table, lot_id: str) -> None:
    lot, percent = find_lot(table, lot_id), market(table).bids.get(lot_id)
    if lot is None or percent is None:
        return
    price, most = _price(table, lot, percent), lot.quantity - 1
    outcome = table.say(
        "trade.price.gain" if price >= lot.value else "trade.price.loss", sum=abs(price - lot.value)
    )
    options = [table.option("trade.price.yes"), table.option("trade.price.no")]
    default = "yes" if price >= _fair_price(table, lot) or _must_sell(table, lot) else "no"
    if most and is_lean(table):
        some = _worth_selling(table, lot, percent)
        shown = part_of(lot, some or 1)
        field = table.field("trade.price.quantity", "number", shown.quantity, least=1, most=most)
        slots: dict[str, Any] = {"lot": described(table, shown), "price": _price(table, shown, percent)}
        options.insert(1, table.option("trade.price.part", fields=[field], **slots))
        default = "part" if some and default == "no" else default
    asked = share(base_value(table, lot), percent)
    answer = table.ask(
        "trade.price",
        options,
        default=default,
        lot=described(table, lot),
        price=price,
        percent=_percent_got(table, lot, percent),
        outcome=outcome,
        slide=table.say("trade.price.slide", percent=percent, asked=asked) if price < asked else "",
    )
    if answer.option == "no":
        table.log("trade.turned_down", who=trader(table), price=price)
        return
    if answer.option == "part":
        whole, lot = lot, part_of(lot, answer.number("quantity"))
        whole.quantity, whole.tons = whole.quantity - lot.quantity, whole.tons - lot.tons
        whole.value -= lot.value
        table.log("trade.split", who=trader(table), lot=described(table, whole))
    else:
        cargo(table).remove(lot)
    _sell(table, lot, _price(table, lot, percent))


def part_of(lot: Lot, quantity: int) -> Lot:
    tons, value = (share(it, quantity, lot.quantity) for it in (lot.tons, lot.value))
    return replace(lot, quantity=quantity, tons=tons, value=value)


def _price(table: Table, lot: Lot, percent: int) -> int:
    return depth_of(table, table.world).pays(share(base_value(table, lot), percent))


def _percent_got(table: Table, lot: Lot, percent: int) -> int:
    """For the whole lot, when the bid opens at `percent`."""
    base, price = base_value(table, lot), _price(table, lot, percent)
    return share(price, 100, base) if price < share(base, percent) else percent


def _fair_price(table: Table, lot: Lot) -> int:
    """No lean market pays the book price for a big lot, so there it is enough to cover the cost."""
    fair = share(base_value(table, lot), table.rules.ship.trade.captain.poor_price_percent)
    return min(fair, lot.value) if is_lean(table) else fair


def _worth_selling(table: Table, lot: Lot, percent: int) -> int:
    """How many, short of all, can be sold before the next would fetch less than it cost."""
    depth, each = depth_of(table, table.world), share(base_value(table, part_of(lot, 1)), percent)
    cost = part_of(lot, 1).value
    return sum(depth.pays(each * n) - depth.pays(each * (n - 1)) >= cost for n in range(1, lot.quantity))


def _depth_words(table: Table) -> str:
    if not is_lean(table):
        return ""
    depth, doors = depth_of(table, table.world), openings(table, table.world)
    key = "trade.depth.fresh" if depth.left == depth.full else "trade.depth.drained"
    words = [table.say(key, full=roughly(depth.full), left=roughly(depth.left))]
    if named := [table.phrase("trade.depth.door", who=who, percent=n) for who, n in doors.items()]:
        words.append(table.say("trade.depth.doors", doors=named))
    return " ".join(words)


def _sell(table: Table, lot: Lot, price: int) -> None:
    who, words = trader(table), described(table, lot)
    table.ledger.credit(account(table), price, kind="cargo", memo=table.say("trade.memo.sold", lot=words))
    drain(table, price)
    how = "windfall" if price >= WINDFALL * lot.value else "gain" if price > lot.value else "loss"
    how = "even" if price == lot.value else how
    gap = abs(price - lot.value)
    table.log(f"trade.sold.{how}", who=who, goods=lot.name, price=price, cost=lot.value, sum=gap)


def _must_sell(table: Table, lot: Lot) -> bool:
    ship = table.find(Ship)
    stale = table.now.day - lot.day >= table.rules.ship.trade.captain.patience_days
    return stale or funds(table) < (monthly(table, ship) if ship else 0)


def _named(table: Table, dms: list[DM]) -> list[str]:
    named = [table.phrase("trade.sell.dm", reason=reason, value=value) for reason, value in dms if value]
    return named or [table.say("trade.sell.no_dms")]


def _way(table: Table, broker: int, average: float, dms: list[DM]) -> Option:
    return table.option(
        "trade.sell.broker" if broker else "trade.sell.direct",
        id=f"broker{broker}",
        dm=broker,
        dms=_named(table, dms),
        fee=broker_fee(table, 100, broker),
        average=roughly(average),
    )
