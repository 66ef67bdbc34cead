"""Asking about a person, a world or a thread.

An answer rests only on what the subject's own page shows. It must never read a hidden truth, such as where
someone has gone since, or how a job will turn out.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.entity import Entity
from offtime.model.hexes import distance
from offtime.model.person import Person
from offtime.model.records import DM
from offtime.model.story import PASSING
from offtime.model.thread import Thread
from offtime.model.world import Landfall, World
from offtime.rulebook.prose import name_of, with_article
from offtime.rules.core.cast import attitude, sorest_or_fondest, span, tie_of
from offtime.rules.core.circle import companions
from offtime.rules.core.forms import cancel
from offtime.rules.core.known import heard_of, in_hiding, is_known_in
from offtime.rules.core.oracles import Reading, yes_or_no
from offtime.rules.core.places import places_on
from offtime.rules.core.threads import by_urgency, open_threads
from offtime.rules.core.travel import nearest_worlds
from offtime.rules.core.worlds import describe
from offtime.rules.overrides.oracle_results import Result, offer, stopped, subject

MOST_OFFERED = 40
MOST_NAMED = 5
NEAR_PARSECS = 3
KNOWN = "known"


@step("oracle.about", aside="dice")
def ask_about(table: Table, about: str = "") -> None:
    """`about` is a key, such as `person:p3`."""
    it = subject(table, about)
    if not it or it.KIND not in QUESTIONS:
        if about := _which_subject(table):
            table.then(ask_about, about=about)
        return
    questions = [KNOWN] if isinstance(it, Person) and not it.alive else [*QUESTIONS[it.KIND], KNOWN]
    options = [table.option(f"oracle.{it.KIND}.ask.{id}", it=it) for id in questions]
    name = it.text if isinstance(it, Thread) else name_of(it)
    answer = table.ask("oracle.about", [*options, cancel(table)], name=name, known=_known(table, it))
    if answer.option != "cancel":
        table.then(answer_about, about=about, question=answer.option)


@step("oracle.answer", dice="tasks")
def answer_about(table: Table, about: str, question: str) -> None:
    it = subject(table, about)
    if not it:
        return
    asked = table.say(f"oracle.{it.KIND}.ask.{question}", it=it)
    if isinstance(it, Thread):
        asked = table.say("oracle.thread.heading", text=stopped(it.text), question=asked)
    if question == KNOWN:
        offer(table, Result(asked, _known(table, it), about=about))
    else:
        result = replace(QUESTIONS[it.KIND][question](table, it), heading=asked, about=about)
        offer(table, result, answer_about.name, {"about": about, "question": question})


def _which_subject(table: Table) -> str:
    been = [table.get(World, it.id) for it in reversed(table.all(Landfall))]
    worlds = [table.world, *nearest_worlds(table, NEAR_PARSECS), *been]
    kinds = {
        Person.KIND: {it.key: _introduced(table, it) for it in _people(table)},
        World.KIND: {it.key: it.name for it in worlds},
        Thread.KIND: {it.key: it.text for it in by_urgency(open_threads(table))},
    }
    options = [
        table.option(
            f"oracle.which.{kind}",
            fields=[
                table.field("oracle.which.about", "select", choices=dict([*among.items()][:MOST_OFFERED]))
            ],
        )
        for kind, among in kinds.items()
        if among
    ]
    answer = table.ask("oracle.which", [*options, cancel(table)])
    return "" if answer.option == "cancel" else answer.text("about")


# What is known.


def _known(table: Table, it: Entity) -> str:
    return " ".join(_FACTS[it.KIND](table, it))


def _of_a_person(table: Table, person: Person) -> Iterator[str]:
    words = [*filter(None, [tie_of(table, person), *person.tags])]
    yield table.say(
        f"oracle.person.{'was_and' if words else 'was'}", it=person, role=_role(person), words=words
    )
    if not person.alive:
        yield table.say("oracle.person.dead", it=person, day=person.died)
    elif person.id in companions(table):
        yield table.say("oracle.person.along", it=person)
    elif person.seen_at:
        days, world = table.now.day - person.met, _last_seen(table, person)
        yield table.say(
            f"oracle.person.{'met' if days else 'met_today'}", world=world, span=span(table, days)
        )
    elif not in_hiding(table, [person]):
        yield table.say("oracle.person.not_met", it=person, world=_last_seen(table, person))
    if person.want:
        yield table.say("oracle.person.wanted", it=person, want=person.want)
    yield from _feeling(table, person)
    yield from _business(table, lambda it: is_known_in(table, person, it))


def _feeling(table: Table, person: Person) -> Iterator[str]:
    if memory := sorest_or_fondest(table, person):
        yield table.say(f"cast.reason.{'favour' if memory.change > 0 else 'grudge'}", why=memory.why)


def _of_a_world(table: Table, world: World) -> Iterator[str]:
    parsecs, profile = distance(table.now.hex, world.hex), describe(table, world)
    yield table.say(f"oracle.world.{'far' if parsecs else 'here'}", it=world, parsecs=parsecs)
    for label in (table.say(f"world.label.{it}") for it in ("atmosphere", "population", "law", "tech")):
        yield table.say("oracle.world.fact", label=label, words=profile[label].rstrip("."))
    if people := _people(table, world):
        yield table.say("oracle.world.people", people=people[:MOST_NAMED])
    if places := places_on(table, world.hex):
        yield table.say("oracle.world.places", places=places[-MOST_NAMED:])
    yield from _business(table, lambda it: it.hex == world.hex)


def _of_a_thread(table: Table, thread: Thread) -> Iterator[str]:
    yield table.say("oracle.thread.opened", day=thread.opened)
    if (parent := table.find(Thread, thread.parent)) and parent.shelf != PASSING:
        yield table.say("oracle.thread.parent", text=parent.text.rstrip("."))
    if (person := table.find(Person, thread.person)) and is_known_in(table, person, thread):
        yield table.say("oracle.thread.with", person=_introduced(table, person))
        yield from _feeling(table, person)
    if world := table.find(World, thread.hex):
        parsecs = distance(table.now.hex, world.hex)
        yield table.say(f"oracle.thread.{'far' if parsecs else 'here'}", world=world, parsecs=parsecs)
    if thread.fee:
        yield table.say("oracle.thread.fee", fee=thread.fee)
    if thread.status != "open":
        yield table.say("oracle.thread.closed", day=thread.closed)
    elif thread.due is not None:
        yield table.say(f"oracle.thread.{'lead_due' if thread.kind == 'goal' else 'due'}", day=thread.due)


def _business(table: Table, where: Callable[[Thread], bool]) -> Iterator[str]:
    for thread in by_urgency(open_threads(table, where=where))[:MOST_NAMED]:
        yield table.say("oracle.business", text=thread.text.rstrip("."))


def _people(table: Table, world: World | None = None) -> list[Person]:
    """The living cast, or those last seen on a world, the latest first."""
    cast = heard_of(table, table.all(Person, where=lambda it: it.alive and not it.joined))
    hiding = in_hiding(table, cast)
    there = [it for it in cast if not world or ((it.seen_at or it.home) == world.hex and it.id not in hiding)]
    return sorted(there, key=lambda it: -it.seen)


def _last_seen(table: Table, person: Person) -> World:
    return table.get(World, person.seen_at or person.home)


def _role(person: Person) -> str:
    return person.seen_as or person.role


def _introduced(table: Table, person: Person) -> str:
    return table.say("cast.who.known", person=person, role=_role(person))


# What may be so.


def _rolled(id: str) -> Callable[[Table, Any], Result]:
    """A row that fits the subject's world."""

    def answer(table: Table, it: Entity) -> Result:
        return Result("", Reading(table, _world_of(table, it)).of(id), id)

    return answer


def _world_of(table: Table, it: Entity) -> World:
    if isinstance(it, Person):
        return _last_seen(table, it)
    return table.find(World, it.hex if isinstance(it, Thread) else it.id) or table.world


def _want(table: Table, person: Person) -> str:
    return person.want or _rolled("motive")(table, person).text


def _next_move(table: Table, person: Person) -> Result:
    feeling = attitude(table, person)
    moves = ["friend" if feeling > 0 else "foe" if feeling < 0 else "neither"] * 2
    threads = open_threads(table, where=lambda it: is_known_in(table, person, it))
    moves += ["want"] * bool(person.want) + ["thread"] * bool(threads)
    slots = {"it": person, "want": person.want, "world": _last_seen(table, person)}
    matter = table.pick("which thread", threads).text.rstrip(".") if threads else ""
    text = table.say(f"oracle.person.move.{table.pick('which move', moves)}", text=matter, **slots)
    return Result("", text, known=" ".join(_feeling(table, person)))


def _would_help(table: Table, person: Person) -> Result:
    feeling = attitude(table, person)
    shade = yes_or_no(
        table, "even", [DM(table.say(f"cast.dm.{'favour' if feeling > 0 else 'grudge'}"), feeling)]
    )
    text = table.say(f"oracle.person.help.{shade}", it=person, want=_want(table, person))
    return Result("", text, known=" ".join(_feeling(table, person)))


def _hiding(table: Table, person: Person) -> Result:
    secret = _rolled("secret")(table, person).text
    return Result("", table.say("oracle.person.secret", it=person, secret=secret))


def _clue(table: Table, thread: Thread) -> Result:
    return Result("", with_article(_rolled("clue")(table, thread).text), "clue")


def _acquaintance(table: Table, person: Person) -> Result:
    others = [it for it in _people(table, _last_seen(table, person)) if it is not person]
    others = others or [it for it in _people(table) if it is not person]
    bond = _rolled("bond")(table, person).text
    if not others:
        return Result(
            "", table.say("oracle.person.bond", other=_rolled("name")(table, person).text, bond=bond)
        )
    other = table.pick("which person", others[:MOST_OFFERED])
    return Result("", table.say("oracle.person.bond", other=other, bond=bond), naming=other.key)


def _someone_there(table: Table, world: World) -> Result:
    people = _people(table, world)[:MOST_OFFERED]
    if not people or table.chance("someone new", 50):
        if not world.population and world.surveyed:
            return Result("", table.say("oracle.world.nobody", it=world))
        return _rolled("person")(table, world)
    person = table.pick("which person", people)
    return Result("", _introduced(table, person), known=_known(table, person), naming=person.key)


def _somewhere(table: Table, world: World) -> Result:
    places = places_on(table, world.hex)
    if not places or table.chance("somewhere new", 50):
        return _rolled("named_place" if world.population else "landmark")(table, world)
    place = table.pick("which place", places)
    return Result(
        "", ", ".join(filter(None, [place.name, place.description])), known=place.notes, naming=place.key
    )


def _among_people(id: str, otherwise: str) -> Callable[[Table, World], Result]:
    """An empty world has no customs and no troubles of its own."""
    return lambda table, world: _rolled(id if world.population or not world.surveyed else otherwise)(
        table, world
    )


def _mixed_up_in_it(table: Table, thread: Thread) -> Result:
    """Whoever is near it, or has feelings about the party, is likelier."""
    world = _world_of(table, thread)
    cast = [it for it in _people(table) if it.id != thread.person]
    likely = [it for it in cast if attitude(table, it) or _last_seen(table, it) == world]
    if not likely:
        return _rolled("person")(table, thread)
    person = table.pick("which person", likely[:MOST_OFFERED])
    text = table.say("oracle.thread.part", person=person, want=_want(table, person))
    return Result("", text, known=_known(table, person), naming=person.key)


_FACTS: dict[str, Callable[[Table, Any], Iterator[str]]] = {
    Person.KIND: _of_a_person,
    World.KIND: _of_a_world,
    Thread.KIND: _of_a_thread,
}
QUESTIONS: dict[str, dict[str, Callable[[Table, Any], Result]]] = {
    Person.KIND: {
        "next": _next_move,
        "help": _would_help,
        "knows": _acquaintance,
        "hiding": _hiding,
    },
    World.KIND: {
        "who": _someone_there,
        "where": _somewhere,
        "trouble": _among_people("world_trouble", "danger"),
        "notice": _among_people("custom", "landmark"),
    },
    Thread.KIND: {
        "who": _mixed_up_in_it,
        "clue": _clue,
        "obstacle": _rolled("complication"),
        "way": _rolled("opening"),
        "cost": _rolled("cost"),
    },
}
