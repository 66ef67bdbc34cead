"""Events 63 and 64: jobs with a destination, paid on arrival (ruling A38)."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.person import Person
from offtime.model.ship import Ship
from offtime.model.world import World
from offtime.rules.core.cast import someone
from offtime.rules.core.wording import fresh
from offtime.rules.ship.loads import charter_fee
from offtime.rules.ship.market import destinations, market
from offtime.rules.stories.jobs.missions import Facts, destination, draw_up, pick_mission
from offtime.rules.stories.jobs.offers import make_offer
from offtime.rules.stories.jobs.patrons import introduce


@step("job.charter", dice="tasks")
def charter(table: Table) -> None:
    """With no ship, or nowhere that it can go, it is escort work."""
    ship = table.find(Ship)
    if ship and (worlds := [world for world in destinations(table, ship) if not world.red]):
        _charter_the_ship(table, ship, table.pick("charter", worlds))
    elif facts := _errand(table, "escort"):
        make_offer(table, facts, again=charter.name)


@step("job.carry_message", dice="tasks")
def carry_message(table: Table) -> None:
    if facts := _errand(table, "message"):
        make_offer(table, facts, again=carry_message.name)


def _errand(table: Table, kind: str) -> Facts | None:
    world = destination(table)
    id = pick_mission(table, [kind], world) if world else ""
    if not world or not id:
        table.log("job.nowhere_to_go", kind="event", world=table.world)
        return None
    return draw_up(table, id, _patron(table, kind), world)


def _charter_the_ship(table: Table, ship: Ship, to: World) -> None:
    """The offer waits at box 16, where it can be compared with the week's freight and passengers."""
    patron, here = _patron(table, "charter"), market(table)
    here.charter_to, here.charterer = to.hex, patron.id
    terms = table.say("job.charter_terms", ship=ship, fee=charter_fee(table, ship))
    table.write("patron", fresh(table, "job.charter") + " {terms}", patron=patron, world=to, terms=terms)


def _patron(table: Table, kind: str) -> Person:
    role = table.pick("role", table.rules.jobs.patrons.errand_roles[kind])
    patron = someone(table, role, table.say("patron.appearance"))
    introduce(table, patron)
    return patron
