"""What comes round by itself: birthdays, pensions and passages, and whoever is waiting on a world."""

from collections.abc import Iterator
from typing import NamedTuple

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import YEAR
from offtime.model.character import Character
from offtime.model.person import Person
from offtime.model.thread import Trouble
from offtime.rules.core import kit
from offtime.rules.core.cast import attitude, tie_of
from offtime.rules.core.circle import at_large, land_with_the_party, likeliest
from offtime.rules.core.clock import stops_the_clock
from offtime.rules.core.fates import is_ruined, live_on
from offtime.rules.core.known import in_hiding
from offtime.rules.core.party import affairs_of, dies_unless_spared, glance_at_party, party
from offtime.rules.core.threads import can_pursue, open_threads
from offtime.rules.core.troubles import troubles_here

MOST_NAMED_ON_ARRIVAL = 3


class Due(NamedTuple):
    day: int
    text: str


def pension_of(who: Character) -> int:
    return sum(service.pension for service in who.careers)


def is_ageing_year(table: Table, age: int) -> bool:
    ageing = table.rules.careers.life.ageing
    return age in range(min(ageing.ages), age + 1, ageing.every)


def dues(table: Table) -> list[Due]:
    """Each traveller's next birthday, pension and passage, soonest first."""
    found = []
    for who in party(table):
        affairs = affairs_of(table, who)
        key = "ageing" if is_ageing_year(table, who.age + 1) else "birthday"
        found.append(Due(who.birthday, table.say(f"lives.due.{key}", who=who, age=who.age + 1)))
        if pension := pension_of(who):
            found.append(Due(affairs.pension_due, table.say("lives.due.pension", who=who, pension=pension)))
        if affairs.passage_due:
            found.append(Due(affairs.passage_due, table.say("lives.due.passage", who=who)))
    return sorted(found)


@stops_the_clock
def _days_due(table: Table) -> Iterator[int]:
    for who in glance_at_party(table):
        affairs = affairs_of(table, who)
        yield from (who.birthday, affairs.pension_due, affairs.passage_due)


@step("lives.go_on")
def go_on(table: Table) -> None:
    for who in glance_at_party(table):
        _draw_benefits(table, who)
        if who.birthday <= table.now.day:
            table.then(birthday, character=who.id)
    live_on(table)


@step("lives.birthday")
def birthday(table: Table, character: str) -> None:
    who = table.get(Character, character)
    if who.id not in table.now.party or who.birthday > table.now.day:
        return
    who.age, who.birthday = who.age + 1, who.birthday + YEAR
    fond = {id: face for id, face in at_large(table).items() if face.weight > 1 and face.at != table.now.hex}
    senders = [it for it in likeliest(table, fond, 2) if it.attitudes.get(who.id, 0) > 0]
    senders = [it for it in senders if not is_ruined(table, it)]
    key = "lives.birthday.remembered" if senders else "lives.birthday.alone"
    table.log(key, kind="party", who=who, age=who.age, senders=senders)
    if is_ageing_year(table, who.age) and who.ageless_until < who.birthday - YEAR:
        _feel_the_years(table, who)
    table.then(birthday, character=character)


@step("lives.on_arrival")
def on_arrival(table: Table) -> None:
    here, unsaid = table.now.hex, table.rules.story.threads.unsaid_on_arrival
    land_with_the_party(table)
    if older := [it for it in troubles_here(table) if it.word and it.opened < table.now.day]:
        table.log("lives.arrival.trouble", kind="label", name=[it.name for it in older], threads=older)
    for thread in open_threads(table, where=lambda it: it.hex == here and not isinstance(it, Trouble)):
        if can_pursue(table, thread) and thread.kind not in unsaid and not getattr(thread, "muted", False):
            table.log("lives.arrival.thread", kind="label", text=thread.text.rstrip("."), thread=thread)
    known = sorted(
        (-face.weight, id) for id, face in at_large(table).items() if face.at == here and face.weight > 2
    )
    people = [table.get(Person, id) for _, id in known[:MOST_NAMED_ON_ARRIVAL]]
    hidden = in_hiding(table, people)
    people = [it for it in people if table.now.day - it.announced >= YEAR and it.id not in hidden]
    people.sort(key=lambda it: bool(it.tie))
    for person in people:
        person.announced = table.now.day
    for key, some in (
        ("friends", [it for it in people if attitude(table, it) > 0 and not is_ruined(table, it)]),
        ("foes", [it for it in people if attitude(table, it) < 0]),
    ):
        if some:
            named = [_with_a_reminder(table, it) for it in some]
            table.log(f"lives.arrival.{key}", kind="encounter", named=named, people=some, world=table.world)


def _with_a_reminder(table: Table, person: Person) -> str:
    key = "lives.arrival.tied" if person.tie else "lives.arrival.known"
    return table.phrase(key, person=person, tie=tie_of(table, person), role=person.seen_as or person.role)


def _feel_the_years(table: Table, who: Character) -> None:
    """The same throws as in a career, but the player confirms a death (ruling A39)."""
    ageing = table.rules.careers.life.ageing
    throws = ageing.throws_at(who.age)
    lost = {stat: loss for stat, (target, loss) in throws.items() if not table.throw(f"Keep {stat}", target)}
    losses = [f"{stat} −{loss}" for stat, loss in lost.items()]
    table.log("lives.aged.worse" if lost else "lives.aged.well", kind="party", who=who, losses=losses)
    spent = [stat for stat, loss in lost.items() if who.scores[stat] <= loss]
    for stat, loss in lost.items():
        who.scores[stat] = max(1, who.scores[stat] - loss)
    if spent:
        survives = all(table.throw("Ageing crisis", ageing.crisis) for _ in spent)
        table.log("lives.aged.crisis" if survives else "lives.aged.fatal", kind="party", who=who)
        if not survives:
            dies_unless_spared(table, who)


def _draw_benefits(table: Table, who: Character) -> None:
    affairs, rules, today = affairs_of(table, who), table.rules.story.lives, table.now.day
    while affairs.pension_due <= today:
        affairs.pension_due += YEAR
        if pension := pension_of(who):
            table.ledger.credit(who, pension, kind="pension", memo=table.say("lives.pension.memo"))
            table.log("lives.pension.paid", kind="money", who=who, pension=pension)
    if not who.tas:
        affairs.passage_due = 0
        return
    affairs.passage_due = affairs.passage_due or today + rules.tas_days
    while affairs.passage_due <= today:
        affairs.passage_due += rules.tas_days
        kit.give(table.get(Character, who.id), kit.from_price_list(table, rules.tas_ticket))
        table.log("lives.passage", kind="money", who=who)
