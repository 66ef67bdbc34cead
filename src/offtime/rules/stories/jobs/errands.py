"""Events 63 and 64: jobs with a destination, paid on arrival (ruling A38)."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.person import Person
from offtime.model.ship import Ship
from offtime.model.story import Cast, Story
from offtime.model.world import World
from offtime.rules.core.cast import someone
from offtime.rules.core.circle import with_grudges
from offtime.rules.core.travel import destination
from offtime.rules.ship.loads import charter_fee
from offtime.rules.ship.market import destinations, market
from offtime.rules.stories.drawing import draw_plot
from offtime.rules.stories.jobs.patrons import introduce
from offtime.rules.stories.playing import start
from offtime.rules.stories.slots import stock


@step("job.charter")
def charter(table: Table) -> None:
    """With no ship, or nowhere that it can go, it is escort work."""
    ship = table.find(Ship)
    if ship and (worlds := [world for world in destinations(table, ship) if not world.red]):
        _charter_the_ship(table, ship, table.pick("charter", worlds))
    else:
        _errand(table, "escort")


@step("job.carry_message")
def carry_message(table: Table) -> None:
    _errand(table, "message")


def _errand(table: Table, kind: str) -> None:
    world = destination(table)
    job = Story(occasion=kind, cast=Cast(keys={"world": (world or table.world).key}))
    job.plot = draw_plot(table, job) if world else ""
    if job.plot:
        job.cast.keys["patron"] = _patron(table, kind).key
        start(table, job)
    else:
        table.log("job.nowhere_to_go", kind="event", world=table.world)


def _charter_the_ship(table: Table, ship: Ship, to: World) -> None:
    """The offer waits at box 16, where it can be compared with the week's freight and passengers."""
    patron, here = _patron(table, "charter"), market(table)
    here.charter_to, here.charterer = to.hex, patron.id
    terms = table.say("job.charter_terms", ship=ship, fee=charter_fee(table, ship))
    table.write("patron", stock(table, "job.charter") + " {terms}", patron=patron, world=to, terms=terms)


def _patron(table: Table, kind: str) -> Person:
    role = table.pick("role", table.rules.jobs.patrons.errand_roles[kind])
    patron = someone(table, role, table.say("patron.appearance"), but=with_grudges(table))
    introduce(table, patron)
    return patron
