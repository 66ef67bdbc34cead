"""A police record is a thread: it follows its owner from world to world until it is spent."""

from typing import Any

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import YEAR
from offtime.model.character import Character
from offtime.model.thread import Thread
from offtime.rules.core.threads import close_thread, open_thread, open_threads


def record_of(table: Table, who: Character) -> Thread | None:
    return next((it for it in open_threads(table, "record") if it.character == who.id), None)


def offences(table: Table, who: Character) -> int:
    record = record_of(table, who)
    return int(record.facts["offences"]) if record else 0


def add_to_record(table: Table, who: Character, offence: str) -> None:
    """`offence` reads after "for": `smuggling`, `carrying a rifle`."""
    count = offences(table, who) + 1
    slots: dict[str, Any] = {"who": who, "offence": offence, "world": table.world, "count": count}
    text = table.say("law.record.first" if count == 1 else "law.record.more", **slots)
    record = record_of(table, who) or open_thread(
        table, "record", text, character=who.id, when_due=spent.name
    )
    record.text, record.facts["offences"] = text, count
    record.due = table.now.day + table.rules.action.law.record_years * YEAR
    table.log("law.record.opened" if count == 1 else "law.record.grew", thread=record, **slots)


@step("law.record_spent", dice="tasks")
def spent(table: Table, thread_id: str) -> None:
    record = table.get(Thread, thread_id)
    close_thread(table, record, "done")
    if record.character in table.now.party:
        table.log("law.record.spent", who=table.get(Character, record.character), thread=record)
