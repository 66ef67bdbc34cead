"""An overdrawn ship: a letter, a reckoning, and for those who run, the bank's agents."""

from typing import Any

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.hexes import distance
from offtime.model.person import Person
from offtime.model.records import DM
from offtime.model.ship import Ship
from offtime.model.thread import Overdraft, Skipped
from offtime.rules.core.cast import appear, remember, someone, stranger
from offtime.rules.core.holding import hold_for
from offtime.rules.core.party import party
from offtime.rules.core.purse import kept_back
from offtime.rules.core.tasks import skill_throw
from offtime.rules.core.threads import close_thread, open_thread, open_threads
from offtime.rules.core.ways import Choice, offer_ways, way
from offtime.rules.ship.costs import earn, mortgage, pay
from offtime.rules.ship.crew import payroll
from offtime.rules.ship.depth import is_lean
from offtime.rules.ship.hold import funds
from offtime.rules.ship.owning import part_with, transfer


def overdraft(table: Table) -> Overdraft | None:
    return next(iter(open_threads(table, Overdraft)), None)


def offer_to_pay_in(table: Table, ship: Ship, *, pay_day: bool) -> None:
    """When the purses can spare it, with a month's wages over. Once turned down, it waits for pay day."""
    owed = -funds(table)
    if owed <= 0 or (overdraft(table) and not pay_day):
        return
    spare = sum(max(0, table.ledger.balance(who) - kept_back(table, who)) for who in party(table))
    offer = min(spare, owed + sum(payroll(table, ship).values()))
    if offer >= owed and table.confirm("ship.pay_in", default=True, ship=ship, owed=owed, sum=offer):
        _whip_round(table, ship, offer, sparing=True)


def face_the_bank(table: Table, ship: Ship) -> None:
    """After the bills. The thread stays open for as long as the account is overdrawn."""
    debt, owed = overdraft(table), -funds(table)
    if owed <= 0:
        if debt:
            close_thread(table, debt, "done")
            table.log("ship.arrears.cleared", ship=ship, banker=_banker(table, ship), thread=debt)
    elif debt is None:
        banker = _banker(table, ship)
        debt = open_thread(table, Overdraft(person=banker.id))
        day = _allow_time(table, ship, debt)
        appear(table, banker, table.say("ship.arrears.appeared", ship=ship))
        table.log("ship.arrears.letter", ship=ship, banker=banker, owed=owed, day=day, thread=debt)
    elif debt.until <= table.now.day and is_lean(table) and owed <= mortgage(table, ship):
        day = _allow_time(table, ship, debt)
        table.log("ship.arrears.borne", ship=ship, banker=_banker(table, ship), day=day, thread=debt)
    elif debt.until <= table.now.day:
        table.log("ship.arrears.called_in", ship=ship, banker=_banker(table, ship), owed=owed, thread=debt)
        table.then(reckoning)


def _banker(table: Table, ship: Ship) -> Person:
    if not ship.banker or not table.get(Person, ship.banker).alive:
        ship.banker = stranger(table, table.say("ship.arrears.role")).id
    return table.get(Person, ship.banker)


def _allow_time(table: Table, ship: Ship, debt: Overdraft) -> int:
    debt.until = day = table.now.day + table.rules.ship.books.yard.grace_days
    debt.text = table.say("ship.arrears.thread", ship=ship, day=day)
    return day


@step("ship.reckoning", dice="ship")
def reckoning(table: Table) -> None:
    ship, debt = table.find(Ship), overdraft(table)
    if ship is None or debt is None:
        return
    if funds(table) >= 0:
        face_the_bank(table, ship)
        return
    owed, banker, plea = -funds(table), _banker(table, ship), skill_throw(table, "admin")
    slots: dict[str, Any] = {"ship": ship, "banker": banker, "owed": owed, "who": plea.who, "thread": debt}
    ways = _paying(table, owed)
    if not debt.pleaded:
        days = table.rules.ship.books.yard.grace_days
        ways.append(way(table, "ship.reckoning.plead", plea, days=days, **slots))
    ways.append(way(table, "ship.reckoning.surrender", appeal=0.001))
    if mortgage(table, ship) and not ship.withheld:
        ways.append(way(table, "ship.reckoning.skip", appeal=0))
    taken = offer_ways(table, "ship.reckoning", ways, **slots)
    if taken.id == "pay":
        _whip_round(table, ship, owed)
        face_the_bank(table, ship)
    elif taken.id == "surrender":
        part_with(table, ship, forced=True)
    elif taken.id == "skip":
        _skip(table, ship, debt, banker)
    else:
        debt.pleaded = True
        if taken.won:
            table.log("ship.reckoning.reprieved", day=_allow_time(table, ship, debt), **slots)
        else:
            table.log("ship.reckoning.unmoved", **slots)
            table.then(reckoning)


def _skip(table: Table, ship: Ship, debt: Overdraft, banker: Person) -> None:
    """The payments that overdrew the account are never made, and are owed to the bank instead."""
    ship.withheld = -funds(table)
    earn(table, ship.withheld, "withheld")
    close_thread(table, debt, "failed")
    text = table.say("ship.arrears.wanted", ship=ship)
    wanted = open_thread(table, Skipped(text=text, person=banker.id, parent=debt.id))
    remember(table, banker, -3, table.say("ship.arrears.grudge", ship=ship))
    table.log("ship.reckoning.skipped", ship=ship, banker=banker, thread=wanted)


def look_out_for_the_bank(table: Table, ship: Ship) -> None:
    """At each landing of a ship that has skipped."""
    if not ship.withheld:
        return
    bank, now = table.rules.ship.books.bank, table.now
    far = min(bank.most_distance_dm, distance(ship.home, now.hex) // bank.hexes_a_dm)
    seen = any(hex == now.hex and now.day - day <= bank.second_call_days for hex, day in ship.calls)
    dms = [
        DM(table.say("ship.arrears.far"), far),
        DM(table.say("ship.arrears.seen"), bank.second_call_dm * seen),
    ]
    if table.throw("Escape repossession", bank.escape, dms):
        table.log("ship.arrears.unnoticed", ship=ship, world=table.world)
        return
    agent = someone(
        table, table.say("ship.agents.role"), table.say("ship.agents.appeared", ship=ship), greet=False
    )
    table.log("ship.agents.came", ship=ship, agent=agent)
    hold_for(table, agents, agent_id=agent.id)


@step("ship.agents", dice="ship")
def agents(table: Table, agent_id: str) -> None:
    ship, agent = table.find(Ship), table.get(Person, agent_id)
    if ship is None or not ship.withheld:
        return
    slots: dict[str, Any] = {"ship": ship, "agent": agent, "owed": ship.withheld}
    short = max(0, ship.withheld - funds(table))
    ways = _paying(table, short, ship.withheld)
    ways += [way(table, f"ship.agents.{it}", skill_throw(table, it)) for it in ("forgery", "streetwise")]
    taken = offer_ways(
        table, "ship.agents", [*ways, way(table, "ship.reckoning.surrender", appeal=0)], **slots
    )
    if taken.id == "pay":
        _whip_round(table, ship, short)
        pay(table, ship.withheld, "mortgage", ship=ship)
        ship.withheld = 0
        for wanted in open_threads(table, Skipped):
            close_thread(table, wanted, "done")
        table.log("ship.agents.paid", **slots)
    elif taken.who and taken.won:
        remember(table, agent, -1, table.say("ship.agents.grudge", ship=ship))
        table.log(f"ship.agents.{taken.id}_worked", who=taken.who, **slots)
    else:
        part_with(table, ship, forced=True)


def _paying(table: Table, short: int, owed: int = 0) -> list[Choice]:
    purses = sum(max(0, table.ledger.balance(who)) for who in party(table))
    return [way(table, "ship.reckoning.pay", appeal=2, owed=owed or short, short=short)] * (purses >= short)


def _whip_round(table: Table, ship: Ship, needed: int, *, sparing: bool = False) -> None:
    for who in sorted(party(table), key=table.ledger.balance, reverse=True):
        if (given := min(needed, table.ledger.balance(who) - sparing * kept_back(table, who))) > 0:
            transfer(table, ship, who, given)
            needed -= given
