"""What a goal has cost. It is added up as the story goes, and told at the end."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import WEEK
from offtime.model.story import GOAL, Story
from offtime.rulebook.prose import fill_phrase
from offtime.rules.core.cast import span
from offtime.rules.stories.slots import narrate, stock, thread_of, worded
from offtime.rules.stories.telling import ask_how_it_went


def _goal_of(table: Table, story: Story) -> Story | None:
    thread = thread_of(table, story)
    return thread if isinstance(thread, Story) and thread.kind == GOAL and not thread.reckoned else None


def count_cost(table: Table, story: Story, what: str, amount: int = 1) -> None:
    """`what` is one of the keys of `text.goal.costs`."""
    if amount > 0 and (goal := _goal_of(table, story)):
        goal.costs[what] = goal.costs.get(what, 0) + amount


def count_loss(table: Table, story: Story, what: str, name: str) -> None:
    """It counts if it is one of the keys of `text.goal.losses`."""
    if (goal := _goal_of(table, story)) and table.rules.text(f"goal.losses.{what}"):
        goal.losses[what] = [*dict.fromkeys([*goal.losses.get(what, ()), name])]


def cost_in_words(table: Table, goal: Story) -> list[str]:
    """What was lost for good comes last. A delay of less than a week is not worth telling."""
    least = {"days": WEEK}
    paid = (it for it in table.rules.data("text.goal")["costs"] if goal.costs.get(it, 0) >= least.get(it, 1))
    wordings = ((stock(table, f"goal.costs.{it}"), {"n": goal.costs[it]}) for it in paid)
    counted = (fill_phrase(*it, spelt=True) for it in wordings)
    # One who has lost more than that is not also counted as a lost friend.
    worse = {name for what, names in goal.losses.items() if what != "friend" for name in names}
    losses = {**goal.losses, "friend": [it for it in goal.losses.get("friend", ()) if it not in worse]}
    lost = (
        table.phrase(f"goal.losses.{what}", named=it)
        for what, names in losses.items()
        for it in (names if what == "toll" else [names])
        if it
    )
    return [*counted, *lost]


@step("goal.reckon")
def reckon(table: Table, goal_id: str) -> None:
    goal = table.get(Story, goal_id)
    goal.reckoned = True
    if "hero" not in goal.cast:
        return
    costs, took = cost_in_words(table, goal), span(table, max(1, goal.closed - goal.opened))
    line = stock(table, "goal.reckoning.cost" if costs else "goal.reckoning.free")
    narrate(table, goal, line, kind="thread", costs=costs, span=took)
    if table.player_tells:
        question = worded(table, goal, stock(table, f"goal.reckoning.ask_{goal.status}"))
        table.then(ask_how_it_went, question=question, telling="", kind=goal.kind, about=goal.id)
