"""Changing who is in the party."""

from typing import cast, get_args

from offtime.engine.questions import Answer, Field
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.career import Service
from offtime.model.character import Character, Pronoun
from offtime.model.fight import Fight
from offtime.model.life import Life
from offtime.rules.core.forms import cancel, form
from offtime.rules.core.kit import counted, give, has_kit, item_field, item_from, take
from offtime.rules.core.party import MOST_TRAVELLERS, join, leave, party, who_field, who_from
from offtime.rules.core.purse import note_arrears, spend
from offtime.rules.typed_in import read_kit, read_skills, read_upp, write_skills

CAREERS = ("army", "marines", "navy", "scouts", "merchants", "other")


def _at_leisure(table: Table) -> bool:
    """The party does not change in the middle of a fight, or of somebody's career."""
    return not table.all(Fight) and not table.find(Life)


def _has_room(table: Table) -> bool:
    return not table.now.party or (len(table.now.party) < MOST_TRAVELLERS and _at_leisure(table))


def _has_company(table: Table) -> bool:
    return len(table.now.party) > 1


@step("party.recruit", aside="party", when=_has_room)
def recruit(table: Table) -> None:
    careers = {career: table.say(f"sheet.careers.{career}") for career in CAREERS}
    fields = [
        *sheet_fields(table),
        table.field("sheet.career", "select", choices=careers),
        table.field("sheet.terms", "number", 3, least=0, most=20),
        table.field("sheet.rank", required=False),
        table.field("sheet.cash", "credits", 10_000, least=0),
        table.field("sheet.pension", "credits", 0, least=0),
        table.field("sheet.kit", "lines", required=False),
    ]
    options = [table.option("party.recruit.career"), table.option("party.recruit.typed", fields=fields)]
    if table.now.party:
        options.append(cancel(table))
    answer = table.ask("party.recruit", options)
    if answer.option == "career":
        table.then_named("career.begin")
    elif answer.option == "typed":
        who = Character(id=table.new_id("c"), name="", scores={}, cash=answer.number("cash"))
        fill_in(table, who, answer)
        career, rank = answer.text("career"), answer.text("rank")
        who.careers = [
            Service(career=career, terms=answer.number("terms"), rank=rank, pension=answer.number("pension"))
        ]
        for item in read_kit(table, answer.text("kit")):
            give(who, item)
        join(table, table.add(who))


def sheet_fields(table: Table, who: Character | None = None) -> list[Field]:
    """What a typed-in character and an edited one have in common. Read them with `fill_in`."""
    pronouns = {word: table.say(f"sheet.pronouns.{word}") for word in get_args(Pronoun)}
    membership = {word: table.say(f"sheet.{word}") for word in ("no", "yes")}
    return [
        table.field("sheet.name", "text", who.name if who else ""),
        table.field("sheet.pronoun", "select", who.pronoun if who else "they", choices=pronouns),
        table.field("sheet.upp", "text", who.upp if who else "777777"),
        table.field("sheet.age", "number", who.age if who else 30, least=1, most=300),
        table.field("sheet.skills", "lines", write_skills(who.skills) if who else "", required=False),
        table.field("sheet.tas", "select", "yes" if who and who.tas else "no", choices=membership),
    ]


def fill_in(table: Table, who: Character, answer: Answer) -> None:
    who.name, who.pronoun = answer.text("name"), cast(Pronoun, answer.text("pronoun"))
    who.age, who.tas = answer.number("age"), answer.text("tas") == "yes"
    who.scores, who.skills = read_upp(table, answer.text("upp")), read_skills(table, answer.text("skills"))


@step("party.retire", aside="party", when=_at_leisure)
def retire(table: Table) -> None:
    if answer := form(table, "party.retire", who_field(table)):
        who = who_from(table, answer.values)
        table.log("party.retire.line", who=who, world=table.world)
        leave(table, who)


@step("party.pay", aside="party", when=_has_company)
def pay_a_companion(table: Table) -> None:
    """Purses may be pooled (ruling A5)."""
    fields = [*who_field(table), _to_field(table), table.field("scene.money.amount", "credits", least=1)]
    if answer := form(table, "party.pay", fields):
        who, to, amount = who_from(table, answer.values), _to(table, answer), answer.number("amount")
        if to is who:
            table.refuse("party.same")
        spend(table, who, amount, kind="transfer", memo=table.say("party.pay.memo", who=who, to=to))
        table.ledger.credit(to, amount, kind="transfer", memo=table.say("party.pay.memo", who=who, to=to))
        table.log("party.pay.line", kind="money", who=who, to=to, amount=amount)
        note_arrears(table)


@step("party.hand_over", aside="party", when=lambda table: _has_company(table) and has_kit(table))
def hand_over(table: Table) -> None:
    fields = [item_field(table), table.field("shop.quantity", "number", 1, least=1), _to_field(table)]
    if answer := form(table, "party.hand_over", fields):
        (who, item), to = item_from(table, answer.text("item")), _to(table, answer)
        if to is who:
            table.refuse("party.same")
        handed = take(table, who, item, answer.number("quantity"))
        table.log("party.hand_over.line", who=who, to=to, goods=counted(handed))
        give(to, handed)


def _to_field(table: Table) -> Field:
    choices = {who.id: who.name for who in party(table)}
    return table.field("party.to", "select", table.now.party[-1], choices=choices)


def _to(table: Table, answer: Answer) -> Character:
    return table.get(Character, answer.text("to"))
