"""What a ship has room to book, and what keeps custom away: troubles, a worn run and a bad name."""

from itertools import pairwise
from typing import NamedTuple

from offtime.engine.table import Table
from offtime.model.market import Traffic
from offtime.model.money import share
from offtime.model.ship import Ship
from offtime.model.world import World
from offtime.rules.core.troubles import lost_bookings, troubles_here
from offtime.rules.ship.crew import most_high_passengers, spare_staterooms
from offtime.rules.ship.depth import is_lean


class Cut(NamedTuple):
    """Per cent of each that is lost."""

    why: str
    freight: int
    passengers: int


class Berths(NamedTuple):
    """The most passengers that a ship can take."""

    high: int
    staterooms: int
    low: int

    def fill(self, waiting: dict[str, int]) -> dict[str, int]:
        high = min(waiting.get("high", 0), self.high)
        middle = min(waiting.get("middle", 0), self.staterooms - high)
        return {"high": high, "middle": middle, "low": min(waiting.get("low", 0), self.low)}


def berths_of(table: Table, ship: Ship) -> Berths:
    return Berths(most_high_passengers(table, ship), spare_staterooms(table, ship), ship.low_berths)


def fillings(lots: list[int], room: int) -> dict[int, list[int]]:
    """Every tonnage that whole lots can make within `room`, with lots that make it."""
    made: dict[int, list[int]] = {0: []}
    for lot in lots:
        for tons, chosen in list(made.items()):
            if tons + lot <= room:
                made.setdefault(tons + lot, [*chosen, lot])
    return made


def thin(table: Table, ship: Ship, to: World, traffic: Traffic) -> None:
    """Each cut comes off what she could have carried, or no cut would be felt at a busy port."""
    for cut in _cuts(table, ship, to):
        if cut.freight:
            made = fillings(traffic.lots, ship.hold_tons)
            traffic.lots = [tons for lot in made[max(made)] if (tons := share(lot, 100 - cut.freight))]
        if cut.passengers:
            traffic.passengers = _fewer(table, ship, traffic.passengers, 100 - cut.passengers)
        what = "both" if cut.freight == cut.passengers else "each" if all(cut) else ""
        what = what or ("freight" if cut.freight else "passengers")
        traffic.cuts.append(table.phrase(f"trade.cut.{what}", **cut._asdict()))


def _fewer(table: Table, ship: Ship, waiting: dict[str, int], percent: int) -> dict[str, int]:
    aboard = berths_of(table, ship).fill(waiting)
    guests, high = share(aboard["high"] + aboard["middle"], percent), share(aboard["high"], percent)
    return {"high": high, "middle": guests - high, "low": share(aboard["low"], percent)}


def _cuts(table: Table, ship: Ship, to: World) -> list[Cut]:
    rules, now = table.rules.ship.trade.bookings, table.now
    cuts = [Cut(it.name, *lost_bookings(table, it)) for it in troubles_here(table)]
    if is_lean(table):
        runs = sum(
            (since, then) == (now.hex, to.hex) and now.day - day <= rules.run_days
            for (since, day), (then, _) in pairwise(ship.calls)
        )
        # A subsidized ship is bound to her route, and is expected.
        tired = 0 if ship.title == "subsidy" else min(100, runs * rules.percent_a_run)
        cuts.append(Cut(table.phrase("trade.cut.runs", runs=runs), tired, tired))
        if now.day < ship.shunned_until:
            cuts.append(Cut(table.phrase("trade.cut.deaths"), 0, rules.shunned_percent))
    return [it for it in cuts if it.freight or it.passengers]
