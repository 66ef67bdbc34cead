"""A plan of the player's own that works in mid-scene can stand for one of that scene's tasks."""

from collections.abc import Iterable

from offtime.engine.questions import Option
from offtime.engine.table import Table
from offtime.model.now import Week
from offtime.model.story import Story
from offtime.rulebook.schemas.plots import Outcome
from offtime.rules.core.ways import Choice
from offtime.rules.stories.choices import PROGRESS
from offtime.rules.stories.conditions import keeper_of
from offtime.rules.stories.slots import stock

BY_THE_PLAN = "by the plan"
"""The option's id. With the id of the thread that the plan was for, it is among the week's marks."""


def note_a_plan(table: Table, towards: str) -> None:
    forget_the_plan(table)
    table.get(Week).done.append(BY_THE_PLAN + towards)


def forget_the_plan(table: Table) -> None:
    """Once a way is taken, or another scene opens."""
    if mark := _mark(table):
        table.get(Week).done.remove(mark)


def _mark(table: Table) -> str:
    week = table.peek(Week)
    return next((it for it in (week.done if week else ()) if it.startswith(BY_THE_PLAN)), "")


def by_the_plan(table: Table, choices: Iterable[Choice]) -> list[Option]:
    """Tasks can lead to different ends, so the player says which the plan comes to.

    One with a price is left out, since what it wins supposes that the money was put down.
    """
    tasks = {it.id: it.label for it in choices if it.attempt and not it.price}
    if not (tasks and _mark(table)):
        return []
    which = table.field("story.choose.way", "select", choices=tasks)
    return [table.option("story.choose.plan", id=BY_THE_PLAN, fields=[which])]


def as_planned(table: Table, story: Story, won: Outcome) -> Outcome:
    """Its words suppose the scene's own method, so a player who tells the story is only offered them."""
    if _mark(table) == BY_THE_PLAN + keeper_of(table, story, PROGRESS).id:
        # The plan has had its pip already.
        won = won.model_copy(
            update={"count": {**won.count, PROGRESS: max(0, won.count.get(PROGRESS, 0) - 1)}}
        )
    forget_the_plan(table)
    says, ask = ([stock(table, f"story.by_the_plan.{it}")] for it in ("says", "ask"))
    if not table.player_tells:
        return won.model_copy(update={"says": won.says or says, "tell": []})
    return won.model_copy(update={"says": says, "tell": won.says, "ask": ask})
