"""Events 14, 15, 25 and 33: luck, good and bad."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.records import DM
from offtime.rules.core.forms import play_scene
from offtime.rules.core.party import befalls
from offtime.rules.core.wounds import wound
from offtime.rules.stories.family import recently_dead_relative
from offtime.rules.week.bills import pay_expense


@step("event.gambling")
def gambling(table: Table) -> None:
    """As written, it always wins (ruling A36)."""
    who, sums = befalls(table), table.rules.events.sums
    points = table.roll("Winnings", sums.gambling_dice, [DM("Gambling", who.level("Gambling"))])
    won = points * sums.gambling_per_point
    table.ledger.credit(who, won, kind="gambling", memo=table.say("event.gambling.memo"))
    table.log("event.gambling.won", who=who, won=won)
    table.then(play_scene, prompt=table.say("event.gambling.scene"))


@step("event.expense")
def expense(table: Table) -> None:
    who = befalls(table)
    cost = table.roll("Expense", table.rules.events.sums.expense)
    table.log("week.expense.paid", kind="event", who=who, cost=cost, cause=pay_expense(table, who, cost))
    table.then(play_scene, prompt=table.say("event.expense.scene"))


@step("event.stray_shot")
def stray_shot(table: Table) -> None:
    """Here the throw is for the bullet: 10+ hits (ruling A39)."""
    who, events = befalls(table), table.rules.events
    table.log("event.stray_shot.fired" if table.world.population else "event.stray_shot.alone", who=who)
    if table.throw("Hit by the shot", events.sums.stray_shot):
        wounds = table.dice("Wounds", events.prices.stray_shot_wounds)
        table.log("event.stray_shot.hit", who=who)
        wound(table, who, wounds.faces)
    else:
        table.log("event.stray_shot.missed", who=who)
    table.then(play_scene, prompt=table.say("event.stray_shot.scene"))


@step("event.inheritance")
def inheritance(table: Table) -> None:
    who = befalls(table)
    amount = table.roll("Inheritance", table.rules.events.sums.inheritance)
    table.ledger.credit(who, amount, kind="inheritance", memo=table.say("event.inheritance.memo"))
    relative = recently_dead_relative(table, who)
    if relative and table.confirm(
        "event.inheritance.link", default=True, who=who, amount=amount, relative=relative
    ):
        table.log("event.inheritance.relative", who=who, amount=amount, relative=relative)
    else:
        table.log("event.inheritance.stranger", who=who, amount=amount)
    table.then(play_scene, prompt=table.say("event.inheritance.scene"))
