"""Event 61: papers that hold up departure until they are put right (ruling A45)."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.money import share
from offtime.model.now import Week
from offtime.model.thread import Papers
from offtime.rules.core.clock import pass_days
from offtime.rules.core.means import notice
from offtime.rules.core.party import befalls, richest
from offtime.rules.core.purse import can_spare
from offtime.rules.core.tasks import skill_throw
from offtime.rules.core.threads import close_thread, open_thread, pursuit
from offtime.rules.core.ways import Price, offer_ways, way


@step("event.papers")
def papers_not_in_order(table: Table) -> None:
    who = befalls(table)
    flaw = table.say("event.papers.flaw", who=who)
    text = table.say("event.papers.thread", who=who, world=table.world)
    papers = open_thread(table, Papers(text=text, hex=table.now.hex, character=who.id))
    table.log("event.papers.found", who=who, flaw=flaw, world=table.world, thread=papers)
    table.then(put_right, thread_id=papers.id)


@pursuit
@step("task.papers", about=Papers)
def put_right(table: Table, thread_id: str) -> None:
    """A fee or a wait is always on offer; talking a way through can be tried once a week."""
    papers, week, prices = table.get(Papers, thread_id), table.get(Week), table.rules.events.prices
    payer, argument = richest(table), skill_throw(table, "admin")
    fee, talker = (
        share(prices.papers_fee_per_law * (table.world.law + 1), notice(table).officials),
        argument.who,
    )
    price = Price(fee, payer, "fee", table.say("event.papers.memo"))
    ways = [way(table, "event.papers.argue", argument)] * (f"papers:{papers.id}" not in week.done)
    ways += [
        way(table, "event.papers.pay", None, price),
        way(table, "event.papers.wait", days=prices.papers_wait),
    ]
    default = "argue" if ways[0].attempt else "pay" if can_spare(table, payer, fee) else "wait"
    ways.append(way(table, "event.papers.later"))
    taken = offer_ways(table, "event.papers", ways, default=default, world=table.world)
    choice = taken.id
    if choice == "later":
        return
    if not taken.won:
        week.done.append(f"papers:{papers.id}")
        table.log("event.papers.rebuffed", who=talker, thread=papers)
        table.then(put_right, thread_id=thread_id)
        return
    if choice == "pay":
        table.log("event.papers.paid", who=payer, fee=fee, thread=papers)
    elif choice == "wait":
        days = table.roll("Days in queues", prices.papers_wait)
        table.log("event.papers.waited", days=days, thread=papers)
        pass_days(table, days)
    else:
        table.log("event.papers.argued", who=talker, thread=papers)
    close_thread(table, papers, "done")
