"""What a traveller can afford, and what comes of not being able to pay."""

from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.thread import Arrears
from offtime.rules.core.party import glance_at_party, present
from offtime.rules.core.threads import close_thread, open_thread, open_threads


def spend(table: Table, who: Character, cost: int, *, kind: str, memo: str) -> None:
    """Optional spending, which unlike a bill is refused when the purse cannot meet it (ruling A6)."""
    if not can_pay(table, who, cost):
        table.refuse("week.too_dear", who=who, cost=cost, purse=table.ledger.balance(who))
    table.ledger.debit(who, cost, kind=kind, memo=memo)


def can_pay(table: Table, who: Character, cost: int) -> bool:
    return not cost or cost <= table.ledger.balance(who)


def can_spare(table: Table, who: Character, cost: int) -> bool:
    """Whether a sensible traveller would pay it: some weeks of upkeep must be left."""
    return can_pay(table, who, cost + kept_back(table, who))


def kept_back(table: Table, who: Character) -> int:
    week = table.rules.week
    return week.wants.weeks_kept_back * week.upkeep.cost(who.scores["Soc"])


def is_comfortable(table: Table, who: Character) -> bool:
    upkeep = table.rules.week.upkeep.cost(who.scores["Soc"])
    return can_pay(table, who, upkeep * table.rules.jobs.work.comfortable_weeks)


def pay_party(table: Table, amount: int, *, kind: str, memo: str) -> None:
    """In equal shares, with the odd credits to the first."""
    here = present(table)
    each, odd = divmod(amount, len(here))
    for who in here:
        table.ledger.credit(who, each + odd * (who is here[0]), kind=kind, memo=memo)


def note_arrears(table: Table) -> None:
    """A purse below zero opens a debt thread, which closes when it is made good (ruling A6)."""
    debts = {it.character: it for it in open_threads(table, Arrears)}
    for who in glance_at_party(table):
        debt, balance = debts.pop(who.id, None), table.ledger.balance(who)
        if balance < 0 and not debt:
            text = table.say("week.arrears.thread", who=who)
            debt = open_thread(table, Arrears(text=text, character=who.id))
            table.log("week.arrears.began", kind="money", who=who, owed=-balance, thread=debt)
        elif balance >= 0 and debt:
            close_thread(table, debt, "done")
            table.log("week.arrears.cleared", kind="money", who=who, thread=debt)
    for debt in debts.values():
        close_thread(table, debt, "dropped")
