"""The player's last word on a character, an item, a sum or the party's place. Each edit is marked."""

from copy import deepcopy
from dataclasses import replace
from typing import cast, get_args

from offtime.engine.questions import Option
from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.character import Character, skill_label
from offtime.model.item import Condition, Item
from offtime.model.money import cr
from offtime.model.now import Week
from offtime.model.world import World
from offtime.rules.careers.service import ship_name
from offtime.rules.careers.sheet import heading
from offtime.rules.core.forms import form
from offtime.rules.core.kit import counted, has_kit, item_from, label
from offtime.rules.core.party import party, which_traveller
from offtime.rules.core.purse import note_arrears
from offtime.rules.core.travel import arrive
from offtime.rules.sheets.form import read_form, sheet_fields
from offtime.rules.sheets.preview import looked_over


@step("edit.character", aside="edit")
def edit_character(table: Table, id: str = "") -> None:
    everyone = party(table)
    who = next((who for who in everyone if who.id == id), None) or which_traveller(
        table, "sheet.whose", everyone, everyone[0]
    )
    before = replace(deepcopy(who), cash=table.ledger.balance(who))
    if not (answer := form(table, "edit.character", sheet_fields(table, before, in_play=True), who=who)):
        return
    reading = read_form(table, before, answer)
    after = looked_over(table, reading, in_play=True) if reading.has_notes else reading.character()
    if after is None:
        return
    vars(who).update(vars(after), cash=who.cash)
    table.ledger.credit(who, after.cash - before.cash, kind="edit", memo=table.say("edit.memo"))
    _mark(table, _described(table, before), _described(table, after), who)
    note_arrears(table)


@step("edit.item", aside="edit", when=has_kit)
def edit_item(table: Table, id: str = "") -> None:
    held = [item for who in party(table) for item in who.kit]
    item = next((item for item in held if item.id == id), None) or table.choose(
        "edit.which_item", held, lambda item: Option(id=item.id, label=label(table, item)), default=held[0]
    )
    conditions = {word: table.say(f"shop.condition.{word}") for word in get_args(Condition)}
    legality = {word: table.say(f"sheet.{word}") for word in ("no", "yes")}
    fields = [
        table.field("edit.item.name", "text", item.name),
        table.field("shop.quantity", "number", item.quantity, least=1, most=10_000),
        table.field("scene.gain_item.value", "credits", item.value, least=0),
        table.field("edit.item.condition", "select", item.condition, choices=conditions),
        table.field("edit.item.contraband", "select", "yes" if item.contraband else "no", choices=legality),
    ]
    if answer := form(table, "edit.item", fields, item=item):
        before = _item_described(table, item)
        item.name, item.quantity, item.value = (
            answer.text("name"),
            answer.number("quantity"),
            answer.number("value"),
        )
        item.condition, item.contraband = (
            cast(Condition, answer.text("condition")),
            answer.text("contraband") == "yes",
        )
        _mark(table, before, _item_described(table, item), item_from(table, item.id)[0])


@step("edit.place", aside="edit")
def edit_place(table: Table) -> None:
    """It waits for the week's end, since whatever this week has queued belongs to this world."""
    if answer := form(table, "edit.place", [table.field("edit.place.hex", "hex")]):
        world = table.find(World, answer.text("hex"))
        if world is None:
            table.refuse("edit.place.empty", hex=answer.text("hex"))
        table.get(Week).moving_to = world.hex
        table.log("edit.place.line", kind="override", world=world)


@step("edit.move")
def move_as_told(table: Table) -> None:
    week = table.get(Week)
    if week.moving_to not in ("", table.now.hex):
        table.then(arrive, hex=week.moving_to)
    week.moving_to = ""


def _described(table: Table, who: Character) -> list[str]:
    """Notes are the player's own, and a change to them is no part of the story."""
    facts = {
        "name": who.name,
        "title": who.title,
        "pronoun": who.pronoun,
        "upp": who.upp,
        "age": who.age,
        "purse": cr(who.cash),
        "homeworld": who.homeworld,
        "pension": sum(it.pension for it in who.careers),
        "bounty": sum(it.bounty for it in who.careers),
        "ship": who.ship and ship_name(table, who),
        "paid": who.ship_years_paid,
        "tas": who.tas,
    }
    return [
        *(table.say(f"edit.fact.{fact}", value=value) for fact, value in facts.items() if value),
        *(table.say("edit.fact.career", value=heading(table, it)) for it in who.careers),
        *(f"{it.school} ({it.outcome})" for it in who.schooling),
        *(skill_label(skill, halves) + "½" * (halves == 1) for skill, halves in who.skills.items()),
        *(table.say("edit.fact.wound", stat=stat, value=lost) for stat, lost in who.wounds.items()),
        *map(counted, who.kit),
    ]


def _item_described(table: Table, item: Item) -> list[str]:
    return [table.say("edit.fact.item", item=label(table, item), value=item.value)]


def _mark(table: Table, before: list[str], after: list[str], who: Character) -> None:
    was, now = [it for it in before if it not in after], [it for it in after if it not in before]
    if was or now:
        way = "changed" if was and now else "removed" if was else "added"
        table.log(f"edit.{way}", kind="override", who=who, was=was, now=now)
