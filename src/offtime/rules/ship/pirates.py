"""Pirates and hijackers: a scene of a few task throws, not a wargame."""

from typing import Any, NamedTuple

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.money import share
from offtime.model.person import Person
from offtime.model.ship import MetShip, Ship
from offtime.rules.core.cast import remember, stranger
from offtime.rules.core.party import present
from offtime.rules.core.tasks import percent, task, task_chance
from offtime.rules.ship.costs import earn, pay
from offtime.rules.ship.crew import at_post, hands
from offtime.rules.ship.hold import described, funds
from offtime.rules.ship.repairs import damage

WORTH_A_TRY = 1 / 3


class Tactic(NamedTuple):
    who: Character
    skill: str
    difficulty: str

    def chance(self, table: Table) -> float:
        return task_chance(table, *self)


def _best(table: Table, skills: list[str], difficulty: str) -> Tactic:
    tactics = (Tactic(who, skill, difficulty) for who in present(table) for skill in skills)
    return max(tactics, key=lambda tactic: tactic.chance(table))


def _in_the_safe(table: Table) -> int:
    return min(max(0, funds(table)), table.rules.ship.space.dealings.safe)


def _tactics(table: Table, ship: Ship, other: MetShip) -> dict[str, Tactic]:
    """Everything is harder against a warship."""
    dealings = table.rules.ship.space.dealings
    warship = other.type in dealings.warships
    hard = dealings.against_a_warship if warship else dealings.against_others
    tactics = {"run": Tactic(at_post(table, ship, "pilot"), "Pilot", hard)}
    if ship.turrets:
        easier = ship.turrets > 1 and hands(table, ship, "gunner")
        tactics["fire"] = Tactic(
            at_post(table, ship, "gunner"), "Gunnery", dealings.against_others if easier else hard
        )
    return {**tactics, "bluff": _best(table, dealings.bluff_skills, dealings.against_others)}


@step("ship.waylaid", dice="ship")
def waylaid(table: Table, other_id: str, won: int = 0, lost: int = 0, bluffed: bool = False) -> None:
    """The best of three exchanges. Each one lost costs a hit, and a bluff works only once."""
    ship, other, dealings = table.get(Ship), table.get(MetShip, other_id), table.rules.ship.space.dealings
    captain, needed = table.get(Person, other.captain), dealings.exchanges // 2 + 1
    tactics = {id: it for id, it in _tactics(table, ship, other).items() if not (bluffed and id == "bluff")}
    odds = {id: tactic.chance(table) for id, tactic in tactics.items()}
    toll = share(_in_the_safe(table), dealings.ransom_percent)
    options = [
        table.option(f"ship.waylaid.{id}", who=it.who, odds=percent(odds[id])) for id, it in tactics.items()
    ]
    options.append(table.option("ship.waylaid.yield", toll=toll, plunder=dealings.plunder_percent))
    best = max(odds, key=lambda id: odds[id])
    slots: dict[str, Any] = {"ship": ship, "other": other, "captain": captain}
    # A bluff can win only one exchange, so it is no plan while more are needed.
    hope = odds[best] if needed - won == 1 else max(odds[id] for id in odds if id != "bluff")
    default = best if hope >= WORTH_A_TRY else "yield"
    way = table.ask(
        "ship.waylaid", options, default=default, scene=True, won=won, lost=lost, needed=needed, **slots
    ).option
    if way == "yield" and not toll:
        _plunder(table, ship, other, captain)
        return
    if way == "yield":
        pay(table, toll, "plunder", other=other)
        table.log("ship.waylaid.yielded", kind="fight", toll=toll, **slots)
        return
    who = tactics[way].who.name
    if task(table, *tactics[way]):
        won += 1
        table.log(f"ship.waylaid.{way}_won", kind="fight", who=who, **slots)
    else:
        lost += 1
        table.log(f"ship.waylaid.{way}_lost", kind="fight", who=who, system=damage(table, ship), **slots)
    if lost == needed:
        _plunder(table, ship, other, captain)
    elif won < needed:
        table.then(waylaid, other_id=other_id, won=won, lost=lost, bluffed=bluffed or way == "bluff")
    elif way == "fire":
        bounty = table.roll("Bounty", dealings.bounty)
        earn(table, bounty, "bounty", other=other)
        remember(table, captain, -3, table.say("ship.waylaid.crippled", **slots))
        table.log("ship.waylaid.beaten", kind="fight", bounty=bounty, **slots)
    else:
        remember(table, captain, -1, table.say("ship.waylaid.outwitted", **slots))
        table.log("ship.waylaid.escaped", kind="fight", **slots)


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
    table.then(hold_the_bridge, leader_id=leader.id)


@step("ship.hold_the_bridge", dice="ship")
def hold_the_bridge(table: Table, leader_id: str) -> None:
    ship, leader, dealings = table.get(Ship), table.get(Person, leader_id), table.rules.ship.space.dealings
    tactics = {
        "seal": Tactic(at_post(table, ship, "engineer"), "Engineering", dealings.against_others),
        "rush": _best(table, dealings.rush_skills, dealings.against_others),
        "talk": _best(table, dealings.bluff_skills, dealings.against_others),
    }
    odds = {id: tactic.chance(table) for id, tactic in tactics.items()}
    options = [
        table.option(f"ship.hijack.{id}", who=it.who, odds=percent(odds[id])) for id, it in tactics.items()
    ]
    way = table.ask(
        "ship.hijack", options, default=max(odds, key=lambda id: odds[id]), scene=True, leader=leader
    ).option
    if task(table, *tactics[way]):
        remember(table, leader, -3, table.say("ship.hijack.grudge", ship=ship))
        table.log(f"ship.hijack.{way}_won", kind="fight", who=tactics[way].who.name, leader=leader)
    else:
        ransom = share(_in_the_safe(table), dealings.plunder_percent)
        pay(table, ransom, "plunder", other=leader)
        table.log("ship.hijack.lost", kind="fight", leader=leader, ransom=ransom, ship=ship)
