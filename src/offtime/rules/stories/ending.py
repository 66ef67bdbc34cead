"""How a story becomes a thread, and how it ends."""

from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.story import GOAL, Lately, Story
from offtime.model.thread import Status, Thread
from offtime.rules.core.threads import close_thread
from offtime.rules.stories.conditions import EDGE, add_edge, change_quality
from offtime.rules.stories.growth import reckon_up
from offtime.rules.stories.reckoning import reckon
from offtime.rules.stories.slots import lineage


def take_aim(table: Table, story: Story, text: str) -> None:
    if not story.listed:
        story.listed, story.opened = True, table.now.day
        story.kind = story.kind if story.kind not in table.rules.story.threads.only_lines else "story"
    story.text = text
    if story.kind not in table.rules.story.threads.in_the_background:
        table.mark("story.mark.aim", text=text.rstrip("."), thread=story)


def end_thread(table: Table, thread: Thread, status: Status, ending: str = "", last_words: str = "") -> None:
    """Later stories can ask whether it was `won` or `lost`. One that was never a thread leaves only that."""
    close_thread(table, thread, status, ending)
    if isinstance(thread, Story):
        thread.waiting, thread.tip, thread.ticks, thread.situation = False, None, {}, ""
        _pass_on_edge(table, thread)
        if thread.plot and status in ("done", "failed"):
            change_quality(table, f"{'won' if status == 'done' else 'lost'}.{thread.plot}", 1)
        if not thread.listed:
            table.remove(thread)
            return
        _keep_fresh(table, thread)
    if thread.kind in (
        *table.rules.story.threads.lapse_quietly,
        *table.rules.story.threads.in_the_background,
    ):
        return
    how = ending or table.say(f"story.status.{status}")
    table.mark("story.mark.ended", kind=thread.kind, how=how, thread=thread)
    if isinstance(thread, Story):
        reckon_up(table, thread, status)
        if thread.kind == GOAL and status != "dropped" and table.now.party:
            thread.last_words = last_words
            table.then(reckon, goal_id=thread.id)


def _pass_on_edge(table: Table, story: Story) -> None:
    """What is unspent goes to the open goal or scheme that it was about. A handicap ends with the story."""
    if story.counts.get(EDGE, 0) > 0:
        causes = (it for it in lineage(table, story) if isinstance(it, Story) and it.status == "open")
        if heir := next((it for it in causes if it.kind in (GOAL, "scheme")), None):
            add_edge(table, heir, story.counts.pop(EDGE))


def is_ownerless(table: Table, story: Story) -> bool:
    """It was one traveller's own, as a goal or a scheme is, and they have died or retired."""
    return bool(story.character and not story.fee and story.character not in table.now.party)


def end_ownerless(table: Table, story: Story) -> None:
    if story.listed:
        who = table.get(Character, story.character)
        table.log("goal.ownerless", kind="thread", who=who, text=story.text.rstrip("."), thread=story)
    end_thread(table, story, "dropped")


def _keep_fresh(table: Table, story: Story) -> None:
    pace = table.rules.story.pace
    if story.kind in pace.subject_weights and story.status != "dropped" and not story.muted:
        lately = table.find(Lately) or table.add(Lately())
        lately.ended = [*lately.ended, story.id][-pace.most_recent :]
        lately.unsequelled += [story.id] * (story.kind == "job")
