"""A load for one trip: the best that fits, and what it should earn."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from offtime.engine.table import Table
from offtime.model.market import Bargain, Traffic
from offtime.model.money import share
from offtime.model.ship import Ship
from offtime.model.world import World
from offtime.rules.ship.bookings import berths_of, fillings
from offtime.rules.ship.costs import fuel_at, monthly, owners_share, trip_fuel
from offtime.rules.ship.crew import hands, heads, spare_staterooms
from offtime.rules.ship.hold import amount, funds, tons_of
from offtime.rules.ship.market import market, parsecs_to
from offtime.rules.ship.outlook import Outlook
from offtime.rules.ship.prices import affordable, purchase_price, roughly

CLEAN_FUEL = ("refined", "base", "tender")


@dataclass(kw_only=True)
class Load:
    to: World
    fuel: str
    """Where it comes from."""
    lots: list[int] = field(default_factory=list)
    passengers: dict[str, int] = field(default_factory=dict)
    buy: int = 0
    """How much of the week's speculative lot."""
    mail: bool = False
    charter: int = 0
    """The fee, if the whole ship is let."""
    outlook: Outlook | None = None
    """For the week's lot on that world, once it has been needed."""


class Forecast(NamedTuple):
    freight: int
    """With mail or a charter."""
    fares: int
    speculation: int
    """The likely profit on the goods bought."""
    fuel: int
    life_support: int

    @property
    def net(self) -> int:
        return self.freight + self.fares + self.speculation - self.fuel - self.life_support


def fuel_sources(table: Table, ship: Ship, to: World) -> dict[str, int]:
    """The cost of fuelling for this trip from each source, the most sensible first. Never empty."""
    room = ship.fuel_tons - ship.fuel
    sources = {source: price * room for source, price in fuel_at(table, ship, table.world).items()}
    tender = {"tender": table.rules.ship.space.adrift.tender_fuel * room}
    if "unrefined" in sources and not ship.rugged:
        rich = funds(table) >= table.rules.ship.trade.captain.clean_fuel_funds
        sources = tender | sources if rich and "base" not in sources else sources | tender
    if ship.fuel >= trip_fuel(table, ship, parsecs_to(table, to)):
        spoils = not (ship.rugged or ship.unrefined) and next(iter(sources), "") not in CLEAN_FUEL
        dear = next(iter(sources), "") == "tender" and not ship.unrefined
        return {"aboard": 0, **sources} if spoils or dear or not room else {**sources, "aboard": 0}
    return sources or tender


def burns_unrefined(ship: Ship, source: str) -> bool:
    return ship.unrefined if source == "aboard" else source not in CLEAN_FUEL


def can_carry_mail(table: Table, ship: Ship, to: World) -> bool:
    licensed = ship.title == "subsidy" or table.switch("ship.mail_for_all")
    served = table.world.population and not to.red and to.digit("population") != 0
    room = ship.free_tons >= table.rules.ship.trade.carriage.mail_tons
    return bool(licensed and served and room and ship.turrets and hands(table, ship, "gunner"))


def charter_fee(table: Table, ship: Ship) -> int:
    rates = table.rules.ship.trade.carriage
    berths = (
        spare_staterooms(table, ship) * rates.charter_stateroom + ship.low_berths * rates.charter_low_berth
    )
    return ship.free_tons * rates.charter_ton + berths


def chartered(table: Table, ship: Ship, to: World) -> Load:
    return Load(to=to, fuel=next(iter(fuel_sources(table, ship, to))), charter=charter_fee(table, ship))


def safe_load(table: Table, ship: Ship, to: World) -> Load:
    """As much as fits of what others will pay to have carried, but no sleepers without a medic."""
    traffic = market(table).traffic.get(to.hex, Traffic())
    load = Load(to=to, fuel=next(iter(fuel_sources(table, ship, to))), mail=can_carry_mail(table, ship, to))
    load.passengers = berths_of(table, ship).fill(traffic.passengers)
    if not hands(table, ship, "medic"):
        load.passengers["low"] = 0
    made = fillings(traffic.lots, ship.free_tons - load.mail * table.rules.ship.trade.carriage.mail_tons)
    load.lots = made[max(made)]
    return load


def best_load(table: Table, ship: Ship, to: World) -> Load:
    """The most profitable mix of freight and speculation that leaves a month's bills in the bank."""
    return _with_goods(table, ship, safe_load(table, ship, to), bold=False)


def _with_goods(table: Table, ship: Ship, load: Load, *, bold: bool) -> Load:
    """In place of some of its freight. A `bold` load counts on a good sale, and keeps nothing back."""
    here, trade, to = market(table), table.rules.ship.trade, load.to
    if not here.bargain:
        return load
    room = ship.free_tons - load.mail * trade.carriage.mail_tons
    made = fillings(here.traffic.get(to.hex, Traffic()).lots, room)
    goods, running = table.rules.ship.goods_by_id[here.bargain.goods], forecast(table, ship, load)
    reserve = 0 if bold else trade.captain.reserve_months * monthly(table, ship)
    budget = funds(table) - running.fuel - running.life_support - reserve
    most = affordable(table, here.bargain, budget, room // tons_of(goods, 1))
    each = share(goods.cr, here.bargain.percent)
    gains = _outlook(table, here.bargain, load).gains(each, most, with_luck=bold) if most else [0.0]
    a_ton = owners_share(table, ship, trade.carriage.a_ton, parsecs_to(table, to))
    mixes = [(tons, min(len(gains) - 1, (room - tons) // tons_of(goods, 1))) for tons in made]
    tons, buy = max(mixes, key=lambda mix: mix[0] * a_ton + gains[mix[1]])
    if (tons - max(made)) * a_ton + gains[buy] >= trade.captain.least_gain:
        return replace(load, lots=made[tons], buy=buy)
    return load


def _outlook(table: Table, bargain: Bargain, load: Load) -> Outlook:
    load.outlook = load.outlook or Outlook(table, table.rules.ship.goods_by_id[bargain.goods], load.to)
    return load.outlook


def gamble(table: Table, ship: Ship, careful: Load) -> dict[str, Any]:
    """The `load` with a stake in the week's goods, and slots to word it. Empty if no luck would pay."""
    load = careful if careful.buy or careful.charter else _with_goods(table, ship, careful, bold=True)
    if not load.buy or not (bargain := market(table).bargain):
        return {}
    goods, money = table.rules.ship.goods_by_id[bargain.goods], forecast(table, ship, load)
    stake = purchase_price(table, bargain, load.buy)
    sales = _outlook(table, bargain, load).between(goods.cr * load.buy)
    bad, good = (roughly(money.net - money.speculation - stake + it) for it in sales)
    return {"load": load, "lot": amount(table, goods, load.buy), "stake": stake, "bad": bad, "good": good}


def _likely_profit(table: Table, bargain: Bargain, load: Load) -> int:
    goods = table.rules.ship.goods_by_id[bargain.goods]
    likely = round(_outlook(table, bargain, load).likely(goods.cr * load.buy))
    return likely - purchase_price(table, bargain, load.buy)


def fares(table: Table, passengers: dict[str, int]) -> int:
    return sum(table.rules.week.fares.berths[kind].cr * count for kind, count in passengers.items())


def life_support(table: Table, ship: Ship, load: Load) -> int:
    """A charter is taken to fill the staterooms."""
    costs, aboard = table.rules.ship.books.costs, Counter(load.passengers)
    guests = spare_staterooms(table, ship) if load.charter else aboard["high"] + aboard["middle"]
    return (heads(table, ship) + guests) * costs.life_support + aboard["low"] * costs.low_life_support


def forecast(table: Table, ship: Ship, load: Load) -> Forecast:
    carriage, bargain = table.rules.ship.trade.carriage, market(table).bargain
    carried = sum(load.lots) * carriage.a_ton + load.mail * carriage.mail + load.charter
    parsecs = parsecs_to(table, load.to)
    return Forecast(
        freight=owners_share(table, ship, carried, parsecs),
        fares=owners_share(table, ship, fares(table, load.passengers), parsecs),
        speculation=_likely_profit(table, bargain, load) if bargain and load.buy else 0,
        fuel=fuel_sources(table, ship, load.to)[load.fuel],
        life_support=life_support(table, ship, load),
    )


def tons_taken(table: Table, load: Load) -> int:
    bargain = market(table).bargain
    bought = tons_of(table.rules.ship.goods_by_id[bargain.goods], load.buy) if bargain else 0
    return sum(load.lots) + bought + load.mail * table.rules.ship.trade.carriage.mail_tons
