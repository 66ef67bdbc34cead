"""Event 12: someone offers to join the party. Declining makes a contact (ruling A35)."""

from typing import Any

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import skill_label
from offtime.model.person import Person
from offtime.rulebook.prose import fill
from offtime.rules.careers.generate import sheet_of
from offtime.rules.core.cast import appear, remember
from offtime.rules.core.circle import faces
from offtime.rules.core.party import MOST_TRAVELLERS, anyone, join
from offtime.rules.core.sparks import edited, pick_spark, rolled_again, spark_options
from offtime.rules.core.strangers import stranger
from offtime.rules.stories.occasions.people import introduce
from offtime.rules.stories.talents import as_a_traveller


@step("happening.new_traveller")
def new_traveller(table: Table) -> None:
    person = stranger(table, table.rules.story.lives.newcomer)
    person.age = 0
    sheet_of(table, person)
    appear(table, person, table.say("happening.what.offered"))
    introduce(table, person)
    slots = {"person": person, "who": anyone(table), "want": person.want}
    template = pick_spark(table, "newcomer", table.rules.story.lives.offers_to_join).text
    table.write("event", template, **slots)
    table.then(offer_to_join, person_id=person.id, text=fill(template, slots))


@step("happening.offer_to_join")
def offer_to_join(table: Table, person_id: str, text: str) -> None:
    person = table.get(Person, person_id)
    sheet = sheet_of(table, person)
    best = sorted(sheet.skills.items(), key=lambda skill: -skill[1])
    slots: dict[str, Any] = {
        "person": person,
        "upp": sheet.upp,
        "age": sheet.age,
        "cash": sheet.cash,
        "skills": [skill_label(*skill) for skill in best],
    }
    options = (
        [table.option("happening.join.accept", **slots)] if len(table.now.party) < MOST_TRAVELLERS else []
    )
    options += [table.option("happening.join.decline", **slots), *spark_options(table, text)]
    answer = table.ask("happening.join", options, default="decline", scene=True, **slots)
    if words := edited(table, answer, text, person=person):
        table.then(offer_to_join, person_id=person_id, text=words)
    elif rolled_again(table, answer):
        faces(table).pop(person.id, None)
        table.then(new_traveller)
    elif answer.option == "accept":
        table.log("happening.join.joined", kind="party", person=person)
        join(table, as_a_traveller(table, person))
    else:
        who = anyone(table)
        remember(table, person, 1, table.say("happening.join.why", who=who, person=person))
        table.log("happening.join.declined", kind="event", person=person, who=who)
