"""Drive failure, breakdowns (event 56), repairs and the yearly overhaul."""

from typing import Any

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import MONTH, WEEK, YEAR
from offtime.model.dice import chance
from offtime.model.money import share
from offtime.model.records import DM
from offtime.model.ship import Ship
from offtime.rules.core.clock import pass_days
from offtime.rules.core.tasks import task
from offtime.rules.core.ways import offer_ways, way
from offtime.rules.ship.costs import bill, overhaul, pay
from offtime.rules.ship.crew import at_post, in_person, skill_dm, vacancies

OVERHAUL_OFFERED = 3 * MONTH
"""So many days before it is due."""


def failure_dms(table: Table, ship: Ship, unrefined: bool) -> list[DM]:
    dms = {
        "unrefined": table.rules.ship.space.hazards.unrefined_dm * (unrefined and not ship.rugged),
        "engineers": vacancies(table, ship).count("engineer"),
        "overdue": max(0, table.now.day - ship.overhaul_due) // MONTH,
        "faults": len(ship.faults),
    }
    return [DM(table.say(f"jump.dm.{why}"), dm) for why, dm in dms.items() if dm]


def failure_chance(table: Table, ship: Ship, unrefined: bool) -> float:
    dm = sum(dm.value for dm in failure_dms(table, ship, unrefined))
    return chance(table.rules.ship.space.hazards.failure - dm)


def _failing(table: Table, ship: Ship) -> list[str] | None:
    """The week's throw: the drives that stop, or None if nothing goes wrong."""
    hazards, dms = table.rules.ship.space.hazards, failure_dms(table, ship, ship.unrefined)
    if not dms or not table.throw("Drive failure", hazards.failure, dms):
        return None
    failed = [
        it for it in hazards.drives if table.throw(table.name("jump.fails", drive=it), hazards.drive_fails)
    ]
    ship.faults += [drive for drive in failed if drive not in ship.faults]
    return failed


@step("ship.drives", dice="ship")
def check_drives_in_port(table: Table) -> None:
    """There is a week in which to patch them, so no time is lost."""
    if (ship := table.find(Ship)) and (failed := _failing(table, ship)):
        table.log("ship.failed_in_port", ship=ship, drives=failed, world=table.world)


def check_drives(table: Table, ship: Ship) -> int:
    """For the week in jump. Returns the days that it takes to patch whatever failed."""
    failed = _failing(table, ship)
    if failed is None:
        return 0
    engineer = in_person(table, ship, "engineer")
    if not failed:
        table.log("jump.scare", kind="ship", ship=ship, who=engineer)
        return 0
    days = max(_days_to_patch(table, ship) for _ in failed)
    table.log("jump.failed", kind="ship", ship=ship, drives=failed, who=engineer, days=days)
    return days


def _days_to_patch(table: Table, ship: Ship) -> int:
    most, skill = (
        table.rules.ship.space.adrift.most_patch_days,
        DM("Engineering", skill_dm(table, ship, "engineer")),
    )
    target = table.rules.ship.space.hazards.patch
    return next((day for day in range(1, most) if table.throw("Patch the drive", target, [skill])), most)


def damage(table: Table, ship: Ship) -> str:
    """One more system is left patched up, and adds to the risk of drive failure until it is repaired."""
    systems = table.rules.ship.books.yard.systems
    system = table.pick("system", [it for it in systems if it not in ship.faults] or systems)
    ship.faults += [] if system in ship.faults else [system]
    return system


def repair_cost(table: Table, ship: Ship) -> int:
    yard = table.rules.ship.books.yard
    return share(ship.price, table.roll("Repairs", yard.repair), yard.repair_divisor)


def repair_faults(table: Table, ship: Ship) -> None:
    if ship.faults and table.world.starport in table.rules.ship.books.yard.repair_ports:
        cost = sum(repair_cost(table, ship) for _ in ship.faults)
        pay(table, cost, "repairs", faults=ship.faults)
        table.log("ship.repaired", ship=ship, faults=ship.faults, cost=cost, world=table.world)
        ship.faults = []


@step("ship.breakdown", dice="ship")
def breakdown(table: Table) -> None:
    if ship := table.find(Ship):
        system = damage(table, ship)
        table.log("ship.broke", ship=ship, system=system)
        table.then(mend, system=system, cost=repair_cost(table, ship))


@step("ship.mend", dice="ship")
def mend(table: Table, system: str, cost: int) -> None:
    ship, yard = table.find(Ship), table.rules.ship.books.yard
    if ship is None or system not in ship.faults:
        return
    attempt = task(table, at_post(table, ship, "engineer"), "Engineering", "difficult")
    parts, who = share(cost, yard.parts_percent), in_person(table, ship, "engineer")
    slots: dict[str, Any] = {"ship": ship, "system": system, "who": who, "parts": parts, "cost": cost}
    ways = [way(table, "ship.mend.crew", attempt, bill(table, parts, "repairs", faults=system), **slots)]
    break_even = yard.parts_percent / 100
    if table.world.starport in yard.repair_ports:
        price = bill(table, cost, "repairs", faults=system)
        ways.append(way(table, "ship.mend.yard", None, price, appeal=break_even))
    taken = offer_ways(table, "ship.mend", [*ways, way(table, "ship.mend.later", appeal=break_even)], **slots)
    if taken.id != "later":
        ship.faults = [it for it in ship.faults if it != system or not taken.won]
        table.log(f"ship.mend.by_{taken.id}" if taken.won else "ship.mend.botched", **slots)


def can_overhaul(table: Table, ship: Ship) -> bool:
    soon = ship.overhaul_due - table.now.day <= OVERHAUL_OFFERED
    return soon and table.world.starport in table.rules.ship.books.costs.overhaul_ports


def overhaul_ship(table: Table, ship: Ship) -> None:
    """It takes two weeks: one passes now, and the party plays the other."""
    pay(table, overhaul(table, ship), "overhaul", world=table.world)
    table.log("ship.overhauled", ship=ship, cost=overhaul(table, ship), world=table.world)
    ship.faults, ship.overhaul_due = [], table.now.day + 2 * WEEK + YEAR
    pass_days(table, WEEK)
