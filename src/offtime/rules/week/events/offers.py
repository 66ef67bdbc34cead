"""Events 31 and 66: things for sale outside the shops and their limits (ruling A40)."""

from offtime.engine.entities import from_json, to_json
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.item import Item
from offtime.model.money import share
from offtime.model.person import Person
from offtime.rulebook.prose import capital
from offtime.rules.core.cast import remember, someone
from offtime.rules.core.circle import with_grudges
from offtime.rules.core.holding import hold_for
from offtime.rules.core.kit import from_price_list, give, one_off
from offtime.rules.core.party import befalls, still_with_us
from offtime.rules.core.purse import can_pay, can_spare, spend


@step("event.exotic_item")
def exotic_item(table: Table) -> None:
    who = befalls(table)
    seller = someone(
        table, "curio dealer", table.say("event.exotic.what"), but=with_grudges(table), greet=False
    )
    price = table.roll("Asking price", table.rules.events.prices.curio)
    curio = one_off(table, table.say("event.exotic.curio"), "curio", price)
    table.log("event.exotic.offered", who=who, seller=seller, item=curio, price=price)
    hold_for(
        table, offer, who_id=who.id, seller_id=seller.id, item=to_json(curio), price=price, illegal=False
    )


@step("event.black_market")
def black_market(table: Table) -> None:
    who, prices = befalls(table), table.rules.events.prices
    seller = someone(table, "smuggler", table.say("event.illegal.what"), but=with_grudges(table), greet=False)
    sort = table.look_up(table.rules.events.black_market)
    wares = table.rules.gear.wares.items()
    banned = [id for id, ware in wares if ware.kind == "weapon" and not ware.is_legal(table.world.law)]
    if sort == "weapon" and banned:
        # The law bans the best weapons first, and nobody smuggles a club.
        item = from_price_list(
            table, table.pick("weapon", sorted(banned, key=lambda id: -table.rules.gear.wares[id].cr)[:6])
        )
        price = share(item.value, prices.illegal_weapon_percent)
    else:
        name = table.say("event.illegal.drugs" if sort == "drugs" else "event.illegal.goods")
        item = one_off(table, name, "curio", table.roll("Street value", prices.contraband), contraband=True)
        price = share(item.value, prices.contraband_cost_percent)
    table.log("event.illegal.offered", who=who, seller=seller, item=item, price=price)
    hold_for(table, offer, who_id=who.id, seller_id=seller.id, item=to_json(item), price=price, illegal=True)


@step("event.offer")
def offer(table: Table, who_id: str, seller_id: str, item: str, price: int, illegal: bool) -> None:
    if not (who := still_with_us(table, who_id)):
        return
    seller, goods = table.get(Person, seller_id), from_json(Item, item)
    slots = {"who": who, "seller": seller, "item": goods, "price": price}
    options = [table.option("event.offer.refuse")]
    if can_pay(table, who, price):
        options.append(table.option("event.offer.buy", price=price))
    if illegal:
        options.append(table.option("event.offer.report", seller=seller))
    tempted = can_spare(table, who, 3 * price) and table.chance("tempted", 25 if illegal else 60)
    question = "event.illegal" if illegal else "event.exotic"
    answer = table.ask(
        question,
        options,
        auto="buy" if tempted else "",
        scene=True,
        seller=seller,
        item=goods,
        price=price,
        worth=goods.value,
    )
    if answer.option == "buy":
        spend(table, who, price, kind="purchase", memo=capital(goods.name))
        give(who, goods)
        remember(table, seller, 1, table.say("event.offer.customer", **slots))
    elif answer.option == "report":
        remember(table, seller, -3, table.say("event.offer.informer", **slots))
    table.log(f"event.offer.did_{answer.option}", kind="event", **slots)
