"""Subject first: about half of all rumours, patrons, messages, news and meetings concern open business."""

from collections.abc import Iterator

from offtime.engine.table import Table
from offtime.model.calendar import WEEK
from offtime.model.person import Person
from offtime.model.story import Cast, Lately, Story
from offtime.model.thread import Thread
from offtime.rules.core.cast import whose_business
from offtime.rules.core.circle import at_large, likeliest, written_of
from offtime.rules.core.threads import running
from offtime.rules.core.troubles import troubles_here
from offtime.rules.stories.drawing import draw_plot
from offtime.rules.stories.ending import is_ownerless
from offtime.rules.stories.playing import start

PERSONAL, FAMILY = "personal", "family"
CUES = {"open": "ongoing", "done": "succeeded", "failed": "miscarried", "dropped": "miscarried"}


def about_open_business(table: Table, occasion: str) -> bool:
    """Whether a story has begun. If not, the box or event is played as usual.

    A subject with nothing new to say gives way to one that has, since a stranger is better than a repeat.
    """
    pace = table.rules.story.pace
    if not table.world.population or not table.chance("open business", pace.open_business_percent):
        return False
    subjects = [*_subjects(table)]
    order = sorted(subjects, key=lambda it: table.number("subject", 1, 1000) / max(1, it[0]))
    for _, subject, source in order[: pace.subjects_tried]:
        cue = CUES[subject.status] if subject else PERSONAL
        story = Story(occasion=f"about.{occasion}", parent=subject.id if subject else "", cues=[cue])
        story.cast.borrow("who", source)
        if not subject and table.get(Person, source.id_of("person", Person)).relative:
            story.cues.append(FAMILY)
        story.plot = draw_plot(table, story, source, among=_fit_for_family(table, story))
        if story.plot:
            return start(table, story, source)
    return False


def _fit_for_family(table: Table, story: Story) -> set[str] | None:
    """A relative does not hire the party as a stranger would."""
    if FAMILY not in story.cues or story.occasion != "about.patron":
        return None
    return {id for id, plot in table.rules.plots.on(story.occasion).items() if FAMILY in plot.terms}


def _subjects(table: Table) -> Iterator[tuple[int, Thread | None, Cast]]:
    """Each with its weight, and the cast that it can lend."""
    pace, lately = table.rules.story.pace, table.find(Lately)
    weights = pace.subject_weights
    for story in running(table, lambda it: it.kind in weights and it.plot):
        yield weights[story.kind], story, story.cast
    for story in (table.get(Story, id) for id in (lately.ended if lately else ())):
        if WEEK <= table.now.day - story.closed <= WEEK * pace.recent_weeks and not is_ownerless(
            table, story
        ):
            yield weights["ended"], story, story.cast
    for trouble in troubles_here(table):
        yield weights["trouble"], trouble, Cast(words={"name": trouble.name})
    # A long cast list in one note must not crowd out the party's goals.
    free = at_large(table)
    written = likeliest(table, {id: free[id] for id in written_of(table) if id in free}, 2)
    close = {id: face for id, face in free.items() if face.weight > 2 and face.seen < table.now.day - WEEK}
    for weight, people in ((weights["written"], written), (weights["friend"], likeliest(table, close, 1))):
        for person in people:
            yield weight, None, Cast(keys={"person": person.key, "who": whose_business(table, person).key})
