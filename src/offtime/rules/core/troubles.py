"""Unrest and disaster: dated conditions of a world that sour reactions and raise prices (ruling A45)."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import WEEK
from offtime.model.thread import Thread
from offtime.model.world import World
from offtime.rulebook.schemas.story_moments import Trouble
from offtime.rules.core.party import present
from offtime.rules.core.threads import close_thread, open_thread, open_threads

TROUBLE = "trouble"


def troubles_here(table: Table) -> list[Thread]:
    return [thread for thread in open_threads(table, TROUBLE) if thread.hex == table.now.hex]


def begin_trouble(table: Table, trouble: Trouble, world: World) -> None:
    """On an empty world nobody is left to sour or to overcharge, but supplies still run down."""
    effects = [table.say("happening.trouble.reaction", dm=trouble.reaction)] if trouble.reaction else []
    effects += [table.say("happening.trouble.living", cost=trouble.living)] if trouble.living else []
    ends = table.now.day + WEEK * table.roll("Weeks that it lasts", trouble.weeks)
    thread = open_thread(
        table,
        TROUBLE,
        table.say("happening.trouble.thread", name=trouble.name, world=world, effects=effects),
        hex=world.hex,
        due=ends,
        when_due=trouble_ends.name,
        pursue="happening.relief" if world.population else "",
        facts={
            "name": trouble.name,
            "reaction": trouble.reaction,
            "living": trouble.living,
            "label": table.say("happening.trouble.help", name=trouble.name),
        },
    )
    table.log("happening.trouble.begins", kind="thread", name=trouble.name, ends=ends, thread=thread)


@step("happening.trouble_costs")
def pay_for_troubles(table: Table) -> None:
    """With the week's upkeep."""
    here = present(table)
    for thread in troubles_here(table):
        if cost := int(thread.facts["living"]):
            name = thread.facts["name"]
            for who in here:
                table.ledger.debit(
                    who, cost, kind="upkeep", memo=table.say("happening.trouble.memo", name=name)
                )
            table.log("happening.trouble.paid", kind="money", name=name, cost=cost * len(here), thread=thread)


@step("happening.trouble_ends")
def trouble_ends(table: Table, thread_id: str) -> None:
    thread = table.get(Thread, thread_id)
    close_thread(table, thread, "done")
    if thread.hex == table.now.hex:
        table.log("happening.trouble.ends", kind="thread", name=thread.facts["name"], thread=thread)
