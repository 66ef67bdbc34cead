"""The prices of speculative goods: every DM, and the sum for a quantity."""

from functools import cache

from offtime.engine.table import Table
from offtime.model.calendar import WEEK
from offtime.model.dice import chance, read_dice
from offtime.model.market import Bargain
from offtime.model.money import share
from offtime.model.records import DM
from offtime.model.ship import Lot
from offtime.model.world import World
from offtime.rules.core.party import present
from offtime.rules.core.troubles import troubles_here
from offtime.rules.core.worlds import trade_codes
from offtime.rules.ship.hold import goods_in


def local_dms(table: Table, dms: dict[str, int], world: World) -> list[DM]:
    """One for each trade code that the goods name, and each trouble that will last until they are sold."""
    there = table.now.day + WEEK * (world.hex != table.now.hex)
    troubles = [it for it in troubles_here(table, world.hex) if it.prices and (it.due or there) >= there]
    codes = [DM(code, dms[code]) for code in trade_codes(table, world) if code in dms]
    return [*codes, *(DM(it.name, it.prices) for it in troubles)]


def best_skill(table: Table, skills: list[str]) -> DM:
    levels = (DM(skill, who.level(skill)) for who in present(table) for skill in skills)
    return max(levels, key=lambda dm: dm.value, default=DM("", 0))


def seller_dms(table: Table, best_broker: int) -> list[list[DM]]:
    """The DMs for selling with no broker, and then through each grade up to the best."""
    trade = table.rules.ship.trade
    skill = best_skill(table, trade.speculation.seller_skills)
    # A sale has one broker, so a traveller's own Broker skill never adds to a hired one's.
    alone = max(skill, best_skill(table, trade.custom.own_broker_skills), key=lambda dm: dm.value)
    helping, hired = [] if table.switch("ship.broker_or_skill") else [skill], table.say("trade.dm.broker")
    return [[alone], *([*helping, DM(hired, broker)] for broker in range(1, best_broker + 1))]


def purchase_price(table: Table, bargain: Bargain, quantity: int) -> int:
    """Anything short of the whole lot carries a handling fee."""
    price = share(table.rules.ship.goods_by_id[bargain.goods].cr * quantity, bargain.percent)
    part_fee = table.rules.ship.trade.speculation.part_fee_percent
    return price + (share(price, part_fee) if quantity < bargain.whole else 0)


def affordable(table: Table, bargain: Bargain, budget: int, most: int) -> int:
    fits = range(min(most, bargain.quantity), 0, -1)
    return next((quantity for quantity in fits if purchase_price(table, bargain, quantity) <= budget), 0)


def base_value(table: Table, lot: Lot) -> int:
    return share(goods_in(table, lot).cr * lot.quantity, lot.sound)


def broker_fee(table: Table, price: int, broker: int) -> int:
    return share(price, broker_percent(table, broker))


def broker_percent(table: Table, broker: int) -> int:
    return broker * table.rules.ship.trade.speculation.broker_percent


def most_broker(table: Table, world: World) -> int:
    return table.rules.ship.trade.brokers.most.get(world.starport, 1)


@cache
def spread(notation: str) -> dict[int, float]:
    """The chance of each result."""
    return {it: chance(it, notation) - chance(it + 1, notation) for it in read_dice(notation).results()}


def roughly(credits: float) -> int:
    """To three figures, so that an average is not taken for a price."""
    return int(float(f"{credits:.3g}"))
