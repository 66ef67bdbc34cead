"""The week in jump, and making port at the end of it."""

from collections import Counter
from typing import Any

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import WEEK
from offtime.model.person import Person
from offtime.model.records import DM
from offtime.model.ship import Ship
from offtime.model.world import World
from offtime.rules.clock import pass_days
from offtime.rules.party import anyone
from offtime.rules.ship.adrift import misjump
from offtime.rules.ship.arrears import look_out_for_the_bank
from offtime.rules.ship.costs import earn, owners_share, pay
from offtime.rules.ship.crew import hands, in_person, skill_dm
from offtime.rules.ship.hold import fee, funds
from offtime.rules.ship.loads import fares
from offtime.rules.ship.meetings import look_out
from offtime.rules.ship.pirates import hijack
from offtime.rules.ship.repairs import check_drives
from offtime.rules.story.cast import appear, remember, stranger
from offtime.rules.story.circle import keep_in_mind
from offtime.rules.travel import arrive
from offtime.rules.week.low_berths import revival
from offtime.rules.worlds import survey

MOST_REVIVALS_SHOWN = 4
"""More throws than this would bury the journal in dice."""


@step("jump.jump")
def jump(table: Table, to: str) -> None:
    ship, hazards = table.get(Ship), table.rules.ship.space.hazards
    table.now.day += check_drives(table, ship)
    risky = ship.unrefined and not ship.rugged
    if risky and table.throw(
        "Misjump", hazards.misjump, [DM(table.say("jump.dm.unrefined"), hazards.unrefined_dm)]
    ):
        misjump(table, ship)
        return
    aboard = Counter(ship.passengers)
    guests = aboard["high"] + aboard["middle"]
    if guests and table.throw("Hijack", hazards.hijack, dice="3D"):
        table.then(hijack)
    else:
        _pass_the_time(table, ship, table.get(World, to), guests)
    pass_days(table, WEEK)
    table.then(emerge, hex=to)


def _pass_the_time(table: Table, ship: Ship, to: World, guests: int) -> None:
    """A line for the journal. They are taken in turn, so that none comes twice in a few months."""
    hired = [hand for hand in hands(table, ship) if hand.hired]
    kinds = ["quiet"] + ["crew"] * bool(hired) + ["passengers", "guest"] * bool(guests)
    kind, slots = table.pick("shipboard life", kinds), dict[str, Any]()
    if kind == "crew":
        hand = table.get(Person, table.pick("hand", hired).who)
        slots = {"hand": hand, "want": hand.want, "home": table.get(World, hand.home).name}
    elif kind == "guest":
        guest = stranger(table, "", home=to.hex if to.population else "")
        slots = {"guest": guest, "role": guest.role, "want": guest.want, "looks": guest.tags[0]}
        appear(table, guest, table.say("jump.sailed", ship=ship, to=to))
        remember(table, guest, 1, table.say("jump.looked_after", ship=ship))
        guest.at = to.hex
        keep_in_mind(table, guest)
    ways = table.rules.text(f"jump.week.{kind}")
    ship.jumps += 1
    line = ways[(ship.jumps + len(ship.name)) % len(ways)]
    table.write("ship", line, ship=ship, to=to.name, who=anyone(table), **slots)


@step("jump.emerge")
def emerge(table: Table, hex: str) -> None:
    """Other ships are met on the way in, before the port is reached."""
    table.now.hex = hex
    survey(table, table.world)
    table.then(look_out)
    table.then(arrive, hex=hex)
    table.then(dock)


@step("jump.dock")
def dock(table: Table) -> None:
    ship = table.get(Ship)
    ship.berthed = table.now.day
    _revive(table, ship)
    carried = [lot for lot in ship.cargo if lot.kind != "goods"]
    takings = {"fares": fares(table, ship.passengers)}
    for lot in carried:
        takings[lot.kind] = takings.get(lot.kind, 0) + fee(lot)
    ship.cargo, ship.passengers = [lot for lot in ship.cargo if lot.kind == "goods"], {}
    total = sum(takings.values())
    if total and ship.bound_for == table.now.hex:
        for kind, amount in takings.items():
            earn(table, amount, kind, world=table.world)
        kept = owners_share(table, ship, total)
        pay(table, total - kept, "subsidy")
        table.log(
            "jump.paid" if kept == total else "jump.paid_half",
            kind="trade",
            ship=ship,
            sum=kept,
            funds=funds(table),
        )
    elif total:
        table.log("jump.unpaid", kind="trade", sum=total)
    look_out_for_the_bank(table, ship)


def _revive(table: Table, ship: Ship) -> None:
    if sleepers := ship.passengers.get("low", 0):
        medic = skill_dm(table, ship, "medic")
        ends = [table.roll("End", "2D", secret=True) for _ in range(sleepers)]
        woke = sum(bool(revival(table, end, medic, secret=sleepers > MOST_REVIVALS_SHOWN)) for end in ends)
        key = "jump.all_woke" if woke == sleepers else "jump.some_died" if woke else "jump.none_woke"
        table.log(
            key,
            kind="ship",
            who=in_person(table, ship, "medic"),
            count=sleepers,
            woke=woke,
            dead=sleepers - woke,
        )
