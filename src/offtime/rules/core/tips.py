"""What a true rumour is worth to the other rules, for as long as its thread stays open."""

from offtime.engine.table import Table
from offtime.model.records import DM
from offtime.model.thread import Thread
from offtime.model.world import World
from offtime.rules.core.threads import close_thread, open_threads


def true_tips(table: Table, payoff: str, hex: str) -> list[Thread]:
    return [
        it
        for it in open_threads(table, "rumour")
        if [it.facts.get(fact) for fact in ("hex", "payoff", "truth")] == [hex, payoff, "true"]
    ]


def rumoured_dm(table: Table, world: World, goods_id: str | int, selling: bool) -> DM:
    """For the Actual Value throw: a rumoured shortage helps a seller, and a glut helps a buyer."""
    for tip in true_tips(table, "shortage" if selling else "glut", world.hex):
        if tip.facts["goods"] == str(goods_id):
            worth = table.rules.rumours.worth
            return DM(table.say("rumour.price_dm"), worth.shortage_dm if selling else worth.glut_dm)
    return DM("", 0)


def forewarned(table: Table, danger: str) -> bool:
    """Whether a warning lets the party avoid the `law`, a `robbery` or a `brawl` here. It works once."""
    for tip in true_tips(table, danger, table.now.hex):
        close_thread(table, tip, "done")
        table.log(f"rumour.forewarned.{danger}", kind="thread", thread=tip)
        return True
    return False
