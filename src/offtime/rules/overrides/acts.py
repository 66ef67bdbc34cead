"""Acting on someone who is here. Each act is a story on the occasion `act.<its name>`."""

from collections.abc import Iterator

from offtime.engine.questions import Field, Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.now import Week
from offtime.model.person import Person
from offtime.model.story import Cast, Story
from offtime.model.thread import Thread
from offtime.rules.careers.generate import sheet_of
from offtime.rules.combat.picking import pick_a_fight
from offtime.rules.core.cast import appear, offer, whose_business
from offtime.rules.core.circle import claimed, faces, is_gone, sought
from offtime.rules.core.forms import cancel
from offtime.rules.core.known import in_hiding, is_known_in, known_keys
from offtime.rules.core.party import MOST_TRAVELLERS, at_leisure
from offtime.rules.core.tasks import on_their_feet
from offtime.rules.core.threads import open_threads
from offtime.rules.ship.crew import hired_hands
from offtime.rules.stories.choices import PROGRESS
from offtime.rules.stories.playing import start

MOST_LISTED = 12
NOTHING = "none"


def people_here(table: Table) -> Iterator[Person]:
    """Those whom the party has met, or is to seek out. The latest seen come first."""
    here = {id: it.seen for id, it in faces(table).items() if it.at == table.now.hex}
    kept = filter(None, (table.peek(Person, id) for id in sorted(claimed(table)) if id))
    here |= {it.id: it.seen for it in kept if it.opposed and it.at == table.now.hex}
    people = (table.get(Person, id) for id in sorted(here, key=lambda id: -here[id])[:MOST_LISTED])
    named = {key for thread in business(table) for key in known_keys(table, thread)}
    known = (it for it in people if it.meetings or it.invented or it.key in named)
    yield from (it for it in known if _is_within_reach(table, it))
    yield from (it for _, it in hired_hands(table) if _is_within_reach(table, it))


def _is_within_reach(table: Table, person: Person) -> bool:
    """In jump there is only the crew. To offer someone who is in hiding would say where they are."""
    if is_gone(table, person) or person.joined:
        return False
    if person.aboard:
        return table.now.away in ("", "jump")
    is_here = not table.now.away and person.at == table.now.hex
    return is_here and not (in_hiding(table, [person]) or person.id in sought(table))


def is_free(table: Table) -> bool:
    return bool(table.now.party and on_their_feet(table)) and at_leisure(table)


def can_act_on(table: Table, person: Person) -> bool:
    return is_free(table) and _is_within_reach(table, person)


def business(table: Table) -> list[Thread]:
    """What the party could ask about, or work towards."""
    background = table.rules.story.threads.in_the_background
    threads = open_threads(table, where=lambda it: it.kind not in background)
    return sorted(threads, key=lambda it: it.kind not in table.rules.jobs.work.pressing)


def thread_field(table: Table, key: str, default: Thread | None = None) -> Field:
    choices = {it.id: it.text for it in business(table)} | {NOTHING: table.say("act.nothing")}
    return table.field(key, "select", default.id if default else NOTHING, choices=choices)


def cues_for(table: Table, thread: Thread | None) -> list[str]:
    """Whether there is a thread, and whether it has a track to move."""
    plot = table.rules.plots.get(thread.plot) if isinstance(thread, Story) else None
    return ["tracked" if plot and PROGRESS in plot.tracks else "untracked" if thread else "unconcerned"]


@step("person.act", aside="party", when=lambda table: is_free(table) and any(people_here(table)))
def act_on(table: Table, person_id: str = "") -> None:
    person = table.find(Person, person_id) if person_id else None
    if person and not can_act_on(table, person):
        table.refuse("act.not_here", person=person)
    if not person:
        people = [*people_here(table)]
        person = table.choose("act.whom", people, lambda it: offer(table, it), default=people[0])
    theirs = next((it for it in business(table) if is_known_in(table, person, it)), None)
    answer = table.ask("act.how", [*_acts(table, person, theirs), cancel(table)], person=person)
    if answer.option == "cancel":
        return
    sheet_of(table, person)
    appear(table, person, table.say(f"act.what.{answer.option}"))
    if answer.option == "fight":
        table.then(pick_a_fight, person_id=person.id)
        return
    table.get(Week).done.append(_tried(person, answer.option))
    thread = table.find(Thread, answer.text("about")) if "about" in answer.values else theirs
    cast = Cast(keys={"who": whose_business(table, person).key, "person": person.key})
    cues = cues_for(table, thread) + ["involved"] * bool(thread and is_known_in(table, person, thread))
    start(
        table,
        Story(occasion=f"act.{answer.option}", parent=thread.id if thread else "", cast=cast, cues=cues),
    )


def _acts(table: Table, person: Person, theirs: Thread | None) -> list[Option]:
    """Each can be tried on one person once a week."""
    about = [thread_field(table, "act.how.about", theirs or next(iter(business(table)), None))]
    acts = ["confront", "question", "follow", "help", *["recruit"] * (len(table.now.party) < MOST_TRAVELLERS)]
    untried = [id for id in acts if _tried(person, id) not in table.get(Week).done]
    return [
        table.option(f"act.how.ways.{id}", fields=about * (id in ("question", "help")), person=person)
        for id in (*untried, "fight")
    ]


def _tried(person: Person, act: str) -> str:
    return f"act:{act}:{person.id}"
