"""A plan of the player's own that works in mid-scene can stand for one of that scene's tasks."""

from collections.abc import Iterable

from offtime.engine.questions import Option
from offtime.engine.table import Table
from offtime.model.now import Week
from offtime.rulebook.schemas.plots import Outcome
from offtime.rules.core.ways import Choice
from offtime.rules.stories.slots import stock

BY_THE_PLAN = "by the plan"
"""The option's id, and among the week's marks until a way is taken or another scene opens."""


def note_a_plan(table: Table, *, has_worked: bool) -> None:
    if has_worked != _has_worked(table):
        marks = table.get(Week).done
        (marks.append if has_worked else marks.remove)(BY_THE_PLAN)


def _has_worked(table: Table) -> bool:
    return bool((week := table.peek(Week)) and BY_THE_PLAN in week.done)


def by_the_plan(table: Table, choices: Iterable[Choice]) -> list[Option]:
    """Tasks can lead to different ends, so the player says which the plan comes to.

    One with a price is left out, since what it wins supposes that the money was put down.
    """
    tasks = {it.id: it.label for it in choices if it.attempt and not it.price}
    if not (tasks and _has_worked(table)):
        return []
    which = table.field("story.choose.way", "select", choices=tasks)
    return [table.option("story.choose.plan", id=BY_THE_PLAN, fields=[which])]


def as_planned(table: Table, won: Outcome) -> Outcome:
    """Its words suppose the scene's own method, so a player who tells the story is only offered them."""
    says, ask = ([stock(table, f"story.by_the_plan.{it}")] for it in ("says", "ask"))
    if not table.player_tells:
        return won.model_copy(update={"says": won.says or says, "tell": []})
    return won.model_copy(update={"says": says, "tell": won.says, "ask": ask})
