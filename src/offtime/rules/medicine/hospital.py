"""A serious wound mends only under a doctor. The patient is away for dated days (ruling A18)."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import Character
from offtime.model.ship import Ship
from offtime.model.thread import Stay
from offtime.rules.core.clock import pass_days
from offtime.rules.core.kit import holding, take
from offtime.rules.core.party import present
from offtime.rules.core.threads import close_thread, open_thread, pursuit, when_due
from offtime.rules.core.wounds import injury_of


def has_hospital(table: Table) -> bool:
    """A good starport has one of its own, whatever the world around it is like."""
    care, world = table.rules.action.healing.care, table.world
    local = world.population >= care.hospital_population and world.tech >= care.hospital_tech
    return local or (world.population > 0 and world.starport in care.port_hospitals)


def ships_doctor(table: Table, patient: Character) -> Character | None:
    doctors = (who for who in present(table) if who.level("Medical") >= table.rules.action.healing.doctor)
    return next((who for who in doctors if who is not patient), None) if table.find(Ship) else None


def admit(table: Table, who: Character, *, aboard: bool) -> None:
    """The fee is a bill, so nobody is turned away for being in arrears."""
    care = table.rules.action.healing.care
    days = _shortened(table, who, table.roll(table.name("healing.stay.days"), care.stay))
    fee = 0 if aboard else days * care.hospital_day
    table.ledger.debit(who, fee, kind="medical", memo=table.say("healing.memo.hospital", days=days))
    alone = present(table) == [who]
    injury_of(table, who).heals_on = who.away_until = table.now.day + days
    if alone:
        table.log("healing.stay.alone", who=who, days=days, fee=fee, world=table.world)
        pass_days(table, days, "hospital")
        return
    place = "aboard" if aboard else "ashore"
    text = table.say(f"healing.stay.thread_{place}", who=who, world=table.world)
    hex = "" if aboard else table.now.hex
    stay = open_thread(table, Stay(text=text, hex=hex, character=who.id, due=who.away_until))
    table.log(f"healing.stay.{place}", who=who, days=days, fee=fee, day=who.away_until, thread=stay)


def _shortened(table: Table, who: Character, days: int) -> int:
    """A patient's own medical drugs are put to use."""
    for id, drug in reversed(table.rules.action.healing.drugs.doses.items()):
        if drug.stay_divided_by > 1 and (dose := holding(who, id)):
            take(table, who, dose)
            table.log("healing.stay.drug", who=who, dose=dose)
            return -(-days // drug.stay_divided_by)
    return days


@when_due
@step("healing.end_stay", about=Stay)
def end_stay(table: Table, thread_id: str) -> None:
    close_thread(table, table.get(Stay, thread_id), "done")


@pursuit
@step("healing.bedside", about=Stay)
def bedside(table: Table, thread_id: str) -> None:
    """Nobody is left behind: the others wait, or take the patient away unhealed."""
    stay = table.get(Stay, thread_id)
    who = table.get(Character, stay.character)
    days = max(0, who.away_until - table.now.day)
    options = [
        table.option(f"healing.bedside.{way}", who=who, days=days) for way in ("wait", "later", "remove")
    ]
    choice = table.ask("healing.bedside", options, who=who, days=days).option
    if choice == "wait":
        table.log("healing.bedside.waited", who=who, days=days, thread=stay)
        close_thread(table, stay, "done")
        pass_days(table, days)
    elif choice == "remove":
        who.away_until, injury_of(table, who).heals_on = 0, None
        close_thread(table, stay, "dropped")
        table.log("healing.bedside.removed", who=who, thread=stay)
