"""Boxes 6 and 7: the D66 throw, and the events that are only a prompt."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.now import Week
from offtime.model.story import Story
from offtime.rulebook.schemas.events import HOUSE, Event
from offtime.rules.core.forms import play_scene
from offtime.rules.core.party import befalls
from offtime.rules.stories.drawing import draw_plot
from offtime.rules.stories.playing import start


@step("event.roll")
def roll_event(table: Table) -> None:
    number = table.roll_on(table.rules.events.chart).total
    event = _event(table, number)
    table.get(Week).events.append(number)
    table.log("event.rolled", kind="label", number=number, title=event.title)
    if event.needs_people and not table.world.population:
        table.log("event.nobody_here", world=table.world)
    else:
        table.then(play_event, number=number)


def _event(table: Table, number: int) -> Event:
    event = table.rules.events.chart[number]
    if table.settings.tone == "light" and not event.scenes:
        return table.rules.events.in_a_light_campaign.get(event.does, event)
    return event


@step("event.house")
def play_event(table: Table, number: int) -> None:
    """A story written for this row comes before the row's own scenes or step, where one fits."""
    event, story = _event(table, number), Story(occasion=f"event.{number}")
    if not (event.scenes or table.rules.plots.on(story.occasion)):
        table.then_named(*filter(None, [event.does]))
        return
    story.cast.keys["who"] = befalls(table).key
    story.plot = draw_plot(table, story) or f"{HOUSE}{number}"
    if not start(table, story):
        table.then_named(*filter(None, [event.does]))


@step("event.cargo_trouble")
def cargo_trouble(table: Table) -> None:
    """Nothing is rolled until something is loaded, and a second 62 adds nothing (ruling A47)."""
    table.get(Week).cargo_trouble = True
    table.log("event.cargo_trouble.line", world=table.world)
    table.then(play_scene, prompt=table.say("event.cargo_trouble.scene"))
