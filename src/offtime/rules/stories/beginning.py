"""Beginning a story: its plot is drawn and cast, now or after a sleep."""

from dataclasses import replace

from offtime.engine.table import Table
from offtime.model.calendar import WEEK
from offtime.model.character import Character
from offtime.model.hexes import distance
from offtime.model.person import Person
from offtime.model.story import Cast, Story
from offtime.model.thread import Thread
from offtime.rulebook.schemas.plots import Begin, Plot
from offtime.rulebook.schemas.rumours import LATEST
from offtime.rulebook.schemas.story import Occasion
from offtime.rules.core.party import anyone
from offtime.rules.core.strangers import elsewhere
from offtime.rules.core.threads import live_threads
from offtime.rules.stories.casting import cast_roles, mark_the_foe
from offtime.rules.stories.conditions import Truths
from offtime.rules.stories.drawing import draw_plot, note_played
from offtime.rules.stories.earlier_goals import note_earlier_goal
from offtime.rules.stories.ending import take_aim
from offtime.rules.stories.opening import return_the_lead
from offtime.rules.stories.slots import worded, world_of


def deal(table: Table, story: Story, source: Cast) -> Plot | None:
    """Give it a plot and a cast, and put it on the table. None if no plot suits."""
    occasion = table.rules.story.occasion(story.occasion) or Occasion(kind="thread")
    lent = table.rules.plots.roles_lent(story.occasion)
    for role in ("who", *lent):
        if role not in story.cast:
            story.cast.borrow(role, source)
    if "far" in lent and "far" not in story.cast:
        story.cast.keys["far"] = elsewhere(table).key
    story.character = story.character or story.cast.id_of("hero", Character)
    return_the_lead(table, story, story if story.character else table.find(Thread, story.parent))
    story.cast.keys.setdefault("who", anyone(table).key)
    story.listed, story.given, story.opened = False, story.cast.roles, table.now.day
    story.plot = story.plot or _draw(table, story, occasion, source)
    if not (plot := table.rules.plots.get(story.plot)):
        return None
    # Once anything else has happened, "the rumour" would not say which.
    for rumour in live_threads(table, Story, lambda it: LATEST in it.cues):
        rumour.cues.remove(LATEST)
    story.id, story.kind = table.new_id("t"), plot.kind or occasion.kind
    cast_roles(table, table.add(story), plot.cast, source)
    story.person = _main_person(story, plot)
    note_earlier_goal(table, story, plot)
    mark_the_foe(table, story, plot)
    note_played(table, story)
    story.character = story.character or story.cast.id_of("hero", Character)
    for name, track in plot.tracks.items():
        wind(table, story, name, track.weeks)
    story.meanwhile = worded(table, story, plot.meanwhile.label) if plot.meanwhile else ""
    return plot


def _draw(table: Table, story: Story, occasion: Occasion, source: Cast) -> str:
    """From the occasion that stands `instead` of its own, if one does and has a plot to offer."""
    for name, needs in occasion.instead.items():
        if any(map(Truths(table, story).holds, needs)) and (
            plot := draw_plot(table, replace(story, occasion=name), source)
        ):
            story.occasion = name
            return plot
    return draw_plot(table, story, source)


def _main_person(story: Story, plot: Plot) -> str:
    roles = [plot.about] if plot.about else story.cast.keys
    return next(filter(None, (story.cast.id_of(role, Person) for role in roles)), "")


def wind(table: Table, story: Story, clock: str, weeks: str) -> None:
    if weeks:
        story.ticks[clock] = table.now.day + WEEK * max(1, table.roll("weeks to a tick", weeks, secret=True))


def put_to_sleep(table: Table, story: Story, sequel: Begin, child: Story) -> bool:
    """Unless it follows at once. It keeps a copy of the cast, to lend to its plot when it wakes."""
    parsecs = distance(world_of(table, story, sequel.post).hex, table.now.hex)
    if not (sequel.weeks or parsecs):
        return False
    weeks = table.roll("Weeks", sequel.weeks or "0", secret=not sequel.aim)
    day = table.now.day + WEEK * max(1, weeks + parsecs)
    child = table.add(
        replace(child, id=table.new_id("t"), kind=sequel.kind, waiting=True, opened=table.now.day)
    )
    child.cast = story.cast.only(story.cast.roles)
    child.posted = table.now.day if parsecs else None
    if sequel.at:
        child.hex, child.due = world_of(table, story, sequel.at).hex, day
    else:
        child.wakes = day
    if sequel.aim:
        child.person = story.cast.id_of(sequel.at, Person) or story.person
        take_aim(table, child, worded(table, story, sequel.aim))
    return True
