"""What brings a waiting story back: its day, the party's arrival, the player's choice, or a death."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import WEEK
from offtime.model.person import Person
from offtime.model.story import WAKES, Story
from offtime.model.thread import DUE
from offtime.rulebook.schemas.plots import LATE, Scene
from offtime.rules.core.cast import recognise
from offtime.rules.core.circle import is_gone
from offtime.rules.core.threads import close_thread, lapse, live_threads, pursuit, when_bereaved, when_due
from offtime.rules.stories import effects
from offtime.rules.stories.beginning import wind
from offtime.rules.stories.effects_on_people import meet
from offtime.rules.stories.outcomes import apply
from offtime.rules.stories.playing import (
    bereave,
    check_tracks,
    enter,
    lead_on,
    open_scene,
    start,
)
from offtime.rules.stories.recasting import can_go_on
from offtime.rules.stories.settling import set_muted
from offtime.rules.stories.slots import person_in, thread_of


@when_due
@step("story.due", about=Story)
def come_due(table: Table, thread_id: str, alarm: str = DUE) -> None:
    story = table.get(Story, thread_id)
    if story.plot and not can_go_on(table, story):
        return
    plot = table.rules.plots.get(story.plot)
    if alarm == WAKES:
        if not story.call and story.hex in ("", table.now.hex):
            _resume(table, story)
    elif alarm != DUE:
        if plot and (clock := plot.tracks.get(alarm)):
            wind(table, story, alarm, clock.weeks)
            # A faction's clock moves out of the party's sight. The news comes later.
            unseen = story.kind in table.rules.story.threads.in_the_background
            if not unseen:
                table.new_line()
            effects.add_to_count(table, story, alarm, 1, quietly=unseen)
            lead_on(table, story, apply(table, story, [clock.tick], Scene()))
            table.then(check_tracks, thread_id=story.id)
    elif plot and LATE in plot.scenes:
        enter(table, story, LATE)
    else:
        _forget(table, story)


@pursuit
@step("story.take_up", about=Story)
def take_up(table: Table, thread_id: str) -> None:
    story = table.get(Story, thread_id)
    if story.plot and not can_go_on(table, story):
        return
    if story.pursuer in table.now.party:
        story.cast.keys["who"] = f"character:{story.pursuer}"
    plot = table.rules.plots.get(story.plot)
    is_its_scene = story.is_ready_here(table.now)
    if story.muted:
        set_muted(table, story, muted=False)
    if is_its_scene:
        _resume(table, story)
    elif story.waiting and plot and plot.meanwhile:
        start(table, Story(occasion=plot.meanwhile.on, parent=story.id), story.cast)


@step("job.on_arrival")
def on_arrival(table: Table) -> None:
    for story in live_threads(table, Story):
        if story.hex == table.now.hex and story.is_ready(table.now.day) and not (story.call or story.muted):
            table.then(take_up, thread_id=story.id)


@when_bereaved
@step("story.bereaved", about=Story)
def bereaved(table: Table, thread_id: str) -> None:
    """A story that is under way finds out at its next scene, unless it did the killing."""
    story = table.get(Story, thread_id)
    person = table.get(Person, story.person)
    if story.waiting and person.key not in story.dead:
        bereave(table, story, person)


def _resume(table: Table, story: Story) -> None:
    if story.plot:
        # Weeks may have gone by since the call was written.
        called = story.id if story.call and story.listed else ""
        cause = story.parent if story.beat == 1 else called
        table.then(open_scene, thread_id=story.id, beat=story.beat, cause=cause)
    else:
        _wake(table, story)


def _wake(table: Table, sleeper: Story) -> None:
    """A sequel that is not a thread can wait for a world that suits it, and is forgotten if none comes."""
    occasion, thread = table.rules.story.occasion(sleeper.occasion), thread_of(table, sleeper)
    person = table.find(Person, sleeper.person) if sleeper.person else None
    promised_by = person_in(table, sleeper, "person") if occasion and "person" in occasion.roles else None
    if promised_by and is_gone(table, promised_by):
        _forget(table, sleeper)
        return
    if person and occasion and occasion.in_person:
        recognise(table, person)
        meet(table, sleeper, ["person"])
    story = Story(
        occasion=sleeper.occasion,
        parent=thread.id if thread else "",
        cues=sleeper.cues,
        posted=sleeper.posted,
    )
    if start(table, story, sleeper.cast):
        close_thread(table, sleeper, "done")
        if not sleeper.listed:
            table.remove(sleeper)
    elif (
        not sleeper.listed and table.now.day - sleeper.opened < WEEK * table.rules.story.threads.sequel_weeks
    ):
        sleeper.wakes, sleeper.hex = table.now.day + 2 * WEEK, ""
    else:
        _forget(table, sleeper)


def _forget(table: Table, story: Story) -> None:
    if story.listed:
        lapse(table, story)
    else:
        table.remove(story)
