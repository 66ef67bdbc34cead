"""The player's own changes to the cast and the threads. Each is an override in the journal."""

from offtime.engine.questions import LONGEST_TEXT, Answer, Field, Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import date
from offtime.model.character import PRONOUNS, Character
from offtime.model.person import STRONGEST_FEELING, Person, TakenName
from offtime.model.text import one_line
from offtime.model.thread import Status, Thread
from offtime.model.world import World
from offtime.rulebook.prose import first_name
from offtime.rules.careers.generate import sheet_of
from offtime.rules.core import fates
from offtime.rules.core.cast import appear, remember
from offtime.rules.core.circle import faces, keep_in_mind, written_to_be
from offtime.rules.core.forms import cancel, play_scene
from offtime.rules.core.known import heard_of
from offtime.rules.core.party import party
from offtime.rules.core.strangers import LONGEST_NAME, stranger
from offtime.rules.core.threads import open_thread, open_threads, when_due
from offtime.rules.stories.ending import end_thread
from offtime.rules.stories.renaming import rename_in_threads

NEW = "new"
ENDINGS: dict[str, Status] = {"done": "done", "failed": "failed", "dropped": "dropped"}


@step("edit.person", aside="edit")
def edit_person(table: Table, id: str = "") -> None:
    known = faces(table)
    if id != NEW and not table.find(Person, id):
        latest = (table.get(Person, it) for it in sorted(known, key=lambda it: -known[it].seen))
        id = _which(
            table, "edit.person.which", {it.id: f"{it.name}, {it.role}" for it in heard_of(table, latest)}
        )
    if id == NEW:
        _add_person(table)
    elif id:
        _change_person(table, table.get(Person, id))


@step("edit.thread", aside="edit")
def edit_thread(table: Table, id: str = "", text: str = "", about: str = "") -> None:
    """A new one may start from a journal line: its `text`, and the keys of what it is `about`."""
    choices = {it.id: it.text for it in open_threads(table)}
    if id != NEW and id not in choices:
        id = _which(table, "edit.thread.which", choices)
    if id == NEW:
        _add_thread(table, text, [key.partition(":") for key in about.split()])
    elif id:
        _change_thread(table, table.get(Thread, id))


def _add_thread(table: Table, text: str, about: list[tuple[str, str, str]]) -> None:
    def first(kind: type[Person | Thread]) -> str:
        return next((id for its, _, id in about if its == kind.KIND and table.find(kind, id)), "")

    thread = Thread(text=one_line(text)[:LONGEST_TEXT], person=first(Person), parent=first(Thread))
    options = [_saving(table, _thread_fields(table, thread)), cancel(table)]
    answer = table.ask("edit.thread.add", options, default="save" if thread.text else "cancel", auto="cancel")
    if answer.option == "save":
        _apply_to_thread(table, open_thread(table, thread), answer)
        slots = {"text": thread.text.rstrip("."), "person": table.find(Person, thread.person)}
        table.log("edit.thread.added", kind="override", thread=thread, **slots)


@when_due
@step("thread.remind", about=Thread)
def remind(table: Table, thread_id: str) -> None:
    """The player's own thread stays open until they close it."""
    thread = table.get(Thread, thread_id)
    table.log("thread.own_due", thread=thread, text=thread.text.rstrip("."))
    table.then(play_scene, prompt=table.say("thread.own_scene"))


def _which(table: Table, key: str, choices: dict[str, str]) -> str:
    if not choices:
        return NEW
    options = [
        table.option(f"{key}.change", fields=[table.field(f"{key}.id", "select", choices=choices)]),
        table.option(f"{key}.new"),
        cancel(table),
    ]
    answer = table.ask(key, options, auto="cancel")
    return answer.text("id") if answer.option == "change" else NEW if answer.option == NEW else ""


def _saving(table: Table, fields: list[Field]) -> Option:
    return table.option("edit.story.save", fields=fields)


def _world_at(table: Table, hex: str) -> str:
    return hex if not hex or table.find(World, hex) else table.refuse("edit.story.no_world", hex=hex)


def _person_fields(table: Table, person: Person) -> list[Field]:
    return [
        table.field("edit.person.name", "text", person.name),
        table.field("edit.person.pronoun", "select", person.pronoun, choices={**PRONOUNS}),
        table.field("edit.person.role", "text", person.role),
        table.field("edit.person.age", "number", person.age, least=0, most=max(999, person.age)),
        table.field("edit.person.home", "hex", person.home),
        table.field("edit.person.at", "hex", person.at),
        table.field("edit.person.tags", "text", ", ".join(person.tags), required=False),
        table.field("edit.person.want", "text", person.want, required=not person.invented),
        table.field("edit.person.notes", "lines", person.notes, required=False),
    ]


def _apply_to_person(table: Table, person: Person, answer: Answer) -> None:
    name, role, was = answer.text("name"), answer.text("role"), (person.name, first_name(person))
    if max(len(name), len(role)) > LONGEST_NAME:
        table.refuse("edit.person.too_long", most=LONGEST_NAME)
    if name != person.name:
        if table.find(TakenName, name):
            table.refuse("edit.person.taken", name=name)
        table.remove(TakenName(id=person.name))
        table.add(TakenName(id=name))
    # A corrected role is not a promotion.
    if person.seen_as == person.role:
        person.seen_as = role
    person.name, person.role, person.pronoun = name, role, PRONOUNS[answer.text("pronoun")]
    if name != was[0]:
        rename_in_threads(table, person, *was)
    person.age, person.want, person.notes = answer.number("age"), answer.text("want"), answer.text("notes")
    person.vanished &= answer.text("at") == person.at
    person.home, at = _world_at(table, answer.text("home")), _world_at(table, answer.text("at"))
    if person.invented and at and at != person.at:
        written_to_be(table, person, at)
    person.at = at
    person.tags = [tag.strip() for tag in answer.text("tags").split(",") if tag.strip()]
    keep_in_mind(table, person)


def _add_person(table: Table) -> None:
    person = stranger(table, "")
    answer = table.ask(
        "edit.person.add", [_saving(table, _person_fields(table, person)), cancel(table)], auto="cancel"
    )
    if answer.option == "cancel":
        faces(table).pop(person.id)
        table.remove(TakenName(id=person.name))
        table.remove(person)
        return
    _apply_to_person(table, person, answer)
    appear(table, person, table.say("edit.person.what"), in_person=person.at == table.now.hex)
    table.log("edit.person.added", kind="override", person=person, role=person.role)


def _change_person(table: Table, person: Person) -> None:
    changes = [n for n in range(STRONGEST_FEELING, -STRONGEST_FEELING - 1, -1) if n]
    towards = {"all": table.say("edit.person.everyone"), **{who.id: who.name for who in party(table)}}
    feeling = [
        table.field("edit.person.change", "select", 1, choices={str(n): _feeling(table, n) for n in changes}),
        table.field("edit.person.towards", "select", choices=towards),
        table.field("edit.person.why"),
    ]
    options = [
        _saving(table, _person_fields(table, person)),
        table.option("edit.person.feeling", fields=feeling),
    ]
    options += [] if person.sheet or person.joined else [table.option("edit.person.sheet")]
    options += [table.option("edit.person.dies" if person.alive else "edit.person.lives"), cancel(table)]
    answer, before = table.ask("edit.person", options, auto="cancel", person=person), person.name
    match answer.option:
        case "cancel":
            return
        case "save":
            _apply_to_person(table, person, answer)
        case "feeling":
            who = table.find(Character, answer.text("towards"))
            remember(table, person, int(answer.text("change")), answer.text("why"), who)
        case "sheet":
            sheet_of(table, person)
        case "dies":
            fates.dies(table, person)
        case "lives":
            person.alive, person.died, person.news = True, 0, ""
            person.milestones = person.milestones[:-1]
            keep_in_mind(table, person)
    done = answer.option if person.name == before else "renamed"
    why = str(answer.values.get("why", "")).rstrip(".")
    table.log(
        f"edit.person.done.{done}", kind="override", person=person, role=person.role, before=before, why=why
    )


def _feeling(table: Table, change: int) -> str:
    return table.say("edit.person.favour" if change > 0 else "edit.person.grudge", change=change)


def _thread_fields(table: Table, thread: Thread) -> list[Field]:
    due = date(thread.due) if thread.due is not None else ""
    return [
        table.field("edit.thread.text", "text", thread.text),
        table.field("edit.thread.hex", "hex", thread.hex, required=False),
        table.field("edit.thread.due", "date", due, required=False),
    ]


def _apply_to_thread(table: Table, thread: Thread, answer: Answer) -> None:
    due = None if answer.values["due"] == "" else answer.number("due")
    if due is not None and due != thread.due and due <= table.now.day:
        table.refuse("edit.thread.past", today=table.now.day)
    thread.text, thread.hex, thread.due = answer.text("text"), _world_at(table, answer.text("hex")), due


def _change_thread(table: Table, thread: Thread) -> None:
    options = [_saving(table, _thread_fields(table, thread))]
    options += [*(table.option(f"edit.thread.end.{it}") for it in ENDINGS), cancel(table)]
    answer = table.ask("edit.thread", options, auto="cancel", text=thread.text)
    if answer.option == "cancel":
        return
    if answer.option == "save":
        _apply_to_thread(table, thread, answer)
    else:
        end_thread(table, thread, ENDINGS[answer.option])
    table.log(
        f"edit.thread.done.{answer.option}", kind="override", thread=thread, text=thread.text.rstrip(".")
    )
