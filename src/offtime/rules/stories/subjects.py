"""Subject first: about half of all rumours, patrons, messages, news and meetings concern open business."""

from collections.abc import Iterator
from typing import NamedTuple

from offtime.engine.table import Table
from offtime.model.calendar import WEEK
from offtime.model.person import Face, Person
from offtime.model.story import Cast, Lately, Story
from offtime.model.thread import Thread
from offtime.rules.core.cast import whose_business
from offtime.rules.core.circle import companions, likeliest, unclaimed, written_of
from offtime.rules.core.threads import open_threads, running
from offtime.rules.core.troubles import troubles_here
from offtime.rules.stories.conditions import quality, set_quality
from offtime.rules.stories.drawing import draw_plot
from offtime.rules.stories.ending import is_ownerless
from offtime.rules.stories.playing import start

PERSONAL, FAMILY = "personal", "family"
CUES = {"open": "ongoing", "done": "succeeded", "failed": "miscarried", "dropped": "miscarried"}
INVENTED, OWN = "about.invented", "about.own"
"""The occasions for the player's own people and threads, of which the game may suppose nothing."""


class Subject(NamedTuple):
    weight: int
    thread: Thread | None
    cast: Cast
    """What it can lend."""
    occasions: str = "about"
    in_person: bool = False
    """Only a scene that its person is in will do."""


def about_open_business(table: Table, occasion: str) -> bool:
    """Whether a story has begun. If not, the box or event is played as usual.

    A subject with nothing new to say gives way to one that has, since a stranger is better than a repeat.
    """
    pace = table.rules.story.pace
    if not table.world.population:
        return False
    if any(_raise(table, it, occasion) for it in _overdue(table)):
        return True
    if not table.chance("open business", pace.open_business_percent):
        return False
    order = sorted(_subjects(table), key=lambda it: table.number("subject", 1, 1000) / max(1, it.weight))
    return any(_raise(table, it, occasion) for it in order[: pace.subjects_tried])


def _raise(table: Table, subject: Subject, occasion: str) -> bool:
    _, thread, source, occasions, _ = subject
    cue = CUES[thread.status] if thread else PERSONAL
    story = Story(occasion=f"{occasions}.{occasion}", parent=thread.id if thread else "", cues=[cue])
    story.cast.borrow("who", source)
    if not thread and table.get(Person, source.id_of("person", Person)).relative:
        story.cues.append(FAMILY)
    is_along = occasions == INVENTED and source.id_of("person", Person) in companions(table)
    among = _fit_for_a_companion(table, story, subject) if is_along else _fit_for_family(table, story)
    story.plot = draw_plot(table, story, source, among=among)
    if story.plot and occasions in (INVENTED, OWN):
        # A companion's turn must not put off that of the player's other people.
        for name in (thread.key if thread else source.keys["person"], *[occasions] * (not is_along)):
            set_quality(table, f"raised {name}", table.now.day)
    return bool(story.plot) and start(table, story, source)


def _fit_for_family(table: Table, story: Story) -> set[str] | None:
    """A relative does not hire the party as a stranger would."""
    if FAMILY not in story.cues or story.occasion != "about.patron":
        return None
    return {id for id, plot in table.rules.plots.on(story.occasion).items() if FAMILY in plot.terms}


def _fit_for_a_companion(table: Table, story: Story, subject: Subject) -> set[str]:
    """Someone who is at the traveller's elbow does not write."""
    plots = table.rules.plots.on(story.occasion).items()
    parts = {id: plot.scenes[plot.first].offstage.get("person") for id, plot in plots}
    return {id for id, part in parts.items() if not part or not (subject.in_person or part == "wrote")}


def next_on_stage(table: Table, among: dict[str, Face]) -> tuple[Person, bool]:
    """Whoever has been longest out of a scene, and whether they are overdue.

    They are only if all of them are, or several companions would crowd out everything else.
    """
    people = sorted((table.get(Person, id) for id in among), key=lambda it: it.met)
    return people[0], table.now.day - people[-1].met >= table.rules.story.pace.days_until_overdue


def _in_turn(table: Table, among: dict[str, Face]) -> list[Person]:
    """The player's own people, from the one who has waited longest, so that none is starved by another."""
    own = (id for id, face in among.items() if face.invented)
    return [table.get(Person, id) for id in sorted(own, key=lambda id: among[id].seen)]


def _subjects(table: Table) -> Iterator[Subject]:
    pace, lately = table.rules.story.pace, table.find(Lately)
    weights = pace.subject_weights
    for story in running(table, lambda it: it.kind in weights and it.plot):
        yield Subject(weights[story.kind], story, story.cast)
    for story in (table.get(Story, id) for id in (lately.ended if lately else ())):
        if WEEK <= table.now.day - story.closed <= WEEK * pace.recent_weeks and not is_ownerless(
            table, story
        ):
            yield Subject(weights["ended"], story, story.cast)
    for trouble in troubles_here(table):
        yield Subject(weights["trouble"], trouble, Cast(words={"name": trouble.name}))
    # A long cast list in one note must not crowd out the party's goals.
    # Whoever was seen today may be the very one who is passing on the rumour or the work.
    free = {
        id: it
        for id, it in unclaimed(table).items()
        if it.seen < table.now.day and (not it.invented or _has_rested(table, Person, id))
    }
    in_mind = {id: free[id] for id in (*written_of(table), *companions(table)) if id in free}
    turns = iter(_in_turn(table, in_mind))
    written = [next(turns) if it.invented else it for it in likeliest(table, in_mind, 2)]
    close = {id: face for id, face in free.items() if face.weight > 2 and face.seen < table.now.day - WEEK}
    for weight, people in ((weights["written"], written), (weights["friend"], likeliest(table, close, 1))):
        yield from (_of_person(table, weight, it) for it in people)
    if table.now.day - _last_raised(table, OWN) >= WEEK:
        yield from (Subject(weights["own"], it, Cast(), OWN) for it in _own_threads(table)[:1])


def _overdue(table: Table) -> Iterator[Subject]:
    """Chance alone could leave the player's own thread, or person, unmentioned for months."""
    pace = table.rules.story.pace
    since, weights = table.now.day - pace.days_until_overdue, pace.subject_weights
    if (along := companions(table)) and weights["written"]:
        person, is_overdue = next_on_stage(table, along)
        if is_overdue:
            yield _of_person(table, weights["written"], person)._replace(in_person=True)
    if weights["own"] and _last_raised(table, OWN) <= since:
        waiting = [it for it in _own_threads(table) if it.opened <= since]
        yield from (Subject(weights["own"], it, Cast(), OWN) for it in waiting[:1])
    if weights["written"] and (written := written_of(table)) and _last_raised(table, INVENTED) <= since:
        faces = unclaimed(table).items()
        unseen = {id: it for id, it in faces if id in written and id not in along and it.seen <= since}
        yield from (_of_person(table, weights["written"], it) for it in _in_turn(table, unseen)[:1])


def _of_person(table: Table, weight: int, person: Person) -> Subject:
    cast = Cast(keys={"person": person.key, "who": whose_business(table, person).key})
    return Subject(weight, None, cast, INVENTED if person.invented else "about")


def _own_threads(table: Table) -> list[Thread]:
    """The one that has waited longest comes first. One that is new today needs no reminder."""
    own = open_threads(table, where=lambda it: type(it) is Thread and it.opened < table.now.day)
    rested = (it for it in own if _has_rested(table, Thread, it.id))
    return sorted(rested, key=lambda it: max(it.opened, _last_raised(table, it.key)))


def _last_raised(table: Table, name: str) -> int:
    return quality(table, f"raised {name}")


def _has_rested(table: Table, kind: type[Person | Thread], id: str) -> bool:
    days = table.now.day - _last_raised(table, f"{kind.KIND}:{id}")
    return days >= table.rules.story.pace.days_between_raisings
