"""Threads: saved with a place and a deadline, they come due by themselves."""

from collections.abc import Callable
from typing import Any

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.thread import Status, Thread


def open_thread(table: Table, kind: str, text: str, **details: Any) -> Thread:
    """Pass the thread as a slot to the journal line that tells of it, so that the two are linked."""
    return table.add(Thread(id=table.new_id("t"), kind=kind, text=text, opened=table.now.day, **details))


def close_thread(table: Table, thread: Thread, status: Status) -> None:
    thread.status, thread.closed = status, table.now.day


def open_threads(table: Table, kind: str = "", where: Callable[[Thread], object] = bool) -> list[Thread]:
    return table.all(Thread, "open", lambda thread: kind in ("", thread.kind) and where(thread))


def by_urgency(threads: list[Thread]) -> list[Thread]:
    """Whatever holds up departure, then paid work, then the soonest due."""
    return sorted(threads, key=lambda it: (not it.holds_departure, not it.fee, it.due is None, it.due))


@step("thread.come_due")
def come_due(table: Table) -> None:
    """A thread's `when_due` step may close it, or set a new `due` day."""
    for thread in open_threads(table, where=lambda it: it.due is not None and it.due <= table.now.day):
        if thread.when_due:
            thread.facts["was_due"], thread.due = thread.due or 0, None
            table.then_named(thread.when_due, thread_id=thread.id)
        else:
            lapse(table, thread)


def lapse(table: Table, thread: Thread) -> None:
    """Hearsay goes stale with no line in the journal."""
    close_thread(table, thread, "dropped")
    if thread.kind not in table.rules.story.threads.lapse_quietly:
        own = f"thread.lapsed_{thread.kind.replace(' ', '_')}"
        table.log(
            own if table.rules.text(own) else "thread.lapsed", thread=thread, text=thread.text.rstrip(".")
        )
