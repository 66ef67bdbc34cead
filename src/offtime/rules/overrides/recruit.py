"""Changing who is in the party."""

from dataclasses import replace

from offtime.engine.questions import Answer, Field
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.career import Service
from offtime.model.character import Character
from offtime.rules.careers.begin import begin
from offtime.rules.core.forms import cancel, form
from offtime.rules.core.kit import counted, give, has_kit, item_field, item_from, take
from offtime.rules.core.party import MOST_TRAVELLERS, at_leisure, leave, party, who_field, who_from
from offtime.rules.core.purse import note_arrears, spend
from offtime.rules.sheets.arriving import bring_in
from offtime.rules.sheets.form import read_form, sheet_fields
from offtime.rules.sheets.read import LONGEST_SHEET, read_sheet
from offtime.rules.sheets.reading import blank


def _has_room(table: Table) -> bool:
    return not table.now.party or (len(table.now.party) < MOST_TRAVELLERS and at_leisure(table))


def _has_company(table: Table) -> bool:
    return len(table.now.party) > 1


@step("party.recruit", aside="party", when=_has_room)
def recruit(table: Table) -> None:
    usual = replace(blank(), age=30, cash=10_000, careers=[Service(career="army", terms=3)])
    options = [
        table.option("party.recruit.career"),
        table.option(
            "party.recruit.pasted",
            fields=[table.field("sheet.text", "lines", most=LONGEST_SHEET)],
        ),
        table.option("party.recruit.typed", fields=sheet_fields(table, usual)),
    ]
    if table.now.party:
        options.append(cancel(table))
    answer = table.ask("party.recruit", options)
    if answer.option == "career":
        table.then(begin)
    elif answer.option != "cancel":
        is_pasted = answer.option == "pasted"
        reading = read_sheet(table, answer.text("text")) if is_pasted else read_form(table, usual, answer)
        if not bring_in(table, reading):
            table.then(recruit)


@step("party.retire", aside="party", when=at_leisure)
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
