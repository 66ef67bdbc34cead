"""What a port has to offer this week: the speculative lot, freight, passengers and a charter."""

from functools import cache

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.hexes import distance
from offtime.model.market import Bargain, Market, Traffic
from offtime.model.now import Week
from offtime.model.records import DM
from offtime.model.ship import Ship
from offtime.model.world import World
from offtime.rules.core.cast import stranger
from offtime.rules.core.tips import rumoured_dm
from offtime.rules.core.travel import worlds_within
from offtime.rules.ship.bookings import thin
from offtime.rules.ship.costs import reach
from offtime.rules.ship.hold import amount
from offtime.rules.ship.prices import local_dms, spread

PASSAGES = ("high", "middle", "low")
LONGEST_MAIN_SEARCHED = 30


def market(table: Table) -> Market:
    """This week's, on this world. What is thrown on arriving stands for the week that is about to open."""
    found, played = table.find(Market), table.get(Week)
    week = played.number + (played.hex != table.now.hex)
    if found and (found.hex, found.week) == (table.now.hex, week):
        if found.bargain and found.bargain.goods not in table.rules.ship.goods_by_id:
            found.bargain = None
            table.log("lost.bargain")
        return found
    return table.add(Market(hex=table.now.hex, week=week))


def first_time(table: Table, what: str) -> bool:
    """True once a week."""
    done = market(table).done
    if what in done:
        return False
    done.append(what)
    return True


@step("trade.lot", dice="ship")
def roll_bargain(table: Table) -> None:
    """The one speculative lot of the week. An empty world has nobody to sell it."""
    world, trade = table.world, table.rules.ship.trade
    if not first_time(table, "bargain") or not world.population:
        return
    tens, units = divmod(table.roll_on(trade.goods).total, 10)
    tens += (world.population >= trade.speculation.crowded) - (world.population <= trade.speculation.sparse)
    goods = trade.goods[10 * min(6, max(1, tens)) + units]
    quantity = max(1, table.roll("Quantity", goods.quantity))
    rumour = rumoured_dm(table, world, goods.id, selling=False)
    percent = table.look_up(trade.value, [*local_dms(table, goods.buy, world), rumour])
    market(table).bargain = Bargain(goods=goods.id, quantity=quantity, percent=percent, whole=quantity)
    if not table.unattended:
        table.log("trade.on_offer", kind="quiet", lot=amount(table, goods, quantity), percent=percent)


def destinations(table: Table, ship: Ship, of: str = "") -> list[World]:
    parsecs = reach(table, ship)
    return worlds_within(table, parsecs, of) if parsecs else []


def backwater(table: Table, ship: Ship, hex: str) -> bool:
    """Whether the worlds that the ship can get to from there are very few, or have no yard among them."""
    yards, enough = table.rules.ship.books.costs.overhaul_ports, table.rules.ship.trade.captain.smallest_main
    main = [table.get(World, hex)]
    for world in main:
        main += [it for it in destinations(table, ship, world.hex) if not it.red and it not in main]
        if len(main) >= enough and any(it.starport in yards for it in main):
            return False
    return True


def is_cut_off(table: Table, ship: Ship, to: World) -> bool:
    """Whether she is shut in a small main that does not hold that world."""
    main = [table.now.hex]
    for hex in main:
        main += [it.hex for it in destinations(table, ship, hex) if it.hex not in main]
        if to.hex in main or len(main) > LONGEST_MAIN_SEARCHED:
            return False
    return True


def parsecs_to(table: Table, world: World) -> int:
    return distance(table.now.hex, world.hex)


def traffic_throws(table: Table, origin: World, to: World) -> dict[str, tuple[str, dict[str, int]]]:
    """The dice, and the DMs by their cause, for each class of lot and passage that can go this way."""
    carriage = table.rules.ship.trade.carriage
    cells = carriage.by_population[min(origin.population, len(carriage.by_population) - 1)]
    barred = [*carriage.lot_tons, "middle", "low"] if to.red else ["major"] if to.amber else []
    if to.digit("population") == 0:
        # Nobody is there to sign for freight, or to be visited.
        return {}
    # An unknown digit gives no DM (ruling A55).
    population, tech = to.digit("population"), to.digit("tech")
    holds = {
        "few": population is not None and population <= carriage.few_people,
        "many": population is not None and population >= carriage.many_people,
        "amber": to.amber,
        "red": to.red,
    }
    gap = 0 if tech is None else origin.tech - tech
    freight, passengers = (
        {why: dm for why, dm in dms.items() if holds[why]} | {"tech": gap}
        for dms in (carriage.freight_dms, carriage.passenger_dms)
    )
    return {
        kind: (dice, passengers if kind in PASSAGES else freight)
        for kind, dice in cells.items()
        if kind not in barred
    }


def roll_traffic(table: Table, to: World) -> Traffic:
    """Once a week for each world in range, so that they can be compared (ruling A54)."""
    waiting = market(table).traffic
    if to.hex not in waiting:
        waiting[to.hex] = traffic = Traffic()
        for kind, (dice, causes) in traffic_throws(table, table.world, to).items():
            dms = [DM(table.say(f"trade.dm.{why}"), dm) for why, dm in causes.items() if dm]
            count = max(0, table.roll(table.name(f"trade.throw.{kind}", to=to), dice, dms))
            if kind in PASSAGES:
                traffic.passengers[kind] = count
            elif count:
                sizes = table.dice(table.name("trade.throw.sizes", kind=kind, to=to), f"{count}D").faces
                traffic.lots += [size * table.rules.ship.trade.carriage.lot_tons[kind] for size in sizes]
        traffic.lots.sort(reverse=True)
        if ship := table.find(Ship):
            thin(table, ship, to, traffic)
    return waiting[to.hex]


def forget_trade_with(table: Table, world: World) -> None:
    """It is no longer the world that this week's traffic was thrown for."""
    if not (week := table.find(Market)):
        return
    is_here = world.hex == week.hex
    week.traffic = {hex: it for hex, it in week.traffic.items() if not is_here and hex != world.hex}
    if (is_here or world.hex == week.charter_to) and (
        world.digit("population") == 0 or (world.red and not is_here)
    ):
        week.charter_to = ""
    if is_here and not world.population:
        week.bargain = None


def usual_traffic(table: Table, origin: World, to: World) -> dict[str, float]:
    """The average number of lots and passengers of each class."""
    throws = traffic_throws(table, origin, to)
    return {kind: _average(dice, sum(dms.values())) for kind, (dice, dms) in throws.items()}


@cache
def _average(dice: str, dm: int) -> float:
    return sum(odds * max(0, total + dm) for total, odds in spread(dice).items())


def roll_charter(table: Table, ship: Ship, target: int) -> None:
    """Somebody may want the whole ship for a trip."""
    here = market(table)
    worlds = [world for world in destinations(table, ship) if not world.red]
    if worlds and table.world.population and not here.charter_to and table.throw("A charter", target):
        here.charter_to = table.pick("charter", worlds).hex
        here.charterer = stranger(table, table.say("trade.charter.role")).id
