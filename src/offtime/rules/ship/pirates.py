"""Pirates and hijackers: a scene of a few task throws, not a wargame."""

from typing import Any

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.money import share
from offtime.model.person import Person
from offtime.model.ship import MetShip, Ship
from offtime.rulebook.prose import first_name
from offtime.rules.core.cast import remember, stranger
from offtime.rules.core.forms import invite_telling
from offtime.rules.core.holding import hold_for
from offtime.rules.core.means import own_goods
from offtime.rules.core.tasks import Attempt, best_task, task
from offtime.rules.core.ways import offer_ways, way
from offtime.rules.ship.costs import bill, earn, pay
from offtime.rules.ship.crew import at_post, hands
from offtime.rules.ship.hold import described, funds
from offtime.rules.ship.repairs import damage

WORTH_A_TRY = 1 / 3


def _in_the_safe(table: Table) -> int:
    return min(max(0, funds(table)), table.rules.ship.space.dealings.safe)


def _tactics(table: Table, ship: Ship, other: MetShip) -> dict[str, Attempt]:
    """Everything is harder against a warship."""
    dealings = table.rules.ship.space.dealings
    warship = other.type in dealings.warships
    hard = dealings.against_a_warship if warship else dealings.against_others
    tactics = {"run": task(table, at_post(table, ship, "pilot"), "Pilot", hard)}
    if ship.turrets:
        easier = ship.turrets > 1 and hands(table, ship, "gunner")
        tactics["fire"] = task(
            table, at_post(table, ship, "gunner"), "Gunnery", dealings.against_others if easier else hard
        )
    return {**tactics, "bluff": best_task(table, dealings.bluff_skills, dealings.against_others)}


@step("ship.waylaid", dice="ship")
def waylaid(table: Table, other_id: str, won: int = 0, lost: int = 0, bluffed: bool = False) -> None:
    """The best of three exchanges. Each one lost costs a hit, and a captain is bluffed only once."""
    ship, other, dealings = table.get(Ship), table.get(MetShip, other_id), table.rules.ship.space.dealings
    captain, needed = table.get(Person, other.captain), dealings.exchanges // 2 + 1
    tactics = {id: it for id, it in _tactics(table, ship, other).items() if not (bluffed and id == "bluff")}
    odds = {id: tactic.chance for id, tactic in tactics.items()}
    toll = share(_in_the_safe(table) + own_goods(table), dealings.ransom_percent)
    toll = toll if toll <= _in_the_safe(table) else 0
    ways = [way(table, f"ship.waylaid.{id}", it) for id, it in tactics.items()]
    price = bill(table, toll, "plunder", other=other)
    ways.append(way(table, "ship.waylaid.yield", None, price, plunder=dealings.plunder_percent))
    best = max(odds, key=lambda id: odds[id])
    slots: dict[str, Any] = {"ship": ship, "other": other, "captain": captain}
    # A bluff can win only one exchange, so it is no plan while more are needed.
    hope = odds[best] if needed - won == 1 else max(odds[id] for id in odds if id != "bluff")
    default = best if hope >= WORTH_A_TRY else "yield"
    taken = offer_ways(
        table, "ship.waylaid", ways, default=default, won=won, lost=lost, needed=needed, **slots
    )
    if not taken.who:
        if toll:
            table.log("ship.waylaid.yielded", kind="fight", toll=toll, **slots)
        else:
            _plunder(table, ship, other, captain)
        invite_telling(table, "ship.waylaid.ask", **slots)
        return
    who = first_name(taken.who)
    other.bluffed |= taken.id == "bluff"
    if taken.won:
        won += 1
        table.log(f"ship.waylaid.{taken.id}_won", kind="fight", who=who, **slots)
    else:
        lost += 1
        table.log(f"ship.waylaid.{taken.id}_lost", kind="fight", who=who, system=damage(table, ship), **slots)
    if lost == needed:
        _plunder(table, ship, other, captain)
    elif won < needed:
        table.then(waylaid, other_id=other_id, won=won, lost=lost, bluffed=bluffed or other.bluffed)
        return
    elif taken.id == "fire":
        bounty = table.roll("Bounty", dealings.bounty)
        earn(table, bounty, "bounty", other=other)
        remember(table, captain, -3, table.say("ship.waylaid.crippled", **slots))
        table.log("ship.waylaid.beaten", kind="fight", bounty=bounty, **slots)
    else:
        remember(table, captain, -1, table.say("ship.waylaid.outwitted", **slots))
        table.log("ship.waylaid.escaped", kind="fight", **slots)
    invite_telling(table, "ship.waylaid.ask", **slots)


def _plunder(table: Table, ship: Ship, other: MetShip, captain: Person) -> None:
    cash = share(_in_the_safe(table), table.rules.ship.space.dealings.plunder_percent)
    pay(table, cash, "plunder", other=other)
    taken = [table.say("ship.waylaid.cash", cash=cash)] if cash else []
    if lot := max(ship.cargo, key=lambda lot: lot.value, default=None):
        ship.cargo.remove(lot)
        taken.append(described(table, lot))
    table.log(
        "ship.waylaid.boarded",
        kind="fight",
        ship=ship,
        captain=captain,
        taken=taken or table.say("ship.waylaid.nothing"),
    )


@step("ship.hijack", dice="ship")
def hijack(table: Table) -> None:
    leader = stranger(table, table.say("ship.hijack.role"))
    table.log("ship.hijack.began", kind="fight", leader=leader, ship=table.get(Ship))
    hold_for(table, hold_the_bridge, leader_id=leader.id)


@step("ship.hold_the_bridge", dice="ship")
def hold_the_bridge(table: Table, leader_id: str) -> None:
    ship, leader, dealings = table.get(Ship), table.get(Person, leader_id), table.rules.ship.space.dealings
    tactics = {
        "seal": task(table, at_post(table, ship, "engineer"), "Engineering", dealings.against_others),
        "rush": best_task(table, dealings.rush_skills, dealings.against_others),
        "talk": best_task(table, dealings.bluff_skills, dealings.against_others),
    }
    ways = [way(table, f"ship.hijack.{id}", it) for id, it in tactics.items()]
    taken = offer_ways(table, "ship.hijack", ways, leader=leader)
    if taken.won:
        remember(table, leader, -3, table.say("ship.hijack.grudge", ship=ship))
        table.log(f"ship.hijack.{taken.id}_won", kind="fight", who=tactics[taken.id].who.name, leader=leader)
    else:
        ransom = share(_in_the_safe(table), dealings.plunder_percent)
        pay(table, ransom, "plunder", other=leader)
        table.log("ship.hijack.lost", kind="fight", leader=leader, ransom=ransom, ship=ship)
