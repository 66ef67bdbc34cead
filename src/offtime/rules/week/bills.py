"""Boxes 2 and 12: upkeep, and unforeseen expenses.

Each is told only to a player who stops at its box. The ledger has them all, and the week ends with their sum.
"""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import MONTH
from offtime.model.character import Character
from offtime.model.now import Week
from offtime.model.ship import Ship
from offtime.rules.core.forms import asked_to_stop
from offtime.rules.core.party import anyone, party
from offtime.rules.week.options.work import has_worked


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
    week.books -= sum(costs)
    if not asked_to_stop(table):
        return
    key, left = "paid_by_all" if everyone[1:] else "paid", sum(map(table.ledger.balance, everyone))
    table.log(f"week.upkeep.{key}", kind="money", who=everyone[0], party=everyone, cost=sum(costs), left=left)


@step("bills.expenses")
def unforeseen_expense(table: Table) -> None:
    """Box 12: one traveller pays, once, on their own Soc (ruling A25)."""
    who = anyone(table)
    cost = table.look_up(table.rules.week.expenses).cost(who.scores["Soc"])
    cause = pay_expense(table, who, cost)
    table.get(Week).books -= cost
    if asked_to_stop(table):
        table.log("week.expense.paid", kind="money", who=who, cost=cost, cause=cause)


def pay_expense(table: Table, who: Character, cost: int) -> str:
    """Returns what it was for."""
    cause = table.say("week.expense.cause")
    table.ledger.debit(who, cost, kind="expense", memo=cause)
    return cause


def sum_up(table: Table) -> None:
    """Beside a ship's bills, the cost of living is too small to tell."""
    week = table.get(Week)
    if any(has_worked(table, who) for who in party(table)):
        table.log("week.net_wages", kind="money", sign="+" * (week.books > 0), net=week.books)
    elif week.books < 0 and not table.find(Ship):
        table.log("week.living", kind="money", cost=-week.books)
    week.books = 0
