"""Asides that apply what happened in a scene: money, items, wounds and days."""

from offtime.engine.steps import step
from offtime.engine.table import Table
from offtime.model.calendar import YEAR
from offtime.rules.core.clock import pass_days
from offtime.rules.core.forms import form
from offtime.rules.core.kit import counted, give, has_kit, item_field, item_from, named_item, take
from offtime.rules.core.party import who_field, who_from
from offtime.rules.core.purse import note_arrears
from offtime.rules.core.wounds import wound


@step("scene.money", aside="result")
def apply_money(table: Table) -> None:
    ways = {way: table.say(f"scene.money.{way}") for way in ("gain", "lose")}
    fields = [
        *who_field(table),
        table.field("scene.money.way", "select", choices=ways),
        table.field("scene.money.amount", "credits", least=1),
        table.field("scene.money.memo", required=False),
    ]
    if answer := form(table, "scene.money", fields):
        who, amount, gained = (
            who_from(table, answer.values),
            answer.number("amount"),
            answer.text("way") == "gain",
        )
        memo = answer.text("memo") or table.say("scene.money.no_memo")
        table.ledger.credit(who, amount if gained else -amount, kind="story", memo=memo)
        table.log(
            f"scene.money.{'gained' if gained else 'lost'}", kind="money", who=who, amount=amount, memo=memo
        )
        note_arrears(table)


@step("scene.gain_item", aside="result")
def gain_item(table: Table) -> None:
    kinds = {kind: table.say(f"scene.kind.{kind}") for kind in ("gear", "curio", "contraband")}
    fields = [
        *who_field(table),
        table.field("scene.gain_item.name"),
        table.field("shop.quantity", "number", 1, least=1, most=1000),
        table.field("scene.gain_item.kind", "select", choices=kinds),
        table.field("scene.gain_item.value", "credits", least=0, required=False),
    ]
    if answer := form(table, "scene.gain_item", fields):
        who, item = (
            who_from(table, answer.values),
            named_item(table, answer.text("name"), answer.number("quantity")),
        )
        item.value = answer.number("value") or item.value
        item.contraband = answer.text("kind") == "contraband"
        if answer.text("kind") == "curio" and not item.what:
            item.kind = "curio"
        table.log("scene.gain_item.line", kind="shop", who=who, goods=counted(item))
        give(who, item)


@step("scene.lose_item", aside="result", when=has_kit)
def lose_item(table: Table) -> None:
    fields = [item_field(table), table.field("shop.quantity", "number", 1, least=1)]
    if answer := form(table, "scene.lose_item", fields):
        who, item = item_from(table, answer.text("item"))
        lost = take(table, who, item, answer.number("quantity"))
        table.log("scene.lose_item.line", kind="shop", who=who, goods=counted(lost))


@step("scene.wound", aside="result")
def apply_wound(table: Table) -> None:
    fields = [*who_field(table), table.field("scene.wound.dice", "number", 1, least=1, most=20)]
    if answer := form(table, "scene.wound", fields):
        who = who_from(table, answer.values)
        faces = table.dice("Wounds", f"{answer.number('dice')}D").faces
        table.log("scene.wound.line", kind="fight", who=who)
        wound(table, who, faces)


@step("scene.days", aside="result")
def apply_days(table: Table) -> None:
    if answer := form(
        table, "scene.days", [table.field("scene.days.days", "number", 1, least=1, most=10 * YEAR)]
    ):
        table.log("scene.days.line", kind="travel", days=answer.number("days"))
        pass_days(table, answer.number("days"))
