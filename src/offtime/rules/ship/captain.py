"""A careful captain's view of each destination, which is box 16's default and autoplay's choice."""

from collections.abc import Iterator

from offtime.engine.table import Table
from offtime.model.calendar import MONTH, WEEK
from offtime.model.dice import chance
from offtime.model.hexes import distance
from offtime.model.money import share
from offtime.model.now import Week
from offtime.model.ship import Ship
from offtime.model.story import Story
from offtime.model.world import World
from offtime.rules.core.heading import MOST_JUMPS, Bearing, errands, heading
from offtime.rules.core.leads import finale, lead_here, quest
from offtime.rules.core.means import wealth
from offtime.rules.ship.bookings import berths_of
from offtime.rules.ship.costs import fuel_at, monthly, owners_share, trip_fuel, weeks_of_money
from offtime.rules.ship.hold import funds, goods_in
from offtime.rules.ship.loads import CLEAN_FUEL, Load, burns_unrefined, fares, forecast
from offtime.rules.ship.market import PASSAGES, destinations, usual_traffic
from offtime.rules.ship.meetings import pirate_chance
from offtime.rules.ship.outlook import Outlook
from offtime.rules.ship.prices import base_value
from offtime.rules.ship.routes import forfeit, route_of, sailings_short

AVERAGE_DIE = 3.5


def misjump_chance(table: Table, ship: Ship, unrefined: bool) -> float:
    hazards = table.rules.ship.space.hazards
    return chance(hazards.misjump - hazards.unrefined_dm * (unrefined and not ship.rugged))


def can_take_it_easy(table: Table, ship: Ship) -> bool:
    return weeks_of_money(table, ship) >= table.rules.ship.trade.captain.easy_weeks


def is_pressed(table: Table, ship: Ship) -> bool:
    """With the next bills not yet in hand, she goes wherever the money is."""
    return funds(table) < monthly(table, ship)


def _to_spare(table: Table, ship: Ship) -> int:
    """What she may forgo for a goal: a share of what she and her owners have beyond the next bills."""
    spare = max(0, wealth(table) - monthly(table, ship))
    return share(spare, table.rules.ship.trade.captain.percent_for_a_lead)


def would_stay(table: Table, ship: Ship) -> bool:
    """For a job here, if the ship can afford to lie idle. A goal's lead is worth a greater risk, and its
    finale any.
    """
    last = finale(table)
    if last and last.hex != table.now.hex and _is_urgent(table, ship, last):
        return False
    waiting = any(job.hex == table.now.hex for job in errands(table))
    patient = table.get(Week).weeks_here < table.rules.ship.trade.captain.idle_weeks
    for_a_lead = lead_here(table) and _to_spare(table, ship) >= share(monthly(table, ship), WEEK, MONTH)
    for_the_end = last and last.is_ready_here(table.now)
    return patient and bool(for_the_end or for_a_lead or (waiting and can_take_it_easy(table, ship)))


def _is_urgent(table: Table, ship: Ship, goal: Story) -> bool:
    """Its finale leaves no time for other business on the way. A trip is a week in port and one in jump."""
    jumps = Bearing(table, table.get(World, goal.hex), ship.jump).remaining(table.now.hex)[0]
    weeks = 2 * jumps + table.rules.ship.trade.captain.weeks_in_hand
    return jumps <= MOST_JUMPS and goal.due is not None and goal.due - table.now.day <= WEEK * weeks


def _quest_bearing(table: Table, ship: Ship) -> Bearing | None:
    """Only for a world that she can reach, and not while she is due at a yard, unless a finale waits."""
    if not (to := quest(table)) or (ship.overhaul_due <= table.now.day and not finale(table)):
        return None
    bearing = Bearing(table, to, ship.jump)
    return bearing if bearing.remaining(table.now.hex)[0] <= MOST_JUMPS else None


def choose_load(table: Table, ship: Ship, loads: dict[str, Load]) -> str:
    """Never a red zone or a world without fuel, while there is any other. Empty if there are no loads.

    A goal's lead comes before profit if she can spare the difference, but not before a paid job.
    A finale comes before any profit and, once time is short, before a job too.
    """
    bound, easy = heading(table), can_take_it_easy(table, ship)
    bearing = Bearing(table, bound, ship.jump) if bound and not is_pressed(table, ship) else None
    least = share(monthly(table, ship), table.rules.ship.trade.captain.errand_percent)
    worths, lead = {id: _worth(table, ship, it) for id, it in loads.items()}, _quest_bearing(table, ship)
    last = finale(table)

    def is_called_to(to: World, worth: float) -> bool:
        if lead and last and last.hex == lead.to.hex:
            return lead.is_nearer(to.hex) or (_fees_on(table, to) > 0 and not _is_urgent(table, ship, last))
        if not lead or not (lead.is_nearer(to.hex) or _fees_on(table, to)):
            return False
        # Each jump still to go may be as lean as this one.
        forgone = (max(worths.values()) - worth) * lead.remaining(table.now.hex)[0]
        return forgone <= _to_spare(table, ship)

    def merit(id: str) -> tuple[bool, bool, bool, float]:
        to, worth = loads[id].to, worths[id]
        called = is_called_to(to, worth)
        errand = bearing if easy or worth + _fees_on(table, to) >= least else None
        worth += _lure(table, ship, to, errand) * (3 if easy else 1)
        return not to.red, bool(fuel_at(table, ship, to)), called, worth

    return max(loads, key=merit, default="")


def likely_sales(table: Table, ship: Ship, to: World) -> int:
    """What the goods already aboard should fetch there."""
    lots = [lot for lot in ship.cargo if lot.kind == "goods" and lot.origin != to.hex]
    return round(sum(Outlook(table, goods_in(table, it), to).likely(base_value(table, it)) for it in lots))


def _worth(table: Table, ship: Ship, load: Load) -> float:
    """This trip and the best that usually follows it, less their risks."""
    to = load.to
    onward = _usual_profits(table, ship, to)
    risk = _risk(table, ship, to, burns_unrefined(ship, load.fuel))
    # Goods that sell badly there can be kept, so only a good market counts.
    usual = sum(base_value(table, lot) for lot in ship.cargo if lot.kind == "goods")
    sales = max(0, likely_sales(table, ship, to) - usual)
    return (
        forecast(table, ship, load).net + sales - risk - _straying(table, ship, to) + max(onward, default=0)
    )


def _straying(table: Table, ship: Ship, to: World) -> int:
    """Twice the forfeit, and the more the farther off, since she must also find her way back."""
    if not (route := route_of(ship)):
        return 0
    parsecs = min(distance(to.hex, hex) for hex in route.worlds)
    return parsecs * forfeit(table, ship) * (2 if sailings_short(table, route, more=parsecs) else 0)


def _lure(table: Table, ship: Ship, to: World, bearing: Bearing | None) -> int:
    """Towards the party's business and, when the overhaul is near, a yard; away from the same few ports."""
    captain = table.rules.ship.trade.captain
    if bearing and bearing.is_nearer(to.hex):
        return 2 * captain.errand + _fees_on(table, to)
    lure = 0
    if to.starport in table.rules.ship.books.costs.overhaul_ports:
        lure += captain.errand * max(0, (table.now.day - ship.overhaul_due) // MONTH + 2)
    stale = 0 if is_pressed(table, ship) else sum(hex == to.hex for hex, _ in ship.calls)
    return lure - captain.stale_port * stale


def _fees_on(table: Table, world: World) -> int:
    return sum(job.fee for job in errands(table) if job.hex == world.hex)


def _risk(table: Table, ship: Ship, to: World, unrefined: bool) -> float:
    captain = table.rules.ship.trade.captain
    return (
        misjump_chance(table, ship, unrefined) * captain.misjump_cost
        + pirate_chance(table, to) * captain.pirate_cost
    )


def _usual_profits(table: Table, ship: Ship, origin: World) -> Iterator[float]:
    """Of each trip that could be made from there."""
    carriage, costs = table.rules.ship.trade.carriage, table.rules.ship.books.costs
    berths, tender = berths_of(table, ship), ("tender", table.rules.ship.space.adrift.tender_fuel)
    source, price = next(iter(fuel_at(table, ship, origin).items()), tender)
    for to in (it for it in destinations(table, ship, origin.hex) if not it.red):
        usual = usual_traffic(table, origin, to)
        tons = sum(usual.get(kind, 0) * size * AVERAGE_DIE for kind, size in carriage.lot_tons.items())
        aboard = berths.fill({kind: round(usual.get(kind, 0)) for kind in PASSAGES})
        receipts = round(min(tons, ship.hold_tons)) * carriage.a_ton + fares(table, aboard)
        parsecs = distance(origin.hex, to.hex)
        running = price * trip_fuel(table, ship, parsecs)
        running += (aboard["high"] + aboard["middle"]) * costs.life_support
        risk = _risk(table, ship, to, source not in CLEAN_FUEL)
        yield owners_share(table, ship, receipts, parsecs) - running - risk
