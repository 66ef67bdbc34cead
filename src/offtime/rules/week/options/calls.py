"""Taking a thread up: at Options, or as the week's one personal call, which needs no box."""

from offtime.engine.questions import Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.fight import Fight
from offtime.model.now import Week
from offtime.model.person import Person
from offtime.model.story import PASSING, Story
from offtime.model.thread import Favour, Papers, Thread, Trouble
from offtime.rules.core.holding import is_held
from offtime.rules.core.tasks import on_their_feet
from offtime.rules.core.threads import is_at_hand, live_threads, pursue
from offtime.rules.week.options.contacts import anyone_to_visit, visit

CALLED = "personal call"


def threads_here(table: Table) -> list[Thread]:
    """The most pressing first."""
    here, pressing = (
        live_threads(table, Thread, lambda it: is_at_hand(table, it)),
        table.rules.jobs.work.pressing,
    )
    return sorted(here, key=lambda it: (not it.holds_departure, not it.fee, it.kind not in pressing, it.kind))


def is_pressing(table: Table, thread: Thread) -> bool:
    """To a sensible traveller. Something that can only be done meanwhile is tried now and then."""
    if f"pursue:{thread.id}" in table.get(Week).done or getattr(thread, "muted", False):
        return False
    if isinstance(thread, Story) and not thread.is_ready_here(table.now):
        return table.chance("acts meanwhile", table.rules.story.pace.meanwhile_percent)
    return thread.holds_departure or thread.kind in table.rules.jobs.work.pressing


def take_up(table: Table, thread: Thread, who_id: str = "") -> None:
    table.get(Week).done.append(f"pursue:{thread.id}")
    thread.pursuer = who_id or thread.character or table.now.party[0]
    pursue(table, thread)


def thread_options(table: Table, threads: list[Thread]) -> list[Option]:
    """Those under one heading stand together."""
    options = [_option(table, it) for it in threads]
    groups = [it.group for it in options]
    return sorted(options, key=lambda it: groups.index(it.group))


def _option(table: Table, thread: Thread) -> Option:
    if table.unseen:
        return Option(id=thread.id, label="")
    notes = [*table.rules.text(f"options.does.{thread.kind}")]
    notes += (
        [thread.text]
        if isinstance(thread, Story) and thread.listed and label(table, thread) != thread.text
        else []
    )
    notes += [table.say("options.note.holds")] if thread.holds_departure else []
    notes += [table.say("options.note.fee", fee=thread.fee)] if thread.fee else []
    if thread.due is not None:
        notes.append(table.say("options.note.due", days=max(0, thread.due - table.now.day)))
    group = thread.kind if table.rules.text(f"options.group.{thread.kind}") else "other"
    return Option(
        id=thread.id,
        label=label(table, thread),
        hint=" · ".join(notes),
        group=table.say(f"options.group.{group}"),
    )


def label(table: Table, thread: Thread) -> str:
    """What taking it up would be."""
    match thread:
        case Story():
            return thread.call or thread.text if thread.is_ready_here(table.now) else thread.meanwhile
        case Favour():
            return table.say("contact.favour.label", person=table.get(Person, thread.person))
        case Papers():
            return table.say("event.papers.label")
        case Trouble():
            return table.say("happening.trouble.help", name=thread.name)
    return thread.text


def may_call(table: Table) -> bool:
    week = table.get(Week)
    free = week.number and CALLED not in week.done and not table.now.away and on_their_feet(table)
    return bool(free and not in_a_scene(table) and (threads_here(table) or anyone_to_visit(table)))


def in_a_scene(table: Table) -> bool:
    """A call made then would cut its story in two."""
    under_way = (it for it in table.peek_all(Story, "open", PASSING) if it.status == "open")
    return is_held(table) or bool(table.all(Fight)) or any(it.beat and not it.waiting for it in under_way)


@step("call.last_chance")
def last_chance(table: Table) -> None:
    """At the week's end, play stops for the call only if there is pressing business to use it on."""
    if may_call(table) and (pressing := [it for it in threads_here(table) if is_pressing(table, it)]):
        table.then(call, advised=pressing[0].id)


@step("call.make", aside="party", when=may_call)
def call(table: Table, thread_id: str = "", advised: str = "") -> None:
    if CALLED in table.get(Week).done:
        return
    threads = {it.id: it for it in threads_here(table)}
    if thread_id not in threads:
        options = [
            table.option("call.make.none"),
            *[table.option("options.visit")] * anyone_to_visit(table),
            *thread_options(table, [*threads.values()]),
        ]
        thread_id = table.ask("call.make", options, default=advised if advised in threads else "none").option
    if thread_id == "none":
        return
    table.get(Week).done.append(CALLED)
    if thread_id in threads:
        take_up(table, threads[thread_id])
    else:
        table.then(visit)
