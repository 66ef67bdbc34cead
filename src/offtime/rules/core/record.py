"""A police record is a thread: it follows its owner from world to world until it is spent."""

from typing import Any

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import YEAR
from offtime.model.character import Character
from offtime.model.thread import Record
from offtime.model.world import World
from offtime.rules.core.threads import close_thread, open_thread, open_threads, when_due


def record_of(table: Table, who: Character) -> Record | None:
    return next((it for it in open_threads(table, Record) if it.character == who.id), None)


def offences(table: Table, who: Character) -> int:
    record = record_of(table, who)
    return record.offences if record else 0


def add_to_record(table: Table, who: Character, offence: str, world: World | None = None) -> None:
    """`offence` reads after "for": `smuggling`, `carrying a rifle`."""
    count = offences(table, who) + 1
    slots: dict[str, Any] = {"who": who, "offence": offence, "world": world or table.world, "count": count}
    text = table.say("law.record.first" if count == 1 else "law.record.more", **slots)
    record = record_of(table, who) or open_thread(table, Record(character=who.id))
    record.text, record.offences = text, count
    record.due = table.now.day + table.rules.action.law.record_years * YEAR
    table.log("law.record.opened" if count == 1 else "law.record.grew", thread=record, **slots)


@when_due
@step("law.record_spent", about=Record)
def spent(table: Table, thread_id: str) -> None:
    record = table.get(Record, thread_id)
    close_thread(table, record, "done")
    if record.character in table.now.party:
        table.log("law.record.spent", who=table.get(Character, record.character), thread=record)
