"""Event 61: papers that hold up departure until they are put right (ruling A45)."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.now import Week
from offtime.model.thread import Thread
from offtime.rules.core.clock import pass_days
from offtime.rules.core.party import befalls, best_at, richest
from offtime.rules.core.purse import can_pay, can_spare, spend
from offtime.rules.core.tasks import percent, skill_chance, skill_throw
from offtime.rules.core.threads import close_thread, open_thread, open_threads


def held_up(table: Table) -> Thread | None:
    """Whatever keeps the party from leaving this world. Its `pursue` step can always settle it."""
    holds = open_threads(table, where=lambda it: it.holds_departure and it.hex in ("", table.now.hex))
    return holds[0] if holds else None


@step("event.papers")
def papers_not_in_order(table: Table) -> None:
    who = befalls(table)
    flaw = table.say("event.papers.flaw", who=who)
    papers = open_thread(
        table,
        "papers",
        table.say("event.papers.thread", who=who, world=table.world),
        hex=table.now.hex,
        character=who.id,
        pursue=put_right.name,
        holds_departure=True,
    )
    table.log("event.papers.found", who=who, flaw=flaw, world=table.world, thread=papers)
    table.then(put_right, thread_id=papers.id)


@step("task.papers", dice="tasks")
def put_right(table: Table, thread_id: str) -> None:
    """A fee or a wait is always on offer; talking a way through can be tried once a week."""
    papers, week, prices = table.get(Thread, thread_id), table.get(Week), table.rules.events.prices
    payer, talker = richest(table), best_at(table, "Administration")
    fee = prices.papers_fee_per_law * (table.world.law + 1)
    options = [table.option("event.papers.wait", days=prices.papers_wait), table.option("event.papers.later")]
    if can_pay(table, payer, fee):
        options.insert(0, table.option("event.papers.pay", fee=fee))
    odds = percent(skill_chance(table, talker, "admin"))
    can_argue = f"papers:{papers.id}" not in week.done
    if can_argue:
        options.insert(0, table.option("event.papers.argue", who=talker, odds=odds))
    default = "argue" if can_argue else "pay" if can_spare(table, payer, fee) else "wait"
    choice = table.ask("event.papers", options, default=default, scene=True, world=table.world).option
    if choice == "later":
        return
    if choice == "argue" and not skill_throw(table, talker, "admin"):
        week.done.append(f"papers:{papers.id}")
        table.log("event.papers.rebuffed", who=talker, thread=papers)
        table.then(put_right, thread_id=thread_id)
        return
    if choice == "pay":
        spend(table, payer, fee, kind="fee", memo=table.say("event.papers.memo"))
        table.log("event.papers.paid", who=payer, fee=fee, thread=papers)
    elif choice == "wait":
        days = table.roll("Days in queues", prices.papers_wait)
        table.log("event.papers.waited", days=days, thread=papers)
        pass_days(table, days)
    else:
        table.log("event.papers.argued", who=talker, thread=papers)
    close_thread(table, papers, "done")
