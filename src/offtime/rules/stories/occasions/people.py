"""The open-ended events (ruling A38): each finds its people in the cast, and begins a story about them."""

from collections.abc import Iterable

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import Pronoun
from offtime.model.entity import Entity
from offtime.model.person import Person
from offtime.model.story import Cast, Story
from offtime.model.thread import Trouble
from offtime.model.world import World
from offtime.rulebook.prose import traits_of
from offtime.rules.core import fates
from offtime.rules.core.cast import (
    appear,
    attitude,
    offer,
    recall,
    someone,
    someone_known,
    sorest_or_fondest,
    tie_of,
    whose_business,
)
from offtime.rules.core.circle import at_large, likeliest, with_grudges
from offtime.rules.core.forms import invite_telling
from offtime.rules.core.reactions import Reaction, react
from offtime.rules.core.sparks import pick_spark_id
from offtime.rules.core.strangers import elsewhere, stranger
from offtime.rules.core.threads import pursuit, running
from offtime.rules.core.troubles import RELIEF
from offtime.rules.stories.playing import start
from offtime.rules.stories.subjects import about_open_business

VISIT = "visit"
"""The occasion of a call on one of the player's own people, and the cue for a call on anyone else."""


def happen(
    table: Table,
    occasion: str,
    person: Person | None = None,
    *,
    cues: Iterable[str] = (),
    parent: str = "",
    **roles: Entity | str,
) -> bool:
    """Begin a story for an occasion such as `meet.warm`. Each has another world, `far`, to speak of."""
    if person:
        roles = {"person": person, "who": whose_business(table, person), **roles}
    if person and person.at != table.now.hex:
        roles.setdefault("far", fates.whereabouts(table, person))
    cast = Cast(
        keys={role: it.key for role, it in roles.items() if isinstance(it, Entity)},
        words={role: it for role, it in roles.items() if isinstance(it, str)},
    )
    return start(table, Story(occasion=occasion, cues=[*cues], parent=parent, cast=cast))


def introduce(table: Table, person: Person, key: str = "happening.introduce", kind: str = "event") -> None:
    """A first meeting gets a line; `someone` has already told of a return."""
    if person.meetings == 1 and person.tags and not person.tie:
        table.log(key, person=person, role=person.role, tags=traits_of(person), kind=kind)


def mood(reaction: Reaction) -> str:
    return "hostile" if reaction.hostile else "warm" if reaction.total >= 8 else "cool"


def footing(table: Table, person: Person) -> str:
    """A mere first impression makes neither a friend nor a foe."""
    feeling = attitude(table, person)
    if feeling and (person.tie or sorest_or_fondest(table, person)):
        return "friend" if feeling > 0 else "foe"
    return "known"


def encounter_with(table: Table, person: Person, *, visited: bool = False) -> None:
    """History decides the kind of meeting, unless the reaction goes the other way.

    One of the player's own people comes here only by being `visited`.
    """
    if person.invented:
        if not happen(table, VISIT, person):
            invite_telling(table, "contact.call.ask", person=person)
        return
    past = footing(table, person)
    now = mood(react(table, person))
    group = now
    if past == "friend":
        group = "chill" if now == "hostile" else "friend"
    elif past == "foe":
        group = "thaw" if now == "warm" else "foe"
    cues = ["new" if person.meetings == 1 else "known", *[VISIT] * visited]
    happen(table, f"meet.{group}", person, cues=cues)


@step("happening.meet")
def meet(table: Table) -> None:
    if about_open_business(table, "meeting"):
        return
    person = someone_known(table, "", family=True) or stranger(table, "")
    appear(table, person, table.say("happening.what.met"))
    introduce(table, person)
    encounter_with(table, person)


@step("happening.message")
def message(table: Table) -> None:
    if about_open_business(table, "message"):
        return
    sender = _someone_absent(table, "happening.sender") or stranger(table, "", home=elsewhere(table).hex)
    message_from(table, sender)


def message_from(table: Table, sender: Person) -> None:
    past = footing(table, sender) if sender.meetings or sender.tie else "new"
    _name(table, "happening.message", sender)
    recall(table, sender)
    appear(table, sender, table.say("happening.what.wrote"), in_person=False)
    family = past == "friend" and sender.relative
    happen(table, f"message.{'family' if family else past}", sender, far=fates.whereabouts(table, sender))


@step("happening.news")
def news(table: Table) -> None:
    """What has really happened to someone comes before anything made up for the occasion."""
    if about_open_business(table, "news"):
        return
    of_a_person = table.chance("news of someone", table.rules.story.people.returns.news_percent)
    person = _someone_absent(table, "happening.subject") if of_a_person else None
    if person is None:
        far = elsewhere(table)
        happen(table, "news.world", far=far, world=far)
        return
    _name(table, "happening.news", person)
    group = person.news if person.news in ("rises", "leaves") else "person"
    cues = ["can_rise"] * bool(table.rules.story.people.above(person.role))
    cues += ["free"] * (not fates.has_business(table, person) and not person.tie)
    appear(table, person, table.say("happening.what.news"), in_person=False)
    happen(table, f"news.{group}", person, cues=[*cues, footing(table, person)])


@step("happening.information")
def information(table: Table) -> None:
    """About a job in hand, someone with a history, or this world."""
    if about_open_business(table, "meeting"):
        return
    source = someone(table, "", table.say("happening.what.informed"), but=with_grudges(table))
    introduce(table, source)
    jobs = running(table, lambda it: it.fee and it.due is not None)
    others = {
        id: face
        for id, face in at_large(table).items()
        if face.weight > 1 and not face.relative and id != source.id
    }
    about = table.pick("about", ["world", *["thread"] * bool(jobs), *["other"] * bool(others)])
    if about == "other":
        (other,) = likeliest(table, others, 1)
        far = fates.whereabouts(table, other)
        happen(table, "information.other", source, cues=[footing(table, other)], other=other, far=far)
    else:
        job = table.pick("which job", jobs).id if about == "thread" else ""
        happen(table, f"information.{about}", source, parent=job)


@step("happening.mistaken_identity")
def mistaken_identity(table: Table) -> None:
    person = someone(table, "", table.say("happening.what.mistook"), new=True)
    introduce(table, person)
    happen(table, f"mistaken.{mood(react(table, person))}", person)


@step("happening.aliens")
def aliens(table: Table) -> None:
    every = table.rules.story.aliens
    id = pick_spark_id(table, "aliens", every)
    species = every[id]
    role = table.pick("role", species.roles)

    def naming(table: Table, pronoun: Pronoun | None) -> tuple[str, Pronoun]:
        name = f"{table.pick('given name', species.given)} {table.pick('family name', species.family)}"
        return name, table.pick("pronoun", species.pronouns)

    person = someone_known(table, role)
    if person is None:
        person = stranger(table, role, home=elsewhere(table).hex, naming=naming)
        person.tags[0] = table.one_of(f"looks of {id}", species.looks)
    appear(table, person, table.say("happening.what.met"))
    introduce(table, person)
    happen(table, f"aliens.{'hostile' if react(table, person).hostile else 'civil'}", person, cues=[id])


@step("happening.disorder")
def disorder(table: Table) -> None:
    happen(table, "trouble.disorder")


@step("happening.planetary")
def planetary(table: Table) -> None:
    happen(table, "trouble.planetary")


@pursuit
@step("happening.relief", about=Trouble)
def relief(table: Table, thread_id: str) -> None:
    """Lending a hand in a world's trouble, which can be done once."""
    trouble = table.get(Trouble, thread_id)
    trouble.needs_hands = False
    person = someone(
        table, "", table.say("happening.what.relief", name=trouble.name), but=with_grudges(table)
    )
    introduce(table, person)
    happen(table, RELIEF, person, cues=[trouble.word], parent=trouble.id, name=trouble.name)


@step("happening.contact")
def contact(table: Table) -> None:
    person = someone(table, "", table.say("happening.what.owed"), but=with_grudges(table))
    introduce(table, person)
    happen(table, "meet.favour", person)


def _someone_absent(table: Table, question: str) -> Person | None:
    """Anyone in mind can write or be heard of, however far away. The default is always one of them."""
    now = table.now
    absent = {id: face for id, face in at_large(table).items() if face.at != now.hex and face.seen < now.day}
    known = likeliest(table, absent, table.rules.story.people.returns.most_offered)
    if not known:
        return None
    options = [*(offer(table, person, here=False) for person in known), table.option(f"{question}.stranger")]
    chosen = table.ask(question, options, pace="routine").option
    return table.find(Person, chosen)


def _name(table: Table, key: str, person: Person) -> None:
    """Remind the reader who this is."""
    way = "tied" if person.tie else "known" if person.seen_at else "new"
    met = table.get(World, person.seen_at or person.at)
    slots = {"tie": tie_of(table, person), "role": person.seen_as or person.role}
    table.log(f"{key}.{way}", kind="event", person=person, far=met, **slots)
