"""Boxes 3, 4 and 13. Each costs a click only when there is a reason to stop, or the player has asked to."""

from dataclasses import replace
from typing import Any

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.now import Week
from offtime.rules.core.forms import asked_to_stop
from offtime.rules.core.kit import item_of
from offtime.rules.core.party import present, still_with_us, who_field, who_from
from offtime.rules.week.counter import BUY, SELL, buy, kit_on_offer, sell, wares_on_offer
from offtime.rules.week.wants import needs_a_buyer, to_buy, to_sell

MOST_AT_ONCE = 1000


@step("shop.buy_box")
def buy_box(table: Table) -> None:
    for who in present(table):
        if _worth_a_stop(table, _purchases(table, who)):
            table.then(buy_one, who_id=who.id)


@step("shop.sell_box")
def sell_box(table: Table) -> None:
    for who in present(table):
        if who.kit and _worth_a_stop(table, _sales(table, who)):
            table.then(sell_one, who_id=who.id)


@step("shop.market_box")
def market_box(table: Table) -> None:
    errands = [it for who in present(table) for it in _purchases(table, who) + _sales(table, who)]
    if _worth_a_stop(table, errands):
        table.then(market, shown=[])


@step("shop.buy")
def buy_one(table: Table, who_id: str) -> None:
    """One item or related group for each traveller (ruling A11)."""
    if not (who := still_with_us(table, who_id)):
        return
    wanted = _purchases(table, who)
    options = [table.option("shop.buy.leave"), *wares_on_offer(table, to_buy(table, who), bundles=True)]
    purse = table.ledger.balance(who)
    auto = _first(wanted)
    answer = table.ask("shop.buy", options, auto=auto, pace="routine", who=who, purse=purse, **_limits(table))
    if answer.option == "leave":
        _decline(table, wanted)
    else:
        buy(table, who, answer.option.removeprefix(BUY), int(answer.values.get("quantity", 1)))


@step("shop.sell")
def sell_one(table: Table, who_id: str) -> None:
    if not (who := still_with_us(table, who_id)):
        return
    wanted = _sales(table, who)
    options = [table.option("shop.sell.leave"), *kit_on_offer(table, who, who.kit)]
    percent = table.rules.week.shopping.sale_percent
    answer = table.ask("shop.sell", options, auto=_first(wanted), pace="routine", who=who, percent=percent)
    if answer.option == "leave":
        _decline(table, wanted)
    else:
        item = item_of(who, answer.option.rpartition(":")[2])
        ware = table.rules.gear.wares.get(item.what)
        sell(table, who, item, ware.bundle if ware else 1)


@step("shop.market")
def market(table: Table, shown: list[str]) -> None:
    """Only the quantity limit lifts (ruling A14). `shown` are the curios already hawked on this visit."""
    buyer = next((who for who in present(table) if _purchases(table, who)), present(table)[0])
    sales = [id for who in present(table) for id in _sales(table, who) if id not in shown]
    wanted = sales + _purchases(table, buyer)
    leave = replace(table.option("shop.market.leave"), uses=())
    options = [leave, *wares_on_offer(table, to_buy(table, buyer), bundles=False)]
    for who in present(table):
        kit = kit_on_offer(table, who, who.kit, table.say("shop.market.kit", who=who))
        options += [replace(option, uses=("quantity",)) for option in kit if option.id not in shown]
    fields = [*who_field(table, buyer), table.field("shop.quantity", "number", 1, least=1, most=MOST_AT_ONCE)]
    auto = _first(wanted)
    answer = table.ask("shop.market", options, fields=fields, auto=auto, pace="routine", **_limits(table))
    if answer.option == "leave":
        _decline(table, wanted)
        return
    if answer.option.startswith(BUY):
        buy(table, who_from(table, answer.values), answer.option.removeprefix(BUY), answer.number("quantity"))
    else:
        _, seller_id, item_id = answer.option.split(":")
        seller = table.get(Character, seller_id)
        item = item_of(seller, item_id)
        shown = [*shown, answer.option] if needs_a_buyer(item) else shown
        sell(table, seller, item, answer.number("quantity"))
    table.then(market, shown=shown)


@step("shop.anyway", aside="party", when=lambda table: table.world.population)
def shop_anyway(table: Table) -> None:
    table.log("shop.anyway.line", kind="override")
    table.then(market, shown=[])


def _purchases(table: Table, who: Character) -> list[str]:
    return [BUY + id for id in to_buy(table, who)]


def _sales(table: Table, who: Character) -> list[str]:
    return [f"{SELL}{who.id}:{item.id}" for item in to_sell(table, who)]


def _worth_a_stop(table: Table, errands: list[str]) -> bool:
    if not table.world.population:
        return False
    return asked_to_stop(table) or not set(errands) <= set(table.get(Week).declined)


def _decline(table: Table, errands: list[str]) -> None:
    week = table.get(Week)
    week.declined = sorted({*week.declined, *errands})


def _first(errands: list[str]) -> str:
    return errands[0] if errands else ""


def _limits(table: Table) -> dict[str, Any]:
    return {"world": table.world, "tech": table.world.tech, "law": table.world.law}
