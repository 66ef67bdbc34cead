"""Boxes 6 and 7: the D66 throw, and the events that are only a prompt."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.now import Week
from offtime.rules.core.forms import play_scene
from offtime.rules.core.party import befalls


@step("event.roll")
def roll_event(table: Table) -> None:
    chart = table.rules.events.chart
    number = table.roll_on(chart).total
    event = chart[number]
    table.get(Week).events.append(number)
    table.log("event.rolled", number=number, title=event.title)
    if event.needs_people and not table.world.population:
        table.log("event.nobody_here", world=table.world)
    elif event.scenes:
        table.then(house_event, number=number)
    else:
        table.then_named(event.does)


@step("event.house")
def house_event(table: Table, number: int) -> None:
    event = table.rules.events.chart[number]
    who = befalls(table)
    scene = table.pick("scene", event.scenes)
    table.write("event", scene, who=who, world=table.world)
    if amount := table.roll("Credits", event.credits):
        table.ledger.credit(who, amount, kind="event", memo=event.title)
        table.log(
            "scene.money.gained" if amount > 0 else "scene.money.lost",
            who=who,
            amount=abs(amount),
            memo=event.title,
        )
    table.then(play_scene, prompt=table.say("event.house"))


@step("event.cargo_trouble")
def cargo_trouble(table: Table) -> None:
    """Nothing is rolled until something is loaded, and a second 62 adds nothing (ruling A47)."""
    table.get(Week).cargo_trouble = True
    table.log("event.cargo_trouble.line", world=table.world)
    table.then(play_scene, prompt=table.say("event.cargo_trouble.scene"))
