"""Boxes 2 and 12, and what comes of not being able to pay."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import MONTH
from offtime.model.character import Character
from offtime.model.now import Week
from offtime.rules.party import anyone, party
from offtime.rules.story.threads import close_thread, open_thread, open_threads


@step("bills.upkeep")
def pay_upkeep(table: Table) -> None:
    week = table.get(Week)
    if table.switch("week.monthly_upkeep"):
        if table.now.day < week.upkeep_due:
            return
        week.upkeep_due = table.now.day + MONTH
    everyone = party(table)
    costs = [table.rules.week.upkeep.cost(who.scores["Soc"]) for who in everyone]
    for who, cost in zip(everyone, costs, strict=True):
        table.ledger.debit(who, cost, kind="upkeep", memo=table.say("week.upkeep.memo", world=table.world))
    key, left = "paid_by_all" if everyone[1:] else "paid", sum(map(table.ledger.balance, everyone))
    table.log(f"week.upkeep.{key}", kind="money", who=everyone[0], party=everyone, cost=sum(costs), left=left)


@step("bills.expenses")
def unforeseen_expense(table: Table) -> None:
    """Box 12: one traveller pays, once, on their own Soc (ruling A25)."""
    who = anyone(table)
    cost = table.look_up(table.rules.week.expenses).cost(who.scores["Soc"])
    pay_expense(table, who, cost)


def pay_expense(table: Table, who: Character, cost: int, kind: str = "money") -> None:
    cause = table.say("week.expense.cause")
    table.ledger.debit(who, cost, kind="expense", memo=cause)
    table.log("week.expense.paid", kind=kind, who=who, cost=cost, cause=cause)


def spend(table: Table, who: Character, cost: int, *, kind: str, memo: str) -> None:
    """Optional spending, which unlike a bill is refused when the purse cannot meet it (ruling A6)."""
    if not can_pay(table, who, cost):
        table.refuse("week.too_dear", who=who, cost=cost, purse=table.ledger.balance(who))
    table.ledger.debit(who, cost, kind=kind, memo=memo)


def can_pay(table: Table, who: Character, cost: int) -> bool:
    return not cost or cost <= table.ledger.balance(who)


def can_spare(table: Table, who: Character, cost: int) -> bool:
    """Whether a sensible traveller would pay it: some weeks of upkeep must be left."""
    week = table.rules.week
    return can_pay(table, who, cost + week.wants.weeks_kept_back * week.upkeep.cost(who.scores["Soc"]))


def is_comfortable(table: Table, who: Character) -> bool:
    upkeep = table.rules.week.upkeep.cost(who.scores["Soc"])
    return can_pay(table, who, upkeep * table.rules.jobs.work.comfortable_weeks)


def note_arrears(table: Table) -> None:
    """A purse below zero opens a debt thread, which closes when it is made good (ruling A6)."""
    debts = {it.character: it for it in open_threads(table, "debt") if it.facts.get("arrears")}
    for who in party(table):
        debt, balance = debts.pop(who.id, None), table.ledger.balance(who)
        if balance < 0 and not debt:
            text = table.say("week.arrears.thread", who=who)
            debt = open_thread(table, "debt", text, character=who.id, facts={"arrears": 1})
            table.log("week.arrears.began", kind="money", who=who, owed=-balance, thread=debt)
        elif balance >= 0 and debt:
            close_thread(table, debt, "done")
            table.log("week.arrears.cleared", kind="money", who=who, thread=debt)
    for debt in debts.values():
        close_thread(table, debt, "dropped")
