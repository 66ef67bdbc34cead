"""Events 63 and 64: jobs with a destination, paid on arrival (ruling A38)."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.rules.story.cast import someone
from offtime.rules.story.missions import Facts, destination, draw_up, pick_mission
from offtime.rules.story.offers import make_offer
from offtime.rules.story.patrons import introduce


@step("job.charter")
def charter(table: Table) -> None:
    """With no ship, or one that is already laden, it is escort work."""
    if facts := _errand(table, "escort"):
        make_offer(table, facts, again=charter.name)


@step("job.carry_message")
def carry_message(table: Table) -> None:
    if facts := _errand(table, "message"):
        make_offer(table, facts, again=carry_message.name)


def _errand(table: Table, kind: str) -> Facts | None:
    world = destination(table)
    id = pick_mission(table, [kind], world) if world else ""
    if not world or not id:
        table.log("job.nowhere_to_go", kind="event", world=table.world)
        return None
    role = table.pick("role", table.rules.jobs.patrons.errand_roles[kind])
    patron = someone(table, role, table.say("patron.appearance"))
    introduce(table, patron)
    return draw_up(table, id, patron, world)
