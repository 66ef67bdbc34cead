"""What the years do to the cast: each person's is played once a year, on their own day."""

from collections.abc import Callable

from offtime.engine.table import Table
from offtime.model.calendar import YEAR
from offtime.model.person import Milestone, Person
from offtime.model.story import PASSING, Story
from offtime.model.thread import Favour, Thread
from offtime.model.world import World
from offtime.rules.core.cast import tie_of
from offtime.rules.core.circle import faces, keep_in_mind, weight
from offtime.rules.core.threads import close_thread, open_threads
from offtime.rules.core.travel import worlds_within

MOST_MILESTONES = 12


def live_on(table: Table) -> None:
    known, today = faces(table), table.now.day
    for id in [id for id, face in known.items() if face.birthday <= today]:
        known[id] = known[id]._replace(birthday=known[id].birthday + YEAR)
        _another_year(table, table.get(Person, id))


def whereabouts(table: Table, person: Person) -> World:
    return table.get(World, person.at)


def has_business(table: Table, person: Person) -> bool:
    """A patron must not move or die with a job unpaid."""
    threads = table.peek_all(Thread, "open", PASSING)
    return any(
        it.person == person.id or (isinstance(it, Story) and person.key in it.cast.keys.values())
        for it in threads
    )


def rises(table: Table, person: Person) -> None:
    if above := table.rules.story.people.above(person.role):
        person.role = above[0]
        _mark(table, person, "rises")


def is_ruined(table: Table, person: Person) -> bool:
    return person.role == table.rules.story.people.years.fallen and bool(person.milestones)


def falls(table: Table, person: Person) -> None:
    _come_down(person, table.rules.story.people.years.fallen)
    _mark(table, person, "falls")


def jailed(table: Table, person: Person) -> None:
    _come_down(person, table.rules.story.people.years.jailed)
    _mark(table, person, "jailed")
    _write_off_favours(table, person)


def _come_down(person: Person, role: str) -> None:
    if role != person.role:
        person.fell_from, person.role = person.fell_from or person.role, role


def leaves(table: Table, person: Person, to: World | None = None) -> None:
    near = [to] if to else worlds_within(table, table.rules.story.people.years.parsecs, person.at)
    if settled := [world for world in near if world.population]:
        person.at = table.pick("moves to", settled).hex
        _mark(table, person, "leaves")


def vanishes(table: Table, person: Person) -> None:
    person.vanished = True
    _mark(table, person, "vanishes")
    _write_off_favours(table, person)


def _write_off_favours(table: Table, person: Person) -> None:
    for favour in open_threads(table, Favour, lambda it: it.person == person.id):
        close_thread(table, favour, "dropped")


def dies(table: Table, person: Person) -> None:
    person.alive, person.died = False, table.now.day
    _mark(table, person, "dies")
    table.then_named(*table.rules.week.on_death, person_id=person.id)


FATES: dict[str, Callable[[Table, Person], None]] = {
    it.__name__: it for it in (rises, falls, jailed, leaves, vanishes, dies)
}


def _another_year(table: Table, person: Person) -> None:
    people = table.rules.story.people
    years = people.years
    person.age += 1
    if person.invented:
        return
    frailty = years.dies[max(age for age in years.dies if age <= person.age)]
    is_spared = person.tie and table.settings.tone == "light"
    if not is_spared and table.chance("dies", frailty) and not has_business(table, person):
        dies(table, person)
        if person.memories or person.tie:
            key = "lives.word_of_death." + ("tied" if person.tie else "known")
            slots = {"role": person.role, "tie": tie_of(table, person), "far": whereabouts(table, person)}
            table.log(key, kind="death", person=person, **slots)
        return
    if table.chance("promoted", years.promoted + years.promoted_per_weight * weight(person)):
        rises(table, person)
    restless = years.rover_moves if people.calling(person.role).roves else years.moves
    if table.chance("moves", restless) and not has_business(table, person):
        leaves(table, person)


def _mark(table: Table, person: Person, fate: str) -> None:
    text = table.say(f"lives.fate.{fate}", role=person.role, far=whereabouts(table, person), age=person.age)
    person.milestones = [*person.milestones, Milestone(table.now.day, text)][-MOST_MILESTONES:]
    person.news = fate
    keep_in_mind(table, person)
