"""Coming to a scene: the wait before it, and its first line."""

from offtime.engine.table import Table
from offtime.model.calendar import WEEK
from offtime.model.character import Character
from offtime.model.story import Story
from offtime.model.thread import Thread
from offtime.rulebook.prose import slots_in
from offtime.rulebook.schemas.plots import Plot, Wait
from offtime.rules.core.cast import tie_of
from offtime.rules.stories.ending import take_aim
from offtime.rules.stories.recasting import can_go_on
from offtime.rules.stories.slots import narrate, person_in, thread_of, worded, world_of


def move_to(table: Table, story: Story, name: str, cause: str, put_off_to: str) -> bool:
    """Whether the scene can open now."""
    plot = table.rules.plots[story.plot]
    scene, again = plot.scenes[name], name == story.scene and not plot.scenes[name].wait
    story.scene, story.beat = name, story.beat + 1
    story.waiting, story.wakes, story.call, story.hex = False, None, "", ""
    if not again:
        story.situation, story.tried = "", []
        return_the_lead(table, story, story)
        story.cast = story.cast.only([role for role in story.cast.roles if role not in scene.cast])
    if not can_go_on(table, story):
        return False
    if scene.wait:
        due = story.due
        _wait(table, story, scene.wait)
        if scene.wait.says:
            open_with(table, story, plot, table.one_of(f"{story.plot}.{name}.wait", scene.wait.says), cause)
        elif story.waiting and story.beat == 1:
            become_a_thread(table, story, plot)
        if story.listed and due is not None and story.due not in (None, due):
            table.mark("story.mark.due", day=story.due)
    elif put_off_to:
        story.waiting, story.hex = True, put_off_to
    return not story.waiting


def return_the_lead(table: Table, story: Story, owner: Thread | None) -> None:
    """Whoever tried the last task, a story opens each scene with the traveller whose business it is."""
    if owner and owner.character in table.now.party:
        story.cast.keys["who"] = f"{Character.KIND}:{owner.character}"


def _wait(table: Table, story: Story, wait: Wait) -> None:
    days = table.roll("days", wait.days or "0", secret=True)
    days += WEEK * table.roll("weeks", wait.weeks or "0", secret=True)
    story.wakes = table.now.day + days if days > 0 else None
    story.hex = world_of(table, story, wait.at).hex if wait.at else ""
    story.call = worded(table, story, wait.call)
    limit = table.roll("weeks allowed", wait.within, secret=True) if wait.within else None
    story.due = None if limit is None else table.now.day + max(days, 0) + WEEK * max(1, limit)
    story.waiting = bool(story.wakes or story.call or story.hex not in ("", table.now.hex))


def _is_to_be_listed(story: Story, plot: Plot) -> bool:
    """A job is listed only once it has been accepted."""
    return bool(plot.aim and not plot.pitch and not story.listed)


def become_a_thread(table: Table, story: Story, plot: Plot) -> None:
    if _is_to_be_listed(story, plot):
        take_aim(table, story, worded(table, story, plot.aim))


def open_with(table: Table, story: Story, plot: Plot, template: str, cause: str) -> str:
    """A story's first line says what it follows from, and belongs to the thread that it begins."""
    thread = thread_of(table, story)
    known = {*thread.named} if isinstance(thread, Story) else set()
    told = narrate(table, story, template, on=story if _is_to_be_listed(story, plot) else None)
    if story.posted is not None and story.beat == 1 and not plot.scenes[story.scene].ways:
        table.mark("story.mark.old_news", weeks=(table.now.day - story.posted) // WEEK)
    for person in filter(None, (person_in(table, story, role) for role in slots_in(template))):
        was_greeted = person.met == table.now.day
        if person.tie and not (person.tie in told or person.key in known or was_greeted) and story.beat == 1:
            table.mark("story.mark.tie", person=person, tie=tie_of(table, person))
    if cause:
        name_the_cause(table, table.get(Thread, cause))
    become_a_thread(table, story, plot)
    return told


def name_the_cause(table: Table, cause: Thread) -> None:
    if cause.kind in table.rules.story.threads.in_the_background:
        return
    key = "story.mark.concerns" if cause.status == "open" else "story.mark.follows"
    table.mark(key, text=cause.text.rstrip("."), thread=cause)
