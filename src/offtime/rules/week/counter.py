"""One purchase or one sale, and how each is offered."""

from dataclasses import replace
from functools import lru_cache

from offtime.engine.questions import Option
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.item import Item
from offtime.model.money import cr, share
from offtime.model.now import Week
from offtime.rulebook.book import Rulebook
from offtime.rulebook.prose import capital, fill
from offtime.rulebook.schemas.gear import Ware
from offtime.rules.core.kit import counted, from_price_list, give, label, take
from offtime.rules.core.purse import spend
from offtime.rules.week.wants import is_on_sale, needs_a_buyer, unsold

BUY = "buy:"
SELL = "sell:"


def wares_on_offer(table: Table, suggested: list[str], *, bundles: bool) -> list[Option]:
    """With `bundles`, a ware that is sold by the group asks how many."""
    world = table.world
    options: list[Option] = []
    for id, ware, option in _price_list(table.rules):
        if not is_on_sale(world, ware):
            continue
        if bundles and ware.bundle > 1:
            how_many = table.field("shop.quantity", "number", 1, least=1, most=ware.bundle)
            option = replace(option, fields=(how_many,))
        if id in suggested:
            options.insert(0, replace(option, label=table.say("shop.suggested", ware=ware), group=""))
        else:
            options.append(option)
    return options


@lru_cache(maxsize=8)
def _price_list(rules: Rulebook) -> list[tuple[str, Ware, Option]]:
    def option(id: str, ware: Ware, group: str) -> Option:
        weight = fill(rules.text("shop.weight")[0], {"kg": f"{ware.kg:,g}"}) if ware.kg else ""
        hint = " · ".join(filter(None, [cr(ware.cr), weight, ware.skill, ware.note]))
        return Option(id=BUY + id, label=capital(ware.name), hint=hint, group=group)

    counters = [counter for counter in rules.gear.counters.values() if counter.on_sale]
    return [(id, ware, option(id, ware, it.title)) for it in counters for id, ware in it.wares.items()]


def kit_on_offer(table: Table, who: Character, items: list[Item], group: str = "") -> list[Option]:
    def option(item: Item) -> Option:
        id, price = f"{SELL}{who.id}:{item.id}", _sale_price(table, item)
        if table.unseen:
            return Option(id=id, label="")
        way = "find_buyer" if needs_a_buyer(item) else "sell_one" if price else "discard"
        way = "sell_each" if way == "sell_one" and item.quantity > 1 else way
        target = table.rules.week.shopping.curio_buyer
        slots = {"item": label(table, item), "price": price, "worth": item.value, "target": target}
        return table.option(f"shop.{way}", id=id, group=group, fields=(), **slots)

    return [option(item) for item in items]


def buy(table: Table, who: Character, what: str, quantity: int) -> None:
    item = from_price_list(table, what, quantity)
    cost = item.value * quantity
    spend(table, who, cost, kind="purchase", memo=capital(label(table, item)))
    table.log("shop.bought", who=who, goods=counted(item), cost=cost)
    give(who, item)


def sell(table: Table, who: Character, item: Item, quantity: int = 1) -> None:
    if needs_a_buyer(item):
        _find_a_buyer(table, who, item)
        return
    sold = take(table, who, item, quantity)
    price = _sale_price(table, sold) * sold.quantity
    table.ledger.credit(who, price, kind="sale", memo=capital(label(table, sold)))
    how = "sold" if price else "discarded" if sold.condition == "working" else "scrapped"
    table.log(f"shop.{how}", who=who, goods=counted(sold), price=price, item=sold, condition=sold.condition)


def _find_a_buyer(table: Table, who: Character, curio: Item) -> None:
    """A curio has no price until someone wants it (ruling A13)."""
    if not table.throw("Find a buyer", table.rules.week.shopping.curio_buyer):
        # Autoplay hawks it on every world, and nobody is waiting for the answer.
        if table.unattended:
            table.leave_dice_out()
        else:
            table.log("shop.curio.no_buyer", kind="quiet", who=who, curio=curio)
        table.get(Week).declined.append(unsold(curio))
        return
    offer = share(curio.value, table.look_up(table.rules.week.curio_offer))
    fair = offer >= curio.value or table.ledger.balance(who) < 0
    if table.confirm("shop.curio", default=fair, curio=curio, offer=offer, worth=curio.value):
        take(table, who, curio)
        table.ledger.credit(who, offer, kind="sale", memo=capital(curio.name))
        table.log("shop.curio.sold", who=who, curio=curio, offer=offer)
    else:
        table.log("shop.curio.kept", who=who, curio=curio, offer=offer)


def _sale_price(table: Table, item: Item) -> int:
    """Rounded down, and nothing for what does not work (ruling A12)."""
    week = table.rules.week
    percent = week.fares.ticket_resale_percent if item.kind == "ticket" else week.shopping.sale_percent
    return item.value * percent // 100 if item.condition == "working" else 0
