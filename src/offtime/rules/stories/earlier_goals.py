"""A goal remembers the one before it: against the same person, or whose aftermath it grew from."""

from offtime.engine.table import Table
from offtime.model.story import GOAL, Story
from offtime.rulebook.schemas.plots import FINALE, Plot
from offtime.rules.stories.slots import FOE, person_in, stock

_EARLIER, _ADVERSARY = "earlier_goal", "adversary"
"""Roles: that goal and its ending, in words; and its foe, if they are in this one too."""


def note_earlier_goal(table: Table, story: Story, plot: Plot) -> None:
    """Once it is cast, and before its own foe is marked as one."""
    if story.kind != GOAL or not plot.aim:
        return
    people = (person_in(table, story, role) for role in story.cast.keys)
    old_foes = {it.key for it in people if it and it.opposed}
    ended = table.peek_all(Story, "done", "failed", "dropped") if old_foes else ()
    fought = [it for it in ended if it.foe_was and it.cast.keys.get(FOE) in old_foes]
    earlier = max(fought, key=lambda it: it.closed, default=None)
    if earlier:
        story.cast.keys[_ADVERSARY] = earlier.cast.keys[FOE]
    elif story.parent:
        earlier = table.peek(Story, story.parent)
    if earlier and earlier.kind == GOAL and earlier.status != "open":
        ending = earlier.ending or table.phrase(f"goal.earlier.{earlier.status}")
        story.cast.words[_EARLIER] = table.say(
            "goal.earlier.named", text=earlier.text.rstrip("."), ending=ending
        )


def with_what_went_before(table: Table, story: Story, plot: Plot, template: str) -> str:
    """The text of a scene. An opening and a finale say what the earlier goal was, and how it ended."""
    if _EARLIER not in story.cast or story.scene not in (plot.first, FINALE):
        return template
    adversary = story.cast.keys.get(_ADVERSARY)
    for role in (role for role, key in story.cast.keys.items() if key == adversary):
        template = template.replace(f"{{{role}.intro}}", stock(table, "goal.earlier.intro"))
    link = "same_foe" if adversary else "sequel"
    if story.scene == FINALE:
        return f"{stock(table, f'goal.earlier.{link}.finale')} {template}"
    return f"{template} {stock(table, f'goal.earlier.{link}.opening')}"
