"""What a world wants just now, which from another world is known only as a range (ruling A58)."""

from collections.abc import Iterable
from typing import NamedTuple

from offtime.engine.table import Table
from offtime.model.hexes import distance
from offtime.model.market import Demand, Exchange
from offtime.model.now import Week
from offtime.model.person import Person
from offtime.model.records import DM
from offtime.model.ship import Ship
from offtime.model.story import Story
from offtime.model.world import World
from offtime.rulebook.schemas.ship import Goods
from offtime.rules.core.cast import attitude
from offtime.rules.core.circle import on_world
from offtime.rules.core.threads import live_threads
from offtime.rules.ship.depth import is_lean
from offtime.rules.ship.prices import best_skill, local_dms

CANVASSED = "canvassed"
GOODS_ASKED_AFTER = 6


class Report(NamedTuple):
    """The demand DM is one of `dms`. Each of the `sources` has narrowed that."""

    dms: range = range(1)
    sources: tuple[str, ...] = ()
    glut: int = 0
    """The chance of one, in a hundred."""


def sound_out(table: Table, goods_ids: Iterable[str], worlds: Iterable[World]) -> None:
    """Settle in secret any demand that has not been settled, or has run its course."""
    ids, rules, today = [*dict.fromkeys(goods_ids)], table.rules.ship.trade.demand, table.now.day
    for world in worlds if ids and is_lean(table) else ():
        exchange = table.find(Exchange, world.hex) or table.add(Exchange(id=world.hex))
        exchange.demand = {id: it for id, it in exchange.demand.items() if it.until > today}
        for id in (id for id in ids if id not in exchange.demand):
            dm = table.number(f"demand for {id} at {world.hex}", -rules.most_dm, rules.most_dm)
            slant = table.number(f"reports of {id} at {world.hex}", 0, 99)
            glut = table.chance(f"glut of {id} at {world.hex}", rules.glut_percent)
            exchange.demand[id] = Demand(dm, today + rules.days, slant, glut)


def wanted_on(table: Table, world: World) -> Goods | None:
    """One of the goods that truly sell well there just now."""
    usual = {
        id: sum(dm.value for dm in local_dms(table, it.sell, world))
        for id, it in table.rules.ship.goods_by_id.items()
    }
    likely = sorted(table.shuffled("goods", usual), key=lambda id: -usual[id])[:GOODS_ASKED_AFTER]
    sound_out(table, likely, [world])
    demands = {id: _demand(table, id, world) or Demand(0, 0, 0) for id in likely}
    wanted = [id for id, it in demands.items() if usual[id] + it.dm > 0 and not it.glut]
    return table.rules.ship.goods_by_id[table.pick("wanted", wanted)] if wanted else None


def can_canvass(table: Table) -> bool:
    """An owner's use for a week in port."""
    fresh = CANVASSED not in table.get(Week).done
    return bool(fresh and is_lean(table) and table.find(Ship) and table.world.population)


def demand_dm(table: Table, goods_id: str) -> DM:
    """Here, where anyone can see it."""
    demand = _demand(table, goods_id, table.world)
    return DM(table.say("trade.dm.demand"), demand.dm if demand else 0)


def is_glutted(table: Table, goods_id: str) -> bool:
    """Here."""
    demand = _demand(table, goods_id, table.world)
    return bool(demand and demand.glut)


def note_glut(table: Table, goods_id: str) -> None:
    """One that the party has seen here is counted on until it lapses."""
    demand = table.get(Exchange, table.now.hex).demand
    demand[goods_id] = demand[goods_id]._replace(glut_seen=True)


def report_on(table: Table, goods_id: str, world: World) -> Report:
    """It always holds the truth, and a better report lies within a worse one."""
    if not is_lean(table):
        return Report()
    rules, demand = table.rules.ship.trade.demand, _demand(table, goods_id, world)
    if demand is None:
        return Report(range(-rules.most_dm, rules.most_dm + 1), glut=rules.glut_percent)
    if world.hex == table.now.hex:
        return Report(range(demand.dm, demand.dm + 1), glut=100 * demand.glut)
    sources = [it for it in _sources(table, world) if it.value > 0]
    stale = rules.doubt_a_parsec * distance(table.now.hex, world.hex)
    doubt = max(rules.least_doubt, rules.doubt + stale - sum(it.value for it in sources))
    # At either end of the scale the range is moved inwards, and not cut short.
    most_dm = max(rules.most_dm, abs(demand.dm))
    least = max(-most_dm, min(demand.dm - demand.slant * (doubt + 1) // 100, most_dm - doubt))
    dms = range(least, min(least + doubt, most_dm) + 1)
    glut = 100 if demand.glut_seen and table.now.day < demand.until else rules.glut_percent
    return Report(dms, tuple(it.reason for it in sources), glut)


def report_words(table: Table, goods_id: str, world: World) -> str:
    report, goods = report_on(table, goods_id, world), table.rules.ship.goods_by_id[goods_id]
    return table.say(
        "trade.report.range" if len(report.dms) > 1 else "trade.report.sure",
        glut=report.glut,
        goods=goods,
        world=world,
        least=report.dms[0],
        most=report.dms[-1],
        sources=[*report.sources] or table.say("trade.report.nothing"),
    )


def _demand(table: Table, goods_id: str, world: World) -> Demand | None:
    exchange = table.find(Exchange, world.hex) if is_lean(table) else None
    return exchange.demand.get(goods_id) if exchange else None


def _sources(table: Table, world: World) -> list[DM]:
    """A false rumour counts too, or the range would give it away: asking about it turns up the facts."""
    rules, ship = table.rules.ship.trade.demand, table.find(Ship)
    skill = best_skill(table, rules.skills)
    there = (table.get(Person, id) for id in on_world(table, world.hex))
    friend = next((it.name for it in there if attitude(table, it) > 0), "")
    talk = live_threads(
        table, Story, lambda it: it.occasion == "rumour" and it.cast.keys.get("world") == world.key
    )
    calls = ship.calls if ship else []
    lately = any(hex == world.hex and table.now.day - day <= rules.call_days for hex, day in calls)
    refits = (table.rules.ship.refits.get(id) for id in (ship.refits if ship else ()))
    return [
        *(DM(table.phrase("trade.depth.owned", place=it.name), it.narrows) for it in refits if it),
        DM(skill.reason, min(skill.value, rules.most_for_skill)),
        DM(friend, rules.friend * bool(friend)),
        DM(table.say("trade.report.rumour"), rules.rumour * bool(talk)),
        DM(table.say("trade.report.call"), rules.call * lately),
        DM(table.say("trade.report.canvass"), rules.canvass * (CANVASSED in table.get(Week).done)),
    ]
