"""Event 42: a chance to apply to the Travellers' Aid Society, open for a year (ruling A43)."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.thread import Application
from offtime.rules.core.party import befalls, present
from offtime.rules.core.purse import can_pay, can_spare, spend
from offtime.rules.core.threads import close_thread, open_thread, pursuit


@step("event.tas")
def invitation(table: Table) -> None:
    eligible = [who for who in present(table) if not who.tas and not who.tas_refused]
    if not eligible:
        table.log("event.tas.near_miss")
        return
    who, tas = befalls(table, eligible), table.rules.events.tas
    text = table.say("event.tas.thread", who=who, fee=tas.fee)
    thread = open_thread(table, Application(text=text, character=who.id, due=table.now.day + tas.open_days))
    table.log("event.tas.invited", who=who, fee=tas.fee, thread=thread)
    table.then(apply, thread_id=thread.id)


@pursuit
@step("event.tas_apply", about=Application)
def apply(table: Table, thread_id: str) -> None:
    thread, tas = table.get(Application, thread_id), table.rules.events.tas
    who = table.get(Character, thread.character)
    if who.id not in table.now.party or who.tas or who.tas_refused:
        close_thread(table, thread, "dropped")
        return
    options = [table.option("event.tas.keep"), table.option("event.tas.drop")]
    if can_pay(table, who, tas.fee):
        options.append(table.option("event.tas.apply", fee=tas.fee, target=tas.accepted))
    auto = "apply" if can_spare(table, who, 2 * tas.fee) else "drop"
    choice = table.ask("event.tas", options, auto=auto, scene=True, who=who, fee=tas.fee).option
    if choice == "drop":
        close_thread(table, thread, "dropped")
    elif choice == "apply":
        who.tas = bool(table.throw("Membership", tas.accepted))
        who.tas_refused = not who.tas
        if who.tas:
            spend(table, who, tas.fee, kind="tas", memo=table.say("event.tas.memo"))
        table.log("event.tas.accepted" if who.tas else "event.tas.refused", who=who, thread=thread)
        close_thread(table, thread, "done" if who.tas else "failed")
