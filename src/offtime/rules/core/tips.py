"""What a true rumour is worth to the other rules, for as long as it lasts."""

from offtime.engine.table import Table
from offtime.model.records import DM
from offtime.model.story import Story
from offtime.model.world import World
from offtime.rules.core.threads import close_thread, live_threads


def true_tips(table: Table, payoff: str, hex: str) -> list[Story]:
    return live_threads(table, Story, lambda it: it.tip and it.tip[:2] == (payoff, hex))


def rumoured_dm(table: Table, world: World, goods_id: str | int, selling: bool) -> DM:
    """For the Actual Value throw: a rumoured shortage helps a seller, and a glut helps a buyer."""
    for rumour in true_tips(table, "shortage" if selling else "glut", world.hex):
        if rumour.tip and rumour.tip.goods == str(goods_id):
            worth = table.rules.rumours.worth
            return DM(table.say("rumour.price_dm"), worth.shortage_dm if selling else worth.glut_dm)
    return DM("", 0)


def forewarned(table: Table, danger: str) -> bool:
    """Whether a warning lets the party avoid the `law`, a `robbery` or a `brawl` here. It works once."""
    for rumour in true_tips(table, danger, table.now.hex):
        close_thread(table, rumour, "done")
        table.log(f"rumour.forewarned.{danger}", kind="thread", thread=rumour if rumour.listed else None)
        if not rumour.listed:
            table.remove(rumour)
        return True
    return False
