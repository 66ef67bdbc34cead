"""Threads: saved with a place and a deadline, they come due by themselves.

A rule says what it does for a form of thread by marking a step that is `about` it.
"""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar, overload

from offtime.engine.steps import Step, step
from offtime.engine.table import Table
from offtime.model.person import Person
from offtime.model.story import PASSING, WAKES, Story
from offtime.model.thread import DUE, Status, Thread, Trouble
from offtime.rules.core.clock import stops_the_clock

T = TypeVar("T", bound=Thread)
S = TypeVar("S", bound=Step[...])
Handlers = dict[type[Thread] | None, str]
_PURSUITS: Handlers = {}
_WHEN_DUE: Handlers = {}
_WHEN_BEREAVED: Handlers = {}


def _marks(handlers: Handlers) -> Callable[[S], S]:
    def mark(handler: S) -> S:
        handlers[handler.about] = handler.name
        return handler

    return mark


pursuit = _marks(_PURSUITS)
"""It is what Options (box 8) offers where the thread is."""
when_due = _marks(_WHEN_DUE)
"""It runs on the due day. A thread with no such step lapses."""
when_bereaved = _marks(_WHEN_BEREAVED)
"""It runs when the thread's person dies, in place of closing it."""


def open_thread(table: Table, thread: T) -> T:
    """Pass the thread as a slot to the journal line that tells of it, so that the two are linked."""
    thread.id, thread.opened = table.new_id("t"), table.now.day
    return table.add(thread)


def close_thread(table: Table, thread: Thread, status: Status, ending: str = "") -> None:
    """What is closed stays closed."""
    if thread.status == "open":
        thread.status, thread.closed, thread.ending = status, table.now.day, ending


@overload
def open_threads(table: Table, *, where: Callable[[Thread], object] | None = None) -> list[Thread]: ...
@overload
def open_threads(table: Table, form: type[T], where: Callable[[T], object] | None = None) -> list[T]: ...
def open_threads(table: Table, form: Any = Thread, where: Any = None) -> Any:
    return table.all(form, "open", where)


def live_threads(table: Table, form: type[T], where: Callable[[T], object] | None = None) -> list[T]:
    """The open ones, and the hearsay and sleeping sequels that are not threads to the player."""
    return [*table.all(form, "open", where), *table.all(form, PASSING, where)]


def running(table: Table, where: Callable[[Story], object]) -> list[Story]:
    """The open stories that more can come of by itself."""
    return open_threads(table, Story, lambda it: not it.muted and where(it))


def all_threads(table: Table) -> list[Thread]:
    return table.all(Thread, where=lambda it: it.shelf != PASSING)


def by_urgency(threads: list[Thread]) -> list[Thread]:
    """Whatever holds up departure, then paid work, then the soonest due."""
    return sorted(threads, key=lambda it: (not it.holds_departure, not it.fee, it.due is None, it.due))


def can_pursue(table: Table, thread: Thread) -> bool:
    """Wherever it is."""
    return type(thread) in _PURSUITS and thread.status == "open" and thread.can_be_taken_up(table.now.day)


def is_at_hand(table: Table, thread: Thread) -> bool:
    anywhere = isinstance(thread, Story) and bool(thread.meanwhile)
    return can_pursue(table, thread) and (anywhere or thread.hex in ("", table.now.hex))


def pursue(table: Table, thread: Thread) -> None:
    table.then_named(_PURSUITS[type(thread)], thread_id=thread.id)


def held_up(table: Table) -> Thread | None:
    """Whatever keeps the party from leaving this world. Pursuing it can always settle it."""
    holds = open_threads(table, where=lambda it: it.holds_departure and it.hex in ("", table.now.hex))
    return holds[0] if holds else None


@stops_the_clock
def _days_due(table: Table) -> Iterator[int]:
    return (day for thread in table.peek_all(Thread, "open", PASSING) for day in thread.alarms().values())


@step("thread.come_due")
def come_due(table: Table) -> None:
    """One at a time and in order, since each may close the next, or take days."""
    now = table.now
    live = table.peek_all(Thread, "open", PASSING)
    if not (ids := {it.id for it in live for day in it.alarms().values() if day <= now.day}):
        return
    threads = live_threads(table, Thread, lambda it: it.id in ids)
    due = [(day, alarm, it) for it in threads for alarm, day in it.alarms().items() if day <= now.day]
    for day, alarm, thread in sorted(due, key=lambda it: it[0]):
        if (now.away or now.busy) and (thread.IN_PERSON or alarm != DUE):
            thread.missed = now.away if day == now.day else thread.missed
            continue
        thread.silence(alarm)
        # A trouble is never late, nor is a scene that waits for the player's call or for another world.
        opens = alarm == WAKES and not getattr(thread, "call", "") and thread.hex in ("", now.hex)
        # The player was never told the day of a goal's or a scheme's next move.
        opens = opens and thread.kind not in ("goal", "scheme")
        is_awaited = opens or (alarm == DUE and not isinstance(thread, Trouble))
        is_told = thread.shelf != PASSING and thread.kind not in table.rules.story.threads.lapse_quietly
        if day < now.day and is_told and is_awaited and type(thread) in _WHEN_DUE:
            table.new_line()
            table.mark(f"thread.late.{thread.missed or 'other'}", day=day, thread=thread)
        thread.missed = ""
        if type(thread) in _WHEN_DUE:
            table.then_named(
                _WHEN_DUE[type(thread)], thread_id=thread.id, **({} if alarm == DUE else {"alarm": alarm})
            )
            table.then(come_due)
            return
        lapse(table, thread)


def lapse(table: Table, thread: Thread) -> None:
    """Hearsay goes stale with no line in the journal."""
    close_thread(table, thread, "dropped")
    if thread.kind not in table.rules.story.threads.lapse_quietly:
        own = f"thread.lapsed_{thread.kind.replace(' ', '_')}"
        table.log(
            own if table.rules.text(own) else "thread.lapsed", thread=thread, text=thread.text.rstrip(".")
        )


@step("thread.bereaved")
def bereaved(table: Table, person_id: str) -> None:
    person = table.get(Person, person_id)
    for thread in live_threads(table, Thread, lambda it: it.ENDS_WITH_PERSON and it.person == person_id):
        if type(thread) in _WHEN_BEREAVED:
            table.then_named(_WHEN_BEREAVED[type(thread)], thread_id=thread.id)
        else:
            close_thread(table, thread, "dropped")
            table.log("thread.bereaved", person=person, text=thread.text.rstrip("."), thread=thread)
