"""Starships met on entering a system. They are remembered, and met again."""

from functools import lru_cache
from typing import Any

from offtime.engine.questions import Pace
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.hexes import subsector
from offtime.model.money import share
from offtime.model.person import Person
from offtime.model.records import DM
from offtime.model.ship import MetShip, Ship
from offtime.model.world import World
from offtime.rulebook.book import Rulebook
from offtime.rulebook.prose import fill
from offtime.rulebook.schema import DiceTable
from offtime.rules.core.cast import appear, recall, remember, sorest_or_fondest, stranger
from offtime.rules.core.circle import faces
from offtime.rules.core.holding import hold_for
from offtime.rules.core.means import notice, own_goods
from offtime.rules.core.names import roll_ship_name
from offtime.rules.core.party import party, present
from offtime.rules.core.reactions import react
from offtime.rules.core.travel import destination
from offtime.rules.ship.costs import pay
from offtime.rules.ship.demand import wanted_on
from offtime.rules.ship.pirates import waylaid
from offtime.rules.ship.prices import spread

PATROL = "T"


def _chart(rules: Rulebook, starport: str) -> DiceTable[str]:
    charts = rules.ship.space.meetings.by_starport
    return charts.get(starport) or charts["X"]


def _base_dms(table: Table, world: World) -> dict[str, int]:
    meetings = table.rules.ship.space.meetings
    return {"naval": meetings.naval_dm * world.naval_base, "scout": meetings.scout_dm * world.scout_base}


def pirate_chance(table: Table, world: World) -> float:
    usual = _usual_pirate_chance(table.rules, world.starport, sum(_base_dms(table, world).values()))
    return usual + (1 - usual) * _tempted_percent(table, world) / 100


@lru_cache(maxsize=256)
def _usual_pirate_chance(rules: Rulebook, starport: str, dm: int) -> float:
    chart = _chart(rules, starport)
    return sum(odds for total, odds in spread(chart.dice).items() if "P" in chart[total + dm][1:])


def _tempted_percent(table: Table, world: World) -> int:
    """The chance that word of the party's goods has reached a pirate."""
    dealings = table.rules.ship.space.dealings
    guarded = world.starport in dealings.safe_ports or world.naval_base
    return 0 if guarded else min(dealings.most_tempted_percent, own_goods(table) // dealings.tempting_goods)


@step("ship.look_out", dice="ship")
def look_out(table: Table) -> None:
    world, ship = table.world, table.get(Ship)
    dms = [DM(table.say(f"jump.dm.{base}"), dm) for base, dm in _base_dms(table, world).items()]
    cell = table.look_up(_chart(table.rules, world.starport), dms)
    if "P" not in cell[1:] and table.chance("word gets out", _tempted_percent(table, world)):
        table.log("ship.met.word_got_out", kind="encounter", ship=ship)
        other = _which_ship(table, table.rules.ship.space.dealings.corsair, pirate=True)
    elif cell:
        other = _which_ship(table, table.rules.ship.space.meetings.types[cell[0]], pirate="P" in cell[1:])
    else:
        return
    captain = table.get(Person, other.captain)
    slots: dict[str, Any] = {
        "ship": ship,
        "other": other,
        "type": other.type,
        "captain": captain,
        "world": world,
    }
    again = bool(other.meetings)
    key = f"ship.met.{'pirate' if other.pirate else 'ship'}{'_again' if again else ''}"
    sighting = table.say(key, **slots)
    if other.pirate:
        _meet(table, other, captain, slots)
        table.log("ship.met.line", kind="encounter", sighting=sighting, outcome="", **slots)
        hold_for(table, waylaid, other_id=other.id, bluffed=other.bluffed)
        return
    if "*" in cell:
        dms = [
            DM(table.say("jump.dm.naval"), world.naval_base),
            DM(table.say("jump.dm.scout"), -world.scout_base),
        ]
        craft = table.look_up(table.rules.ship.space.meetings.small_craft, dms)
        sighting += " " + table.say("ship.met.craft", craft=craft)
    _hail(table, other, captain, sighting, slots, patrol=cell[0] == PATROL)


def _meet(table: Table, other: MetShip, captain: Person, slots: dict[str, Any]) -> None:
    other.hex, other.day, other.meetings = table.now.hex, table.now.day, other.meetings + 1
    appear(table, captain, table.say("ship.met.appeared", **slots))


def _which_ship(table: Table, type: str, *, pirate: bool) -> MetShip:
    """A subsector has only so many ships of a type, so the same names come round."""
    dealings, hex = table.rules.ship.space.dealings, table.now.hex
    alike = [it for it in table.all(MetShip, subsector(hex)) if (it.type, it.pirate) == (type, pirate)]
    known = [it for it in alike if table.get(Person, it.captain).alive]
    if len(known) >= dealings.most_of_a_type or (
        known and table.chance("met again", dealings.met_again_percent)
    ):
        return table.pick("which ship", known)
    captain = stranger(table, table.say("ship.met.pirate_role" if pirate else "ship.met.role", type=type))
    name, id = roll_ship_name(table), table.new_id("s")
    while name == table.get(Ship).name:
        name = roll_ship_name(table)
    return table.add(MetShip(id=id, name=name, type=type, captain=captain.id, pirate=pirate, hex=hex, day=0))


def _hail(
    table: Table, other: MetShip, captain: Person, sighting: str, slots: dict[str, Any], *, patrol: bool
) -> None:
    dealings, reaction = table.rules.ship.space.dealings, react(table, captain, recalling=False)
    mood = (
        "hostile"
        if reaction.total <= dealings.hostile
        else "friendly"
        if reaction.total >= dealings.friendly
        else "civil"
    )
    cost = 0
    if patrol and mood == "hostile":
        cost = share(table.roll("Inspection fee", dealings.inspection_fee), notice(table).officials)
        pay(table, cost, "inspection", other=other)
    in_need = mood == "civil" and not patrol and table.chance("in need", dealings.in_need_percent)
    matters = cost or in_need or mood == "friendly" or sorest_or_fondest(table, captain)
    # A ship that only passes is no news, but a new or surly one prompts a player who tells the story.
    if not (matters or (table.player_tells and (mood == "hostile" or not other.meetings))):
        _pass_by(table, other, captain)
        return
    _meet(table, other, captain, slots)
    key = f"ship.met.{'patrol' if patrol else 'hail'}.{mood}"
    words = "" if in_need else table.one_of(key, table.rules.text(key), again=mood != "civil")
    skipper = table.say("ship.met.skipper", surname=captain.name.split()[-1])
    outcome = f" {fill(words, {**slots, 'cost': cost, 'skipper': skipper})}".rstrip()
    table.log("ship.met.line", kind="encounter", sighting=sighting, outcome=outcome, **slots)
    recall(table, captain)
    if patrol and mood == "hostile":
        _search(table, captain)
    hold_for(table, answer_hail, other_id=other.id, mood=mood, in_need=in_need)


def _pass_by(table: Table, other: MetShip, captain: Person) -> None:
    """A captain of whom the journal has never told does not join the cast."""
    if other.meetings:
        other.hex, other.day = table.now.hex, table.now.day
    else:
        faces(table).pop(captain.id, None)
        table.remove(other)
        table.remove(captain)


def _search(table: Table, captain: Person) -> None:
    for who in party(table):
        if found := [item for item in who.kit if item.contraband]:
            who.kit = [item for item in who.kit if not item.contraband]
            table.log(
                "ship.met.confiscated", kind="law", captain=captain, who=who, items=[it.name for it in found]
            )


@step("ship.hail", dice="ship")
def answer_hail(table: Table, other_id: str, mood: str, in_need: bool) -> None:
    other = table.get(MetShip, other_id)
    captain = table.get(Person, other.captain)
    slots: dict[str, Any] = {"other": other, "captain": captain, "who": present(table)[0]}
    options = [table.option("ship.hail.on")]
    cost = table.roll("Spares", table.rules.ship.space.dealings.spares, secret=True) if in_need else 0
    if in_need:
        options.insert(0, table.option("ship.hail.spares", cost=cost, **slots))
    elif mood == "friendly":
        options.insert(0, table.option("ship.hail.news", **slots))
    spark = table.say(f"ship.hail.{'in_need' if in_need else mood}", **slots)
    pace: Pace = "routine" if mood == "civil" and not in_need else "notable"
    way = table.ask(
        "ship.hail", options, scene=True, to_write=not in_need and mood != "friendly", pace=pace, spark=spark
    ).option
    if way == "news":
        world = destination(table)
        goods = wanted_on(table, world) if world else None
        key = "ship.hail.told" if goods else "ship.hail.no_news"
        table.log(key, kind="encounter", captain=captain, world=world, goods=goods)
    elif way == "spares":
        pay(table, cost, "spares", other=other)
        remember(table, captain, 2, table.say("ship.hail.favour", **slots))
        table.log("ship.hail.helped", kind="encounter", cost=cost, **slots)
    elif in_need:
        remember(table, captain, -1, table.say("ship.hail.grudge", **slots))
        table.log("ship.hail.passed_by", kind="encounter", **slots)
